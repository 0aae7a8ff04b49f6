"""What a puzzle or a quiz tells its page, and is asked by it."""

from typing import Literal, TypeAlias, TypedDict

from golfwidget.advice.presenter import AdviceView
from golfwidget.widgets.base import Request
from golfwidget.widgets.board import BoardView, Motion, MoveButton, Unseen
from golfwidget.widgets.wording import HelpSection


class PuzzleState(TypedDict):
    """The puzzle on the table. Nothing of its `solution` exists before the move.

    `grades` has an entry for each puzzle of a quiz, which is empty until its move is graded.
    """

    index: int
    grades: list[str]
    score: str
    upcoming: int | None
    question: str
    goal: str
    unseen: list[Unseen]
    rules: list[HelpSection]
    board: BoardView
    motions: list[Motion]
    who: str
    prompt: str
    buttons: list[MoveButton]
    can_undo: bool
    played: str | None
    status: str
    has_failed: bool
    solution: AdviceView | None


class PuzzleMove(Request, tag="move"):
    """Makes a move in the puzzle with this index."""

    index: int
    move: str


class PuzzleStep(Request, tag="step"):
    """Goes to a puzzle, takes back half of its move, or clears the moves of all the puzzles.

    Going to a puzzle also asks the Oracle again, if it failed.
    """

    index: int
    step: Literal["go", "undo", "restart"]


PuzzleRequest: TypeAlias = PuzzleMove | PuzzleStep
