"""Puzzles in a row, with a running score."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import overload

from golfwidget.coach.finding import find
from golfwidget.coach.puzzle import Posed, Puzzle
from golfwidget.engine.arguments import items
from golfwidget.engine.errors import ArgumentError
from golfwidget.engine.position import Position
from golfwidget.engine.rules import Rules


class Quiz(Posed, Sequence[Puzzle]):
    """Shown in a cell, one puzzle at a time. It is also a sequence of its `Puzzle`s.

    Args:
        puzzles: `Puzzle`s, or positions to make them of.
    """

    def __init__(self, puzzles: Iterable[Puzzle | Position]) -> None:
        given = items("puzzles", puzzles)
        if not given:
            raise ArgumentError("A quiz needs at least one puzzle.")
        self._items = [each if isinstance(each, Puzzle) else Puzzle(each) for each in given]  # type: ignore[arg-type]

    @property
    def score(self) -> int:
        """How many have been solved."""
        return sum(bool(puzzle.solved) for puzzle in self)

    @overload
    def __getitem__(self, index: int) -> Puzzle: ...
    @overload
    def __getitem__(self, index: slice) -> Quiz: ...
    def __getitem__(self, index: int | slice) -> Puzzle | Quiz:
        return Quiz(self._items[index]) if isinstance(index, slice) else self._items[index]

    def __len__(self) -> int:
        return len(self._items)

    def _puzzles(self) -> Sequence[Puzzle]:
        return self._items

    def __repr__(self) -> str:
        grades = [each.judgement.cost.grade for each in self if each.judgement]
        score = f": {grades.count('best')} of {len(grades)} right" if grades else ""
        return f"<Quiz of {len(self)} puzzle(s){score}>"


def puzzles(
    rules: Rules | None = None,
    n: int = 10,
    *,
    seed: int | str | None = None,
    theme: str | None = None,
    difficulty: str | None = None,
    opponents: object = None,
    you: object = "math",
    by: str = "net",
) -> Quiz:
    """Find positions from real play in which one move is clearly best, and often not obvious.

    >>> quiz = puzzles(n=2, seed="Ana", theme="take or draw")
    >>> len(quiz), quiz[0].position.moves
    (2, ['draw', 'take'])

    Args:
        rules: the default is Card Golf.
        n: how many, up to 100.
        seed: a number or any text. One seed gives one quiz, on any machine.
        theme: "take or draw", "keep or dump", "which slot", "which to turn up", "going out" or
            "last turn". The default is a mix.
        difficulty: "easy", "medium" or "hard". The default is a mix, with the easiest first.
        opponents: as for `gw.oracle`. They also play the holes that are searched.
        you: as for `gw.oracle`.
        by: as for `gw.oracle`.
    """
    posed = []
    for found in find(
        rules, n, seed=seed, theme=theme, difficulty=difficulty, opponents=opponents, you=you, by=by
    ):
        puzzle = Puzzle(found.position, opponents=opponents, you=you, by=by)
        puzzle.theme, puzzle.difficulty = found.theme, found.difficulty
        puzzle.obvious = found.obvious
        posed.append(puzzle)
    return Quiz(posed)
