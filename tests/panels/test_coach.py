import json

import altair as alt
import pytest

import golfwidget as gw
from golfwidget.engine.game import HoleRecord
from tests.panels.tables import OPEN_GAME, finished_game, open_panel, send, until


def reviewed(table):
    open_panel(table, "coach")
    return until(lambda: table._coach["study"])


def ask(table, **message):
    send(table, "coach", serial=table._coach["serial"], **message)
    return table._coach["study"]["picked"]


def tutored(golf, *arguments):
    table = golf(*arguments, seed=1)
    send(table, "coach", type="tutor", on=True)
    gw.oracle(table.game.position, playouts=1)  # The bots do not wait for a compiling tutor.
    return table


def test_one_click_reviews_the_match_and_opens_on_the_last_holes_worst_decision(golf):
    table, progress = golf(finished_game(holes=2)), []
    table.observe(lambda change: progress.append(change.new["progress"]), "_coach")
    study, rows = reviewed(table), gw.review(table.game).table
    assert [hole["hole"] for hole in study["holes"]] == [1, 2]
    assert study["picked"]["index"] == rows[rows["hole"] == 2]["loss"].idxmax()
    assert study["picked"]["onFelt"]
    assert [line["grade"] for line in study["decisions"]] == list(rows[rows["hole"] == 2]["grade"])
    assert any(share and share < 1 for share in progress)
    alt.Root.validate(study["spec"])
    json.dumps(table._coach, allow_nan=False)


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
    assert ([hole["hole"] for hole in study["holes"]], study["picked"]["onFelt"]) == ([1], False)


def test_trying_again_hides_the_answer_grades_the_try_and_leaves_the_game_alone(golf):
    game = gw.Game.from_position(OPEN_GAME, seed=1)
    game.play("take A1")
    while not game.hole_over:
        game.play(gw.bots.house(game.position))
    table, record, index, best = golf(game), HoleRecord.of(game.holes[0]), 0, "take B2"
    reviewed(table)
    assert ask(table, type="pick", index=index)["lit"] == best

    picked = ask(table, type="try", on=True)
    assert best not in json.dumps([picked, table._coach["study"]["decisions"][index]])
    assert ask(table, type="move", move="place A1") == picked
    assert ask(table, type="move", move="take")["board"]["hand"] is not None
    assert ask(table, type="move", move="place B2")["grade"] == "best"
    assert HoleRecord.of(table.game.holes[0]) == record


def test_a_move_uncovers_the_game_and_an_undo_withdraws_the_review(golf):
    table = golf(finished_game(seats=["Ana", "Ben"]))
    reviewed(table)
    table.game.next_hole()
    assert not table._coach["study"]["picked"]["onFelt"]
    table.game.undo()
    assert table._coach["study"] is None


def test_another_seat_can_be_reviewed(golf):
    table = golf(finished_game())
    reviewed(table)
    send(table, "coach", type="seat", seat=1)
    lines = until(lambda: table._coach["study"])["decisions"]
    assert [line["played"] for line in lines] == list(gw.review(table.game, 1).table["played"])


def test_stale_and_malformed_messages_change_nothing(golf):
    table = golf(finished_game())
    reviewed(table)
    before, serial = table._coach, table._coach["serial"]
    for message in [
        {"type": "pick", "index": 0, "serial": serial - 1},
        {"type": "pick", "index": -1, "serial": serial},
        {"type": "pick", "index": "0", "serial": serial},
        {"type": "hole", "hole": 7, "serial": serial},
        {"type": "move", "move": "draw", "serial": serial},
        {"type": "seat", "seat": 2},
        {"type": "take back"},
        {"type": "tutor", "on": 1},
    ]:
        send(table, "coach", **message)
        assert table._coach == before, message


@pytest.mark.parametrize("moves", [["take A1"], ["take", "place A1"]])
def test_the_tutor_stops_a_blunder_and_takes_all_of_it_back(golf, moves):
    table = tutored(golf, OPEN_GAME)
    before = table.game.position
    for move in moves:
        table.game.play(move)
    remark = until(lambda: table._coach["tutor"]["remark"])
    assert (remark["grade"], remark["better"], table._table["panel"]) == ("blunder", "", "coach")
    assert len(table.game.holes[0].plays) == len(moves)
    assert table._table["prompt"]["what"] == "Waiting for the tutor…"

    send(table, "coach", type="tell")
    assert table._coach["tutor"]["remark"]["better"] == "Better: Take the 9 and put it in B2."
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
    table = tutored(golf, OPEN_GAME)
    table.game.play("take A1")
    until(lambda: table._coach["tutor"]["remark"])
    send(table, **reply)
    until(lambda: table.game.turn == 0)
    assert table._coach["tutor"]["remark"] is None


def test_the_tutor_lets_a_good_move_pass(golf):
    table = tutored(golf, OPEN_GAME)
    table.game.play("take B2")
    until(lambda: table.game.turn == 0)
    assert (table._table["panel"], table.game.holes[0].marks) == (None, set())
