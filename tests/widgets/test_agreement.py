"""The Oracle, the tutor and the review never disagree."""

import pytest

import golfwidget as gw
from golfwidget.advice.question import PLAYOUTS_BY_ROUTE
from golfwidget.coach.decisions import Decision
from golfwidget.coach.grading import GradedDecision
from golfwidget.display.numbers import signed
from golfwidget.widgets.adviser import Adviser
from golfwidget.widgets.coach_panel import _recommended
from tests.widgets.coaching import browse, reply, reviewed, tutored, warning
from tests.widgets.tables import (
    LAST_HOLE,
    OPEN_GAME,
    answer,
    choose,
    consult,
    finish_hole,
    send,
    settle,
)


@pytest.fixture
def few_playouts(monkeypatch):
    """Quicker, and noisier, so that any two answers that could disagree do."""
    monkeypatch.setitem(PLAYOUTS_BY_ROUTE, "compiled", 400)


def follow_the_oracle(table):
    """Play a hole as the page does, a move at a time. Returns the options that were advised."""
    send(table, "oracle", type="always", on=True)
    consult(table)
    advised = []
    while not table.game.hole_over:
        if table.advice is None:
            send(table, "table", type="command", name="end_peek")
        else:
            *_, option = table.advice.mirrors[table.advice.best]
            advised.append(option)
            table.game.play(option)
        assert warning(table) is None
    return advised


@pytest.mark.parametrize(
    ("rules", "setting", "seed"),
    [
        (gw.Rules.card_golf(), {}, 32),
        (gw.Rules.card_golf(), {"by": "match", "opponents": "math"}, 1),
        (gw.Rules.card_golf(forced_flip=True, opening="choose"), {"by": "win"}, 2),
        (gw.Rules.classic(players=3), {"you": "pro"}, 3),
        (gw.Rules.classic(players=2, ending="call", last_turn=True, finisher_penalty=10), {}, 4),
    ],
)
def test_a_hole_played_on_the_oracles_advice_is_faultless(golf, few_playouts, rules, setting, seed):
    table = tutored(golf(rules, seed=seed))
    choose(table, **setting)
    advised = follow_the_oracle(table)
    in_a_cell = gw.review(table.game, playouts=400, **setting)
    assert set(in_a_cell.table["grade"]) == {"best"}

    for later in ({}, {"by": "net", "you": "easy", "opponents": "random"}):
        choose(table, **later)
        review = reviewed(table)
        lines = review["decisions"]
        assert review["comment"]["remark"].endswith("This hole was faultless.")
        assert {(each["Grade"], each["Loss"], each["Best"]) for each in lines} == {
            ("best", "–", "")
        }
        assert 1 < len(lines) == len(in_a_cell.table) <= len(advised)


def test_a_move_that_was_named_for_another_goal_is_not_marked_down(golf):
    table = golf(LAST_HOLE, seed=1)
    consult(table)
    assert "To win this hole, taking the 4" in str(table._oracle["advice"]["notes"])
    table.game.play("take C2")
    settle()
    assert gw.review(table.game).table["grade"][0] != "best"
    assert reviewed(table)["decisions"][0]["Grade"] == "best"


def test_the_review_follows_a_change_of_setting(golf, few_playouts):
    table = golf(finish_hole(gw.Game(seed=3)))
    before = reviewed(table)["sums"]
    choose(table, opponents="random")
    deal = gw.review(table.game, playouts=400, opponents="random").summary["deal"][0]
    assert reviewed(table)["sums"] != before
    assert reviewed(table)["sums"][0]["text"] == signed(deal, 1)


def grade_at_table(adviser, decision, advice):
    return GradedDecision(decision, advice, _recommended(adviser, decision, advice)).grade


@pytest.mark.parametrize("sharpens", [False, True])
def test_the_panel_the_tutor_and_the_review_give_one_reason(golf, sharpens):
    table = tutored(golf(OPEN_GAME, seed=1))
    choose(table, you="pro", opponents="easy")
    if sharpens:
        consult(table)
        send(table, "oracle", type="sharpen")
        answer(table)
    table.game.play("take A1")
    assert warning(table)
    reply(table, "tell")
    reason = warning(table)["reason"]
    reply(table, "take back")
    (option,) = (each for each in consult(table)["options"] if each["option"] == "take A1")
    assert option["reason"] == reason

    reply(table, "off")
    table.game.play("take A1")
    finish_hole(table.game)
    reviewed(table)
    assert browse(table, "pick", 0)["comment"]["reason"] == reason


def test_the_use_that_was_advised_for_a_rank_is_not_marked_down_when_it_comes(few_playouts):
    position, adviser = gw.Game(seed=32).position, Adviser()
    before = gw.oracle(position, 400, seed=0, you="random", opponents="random")
    adviser.recommend(before)
    disputed = 0
    for kind, use in before.best_uses.items():
        decision = Decision(position.replace(drawn=kind, history=None), use)
        later = gw.oracle(decision.position, 2000, seed=0)
        disputed += GradedDecision(decision, later).grade != "best"
        assert grade_at_table(adviser, decision, later) == "best"
    assert disputed > 0


@pytest.mark.parametrize(("pile", "is_good_take"), [("J 9", True), ("9 J", False)])
def test_a_slot_advised_with_the_discard_in_hand_excuses_only_a_good_take(pile, is_good_take):
    position, adviser = OPEN_GAME.replace(pile=pile), Adviser()
    game = gw.Game.from_position(position, seed=1)
    game.play("take")
    lucky = (gw.oracle(game.position, 1, seed=seed) for seed in range(50))
    adviser.recommend(next(advice for advice in lucky if advice.best == "place A2"))
    decision = Decision(position, "take A2", midway=game.position)
    grade = grade_at_table(adviser, decision, gw.oracle(position, 2000, seed=0))
    assert (grade == "best") == is_good_take
