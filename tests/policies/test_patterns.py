"""The bots' prices where cards match outside their columns, make sets or count by suit."""

from fractions import Fraction
from random import Random

import pytest

import golfwidget as gw
from golfwidget import Position, Rules
from golfwidget.bots import easy, house, math, pro
from golfwidget.policies.prices import is_narrow
from tests.strategies import random_rules

SIX = Rules.card_golf()


def at(grid, rules, **keywords):
    return Position(rules, [grid, ["?"] * len(rules.slots)], **keywords)


@pytest.mark.parametrize("bot", [easy, house, math, pro])
@pytest.mark.parametrize(
    ("fields", "grid", "card", "slot"),
    [
        ({"matches": ["rows"]}, "8 8 ? / A ? ?", "8", "C1"),
        ({"rows": 3, "matches": ["diagonals"]}, "9 ? ? / ? 9 ? / ? ? ?", "9", "C3"),
        ({"matches": ["squares"]}, "? 7 7 / ? 7 ?", "7", "C2"),
        ({"matches": ["anywhere"]}, "Q K A / 9 ? ?", "Q", "A2"),
        ({"pair_values": {"K": -10}}, "K ? ? / ? ? ?", "K", "A2"),
        ({"sets": {3: -25}, "sets_in": "anywhere", "pairs": False}, "6 6 9 / A ? ?", "6", "C1"),
        ({"values": {"QH": -10}}, "9 K A / A 2 K", "QH", "A1"),
        ({"matches": ["rows"], "wild": ["2"]}, "9 2 ? / A ? ?", "9", "C1"),
        ({"matches": ["rows"], "wild": ["2"]}, "9 9 ? / 8 ? ?", "2", "C1"),
    ],
)
def test_a_bot_takes_the_card_that_completes_a_pattern(bot, fields, grid, card, slot):
    rules = Rules.card_golf(ending="rounds", **fields)  # so that tempo does not sway `pro`
    assert bot(at(grid, rules, pile=card)) == "take"
    assert bot(at(grid, rules, taken=card)) == f"place {slot}"


def test_without_wild_cards_a_gain_in_a_known_grid_is_the_fall_in_its_score():
    every = (random_rules(Random(case)) for case in range(120))
    with_patterns = [rules for rules in every if not (is_narrow(rules) or rules.wild)]
    assert len(with_patterns) > 15
    for case, rules in enumerate(with_patterns):
        random = Random(case)
        ranks = [*{card.rank: 0 for card in random.sample(rules.deck, len(rules.deck))}]
        pool = sorted(rules.deck, key=lambda card: max(2, ranks.index(card.rank)))[:30]
        card, *grid = map(str, random.sample(pool, len(rules.slots) + 1))
        plain = rules.replace(players=2, decks=rules.deck_count, clear=False)
        plain = plain.replace(ending="rounds", rounds=1)  # so that no match is hoped for
        gains = gw.bots.gains(at(grid, plain, pile=card), prices="house")
        after = (plain.score([*grid[:n], card, *grid[n + 1 :]]) for n in range(len(grid)))
        assert list(gains.values()) == [plain.score(grid) - score for score in after], rules


def test_math_hopes_for_a_line_that_lacks_one_card():
    gains = gw.bots.gains(at("8 ? ? / 3 ? ?", SIX.replace(matches=["rows"]), pile="8"))
    assert gains["B1"] > gains["B2"]


def test_the_average_draw_is_the_mean_of_the_best_gains_under_patterns():
    position = at("8 8 ? / KH ? ?", SIX.replace(matches=["rows"], values={"red kings": -5}))
    best = {kind: max(0, *gw.bots.gains(position, kind).values()) for kind in position.unseen}
    total = sum(count * best[kind] for kind, count in position.unseen.items())
    assert gw.bots.average_draw(position) == Fraction(total, sum(position.unseen.values()))
