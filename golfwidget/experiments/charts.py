"""The charts of experiments. They are given summaries, so no hole ever reaches the page."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final

import altair as alt
import pandas as pd

from golfwidget.display.charts import (
    BLUE,
    CATEGORIES,
    INK,
    NEUTRAL,
    ORANGE,
    Rows,
    curve_chart,
    estimate_row,
    histogram_chart,
    interval_chart,
    share_row,
    themed,
)
from golfwidget.display.numbers import percent
from golfwidget.experiments.totals import STATISTICS, written

# A bar for a rarer value than this would be invisible, and would only stretch the axis.
_FAINTEST_SHARE: Final = 1e-4
# A table's cells are light in both themes, so their text is always dark.
_CELL_INK: Final = "#101418"
_CHOICE_COLOURS: Final = ("#7db7f0", "#f3b27a", "#7fd3b4")
_PASSIVE_COLOUR: Final = "#d9d6cf"
_TABLE_AXIS: Final[dict[str, Any]] = {
    "domain": False,
    "ticks": False,
    "labelFontSize": 12,
    "labelPadding": 6,
}
# Two lines for a range, and one for each of several long names.
_IN_LINES: Final = (
    "split(length(datum.label) > 8 ? replace(datum.label, regexp(', ', 'g'), '|') : datum.label, "
    "regexp('[|]| (?=to |or |kings|jacks)'))"
)


def distribution_chart(
    distribution: pd.DataFrame, summary: pd.DataFrame, statistic: str, caption: str
) -> alt.VConcatChart:
    """Draw a histogram of a statistic for each seat, on common axes, with its mean marked."""
    title, unit, _ = STATISTICS[statistic]
    visible = distribution.loc[distribution["share"] >= _FAINTEST_SHARE, statistic]
    shown = distribution[distribution[statistic].between(visible.min(), visible.max())]
    bots, size = summary["bot"].unique().tolist(), (600, 110 if len(summary) <= 3 else 60)
    panels = []
    for seat, (bot, text) in enumerate(
        zip(summary["bot"], written(summary, statistic), strict=True)
    ):
        own = shown[shown["seat"] == seat]
        rows = list(map(share_row, own[statistic].tolist(), own["share"].tolist()))
        colour = alt.ColorValue(CATEGORIES[bots.index(bot)])
        bars = histogram_chart(
            rows, title if seat == len(summary) - 1 else None, unit, colour=colour, size=size
        )
        mean = alt.Chart(alt.InlineData([{"mean": float(summary[statistic].iloc[seat])}]))
        heading = alt.Title(f"Seat {seat}, {bot}: mean {text}", fontSize=12, frame="group")
        line = mean.mark_rule(strokeDash=[4, 3]).encode(x="mean:Q")
        panels.append((bars + line).properties(title=heading))
    heading = alt.Title(f"{title} in a hole: lower is better", subtitle=caption, offset=14)
    shared = {"scale": {"x": "shared", "y": "shared"}}
    return themed(alt.vconcat(*panels, title=heading, spacing=14, resolve=shared))


def variants_chart(
    summary: pd.DataFrame, statistics: Sequence[str], who: str, caption: str
) -> alt.ConcatChart:
    """Draw a panel for each statistic, with a dot and its margin for each row's variant."""
    panels = [
        interval_chart(_estimates(summary, name), *STATISTICS[name][:2], labels=at % 3 == 0)
        for at, name in enumerate(statistics)
    ]
    heading = alt.Title(who, subtitle=caption, offset=14)
    return themed(alt.concat(*panels, columns=3, title=heading, spacing=24))


def settings_chart(
    summary: pd.DataFrame,
    settings: Sequence[str],
    statistics: Sequence[str],
    who: str,
    caption: str,
) -> alt.ConcatChart:
    """Draw each statistic against a bot's setting, with a curve for each value of a second."""
    along, *second = settings
    x = alt.X("setting:Q", title=along).scale(zero=False, nice=False, padding=12)
    step: Any = 1 if summary[along].dtype.kind == "i" else alt.Undefined
    x = x.axis(grid=False, format="~g", tickCount=8, tickMinStep=step)
    curves = summary[second[0] if second else along].astype(str)
    colour = None
    if second:
        colour = alt.Color("curve:N", title=second[0], sort=None).legend(symbolOpacity=1)
    panels = []
    for name in statistics:
        title, unit, better = STATISTICS[name]
        rows = _estimates(summary, name)
        for row, setting, curve in zip(rows, summary[along].tolist(), curves, strict=True):
            row.update(setting=setting, curve=curve)
        panel = curve_chart(rows, x, title, unit, colour=colour, size=(280, 220))
        if better and summary[name].notna().any():
            best = rows[int((better * summary[name]).argmax())]
            ring = alt.Chart(alt.InlineData([best])).mark_point(size=170, color=INK, opacity=1)
            words = f"Best: {best['label']}, with {best['text']}"
            note = alt.Title(words, fontSize=12, fontWeight=400, frame="group")
            panel = (panel + ring.encode(x=x, y="value:Q")).properties(title=note)
        panels.append(panel)
    heading = alt.Title(who, subtitle=caption, offset=14)
    return themed(alt.concat(*panels, columns=2, title=heading, spacing=24))


def _estimates(summary: pd.DataFrame, statistic: str) -> Rows:
    columns = summary[["variant", statistic, f"{statistic}_margin"]].itertuples(index=False)
    unit = STATISTICS[statistic].unit
    return [{"label": label, **estimate_row(mean, margin, unit)} for label, mean, margin in columns]


def round_robin_chart(
    summary: pd.DataFrame, ranking: Sequence[str], statistic: str, caption: str
) -> alt.LayerChart:
    """Draw a cell for each bot and opponent, coloured by which of the two did better."""
    title, _, better = STATISTICS[statistic]
    mirrored = summary.rename(columns={"bot": "opponent", "opponent": "bot"})
    theirs = summary[["bot", "opponent"]].merge(mirrored, how="left")[statistic]
    lead = better * (summary[statistic] - theirs)
    cells = summary[["bot", "opponent"]].assign(
        lead=lead.fillna(0), text=written(summary, statistic)
    )
    reach = float(cells["lead"].abs().max()) or 1
    order = alt.Scale(domain=list(ranking), paddingInner=0.06)
    # Each of a bot's settings gets a line, and lines grow downwards.
    lines = max(len(name.replace("(", ", (", 1).split(", ")) for name in ranking)
    stacked: dict[str, Any] = _TABLE_AXIS | {
        "labelExpr": "split(replace(datum.label, '(', ', ('), ', ')",
        "labelPadding": 6 + 14 * (lines - 1),
    }
    grid = alt.Chart(cells).encode(
        x=alt.X("opponent:N", scale=order).axis(
            title="against", orient="top", labelAngle=0, labelLimit=100, **stacked
        ),
        y=alt.Y("bot:N", scale=order).axis(title=None, **_TABLE_AXIS),
        tooltip=["bot:N", "opponent:N", alt.Tooltip("text:N", title=title)],
    )
    # The square root keeps close pairings readable beside a rout.
    colours = alt.Scale(
        type="sqrt", domain=[-reach, 0, reach], range=[ORANGE, NEUTRAL, BLUE], interpolate="rgb"
    )
    tiles = grid.mark_rect(cornerRadius=4).encode(
        color=alt.Color("lead:Q", scale=colours, legend=None)
    )
    labels = grid.mark_text(color=_CELL_INK, fontSize=12).encode(text="text:N")
    heading = alt.Title(
        f"{title}, for the bot on the left: blue is better", subtitle=caption, offset=10
    )
    return themed(
        alt.LayerChart(
            layer=[tiles, labels], title=heading, width=alt.Step(116), height=alt.Step(42)
        )
    )


def strategy_chart(
    cells: pd.DataFrame, title: str, note: str, across_title: str, choices: Sequence[str]
) -> alt.LayerChart:
    """Draw one of a strategy's tables: each cell's `usual` choice, paler for a lower `share`."""
    across = cells.columns[1]
    rows, columns = ([*dict.fromkeys(cells[name].sort_values())] for name in ("situation", across))
    cells = cells.assign(**{name: [percent(s, 0) for s in cells[name]] for name in choices})
    grid = alt.Chart(cells.astype({"situation": str, across: str})).encode(
        x=alt.X(f"{across}:N", scale=alt.Scale(domain=columns, paddingInner=0.05)).axis(
            title=across_title, orient="bottom", labelAngle=0, labelExpr=_IN_LINES, **_TABLE_AXIS
        ),
        y=alt.Y("situation:N", scale=alt.Scale(domain=rows, paddingInner=0.07)).axis(
            title=None, minExtent=160, **_TABLE_AXIS
        ),
        tooltip=[
            alt.Tooltip("situation:N", title="Situation"),
            alt.Tooltip(f"{across}:N", title=across_title),
            *(f"{choice}:N" for choice in choices),
            alt.Tooltip("decisions:Q", format=","),
        ],
    )
    colours = alt.Scale(
        domain=choices, range=[*_CHOICE_COLOURS[: len(choices) - 1], _PASSIVE_COLOUR]
    )
    layers = [
        grid.mark_rect(cornerRadius=3, color="white"),
        grid.mark_rect(cornerRadius=3).encode(
            color=alt.Color("usual:N", scale=colours, legend=None),
            opacity=alt.Opacity("share:Q", legend=None).scale(
                domain=[0.5, 1], range=[0.4, 1], clamp=True
            ),
        ),
        grid.mark_text(color=_CELL_INK, fontSize=11, fontWeight=600, dy=-5).encode(text="usual:N"),
        grid.mark_text(color=_CELL_INK, fontSize=9.5, opacity=0.75, dy=7).encode(text="text:N"),
    ]
    note = note if len(cells) else "It came up too rarely to say."
    heading = alt.Title(title, subtitle=note or alt.Undefined, offset=8, frame="group")
    width, height = alt.Step(53), alt.Step(30)  # A narrow page then scales it, words and all.
    return themed(alt.LayerChart(layer=layers, title=heading, width=width, height=height))


def strategy_page(charts: Sequence[alt.LayerChart], heading: str, caption: str) -> alt.VConcatChart:
    """Put the tables one under another."""
    title = alt.Title(heading, subtitle=caption, fontSize=15, offset=16)
    sheet = alt.vconcat(
        *charts, title=title, spacing=26, resolve={"scale": {"color": "independent"}}
    )
    return themed(sheet)
