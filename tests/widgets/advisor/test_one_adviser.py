"""The Oracle, the tutor and the review never disagree."""

import pytest

import golfwidget as gw
from golfwidget.advice import oracle as oracle_module
from golfwidget.advice.cast import PLAYOUTS_BY_ROUTE
from golfwidget.coach.decisions import Decision
from golfwidget.coach.grading import Judgement
from golfwidget.widgets.advisor import adviser
from tests.widgets.tables import (
    LAST_HOLE,
    OPEN_GAME,
    answer,
    choose,
    consult,
    finish_hole,
    remark,
    reviewed,
    send,
    settle,
    tutored,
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
            send(table, "table", do="end_look")
        else:
            *_, option = table.advice.mirrors[table.advice.best]
            advised.append(option)
            table.game.play(option)
        assert remark(table) is None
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
        assert review["picked"]["more"].endswith("This hole was faultless.")
        assert [line["played"] for line in lines] == [line["best"] for line in lines]
        assert {(line["grade"], line["loss"]) for line in lines} == {("best", "–")}
        assert 1 < len(lines) == len(in_a_cell.table) <= len(advised)


def test_the_tutor_and_the_review_use_the_oracles_own_answer(golf, monkeypatch):
    table = tutored(golf(OPEN_GAME, seed=1))
    choose(table, you="pro", opponents="easy")
    consult(table)
    send(table, "oracle", type="sharpen")
    row = next(row for row in answer(table)["ranking"]["rows"] if row["option"] == "take A1")
    with monkeypatch.context() as patch:
        patch.setattr(oracle_module, "stream", None)
        table.game.play("take A1")
        assert row["gap_text"] in remark(table)["words"]
    with table.game.lock:
        finish_hole(table.game)
    reviewed(table)
    step = {"type": "pick", "number": 0}
    send(table, "coach", type="browse", serial=table._coach["serial"], step=step)
    assert row["gap_text"] in table._coach["walkthrough"]["picked"]["more"]


def test_a_move_that_was_named_for_another_goal_is_not_marked_down(golf):
    table = golf(LAST_HOLE, seed=1)
    consult(table)
    assert "“take C2” is better" in table._oracle["other_goals"]
    table.game.play("take C2")
    settle()
    assert gw.review(table.game).table["grade"][0] != "best"
    assert reviewed(table)["decisions"][0]["grade"] == "best"


def test_the_use_that_was_advised_for_a_rank_is_not_marked_down_when_it_comes(few_playouts):
    position, one = gw.Game(seed=32).position, adviser.Adviser()
    before = gw.oracle(position, 400, seed=0, you="random", opponents="random")
    one.recommend(before)
    disputed = 0
    for kind, use in before.draws[["rank", "best"]].to_numpy():
        drawn = position.replace(drawn=kind, history=None)
        later = gw.oracle(drawn, 2000, seed=0)
        disputed += Judgement(Decision(1, drawn, use, 2), later).cost.grade != "best"
        assert one.judge(Decision(1, drawn, use, 2), later).cost.grade == "best"
    assert disputed > 0


def test_the_review_follows_a_change_of_setting(golf, few_playouts):
    table = golf(finish_hole(gw.Game(seed=3)))
    before = reviewed(table)["sums"]
    choose(table, opponents="random")
    deal = gw.review(table.game, playouts=400, opponents="random").summary["deal"][0]
    assert reviewed(table)["sums"] != before
    assert reviewed(table)["sums"][0]["text"] == f"−{-deal:.1f}"


def test_a_slot_advised_with_the_discard_in_hand_is_not_marked_down_but_a_bad_take_is():
    def grade(position, played, slot_advice):
        one, advice = adviser.Adviser(), gw.oracle(position, 2000, seed=0)
        one.recommend(slot_advice)
        return one.judge(Decision(1, position, played, 2, slot_advice.position), advice).cost.grade

    for pile, expected in [("J 9", {"best"}), ("9 J", {"inaccuracy", "mistake", "blunder"})]:
        position = OPEN_GAME.replace(pile=pile)
        game = gw.Game.from_position(position, seed=1)
        game.play("take")
        lucky = (gw.oracle(game.position, 1, seed=seed) for seed in range(50))
        slot_advice = next(advice for advice in lucky if advice.best == "place A2")
        assert grade(position, "take A2", slot_advice) in expected
