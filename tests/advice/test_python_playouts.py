"""Bots of the user's own in the playouts, and the stand-ins that play where they do not."""

import numpy as np
import pytest
from hypothesis import given, settings

import golfwidget as gw
from golfwidget.advice import evaluation
from golfwidget.advice.evaluation import Evaluator
from golfwidget.advice.explanation import Narrator
from golfwidget.advice.question import OracleOptions, Question
from golfwidget.kernel.compiled.state import RIVAL
from tests.strategies import games_in_progress

OPEN = gw.Position(gw.Rules.card_golf(), ["K 9 3 / K 8 ?", "5 4 ? / 5 Q ?"], pile="J 4")
HIDDEN = gw.Position(gw.Rules.classic(players=2), ["(Q) (K) / ? ?", "* * / ? ?"], pile="3", round=8)


def steady(position):
    return gw.bots.house(position)


@pytest.fixture(autouse=True)
def short_races(monkeypatch):
    for rounds in ("RACING_ROUNDS", "SHORT_FIRST_ROUNDS"):
        monkeypatch.setattr(evaluation, rounds, {0: (0, 48)})


def ask(position=OPEN, playouts=40, **keywords):
    return gw.oracle(
        position, playouts, **{"seed": 1, "you": "math", "opponents": "house", **keywords}
    )


def assumptions(advice):
    return Narrator(advice).assumptions


@pytest.mark.parametrize("by", ["net", "win"])
def test_a_python_copy_of_a_built_in_bot_gets_the_same_advice(by):
    in_python, compiled = ask(opponents=steady, python=True, by=by), ask(opponents="house", by=by)
    for figures in ("table", "details", "draws", "distribution"):
        assert getattr(in_python, figures).equals(getattr(compiled, figures))
    assert (in_python.opponents, in_python.stand_ins) == (("steady",), {})


@settings(max_examples=15)
@given(games_in_progress())
def test_in_python_playouts_are_the_kernels_under_any_rules(game):
    position = game.position
    if game.hole_over or not position.options:
        return
    compiled, in_python = (
        Evaluator(Question(position, OracleOptions(seed=1, you=bot, opponents=bot, infer=False)))
        for bot in ("house", steady)
    )
    records = compiled.records(compiled.race_follow_ups(0, {}))[::2]
    ours, theirs = (each.play(records, range(5, 6))[0][..., :1] for each in (in_python, compiled))
    # The two shuffle the pile back differently.
    before_reshuffle = theirs[:, RIVAL + 1] < position.stock_size
    assert np.array_equal(
        *(each.swapaxes(1, 2)[before_reshuffle][:, RIVAL:] for each in (ours, theirs))
    )


def test_the_bot_itself_plays():
    def generous(position):
        return "draw" if position.stage == "turn" else "place A1"

    nets = [ask(opponents=generous, python=python).table.net[0] for python in (True, False)]
    assert nets[0] < nets[1] - 3


def test_a_function_as_you_needs_no_asking_and_gets_fewer_playouts():
    last_turn = OPEN.replace(grids=["K 9 3 / K 8 ?", "5 4 2 / 5 Q 2"], ended_by=1, drawn="4")
    advice = gw.oracle(last_turn, you=steady)
    assert (advice.you, advice.playouts) == ("steady", 500)
    assert gw.oracle(last_turn, opponents=steady).playouts == 50_000


def test_extending_in_python_advice_equals_asking_for_more():
    more = ask(playouts=10, you=steady).extend(30)
    assert more.table.equals(ask(you=steady).table)


def test_a_bot_that_fails_is_named_with_its_position():
    def broken(position):
        return "fold"

    with pytest.raises(gw.GolfError, match=r"(?s)broken chose an illegal move.*gw\.Position\("):
        ask(opponents=broken, python=True)


def test_a_position_alone_cannot_supply_the_function():
    with pytest.raises(gw.GolfError, match="opponents=my_bot"):
        ask(gw.Game(seats=["You", steady], seed=1).position, python=True, opponents=None)


def test_every_display_names_a_stand_in():
    advice, said = (
        ask(opponents=steady),
        "Assumes you play on like the math bot, and steady like the pro bot.",
    )
    charts = advice.chart(), advice.distribution_chart(), advice.convergence_chart()
    assert all(chart.to_dict()["title"]["text"] == [said] for chart in charts)
    assert f"{said} With python=True" in repr(advice)
    assert any(said in getattr(part, "text", "") for part in advice._display_()._picture())
    assert "python=True" not in repr(ask())


def test_a_stand_in_for_part_of_the_work_is_named_too():
    own = {"opponents": steady, "python": True, "playouts": 4}
    stands_in = "The pro bot stands in for steady in"
    assert f"{stands_in} guessing at private cards." in assumptions(ask(HIDDEN, **own))
    assert stands_in not in assumptions(ask(HIDDEN, infer=False, **own))
    for holes_left in (0, 1):
        said = assumptions(ask(OPEN.replace(holes_left=holes_left), by="match", **own))
        assert (f"{stands_in} the match’s later holes." in said) == bool(holes_left)


@gw.bots.batch
def thrifty(views):
    keep = views.move("place", views.dearest(), when=views.hand <= 4)
    return views.prefer(keep, "dump", "draw")


@pytest.mark.parametrize("seat", ["you", "opponents"])
def test_a_batch_bot_really_plays_its_playouts(seat):
    def one_by_one(position):
        return thrifty(position)

    others = {"you": "house", "opponents": "house"}
    in_batches = ask(playouts=12, **others | {seat: thrifty})
    in_python = ask(playouts=12, python=True, **others | {seat: one_by_one})
    assert in_batches.table.equals(in_python.table)
    assert not in_batches.table.equals(ask(playouts=12, **others).table)
    assert (in_batches.stand_ins, in_batches.question.usual_playouts) == ({}, 10_000)


def test_a_tuned_bot_plays_with_its_settings_at_full_speed():
    advice = ask(opponents="house(guess=0)")
    assert (advice.opponents, advice.question.usual_playouts) == (("house(guess=0)",), 50_000)
    assert not advice.table.equals(ask(opponents="house").table)


def test_a_changed_batch_bot_plays_the_later_holes_afresh():
    keeps_up_to = [4]

    @gw.bots.batch
    def changing(views):
        keep = views.move("place", views.dearest(), when=views.hand <= keeps_up_to[0])
        return views.prefer(keep, "dump", "draw")

    ending = OPEN.replace(grids=["K 9 3 / K 8 ?", "5 4 2 / 5 Q 2"], ended_by=1, holes_left=1)
    before = ask(ending, opponents=changing, by="match").table.match[0]
    keeps_up_to[0] = 10
    assert abs(ask(ending, opponents=changing, by="match").table.match[0] - before) > 0.05
