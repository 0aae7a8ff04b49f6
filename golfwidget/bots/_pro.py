"""The professional: `math`'s exact gains, plus what a move does for the turns to come.

All is in whole numbers, so that the compiled twin makes the very same moves. Amounts are in
sixteenths of a point.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from functools import cached_property, lru_cache
from math import perm
from operator import mul

from golfwidget.bots._pro_weights import (
    CERTAIN,
    LONGEST_STANDING,
    MOST_SHARE,
    ONE,
    SHARES,
    HoleFeatures,
    Weights,
    matrix,
    measures,
)
from golfwidget.bots.calling import SCALE, calls_golf, estimates, outlook
from golfwidget.bots.columns import Column, layout
from golfwidget.bots.patterns import CountedPatternPrices, SlotCost
from golfwidget.bots.prices import (
    CountedPrices,
    ExpectedPrices,
    GuessedPrices,
    guessed_prices,
)
from golfwidget.bots.routine import face_down_slots, routine_move
from golfwidget.engine.cards import Grid
from golfwidget.engine.position import Position, check_position
from golfwidget.engine.rules import Rules


def pro(position: Position) -> str:
    """Weigh tempo, later pairs, what a discard gives away and going out, on top of `math`."""
    rules = check_position(position).rules
    pricing = PatternForesight if rules.scoring.has_patterns else ColumnForesight
    return routine_move(position, pricing, Foresight.takes, _calls)


def _calls(position: Position) -> bool:
    if position.rules.ending != "call":
        return False
    rules, boldness = position.rules, weigh(position).call
    if rules.scoring.judges_finisher:  # It must still expect to be lowest.
        boldness = min(boldness, outlook(rules).lead[position.round - 1] - 1)
    return calls_golf(position, boldness)


def weigh(position: Position) -> Weights:
    """Return the weights for this moment. On a last turn only the score counts, so all are 0."""
    rules = position.rules
    if position.ended_by is not None or position.round >= rules.round_limit:
        return Weights._make([0] * len(Weights._fields))
    return _weights(rules, _hole_features(position))


@lru_cache(maxsize=4)  # They last for a whole turn.
def _weights(rules: Rules, features: HoleFeatures) -> Weights:
    spread = measures(rules).spread
    sums = [sum(map(mul, row, features)) // ONE for row in matrix(rules)]
    return Weights(*sums[:SHARES], *[weight * spread // ONE for weight in sums[SHARES:]])


def _hole_features(position: Position) -> HoleFeatures:
    rules, deck = position.rules, measures(position.rules)
    own_down, *rivals_down = map(_count_down, position.grids)

    def standing(score: int) -> int:
        distance = ONE * (score - deck.typical_score) // deck.score_spread
        return max(-LONGEST_STANDING, min(distance, LONGEST_STANDING))

    own_score, rival_score = map(standing, estimates(position))
    return HoleFeatures(
        always=ONE,
        own_near=ONE // max(1, own_down),
        rival_near=ONE // max(1, min(rivals_down)),
        rival_far=ONE * min(rivals_down) // len(rules.slots),
        own_score=own_score,
        rival_score=rival_score,
        clock=ONE * position.round // (position.round + len(rules.slots)),
        deadline=ONE // (rules.round_limit - position.round),
    )


@lru_cache(maxsize=16)  # A grid often lasts for several moves.
def _count_down(grid: Grid) -> int:
    return sum(not slot.face_up for slot in grid)


@lru_cache(maxsize=4)
def _gifts(rules: Rules, rival: Grid, weights: Weights) -> dict[str | None, int]:
    """Price each discard by what the next player gains from it; None is an unknown card."""
    gifts: dict[str | None, int] = {
        kind: weights.gift * (gain - weights.harmless) // ONE if gain > weights.harmless else 0
        for kind, gain in _rivals_gains(rules, rival).items()
    }
    total = sum(map(mul, rules.kind_counts.values(), gifts.values()))
    return gifts | {None: total // len(rules.deck)}


@lru_cache(maxsize=16)  # A rival's grid lasts for a whole turn, or longer.
def _rivals_gains(rules: Rules, grid: Grid) -> dict[str, int]:
    prices = guessed_prices(rules, grid, outlook(rules).own_card, SCALE)
    if isinstance(prices, GuessedPrices):
        return dict(zip(rules.kind_counts, prices.best_gains(rules.kind_counts), strict=True))
    return {kind: max(prices.gains(kind)) for kind in rules.kind_counts}


class Foresight(ABC):
    """Prices a card in a slot against dumping it, with an eye on the rest of the hole."""

    def __init__(self, position: Position, weights: Weights, prices: CountedPrices) -> None:
        self._position, self.rules = position, position.rules
        self._weights, self._deck, self._prices = weights, measures(self.rules), prices
        self._gifts = _gifts(self.rules, position.grids[1], weights)
        self._face_down = face_down_slots(position)
        is_last = self.rules.ending == "all_up" and len(self._face_down) == 1
        self._exit = self._face_down[0] if is_last else None
        self.scale = SCALE * self._grain

    @property
    @abstractmethod
    def _grain(self) -> int:
        """Gains are first rounded down to this fraction of a point, as the kernel holds them."""

    @abstractmethod
    def _placed(self, kind: str) -> Iterator[tuple[int, int]]:
        """Yield, slot by slot, a card's gain in units of `scale`, and its hope there."""

    @abstractmethod
    def _hope_at(self, slot: int | None) -> int:
        """Return the hope that covering a slot gives up, or with None that of the whole grid."""

    def _is_blank(self, slot: int) -> bool:
        return False

    def gains(self, kind: str) -> list[int]:
        """Return, slot by slot, how much better it is to place a card than to dump it."""
        dumping, covering, grain = self._dumping(kind), self._covering, self._grain
        return [
            gain + grain * (covering[slot] + (0 if slot == self._exit else hope) - dumping)
            for slot, (gain, hope) in enumerate(self._placed(kind))
        ]

    def takes(self, discard: str, gain: int) -> bool:
        """Whether the top discard, with this best gain, is worth more than the average draw."""
        unseen, grain = self._prices.unseen, self._grain
        draws = sum(
            count * (self._dumping(kind) + max(0, best // grain))
            for (kind, count), best in zip(unseen.items(), self._best_gains(unseen), strict=True)
        )
        worth = self._dumping(discard) + gain // self._grain
        return (worth - self._weights.draw) * self._prices.n_unseen > draws

    def _best_gains(self, kinds: Collection[str]) -> list[int]:
        return [max(self.gains(kind)) for kind in kinds]

    def _dumping(self, kind: str) -> int:
        return self._flip - self._gifts[kind]

    @cached_property
    def _flip(self) -> int:
        if self._exit is not None and self.rules.flip == "always":
            return self._weights.tempo + self._going_out
        return self._weights.flip * (self.rules.flip != "never" and len(self._face_down) > 1)

    @cached_property
    def _going_out(self) -> int:
        return self._weights.go_out - self._hope_at(None)

    @cached_property
    def _covering(self) -> list[int]:
        """By slot, what covering it brings and gives up, whichever card covers it."""
        weights = self._weights
        return [
            weights.tempo * (slot in self._face_down)
            + weights.certainty * (kind is None)
            + weights.blank * self._is_blank(slot)
            + (self._going_out if slot == self._exit else -self._hope_at(slot))
            - self._gifts[kind]
            for slot, kind in enumerate(self._prices.kinds)
        ]


class PatternForesight(Foresight):
    """Counts on matches more than `math` does, and on swapping a high card that is in none."""

    _grain = 1

    def __init__(self, position: Position) -> None:
        weights = weigh(position)
        eagerness = weights.lone_pair if position.rules.rows == 2 else weights.triple
        share = max(0, min(ONE + eagerness, MOST_SHARE))
        self._patterns = CountedPatternPrices(position, share)
        super().__init__(position, weights, self._patterns)

    def _placed(self, kind: str) -> Iterator[tuple[int, int]]:
        for slot, now in enumerate(self._patterns.costs):
            cost = self._patterns.cost(kind, slot)
            yield now.price - cost.price, self._swap_hope(kind, cost)

    def _hope_at(self, slot: int | None) -> int:
        hopes = list(map(self._swap_hope, self._patterns.kinds, self._patterns.costs))
        return sum(hopes) if slot is None else hopes[slot]

    def _swap_hope(self, kind: str | None, cost: SlotCost) -> int:
        if kind is None or cost.points < self.rules.scoring.face_value(kind):
            return 0
        return self._weights.replace * self._deck.excess[kind] // ONE


class ColumnForesight(Foresight):
    """Hopes, column by column, to swap the high cards and to pair the loose ones."""

    def __init__(self, position: Position) -> None:
        self._columns = ExpectedPrices(position)
        super().__init__(position, weigh(position), self._columns)
        self._card_hopes = self._hopes_by_kind(position)

    @cached_property
    def _grain(self) -> int:
        return perm(max(self._columns.n_unseen, self.rules.rows - 1), self.rules.rows - 1)

    def _placed(self, kind: str) -> Iterator[tuple[int, int]]:
        grain, scale = self._grain, self._columns.scale
        for gain, mates in zip(self._columns.gains(kind), self._columns.mates, strict=True):
            yield SCALE * (gain * grain // scale), self._hope(mates.plus[kind])

    def _best_gains(self, kinds: Collection[str]) -> list[int]:
        """Go slot by slot, since of the slots in like columns with like mates one is enough."""
        prices, covering, grain, scale = (
            self._columns,
            self._covering,
            self._grain,
            self._columns.scale,
        )
        best_alike = {
            (prices.column(at).known, prices.mates[at].known, at == self._exit): at
            for at in sorted(range(len(covering)), key=covering.__getitem__)
        }
        rows = []
        for at in best_alike.values():
            columns = map(prices.mates[at].plus.__getitem__, kinds)
            hopes = [0] * len(kinds) if at == self._exit else map(self._hope, columns)
            rows.append(
                [
                    SCALE * (gain * grain // scale) + grain * (covering[at] + hope)
                    for gain, hope in zip(prices.gains_at(at, kinds), hopes, strict=True)
                ]
            )
        best = map(max, zip(*rows, strict=True))
        return [gain - grain * self._dumping(kind) for kind, gain in zip(kinds, best, strict=True)]

    def _hope_at(self, slot: int | None) -> int:
        prices = self._columns
        return sum(map(self._hope, prices.columns if slot is None else [prices.column(slot)]))

    def _is_blank(self, slot: int) -> bool:
        return not self._columns.column(slot).known

    def _hope(self, column: Column) -> int:
        """Guess how much a column will shed in later turns."""
        loose, weights, total = column.loose, self._weights, 0
        for kind in loose:
            hope, prospect = self._card_hopes[kind]
            if len(loose) == 1:
                hope += weights.lone_pair * prospect // ONE
            elif loose.count(kind) > 1:
                hope += weights.triple * prospect // ONE
            total += hope
        return total

    def _hopes_by_kind(self, position: Position) -> dict[str, tuple[int, int]]:
        """Return what a loose card may shed in any column, and what of that a match promises.

        Its match may come from the stock, or from the previous player.
        """
        weights, deck, unseen = self._weights, self._deck, self._columns.unseen
        _, previous, _ = layout(self.rules, position.grids[-1])
        loose = [kind for column in previous for kind in column.loose]
        odds, castoff = CERTAIN // max(1, self._columns.n_unseen), max(0, weights.castoff)
        hopes = {}
        for kind in self.rules.kind_counts:
            chance = unseen.get(kind, 0) * odds
            if kind in loose:
                chance += min(castoff * loose.count(kind) * deck.unwanted[kind], CERTAIN)
            prospect = SCALE * deck.match_points[kind] * chance // CERTAIN
            hope = (weights.replace * deck.excess[kind] + weights.pair * prospect) // ONE
            hopes[kind] = hope, prospect
        return hopes
