"""The sums of playouts, at the limits of the rules."""

import numpy as np
import pytest

import golfwidget as gw
from golfwidget.kernel import tally
from golfwidget.kernel.compiled.state import RIVAL, SCORES
from golfwidget.kernel.playouts import Playouts, largest_net, option_records

EXTREME = gw.presets["skyjo"].replace(players=2, cards={-25: 30, -24: 30, 24: 30, 25: 30})


@pytest.mark.parametrize(
    "grids",
    [
        ["25 25 25 25 / 24 24 24 24 / 25 25 25 ?", "-25 -25 -25 ? / -24 -24 -24 ? / -25 -25 -25 ?"],
        [". . . 25 / . . . 25 / . . . ?", ". 25 25 ? / . 24 24 ? / . 25 25 ?"],
    ],
)
def test_the_largest_scores_are_summed_exactly(grids):
    rules, count = EXTREME.replace(finisher_times=5, finisher_penalty=100), 4096
    position = gw.Position(rules, grids, pile="25")
    options = option_records(rules, ["take D3", "take D1"])
    results = Playouts(position, ["house"] * 2, seed=1).run(options, range(count))
    nets = results[:, SCORES].astype(int) - results[:, RIVAL]
    assert abs(nets).max() <= largest_net(rules)
    sums = tally.Tally.of(results, -nets.astype(np.int16), count, largest_net(rules))
    assert np.array_equal(sums.products[0], nets @ nets.T)
    assert np.array_equal(
        sums.nets @ (np.arange(sums.nets.shape[1]) - largest_net(rules)), nets.sum(1)
    )


def test_no_follow_up_names_a_slot_that_has_left():
    grids = [". 7 . ? / . 7 . 12 / . ? . ?", "5 ? ? ? / ? ? ? ? / ? ? ? 0"]
    position = gw.Position(gw.presets["skyjo"].replace(players=2), grids, pile="3 3 3 9 9 9")
    draws = gw.oracle(position, 2000, seed=1, opponents="house").draws.set_index("rank")
    assert list(draws.index) == list(position.rules.kinds)
    assert not draws.best.str.contains("[AC][123]").any()
    assert draws.best["7"] == "place B3"
