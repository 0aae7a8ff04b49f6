import json
import re

import altair as alt
import pytest

import golfwidget as gw
from golfwidget.engine.game import HoleRecord
from golfwidget.widgets.coach.messages import CoachState
from golfwidget.widgets.messages import fits
from golfwidget.widgets.scheduler import Job
from tests.widgets.tables import (
    MEMORY_GAME,
    OPEN_GAME,
    answer,
    consult,
    finish_hole,
    finished_game,
    open_panel,
    remark,
    reviewed,
    send,
    settle,
    tutored,
)


def ask(table, **step):
    send(table, "coach", type="browse", serial=table._coach["serial"], step=step)
    return table._coach["walkthrough"]["picked"]


def blundered():
    game = gw.Game.from_position(OPEN_GAME, seed=1)
    game.play("take A1")
    return finish_hole(game)


def test_one_click_reviews_the_match_and_opens_on_the_last_holes_worst_decision(golf, monkeypatch):
    monkeypatch.setattr(Job, "frame_is_due", lambda job: True)
    table, progress = golf(finished_game(holes=2)), []
    table.observe(lambda change: progress.append(change.new["progress"]), "_coach")
    study, rows = reviewed(table), gw.review(table.game).table
    assert [hole["hole"] for hole in study["holes"]] == [1, 2]
    assert study["picked"]["index"] == rows[rows["hole"] == 2]["loss"].idxmax()
    assert study["picked"]["on_felt"]
    assert [line["grade"] for line in study["decisions"]] == list(rows[rows["hole"] == 2]["grade"])
    assert any(share and share < 1 for share in progress)
    alt.Root.validate(study["course"]["spec"])
    assert study["picked"]["why"] != ""
    assert fits(json.loads(json.dumps(table._coach, allow_nan=False)), CoachState)


def test_the_hole_in_play_is_never_reviewed_nor_covered_unasked(golf):
    table = golf(seed=1)
    table.game.play("draw")
    open_panel(table, "coach")
    assert table._coach["message"].startswith("Finish a hole")

    game = finished_game(seats=["Ana", "Ben"])
    game.next_hole()
    for option in ("take A1", "take A1", "draw"):
        game.play(option)
    study = reviewed(golf(game))
    assert ([hole["hole"] for hole in study["holes"]], study["picked"]["on_felt"]) == ([1], False)


def test_trying_again_hides_the_answer_grades_the_try_and_leaves_the_game_alone(golf):
    game = blundered()
    table, record, index, best = golf(game), HoleRecord.of(game.holes[0]), 0, "take B2"
    reviewed(table)
    assert ask(table, type="pick", number=index)["lit"] == best

    picked = ask(table, type="try", on=True)
    assert best not in json.dumps([picked, table._coach["walkthrough"]["decisions"][index]])
    assert ask(table, type="move", move="place A1") == picked
    assert ask(table, type="move", move="take")["board"]["hand"] is not None
    assert ask(table, type="move", move="place B2")["grade"] == "best"
    assert HoleRecord.of(table.game.holes[0]) == record


def test_a_failed_try_keeps_the_answer_back_and_can_be_undone(golf):
    table = golf(blundered())
    reviewed(table)
    ask(table, type="pick", number=0)
    fresh = ask(table, type="try", on=True)
    assert not fresh["can_undo"]
    assert ask(table, type="move", move="take")["can_undo"]
    failed = ask(table, type="move", move="place A2")
    assert (failed["can_undo"], failed["why"], "B2" in failed["more"]) == (True, "", False)
    assert ask(table, type="try", on=True) == fresh


def test_the_reviewed_position_comes_with_its_own_line_and_card_count(golf):
    table = golf(blundered())
    reviewed(table)
    picked, position = ask(table, type="pick", number=0), gw.review(table.game).positions[0]
    assert picked["line"] == repr(position) != table._table["line"]
    assert {each["kind"]: each["count"] for each in picked["unseen"]} == position.unseen


def test_a_move_uncovers_the_game_and_an_undo_withdraws_the_review(golf):
    table = golf(finished_game(seats=["Ana", "Ben"]))
    reviewed(table)
    table.game.next_hole()
    assert not table._coach["walkthrough"]["picked"]["on_felt"]
    table.game.undo()
    assert table._coach["walkthrough"] is None


def test_another_seat_can_be_reviewed(golf):
    table = golf(finished_game())
    reviewed(table)
    send(table, "coach", type="review", seat=1)
    settle()
    lines = table._coach["walkthrough"]["decisions"]
    assert [line["played"] for line in lines] == list(gw.review(table.game, 1).table["played"])


def test_stale_and_malformed_messages_change_nothing(golf):
    table = golf(finished_game())
    reviewed(table)
    before, serial = table._coach, table._coach["serial"]
    for message in [
        {"type": "browse", "step": {"type": "pick", "number": 0}, "serial": serial - 1},
        {"type": "browse", "step": {"type": "pick", "number": -1}, "serial": serial},
        {"type": "browse", "step": {"type": "pick", "number": "0"}, "serial": serial},
        {"type": "browse", "step": {"type": "hole", "number": 7}, "serial": serial},
        {"type": "browse", "step": {"type": "move", "move": "draw"}, "serial": serial},
        {"type": "review", "seat": 2},
        {"type": "take back"},
        {"type": "tutor", "on": 1},
    ]:
        send(table, "coach", **message)
        assert table._coach == before, message


@pytest.mark.parametrize("moves", [["take A1"], ["take", "place A1"]])
def test_the_tutor_stops_a_blunder_and_takes_all_of_it_back(golf, moves):
    table = tutored(golf(OPEN_GAME, seed=1))
    before = table.game.position
    for move in moves:
        table.game.play(move)
    said = remark(table)
    assert (said["grade"], said["better"], said["why"]) == ("blunder", "", "")
    assert table._table["panel"] == "coach"
    assert len(table.game.holes[0].plays) == len(moves)
    assert table._table["prompt"]["what"] == "Waiting for the tutor…"

    send(table, "coach", type="tell")
    assert table._coach["tutor"]["remark"]["better"] == "Better: Take the 9 and put it in B2."
    assert "9" in remark(table)["why"]
    send(table, "coach", type="take back")
    assert table.game.position == before
    assert (table._coach["tutor"]["remark"], table._table["panel"]) == (None, None)
    assert table.game.holes[0].marks == {"advice", "undo"}


@pytest.mark.parametrize(
    "reply",
    [
        {"to": "coach", "type": "play on"},
        {"to": "coach", "type": "tutor", "on": False},
        {"to": "table", "do": "panel", "name": None},
    ],
)
def test_the_bots_play_on_once_the_tutor_is_waved_away(golf, reply):
    table = tutored(golf(OPEN_GAME, seed=1))
    table.game.play("take A1")
    assert remark(table)
    send(table, **reply)
    settle()
    assert table.game.turn == 0
    assert table._coach["tutor"]["remark"] is None


def test_the_tutor_lets_a_good_move_pass(golf):
    table = tutored(golf(OPEN_GAME, seed=1))
    table.game.play("take B2")
    settle()
    assert table.game.turn == 0
    assert (table._table["panel"], table.game.holes[0].marks) == (None, set())


def test_always_on_advises_again_after_take_it_back(golf):
    table = tutored(golf(OPEN_GAME, seed=1))
    send(table, "oracle", type="always", on=True)
    before = consult(table)
    table.game.play("take A1")
    assert remark(table)
    send(table, "coach", type="take back")
    assert (answer(table), table._table["panel"]) == (before, "oracle")


@pytest.mark.parametrize(("seats", "remember"), [(["You", "house"], False), (["Ana", "Ben"], True)])
def test_the_tutor_names_no_card_that_lies_face_down(golf, seats, remember):
    table = tutored(golf(MEMORY_GAME.replace(drawn="7"), seats, seed=1))
    send(table, "table", do="sit_down")
    send(table, "table", do="remember", on=remember)
    table.game.play("place B1")
    assert remark(table)
    send(table, "coach", type="tell")
    said = remark(table)
    assert said["better"] == "Better: “dump”."
    assert said["why"] != ""
    assert not re.search(r"queen|\b(the|your|a) 7\b", said["why"])


def test_a_try_offers_the_moves_that_have_no_card_under_the_tables_own_names(golf):
    rules = gw.Rules.classic(players=2, ending="call", last_turn=True, opening_cards=0)
    labels = [action["label"] for action in golf(rules, seed=1)._table["actions"]]
    table = golf(finished_game(rules=rules))
    reviewed(table)
    ask(table, type="pick", number=0)
    assert [call["label"] for call in ask(table, type="try", on=True)["calls"]] == labels
    assert ask(table, type="move", move="golf")["grade"]


def test_a_try_can_end_by_turning_up_nothing(golf):
    start = OPEN_GAME.replace(rules=gw.Rules.card_golf(flip="may"), drawn="Q")
    game = gw.Game.from_position(start, seed=1)
    game.play("place A1")
    table = golf(finish_hole(game))
    reviewed(table)
    ask(table, type="pick", number=0)
    assert ask(table, type="try", on=True)["calls"] == []
    (call,) = ask(table, type="move", move="dump")["calls"]
    assert call["label"] == "Turn up nothing"
    assert ask(table, type="move", move=call["move"])["grade"]


def test_the_mistakes_are_practised_worst_first_and_only_a_first_try_scores(golf):
    table = golf(blundered())
    rows = gw.review(table.game).table.query("loss >= 1").sort_values("loss", ascending=False)
    assert len(rows) > 1
    assert reviewed(table)["picked"]["offer"] == f"Practise {len(rows)} mistakes"
    for number, (index, row) in enumerate(rows.iterrows(), start=1):
        picked = ask(table, type="practise")
        assert (picked["index"], picked["lit"], picked["offer"]) == (index, None, "")
        assert picked["practice"].startswith(f"Puzzle {number} of {len(rows)}")
        if number == 1:
            assert ask(table, type="move", move=row["played"])["lit"] == row["best"]
            ask(table, type="try", on=True)
        picked = ask(table, type="move", move=row["best"])
    assert picked["practice"] == f"Final score: {len(rows) - 1} of {len(rows)}"
    assert ask(table, type="practise")["practice"] == f"Puzzle 1 of {len(rows)}"
    assert ask(table, type="back")["practice"] == ""
