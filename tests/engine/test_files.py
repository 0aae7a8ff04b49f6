"""A file is written whole or not at all, and a bad path is explained."""

import os
import stat

import pytest

import golfwidget as gw

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX links and permissions")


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
    gw.Game().save(path)
    old = path.read_bytes()
    monkeypatch.setattr(os, step, fail)
    with pytest.raises(raised):
        gw.Game().save(path)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == old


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


def test_a_folder_is_not_taken_for_a_file_name(tmp_path):
    with pytest.raises(gw.GolfError, match="Expected a file name"):
        gw.Game().save(f"{tmp_path}/saves/")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "other",
    [
        b'{"cells": [{"source": ["{\\"app\\": \\"golfwidget\\"}"]}], "nbformat": 4}',
        b'{"app": "another", "format": 3}',
        b"import golfwidget",
        b"\x89PNG\r\n",
        b"\0" * 2000 + b"a disk image",
    ],
    ids=lambda other: str(other[:12]),
)
def test_saving_leaves_any_other_file_alone(tmp_path, other):
    path = tmp_path / "mine.ipynb"
    path.write_bytes(other)
    with pytest.raises(gw.SaveError, match=r"mine\.ipynb\. That file is not a saved game"):
        gw.Game().save(path)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], other)


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16"])
def test_saving_replaces_a_saved_game(tmp_path, encoding):
    path = tmp_path / "round.golf.json"
    gw.Game(seed=1).save(path)
    path.write_text(path.read_text(), encoding)
    gw.Game(seed=2).save(path)
    assert (list(tmp_path.iterdir()), gw.Game.load(path).seed) == ([path], 2)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:500],
        lambda data: data[:9],
        lambda data: bytes(len(data)),
        lambda data: data[:500].decode().encode("utf-16"),
        lambda data: data.replace(b'"format": ', b'"format": 9'),
    ],
)
def test_saving_keeps_a_save_that_cannot_be_read(tmp_path, damage):
    path = tmp_path / "round.golf.json"
    gw.Game(seed=1).save(path)
    path.write_bytes(damaged := damage(path.read_bytes()))
    with pytest.warns(UserWarning, match=r"kept as round-1\.golf\.json"):
        gw.Game(seed=2).save(path)
    assert gw.Game.load(path).seed == 2
    assert (tmp_path / "round-1.golf.json").read_bytes() == damaged
