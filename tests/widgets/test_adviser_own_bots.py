"""Whom the table's Oracle assumes, when the seats hold bots of the user's own."""

import pytest

import golfwidget as gw
from golfwidget.advice import evaluation
from golfwidget.advice.question import PLAYOUTS_BY_ROUTE
from tests.widgets.tables import MEMORY_GAME, OPEN_GAME, answer, choose, consult, open_panel, send


@gw.bots.batch
def thrifty(views):
    keep = views.move("place", views.dearest(), when=views.hand <= 4)
    return views.prefer(keep, "dump", "draw")


def steady(position):
    return gw.bots.house(position)


@pytest.fixture(autouse=True)
def few_playouts(monkeypatch):
    for route, playouts in {"compiled": 400, "batch": 100, "python": 8}.items():
        monkeypatch.setitem(PLAYOUTS_BY_ROUTE, route, playouts)
    monkeypatch.setattr(evaluation, "SHORT_FIRST_ROUNDS", {0: (0, 8)})


def pictured_words(table):
    return " ".join(part.text for part in table._picture() if hasattr(part, "text"))


@pytest.mark.parametrize(("bot", "name"), [(thrifty, "thrifty"), ("house(guess=7)",) * 2])
def test_a_seated_bot_is_the_one_that_is_played_out(golf, bot, name):
    table = golf(OPEN_GAME, seats=["You", bot])
    assert consult(table)["assumptions"].endswith(" as usual.")
    assert table.advice.opponents == (name,)
    assert table.advice.table.equals(gw.oracle(table.game.position, seed=0, opponents=bot).table)


def test_a_function_has_a_stand_in_until_the_player_asks_for_it(golf):
    table = golf(OPEN_GAME, seats=["You", steady])
    assumed = "Assumes you and steady play on like the pro bot."
    assert consult(table)["assumptions"] == assumed
    assert assumed in pictured_words(table)
    choose(table, opponents="python")
    assert answer(table)["assumptions"].endswith("and steady as usual.")
    assert (table.advice.opponents, table.advice.playouts) == (("steady",), 8)


def test_that_choice_goes_when_the_function_leaves_the_table(golf):
    table = golf(seats=["You", steady])
    choose(table, opponents="python")
    form = table._setup["form"]
    seats = [form["seats"][0], {"player": "pro", "name": ""}]
    send(table, "table", type="new_game", values=form["values"], seats=seats)
    menu = table._oracle["setting"]["opponents"]
    assert (menu["value"], "python" in dict(menu["offered"])) == ("", False)


def test_the_picture_has_the_advice_of_an_open_panel_unless_it_is_somebodys_secret(golf):
    table = golf(OPEN_GAME)
    headline = consult(table)["headline"]
    assert f"Best move: {headline}" in pictured_words(table)
    open_panel(table, None)
    assert "Best move" not in pictured_words(table)

    shared = golf(MEMORY_GAME, seats=["Ana", "Ben"])
    send(shared, "table", type="command", name="sit_down")
    consult(shared)
    assert "Best move" not in pictured_words(shared)
