"""The kernel against the engine and the Python bots, move by move on the same cards."""

import os
from random import Random

import pytest

import golfwidget as gw
from golfwidget.engine.cards import GONE_SLOT
from golfwidget.kernel.compiled import state
from golfwidget.kernel.setup import Setup
from golfwidget.policies.prices import is_narrow
from tests.kernel.journal import (
    COMPILED_BOTS,
    fresh_hole,
    pick,
    replay,
    resumed_hole,
    run_batch,
    with_random_follow_ups,
)
from tests.strategies import play_randomly, random_rules

# Raise this after a change to the kernel or a bot, for a longer search.
CASES = range(int(os.environ.get("GOLFWIDGET_KERNEL_CASES", "60")))

EXTREMES = {"K": -25, "A": -25, "Q": 25, "J": 25}
SHORT_SKYJO = gw.presets["skyjo"].replace(cards={-25: 12, 0: 12, 25: 13}, opening="peek")
NAMED_RULES = [
    gw.Rules.card_golf(),
    gw.Rules.card_golf(modifier="twos", forced_flip=True),
    gw.Rules.card_golf(columns=2, players=8, negative_pairs_keep=True),
    gw.Rules.card_golf(columns=5, opening_cards=0, decks=3),
    gw.Rules.card_golf(rows=3, wild=["JK", "one-eyed jacks"], opening_cards=0),
    gw.Rules.card_golf(rows=3, decks=4, jokers=4, values=EXTREMES, wild=["2"]),
    gw.Rules.classic(players=8),
    gw.Rules.classic(ending="all_up", pairs=True, forced_flip=True),
    gw.Rules.classic(ending="call", last_turn=True, finisher_penalty=10),
    gw.Rules.card_golf(finisher_penalty=25, finisher_bonus=5, flip="always"),
    gw.Rules.card_golf(columns=2, wild=["2"], finisher_times=3, flip_turn=True),
    gw.presets["six-card"],
    gw.presets["eight-card"].replace(finisher_penalty=10),
    gw.presets["nine-card"].replace(wild=["2"], sets={4: -10}),
    gw.Rules.card_golf(matches=["anywhere"], values={"KH": -5, "one-eyed jacks": 0}),
    gw.presets["skyjo"],
    SHORT_SKYJO,
    gw.Rules.card_golf(clear=True, columns=6, values={"red kings": -5}),
    # At the limits of the narrow form.
    gw.Rules.card_golf(columns=6, decks=4, opening_cards=0),
    gw.Rules.classic(pairs=True, decks=2, values=dict.fromkeys("23456789", -15) | {"Q": 15}),
]


def rules_for_case(random, case):
    """Few random rules are narrow, so every third case looks for some."""
    rules = random_rules(random)
    while case % 3 == 0 and not is_narrow(rules):
        rules = random_rules(random)
    return rules


def check_fresh_holes(rules, bots, seed, lanes):
    setup = Setup(rules, bots, seed)
    setup.begin_fresh(seed % rules.players)
    work, results = run_batch(setup)
    for lane in range(lanes):
        replay(fresh_hole(work, rules, lane), work, results, lane, bots)


@pytest.mark.parametrize("bot", COMPILED_BOTS)
@pytest.mark.parametrize("rules", NAMED_RULES, ids=repr)
def test_each_bot_makes_the_moves_of_its_python_version(rules, bot):
    bots = [bot, "house", *[bot] * (rules.players - 2)]
    check_fresh_holes(rules, bots, seed=1, lanes=16 if rules.players == rules.rows == 2 else 3)


def test_columns_that_have_left_come_back_in_a_reshuffle():
    bots = ["math", "random"]
    setup = Setup(SHORT_SKYJO, bots, seed=1)
    setup.begin_fresh(0)
    work, results = run_batch(setup)
    holes = [fresh_hole(work, SHORT_SKYJO, lane) for lane in range(32)]
    for lane, hole in enumerate(holes):
        replay(hole, work, results, lane, bots)
    assert sum(GONE_SLOT in hole.grids[0] and bool(hole.reshuffles) for hole in holes) > 5


@pytest.mark.parametrize("case", CASES)
def test_whole_holes_agree_under_any_rules(case):
    random = Random(case)
    rules = rules_for_case(random, case)
    check_fresh_holes(rules, random.choices(COMPILED_BOTS, k=rules.players), case, lanes=2)


@pytest.mark.parametrize("case", CASES)
def test_playouts_agree_from_any_position_and_option(case):
    random = Random(f"position {case}")
    rules = rules_for_case(random, case)
    position = random.choice(list(play_randomly(gw.Game(rules, seed=case), random)))
    option, bots = random.choice(position.options), random.choices(COMPILED_BOTS, k=rules.players)
    setup = Setup(rules, bots, case)
    setup.begin_at(position)
    record, follow_ups = with_random_follow_ups(position, option, random)
    work, results = run_batch(setup, record)
    for lane in range(2):
        hole, shown = resumed_hole(work, position, lane), results[state.SHOWN, lane]
        if option == "draw":
            hole.stock.append(pick(rules, hole.stock, rules.kinds[shown]))
        elif position.stage == "opening":
            card = hole.grids[0][rules.slots.index(option.split()[1])].card
            assert rules.kind(card) == rules.kinds[shown]
        for move in (option, *follow_ups[shown]):
            hole.play(move, seat=0)
        replay(hole, work, results, lane, bots)
