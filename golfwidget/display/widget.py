"""Widgets that are saved as pictures, and the one that shows an Altair chart without the internet.

A widget's output holds a PNG beside the live widget, so that it outlasts its kernel. JupyterLab and
Notebook ask for a new PNG when the widget has changed, and save that in the widget's place
(js/picture.ts). The output on the page is never updated, because that would rebuild the widget.
"""

from __future__ import annotations

import json
from collections.abc import Sequence
from decimal import Decimal
from numbers import Real
from typing import TYPE_CHECKING, Any, ClassVar
from uuid import uuid4

import anywidget
import traitlets

from golfwidget.display import STATIC
from golfwidget.display.host import host, shell
from golfwidget.display.sheet import Columns, Part, Words, chart_drawing, sheet_drawing, sheet_html
from golfwidget.engine.errors import ArgumentError
from golfwidget.engine.picture import Bundle, png_bundle

if TYPE_CHECKING:
    import altair as alt


def bundle(name: str) -> tuple[Any, Any]:
    """Return the traits `_esm` and `_css` for one of the front ends in static/."""
    # Read here because a path would make anywidget keep every widget alive, to hot-reload it.
    script, style = ((STATIC / f"{name}.{kind}").read_text("utf-8") for kind in ("js", "css"))
    return traitlets.Unicode(script).tag(sync=True), traitlets.Unicode(style).tag(sync=True)


class PicturedWidget(anywidget.AnyWidget):
    """A widget that is saved as a picture, and hands its page Vega. A subclass writes `_picture`.

    Inside a widget's own script, Vega's 0.9 MB would be sent and saved once for every widget.
    """

    _picture_key = traitlets.Unicode().tag(sync=True)
    _comm_id = traitlets.Unicode().tag(sync=True)
    _to_revive: ClassVar[str] = "Run the notebook to bring it to life."
    _ipython_display_: Any = None  # In ipywidgets 7 it would win over `_repr_mimebundle_`.
    _changes = 0
    _last_picture: tuple[int, Bundle] | None = None

    def __init__(self, **traits: object) -> None:
        super().__init__(_picture_key=uuid4().hex, **traits)
        if host() == "unwatched":
            self._ipython_display_ = self._display_unwatched

    def open(self) -> None:
        """Connect to the page under an id that the widget's script is told, for js/late.ts."""
        if self.comm is None:
            self._model_id: str | None = uuid4().hex
            self._comm_id = self._model_id
        super().open()

    def _picture(self) -> Sequence[Part]:
        """Return the widget as it stands, with nothing in it that is private to one player."""
        raise NotImplementedError

    def _picture_bundle(self) -> Bundle:
        changes = self._changes
        if self._last_picture is None or self._last_picture[0] != changes:
            note = Words(f"This is a picture. {self._to_revive}", "small")
            data, metadata = png_bundle(sheet_drawing([*self._picture(), note]), alt=repr(self))
            self._last_picture = changes, (data | {"text/plain": repr(self)}, metadata)
        return self._last_picture[1]

    def notify_change(self, change: Any) -> None:  # noqa: ANN401 - ipywidgets has no types
        """Send a trait's new value, which also puts the last picture out of date."""
        self._changes += 1
        super().notify_change(change)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:  # noqa: ANN401 - IPython's protocol
        if host() == "unwatched":
            return self._picture_bundle()
        live: Any = super()._repr_mimebundle_(**kwargs)
        if host() == "passing":
            return live
        data, metadata = self._picture_bundle()
        return data | live[0], metadata | live[1] | {"golfwidget": {"key": self._picture_key}}

    def _display_unwatched(self) -> None:
        """Show a picture and update it after each later cell, for a notebook run with no page."""
        from IPython.display import display

        data, metadata = self._picture_bundle()
        output = display(data, metadata=metadata, raw=True, display_id=True)  # type: ignore[no-untyped-call]

        def refresh(_result: object) -> None:
            nonlocal data
            latest, metadata = self._picture_bundle()
            if latest is not data:
                output.update(data := latest, metadata=metadata, raw=True)

        shell().events.register("post_run_cell", refresh)

    def _handle_custom_msg(self, content: object, buffers: object) -> None:
        match content:
            case {"type": "vega"}:
                self.send({"type": "vega"}, buffers=[(STATIC / "vega.js").read_bytes()])
            case {"type": "picture"}:
                data, metadata = self._picture_bundle()
                self.send({"type": "picture", "data": data, "metadata": metadata})
            case _:
                super()._handle_custom_msg(content, buffers)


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
        super().__init__(_spec=_spec_text(chart), _around=(sheet_html(*above), sheet_html(*below)))

    def _picture(self) -> list[Part]:
        return [*self._above, chart_drawing(json.loads(self._spec)), *self._below]

    def __repr__(self) -> str:
        return self._text


def show(chart: alt.TopLevelMixin) -> ChartView:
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
        chart.data = frame.astype({name: float for name, col in frame.items() if _is_exact(col)})
    for name in ("layer", "hconcat", "vconcat", "concat", "spec"):
        inner = getattr(chart, name, None)
        if isinstance(inner, list):
            chart[name] = [_with_floats(c) if isinstance(c, alt.SchemaBase) else c for c in inner]
        elif isinstance(inner, alt.SchemaBase):
            chart[name] = _with_floats(inner)
    return chart


def _is_exact(column: Any) -> bool:  # noqa: ANN401
    """Whether a column of objects holds only numbers, and some that are not plain ones."""
    values = column.dropna().tolist() if column.dtype == object else []
    return all(map(_is_number, values)) and not all(isinstance(v, int | float) for v in values)


def _is_number(value: object) -> bool:
    return isinstance(value, Real | Decimal)
