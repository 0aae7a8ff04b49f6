"""Shows an Altair chart in a cell, drawn by the bundled Vega, with any words that go round it."""

from __future__ import annotations

import json
from collections.abc import Sequence
from decimal import Decimal
from numbers import Real
from typing import TYPE_CHECKING, Any

import traitlets

from golfwidget.display.pictured import PicturedWidget, bundle
from golfwidget.display.sheet import Columns, Part, Words, chart_drawing
from golfwidget.engine.errors import ArgumentError

if TYPE_CHECKING:
    import altair as alt


class ChartView(PicturedWidget):
    """A chart as a widget, between what goes `above` and `below` it. `text` is its `repr`."""

    _esm, _css = bundle("chart")
    # Text, because ipywidgets walks through every row of a dict at each sync.
    _spec = traitlets.Unicode().tag(sync=True)
    _around = traitlets.Tuple().tag(sync=True)

    def __init__(
        self,
        chart: alt.TopLevelMixin,
        *,
        above: Sequence[Words | Columns] = (),
        below: Sequence[Words | Columns] = (),
        text: str = "<golfwidget chart>",
    ) -> None:
        self._above, self._below, self._text = above, below, text
        around = tuple([_for_page(part) for part in parts] for parts in (above, below))
        super().__init__(_spec=_spec_text(chart), _around=around)

    def _picture(self) -> list[Part]:
        return [*self._above, chart_drawing(json.loads(self._spec)), *self._below]

    def __repr__(self) -> str:
        return self._text


def show(chart: object) -> ChartView:
    """Display any Altair chart without the internet, in the notebook's light or dark colours.

    The result is a widget: leave it last in a cell, pass it to `display`, or put it in a box.

    >>> import altair as alt
    >>> show(alt.Chart(alt.sequence(0, 9, as_="x")).mark_tick().encode(x="x:Q"))
    <golfwidget chart>
    """
    import altair as alt

    if not isinstance(chart, alt.TopLevelMixin):
        raise ArgumentError(
            f"show() was given {type(chart).__name__!r}, which is not a chart. "
            "Pass an Altair chart, such as advice.chart()."
        )
    return ChartView(chart)


def _for_page(part: Words | Columns) -> dict[str, object]:
    if isinstance(part, Words):
        return part._asdict()
    headings, *rows = ([str(cell) for cell in row] for row in (part.headings, *part.rows))
    return {"headings": headings, "rows": rows}


def _spec_text(chart: alt.TopLevelMixin) -> str:
    import altair as alt

    # Other transformers leave the rows in files or on a server, where the page cannot get them.
    with alt.data_transformers.enable("default", max_rows=None):
        spec = _with_floats(chart).to_dict()
    text = json.dumps(spec, default=lambda odd: float(odd) if _is_number(odd) else str(odd))
    # A browser's JSON has no NaN or Infinity; to Vega, null is a missing value too.
    return json.dumps(json.loads(text, parse_constant=lambda _: None), separators=(",", ":"))


def _with_floats(chart: Any) -> Any:  # noqa: ANN401 - any of Altair's chart classes
    """Copy a chart, with its columns of Fractions as floats. Altair would take them for names."""
    import altair as alt
    import pandas as pd

    chart = chart.copy(deep=False)
    if isinstance(frame := getattr(chart, "data", None), pd.DataFrame):
        columns = frame.select_dtypes(exclude=["number", "bool"]).items()
        exact = [name for name, column in columns if _holds_numbers(column.dropna())]
        chart.data = frame.astype(dict.fromkeys(exact, float)) if exact else frame
    for name in ("layer", "hconcat", "vconcat", "concat", "spec"):
        inner = getattr(chart, name, None)
        if isinstance(inner, list):
            chart[name] = [_with_floats(c) if isinstance(c, alt.SchemaBase) else c for c in inner]
        elif isinstance(inner, alt.SchemaBase):
            chart[name] = _with_floats(inner)
    return chart


def _holds_numbers(column: Any) -> bool:  # noqa: ANN401
    is_plain = all(isinstance(value, int | float) for value in column)
    return column.dtype == object and not is_plain and all(map(_is_number, column))


def _is_number(value: object) -> bool:
    return isinstance(value, Real | Decimal)
