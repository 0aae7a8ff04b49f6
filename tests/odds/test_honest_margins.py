"""The Oracle against the exact answers. benchmarks/margins.py is the full-size version."""

import pytest

import golfwidget as gw
from benchmarks.margins import CASES, coverage
from tests.odds.brute_force import SKYJO, last_turn_position

DRAWS = [case for case in CASES if case.option == "draw"]


@pytest.mark.slow
def test_95_percent_intervals_hold_the_exact_value_93_to_97_times_in_100():
    for share in coverage(CASES[0], "net", seeds=1_000, playouts=1_000):
        assert 0.93 <= share <= 0.97


@pytest.mark.slow
@pytest.mark.parametrize("by", ["net", "win"])
@pytest.mark.parametrize("case", DRAWS, ids=lambda case: case.name)
def test_choosing_where_a_drawn_card_goes_does_not_flatter_the_draw(case, by):
    held = coverage(case, by, seeds=100, playouts=50_000)
    # Three standard errors below 95%.
    assert min(held) >= 0.88


@pytest.mark.parametrize("by", ["net", "win"])
@pytest.mark.parametrize("seed", range(60))
def test_the_oracle_estimates_what_last_turn_counts(seed, by):
    position = last_turn_position(seed, **SKYJO if seed % 6 == 5 else {})
    exact = gw.odds.last_turn(position, by=by).set_index("option").astype(float)
    table = gw.oracle(
        position, 20_000, by=by, seed=seed, infer=False, you="math", opponents="house"
    ).table.set_index("option")
    for figure in ("net", "win", "score"):
        error = (table[figure] - exact[figure]).abs()
        # Two and a half margins are five standard errors, which chance alone will not reach.
        assert (error <= 2.5 * table[f"{figure}_margin"][error.index] + 1e-9).all(), repr(position)
