"""What the bots take a grid to be worth, against dealing every hand that could complete it."""

from fractions import Fraction
from itertools import permutations
from random import Random

import pytest

import golfwidget as gw
from golfwidget import Position, Rules


def expected_score(position, known):
    rules = position.rules
    unseen = [kind for kind, count in position.unseen.items() for _ in range(count)]
    hands = list(permutations(unseen, rules.rows - len(known)))
    return Fraction(sum(rules.scoring.column((*known, *hand)).points for hand in hands), len(hands))


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"pairs": False},
        {"negative_pairs_keep": True, "columns": 6, "opening_cards": 7},
        {"jokers": 0, "pair_values": {"K": 7, "5": -10}},
    ],
    ids=str,
)
def test_a_gain_is_the_fall_in_the_column_s_expected_score(changes):
    rules, random = gw.Rules(**changes), Random(1)
    for seed in range(2):
        position = gw.Game(rules, seed=seed).position
        kinds = [slot.card and rules.kind(slot.card) for slot in position.grids[0]]
        card = random.choice([*filter(None, kinds), *rules.kind_counts][:8])
        for at, gain in enumerate(gw.bots.gains(position, card).values()):
            column = range(at % rules.columns, len(kinds), rules.columns)
            mates = [kinds[mate] for mate in column if mate != at and kinds[mate]]
            now = expected_score(position, [*mates, *filter(None, [kinds[at]])])
            assert gain == now - expected_score(position, [*mates, card])


FOUR = Rules.card_golf(columns=2)


def at(grid, rules=FOUR, **keywords):
    return Position(rules, [grid, ["?"] * len(rules.slots)], **keywords)


def test_maths_gain_is_the_fall_in_the_exact_expected_score():
    position = at("9 ? / ? ?", pile="J 9")
    unseen = [rank for rank, count in position.unseen.items() for _ in range(count)]

    def expected(*known):
        columns = [(*known, *rest) for rest in permutations(unseen, 2 - len(known))]
        return Fraction(sum(position.rules.scoring.column(c).points for c in columns), len(columns))

    assert gw.bots.gains(position) == {
        "A1": 0,
        "A2": expected("9") - expected("9", "9"),
        "B1": expected() - expected("9"),
        "B2": expected() - expected("9"),
    }
