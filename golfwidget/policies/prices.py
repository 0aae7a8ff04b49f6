"""How the bots value a grid.

A bot gives each column a price: the points that it expects the column to score. A card's gain in
a slot is how much it would lower that price. That is for the usual games, as `is_narrow` tells
them. Under other rules, `patterns` does the pricing instead.
"""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import perm
from typing import Final, Literal

from golfwidget.engine.arguments import one_of
from golfwidget.engine.cards import SUIT_GROUPS, CardLike, Grid, read_card
from golfwidget.engine.errors import PositionError
from golfwidget.engine.position import Position, check_position
from golfwidget.engine.rules import Rules
from golfwidget.policies.patterns import CountedPatternPrices, PatternPrices, chances_in_deck

HOUSE_GUESS: Final = 5
"""What `house` counts an unknown card as."""

_fraction: Final = lru_cache(maxsize=64)(Fraction)  # Slow to make, and many slots gain alike.

# The narrow kernel prices in 16 bits, which limits what a card may add to a column, and that
# amount times the cards in the deck.
_MOST_POINTS: Final = 15
_MOST_DECK_POINTS: Final = 2200


@lru_cache(maxsize=256)
def is_narrow(rules: Rules) -> bool:
    """Whether these rules have two rows of ordinary cards with modest values, and only pairs."""
    if rules.rows != 2 or rules.cards or rules.wild or rules.clear or rules.scoring.has_patterns:
        return False
    values, savings = rules.scoring.values, column_savings(rules)
    most = max(max(abs(value), abs(value - savings[rank])) for rank, value in values.items())
    return most <= _MOST_POINTS and most * len(rules.deck) <= _MOST_DECK_POINTS


@lru_cache(maxsize=64)
def column_savings(rules: Rules) -> Mapping[str, int]:
    """Return, by rank, how much less than its values a column of such cards scores."""
    scoring = rules.scoring
    return {
        rank: rules.rows * value - scoring.column((rank,) * rules.rows).points
        for rank, value in scoring.values.items()
    }


def with_mates(grid: Grid) -> tuple[list[str | None], list[str | None]]:
    """Return the ranks in a grid of two rows, and by slot the other rank in its column."""
    ranks, half = [slot.rank for slot in grid], len(grid) // 2
    return ranks, ranks[half:] + ranks[:half]


class GuessedPrices:
    """A price for each column of a grid, in whole numbers: points multiplied by `scale`.

    It counts every unknown card at one guess, and sees no pair until it is complete.
    """

    def __init__(self, rules: Rules, grid: Grid, guess: int = HOUSE_GUESS, scale: int = 1) -> None:
        self.guess, self.scale = guess, scale
        self._values, self._savings = rules.scoring.values, column_savings(rules)
        self.kinds, self.mates = with_mates(grid)
        self._now = list(map(self._price, self.kinds, self.mates))

    def gains(self, kind: str) -> list[int]:
        """Return, slot by slot, how much a card of this kind would lower the column's price."""
        slots = zip(self._now, self.mates, strict=True)
        return [now - self._price(kind, mate) for now, mate in slots]

    def _price(self, card: str | None, mate: str | None) -> int:
        if card and mate:
            saved = self._savings[card] if card == mate else 0
            return (self._values[card] + self._values[mate] - saved) * self.scale
        known = card or mate
        points = self._values[known] * self.scale if known else self.guess
        return points + self.guess - self._hope(known)

    def _hope(self, known: str | None) -> int:
        """Return what a column with an unknown card is expected to save as a pair."""
        return 0


class ExpectedPrices(GuessedPrices):
    """Prices a column at its exact expected score, given the cards that are still unseen.

    Each unknown card counts their mean, plus `tempo`. From that comes off the column's hope:
    what a pair would save, times its chance.
    """

    def __init__(self, position: Position, tempo: int = 0) -> None:
        rules, values = position.rules, position.rules.scoring.values
        self.unseen = {kind: count for kind, count in position.unseen.items() if count}
        self.n_unseen = n_unseen = sum(self.unseen.values())
        scale = perm(n_unseen, min(2, n_unseen))
        self._per_card = scale // max(1, n_unseen)
        points = sum(count * values[kind] for kind, count in self.unseen.items())
        super().__init__(rules, position.grids[0], points * self._per_card + tempo * scale, scale)

    def _hope(self, known: str | None) -> int:
        if known:
            return self.unseen.get(known, 0) * self._savings[known] * self._per_card
        return sum(n * (n - 1) * self._savings[rank] for rank, n in self.unseen.items())

    def beats_draw(self, gain: int) -> bool:
        """Whether a gain is above the average draw's."""
        return gain * self.n_unseen > _total_of_draws(self)


Prices = GuessedPrices | PatternPrices
CountedPrices = ExpectedPrices | CountedPatternPrices


def guessed_prices(position: Position, guess: int = HOUSE_GUESS) -> Prices:
    """Price the viewer's grid with every unknown card at `guess` points."""
    rules, grid = position.rules, position.grids[0]
    if is_narrow(rules):
        return GuessedPrices(rules, grid, guess)
    return PatternPrices(rules, grid, guess * PatternPrices.scale, chances_in_deck(position))


def counted_prices(position: Position, tempo: int = 0) -> CountedPrices:
    """Price the viewer's grid as `math` does."""
    if is_narrow(position.rules):
        return ExpectedPrices(position, tempo)
    return CountedPatternPrices(position, tempo)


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
    priced = counted_prices(position) if counts else guessed_prices(position)
    slots = zip(rules.slots, position.grids[0], priced.gains(kind), strict=True)
    return {name: _fraction(gain, priced.scale) for name, slot, gain in slots if not slot.is_gone}


def average_draw(position: Position) -> Fraction:
    """Return what a draw gains on average at `math`'s prices; a card to be dumped gains 0."""
    prices = counted_prices(check_position(position))
    return Fraction(_total_of_draws(prices), max(1, prices.n_unseen) * prices.scale)


def _total_of_draws(prices: CountedPrices) -> int:
    return sum(count * max(0, *prices.gains(kind)) for kind, count in prices.unseen.items())


def _read_kind(rules: Rules, card: CardLike) -> str:
    if isinstance(card, str) and card in rules.kind_counts:
        return card
    typed = (
        SUIT_GROUPS[card][0] if isinstance(card, str) and card in SUIT_GROUPS else read_card(card)
    )
    if rules.kind(typed) not in rules.kind_counts:
        rules.check_cards([typed])
    return rules.kind(typed)
