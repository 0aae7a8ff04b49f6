import copy
import pickle
import subprocess
import sys
from typing import get_args, get_type_hints

import pytest

import golfwidget as gw
from golfwidget.engine.game import hooks
from golfwidget.widgets.table.messages import Command

CALL = gw.Rules.card_golf(ending="call", last_turn=False)


def test_the_default_table_is_you_against_the_house(sit):
    you = sit(seed=1)
    assert [seat["name"] for seat in you.state["board"]["seats"]] == ["You", "House"]
    assert you.game.rules == gw.Rules.card_golf()
    assert you.prompt.startswith("Your turn: Draw a card, or take the ")


def test_a_table_needs_none_of_the_heavy_libraries():
    code = "import sys, golfwidget; golfwidget.Golf(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numba", "pandas", "altair"} & set(loaded)


def test_only_legal_targets_are_offered(sit):
    you = sit(seed=1)
    placements = [f"place {slot}" for slot in you.game.rules.slots]
    assert you.targets == ["draw", "take"]
    you.click("draw")
    assert you.targets == ["dump", *placements]
    you.click("dump", "take")
    assert you.targets == placements


def test_a_forced_flip_offers_only_face_down_cards(sit):
    you = sit(gw.Rules.card_golf(forced_flip=True), seed=1)
    you.click("draw", "dump")
    assert you.targets == [f"flip {s['slot']}" for s in you.own["slots"] if s["lies"] == "down"]
    assert len(you.targets) == 4


def test_a_move_from_a_cell_shows_at_once(sit):
    you = sit(seed=1)
    you.game.play("draw")
    assert you.state["board"]["hand"]["card"]["rank"] == you.game.position.drawn.rank
    assert you.state["motions"] == [("stock", "hand")]


def test_points_showing_cancel_finished_pairs(sit):
    position = gw.Position(gw.Rules.card_golf(), ["8 JK 4 / 8 ? 9", "? ? ? / ? ? ?"], pile="3")
    you = sit(position)
    columns = [(column["points"], bool(column["match"])) for column in you.own["columns"]]
    assert columns == [(0, True), (-2, False), (13, False)]
    assert [seat["points"] for seat in you.state["board"]["seats"]] == [11, None]


def test_the_reveal_shows_sums_wild_cards_and_the_penalty(sit):
    rules = CALL.replace(wild=["2"], finisher_penalty=10)
    you = sit(gw.Position(rules, ["8 JK 4 / 2 K 9", "K K A / A 3 A"], pile="3"))
    you.press("Golf!")
    assert you.own["sum"] == "0 − 2 + 13 + 10 penalty = 21"
    assert [slot["stands_for"] for slot in you.own["slots"]] == [None] * 3 + ["8", None, None]
    assert you.prompt == "House wins hole 1: The score is 4 to 21. You pay 10 points for ending it."
    assert you.game.scores == [(21, 4)]


def test_a_match_ends_with_standings_and_a_rematch_of_the_same_players(sit):
    you = sit(gw.Rules.card_golf(holes=2), ["Ana", "math"], seed=1)
    you.finish_hole()
    you.press("Next hole")
    you.finish_hole()
    finished = you.game
    assert [row["total"] for row in you.state["standings"]] == sorted(finished.totals)
    you.press("Rematch")
    assert (you.game.rules, you.game.seats) == (finished.rules, finished.seats)
    assert you.game.scores == []
    assert you.game.holes[0].deal != finished.holes[0].deal


def test_a_long_match_to_a_score_lists_only_the_holes_in_reach(sit):
    you = sit(gw.Rules.card_golf(play_to=100), seed=1)
    assert len(you.state["scorecard"]["holes"]) == 9


def test_bots_alone_play_a_hole_for_onlookers(sit):
    onlooker = sit(gw.Rules.classic(), ["house", "math", "easy", "random"], seed=1)
    assert onlooker.game.over
    assert not onlooker.state["can_undo"]


def test_undo_takes_back_a_whole_decision_and_the_reply_and_marks_the_hole(sit):
    you = sit(seed=1)
    start = you.game.position
    you.click("take", "place A1")
    you.command("undo")
    assert you.game.position == start
    assert you.state["scorecard"]["holes"][0]["marks"] == ["undo"]
    assert not you.state["can_undo"]


def test_undo_after_a_draw_leaves_the_card_in_hand(sit):
    you = sit(seed=1)
    you.click("draw")
    holding = you.game.position
    you.click("place B1")
    you.command("undo")
    assert you.game.position == holding


def test_an_undo_from_a_cell_marks_the_hole_too(sit):
    you = sit(seed=1)
    you.game.play("draw")
    you.game.undo()
    assert you.state["scorecard"]["holes"][0]["marks"] == ["undo"]


def test_golf_can_be_called_from_a_page_that_is_behind_the_bots(sit):
    you = sit(CALL.replace(players=3), ["You", lambda _: "take A1", lambda _: "take A1"], seed=1)
    you.click("draw")
    with hooks(you.game).lock:
        you.ask("play", move="dump")
        seen, buttons = you.state["version"], you.buttons
    you.settle()
    assert buttons == ["Golf!"]
    assert you.state["version"] > seen
    you.deliver({"to": "table", "type": "call", "seat": 0, "version": seen})
    assert you.game.holes[-1].ended_by == 0


def test_with_a_last_turn_the_call_is_offered_as_a_knock_in_turn(sit):
    you = sit(CALL.replace(last_turn=True), seed=1)
    assert you.buttons == ["Knock to end"]
    you.click("draw")
    assert you.buttons == []


@pytest.mark.parametrize(
    "request_", [{"type": "play", "move": "draw"}, {"type": "command", "name": "undo"}]
)
def test_a_repeated_message_acts_once(sit, request_):
    you = sit(seats=["Ana", "Ben"], seed=1)
    you.click("draw", "dump")
    message = {"to": "table", "version": you.state["version"], **request_}
    you.deliver(message)
    plays = list(you.game.holes[-1].plays)
    you.deliver(message)
    assert you.game.holes[-1].plays == plays


def test_a_stale_click_is_ignored_even_where_it_would_be_legal(sit):
    you = sit(seed=1)
    stale = {"to": "table", "type": "play", "move": "draw", "version": you.state["version"]}
    you.click("draw", "dump")
    you.deliver(stale)
    assert you.targets == ["draw", "take"]


def test_a_click_cannot_move_for_a_bot(sit):
    you = sit(seats=["house", "You"], seed=1, pace=10)
    you.ask("play", move="draw")
    you.ask("call", seat=0)
    assert you.game.holes[-1].plays == []


JUNK = [None, 7, "draw", [], {}, {"to": []}, {"to": "nobody"}, {"to": "oracle"}, {"to": "coach"}]
BAD_REQUESTS = [
    {},
    {"type": []},
    {"type": "play"},
    {"type": "play", "move": ["draw"]},
    {"type": "play", "move": "place A1"},
    {"type": "play", "move": "draw", "version": "0"},
    {"type": "play", "move": "draw", "version": False},
    {"type": "play", "move": "draw", "version": 1},
    {"type": "call", "seat": 0},
    {"type": "call", "seat": {}},
    {"type": "panel", "name": "secrets"},
    {"type": "remember", "on": "yes"},
    {"type": "new_game", "values": [], "seats": 3},
    *({"type": "command", "name": name} for name in get_args(get_type_hints(Command)["name"])),
]


def test_malformed_messages_change_nothing(sit):
    you = sit(seed=1)
    before = copy.deepcopy(you.table.get_state())
    for message in JUNK + [{"to": "table", "version": 0, **bad} for bad in BAD_REQUESTS]:
        you.deliver(message)
    assert you.table.get_state() == before
    # ipywidgets swallows exceptions, but a message that raised one would have had no answer.
    assert len(you.answers) == len(BAD_REQUESTS) + sum(isinstance(junk, dict) for junk in JUNK)


def test_a_closed_table_lets_go_of_its_game(sit):
    you = sit(seed=1)
    you.table.close()
    you.game.play("take A1")
    assert not you.table._session.waiting
    assert you.state["version"] == 0


def test_two_tables_can_show_one_game(sit):
    first = sit(seed=1)
    second = sit(first.game)
    first.click("draw", "dump")
    assert second.targets == ["draw", "take"]
    assert first.state["board"] == second.state["board"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"rules": "classic"}, "starts from Rules, a Game or a Position"),
        ({"rules": ["Ana", "Ben"]}, r"write seats=\[...\]"),
        ({"seats": "Ana"}, "must be a list"),
        ({"seats": ["Ana"]}, "players"),
        ({"rules": gw.Rules.classic(), "seats": ["Ana", "Ben"]}, "for 4 players"),
        ({"rules": gw.Game(), "seed": 1}, "already has its seed"),
        ({"rules": gw.Game(), "seats": ["Ana", "house"]}, "'Ana' cannot sit"),
        ({"rules": pickle.loads(pickle.dumps(gw.Game(seats=["Ana", len])))}, "Pass it in again"),
        ({"pace": -1}, "pace is in seconds"),
        ({"pace": "fast"}, "pace is in seconds"),
        ({"autosave": 3}, "file name"),
    ],
)
def test_bad_arguments_are_explained(arguments, message):
    with pytest.raises(gw.GolfError, match=message):
        gw.Golf(**arguments)


def test_a_table_that_is_put_away_stops_and_comes_back_when_displayed(sit):
    you = sit(seats=["house", "You"], seed=1, pace=10)
    first_model = you.table.model_id
    you.ask("panel", name="oracle")
    you.table._put_away()
    assert (you.table.comm, you.state["waiting"], you.state["panel"]) == (None, False, None)
    bundle, _ = you.table._repr_mimebundle_()
    assert bundle["application/vnd.jupyter.widget-view+json"]["model_id"] != first_model
    assert you.state["waiting"]


def test_a_table_that_is_put_away_leaves_its_game_to_a_newer_one(sit):
    old = sit(seed=1, pace=10)
    old.table._put_away()
    old.table.game.play("take A1")
    assert not old.state["waiting"]
