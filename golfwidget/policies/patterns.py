"""The bots' prices under any rules: with three rows, wild cards, sets, or matches in any shape.

A card is priced in one slot at a time, by what it adds to the score of the other known cards.
Without wild cards that is exactly the change in the score. For each line or square that then
lacks one unknown card, `math` takes off what the match would save times its chance. In columns of
three it goes further, as `chases_columns` says. Prices are in sixteenths of a point.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Final, NamedTuple

from golfwidget.engine.cards import GONE, Grid
from golfwidget.engine.position import Position
from golfwidget.engine.rules import Rules
from golfwidget.policies.ending import SCALE

FULL_SHARE: Final = 64
"""A bot multiplies the chance of a match by a share, in 64ths. This one leaves it as it is."""

SHARE_A_TURN: Final = 80
LONGEST_SHARE: Final = 511
"""The share of a bot that chases columns, for each turn that is left and at most."""

MOST_SAVED: Final = 63
"""The most points that one card is hoped to save, so that the kernel can add them in bytes."""

MATCHING_DRAWS: Final = 16
"""What `math` adds to the average draw, for the draws that would match."""

GONE_PRICE: Final = -(2**14)
"""The price of a slot that has left: so low that no card gains there."""


class SlotPattern(NamedTuple):
    """A line or square of slots, and what happens when they all hold one rank."""

    slots: tuple[int, ...]
    cancels: bool  # The cards then match.
    makes_set: bool  # They then count towards a set.
    saves: Mapping[str, int]  # by rank, the points that this takes off their face values


class SlotCost(NamedTuple):
    """What a card in a slot does to a grid's score."""

    points: int  # the whole points that it adds now
    hope: int = 0  # the expected saving from matches that it may yet make, in sixteenths

    @property
    def price(self) -> int:
        """The points less the hope, in sixteenths."""
        return SCALE * self.points - self.hope


@lru_cache(maxsize=64)
def patterns_of(rules: Rules) -> tuple[SlotPattern, ...]:
    """Return the lines and squares that can change a score under these rules."""
    scoring, matches = rules.scoring, list(rules.scoring.patterns.values())
    in_sets = {"matches": matches, "squares": scoring.squares}.get(rules.sets_in, ())

    def pattern(slots: tuple[int, ...]) -> SlotPattern:
        saves = {}
        for rank, value in scoring.stand_ins.items():
            score = scoring.grid([rank if at in slots else None for at in range(len(rules.slots))])
            saves[rank] = max(0, min(len(slots) * value - score, MOST_SAVED))
        return SlotPattern(slots, slots in matches, slots in in_sets, saves)

    return tuple(map(pattern, dict.fromkeys([*matches, *(in_sets if rules.sets else ())])))


@lru_cache(maxsize=64)
def _patterns_by_slot(rules: Rules) -> list[list[SlotPattern]]:
    slots = range(len(rules.slots))
    return [[each for each in patterns_of(rules) if slot in each.slots] for slot in slots]


def chases_columns(rules: Rules) -> bool:
    """Whether bots value two of a kind in a column of three even when its third card is known.

    That card can be covered later, and where only columns match, no other match needs it.
    """
    return rules.rows == 3 and rules.pairs and rules.scoring.by_columns and not rules.pair_values


def share(position: Position, trust: int) -> int:
    """Return what the chance of one draw is multiplied by, for a bot with this trust in matches.

    A column can be chased for as many turns as are left. The fewest face-down cards in any grid
    stand for those.
    """
    rules = position.rules
    if not chases_columns(rules):
        return trust
    fewest_down = min(sum(not slot.face_up for slot in grid) for grid in position.grids)
    turns = min(rules.round_limit - position.round, max(fewest_down, 1))
    is_open = position.ended_by is None
    return min(is_open * turns * SHARE_A_TURN * trust // FULL_SHARE, LONGEST_SHARE)


def best_chance(rules: Rules) -> int:
    """Return the highest chance that a bot gives to a match, in 256ths."""
    return 160 if chases_columns(rules) else 96


def chances_in_deck(position: Position) -> dict[str, int]:
    """Return a guesser's chances of a match. It has none, unless it chases columns."""
    rules = position.rules
    return _chances(position, rules.kind_counts, FULL_SHARE) if chases_columns(rules) else {}


def _chances(position: Position, counts: Mapping[str, int], trust: int) -> dict[str, int]:
    odds = FULL_SHARE * share(position, trust) // max(1, sum(counts.values()))
    best = best_chance(position.rules)
    return {kind: min(count * odds // SCALE, best) for kind, count in counts.items()}


def set_points(rules: Rules, size: int) -> int:
    """Return what this many cards of one rank add as a set."""
    return rules.sets.get(max((n for n in rules.sets if n <= size), default=0), 0)


def cancelled_points(rules: Rules, kind: str) -> int:
    """Return how much of a card's value goes when it is matched."""
    scoring = rules.scoring
    value = scoring.face_value(kind)
    is_kept = value < 0 and kind not in rules.wild and scoring.keeps(scoring.rank_of[kind])
    return 0 if is_kept else value


class PatternPrices:
    """Prices a grid with every unknown card at `guess`. `chances` of being drawn go by rank."""

    scale = SCALE

    def __init__(
        self, rules: Rules, grid: Grid, guess: int, chances: Mapping[str, int] | None = None
    ) -> None:
        self.rules, self.guess, self._chances = rules, guess, chances or {}
        self.kinds = [slot.card and rules.kind(slot.card) for slot in grid]
        self._scoring, self._patterns = rules.scoring, patterns_of(rules)
        self._values, self._chases = rules.scoring.values, chases_columns(rules)
        self._through = _patterns_by_slot(rules)
        self._lowest = min(rules.scoring.stand_ins.values())
        self._cards = [kind if kind in self._values else None for kind in self.kinds]
        self._ranks = [card and rules.scoring.rank_of[card] for card in self._cards]
        self._free = {at for at, kind in enumerate(self.kinds) if kind in rules.wild}
        # Where a wild card can serve several matches, it takes the rank that saves most, if any
        # does. Otherwise it stays free to fit any rank.
        for at in () if rules.scoring.by_columns else sorted(self._free):
            points, rank = self._best_stand_in(at)
            if points < self._lowest:
                self._cards[at] = self._ranks[at] = rank
                self._free.remove(at)

    def gains(self, kind: str) -> list[int]:
        """Return, slot by slot, how much a card of this kind would lower the grid's price."""
        return [now.price - self.cost(kind, at).price for at, now in enumerate(self.costs)]

    @cached_property
    def costs(self) -> list[SlotCost]:
        """The cost of the card now in each slot. For an unknown card it is all in `hope`."""
        return [self._cost_now(kind, at) for at, kind in enumerate(self.kinds)]

    def _cost_now(self, kind: str | None, slot: int) -> SlotCost:
        if kind is None:
            return SlotCost(0, self._hope_of_unknown(slot) - self.guess)
        return SlotCost(0, -GONE_PRICE) if kind == GONE.rank else self.cost(kind, slot)

    def cost(self, kind: str, slot: int) -> SlotCost:
        """Return what a card would cost in a slot, with the other cards as they are."""
        if kind in self.rules.wild:
            return SlotCost(min(self._best_stand_in(slot)[0], self._lowest))
        rank = self._scoring.rank_of[kind]
        if not self._chances:
            return SlotCost(self._points(kind, slot))
        if self._chases:
            return SlotCost(self._points(kind, slot), self._column_hope(slot, kind))
        near = [each for each in self._through[slot] if self._lacks(each, rank, slot) == 1]
        return SlotCost(self._points(kind, slot), self._hope(near, rank))

    def _column_hope(self, slot: int, kind: str | None) -> int:
        """Return the chance that a column with two of a kind is completed, times its points."""
        (column,) = self._through[slot]
        mates = [at for at in column.slots if at != slot]
        ranks = [self._ranks[at] for at in mates if at not in self._free]
        rank = kind and self._scoring.rank_of[kind]
        if rank and (rank in ranks or len(ranks) < len(mates)):
            wanted = rank if self._lacks(column, rank, slot) else None
        else:
            wanted = ranks[0] if len(set(ranks)) == 1 else None
        if not wanted:
            return 0
        cards = kind, *(self.kinds[at] for at in mates)
        points = sum(self._scoring.face_value(c) if c else self.guess // SCALE for c in cards)
        return self._chances.get(wanted, 0) * max(points, 0) // SCALE

    def _best_stand_in(self, slot: int) -> tuple[int, str]:
        ranks = [rank for rank in self.rules.kinds if rank in self._scoring.stand_ins]
        return min(((self._points(rank, slot), rank) for rank in ranks), key=lambda each: each[0])

    def _points(self, kind: str, slot: int) -> int:
        """Return a card's value, less what its new matches cancel, plus any change in its set."""
        rules, rank = self.rules, self._scoring.rank_of[kind]
        made = [each for each in self._through[slot] if not self._lacks(each, rank, slot)]
        if not (made or self._scoring.anywhere or rules.sets):
            return self._values[kind]
        alike = [at for at, other in enumerate(self._ranks) if other == rank and at != slot]
        before = [each for each in self._patterns if slot not in each.slots and self._is_made(each)]
        if self._scoring.anywhere:
            n_matches, gone = len(alike) % 2, cancelled_points(rules, kind)
            cheapest = min(map(self._cancellable, alike), default=gone)
            saved = gone + cheapest if n_matches else max(0, gone - cheapest)
        else:
            n_matches = sum(each.cancels for each in made)
            old, new = (_covered([e for e in some if e.cancels]) for some in (before, made))
            saved = sum(map(self._cancellable, new - old - {slot}))
            saved += cancelled_points(rules, kind) if n_matches else 0
        points = self._values[kind] - saved + n_matches * self._scoring.pair_values.get(rank, 0)
        if not rules.sets:
            return points
        if rules.sets_in == "anywhere":
            size = len({*alike, *self._free} - {slot})
            sizes = size, size + 1
        elif rules.sets_in == "matches" and self._scoring.anywhere:
            sizes = len(alike) - n_matches, len(alike) + n_matches
        else:
            old, new = (_covered([e for e in some if e.makes_set]) for some in (before, made))
            fitting = {*alike, *self._free, slot}
            sizes = len(old & fitting), len((old | new) & fitting)
        return points + set_points(rules, sizes[1]) - set_points(rules, sizes[0])

    def _hope_of_unknown(self, slot: int) -> int:
        if self._chases:
            return self._column_hope(slot, None)
        ranked = ((each, self._rank_in(each)) for each in self._through[slot])
        return sum(self._hope([e], r) for e, r in ranked if r and not self._lacks(e, r, slot))

    def _hope(self, near: Sequence[SlotPattern], rank: str) -> int:
        saved = min(sum(pattern.saves[rank] for pattern in near), MOST_SAVED)
        return self._chances.get(rank, 0) * saved // SCALE

    def _is_made(self, pattern: SlotPattern) -> bool:
        return not self._lacks(pattern, self._rank_in(pattern))

    def _lacks(self, pattern: SlotPattern, rank: str | None, without: int | None = None) -> int:
        """Count 1 for each unknown card of a pattern, and 2 for each card of another rank."""
        lacks = 0
        for at in pattern.slots:
            if at != without and at not in self._free:
                lacks += 2 * (self._ranks[at] != rank) if self._ranks[at] else 1
        return lacks

    def _rank_in(self, pattern: SlotPattern) -> str | None:
        return next(filter(None, (self._ranks[at] for at in pattern.slots)), None)

    def _cancellable(self, slot: int) -> int:
        """Return the points that would go if the card in this slot were matched."""
        card = self._cards[slot]
        return cancelled_points(self.rules, card) if card else self._lowest


class CountedPatternPrices(PatternPrices):
    """Takes its guess and its chances from the cards that were unseen when the turn began."""

    def __init__(self, position: Position, tempo: int = 0, trust: int = FULL_SHARE) -> None:
        rules, unseen = position.rules, position.unseen
        if position.drawn:
            unseen[rules.kind(position.drawn)] += 1
        self.unseen = {kind: count for kind, count in unseen.items() if count}
        self.n_unseen = sum(unseen.values())
        points = sum(count * rules.scoring.face_value(kind) for kind, count in unseen.items())
        guess = SCALE * points // max(1, self.n_unseen) + SCALE * tempo
        super().__init__(rules, position.grids[0], guess, _chances(position, unseen, trust))

    def beats_draw(self, gain: int) -> bool:
        """Whether a gain is above the average draw's, which is estimated without matches."""
        dearest, value = max(cost.price for cost in self.costs), self._scoring.face_value
        draws = sum(n * max(0, dearest - SCALE * value(kind)) for kind, n in self.unseen.items())
        return (gain - MATCHING_DRAWS) * self.n_unseen > draws


def _covered(some: Sequence[SlotPattern]) -> set[int]:
    return {at for pattern in some for at in pattern.slots}
