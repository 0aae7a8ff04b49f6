"""The well-known games, and those that the manual makes of them."""

import re
from pathlib import Path

import pytest

import golfwidget as gw
from golfwidget import Rules


def test_the_presets():
    twos = {"jokers": 0, "values": {"2": -2}, "opening": "choose"}
    six = twos | {"flip": "may", "last_turn": False}
    differences = {
        "card golf": {},
        "four-card": {"columns": 2, "jokers": 0, "pairs": False, "face_up": False}
        | {"opening": "peek", "opening_slots": ["A2", "B2"], "ending": "call"},
        "six-card": six,
        "eight-card": {"columns": 4, "decks": 2, "values": {"JK": -5}, "negative_pairs_keep": True}
        | {"opening": "choose", "flip": "must", "sets": {4: -10}},
        "nine-card": twos | {"rows": 3, "decks": 2, "opening_cards": 3, "matches": "columns rows"},
        "ten-card": six | {"columns": 5, "decks": 2},
    }
    for name, fields in differences.items():
        assert gw.presets[name] == Rules.card_golf(**fields)
    assert gw.presets["classic"] == Rules.classic()
    assert list(gw.presets.blurbs) == list(gw.presets)
    with pytest.raises(TypeError):
        gw.presets["mine"] = Rules()
    with pytest.raises(KeyError, match="'six-card'"):
        gw.presets["six card"]


def test_the_manuals_games_can_be_typed_in():
    manual = (Path(__file__).parents[2] / "docs/rules.md").read_text(encoding="utf-8")
    assert [name for name in gw.presets if f'`"{name}"`' not in manual] == []
    games = re.findall(r'\| `"([a-z -]+)"` \| `(\w+=.*)` \|', manual)
    assert len({eval(f"gw.presets[{name!r}].replace({line})") for name, line in games}) == 8


def test_skyjo():
    rules = gw.presets["skyjo"]
    assert rules.cards == {-2: 5, -1: 10, 0: 15} | dict.fromkeys(range(1, 13), 10)
    assert len(rules.replace(players=8).deck) == 150
    assert rules.score("5 5 1 -2 / 5 0 1 -2 / 5 12 3 -2") == 22
    assert rules.score(". 4 . 0 / . 4 . -1 / . 9 . 12") == 28
    assert rules.scoring.final([10, 10], ended_by=0) == (20, 10)
    assert rules.scoring.final([-1, -3], ended_by=0) == (-1, -3)


def test_a_name_may_be_in_any_letter_case():
    assert gw.presets["Skyjo"] is gw.presets["skyjo"]
