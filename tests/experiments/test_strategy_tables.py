"""A strategy's tables, on bots whose habits are known."""

from random import Random

import pytest

import golfwidget as gw
from tests.strategies import random_rules


@gw.bots.batch
def hasty(views):
    """Take an ace or better, and cover a face-down card with anything up to a 6."""
    cover = views.move("place", ~views.face_up[:, 0], when=views.hand <= 6)
    return views.prefer(views.move("take", when=views.top <= 1), "draw", cover, "dump")


def test_the_tables_show_a_known_bots_rules_and_not_its_rivals():
    tables = gw.strategy(hasty, n_holes=400, against="random", seed=1)
    assert (tables.taking["take"] == tables.taking.card.isin(["JK", "K", "A"])).all()
    plain = tables.covering[tables.covering.situation != "It makes a pair"]
    assert (plain.cover == (plain.card <= "6")).all()
    assert (plain.dump == (plain.card > "6")).all()


@pytest.mark.parametrize("rules", [gw.Rules(players=3), gw.Rules(last_turn=False, flip="always")])
def test_each_hole_that_somebody_ends_is_counted_once(rules):
    table = gw.strategy("house", rules, 200, seed=1).going_out
    assert round((table["go out"] * table.decisions).sum()) == 200


def test_columns_of_three_have_rows_for_matching_and_for_chasing():
    @gw.bots.batch
    def chaser(views):
        alike = (views.mine() == views.hand[:, None]).reshape(-1, 3, 4)
        beside = (alike.any(axis=1, keepdims=True) & ~alike).reshape(-1, 12)
        wishes = (views.move("place", slots) for slots in (views.matches, beside))
        return views.prefer("draw", *wishes, "dump")

    tables = gw.strategy(chaser, gw.presets["skyjo"], 200, seed=1)
    assert list(tables.covering.card.cat.categories) == list(map(str, range(-2, 13)))
    usual = tables.covering.set_index("situation").iloc[:, 2:].eq(1).idxmax(axis=1)
    assert {*usual["It makes a match"]} == {"match"}
    assert {*usual["It is one short of a match"]} == {"chase"}
    assert {*usual["7+ face down, a high card"]} == {"dump"}
    assert round((tables.going_out["go out"] * tables.going_out.decisions).sum()) == 200


def test_a_call_is_charted_by_the_callers_score():
    @gw.bots.batch
    def caller(views):
        return views.prefer(views.move("golf", when=views.mine(5).sum(axis=1) < 16), "draw", "dump")

    rules = gw.presets["four-card"].replace(rounds=2)
    table = gw.strategy(caller, rules, 300, seed=1).going_out
    assert (table.call == (table.points <= "14 to 15")).all()


def test_a_python_bot_has_the_same_tables_as_the_compiled_one():
    compiled, plain = (
        gw.strategy(b, None, 10, seed=1) for b in ("house", lambda p: gw.bots.house(p))
    )
    assert compiled.covering.equals(plain.covering)


@pytest.mark.parametrize("case", range(8))
def test_any_rules_have_charts_however_few_the_holes(case):
    rules = random_rules(Random(case))
    tables = gw.strategy("house", rules, 1 if case % 2 else 60, seed=case)
    assert (tables.going_out is None) == (rules.ending == "rounds")
    assert len(tables.chart().to_dict()["vconcat"]) == repr(tables).count("When to") >= 2


def test_mistaken_arguments_are_explained():
    with pytest.raises(gw.GolfError, match="player comes first"):
        gw.strategy(gw.Rules(), "pro")
    with pytest.raises(gw.GolfError, match="taking"):
        gw.strategy("house", gw.Rules.classic(), 1).chart("going_out")
