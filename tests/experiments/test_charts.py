"""The charts draw what the tables hold."""

import json
import re

import pytest

import golfwidget as gw
from golfwidget.display.sheet import chart_drawing
from golfwidget.engine.rule_fields import FIELDS
from golfwidget.experiments.comparisons import rule_words


def test_charts_read_their_arguments_as_the_tables_do(study):
    results = study["twos", 2]
    assert results.distribution("Net").equals(results.distribution("net"))
    assert results.chart("Net").to_dict() == results.chart("net").to_dict()
    assert study.chart(order="1").to_dict() == study.chart(order=1).to_dict()


def test_charts_draw_the_summaries(study):
    def rows(chart):
        datasets = json.loads(json.dumps(chart.to_dict(), allow_nan=False))["datasets"]
        return [row for dataset in datasets.values() for row in dataset]

    drawn = panel(study.chart("win", order=1))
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


def words(chart):
    """Return each line of text in a chart's picture."""
    return re.findall(r">([^<>]+)</t(?:ext|span)>", chart_drawing(chart.to_dict()).svg)


def panel(chart):
    """Return the rows of a chart's first panel."""
    return next(rows for rows in chart.to_dict()["datasets"].values() if "value" in rows[0])


def test_a_sweeps_chart_shows_what_compare_finds():
    study = gw.sweep(vary={"rounds": [50, 9, 49]}, n_holes=2_000, seed=1)
    for baseline, others in [({}, {1: 9, 2: 49}), ({"baseline": 9}, {0: 50, 2: 49})]:
        rows = panel(study.chart("turns", **baseline))
        for at, rounds in others.items():
            turns = study.compare(rounds, baseline.get("baseline", 50)).loc["turns"]
            assert rows[at]["high"] - rows[at]["value"] == pytest.approx(turns.margin)
            assert rows[at]["value"] - rows[at]["base"] == pytest.approx(turns.difference)
            assert rows[at]["clear"] == turns.clear


def test_a_sweeps_chart_speaks_of_rules_and_players_in_words(study):
    shown = words(study.chart())
    assert {"Twos count −2", "Players: 4 (2 decks)"} <= set(shown)
    assert any(line.startswith("Points above the rivals’ average, score") for line in shown)
    assert not re.search("=|seat", " ".join(shown), re.IGNORECASE)
    assert "math against house" in " ".join(shown)


def test_a_deck_of_numbers_is_put_in_few_words():
    expected = "Cards: 5 of −2, 10 of −1, 15 of 0, 10 each of 1 to 12"
    assert rule_words(gw.presets["skyjo"], "cards", None).replace("\u00a0", " ") == expected


@pytest.mark.parametrize("field", FIELDS)
def test_every_rule_can_be_put_in_words(field):
    for rules in gw.presets.values():
        assert not re.search(r"None|True|False|[_({']|: $", rule_words(rules, field, None))


def test_many_variants_are_sorted_unless_they_are_steps_of_one_number():
    def values(vary):
        study = gw.sweep(vary=vary, n_holes=20, seed=1)
        return [row["value"] for row in panel(study.chart("turns"))]

    assert values({"rounds": [3, 2, 1], "knock": [False, True]}) == [2, 2, 4, 4, 6, 6]
    assert values({"rounds": [6, 5, 4, 3, 2, 1]})[-3:] == [6, 4, 2]


def test_the_charts_of_a_match_draw_its_tables():
    name = "Great-grandmother Wilhelmina"
    results = gw.simulate(seats=[gw.Player(name, "math"), "easy", "easy"], n_holes=90, seed=1)
    chart = results.chart("holes")
    assert {name, "easy 1", "easy 2"} <= set(words(chart))
    assert [row["value"] for row in panel(chart)] == results.leading.share.tolist()
    order = results.chart("order")
    assert "Goes third" in words(order)
    assert [row["value"] for row in panel(order)] == results.by_order.net_vs_average.tolist()


def test_a_statistic_that_could_not_be_measured_is_drawn_as_a_dash():
    study = gw.sweep({"classic": gw.Rules.classic(), "usual": gw.Rules()}, n_holes=5, seed=1)
    assert "–" in words(study.chart("finisher_lost"))
    assert "–" in words(study["usual"].chart("order"))


def test_no_name_is_cut_in_a_round_robin():
    bots = {"Great-grandmother Wilhelmina": "house", "Tom": "easy"}
    assert words(gw.tournament(bots=bots, n_holes=2).chart()).count("Wilhelmina") == 2
