"""How the bots value a grid.

A bot gives each column a price: the points that it expects the column to score. A card's gain in
a slot is how much it would lower that price. Where a score is not a sum of columns, `patterns`
does the pricing instead.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction
from functools import cache, lru_cache
from itertools import chain, combinations_with_replacement
from math import factorial, perm, prod
from operator import mul, sub
from typing import Final, Literal, NamedTuple

from golfwidget.engine.arguments import one_of
from golfwidget.engine.cards import SUIT_GROUPS, CardLike, Grid, read_card
from golfwidget.engine.errors import PositionError
from golfwidget.engine.position import Position, check_position
from golfwidget.engine.rules import Rules
from golfwidget.engine.scoring import Scoring
from golfwidget.policies.patterns import CountedPatternPrices, PatternPrices

HOUSE_GUESS: Final = 5
"""What `house` counts an unknown card as."""

_fraction: Final = lru_cache(maxsize=64)(Fraction)  # Slow to make, and many slots gain alike.

Kinds = tuple[str, ...]
Cells = tuple[str | None, ...]  # None for an unknown card


class Completion(NamedTuple):
    """Cards that would complete a column as a match."""

    counts: tuple[tuple[str, int], ...]  # how many of each kind
    saved: int  # the points that they save, times the orders in which they can come


class KnownColumn(NamedTuple):
    """The cards that are known in a column, and what follows from them."""

    known: Kinds
    loose: Kinds  # those that are not yet matched
    missing: int  # how many are unknown
    points: int  # the column's score, or while a card is unknown, the sum of the face values
    matches: tuple[Completion, ...]
    plus: dict[str, KnownColumn]  # by kind, the same with one more card


class ColumnTable:
    """Every `KnownColumn` of one way of scoring, each worked out once.

    >>> import golfwidget as gw
    >>> seven, _ = column_table(gw.Rules().scoring).split(("7", None))
    >>> seven.points, seven.matches, seven.plus["7"].points
    (7, (Completion(counts=(('7', 1),), saved=14),), 0)
    """

    def __init__(self, scoring: Scoring) -> None:
        self._scoring, self._rows = scoring, len(scoring.groups[0])
        self.face_values = {kind: scoring.face_value(kind) for kind in scoring.kinds}
        self._sorted = cache(self._build)
        self.split = cache(self._split)

    def _split(self, cells: Cells) -> tuple[KnownColumn, list[KnownColumn]]:
        """Return the column with these cells, and for each cell the column without it."""
        mates = [self._of(cells[:row] + cells[row + 1 :]) for row in range(self._rows)]
        return self._of(cells), mates

    def _of(self, cells: Cells) -> KnownColumn:
        return self._sorted(tuple(sorted(filter(None, cells))))

    def _build(self, known: Kinds) -> KnownColumn:
        scoring, missing = self._scoring, self._rows - len(known)
        faces = sum(map(scoring.face_value, known))
        if not missing:
            points = scoring.column(known).points
            return KnownColumn(known, () if points < faces else known, 0, points, (), {})
        plus = {kind: self._of((*known, kind)) for kind in scoring.kinds}
        return KnownColumn(known, known, missing, faces, tuple(self._matches(known, missing)), plus)

    def _matches(self, known: Kinds, missing: int) -> Iterator[Completion]:
        for hand in combinations_with_replacement(self._scoring.kinds, missing):
            full = self._of(known + hand)
            if saved := sum(map(self._scoring.face_value, full.known)) - full.points:
                counts = Counter(hand)
                orders = factorial(missing) // prod(map(factorial, counts.values()))
                yield Completion(tuple(counts.items()), orders * saved)


column_table = lru_cache(maxsize=8)(ColumnTable)


@lru_cache(maxsize=32)  # A grid often lasts for several moves.
def layout(rules: Rules, grid: Grid) -> tuple[Cells, list[KnownColumn], list[KnownColumn]]:
    """Return a grid's kinds, its columns, and for each slot its column without it."""
    kind_of, width, split = rules.kind_of, rules.columns, column_table(rules.scoring).split
    kinds = tuple([card and kind_of[card] for card, _ in grid])
    columns, mates_by_column = [], []
    for at in range(width):
        whole, mates = split(kinds[at::width])
        columns.append(whole)
        mates_by_column.append(mates)
    return kinds, columns, list(chain(*zip(*mates_by_column, strict=True)))


class GuessedPrices:
    """A price for each column of a grid, in whole numbers: points multiplied by `scale`.

    It counts every unknown card at one guess, and sees no match until it is complete.
    """

    def __init__(self, rules: Rules, grid: Grid, guess: int = HOUSE_GUESS, scale: int = 1) -> None:
        self.rules, self.guess, self.scale = rules, guess, scale
        self.kinds, self.columns, self.mates = layout(rules, grid)
        self._now = self.prices(self.columns) * rules.rows  # by slot

    def prices(self, columns: Iterable[KnownColumn]) -> list[int]:
        """Price each column."""
        scale, guess = self.scale, self.guess
        return [column.points * scale + column.missing * guess for column in columns]

    def column(self, slot: int) -> KnownColumn:
        """Return a slot's column."""
        return self.columns[slot % len(self.columns)]

    def total(self) -> int:
        """Price the whole grid."""
        return sum(self._now[: self.rules.columns])

    def gains(self, kind: str) -> list[int]:
        """Return, slot by slot, how much a card of this kind would lower the column's price."""
        return list(map(sub, self._now, self.prices([each.plus[kind] for each in self.mates])))

    def gains_at(self, slot: int, kinds: Iterable[str]) -> list[int]:
        """Return the same for one slot, kind by kind."""
        now, columns = self._now[slot], map(self.mates[slot].plus.__getitem__, kinds)
        return [now - price for price in self.prices(columns)]

    def best_gains(self, kinds: Collection[str]) -> list[int]:
        """Return the greatest of `gains` for each of these kinds."""
        # Of slots whose columns hold the same other cards, only the highest priced can be best.
        cheapest_first = sorted(range(len(self._now)), key=self._now.__getitem__)
        dearest = {self.mates[at].known: at for at in cheapest_first}
        rows = [self.gains_at(at, kinds) for at in dearest.values()]
        return list(map(max, zip(*rows, strict=True)))


class ExpectedPrices(GuessedPrices):
    """Prices a column at its exact expected score, given the cards that are still unseen.

    Each unknown card counts their mean, plus `tempo`. From that comes off the column's hope:
    what each match would save, times its chance.
    """

    def __init__(self, position: Position, tempo: int = 0) -> None:
        rules, face_values = position.rules, column_table(position.rules.scoring).face_values
        self.unseen = {kind: count for kind, count in position.unseen.items() if count}
        self.n_unseen = n_unseen = sum(self.unseen.values())
        scale = perm(n_unseen, min(rules.rows, n_unseen))
        points = sum(map(mul, self.unseen.values(), map(face_values.__getitem__, self.unseen)))
        guess = points * scale // max(1, n_unseen) + tempo * scale
        self._hopes: dict[Kinds, int] = {}
        super().__init__(rules, position.grids[0], guess, scale)

    def prices(self, columns: Iterable[KnownColumn]) -> list[int]:
        """Price each column."""
        scale, guess, hope = self.scale, self.guess, self._hope
        return [
            each.points * scale + each.missing * guess - (hope(each) if each.matches else 0)
            for each in columns
        ]

    def _hope(self, column: KnownColumn) -> int:
        hope = self._hopes.get(column.known)
        if hope is None:
            total = 0
            for counts, saved in column.matches:
                ways = 1
                for kind, count in counts:
                    ways *= perm(self.unseen.get(kind, 0), count)
                total += ways * saved
            hope = total * self.scale // perm(self.n_unseen, column.missing)
            self._hopes[column.known] = hope
        return hope

    def beats_draw(self, gain: int) -> bool:
        """Whether a gain is above the average draw's."""
        best_gains = self.best_gains(self.unseen)
        draws = sum(map(mul, self.unseen.values(), [best * (best > 0) for best in best_gains]))
        return gain * self.n_unseen > draws


Prices = GuessedPrices | PatternPrices
CountedPrices = ExpectedPrices | CountedPatternPrices


@lru_cache(maxsize=32)  # A grid often lasts for several moves.
def guessed_prices(rules: Rules, grid: Grid, guess: int = HOUSE_GUESS, scale: int = 1) -> Prices:
    """Price a grid with every unknown card at `guess / scale` points."""
    if rules.scoring.has_patterns:
        return PatternPrices(rules, grid, guess * PatternPrices.scale // scale)
    return GuessedPrices(rules, grid, guess, scale)


def counted_prices(position: Position, tempo: int = 0) -> CountedPrices:
    """Price the viewer's grid as `math` does."""
    if not position.rules.scoring.has_patterns:
        return ExpectedPrices(position, tempo)
    prices = CountedPatternPrices(position)
    prices.guess += tempo * prices.scale
    return prices


def gains(
    position: Position, card: CardLike | None = None, prices: Literal["math", "house"] = "math"
) -> dict[str, Fraction]:
    """Return, by slot, how many points a card would take off the viewer's grid.

    `card` is a card or a key of `position.unseen`. It defaults to the card in hand, or else the
    top discard. `prices` is `"math"` or `"house"`.

    >>> import golfwidget as gw
    >>> position = gw.Position(gw.Rules.card_golf(columns=2), ["9 ? / 4 ?", "? ? / ? ?"], pile="4")
    >>> {slot: int(gain) for slot, gain in gains(position, prices="house").items()}
    {'A1': 13, 'B1': 1, 'A2': 0, 'B2': 1}
    """
    rules = check_position(position).rules
    if card is None:
        offered = position.hand or (position.pile[-1] if position.pile else None)
        if offered is None:
            raise PositionError("There is no card in hand or on the pile. Say which card to price.")
        kind = rules.kind_of[offered]
    else:
        kind = _read_kind(rules, card)
    counts = prices == "math" or one_of("prices", prices, ("math", "house")) == "math"
    priced = counted_prices(position) if counts else guessed_prices(rules, position.grids[0])
    points = [_fraction(gain, priced.scale) for gain in priced.gains(kind)]
    return dict(zip(rules.slots, points, strict=True))


def average_draw(position: Position) -> Fraction:
    """Return what a draw gains on average at `math`'s prices; a card to be dumped gains 0."""
    prices = counted_prices(check_position(position))
    draws = sum(count * max(0, *prices.gains(kind)) for kind, count in prices.unseen.items())
    return Fraction(draws, max(1, prices.n_unseen) * prices.scale)


def _read_kind(rules: Rules, card: CardLike) -> str:
    if isinstance(card, str) and card in rules.kind_counts:
        return card
    typed = (
        SUIT_GROUPS[card][0] if isinstance(card, str) and card in SUIT_GROUPS else read_card(card)
    )
    if rules.kind(typed) not in rules.kind_counts:
        rules.check_cards([typed])
    return rules.kind(typed)
