"""Who plays the hole out, and how many playouts a call gets unasked."""

import pytest

import golfwidget as gw
from golfwidget import Position, Rules
from golfwidget.advice.explanation import Narrator
from golfwidget.advice.question import OracleOptions, Question

TYPED = Position(Rules.card_golf(), ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"], pile="J 4")


def steady(position):
    return gw.bots.house(position)


@gw.bots.batch
def thrifty(views):
    return views.prefer("dump", "draw")


def bots(seats, **keywords):
    game = gw.Game(seats=["You", *seats], seed=1)
    return Question(game.position, OracleOptions(**keywords), game.players).lineup.names


@pytest.mark.parametrize(
    ("seats", "expected"),
    [
        (["house"], ("math", "house")),
        (["random", "easy", "math"], ("math", "random", "easy", "math")),
        (["house(guess=7)"], ("math", "house(guess=7)")),
        (["Ben"], ("pro", "pro")),
        ([steady], ("pro", "pro")),
        (["pro", "oracle", "champion"], ("pro",) * 4),
        (["house", "Ben"], ("pro", "house", "pro")),
        ([thrifty], ("pro", "thrifty")),
    ],
)
def test_who_plays_for_those_who_are_seated(seats, expected):
    assert bots(seats) == expected


def test_a_bot_that_is_asked_for_plays_as_itself():
    assert bots(["Ben"], opponents="champion") == ("pro", "champion")
    assert bots(["Ben"], opponents="house") == ("math", "house")
    assert bots(["Ben"], you="easy") == ("easy", "pro")
    assert bots(["house"], opponents="oracle") == ("pro", "pro")


def test_the_opponents_of_a_typed_position_are_strong():
    assert Question(TYPED, OracleOptions()).lineup.names == ("pro", "pro")


@pytest.mark.parametrize(
    ("grids", "keywords", "best"),
    [
        (["K 9 3 / 4 9 ?", "5 ? ? / 5 2 ?"], {"pile": "8 4 7 J 10 Q", "drawn": "6"}, "dump"),
        (["3 2 ? / 4 ? A", "A 7 3 / A ? K"], {"pile": "8 Q 10 J 5 J 7", "drawn": "7"}, "place C1"),
    ],
)
def test_the_default_advice_does_not_count_on_the_houses_habits(grids, keywords, best):
    position = Position(Rules.card_golf(), grids, round=4, **keywords)
    assert gw.oracle(position, 20_000, seed=1).best == best
    assert gw.oracle(position, 20_000, seed=1, you="math", opponents="house").best == "place A2"


@pytest.mark.parametrize(
    ("seats", "line"),
    [
        (["house"], "you play on like the math bot, and the House as usual"),
        (["Ben"], "you and Ben play on like the pro bot"),
        (["Ben", "Cy", "champion"], "you all play on like the pro bot"),
        (["house"] * 3, "you play on like the math bot, and the others as usual"),
        (["Ben", "easy"], "you and Ben play on like the pro bot, and easy as usual"),
    ],
)
def test_the_assumed_players_take_one_short_line(seats, line):
    advice = gw.oracle(gw.Game(seats=["Ana", *seats], seed=1).position, 8)
    assert Narrator(advice).assumptions == f"Assumes {line}."


def test_costly_rules_get_fewer_playouts_and_the_presets_all():
    def usual(rules):
        return Question(gw.Game(rules, seed=1).position, OracleOptions(opponents="pro")).playouts

    assert {usual(rules) for rules in gw.presets.values()} == {50_000}
    worst = Rules(players=8, columns=5, wild=["2", "3", "4"], sets={4: -20}, sets_in="squares")
    assert usual(worst) <= 10_000
