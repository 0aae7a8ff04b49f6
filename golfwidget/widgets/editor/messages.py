"""The requests that the position editor's page sends, and the state that it is sent."""

from typing import TypeAlias, TypedDict

from golfwidget.advice.presenter import AdviceView
from golfwidget.widgets.base import Request
from golfwidget.widgets.board import BoardView, CardView


class EditorSpot(TypedDict):
    """A place for a card, and what may go in it. Each choice is a value and its label."""

    place: str
    label: str  # the place and its card, for a screen reader
    tag: str  # who has seen a face-down card
    kind: str | None
    lies: str | None
    ways: list[tuple[str, str]]  # how a card can lie here
    blanks: list[tuple[str, str]]  # the choices that are not a card


class KindOnOffer(TypedDict):
    """A kind of card, and how many of it are not on the table."""

    kind: str
    card: CardView
    left: int
    label: str


class EditorState(TypedDict):
    """The whole editor. `advice` is null until there is some for this very position."""

    board: BoardView
    spots: dict[str, EditorSpot]  # by an id such as "1:B2", "pile:0" or "hand"
    kinds: list[KindOnOffer]
    last_turn: str
    is_edited: bool
    playouts: int
    stops: list[int]
    advice: AdviceView | None
    status: str
    progress: float | None


class EditSpot(Request, tag="edit"):
    """Put a kind of card, or a blank, in a spot."""

    spot: str
    choice: str
    lies: str


class SetPlayouts(Request, tag="playouts"):
    """Move the slider."""

    playouts: int


class ResetEditor(Request, tag="reset"):
    """Go back to the position and playouts that the cell gave."""


class EditorShown(Request, tag="shown"):
    """A page has drawn the editor."""


EditorRequest: TypeAlias = EditSpot | SetPlayouts | ResetEditor | EditorShown
