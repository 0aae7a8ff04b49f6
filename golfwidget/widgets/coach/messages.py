"""What the coach's panel tells its page, and is asked by it. Figures go already written out."""

from typing import Literal, TypeAlias, TypedDict

from golfwidget.advice.presenter import Plot, ReasonView, Stat
from golfwidget.widgets.base import Request
from golfwidget.widgets.board import BoardView, MoveButton, Unseen


class Comment(TypedDict):
    """The coach's words on a move. `remark` names a better move, or says what this one cost."""

    grade: str
    headline: str
    remark: str
    reason: ReasonView | None


class TutorView(TypedDict):
    """The tutor's switch, and any `warning` about the move that led to this `version`."""

    on: bool
    failure: str
    version: int
    warning: Comment | None
    can_take_back: bool
    assumptions: str


class DecisionRow(TypedDict):
    """A row in the list of a hole's decisions. `best` is empty if the move lost nothing."""

    index: int
    round: int
    played: str
    best: str
    loss: str
    grade: str


class PastPositionView(TypedDict):
    """A reviewed position, shown in place of the game, with the option to light up on it."""

    board: BoardView
    lit: str | None
    title: str
    caption: str
    buttons: list[MoveButton]
    can_undo: bool
    line: str
    unseen: list[Unseen]


class PickedView(TypedDict):
    """The decision in hand. While it is tried again, `choosing` lasts until the move is made.

    `practise` labels the button that begins to practise the mistakes, or goes on to the next.
    """

    index: int
    title: str
    comment: Comment
    mode: Literal["reading", "trying", "practising"]
    choosing: bool
    practise: str
    position: PastPositionView | None


class HoleTab(TypedDict):
    """A hole, and the annotation of its worst decision."""

    hole: int
    sign: str


class ReviewView(TypedDict):
    """A finished review of `count` decisions, open at one hole."""

    hole: int
    holes: list[HoleTab]
    total: str
    assumptions: str
    sums: list[Stat]
    timeline: Plot
    decisions: list[DecisionRow]
    count: int
    picked: PickedView


class CoachState(TypedDict):
    """The whole panel. `serial` tells this review from the last, so a late click does nothing."""

    tutor: TutorView
    message: str
    progress: float | None
    past: str  # which past game is under review, if any
    names: list[str]
    seat: int | None
    serial: int
    review: ReviewView | None


class SwitchTutor(Request, tag="tutor"):
    """Switches the tutor."""

    on: bool


class AnswerTutor(Request, tag="answer"):
    """Answers the warning about one `version` of the table."""

    answer: Literal["take back", "tell", "play on"]
    version: int


class StartReview(Request, tag="review"):
    """Asks for the review of another seat."""

    seat: int


class BackToPastGames(Request, tag="past"):
    """Leaves the review of a past game for the list."""


class Browse(Request, tag="browse"):
    """Takes a step in the review with this `serial`.

    The `value` is a hole's number for "hole", a decision's index for "pick", and the move for
    "move". "try" begins the picked decision afresh, and "practise" the next of the mistakes.
    "back" shows the game again.
    """

    serial: int
    step: Literal["hole", "pick", "try", "move", "practise", "back"]
    value: int | str | None


CoachRequest: TypeAlias = SwitchTutor | AnswerTutor | StartReview | BackToPastGames | Browse
