"""The teaching charts draw the numbers that they are given."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import golfwidget as gw
from golfwidget.display.charts import BLUE, GREY
from golfwidget.display.sheet import chart_drawing
from golfwidget.lessons import bars, dots, intervals, square


def tables(chart):
    """Every table of rows in a chart, which is checked against Vega-Lite's schema on the way."""
    return list(chart.to_dict()["datasets"].values())


def test_bars_take_fractions_and_highlight_some():
    chart = bars({-2: Fraction(1, 4), 3: Fraction(3, 4)}, highlight=lambda label: label < 0)
    (rows,) = tables(chart)
    assert [(row["place"], row["height"], row["colour"], row["about"]) for row in rows] == [
        (-2, 0.25, BLUE, "−2: 25.0%"),
        (3, 0.75, GREY, "3: 75.0%"),
    ]


def test_rows_of_bars_share_their_labels_in_the_order_given():
    position = gw.Position(gw.Rules.card_golf(), ["? ? ? / ? ? ?"] * 2)
    rows = bars({"Some": {"Q": 1}, "All": gw.odds.next_card(position)}).to_dict()["vconcat"]
    first, second = (row["layer"][1]["encoding"]["x"] for row in rows)
    assert first == second
    assert first["axis"]["labelExpr"].startswith('["Q", "JK", "K"')


def test_counts_get_whole_number_ticks():
    counts, halves = bars(dict.fromkeys(range(20), 2), y="Wins"), bars({0.5: 0.5}, y="Mean")
    steps = [
        [chart.to_dict()["layer"][0]["encoding"][side]["axis"]["tickMinStep"] for side in "xy"]
        for chart in (counts, halves)
    ]
    assert steps == [[1, 1], [0, 0]]


def test_a_square_has_a_cell_for_each_deal_that_counts():
    (cells,) = tables(square(lambda top, bottom: top.rank == bottom.rank))
    assert (len(cells), sum(cell["outcome"] == "Yes" for cell in cells)) == (52 * 51, 52 * 3)
    (cells,) = tables(square(lambda top, _: 5 if top.rank == "K" else None, cards="K Q J"))
    assert [cell["about"] for cell in cells] == ["K, J: 5", "K, Q: 5"]


def test_a_square_takes_numpys_booleans():
    (cells,) = tables(square(lambda top, _: np.bool_(top.rank == "K"), cards="K Q"))
    assert [cell["outcome"] for cell in cells] == ["Yes", "No"]


@pytest.mark.parametrize("title", [r"$\xi$", "two\nlines"])
def test_a_title_reaches_the_axes_but_breaks_no_expression(title):
    charts = [
        bars({title: 1}, title, title),
        bars({1: 1}, title, title, marks={title: 1}),
        square(lambda *_: True, title, title, cards="K Q"),
        intervals([(1, 1)], 1, title),
        dots({"One": [(1, 2)]}, title, title),
    ]
    for chart in charts:
        assert title.split()[0] in chart_drawing(chart.to_dict()).svg


def test_a_square_puts_number_cards_in_order():
    rules = gw.Rules(cards={12: 9, -2: 9, 3: 9, 0: 9})
    spec = square(lambda top, bottom: top == bottom, cards=rules).to_dict()
    assert '["-2", "0", "3", "12"]' in spec["layer"][0]["encoding"]["x"]["axis"]["labelExpr"]


def test_intervals_count_their_misses():
    chart = intervals([(4, 0.5), (5.5, 0.5), (5, 0)], exact=Fraction(5))
    assert [row["outcome"] for row in tables(chart)[0]] == ["misses", "holds", "holds"]
    assert chart.title.startswith("1 of 3 intervals")


def test_clouds_of_dots_share_one_scale():
    clouds = dots({"One": [(1, 2)], "Other": [(3, 9)]}, "A", "B").to_dict()["hconcat"]
    scales = [cloud["layer"][0]["encoding"][axis]["scale"] for cloud in clouds for axis in "xy"]
    assert [scale["domain"] for scale in scales] == [[1, 9]] * 4


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: bars([1, 2]), "dict or Series"),
        (lambda: bars({}), "with values"),
        (lambda: bars(pd.Series([1, 2], index=["K", "K"])), "label 'K' more than once"),
        (lambda: bars({"K": "high"}), "must be a number"),
        (lambda: bars({"K": 1}, marks={"mean": 1}), "marks need numbers"),
        (lambda: bars({1: 1}, highlight=[1]), "highlight must be a function"),
        (lambda: bars({1: 1}, highlight=[]), "highlight must be a function"),
        (lambda: bars({1: 1}, [0.5]), "axis's title must be text"),
        (lambda: square(lambda card: 1), "lambda first, second"),
        (lambda: intervals([(1, 2)], "lots"), "exact must be a number"),
        (lambda: square(max, cards=gw.Rules.card_golf(decks=2)), "2 to 70 cards, not 108"),
        (lambda: square(max, cards=gw.presets["skyjo"]), "2 to 70 cards, not 150"),
        (lambda: intervals([(1, 2, 3)], 1), "pairs of numbers"),
    ],
)
def test_refusals(draw, message):
    with pytest.raises(gw.GolfError, match=message):
        draw()
