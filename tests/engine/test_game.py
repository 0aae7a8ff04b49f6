"""A game of several holes."""

import copy
import pickle

import pytest

import golfwidget as gw
from golfwidget import Rules
from golfwidget.engine.game import hooks
from tests.engine.rigged import finish_hole, play, rigged


def finish_match(game):
    while not finish_hole(game).over:
        game.next_hole()
    return game


def test_the_first_turn_moves_on_one_seat_each_hole():
    game, firsts = gw.Game(Rules.card_golf(players=3), seed=1), []
    for _ in range(4):
        firsts.append(game.turn)
        finish_hole(game).next_hole()
    assert firsts == [0, 1, 2, 0]


@pytest.mark.parametrize("holes", [9, 18])
def test_the_lowest_total_wins_the_match(holes):
    game = finish_match(gw.Game(Rules.card_golf(holes=holes), seed=1))
    totals = [sum(scores) for scores in zip(*game.scores, strict=True)]
    assert len(game.scores) == holes
    assert game.winners == (totals.index(min(totals)),)
    with pytest.raises(gw.GolfError, match="match is over"):
        game.next_hole()


def test_equal_totals_share_the_win():
    rules = Rules.card_golf(columns=2, holes=1, rounds=1, knock=True)
    game = play(rigged(rules, ["9 5 / (K) (3)"] * 2), "knock", "knock")
    assert game.winners == (0, 1)


def test_the_match_ends_after_the_hole_in_which_a_total_reaches_the_target():
    game = finish_match(gw.Game(Rules.card_golf(play_to=60), seed=1))
    before = [total - last for total, last in zip(game.totals, game.scores[-1], strict=True)]
    assert max(before) < 60 <= max(game.totals)


def test_a_hole_must_be_finished_before_the_next():
    with pytest.raises(gw.GolfError, match="finish it first"):
        gw.Game().next_hole()


def test_a_seed_fixes_every_deal_however_the_holes_are_played():
    games = [finish_hole(gw.Game(seed=5), bot) for bot in (gw.bots.house, gw.bots.easy)]
    for game in games:
        game.next_hole()
    first, second = (game.position.replace(totals=None, holes_left=None) for game in games)
    assert first == second != gw.Game(seed=5).position


def test_the_scorecard_has_a_column_for_each_seat_and_a_row_of_totals():
    game = finish_match(gw.Game(Rules.card_golf(players=3, holes=2), seed=1))
    assert list(game.scorecard.columns) == ["You", "house 1", "house 2"]
    assert tuple(game.scorecard.loc[2]) == game.scores[1]
    assert tuple(game.scorecard.loc["total"]) == game.totals


def test_undo_reaches_back_into_the_hole_before():
    game = finish_hole(gw.Game(seed=1))
    game.next_hole()
    game.undo()
    assert (game.hole, game.hole_over, game.scores) == (1, False, [])


def test_undo_needs_a_move():
    with pytest.raises(gw.GolfError, match="nothing to undo"):
        gw.Game().undo()


def test_seats_set_the_players_only_when_no_rules_are_given():
    assert gw.Game(seats=["Ana", "Ben", gw.bots.math]).seats == ("Ana", "Ben", "math")
    with pytest.raises(gw.GolfError, match="for 2 players, but there are 3"):
        gw.Game(Rules.card_golf(), seats=["Ana", "Ben", "Cy"])


@pytest.mark.parametrize(
    "arguments", [{"seats": "Ana"}, {"seats": ["Ana", " "]}, {"seed": -1}, {"rules": "classic"}]
)
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(gw.GolfError):
        gw.Game(**arguments)


def test_a_listener_hears_each_change_but_no_refusal():
    game, heard = gw.Game(seed=1), []
    stop = hooks(game).subscribe(lambda: heard.append(game.position.stage))
    game.play("draw")
    with pytest.raises(gw.GolfError):
        game.play("draw")
    game.undo()
    stop()
    game.play("draw")
    assert heard == ["drawn", "turn"]


@pytest.mark.parametrize(
    "duplicate", [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_copy_plays_on_alone(duplicate):
    game = gw.Game(seed=1)
    assert finish_hole(duplicate(game)).hole_over
    assert not game.hole_over


def test_playing_on_from_a_position_deals_its_hidden_cards_evenly():
    position = gw.Position(Rules.card_golf(), ["K K ? / K ? ?", "5 ? ? / ? Q ?"], pile="4")
    deals = [gw.Game.from_position(position, seed=seed).holes[0] for seed in range(600)]
    in_the_stock = sum(any(card.rank == "K" for card in hole.stock) for hole in deals)
    assert in_the_stock / len(deals) == pytest.approx(41 / 48, abs=0.05)


def test_playing_on_keeps_a_typed_recycled_pile_and_gives_no_more_away():
    position = gw.Position(Rules.card_golf(), ["? ? ? / ? ? ?"] * 2, "J", recycled="A 2 3")
    game = gw.Game.from_position(position, seed=1)
    assert game.position.recycled == play(game, "take A1").position.recycled == position.recycled


@pytest.mark.parametrize("name", ["Game", "oracle", "review", "simulate", "sweep", "tournament"])
def test_a_misspelt_keyword_is_refused_by_name(name):
    with pytest.raises(TypeError, match="unexpected keyword argument 'sead'"):
        getattr(gw, name)(Rules.card_golf(), sead=1)


def test_every_view_carries_the_standing_before_its_hole():
    game = finish_hole(gw.Game(Rules.card_golf(players=3), seed=1))
    assert (game.position.totals, game.position.holes_left) == ((0, 0, 0), 8)
    game.next_hole()
    play(game, "draw").undo()
    ana, ben, cy = game.totals
    assert (game.view(1).totals, game.view(1).holes_left) == ((ben, cy, ana), 7)
    assert finish_hole(game).view(0).totals == (ana, ben, cy)


def test_playing_on_shows_the_given_standing_in_a_match_that_starts_afresh():
    grids = ["K ? ? / ? ? ?", "5 ? ? / ? Q ?", "4 ? ? / ? ? ?"]
    position = gw.Position(
        Rules(players=3), grids, "9", seat=1, seats=["A", "B", "C"], totals=[5, 6, 7], holes_left=0
    )
    game = gw.Game.from_position(position, seed=1)
    assert (game.position, game.view(0).totals, game.totals) == (position, (7, 5, 6), (0, 0, 0))
    finish_hole(game).next_hole()
    assert (game.view(0).totals, game.view(0).holes_left) == (game.scores[0], 7)


def test_a_seat_is_found_by_its_name_as_the_table_shows_it():
    game = gw.Game(seats=["Ana", "ana", "Ben", "house", "house"])
    assert list(map(game.seat_number, ["ana", " BEN", "house 2", 3])) == [1, 2, 4, 3]
    for unclear in ("ANA", "house"):
        with pytest.raises(gw.ArgumentError, match="Ana, ana, Ben, house 1 and house 2"):
            game.view(unclear)
