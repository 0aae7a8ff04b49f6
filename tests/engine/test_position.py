"""Typed positions: how they are read, and what they tell a player."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import golfwidget as gw
from golfwidget import Position, Rules
from tests.engine.games import RULES as VARIED_RULES
from tests.engine.games import games
from tests.engine.test_cards import TYPED, check_refused_or_round_trips, often

RULES = Rules.card_golf()

OTHER = "5 ? ? / ? Q ?"

GRIDS = ["K 10 ? / ? JK ?", OTHER]


@pytest.mark.parametrize(
    "typed",
    [
        "k t ? / ? jk ?",
        "  King, ten, ?\n?,\tjoker,?  \n",
        "K 10 ?/? JK ?",
        "K 10 ?\r\n? JK ?",
        "“K\u00a010 ？ ⁄ ?\u200b JK ?”",
        "K 10 ? ? JK ?",
        "K 10? / ?JK?",
        ["K 10 ?", "? JK ?"],
        [["K", 10, "?"], [None, "joker", "?"]],
        ["K", 10.0, "?", "?", "JK", "?"],
        np.array([["K", "10", "?"], ["?", "JK", "?"]]),
    ],
)
def test_a_grid_is_read_as_people_type_it(typed):
    assert Position(RULES, [typed, OTHER], pile=["j", 4]) == Position(RULES, GRIDS, pile="J 4")


@pytest.mark.parametrize("typed", ["JH", "jh", "J♥", "J♥\ufe0f", "J ♡", "jack of hearts"])
def test_a_suit_is_read_as_people_type_it(typed):
    assert Position(RULES, GRIDS, pile=f"4 {typed} 9").as_dict()["pile"] == "4 J♥ 9"


@pytest.mark.parametrize(
    ("grids", "keywords", "cause"),
    [
        (["K K K / K K ?", OTHER], {}, r"K \(king\) appears 5 times"),
        (["KS ? ? / ? ? ?", OTHER], {"pile": "K♠"}, "king of spades"),
        (["K 9 / ? ? ?", OTHER], {}, "Row 1"),
        (GRIDS, {"pile": {"J", "4"}}, "a set has no order"),
        (set(GRIDS), {}, "a set has no order"),
        (["K 9 ? / ? ? ? / ? ? ?", OTHER], {}, "3 row"),
        (["K 11 ? / ? ? ?", OTHER], {}, "'11' is not a card"),
        (["K9 ? ? / ? ? ?", OTHER], {}, "'K9' is not a card"),
        (["* 9 ? / ? ? ?", OTHER], {}, "A1 of grid 0"),
        ([OTHER, "(K) 9 ? / ? ? ?"], {}, "A1 of grid 1"),
        ([OTHER], {}, "1 grid"),
        (OTHER, {}, "must be a list"),
        (GRIDS, {"pile": "J ?"}, "is not a card"),
        (GRIDS, {"drawn": "4", "taken": "4"}, "drawn and taken"),
        (GRIDS, {"flip_due": True}, "forced_flip"),
        (GRIDS, {"picks_due": 1}, "opening"),
        (GRIDS, {"round": 51}, "round"),
        (GRIDS, {"ended_by": 1}, "face down"),
        (GRIDS, {"history": "1: place A1"}, "not a public move"),
        (GRIDS, {"totals": [1, 2, 3]}, "3 number"),
        (GRIDS, {"totals": [1, 2.5]}, "Each of totals"),
        (GRIDS, {"holes_left": 99}, "from 0 to 98"),
        (GRIDS, {"history": "2: draw"}, "not there"),
        (GRIDS, {"recycled": ("4 4", ["1:A1"])}, r"\* slots"),
    ],
)
def test_a_refusal_names_its_cause(grids, keywords, cause):
    with pytest.raises(gw.GolfError, match=cause):
        Position(RULES, grids, **keywords)


def test_a_joker_needs_a_deck_with_jokers():
    with pytest.raises(gw.GolfError, match="no jokers"):
        Position(RULES.replace(modifier="twos"), GRIDS)


def test_unseen_leaves_out_the_grids_the_pile_and_the_hand():
    unseen = Position(RULES, GRIDS, pile="K 4", drawn="K").unseen
    assert (unseen["K"], unseen["JK"], unseen["4"], sum(unseen.values())) == (1, 1, 3, 46)


def test_wild_one_eyed_jacks_are_counted_apart():
    unseen = Position(RULES.replace(wild="one-eyed jacks"), GRIDS, pile="JS").unseen
    assert (unseen["J"], unseen["one-eyed jacks"]) == (2, 1)


def test_an_empty_pile_cannot_be_taken_from():
    assert Position(RULES, GRIDS).moves == ["draw"]


def test_a_face_up_grid_has_ended_the_hole():
    grids = [GRIDS[0], "5 4 3 / 2 Q A"]
    assert Position(RULES, grids).ended_by == 1
    assert Position(RULES.replace(last_turn=False), grids).hole_over


def test_an_empty_stock_is_refilled_before_the_draw():
    rules = Rules.card_golf(columns=2)
    position = Position(rules, ["? ? / ? ?"] * 2, pile=rules.deck[8:])
    assert (position.pile, len(position.recycled.cards)) == (rules.deck[-1:], 45)


def test_options_spell_out_a_take_and_a_dump_that_forces_a_flip():
    rules = Rules.card_golf(columns=2, forced_flip=True)
    position = Position(rules, ["K ? / 4 ?", "? ? / ? ?"], pile="9")
    assert position.options == ["draw", "take A1", "take B1", "take A2", "take B2"]
    assert position.replace(drawn="3").options[4:] == ["dump, flip B1", "dump, flip B2"]


def test_a_position_starts_the_match_unless_it_says_otherwise():
    position = Position(RULES, GRIDS)
    assert (position.totals, position.holes_left) == ((0, 0), 8)
    assert position.as_dict().keys() == {"grids", "pile"}
    assert position.replace(rules=RULES.replace(holes=3)).holes_left == 2


def test_the_standing_survives_repr_and_other_rules():
    position = Position(RULES, GRIDS, totals=np.array([-3, 20]), holes_left=5)
    assert eval(repr(position)) == position
    shorter = position.replace(rules=RULES.replace(holes=1))
    assert (shorter.totals, shorter.holes_left) == ((-3, 20), 5)
    wider = position.replace(rules=RULES.replace(players=3), grids=[*GRIDS, OTHER])
    assert wider.totals == (0, 0, 0)


@pytest.mark.parametrize("wild", [[], ["one-eyed jacks"]])
def test_any_unseen_card_can_be_imagined_in_hand(wild):
    position = Position(RULES.replace(wild=wild), GRIDS, pile="JH JD")
    for kind, count in position.unseen.items():
        after = position.after_drawing(kind)
        assert after == position.replace(drawn=after.drawn)
        assert after.unseen == {**position.unseen, kind: count - 1}


def test_an_imagined_draw_comes_out_of_the_recycled_cards():
    after = Position(RULES, GRIDS, recycled="4 4 9").after_drawing("4")
    assert after == Position(RULES, GRIDS, recycled="4 9", drawn="4")


def test_an_impossible_draw_cannot_be_imagined():
    with pytest.raises(gw.GolfError, match="'JK' cannot be drawn"):
        Position(RULES, GRIDS, pile="JK").after_drawing("JK")
    with pytest.raises(gw.GolfError, match="with a drawn card in hand"):
        Position(RULES, GRIDS, drawn="4").after_drawing("5")


KEYWORDS = "grids pile drawn taken flip_due picks_due round first turn ended_by recycled history"


@often
@given(st.sampled_from(VARIED_RULES), st.sampled_from(KEYWORDS.split()), TYPED)
def test_any_field_of_a_position_is_refused_or_round_trips(rules, keyword, typed):
    fields = gw.Game(rules, seed=1).position.as_dict() | {keyword: typed}
    check_refused_or_round_trips(
        lambda fields: gw.Position(rules, **fields), gw.Position.as_dict, fields
    )


@given(games())
def test_every_view_can_be_pasted_back(game):
    for seat in range(game.rules.players):
        assert eval(repr(game.view(seat)), {"gw": gw}) == game.view(seat)


def test_a_misspelt_keyword_is_a_type_error():
    with pytest.raises(TypeError, match="'drawm'"):
        Position(RULES, GRIDS).replace(drawm="4")


@pytest.mark.parametrize(
    ("preset", "grid", "cause"),
    [
        ("skyjo", ". 1 ? ? / 7 ? ? ? / . ? ? 3", "Column A leaves whole"),
        ("skyjo", "5 7 ? ? / 1 7 ? ? / ? 7 ? ?", "would have left"),
        ("skyjo", "5 x x x / x 0 x x / x x x x", "A face-down card in a grid is"),
        ("skyjo", ". . . . / . . . . / . . . .", "no cards left"),
        ("skyjo", "-2 -2 -2 ? / -2 -2 -2 ? / ? ? ? ?", "-2 appears 6 times, but there are only 5"),
        ("skyjo", "J ? ? ? / ? ? ? ? / ? ? ? ?", "'J' is not a card of this deck"),
        ("skyjo", "12H ? ? ? / ? ? ? ? / ? ? ? ?", "a number card has no suit"),
        ("card golf", ". 1 ? / . ? ?", "needs clear=True"),
    ],
)
def test_number_cards_and_empty_slots_are_checked(preset, grid, cause):
    rules = gw.presets[preset]
    with pytest.raises(gw.GolfError, match=cause):
        gw.Position(rules, [grid, "?" * len(rules.slots)], pile="5")


def test_number_cards_are_read_as_people_type_them():
    rules, other = gw.presets["skyjo"], "?" * 12
    clean = gw.Position(rules, [". -2 0 12 / . 1 ? 10 / . ? ? 11", other], "-1")
    typed = ". \u22122, 0, Twelve\n.  1 ? T\n. ?? 11"
    lists = [[".", -2, 0, 12], [".", 1, None, 10], [".", "?", "?", 11.0]]
    assert gw.Position(rules, [typed, other], "\u20131") == clean
    assert gw.Position(rules, [lists, other], -1) == clean
