"""A review's charts: luck and decisions through a hole, and the points lost over many games."""

import math
from typing import Any, Final

import altair as alt
import pandas as pd

from golfwidget.coach.grading import ANNOTATIONS
from golfwidget.display.charts import BLUE, GREY, INK, ORANGE, SIGNED, Rows, Source, themed
from golfwidget.display.numbers import fixed, signed

_LINE_COLOURS: Final = {"as played": BLUE, "luck alone": GREY, "decisions": ORANGE}
_WIDTH: Final = 520
_HOLES_IN_A_MEAN: Final = 9


def timeline_rows(table: pd.DataFrame) -> Rows:
    """Return `timeline_chart`'s rows: one for each row of a `Review.table`, and each hole's end."""
    rows: Rows = []
    for hole, part in table.groupby("hole"):
        lost = 0.0
        for step, (index, row) in enumerate(part.to_dict("index").items(), start=1):
            luck_alone, lost = row["expected"] - lost, lost + row["loss"]
            grade = f"{row['grade']}, {fixed(row['loss'], 1)} lost" if row["loss"] else row["grade"]
            rows.append(
                _point(hole, step, luck_alone, lost, f"Round {row['round']}")
                | {"decision": index, "sign": ANNOTATIONS.get(row["grade"], ""), "grade": grade}
            )
        if not math.isnan(luck := part["luck"].iloc[-1]):
            luck_alone = rows[-1]["luck_alone"] + float(luck)
            rows.append(_point(hole, len(part) + 1, luck_alone, lost, "The end of the hole"))
    return rows


def _point(hole: object, step: int, luck_alone: float, lost: float, title: str) -> dict[str, Any]:
    return {
        "key": f"{hole} {step}",
        "hole": f"Hole {hole}",
        "step": step,
        "decision": None,
        "title": title,
        "sign": "",
        "grade": "",
        "luck_alone": luck_alone,
        "net": luck_alone + lost,
        "net_text": signed(luck_alone + lost, 1),
    }


def timeline_chart(source: Source, width: int = _WIDTH, height: int = 220) -> alt.LayerChart:
    """Draw the expected net points through one hole. The parameter `picked` marks a decision."""
    picked = alt.param(name="picked", value=-1)
    colours = alt.Scale(domain=list(_LINE_COLOURS), range=list(_LINE_COLOURS.values()))
    legend = alt.Legend(title=None, orient="top", offset=4, symbolType="stroke", symbolOpacity=1)
    legend.symbolStrokeWidth, legend.columnPadding = 4, 8

    def in_legend(name: str, layer: alt.Chart) -> alt.Chart:
        colour = alt.Color("series:N", scale=colours, legend=legend)
        return layer.transform_calculate(series=repr(name)).encode(color=colour)

    base = alt.Chart().encode(
        x=alt.X("step:Q", title="Decision")
        .scale(zero=False, nice=False, padding=12)
        .axis(grid=False, tickMinStep=1, tickCount=6, format="d", titlePadding=4)
    )
    as_played = base.encode(
        y=alt.Y("net:Q", title="Expected net points" if height > 150 else "Expected net")
        .scale(zero=True, padding=12, nice=False)
        .axis(tickCount=5 if height > 150 else 3, labelExpr=SIGNED)
    )
    lost = in_legend("decisions", as_played.mark_area(opacity=0.3).encode(y2="luck_alone:Q"))
    dashes = base.mark_line(strokeDash=[4, 3], strokeWidth=1.5)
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
    ).encode(
        tooltip=[
            alt.Tooltip("title:N"),
            alt.Tooltip("grade:N", title="Grade"),
            alt.Tooltip("net_text:N", title="Expected net"),
        ]
    )
    zero = alt.Chart().transform_aggregate(steps="count()").mark_rule(opacity=0.35, aria=False)
    layers = [zero.encode(y=alt.datum(0)), lost, luck, line, dots, signs, strips]
    return themed(
        alt.LayerChart(data=source, layer=layers, width=width, height=height).add_params(picked)
    )


def review_chart(table: pd.DataFrame) -> alt.LayerChart | alt.FacetChart:
    """Draw the timeline of each hole in a `Review.table`."""
    source = alt.InlineData(values=timeline_rows(table))
    if table["hole"].nunique() == 1:
        return timeline_chart(source)
    header = alt.Header(title=None, labelFontWeight=600, labelAnchor="start", labelPadding=2)
    holes = alt.Facet("hole:N", header=header, sort=[f"Hole {n}" for n in table["hole"].unique()])
    own_steps = alt.Resolve(scale=alt.ScaleResolveMap(x="independent"))
    return themed(timeline_chart(source, 260, 120).facet(holes, columns=3, resolve=own_steps))


def progress_chart(summary: pd.DataFrame, themes: pd.DataFrame) -> alt.VConcatChart:
    """Draw a `Progress.summary` above its `themes`."""
    return themed(alt.vconcat(_loss_over_time(summary), _loss_by_theme(themes), spacing=14))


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
    base = alt.Chart().encode(
        x=alt.X("played:Q", title="Holes, in the order played")
        .scale(zero=False, nice=False, padding=10)
        .axis(grid=False, tickMinStep=1, tickCount=min(len(rows), 8), format="d")
    )
    dots = base.mark_circle(color=GREY, size=42, opacity=0.8).encode(
        y=alt.Y("lost:Q", title="Net points lost").axis(tickCount=5),
        tooltip=["title:N", alt.Tooltip("text:N", title="Lost")],
    )
    line = base.mark_line(color=ORANGE, strokeWidth=2.5, interpolate="monotone").encode(y="mean:Q")
    subtitle = f"Each hole, and the mean of the {window} around it"
    title = alt.Title("Over time", subtitle=subtitle, frame="group")
    return alt.LayerChart(
        data=alt.InlineData(rows), layer=[dots, line], title=title, width=_WIDTH, height=130
    )


def _loss_by_theme(themes: pd.DataFrame) -> alt.LayerChart:
    rows = [
        {
            "theme": row["theme"],
            "lost": row["loss_a_hole"],
            "text": f"{row['theme']}: {fixed(row['loss_a_hole'], 1)} "
            f"({row['mistakes']} mistake{'s' * (row['mistakes'] != 1)} in {row['decisions']})",
        }
        for row in themes.to_dict("records")
    ]
    base = alt.Chart().encode(y=alt.Y("theme:N", sort=None, axis=None))
    bars = base.mark_bar(color=ORANGE, height=8, yOffset=8, cornerRadius=1.5).encode(
        x=alt.X("lost:Q", axis=None)
    )
    names = base.mark_text(align="left", dy=-5, fontSize=12).encode(x=alt.value(0), text="text:N")
    title = alt.Title("By kind of decision", subtitle="Net points lost a hole")
    return alt.LayerChart(
        data=alt.InlineData(rows),
        layer=[bars, names],
        title=title,
        width=_WIDTH,
        height=alt.Step(30),
    )
