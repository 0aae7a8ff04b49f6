"""How trials are shown: the state for the sampler's page, its chart, and its picture."""

from collections.abc import Mapping
from functools import cache
from math import floor, isnan, log10
from typing import Any, Final, Literal, TypeAlias, TypedDict

import altair as alt

from golfwidget.display.charts import CATEGORIES, themed
from golfwidget.display.numbers import estimate_text
from golfwidget.display.sheet import Part, Words, chart_drawing
from golfwidget.engine.cards import Card
from golfwidget.lessons.boxes import EnterText
from golfwidget.lessons.histogram import (
    BATCHES,
    FigureTile,
    HistogramState,
    MarkRow,
    histogram_spec,
    histogram_state,
    significant,
)
from golfwidget.lessons.sampling import UNNAMED, RunningEstimate, RunningMean, Sample
from golfwidget.widgets.base import Request
from golfwidget.widgets.board import CardView, card_view

SamplerTab: TypeAlias = Literal["estimate", "outcomes", "repeats"]

_MOST_CARDS: Final = 20
_COLOURS: Final = ("blue", "orange", "green", "purple", "gold", "light blue")


class EstimateRow(TypedDict):
    """One result's estimate and band, after some number of trials."""

    key: str
    name: str
    place: int
    trials: int
    estimate: float
    low: float | None
    high: float | None
    text: str


class SamplerState(TypedDict):
    """The words, the last trial's cards and the charts' rows. `tiles` give the marks' values."""

    title: str
    is_rate: bool
    trials: int
    count: str
    summary: str
    note: str
    waits_for: Literal["trial", "prediction"] | None
    tab: SamplerTab
    batch: int
    batches: list[int]
    histogram: HistogramState | None
    hands: list[list[CardView]]
    result: str
    rows: list[EstimateRow]
    marks: list[MarkRow]
    tiles: list[FigureTile]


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
    sample: Sample,
    exact: Mapping[str, float],
    guess: float | None,
    title: str,
    tab: SamplerTab,
    batch: int,
) -> SamplerState:
    """Describe the trials so far. The exact value and the guess appear with the first."""
    series, is_rate, note = sample.series, sample.is_rate, ""
    if guess is not None and is_rate and not 0 <= guess <= 1:
        note = f"Your guess of {guess:g} is not a chance. Write one as 0.25, 1/4 or 25%."
        guess = None
    if unknown := [name for name in exact if series and name and name not in series]:
        note = f"exact names {unknown[0]!r}, but the trial has no result of that name."
    elif sample.skipped >= 100 and not series:
        note = "No trial has counted yet: each returned None. Is a return missing?"
    marks = [
        _mark("exact", f"Exact: {name}" if name else "Exact", value, is_rate)
        for name, value in exact.items()
        if series and name not in unknown
    ]
    if series and guess is not None:
        marks.append(_mark("guess", "Your guess", guess, is_rate))
    estimates = [f"{name} {_text(one.latest, one.is_rate)}".strip() for name, one in series.items()]
    size = batch if tab == "repeats" else 1
    return {
        "title": title,
        "is_rate": is_rate,
        "trials": sample.counted,
        "count": _count(sample),
        "summary": ", ".join([*estimates, _count(sample)]),
        "note": note,
        "waits_for": None,
        "tab": tab,
        "batch": batch,
        "batches": sorted({*BATCHES, batch}),
        "histogram": None if tab == "estimate" else histogram_state(series, size, marks),
        "hands": _hands(sample.last_hands),
        "result": _result(sample),
        "rows": [row for at, item in enumerate(series.items()) for row in _rows(at, *item)],
        "marks": marks,
        "tiles": [
            {"key": one["kind"], "label": one["label"], "text": one["text"]} for one in marks
        ],
    }


@cache
def estimate_spec() -> dict[str, Any]:
    """The sampler's chart, over the named data `rows` and `marks`. The page sets its scales."""
    params = {"most": 100, "low": 0, "high": 1, "is_rate": False}
    figure = "is_rate ? format(datum.value, '.3~%') : format(datum.value, ',.4~r')"
    x = alt.X("trials:Q", title="Trials counted").scale(
        type="log", domain=alt.expr("[1, most]"), nice=False
    )
    x = x.axis(values=[10**power for power in range(9)], format=",d", grid=False)
    y_scale = alt.Scale(domain=alt.expr("[low, high]"), nice=False, zero=False)
    y_axis = alt.Axis(title=None, tickCount=5, labelExpr=figure, domain=False, minExtent=38)

    def y(field: str) -> alt.Y:
        return alt.Y(f"{field}:Q", scale=y_scale, axis=y_axis)

    places = alt.Scale(domain=list(range(len(CATEGORIES))), range=CATEGORIES)
    trials = alt.Chart(alt.NamedData("rows")).encode(
        x=x, color=alt.Color("place:N", scale=places, legend=None)
    )
    band = trials.transform_filter("isValid(datum.low)").mark_area(opacity=0.18, clip=True)
    line = trials.mark_line(strokeWidth=2, strokeJoin="round", clip=True)
    head = trials.transform_filter("datum.latest").mark_circle(size=55, opacity=1)
    marks = alt.Chart(alt.NamedData("marks")).encode(y=y("value"))
    dashes = alt.expr("datum.kind == 'guess' ? [2, 4] : [1, 0]")
    rules = marks.mark_rule(strokeDash=dashes, strokeWidth=1.25, opacity=0.8)
    # The guess is named at the other end, so that a good one does not cover the exact line's name.
    names = marks.mark_text(
        align="left", dy=alt.expr("datum.kind == 'guess' ? -8 : 0"), fontWeight=600
    ).encode(x=alt.value(alt.expr("datum.kind == 'guess' ? 4 : width + 8")), text="name:N")
    names = names.transform_calculate(name="datum.kind == 'guess' ? 'Your guess' : 'Exact'")
    layers = [band.encode(y=y("low"), y2="high:Q"), rules, line.encode(y=y("estimate"))]
    chart = alt.layer(*layers, head.encode(y=y("estimate")), names, width=560, height=220)
    named = [alt.param(name=name, value=value) for name, value in params.items()]
    return themed(chart.add_params(*named)).to_dict()


def sampler_picture(state: SamplerState) -> list[Part]:
    """The figures over the chart that is open."""
    rows, histogram = state["rows"], state["histogram"]
    figures = [f"{tile['label']} {tile['text']}" for tile in state["tiles"]]
    summary = state["summary"] if rows else f"A sampler, with {state['summary']}"
    words = [Words(state["title"], "heading"), Words(" · ".join([summary, *figures]))]
    if not rows:
        return [*words, Words(state["note"])]
    if len(names := list(dict.fromkeys(row["name"] for row in rows))) > 1:
        # The page's tiles are its legend.
        legend = ", ".join(map(" is ".join, zip(names, _COLOURS, strict=False)))
        words.append(Words(f"{legend}.", "small"))
    chart = _histogram_picture(histogram) if histogram else [_estimate_picture(state)]
    return [*words, Words(state["note"]), *chart]


def _histogram_picture(state: HistogramState) -> list[Part]:
    figures = " · ".join(f"{tile['label']} = {tile['text']}" for tile in state["tiles"])
    rows = state["rows"]
    chart = [_drawing(histogram_spec(), state["params"], rows)] if rows["bars"] else []
    return [Words(figures), Words(state["caption"], "small"), *chart]


def _drawing(
    spec: dict[str, Any], params: Mapping[str, object], rows: Mapping[str, object]
) -> Part:
    named = [{"name": name, "value": value} for name, value in params.items()]
    return chart_drawing(spec | {"params": named, "datasets": {**spec.get("datasets", {}), **rows}})


def _estimate_picture(state: SamplerState) -> Part:
    """The chart, on the scales that js/sampler/charts.ts ends with."""
    rows, marks, trials = state["rows"], state["marks"], state["trials"]
    later = [row for row in rows if row["trials"] >= max(trials / 200, min(trials / 5, 20))]
    ends = [end for row in later for end in (row["low"], row["estimate"], row["high"])]
    values = [end for end in ends if end is not None] + [mark["value"] for mark in marks]
    room = 0.1 * (max(values) - min(values)) or 1
    low, high = min(values) - room, max(values) + room
    if state["is_rate"]:
        low, high = max(low, 0), min(high, 1)
    params = {"most": max(10, trials), "low": low, "high": high, "is_rate": state["is_rate"]}

    def near(value: float | None) -> float | None:
        """A shape that reaches far outside the picture would not be drawn at all."""
        return None if value is None else min(max(value, 2 * low - high), 2 * high - low)

    points = [
        {**row, "latest": row["trials"] == trials}
        | {"low": near(row["low"]), "estimate": near(row["estimate"]), "high": near(row["high"])}
        for row in rows
    ]
    return _drawing(estimate_spec(), params, {"rows": points, "marks": marks})


def _count(sample: Sample) -> str:
    run = sample.counted + sample.skipped
    trials = f"{run:,} trial{'s' * (run != 1)}" if run else "no trials yet"
    return f"{sample.counted:,} counted of {trials}" if sample.skipped else trials


def _mark(kind: Literal["exact", "guess"], label: str, value: float, is_rate: bool) -> MarkRow:
    text = significant(value, is_rate=is_rate)
    return {"key": label, "kind": kind, "label": label, "value": value, "text": text}


def _rows(place: int, name: str, series: RunningMean) -> list[EstimateRow]:
    def row(point: RunningEstimate) -> EstimateRow:
        low, high = point.estimate - point.margin, point.estimate + point.margin
        if series.is_rate:
            low, high = max(low, 0), min(high, 1)
        return {
            "key": f"{place} {point.trials}",
            "name": name or "Estimate",
            "place": place,
            "trials": point.trials,
            "estimate": point.estimate,
            "low": None if isnan(point.margin) else low,
            "high": None if isnan(point.margin) else high,
            "text": _text(point, series.is_rate),
        }

    return [row(point) for point in series.path]


def _text(point: RunningEstimate, is_rate: bool) -> str:
    """Write an estimate to as many decimals as give its margin two digits."""
    if not point.margin > 0:
        return significant(point.estimate, is_rate=is_rate)
    decimals = min(6, max(0, 1 - floor(log10(point.margin * (100 if is_rate else 1)))))
    return estimate_text(point.estimate, point.margin, "rate" if is_rate else "points", decimals)


def _result(sample: Sample) -> str:
    def word(name: str, result: bool | float) -> str:
        said = ("Yes" if result else "No") if isinstance(result, bool) else significant(result)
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
