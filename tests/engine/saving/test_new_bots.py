"""Files with tuned bots and `champion`, and older ones with people who have such names."""

import json
import pickle
from pathlib import Path

import pytest

import golfwidget as gw
from golfwidget.engine.game import parse_game
from golfwidget.engine.players import read_bot
from golfwidget.engine.saving import dump_game

HERE = Path(__file__).parent


def bots(game):
    return [player.built_in for player in game.players]


def test_the_sample_of_format_3_opens_and_is_written_again_as_it_was():
    game = gw.Game.load(HERE / "format-3.golf.json")
    assert game.seats == ("champion", "Rex", "house(guess=7)", "Max")
    assert bots(game) == [None, "champion", "house(guess=7)", "math(tempo=2)"]
    assert dump_game(game) == (HERE / "format-3.golf.json").read_bytes()


@pytest.mark.parametrize("name", ["champion", "Champion", "house(guess=7)", "house(guess=me)"])
@pytest.mark.parametrize("sample", ["format-1", "format-2"])
def test_a_person_with_a_new_bot_s_name_stays_a_person(sample, name):
    document = json.loads((HERE / f"{sample}.golf.json").read_text(encoding="utf-8"))
    document["seats"][0] = {"name": name}
    game = parse_game(json.dumps(document).encode())
    game.seats = [name, *game.players[1:]]
    resaved = dump_game(game)
    assert json.loads(resaved)["format"] == document["format"]
    for each in (game, parse_game(resaved), pickle.loads(pickle.dumps(game))):
        assert each.players[0] == gw.Player(name)
    assert eval(repr(game.position)).players[0] == gw.Player(name)


@pytest.mark.parametrize(("seat", "number"), [(gw.Player("champion"), 1), ("champion", 3)])
def test_a_starting_position_keeps_who_champion_is(seat, number):
    game = gw.Game.from_position(gw.Game(seats=[seat, "house"], seed=1).position, seed=1)
    saved = dump_game(game)
    assert json.loads(saved)["format"] == number
    again = parse_game(saved)
    assert (again.players, again.holes[0].deal.start) == (game.players, game.holes[0].deal.start)


def test_with_a_capital_champion_is_a_person_wherever_one_may_sit():
    game = gw.Game(seats=["Champion", "champion", gw.bots.champion, "House"])
    assert bots(game) == bots(pickle.loads(pickle.dumps(game)))
    assert bots(game) == [None, "champion", "champion", "house"]
    assert read_bot("Champion").choose is gw.bots.champion
