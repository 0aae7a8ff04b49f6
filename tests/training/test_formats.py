"""Players in every format judge as they did in the version that saved them."""

import hashlib
import json
import zlib
from pathlib import Path

import numpy as np
import pytest

import golfwidget as gw

HERE = Path(__file__).parent


def kings(grid):
    return -5 * grid[0].count("K")


def file_of_format_1(rules, fingerprint):
    """Return a player with no weight of 0, so that any row out of place changes its values."""
    weights = (np.arange(2430 * 96) ** 2 % 251 - 125.5) / 1024
    header = {"rules": rules, "extra": fingerprint, "n_holes": 1, "yardstick": "pro", "points": []}
    planes = weights.astype("<f2").reshape(-1, 1).view(np.uint8).T.tobytes()
    body = json.dumps(header).encode() + b"\n" + zlib.compress(planes)
    return b"golfbot 1 %b\n%b" % (hashlib.sha256(body).hexdigest().encode(), body)


@pytest.mark.parametrize(
    ("fields", "fingerprint", "grids", "judged"),
    [
        (
            {"rows": 3, "players": 3, "wild": ["2"], "finisher_times": 2},
            None,
            ["Q Q 2 / Q 9 4 / ? 9 3", "K ? ? / K 5 ? / 7 ? ?", "A 3 ? / ? ? ? / ? ? Q"],
            [-7.313, 17.607, 22.804, 16.544],
        ),
        (
            {"columns": 5, "opening": "peek", "players": 3},
            None,
            ["(Q) (3) ? ? ? / ? ? ? ? ?", "* * ? ? ? / ? ? ? ? ?", "* * ? ? ? / ? ? ? ? ?"],
            [7.294, 7.294, 7.294, 2.889],
        ),
        (
            {},
            "5ab4f36cd52e2d04",
            ["K 9 ? / ? Q ?", "K K ? / ? Q 5"],
            [17.396, 12.979, 17.254, 12.979],
        ),
    ],
)
def test_every_input_of_format_1_keeps_its_weights(tmp_path, fields, fingerprint, grids, judged):
    (tmp_path / "old.golfbot").write_bytes(file_of_format_1(fields, fingerprint))
    rules = gw.Rules(**fields, extra=kings if fingerprint else None)
    player = gw.bots.load(tmp_path / "old.golfbot", rules)
    values = player.values(gw.Position(rules, grids, pile="J", drawn="Q"))
    assert values[~np.isnan(values)][-4:] == pytest.approx(judged, abs=0.001)


def test_a_file_of_format_1_judges_as_it_did():
    player = gw.bots.load(HERE / "format-1.golfbot")
    position = gw.Position(player.rules, ["K 9 / ? ?", "5 ? / ? Q"], pile="J", drawn="4")
    judged = [2.04, -1.76, -1.62, -0.45, -0.53]
    assert player.values(position)[0, 2:] == pytest.approx(judged, abs=0.01)


def test_a_file_of_format_2_judges_as_it_did():
    player = gw.bots.load(HERE / "format-2.golfbot")
    grids = [". 5 / . 5 / . ?", "12 0 / ? ? / -2 ?"]
    values = player.values(gw.Position(player.rules, grids, pile="0 0 0", drawn="5"))
    assert values[~np.isnan(values)] == pytest.approx([-6.85, -6.85, -13.7, -6.85], abs=0.01)
