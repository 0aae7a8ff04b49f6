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


def test_a_folder_is_not_taken_for_a_file_name(tmp_path):
    with pytest.raises(gw.GolfError, match="Expected a file name"):
        gw.Game().save(f"{tmp_path}/saves/")
    assert list(tmp_path.iterdir()) == []
