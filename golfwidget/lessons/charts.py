"""Charts for teaching, each made from plain Python values in one call."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from itertools import cycle, pairwise
from numbers import Real
from typing import Any, Final

import altair as alt
import numpy as np
import pandas as pd

from golfwidget.display.charts import BLUE, CATEGORIES, GREY, INK, NEUTRAL, ORANGE, Rows, themed
from golfwidget.display.numbers import fixed, percent
from golfwidget.engine.arguments import items, shown
from golfwidget.engine.cards import RANKS, Card
from golfwidget.engine.errors import ArgumentError
from golfwidget.lessons.exercise import Answer
from golfwidget.lessons.reading import read_number
from golfwidget.lessons.sampling import Deck, DeckSource, check_function

_WIDTH: Final = 560
_MOST_LABELS: Final = 16
_MOST_SQUARE_CARDS: Final = 70
_PLAIN: Final = ",.6~f"


def bars(
    values: Mapping[Any, Any] | pd.Series[Any],
    x: str = "",
    y: str | None = None,
    *,
    marks: Mapping[str, Answer] | None = None,
    highlight: Callable[[Any], object] | None = None,
) -> alt.LayerChart | alt.VConcatChart:
    """Draw a dict or Series as bars, or a dict of those as one row of bars each.

    Args:
        values: a height for each label. Numeric labels go on a number line.
        x: the title of the labels.
        y: the title of the heights. Left out, they are chances, shown as percentages.
        marks: named places on the number line, such as `{"mean": 5.46}`.
        highlight: a function of a label; bars for which it is false are grey.
    """
    given = _read_mapping("values", values)
    _check_titles(x=x, y=y or "")
    if highlight is not None:
        check_function("highlight", highlight, "label")
    is_nested = all(isinstance(inner, Mapping | pd.Series) for inner in given.values())
    named = given if is_nested else {"": given}
    panels = {str(name): _read_mapping("values", panel) for name, panel in named.items()}
    labels = _LabelAxis([label for panel in panels.values() for label in panel], x)
    charts = []
    for (name, panel), colour in zip(panels.items(), cycle(CATEGORIES)):
        rows = [
            {
                "label": _number(label) if labels.are_numbers else str(label),
                "height": _number(height),
                "colour": GREY if highlight and not highlight(label) else colour,
            }
            for label, height in panel.items()
        ]
        layers = _bar_layers(rows, labels, y) + (_mark_layers(marks, labels) if marks else [])
        title, height = name or alt.Undefined, 110 if is_nested else 200
        charts.append(alt.LayerChart(layer=layers, title=title, width=_WIDTH, height=height))
    return themed(alt.vconcat(*charts, spacing=10)) if is_nested else themed(charts[0])


def square(
    outcome: Callable[[Card, Card], object],
    first: str = "First card",
    second: str = "Second card",
    *,
    cards: DeckSource = None,
) -> alt.Chart:
    """Draw every way to deal two cards, as a cell coloured by `outcome(first, second)`.

    The outcome is True or False, a number, or None to leave the cell out. `cards` is as for `Deck`.
    """
    check_function("outcome", outcome, "first", "second")
    _check_titles(first=first, second=second)
    deck = sorted(Deck(cards).cards, key=lambda card: RANKS.index(card.rank))
    if not 2 <= len(deck) <= _MOST_SQUARE_CARDS:
        raise ArgumentError(f"A square needs 2 to {_MOST_SQUARE_CARDS} cards, not {len(deck)}.")
    results = {
        (row, column): result
        for row, one in enumerate(deck)
        for column, other in enumerate(deck)
        if row != column and (result := outcome(one, other)) is not None
    }
    is_event = all(isinstance(result, bool | np.bool_) for result in results.values())
    rows = [
        {
            "row": row,
            "column": column,
            "cards": f"{deck[row]}, {deck[column]}",
            "outcome": ("Yes" if result else "No") if is_event else _number(result),
        }
        for (row, column), result in results.items()
    ]
    if is_event:
        scale = alt.Scale(domain=["Yes", "No"], range=[BLUE, f"{GREY}40"])
    else:
        scale = alt.Scale(range=[BLUE, NEUTRAL, ORANGE], interpolate="lab")
    colour = alt.Color("outcome", type="nominal" if is_event else "quantitative", title=None)

    ranks = [card.rank for card in deck]
    middles = {ranks.index(rank) + ranks.count(rank) / 2: rank for rank in dict.fromkeys(ranks)}
    names = " : ".join(f"datum.value == {at} ? '{rank}'" for at, rank in middles.items())
    axis = {"values": list(middles), "labelExpr": f"{names} : ''", "labelFontWeight": 700}
    plain: dict[str, Any] = {**axis, "grid": False, "ticks": False, "domain": False}
    side: dict[str, Any] = {"domain": [0, len(deck)], "nice": False}
    is_whole = len(rows) == len(deck) * (len(deck) - 1)
    backdrop = alt.ViewBackground(fill=GREY, fillOpacity=0 if is_whole else 0.1)
    chart: alt.Chart = (
        alt.Chart(alt.InlineData(rows), width=390, height=390, view=backdrop)
        .transform_calculate(right="datum.column + 0.86", bottom="datum.row + 0.86")
        .mark_rect(aria=False)
        .encode(
            x=alt.X("column:Q", title=second, scale=alt.Scale(**side)).axis(orient="top", **plain),
            y=alt.Y("row:Q", title=first, scale=alt.Scale(reverse=True, **side)).axis(**plain),
            x2="right:Q",
            y2="bottom:Q",
            color=colour.scale(scale),
            tooltip=[
                alt.Tooltip("cards:N", title="Cards"),
                alt.Tooltip("outcome:N", title="Outcome"),
            ],
        )
    )
    return themed(chart)


def intervals(
    estimates: Iterable[tuple[float, float]], exact: Answer, y: str = "Estimate"
) -> alt.LayerChart:
    """Draw (estimate, margin) pairs side by side, and mark those that miss the exact value."""
    truth = float(read_number(exact, "exact"))
    _check_titles(y=y)
    rows = [
        {"place": place, "estimate": middle, "low": middle - margin, "high": middle + margin}
        | {"outcome": "misses" if abs(middle - truth) > margin else "holds"}
        for place, (middle, margin) in enumerate(_pairs("estimates", estimates), start=1)
    ]
    misses = sum(row["outcome"] == "misses" for row in rows)
    outcomes = ["holds", "misses"]
    base = alt.Chart(alt.InlineData(rows)).encode(
        x=alt.X("place:Q", axis=None).scale(domain=[0, len(rows) + 1], nice=False),
        color=alt.Color("outcome:N", title=None).scale(domain=outcomes, range=[BLUE, ORANGE]),
        tooltip=[alt.Tooltip(f"{field}:Q", format=".3f") for field in ("low", "estimate", "high")],
    )
    spans = base.mark_rule(strokeWidth=alt.expr("datum.outcome == 'misses' ? 3 : 1.25")).encode(
        y=alt.Y("low:Q", title=_field_title(y))
        .scale(zero=False)
        .axis(title=y, tickCount=5, domain=False),
        y2="high:Q",
    )
    middles = base.mark_circle(size=16, opacity=1).encode(y="estimate:Q")
    line = (
        alt.Chart(alt.InlineData([{"estimate": truth}])).mark_rule(color=INK).encode(y="estimate:Q")
    )
    title = f"{misses} of {len(rows)} intervals miss the exact value"
    return themed(
        alt.LayerChart(layer=[spans, middles, line], title=title, width=_WIDTH, height=240)
    )


def dots(clouds: Mapping[str, Iterable[tuple[float, float]]], x: str, y: str) -> alt.HConcatChart:
    """Draw named lists of (x, y) pairs side by side, each with the line on which x equals y."""
    _check_titles(x=x, y=y)
    points = {
        name: _pairs("Each cloud", one) for name, one in _read_mapping("clouds", clouds).items()
    }
    numbers = [number for cloud in points.values() for pair in cloud for number in pair]
    ends = [min(numbers), max(numbers)]
    scale = alt.Scale(domain=ends, nice=False, padding=8)
    axes: dict[str, Any] = {
        "x": alt.X("x:Q", title=_field_title(x), scale=scale).axis(title=x, tickCount=4),
        "y": alt.Y("y:Q", title=_field_title(y), scale=scale).axis(title=y, tickCount=4),
    }
    diagonal = alt.Chart(alt.InlineData([{"x": end, "y": end} for end in ends]))
    equal = diagonal.mark_line(color=INK, strokeDash=[4, 3], strokeWidth=1).encode(**axes)

    def cloud_chart(place: int, name: str) -> alt.LayerChart:
        cloud = alt.Chart(alt.InlineData([{"x": one, "y": other} for one, other in points[name]]))
        marked = cloud.mark_circle(
            color=CATEGORIES[place % len(CATEGORIES)], opacity=0.45, aria=False
        )
        return alt.LayerChart(
            layer=[marked.encode(**axes), equal], title=str(name), width=260, height=260
        )

    return themed(alt.hconcat(*(cloud_chart(*item) for item in enumerate(points))))


class _LabelAxis:
    """The x axis that the rows of a bar chart share: a number line, or names in their order."""

    def __init__(self, labels: list[Any], title: str) -> None:
        self.title = title
        self.are_numbers = all(type(one) is not bool and isinstance(one, Real) for one in labels)
        self.are_few = len(set(labels)) <= _MOST_LABELS
        self._axis = alt.Axis(title=title or None, labelAngle=0, grid=False)
        if self.are_numbers:
            places = sorted(set(map(_number, labels)))
            self.step = min((b - a for a, b in pairwise(places)), default=1)
            ends = [places[0] - self.step, places[-1] + self.step]
            self._scale = alt.Scale(domain=ends, nice=False, zero=False)
            self._axis["format"] = _PLAIN
            self._axis["values"] = places if self.are_few else alt.Undefined
            self._axis["tickMinStep"] = _tick_step(places)
        else:
            self._scale = alt.Scale(domain=list(dict.fromkeys(map(str, labels))), paddingInner=0.2)

    def x(self, field: str) -> alt.X:
        return alt.X(
            f"{field}:{'Q' if self.are_numbers else 'N'}", scale=self._scale, axis=self._axis
        )


def _bar_layers(rows: Rows, labels: _LabelAxis, title: str | None) -> list[alt.Chart]:
    heights = [0, *(row["height"] for row in rows)]
    decimals = 2 if any(height % 1 for height in heights) else 0
    for row in rows:
        row["text"] = percent(row["height"]) if title is None else fixed(row["height"], decimals)
    # The spare room holds the figures at the bars' ends.
    scale = alt.Scale(domain=[1.15 * min(heights), 1.15 * max(heights)], nice=False)
    name, ticks = title or "Chance", "~%" if title is None else _PLAIN
    axis = alt.Axis(title=name, format=ticks, tickCount=4, domain=False)
    axis["tickMinStep"] = _tick_step(heights) if title else alt.Undefined
    base = alt.Chart(alt.InlineData(rows)).encode(
        y=alt.Y("height:Q", title=_field_title(name), stack=None, scale=scale, axis=axis),
        tooltip=[
            alt.Tooltip("label:N", title=_field_title(labels.title or "Label")),
            alt.Tooltip("text:N", title=_field_title(name)),
        ],
    )
    colour = alt.Color("colour:N", scale=None)
    if labels.are_numbers:
        half = 0.42 * labels.step
        spans = base.transform_calculate(
            left=f"datum.label - {half}", right=f"datum.label + {half}"
        )
        shapes = spans.mark_rect(cornerRadius=1.5).encode(
            x=labels.x("left"), x2="right:Q", y2=alt.datum(0), color=colour
        )
    else:
        shapes = base.mark_bar(cornerRadius=1.5).encode(x=labels.x("label"), color=colour)
    figures = base.mark_text(dy=alt.expr("datum.height < 0 ? 9 : -8"), fontSize=10.5, aria=False)
    figures = figures.encode(x=labels.x("label"), text="text:N")
    return [shapes, figures] if labels.are_few else [shapes]


def _tick_step(values: Iterable[float]) -> Any:  # noqa: ANN401 - a number, or Altair's Undefined
    """Keep an axis of counts from having ticks between whole numbers."""
    return alt.Undefined if any(value % 1 for value in values) else 1


def _mark_layers(marks: Mapping[str, object], labels: _LabelAxis) -> list[alt.Chart]:
    if not labels.are_numbers:
        raise ArgumentError("marks need numbers as the bars' labels, to have a place among them.")
    places = {name: _number(at) for name, at in _read_mapping("marks", marks).items()}
    rows = [{"label": at, "name": f"{name} {at:.4g}"} for name, at in places.items()]
    base = alt.Chart(alt.InlineData(rows)).encode(x=labels.x("label"))
    name = base.mark_text(dy=-7, fontWeight=700).encode(y=alt.value(0), text="name:N")
    return [base.mark_rule(strokeDash=[4, 3], strokeWidth=1.5), name]


def _check_titles(**titles: object) -> None:
    for name, title in titles.items():
        if not isinstance(title, str | None):
            raise ArgumentError(
                f"{name} is an axis's title, so it must be text, not {shown(title)}."
            )


def _field_title(title: str) -> str:
    """Vega-Lite copies a field's title into expressions, which a backslash or new line breaks."""
    return " ".join(str(title).replace("\\", " ").split())


def _number(value: object) -> float:
    return float(read_number(value, "Each value"))


def _read_mapping(name: str, value: object) -> dict[Any, Any]:
    if not isinstance(value, Mapping | pd.Series) or len(value) == 0:
        raise ArgumentError(
            f"{name} must be a dict or Series that is not empty, not {shown(value)}."
        )
    if isinstance(value, pd.Series) and value.index.has_duplicates:
        label = value.index[value.index.duplicated()].tolist()[0]
        raise ArgumentError(f"{name} has the label {shown(label)} more than once. Keep one.")
    return dict(value.items())


def _pairs(name: str, value: object) -> list[tuple[float, float]]:
    pairs = [items(f"Each pair in {name.lower()}", pair) for pair in items(name, value)]
    if not pairs or any(len(pair) != 2 for pair in pairs):
        raise ArgumentError(f"{name} must be a list of pairs of numbers, not {shown(pairs)}.")
    return [(_number(one), _number(other)) for one, other in pairs]
