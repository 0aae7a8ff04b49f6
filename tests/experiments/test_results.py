"""A run's decisions as a table."""

from itertools import count
from random import Random

import numpy as np
import pandas as pd
import pytest

import golfwidget as gw
from golfwidget.kernel.playouts import play_holes, watch_holes
from tests.strategies import random_rules

eager = gw.bots.batch(lambda views: views.prefer(views.move("take", when=views.top < 4)))


@pytest.mark.parametrize("case", range(20))
def test_watching_changes_no_hole(case):
    random = Random(case)
    rules = random_rules(random)
    bots = random.choices(
        ["random", "random", "house", "pro", eager][: 4 + case % 2], k=rules.players
    )
    watched, _ = watch_holes(rules, bots, case, 1, 5)
    assert np.array_equal(
        np.column_stack(watched), np.column_stack(play_holes(rules, bots, case, 1, 5))
    )


@pytest.mark.parametrize("preset", ["six-card", "classic", "skyjo"])
def test_the_kernel_and_the_engine_note_the_same_decisions(preset):
    def math(position):
        return gw.bots.math(position)

    kernel, engine = (
        gw.simulate(
            gw.presets[preset], [first, eager, "house"][: gw.presets[preset].players], 6, seed=1
        ).decisions()
        for first in ("math", math)
    )
    pd.testing.assert_frame_equal(kernel, engine)


def test_the_rows_agree_with_the_results():
    results = gw.simulate(seats=["house", "random"], n_holes=600, seed=1)
    table, by_hole = results.decisions(), results.by_hole.set_index(["hole", "seat"])
    assert table.groupby(["hole", "seat"]).net.last().tolist() == by_hole.net.tolist()
    turns = table[table.stage == "turn"]
    assert turns.groupby("hole").size().tolist() == by_hole.xs(0, level="seat").turns.tolist()
    assert set(turns[(turns.bot == "house") & (turns.top == "JK")].action) == {"take"}
    assert (table[list(results.rules.slots)] == "?").sum(
        axis=1
    ).tolist() == table.face_down.tolist()
    pd.testing.assert_frame_equal(results.decisions(5), table[table.hole <= 5])


def test_a_slot_that_has_left_is_a_dot():
    table = gw.simulate(gw.presets["skyjo"], "math", 40, seed=1).decisions()
    gone = table[["A1", "A2", "A3"]] == "."
    assert gone.A1.any()
    assert gone.all(axis=1).equals(gone.any(axis=1))
    assert not table[gone.A1].slot.isin(["A1", "A2", "A3"]).any()
    assert {"-2", "0", "12"} <= set(table.top)


def test_a_bot_that_plays_differently_the_second_time_is_refused():
    moves = count()
    results = gw.simulate(
        seats=[lambda p: p.options[next(moves) // 7 % len(p.options)]], n_holes=5, seed=1
    )
    with pytest.raises(gw.GolfError, match="went differently"):
        results.decisions()
