"""The charts draw what the tables hold."""

import json

import pytest

import golfwidget as gw
from golfwidget.display.sheet import chart_drawing


def test_charts_read_their_arguments_as_the_tables_do(study):
    results = study["twos", 2]
    assert results.distribution("Net").equals(results.distribution("net"))
    assert results.chart("Net").to_dict() == results.chart("net").to_dict()
    assert study.chart(order="1").to_dict() == study.chart(order=1).to_dict()


def test_charts_draw_the_summaries(study):
    def rows(chart):
        datasets = json.loads(json.dumps(chart.to_dict(), allow_nan=False))["datasets"]
        return [row for dataset in datasets.values() for row in dataset]

    drawn = rows(study.chart("win", order=1))
    assert [row["value"] for row in drawn] == study.by_order.query("order == 1").win.tolist()
    shares = [row["share"] for row in rows(study["twos", 4].chart("net")) if "share" in row]
    assert sum(shares) == pytest.approx(4)
    unfinished = gw.tournament(bots=["house", "math", "easy"], n_holes=2).chart("match_win")
    assert [row["text"] for row in rows(unfinished)] == ["–"] * 6


@pytest.mark.parametrize("statistic", ["net", "win"])
def test_the_round_robin_colours_the_stronger_bot_as_ahead(statistic):
    chart = gw.tournament(bots=["random", "house", "pro"], n_holes=2_000, seed=1).chart(statistic)
    ahead = chart.data.query("lead > 0")
    pairs = set(zip(ahead.bot, ahead.opponent, strict=True))
    assert pairs == {("pro", "house"), ("pro", "random"), ("house", "random")}


def test_a_bots_settings_are_drawn_as_curves_with_the_best_marked():
    vary = {"guess": [0, 5, 20], "takes_at": [1, 3]}
    study = gw.sweep(seats=["house"], n_holes=2_000, vary=vary, seed=1)
    svg = chart_drawing(study.chart("net").to_dict()).svg
    assert svg.count('class="mark-line') == 2
    assert ">Best: guess=5, takes_at=" in svg
