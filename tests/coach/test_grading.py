from dataclasses import replace
from types import SimpleNamespace

import pytest

import golfwidget as gw
from golfwidget.advice.oracle import answer
from golfwidget.advice.question import OracleOptions, Question
from golfwidget.coach.decisions import Decision, decisions
from golfwidget.coach.grading import FIRST_LOOK, GradedDecision, cost_of, cost_range, settle
from tests.widgets.tables import OPEN_GAME, finished_game

DEFAULTS = OracleOptions(seed=0)
# Against the House a 6 goes best over your own 4, but against a strong player it is discarded.
TRAP = gw.Position(
    gw.Rules.card_golf(),
    ["K 9 3 / 4 9 ?", "5 ? ? / 5 2 ?"],
    pile="8 4 7 J 10 Q",
    drawn="6",
    round=4,
)
SAFE_MATCH = gw.Position(
    gw.Rules.card_golf(),
    ["K 7 2 / ? 7 K", "A ? K / ? K ?"],
    pile="8 9 Q 6 4 Q 9 Q 8 5 A",
    round=8,
    totals=[26, 78],
    holes_left=2,
)


def graded(position, played, **options):
    question = Question(position, replace(DEFAULTS, **options))
    return GradedDecision(Decision(position, played), settle(question, played))


@pytest.mark.parametrize(("by", "opponents"), [("net", "pro"), ("win", "house")])
def test_stopping_early_gives_the_full_answers_grades_from_far_fewer_playouts(by, opponents):
    game, spent, whole = finished_game(holes=2), 0, 0
    for decision in (*decisions(game, 1, 0), *decisions(game, 2, 0)):
        question = Question(decision.position, replace(DEFAULTS, by=by, opponents=opponents))
        early, full = settle(question, decision.played), answer(question)
        ours, theirs = early.rows[decision.played], full.rows[decision.played]
        assert early.best == full.best
        assert cost_of(early, decision.played).grade == cost_of(full, decision.played).grade
        assert abs(ours.gap - theirs.gap) <= 1.5 * ours.gap_margin
        if early.playouts == full.playouts:
            assert ours.gap == theirs.gap
        spent += early.playouts * len(early.mirrors)
        whole += full.playouts * len(full.mirrors)
    assert spent < whole / 3


def test_a_clear_blunder_takes_one_look():
    blunder = graded(OPEN_GAME, "take A1")
    assert (blunder.grade, settle(blunder.question, "take A1").playouts) == ("blunder", FIRST_LOOK)
    assert blunder.remark.startswith("It gives away")


def test_a_seed_gives_one_review_however_many_threads_there_are(monkeypatch):
    tables = []
    for threads in "13":
        monkeypatch.setenv("GOLFWIDGET_THREADS", threads)
        tables.append(gw.review(finished_game(seats=["Ana", "Ben"])).table)
    assert tables[0].equals(tables[1])


def test_a_loss_is_the_gap_on_shared_deals_once_that_clears_its_margin():
    advice = gw.oracle(gw.Game(seed=1).position, 200, seed=0)
    rows = list(advice.rows.values())
    assert any(0 < row.gap <= row.gap_margin for row in rows)
    assert all(cost_of(advice, r.option).loss == r.gap * (r.gap > r.gap_margin) for r in rows)


def test_against_a_simple_bot_neither_the_best_move_nor_the_sound_one_is_marked_down():
    best, sound, bad = (
        graded(TRAP, o, opponents="house") for o in ("place A2", "dump", "place A1")
    )
    assert (best.grade, best.is_first_choice) == ("best", True)
    assert (sound.grade, sound.is_sound, sound.best) == ("best", True, "place A2")
    assert cost_of(answer(sound.question), "dump").size > 0
    assert bad.cost.size > 1
    against_pro = graded(TRAP, "place A2")
    assert (against_pro.grade, against_pro.best) == ("fine", "dump")


@pytest.mark.parametrize("played", ["take A2", "take C1", "take A1"])
def test_a_settled_goal_is_graded_by_points(played):
    for_match, for_points = graded(SAFE_MATCH, played, by="match"), graded(SAFE_MATCH, played)
    assert (for_match.cost.chance, for_match.grade) == (0, for_points.grade)
    assert "%" not in for_match.remark


def test_a_gap_that_may_end_within_the_full_answers_margin_is_not_yet_a_sure_loss():
    row = SimpleNamespace(gap=0.137, gap_margin=0.122, behind=0.137, behind_margin=0.122)
    question = SimpleNamespace(playouts=50_000)
    advice = SimpleNamespace(rows={"draw": row}, playouts=32_768, question=question, by="net")
    advice.position = OPEN_GAME
    assert [cost.grade for cost in cost_range(advice, "draw")] == ["best", "fine"]
