"""The first hole's hints are true of the rules in force, and come when they matter."""

import pytest

import golfwidget as gw
from golfwidget.widgets.table.view import hints

GRIDS = ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"]


def said(rules=None, grids=GRIDS, **keywords):
    position = gw.Position(rules or gw.Rules.card_golf(), grids, "4", **keywords)
    return {hint["topic"]: (hint["at"], hint["text"]) for hint in hints(position, 1)[::-1]}


@pytest.mark.parametrize("rules", [gw.Rules.card_golf(), gw.Rules.classic()], ids=["card", "4"])
@pytest.mark.parametrize("seed", range(5))
def test_a_hole_has_a_few_hints_and_the_oracle_is_the_last(rules, seed):
    game, shown = gw.Game(rules, seed=seed), []
    while "oracle" not in shown:
        if game.turn == 0:
            shown += [h["topic"] for h in hints(game.position, 1) if h["topic"] not in shown][:1]
        game.play(next(m for m in game.position.moves if m not in ("knock", "golf")))
    assert {"turn", "drawn", "ending"} <= set(shown)
    assert ("pair" in shown, "pick" in shown) == (rules.pairs, rules.opening != "dealt")


def test_there_are_none_after_the_first_hole_or_without_a_decision():
    assert hints(gw.Game(seed=1).position, 2) == hints(None, 1) == []


def test_a_pair_is_pointed_out_only_where_it_saves_points():
    assert said(drawn="9")["pair"][0] == "B2"
    assert "pair" not in said(drawn="8")
    assert "pair" not in said(drawn="K")
    assert "pair" not in said(gw.Rules.card_golf().replace(pairs=False), drawn="9", round=2)


def test_a_card_is_priced_by_the_rules_and_only_a_drawn_one_can_be_thrown_away():
    assert said(drawn="J")["drawn"][1].startswith("A jack counts 10.")
    assert said(gw.Rules.card_golf(values={"J": -3}), drawn="J")["drawn"][1].startswith(
        "A jack counts −3."
    )
    assert "is wild" in said(gw.Rules.card_golf(wild=["J"]), drawn="J")["drawn"][1]
    assert "throw it away" in said(drawn="J")["drawn"][1]
    assert "throw it away" not in said(taken="J")["taken"][1]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({}, "all face up. The others then get one more turn."),
        ({"ending": "rounds", "rounds": 5}, "After 5 turns each"),
        ({"ending": "call"}, "When you think that you are lowest"),
    ],
)
def test_the_ending_is_the_one_in_force(changes, words):
    assert words in said(gw.Rules.card_golf(**changes), round=2)["ending"][1]


@pytest.mark.parametrize(
    ("changes", "keywords", "topic", "words"),
    [
        ({"matches": "anywhere"}, {"drawn": "9"}, "pair", "so the pair would score 0."),
        ({"matches": "anywhere"}, {"drawn": "8", "round": 2}, "pair", "wherever its cards lie"),
        ({"matches": "rows squares"}, {"drawn": "9", "round": 2}, "pair", "in a row or square,"),
        ({"flip": "may"}, {"flip_due": True}, "flip", "press the button below"),
        ({"flip": "always"}, {"flip_due": True}, "flip", "to turn it up."),
        ({"flip_turn": True}, {}, "flip-turn", "a whole turn"),
    ],
)
def test_the_newer_rules_have_their_hints(changes, keywords, topic, words):
    assert words in said(gw.Rules.card_golf(**changes), **keywords)[topic][1]
