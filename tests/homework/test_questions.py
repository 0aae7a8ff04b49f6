"""Each question is solved again from what the student sees, by listing cases or another method."""

import re
from collections import Counter
from fractions import Fraction
from itertools import combinations, count, islice, permutations, product
from math import erfc, sqrt
from random import Random
from statistics import mean, pstdev, pvariance

import pytest

from golfwidget.cli import originals
from golfwidget.engine.cards import Card
from golfwidget.homework.key import Key, deal
from golfwidget.homework.marking import mark_answer
from golfwidget.homework.questions import LESSONS
from tests.homework.classroom import rounded

WORTH = {"K": 0, "A": 1, "2": -2, "J": 10, "Q": 10} | {str(n): n for n in range(3, 11)}
RANKS = list(WORTH.values())


def share(cases):
    return mean(map(Fraction, cases))


def values(cards):
    return [WORTH[card.rank] for card in cards]


def hits(trials, chance):
    """The chance of each number of hits, built up one trial at a time."""
    chances = [1]
    for _ in range(trials):
        before = zip([*chances, 0], [0, *chances], strict=True)
        chances = [same * (1 - chance) + fewer * chance for same, fewer in before]
    return chances


def best_of_all_plans(cards, draws):
    def score(limits, drawn):
        return next(v for v, limit in zip(drawn, [*limits, 99], strict=True) if v <= limit)

    deals = list(product(values(cards), repeat=draws))
    plans = product(values(cards), repeat=draws - 1)
    return min(Fraction(sum(score(plan, drawn) for drawn in deals), len(deals)) for plan in plans)


def two_tens(cards):
    unseen = Counter(RANKS * 4) - Counter(values(cards))
    return share(two == (10, 10) for two in permutations(unseen.elements(), 2))


def z_score(_, cuts, hearts):
    chances = list(enumerate(hits(cuts, 0.25)))
    centre = sum(k * p for k, p in chances)
    return (hearts - centre) / sqrt(sum((k - centre) ** 2 * p for k, p in chances))


def gap_variance(_, first, second, shared):
    """Build two such scores from three coins, one of which they share."""
    sizes = [sqrt(shared), sqrt(first - shared), sqrt(second - shared)]
    tosses = product(*([size, -size] for size in sizes))
    return pvariance([(both + one) - (both + other) for both, one, other in tosses])


def holes_needed(_, rate, points):
    spread = pvariance([Fraction(100)] * rate + [Fraction(0)] * (100 - rate))
    return next(n for n in count(1) if Fraction("1.96") ** 2 * spread <= points**2 * n)


def kept_card(_, limit, low, high):
    cases = product(RANKS, range(100))
    return share(v <= limit for v, roll in cases if roll < (low if v <= limit else high))


def which_bot(_, prior, sharp, casual):
    rolls = product(range(0, 100, 5), repeat=3)
    return share(
        who < prior for who, *two in rolls if max(two) < (sharp if who < prior else casual)
    )


def win_the_match(_, lead, unseen, *table):
    nets = [net for times, net in zip(table[::2], table[1::2], strict=True) for _ in range(times)]
    assert len(nets) == unseen
    return share(30 + net < 30 + lead for net in nets)


SOLVERS = {
    "pair": lambda cards: share(a.rank == b.rank for a, b in permutations(cards, 2)),
    "at_least_one": lambda _, n, good: share(min(two) < good for two in permutations(range(n), 2)),
    "house_values": lambda _, rank, low, high: share(
        (WORTH | {str(rank): low, "Q": high}).values()
    ),
    "expected_total": lambda cards, n: share(map(sum, combinations(values(cards), n))),
    "given_red": lambda cards, most: share(WORTH[c.rank] <= most for c in cards if c.suit in "♥♦"),
    "two_tens": two_tens,
    "deviation": lambda cards: pstdev(values(cards)),
    "mean_above": lambda _, mu, sd, n, x: erfc((x - mu) * n / sqrt(2 * n * sd**2)) / 2,
    "playouts_needed": lambda _, n, now, goal: next(
        more for more in count(n, 100) if now**2 * n <= goal**2 * more
    ),
    "two_draws": lambda cards: best_of_all_plans(cards, 2),
    "three_draws": lambda cards: best_of_all_plans(cards, 3),
    "gap_variance": gap_variance,
    "gap_margin": lambda _, a, b, c, n: 1.96 * sqrt(gap_variance(_, a, b, c) / n),
    "kept_card": kept_card,
    "which_bot": which_bot,
    "mean_net": lambda _, gain, wins, ties, loss: share(
        ([-gain] * wins + [0] * ties + [loss] * 100)[:100]
    ),
    "win_the_match": win_the_match,
    "exactly": lambda _, n, k, *ranks: hits(n, Fraction(len(set(ranks)), 13))[k],
    "at_least_two": lambda _, n: sum(hits(n, Fraction(1, 17))[2:]),
    "win_margin": lambda _, won, n: 1.96 * pstdev([1] * won + [0] * (n - won)) / sqrt(n),
    "holes_needed": holes_needed,
    "p_value": lambda _, n, k, most: sum(hits(n, share(v <= most for v in RANKS))[k:]),
    "z_score": z_score,
}
NAMES = [maker.__name__ for lesson in LESSONS.values() for maker in lesson.makers]


@pytest.fixture(scope="module")
def versions():
    """Each question, as dealt to a class of thirty."""
    sheets = islice(deal(Key("", list(LESSONS), []), Random(1)), 30)
    return dict(zip(NAMES, zip(*sheets, strict=True), strict=True))


def as_typed(number, digits):
    """A count has to be exact."""
    return str(number) if number == int(number) else rounded(number, digits)


def numbers_shown(question):
    bold = re.findall(r"\*\*(.+?)%?\*\*", question.text)
    numbers = [Fraction(text.replace(",", "").replace("−", "-")) for text in bold]
    return [int(number) if number.denominator == 1 else number for number in numbers]


@pytest.mark.parametrize("name", NAMES)
def test_the_answer_follows_from_what_the_student_sees(versions, name):
    for question in versions[name][:10]:
        cards = [Card(card[:-1], card[-1]) for card in question.cards.split()]
        found = SOLVERS[name](cards, *numbers_shown(question))
        exact = not isinstance(found, float)
        assert question.answer == (found if exact else pytest.approx(found, rel=1e-9))
        assert len(set(cards)) == len(cards)


@pytest.mark.parametrize("name", NAMES)
def test_a_class_has_one_task_and_copying_does_not_pay(versions, name):
    questions = versions[name]
    assert len({(question.title, *question.mistakes) for question in questions}) == 1
    assert len({question.answer for question in questions}) >= 26
    assert max(Counter(question.rounded for question in questions).values()) <= 2


@pytest.mark.parametrize("name", NAMES)
def test_rounded_answers_are_right_and_rounded_mistakes_are_named(versions, name):
    for question in versions[name][:10]:
        for digits in (3, 4, 10):
            assert mark_answer(question, as_typed(question.answer, digits)).verdict == "right"
            for mistake, figure in question.mistakes.items():
                assert mark_answer(question, as_typed(figure, digits)).remark == mistake


def test_every_lesson_has_its_questions():
    notebooks = {path.stem for path in (originals() / "lessons").glob("*.ipynb")}
    assert notebooks == {f"{n}-{each.topic.replace(' ', '-')}" for n, each in LESSONS.items()}
