"""95% margins, and how numbers are written.

Every number that a user sees should be written here, from the unrounded value, so that it reads
the same everywhere. A half is rounded away from zero, as it is taught in school.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from itertools import groupby
from math import copysign, isnan, log2, nan
from statistics import pstdev
from typing import TYPE_CHECKING, Final, Literal, TypeVar

if TYPE_CHECKING:
    import numpy as np
    import numpy.typing as npt

    from golfwidget.engine.rules import Rules

Z95: Final = 1.959963984540054
UNKNOWN: Final = "–"
"""What stands for a number that could not be measured."""

Numeric = TypeVar("Numeric", float, "npt.NDArray[np.float64]")
Unit = Literal["points", "net", "rate"]
"""How to write a number: plainly, with its sign, or as a percentage."""

# Means of whole numbers often end in an exact half: 11,075 wins in 50,000 are 22.15%. As a float,
# that lies just above or just below the half, depending on how it was added up and scaled. Even
# on an exact half, Python rounds to even and JavaScript away from zero. Moving every number away
# from zero by this share of its last digit settles all such cases alike.
_NUDGE: Final = 1e-7
_MOST_DECIMALS: Final = 4
_CARD_GOLF_SPREAD: Final = 9.0  # the standard deviation of the sum of six of its cards


def mean_margin(variance: Numeric, count: Numeric | int) -> Numeric:
    """Return the textbook margin of the mean of `count` independent values with this variance.

    >>> round(mean_margin(100.0, 50_000), 3)
    0.088
    """
    return Z95 * (variance / count) ** 0.5  # type: ignore[no-any-return]


def sample_margin(variance: Numeric, count: Numeric | int, jump: Numeric | float = 0.0) -> Numeric:
    """Return a mean's margin that also holds with few values, or with rare events.

    A few values understate their spread, which Student's t makes up for. They may also have
    missed a rare event altogether: `jump` is how far one such event could move a value, and the
    margin allows for as many of them as a Wilson interval would. Both fade as `count` grows.

    >>> round(sample_margin(100.0, 50_000), 3), round(sample_margin(100.0, 5), 1)
    (0.088, 12.4)
    >>> round(sample_margin(0.0, 100, jump=10), 2)
    0.38
    """
    spread = _student(count - 1) ** 2 * variance / count
    return (spread + (Z95**2 * jump / count) ** 2) ** 0.5  # type: ignore[no-any-return]


def points_jump(rules: Rules) -> int:
    """Return how far one rare event can move a score, as the `jump` of `sample_margin`.

    It allows for swapping the best card for the worst, the largest bonus and the finisher's rules.
    It leaves out `extra`, which could be anything.

    >>> from golfwidget import Rules
    >>> points_jump(Rules.card_golf(finisher_penalty=100))
    112
    """
    values = rules.scoring.values.values()
    bonuses = (0, *rules.pair_values.values(), *rules.sets.values())
    swing = max(0, *values) - min(0, *values) + max(map(abs, bonuses))
    return swing * rules.finisher_times + rules.finisher_penalty + rules.finisher_bonus


@lru_cache
def point_scale(rules: Rules) -> float:
    """Return how many points matter as much as one does in Card Golf.

    It compares how far a dealt grid's sum varies, to the nearest power of two.

    >>> from golfwidget import Rules
    >>> point_scale(Rules.classic()), point_scale(Rules.card_golf(values={"J": 25, "Q": 25}))
    (1.0, 2.0)
    """
    spread = pstdev(map(rules.value, rules.deck)) * len(rules.slots) ** 0.5
    return 2.0 ** round(log2(spread / _CARD_GOLF_SPREAD)) if spread else 1.0


def rate_margin(rate: Numeric, count: Numeric | int) -> Numeric:
    """Return the distance to the far end of a rate's Wilson interval, which is never 0.

    >>> round(rate_margin(0.0, 1000), 4)
    0.0038
    """
    prior = Z95**2 / count
    half_width = (prior * rate * (1 - rate) + prior**2 / 4) ** 0.5
    return (half_width + prior * abs(0.5 - rate)) / (1 + prior)  # type: ignore[no-any-return]


def _student(freedom: Numeric | int) -> Numeric:
    """Return the 97.5th percentile of Student's t, by Fisher's series in 1 / freedom.

    The last term is fitted, so that the series also holds for one and two degrees of freedom.

    >>> [round(_student(freedom), 2) for freedom in (1, 2, 4, 30)]
    [12.71, 4.31, 2.78, 2.04]
    """
    step = 1 / (freedom + (freedom < 1))  # One value has no spread to widen.
    series = 2.372271 + step * (2.822499 + step * (2.55585 + step * (1.589534 + step * 1.406086)))
    return Z95 + step * series  # type: ignore[return-value]


def rounded(value: float, decimals: int = 0) -> float:
    """Round a number as it will be written, to compare or add up what the reader sees.

    >>> rounded(22.15, 1), rounded(22.25, 1), rounded(-0.5), rounded(-0.04, 1)
    (22.2, 22.3, -1.0, 0.0)
    """
    return round(float(value) + copysign(_NUDGE / 10**decimals, value), decimals) + 0.0


def fixed(value: float, decimals: int = 2) -> str:
    """Write a number with so many decimals.

    >>> fixed(22.15, 1), fixed(-1234.5, 0), fixed(-0.001)
    ('22.2', '−1,235', '0.00')
    """
    if isnan(value):
        return UNKNOWN
    return f"{rounded(value, decimals):,.{decimals}f}".replace("-", "−")


def signed(points: float, decimals: int = 2) -> str:
    """Write net points with their sign.

    >>> signed(1.5), signed(-0.256), signed(-0.001)
    ('+1.50', '−0.26', '0.00')
    """
    return "+" * (rounded(points, decimals) > 0) + fixed(points, decimals)


def percent(rate: float, decimals: int = 1) -> str:
    """Write a chance.

    >>> percent(1 / 13), percent(0.2215), percent(0.125, 0)
    ('7.7%', '22.2%', '13%')
    """
    return UNKNOWN if isnan(rate) else f"{fixed(100 * rate, decimals)}%"


def estimate_text(
    value: float, margin: float = nan, unit: Unit = "points", decimals: int | None = None
) -> str:
    """Write a number and its margin, if it has one. A rate's margin is in percentage points.

    Points have two decimals and rates one, or more where the margin would round to nothing.

    >>> estimate_text(0.2612, 0.0234, "net"), estimate_text(0.5, unit="rate")
    ('+0.26 ± 0.02', '50.0%')
    >>> estimate_text(0.6123, 0.0043, "rate"), estimate_text(0, 0.00008, "rate")
    ('61.2% ± 0.4', '0.00% ± 0.01')
    """
    if unit == "rate":
        margin *= 100
    if decimals is None:
        decimals = 1 if unit == "rate" else 2
    while margin > 1e-9 and rounded(margin, decimals) == 0 and decimals < _MOST_DECIMALS:
        decimals += 1
    text = {"points": fixed, "net": signed, "rate": percent}[unit](value, decimals)
    return text if isnan(value) or isnan(margin) else f"{text} ± {fixed(margin, decimals)}"


def deck_text(cards: Mapping[int, int]) -> str:
    """Describe a deck of numbers, as the New game form reads it too.

    >>> deck_text({-2: 5, 0: 15, 1: 10, 2: 10, 3: 10})
    '5 of −2, 15 of 0, 10 each of 1 to 3'
    """
    phrases = []
    # Along a run of consecutive numbers, the number less its place stays the same.
    for (count, _), run in groupby(enumerate(cards), lambda c: (cards[c[1]], c[1] - c[0])):
        first, *rest = (fixed(number, 0) for _, number in run)
        phrases.append(f"{count} each of {first} to {rest[-1]}" if rest else f"{count} of {first}")
    return ", ".join(phrases)


def vega_text(expression: str, decimals: int, unit: Unit = "points") -> str:
    """Return a Vega expression that writes a number which the chart itself works out.

    It rounds as the functions above do, which Vega's own `format` does not.
    """
    number = f"({expression})" + " * 100" * (unit == "rate")
    nudged = f"{number} + ({number} < 0 ? -1 : 1) * {_NUDGE / 10**decimals}"
    sign = f"({nudged} > {0.5 / 10**decimals} ? '+' : '') + " * (unit == "net")
    return f"{sign}format({nudged}, ',.{decimals}f')" + " + '%'" * (unit == "rate")
