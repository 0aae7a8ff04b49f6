"""The sampler's histograms: of single outcomes, and of estimates repeated on batches of trials."""

from collections.abc import Mapping, Sequence
from functools import cache
from math import ceil, floor, log10, pi, sqrt
from typing import Any, Final, Literal, TypedDict

import altair as alt
import numpy as np
from numpy.typing import NDArray

from golfwidget.display.charts import CATEGORIES, Rows, themed
from golfwidget.display.numbers import UNKNOWN, fixed
from golfwidget.lessons.sampling import MOST_KEPT, RunningMean

Numbers = NDArray[np.float64]

BATCHES: Final = (5, 25, 100, 400)
_SHARED_SCALE: Final = 25
"""Batches of this size and over are drawn on one scale, so that the histogram is seen to narrow."""
_MOST_OUTCOME_BARS: Final = 60
_MOST_REPEAT_BARS: Final = 24
_MOST_SIDE_BY_SIDE: Final = 16
_FINEST: Final = 600
"""Results that are whole multiples of 1/600 are taken to come in steps."""


class MarkRow(TypedDict):
    """A line across a chart."""

    key: str
    kind: Literal["exact", "guess"]
    label: str
    value: float
    text: str


class FigureTile(TypedDict):
    """A figure over a chart. `key` is a mark's kind, or the place of a result among the colours."""

    key: str
    label: str
    text: str


class HistogramState(TypedDict):
    """The rows and params of `histogram_spec`, with the figures and words around the chart."""

    rows: dict[str, list[dict[str, object]]]
    params: dict[str, float | str]
    tiles: list[FigureTile]
    caption: str


def significant(value: float, digits: int = 4, *, is_rate: bool = False) -> str:
    """Write a number, or a rate as a percentage, to some significant digits at most.

    >>> significant(1 / 17, is_rate=True), significant(-0.5), significant(12_345.6)
    ('5.882%', '−0.5', '12,346')
    """
    value *= 100 if is_rate else 1
    text = fixed(value, max(0, digits - 1 - floor(log10(abs(value) or 1))))
    return (text.rstrip("0").rstrip(".") if "." in text else text) + "%" * is_rate


def histogram_state(
    series: Mapping[str, RunningMean], batch: int, marks: Sequence[MarkRow]
) -> HistogramState:
    """Describe the means of each `batch` trials in turn. Batches of 1 are the outcomes."""
    results = [np.array(one.kept) for one in series.values()]
    count = len(results[0]) // batch if results else 0
    axis = "Outcome of one trial" if batch == 1 else f"Estimate from {batch:,} trials"
    state = HistogramState(
        rows={"bars": [], "curves": [], "marks": []},
        params={"low": 0, "high": 1, "axis": axis, "kind": "number"},
        tiles=[],
        caption=f"Each estimate takes {batch:,} trials. Run some more." * (batch > 1),
    )
    if not count:
        return state
    is_rate = all(one.is_rate for one in series.values())
    means = [one[: count * batch].reshape(count, batch).mean(axis=1) for one in results]
    most = _MOST_OUTCOME_BARS if batch == 1 else _MOST_REPEAT_BARS
    edges = _edges(np.concatenate(means), _step(np.concatenate(results)) / batch, most)
    low, high, curves = edges[0], edges[-1], state["rows"]["curves"]
    for place, (name, one, its_means) in enumerate(zip(series, results, means, strict=True)):
        state["tiles"] += _tiles(place, name, one, its_means, batch, is_rate=is_rate)
        if batch > 1:
            reach = 3.5 * one.std() / sqrt(min(batch, _SHARED_SCALE))
            low, high = min(low, one.mean() - reach), max(high, one.mean() + reach)
            curves += _normal(place, one.mean(), one.std() / sqrt(batch), edges[1] - edges[0])
    if is_rate:
        kind = "yes or no" if batch == 1 else "rate"
    else:
        kind = "count" if batch == 1 and not np.any(np.concatenate(results) % 1) else "number"
    state["params"] |= {"low": float(low), "high": float(high), "kind": kind}
    state["rows"]["bars"] = _bars(means, edges, is_pale=bool(curves))
    if kind != "yes or no":
        state["rows"]["marks"] = [dict(mark) for mark in marks if low <= mark["value"] <= high]
    caption = f"{count:,} estimate{'s' * (count > 1)}, and the normal curve. " * (batch > 1)
    caption += f"From the first {MOST_KEPT:,} trials." * (len(results[0]) == MOST_KEPT)
    state["caption"] = caption.strip()
    return state


def _step(results: Numbers) -> float:
    """The step that results come in, such as 1 for scores, or 0 if they do not."""
    scaled = (np.unique(results) - results.min()) * _FINEST
    if scaled[-1] > 2**40 or not np.allclose(scaled, scaled.round(), rtol=0, atol=1e-6):
        return 0
    return float(np.gcd.reduce(scaled.round().astype(np.int64)) or _FINEST) / _FINEST


def _edges(values: Numbers, step: float, most: int) -> Numbers:
    """Give every bar as many possible values, or the histogram would look like a comb."""
    low, span = values.min(), np.ptp(values)
    step = step or span / (most - 1) or 1
    width = step * ceil((span / step + 1) / most - 1e-9)
    count = int((span + step / 2) / width) + 1
    return np.asarray(low - step / 2 + width * np.arange(count + 1), dtype=np.float64)


def _bars(samples: Sequence[Numbers], edges: Numbers, *, is_pale: bool) -> Rows:
    width = float(edges[1] - edges[0])
    is_few = len(edges) <= _MOST_SIDE_BY_SIDE
    gap, across = width * (0.1 if is_few else 0.05), len(samples) if is_few else 1
    each = (width - 2 * gap) / across
    opacity = 0.5 if is_pale or across < len(samples) else 0.85
    bars: Rows = []
    for place, values in enumerate(samples):
        counts = np.histogram(values, edges)[0]
        for at in np.flatnonzero(counts):
            start = float(edges[at]) + gap + each * (place % across)
            share = float(counts[at] / len(values))
            bar = {"start": start, "end": start + each, "share": share, "opacity": opacity}
            bars.append({"key": f"{place} {at}", "place": place, **bar})
    return bars


def _normal(place: int, mean: float, error: float, width: float) -> Rows:
    """The share of estimates that the central limit theorem expects in a bar at each place."""
    if error < width / 3:  # The curve would be a spike inside one bar.
        return []
    scores = np.linspace(-3.5, 3.5, 57)
    shares = width / error * np.exp(-(scores**2) / 2) / sqrt(2 * pi)
    return [
        {"key": f"{place} {at}", "place": place, "value": float(mean + z * error), "share": share}
        for at, (z, share) in enumerate(zip(scores, shares.tolist(), strict=True))
    ]


def _tiles(
    place: int, name: str, results: Numbers, means: Numbers, batch: int, *, is_rate: bool
) -> list[FigureTile]:
    def deviation(values: Numbers) -> float | None:
        return float(values.std(ddof=1)) if len(values) > 1 else None

    figures: dict[str, float | None] = {"Yes" if is_rate else "Mean": float(results.mean())}
    if batch > 1:
        error = (deviation(results) or 0) / sqrt(batch)
        figures = {"SD of the estimates": deviation(means), f"SD of a trial ÷ √{batch}": error}
    elif not is_rate:
        figures["Standard deviation"] = deviation(results)
    return [
        FigureTile(
            key=str(place),
            label=f"{name}: {label}" if name else label,
            text=UNKNOWN if value is None else significant(value, 3, is_rate=is_rate),
        )
        for label, value in figures.items()
    ]


@cache
def histogram_spec() -> dict[str, Any]:
    """A histogram over the named data `bars`, `curves` and `marks`, with a state's params."""
    params = {"low": 0, "high": 1, "axis": "", "kind": "number"}
    words = "datum.value == 0 ? 'No' : datum.value == 1 ? 'Yes' : ''"
    figure = "format(datum.value, kind == 'rate' ? '.3~%' : ',.4~r')"
    is_between_counts = "kind == 'count' && datum.value % 1"
    labels = f"kind == 'yes or no' ? ({words}) : {is_between_counts} ? '' : {figure}"
    scale = alt.Scale(domain=alt.expr("[low, high]"), nice=False, zero=False)
    axis = alt.Axis(title=None, labelExpr=labels, grid=False, ticks=False, labelPadding=6)

    def x(field: str) -> alt.X:
        return alt.X(f"{field}:Q", scale=scale, axis=axis)

    share = alt.Y("share:Q").axis(
        title=None, format=".3~%", tickCount=4, domain=False, minExtent=38
    )
    places = alt.Scale(domain=list(range(len(CATEGORIES))), range=CATEGORIES)
    colour = alt.Color("place:N", scale=places, legend=None)
    bars = alt.Chart(alt.NamedData("bars")).mark_rect()
    bars = bars.encode(x=x("start"), x2="end:Q", y=share, y2=alt.datum(0), color=colour)
    bars = bars.encode(
        opacity=alt.Opacity("opacity:Q", scale=None), tooltip=alt.Tooltip("share:Q", format=".1%")
    )
    curves = alt.Chart(alt.NamedData("curves")).mark_line(strokeWidth=2)
    marks = alt.Chart(alt.NamedData("marks")).encode(x=x("value"))
    is_guess = "datum.kind == 'guess'"
    rules = marks.mark_rule(strokeDash=alt.expr(f"{is_guess} ? [2, 4] : [1, 0]"), strokeWidth=1.25)
    names = marks.mark_text(dy=alt.expr(f"{is_guess} ? -18 : -6"), fontWeight=600)
    names = names.transform_calculate(name=f"{is_guess} ? 'Your guess' : 'Exact'")
    # An axis's own title cannot follow a param.
    title = alt.Chart(alt.InlineData([{}])).mark_text(text=alt.expr("axis"), dy=30, fontWeight=600)
    chart = alt.layer(
        bars,
        curves.encode(x=x("value"), y=share, color=colour),
        rules,
        names.encode(y=alt.value(0), text="name:N"),
        title.encode(x=alt.value(alt.expr("width / 2")), y=alt.value("height")),
        width=560,
        height=180,
    )
    named = [alt.param(name=name, value=value) for name, value in params.items()]
    return themed(chart.add_params(*named)).to_dict()
