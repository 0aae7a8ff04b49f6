"""Lays advice out for every display: a cell, the panel, the coach, the editor and puzzles.

The views have every figure written out, and are sent to the page as they are. Altair is slow to
import, so `charts` is imported only when a view is made.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Final, TypedDict, TypeVar

from golfwidget.advice.explanation import Narrator, Reason, capitalised, points
from golfwidget.display.numbers import rounded, signed
from golfwidget.display.sheet import Columns, Part, Words, chart_drawing

if TYPE_CHECKING:
    from golfwidget.advice.estimates import Estimates

_Chart = TypeVar("_Chart")

_STANDINGS: Final = {"net": "Best move", "win": "Best for this hole", "match": "Best for the match"}
_CONTENDERS: Final = 3  # More lines than this crowd a narrow convergence chart.


class Plot(TypedDict):
    """A Vega-Lite chart, and the rows to draw in it."""

    spec: dict[str, object]
    rows: list[dict[str, object]]


class Stat(TypedDict):
    """A figure and its label."""

    label: str
    text: str


class ReasonView(TypedDict):
    """The best move against another: its lead, the parts that add up to that, and why."""

    lead: str
    parts: list[Stat]
    sentence: str


class OptionView(TypedDict):
    """A set of mirror images. `label` names them in words, and `moves` in the notation."""

    option: str
    label: str
    moves: str
    figures: list[Stat]
    reason: ReasonView
    scores: list[Stat]
    distribution: list[dict[str, object]]


class AdviceView(TypedDict):
    """The Oracle's answer, the best option first. At first it is `compared` with one other."""

    standing: str
    headline: str
    compared: str
    notes: list[str]
    options: list[OptionView]
    legend: str
    assumptions: str
    playouts: str
    ranking: Plot
    distribution_spec: dict[str, object]
    draws: Plot | None
    convergence: Plot


def present(
    advice: Estimates,
    names: Sequence[str] | None = None,
    discreet: bool = False,
    played: str | None = None,
    notes: Sequence[str] = (),
) -> AdviceView:
    """Return the words, figures and charts of some advice.

    `names` and `discreet` are as for a `Narrator`. A move that was `played` is marked, and the best
    is compared with it. `notes` are those of `Advice.notes`.
    """
    from golfwidget.advice import charts

    narrator, specs = Narrator(advice, names, discreet), charts.page_specs(advice.by)
    rows, rival = charts.ranking_rows(advice, played), narrator.rivals
    figures = {"net_text": "Net points", "win_text": charts.chance_title(advice.by)}
    scores = {} if discreet else {"score": "Your score", "rival": f"Score of {rival}"}
    options = [
        OptionView(
            option=option,
            label=row["label"],
            moves=" ".join(row["options"]),
            figures=[Stat(label=label, text=row[name]) for name, label in figures.items()],
            reason=reason_view(narrator.reason(option)),
            scores=[
                Stat(label=label, text=points(getattr(advice.rows[option], name)))
                for name, label in scores.items()
            ],
            distribution=charts.distribution_rows(advice, option),
        )
        for option, row in zip(advice.mirrors, rows, strict=True)
    ]
    has_ties = any(row["standing"] == "tied" for row in rows)
    # The chance of each rank is a card count, and what it does for you shows what you hold.
    shows_draws = advice.best_uses and not discreet
    history = charts.convergence_rows(advice, list(advice.mirrors)[:_CONTENDERS])
    return AdviceView(
        standing=_STANDINGS[advice.by],
        headline=narrator.describe(advice.best),
        compared=narrator.compared(played),
        notes=list(notes),
        options=options,
        legend=f"Net points are your score minus {rival}’s."
        + " Light blue is as good as the best, within the margin." * has_ties,
        assumptions=narrator.assumptions,
        playouts=f"{advice.playouts:,} playouts a move",
        ranking=Plot(spec=specs["ranking"], rows=rows),
        distribution_spec=specs["distribution"],
        draws=Plot(spec=specs["draws"], rows=charts.draws_rows(advice)) if shows_draws else None,
        convergence=Plot(spec=specs["convergence"], rows=history),
    )


def reason_view(reason: Reason) -> ReasonView:
    """Write a reason's parts out, so that they add up to its lead as shown."""
    parts = rounded_parts(reason.parts).items()
    shown = [Stat(label=capitalised(name), text=signed(size, 1)) for name, size in parts]
    return ReasonView(lead=reason.lead, parts=shown, sentence=reason.sentence)


def rounded_parts(parts: dict[str, float]) -> dict[str, float]:
    """Round the parts of a lead to one decimal, so that they add up to the lead as it is shown.

    >>> rounded_parts({"now": 1.24, "later": 1.23, "rival": 0.01})
    {'now': 1.3, 'later': 1.2}
    """
    tenths = {name: round(10 * rounded(size, 1)) for name, size in parts.items()}
    while missing := round(10 * rounded(sum(parts.values()), 1)) - sum(tenths.values()):
        step = 1 if missing > 0 else -1
        tenths[max(parts, key=lambda name: step * (10 * parts[name] - tenths[name]))] += step
    return {name: count / 10 for name, count in tenths.items() if count}


def around(view: AdviceView, ranking: _Chart) -> list[Words | Columns | _Chart]:
    """Return a view's words as a cell shows them, above and below its `ranking`."""
    reason = next(each["reason"] for each in view["options"] if each["option"] == view["compared"])
    parts = [[part["label"], part["text"]] for part in reason["parts"]]
    return [
        Words(f"{view['standing']}: {view['headline']}", "heading"),
        Words(f"{reason['lead']} {reason['sentence']}"),
        Columns(["Where the lead comes from", "Points"], parts),
        *map(Words, view["notes"]),
        ranking,
        Words(f"{view['legend']} Black lines are 95% margins, from {view['playouts']}.", "small"),
        Words(view["assumptions"], "small"),
    ]


def picture(view: AdviceView) -> list[Part]:
    """Return a view as a saved notebook keeps it."""
    spec, rows = view["ranking"]["spec"], view["ranking"]["rows"]
    return around(view, chart_drawing(spec | {"datasets": {"rows": rows}}))
