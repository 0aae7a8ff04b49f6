"""A saved game comes back as it was, and a file that is no legal game is refused with the cause."""

import json
import pickle
import random
from contextlib import suppress
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import golfwidget as gw
from golfwidget.engine import files
from golfwidget.engine.game import dump_game, parse_game
from golfwidget.engine.rule_fields import FIELDS
from tests.engine.games import games, play_on, state
from tests.strategies import any_rules

# Written by releases. Never regenerate them: people's files look like this for good.
FORMAT_1 = Path(__file__).with_name("saving") / "format-1.golf.json"

FORMAT_2 = FORMAT_1.with_name("format-2.golf.json")
FORMAT_3 = FORMAT_1.with_name("format-3.golf.json")
FORMAT_4 = FORMAT_1.with_name("format-4.golf.json")


@given(games())
def test_any_game_resumes_at_any_moment_and_goes_on_alike(game):
    loaded = parse_game(dump_game(game))
    assert state(loaded) == state(game)
    assert dump_game(play_on(loaded, 40, seed=1)) == dump_game(play_on(game, 40, seed=1))


def test_a_typed_position_without_suits_is_kept():
    position = gw.Position(gw.Rules(), ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"], pile="J 4", drawn="7")
    game = play_on(gw.Game.from_position(position, seed=1), 5, seed=1)
    assert state(parse_game(dump_game(game))) == state(game)


def test_format_1_loads_whatever_the_random_generator_does(monkeypatch):
    monkeypatch.setattr(random.Random, "getrandbits", lambda self, bits: 0)
    game = gw.Game.load(FORMAT_1)
    assert game.seats == ("Zoë", "Ben", "cautious", "math", "house", "house", "easy", "random")
    assert [at for at, player in enumerate(game.players) if player.is_missing] == [2]
    assert game.rules == gw.Rules.classic(
        players=8, holes=3, rounds=4, jokers=2, wild=["JK"], values={"J": 20}
    )
    assert game.scores == [(2, 20, 25, 16, 20, 7, 13, 22)]
    assert [len(hole.reshuffles) for hole in game.holes] == [1, 0]
    assert game.holes[0].marks == {"advice", "undo"}
    assert (game.turn, str(game.position.drawn)) == (3, "Q♠")


def test_format_2_keeps_who_plays_and_the_standing():
    game = gw.Game.load(FORMAT_2)
    assert game.players == (gw.Player("pro"), gw.Player("Rex", "math"))
    assert (game.view(0).totals, game.view(0).holes_left) == ((31, 40), 2)
    assert state(parse_game(dump_game(game))) == state(game)


def test_format_2_keeps_the_later_rules():
    def kings(grid):
        return -5 * grid[0].count("K")

    sample = FORMAT_2.with_name("format-2-rules.golf.json")
    game = gw.Game.load(sample, extra=kings)
    assert (game.rules.flip, game.rules.sets, game.rules.value("KD")) == ("may", {2: -3}, -1)
    assert (game.scores, str(game.position.drawn)) == ([(9, 17)], "9♦")
    assert state(parse_game(dump_game(game), kings)) == state(game)


def test_a_missing_field_is_what_it_was_when_format_1_was_written():
    """This file's rules are the first release's Card Golf, so no default may ever change."""
    document = json.loads(FORMAT_2.read_bytes())
    rules = gw.Game.load(FORMAT_2).rules
    for kept in [
        {},
        *({k: v for k, v in document["rules"].items() if k != gone} for gone in FIELDS),
    ]:
        assert parse_game(json.dumps({**document, "rules": kept}).encode()).rules == rules


def windows_lines(text):
    return text.replace("\n", "\r\n")


RESAVES = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: windows_lines(text).encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: windows_lines(text).encode("utf-16"),
    "UTF-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "UTF-16 unmarked": lambda text: text.encode("utf-16-le"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "blank lines": lambda text: f"\n\n{text}\n\n".encode(),
    "one line, escaped": lambda text: json.dumps(json.loads(text)).encode(),
    "sorted, tabs": lambda text: json.dumps(json.loads(text), sort_keys=True, indent="\t").encode(),
    "numbers as floats": lambda text: json.dumps(json.loads(text, parse_int=float)).encode(),
}


@pytest.mark.parametrize("resave", RESAVES.values(), ids=RESAVES)
def test_a_file_resaved_by_an_editor_loads_the_same(resave):
    resaved = resave(FORMAT_1.read_text(encoding="utf-8"))
    assert state(parse_game(resaved)) == state(gw.Game.load(FORMAT_1))


CODE_PAGES = [
    *(("Мама", code_page) for code_page in ["cp1251", "koi8-r", "cp866"]),
    ("Ян", "cp1251"),
    ("Νίκος", "cp1253"),
    ("אמא", "cp1255"),
    ("妈妈", "gbk"),
    ("たろう", "shift_jis"),
    ("엄마", "cp949"),
]


def named(name):
    return FORMAT_1.read_text(encoding="utf-8").replace("Zoë", name)


@pytest.mark.parametrize(("name", "code_page"), [*CODE_PAGES, ("Мама", "cp1252")])
def test_no_code_page_can_garble_a_name_that_golfwidget_wrote(name, code_page):
    resaved = dump_game(gw.Game(seats=[name, "Zoë"])).decode().encode(code_page, "replace")
    assert parse_game(resaved).seats == (name, "Zoë")


def bots(game):
    return [player.built_in for player in game.players]


def test_format_3_keeps_tuned_bots_and_who_champion_is():
    game = gw.Game.load(FORMAT_3)
    assert game.seats == ("champion", "Rex", "house(guess=7)", "Max")
    assert bots(game) == [None, "champion", "house(guess=7)", "math(tempo=2)"]
    assert state(parse_game(dump_game(game))) == state(game)


def test_format_4_keeps_number_cards_columns_that_left_and_what_notes_never_show():
    game = gw.Game.load(FORMAT_4)
    assert (game.rules, game.made_up, game.hole) == (gw.presets["skyjo"], [1], 2)
    assert game.holes[0].view(0).as_dict()["grids"][0] == ". -2 . 0 / . 1 . 12 / . -1 . 0"


SAVED = FORMAT_1.read_bytes()

GONE = object()


def edited(data, keys, value):
    document = json.loads(data)
    parent = reduce(getitem, keys[:-1], document)
    if value is GONE:
        del parent[keys[-1]]
    else:
        parent[keys[-1]] = value
    return json.dumps(document).encode()


def refusal(data, folder):
    path = folder / "round.golf.json"
    path.write_bytes(data)
    with pytest.raises(gw.GolfError, match=r"Could not load .*round\.golf\.json") as refused:
        gw.Game.load(path)
    assert path.read_bytes() == data
    return str(refused.value)


DAMAGED = {
    "empty": b" \n",
    "cut short": SAVED[:900],
    "damaged at line 3": SAVED.replace(b'"format":', b'"format"'),
    "starts with 'hole,score'": b"hole,score",
    "not readable as text": b"\x89PNG\x81\x8d",
    "not a saved game": b'{"cells": [], "nbformat": 4}',
    "appears twice": SAVED.replace(b'"seed":', b'"seed": 1, "seed":'),
    "over 16 MB": b" " * (files.MAX_BYTES + 1),
    "nested too deeply": b"[" * 500_000,
    "too long a number": b"9" * 5_000,
    "length <= 100 - at `$.rules": edited(SAVED, ["rules", "wild"], ["K"] * 200_000),
    "length <= 1000 - at `$.holes[0].pile": edited(SAVED, ["holes", 0, "pile"], "K " * 30_000),
}


@pytest.mark.parametrize("cause", DAMAGED)
def test_damage_is_named(tmp_path, cause):
    assert cause in refusal(DAMAGED[cause], tmp_path)


@pytest.mark.parametrize(
    ("keys", "value", "cause"),
    [
        (["format"], 5, "format 5, from a newer golfwidget"),
        (["format"], True, "must be the number 1"),
        (["rules", "players"], 9, "players must be a whole number from 2 to 8"),
        (["rules", "piars"], True, "no keyword 'piars'. Did you mean 'pairs'"),
        (["seats", 0, "name"], GONE, r"missing required field `name` - at `\$.seats\[0\]"),
        (["rules", "holes"], 1, "In hole 2: It cannot follow hole 1, because the match is over"),
        (["seats", 7], GONE, "8 players, but there are 7"),
        (["seats", 0, "bot"], "hosue", "Did you mean 'house'"),
        (["seed"], None, r"got `null` - at `\$.seed"),
        (["holes"], [], r"length >= 1 - at `\$.holes"),
        (["holes"], [{}] * 100, "length <= 99"),
        (["holes", 0, "mvoes"], [], "unknown field `mvoes`"),
        (["holes", 0, "moves"], ["0: draw"] * 2_001, "length <= 2000"),
        (["holes", 0, "moves", 0], "0: draw", "In hole 1: Move 1, '0: draw', cannot be played"),
        (["holes", 1, "moves", 0], "0: peek A1", "In hole 2: Move 1.*another player's turn"),
        (["holes", 0, "moves", 0], "peek A1", "the seat and then its move"),
        (["holes", 0, "moves", -1], GONE, "In hole 1: scores .* do not finish the hole"),
        (["holes", 0, "grids", 0], "KS KS / KS KS", "appears 8 times"),
        (["holes", 0, "stock"], "", "all 54 cards"),
        (["holes", 0, "face_up", 0], "A1", "0 cards up"),
        (["holes", 0, "reshuffles"], GONE, "reshuffles must list"),
        (["holes", 0, "scores", 0], -99, "the cards and moves give"),
    ],
)
def test_an_illegal_edit_is_named(keys, value, cause):
    with pytest.raises(gw.GolfError, match=cause):
        parse_game(edited(SAVED, keys, value))


def test_loading_runs_no_code(tmp_path):
    trace = tmp_path / "ran"
    code = f"open({trace.name!r}, 'w')"
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path)
        game = parse_game(edited(SAVED, ["seats", 2, "name"], code))
    assert game.seats[2] == code
    assert not trace.exists()


def check_refused_or_round_trips(data):
    game = None
    with suppress(gw.GolfError):
        game = parse_game(data)
    assert game is None or state(parse_game(dump_game(game))) == state(game)


def places(node, keys=()):
    if isinstance(node, dict | list):
        # The ends of a list stand for the rest, so that moves do not crowd out the other fields.
        for key in node if isinstance(node, dict) else {0, len(node) - 1} if node else ():
            yield (*keys, key)
            yield from places(node[key], (*keys, key))


WORDS = st.sampled_from(["K", "JK", "?", "(7)", "A1", "0: draw", "1: golf", "name", "grids", ""])

JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 12) | st.floats() | st.text() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=6,
)


@given(st.binary() | st.text().map(str.encode) | JSON.map(lambda value: json.dumps(value).encode()))
def test_any_bytes_are_refused_or_round_trip(data):
    check_refused_or_round_trips(data)


@settings(max_examples=4 * settings.default.max_examples)
@given(st.integers(0, len(SAVED)), st.integers(0, 8), st.binary(max_size=3))
def test_any_splice_is_refused_or_round_trips(start, length, patch):
    check_refused_or_round_trips(SAVED[:start] + patch + SAVED[start + length :])


@given(games(), st.data())
def test_any_edit_is_refused_or_round_trips(game, data):
    saved = dump_game(game)
    keys = st.sampled_from(list(places(json.loads(saved))))
    for _ in range(5):
        check_refused_or_round_trips(
            edited(saved, data.draw(keys), data.draw(JSON | st.just(GONE)))
        )


@pytest.mark.parametrize(("name", "code_page"), [*CODE_PAGES, ("Zoë", "cp1252")])
def test_a_name_typed_in_an_old_code_page_is_refused_rather_than_garbled(name, code_page):
    with pytest.raises(gw.SaveError, match="save it again as UTF-8"):
        parse_game(named(name).encode(code_page))


@given(any_rules)
def test_any_rules_are_saved_in_the_newest_format(rules):
    saved = dump_game(gw.Game(rules))
    assert (json.loads(saved)["format"], parse_game(saved).rules) == (4, rules)


@pytest.mark.parametrize("name", ["champion", "Champion", "house(guess=7)", "house(guess=me)"])
@pytest.mark.parametrize("sample", [FORMAT_1, FORMAT_2, FORMAT_3, FORMAT_4], ids=list("1234"))
def test_a_person_with_a_later_bot_s_name_stays_a_person(sample, name):
    game = parse_game(edited(sample.read_bytes(), ["seats", 0], {"name": name}))
    game.reseat([name, *game.players[1:]])
    for each in (game, parse_game(dump_game(game)), pickle.loads(pickle.dumps(game))):
        assert each.players[0] == gw.Player(name)
    assert eval(repr(game.position)).players[0] == gw.Player(name)


@pytest.mark.parametrize("seat", [gw.Player("champion"), "champion", gw.Player("Pro")], ids=repr)
def test_a_starting_position_keeps_who_plays(seat):
    game = gw.Game.from_position(gw.Game(seats=[seat, "house"], seed=1).position, seed=1)
    again = parse_game(dump_game(game))
    assert (again.players, again.holes[0].deal.start) == (game.players, game.holes[0].deal.start)


def test_an_older_starting_position_names_only_the_first_bots():
    seats = [gw.Player("Champion"), "Pro"]
    game = gw.Game.from_position(gw.Game(seats=seats, seed=1).position, seed=1)
    older = edited(dump_game(game), ["holes", 0, "start", "bots"], GONE)
    assert parse_game(older).holes[0].deal.start.bots == (None, "pro")
