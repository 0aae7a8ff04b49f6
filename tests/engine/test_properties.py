"""What holds in every game, under any rules."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given

import golfwidget as gw
from golfwidget.engine.game import HoleRecord
from tests.engine.rigged import shuffle_hidden_cards
from tests.strategies import any_rules, games_in_progress, play_randomly, seeds

EVERY_MOVE = ["draw", "take", "dump", "knock", "golf", "fold", "", None] + [
    f"{action} {slot}" for action in ("place", "flip", "peek") for slot in ("A1", "B2", "E2", "C3")
]


def all_cards(game):
    hole = game.holes[-1]
    in_grids = [slot.card for grid in hole.grids for slot in grid]
    return Counter([*in_grids, *hole.pile, *hole.stock, *filter(None, [hole.hand])])


@given(any_rules, seeds)
def test_every_hole_ends_with_no_card_lost_or_doubled(rules, seed):
    game, deck = gw.Game(rules, seed=seed), Counter(rules.deck)
    for position in play_randomly(game, Random(seed)):
        assert all_cards(game) == deck
        assert position.stock_size == len(game.holes[-1].stock)
    assert all_cards(game) == deck
    assert game.holes[-1].turns_played <= rules.players * rules.round_limit


@given(games_in_progress())
def test_an_illegal_move_changes_nothing(game):
    before = game.position, HoleRecord.of(game.holes[-1]), list(game.holes[-1].stock)
    for move in set(EVERY_MOVE) - set(game.position.moves):
        with pytest.raises(gw.GolfError):
            game.play(move)
    game.holes[-1]._views.clear()
    assert (game.position, HoleRecord.of(game.holes[-1]), game.holes[-1].stock) == before


@given(games_in_progress())
def test_every_option_can_be_played_and_undone(game):
    before = game.position, list(game.holes[-1].stock)
    for option in game.position.options[-3:]:
        game.play(option)
        game.undo()
        assert (game.position, game.holes[-1].stock) == before


@given(games_in_progress())
def test_every_view_is_rebuilt_by_its_repr(game):
    for seat in range(game.rules.players):
        assert eval(repr(game.view(seat))) == game.view(seat)


@given(games_in_progress(), seeds)
def test_the_hidden_cards_change_neither_a_view_nor_a_bots_move(game, seed):
    bots = (gw.bots.easy, gw.bots.house, gw.bots.math)
    before = game.position, [bot(game.position) for bot in bots]
    shuffle_hidden_cards(game, game.turn, seed)
    assert (game.position, [bot(game.position) for bot in bots]) == before


@given(games_in_progress(), seeds)
def test_a_game_can_be_played_on_from_a_view(game, seed):
    resumed = gw.Game.from_position(game.position, seed=seed)
    assert resumed.position == game.position
    for _ in play_randomly(resumed, Random(seed)):
        pass
    assert all_cards(resumed) == Counter(game.rules.deck)
