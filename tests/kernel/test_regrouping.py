"""Playouts that change lanes end as they would have in their own."""

from random import Random

import numpy as np
import pytest

import golfwidget as gw
from golfwidget.kernel.bot_codes import COMPILED_BOTS
from golfwidget.kernel.compiled import state
from golfwidget.kernel.setup import NO_SWAPS, Setup, numbers
from tests.strategies import play_randomly, random_rules

DEALS = 700


def played(setup, *, in_their_lanes):
    # The journal, which the twin tests hold to the engine, keeps playouts from moving.
    setup.plan["keeps_journal"] = in_their_lanes
    rows = state.SCORES + setup.rules.players
    memory, results = setup.table(), numbers(setup.plan["n_options"], rows, DEALS)
    results[:] = -9999
    setup.form.play(memory, 0, 1, NO_SWAPS, results)
    return memory.view(setup.form.table.dtype)[0], results


@pytest.mark.parametrize("case", range(40))
def test_regrouping_changes_no_result(case):
    random = Random(f"regrouping {case}")
    rules = random_rules(random)
    setup = Setup(rules, random.choices(COMPILED_BOTS, k=rules.players), case)
    if case % 2:
        setup.begin_fresh(case % rules.players)
    else:
        position = random.choice(list(play_randomly(gw.Game(rules, seed=case), random)))
        setup.begin_at(position, position.options[:3])
    _, expected = played(setup, in_their_lanes=True)
    _, results = played(setup, in_their_lanes=False)
    assert np.array_equal(results, expected)


def test_stragglers_do_change_lanes():
    setup = Setup(gw.Rules.card_golf(), ["math", "house"], seed=1)
    setup.begin_fresh(0)
    stayed, moved = (played(setup, in_their_lanes=stay)[0]["hole"] for stay in (True, False))
    assert not np.array_equal(stayed["turns"], moved["turns"])
