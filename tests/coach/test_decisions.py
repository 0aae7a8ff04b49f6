import random

import pytest

import golfwidget as gw
from golfwidget.advice.explanation import describe
from golfwidget.coach.decisions import decisions


def played(game, *moves):
    for move in moves:
        game.play(move)
    return [decision.played for decision in decisions(game, game.hole, 0)]


def test_a_take_and_its_place_are_one_decision_made_before_taking():
    game = gw.Game(seed=1)
    before = game.position
    assert played(game, "take") == []
    assert played(game, "place B2") == ["take B2"]
    assert next(decisions(game, 1, 0)).position == before


def test_a_draw_and_its_place_are_two_decisions():
    assert played(gw.Game(seed=1), "draw", "place A1", "draw", "dump") == ["draw", "place A1"]


def test_a_dump_and_its_forced_flip_are_one_decision():
    game = gw.Game(gw.Rules.card_golf(forced_flip=True), seed=1)
    assert played(game, "draw", "dump") == ["draw"]
    flip = game.position.moves[0]
    assert played(game, flip) == ["draw", f"dump, {flip}"]


def test_golf_is_a_decision_only_in_place_of_a_turn():
    rules = gw.Rules.classic(players=2, ending="call", opening_cards=0)
    assert played(gw.Game(rules, seed=1), "golf") == ["golf"]
    assert played(gw.Game(rules, seed=1), "take", "golf") == []
    game = gw.Game(rules, seed=1)
    game.play("knock")
    game.play("golf", seat=0)
    assert played(game) == ["knock"]


@pytest.mark.parametrize(
    "rules",
    [
        gw.Rules.card_golf(forced_flip=True, opening="choose"),
        gw.Rules.classic(players=8),
        gw.Rules.classic(ending="call", last_turn=True),
    ],
)
def test_each_decision_holds_the_view_in_which_it_was_made_and_can_be_put_in_words(rules):
    game, rng, made = gw.Game(rules, seed=3), random.Random(3), []
    while not game.hole_over:
        position = game.position
        option = rng.choice(position.options)
        if game.turn == 0:
            made.append((position, option))
        words = [describe(each, position) for each in position.options]
        assert len(set(words)) == len(words)
        game.play(option)
    assert [(each.position, each.played) for each in decisions(game, 1, 0)] == made
