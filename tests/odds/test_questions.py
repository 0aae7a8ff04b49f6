"""Answers that can be worked out on paper, full-size grids, and refusals."""

from fractions import Fraction
from itertools import combinations
from math import comb

import pytest

import golfwidget as gw
from golfwidget.odds import scorers

TWOS = gw.Rules.card_golf(modifier="twos")
DOWN = "? ? ? / ? ? ?"


def face_down(rules, **keywords):
    return gw.Position(rules, [["?"] * len(rules.slots)] * rules.players, **keywords)


def mean(chances):
    return sum(score * chance for score, chance in chances.items())


def test_a_column_pairs_once_in_seventeen():
    assert gw.odds.pair_chance(face_down(TWOS), column="c") == Fraction(1, 17)


def test_three_columns_hold_a_pair_by_inclusion_and_exclusion():
    one = Fraction(3, 51)
    two = one * Fraction(2 + 48 * 3, 50 * 49)
    # The third pair: after two ranks have lost two cards each, or one rank has lost all four.
    three = one * (
        Fraction(48 * 3, 50 * 49) * Fraction(2 * 2 + 44 * 3, 48 * 47)
        + Fraction(2, 50 * 49) * Fraction(48 * 3, 48 * 47)
    )
    assert gw.odds.pair_chance(face_down(TWOS)) == 3 * one - 3 * two + three


def test_a_face_down_grid_is_three_face_down_columns():
    values = [(card.rank, TWOS.value(card)) for card in TWOS.deck]
    total = sum(a + b for (top, a), (bottom, b) in combinations(values, 2) if top != bottom)
    assert gw.odds.expected_score(face_down(TWOS)) == 3 * Fraction(total, comb(52, 2))
    assert gw.odds.expected_score(face_down(TWOS)) == Fraction(6816, 221)


@pytest.mark.parametrize(("card", "worth"), [("K", Fraction(284, 51)), ("Q", Fraction(724, 51))])
def test_a_showing_card_prices_its_column(card, worth):
    position = gw.Position(TWOS, [DOWN, f"? {card} ? / ? ? ?"])
    assert gw.odds.expected_score(position, grid=1, column="B") == worth


@pytest.mark.parametrize(
    "changes",
    [
        {"columns": 5},
        {"columns": 5, "decks": 4, "wild": ["JK", "one-eyed jacks"], "values": {"Q": 25}},
        {"rows": 3, "wild": ["2"], "negative_pairs_keep": True},
        {"rows": 3, "columns": 4, "cards": dict.fromkeys(range(-25, 26, 4), 17)},
    ],
)
def test_the_largest_grids_agree_with_linearity(changes):
    position = face_down(gw.Rules.card_golf(**changes))
    chances = gw.odds.score_distribution(position)
    assert sum(chances) == 1
    assert all(type(chance) is Fraction for chance in chances)
    column = gw.odds.expected_score(position, column="A")
    assert mean(chances) == gw.odds.expected_score(position) == position.rules.columns * column


def test_a_draw_helps_when_math_would_keep_it():
    position = gw.Position(TWOS, ["K 9 ? / ? 3 ?", "5 ? ? / ? Q ?"], pile="J 4")
    kept = [
        rank for rank in position.unseen if gw.bots.math(position.replace(drawn=rank)) != "dump"
    ]
    assert gw.odds.draw_helps(position) == sum(gw.odds.next_card(position)[kept])


def test_after_a_reshuffle_the_stock_is_the_old_pile_and_the_grids_are_not():
    rules = gw.Rules.classic(players=2)
    kings = [card for card in rules.deck if card.rank == "K"]
    pile = [card for card in rules.deck if card.rank not in ("K", "A", "2")]
    position = face_down(rules, pile=pile, recycled=kings)
    assert gw.odds.next_card(position)["K"] == 1
    assert list(gw.odds.score_distribution(position).index) == [4, 5, 6, 7, 8]


def test_with_the_last_card_in_hand_the_next_comes_from_the_pile():
    rules = gw.Rules.classic(players=2)
    pile = [card for card in rules.deck if card.rank not in ("A", "2")]
    chances = gw.odds.next_card(face_down(rules, pile=pile[1:], drawn=pile[0]))
    assert (chances["K"], chances["Q"], chances["A"]) == (Fraction(3, 43), Fraction(4, 43), 0)


SKYJO = gw.presets["skyjo"]
FINISHED = "1 2 . 4 / 0 0 . 5 / 3 1 . 0"


def test_the_chance_of_clearing_a_column():
    position = gw.Position(SKYJO, ["7 . 1 ? / 7 . 4 ? / ? . ? ?", FINISHED], "5 5 5 8 8 8 7")
    unseen = 150 - 4 - 9 - 7
    assert gw.odds.pair_chance(position, column="A") == Fraction(7, unseen)
    assert gw.odds.next_card(position)["7"] == Fraction(7, unseen)
    triples = sum(comb(copies, 3) for copies in position.unseen.values())
    assert gw.odds.pair_chance(position, column="D") == Fraction(triples, comb(unseen, 3))
    assert gw.odds.pair_chance(position, column="C") == 0
    assert Fraction(7, unseen) < gw.odds.pair_chance(position) < 0.06
    assert gw.odds.pair_chance(position, grid=1) == 0
    assert gw.odds.expected_score(position, column="B") == 0
    with pytest.raises(gw.PositionError, match="'B' has matched and left"):
        gw.odds.pair_chance(position, column="B")


def test_clearing_a_column_on_the_last_turn_doubles_the_finisher():
    position = gw.Position(SKYJO, ["7 . 1 2 / 7 . 4 3 / ? . 5 1", FINISHED], "5 5 5 8 8 8 7")
    best = gw.odds.last_turn(position).loc[0]
    assert best[["option", "score", "net"]].tolist() == ["take A3", 16, 16 - 2 * 16]


def test_with_an_empty_stock_the_next_card_depends_on_what_leaves():
    *pile, drawn = SKYJO.deck[24:]
    with pytest.raises(gw.PositionError, match="whether a column leaves"):
        gw.odds.next_card(face_down(SKYJO, pile=pile, drawn=drawn))


def test_a_forced_flip_changes_no_figure():
    grids = ["K 9 ? / K ? 4", "A 3 5 / 2 3 5"]
    plain = gw.odds.last_turn(gw.Position(TWOS, grids, drawn="Q")).set_index("option")
    flips = gw.Position(TWOS.replace(forced_flip=True), grids, flip_due=True, pile="Q")
    assert set(gw.odds.last_turn(flips)["net"]) == {plain.loc["dump", "net"]}


def test_a_draw_is_worth_the_best_use_of_each_rank_for_the_goal():
    position = gw.Position(gw.Rules(), ["K 9 6 / 4 ? 7", "A 3 5 / 8 3 2"], pile="3")
    chances, draws = gw.odds.next_card(position), {}
    for by in ("net", "win"):
        draws[by] = gw.odds.last_turn(position, by=by).set_index("option").loc["draw"]
        best = [gw.odds.last_turn(position.replace(drawn=r), by=by).loc[0] for r in chances.index]
        for figure in ("net", "win", "score"):
            assert draws[by][figure] == sum(chances * [row[figure] for row in best])
    assert draws["win"].win > draws["net"].win
    assert draws["win"].net > draws["net"].net


@pytest.mark.parametrize(
    "position",
    [
        gw.Position(
            gw.Rules(rounds=3), ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"], "J 4", round=3, first=1
        ),
        gw.Position(
            gw.Rules.classic(players=3), ["(2) (9) / ? ?", *["* * / ? ?"] * 2], round=9, first=1
        ),
    ],
)
def test_ordinary_endings_are_answered(position):
    exact = gw.odds.last_turn(position).set_index("option").loc["draw"]
    estimate = gw.oracle(position, seed=1, infer=False).table.set_index("option").loc["draw"]
    assert abs(estimate.net - exact.net) < 2.5 * estimate.net_margin


@pytest.mark.parametrize("ask", [gw.odds.last_turn, gw.odds.draw_helps])
def test_the_limit_is_on_the_whole_question(ask, monkeypatch):
    position = gw.Position(TWOS, ["K 9 ? / K ? 4", "A 3 5 / 2 3 5"], pile="Q")
    monkeypatch.setattr(scorers, "MOST_WORK", 6_000_000)
    assert len(gw.odds.last_turn(position.replace(drawn="A"))) == 7
    with pytest.raises(gw.GolfError, match="Too many cards"):
        ask(position)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: gw.odds.next_card("K 9 ?"), "Expected a Position"),
        (lambda: gw.odds.expected_score(face_down(TWOS), grid=2), "grid must be .* 0 to 1"),
        (lambda: gw.odds.pair_chance(face_down(TWOS), column="D"), "'A', 'B' or 'C'"),
        (
            lambda: gw.odds.last_turn(face_down(TWOS, round=50, first=1), by="luck"),
            "'net' or 'win'",
        ),
        (lambda: gw.odds.last_turn(face_down(TWOS)), "not the hole's last turn"),
        (lambda: gw.odds.last_turn(face_down(TWOS, turn=1)), "another player's turn"),
        (
            lambda: gw.odds.last_turn(face_down(TWOS.replace(players=8), round=50, first=1)),
            "Too many cards .* gw.oracle",
        ),
        (
            lambda: gw.odds.next_card(face_down(TWOS, recycled=list(TWOS.deck[:45]))),
            "12 unknown slot.* only 7 card",
        ),
    ],
)
def test_refusals(ask, message):
    with pytest.raises(gw.GolfError, match=message):
        ask()
