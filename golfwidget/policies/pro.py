"""The bot `pro`: `math`'s gains, plus terms for what a move does to the turns to come.

- Tempo: covering a face-down card brings the end nearer while the rivals hold poor cards.
- Hope: a high card can still be swapped, and an unmatched one paired.
- Castoffs: a high card in the previous player's grid may soon be discarded to this one.
- Gifts: a discard may help the next player.
- Going out: it takes turns from the rivals, but ends the bot's own hopes.

Each term's weight is a linear function of how the hole stands, so tempo can count for little early
on and for much once a rival is about to go out. `scripts/fit_pro.py` fits a matrix of these for
each family of rules. Amounts are in sixteenths of a point.
"""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from functools import cache, cached_property, lru_cache
from itertools import starmap
from math import log2, sqrt
from operator import mul
from pathlib import Path
from statistics import fmean, pstdev
from typing import Final, NamedTuple

from golfwidget.engine.cards import Grid
from golfwidget.engine.position import Position, check_position
from golfwidget.engine.rules import Rules
from golfwidget.policies.basic import choose_move, face_down_slots
from golfwidget.policies.ending import SCALE, calls_golf, estimates, outlook
from golfwidget.policies.patterns import (
    CountedPatternPrices,
    PatternPrices,
    SlotCost,
    chases_columns,
)
from golfwidget.policies.prices import (
    CountedPrices,
    ExpectedPrices,
    GuessedPrices,
    column_savings,
    is_narrow,
    with_mates,
)

WEIGHTS_FILE: Final = Path(__file__).with_name("pro_weights.json")
ONE: Final = 64
"""Weights and features are whole numbers of 64ths."""

CERTAIN: Final = ONE * ONE
"""Chances are whole numbers of 4,096ths."""

LONGEST_STANDING: Final = 3 * ONE
"""A score counts as at most three standard deviations from a typical one."""

MOST_SHARE: Final = 4 * ONE
"""The chance of a match counts at most four times over."""

Matrix = tuple[tuple[int, ...], ...]
Fitted = Mapping[str, list[int]]


class ProWeights(NamedTuple):
    """The terms that `pro` adds to `math`'s gains."""

    # Each of these multiplies some number of points.
    replace: int  # what swapping a card for a lower draw would gain
    pair: int  # the chance to draw a card's match, times what a match saves
    lone_pair: int  # the same again, for the only known card of a column
    triple: int  # the same again, for two of a kind in a column of three
    castoff: int  # the chance that the previous player discards a card that would match
    gift: int  # what a discard gains the next player
    # These are points, in standard deviations of the deck's values.
    harmless: int  # how much a discard may gain the next player before it is a gift
    tempo: int  # for covering a face-down card
    certainty: int  # for covering an unknown card
    blank: int  # for covering a card in a column of unknown cards
    go_out: int  # for covering the last face-down card
    flip: int  # for a dump that forces a flip
    draw: int  # for drawing rather than taking
    call: int  # off the lead that a call needs


SHARES: Final = ProWeights._fields.index("harmless")
"""How many of the weights are multipliers."""


class HoleFeatures(NamedTuple):
    """How the hole stands, for the player to move."""

    always: int  # the constant term
    own_near: int  # 1 / own face-down cards
    rival_near: int  # 1 / the fewest face-down cards of any rival
    rival_far: int  # those cards as a share of the grid
    own_score: int  # the expected score, above or below a typical one
    rival_score: int  # the same for the best rival
    clock: int  # rises from 0 towards 1 with the rounds played
    deadline: int  # 1 / the rounds that are left after this one


class RuleFeatures(NamedTuple):
    """What tells apart the rules that share a matrix. They add to its constant term."""

    crowd: float  # the number of players
    size: float  # the number of slots
    sudden_end: float  # 1 if there is no last turn


class DeckMeasures(NamedTuple):
    """The measures of a deck, in sixteenths of a point, so that weights carry to other values."""

    spread: int  # the standard deviation of the cards' values
    typical_score: int
    score_spread: int
    excess: Mapping[str, int]  # by kind: the average gain of swapping it for a lower draw
    unwanted: Mapping[str, int]  # by kind: that gain in spreads, a sign that it will be swapped


@lru_cache(maxsize=64)
def measures(rules: Rules) -> DeckMeasures:
    """Measure the deck that these rules play with."""
    scoring, slots = rules.scoring, len(rules.slots)
    value = {kind: scoring.face_value(kind) for kind in rules.kind_counts}
    deck = [value[rules.kind(card)] for card in rules.deck]
    spread = max(1, round(SCALE * pstdev(deck)))
    excess = {k: round(SCALE * fmean(max(0, value[k] - draw) for draw in deck)) for k in value}
    return DeckMeasures(
        spread=spread,
        typical_score=round(slots * (SCALE * fmean(deck) - spread / 2)),
        score_spread=round(spread * sqrt(slots)),
        excess=excess,
        unwanted={k: min(SCALE * excess[k] // spread, 2 * SCALE) for k in value},
    )


def family(rules: Rules) -> str:
    """Name the set of weights that these rules use."""
    table = "two players" if rules.players == 2 else "more players"
    if rules.ending != "all_up":
        return f"{rules.ending}, face {'up' if rules.face_up else 'down'}, {table}"
    if not rules.pairs:
        return f"all_up, no pairs, {table}"
    grid = "columns of 3" if chases_columns(rules) else f"{rules.rows} rows"
    return f"all_up, {grid}, {'no' if rules.flip == 'never' else 'forced'} flip, {table}"


@cache
def fitted() -> dict[str, Fitted]:
    """Return, by family and weight, a number for each feature of the hole, then of the rules."""
    return dict(json.loads(WEIGHTS_FILE.read_text(encoding="utf-8")))


@lru_cache(maxsize=64)
def matrix(rules: Rules) -> Matrix:
    """Return a row for each weight and a column for each feature."""
    return with_rule_features(rules, fitted()[family(rules)])


def with_rule_features(rules: Rules, numbers: Fitted) -> Matrix:
    """Add the features of the rules to each weight's constant term."""
    features = RuleFeatures(
        crowd=log2(rules.players / 4) if rules.players > 2 else 0,
        size=(len(rules.slots) - 6) / 4,
        sudden_end=not rules.last_turn,
    )
    n_hole, rows = len(HoleFeatures._fields), []
    for name in ProWeights._fields:
        always, *by_hole = numbers[name][:n_hole]
        by_rule = starmap(mul, zip(numbers[name][n_hole:], features, strict=True))
        rows.append((always + round(sum(by_rule)), *by_hole))
    return tuple(rows)


def pro(position: Position) -> str:
    """Weigh tempo, later pairs, what a discard gives away and going out, on top of `math`."""
    rules = check_position(position).rules
    pricing = PairEvaluator if is_narrow(rules) else PatternEvaluator
    return choose_move(position, pricing, MoveEvaluator.takes, _calls)


def _calls(position: Position) -> bool:
    if position.rules.ending != "call":
        return False
    rules, boldness = position.rules, current_weights(position).call
    if rules.scoring.judges_finisher:  # It must still expect to be lowest.
        boldness = min(boldness, outlook(rules).lead[position.round - 1] - 1)
    return calls_golf(position, boldness)


def current_weights(position: Position) -> ProWeights:
    """Return the weights for this moment. On a last turn only the score counts, so all are 0."""
    rules = position.rules
    if position.ended_by is not None or position.round >= rules.round_limit:
        return ProWeights._make([0] * len(ProWeights._fields))
    return _weights(rules, _hole_features(position))


@lru_cache(maxsize=4)  # They last for a whole turn.
def _weights(rules: Rules, features: HoleFeatures) -> ProWeights:
    spread = measures(rules).spread
    sums = [sum(map(mul, row, features)) // ONE for row in matrix(rules)]
    return ProWeights(*sums[:SHARES], *[weight * spread // ONE for weight in sums[SHARES:]])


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
def _gifts(rules: Rules, rival: Grid, weights: ProWeights) -> dict[str | None, int]:
    """Price each discard by what the next player gains from it; None is an unknown card."""
    gifts: dict[str | None, int] = {
        kind: weights.gift * (gain - weights.harmless) // ONE if gain > weights.harmless else 0
        for kind, gain in _rivals_gains(rules, rival).items()
    }
    total = sum(map(mul, rules.kind_counts.values(), gifts.values()))
    return gifts | {None: total // len(rules.deck)}


@lru_cache(maxsize=16)  # A rival's grid lasts for a whole turn, or longer.
def _rivals_gains(rules: Rules, grid: Grid) -> dict[str, int]:
    guess = outlook(rules).own_card
    prices = (
        GuessedPrices(rules, grid, guess, SCALE)
        if is_narrow(rules)
        else PatternPrices(rules, grid, guess)
    )
    return {kind: max(prices.gains(kind)) for kind in rules.kind_counts}


class MoveEvaluator(ABC):
    """Compares placing a card in each slot with dumping it, counting the later turns too."""

    def __init__(
        self, position: Position, weights: ProWeights, prices: CountedPrices, precision: int = 1
    ) -> None:
        """`precision` is the parts of a sixteenth in which it counts."""
        self.rules, self._precision, self.scale = position.rules, precision, SCALE * precision
        self._weights, self._deck, self._prices = weights, measures(self.rules), prices
        self._gifts = _gifts(self.rules, position.grids[1], weights)
        self._face_down = face_down_slots(position)
        is_last = self.rules.ending == "all_up" and len(self._face_down) == 1
        self._exit_slot = self._face_down[0] if is_last else None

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
        dumping, covering, precision = self._dumping(kind), self._covering, self._precision
        return [
            gain + precision * (covering[slot] + (0 if slot == self._exit_slot else hope) - dumping)
            for slot, (gain, hope) in enumerate(self._placed(kind))
        ]

    def takes(self, discard: str, gain: int) -> bool:
        """Whether the top discard, with this best gain, is worth more than the average draw."""
        unseen, precision = self._prices.unseen, self._precision
        draws = sum(
            count * (self._dumping(kind) + max(0, *self.gains(kind)) // precision)
            for kind, count in unseen.items()
        )
        worth = self._dumping(discard) + gain // self._precision
        return (worth - self._weights.draw) * self._prices.n_unseen > draws

    def _dumping(self, kind: str) -> int:
        """Return what a dump is worth: any flip after it, less the gift of the card."""
        return self._flip - self._gifts[kind]

    @cached_property
    def _flip(self) -> int:
        if self._exit_slot is not None and self.rules.flip == "always":
            return self._weights.tempo + self._weights.certainty + self._going_out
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
            + (self._going_out if slot == self._exit_slot else -self._hope_at(slot))
            - self._gifts.get(kind, 0)
            for slot, kind in enumerate(self._prices.kinds)
        ]


class PatternEvaluator(MoveEvaluator):
    """For other scores: hopes for matches more than `math` does, and to swap high cards."""

    def __init__(self, position: Position) -> None:
        weights = current_weights(position)
        eagerness = weights.lone_pair if position.rules.rows == 2 else weights.triple
        trust = max(0, min(ONE + eagerness, MOST_SHARE))
        self._patterns = CountedPatternPrices(position, trust=trust)
        super().__init__(position, weights, self._patterns)

    def _placed(self, kind: str) -> Iterator[tuple[int, int]]:
        for slot, now in enumerate(self._patterns.costs):
            cost = self._patterns.cost(kind, slot)
            yield now.price - cost.price, self._swap_hope(kind, cost)

    def _hope_at(self, slot: int | None) -> int:
        hopes = list(map(self._swap_hope, self._patterns.kinds, self._patterns.costs))
        return sum(hopes) if slot is None else hopes[slot]

    def _swap_hope(self, kind: str | None, cost: SlotCost) -> int:
        if kind is None or kind not in self._deck.excess:  # The card is unknown, or has left.
            return 0
        if cost.points < self.rules.scoring.face_value(kind):  # It is already matched.
            return 0
        return self._weights.replace * self._deck.excess[kind] // ONE


class PairEvaluator(MoveEvaluator):
    """For the narrow rules: hopes to swap high cards, and to pair those that are unmatched."""

    def __init__(self, position: Position) -> None:
        self._columns, self._savings = ExpectedPrices(position), column_savings(position.rules)
        precision = max(1, self._columns.n_unseen)
        super().__init__(position, current_weights(position), self._columns, precision)
        self._card_hopes = self._hopes_by_kind(position)

    def _placed(self, kind: str) -> Iterator[tuple[int, int]]:
        precision, scale = self._precision, self._columns.scale
        for gain, mate in zip(self._columns.gains(kind), self._columns.mates, strict=True):
            yield SCALE * (gain * precision // scale), self._hope(kind, mate)

    def _hope_at(self, slot: int | None) -> int:
        if slot is None:
            return sum(map(self._hope_at, range(self.rules.columns)))
        return self._hope(self._columns.kinds[slot], self._columns.mates[slot])

    def _is_blank(self, slot: int) -> bool:
        return not (self._columns.kinds[slot] or self._columns.mates[slot])

    def _is_settled(self, card: str, mate: str | None) -> bool:
        """Whether two cards make a pair that saves points, which its owner will leave alone."""
        return card == mate and self._savings[card] > 0

    def _hope(self, card: str | None, mate: str | None) -> int:
        """Estimate the points that a column will lose in later turns."""
        hopes = self._card_hopes
        if card and mate:
            return 0 if self._is_settled(card, mate) else hopes[card][0] + hopes[mate][0]
        return sum(hopes[known]) if (known := card or mate) else 0

    def _hopes_by_kind(self, position: Position) -> dict[str, tuple[int, int]]:
        """Return, by kind, an unmatched card's hope, and what it adds if its mate is unknown.

        Its match may come from the stock, or from the previous player.
        """
        weights, deck, unseen = self._weights, self._deck, self._columns.unseen
        previous = zip(*with_mates(position.grids[-1]), strict=True)
        loose = [card for card, mate in previous if card and not self._is_settled(card, mate)]
        odds, castoff = CERTAIN // max(1, self._columns.n_unseen), max(0, weights.castoff)
        hopes = {}
        for kind in self.rules.kind_counts:
            chance = unseen.get(kind, 0) * odds
            chance += min(castoff * loose.count(kind) * deck.unwanted[kind], CERTAIN)
            prospect = SCALE * max(0, self._savings[kind]) * chance // CERTAIN
            hope = (weights.replace * deck.excess[kind] + weights.pair * prospect) // ONE
            hopes[kind] = hope, weights.lone_pair * prospect // ONE
        return hopes
