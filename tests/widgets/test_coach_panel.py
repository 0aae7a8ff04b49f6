import json
import re

import altair as alt
import msgspec
import pytest

import golfwidget as gw
from golfwidget.advice.explanation import label
from golfwidget.engine.game import HoleRecord
from golfwidget.widgets import coach_panel
from golfwidget.widgets.coach_panel import CoachState
from golfwidget.widgets.scheduler import Job
from tests.widgets.coaching import browse, reply, reviewed, tutored, warning
from tests.widgets.tables import (
    MEMORY_GAME,
    OPEN_GAME,
    answer,
    consult,
    finish_hole,
    finished_game,
    open_panel,
    send,
    settle,
)


def blundered():
    game = gw.Game.from_position(OPEN_GAME, seed=1)
    game.play("take A1")
    return finish_hole(game)


def test_one_click_reviews_the_match_and_opens_on_the_last_holes_worst_decision(golf, monkeypatch):
    monkeypatch.setattr(Job, "frame_is_due", lambda job: True)
    table, progress = golf(finished_game(holes=2)), []
    table.observe(lambda change: progress.append(change.new["progress"]), "_coach")
    review, rows = reviewed(table), gw.review(table.game).table
    assert [hole for hole, _ in review["holes"]] == [1, 2]
    assert review["picked"] == rows[rows["hole"] == 2]["loss"].argmax()
    assert review["position"]
    assert [line["Grade"] for line in review["decisions"]] == list(rows[rows["hole"] == 2]["grade"])
    assert any(share and share < 1 for share in progress)
    alt.Root.validate(review["timeline"]["spec"])
    assert review["comment"]["reason"]["parts"]
    msgspec.convert(json.loads(json.dumps(table._coach, allow_nan=False)), CoachState)
    assert "over 2 holes. Assumes you play on like the math bot" in review["notes"]
    *parts, net = (float(each["text"].replace("−", "-")) for each in review["sums"])
    assert sum(parts) == pytest.approx(net)


def test_the_latest_hole_can_be_read_while_the_earlier_ones_are_graded(golf):
    table, states = golf(finished_game(holes=2)), []
    table.observe(lambda change: states.append(change.new), "_coach")
    reviewed(table)
    early = next(state for state in states if state["review"])
    assert (early["message"], len(early["review"]["holes"])) == ("Going over hole 1…", 1)
    assert early["review"]["comment"] == states[-1]["review"]["comment"]


def test_the_hole_in_play_is_never_reviewed_nor_covered_unasked(golf):
    table = golf(seed=1)
    table.game.play("draw")
    open_panel(table, "coach")
    assert table._coach["message"].startswith("Finish a hole")

    game = finished_game(seats=["Ana", "Ben"])
    game.next_hole()
    for option in ("take A1", "take A1", "draw"):
        game.play(option)
    review = reviewed(golf(game))
    assert ([hole for hole, _ in review["holes"]], review["position"]) == ([1], None)


def test_trying_again_hides_the_answer_grades_the_try_and_leaves_the_game_alone(golf):
    game = blundered()
    table, record, index, best = golf(game), HoleRecord.of(game.holes[0]), 0, "take B2"
    reviewed(table)
    assert browse(table, "pick", index)["position"]["lit"] == best

    picked = browse(table, "try")
    assert (picked["position"]["lit"], picked["comment"]["reason"]) == (None, None)
    assert "B2" not in str([picked["comment"], table._coach["review"]["decisions"][index]])
    assert browse(table, "move", "place A1") == picked
    assert browse(table, "move", "take")["position"]["board"]["hand"] is not None
    assert browse(table, "move", "place B2")["comment"]["grade"] == "best"
    assert HoleRecord.of(table.game.holes[0]) == record


def test_a_failed_try_keeps_the_answer_back_and_can_be_undone(golf):
    table = golf(blundered())
    reviewed(table)
    browse(table, "pick", 0)
    fresh = browse(table, "try")
    assert not fresh["position"]["can_undo"]
    assert browse(table, "move", "take")["position"]["can_undo"]
    failed = browse(table, "move", "place A2")
    assert (failed["position"]["can_undo"], failed["position"]["lit"]) == (True, "take A2")
    assert failed["comment"]["remark"].startswith("It gives away")
    assert "B2" not in str(failed["comment"])
    assert browse(table, "try") == fresh


def test_the_reviewed_position_comes_with_its_own_line_and_card_count(golf):
    table = golf(blundered())
    reviewed(table)
    picked, position = browse(table, "pick", 0), gw.review(table.game).positions[0]
    assert picked["position"]["line"] == repr(position) != table._table["code"]
    assert {each["kind"]: each["count"] for each in picked["position"]["unseen"]} == position.unseen


def test_a_move_uncovers_the_game_and_an_undo_withdraws_the_review(golf):
    table = golf(finished_game(seats=["Ana", "Ben"]))
    reviewed(table)
    table.game.next_hole()
    assert not table._coach["review"]["position"]
    table.game.undo()
    assert table._coach["review"] is None


def test_a_saved_notebook_keeps_an_open_review_even_among_people_with_secrets(golf):
    table = golf(finished_game(rules=gw.Rules.classic(players=2), seats=["Ana", "Ben"]))
    review, parts = reviewed(table), table._picture()
    words = " ".join(getattr(part, "text", "") for part in parts)
    assert "Review of Ana, hole 1" in words
    assert review["comment"]["headline"] in words
    assert "no picture" not in words
    assert len([part for part in parts if hasattr(part, "rows")][-1].rows) == len(
        review["decisions"]
    )


def test_the_tutor_cannot_take_back_a_move_that_has_shown_every_card(golf):
    rules = gw.Rules.card_golf(last_turn=False)
    table = tutored(golf(gw.Position(rules, ["Q J ? / 9 8 7", "K A ? / K A ?"], pile="Q"), seed=1))
    table.game.play("take C1")
    assert warning(table)
    reply(table, "take back")
    assert (table._coach["tutor"]["can_take_back"], table.game.hole_over) == (False, True)


def test_another_seat_can_be_reviewed(golf):
    table = golf(finished_game())
    reviewed(table)
    send(table, "coach", type="seat", seat=1)
    settle()
    lines = table._coach["review"]["decisions"]
    review = gw.review(table.game, 1)
    moves = zip(review.table["played"], review.positions, strict=True)
    assert [line["Played"] for line in lines] == [label([move], at) for move, at in moves]


def test_stale_and_malformed_messages_change_nothing(golf):
    table = golf(finished_game())
    reviewed(table)
    before = table._coach
    for message in [
        {"type": "browse", "step": "pick", "value": -1},
        {"type": "browse", "step": "pick", "value": "0"},
        {"type": "browse", "step": "hole", "value": 7},
        {"type": "browse", "step": "move", "value": "draw"},
        {"type": "seat", "seat": 2},
        {"type": "tutor", "answer": "take back"},
        {"type": "tutor", "answer": 1},
    ]:
        send(table, "coach", **message)
        assert table._coach == before, message


@pytest.mark.parametrize("moves", [["take A1"], ["take", "place A1"]])
def test_the_tutor_stops_a_blunder_and_takes_all_of_it_back(golf, moves):
    table = tutored(golf(OPEN_GAME, seed=1))
    before = table.game.position
    for move in moves:
        table.game.play(move)
    said = warning(table)
    assert (said["grade"], said["reason"]) == ("blunder", None)
    assert said["headline"] == "Played: take the 9 and place it over the king (A1)"
    assert table._coach["tutor"]["note"].startswith("Assumes")
    assert table._table["panel"] == "coach"
    assert len(table.game.holes[0].plays) == len(moves)
    assert table._table["what"] == "Waiting for the tutor…"

    reply(table, "tell")
    assert warning(table)["remark"] == "Better: take the 9 and place it over face-down B2."
    assert "9" in warning(table)["reason"]["sentence"]
    reply(table, "take back")
    assert table.game.position == before
    assert (table._coach["tutor"]["warning"], table._table["panel"]) == (None, None)
    assert table.game.holes[0].marks == {"advice", "undo"}


@pytest.mark.parametrize(
    "message",
    [
        {"to": "coach", "type": "tutor", "answer": "play on"},
        {"to": "coach", "type": "tutor", "answer": "off"},
        {"to": "table", "type": "panel", "name": None},
    ],
)
def test_the_bots_play_on_once_the_tutor_is_waved_away(golf, message):
    table = tutored(golf(OPEN_GAME, seed=1))
    table.game.play("take A1")
    assert warning(table)
    send(table, **message)
    settle()
    assert table.game.turn == 0
    assert table._coach["tutor"]["warning"] is None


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
    assert warning(table)
    reply(table, "take back")
    assert (answer(table), table._table["panel"]) == (before, "oracle")


@pytest.mark.parametrize(("seats", "remember"), [(["You", "house"], False), (["Ana", "Ben"], True)])
def test_the_tutor_names_no_card_that_lies_face_down(golf, seats, remember):
    table = tutored(golf(MEMORY_GAME.replace(drawn="7"), seats, seed=1))
    send(table, "table", type="command", name="sit_down")
    send(table, "table", type="remember", on=remember)
    table.game.play("place B1")
    assert warning(table)
    reply(table, "tell")
    said = warning(table)
    assert re.match(r"Better: \w+ the card", said["remark"])
    assert said["reason"]["lead"]
    assert not re.search(r"queen|\b(the|your|a) 7\b", str(said))


def test_a_try_offers_the_moves_that_have_no_card_under_the_tables_own_names(golf):
    rules = gw.Rules.classic(players=2, ending="call", last_turn=True, opening_cards=0)
    labels = [action["label"] for action in golf(rules, seed=1)._table["actions"]]
    table = golf(finished_game(rules=rules))
    reviewed(table)
    browse(table, "pick", 0)
    assert [call["label"] for call in browse(table, "try")["position"]["buttons"]] == labels
    assert browse(table, "move", "golf")["comment"]["grade"]


def test_a_try_can_end_by_turning_up_nothing(golf):
    start = OPEN_GAME.replace(rules=gw.Rules.card_golf(flip="may"), drawn="Q")
    game = gw.Game.from_position(start, seed=1)
    game.play("place A1")
    table = golf(finish_hole(game))
    reviewed(table)
    browse(table, "pick", 0)
    assert browse(table, "try")["position"]["buttons"] == []
    (call,) = browse(table, "move", "dump")["position"]["buttons"]
    assert call["label"] == "Turn up nothing"
    assert browse(table, "move", call["move"])["comment"]["grade"]


def test_the_mistakes_are_practised_worst_first_and_only_a_first_try_scores(golf):
    table = golf(blundered())
    rows = gw.review(table.game).table.query("loss >= 1").sort_values("loss", ascending=False)
    assert len(rows) > 1
    assert reviewed(table)["buttons"][-1] == (f"Practise {len(rows)} mistakes", "practise")
    for number, (index, row) in enumerate(rows.iterrows(), start=1):
        picked = browse(table, "practise")
        assert picked["picked"] == index
        assert (picked["position"]["lit"], picked["position"]["go_on"]) == (None, "")
        assert picked["position"]["title"].startswith(f"Puzzle {number} of {len(rows)}")
        if number == 1:
            assert browse(table, "move", row["played"])["position"]["lit"] == row["best"]
            browse(table, "try")
        picked = browse(table, "move", row["best"])
    assert picked["position"]["title"] == f"Final score: {len(rows) - 1} of {len(rows)}"
    assert browse(table, "practise")["position"]["title"] == f"Puzzle 1 of {len(rows)}"
    assert browse(table, "back")["buttons"][-1] == ("Show the position", "pick")


def test_the_tutor_lets_the_sound_move_pass_against_a_simple_bot(golf):
    position = gw.Position(
        gw.Rules.card_golf(),
        ["3 2 ? / 4 ? A", "A 7 3 / A ? K"],
        pile="8 Q 10 J 5 J 7",
        drawn="7",
        round=5,
    )
    table = tutored(golf(position, ["You", "house"], seed=1))
    assert gw.oracle(table.game.position, 4000, seed=0).rows["place C1"].gap > 2
    table.game.play("place C1")
    assert warning(table) is None
    finish_hole(table.game)
    reviewed(table)
    comment = browse(table, "pick", 0)["comment"]
    assert (comment["grade"], comment["remark"][:22]) == ("best", "This is the sound move")


@pytest.mark.parametrize(("played", "is_kept"), [("take B2", False), ("take A1", True)])
def test_the_tutor_runs_all_the_playouts_only_for_a_move_that_it_warns_of(golf, played, is_kept):
    table = tutored(golf(OPEN_GAME, seed=1))
    position = table.game.position
    table.game.play(played)
    assert bool(warning(table)) == is_kept
    assert bool(table._panels["coach"]._adviser.known(position)) == is_kept


def test_a_review_that_is_no_longer_wanted_stops_at_its_next_decision(golf, monkeypatch):
    table, asked = golf(finished_game()), []

    def settle_and_undo(question, played):
        asked.append(played)
        table.game.undo()
        return original(question, played)

    original = coach_panel.settle
    monkeypatch.setattr(coach_panel, "settle", settle_and_undo)
    assert reviewed(table) is None
    assert (len(asked), table._coach["message"][:13]) == (1, "Finish a hole")
