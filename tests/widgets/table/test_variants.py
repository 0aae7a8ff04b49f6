"""The table under the rules that vary from family to family."""

import json
from random import Random

import pytest

import golfwidget as gw
from golfwidget.widgets.board import board_view, unseen_view
from tests.strategies import random_rules

LAST_CARD = ["3 4 5 / 3 4 ?", "K 2 6 / K 3 A"]


def seat_of(grid, **changes):
    rules = gw.Rules.card_golf(**changes)
    return board_view(gw.Position(rules, [grid, ["?"] * len(rules.slots)], "Q"))["seats"][0]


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
    ("grid", "changes", "rings"),
    [
        ("5 5 5 / 5 3 4 / 5 6 ?", {"rows": 3, "decks": 2, "matches": "columns rows"},
         [("", [0, 3, 6]), ("row", [0, 1, 2])]),
        ("5 ? ? / ? 5 ? / ? ? 5", {"rows": 3, "matches": "diagonals"}, [("diagonal", [0, 4, 8])]),
        ("8 8 3 / 8 8 A", {"matches": "squares", "sets": {4: -25}},
         [("square", [0, 1, 3, 4]), ("set −25", [0, 1, 3, 4])]),
        ("9 ? 3 / ? 2 9", {"matches": "anywhere", "pair_values": {"9": 4}}, [("pair +4", [0, 5])]),
        ("JK ? ? / JK ? ?", {"negative_pairs_keep": True}, [("", [0, 3])]),
    ],
)  # fmt: skip
def test_every_match_and_set_is_ringed(grid, changes, rings):
    assert [(ring["tag"], ring["slots"]) for ring in seat_of(grid, **changes)["rings"]] == rings


def test_the_counter_tells_apart_the_suits_that_matter():
    rules = gw.Rules.card_golf(values={"red kings": -2, "QS": 13})
    counter = unseen_view(gw.Position(rules, ["KH ? ? / ? ? ?", "KS ? ? / ? ? ?"], "4"))
    rows = {row["label"]: (row["said"], row["count"], row["of"]) for row in counter}
    assert rows["K♥♦"] == ("red kings", 1, 2)
    assert rows["Q♠"] == ("the queen of spades", 1, 1)
    assert rows["K"] == ("kings", 1, 2)


@pytest.mark.parametrize(
    ("changes", "drawn", "written", "lot"),
    [
        ({"finisher_times": 2, "finisher_penalty": 5}, "9",
         "(0 + 0 + 14) × 2 + 5 penalty = 33", "pay 19 points for ending it."),
        ({"finisher_bonus": 4}, "5", "0 + 0 + 0 − 4 bonus = −4", "save 4 points for ending it."),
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
    assert you.prompt.endswith(lot)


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
        total = sum(term["points"] for term in seat["terms"])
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
    message = you.state["failure"]["message"]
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
    first.click("draw")
    saved = path.read_bytes()
    for start in (None, gw.Rules.card_golf()):
        with pytest.raises(gw.GolfError, match=r"again: Golf\(gw.Rules.card_golf\(extra=len\), "):
            gw.Golf(start, autosave=path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [saved]
    assert sit(rules, autosave=path).game.position == first.game.position

    assert "is kept as round-1" in sit(gw.Rules.classic(), autosave=path).state["news"]
    assert (tmp_path / "round-1.golf.json").read_bytes() == saved
