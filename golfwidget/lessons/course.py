"""The answers to the shipped lessons: their exercises, and their samplers' exact values."""

import tomllib
from collections.abc import Iterable, Mapping
from fractions import Fraction
from importlib.resources import files
from math import comb, sqrt
from statistics import mean, pstdev
from typing import Final

import numpy as np

from golfwidget.engine.arguments import shown, tidy
from golfwidget.engine.errors import ArgumentError
from golfwidget.engine.position import Position
from golfwidget.engine.rules import Rules
from golfwidget.lessons.exercise import Exercise, Feedback

_POINTS: Final = (0, 1, -2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10)


def _read_exercises() -> dict[str, Exercise]:
    course = tomllib.loads((files("golfwidget.lessons") / "exercises.toml").read_text("utf-8"))
    positions = {
        name: Position(Rules.card_golf(modifier=cards.pop("modifier")), **cards)
        for name, cards in course["positions"].items()
    }
    return {
        name: Exercise(position=positions.get(keys.pop("position", None)), **keys)
        for name, keys in course["exercises"].items()
    }


EXERCISES: Final[Mapping[str, Exercise]] = _read_exercises()


def exercise_name(name: str) -> str:
    """Return the name of one of the lessons' exercises, as `EXERCISES` spells it."""
    if (known := tidy(str(name))) not in EXERCISES:
        raise ArgumentError(
            f"There is no exercise {shown(name)}. They are named like '1a' or '3.2'."
        )
    return known


def check(exercise: str, answer: object = ..., *more: object) -> Feedback:
    """Mark the answer to an exercise of the lessons.

    >>> check("1b", 1 / 13)
    ✗ Not yet. The top card cannot be dealt again. Hint: Deal the top card. ...
    """
    return EXERCISES[exercise_name(exercise)].check(answer, *more)


def _binomial(trials: int, chance: Fraction, counts: Iterable[int]) -> Fraction:
    """Return the chance that the number of successes is one of `counts`."""
    terms = (comb(trials, k) * chance**k * (1 - chance) ** (trials - k) for k in counts)
    return sum(terms, Fraction())


def _best_mean(draws: int) -> Fraction:
    going_on = _best_mean(draws - 1) if draws > 1 else max(_POINTS)
    return mean(Fraction(min(points, going_on)) for points in _POINTS)


def _within_one_standard_error(cards: int) -> float:
    lowest = min(_POINTS)
    one_card = np.bincount(np.subtract(_POINTS, lowest)) / len(_POINTS)
    chances = np.polynomial.polynomial.polypow(one_card, cards)
    averages = lowest + np.arange(len(chances)) / cards
    return float(chances[abs(averages - mean(_POINTS)) < pstdev(_POINTS) / sqrt(cards)].sum())


def _coverage(trials: int, chance: Fraction) -> Fraction:
    """Return how often p̂ ± 1.96 standard errors holds the truth."""
    shares = {count: count / trials for count in range(trials + 1)}
    holding = (k for k, p in shares.items() if abs(p - chance) <= 1.96 * sqrt(p * (1 - p) / trials))
    return _binomial(trials, chance, holding)


EXACT: Final[Mapping[str, Fraction | float]] = {
    "has_a_ten": 1 - Fraction(40 * 39, 52 * 51),
    "card": _best_mean(1),
    "ten_under_ten": Fraction(11, 51),
    "lands_close": _within_one_standard_error(100),
    "five_draws": _best_mean(5),
    "kept_card": Fraction(17, 5),
    "kept_a_king": Fraction(4, 25),
    "bad_starts": 9 * Fraction(3, 13),
    "exactly_two": _binomial(9, Fraction(3, 13), [2]),
    "holds_the_truth": _coverage(20, Fraction(1, 17)),
    "as_lucky": _binomial(18, Fraction(3, 13), range(8, 19)),
    "caught": _binomial(18, Fraction(2, 5), range(8, 19)),
}
"""The samplers' exact values, by the name of their trial. In a cell they would give the answer."""
