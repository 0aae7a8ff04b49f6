"""`pro`, its weights, and how strong it is."""

from random import Random

import numpy as np
import pytest

from golfwidget import Position, Rules, presets
from golfwidget.bots import math, pro
from golfwidget.kernel.compiled import state
from golfwidget.kernel.playouts import play_holes
from golfwidget.policies.pro import HoleFeatures, ProWeights, matrix
from tests.kernel.compiled.test_bots import check_fresh_holes
from tests.strategies import random_rules

SIX = Rules.card_golf()

TWOS = Rules.card_golf(modifier="twos")


def nets(rules, bot, opponent, n_holes):
    scores = play_holes(rules, [bot, *[opponent] * (rules.players - 1)], 7, 0, n_holes).scores
    return scores[:, 0] - scores[:, 1:].min(axis=1)


def test_pro_covers_a_face_down_card_for_tempo():
    position = Position(SIX, ["K 2 ? / A ? ?", "9 ? ? / ? J ?"], pile="Q", drawn="6")
    assert math(position) == "dump"
    assert pro(position) in ("place C1", "place B2")


def test_pro_keeps_back_a_card_that_would_pair_the_next_players():
    def move(rival):
        return pro(Position(SIX, ["J Q K / A A ?", rival], pile="8", drawn="3", round=4))

    assert move("Q 4 ? / 9 ? ?") == "place A1"
    assert move("J 4 ? / 9 ? ?") == "place B1"


def test_pro_does_not_go_out_into_a_penalty():
    def move(penalty):
        rules = SIX.replace(finisher_penalty=penalty)
        return pro(
            Position(rules, ["3 2 9 / 2 3 ?", "K A K / A K ?"], pile="8", drawn="9", round=6)
        )

    assert move(0) == "place C2"
    assert move(50) != "place C2"


def test_on_a_last_turn_pro_places_a_card_as_math_does():
    for card in ("JK", "K", "3", "6", "9", "Q"):
        position = Position(SIX, ["9 4 ? / 7 ? ?", "A 3 5 / 8 3 J"], pile="2", drawn=card)
        assert pro(position) == math(position)


def test_all_rules_have_a_full_set_of_weights():
    shape = len(ProWeights._fields), len(HoleFeatures._fields)
    assert shape == (state.WEIGHTS, state.FEATURES)
    for case in range(200):
        assert np.shape(matrix(random_rules(Random(case)))) == shape


def test_no_weight_can_overflow_the_kernels_16_bits():
    lowest = HoleFeatures(1, 0, 0, 0, -3, -3, 0, 0)
    highest = HoleFeatures(1, 1, 1, 1, 3, 3, 1, 1)
    for case in range(200):
        rows = np.array(matrix(random_rules(Random(case))))
        ends = np.array([rows * lowest, rows * highest])
        assert ends.max(axis=0).sum(axis=1).max() < 2**9
        assert ends.min(axis=0).sum(axis=1).min() >= -(2**9)


def test_pro_beats_math_by_four_points_a_hole():
    assert nets(TWOS, "pro", "math", 40_000).mean() < -4


@pytest.mark.parametrize(("players", "lead"), [(2, 4), (4, 2)])
def test_pro_is_well_ahead_of_math_at_skyjo(players, lead):
    rules = presets["skyjo"].replace(players=players)
    assert nets(rules, "pro", "math", 8000).mean() < nets(rules, "math", "math", 8000).mean() - lead


@pytest.mark.parametrize("players", [2, 4, 8])
@pytest.mark.parametrize(
    "rules",
    [
        SIX.replace(columns=2),
        SIX.replace(columns=5, forced_flip=True),
        SIX.replace(rows=3, wild=["JK"]),
        SIX.replace(finisher_penalty=100),
        Rules.classic(),
        Rules.classic(ending="all_up"),
        Rules.classic(ending="call"),
    ],
    ids=repr,
)
def test_pro_is_no_worse_than_math(rules, players):
    rules = rules.replace(players=players)
    change = nets(rules, "pro", "math", 2000) - nets(rules, "math", "math", 2000)
    assert change.mean() < 2 * change.std() / len(change) ** 0.5


@pytest.mark.parametrize("players", [2, 8])
def test_a_table_of_pros_goes_out_long_before_the_round_limit(players):
    holes = play_holes(
        SIX.replace(players=players, finisher_penalty=100), ["pro"] * players, 1, 0, 500
    )
    assert (holes.ended_by >= 0).all()


@pytest.mark.parametrize("rounds", [12, 18])
def test_the_kernel_agrees_on_full_grids_of_three_rows(rounds):
    """Long holes with every card showing are where breaking up three of a kind gets tempting."""
    rules = SIX.replace(rows=3, decks=4, opening_cards=8, ending="rounds", rounds=rounds)
    check_fresh_holes(rules, ["pro", "pro"], seed=1, lanes=12)
