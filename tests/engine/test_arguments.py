"""Seeds, and the errors that refuse an argument."""

import hashlib
import unicodedata

import numpy as np
import pytest

import golfwidget as gw
from golfwidget.engine.arguments import read_seed


def test_a_number_stands_for_itself():
    assert [read_seed(seed) for seed in (7, 7.0, np.int8(7), " 007 ", "\uff17")] == [7] * 5
    assert read_seed(2**128 - 1) == 2**128 - 1


def test_text_stands_for_the_same_number_everywhere():
    assert read_seed("Ana Silva") == int(hashlib.sha256(b"ana silva").hexdigest(), 16) % 2**53


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Ana Silva", "\ufeff ANA\u00a0 silva\n"),
        ("Zoë Müller", unicodedata.normalize("NFD", "ZOË MÜLLER")),
        ("O'Brien-Weiß", "o\u2019brien\u2011WEISS"),
        ("\u0130pek I\u015f\u0131k", "ipek I\u015eIK"),
        ("山田 Taro", "山田\u3000\uff34aro"),
    ],
)
def test_a_name_is_one_seed_however_it_is_typed(name, typed):
    assert read_seed(name) == read_seed(typed) != read_seed(f"{name} 2")


@pytest.mark.parametrize("seed", ["", "  ", -1, "-1", 1.5, True, 2**128, b"Ana", ["Ana"]])
def test_anything_else_is_refused(seed):
    with pytest.raises(gw.GolfError, match=r"seed must be .* or text"):
        read_seed(seed)


def test_a_game_seeded_by_a_name_is_saved_with_its_number(tmp_path):
    game = gw.Game(seed="Ana")
    game.save(tmp_path / "ana.json")
    assert gw.Game.load(tmp_path / "ana.json").seed == game.seed
    assert gw.Game(seed=game.seed).position == game.position != gw.Game(seed="Ben").position


@pytest.mark.parametrize(
    "run",
    [
        lambda seed: gw.oracle(gw.Game(seed=1).position, 200, seed=seed).table["net"].tolist(),
        lambda seed: gw.simulate(n_holes=50, seed=seed).summary.to_csv(),
        lambda seed: gw.lessons.Deck(seed=seed).random.random(),
    ],
)
def test_what_takes_a_seed_takes_a_name(run):
    assert run("Ana") == run(read_seed("ana")) != run("Ben")


def test_every_error_has_a_public_name():
    assert {error.__name__ for error in gw.GolfError.__subclasses__()} <= set(gw.__all__)


def test_an_unknown_keyword_is_a_type_error_with_the_nearest_right_one():
    with pytest.raises(TypeError, match=r"Rules has no keyword 'colums'. Did you mean 'columns'"):
        gw.presets["six-card"].replace(colums=4)
