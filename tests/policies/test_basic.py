"""`random`, `easy`, `house` and `math`, and their settings."""

from random import Random

import numpy as np
import pytest

import golfwidget as gw
from golfwidget import Position, Rules
from golfwidget.bots import house, math, pro
from golfwidget.engine.players import SETTING_RANGES, read_bot
from golfwidget.kernel.playouts import play_holes
from tests.kernel.compiled.test_bots import CASES, NAMED_RULES, check_fresh_holes
from tests.strategies import random_rules

FOUR = Rules.card_golf(columns=2)


def at(grid, rules=FOUR, **keywords):
    return Position(rules, [grid, ["?"] * len(rules.slots)], **keywords)


def test_house_takes_a_discard_that_gains_three():
    assert house(at("7 K / ? ?", pile="4")) == "take"
    assert house(at("6 K / ? ?", pile="4")) == "draw"


def test_a_drawn_card_is_dumped_unless_it_gains():
    assert house(at("A K / ? ?", drawn="5")) == "dump"
    assert house(at("A K / ? ?", drawn="4")).startswith("place")


def test_a_taken_card_is_placed_even_at_a_loss():
    assert house(at("A K / A 2", taken="Q")) == "place B2"


def test_math_counts_the_cards_and_house_does_not():
    low_cards_gone = at("A K / ? ?", pile="K K K A A A 2 2 2 2 JK JK 3 3 3 3", drawn="6")
    assert house(low_cards_gone) == "dump"
    assert math(low_cards_gone).startswith("place")


@pytest.mark.parametrize(
    ("grid", "rules", "slot"),
    [
        ("J Q / K A", FOUR, "B1"),  # the card that ranks highest
        ("5 K / 3 ?", FOUR, "B2"),  # an unknown card is highest of all
        ("? ? / A 3", FOUR, "B1"),  # then the highest mate
        ("9 (9) / K K", FOUR.replace(opening="peek"), "B1"),  # then a face-down card
        ("9 9 / K (K)", FOUR.replace(opening="peek"), "B1"),  # then a face-down mate
        ("? ? / ? ?", FOUR, "A1"),  # and only then reading order
    ],
)
def test_equal_gains_are_settled_in_a_fixed_order(grid, rules, slot):
    assert house(at(grid, rules, drawn="2")) == f"place {slot}"


def test_a_forced_flip_turns_the_card_with_the_highest_mate():
    assert house(at("4 9 / ? ?", FOUR.replace(forced_flip=True), flip_due=True)) == "flip B2"


@pytest.mark.parametrize("bot", [house, math])
def test_a_bot_stops_waiting_after_twice_as_many_turns_as_slots(bot):
    assert bot(at("K A / K ?", drawn="Q", round=8)) == "dump"
    assert bot(at("K A / K ?", drawn="Q", round=9)) == "place B2"
    assert bot(at("K A / K ?", pile="A", round=9)) == "draw"


@pytest.mark.parametrize("bot", [house, math])
def test_bots_open_in_reading_order_and_call_only_with_a_good_hand(bot):
    rules = Rules.classic(players=2, ending="call")
    assert bot(at("(K) ? / ? ?", rules, picks_due=1)) == "peek B1"
    assert bot(at("(K) (A) / (K) (2)", rules, pile="9", round=4)) == "golf"
    assert bot(at("(K) (Q) / (9) (2)", rules, pile="9", round=4)) == "draw"


def test_random_reaches_every_legal_move():
    position, rng = at("? ? / ? ?", drawn="5"), np.random.default_rng(1)
    assert {gw.bots.random(position, rng) for _ in range(100)} == set(position.moves)


SIX = Rules.card_golf()


def lead_of(rules, bot, opponent):
    scores = play_holes(rules, [bot, *[opponent] * (rules.players - 1)], 1, 0, 2048).scores
    return (scores[:, 1:].mean(axis=1) - scores[:, 0]).mean()


def test_bots_cannot_see_extra():
    position = at("3 4 ? / ? ? ?", SIX, pile="5")
    blind = position.replace(rules=SIX.replace(extra=lambda grid: 1 // 0))
    assert gw.bots.gains(blind) == gw.bots.gains(position)
    assert all(bot(blind) == bot(position) for bot in (house, math, pro))


def test_a_bot_does_not_show_a_card_that_it_knows_for_nothing():
    rules = Rules.classic(players=2, flip="may")
    assert house(at("(K) (A) / (3) ?", rules, pile="Q", flip_due=True)) == "flip B2"
    assert house(at("(K) (A) / (3) (4)", rules, pile="Q", flip_due=True)) == "pass"


@pytest.mark.parametrize("name", gw.presets)
def test_the_ladder_holds_on_every_preset(name):
    rules = gw.presets[name]
    assert lead_of(rules, "easy", "random") > 5
    assert lead_of(rules, "house", "easy") > 0.5
    assert lead_of(rules, "math", "house") > -0.5
    assert lead_of(rules, "pro", "math") > -0.5


def nets(rules, bot, opponent, n_holes):
    scores = play_holes(rules, [bot, *[opponent] * (rules.players - 1)], 7, 0, n_holes).scores
    return scores[:, 0] - scores[:, 1:].min(axis=1)


def test_easy_loses_to_the_house_by_six_to_nine_points():
    assert 6 < nets(SIX, "easy", "house", 20_000).mean() < 9


TUNABLE = ["easy", "house", "math"]
FEW = {"n_holes": 400, "seed": 1}

POSITION = gw.Position(gw.Rules(), ["K 7 ? / ? ? ?", "5 ? ? / ? Q ?"], pile="J", drawn="4")


@pytest.mark.parametrize("rules", NAMED_RULES, ids=repr)
def test_the_kernel_agrees_at_the_limits_of_the_settings(rules):
    for pair in (
        ["math(tempo=10)", "house(guess=-25, takes_at=0)"],
        ["math(tempo=-10)", "easy(guess=25, takes_at=50)"],
    ):
        check_fresh_holes(rules, (pair * 4)[: rules.players], seed=1, lanes=2)


@pytest.mark.parametrize("case", CASES[::2])
def test_the_kernel_agrees_under_any_rules_and_settings(case):
    random = Random(f"tuned {case}")
    rules = random_rules(random)
    names = []
    for bot in map(read_bot, random.choices([*TUNABLE, "math"], k=rules.players)):
        settings = {key: random.randint(*SETTING_RANGES[key]) // 2 for key in bot.defaults}
        names.append(bot.with_settings(settings).built_in)
    check_fresh_holes(rules, names, case, lanes=2)


@pytest.mark.parametrize("bot", TUNABLE)
def test_the_defaults_are_the_plain_bot(bot):
    seats = [[bot, "house"], [read_bot(bot).with_settings(read_bot(bot).defaults), "house"]]
    plain, spelt_out = (gw.simulate(seats=each, **FEW).by_hole["score"] for each in seats)
    assert plain.equals(spelt_out)


def test_settings_change_the_move():
    assert gw.bots.house(POSITION) == gw.bots.math(POSITION) == "place B1"
    assert gw.bots.house(POSITION, guess=9) != "place B1"
    assert gw.bots.math(POSITION, tempo=4) != "place B1"
