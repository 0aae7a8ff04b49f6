"""The theme of all our charts, the parts that they share, and general curves and histograms.

Text and rules are `currentColor`, so they follow the page between light and dark. The other
colours are mid-tones that show on both, and stay apart under the common kinds of colour blindness.
"""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from functools import cache
from math import isnan, nan
from pathlib import Path
from typing import Any, Literal, TypeVar, cast

import altair as alt
from altair.utils import update_nested

from golfwidget.display.numbers import Unit, estimate_text, percent
from golfwidget.display.sheet import drawable
from golfwidget.display.widget import ChartView
from golfwidget.engine.picture import render

INK = "currentColor"
BLUE = "#2f7fd1"
ORANGE = "#dd7226"
GREEN = "#159a7a"
PURPLE = "#b86aa8"
GOLD = "#b8940f"
SKY = "#5fb3dc"
BROWN = "#94623f"
GREY = "#8b949a"
NEUTRAL = "#e9e6df"
CATEGORIES = [BLUE, ORANGE, GREEN, PURPLE, GOLD, SKY, BROWN, GREY]

DASHES = [4, 3]
# An axis's `labelExpr` for net points, where the sign is the message.
SIGNED = "datum.value > 0 ? '+' + datum.label : datum.label"

# Plain records, and what a chart draws them from: the records, or a name to send them under.
Rows = list[dict[str, Any]]
Source = alt.InlineData | alt.NamedData

_GUIDE = {
    "labelColor": INK,
    "labelFontSize": 11,
    "titleColor": INK,
    "titleFontSize": 11.5,
    "titleFontWeight": 600,
}
_CONFIG = {
    "background": "transparent",
    "font": 'system-ui, -apple-system, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif',
    "view": {"stroke": None},
    "title": {
        "anchor": "start",
        "color": INK,
        "fontSize": 13,
        "fontWeight": 600,
        "subtitleColor": INK,
        "subtitleFontSize": 11,
    },
    "axis": {
        **_GUIDE,
        "domainColor": INK,
        "domainOpacity": 0.35,
        "gridColor": INK,
        "gridOpacity": 0.1,
        "labelOpacity": 0.85,
        "tickColor": INK,
        "tickOpacity": 0.35,
        "tickSize": 4,
        "titlePadding": 8,
    },
    "legend": _GUIDE,
    "header": _GUIDE,
    "mark": {"color": BLUE},
    "text": {"color": INK, "fontSize": 11},
    "rule": {"color": INK},
    "range": {"category": CATEGORIES, "diverging": [BLUE, NEUTRAL, ORANGE]},
}

AnyChart = TypeVar("AnyChart", bound=alt.TopLevelMixin)


def themed(chart: AnyChart) -> AnyChart:
    """Return a copy of `chart` that has our theme and displays through `show`.

    It is still an Altair chart, and keeps both through `.properties()`, `|` and the like.
    Altair's global theme and renderer are left alone, so other charts look as they did.

    >>> dots = themed(alt.Chart(alt.sequence(0, 9, as_="x")).mark_tick().encode(x="x:Q"))
    >>> isinstance(dots, alt.Chart), (dots | dots).to_dict()["config"]["background"]
    (True, 'transparent')
    """
    given: Any = chart
    return cast("AnyChart", _themed_class(given.__class__)(**given._kwds))  # noqa: SLF001 - as Altair copies


def estimate_row(value: float, margin: float = nan, unit: Unit = "points") -> dict[str, Any]:
    """Return the fields from which `curve_chart` draws one estimate.

    >>> estimate_row(2.0, 0.5, "net")
    {'value': 2.0, 'low': 1.5, 'high': 2.5, 'text': '+2.00 ± 0.50'}
    """
    reach = 0.0 if isnan(margin) else margin
    low, high = value - reach, value + reach
    if unit == "rate" and value >= 0:
        low, high = max(low, 0.0), min(high, 1.0)
    return {"value": value, "low": low, "high": high, "text": estimate_text(value, margin, unit)}


def share_row(value: int, share: float) -> dict[str, Any]:
    """Return the fields from which `histogram_chart` draws one bar."""
    return {"key": value, "value": value, "share": share, "text": percent(share, 2)}


def curve_chart(
    rows: Rows | Source,
    x: alt.X,
    title: str,
    unit: Unit = "points",
    *,
    colour: alt.Color | None = None,
    size: tuple[int, int] = (520, 240),
    from_zero: bool = False,
) -> alt.LayerChart:
    """Draw a line with dots in a band of margins. Each row is an `estimate_row` with `x`'s field.

    With a `colour`, there is one line for each value of that field.
    """
    base = alt.Chart().encode(x=x, color=colour or alt.value(BLUE))
    y = alt.Y("low:Q", axis=number_axis(title, unit, 5))
    y = y.scale(zero=True) if from_zero else y.scale(zero=False, nice=False, padding=16)
    tooltip = [alt.Tooltip(field.shorthand) for field in (colour, x) if field]
    layers = [
        base.mark_area(opacity=0.18, aria=False).encode(y=y, y2="high:Q"),
        base.mark_line(strokeWidth=2).encode(y="value:Q"),
        base.mark_circle(size=28, opacity=1).encode(
            y="value:Q", tooltip=[*tooltip, alt.Tooltip("text:N", title=title)]
        ),
    ]
    return layered(rows, layers, *size)


def histogram_chart(
    rows: Rows | Source,
    title: str | None,
    unit: Unit = "points",
    *,
    colour: alt.Color | alt.ColorValue | None = None,
    size: tuple[int, int] = (520, 150),
) -> alt.LayerChart:
    """Draw how often each whole number came up. Each row is a `share_row`."""
    axis = number_axis(title, unit, 10)
    axis.grid, axis.tickMinStep = False, 1
    bars = (
        alt.Chart()
        .transform_calculate(left="datum.value - 0.45", right="datum.value + 0.45")
        .mark_rect()
        .encode(
            x=alt.X("left:Q", axis=axis).scale(zero=False, nice=False, padding=6),
            x2="right:Q",
            y=alt.Y("share:Q").axis(title=None, format="~%", tickCount=3, domain=False),
            y2=alt.datum(0),
            color=colour or alt.value(BLUE),
            tooltip=tooltips(value=title or "Points", text="How often"),
        )
    )
    return layered(rows, [bars], *size)


def number_axis(title: str | None, unit: Unit, ticks: int) -> alt.Axis:
    """Return an axis with about so many ticks, written in a unit."""
    return alt.Axis(
        title=title,
        tickCount=ticks,
        format="~%" if unit == "rate" else "~f",
        labelExpr=SIGNED if unit == "net" else alt.Undefined,
        labelSeparation=8,
    )


def number_line(field: str, title: str, *, whole: bool = True, ticks: int = 10) -> alt.X:
    """Return an x axis that fits its data and has no grid, by default for whole numbers."""
    x = alt.X(f"{field}:Q", title=title).scale(zero=False, nice=False, padding=12)
    step: Any = 1 if whole else alt.Undefined
    return x.axis(grid=False, format="~g", tickCount=ticks, tickMinStep=step, labelSeparation=8)


def dashed_line(channel: Literal["x", "y"], value: float) -> alt.Chart:
    """Draw a dashed line across a chart, at a value of "x" or "y"."""
    line = alt.Chart(alt.InlineData([{"at": float(value)}])).mark_rule(strokeDash=DASHES)
    placed: alt.Chart = line.encode(x="at:Q") if channel == "x" else line.encode(y="at:Q")
    return placed


def tooltips(**titles: str) -> list[alt.Tooltip]:
    """Return a tooltip that shows each of these fields as it is, under its title."""
    return [alt.Tooltip(f"{field}:N", title=title) for field, title in titles.items()]


def colour_by(field: str, colours: Mapping[str, str]) -> alt.ColorValue:
    """Colour without a scale, which would clash with that of a chart placed beside this one."""
    return alt.ColorValue(alt.expr(f"{dict(colours)!r}[datum.{field}]"))


def layered(
    rows: Rows | Source,
    layers: Sequence[alt.Chart | alt.LayerChart],
    width: int | alt.Step,
    height: int | alt.Step,
    title: str | alt.Title | None = None,
) -> alt.LayerChart:
    """Return a themed chart of layers. Those with no data of their own draw `rows`."""
    data = alt.InlineData(rows) if isinstance(rows, list) else rows
    heading: Any = title or alt.Undefined
    return themed(
        alt.LayerChart(data=data, layer=layers, width=width, height=height, title=heading)
    )


class _SafeInScript(json.JSONEncoder):
    """Altair puts a chart's JSON inside a <script>, which a name such as "</script>" would end."""

    def encode(self, o: object) -> str:
        return super().encode(o).replace("<", "\\u003c")


def _safely(keywords: dict[str, Any]) -> dict[str, Any]:
    return keywords | {"json_kwds": {"cls": _SafeInScript, **(keywords.get("json_kwds") or {})}}


class _Themed:
    """What `themed` adds to each of Altair's chart classes."""

    def _plain(self) -> Any:  # noqa: ANN401 - whichever Altair class this is mixed into
        return super()

    def to_dict(self, *args: Any, **kwargs: Any) -> dict[str, Any]:  # noqa: ANN401
        spec: dict[str, Any] = self._plain().to_dict(*args, **kwargs)
        # The theme joins last, because Altair refuses to combine charts that have a config.
        if "$schema" in spec:
            spec["config"] = update_nested(_CONFIG, spec.get("config", {}), copy=True)
            spec = drawable(spec)
        return spec

    def to_html(self, *args: Any, **kwargs: Any) -> str:  # noqa: ANN401
        return str(self._plain().to_html(*args, **_safely(kwargs)))

    def save(self, fp: Any, format: Any = None, *args: Any, **kwargs: Any) -> None:  # noqa: A002, ANN401
        """Save as Altair does, on white: in a file, there is no page for the text to follow."""
        chart = cast("Any", self)
        config = chart.config.to_dict() if isinstance(chart.config, alt.SchemaBase) else {}
        if chart.background is alt.Undefined and "background" not in config:
            chart = chart.properties(background="white")
        kind = format or (Path(fp).suffix[1:] if isinstance(fp, str | Path) else None)
        if kind not in ("png", "svg", "pdf"):
            alt.TopLevelMixin.save(chart, fp, format, *args, **_safely(kwargs))
            return
        # Altair would run vl-convert in this process, which it can abort.
        with alt.data_transformers.enable("default", max_rows=None):
            spec = chart.to_dict()
        size = {} if kind == "svg" else {"scale": kwargs.get("scale_factor", 1)}
        size |= {"ppi": kwargs.get("ppi", 72)} if kind == "png" else {}
        picture = render(f"vegalite_to_{kind}", spec, **size)
        if isinstance(fp, str | Path):
            Path(fp).write_bytes(picture.encode() if kind == "svg" else picture)
        else:
            fp.write(picture)

    def facet(self, *args: Any, **kwargs: Any) -> Any:  # noqa: ANN401
        return themed(self._plain().facet(*args, **kwargs))

    def repeat(self, *args: Any, **kwargs: Any) -> Any:  # noqa: ANN401
        return themed(self._plain().repeat(*args, **kwargs))

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the plain chart, since a class that is made on demand cannot be imported."""
        plain = type(self).__bases__[-1]
        return themed, (plain(**cast("Any", self)._kwds),)  # noqa: SLF001

    def _display_(self) -> ChartView:
        """What marimo shows."""
        return ChartView(cast("alt.TopLevelMixin", self))

    def _repr_mimebundle_(self, *_args: object, **_kwargs: object) -> Any:  # noqa: ANN401
        return self._display_()._repr_mimebundle_()

    def __add__(self, other: object) -> Any:  # noqa: ANN401
        return themed(self._plain().__add__(other))

    # Altair would put `other` inside a row or column, under that one's spacing and shared scales.
    def __and__(self, other: Any) -> Any:  # noqa: ANN401
        return themed(alt.vconcat(cast("Any", self), other))

    def __or__(self, other: Any) -> Any:  # noqa: ANN401
        return themed(alt.hconcat(cast("Any", self), other))


@cache
def _themed_class(plain: type) -> type:
    return plain if issubclass(plain, _Themed) else type(plain.__name__, (_Themed, plain), {})
