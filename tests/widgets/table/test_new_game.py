"""The New game form, from the rules to its values and back."""

import json
import re
from random import Random

import msgspec
import pytest

import golfwidget as gw
from golfwidget.widgets.table.new_game import new_game_form, read_form
from tests.strategies import random_rules

UNUSUAL = gw.Rules.classic(
    players=2,
    rows=3,
    columns=3,
    decks=2,
    jokers=1,
    values={"J": 20, "2": -2},
    pairs=True,
    negative_pairs_keep=True,
    wild=["JK", "one-eyed jacks"],
    ending="call",
    last_turn=True,
    rounds=12,
    finisher_penalty=10,
    play_to=100,
    holes=30,
)


def form_of(you):
    return you.table._setup["form"]


def fields_of(form):
    fields = [form["length"], *(f for _, fields in form["house_rules"] for f in fields)]
    return [each for field in fields for each in field.get("fields", [field])]


def deal(you, changes=(), seats=None):
    """Send the form back, and return the reason if it was refused."""
    form = form_of(you)
    you.ask("new_game", values=form["values"] | dict(changes), seats=seats or form["seats"])
    return you.answers[-1]["refusal"]


def test_every_field_of_the_rules_has_a_control(sit):
    form = form_of(sit())
    settable = {field["name"] for field in fields_of(form) if "name" in field}
    for field in fields_of(form):
        settable.update(name for _, sets in field.get("choices", ()) for name in sets)
    assert settable == set(form["values"])
    families = {name.partition(":")[0] for name in settable}
    assert families | {"players", "extra"} == set(gw.Rules(flip="may").as_dict())


def test_an_untouched_form_deals_a_new_match_under_the_same_rules(sit):
    you = sit(UNUSUAL, ["Ana", "math"], seed=1)
    old = you.game
    assert deal(you) is None
    assert you.game is not old
    assert (you.game.rules, you.game.seats) == (UNUSUAL, ("Ana", "math"))


@pytest.mark.parametrize(("place", "name"), list(enumerate(gw.presets)))
def test_a_preset_clears_every_house_rule_and_keeps_the_length(sit, place, name):
    you = sit(UNUSUAL, seed=1)
    preset = form_of(you)["presets"][place]
    deal(you, preset["sets"])
    assert you.game.rules == gw.presets[name].replace(players=2, holes=30, play_to=100)
    assert preset["blurb"] == gw.presets.blurbs[name]
    assert len(preset["picture"]["slots"]) == len(you.game.rules.slots)


def test_each_game_in_the_gallery_has_its_own_picture(sit):
    pictures = {preset["label"]: preset["picture"] for preset in form_of(sit())["presets"]}
    assert len(set(map(str, pictures.values()))) == len(gw.presets)
    matches = {name: {part["match"] for part in each["parts"]} for name, each in pictures.items()}
    assert matches["Nine-card"] == {"", "trio", "row"}
    assert matches["Eight-card"] == {"", "pair", "set"}


def test_any_rules_come_back_from_the_form_unchanged():
    for seed in range(200):
        game = gw.Game(random_rules(Random(seed), extra=True), seed=seed)
        form = json.loads(msgspec.json.encode(new_game_form(game)))
        rules = game.rules.replace(opening_slots=game.rules.opening_slots or None)
        assert read_form(form["values"], form["seats"], game)[0] == rules
        assert ("stays in force" in form["note"]) == (game.rules.extra is not None)


def test_the_newer_rules_can_be_typed_in(sit):
    you = sit(seed=1)
    typed = {
        "values:cards": "q♠: 13",
        "values:red kings": -2,
        "sets:4": "−10",
        "pair_values:JK": -4,
    }
    typed |= {"matches:squares": True, "opening_slots": "a2, b2 c2", "opening_cards": ""}
    assert deal(you, typed) is None
    assert you.game.rules == gw.Rules.card_golf(
        values={"QS": 13, "red kings": -2},
        sets={4: -10},
        pair_values={"JK": -4},
        matches=["columns", "squares"],
        opening_slots=["A2", "B2", "C2"],
    )


def test_a_deck_is_read_as_people_type_it_and_the_controls_follow_it(sit):
    you, text = sit(UNUSUAL, seed=1), " 12 OF –3;  9 each of 2 to 0 and 8 of +25."
    you.ask("house_rules", deck=text)
    form = form_of(you) | {"house_rules": you.answers[-1]["result"]}
    names = [field.get("name", "") for field in fields_of(form)]
    assert [name[5:] for name in names if name.startswith("wild:")] == ["-3", "0", "1", "2", "25"]
    assert not {"jokers", "values:J", "pair_values:K"} & set(names)
    assert deal(you, {"cards": text, "wild:-3": True}) is None
    deck = {-3: 12, 0: 9, 1: 9, 2: 9, 25: 8}
    assert you.game.rules == UNUSUAL.replace(cards=deck, wild=[-3])


def test_only_a_game_that_is_played_to_a_score_brings_its_length(sit):
    you = sit(seed=1)
    (skyjo,) = (preset for preset in form_of(you)["presets"] if preset["length"])
    deal(you, skyjo["sets"] | skyjo["length"])
    assert you.game.rules == gw.presets["skyjo"]


def test_the_twos_choice_is_the_twos_modifier(sit):
    you = sit(seed=1)
    choices = {label: sets for f in fields_of(form_of(you)) for label, sets in f.get("choices", ())}
    deal(you, choices["Twos count −2"])
    assert you.game.rules == gw.Rules.card_golf(modifier="twos")


def test_numbers_are_read_as_people_type_them(sit):
    you = sit(seed=1)
    deal(you, {"values:2": " −2 ", "holes": "+3"})
    assert you.game.rules == gw.Rules.card_golf(values={"2": -2}, holes=3)


def test_seats_can_be_people_bots_and_the_function_already_playing(sit):
    def mine(position):
        return gw.bots.house(position)

    you = sit(seats=["You", mine], seed=1)
    seats = [("person", " Ana "), ("person", ""), ("function:1", ""), ("easy", "unused")]
    deal(you, seats=[{"player": player, "name": name} for player, name in seats])
    assert you.game.seats == ("Ana", "Player 2", "mine", "easy")
    assert [player.bot for player in you.game.players] == [None, None, mine, gw.bots.easy]


@pytest.mark.parametrize(
    ("changes", "seat", "reason"),
    [
        ({"face_up": False}, {"player": "house", "name": ""}, "Tick “Placed cards lie face up”"),
        ({"holes": "many"}, {"player": "house", "name": ""}, "“Most holes in the match” must be"),
        ({"jokers": ""}, {"player": "house", "name": ""}, "from 0 to 4."),
        ({"values:JK": 26}, {"player": "house", "name": ""}, "the value of a joker"),
        ({"opening_cards": 6}, {"player": "house", "name": ""}, "“Opening cards” must be"),
        (
            {"ending": "rounds", "face_up": False, "flip": "must"},
            {"player": "house", "name": ""},
            "A forced flip needs “Placed",
        ),
        ({"matches:diagonals": True}, {"player": "house", "name": ""}, "diagonals only on"),
        ({"matches:columns": False}, {"player": "house", "name": ""}, "“Cards match in” needs"),
        ({"sets:8": -5}, {"player": "house", "name": ""}, "“Sets of one rank” cannot"),
        ({"sets:4": "x"}, {"player": "house", "name": ""}, "In “Sets of one rank”"),
        ({"pair_values:JK": 99}, {"player": "house", "name": ""}, "for a joker"),
        ({"values:cards": "QS"}, {"player": "house", "name": ""}, "In “Single cards”"),
        ({"opening_slots": 7}, {"player": "house", "name": ""}, "“Opening slots” must be"),
        ({"opening_cards": ""}, {"player": "house", "name": ""}, "“Opening cards” must be"),
        ({"cards": "5 × 3"}, {"player": "house", "name": ""}, "Write it like 5 of −2"),
        ({"cards": 7}, {"player": "house", "name": ""}, "Write it like"),
        ({"cards": "9 of 3, 9 each of 1 to 5"}, {"player": "house", "name": ""}, "3 twice"),
        ({"cards": "9 each of 1 to 16"}, {"player": "house", "name": ""}, "2 to 15 different"),
        ({"cards": "9 of 1, 9 of 26"}, {"player": "house", "name": ""}, "from -25 to 25"),
        ({"cards": "31 of 1, 9 of 2"}, {"player": "house", "name": ""}, "from 0 to 30"),
        (
            {"cards": "2 of 1, 2 of 2"},
            {"player": "house", "name": ""},
            "“Number cards” must give at least",
        ),
        ({"clear": True, "wild:2": True}, {"player": "house", "name": ""}, "“Wild cards”"),
        ({}, {"player": "person", "name": "Math"}, "a bot’s name"),
        ({}, {"player": "function:0", "name": ""}, "needs a person or a bot"),
    ],
)
def test_refused_settings_say_why_and_leave_the_game_alone(sit, changes, seat, reason):
    you = sit(seed=1)
    game = you.game
    refusal = deal(you, changes, [{"player": "person", "name": "Ana"}, seat])
    assert reason in refusal
    assert not re.search("[=_]|True|False|None", refusal)
    assert you.game is game


def test_a_tuned_bot_keeps_its_seat_and_its_settings_in_a_new_game(sit):
    you = sit(seats=["You", "house(guess=7)"], seed=1)
    form, before = you.table._setup["form"], you.game
    assert dict(form["players"])[form["seats"][1]["player"]] == "House(guess=7) (your bot)"
    you.ask("new_game", values=form["values"], seats=form["seats"])
    assert you.game is not before
    assert you.game.players[1].built_in == "house(guess=7)"
