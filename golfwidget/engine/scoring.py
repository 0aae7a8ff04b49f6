"""What columns, grids and a finished hole score."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple


class ColumnScore(NamedTuple):
    """A column's points, the rank that each of its cards stood for, and whether they paired."""

    points: int
    ranks: tuple[str, ...]
    paired: bool


class Scoring:
    """Scores cards by kind. Any kind that has no value in `values` is wild.

    >>> scoring = Scoring({"K": 0, "7": 7}, columns=2, pairs=True, negative_pairs_keep=False)
    >>> scoring.column(("7", "JK"))
    ColumnScore(points=0, ranks=('7', '7'), paired=True)
    """

    def __init__(
        self, values: Mapping[str, int], columns: int, pairs: bool, negative_pairs_keep: bool
    ) -> None:
        self.values = values
        self._columns = columns
        self._pairs = pairs
        self._negative_pairs_keep = negative_pairs_keep
        self._scored: dict[tuple[str, ...], ColumnScore] = {}

    def face_value(self, kind: str) -> int:
        """Return what a card counts alone; a wild one counts as the lowest rank."""
        return self.values[kind] if kind in self.values else min(self.values.values())

    def column(self, kinds: tuple[str, ...]) -> ColumnScore:
        """Score a column, with each wild card as the rank that makes it lowest."""
        if kinds not in self._scored:
            choices = [[kind] if kind in self.values else self.values for kind in kinds]
            scores = map(self._natural_column, product(*choices))
            self._scored[kinds] = min(scores, key=lambda score: score.points)
        return self._scored[kinds]

    def columns(self, kinds: Sequence[str]) -> tuple[ColumnScore, ...]:
        """Score each column of a grid that is given in reading order."""
        return tuple(self.column(tuple(kinds[at :: self._columns])) for at in range(self._columns))

    def grid(self, kinds: Sequence[str]) -> int:
        """Score a grid that is given in reading order."""
        return sum(column.points for column in self.columns(kinds))

    def _natural_column(self, ranks: tuple[str, ...]) -> ColumnScore:
        points = sum(self.values[rank] for rank in ranks)
        paired = self._pairs and len(set(ranks)) == 1
        if paired and not (self._negative_pairs_keep and points < 0):
            points = 0
        return ColumnScore(points, ranks, paired)


def with_penalty(scores: Sequence[int], ended_by: int | None, penalty: int) -> tuple[int, ...]:
    """Add the finisher's penalty, unless the finisher alone has the lowest score.

    >>> with_penalty([7, 7], ended_by=0, penalty=10)
    (17, 7)
    """
    final = list(scores)
    if ended_by is not None and sum(score <= scores[ended_by] for score in scores) > 1:
        final[ended_by] += penalty
    return tuple(final)
