"""Who plays a seat, what they are called, and how a bot is run."""

import copy
import pickle
import sys
from functools import partial, wraps

import numpy as np
import pytest

import golfwidget as gw
from golfwidget import Position, Rules
from golfwidget.engine.game import dump_game, parse_game
from golfwidget.engine.players import BUILT_IN_BOTS, read_bot, read_player, read_seats


def pro(position):
    return gw.bots.easy(position)


def picky(limit, base=gw.bots.math, token="sk-0123456789"):
    calls = 0

    def bot(position):
        nonlocal calls
        calls += 1
        return base(position) if limit and token else "draw"

    return bot


MIXED = ["Ana", gw.bots.math, gw.Player("Rex", "oracle"), pro, gw.Player("house"), " EASY"]


def test_a_seat_is_read_by_what_it_is():
    game = gw.Game(seats=MIXED)
    assert game.seats == ("Ana", "math", "Rex", "pro", "house", "EASY")
    assert [at for at, player in enumerate(game.players) if player.is_compiled] == [1, 5]
    assert [at for at, player in enumerate(game.players) if player.is_person] == [0, 4]
    assert [player.bot for player in game.players if player.is_function] == [pro]


def test_a_wrapped_bot_is_not_the_bot_that_it_wraps():
    assert not read_player(wraps(gw.bots.pro)(lambda position: "draw")).in_kernel


def test_a_position_says_who_really_plays_and_so_does_its_repr():
    position = gw.Game(seats=MIXED, seed=1).view(2)
    assert position.bots == (None, "math", "oracle", None, None, "easy")
    assert eval(repr(position)) == position == position.replace(round=1)
    assert gw.Game.from_position(position).view(2) == position
    assert position.replace(seats=["pro"] * 6).bots == ("pro",) * 6
    assert "bots" not in repr(gw.Game(seats=["Ana", gw.bots.math]).position)


@pytest.mark.parametrize("keywords", [{"bots": ["math", None]}, {"seats": ["A", "B"], "bots": []}])
def test_bots_go_with_seats(keywords):
    with pytest.raises(gw.GolfError, match="bots needs seats"):
        gw.Position(gw.Rules(), ["? ? ? / ? ? ?"] * 2, **keywords)


@pytest.mark.parametrize(
    "reopen", [lambda game: parse_game(dump_game(game)), lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_file_keeps_every_player_but_a_function(reopen):
    game = gw.Game(seats=[*MIXED, picky(3)])
    again = reopen(game)
    assert [at for at, player in enumerate(again.players) if player.is_missing] == [3, 6]
    assert [again.players[at] for at in (0, 1, 2, 4, 5)] == [
        game.players[at] for at in (0, 1, 2, 4, 5)
    ]
    assert again.position == game.position


def test_a_copy_keeps_its_functions():
    assert copy.deepcopy(gw.Game(seats=["Ana", pro])).players[1].bot is pro


def test_new_players_show_in_the_views():
    game = gw.Game(seed=1)
    before = game.position
    game.reseat([pro, gw.Player("Rex", "math")])
    assert game.position == before.replace(seats=["pro", "Rex"], bots=[None, "math"])


@pytest.mark.parametrize(
    ("bot", "label"),
    [
        (picky(3), "picky(base=math, limit=3)"),
        (picky(np.float64(0.5), gw.bots.pro), "picky(base=pro, limit=0.5)"),
        (lambda position, limit=4, rng=None: "draw", "<lambda>(limit=4)"),
        (partial(round, ndigits=2), "round(ndigits=2)"),
        (wraps(pro)(picky(3)), "pro"),
        (picky, "picky"),
    ],
)
def test_a_function_is_labelled_with_its_settings_but_no_counter_or_secret(bot, label):
    assert read_player(bot).label == label


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        *{"hosue": "house", "Hosue": "house", "maths": "math", "orcale": "oracle"}.items(),
        *{"por": "pro", "esy": "easy", "randon": "random", "Oracel": "oracle"}.items(),
        *dict.fromkeys(["You", "Matt", "Mat", "Kath", "Rose", "Brandon", "ana", "house"]).items(),
    ],
)
def test_a_misspelt_bot_is_told_from_a_name(name, meant):
    assert read_player(name).probably_meant == meant


@pytest.mark.parametrize(
    ("seat", "cause"), [("hosue", "Did you mean 'house'"), (7, "7 is not"), (dict, "is not a bot")]
)
def test_only_a_bot_is_read_as_one(seat, cause):
    with pytest.raises(gw.GolfError, match=cause):
        read_bot(seat)


FOUR = Rules.card_golf(columns=2)


def at(grid, rules=FOUR, **keywords):
    return Position(rules, [grid, ["?"] * len(rules.slots)], **keywords)


def test_a_bots_generator_depends_on_the_seed_the_hole_and_the_seat():
    def first_number(*where):
        numbers = []
        player = read_bot(lambda _, rng: numbers.append(rng.random()) or "draw")
        player.seeded(*where).move(at("? ? ? ?"))
        return numbers[0]

    places = [(1, 1, 0), (2, 1, 0), (1, 2, 0), (1, 1, 1)]
    assert len({first_number(*where) for where in places * 2}) == len(places)


@pytest.mark.parametrize(
    ("choice", "cause"), [(lambda: 1 / 0, "ZeroDivision"), (lambda: "dump", "illegal")]
)
def test_a_failing_bot_is_named_with_a_position_that_can_be_pasted_back(choice, cause):
    def wobbly(position):
        return choice()

    position = gw.Game(seed=1).position
    with pytest.raises(gw.GolfError, match=f"wobbly .*{cause}") as caught:
        read_bot(wobbly).move(position)
    assert eval(str(pickle.loads(pickle.dumps(caught.value))).splitlines()[-1]) == position


def test_a_bot_that_exits_has_failed_but_an_interrupt_is_the_user_s():
    def leaves(position):
        sys.exit(3)

    def interrupted(position):
        raise KeyboardInterrupt

    with pytest.raises(gw.GolfError, match=r"The bot Rex called sys.exit\(3\)"):
        gw.Player("Rex", leaves).move(at("? ? ? ?"))
    with pytest.raises(KeyboardInterrupt):
        read_bot(interrupted).move(at("? ? ? ?"))


@pytest.mark.parametrize(
    ("bot", "fault"),
    [
        (lambda position: 1 / 0, "raised ZeroDivisionError"),
        (lambda position: "place A1", "chose an illegal move"),
        (lambda position: None, "chose an illegal move"),
        (lambda position: ["draw"], "chose an illegal move"),
    ],
)
def test_a_simulation_names_a_faulty_bot_and_ends_with_its_position(bot, fault):
    with pytest.raises(gw.GolfError, match=f"^The bot Rex {fault}") as failure:
        gw.simulate(seats=["house", gw.Player("Rex", bot)], n_holes=1, seed=1)
    position = eval(str(failure.value).splitlines()[-1])
    assert (position.seat, position.moves) == (1, ["draw", "take"])


def test_a_batch_bot_s_fault_is_told_once():
    with pytest.raises(gw.BotError) as failure:
        read_bot(gw.bots.batch(lambda views: 1 / 0)).move(at("? ? ? ?"))
    assert str(failure.value).count("gw.Position(") == 1


@pytest.mark.parametrize(
    "seat",
    [
        "house(guess=7, takes_at=2)",
        " House ( takes_at = 2, guess=+7.0, ) ",
        partial(gw.bots.house, guess=np.int64(7), takes_at=2),
    ],
)
def test_a_tuned_bot_has_one_name_however_it_is_written(seat):
    player, name = read_player(seat), "house(guess=7, takes_at=2)"
    assert (player.built_in, player.is_compiled, player.is_function) == (name, True, False)
    assert player == read_bot(name)


@pytest.mark.parametrize(
    ("seat", "cause"),
    [
        ("house(gess=6)", "Did you mean 'guess'"),
        ("house(tempo=1)", "Use guess or takes_at"),
        ("house(guess=5.5)", "guess must be a whole number from -25 to 25, not 5.5"),
        ("math(tempo=11)", "from -10 to 10"),
        ("pro(tempo=1)", "pro has no settings"),
        ("random(rng=1)", "random has no settings"),
        ("house(6)", r"such as house\(guess=5\)"),
    ],
)
def test_a_wrong_setting_is_named(seat, cause):
    with pytest.raises(gw.GolfError, match=cause):
        gw.simulate(seats=[seat, "house"])


def test_a_name_with_brackets_is_still_a_person_s():
    assert all(player.is_person for player in gw.Game(seats=["Pro (Ana)", "Al(x=1)"]).players)


@pytest.mark.parametrize("name", BUILT_IN_BOTS)
def test_a_built_in_name_is_a_bot_in_any_letter_case(name):
    game = gw.Game(seats=[name, name.title(), name.upper(), gw.Player(name.title())])
    assert [player.built_in for player in game.players] == [name, name, name, None]
    assert eval(repr(game.position)) == game.position


def test_new_settings_join_the_old_and_keep_a_chosen_label():
    tuned = gw.Player("Rex", "house(guess=7)").with_settings({"takes_at": 1})
    assert (tuned.label, tuned.built_in) == ("Rex", "house(guess=7, takes_at=1)")
    assert [read_bot("house(guess=7)").setting(key) for key in ("guess", "takes_at")] == [7, 3]
    assert read_bot("math").with_settings({}) == read_bot("math")


def test_only_bots_fill_a_table_that_is_short_of_seats():
    assert read_seats("pro", 3, bots_only=True) == (read_bot("pro"),) * 3
    for seats, bots_only in [(["pro"], False), (["pro"] * 4, True)]:
        with pytest.raises(gw.GolfError, match="The rules are for 3 players"):
            read_seats(seats, 3, bots_only=bots_only)
