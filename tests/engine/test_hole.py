"""The deal, a turn and the end of a hole: a test for each rule, and what holds under all."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given

import golfwidget as gw
from golfwidget import Rules
from golfwidget.engine.hole import HoleRecord
from tests.engine.rigged import finish_hole, play, ranks, rigged, shuffle_hidden_cards
from tests.strategies import (
    any_rules,
    games_in_progress,
    play_randomly,
    seeds,
)

FOUR = Rules.card_golf(columns=2)

GRIDS = ["9 5 / (Q) (3)", "8 7 / (K) (4)"]

NEARLY_OUT = ["9 5 / Q (3)", "8 7 / (K) (4)"]

HIDDEN = ["(9) (5) / (Q) (3)", "(8) (7) / (K) (4)"]

PASS = ("draw", "dump")


def classic(**changes):
    game = rigged(Rules.classic(players=2, **changes), HIDDEN, stock="2 A")
    return play(game, "peek A1", "peek B1", "peek A1", "peek B1")


def refused(game, move, cause, **keywords):
    with pytest.raises(gw.GolfError, match=cause):
        game.play(move, **keywords)
    return True


def test_the_deal_shows_the_opening_cards_in_random_slots_and_one_discard():
    positions = [gw.Game(Rules.card_golf(), seed=seed).position for seed in range(20)]
    showing = {tuple(slot.face_up for slot in grid) for p in positions for grid in p.grids}
    assert {sum(grid) for grid in showing} == {2}
    assert len(showing) > 8
    assert {(len(p.pile), p.stock_size) for p in positions} == {(1, 41)}


def test_chosen_openings_go_round_from_the_first_player():
    game = rigged(FOUR.replace(opening="choose"), HIDDEN)
    assert game.position.moves == ["flip A1", "flip B1", "flip A2", "flip B2"]
    play(game, "flip B2", "flip A1")
    assert (game.turn, game.position.picks_due) == (1, 2)
    play(game, "flip A1", "flip A2")
    assert [ranks(grid) for grid in game.position.grids] == ["9 ? ? 3", "8 ? K ?"]
    assert game.position.moves == ["draw", "take"]


def test_a_card_is_peeked_at_once():
    game = play(rigged(Rules.classic(players=2), HIDDEN), "peek A1")
    assert refused(game, "peek A1", "during the opening")


def test_no_opening_cards_means_no_opening():
    assert gw.Game(Rules.classic(opening_cards=0)).position.moves == ["draw", "take", "knock"]


def test_a_placed_card_sends_the_old_one_to_the_pile():
    position = play(rigged(FOUR, GRIDS, stock="2"), "draw", "place A2").view(0)
    assert (ranks(position.grids[0]), ranks(position.pile)) == ("9 5 2 ?", "6 Q")


def test_a_drawn_card_may_be_dumped():
    game = play(rigged(FOUR, GRIDS, stock="2"), *PASS)
    assert (game.turn, ranks(game.position.pile)) == (1, "6 2")


def test_a_taken_card_must_be_placed():
    assert refused(play(rigged(FOUR, GRIDS), "take"), "dump", "must be placed")


def test_an_option_is_two_moves_in_one():
    whole, steps = (
        play(rigged(FOUR, GRIDS), "take B2"),
        play(rigged(FOUR, GRIDS), "take", "place B2"),
    )
    assert whole.position == steps.position


def test_a_forced_flip_follows_a_dump():
    game = play(rigged(FOUR.replace(forced_flip=True), GRIDS), *PASS)
    assert game.position.moves == ["flip A2", "flip B2"]
    assert ranks(play(game, "flip B2").view(0).grids[0]) == "9 5 ? 3"


def test_the_last_face_down_card_is_exempt_from_a_forced_flip():
    game = play(rigged(FOUR.replace(forced_flip=True), NEARLY_OUT), "draw")
    assert refused(game, "dump, flip B2", "not allowed")
    assert play(game, "dump").turn == 1


def test_there_is_no_other_way_to_flip():
    game = rigged(FOUR, GRIDS)
    assert refused(game, "flip A2", "not allowed")
    assert refused(play(game, "draw"), "dump, flip A2", "not allowed")


def test_a_knock_passes_the_turn_and_ends_nothing():
    game = classic()
    before = game.position
    after = play(game, "knock", "knock").position
    assert (after.round, after.grids, after.pile) == (2, before.grids, before.pile)
    assert refused(rigged(FOUR, GRIDS), "knock", "'draw', 'take A1'")


def test_an_empty_stock_is_refilled_from_all_but_the_top_discard():
    game = rigged(FOUR, GRIDS)
    for _ in range(game.position.stock_size - 1):
        play(game, *PASS)
    pile, last = game.position.pile, play(game, "draw").position.drawn
    position = play(game, "dump").position
    assert position.pile == (last,)
    assert sorted(position.recycled.cards, key=str) == sorted(pile, key=str)
    assert position.stock_size == len(pile)


def test_going_out_gives_everyone_else_one_last_turn():
    game = rigged(FOUR.replace(players=3), [*NEARLY_OUT, "A A / (2) (2)"])
    play(game, "take B2", *PASS)
    assert not game.hole_over
    assert play(game, *PASS).scores == [(30, 19, 6)]


def test_without_a_last_turn_the_hole_stops_at_once():
    assert play(rigged(FOUR.replace(last_turn=False), NEARLY_OUT), "take B2").hole_over


def test_only_the_first_to_finish_has_ended_the_hole():
    game = rigged(FOUR.replace(finisher_penalty=50), ["K A / K (3)", "8 7 / 9 (4)"], pile="A")
    assert play(game, "take B2", "take B2").scores == [(0, 27)]


def test_the_finishers_penalty_is_added():
    game = rigged(FOUR.replace(finisher_penalty=10), NEARLY_OUT)
    assert play(game, "take B2", *PASS).scores == [(40, 19)]


def test_the_round_limit_holds_under_every_ending_and_nobody_has_ended_the_hole():
    for ending in ("all_up", "rounds", "call"):
        game = play(rigged(FOUR.replace(ending=ending, rounds=2), GRIDS), *PASS * 4)
        assert game.hole_over
        assert game.position.ended_by is None


def test_the_round_limit_cuts_last_turns_short():
    game = rigged(FOUR.replace(rounds=1), NEARLY_OUT[::-1])
    assert play(game, *PASS, "take B2").hole_over
    assert game.view(0).ended_by == 1


def test_a_face_up_grid_ends_nothing_under_the_other_endings():
    game = play(rigged(FOUR.replace(ending="rounds"), NEARLY_OUT), "take B2", *PASS)
    assert (game.hole_over, game.position.ended_by) == (False, None)


def test_golf_may_be_called_in_anothers_turn_and_the_card_in_hand_is_not_scored():
    game = play(classic(ending="call"), "draw")
    game.play("golf", seat=1)
    assert game.scores == [(27, 19)]
    assert game.view(0).ended_by == 1


def test_golf_may_not_be_called_during_the_opening_or_under_other_endings():
    assert refused(gw.Game(Rules.classic(ending="call")), "golf", "during the opening")
    assert refused(classic(), "golf", "not allowed")


def test_with_a_last_turn_golf_takes_the_place_of_a_turn_once_a_hole():
    game = classic(ending="call", last_turn=True)
    assert refused(game, "golf", "another player's turn", seat=1)
    assert refused(play(game, "golf"), "golf", "not allowed")
    assert refused(play(game, "draw"), "golf", "card in hand")
    assert play(game, "dump").hole_over


def test_no_other_move_is_allowed_out_of_turn():
    assert refused(classic(), "draw", "another player's turn", seat=1)


def test_nothing_can_be_played_once_the_hole_is_over():
    assert refused(finish_hole(rigged(FOUR, GRIDS)), "draw", "the hole is over")


def test_who_knows_a_peeked_a_drawn_and_a_taken_card():
    game = play(classic(), "draw")
    assert (game.view(0).drawn.rank, game.view(1).drawn) == ("2", None)
    play(game, "place A2", "take B2")
    assert [ranks(grid) for grid in game.view(0).grids] == ["9 5 2 ?", "? ? ? Q"]
    assert [str(slot)[0] for slot in game.view(1).grids[0]] == ["(", "(", "?", "["]
    assert [str(slot) for slot in game.view(1).grids[1]] == ["*", "*", "*", "?"]


def test_the_end_of_the_hole_turns_every_card_up():
    position = finish_hole(classic()).view(1)
    assert all(slot.face_up and slot.card for grid in position.grids for slot in grid)


def at(grid, rules, **keywords):
    position = gw.Position(rules, [grid, "? ? / ? ?"], pile="4", **keywords)
    return gw.Game.from_position(position, seed=1)


@pytest.mark.parametrize(
    ("flip", "two_down", "one_down"),
    [
        ("never", ["dump"], ["dump"]),
        ("may", ["dump, flip A2", "dump, flip B2", "dump, pass"], ["dump, flip B2", "dump, pass"]),
        ("must", ["dump, flip A2", "dump, flip B2"], ["dump"]),
        ("always", ["dump, flip A2", "dump, flip B2"], ["dump, flip B2"]),
    ],
)
def test_what_follows_a_dump(flip, two_down, one_down):
    for grid, options in [("5 6 / ? ?", two_down), ("5 6 / 7 ?", one_down)]:
        for option in options:
            game = at(grid, Rules(columns=2, flip=flip), drawn="Q")
            assert game.position.options[4:] == options
            game.play(option)
            assert game.turn == 1
            assert (game.position.ended_by == 1) == ("7" in grid and "flip" in option)


def test_a_flip_can_be_passed_up_only_where_it_is_optional():
    game = at("5 6 / ? ?", Rules(columns=2, flip="may"), drawn="Q")
    game.play("dump")
    assert game.position.moves == game.position.options == ["flip A2", "flip B2", "pass"]
    game.play("Pass")
    assert str(game.view(0).history[-1]) == "0: pass"
    with pytest.raises(gw.IllegalMoveError, match="'dump, pass' is not allowed"):
        at("5 6 / ? ?", Rules(columns=2, flip="must"), drawn="Q").play("dump then pass")


def test_a_turn_may_be_a_flip():
    game = at("5 6 / 7 ?", Rules(columns=2, flip_turn=True, last_turn=False))
    assert game.position.moves == ["draw", "take", "flip B2"]
    assert game.position.options[-1] == "flip B2"
    game.play("flip B2")
    assert game.hole_over


@pytest.mark.parametrize("opening", ["dealt", "choose", "peek"])
def test_everyone_opens_with_the_same_slots(opening):
    game = gw.Game(Rules(opening=opening, opening_slots="c2, a1 B2"), seed=1)
    while game.position.picks_due:
        game.play(game.position.moves[-1])
    for seat in (0, 1):
        assert [at for at, slot in enumerate(game.view(seat).grids[0]) if slot.card] == [0, 4, 5]


EVERY_MOVE = ["draw", "take", "dump", "knock", "golf", "fold", "", None] + [
    f"{action} {slot}" for action in ("place", "flip", "peek") for slot in ("A1", "B2", "E2", "C3")
]


def all_cards(game):
    hole = game.holes[-1]
    in_grids = [slot.card for grid in hole.grids for slot in grid if not slot.is_gone]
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


SKYJO = gw.presets["skyjo"]
UNTOUCHED = "4 ? ? ? / ? ? 8 ? / ? ? ? ?"


def skyjo(grid, *moves, pile="2", **keywords):
    position = gw.Position(SKYJO, [grid, UNTOUCHED], pile, **keywords)
    return play(gw.Game.from_position(position, seed=1), *moves)


def own_grid(game):
    return game.view(0).as_dict()["grids"][0]


def test_a_matched_column_goes_on_the_pile_above_the_discard():
    game = skyjo("7 1 ? ? / 7 ? ? ? / 9 ? ? 3", "place A3", drawn=7)
    assert own_grid(game) == ". 1 ? ? / . ? ? ? / . ? ? 3"
    assert ranks(game.position.pile) == "2 9 7 7 7"
    assert game.position.unseen["7"] == 7
    game.undo()
    assert own_grid(game) == "7 1 ? ? / 7 ? ? ? / 9 ? ? 3"


def test_a_flip_can_clear_a_column_of_ordinary_cards():
    rules = FOUR.replace(clear=True, flip="always")
    game = play(rigged(rules, ["9H 5 / (9S) (3)", GRIDS[1]], stock="Q"), "draw", "dump, flip A2")
    assert ranks(game.position.pile) == "6 Q 9 9"
    assert ranks(game.view(0).grids[0]) == ". 5 . ?"


def test_a_column_from_the_opening_leaves_after_its_owners_first_turn():
    game = rigged(FOUR.replace(clear=True), ["9 (5) / 9 (3)", "8 (7) / 8 (4)"])
    assert [ranks(grid) for grid in play(game, *PASS).view(0).grids] == [". ? . ?", "8 ? 8 ?"]


def test_nothing_is_placed_or_flipped_where_a_column_has_left():
    game = skyjo(". 1 ? ? / . ? ? ? / . ? ? 3", drawn=5)
    assert not [option for option in game.position.options if "A" in option]
    with pytest.raises(gw.IllegalMoveError, match="A2 is empty: its column has left"):
        game.play("place A2")


@pytest.mark.parametrize(
    ("grid", "score"), [("7 1 0 . / 7 2 0 . / ? 3 -1 .", 5), ("7 . . . / 7 . . . / 9 . . .", 0)]
)
def test_clearing_the_last_face_down_card_or_every_card_ends_the_hole(grid, score):
    game = skyjo(grid, "place A3", drawn=7)
    assert (game.view(0).ended_by, game.hole_over) == (0, False)
    assert finish_hole(game, lambda position: position.moves[0]).scores[0][0] == score


def test_cards_that_have_left_come_back_in_a_reshuffle():
    rules = FOUR.replace(cards={1: 11, 2: 11}, clear=True)
    game = rigged(rules, ["1 (2) / 1 (2)", "1 (2) / 2 (2)"], pile="2")
    while not game.holes[0].reshuffles:
        play(game, *PASS)
    assert game.position.stock_size == 22 - 6 - 1
    assert game.position.unseen == {"1": 10, "2": 10} | dict.fromkeys(
        ranks(game.position.pile).split(), 9
    )
