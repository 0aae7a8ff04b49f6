"""A file that is not a legal game is refused with the cause, and never crashes the loader."""

import json
from contextlib import suppress
from functools import reduce
from operator import getitem

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import golfwidget as gw
from golfwidget.engine import json_files
from golfwidget.engine.game import parse_game
from golfwidget.engine.saving import dump_game
from tests.engine.saving.games import games, state
from tests.engine.saving.test_round_trip import FORMAT_1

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
    "over 16 MB": b" " * (json_files.MAX_BYTES + 1),
    "nested more than 10": b"[" * 11 + b"]" * 11,
    "levels deep": b"[" * 500_000,
    "5,000 digits": b"9" * 5_000,
    "over 200,000 values": json.dumps([0] * 200_001).encode(),
    "over 50,000 characters": json.dumps(["K " * 30_000]).encode(),
}


@pytest.mark.parametrize("cause", DAMAGED)
def test_damage_is_named(tmp_path, cause):
    assert cause in refusal(DAMAGED[cause], tmp_path)


@pytest.mark.parametrize(
    ("keys", "value", "cause"),
    [
        (["format"], 4, "format 4, from a newer golfwidget"),
        (["format"], True, "must be the number 1"),
        (["rules", "players"], 9, "players must be a whole number from 2 to 8"),
        (["rules", "piars"], True, "key 'piars'"),
        (["seats", 0, "name"], GONE, "A seat lacks 'name'"),
        (["rules", "holes"], 1, "In hole 2: It cannot follow hole 1, because the match is over"),
        (["seats", 7], GONE, "8 players, but there are 7"),
        (["seats", 0, "bot"], "hosue", "Did you mean 'house'"),
        (["seed"], None, "seed must be"),
        (["holes"], [], "holes is empty"),
        (["holes"], [{}] * 100, "the limit is 99"),
        (["holes", 0, "mvoes"], [], "key 'mvoes'"),
        (["holes", 0, "moves"], ["0: draw"] * 2_001, "the limit is 2,000"),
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


def test_a_folder_is_not_taken_for_a_file_name(tmp_path):
    with pytest.raises(gw.GolfError, match="Expected a file name"):
        gw.Game().save(f"{tmp_path}/saves/")
    assert list(tmp_path.iterdir()) == []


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


@pytest.mark.filterwarnings("ignore::UnicodeWarning")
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
