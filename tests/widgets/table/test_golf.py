"""Playing at the table through the page's requests, under the usual rules and others."""

import copy
import json
import pickle
import subprocess
import sys
from random import Random
from typing import get_args, get_type_hints

import pytest

import golfwidget as gw
from golfwidget.engine.game import hooks
from golfwidget.widgets.table.messages import Command
from tests.strategies import random_rules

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
    columns = [(column["points"], bool(column["match"])) for column in you.own["parts"]]
    assert columns == [(0, True), (-2, False), (13, False)]
    assert [seat["points"] for seat in you.state["board"]["seats"]] == [11, None]


def test_the_reveal_shows_sums_wild_cards_and_the_penalty(sit):
    rules = CALL.replace(wild=["2"], finisher_penalty=10)
    you = sit(gw.Position(rules, ["8 JK 4 / 2 K 9", "K K A / A 3 A"], pile="3"))
    you.press("Golf!")
    assert you.own["sum"] == "0 − 2 + 13 + 10 penalty = 21"
    assert [slot["stands_for"] for slot in you.own["slots"]] == [None] * 3 + ["8", None, None]
    assert you.prompt.endswith(
        ": You called golf without beating everyone, which cost 10 points. The score is 4 to 21."
    )
    assert you.game.scores == [(21, 4)]


def test_a_match_ends_with_standings_and_a_rematch_of_the_same_players(sit):
    you = sit(gw.Rules.card_golf(holes=2), ["Ana", "math"], seed=1)
    you.finish_hole()
    you.press("Next hole")
    you.finish_hole()
    finished = you.game
    assert you.state["is_decided"]
    assert tuple(you.state["scorecard"]["totals"]) == finished.totals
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


LAST_CARD = ["3 4 5 / 3 4 ?", "K 2 6 / K 3 A"]


def test_an_optional_flip_can_be_made_passed_up_and_undone(sit):
    you = sit(gw.Rules.card_golf(flip="may"), ["Ana", "Ben"], seed=1)
    you.click("draw", "dump")
    assert you.prompt == "Ana’s turn: You may turn up one of your face-down cards."
    assert len(you.targets) == 4
    you.press("Turn up nothing")
    assert you.state["said"] == "Ana turned up nothing."
    assert you.state["board"]["seats"][1]["note"].endswith(", turned up nothing")
    you.command("undo")
    assert (you.game.turn, you.game.position.stage) == (0, "drawn")


def test_the_last_card_is_turned_up_under_always(sit):
    start = gw.Position(gw.Rules.card_golf(flip="always"), [LAST_CARD[0], "? ? ? / ? ? ?"], "Q")
    you = sit(start, seed=1)
    you.click("draw")
    assert you.prompt.endswith("or discard it and turn one up.")
    you.click("dump")
    assert (you.targets, you.buttons) == (["flip C2"], [])


@pytest.mark.parametrize("opening", ["dealt", "choose"])
def test_a_flip_as_a_turn_is_told_alone_and_undone_but_no_opening_pick_is(sit, opening):
    rules = gw.Rules.card_golf(flip_turn=True, opening=opening, opening_slots="A2 B2")
    you = sit(rules, ["Ana", "Ben"], seed=1)
    if opening == "choose":
        assert (you.prompt, you.targets) == (
            "Ana’s turn: Turn up A2 and B2.",
            ["flip A2", "flip B2"],
        )
        you.click(*["flip A2", "flip B2"] * 2)
    assert you.prompt.endswith(", or turn up one of yours.")
    assert not you.state["can_undo"]
    you.click("flip A1")
    you.command("undo")
    you.settle()
    assert not you.state["can_undo"]
    you.click("draw", "dump", "flip C1", "flip B1")
    assert you.state["board"]["seats"][1]["note"] == "Turned up B1"


def test_without_that_rule_a_click_on_a_card_cannot_cost_a_turn(sit):
    you = sit(gw.Rules.card_golf(flip="may"), seed=1)
    assert you.targets == ["draw", "take"]
    you.ask("play", move="flip C2")
    assert not you.game.holes[0].plays


@pytest.mark.parametrize(
    ("changes", "drawn", "written", "lot"),
    [
        ({"finisher_times": 2, "finisher_penalty": 5}, "9",
         "(0 + 0 + 14) × 2 + 5 penalty = 33", "which cost 19 points."),
        ({"finisher_bonus": 4}, "5", "0 + 0 + 0 − 4 bonus = −4", "which saved 4 points."),
        ({"finisher_times": 3, "finisher_may_tie": True}, "7", "0 + 0 + 12 = 12", "12 points."),
        ({"extra": len, "sets": {2: -1}}, "9", "0 + 0 + 14 − 1 set − 1 set + 2 len = 14", "14."),
    ],
)  # fmt: skip
def test_the_end_of_a_hole_shows_how_a_score_is_made_up(sit, changes, drawn, written, lot):
    rules = gw.Rules.card_golf(last_turn=False, ending="call", **changes)
    start = gw.Position(rules, [f"3 4 5 / 3 4 {drawn}", LAST_CARD[1]], "Q")
    you = sit(start, seed=1)
    you.press("Golf!")
    assert you.own["sum"] == written
    assert lot in you.prompt


@pytest.mark.parametrize("seed", range(30))
def test_any_hole_can_be_played_with_what_is_offered_and_its_terms_add_up(sit, seed):
    random = Random(seed)
    rules = random_rules(random, extra=True).replace(rounds=3)
    you = sit(rules, [f"P{at}" for at in range(rules.players)], seed=seed)
    while not you.game.hole_over:
        if you.targets and (random.random() < 0.8 or not you.buttons):
            you.click(random.choice(you.targets))
        else:
            you.press(random.choice(you.buttons))
    for seat in json.loads(json.dumps(you.state))["board"]["seats"]:
        total = sum(part["points"] or 0 for part in seat["parts"])
        assert total == seat["points"] == you.game.scores[0][seat["seat"]]


def test_the_table_says_that_bots_cannot_see_extra(sit):
    rules = gw.Rules.card_golf(extra=len)
    assert "len, counts when a hole ends. The built-in bots cannot" in sit(rules).state["news"]
    assert sit(rules, ["Ana", "Ben"]).state["news"] is None


@pytest.mark.parametrize("last", ["person", "bot"])
def test_an_extra_that_raises_shows_its_grid_and_play_goes_on_once_it_is_mended(sit, last):
    prices = {}
    rules = gw.Rules.card_golf(extra=lambda _: prices["run"], rounds=1)
    you = sit(rules, ["house", "You"] if last == "person" else ["You", "house"], seed=1)
    you.click("draw", "dump")
    message = you.state["failure"]
    assert message.startswith("On the grid ")
    assert "raised KeyError: 'run'" in message
    assert you.prompt == "The hole could not be scored: The game is as it was."
    assert not you.game.hole_over

    prices["run"] = 1
    you.click("dump") if last == "person" else you.press("Try again")
    assert (you.game.hole_over, you.state["failure"]) == (True, None)


def test_an_autosave_asks_for_its_extra_again_and_is_left_alone_until_then(sit, tmp_path):
    path, rules = tmp_path / "round.golf.json", gw.Rules.card_golf(extra=len)
    first = sit(rules, seed=1, autosave=path)
    first.finish_hole()
    saved = path.read_bytes()
    for start in (None, gw.Rules.card_golf()):
        with pytest.raises(gw.GolfError, match=r"again: Golf\(gw.Rules.card_golf\(extra=len\), "):
            gw.Golf(start, autosave=path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [saved]
    assert sit(rules, autosave=path).game.position == first.game.position

    assert "is kept as round-1" in sit(gw.Rules.classic(), autosave=path).state["news"]
    assert (tmp_path / "round-1.golf.json").read_bytes() == saved
