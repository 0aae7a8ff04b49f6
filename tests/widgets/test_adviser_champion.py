"""`champion` in a seat and as the adviser, under rules that it knows or has to learn."""

import pytest

import golfwidget as gw
from golfwidget.advice.explanation import Narrator
from golfwidget.advice.question import PLAYOUTS_BY_ROUTE
from golfwidget.training import champion
from tests.widgets.tables import (
    MEMORY_GAME,
    OPEN_GAME,
    answer,
    choose,
    consult,
    open_panel,
    send,
    settle,
)

NEW_RULES = gw.Rules.card_golf(values={"Q": 13})


@pytest.fixture(autouse=True)
def short_work(monkeypatch, tmp_path):
    monkeypatch.setitem(PLAYOUTS_BY_ROUTE, "batch", 200)
    monkeypatch.setattr(champion, "FIRST_USE_SHARE", 0.001)
    monkeypatch.setattr("golfwidget.widgets.scheduler.Job.frame_is_due", lambda *_: True)
    monkeypatch.setenv("GOLFWIDGET_CACHE", str(tmp_path))
    champion._loaders.cache_clear()


def watch(table, trait):
    states = []
    table.observe(lambda change: states.append(change.new), trait)
    return states


def test_under_shipped_rules_it_just_moves(golf):
    table = golf(seats=["champion", "You"], seed=1)
    assert (table._table["what"], table._table["waiting"]) == ("Thinking…", True)
    states = watch(table, "_table")
    settle()
    assert table.game.turn == 1
    assert not any(state["learning"] for state in states)


def test_under_new_rules_the_table_shows_it_learning_once(golf):
    table = golf(NEW_RULES, ["champion", "You"], seed=1)
    states = watch(table, "_table")
    settle()
    learning = [state for state in states if state["learning"] is not None]
    shares = [state["learning"] for state in learning]
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)
    assert {state["what"] for state in learning} == {"Still learning…"}
    assert (table.game.turn, table._table["learning"]) == (1, None)

    states = watch(golf(NEW_RULES, ["champion", "You"]), "_table")
    settle()
    assert not any(state["learning"] for state in states)


def test_learning_that_is_broken_off_goes_on_from_there(golf):
    table = golf(NEW_RULES, ["You", "champion"], seed=1)
    table.game.play("take A1")
    broken_off_at = []

    def leave_the_page(change):
        if change.new["learning"]:
            broken_off_at.append(change.new["learning"])
            table.unobserve(leave_the_page, "_table")
            table._put_away()

    table.observe(leave_the_page, "_table")
    settle()
    assert (table.game.turn, champion.is_learnt(NEW_RULES)) == (1, False)
    states = watch(table, "_table")
    assert table.model_id
    settle()
    assert min(state["learning"] for state in states if state["learning"]) > broken_off_at[0]
    assert (table.game.turn, table.game.holes[0].plays[0].option) == (0, "take A1")


def test_a_new_game_without_it_ends_the_learning(golf):
    table = golf(NEW_RULES, ["champion", "You"])
    form = table._setup["form"]
    seats = [form["seats"][1], {"player": "pro", "name": ""}]
    send(table, "table", type="new_game", values=form["values"], seats=seats)
    settle()
    assert (table._table["learning"], champion.is_learnt(NEW_RULES)) == (None, False)


def test_the_panel_offers_its_advice(golf):
    table = golf(OPEN_GAME)
    choose(table, you="champion")
    assert consult(table)["headline"] == "Take the 9 and place it over face-down B2"
    assert table.advice.table.equals(gw.oracle(table.game.position, seed=0, you="champion").table)


def test_the_panel_shows_it_learning_before_it_advises(golf):
    table = golf(NEW_RULES, seed=1)
    choose(table, you="champion")
    states = watch(table, "_oracle")
    open_panel(table, "oracle")
    answer(table)
    assert max(state["progress"] for state in states if state["status"] == "learning") == 1
    assert table.advice.you == "champion"


def test_hidden_cards_are_weighed_by_pro_and_the_advice_says_so():
    assumed = Narrator(gw.oracle(MEMORY_GAME, 20, opponents="champion")).assumptions
    assert assumed.endswith("The pro bot stands in for champion in guessing at private cards.")


def test_a_person_who_had_the_name_first_keeps_the_seat(golf, tmp_path):
    path = tmp_path / "old.golf.json"
    game = gw.Game(seats=[gw.Player("champion"), "house"], seed=1)
    game.play("draw")
    game.save(path)
    table = golf(seats=["champion", "house"], autosave=path)
    assert (table.game.players[0].is_person, table.game.position.stage) == (True, "drawn")
    form, before = table._setup["form"], table.game
    send(table, "table", type="new_game", values=form["values"], seats=form["seats"])
    assert table.game is not before
    assert table.game.players[0] == gw.Player("champion")
