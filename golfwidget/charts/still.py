"""Advice and reviews as plain HTML, which lasts when a notebook is saved, handed in or exported.

Only tables and inline styles are used: Jupyter strips everything else from an untrusted notebook.
"""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING, Any

from golfwidget.analysis.figures import points_text
from golfwidget.analysis.grading import GRADES
from golfwidget.analysis.verdict import assumptions, stand_ins, verdict
from golfwidget.charts.advice import STANDINGS, ranking_rows
from golfwidget.charts.display import live_html
from golfwidget.charts.theme import Rows

if TYPE_CHECKING:
    from golfwidget.analysis.advice import Advice
    from golfwidget.analysis.review import Review

_BAR_WIDTH = 180
_MOST_FAULTS = 10


def advice_html(advice: Advice) -> str:
    """The verdict, over the ranking: a table of bars that a running page swaps for the chart."""
    said = verdict(advice)
    small = f"{advice.playouts:,} playouts an option, 95% margins. {assumptions(advice)}"
    return (
        _paragraph(f"{said.standing}: {said.headline}", "font-weight:bold;font-size:1.15em")
        + _paragraph(" ".join([said.lead, *said.notes]))
        + live_html(advice.chart(), _ranking(ranking_rows(advice.table, advice.by)))
        + _paragraph(f"{small} {stand_ins(advice)}", "font-size:0.85em")
    )


def review_html(review: Review) -> str:
    """The chart where a page can draw it, and a table of the costliest decisions."""
    table = review.table
    counts = ", ".join(f"{grade} {(table['grade'] == grade).sum()}" for grade in GRADES)
    faults = table[table["loss"] > 0].nlargest(_MOST_FAULTS, "loss").to_dict("index")
    rows = [
        [
            *(escape(str(cell)) for cell in (index, row["hole"], row["round"], row["played"])),
            *(escape(row["best"]), points_text(row["loss"], row["loss_margin"]), row["grade"]),
        ]
        for index, row in faults.items()
    ]
    headings = ["Row", "Hole", "Round", "Played", "Best", "Loss", "Grade"]
    return (
        _paragraph(
            f"Decisions cost {table['loss'].sum():.1f} net points",
            "font-weight:bold;font-size:1.15em",
        )
        + _paragraph(f"Grades: {counts}.")
        + live_html(review.chart(), "")
        + (_table(headings, rows) if rows else "")
    )


def _ranking(options: Rows) -> str:
    low = min(0, *(row["net_low"] for row in options))
    high = max(0, *(row["net_high"] for row in options))
    rows = [
        [
            escape(row["option"]),
            row["net_text"],
            _bar(row, "net", low, high),
            row["win_text"],
            _bar(row, "win", 0, 1),
        ]
        for row in options
    ]
    return _table(["Option", "Net points", "lower is better", "Win rate", "higher is better"], rows)


def _bar(row: dict[str, Any], figure: str, low: float, high: float) -> str:
    """A bar from zero, and under it a line as long as its interval."""

    def span(ends: list[float], height: int, colour: str) -> str:
        left, right = sorted(_BAR_WIDTH * (end - low) / (high - low or 1) for end in ends)
        size = f"margin-left:{left:.0f}px;width:{max(1, right - left):.0f}px;height:{height}px"
        return f'<div style="{size};background-color:{colour}"></div>'

    value, *interval = (row[figure + end] for end in ("", "_low", "_high"))
    bar = span([0, value], 10, STANDINGS[row["standing"]]) + span(interval, 2, "#777777")
    return f'<div style="width:{_BAR_WIDTH}px">{bar}</div>'


def _paragraph(text: str, style: str = "") -> str:
    return f'<p style="margin:0 0 4px;max-width:600px;{style}">{escape(text.strip())}</p>'


def _table(headings: list[str], rows: list[list[str]]) -> str:
    def line(tag: str, cells: list[str]) -> str:
        style = "text-align:left;white-space:nowrap;padding:4px 8px"
        return f"<tr>{''.join(f'<{tag} style={style!r}>{cell}</{tag}>' for cell in cells)}</tr>"

    body = "".join(line("td", row) for row in rows)
    start = '<table style="margin:8px 0;width:auto">'
    return f"{start}<thead>{line('th', headings)}</thead><tbody>{body}</tbody></table>"
