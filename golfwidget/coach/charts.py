"""A review's charts: luck and decisions through a hole, and the points lost over many games."""

from collections.abc import Sequence
from functools import cache
from typing import Final

import altair as alt
import pandas as pd

from golfwidget.coach.grading import GradedHole
from golfwidget.display import charts
from golfwidget.display.charts import BLUE, GREY, INK, ORANGE, Rows, Source
from golfwidget.display.numbers import fixed, signed

_LINE_COLOURS: Final = {"as played": BLUE, "luck alone": GREY, "decisions": ORANGE}
_WIDTH: Final = 520
_HOLES_IN_A_MEAN: Final = 9


def timeline_rows(hole: GradedHole) -> Rows:
    """Return `timeline_chart`'s rows: one for each decision, and one for the result."""
    rows: Rows = []

    def add(title: str, net: float, lost: float, sign: str = "", at: int | None = None) -> None:
        step = {"key": len(rows), "hole": f"Hole {hole.number}", "step": len(rows) + 1}
        figures = {"net": net, "luck_alone": net - lost, "text": signed(net, 1)}
        rows.append(step | figures | {"title": title, "sign": sign, "decision": at})

    lost = 0.0
    for at, each in enumerate(hole.graded):
        lost += each.cost.loss
        cost = f", {fixed(each.cost.loss, 1)} lost" if each.cost.loss else ""
        title = f"Round {each.decision.position.round}: {each.grade}{cost}"
        add(title, each.expected + each.cost.loss, lost, each.sign, at)
    if hole.net is not None:
        add("The end of the hole", hole.net, lost)
    return rows


def timeline_chart(rows: Rows | Source, width: int = _WIDTH, height: int = 220) -> alt.LayerChart:
    """Draw the expected net points through one hole. The parameter `picked` marks a decision."""
    colours = alt.Scale(domain=list(_LINE_COLOURS), range=list(_LINE_COLOURS.values()))
    legend = alt.Legend(title=None, orient="top", offset=4, symbolType="stroke", symbolOpacity=1)
    legend.symbolStrokeWidth, legend.columnPadding = 4, 8

    def in_legend(name: str, layer: alt.Chart) -> alt.Chart:
        colour = alt.Color("series:N", scale=colours, legend=legend)
        return layer.transform_calculate(series=repr(name)).encode(color=colour)

    base = alt.Chart().encode(x=charts.number_line("step", "Decision", ticks=6))
    axis = charts.number_axis("Expected net", "net", ticks=height // 40)
    as_played = base.encode(y=alt.Y("net:Q", axis=axis).scale(zero=True, padding=12, nice=False))
    lost = in_legend("decisions", as_played.mark_area(opacity=0.3).encode(y2="luck_alone:Q"))
    dashes = base.mark_line(strokeDash=charts.DASHES, strokeWidth=1.5)
    luck = in_legend("luck alone", dashes.encode(y="luck_alone:Q"))
    line = in_legend("as played", as_played.mark_line(strokeWidth=2))
    dots = as_played.mark_circle(
        opacity=1,
        size=alt.expr("datum.sign ? 230 : datum.decision == null ? 80 : 36"),
        color=alt.expr(f"datum.sign ? '{ORANGE}' : datum.decision == null ? '{INK}' : '{BLUE}'"),
    )
    signs = as_played.mark_text(color="black", fontSize=9.5, fontWeight=700).encode(text="sign:N")
    # A tall, transparent strip is easier to click than a dot.
    strips = base.mark_rule(
        color=BLUE,
        strokeWidth=alt.expr("min(48, (scale('x', 2) - scale('x', 1)) || 48)"),
        opacity=alt.expr("datum.decision === picked ? 0.2 : 0"),
        aria=False,
    ).encode(tooltip=charts.tooltips(title="title", text="Expected net"))
    zero = alt.Chart().transform_aggregate(steps="count()").mark_rule(opacity=0.35, aria=False)
    layers = [zero.encode(y=alt.datum(0)), lost, luck, line, dots, signs, strips]
    chart = charts.layered(rows, layers, width, height)
    return chart.add_params(alt.param(name="picked", value=-1))


@cache
def timeline_spec() -> dict[str, object]:
    """Return the timeline for the table's panel, without its rows."""
    chart = timeline_chart(alt.NamedData("rows"), 300, 84).properties(padding=0)
    return dict(chart.configure_axisX(disable=True).to_dict(validate=False))


def review_chart(holes: Sequence[GradedHole]) -> alt.LayerChart | alt.FacetChart:
    """Draw a timeline for each hole."""
    rows = [row for hole in holes for row in timeline_rows(hole)]
    if len(holes) == 1:
        return timeline_chart(rows)
    header = alt.Header(title=None, labelFontWeight=600, labelAnchor="start", labelPadding=2)
    by_hole = alt.Facet("hole:N", header=header, sort=[f"Hole {each.number}" for each in holes])
    own_steps = alt.Resolve(scale=alt.ScaleResolveMap(x="independent"))
    return timeline_chart(rows, 260, 120).facet(by_hole, columns=3, resolve=own_steps)


def progress_chart(summary: pd.DataFrame, themes: pd.DataFrame) -> alt.VConcatChart:
    """Draw a `Progress.summary` above its `themes`."""
    return (_loss_over_time(summary) & _loss_by_theme(themes)).properties(spacing=6, padding=0)


def _loss_over_time(summary: pd.DataFrame) -> alt.LayerChart:
    window = max(_HOLES_IN_A_MEAN, len(summary) // 10)
    means = summary["decisions"].rolling(window, min_periods=1, center=True).mean()
    rows = [
        {
            "played": at + 1,
            "title": f"{hole['game']}, hole {hole['hole']}",
            "lost": hole["decisions"],
            "text": fixed(hole["decisions"], 1),
            "mean": means[at],
        }
        for at, hole in enumerate(summary.to_dict("records"))
    ]
    x = charts.number_line("played", "Holes, in the order played", ticks=min(len(rows), 8))
    base = alt.Chart().encode(x=x)
    dots = base.mark_circle(color=GREY, size=42, opacity=0.8).encode(
        y=alt.Y("lost:Q", axis=charts.number_axis(None, "points", ticks=3)),
        tooltip=charts.tooltips(title="title", text="Lost"),
    )
    line = base.mark_line(color=ORANGE, strokeWidth=2.5, interpolate="monotone").encode(y="mean:Q")
    title = alt.Title(f"Over time: each hole, and the mean of {window}", frame="group")
    return charts.layered(rows, [dots, line], _WIDTH, 90, title)


def _loss_by_theme(themes: pd.DataFrame) -> alt.LayerChart:
    rows = [
        {
            "lost": row["loss_a_hole"],
            "text": f"{row['theme']}: {fixed(row['loss_a_hole'], 1)} "
            f"({row['mistakes']} mistake{'s' * (row['mistakes'] != 1)} in {row['decisions']})",
        }
        for row in themes.to_dict("records")
    ]
    base = alt.Chart().encode(y=alt.Y("text:N", sort=None, axis=None))
    bars = base.mark_bar(color=ORANGE, opacity=0.4, cornerRadius=2).encode(
        x=alt.X("lost:Q", axis=None)
    )
    names = base.mark_text(align="left", fontSize=12).encode(x=alt.value(4), text="text:N")
    return charts.layered(rows, [bars, names], _WIDTH, alt.Step(20), "By kind of decision, a hole")
