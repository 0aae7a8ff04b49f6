"""The lessons' answers and stated figures, worked out afresh, by listing where that is quick."""

from collections import Counter
from fractions import Fraction as F  # noqa: N817
from functools import cache
from itertools import combinations, permutations, product
from math import comb, perm, sqrt
from statistics import NormalDist, mean, pstdev, pvariance

import numpy as np
import pytest

import golfwidget as gw
from golfwidget.lessons import EXACT, EXERCISES, check

RULES, CLASSIC = gw.Rules.card_golf(modifier="twos"), gw.Rules.classic()
POINTS = [F(RULES.value(card)) for card in RULES.deck]
COLUMNS = list(permutations(RULES.deck, 2))
SD = pstdev(POINTS)
GOOD = F(3, 13)


def average(result, given=lambda *_: True):
    """A chance or a mean, over every way to deal two cards."""
    return mean(F(result(*cards)) for cards in COLUMNS if given(*cards))


def pairs(top, bottom):
    return top.rank == bottom.rank


def score(top, bottom):
    return 0 if pairs(top, bottom) else RULES.value(top) + RULES.value(bottom)


def ten(card):
    return RULES.value(card) == 10


def on_top(rank):
    return lambda top, _: top.rank == rank


def keeps(new, old):
    return CLASSIC.value(new) < CLASSIC.value(old)


def plan(limits, faces=POINTS, fee=0):
    worth = mean(faces)
    for limit in reversed(limits):
        worth = mean(face if face <= limit else worth + fee for face in faces)
    return worth


def best_plan(draws, **keywords):
    return min(plan(limits, **keywords) for limits in product(range(1, 8), repeat=draws - 1))


@cache
def successes(tries, chance):
    """The distribution of a count, built up a try at a time."""
    chances = Counter({0: F(1)})
    for _ in range(tries):
        chances = Counter(
            {k: chances[k] * (1 - chance) + chances[k - 1] * chance for k in range(tries + 1)}
        )
    return chances


def at_least(count, tries, chance):
    return sum(each for k, each in successes(tries, chance).items() if k >= count)


def spread(chances):
    middle = sum(k * each for k, each in chances.items())
    return sqrt(sum((k - middle) ** 2 * each for k, each in chances.items()))


def error(wins, holes):
    return pstdev([1] * wins + [0] * (holes - wins)) / sqrt(holes)


FACE_DOWN = gw.Position(RULES, ["? ? ? / ? ? ?"] * 2)
WORKINGS = {
    "1.1": lambda: len(COLUMNS),
    "1.2": lambda: average(pairs),
    "1.3": lambda: average(lambda *cards: not pairs(*cards)),
    "1.4": lambda: average(lambda top, bottom: ten(top) or ten(bottom)),
    "1.5": lambda: F(3 + 3, 39),
    "1a": lambda: average(lambda top, bottom: top.rank == bottom.rank == "K"),
    "1b": lambda: F(13 * comb(8, 2), comb(104, 2)),
    "1c": lambda: F(13 * comb(4, 3), comb(52, 3)),
    "1d": lambda: gw.odds.pair_chance(FACE_DOWN),
    "2.1": lambda: F(POINTS.count(10), 52),
    "2.2": lambda: mean(POINTS),
    "2.3": lambda: average(score),
    "2.4": lambda: gw.odds.expected_score(FACE_DOWN),
    "2.5": lambda: F(215, 39),
    "2a": lambda: mean(map(abs, POINTS)),
    "2b": lambda: 5 * average(score),
    "2c": lambda: 3 * average(pairs),
    "3.1": lambda: average(lambda _, bottom: ten(bottom), lambda top, _: ten(top)),
    "3.2": lambda: WORKINGS["3.1"]() == average(lambda _, bottom: ten(bottom)),
    "3.3": lambda: average(pairs, on_top("K")) == average(pairs),
    "3.4": lambda: average(score, on_top("K")),
    "3.5": lambda: F(12 - 9, 28),
    "3a": lambda: average(score, on_top("2")),
    "3b": lambda: F(2, 50),
    "3c": lambda: average(pairs, lambda top, bottom: "K" in (top.rank, bottom.rank)),
    "4.1": lambda: SD,
    "4.2": lambda: sqrt(pvariance(POINTS) / 25),
    "4.3": lambda: next(n for n in range(1, 9_999) if 1.96 * SD / sqrt(n) <= 0.1),
    "4a": lambda: 1.96 * SD / 100,
    "4b": lambda: 2_000 * 4**2,
    "4c": lambda: successes(20, F(95, 100))[20],
    "5.1": lambda: best_plan(2),
    "5.2": lambda: best_plan(3),
    "5a": lambda: best_plan(2, faces=[F(face) for face in range(1, 7)]),
    "5b": lambda: max(points for points in POINTS if points < plan([1, 3, 5])),
    "5c": lambda: best_plan(2, fee=1),
    "6.1": lambda: 104 + 92,
    "6.2": lambda: 196 / 16.5,
    "6a": lambda: 64 + 64 - 2 * 60,
    "6b": lambda: F(64 + 64, 8),
    "6c": lambda: 0.20 > 0.05,
    "7.1": lambda: average(keeps, on_top("K")),
    "7.2": lambda: average(on_top("K"), keeps),
    "7a": lambda: average(
        lambda new, _: CLASSIC.value(new), lambda new, old: old.rank == "3" and keeps(new, old)
    ),
    "7b": lambda: average(
        lambda _, old: old.rank == "K", lambda new, old: new.rank == "4" and not keeps(new, old)
    ),
    "7c": lambda: F(5 * 9, 5 * 9 + 8 * 2),
    "8.1": lambda: 3 + 3 + 4,
    "8a": lambda: F(9, 10) * -1 + F(1, 10) * 20,
    "8c": lambda: F(3 + 3 + 4 + 2 + 2, 39),
    "9.1": lambda: successes(2, GOOD)[2] * successes(7, GOOD)[0],
    "9.2": lambda: len(list(combinations(range(9), 2))),
    "9.3": lambda: successes(9, GOOD)[2],
    "9.4": lambda: spread(successes(9, GOOD)),
    "9.5": lambda: successes(6, GOOD)[0] == F(comb(40, 6), comb(52, 6)),
    "9.6": lambda: sum(k * each for k, each in successes(30, F(16, 39)).items()),
    "9a": lambda: at_least(1, 18, F(1, 17)),
    "9b": lambda: successes(9, F(3, 5))[6],
    "9c": lambda: spread(successes(100, F(3, 5))),
    "10.1": lambda: error(58, 100),
    "10.2": lambda: 0.58 - 1.96 * error(58, 100),
    "10.3": lambda: WORKINGS["10.2"]() > 0.5,
    "10.5": lambda: 1.96 * error(25_000, 50_000),
    "10a": lambda: 0.6 - 1.96 * error(240, 400),
    "10b": lambda: next(n for n in range(1, 9_999) if 1.96 * 0.5 / sqrt(n) <= 0.03),
    "10c": lambda: NormalDist().inv_cdf(0.995) * error(240, 400),
    "11.1": lambda: 18 * GOOD,
    "11.2": lambda: at_least(8, 18, GOOD),
    "11.3": lambda: at_least(8, 18, GOOD) < 0.05,
    "11.5": lambda: 1 - at_least(8, 18, F(2, 5)),
    "11.6": lambda: F("0.30") / (F("0.098") / F("1.96")),
    "11a": lambda: (36 - 130 * GOOD) / spread(successes(130, GOOD)),
    "11b": lambda: at_least(36, 130, GOOD) < 0.05,
    "11c": lambda: at_least(1, 30, F(1, 20)),
}
CONCEPTS = {"4.4", "7.3", "10.4", "11.4"}
MOVES = {"5.3", "8.2", "8.3", "8b"}  # test_positions.py asks the Oracle about these.


def test_no_answer_goes_unchecked():
    assert WORKINGS.keys() | CONCEPTS | MOVES == EXERCISES.keys()


@pytest.mark.parametrize("name", WORKINGS)
def test_the_answer_is_right(name):
    assert check(name, WORKINGS[name]())


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("2.3", "2 * 5.46 * 16/17"),
        ("2.4", "3 x 10.28"),
        ("2b", "5 * 10.28"),
        ("2.4", "3 * 10.3"),
        ("2b", "51.5"),
        ("4.1", "sqrt(45 - 5.46^2)"),
        ("4.2", "3.9/5"),
        ("4.3", "(1.96 * 3.9 / 0.1)^2"),
        ("4a", "1.96 * 3.9 / 100"),
        ("5.1", "(11 + 7 * 5.46) / 13"),
        ("5.2", "(2 + 9 * 3.79) / 13"),
        ("5c", "(17 + 6 * 6.46) / 13"),
        ("6.2", "12"),
        ("9.3", "36 * 0.0085"),
        ("10.2", "0.58 - 1.96 * 0.049"),
        ("11.2", "2.6% + 0.9% + 0.2%"),
        ("11.5", "56%"),
        ("11a", "6 / 4.8"),
    ],
)
def test_a_step_may_use_the_rounded_answer_of_an_earlier_one(name, typed):
    assert check(name, typed)


@pytest.mark.parametrize(
    ("name", "typed"), [("3.3", "independent"), ("11.3", "reject"), ("8b", "ace"), ("5.3", "C2")]
)
def test_an_answer_may_be_worded_as_students_do(name, typed):
    assert check(name, typed)


def test_a_sample_size_is_rounded_up():
    assert "Round up" in check("10b", "1067").message


def test_the_counts_that_lessons_1_to_3_give():
    table = Counter((ten(top), ten(bottom)) for top, bottom in COLUMNS)
    assert sorted(table.values()) == [132, 480, 480, 1_560]
    one_rank, two_columns = perm(4, 2), perm(4, 4)
    assert F(perm(13, 2) * one_rank**2 + 13 * two_columns, perm(52, 4)) == F(73, 20825)
    assert check("1d", 3 * F(1, 17) - 3 * F(73, 20825) + F(207, 978775))
    assert sum(POINTS) == 284


def test_the_figures_that_lessons_4_to_7_give():
    assert mean(points**2 for points in POINTS) == 45
    assert EXACT["lands_close"] == pytest.approx(2 * NormalDist().cdf(1) - 1, abs=0.01)
    assert round(plan([5, 5, 5, 5]), 2) == F("2.14")
    assert plan([5]) < min(plan([2]), plan([8]))
    assert plan([1, 1, 3, 5]) == EXACT["five_draws"]
    assert round(average(lambda new, _: CLASSIC.value(new)), 2) == F("5.77")
    assert average(lambda new, _: CLASSIC.value(new), keeps) == EXACT["kept_card"]
    assert average(keeps) == F(100, 221)


def within_one_standard_error(cards):
    lowest = int(min(POINTS))
    one_card = np.bincount([int(points) - lowest for points in POINTS]) / 52
    chances = np.polynomial.polynomial.polypow(one_card, cards)
    averages = lowest + np.arange(len(chances)) / cards
    return chances[abs(averages - float(mean(POINTS))) < SD / sqrt(cards)].sum()


def test_every_exact_value_of_a_sampler():
    pair = F(1, 17)
    holding = (k for k in range(21) if abs(k / 20 - pair) <= 1.96 * error(k, 20))
    derived = {
        "has_a_ten": average(lambda top, bottom: ten(top) or ten(bottom)),
        "card": mean(POINTS),
        "ten_under_ten": average(lambda _, bottom: ten(bottom), lambda top, _: ten(top)),
        "lands_close": within_one_standard_error(100),
        "five_draws": plan([1, 1, 3, 5]),
        "kept_card": average(lambda new, _: CLASSIC.value(new), keeps),
        "kept_a_king": average(on_top("K"), keeps),
        "bad_starts": sum(k * chance for k, chance in successes(9, GOOD).items()),
        "exactly_two": successes(9, GOOD)[2],
        "holds_the_truth": sum(successes(20, pair)[k] for k in holding),
        "as_lucky": at_least(8, 18, GOOD),
        "caught": at_least(8, 18, F(2, 5)),
    }
    assert pytest.approx(derived, rel=1e-10) == EXACT


def test_the_figures_that_lessons_10_and_11_give():
    for cards in (100, 200):
        holding = [
            chance
            for k, chance in successes(cards, GOOD).items()
            if abs(k / cards - GOOD) <= 1.96 * error(k, cards)
        ]
        assert 0.93 < sum(holding) < 0.96
    assert EXACT["holds_the_truth"] < 0.75
    assert at_least(8, 18, GOOD) < 0.05 < at_least(7, 18, GOOD)
    assert at_least(13, 18, GOOD) < 0.0005
