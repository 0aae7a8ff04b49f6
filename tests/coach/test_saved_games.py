import json
import os

import pytest

import golfwidget as gw
from tests.widgets.tables import finished_game

QUICK = {"playouts": 300}


def saved(folder, name, minute=0, **game):
    finished_game(**game).save(folder / name)
    os.utime(folder / name, (1e9 + 60 * minute,) * 2)


def test_a_file_that_is_of_no_use_is_listed_and_stops_nothing(tmp_path):
    saved(tmp_path, "good.golf.json", holes=2, seats=["pro", "Ana"])
    saved(tmp_path, "the backup.json", holes=1, seats=["pro", "Ana"])
    saved(tmp_path, "ben.golf.json", seats=["Ben", "house"])
    gw.Game(seats=["Ana", "house"]).save(tmp_path / "fresh.golf.json")
    (tmp_path / "cut.golf.json").write_bytes((tmp_path / "good.golf.json").read_bytes()[:300])
    (tmp_path / "other.json").write_text(json.dumps({"cells": []}))
    (tmp_path / "photo.png").write_bytes(b"\x89PNG\0\xff")
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    (tmp_path / "older").mkdir()
    progress = gw.review(tmp_path, " ANA", **QUICK)
    assert list(progress.reviews) == ["good.golf.json"]
    assert {position.seat for position in progress.positions} == {1}
    skipped = progress.skipped
    assert set(skipped) == {
        *("the backup.json", "ben.golf.json", "fresh.golf.json"),
        *("cut.golf.json", "other.json", "photo.png"),
    }
    assert skipped["the backup.json"] == "Its holes are also in good.golf.json."
    assert "the players are Ben and house" in skipped["ben.golf.json"]
    shown = str(progress._parts()[2:])
    assert all(name in shown and name in repr(progress) for name in skipped)


@pytest.mark.parametrize(("minutes", "order"), [((0, 9), ["10", "2"]), ((0, 0.1), ["2", "10"])])
def test_saves_go_by_their_dates_or_if_copied_together_by_their_names(tmp_path, minutes, order):
    for seed, minute in zip((10, 2), minutes, strict=True):
        saved(tmp_path, f"week {seed}.json", minute, seed=seed)
    assert list(gw.review(str(tmp_path), **QUICK).reviews) == [f"week {n}.json" for n in order]


def test_one_save_gives_the_review_of_its_person(tmp_path):
    saved(tmp_path, "one.json", seats=["house", "Ana"])
    review = gw.review(tmp_path / "one.json", **QUICK)
    assert review.table.equals(gw.review(gw.Game.load(tmp_path / "one.json"), 1, **QUICK).table)


def test_nothing_to_review_is_refused_with_the_reasons(tmp_path):
    with pytest.raises(gw.GolfError, match=r"missing\. There is no such file"):
        gw.review(tmp_path / "missing")
    (tmp_path / "empty.json").touch()
    with pytest.raises(
        gw.GolfError, match=r"no game to review\. Left out empty\.json: It is empty"
    ):
        gw.review(tmp_path)
    with pytest.raises(gw.GolfError, match="Expected a Game"):
        gw.review([finished_game(), 3])
