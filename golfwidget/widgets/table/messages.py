"""The requests that the table's page sends, and the state that it is sent."""

from collections.abc import Sequence
from typing import Literal, TypeAlias, TypedDict

from msgspec import Struct

from golfwidget.widgets.base import Request
from golfwidget.widgets.board import BoardView, GridView, Motion, Unseen
from golfwidget.widgets.wording import HelpSection

Values: TypeAlias = dict[str, str | int | bool | None]


class Address(Struct):
    """What goes with every request: "table" or a panel's name, and the version on screen."""

    to: str
    version: int = -1


class SeatChoice(TypedDict):
    """Who takes a seat in a new game: "person" and their name, or a bot."""

    player: str
    name: str


class TableShown(Request, tag="shown"):
    """A page has drawn a new game."""


class PlayMove(Request, tag="play"):
    """Make one of the moves on offer."""

    move: str


class CallGolf(Request, tag="call"):
    """End the hole in a seat's name."""

    seat: int


class Command(Request, tag="command"):
    """A button that needs to say no more than its name."""

    name: Literal[
        "undo", "next_hole", "rematch", "sit_down", "end_peek", "retry", "house_moves", "dismiss"
    ]


class SetRemember(Request, tag="remember"):
    """Switch Remember for me, for the person at the screen."""

    on: bool


class AskForNotes(Request, tag="notes"):
    """Ask for the match's notes."""


class AskForHouseRules(Request, tag="house_rules"):
    """Ask for the New game form's groups of fields, as they are for another deck."""

    deck: object


class OpenPanel(Request, tag="panel"):
    """Open a panel, or with no name close it."""

    name: str | None


class StartGame(Request, tag="new_game"):
    """Deal the game that the New game form describes."""

    values: Values
    seats: list[SeatChoice]


GameRequest: TypeAlias = PlayMove | CallGolf | Command | StartGame
TableRequest: TypeAlias = (
    GameRequest | TableShown | SetRemember | OpenPanel | AskForNotes | AskForHouseRules
)


class ActionButton(TypedDict):
    """A button beside the turn line. `hint` says what it does, where its label cannot."""

    label: str
    hint: str
    key: str | None
    request: TableRequest


class Hint(TypedDict):
    """Words for a newcomer. If they are about one slot, such as "B2", that is `at`."""

    topic: str  # The page shows each topic once, and no more hints after "oracle".
    at: str
    text: str


class HoleScores(TypedDict):
    """One hole on the scorecard."""

    scores: Sequence[int] | None
    winners: list[int]
    finisher: tuple[int, str, str] | None  # a seat whose score was changed, a sign and the reason
    marks: list[str]
    current: bool


class ScorecardView(TypedDict):
    """The scores so far, by seat."""

    names: Sequence[str]
    holes: list[HoleScores]
    totals: Sequence[int] | None
    leaders: list[int]


class TableState(TypedDict):
    """The table, as the person at the screen may see it."""

    version: int
    title: str  # which hole this is
    details: str
    board: BoardView
    motions: list[Motion]
    who: str  # whose turn it is
    what: str  # what can be done
    actions: list[ActionButton]
    hints: list[Hint]
    said: str  # the latest move, for a screen reader
    waiting: bool  # whether the table is about to change by itself
    pass_screen: bool
    remember: bool | None  # None with nothing to remember, or nobody to remember it for
    can_undo: bool
    unseen: list[Unseen]
    code: str | None  # the position as a line of Python
    code_forgets: bool  # whether that leaves out a card that the viewer has seen
    scorecard: ScorecardView
    is_decided: bool  # whether the match is over, and has a winner
    failure: str | None  # why a bot could not move, or a hole be scored
    failure_code: str  # some Python to look into that with
    panel: str | None
    save_error: str | None
    news: str | None
    learning: float | None  # how far the champion's learning has got, from 0 to 1


class FormField(Struct, tag_field="kind"):
    """A control in the New game form."""

    label: str
    help: str


class ChoiceField(FormField, tag="choice"):
    """A drop-down list. Each choice has a label, and the values that it sets."""

    choices: list[tuple[str, Values]]


class NumberField(FormField, tag="number"):
    """A box for a number, or for some text. If it may be empty, `blank` is shown then."""

    name: str
    blank: str | None = None
    filled: Values = {}  # other values that are set when this box is filled in
    emptied: Values = {}  # what those go back to when it is emptied


class SwitchField(FormField, tag="switch"):
    """A tick box."""

    name: str


class FieldRow(FormField, tag="row"):
    """Small controls that make up one rule, such as a box for each rank."""

    fields: list[NumberField | SwitchField]


Field: TypeAlias = ChoiceField | NumberField | SwitchField | FieldRow
FieldGroup: TypeAlias = tuple[str, list[Field]]


class PresetButton(TypedDict):
    """A game in the gallery. It fills in the form, but for the players."""

    label: str
    blurb: str
    picture: GridView
    sets: Values
    length: Values  # set too, if the game is played to a score


class NewGameForm(TypedDict):
    """The New game form, filled in with the game that is being played."""

    values: Values
    presets: list[PresetButton]
    seats: list[SeatChoice]
    players: list[tuple[str, str]]  # a value and its label
    max_seats: int
    max_name_length: int
    length: ChoiceField
    note: str
    house_rules: list[FieldGroup]


class TableSetup(TypedDict):
    """What changes only with the match."""

    help: list[HelpSection]
    form: NewGameForm
