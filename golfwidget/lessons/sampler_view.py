"""How trials are shown: the state of the sampler's page, its two charts, and its picture.

A chart is a fixed spec, and a `SamplerChart` that holds the rows and params to fill it with. The
page and the saved picture draw the same pair.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from math import ceil, floor, isnan, log10, nan, pi, sqrt
from typing import Any, Final, Literal, TypeAlias, TypedDict

import altair as alt
import numpy as np
from numpy.typing import NDArray

from golfwidget.display.charts import CATEGORIES, Rows, themed
from golfwidget.display.numbers import UNKNOWN, estimate_text, fixed
from golfwidget.display.sheet import Part, Words, chart_drawing
from golfwidget.engine.cards import Card
from golfwidget.lessons.boxes import EnterText
from golfwidget.lessons.sampling import MOST_KEPT, UNNAMED, RunningEstimate, Sample
from golfwidget.widgets.base import Request
from golfwidget.widgets.board import CardView, card_view

SamplerTab: TypeAlias = Literal["estimate", "outcomes", "repeats"]
Numbers = NDArray[np.float64]

GUESS: Final = "Your guess"

_BATCHES: Final = (5, 25, 100, 400)
_SHARED_SCALE: Final = 25  # Batches of this size and over share a scale, to be seen to narrow.
_MOST_OUTCOME_BARS: Final = 60
_MOST_REPEAT_BARS: Final = 24
_MOST_SIDE_BY_SIDE: Final = 16
_FINEST: Final = 600  # Results that are whole multiples of 1/600 are taken to come in steps.
_MOST_CARDS: Final = 20
_COLOUR_NAMES: Final = ("blue", "orange", "green", "purple", "gold", "light blue")


class FigureTile(TypedDict):
    """A figure over the chart. `line` is the CSS border that makes it the chart's legend too."""

    label: str
    text: str
    line: str


class SamplerChart(TypedDict):
    """The rows and params for one of the specs, with the figures and words around the chart."""

    spec: Literal["estimate", "histogram"]
    rows: dict[str, list[dict[str, object]]]
    params: dict[str, float | str]
    tiles: list[FigureTile]
    caption: str


class SamplerState(TypedDict):
    """The words, the last trial's cards, and the chart that is open."""

    title: str
    trials: int
    count: str
    summary: str
    note: str
    waits_for: Literal["trial", "prediction"] | None
    tab: SamplerTab
    batch: int
    batches: list[int]
    chart: SamplerChart
    marks: list[FigureTile]
    hands: list[list[CardView]]
    result: str


class RunTrials(Request, tag="run"):
    """Asks for more trials."""

    trials: int


class StartAgain(Request, tag="clear"):
    """Stops, and forgets every trial."""


class ShowTab(Request, tag="show"):
    """Picks a chart, and how many trials make each repeated estimate."""

    tab: SamplerTab
    batch: int


SamplerRequest: TypeAlias = RunTrials | StartAgain | ShowTab | EnterText


def sampler_state(
    sample: Sample, marks: Mapping[str, float], title: str, tab: SamplerTab, batch: int
) -> SamplerState:
    """Describe the trials so far. `marks` are the exact values and the guess, by their labels."""
    series, size = sample.series, batch if tab == "repeats" else 1
    chart = _estimates(sample, marks) if tab == "estimate" else _histogram(sample, marks, size)
    estimates = [f"{name} {_text(one.latest, one.is_rate)}".strip() for name, one in series.items()]
    tiles = [
        FigureTile(
            label=label,
            text=_significant(value, is_rate=sample.is_rate),
            line="2px dotted" if label == GUESS else "1.5px solid",
        )
        for label, value in marks.items()
    ]
    return {
        "title": title,
        "trials": sample.counted,
        "count": _count(sample),
        "summary": ", ".join([*estimates, _count(sample)]),
        "note": "",
        "waits_for": None,
        "tab": tab,
        "batch": batch,
        "batches": sorted({*_BATCHES, batch}),
        "chart": chart,
        "marks": tiles,
        "hands": _hands(sample.last_hands),
        "result": _result(sample),
    }


def sampler_picture(state: SamplerState, names: Sequence[str]) -> list[Part]:
    """Return the figures over the chart that is open. `names` are those of the trial's results."""
    chart, title, note = state["chart"], Words(state["title"], "heading"), Words(state["note"])
    if not names:
        return [title, Words(f"A sampler, with {state['summary']}"), note]
    marks = [state["summary"], *(f"{one['label']} {one['text']}" for one in state["marks"])]
    tiles = chart["tiles"] if chart["spec"] == "histogram" else []
    figures = " · ".join([*marks, *(f"{one['label']} = {one['text']}" for one in tiles)])
    legend = ", ".join(map(" is ".join, zip(names, _COLOUR_NAMES, strict=False)))
    caption = f"{legend}. " * (len(names) > 1) + chart["caption"]
    spec = sampler_specs()[chart["spec"]]
    params = [one | {"value": chart["params"].get(one["name"], 0)} for one in spec["params"]]
    filled = spec | {"params": params, "datasets": spec.get("datasets", {}) | chart["rows"]}
    drawing = [chart_drawing(filled)] if any(chart["rows"].values()) else []
    return [title, Words(figures), note, Words(caption, "small"), *drawing]


def _significant(value: float, digits: int = 4, *, is_rate: bool = False) -> str:
    """Write a number, or a rate as a percentage, to some significant digits at most.

    >>> _significant(1 / 17, is_rate=True), _significant(-0.5), _significant(12_345.6)
    ('5.882%', '−0.5', '12,346')
    """
    value *= 100 if is_rate else 1
    text = fixed(value, max(0, digits - 1 - floor(log10(abs(value) or 1))))
    return (text.rstrip("0").rstrip(".") if "." in text else text) + "%" * is_rate


def _count(sample: Sample) -> str:
    run = sample.counted + sample.skipped
    trials = f"{run:,} trial{'s' * (run != 1)}" if run else "no trials yet"
    return f"{sample.counted:,} counted of {trials}" if sample.skipped else trials


def _text(point: RunningEstimate, is_rate: bool) -> str:
    """Write an estimate to as many decimals as give its margin two digits."""
    if not point.margin > 0:
        return _significant(point.estimate, is_rate=is_rate)
    decimals = min(6, max(0, 1 - floor(log10(point.margin * (100 if is_rate else 1)))))
    return estimate_text(point.estimate, point.margin, "rate" if is_rate else "points", decimals)


def _result(sample: Sample) -> str:
    def word(name: str, result: bool | float) -> str:
        said = ("Yes" if result else "No") if isinstance(result, bool) else _significant(result)
        return said if name == UNNAMED else f"{name}: {said}"

    words = " · ".join(word(*item) for item in sample.last_results.items())
    return words or ("Not counted" if sample.skipped else "")


def _hands(hands: list[list[Card]]) -> list[list[CardView]]:
    shown, room = [], _MOST_CARDS
    for hand in filter(None, hands):
        if room <= 0:
            break
        shown.append([card_view(card) for card in hand[:room]])
        room -= len(hand)
    return shown


def _result_tile(place: int, label: str, text: str) -> FigureTile:
    return {"label": label, "text": text, "line": f"3px solid {CATEGORIES[place]}"}


def _mark_rows(marks: Mapping[str, float], low: float, high: float) -> Rows:
    return [{"key": label, "value": at} for label, at in marks.items() if low <= at <= high]


# The running estimate


def _estimates(sample: Sample, marks: Mapping[str, float]) -> SamplerChart:
    """Describe each result's path, on a scale that zooms in as the estimates settle."""
    series, trials = list(sample.series.items()), sample.counted
    rows = [
        _path_row(place, point, one.is_rate)
        for place, (_, one) in enumerate(series)
        for point in one.path
    ]
    # The first trials have the widest band by far, so the scale fits only the later ones.
    later = [row for row in rows if row["trials"] >= max(trials / 200, min(trials / 5, 20))]
    values = [*marks.values(), *(row[end] for row in later for end in _ENDS)]
    low, high = min(values, default=0), max(values, default=1)
    room = 0.1 * (high - low) or 1
    low, high = low - room, high + room
    if sample.is_rate or not series:
        low, high = max(low, 0), min(high, 1)
    tiles = [
        _result_tile(place, name or "Estimate", _text(one.latest, one.is_rate))
        for place, (name, one) in enumerate(series)
    ]
    kind = "rate" if sample.is_rate else "number"
    return {
        "spec": "estimate",
        "rows": {"paths": rows, "marks": _mark_rows(marks, low, high)},
        "params": {"most": max(10, trials), "low": low, "high": high, "kind": kind},
        "tiles": tiles or [_result_tile(0, "Estimate", UNKNOWN)],
        "caption": "",
    }


def _path_row(place: int, point: RunningEstimate, is_rate: bool) -> dict[str, Any]:
    reach = 0 if isnan(point.margin) else point.margin
    low, high = point.estimate - reach, point.estimate + reach
    return {
        "key": f"{place} {point.trials}",
        "place": place,
        "trials": point.trials,
        "value": point.estimate,
        "low": max(low, 0) if is_rate else low,
        "high": min(high, 1) if is_rate else high,
        "text": _text(point, is_rate),
    }


# The histograms: of single outcomes, and of estimates repeated on batches of trials


def _histogram(sample: Sample, marks: Mapping[str, float], batch: int) -> SamplerChart:
    """Describe the means of each `batch` trials in turn. Batches of 1 are the outcomes."""
    results = [np.array(one.kept) for one in sample.series.values()]
    count = len(results[0]) // batch if results else 0
    axis = "Outcome of one trial" if batch == 1 else f"Estimate from {batch:,} trials"
    chart = SamplerChart(
        spec="histogram",
        rows={"bars": [], "curves": [], "marks": []},
        params={"low": 0, "high": 1, "axis": axis, "kind": "number"},
        tiles=[],
        caption=f"Each estimate takes {batch:,} trials. Run some more." * (batch > 1),
    )
    if not count:
        return chart
    means = [one[: count * batch].reshape(count, batch).mean(axis=1) for one in results]
    most = _MOST_OUTCOME_BARS if batch == 1 else _MOST_REPEAT_BARS
    edges = _edges(np.concatenate(means), _step(np.concatenate(results)) / batch, most)
    low, high, rows = edges[0], edges[-1], chart["rows"]
    for place, (name, one) in enumerate(zip(sample.series, results, strict=True)):
        for label, value in _figures(one, means[place], batch, is_rate=sample.is_rate).items():
            text = UNKNOWN if isnan(value) else _significant(value, 3, is_rate=sample.is_rate)
            chart["tiles"].append(_result_tile(place, f"{name}: {label}" if name else label, text))
        if batch > 1:
            reach = 3.5 * one.std() / sqrt(min(batch, _SHARED_SCALE))
            low, high = min(low, one.mean() - reach), max(high, one.mean() + reach)
            error = one.std() / sqrt(batch)
            rows["curves"] += _normal(place, one.mean(), error, edges[1] - edges[0])
    if sample.is_rate:
        kind = "yes or no" if batch == 1 else "rate"
    else:
        kind = "count" if batch == 1 and not np.any(np.concatenate(results) % 1) else "number"
    chart["params"] |= {"low": float(low), "high": float(high), "kind": kind}
    rows["bars"] = _bars(means, edges, is_pale=bool(rows["curves"]))
    rows["marks"] = [] if kind == "yes or no" else _mark_rows(marks, low, high)
    caption = f"{count:,} estimate{'s' * (count > 1)}, and the normal curve. " * (batch > 1)
    caption += f"From the first {MOST_KEPT:,} trials." * (len(results[0]) == MOST_KEPT)
    chart["caption"] = caption.strip()
    return chart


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
            bar = {"value": start, "end": start + each, "share": share, "opacity": opacity}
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


def _figures(results: Numbers, means: Numbers, batch: int, *, is_rate: bool) -> dict[str, float]:
    spread, seen = (float(one.std(ddof=1)) if len(one) > 1 else nan for one in (results, means))
    if batch > 1:
        return {"SD of the estimates": seen, f"SD of a trial ÷ √{batch}": spread / sqrt(batch)}
    mean = float(results.mean())
    return {"Yes": mean} if is_rate else {"Mean": mean, "Standard deviation": spread}


# The specs

_ENDS: Final = ("low", "value", "high")
_IS_GUESS: Final = f"datum.key == '{GUESS}'"
_SCALE: Final = alt.Scale(domain=alt.expr("[low, high]"), nice=False, zero=False)
_COLOUR: Final = alt.Color("place:N", legend=None).scale(
    domain=list(range(len(CATEGORIES))), range=CATEGORIES
)
_LABELS: Final = (
    "kind == 'yes or no' ? (datum.value == 0 ? 'No' : datum.value == 1 ? 'Yes' : '') : "
    "kind == 'count' && datum.value % 1 ? '' : "
    "format(datum.value, kind == 'rate' ? '.3~%' : ',.4~r')"
)


@cache
def sampler_specs() -> dict[str, dict[str, Any]]:
    """Return the two Vega-Lite specs, which name the rows and params of a `SamplerChart`."""
    defaults = {"low": 0, "high": 1, "kind": "number", "most": 10, "axis": ""}
    params = [alt.param(name=name, value=value) for name, value in defaults.items()]
    charts = {"estimate": _estimate_chart(), "histogram": _histogram_chart()}
    return {name: themed(chart.add_params(*params)).to_dict() for name, chart in charts.items()}


def _estimate_chart() -> alt.LayerChart:
    y = alt.Y("value:Q", scale=_SCALE)
    y = y.axis(title=None, labelExpr=_LABELS, tickCount=5, domain=False, minExtent=38)
    x = alt.X("trials:Q").scale(type="log", domain=alt.expr("[1, most]"), nice=False)
    x = x.axis(title="Trials counted", values=[10**n for n in range(9)], format=",d", grid=False)
    # A shape that reaches far outside a saved picture would not be drawn at all.
    near = {end: f"clamp(datum.{end}, 2 * low - high, 2 * high - low)" for end in _ENDS}
    paths = alt.Chart(alt.NamedData("paths")).transform_calculate(**near)
    paths = paths.encode(x=x, y=y, color=_COLOUR)
    band = paths.transform_filter("datum.low < datum.high").mark_area(opacity=0.18, clip=True)
    head = paths.transform_joinaggregate(last="max(trials)")
    head = head.transform_filter("datum.trials == datum.last").mark_circle(size=55, opacity=1)
    # The guess is named at the other end, so that a good one does not cover the exact line's name.
    rules, names = _marks(y, align="left", dy=alt.expr(f"{_IS_GUESS} ? -8 : 0"))
    layers = [
        band.encode(y="low:Q", y2="high:Q"),
        rules,
        paths.mark_line(strokeWidth=2, strokeJoin="round", clip=True),
        head,
        names.encode(x=alt.value(alt.expr(f"{_IS_GUESS} ? 4 : width + 8"))),
    ]
    return alt.LayerChart(layer=layers, width=560, height=220)


def _histogram_chart() -> alt.LayerChart:
    x = alt.X("value:Q", scale=_SCALE)
    x = x.axis(title=None, labelExpr=_LABELS, grid=False, ticks=False, labelPadding=6)
    y = alt.Y("share:Q").axis(title=None, format=".3~%", tickCount=4, domain=False, minExtent=38)
    bars = alt.Chart(alt.NamedData("bars")).mark_rect(opacity=alt.expr("datum.opacity"))
    bars = bars.encode(x=x, x2="end:Q", y=y, y2=alt.datum(0), color=_COLOUR)
    curves = alt.Chart(alt.NamedData("curves")).mark_line(strokeWidth=2)
    rules, names = _marks(x, dy=alt.expr(f"{_IS_GUESS} ? -18 : -6"))
    # An axis's own title cannot follow a param.
    title = alt.Chart(alt.InlineData([{}])).mark_text(text=alt.expr("axis"), dy=30, fontWeight=600)
    layers = [
        bars.encode(tooltip=alt.Tooltip("share:Q", format=".1%")),
        curves.encode(x=x, y=y, color=_COLOUR),
        rules,
        names.encode(y=alt.value(0)),
        title.encode(x=alt.value(alt.expr("width / 2")), y=alt.value("height")),
    ]
    return alt.LayerChart(layer=layers, width=560, height=180)


def _marks(at: alt.X | alt.Y, **placing: Any) -> tuple[alt.Chart, alt.Chart]:  # noqa: ANN401
    """Return the lines for the exact values and the guess, and their names."""
    marks = alt.Chart(alt.NamedData("marks")).encode(at)
    rules = marks.mark_rule(strokeDash=alt.expr(f"{_IS_GUESS} ? [2, 4] : [1, 0]"), strokeWidth=1.25)
    name = alt.expr(f"{_IS_GUESS} ? datum.key : 'Exact'")
    return rules, marks.mark_text(text=name, fontWeight=600, **placing)
