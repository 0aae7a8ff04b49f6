"""The scores of whole grids under any rules, each by the quickest way that is exact.

A sum of columns is counted. Any other score is still a sum over the ranks, unless wild cards,
suits or `extra` tie them together. What is left is to list the deals, if they are few.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import perm, prod
from operator import mul

from golfwidget.engine.errors import ArgumentError
from golfwidget.odds.counting import FRESH, RECYCLED, DealCounter, HiddenCards, Place, points

Places = tuple[Place, ...]
Used = tuple[tuple[int, int, str], ...]
"""The cards that a deal gave out, sorted: each one's slot's pool, its own pool, and its kind."""


class GridCounter:
    """One question about a table. Its methods take the table as it is, or after a draw or move."""

    def __init__(self, hidden: HiddenCards) -> None:
        self._start, self._rules = hidden, hidden.rules
        self.count = DealCounter(hidden, points(hidden))
        self.by_columns = self._rules.scoring.by_columns and self._rules.extra is None
        self._listed: dict[Places, Counter[tuple[Used, int]]] = {}

    def mean(self, hidden: HiddenCards, grid: int, column: int | None = None) -> Fraction:
        """Return the expected score of a grid or column."""
        # Expectations add, so a sum of columns is dealt one column at a time.
        if column is None and self.by_columns:
            parts = [self.count.sums(hidden, [each]) for each in hidden.columns(grid)]
        else:
            parts = [self.scores(hidden, grid, column)]
        means = (Fraction(sum(map(mul, part, part.values())), part.total()) for part in parts)
        return sum(means, Fraction(0))

    def scores(self, hidden: HiddenCards, grid: int, column: int | None = None) -> Counter[int]:
        """Return the weight of each score of a grid or column."""
        rules, places = self._rules, hidden.grids[grid]
        if column is not None and not rules.scoring.by_columns:
            raise ArgumentError(
                "Under these rules a match or a set can reach across columns, so a column has no "
                "score of its own. Leave column out, and ask about the whole grid."
            )
        if column is not None or self.by_columns:
            return self.count.sums(hidden, hidden.columns(grid, column))
        plain = {FRESH, *rules.scoring.stand_ins}
        if rules.extra is None and plain.issuperset([*hidden.pools[FRESH], *places]):
            return self._rank_by_rank(hidden.pools[FRESH], places)
        return Counter({score: n for (score,), n in self.outcomes(hidden, (places,)).items()})

    def outcomes(self, hidden: HiddenCards, grids: tuple[Places, ...]) -> Counter[tuple[int, ...]]:
        """Return the weight of each combination of some grids' scores, by listing the deals."""
        joint: Counter[tuple[Used, tuple[int, ...]]] = Counter({((), ()): 1})
        for places in grids:
            own, earlier, joint = self._list(places), joint, Counter()
            self._spend(2_500 * len(own) * len(earlier))
            for (used, scores), ways in earlier.items():
                for (more, score), orders in own.items():
                    joint[tuple(sorted(used + more)), (*scores, score)] += ways * orders

        slots = sum(grids, ())
        weights = hidden.leftover_weights(slots.count(FRESH), slots.count(RECYCLED))

        @cache
        def weight(used: Used) -> int:
            self._spend(3_000)
            cards = Counter((pool, kind) for _, pool, kind in used)
            ways = prod(perm(hidden.pools[pool][kind], n) for (pool, kind), n in cards.items())
            return ways * weights[sum(slot != pool for slot, pool, _ in used)]

        outcomes: Counter[tuple[int, ...]] = Counter()
        for (used, scores), ways in joint.items():
            outcomes[scores] += ways * weight(used)
        return +outcomes

    def _rank_by_rank(self, pool: Counter[str], places: Places) -> Counter[int]:
        """Give each rank in turn some of the empty slots.

        As in `DealCounter`, the deals for each score lie side by side in one long integer.
        """
        scoring = self._rules.scoring
        shares = [0]  # every set of the unknown slots, as scoring's masks
        for at, place in enumerate(places):
            shares += [share | 1 << at for share in shares if place == FRESH]
        unknown, full = places.count(FRESH), len(shares) - 1
        bits = perm(pool.total(), unknown).bit_length() + 1
        self._spend(len(scoring.stand_ins) * (450 * 3**unknown + 3_000 * len(shares)))
        lowest, rows = 0, [1] + [0] * full  # by the set of slots that are filled
        for rank in scoring.stand_ins:
            own = sum(1 << at for at, place in enumerate(places) if place == rank)
            gains = [scoring.rank_points(rank, own | share) for share in shares]
            least, after = min(gains), [0] * len(rows)
            for given, gain in enumerate(gains):
                orders, shift = perm(pool[rank], given.bit_count()), bits * (gain - least)
                filled = free = full ^ given
                while orders:
                    after[filled | given] += rows[filled] * orders << shift
                    if not filled:
                        break
                    filled = (filled - 1) & free
            lowest, rows = lowest + least, after
        counts = (
            rows[full] >> at & (1 << bits) - 1 for at in range(0, rows[full].bit_length(), bits)
        )
        return +Counter(dict(enumerate(counts, lowest)))

    def _list(self, places: Places) -> Counter[tuple[Used, int]]:
        """Count the ways to fill a grid's unknown slots, by the cards used and the score."""
        if places not in self._listed:
            pools, rules = self._start.pools, self._rules
            sources = {FRESH: [FRESH], RECYCLED: [RECYCLED, FRESH]}
            unknown = {at: place for at, place in enumerate(places) if isinstance(place, int)}
            choices = [
                [(slot, pool, kind) for pool in sources[slot] for kind in pools[pool]]
                for slot in unknown.values()
            ]
            self._spend(10_000 * prod(map(len, choices)))
            listed: Counter[tuple[Used, int]] = Counter()
            kinds = list(map(str, places))
            for cards in product(*choices):
                for at, (_, _, kind) in zip(unknown, cards, strict=True):
                    kinds[at] = kind
                if not rules.scoring.by_columns and (wilds := sum(map(kinds.count, rules.wild))):
                    self._spend(25_000 * 2**wilds + 500 * 3**wilds)
                # A user's function is never shown a grid that the decks could not make.
                if all(kinds.count(kind) <= rules.kind_counts[kind] for *_, kind in cards):
                    listed[tuple(sorted(cards)), rules.scoring.finished(kinds)] += 1
            self._listed[places] = listed
        return self._listed[places]

    def _spend(self, work: int) -> None:
        if self._rules.extra is not None:
            why = "A scoring function of your own has to be called on every deal. "
        elif self.by_columns:
            why = "A multiplied score depends on every grid's total, not just on who leads. "
        else:
            why = "Under these rules a score is not a sum of columns, which are quick to count. "
        self.count.spend(work, why)
