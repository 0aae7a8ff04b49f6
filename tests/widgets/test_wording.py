"""How to play teaches exactly the rules in force."""

import re
from random import Random

import pytest

import golfwidget as gw
from golfwidget.engine.rules import varied
from golfwidget.widgets.wording import how_to_play
from tests.strategies import random_rules

UNUSUAL = gw.Rules.classic(
    values={"J": 20},
    wild=["one-eyed jacks"],
    ending="call",
    last_turn=True,
    finisher_penalty=10,
    play_to=100,
)


def text_of(rules):
    return " ".join(section["text"] for section in how_to_play(rules))


def test_how_to_play_teaches_only_the_rules_in_force():
    usual, unusual = text_of(gw.Rules.card_golf()), text_of(UNUSUAL)
    assert "Jokers −2, kings 0, aces 1, jacks and queens 10, other cards as printed." in usual
    for phrase in [
        "jacks 20",
        "One-eyed jacks are wild",
        "Knock to end",
        "costs 10",
        "reaches 100",
    ]:
        assert phrase in unusual
        assert phrase not in usual


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"flip": "may"}, "you may turn up a face-down card."),
        ({"flip": "always"}, "even your last one."),
        ({"flip_turn": True}, "as your whole turn."),
        ({"opening_slots": "A2 B2"}, "with A2 and B2 face up."),
        ({"matches": ["rows", "squares"]}, "A row or 2 × 2 square of one rank scores 0."),
        ({"matches": ["anywhere"]}, "Any two cards of one rank score 0"),
        ({"pair_values": {"JK": -4}}, "each match of these scores: jokers −4."),
        ({"sets": {4: -10, 6: -15}}, "adds −10 from 4 cards or −15 from 6 cards. Only matched"),
        ({"values": {"QS": 13}}, "jacks and other queens 10, the queen of spades 13"),
        (
            {"finisher_times": 2, "finisher_penalty": 5},
            "doubles a score above 0 and then costs 5 points",
        ),
        ({"finisher_bonus": 3, "finisher_may_tie": True}, "share the lowest score, take off 3"),
        ({"clear": True}, "A column of equal face-up cards leaves your grid"),
        (
            {"cards": {-1: 9, 0: 9, 5: 7}, "decks": 2},
            "50 cards in all: 18 each of −1 to 0, 14 of 5.",
        ),
        ({"extra": len}, "len, adds to each finished grid. The built-in bots cannot see it."),
    ],
)
def test_how_to_play_teaches_each_newer_rule_only_where_it_holds(changes, words):
    assert words in text_of(gw.Rules.card_golf(**changes))
    assert words not in text_of(gw.Rules.card_golf())


def test_how_to_play_leaves_out_what_needs_pairs_when_there_are_none():
    idle = varied(
        gw.Rules.classic(), {"matches": ["rows"], "sets": {2: -5}, "pair_values": {"K": -3}}
    )
    assert text_of(idle) == text_of(gw.Rules.classic())


def test_how_to_play_has_no_python_in_it_under_any_rules():
    for seed in range(200):
        assert not re.search("[=_]|None", text_of(random_rules(Random(seed))))
