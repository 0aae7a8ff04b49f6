"""What a batch bot reads in its views."""

import re
from pathlib import Path

import numpy as np
import pytest

import golfwidget as gw
from golfwidget.policies.views import Views

MANUAL = Path(__file__).parents[2] / "docs" / "bots.md"
GRIDS = ["K 9 ? / ? 9 Q", "5 ? ? / ? Q ?"]
SKYJO = gw.presets["skyjo"].replace(players=2)
CLEARED = [". -1 -2 -1 / . -1 ? -2 / . -2 -1 -1", "12 . ? ? / ? . ? ? / ? . 0 ?"]


def test_views_read_as_the_position_does():
    position = gw.Position(gw.Rules(), GRIDS, pile="4", drawn="Q", round=3)
    views = Views.of(position)
    assert views.ranks[0, 0].tolist() == ["K", "9", "?", "?", "9", "Q"]
    np.testing.assert_array_equal(views.values[0, 0], [0, 9, np.nan, np.nan, 9, 10])
    assert (views.top, views.hand_rank, views.stage, views.round) == (4, "Q", "drawn", 3)
    assert views.stock_size == position.stock_size
    assert np.flatnonzero(views.matched[0]).tolist() == [1, 4]
    assert views.moves[views.move("place", views.matches)[0]] == "place C1"
    for wish in ("Place c1", ["place C1"], views.move("place", "c1"), views.move("place", 2)):
        assert views.prefer("draw", wish, "dump") == views.move("place C1")
    assert np.array(views.moves)[views.legal[0]].tolist() == position.moves
    assert views.gains[0].tolist() == list(map(float, gw.bots.gains(position).values()))


@pytest.mark.parametrize(
    ("changes", "grid", "matched"),
    [
        ({"wild": ["JK"]}, "JK JK 4 / 7 ? 5", [0, 3]),
        ({"matches": ["rows"]}, "8 8 8 / 8 ? ?", [0, 1, 2]),
        ({"matches": ["anywhere"]}, "8 3 8 / 8 ? ?", [0, 2]),
        ({"pairs": False}, "8 3 8 / 8 ? ?", []),
    ],
)
def test_matches_follow_the_rules(changes, grid, matched):
    views = Views.of(gw.Position(gw.Rules(**changes), [grid, GRIDS[1]]))
    assert np.flatnonzero(views.matched[0, 0]).tolist() == matched


def test_a_slot_that_has_left_counts_nothing_and_is_never_offered():
    position = gw.Position(SKYJO, CLEARED, pile="7 7 7 3 3 3", drawn="-1")
    views, own_gone = Views.of(position), [0, 4, 8]
    assert np.flatnonzero(views.gone[0]).tolist() == [*own_gone, 13, 17, 21]
    assert np.array_equal(views.matched, views.gone)
    assert views.ranks[0, 1, :3].tolist() == ["12", ".", "?"]
    assert views.mine(unknown=5).sum() == -6
    assert np.array(views.moves)[views.legal[0]].tolist() == position.moves
    assert views.dearest(unknown=-2) == 1
    assert np.flatnonzero(views.matches).tolist() == [7, 9]
    assert views.stock_size == position.stock_size
    copy = views.position(0)
    assert (copy.grids, sorted(copy.pile)) == (position.grids, sorted(position.pile))


def test_the_gain_of_a_slot_that_has_left_is_never_the_best():
    position = gw.Position(SKYJO, CLEARED, pile="7 7 7 3 3 3", drawn="12")
    views = Views.of(position)
    assert np.array_equal(np.isneginf(views.gains), views.gone[:, 0])
    assert views.gains.max() == float(max(gw.bots.gains(position).values())) < 0


def test_a_long_number_is_not_cut_short():
    rules = gw.Rules(cards={-25: 20, 25: 20})
    assert Views.of(gw.Position(rules, ["-25 25 ? / ? ? ?"] * 2, pile="-25")).top_rank == "-25"


def test_the_manuals_bots_play_skyjo():
    names = {"gw": gw}
    examples = re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    for example in filter(lambda text: "def " in text, examples):
        exec(example.partition("gw.simulate")[0], names)
    for name, n_holes in (("choosy", 4), ("pairer", 300)):
        results = gw.simulate(SKYJO, [names[name], "random"], n_holes, seed=1)
        assert results.summary.net[0] < 0
