"""Playouts end the same whichever lane they are in, and whichever options went before."""

from random import Random

import numpy as np
import pytest

import golfwidget as gw
from golfwidget.kernel.compiled import state
from golfwidget.kernel.setup import Setup, option_records
from tests.kernel.compiled.test_bots import rules_for_case
from tests.kernel.journal import COMPILED_BOTS, play_and_inspect, with_random_follow_ups
from tests.strategies import play_randomly

DEALS = 700


def played(setup, options, *, in_their_lanes):
    # The journal, which test_bots holds to the engine, keeps playouts from moving.
    setup.plan["keeps_journal"] = in_their_lanes
    return play_and_inspect(setup, options, DEALS)


@pytest.mark.parametrize("case", range(40))
def test_regrouping_changes_no_result(case):
    random = Random(f"regrouping {case}")
    rules = rules_for_case(random, case)
    setup = Setup(rules, random.choices(COMPILED_BOTS, k=rules.players), case)
    if case % 2:
        setup.begin_fresh(case % rules.players)
        options = option_records(rules, [None])
    else:
        position = random.choice(list(play_randomly(gw.Game(rules, seed=case), random)))
        setup.begin_at(position)
        each = (with_random_follow_ups(position, name, random)[0] for name in position.options[:3])
        options = np.concatenate(list(each))
    _, expected = played(setup, options, in_their_lanes=True)
    _, results = played(setup, options, in_their_lanes=False)
    assert np.array_equal(results, expected)


def test_stragglers_do_change_lanes():
    setup = Setup(gw.Rules.card_golf(), ["math", "house"], seed=1)
    setup.begin_fresh(0)
    options = option_records(setup.rules, [None])
    stayed, moved = (
        played(setup, options, in_their_lanes=stay)[0]["hole"] for stay in (True, False)
    )
    assert not np.array_equal(stayed["turns"], moved["turns"])


@pytest.mark.parametrize("first", ["draw", "take A1"])
@pytest.mark.parametrize("rival", ["A 3 5 / 2 3 5", "A 3 5 / 2 3 ?"], ids=["last turn", "earlier"])
def test_no_option_is_changed_by_those_before_it(first, rival):
    position = gw.Position(gw.Rules.card_golf(), ["K 9 4 / K ? ?", rival], pile="J 4")
    setup = Setup(position.rules, ["math", "random"], seed=1)
    setup.begin_at(position)
    for names in ([first, "take B2", "take C2"], [first, "draw", "draw"]):
        options = option_records(position.rules, names)
        options["places"] = 5
        alone = [play_and_inspect(setup, options[at : at + 1], DEALS)[1][0] for at in range(3)]
        assert np.array_equal(play_and_inspect(setup, options, DEALS)[1], alone)


def test_the_few_playouts_that_an_option_keeps_end_as_they_would_among_all():
    rules = gw.Rules.card_golf()
    setup = Setup(rules, ["math", "house"], seed=1)
    setup.begin_at(gw.Position(rules, ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"], pile="4"))
    options = option_records(rules, ["draw", "draw"])
    options["plays_on"][1, 4:] = False
    among_all, thinned = play_and_inspect(setup, options, DEALS)[1]
    kept = thinned[state.SHOWN] < 4
    assert np.array_equal(thinned[:, kept], among_all[:, kept])
    assert set(thinned[state.TURNS, ~kept]) == {0}
