"""The charts of experiments. They are given summaries, so no hole ever reaches the page."""

from __future__ import annotations

import textwrap
from collections.abc import Mapping, Sequence
from typing import Any, Final

import altair as alt
import numpy as np
import pandas as pd

from golfwidget.display.charts import (
    BLUE,
    CATEGORIES,
    GREY,
    INK,
    NEUTRAL,
    ORANGE,
    Rows,
    curve_chart,
    dashed_line,
    estimate_row,
    histogram_chart,
    layered,
    number_axis,
    number_line,
    share_row,
    themed,
    tooltips,
)
from golfwidget.display.numbers import estimate_text, percent
from golfwidget.engine.arguments import listed
from golfwidget.experiments.measures import STATISTICS, centred_net, written
from golfwidget.experiments.totals import Estimate, combine

Estimates = Mapping[str, Sequence[Estimate]]
"""By statistic, an estimate for each variant."""

PLACES: Final = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
# A bar for a rarer value than this would be invisible, and would only stretch the axis.
_FAINTEST_SHARE: Final = 1e-4
# A table's cells are light in both themes, so their text is always dark.
_CELL_INK: Final = "#101418"
_CHOICE_COLOURS: Final = ("#7db7f0", "#f3b27a", "#7fd3b4", "#d9a9d0")
_PASSIVE_COLOUR: Final = "#d9d6cf"
_TABLE_AXIS: Final[dict[str, Any]] = {
    "domain": False,
    "ticks": False,
    "labelFontSize": 12,
    "labelPadding": 6,
    "labelLimit": 0,
}
_LINE_HEIGHT: Final = 14
_AT_LINE_BREAKS: Final = r"split(datum.label, '\n')"
# Two lines for a range, and one for each of several long names.
_IN_LINES: Final = (
    "split(length(datum.label) > 8 ? replace(datum.label, regexp(', ', 'g'), '|') : datum.label, "
    "regexp('[|]| (?=to |or |kings|jacks)'))"
)


def distribution_chart(
    shares: pd.DataFrame, summary: pd.DataFrame, statistic: str, names: Sequence[str], caption: str
) -> alt.VConcatChart:
    """Draw a histogram of a statistic for each seat, on common axes, with its mean marked."""
    title, unit, _ = STATISTICS[statistic]
    visible = shares.loc[shares["share"] >= _FAINTEST_SHARE, statistic]
    shown = shares[shares[statistic].between(visible.min(), visible.max())]
    size, panels = (600, 110 if len(names) <= 3 else 60), []
    for seat, text in enumerate(written(summary, statistic)):
        own = shown[shown["seat"] == seat]
        rows = list(map(share_row, own[statistic].tolist(), own["share"].tolist()))
        across = title if seat == len(names) - 1 else None
        bars = histogram_chart(
            rows, across, unit, colour=alt.ColorValue(CATEGORIES[seat]), size=size
        )
        heading = alt.Title(f"{names[seat]}: mean {text}", fontSize=12, frame="group")
        panels.append((bars + dashed_line("x", summary[statistic][seat])).properties(title=heading))
    what = "each score" if statistic == "score" else "each net score (own less the best rival’s)"
    note = "The best of several rivals usually leads, so equal players average above 0."
    notes = [note] * (statistic != "score" and len(names) > 2)
    heading = _heading(f"How often {what} comes up: lower is better", *notes, caption)
    shared = {"scale": {"x": "shared", "y": "shared"}}
    return themed(alt.vconcat(*panels, title=heading, spacing=14, resolve=shared))


def leading_chart(leading: pd.DataFrame, names: Sequence[str], caption: str) -> alt.LayerChart:
    """Draw each seat's chance of leading against the number of holes played."""
    rows = [
        {"player": names[seat], "holes": holes, **estimate_row(share, margin, "rate")}
        for seat, _, holes, share, margin in leading.itertuples(index=False)
    ]
    x = number_line("holes", "Holes played", whole=True)
    colour = alt.Color("player:N", title=None, sort=None).legend(symbolOpacity=1, labelLimit=0)
    chart = curve_chart(rows, x, "Chance of leading alone", "rate", colour=colour, from_zero=True)
    note = "Above the dashed line, a player usually leads. Wider gaps mean less luck."
    if leading["holes"].max() == 1:
        note = "These matches last one hole. Give the rules more holes to see how a lead grows."
    heading = _heading("Who leads as a match goes on", note, caption)
    return (chart + dashed_line("y", 0.5)).properties(title=heading)


def order_chart(by_order: pd.DataFrame, bots: Sequence[str], caption: str) -> alt.ConcatChart:
    """Draw how each place in the turn order does, beside the mean of all places."""
    panels = {}
    for statistic in (centred_net(len(bots)), "win", "match_win"):
        fair, unit = float(by_order[statistic].mean()), STATISTICS[statistic].unit
        pairs = by_order[[statistic, f"{statistic}_margin"]].to_numpy().tolist()
        panels[statistic] = [
            {**estimate_row(value, margin, unit), "base": fair, "clear": abs(value - fair) > margin}
            for value, margin in pairs
        ]
    who = listed(dict.fromkeys(bots), "and")
    heading = _heading(
        f"What going first is worth, with {len(bots)} players ({who})",
        "The dashed line is a fair game, and a grey dot may differ from it by luck alone.",
        "For matches, the order is that of the first hole.",
        caption,
    )
    labels = [f"Goes {place}" for place in PLACES[: len(bots)]]
    return _interval_panels(panels, labels, range(len(labels)), heading)


def variants_chart(
    estimates: Estimates, labels: Sequence[str], base: int, who: str, caption: str, *, sort: bool
) -> alt.ConcatChart:
    """Draw a panel for each statistic, with each variant's difference from the one at `base`."""
    panels = {name: _paired_rows(name, each, base) for name, each in estimates.items()}
    leading = [estimate.value for estimate in next(iter(estimates.values()))]
    name = labels[base].replace("\n", ", ")
    note = (
        f"The dashed line is “{name}”. In brackets is the change from it. "
        "A grey dot’s change may be luck."
    )
    order = np.argsort(leading, kind="stable").tolist() if sort else range(len(labels))
    return _interval_panels(panels, labels, order, _heading(_title(estimates, who), note, caption))


def settings_chart(
    estimates: Estimates, settings: pd.DataFrame, base: int | None, who: str, caption: str
) -> alt.ConcatChart:
    """Draw each statistic against a bot's setting, with a curve for each value of a second.

    `settings` has each variant's label, and then those one or two settings.
    """
    _, along, *second = settings.columns
    x = number_line("setting", along, whole=settings[along].dtype.kind == "i")
    colour = None
    if second:
        colour = alt.Color("curve:N", title=second[0], sort=None)
        colour = colour.legend(symbolOpacity=1, labelLimit=0, titleLimit=0)
    panels = []
    for name, each in estimates.items():
        _, unit, better = STATISTICS[name]
        merits = np.nan_to_num([better * estimate.value for estimate in each], nan=-np.inf)
        at = int(merits.argmax()) if base is None else base
        rows = _paired_rows(name, each, at)
        for row, cells in zip(rows, settings.itertuples(index=False), strict=True):
            row.update(label=cells[0], setting=cells[1], curve=str(cells[-1]))
        ring = alt.Chart(alt.InlineData([rows[at]])).mark_point(size=170, color=INK, opacity=1)
        panel = curve_chart(rows, x, _axis_title(name), unit, colour=colour, size=(280, 220))
        panel += dashed_line("y", each[at].value) + ring.encode(x=x, y="value:Q")
        role = "Best" if better and base is None and each[at].trials else "Baseline"
        words = f"{role}: {rows[at]['label']}, with {rows[at]['text']}"
        panels.append(
            panel.properties(title=alt.Title(words, fontSize=12, fontWeight=400, frame="group"))
        )
    note = "Where a band touches the dashed line, the gap to the ringed setting may be luck."
    heading = _heading(f"{_title(estimates, who)}, by {along}", note, caption)
    return themed(alt.concat(*panels, columns=2, title=heading, spacing=24))


def _paired_rows(statistic: str, estimates: Sequence[Estimate], at: int) -> Rows:
    """Return a row for each estimate, with the margin of its difference from the one at `at`."""
    unit, base, rows = STATISTICS[statistic].unit, estimates[at], []
    scale, decimals = (100, 1) if unit == "rate" else (1, 2)
    for estimate in estimates:
        change = combine([estimate, base], [1, -1])
        gap = estimate_text(scale * change.value, scale * change.margin, "net", decimals)
        gap = gap if change.value else "the same"
        row = estimate_row(estimate.value, change.margin, unit)
        row["text"] = estimate_text(estimate.value, unit=unit) + f" ({gap})" * (change.trials > 0)
        rows.append(row | {"base": base.value, "clear": abs(change.value) > change.margin})
    own = estimate_text(base.value, base.margin, unit)
    rows[at] |= {"low": base.value, "high": base.value, "text": own, "clear": None}
    return rows


def _interval_panels(
    panels: Mapping[str, Rows], labels: Sequence[str], order: Sequence[int], heading: alt.Title
) -> alt.ConcatChart:
    """Draw a panel for each statistic: for each row a dot, its margin and its text."""
    labels = [_wrapped(label, 40) for label in labels]
    lines = max(label.count("\n") for label in labels) + 1
    across = 2 if len(panels) == 4 else 3
    charts: list[alt.LayerChart] = []
    for name, rows in panels.items():
        names = alt.Axis(title=None, labels=len(charts) % across == 0, grid=True, **_TABLE_AXIS)
        dots = alt.Chart().encode(
            y=alt.Y("label:N", sort=None, axis=_in_lines(names)),
            tooltip=tooltips(label=" ", text=STATISTICS[name].title),
        )
        axis = number_axis(_axis_title(name), STATISTICS[name].unit, 3)
        axis.titleAnchor = "start"
        x = alt.X("low:Q", axis=axis).scale(zero=False, nice=False, padding=12)
        colour = alt.when("datum.clear === false").then(alt.value(GREY)).otherwise(alt.value(BLUE))
        layers = [
            dashed_line("x", rows[0]["base"]),
            dots.mark_rule(strokeWidth=2).encode(x=x, x2="high:Q", color=colour),
            dots.mark_circle(size=55, opacity=1).encode(x="value:Q", color=colour),
            dots.mark_text(align="left", x="width", dx=6).encode(text="text:N"),
        ]
        data = [rows[at] | {"label": labels[at]} for at in order]
        charts.append(layered(data, layers, 140, alt.Step(_LINE_HEIGHT * (lines + 1))))
    return themed(alt.concat(*charts, columns=across, title=heading, spacing=28))


def _in_lines(axis: alt.Axis) -> alt.Axis:
    """Break a vertical axis's labels at their line breaks, and centre each on its row."""
    axis.labelExpr, axis.labelLineHeight = _AT_LINE_BREAKS, _LINE_HEIGHT
    axis.labelOffset = alt.ExprRef(f"{_LINE_HEIGHT / 2} * (1 - length({_AT_LINE_BREAKS}))")
    return axis


def _wrapped(text: str, width: int) -> str:
    return "\n".join(
        textwrap.fill(line, width, break_on_hyphens=False) for line in text.split("\n")
    )


def _heading(title: str, *notes: str) -> alt.Title:
    lines = _wrapped("\n".join(notes), 130).split("\n")
    return alt.Title(_wrapped(title, 85).split("\n"), subtitle=lines, fontSize=15, offset=16)


def _title(estimates: Estimates, who: str) -> str:
    titles = listed([STATISTICS[name].title for name in estimates], "and")
    return f"{titles.capitalize()} for {who}"


def _axis_title(statistic: str) -> str:
    title, _, better = STATISTICS[statistic]
    return title + " (lower is better)" * (better < 0 and statistic != "net_vs_average")


def round_robin_chart(
    summary: pd.DataFrame, ranking: Sequence[str], statistic: str, caption: str
) -> alt.LayerChart:
    """Draw a cell for each bot and opponent, coloured by which of the two did better."""
    title, _, better = STATISTICS[statistic]
    mirrored = summary.rename(columns={"bot": "opponent", "opponent": "bot"})
    theirs = summary[["bot", "opponent"]].merge(mirrored, how="left")[statistic]
    lead = better * (summary[statistic] - theirs)
    names = {name: _wrapped(name, 18) for name in ranking}
    cells = summary[["bot", "opponent"]].replace(names)
    cells = cells.assign(lead=lead.fillna(0), text=written(summary, statistic))
    reach = float(cells["lead"].abs().max()) or 1
    order = alt.Scale(domain=list(names.values()), paddingInner=0.06)
    # Lines grow downwards, so the names along the top start higher.
    above = 6 + _LINE_HEIGHT * max(name.count("\n") for name in names.values())
    top: dict[str, Any] = _TABLE_AXIS | {"labelExpr": _AT_LINE_BREAKS, "labelPadding": above}
    grid = alt.Chart(cells).encode(
        x=alt.X("opponent:N", scale=order).axis(title="against", orient="top", labelAngle=0, **top),
        y=alt.Y("bot:N", scale=order, axis=_in_lines(alt.Axis(title=None, **_TABLE_AXIS))),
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
    note = "Each cell is for the player on the left, and blue means that they did better."
    heading = _heading(f"Who beats whom: {_axis_title(statistic).lower()}", note, caption)
    width, height = alt.Step(124), alt.Step(42)
    return themed(alt.LayerChart(layer=[tiles, labels], title=heading, width=width, height=height))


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
    colours = {"scale": {"color": "independent"}}
    title = _heading(heading, caption)
    return themed(alt.vconcat(*charts, title=title, spacing=26, resolve=colours))
