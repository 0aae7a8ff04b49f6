"""When the bots go out, and when they call golf."""

import numpy as np
import pytest

import golfwidget as gw
from golfwidget import Position, Rules
from golfwidget.bots import easy, house, math, pro
from golfwidget.kernel.playouts import play_holes

SIX = Rules.card_golf()

PENALTY = Rules.card_golf(finisher_penalty=25, modifier="twos")

BEHIND, AHEAD = ["3 4 5 / 4 3 ?", "K A 3 / K A ?"], ["K A 3 / K A ?", "9 4 5 / 4 3 ?"]


def at(grid, rules, **keywords):
    return Position(rules, [grid, ["?"] * len(rules.slots)], **keywords)


@pytest.mark.parametrize("bot", [house, math, pro])
def test_a_bot_does_not_go_out_into_a_certain_penalty_however_late(bot):
    for round_ in (6, 20, 50):
        assert bot(Position(PENALTY, BEHIND, pile="8", drawn="5", round=round_)) != "place C2"
        assert bot(Position(PENALTY, BEHIND, pile="5", round=round_)) == "draw"
    assert bot(Position(PENALTY, AHEAD, pile="8", drawn="3", round=6)) == "place C2"


@pytest.mark.parametrize("bot", [house, math])
def test_without_the_penalty_the_same_card_goes_out(bot):
    free = PENALTY.replace(finisher_penalty=0)
    assert bot(Position(free, BEHIND, pile="8", drawn="5", round=6)) == "place C2"


@pytest.mark.parametrize("bot", [house, math, pro])
def test_a_bot_weighs_a_doubled_score_and_a_bonus(bot):
    doubled = SIX.replace(finisher_times=3)
    assert bot(Position(doubled, BEHIND, pile="8", drawn="5", round=6)) != "place C2"
    bonus = SIX.replace(finisher_bonus=20)
    assert bot(Position(bonus, AHEAD, pile="8", drawn="7", round=6)) == "place C2"


@pytest.mark.parametrize("bot", [house, math, pro])
def test_a_bot_keeps_a_poor_card_rather_than_flip_itself_into_a_penalty(bot):
    rules = PENALTY.replace(flip="always")
    assert bot(Position(rules, BEHIND, pile="8", drawn="6", round=6)) == "place C1"


@pytest.mark.parametrize("bot", [easy, house, math, pro])
def test_a_bot_turns_its_last_card_only_with_a_lead(bot):
    may, as_turn = SIX.replace(flip="may"), SIX.replace(flip_turn=True)
    assert bot(Position(may, AHEAD, pile="Q", flip_due=True, round=6)) == "flip C2"
    assert bot(Position(may, BEHIND, pile="Q", flip_due=True, round=6)) == "pass"
    assert bot(at("3 4 5 / 4 ? ?", may, pile="Q", flip_due=True)) == "flip C2"
    assert bot(Position(as_turn, AHEAD, pile="Q", round=6)) == "flip C2"
    assert bot(Position(as_turn, BEHIND, pile="Q", round=6)) == "draw"


@pytest.mark.parametrize("bot", ["house", "math", "pro"])
@pytest.mark.parametrize(
    "rules",
    [
        SIX.replace(finisher_penalty=100),
        SIX.replace(finisher_penalty=100, finisher_times=5, players=8, columns=2),
        SIX.replace(finisher_penalty=50, flip="always"),
        gw.presets["six-card"].replace(finisher_times=2),
        gw.presets["nine-card"].replace(finisher_penalty=25, players=4),
    ],
    ids=repr,
)
def test_wary_bots_still_end_their_holes(rules, bot):
    assert (play_holes(rules, [bot] * rules.players, 1, 0, 512).ended_by >= 0).all()


@pytest.mark.parametrize("bot", ["house", "math", "pro"])
@pytest.mark.parametrize("last_turn", [False, True])
@pytest.mark.parametrize("players", [2, 4, 8])
@pytest.mark.parametrize("preset", [Rules.classic, Rules.card_golf])
def test_bots_do_call_and_the_caller_clearly_wins(preset, players, last_turn, bot):
    rules = preset(players=players, ending="call", last_turn=last_turn)
    holes = play_holes(rules, [bot] * players, 1, 0, 1500)
    called = holes.ended_by >= 0
    own = np.take_along_axis(holes.scores[called], holes.ended_by[called, None], axis=1)
    # Eight at Classic Golf never see a third of their cards, so the hand that looks best is
    # lowest only about six times in ten.
    often, well = (0.97, 0.54) if (preset, players) == (Rules.classic, 8) else (0.6, 0.65)
    assert called.mean() > often
    assert (own[:, 0] == holes.scores[called].min(axis=1)).mean() > well
