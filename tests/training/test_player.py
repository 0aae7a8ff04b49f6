"""Saving and loading a trained player, and which rules it will play."""

import hashlib
import pickle

import numpy as np
import pytest

import golfwidget as gw

RULES = gw.Rules.card_golf()
GRIDS = ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"]
POSITION = gw.Position(RULES, GRIDS, pile="J 4")


def kings(grid):
    return -5 * grid[0].count("K")


@pytest.fixture
def file(novice, tmp_path):
    novice.save(tmp_path / "mine.golfbot")
    return tmp_path / "mine.golfbot"


def resealed(data, old, new):
    body = data.partition(b"\n")[2].replace(old, new)
    return b"golfbot 2 %b\n%b" % (hashlib.sha256(body).hexdigest().encode(), body)


def test_a_loaded_player_is_the_one_that_was_saved(novice, file):
    loaded = gw.bots.load(file)
    assert str(loaded) == "mine"
    assert loaded.curve == novice.curve
    for copy in (loaded, pickle.loads(pickle.dumps(novice))):
        np.testing.assert_array_equal(copy.values(POSITION), novice.values(POSITION))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "is empty"),
        (lambda data: data[:30], "damaged"),
        (lambda data: data[:-1], "damaged"),
        (lambda data: data[:5000] + bytes([data[5000] ^ 1]) + data[5001:], "damaged"),
        (lambda data: data.replace(b"\n", b"\r\n"), "copied as text"),
        (lambda data: data.replace(b"golfbot 2", b"golfbot 3"), "format 3, from a later"),
        (lambda data: pickle.dumps([1]), "not a file that player.save wrote"),
        (lambda data: resealed(data, b'"players": 2', b'"players": 9'), "players must be"),
        (lambda data: resealed(data, b'"points"', b'"dots"'), "not a player's"),
    ],
)
def test_a_damaged_file_is_refused_with_the_cause(file, damage, cause):
    file.write_bytes(damage(file.read_bytes()))
    with pytest.raises(gw.SaveError, match=f"mine.golfbot.*{cause}"):
        gw.bots.load(file)


def test_bad_paths_are_refused(novice, tmp_path):
    with pytest.raises(gw.SaveError, match="no such file"):
        gw.bots.load(tmp_path / "absent.golfbot")
    with pytest.raises(gw.SaveError, match="no folder"):
        novice.save(tmp_path / "absent" / "mine.golfbot")
    with pytest.raises(gw.SaveError, match=r"such as 'mine\.golfbot'"):
        novice.save(3)


def test_saving_replaces_only_a_player_or_an_empty_file(novice, file):
    saved = file.read_bytes()
    for old in (saved, b""):
        file.write_bytes(old)
        novice.save(file)
        assert [each.read_bytes() for each in file.parent.iterdir()] == [saved]
    file.write_text('{"cells": []}')
    with pytest.raises(gw.SaveError, match="not a trained player"):
        novice.save(file)
    assert file.read_text() == '{"cells": []}'


def test_saving_over_a_damaged_player_keeps_a_copy(novice, file):
    damaged = file.read_bytes()[:-1]
    file.write_bytes(damaged)
    with pytest.warns(UserWarning, match=r"kept as mine-1\.golfbot"):
        novice.save(file)
    assert file.with_name("mine-1.golfbot").read_bytes() == damaged
    assert gw.bots.load(file).curve == novice.curve


def test_other_rules_are_refused_with_the_difference(novice, file):
    other, cause = (
        RULES.replace(columns=4),
        "trained with columns=3, but these rules have columns=4",
    )
    with pytest.raises(gw.SaveError, match=cause):
        gw.bots.load(file, other)
    with pytest.raises(gw.BotError, match=cause):
        gw.simulate(other, [novice, "math"], 10)


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"clear": True}, "clear=False, .* clear=True"), ({"cards": {0: 30, 9: 30}}, "cards={0: 30")],
)
def test_columns_that_leave_and_another_deck_are_other_rules(file, change, cause):
    with pytest.raises(gw.SaveError, match=cause):
        gw.bots.load(file, RULES.replace(**change))


def test_rules_that_play_a_hole_alike_are_the_same(file):
    alike = RULES.replace(play_to=100, decks=1, rounds=50)
    assert gw.bots.load(file, alike)(gw.Position(alike, GRIDS, pile="4")) in ("draw", "take")


def test_a_player_without_extra_plays_on_blind_to_it(novice):
    scored = POSITION.replace(rules=RULES.replace(extra=kings))
    np.testing.assert_array_equal(novice.values(scored), novice.values(POSITION))


def test_extra_is_known_by_what_it_scores(tmp_path):
    path = tmp_path / "kings.golfbot"
    gw.train(RULES.replace(extra=kings), 32, progress=False).save(path)
    assert gw.bots.load(path, RULES.replace(extra=lambda grid: kings(grid))).n_holes == 32
    with pytest.raises(gw.SaveError, match="scores differently"):
        gw.bots.load(path, RULES.replace(extra=lambda grid: 2 * kings(grid)))
    with pytest.raises(gw.BotError, match="these rules have none"):
        gw.bots.load(path)(POSITION)
    with pytest.raises(gw.ArgumentError, match="Give the rules too"):
        gw.train(start=gw.bots.load(path))
