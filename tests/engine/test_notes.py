"""Notes of holes played with real cards: read, refused, and written back."""

import re
from random import Random

import pytest
from hypothesis import given, settings

import golfwidget as gw
from golfwidget.engine.game import dump_game, parse_game
from golfwidget.engine.notes import MAX_LENGTH
from tests.engine.games import games, play_on, state
from tests.strategies import random_rules

HEAD = "Ana: K ? ? / ? 9 ?\nBen: 5 ? ? / ? Q ?\npile: J\n"
OPEN = (
    HEAD + "Ana: draw 4, place B1 [7]\nBen: draw 10, dump\nAna: draw 9, place C1 [Q]\n"
    "Ben: take B1 [3]"
)
FOUR = gw.presets["four-card"]
HIDDEN = (
    "Ana: ? ? / (7) (K)\nBen: ? ? / * *\npile: J\n"
    "Ana: draw (2), place A1 [Q]\nBen: draw *, place A2 [9]\nAna: draw 8, dump\n"
)
CALLED = HIDDEN + "Ben: golf\nAna: take B1 [10]\n"
SHOWN = CALLED + "Ana: 2 8 / 7 K\nBen: 6 A / 3 4\n"
SECOND_HOLE = "hole 2\nBen: ? ? / * *\nAna: ? ? / (A) (5)\npile: 3\nBen: take A1 [J]"


def views(game):
    return [game.view(seat) for seat in range(game.rules.players)]


def test_the_notes_give_the_position_and_come_back():
    game = gw.Game.from_notes(OPEN)
    typed = gw.Position(game.rules, ["K 4 9 / ? 9 ?", "5 Q ? / ? Q ?"], "J 7 10 3")
    assert (game.position.grids, game.position.pile) == (typed.grids, typed.pile)
    assert (game.seats, game.turn, game.position.round) == (("Ana", "Ben"), 0, 3)
    assert game.notes() == OPEN


@pytest.mark.parametrize(
    "loosen",
    [
        lambda text: text.replace("\n", "\r\n\r\n  \t"),
        lambda text: "\ufeff# Friday: at Ben's\nHole 1:\n" + text.replace("\n", " # hm: why\n"),
        lambda text: text.replace("\n", "; "),
        lambda text: text.replace(" / ", "\n     "),
        lambda text: text.replace(" / ", "; ").replace(" ?", ", ?"),
        lambda text: text.replace(":", " \uff1a").replace(" ", "\u00a0"),
        lambda text: text.replace("Ana: d", "ANA:D").replace("B1 [", "b 1[ ").replace("Q", "queen"),
        lambda text: text.replace(", place", " and places in").replace("10, dump", "T; dump."),
        lambda text: text.replace(", place", "\nAna: place").replace("take", "take Q\nBen: place"),
        lambda text: text.replace("draw 10, dump", "draw, dump 10").replace("take", "take Q to"),
        lambda text: text.replace("draw 4, place", "draw, place 4 on").replace("[3]", "(3)"),
        lambda text: text.replace("dump", "discard").replace("take", "take the discard over"),
        lambda text: "pile: J\n" + text.replace("pile: J\n", ""),
    ],
)
def test_loose_notes_give_the_same_game(loosen):
    loose, clean = (gw.Game.from_notes(text, seed=1) for text in (loosen(OPEN), OPEN))
    assert state(loose) == state(clean)


def test_a_flip_that_was_not_made_need_not_be_noted():
    notes = HEAD + "Ana: draw 4, dump{}\nBen: draw 3, dump, flip B1 [6]"
    short, full = (
        gw.Game.from_notes(notes.format(end), gw.presets["six-card"], 1) for end in ("", ", pass")
    )
    assert state(short) == state(full)


@pytest.mark.parametrize(
    ("notes", "line", "cause"),
    [
        (HEAD + "Ben: draw 4, dump", 4, "It is Ana's turn, to play 'draw', 'take A1'"),
        (HEAD + "Ana: draw 4\nBen: draw 5", 5, "It is Ana's turn, to play 'place A1'"),
        (HEAD + "Anna: draw 4, dump", 4, "Ana or Ben"),
        (HEAD + "Ana: draw K, place B1 [K]\nBen: draw K, place B1 [K]", 5, "5 times.*only 4"),
        (HEAD + "Ana: draw 4, place A1 [7]", 4, "The card in A1 is K, not 7"),
        (HEAD + "Ana: take 4, place A1", 4, "The discard is J, not 4"),
        (HEAD + "Ana: draw 4, dump 5", 4, "is 4, not 5"),
        (HEAD + "Ana: draw 4, place B1", 4, r"'place B1 \[7\]'"),
        (HEAD + "Ana: draw 4, place B1 4", 4, "square brackets"),
        (HEAD + "Ana: draw *, place A1", 4, "Everyone saw"),
        (HEAD + "Ana: take, dump", 4, "must be placed. Play 'place A1'"),
        (HEAD + "Ana: take D1 [4]", 4, "no slot D1"),
        (HEAD + "Ana: draw 4, place", 4, "takes a slot"),
        (HEAD + "Ana: draw 11, dump", 4, "'11' is not a card"),
        (HEAD + "Ana: drwa 4", 4, "not a move"),
        (HEAD + "Ana draw 4", 4, "a name and a colon"),
        (HEAD + "Ana: K 2 3 / 4 9 5", 4, "after the last. It is Ana's turn"),
        (HEAD + "hole 2\n" + HEAD, 4, "Hole 1 is still being played"),
        (HEAD + "hole 3", 4, "The next hole is hole 2"),
        (HEAD.replace("pile: J", "Ana: take A1"), 3, "a line for pile"),
        (HEAD.replace("J", "J 4"), 3, "one card"),
        (HEAD.replace("5 ?", "5 5"), 2, r"2 card\(s\) face up"),
        (HEAD.replace("5 ?", "5"), 2, "each row needs 3"),
        ("Ana: K ? ? / ? 9 ?\npile: J", 1, "2 players, but the notes start with 1"),
        (HEAD + 'start: {"drawn": "4"}', 4, "no keyword 'drawn'"),
        (HIDDEN.replace("J", 'J\nstart: {"picks_due": 1}'), 4, "at most 0 can be due"),
        (HIDDEN.replace("* *", "? ?"), 4, r"Ben's grid lacks 2.*\(7\) or \*, in A2 and B2"),
        (CALLED + "Ben: draw 4", 9, "The hole is over"),
        (CALLED + "Ana: 2 8 / 6 K", 9, "The card in A2 is 7, not 6"),
    ],
)
def test_impossible_notes_are_refused_with_the_line(notes, line, cause):
    with pytest.raises(gw.NotationError, match=f"^Line {line}, .*{cause}"):
        gw.Game.from_notes(notes, FOUR if "(7)" in notes else None)


@pytest.mark.parametrize(
    ("notes", "cause"),
    [
        ("# nothing", "empty"),
        (None, "Notes are text"),
        ("#" * (MAX_LENGTH + 1), "limit"),
        ("Ana: " + "K " * 600, "Line 1 is over the limit"),
        ("Ana:" + "\nK" * 600, "is over the limit"),
    ],
    ids=range(5),
)
def test_what_cannot_be_notes_is_refused(notes, cause):
    with pytest.raises(gw.NotationError, match=cause):
        gw.Game.from_notes(notes)


def test_after_a_reshuffle_only_the_old_pile_can_be_drawn():
    rules = gw.Rules.card_golf(jokers=0)
    cards = [card.rank for card in rules.deck]
    for rank in ("K", "9", "5", "Q", "J"):
        cards.remove(rank)
    turns = (
        f"{'Ben' if at % 2 else 'Ana'}: draw {rank}, dump\n" for at, rank in enumerate(cards[8:])
    )
    notes = HEAD + "".join(turns)
    assert gw.Game.from_notes(notes + "Ben: draw 7", rules).position.drawn.rank == "7"
    with pytest.raises(gw.NotationError, match=r"Line 43.*cannot be K.*reshuffled pile"):
        gw.Game.from_notes(notes + "Ben: draw K", rules)


def test_each_seat_s_notes_have_only_what_it_saw():
    game = gw.Game.from_notes(HIDDEN, FOUR)
    assert game.notes("Ana") == f"# {FOUR!r}\n{HIDDEN}".strip()
    assert game.notes() == re.sub(r"\(.\)", "*", game.notes("Ana"))
    assert game.notes("Ben") == game.notes().replace("Ben: ? ? / * *", "Ben: ? ? / (9) *")


def test_cards_shown_at_the_end_tell_what_their_owner_knew():
    game = gw.Game.from_notes(SHOWN, FOUR)
    assert (game.scores, game.totals, game.made_up) == ([(17, 14)], (17, 14), [])
    assert "Ben: ? ? / (9) (4)" in game.notes("Ben")
    assert "Ben: draw (3), place A2 [9]" in game.notes("Ben")


@pytest.mark.parametrize("notes", [HIDDEN, HIDDEN + "Ben: draw *", CALLED, CALLED + SECOND_HOLE])
def test_no_view_ever_has_a_card_that_the_notes_do_not_show(notes):
    one, other = (gw.Game.from_notes(notes, FOUR, seed) for seed in (1, 2))
    other = parse_game(dump_game(other))
    assert one.holes[0].grids != other.holes[0].grids
    while one.holes[0].plays:
        assert (views(one), one.notes(1)) == (views(other), other.notes(1))
        one.undo()
        other.undo()


def test_a_card_that_was_peeked_at_unnoted_is_not_peeked_at_again():
    game = gw.Game.from_notes("Ana: ? ? / * ?\nBen: ? ? / ? ?\npile: J", FOUR)
    assert (game.position.moves, game.position.grids[0][2].card) == (["peek B2"], None)


def test_a_hole_says_whose_cards_it_lacks():
    hidden, shown = (gw.Game.from_notes(notes, FOUR) for notes in (HIDDEN, SHOWN))
    shown.undo()
    assert [hidden.holes[0].lacks_cards_of(seat) for seat in (0, 1)] == [False, True]
    assert not shown.holes[0].lacks_cards_of(1)


def test_a_made_up_score_is_named_and_decides_nothing():
    game = gw.Game.from_notes(CALLED + "Ana: 2 8 / 7 K", FOUR.replace(holes=1))
    assert (game.over, game.made_up, game.totals, game.winners) == (True, [1], (0, 0), ())
    assert list(game.scorecard.index) == ["1 (made up)", "total"]
    assert game.notes().endswith("Ana: 2 8 / 7 K\nBen: ? ? / ? ?")


def test_a_hole_that_is_played_on_counts_like_any_other():
    game = gw.Game.from_notes(HIDDEN, FOUR, seed=1)
    game.play("draw")
    drawn = game.position.drawn
    game.play("place A2")
    assert game.view("Ben").grids[0][2].card == drawn
    game.play("golf")
    game.play("take A1")
    assert (game.made_up, game.totals) == ([], game.scores[0])


def assert_round_trip(game, seat):
    notes = game.notes(seat)
    again, other = (gw.Game.from_notes(notes, game.rules, seed) for seed in (1, 2))
    assert (again.notes(seat), again.scores) == (notes, game.scores)
    assert views(again) == views(other)
    assert state(parse_game(dump_game(again))) == state(again)
    return again


@pytest.mark.parametrize("seed", range(40))
def test_any_rules_go_to_notes_and_back(seed):
    random = Random(seed)
    presets = list(gw.presets.values())
    rules = presets[seed] if seed < len(presets) else random_rules(random)
    game = gw.Game(rules, [f"P{seat}" for seat in range(rules.players)], seed)
    play_on(game, random.choice([3, 20, 60, 250]), seed)
    assert_round_trip(game, None)
    before, after = game.position, assert_round_trip(game, game.turn).position
    # Notes do not have the order of a player's opening picks.
    assert sorted(map(str, before.history)) == sorted(map(str, after.history))
    assert before.replace(history=None) == after.replace(history=None)


@settings(max_examples=25)
@given(games())
def test_odd_names_and_games_from_a_position_go_to_notes_and_back(game):
    assert_round_trip(game, None)
    assert assert_round_trip(game, game.turn).position.grids == game.position.grids


SKYJO = (
    "Ana: 7 ? ? ? / 7 ? ? ? / ? ? ? ?\nBen: -2 ? ? ? / ? 0 ? ? / ? ? ? ?\npile: 12\n"
    "Ana: draw 11, dump, flip A3 [7]\nBen: take C1 [-1]"
)


def test_a_column_leaves_in_notes_once_its_last_card_is_named():
    game = gw.Game.from_notes(SKYJO, gw.presets["skyjo"])
    typed = [". ? ? ? / . ? ? ? / . ? ? ?", "-2 ? 7 ? / ? 0 ? ? / ? ? ? ?"]
    assert game.position.grids == gw.Position(game.rules, typed).grids
    assert game.position.as_dict()["pile"] == "12 11 7 7 -1"
    assert game.notes().endswith(SKYJO)


def test_notes_cannot_open_with_a_column_that_has_left():
    rules = gw.Rules.card_golf(clear=True)
    with pytest.raises(gw.NotationError, match=r"Line 1, .* column of A1 has not left"):
        gw.Game.from_notes(HEAD.replace("K ? ? / ? 9 ?", ". ? ? / . ? ?"), rules)


def test_the_player_whose_grid_and_move_come_first_opens_a_later_hole():
    again = "hole 2\nAna: ? ? / (A) (5)\nBen: ? ? / * *\npile: 3\nAna: take A1 [J]"
    game = gw.Game.from_notes(SHOWN + again, FOUR)
    assert [hole.first for hole in game.holes] == [0, 0]
    assert game.turn == game.position.first == 1
    assert state(parse_game(dump_game(game), None)) == state(game)
    with pytest.raises(gw.SaveError, match="first must be a whole number from 0 to 1"):
        parse_game(dump_game(game).replace(b'"first": 0', b'"first": 2'), None)
    assert gw.Game.from_notes(game.notes(seat="Ana"), FOUR).holes[1].first == 0
    while not game.hole_over:
        game.play(gw.bots.house(game.position))
    game.next_hole()
    assert game.turn == 1


def test_a_missing_first_turn_is_not_taken_for_another_opener():
    with pytest.raises(gw.NotationError, match="It is Ben's turn"):
        gw.Game.from_notes(SHOWN + SECOND_HOLE.replace("Ben: take", "Ana: take"), FOUR)


def test_notes_of_another_game_ask_for_its_rules():
    with pytest.raises(gw.NotationError, match="pass rules="):
        gw.Game.from_notes(SKYJO)
