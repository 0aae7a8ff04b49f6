"""A position as the page draws it."""

import pytest

import golfwidget as gw
from golfwidget.widgets.board import board_view, move_buttons, unseen_view


def seat_of(grid, **changes):
    rules = gw.Rules.card_golf(**changes)
    return board_view(gw.Position(rules, [grid, ["?"] * len(rules.slots)], "10"))["seats"][0]


@pytest.mark.parametrize(
    ("grid", "changes", "matches"),
    [
        ("5 5 5 / 5 3 4 / 5 6 ?", {"rows": 3, "decks": 2, "matches": "columns rows"},
         [("trio", [0, 3, 6]), ("row", [0, 1, 2])]),
        ("5 ? ? / ? 5 ? / ? ? 5", {"rows": 3, "matches": "diagonals"}, [("diagonal", [0, 4, 8])]),
        ("8 8 3 / 8 8 A", {"matches": "squares", "sets": {4: -25}},
         [("square", [0, 1, 3, 4]), ("set", [0, 1, 3, 4])]),
        ("9 ? 3 / ? 2 9", {"matches": "anywhere", "pair_values": {"9": 4}}, [("pair", [0, 5])]),
        ("JK ? ? / JK ? ?", {"negative_pairs_keep": True}, [("pair", [0, 3])]),
        (". 4 ? / . ? ?", {"clear": True}, []),
    ],
)  # fmt: skip
def test_every_match_and_set_is_named(grid, changes, matches):
    parts = seat_of(grid, **changes)["parts"]
    assert [(part["match"], part["slots"]) for part in parts if part["match"]] == matches


def test_a_seven_is_a_number_card_only_in_a_deck_of_numbers_and_a_gap_is_no_card():
    gap, seven = seat_of(". 7 ? / . ? ?", clear=True, cards={7: 20, 10: 20})["slots"][:2]
    assert (gap["lies"], gap["card"], seven["card"]["is_number"]) == ("gone", None, True)
    assert not seat_of("7 ? ? / ? ? ?")["slots"][0]["card"]["is_number"]


def test_the_counter_tells_apart_the_suits_that_matter():
    rules = gw.Rules.card_golf(values={"red kings": -2, "QS": 13})
    counter = unseen_view(gw.Position(rules, ["KH ? ? / ? ? ?", "KS ? ? / ? ? ?"], "4"))
    rows = {row["label"]: (row["said"], row["count"], row["of"]) for row in counter}
    assert rows["K♥♦"] == ("red kings", 1, 2)
    assert rows["Q♠"] == ("the queen of spades", 1, 1)
    assert rows["K"] == ("kings", 1, 2)


@pytest.mark.parametrize(
    ("changes", "keywords", "labels"),
    [
        ({}, {}, []),
        ({"flip": "may"}, {"flip_due": True}, ["Turn up nothing"]),
        ({"ending": "call", "last_turn": False, "knock": True}, {}, ["Knock", "Golf!"]),
        ({"ending": "call", "knock": True}, {}, ["Knock to pass", "Knock to end"]),
    ],
)
def test_moves_with_no_card_to_click_get_buttons(changes, keywords, labels):
    position = gw.Position(gw.Rules.card_golf(**changes), ["? ? ? / ? ? ?"] * 2, "4", **keywords)
    assert [button["label"] for button in move_buttons(position)] == labels
