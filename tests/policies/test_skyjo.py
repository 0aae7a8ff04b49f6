"""How the bots play number cards in columns that leave."""

import pytest

import golfwidget as gw
from golfwidget.bots import house, math, pro
from golfwidget.kernel.playouts import play_holes

SKYJO = gw.presets["skyjo"]
EARLY_RIVAL = "4 6 ? ? / 2 ? ? ? / ? ? ? ?"
BOTS = pytest.mark.parametrize("bot", [house, math, pro])


def at(grid, rival=EARLY_RIVAL, **keywords):
    return gw.Position(SKYJO, [grid, rival], **{"pile": "11", "round": 3, **keywords})


@BOTS
def test_a_bot_takes_the_card_that_clears_a_column(bot):
    grid = "9 1 ? ? / 9 ? ? ? / 0 ? ? ?"
    assert bot(at(grid, pile="9")) == "take"
    assert bot(at(grid, taken="9")) == "place A3"


@BOTS
def test_early_on_a_bot_makes_two_nines_in_a_column(bot):
    assert bot(at("9 1 ? ? / ? 2 ? ? / ? ? ? ?", drawn="9")) in ("place A2", "place A3")


@BOTS
def test_early_on_a_bot_keeps_two_nines_and_puts_a_low_card_elsewhere(bot):
    assert bot(at("9 1 ? ? / 9 ? ? ? / ? ? ? ?", drawn="0"))[-2] in "BCD"


@BOTS
def test_on_its_last_turn_a_bot_gives_up_two_nines(bot):
    finished = "4 6 0 1 / 2 3 1 0 / 5 0 2 1"
    move = bot(at("9 1 ? ? / 9 ? ? ? / ? ? ? ?", finished, drawn="0", round=11))
    assert move in ("place A1", "place A2")


@BOTS
def test_a_bot_leaves_a_column_of_minus_twos_unmatched(bot):
    assert bot(at("-2 3 ? ? / -2 ? ? ? / 4 ? ? ?", drawn="-2"))[-2] in "BCD"


@BOTS
def test_a_bot_goes_out_only_with_a_lead(bot):
    grid, late = "3 2 4 1 / 2 5 3 4 / 1 3 0 ?", {"round": 12}
    ahead, behind = "0 1 0 -1 / 1 0 2 ? / 0 -2 1 ?", "9 8 7 6 / 5 7 8 ? / 6 9 4 ?"
    assert bot(at(grid, behind, drawn="0", **late)) in ("place D3", "place B2")
    assert bot(at(grid, behind, drawn="12", **late)) == "dump"  # The flip then ends the hole.
    for card in ("0", "12"):
        assert bot(at(grid, ahead, drawn=card, **late)) == "place B2"


@pytest.mark.parametrize("bot", [gw.bots.easy, house, math, pro])
def test_a_taken_card_never_goes_where_a_column_has_left(bot):
    assert bot(at(". . . -2 / . . . -1 / . . . ?", taken="12"))[-2] == "D"


def test_gains_leave_out_the_slots_that_have_left():
    assert list(gw.bots.gains(at(". . . -2 / . . . -1 / . . . ?"))) == ["D1", "D2", "D3"]


@pytest.mark.parametrize(("players", "most"), [(2, 17), (8, 26)])
@pytest.mark.parametrize("bot", ["house", "math", "pro"])
def test_holes_end_in_good_time_and_with_low_scores(bot, players, most):
    holes = play_holes(SKYJO.replace(players=players), [bot] * players, 1, 0, 1000)
    assert (holes.ended_by >= 0).all()
    assert holes.turns.mean() < 17 * players
    assert holes.scores.mean() < most
