"""Counts the deals that give each score, without listing the deals.

Ten unknown cards can fall in 6 × 10¹⁶ ways, so this is dynamic programming over the kinds of card:
choose the slots that get a king, then those that get an ace, and so on. The state is what is still
open of each grid. The ways to fill that from the remaining kinds are counted once, and reused for
every option and every drawn card that leads to the same state.

After a reshuffle the unseen cards form two pools: the *recycled* discard pile, and the *fresh*
rest, because a slot that was filled before then cannot hold a recycled card.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import product
from math import perm, prod
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfwidget.engine.cards import Card
from golfwidget.engine.errors import PositionError
from golfwidget.engine.position import Position, check_position
from golfwidget.engine.rules import Rules
from golfwidget.odds.scorers import FRESH, RECYCLED, Places, Scorer, State, Supply


@dataclass(frozen=True)
class HiddenCards:
    """The grids, and the two pools that fill their unknown slots and the stock.

    `spare` counts the fresh cards that are in no old slot. Those and the recycled ones make the
    stock, from which any slot filled since the reshuffle has had its card.
    """

    rules: Rules
    grids: tuple[Places, ...]
    pools: dict[str, Counter[str]]
    spare: int

    @classmethod
    def of(cls, position: Position) -> HiddenCards:
        """Sort a position's unseen cards into pools."""
        rules = check_position(position).rules
        shuffled_back, refilled = position.recycled or ((), ())
        unseen = Counter(position.unseen)
        recycled = Counter(map(rules.kind, shuffled_back)) & unseen
        fresh = unseen - recycled
        grids = tuple(
            tuple(
                rules.kind(slot.card) if slot.card else RECYCLED if (n, at) in refilled else FRESH
                for at, slot in enumerate(grid)
            )
            for n, grid in enumerate(position.grids)
        )
        old_slots = sum(grid.count(FRESH) for grid in grids)
        if old_slots > fresh.total():
            raise PositionError(
                f"{old_slots} unknown slot(s) were filled before the reshuffle, but recycled "
                f"leaves only {fresh.total()} card(s) for them. Correct its cards or slots."
            )
        return cls(rules, grids, {FRESH: fresh, RECYCLED: recycled}, fresh.total() - old_slots)

    def placed(self, kind: str, slot: int) -> HiddenCards:
        """Return the table with a known card in one of the viewer's slots."""
        own, *others = self.grids
        return replace(self, grids=((*own[:slot], kind, *own[slot + 1 :]), *others))

    def by_source(self, grids: Sequence[Places]) -> Iterator[tuple[int, list[Places]]]:
        """Yield each way to say which refilled slots got a spare card, with a deal's weight.

        In real play a reshuffle leaves no card spare, so only a typed position has several ways.
        """
        places = [place for grid in grids for place in grid]
        old_slots = places.count(FRESH)
        most = min(self.spare, places.count(RECYCLED))
        others = self.pools[FRESH].total() - old_slots
        for chosen in product(*({p, FRESH} if p == RECYCLED and most else [p] for p in places)):
            n, size = chosen.count(FRESH) - old_slots, len(grids[0])
            # This makes up for counting those `n` as dealt from all the other fresh cards.
            weight = perm(self.spare, n) * perm(others - n, most - n) if n <= most else 0
            yield weight, [chosen[at : at + size] for at in range(0, len(chosen), size)]


def draws(position: Position) -> dict[str, list[tuple[Fraction, HiddenCards]]]:
    """By the kind of the next card, return its chance and what it leaves, for each pool."""
    hidden = HiddenCards.of(position)
    if not position.stock_size:
        stock = Counter(map(position.rules.kind, _next_stock(position)))
        return {kind: [(Fraction(n, stock.total()), hidden)] for kind, n in stock.items()}
    in_stock = {FRESH: hidden.spare, RECYCLED: hidden.pools[RECYCLED].total()}
    found: dict[str, list[tuple[Fraction, HiddenCards]]] = {}
    for pool, cards in hidden.pools.items():
        for kind, count in cards.items() if in_stock[pool] else ():
            chance = Fraction(in_stock[pool] * count, sum(in_stock.values()) * cards.total())
            pools = hidden.pools | {pool: cards - Counter([kind])}
            rest = replace(hidden, pools=pools, spare=hidden.spare - (pool == FRESH))
            found.setdefault(kind, []).append((chance, rest))
    return found


def _next_stock(position: Position) -> Sequence[Card]:
    """Return the pile that is about to be shuffled back: all but this turn's discard."""
    if position.rules.clear:
        raise PositionError(
            "The stock is empty, and the next one depends on whether a column leaves in this "
            "turn. Ask about the position after it."
        )
    stock = position.pile if position.stage in ("drawn", "taken") else position.pile[:-1]
    if not stock:
        raise PositionError("There is no card left to draw in this position.")
    return stock


class Outcomes(NamedTuple):
    """The ways in which some grids can score."""

    totals: NDArray[np.int64]  # By grid and outcome.
    deals: NDArray[np.object_]  # Each outcome's weight, as a Python integer.

    def mean(self, values: NDArray[Any]) -> Fraction:
        """Return the mean of a whole number that is given for each outcome."""
        return Fraction(self.deals @ values, self.deals.sum())


@dataclass(frozen=True, eq=False)
class _Supplies:
    """A linked list, so that orders with the same ending share their counts."""

    first: Supply
    rest: _Supplies | None


Counts = tuple[int, int]
"""The lowest sum, and the number of deals for each sum from there up. Those numbers lie side by
side in one long integer, so that Python shifts and adds them all at once."""
_NO_DEAL: Final = (0, 0)


class DealCounter:
    """All the counting for one question about a table, which shares its results and one budget.

    Its methods take that table as it is, or as it would be after a draw or a move.
    """

    def __init__(self, hidden: HiddenCards, scorer: Scorer) -> None:
        self._hidden, self._scorer = hidden, scorer
        self._count, self._link = cache(self._count_deals), cache(_Supplies)
        self._unpack = cache(self._unpack_row)
        # No count can be more than the number of ways to deal every unknown slot.
        slots = sum(grid.count(pool) for grid in hidden.grids for pool in hidden.pools)
        cards = sum(pool.total() for pool in hidden.pools.values())
        self._bytes = perm(cards, slots).bit_length() // 8 + 1

    def scores(self, hidden: HiddenCards, places: Places) -> Outcomes:
        """Count the deals by the score of one grid, or of some of its columns."""
        return self._sums(hidden, [places], (1,))

    def mean(self, hidden: HiddenCards, places: Places) -> Fraction:
        """Return the expected score of a grid."""
        scores = self.scores(hidden, places)
        return scores.mean(scores.totals[0])

    def joint_scores(self, hidden: HiddenCards, *, relative: bool) -> Outcomes:
        """Count the deals by every grid's score, which if `relative` is less that of grid 1.

        The scores are counted as the digits of one sum, with the viewer's as the highest.
        """
        ranges = [self.scores(self._hidden, grid).totals for grid in self._hidden.grids[1:]]
        lows, highs = (np.array([end(each) for each in ranges]) for end in (np.min, np.max))
        if relative:
            lows, highs = lows - highs[0], highs - lows[0]
            lows[0] = highs[0] = 0
        sizes = (highs - lows + 1).tolist()
        self._scorer.spend(0, to_come=2_000 * prod(sizes))
        units = [prod(sizes[at:]) for at in range(len(sizes) + 1)]
        weights = [units[0], units[1] - sum(units) * relative, *units[2:]]
        sums, deals = self._sums(hidden, hidden.grids, tuple(weights))
        own, rivals = np.divmod(sums[0] - lows @ units[1:], units[0])
        return Outcomes(np.vstack([own, np.unravel_index(rivals, sizes) + lows[:, None]]), deals)

    def _sums(
        self, hidden: HiddenCards, grids: Sequence[Places], weights: tuple[int, ...]
    ) -> Outcomes:
        """Count the deals by the sum of the grids' scores, each times its weight."""
        supplies, sums, deals = self._supplies(hidden), [], []
        for weight, sourced in hidden.by_source(grids):
            states, certain = zip(*map(self._scorer.start, sourced), strict=True)
            lowest, row = self._count(supplies, states, weights, 0) if weight else _NO_DEAL
            above, counts = self._unpack(row)
            self._scorer.spend(60_000 + 200 * len(counts))
            sums.append(above + lowest + np.dot(certain, weights))
            deals.append(weight * counts)
        return Outcomes(np.concatenate(sums)[None], np.concatenate(deals))

    def _unpack_row(self, row: int) -> tuple[NDArray[np.int64], NDArray[np.object_]]:
        """Return the places in a row of `Counts` that are not 0, and their numbers."""
        size = self._bytes
        fields = np.frombuffer(row.to_bytes(size * (row.bit_length() // size // 8 + 1)), f"V{size}")
        places = np.flatnonzero(fields[::-1] != np.void(size))
        return places, np.array(list(map(int.from_bytes, fields[::-1][places].tolist())), object)

    def _count_deals(
        self,
        supplies: _Supplies | None,
        states: tuple[State, ...],
        weights: tuple[int, ...],
        grid: int,
        used: int = 0,
    ) -> Counts:
        """Count the ways to fill the grids from these supplies.

        The grids before `grid` have had their share of the first supply, `used` cards in all.
        """
        if not any(states):
            return 0, 1
        if supplies is None:
            return _NO_DEAL
        before, after, left = states[:grid], states[grid + 1 :], supplies.first.copies - used
        fills, is_shared, parts = self._scorer.fills(states[grid], supplies.first), any(after), []
        for state, cards, points, ways in fills:
            if cards <= left:
                filled = (*before, state, *after)
                if is_shared:
                    low, row = self._count(supplies, filled, weights, grid + 1, used + cards)
                else:
                    low, row = self._count(supplies.rest, filled, weights, 0)
                if row:
                    parts.append((low + weights[grid] * points, ways * perm(left, cards) * row))
        lowest, bits = min(parts, default=_NO_DEAL)[0], 8 * self._bytes
        row = sum([part << bits * (low - lowest) for low, part in parts])
        self._scorer.spend(4_000 + len(fills) * (1_000 + row.bit_length() // 20))
        return lowest, row

    def _supplies(self, hidden: HiddenCards) -> _Supplies | None:
        """Put the unseen cards in the order in which they are dealt.

        Wild cards and those valued by suit go first, so that a rank's own cards are the last that
        can match it. A rank that has lost a card to a draw goes early. The others keep an order
        whose ending is the same for as many draws as possible.
        """
        rules = hidden.rules
        plain = [rank for rank in rules.scoring.stand_ins if rank in rules.kind_counts]
        early = [kind for kind in rules.kind_counts if kind not in plain]
        drawn = [k for p in hidden.pools for k in self._hidden.pools[p] - hidden.pools[p]]
        supplies = None
        for kind in reversed(early + _nearest_first(plain, drawn)):
            for pool, cards in hidden.pools.items():
                is_last = pool == FRESH and kind in plain
                if cards[kind] or is_last:
                    supplies = self._link(Supply(kind, pool, cards[kind], is_last), supplies)
        return supplies


def _nearest_first(kinds: list[str], drawn: list[str]) -> list[str]:
    """Halve a list again and again, each time putting first the half that holds a drawn kind.

    >>> "".join(_nearest_first(list("abcdefgh"), ["f"]))
    'feghabcd'
    """
    near, far = kinds[: len(kinds) // 2], kinds[len(kinds) // 2 :]
    if set(far) & set(drawn):
        near, far = far, near
    return _nearest_first(near, drawn) + far if len(kinds) > 1 else kinds
