"""What the lessons say about their positions. The Oracle's part holds by several margins."""

import re
from fractions import Fraction

import pytest

import golfwidget as gw
from golfwidget.lessons import check
from tests.lessons.notebooks import puzzle, setup, sources

SIMPLE_BOTS = {"you": "math", "opponents": "house"}


def solved(position, by="net"):
    return gw.odds.last_turn(position, by=by).set_index("option")


def played(position, **keywords):
    return gw.oracle(position, 20_000, seed=1, **keywords).table.set_index("option")


def unseen_points(position):
    return sum(position.rules.value(rank) * count for rank, count in position.unseen.items())


def variance(position, **keywords):
    chances = gw.odds.score_distribution(position, **keywords)
    return float(sum(chances * chances.index**2) - sum(chances * chances.index) ** 2)


@pytest.mark.parametrize(
    ("lesson", "best"), [(2, "place A2"), (3, "dump"), (6, "place A1")], ids=str
)
def test_a_last_turn_has_one_move_that_is_best_by_a_point(lesson, best):
    table = solved(puzzle(lesson).position)
    assert table.index[0] == best
    assert table.gap.iloc[1] > 1


@pytest.mark.parametrize(
    ("lesson", "best", "by"),
    [(4, "draw", "net"), (7, "draw", "net"), (10, "take A2", "win"), (11, "take A2", "net")],
)
def test_an_earlier_turn_has_one_move_that_is_clearly_best(lesson, best, by):
    names_bots = any('you="math"' in source for source in sources(lesson))
    table = played(puzzle(lesson).position, by=by, **SIMPLE_BOTS if names_bots else {})
    assert table.index[0] == best
    assert table.gap.iloc[1] > 3 * table.gap_margin.iloc[1]


@pytest.mark.parametrize("lesson", [4, 5, 7, 8])
def test_a_lesson_whose_text_depends_on_the_players_names_them(lesson):
    asking = (one for one in sources(lesson) if re.search(r"gw\.(Puzzle|oracle|PositionE)", one))
    for source in asking:
        assert "last_hole" in source or re.search(r'you="math",\s+opponents="house"', source)


def test_only_a_draw_wins_in_lesson_1():
    position = puzzle(1).position
    wins = solved(position).win
    assert position.rules.score(position.grids[1]) == 4
    assert sum(position.unseen.values()) == 39
    assert check("1.5", wins["draw"])
    assert not wins.drop("draw").any()


def test_the_unseen_cards_of_lessons_2_and_3():
    second, third = puzzle(2).position, puzzle(3).position
    assert (sum(second.unseen.values()), unseen_points(second)) == (39, 215)
    assert sum(third.unseen.values()) == 28
    assert check("3.5", gw.odds.score_distribution(third, column="A")[10])
    assert round(gw.odds.expected_score(third, column="A"), 1) == Fraction("3.8")


def test_a_hundred_playouts_leave_lesson_4_with_ties():
    table = played(puzzle(4).position, **SIMPLE_BOTS)
    assert table.gap.iloc[1] < 2 * table.net_margin.iloc[0] * (20_000 / 100) ** 0.5


def test_the_greedy_move_is_the_worst_in_lesson_5():
    position = puzzle(5).position
    table, greedy = played(position, **SIMPLE_BOTS), gw.bots.math(position)
    assert check("5.3", greedy)
    assert table.gap[greedy] == pytest.approx(4, abs=0.5)
    assert table.gap[greedy] - table.gap.drop(greedy).max() > 3 * table.gap_margin[greedy]


def test_the_variances_of_lesson_6():
    names = setup(6)
    rules, theirs = names["rules"], names["theirs"]
    on_the_six = gw.Position(rules, ["4♠ K♦ ? ? ? / 3♥ ? ? ? ?", theirs], pile="6♣")
    under_the_king = gw.Position(rules, ["6♣ K♦ ? ? ? / 3♥ 4♠ ? ? ?", theirs])
    assert (round(variance(on_the_six)), round(variance(under_the_king))) == (104, 92)
    assert round(variance(names["position"], column="B"), 1) == 16.5
    top = played(puzzle(6).position).head(3)
    assert all(top.gap_margin < top.net_margin / 2)


def test_the_naive_oracle_of_lesson_7_calls_golf():
    position = puzzle(7).position
    naive = played(position, infer=False, **SIMPLE_BOTS)
    assert naive.index[0] == "golf"
    assert naive.win["golf"] == pytest.approx(0.80, abs=0.02)
    assert played(position, **SIMPLE_BOTS).win["golf"] == pytest.approx(0.25, abs=0.02)


def test_the_three_goals_of_lesson_8_want_different_moves():
    ending = setup(8)["ending"]
    table = solved(ending)
    assert check("8.2", table.index[0])
    assert check("8.1", 39 * table.win["draw"])
    assert (table.net["take C2"], round(table.net["draw"]), table.win["take C2"]) == (1, 4, 0)
    match = played(ending.replace(totals=[30, 32], holes_left=0), by="match").match
    assert check("8b", match.index[0])
    assert match["draw"] == pytest.approx(14 / 39, abs=0.02)

    table = played(puzzle(8).position, **SIMPLE_BOTS)
    pair, dump = table.loc["place A1"], table.loc["dump"]
    assert check("8.3", table.score.idxmin())
    assert dump.score - pair.score == pytest.approx(1, abs=0.4)
    assert dump.rival - pair.rival == pytest.approx(3.7, abs=0.4)


def test_the_best_chance_in_lesson_9():
    wins = solved(puzzle(9).position, by="win").win
    assert (wins.index[0], wins.iloc[0]) == ("place C1", Fraction(16, 39))
