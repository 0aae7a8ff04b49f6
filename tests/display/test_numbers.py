"""One number is written one way."""

import re
from decimal import ROUND_HALF_UP, Decimal
from math import nan

import altair as alt
import pytest

import golfwidget as gw
from golfwidget.display.numbers import estimate_text, fixed, percent, points_jump, vega_text
from golfwidget.display.sheet import chart_drawing


def test_a_half_is_rounded_up_however_the_number_was_worked_out():
    for wins in range(25, 50_000, 50):
        exact = (Decimal(wins) / 500).quantize(Decimal("0.1"), ROUND_HALF_UP)
        ways = (wins / 50_000, 1 - (50_000 - wins) / 50_000, sum([25 / 50_000] * (wins // 25)))
        assert {percent(rate) for rate in ways} == {f"{exact}%"}
        assert fixed(wins / 50_000, 3) == f"{exact / 100:.3f}"
        assert fixed(-wins / 500, 1) == f"−{exact}"


@pytest.mark.parametrize("unit", ["points", "net", "rate"])
def test_vega_writes_numbers_as_python_does(unit):
    values = [0.2215, 0.2225, 22.15, 22.25, -22.15, -0.25, 0.05, 0.0004, -0.0004, 0, 1234.55]
    chart = alt.Chart(alt.InlineData([{"x": x} for x in values]))
    chart = chart.mark_text(text=alt.expr(vega_text("datum.x", 1, unit)))
    drawn = re.findall(r">([^<]+)</text>", chart_drawing(chart.to_dict()).svg)
    assert drawn == [estimate_text(x, unit=unit, decimals=1) for x in values]


def test_what_was_not_measured_is_left_out():
    assert (estimate_text(nan, nan, "rate"), estimate_text(3, nan, "net")) == ("–", "+3.00")


def test_margins_allow_for_a_rare_bonus():
    assert points_jump(gw.Rules(sets={6: -50}, finisher_times=2, finisher_bonus=5)) == 129
