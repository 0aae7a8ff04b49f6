"""A position whose answer is kept back until a move has been made on it."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Final, Protocol
from weakref import WeakSet

from golfwidget.advice.answer import Advice
from golfwidget.advice.oracle import oracle
from golfwidget.advice.question import Question
from golfwidget.coach.attempt import Attempt
from golfwidget.coach.decisions import Decision
from golfwidget.coach.grading import Judgement
from golfwidget.engine.arguments import read_seed, shown
from golfwidget.engine.errors import ArgumentError, IllegalMoveError, PositionError
from golfwidget.engine.position import Position

if TYPE_CHECKING:
    from ipywidgets import DOMWidget

LOCK: Final = threading.RLock()
"""One for all puzzles, since a puzzle may be on the page both alone and in a quiz."""


class Watcher(Protocol):
    """Something that shows a puzzle."""

    def refresh(self) -> None:
        """The puzzle has changed. `LOCK` is held."""


class Posed:
    """Puzzles that become a widget when they are first shown, and cost nothing until then."""

    def _puzzles(self) -> Sequence[Puzzle]:
        raise NotImplementedError

    @cached_property
    def widget(self) -> DOMWidget:
        """What a cell shows, for putting in a box."""
        from golfwidget.widgets.puzzle.widget import PuzzleWidget

        return PuzzleWidget(self._puzzles(), self.__repr__)

    def _display_(self) -> object:
        """What marimo shows."""
        return self.widget

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display(self.widget)  # type: ignore[no-untyped-call]


class Puzzle(Posed):
    """Shows the cards, takes a move on them, and only then shows what the Oracle thinks.

    The keywords after `note` are `gw.oracle`'s.

    >>> import golfwidget as gw
    >>> position = gw.Position(gw.Rules.card_golf(), ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"], pile="9")
    >>> puzzle = Puzzle(position, "Is a 9 ever worth taking?")
    >>> puzzle.play("draw")
    >>> puzzle.solved, puzzle.advice.best
    (False, 'take B2')

    Args:
        position: what the player to move knows.
        question: your own words, in place of "What is your best move?".
        note: your own words for after the move.

    Attributes:
        theme, difficulty: what `gw.puzzles` found it to be, else None.
        obvious: the move that `gw.puzzles` expects to tempt, else None.
    """

    def __init__(
        self,
        position: Position,
        question: str | None = None,
        *,
        note: str | None = None,
        playouts: int | None = None,
        seed: int | str | None = 0,
        opponents: object = None,
        you: object = "math",
        python: bool = False,
        by: str = "net",
    ) -> None:
        self._keywords: dict[str, Any] = {"opponents": opponents, "you": you, "python": python}
        self._keywords |= {"by": by, "seed": read_seed(seed)}
        asked = Question.read(position, **self._keywords)
        if len(position.options) < 2:
            raise PositionError(f"This is no puzzle: the only move is {position.options[0]!r}.")
        self._playouts = asked.read_playouts(playouts)
        self.position, self.by = position, asked.by
        self.question = _text("question", question) or "What is your best move?"
        self.note = _text("note", note)
        self.theme: str | None = None
        self.difficulty: str | None = None
        self.obvious: str | None = None
        self.attempt = Attempt(position)
        self.judgement: Judgement | None = None
        self.watchers: WeakSet[Watcher] = WeakSet()

    @property
    def played(self) -> str | None:
        """The option that was played, such as `"take B2"`, or None so far."""
        return self.attempt.played

    @property
    def advice(self) -> Advice:
        """The Oracle's answer, once the move has been made."""
        return self.judge().advice

    @property
    def grade(self) -> str | None:
        """The coach's word for the move, from `"best"` to `"blunder"`, or None so far."""
        return self.played and self.judge().cost.grade

    @property
    def solved(self) -> bool | None:
        """Whether the move was the best, or level with it within the margin. None so far."""
        return self.grade == "best" if self.played else None

    def play(self, move: object) -> None:
        """Make the move from Python. There is only one try."""
        with LOCK:
            self.attempt.play(move)
            self._changed()
        if self.played:
            self.judge()

    def judge(self) -> Judgement:
        """Ask the Oracle about the move. It is never asked earlier, so no answer can slip out."""
        if self.played is None:
            raise IllegalMoveError(
                "Make your move first: on the puzzle's cards, or with puzzle.play('draw')."
            )
        if self.judgement is None:
            advice = oracle(self.position, self._playouts, progress=False, **self._keywords)
            with LOCK:
                self.judgement = Judgement(Decision(1, self.position, self.played, 0), advice)
                self._changed()
        return self.judgement

    def _changed(self) -> None:
        for watcher in self.watchers:
            watcher.refresh()

    def _puzzles(self) -> Sequence[Puzzle]:
        return [self]

    def __repr__(self) -> str:
        if self.judgement is None:
            return f"<Puzzle: played {self.played}>" if self.played else "<Puzzle: your move>"
        return f"<Puzzle: played {self.played}, {self.judgement.cost.grade}>"


def _text(name: str, value: object) -> str:
    if value is not None and not isinstance(value, str):
        raise ArgumentError(f"{name} must be text in quotes, not {shown(value)}.")
    return " ".join((value or "").split())
