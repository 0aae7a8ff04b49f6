"""A saved game comes back as it was."""

import json
import os
import pickle
import random
import stat
from pathlib import Path

import pytest
from hypothesis import given

import golfwidget as gw
from golfwidget.engine.cards import RANKS
from golfwidget.engine.game import parse_game
from golfwidget.engine.rule_fields import FIELDS
from golfwidget.engine.saving import dump_game
from tests.engine.saving.games import games, play_on, state
from tests.strategies import any_rules

# Written by the first release. Never regenerate it: people's files look like this for good.
FORMAT_1 = Path(__file__).with_name("format-1.golf.json")
FORMAT_2 = Path(__file__).with_name("format-2.golf.json")

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX links and permissions")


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
    assert game.function_seats == {2}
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
    assert dump_game(game) == FORMAT_2.read_bytes()


def test_format_2_keeps_the_later_rules():
    def kings(grid):
        return -5 * grid[0].count("K")

    sample = FORMAT_2.with_name("format-2-rules.golf.json")
    game = gw.Game.load(sample, extra=kings)
    assert (game.rules.flip, game.rules.sets, game.rules.value("KD")) == ("may", {2: -3}, -1)
    assert (game.scores, str(game.position.drawn)) == ([(9, 17)], "9♦")
    assert dump_game(game) == sample.read_bytes()


@given(any_rules)
def test_only_rules_that_format_1_could_not_hold_need_format_2(rules):
    saved, first = json.loads(dump_game(gw.Game(rules))), json.loads(FORMAT_1.read_bytes())
    fits = saved["rules"].keys() == first["rules"].keys() and set(rules.values) <= set(RANKS)
    assert saved["format"] == (1 if fits else 2)
    assert parse_game(json.dumps(saved).encode()).rules == rules


def test_a_game_that_needs_nothing_new_is_saved_in_format_1():
    assert json.loads(dump_game(gw.Game.load(FORMAT_1))) == json.loads(FORMAT_1.read_bytes())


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
    "two byte-order marks": lambda text: ("\ufeff" + text).encode("utf-8-sig"),
    "CRLF": lambda text: windows_lines(text).encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: windows_lines(text).encode("utf-16"),
    "UTF-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "UTF-16 unmarked": lambda text: text.encode("utf-16-le"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "DOS end mark": lambda text: f"{text}\x1a".encode(),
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


@pytest.mark.parametrize(("name", "code_page"), CODE_PAGES)
def test_a_name_typed_in_another_script_s_code_page_is_refused(name, code_page):
    with pytest.raises(gw.GolfError, match=r"line \d+ is in an old code page.*save it as UTF-8"):
        parse_game(named(name).encode(code_page))


@pytest.mark.parametrize("name", ["Zoë", "Väänänen", "Conceição", "O’Neil", "É"])
def test_windows_1252_is_read_but_not_in_silence(name):
    with pytest.warns(UnicodeWarning, match=name):
        game = parse_game(windows_lines(named(name)).encode("cp1252"))
    assert state(game) == state(parse_game(named(name).encode()))


def test_a_code_page_that_passes_for_western_shows_what_was_read():
    with pytest.warns(UnicodeWarning, match="Jiøí"):
        parse_game(named("Jiří").encode("cp1250"))


def test_the_first_release_s_pickles_open():
    game, position = pickle.loads(FORMAT_1.with_name("release-1.pickle").read_bytes())
    assert (game.seats, game.function_seats) == (("Ana", "math", "<lambda>"), {2})
    assert (position, position.bots) == (game.position, (None, "math", None))
    assert game.holes[0].plays == [(0, "draw")]


@pytest.mark.parametrize("step", ["fsync", "replace"])
@pytest.mark.parametrize(
    ("fault", "raised"),
    [(OSError(28, "No space left on device"), gw.GolfError), (KeyboardInterrupt(), BaseException)],
)
def test_a_failed_write_leaves_the_old_file_and_no_litter(
    tmp_path, monkeypatch, step, fault, raised
):
    def fail(*_):
        raise fault

    path = tmp_path / "round.golf.json"
    path.write_text("the old game")
    monkeypatch.setattr(os, step, fail)
    with pytest.raises(raised):
        gw.Game().save(path)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == "the old game"


@posix_only
def test_saving_keeps_a_link_and_the_permissions(tmp_path):
    real, link = tmp_path / "real.json", tmp_path / "link.json"
    real.touch(0o600)
    link.symlink_to(real)
    gw.Game(seed=5).save(link)
    assert link.is_symlink()
    assert gw.Game.load(real).seed == 5
    assert stat.S_IMODE(real.stat().st_mode) == 0o600


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    for variable in ["HOME", "USERPROFILE"]:
        monkeypatch.setenv(variable, str(tmp_path))
    gw.Game(seed=5).save("~/round.golf.json")
    assert gw.Game.load(tmp_path / "round.golf.json").seed == 5


@pytest.mark.parametrize(
    ("path", "saving", "loading"),
    [
        ("missing/round.json", "no folder", "no such file"),
        (".", "not a file", "not a file"),
        ("x" * 300, "Could not save", "Could not load"),
        ("", "a file name", "a file name"),
        (None, "a file name", "a file name"),
    ],
)
def test_a_bad_path_is_explained(tmp_path, monkeypatch, path, saving, loading):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(gw.GolfError, match=saving):
        gw.Game().save(path)
    with pytest.raises(gw.GolfError, match=loading):
        gw.Game.load(path)
