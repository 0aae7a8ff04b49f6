"""The sampler's two charts: the running estimate, and a histogram.

A chart is a Vega-Lite spec that seldom changes, and the rows and scale to fill it with. So the page
can update it in place.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from math import ceil, floor, isnan, log10, nan, sqrt
from statistics import NormalDist
from typing import Any, Final

import altair as alt
import msgspec
import numpy as np

from golfwidget.display.charts import CATEGORIES, Rows, estimate_row, layered, number_axis
from golfwidget.display.numbers import UNKNOWN, estimate_text
from golfwidget.display.sheet import Part, chart_drawing
from golfwidget.lessons.reading import written
from golfwidget.lessons.sampling import Results, are_rates, mean_and_margin

GUESS: Final = "Your guess"

_GROWTH: Final = 1.04  # A few hundred points are enough to draw millions of trials on a log scale.
_SHARED_SCALE: Final = 25  # Batches of this size and over share a scale, to be seen to narrow.
_ENDS: Final = ("low", "value", "high")
_MOST_OUTCOME_BARS: Final = 60
_MOST_REPEAT_BARS: Final = 24


class FigureTile(msgspec.Struct):
    """A figure over the chart. `line` is the CSS border that makes it the chart's legend too."""

    label: str
    text: str
    line: str = ""


class SamplerChart(msgspec.Struct):
    """A spec, its rows by name and the ends of its scale, with the figures and words around it."""

    spec: dict[str, object]
    rows: dict[str, list[dict[str, object]]]
    low: float = 0
    high: float = 1
    tiles: list[FigureTile] = []
    caption: str = ""

    def add_tile(self, place: int, label: str, text: str) -> None:
        """Show a figure in the colour of the result at `place`."""
        self.tiles.append(FigureTile(label, text, f"3px solid {CATEGORIES[place]}"))

    def drawing(self) -> Part:
        """Draw it as the page does."""
        params = [{"name": "low", "value": self.low}, {"name": "high", "value": self.high}]
        return chart_drawing(self.spec | {"params": params, "datasets": self.rows})


def estimate_in_words(results: Results) -> str:
    """Write the mean of some results, to as many decimals as give its margin two digits."""
    (mean, margin), is_rate = mean_and_margin(results), are_rates(results)
    if not margin > 0:
        return written(mean, 4)
    decimals = min(6, max(0, 1 - floor(log10(margin * (100 if is_rate else 1)))))
    return estimate_text(mean, margin, "rate" if is_rate else "points", decimals)


def estimate_chart(series: Mapping[str, Results], marks: Mapping[str, float]) -> SamplerChart:
    """Chart each result's running mean, on a scale that zooms in as the estimates settle."""
    is_rate, trials = are_rates(*series.values()), max(map(len, series.values()), default=0)
    counts = sorted({min(trials, round(_GROWTH**step)) for step in range(500)})
    paths: Rows = []
    chart = SamplerChart(_estimate_spec(is_rate), {"paths": paths, "marks": _mark_rows(marks)})
    for place, (name, results) in enumerate(series.items()):
        unit: Any = "rate" if are_rates(results) else "points"
        for count in counts:
            row = estimate_row(*mean_and_margin(results[:count]), unit)
            paths.append(row | {"key": f"{place} {count}", "place": place, "trials": count})
        chart.add_tile(place, name or "Estimate", estimate_in_words(results))
    if not series:
        chart.add_tile(0, "Estimate", UNKNOWN)
        return chart
    # The first trials have the widest band by far, so the scale fits only the later ones.
    later = [row for row in paths if row["trials"] >= max(trials / 200, min(trials / 5, 20))]
    values = [*marks.values(), *(row[end] for row in later for end in _ENDS)]
    room = 0.1 * (max(values) - min(values)) or 1
    chart.low, chart.high = min(values) - room, max(values) + room
    if is_rate:
        chart.low, chart.high = max(chart.low, 0), min(chart.high, 1)
    return chart


def batch_chart(
    series: Mapping[str, Results], marks: Mapping[str, float], batch: int
) -> SamplerChart:
    """Chart how often the mean of `batch` trials took each value. Batches of 1 are the outcomes."""
    is_rate, count = are_rates(*series.values()), max(map(len, series.values()), default=0) // batch
    outcomes = [one.astype(float) for one in series.values()]
    is_whole = not any(np.any(one % 1) for one in outcomes)
    chart = SamplerChart(_batch_spec(batch, is_rate, is_whole), {"bars": [], "curves": []})
    chart.rows["marks"] = [] if is_rate and batch == 1 else _mark_rows(marks)
    if not count:
        chart.caption = f"Each estimate takes {batch:,} trials. Run some more." * (batch > 1)
        return chart
    means = np.array([one[: count * batch].reshape(count, batch).mean(axis=1) for one in outcomes])
    edges = _edges(means, is_whole / batch, _MOST_REPEAT_BARS if batch > 1 else _MOST_OUTCOME_BARS)
    chart.rows["bars"], chart.low, chart.high = _bars(means, edges), edges[0], edges[-1]
    for place, (name, one) in enumerate(zip(series, outcomes, strict=True)):
        mean, spread = float(one.mean()), _deviation(one)
        figures = {"Yes": mean} if is_rate else {"Mean": mean, "Standard deviation": spread}
        if batch > 1:
            error, reach = spread / sqrt(batch), 3.5 * spread / sqrt(min(batch, _SHARED_SCALE))
            figures = {
                "SD of the estimates": _deviation(means[place]),
                f"SD of a trial ÷ √{batch}": error,
            }
            chart.rows["curves"] += _normal_curve(place, mean, error, edges[1] - edges[0])
            chart.low, chart.high = min(chart.low, mean - reach), max(chart.high, mean + reach)
            chart.caption = f"{count:,} estimate{'s' * (count > 1)}, and the normal curve."
        for label, value in figures.items():
            text = UNKNOWN if isnan(value) else written(value, 3, is_rate=is_rate)
            chart.add_tile(place, f"{name}: {label}" if name else label, text)
    return chart


def _deviation(values: Results) -> float:
    return float(values.std(ddof=1)) if len(values) > 1 else nan


def _mark_rows(marks: Mapping[str, float]) -> Rows:
    return [{"key": label, "value": value} for label, value in marks.items()]


def _edges(values: Results, step: float, most: int) -> list[float]:
    """Give every bar as many values that are a `step` apart, or it would look like a comb."""
    low, span = float(values.min()), float(np.ptp(values))
    step = step or span / (most - 1) or 1
    width = step * ceil((span / step + 1) / most - 1e-9)
    return [low - step / 2 + width * at for at in range(int((span + step / 2) / width) + 2)]


def _bars(series: Results, edges: Sequence[float]) -> Rows:
    """Count each row of values between the edges. Several results' bars stand side by side."""
    width = edges[1] - edges[0]
    each = 0.84 * width / len(series)
    bars: Rows = []
    for place, values in enumerate(series):
        for at, count in enumerate(np.histogram(values, edges)[0].tolist()):
            start = edges[at] + 0.08 * width + each * place
            bar = {"value": start, "end": start + each, "share": count / len(values)}
            bars.append({"key": f"{place} {at}", "place": place, **bar})
    return bars


def _normal_curve(place: int, mean: float, error: float, width: float) -> Rows:
    """The share of estimates that the central limit theorem expects in a bar at each place."""
    if error < width / 3:  # The curve would be a spike inside one bar.
        return []
    density = NormalDist(mean, error).pdf
    return [
        {"key": f"{place} {at}", "place": place, "value": value, "share": width * density(value)}
        for at, value in enumerate((mean + error * np.linspace(-3.5, 3.5, 57)).tolist())
    ]


# The specs

_IS_GUESS: Final = f"datum.key == '{GUESS}'"
_SCALE: Final = alt.Scale(domain=alt.expr("[low, high]"), nice=False, zero=False)
_COLOUR: Final = alt.value(alt.expr(f"{CATEGORIES}[datum.place]"))


@cache
def _estimate_spec(is_rate: bool) -> dict[str, Any]:
    y = alt.Y("value:Q", scale=_SCALE, axis=number_axis(None, "rate" if is_rate else "points", 5))
    x = alt.X("trials:Q").scale(type="log", domain={"unionWith": [1, 10]}, nice=False)
    x = x.axis(title="Trials counted", values=[10**n for n in range(9)], format=",d", grid=False)
    # A shape that reaches far outside a saved picture would not be drawn at all.
    near = {f"near_{end}": f"clamp(datum.{end}, 2 * low - high, 2 * high - low)" for end in _ENDS}
    paths = alt.Chart().transform_calculate(**near)
    paths = paths.encode(x, y="near_value:Q", color=_COLOUR, detail="place:N")
    head = paths.transform_joinaggregate(last="max(trials)")
    # The guess is named at the other end, so that a good one does not cover the exact line's name.
    rules, names = _marks(y, align="left", dy=alt.expr(f"{_IS_GUESS} ? -8 : 0"))
    layers = [
        paths.mark_area(opacity=0.18, clip=True).encode(y="near_low:Q", y2="near_high:Q"),
        rules,
        paths.mark_line(strokeWidth=2, strokeJoin="round", clip=True),
        head.transform_filter("datum.trials == datum.last").mark_circle(size=55, opacity=1),
        names.encode(x=alt.value(alt.expr(f"{_IS_GUESS} ? 4 : width + 8"))),
    ]
    return _spec("paths", layers, height=220)


@cache
def _batch_spec(batch: int, is_rate: bool, is_whole: bool) -> dict[str, Any]:
    title = "Outcome of one trial" if batch == 1 else f"Estimate from {batch:,} trials"
    axis = number_axis(title, "rate" if is_rate else "points", 10)
    axis.grid, axis.tickMinStep = False, int(is_whole and batch == 1)
    if is_rate and batch == 1:
        axis.values, axis.labelExpr = [0, 1], "datum.value ? 'Yes' : 'No'"
    x = alt.X("value:Q", scale=_SCALE, axis=axis)
    y = alt.Y("share:Q", axis=number_axis(None, "rate", 4))
    shares = alt.Chart().encode(x, y, color=_COLOUR, detail="place:N")
    bars = shares.mark_rect(opacity=0.85 if batch == 1 else 0.5)
    rules, names = _marks(x, dy=alt.expr(f"{_IS_GUESS} ? -18 : -6"))
    layers = [
        bars.encode(x2="end:Q", y2=alt.datum(0), tooltip=alt.Tooltip("share:Q", format=".1%")),
        shares.properties(data=alt.NamedData("curves")).mark_line(strokeWidth=2),
        rules,
        names.encode(y=alt.value(0)),
    ]
    return _spec("bars", layers, height=180)


def _marks(at: alt.X | alt.Y, **placing: Any) -> tuple[alt.Chart, alt.Chart]:  # noqa: ANN401
    """Return the lines for the exact values and the guess, and their names."""
    marks = alt.Chart(alt.NamedData("marks")).transform_filter("inrange(datum.value, [low, high])")
    rules = marks.mark_rule(strokeDash=alt.expr(f"{_IS_GUESS} ? [2, 4] : [1, 0]"), strokeWidth=1.25)
    name = alt.expr(f"{_IS_GUESS} ? datum.key : 'Exact'")
    return rules.encode(at), marks.mark_text(text=name, fontWeight=600, **placing).encode(at)


def _spec(rows: str, layers: list[alt.Chart], height: int) -> dict[str, Any]:
    ends = alt.param(name="low", value=0), alt.param(name="high", value=1)
    return layered(alt.NamedData(rows), layers, 560, height).add_params(*ends).to_dict()
