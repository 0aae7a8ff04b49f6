"""Which compiled form of the kernel a set of rules needs."""

from functools import lru_cache
from typing import Final

from golfwidget.engine.rules import Rules

# Leaves room, within 16 bits, for the number that marks a slot as unusable.
_MAX_NARROW_GAIN: Final = 8_000


@lru_cache(maxsize=256)
def is_narrow(rules: Rules) -> bool:
    """Whether these rules have two rows, no wild cards, and prices that fit 16 bits."""
    if rules.rows != 2 or rules.wild:
        return False
    values = rules.scoring.values
    most_unseen = len(rules.deck)
    widest_gain = 2 * (max(0, *values.values()) - min(0, *values.values()))
    pair_ways = (2 * abs(values[rank]) * n * (n - 1) for rank, n in rules.kind_counts.items())
    return 2 * most_unseen * widest_gain <= _MAX_NARROW_GAIN and sum(pair_ways) < 2**15
