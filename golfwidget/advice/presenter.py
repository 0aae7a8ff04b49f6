"""Lays advice out for every display: a cell, the panel, the coach, the editor and puzzles."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Final

import altair as alt

from golfwidget.advice import charts
from golfwidget.advice.estimates import Estimates
from golfwidget.advice.explanation import Narrator, Reason, capitalised, points, rounded_parts
from golfwidget.advice.messages import AdviceView, OptionView, Plot, ReasonView, Stat
from golfwidget.display.numbers import signed
from golfwidget.display.sheet import Columns, Part, Words, chart_drawing

if TYPE_CHECKING:
    from golfwidget.display.result import Shown

_STANDINGS: Final = {"net": "Best move", "win": "Best for this hole", "match": "Best for the match"}
_NO_PADDING: Final = {"padding": {"top": 2, "bottom": 2, "left": 0, "right": 0}}
_CONTENDERS: Final = 3  # More lines than this crowd a narrow convergence chart.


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
    narrator, specs = Narrator(advice, names, discreet), chart_specs(advice.by)
    rows, rival = charts.ranking_rows(advice, played), narrator.rivals
    reasons = {option: narrator.reason(option) for option in advice.mirrors}
    scores = {} if discreet else {"score": "Your score", "rival": f"Score of {rival}"}
    options = [
        OptionView(
            option=row["option"],
            label=row["label"],
            moves=" ".join(row["options"]),
            figures=[
                Stat(label="Net points", text=row["net_text"]),
                Stat(label=charts.chance_title(advice.by), text=row["win_text"]),
            ],
            reason=reason_view(reasons[row["option"]]),
            scores=[
                Stat(label=label, text=points(getattr(advice.rows[row["option"]], name)))
                for name, label in scores.items()
            ],
            distribution=charts.distribution_rows(advice, row["option"]),
        )
        for row in rows
    ]
    compared = next((row["option"] for row in rows if played in row["options"]), advice.best)
    has_ties = any(row["standing"] == "tied" for row in rows)
    # The chance of each rank is a card count, and what it does for you shows what you hold.
    shows_draws = advice.best_uses and not discreet
    history = charts.convergence_rows(advice, list(advice.mirrors)[:_CONTENDERS])
    return AdviceView(
        standing=_STANDINGS[advice.by],
        headline=narrator.describe(advice.best),
        compared=reasons[compared].option,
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


def around(view: AdviceView, ranking: Shown) -> list[Shown]:
    """Return a view's words as a cell shows them, above and below its `ranking`."""
    reason = next(each["reason"] for each in view["options"] if each["option"] == view["compared"])
    return [
        Words(f"{view['standing']}: {view['headline']}", "heading"),
        Words(f"{reason['lead']} {reason['sentence']}"),
        Columns(
            ["Where the lead comes from", "Points"],
            [[part["label"], part["text"]] for part in reason["parts"]],
        ),
        *map(Words, view["notes"]),
        ranking,
        Words(f"{view['legend']} Black lines are 95% margins, from {view['playouts']}.", "small"),
        Words(view["assumptions"], "small"),
    ]


def picture(view: AdviceView) -> list[Part]:
    """Return a view as a saved notebook keeps it."""
    spec, rows = view["ranking"]["spec"], view["ranking"]["rows"]
    return around(view, chart_drawing(spec | {"datasets": {"rows": rows}}))  # type: ignore[arg-type, return-value]


def chart_specs(by: str) -> dict[str, dict[str, object]]:
    """Return the page's charts, without their rows. The first call is slow."""
    return {
        "ranking": _spec(charts.ranking_chart, by=by, width=140),
        "distribution": _spec(charts.distribution_chart, size=(310, 100)),
        "draws": _spec(charts.draws_chart, width=300),
        "convergence": _spec(charts.convergence_chart, by=by, size=(300, 130)),
    }


@cache
def _spec(draw: Callable[..., alt.TopLevelMixin], **options: object) -> dict[str, object]:
    # The tests validate these; doing so here would delay the first answer.
    return draw(alt.NamedData("rows"), **options).to_dict(validate=False) | _NO_PADDING


def reason_view(reason: Reason) -> ReasonView:
    """Write a reason's parts out, so that they add up to its lead as shown."""
    parts = rounded_parts(reason.parts).items()
    shown = [Stat(label=capitalised(name), text=signed(size, 1)) for name, size in parts]
    return ReasonView(lead=reason.lead, parts=shown, sentence=reason.sentence)
