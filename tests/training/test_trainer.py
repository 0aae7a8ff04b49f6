"""`gw.train`: that it learns, repeats itself, stops and goes on."""

from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from random import Random

import numpy as np
import pytest

import golfwidget as gw
from golfwidget.training.learning import Trainer
from tests.strategies import random_rules

RULES = gw.Rules.card_golf()
BRIEF = RULES.replace(rounds=3)


def train(rules=BRIEF, n_holes=200, **keywords):
    return gw.train(rules, n_holes, **{"seed": 1, "progress": False, **keywords})


def is_same(one, other):
    return np.array_equal(one.weights, other.weights)


def test_a_few_thousand_holes_beat_math():
    player = train(RULES, 4_000)
    row = gw.simulate(RULES, [player, "math"], 2_000, seed=5, progress=False).summary.iloc[0]
    assert row["net"] + row["net_margin"] < -1
    first, *_, last = player.curve.points
    assert (first.holes, last.holes) == (0, 4_000)
    assert last.net < first.net


def test_one_seed_gives_one_player_on_any_workers(monkeypatch):
    monkeypatch.setenv("GOLFWIDGET_THREADS", "1")
    alone = train()
    monkeypatch.setenv("GOLFWIDGET_THREADS", "3")
    assert is_same(alone, train())
    with ThreadPoolExecutor(2) as threads:
        assert is_same(alone, train(executor=threads))
    assert not is_same(alone, train(seed="another"))


@pytest.mark.slow
def test_other_processes_play_a_notebooks_rule_and_bot():
    rules = BRIEF.replace(extra=lambda grid: -5 * (grid[0][0] == "K"))
    rival = gw.bots.batch(lambda views: views.legal.argmax(axis=1))
    here = train(rules, against=rival)
    with ProcessPoolExecutor(1, get_context("spawn")) as processes:
        assert is_same(here, train(rules, against=rival, executor=processes))


@pytest.mark.slow
def test_a_dask_cluster_plays_the_holes():
    from dask.distributed import Client

    local = {"protocol": "tcp", "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with Client(processes=False, n_workers=1, **local) as client:
        assert is_same(train(), train(executor=client))


def test_an_interrupt_returns_the_player_and_it_can_go_on(monkeypatch, capsys):
    learn = Trainer._learn

    def interrupted(self, examples):
        if self.done > 90:
            raise KeyboardInterrupt
        return learn(self, examples)

    with monkeypatch.context() as patch:
        patch.setattr(Trainer, "_learn", interrupted)
        stopped = train()
    assert f"Stopped after {stopped.n_holes} of 200 holes" in capsys.readouterr().err
    assert 90 < stopped.n_holes < 200
    further = gw.train(start=stopped, n_holes=100, progress=False)
    assert (further.rules, further.n_holes) == (BRIEF, stopped.n_holes + 100)
    earlier = stopped.curve.points
    assert further.curve.points[: len(earlier)] == earlier
    assert not is_same(further, stopped)


@pytest.mark.parametrize("case", range(8))
def test_any_rules_can_be_learnt_and_played_in_a_game(case):
    rules = random_rules(Random(case)).replace(holes=1, rounds=4)
    player = train(rules, 32)
    assert np.isfinite(player.weights).all()
    game = gw.Game(rules, [player] * rules.players, seed=case)
    while not game.hole_over:
        game.play(player(game.position))


def test_an_old_player_goes_on_to_the_widest_grid_of_numbers_with_a_rule_of_ones_own(tmp_path):
    cards, old = (
        dict.fromkeys(range(-2, 13), 4),
        gw.bots.load(Path(__file__).parent / "format-1.golfbot"),
    )
    rules = BRIEF.replace(columns=6, cards=cards, extra=lambda grid: -9 * (grid[0][0] == "12"))
    train(rules, 32, start=old).save(tmp_path / "wide.golfbot")
    position = gw.Position(rules, ["? 3 ? ? ? ? / ? ? ? ? ? 5"] * 2, pile="7", drawn="12")
    values = gw.bots.load(tmp_path / "wide.golfbot", rules).values(position)[0]
    assert values[2] < values[4] - 5  # A1 earns the bonus, and C1 does not.


def test_the_chart_has_the_curve(novice):
    rows = novice.chart().to_dict()["datasets"].values()
    drawn = [(row["holes"], row["value"]) for each in rows for row in each if "holes" in row]
    assert drawn == [point[:2] for point in novice.curve.points]
    assert "300 holes" in repr(novice)


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"rules": "card golf"}, "Expected rules"),
        ({"n_holes": 0}, "n_holes must be a whole number"),
        ({"against": "por"}, "Did you mean 'pro'"),
        ({"against": "oracle"}, "too slow to train against"),
        ({"against": lambda position: "draw"}, "gw.bots.batch"),
        ({"start": "mine.golfbot"}, "start=gw.bots.load"),
        ({"executor": 4}, "executor must be"),
    ],
)
def test_bad_arguments_are_refused(keywords, cause):
    with pytest.raises(gw.GolfError, match=cause):
        train(**keywords)
