"""How a grid's score builds up as its unknown slots are filled, one kind of card at a time.

The less a scorer has to remember of a half-filled grid, the more deals it counts at once. So there
are three, and `scorer_for` picks the quickest that is exact under the rules.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator
from functools import cache
from math import comb
from typing import Any, ClassVar, Final, NamedTuple

from golfwidget.engine.cards import GONE
from golfwidget.engine.errors import PositionError
from golfwidget.engine.rules import Rules

FRESH: Final = "?"
RECYCLED: Final = "*"
MOST_WORK: Final = 600_000_000
"""For one whole question, so that the limit is the same on every machine. A unit is about 2 ns."""

Places = tuple[str, ...]
"""Some slots: each known card's kind, and for an unknown one the pool that it comes from."""

State = tuple[Any, ...]
"""What a scorer remembers of a grid. It is empty once the grid is full."""

Fills = list[tuple[State, int, int, int]]
"""Each new state, with the cards used, the points gained, and how many sets of slots do that."""


class Supply(NamedTuple):
    """A pool's cards of one kind. After the last supply of a rank, no card can match that rank."""

    kind: str
    pool: str
    copies: int
    is_last: bool


class Scorer(ABC):
    """Scores the grids of one question, and refuses it once it has had its share of work."""

    why_slow: ClassVar[str] = ""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._scoring, self._work_left = rules, rules.scoring, MOST_WORK
        self.start, self.fills = cache(self._start), cache(self._fills)

    @abstractmethod
    def _start(self, places: Places) -> tuple[State, int]:
        """Return a grid's state, and the points that are certain."""

    @abstractmethod
    def _fills(self, state: State, supply: Supply) -> Fills:
        """Return the ways to give some of a supply to a grid's unknown slots."""

    def spend(self, work: int, *, to_come: int = 0) -> None:
        """Count some work, and refuse at once if too much more is sure to come."""
        self._work_left -= work
        if self._work_left < to_come:
            own = "A scoring function of your own has to be called on every deal. "
            why = self.why_slow if self._rules.extra is None else own
            raise PositionError(
                f"Too many cards are hidden to count every deal. {why}Show more of them, or "
                "simulate: gw.oracle(position) and gw.Sampler give estimates with their margins."
            )


def scorer_for(rules: Rules, *, has_recycled: bool) -> Scorer:
    """Return the quickest scorer of whole grids."""
    if rules.extra is None and rules.scoring.by_columns:
        return ColumnScorer(rules)
    is_plain = set(rules.kind_counts) <= set(rules.scoring.stand_ins)
    if rules.extra is None and is_plain and not has_recycled:
        return RankScorer(rules)
    return ListingScorer(rules)


class ColumnScorer(Scorer):
    """For a sum of columns. It remembers the unfinished columns, in no order.

    A column that can no longer match is broken up: its unknown slots count at face value wherever
    they are, so each is remembered as a column of one.
    """

    def _column_points(self, column: Places) -> int:
        return self._scoring.column(column).points

    def _card_points(self, kind: str) -> int:
        return self._scoring.face_value(kind)

    def _start(self, places: Places) -> tuple[State, int]:
        width = len(places) // self._rules.rows
        settled = [self._settle(places[at::width]) for at in range(width)]
        still_open = [column for columns, _ in settled for column in columns]
        return tuple(sorted(still_open)), sum(points for _, points in settled)

    def _fills(self, state: State, supply: Supply) -> Fills:
        if not state:
            return [((), 0, 0, 1)]
        column, others = state[0], self.fills(state[1:], supply)
        empty, rest = column.count(supply.pool), [p for p in column if p != supply.pool]
        fills: Counter[tuple[State, int, int]] = Counter()
        for cards in range(min(empty, supply.copies) + 1):
            self.spend(5_000 + 1_200 * len(others))
            filled = (*rest, *[supply.kind] * cards, *[supply.pool] * (empty - cards))
            own, points = self._settle(filled, is_closed=supply.is_last and supply.kind in filled)
            for left, used, gained, ways in others:
                after = tuple(sorted(own + left))
                fills[after, used + cards, gained + points] += ways * comb(empty, cards)
        return [(*fill, ways) for fill, ways in fills.items()]

    def _settle(self, column: Places, *, is_closed: bool = False) -> tuple[State, int]:
        """Return what is still open of a column, and the points that are now certain."""
        wild = self._rules.wild  # They all score alike, so one kind stands for them all.
        unknown = [place for place in column if place in (FRESH, RECYCLED)]
        known = [wild[0] if kind in wild else kind for kind in column if kind not in unknown]
        if len(known) == self._rules.rows:
            return (), self._column_points(tuple(known))
        if len(column) > 1 and not is_closed and self._may_match(known):
            return (tuple(sorted(known + unknown)),), 0
        return tuple((pool,) for pool in unknown), sum(map(self._card_points, known))

    def _may_match(self, known: list[str]) -> bool:
        return self._rules.pairs and self._scoring.may_match(known)


class MatchScorer(ColumnScorer):
    """Counts 1 for each column in the grid that matches, whether or not the rules reward that."""

    def _column_points(self, column: Places) -> int:
        return GONE.rank not in column and self._scoring.may_match(column)

    def _card_points(self, kind: str) -> int:
        return 0

    def _may_match(self, known: list[str]) -> bool:
        return self._scoring.may_match(known)


class RankScorer(Scorer):
    """For a sum over the ranks, each of which scores by the slots that hold it.

    Any score is that, unless wild cards, suits or `extra` tie the ranks together. It remembers
    the grid as it began, and which slots are still empty as one of `Scoring`'s masks.
    """

    why_slow = "Under these rules a score is not a sum of columns, which are quick to count. "

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._points = cache(rules.scoring.rank_points)

    def _start(self, places: Places) -> tuple[State, int]:
        empty, known = _mask(places, FRESH), set(places) - {FRESH}
        self.spend(0, to_come=1_000 * len(self._rules.kind_counts) * 3 ** empty.bit_count())
        points = sum(self._points(rank, _mask(places, rank)) for rank in known)
        return (places, empty) if empty else (), points

    def _fills(self, state: State, supply: Supply) -> Fills:
        places, empty = state or ((), 0)
        rank, own = supply.kind, _mask(places, supply.kind)
        before, fills = self._points(rank, own), []
        self.spend(600 << empty.bit_count())
        for share in _subsets(empty):
            after = (places, empty ^ share) if share != empty else ()
            fills.append((after, share.bit_count(), self._points(rank, own | share) - before, 1))
        return fills


class ListingScorer(Scorer):
    """For any rules. It remembers every card, and scores the grid when it is full."""

    why_slow = RankScorer.why_slow

    def _start(self, places: Places) -> tuple[State, int]:
        if unknown := places.count(FRESH) + places.count(RECYCLED):
            self.spend(0, to_come=5_000 * len(self._rules.kind_counts) ** unknown)
            return places, 0
        wilds = 0 if self._scoring.by_columns else sum(map(places.count, self._rules.wild))
        self.spend(5_000 + (wilds and 25_000 * 2**wilds + 500 * 3**wilds))
        return (), self._scoring.finished(places)

    def _fills(self, state: State, supply: Supply) -> Fills:
        fills = []
        for share in _subsets(_mask(state, supply.pool)):
            # A user's function is never shown a grid that the decks could not make.
            if share.bit_count() <= supply.copies:
                self.spend(1_500)
                filled = [supply.kind if share >> at & 1 else p for at, p in enumerate(state)]
                after, points = self.start(tuple(filled)) if state else ((), 0)
                fills.append((after, share.bit_count(), points, 1))
        return fills


def _mask(places: Places, wanted: str) -> int:
    return sum([1 << at for at, place in enumerate(places) if place == wanted])


def _subsets(mask: int) -> Iterator[int]:
    subset = mask
    while subset:
        yield subset
        subset = subset - 1 & mask
    yield 0
