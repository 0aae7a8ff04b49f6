"""Counts the deals that give each score, without listing the deals.

Ten unknown cards can fall in 6 × 10¹⁶ ways, so this is dynamic programming over the ranks: choose
the slots that get a king, then those that get an ace, and so on. The state is which slots are still
empty. The ways to fill those from the remaining ranks are counted once, and reused for every option
and every drawn card that leads to the same state.

Wild cards, and those valued by suit, go first. After them, a column that a rank fills only in part
can no longer match. Its other slots become *loose*: they count at face value, wherever they are.

After a reshuffle the unseen cards form two pools: the *recycled* discard pile, and the *fresh*
rest. A *leftover* is a fresh card in a slot that was filled after the reshuffle.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import product
from math import perm
from typing import Final, NamedTuple

from golfwidget.engine.cards import RANKS
from golfwidget.engine.errors import PositionError
from golfwidget.engine.position import Position, check_position
from golfwidget.engine.rules import Rules

FRESH: Final = 0
RECYCLED: Final = 1

Place = str | int
"""A known card's kind. For an unknown one, RECYCLED if it came since a reshuffle, else FRESH."""

Column = tuple[Place, ...]
Pools = tuple[Counter[str], Counter[str]]

MOST_WORK: Final = 550_000_000
"""For one whole question. A unit is about a nanosecond on a fast CPU, and three on a slow one."""

_DIGIT: Final = 12
"""Small numbers are packed this many bits apart, so that one addition adds them all."""
_HALF: Final = 1 << _DIGIT - 1

Kinds = tuple[str, ...]
Group = tuple[int, ...]
RivalSummary = Callable[[tuple[int, ...]], tuple[int, Group]]
"""Reduces the rivals' totals, each less the first rival's, to what the result depends on: an offset
to take off the lead, and a group. Deals in different groups are counted separately."""
Leads = dict[Group, Counter[int]]
"""By group, the weight of each lead as a whole number."""


@dataclass(frozen=True)
class HiddenCards:
    """The grids, and the two pools that fill their unknown slots and the stock.

    A discard pile that was shuffled back is a pool of its own, because its cards cannot be in a
    slot that was filled before then. `in_stock` counts what each pool gave the stock, from which
    any slot filled since has had its card. In real play that is all recycled cards, but a typed
    position may leave fresh ones over too.
    """

    rules: Rules
    grids: tuple[tuple[Place, ...], ...]
    pools: Pools
    in_stock: tuple[int, ...]

    @classmethod
    def of(cls, position: Position) -> HiddenCards:
        """Sort a position's unseen cards into pools."""
        rules = check_position(position).rules
        shuffled_back, refilled = position.recycled or ((), ())
        unseen = Counter(position.unseen)
        recycled = Counter(map(rules.kind, shuffled_back)) & unseen
        pools = (unseen - recycled, recycled)
        grids = tuple(
            tuple(
                rules.kind(slot.card) if slot.card else int((index, at) in refilled)
                for at, slot in enumerate(grid)
            )
            for index, grid in enumerate(position.grids)
        )
        old_slots = sum(grid.count(FRESH) for grid in grids)
        if old_slots > pools[FRESH].total():
            raise PositionError(
                f"{old_slots} unknown slot(s) were filled before the reshuffle, but recycled "
                f"leaves only {pools[FRESH].total()} card(s) for them. Correct its cards or slots."
            )
        return cls(rules, grids, pools, (pools[FRESH].total() - old_slots, recycled.total()))

    def columns(self, grid: int, only: int | None = None) -> list[Column]:
        """Return a grid's columns from left to right, or `only` one of them."""
        places, columns = self.grids[grid], self.rules.scoring.column_slots
        wanted = columns if only is None else [columns[only]]
        return [tuple([places[at] for at in slots]) for slots in wanted]

    def leftover_weights(self, old_slots: int, most: int) -> list[int]:
        """Weigh deals that fill so many old slots by their number of leftovers, from 0 to `most`.

        A leftover has to be among the fresh cards that no old slot, in any grid, was given.
        """
        spare, others = self.in_stock[FRESH], self.pools[FRESH].total() - old_slots
        top = min(spare, most)
        return [perm(spare, n) * perm(others - n, top - n) for n in range(top + 1)] + [0] * (
            most - top
        )

    def placed(self, kind: str, slot: int) -> HiddenCards:
        """Return the table with a known card in one of the viewer's slots."""
        own, *others = self.grids
        return replace(self, grids=((*own[:slot], kind, *own[slot + 1 :]), *others))


def draws(position: Position) -> Iterator[tuple[Fraction, str, HiddenCards]]:
    """Yield each card that can be drawn next: its chance, its kind and what it leaves."""
    hidden = HiddenCards.of(position)
    if not position.stock_size:
        # The pile is about to be shuffled back, all but the card that ends this turn on top of it.
        stock = position.pile if position.stage in ("drawn", "taken") else position.pile[:-1]
        if not stock:
            raise PositionError("There is no card left to draw in this position.")
        for kind, count in Counter(map(position.rules.kind, stock)).items():
            yield Fraction(count, len(stock)), kind, hidden
        return
    for pool in [pool for pool, size in enumerate(hidden.in_stock) if size]:
        cards, from_pool = hidden.pools[pool], Fraction(hidden.in_stock[pool], sum(hidden.in_stock))
        in_stock = tuple(size - (at == pool) for at, size in enumerate(hidden.in_stock))
        for kind, count in cards.items():
            rest = cards - Counter([kind])
            pools = (rest, hidden.pools[1]) if pool == FRESH else (hidden.pools[0], rest)
            chance = from_pool * Fraction(count, cards.total())
            yield chance, kind, replace(hidden, pools=pools, in_stock=in_stock)


class ColumnMeasure(NamedTuple):
    """What is added up: a number for a whole column, and one for a card in an unmatched column."""

    column: Callable[[Kinds], int]
    card: Callable[[str], int]
    may_match: Callable[[Kinds], bool]


class OpenColumn(NamedTuple):
    """An unfinished column, or one loose slot: the pool of each empty slot, and the other cards."""

    pools: tuple[int, ...]
    known: Kinds = ()
    loose: bool = False


OpenColumns = tuple[OpenColumn, ...]


class KindSupply(NamedTuple):
    """How many cards of one kind each pool has, and the index of the next kind's supply."""

    kind: str
    fresh: int
    recycled: int
    following: int | None


class DealCounts(NamedTuple):
    """How many deals give each result.

    A lead is the first grid's total less the second's. The counts for all leads lie side by side
    in one long integer, from the `lowest` lead up, so that Python shifts and adds them at once.
    There is one such row for each key, which packs the number of leftovers and then each further
    grid's total less the second's.
    """

    lowest: int
    rows: dict[int, int]


Placement = tuple[int, int, int, int, int]
"""One way to give a kind to some empty slots: the index of each grid's open columns, the cards
from each pool, what is added to the lead and to the key, and how many sets of slots do the same.
All but the last are packed, so the placements of separate grids simply add up."""


def points(hidden: HiddenCards) -> ColumnMeasure:
    """Measure columns by their score, where the rules give each a score of its own."""
    scoring = hidden.rules.scoring
    return ColumnMeasure(
        lambda kinds: scoring.column(kinds).points,
        scoring.face_value,
        lambda kinds: bool(scoring.patterns) and scoring.may_match(kinds),
    )


def matches(hidden: HiddenCards) -> ColumnMeasure:
    """Count 1 for each column whose cards match, whether or not the rules reward that."""
    may_match = hidden.rules.scoring.may_match
    return ColumnMeasure(may_match, lambda _: 0, may_match)


class DealCounter:
    """All the counting for one question about a table, which shares its results and one budget.

    Its methods take that table as it is, or as it would be after a draw or a move.
    """

    def __init__(self, hidden: HiddenCards, measure: ColumnMeasure) -> None:
        self._wild, self._measure = hidden.rules.wild, measure
        self._early = {*self._wild, *hidden.rules.kinds[len(RANKS) :]}
        self._work_left = MOST_WORK
        self._unseen = self._by_kind(hidden)
        self._supplies: list[KindSupply] = []
        self._supply_numbers: dict[KindSupply, int] = {}
        self._open_columns: list[OpenColumns] = [()]
        self._open_numbers: dict[OpenColumns, int] = {(): 0}
        self._known_placements: dict[tuple[str, int, int], list[Placement]] = {}
        self._fills: dict[tuple[str, OpenColumns], dict[tuple[int, int, int, int], int]] = {}
        self._ways: dict[int | None, dict[int, DealCounts | None]] = defaultdict(dict)
        self._leads: dict[object, Leads] = {}
        self._sources = {
            FRESH: [FRESH],
            RECYCLED: [RECYCLED] + [FRESH] * bool(hidden.in_stock[FRESH]),
        }
        # What a point in each grid adds to the lead and to the key.
        further = [1 << _DIGIT * place for place in range(1, len(hidden.grids) - 1)]
        self._weights = [(1, 0), (-1, -sum(further)), *((0, digit) for digit in further)]
        # No count can be more than the number of ways to deal every unknown slot.
        slots = sum(isinstance(place, int) for grid in hidden.grids for place in grid)
        cards = sum(pool.total() for pool in hidden.pools)
        self._bytes = perm(cards, slots).bit_length() // 8 + 1

    def sums(self, hidden: HiddenCards, columns: Iterable[Column]) -> Counter[int]:
        """Return the weight of each sum of some columns."""
        certain, leads = self.leads(hidden, [columns])
        return Counter({certain + rest: deals for rest, deals in leads[()].items()})

    def leads(
        self,
        hidden: HiddenCards,
        grids: Sequence[Iterable[Column]],
        summarise: RivalSummary = lambda _: (0, ()),
    ) -> tuple[int, Leads]:
        """Count the deals by the first grid's total less the offset from `summarise`.

        Returns the points that are certain, and the weight of each amount that is added to them.
        """
        self.spend(15_000)
        state = lead = key = old_slots = 0
        for grid, columns in enumerate(grids):
            open_columns, settled = self._start(columns)
            left, _, to_lead, to_key, _ = self._packed(grid, self._number(open_columns), settled)
            state, lead, key = state + left, lead + to_lead, key + to_key
            old_slots += sum(column.pools.count(FRESH) for column in open_columns)
        first = self._first_supply(hidden)
        asked = first, state, key, len(grids), hidden.in_stock[FRESH], summarise
        if asked not in self._leads:
            ways = self._count(first, state)
            assert ways is not None, "a position has enough cards for its slots"
            rows: dict[tuple[Group, int, int], int] = defaultdict(int)
            for more, row in ways.rows.items():
                self.spend(900 + 250 * len(grids) + row.bit_length() // 10)
                leftovers, *totals = _unpacked(key + more, len(grids) - 1 or 1)
                offset, group = summarise((0, *totals))
                rows[group, leftovers, offset] += row
            weights = hidden.leftover_weights(old_slots, max(n for _, n, _ in rows))
            self._leads[asked] = self._weighed(rows, ways.lowest, weights)
        return lead, self._leads[asked]

    def _weighed(
        self, rows: dict[tuple[Group, int, int], int], lowest: int, weights: Sequence[int]
    ) -> Leads:
        """Given rows by group, leftovers and offset, take the offsets off and weigh the leads."""
        highest = max(offset for _, _, offset in rows)
        merged: dict[tuple[Group, int], int] = defaultdict(int)
        for (group, leftovers, offset), row in rows.items():
            if weights[leftovers]:
                merged[group, leftovers] += row << 8 * self._bytes * (highest - offset)
        leads: Leads = defaultdict(Counter)
        for (group, leftovers), row in merged.items():
            weight, counts = weights[leftovers], leads[group]
            empty = ((row & -row).bit_length() - 1) // (8 * self._bytes)
            fields = self._fields(row >> 8 * self._bytes * empty)
            for lead, deals in enumerate(fields, lowest - highest + empty):
                if deals:
                    counts[lead] += deals * weight
        return leads

    def spend(self, work: int, why: str = "") -> None:
        """Refuse the question once it has had its share of work."""
        self._work_left -= work
        if self._work_left < 0:
            raise PositionError(
                f"Too many cards are hidden to count every deal. {why}Show more of them, or "
                "simulate: gw.oracle(position) and gw.Sampler give estimates with their margins."
            )

    def _fields(self, row: int) -> Iterator[int]:
        """Split a long integer into the counts that lie side by side in it."""
        size = self._bytes
        data = row.to_bytes(row.bit_length() // 8 + 1, "little")
        self.spend(5_000 + 220 * len(data) // size)
        return (int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size))

    def _count(self, number: int | None, state: int) -> DealCounts | None:
        """Count the ways to fill the empty slots from this supply on. None means no way."""
        if not state:
            return DealCounts(0, {0: 1})
        if number is None:
            return None
        kind, fresh, recycled, following = self._supplies[number]
        counted, parts = self._ways[following], []
        placements = self._placements(kind, state, 0)
        self.spend(3_000 + 150 * len(placements))
        orders = _orders(fresh, recycled)
        for left, used, lead, key, choices in placements:
            if used in orders:
                if left not in counted:
                    counted[left] = self._count(following, left)
                if rest := counted[left]:
                    parts.append((lead + rest.lowest, key, choices * orders[used], rest.rows))
        return self._add(parts) if parts else None

    def _add(self, parts: list[tuple[int, int, int, dict[int, int]]]) -> DealCounts:
        lowest, bits = min(part[0] for part in parts), 8 * self._bytes
        total: dict[int, int] = {}
        additions = 0
        for lead, key, times, rows in parts:
            shift = (lead - lowest) * bits
            additions += len(rows)
            for more, row in rows.items():
                total[key + more] = total.get(key + more, 0) + (row * times << shift)
        longest = max(map(int.bit_length, total.values()))
        self.spend(350 * len(parts) + additions * (120 + longest // 9))
        return DealCounts(lowest, total)

    def _placements(self, kind: str, state: int, grid: int) -> list[Placement]:
        """List the ways to give a kind to the empty slots of this grid and the later ones."""
        if not state:
            return [(0, 0, 0, 0, 1)]
        if (kind, state, grid) not in self._known_placements:
            later, own = divmod(state, 1 << 2 * _DIGIT)
            if later:
                firsts, rests = (
                    self._placements(kind, own, grid),
                    self._placements(kind, later, grid + 1),
                )
                self.spend(300 * len(firsts) * len(rests))
                placements = [
                    (a + v, b + w, c + x, d + y, e * z)
                    for a, b, c, d, e in firsts
                    for v, w, x, y, z in rests
                ]
            else:
                fills = self._fill(kind, self._open_columns[own])
                self.spend(350 * len(fills))
                placements = [self._packed(grid, *fill, choices) for fill, choices in fills.items()]
            self._known_placements[kind, state, grid] = placements
        return self._known_placements[kind, state, grid]

    def _packed(
        self,
        grid: int,
        open_columns: int,
        gained: int,
        used: int = 0,
        leftovers: int = 0,
        choices: int = 1,
    ) -> Placement:
        """Put what happens in one grid in its place among the packed numbers."""
        left = open_columns << 2 * _DIGIT * grid
        lead, key = self._weights[grid]
        return left, used, lead * gained, leftovers + key * gained, choices

    def _fill(self, kind: str, open_columns: OpenColumns) -> dict[tuple[int, int, int, int], int]:
        """Count the ways to put a kind in a grid, by open columns, points, cards and leftovers."""
        if not open_columns:
            return {(0, 0, 0, 0): 1}
        if (kind, open_columns) not in self._fills:
            column, others = open_columns[0], self._fill(kind, open_columns[1:])
            fills: dict[tuple[int, int, int, int], int] = defaultdict(int)
            lefts = {left for left, *_ in others}
            for chosen in product(*([None, *self._sources[pool]] for pool in column.pools)):
                self.spend(7_000 + 1_500 * len(lefts) + 450 * len(others))
                picks = list(zip(column.pools, chosen, strict=True))
                filled = [source for source in chosen if source is not None]
                empty = tuple(pool for pool, source in picks if source is None)
                after = OpenColumn(empty, column.known + (kind,) * len(filled), column.loose)
                # Once a rank has been dealt, no more of it can come.
                rest, more = self._settle(after, kind in self._early or kind not in after.known)
                cards = sum(1 << _DIGIT * source for source in filled)
                leftover = picks.count((RECYCLED, FRESH))
                both = {left: self._number(self._open_columns[left] + rest) for left in lefts}
                for (left, gained, used, leftovers), choices in others.items():
                    fills[both[left], gained + more, used + cards, leftovers + leftover] += choices
            self._fills[kind, open_columns] = fills
        return self._fills[kind, open_columns]

    def _start(self, columns: Iterable[Column]) -> tuple[OpenColumns, int]:
        """Return a grid's open columns, and the points that are already certain."""
        open_columns: list[OpenColumn] = []
        settled = 0
        for column in columns:
            self.spend(3_000)
            known = tuple(sorted(self._alike(place) for place in column if isinstance(place, str)))
            pools = tuple(sorted(place for place in column if isinstance(place, int)))
            left, gained = self._settle(OpenColumn(pools, known), self._measure.may_match(known))
            open_columns += left
            settled += gained
        return tuple(open_columns), settled

    def _number(self, open_columns: OpenColumns) -> int:
        """Return the index of one grid's open columns, whatever their order."""
        open_columns = tuple(sorted(open_columns))
        number = self._open_numbers.setdefault(open_columns, len(self._open_columns))
        if number == len(self._open_columns):
            self._open_columns.append(open_columns)
        return number

    def _settle(self, column: OpenColumn, may_match: bool) -> tuple[OpenColumns, int]:
        """Return what is still open of a column, and the points that are now certain."""
        if not column.pools and not column.loose:
            return (), self._measure.column(column.known)
        if column.pools and may_match:
            return (column,), 0
        loose = tuple(OpenColumn((pool,), loose=True) for pool in column.pools)
        return loose, sum(map(self._measure.card, column.known))

    def _first_supply(self, hidden: HiddenCards) -> int | None:
        """Put the kinds in order, and return the number of the first one's supply.

        A kind that has lost a card to a draw goes early. The rest keep an order whose ending is
        the same for as many draws as possible, because counts are shared from the end backwards.
        """
        supplies = self._by_kind(hidden)
        early = [kind for kind in self._unseen if kind in self._early]
        kinds = [kind for kind in self._unseen if kind not in early]
        drawn = [kind for kind in kinds if supplies[kind] != self._unseen[kind]]
        number = None
        for kind in reversed(early + (_nearest_first(kinds, *drawn) if drawn else kinds)):
            supply = KindSupply(kind, supplies[kind][FRESH], supplies[kind][RECYCLED], number)
            if supply not in self._supply_numbers:
                self._supply_numbers[supply] = len(self._supplies)
                self._supplies.append(supply)
            number = self._supply_numbers[supply]
        return number

    def _by_kind(self, hidden: HiddenCards) -> dict[str, list[int]]:
        supplies: dict[str, list[int]] = defaultdict(lambda: [0, 0])
        for pool, cards in enumerate(hidden.pools):
            for kind, count in cards.items():
                supplies[self._alike(kind)][pool] += count
        return supplies

    def _alike(self, kind: str) -> str:
        """Wild cards all score alike, so one kind stands for them all."""
        return self._wild[0] if kind in self._wild else kind


@cache
def _orders(fresh: int, recycled: int) -> dict[int, int]:
    """For each packed number of cards from the two pools, count the orders in which they come."""
    takes = product(range(fresh + 1), range(recycled + 1))
    return {a + (b << _DIGIT): perm(fresh, a) * perm(recycled, b) for a, b in takes}


def _nearest_first(kinds: list[str], kind: str) -> list[str]:
    """Halve a list again and again, each time putting first the half that holds `kind`.

    >>> "".join(_nearest_first(list("abcdefgh"), "f"))
    'feghabcd'
    """
    if len(kinds) == 1:
        return kinds
    near, far = kinds[: len(kinds) // 2], kinds[len(kinds) // 2 :]
    return _nearest_first(near, kind) + far if kind in near else _nearest_first(far, kind) + near


def _unpacked(packed: int, count: int) -> Iterator[int]:
    for _ in range(count):
        packed, digit = divmod(packed + _HALF, 2 * _HALF)
        yield digit - _HALF
