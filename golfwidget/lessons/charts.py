"""Charts for teaching, each made from plain Python values in one call."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import cycle, pairwise, permutations
from numbers import Real
from typing import Any, Final

import altair as alt
import numpy as np
import pandas as pd

from golfwidget.display.charts import (
    BLUE,
    CATEGORIES,
    DASHES,
    GREY,
    INK,
    NEUTRAL,
    ORANGE,
    Rows,
    dashed_line,
    layered,
    themed,
)
from golfwidget.display.numbers import fixed, percent
from golfwidget.engine.arguments import items, quoted
from golfwidget.engine.cards import ALL_RANKS, Card
from golfwidget.engine.errors import ArgumentError
from golfwidget.lessons.reading import Answer, read_number, written
from golfwidget.lessons.sampling import Deck, DeckSource, check_function

_WIDTH: Final = 560
_MOST_LABELS: Final = 16
_MOST_SQUARE_CARDS: Final = 70
# Left to itself, Vega-Lite would describe a mark by its axes' titles, which a backslash breaks.
_DESCRIBED: Final[dict[str, Any]] = {"tooltip": "about:N", "description": "about:N"}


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
    if highlight is not None:
        check_function("highlight", highlight, "label")
    is_nested = all(isinstance(inner, Mapping | pd.Series) for inner in given.values())
    named = given if is_nested else {"": given}
    panels = {str(name): _read_mapping("values", panel) for name, panel in named.items()}
    labels = list(dict.fromkeys(label for panel in panels.values() for label in panel))
    are_numbers = all(type(label) is not bool and isinstance(label, Real) for label in labels)
    if marks and not are_numbers:
        raise ArgumentError("marks need numbers as the bars' labels, to have a place among them.")
    places = {label: _number(label) if are_numbers else at for at, label in enumerate(labels)}
    names = {at: written(at) if are_numbers else str(label) for label, at in places.items()}
    step = min((b - a for a, b in pairwise(sorted(names))), default=1)
    is_long = len(names) > _MOST_LABELS
    axis = _axis(x, names, grid=False) if are_numbers and is_long else _named_axis(x, names)
    scale = alt.Scale(domain=[min(names) - 0.7 * step, max(names) + 0.7 * step], nice=False)
    across = partial(alt.X, scale=scale, axis=axis)
    charts = []
    for (title, panel), colour in zip(panels.items(), cycle(CATEGORIES)):
        heights = {label: _number(height) for label, height in panel.items()}
        decimals = 2 if any(height % 1 for height in heights.values()) else 0
        rows: Rows = []
        for label, height in heights.items():
            at, text = places[label], percent(height) if y is None else fixed(height, decimals)
            row = {"place": at, "height": height, "text": text, "about": f"{names[at]}: {text}"}
            rows.append(row | {"colour": GREY if highlight and not highlight(label) else colour})
        shapes, figures = _bar_layers(across, y, heights.values(), 0.42 * step)
        layers = [shapes] if is_long else [shapes, figures]
        layers += _mark_layers(across, marks) if marks else []
        charts.append(layered(rows, layers, _WIDTH, 110 if is_nested else 200, title))
    return themed(alt.vconcat(*charts, spacing=10)) if is_nested else charts[0]


def square(
    outcome: Callable[[Card, Card], object],
    first: str = "First card",
    second: str = "Second card",
    *,
    cards: DeckSource = None,
) -> alt.LayerChart:
    """Draw every way to deal two cards, as a cell coloured by `outcome(first, second)`.

    The outcome is True or False, a number, or None to leave the cell out. `cards` is as for `Deck`.
    """
    check_function("outcome", outcome, "first", "second")
    deck = sorted(Deck(cards).cards, key=lambda card: ALL_RANKS.index(card.rank))
    if not 2 <= len(deck) <= _MOST_SQUARE_CARDS:
        raise ArgumentError(f"A square needs 2 to {_MOST_SQUARE_CARDS} cards, not {len(deck)}.")
    cells = {at: outcome(deck[at[0]], deck[at[1]]) for at in permutations(range(len(deck)), 2)}
    counted = {at: result for at, result in cells.items() if result is not None}
    is_event = all(isinstance(result, bool | np.bool_) for result in counted.values())
    rows: Rows = []
    for (row, column), result in counted.items():
        value = ("Yes" if result else "No") if is_event else _number(result)
        about = f"{deck[row]}, {deck[column]}: {value if is_event else written(_number(result))}"
        rows.append({"row": row, "column": column, "outcome": value, "about": about})
    colour = alt.Color("outcome:Q").scale(range=[BLUE, NEUTRAL, ORANGE], interpolate="lab")
    if is_event:
        colour = alt.Color("outcome:N").scale(domain=["Yes", "No"], range=[BLUE, f"{GREY}40"])
    ranks = [card.rank for card in deck]
    middles = {ranks.index(rank) + ranks.count(rank) / 2: rank for rank in ranks}
    plain: dict[str, Any] = {"ticks": False, "domain": False, "labelFontWeight": 700}
    side: dict[str, Any] = {"domain": [0, len(deck)], "nice": False}
    squares = alt.Chart().transform_calculate(right="datum.column + 0.86", foot="datum.row + 0.86")
    squares = squares.mark_rect(aria=False).encode(
        alt.X("column:Q", axis=_named_axis(second, middles, orient="top", **plain)).scale(**side),
        alt.Y("row:Q", axis=_named_axis(first, middles, **plain)).scale(reverse=True, **side),
        colour.legend(title=None),
        x2="right:Q",
        y2="foot:Q",
        tooltip="about:N",
    )
    backdrop = alt.ViewBackground(fill=GREY, fillOpacity=0.1 if len(counted) < len(cells) else 0)
    return layered(rows, [squares], 390, 390).properties(view=backdrop)


def intervals(
    estimates: Iterable[tuple[float, float]], exact: Answer, y: str = "Estimate"
) -> alt.LayerChart:
    """Draw (estimate, margin) pairs side by side, and mark those that miss the exact value."""
    truth, rows = float(read_number(exact, "exact")), []
    for place, (middle, margin) in enumerate(_pairs("estimates", estimates), start=1):
        row = {"place": place, "middle": middle, "low": middle - margin, "high": middle + margin}
        outcome = "misses" if abs(middle - truth) > margin else "holds"
        about = f"{written(middle, 3)} ± {written(margin, 3)} {outcome}"
        rows.append(row | {"outcome": outcome, "about": about})
    base = alt.Chart().encode(
        alt.X("place:Q", axis=None).scale(domain=[0, len(rows) + 1], nice=False),
        alt.Y("middle:Q", axis=_axis(y, tickCount=5, domain=False)).scale(zero=False),
        alt.Color("outcome:N", title=None).scale(domain=["holds", "misses"], range=[BLUE, ORANGE]),
        **_DESCRIBED,
    )
    spans = base.mark_rule(strokeWidth=alt.expr("datum.outcome == 'misses' ? 3 : 1.25"))
    layers = [base.mark_circle(size=16, opacity=1), spans.encode(y="low:Q", y2="high:Q")]
    misses = sum(row["outcome"] == "misses" for row in rows)
    title = f"{misses} of {len(rows)} intervals miss the exact value"
    return layered(rows, [*layers, dashed_line("y", truth)], _WIDTH, 240, title)


def dots(clouds: Mapping[str, Iterable[tuple[float, float]]], x: str, y: str) -> alt.HConcatChart:
    """Draw named lists of (x, y) pairs side by side, each with the line on which x equals y."""
    given = _read_mapping("clouds", clouds)
    points = {str(name): _pairs("Each cloud", cloud) for name, cloud in given.items()}
    numbers = [number for cloud in points.values() for pair in cloud for number in pair]
    ends = [min(numbers), max(numbers)]
    scale = alt.Scale(domain=ends, nice=False, padding=8)
    base = alt.Chart().encode(
        alt.X("x:Q", scale=scale, axis=_axis(x, tickCount=4)),
        alt.Y("y:Q", scale=scale, axis=_axis(y, tickCount=4)),
    )
    equal = base.mark_line(color=INK, strokeDash=DASHES, strokeWidth=1, aria=False)
    equal.data = alt.InlineData([{"x": end, "y": end} for end in ends])
    charts = []
    for (name, cloud), colour in zip(points.items(), cycle(CATEGORIES)):
        layers = [base.mark_circle(color=colour, opacity=0.45, aria=False), equal]
        charts.append(layered([{"x": a, "y": b} for a, b in cloud], layers, 260, 260, name))
    return themed(alt.hconcat(*charts))


def _bar_layers(
    across: Callable[[str], alt.X], title: str | None, heights: Iterable[float], half_width: float
) -> tuple[alt.Chart, alt.Chart]:
    """Return the bars, and the figures at their ends, for which the scale has spare room."""
    ends = [0, *heights]
    axis = _axis(title or "Chance", ends if title else (), tickCount=4, domain=False)
    axis["format"] = axis["format"] if title else "~%"
    scale = alt.Scale(domain=[1.15 * min(ends), 1.15 * max(ends)], nice=False)
    base = alt.Chart().encode(alt.Y("height:Q", scale=scale, axis=axis), **_DESCRIBED)
    shapes = base.transform_calculate(
        left=f"datum.place - {half_width}", right=f"datum.place + {half_width}"
    ).encode(across("left:Q"), alt.Color("colour:N", scale=None), x2="right:Q", y2=alt.datum(0))
    figures = base.mark_text(dy=alt.expr("datum.height < 0 ? 9 : -8"), fontSize=10.5, aria=False)
    return shapes.mark_rect(cornerRadius=1.5), figures.encode(across("place:Q"), text="text:N")


def _mark_layers(across: Callable[[str], alt.X], marks: Mapping[str, object]) -> list[alt.Chart]:
    places = {name: _number(at) for name, at in _read_mapping("marks", marks).items()}
    rows = [{"place": at, "about": f"{name} {written(at, 4)}"} for name, at in places.items()]
    base = alt.Chart(alt.InlineData(rows)).encode(across("place:Q"), **_DESCRIBED)
    name = base.mark_text(dy=-7, fontWeight=700).encode(y=alt.value(0), text="about:N")
    return [base.mark_rule(strokeDash=DASHES, strokeWidth=1.5), name]


def _axis(title: str, numbers: Iterable[float] = (), /, **options: Any) -> alt.Axis:  # noqa: ANN401
    """Return an axis. If `numbers` are given and all are whole, no tick falls between them."""
    if not isinstance(title, str | None):
        raise ArgumentError(f"An axis's title must be text, not {quoted(title)}.")
    is_whole = {number % 1 for number in numbers} == {0}
    return alt.Axis(title=title or None, format=",.6~f", tickMinStep=int(is_whole), **options)


def _named_axis(title: str, names: Mapping[float, str], **options: Any) -> alt.Axis:  # noqa: ANN401
    """Return an axis that has these names at these places, and no other ticks."""
    label = f"{json.dumps([*names.values()])}[indexof({[*names]}, datum.value)]"
    return _axis(title, values=[*names], labelExpr=label, grid=False, **options)


def _number(value: object) -> float:
    return float(read_number(value, "Each value"))


def _read_mapping(name: str, value: object) -> dict[Any, Any]:
    if not isinstance(value, Mapping | pd.Series) or len(value) == 0:
        raise ArgumentError(f"{name} must be a dict or Series with values, not {quoted(value)}.")
    if isinstance(value, pd.Series) and value.index.has_duplicates:
        label = value.index[value.index.duplicated()].tolist()[0]
        raise ArgumentError(f"{name} has the label {quoted(label)} more than once. Keep one.")
    return dict(value.items())


def _pairs(name: str, value: object) -> list[tuple[float, float]]:
    pairs = [items(f"Each pair in {name.lower()}", pair) for pair in items(name, value)]
    if not pairs or any(len(pair) != 2 for pair in pairs):
        raise ArgumentError(f"{name} must be a list of pairs of numbers, not {quoted(pairs)}.")
    return [(_number(one), _number(other)) for one, other in pairs]
