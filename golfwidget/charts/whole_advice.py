"""The Oracle's charts with an `Advice`'s rows in them, as its chart methods return them."""

from __future__ import annotations

from typing import TYPE_CHECKING

import altair as alt

from golfwidget.analysis.figures import net_text, points_text
from golfwidget.charts import advice as charts
from golfwidget.charts.theme import finish

if TYPE_CHECKING:
    from golfwidget.analysis.advice import Advice


def ranking(advice: Advice) -> alt.HConcatChart:
    """See `Advice.chart`."""
    return charts.ranking_chart(alt.InlineData(charts.ranking_rows(advice.table, advice.by)))


def distributions(advice: Advice, options: list[str]) -> alt.VConcatChart:
    """See `Advice.distribution_chart`."""
    figures = {row["option"]: row for row in advice.table.to_dict("records")}

    def one(option: str) -> alt.LayerChart:
        row = figures[option]
        score, rival = (points_text(row[n], row[f"{n}_margin"]) for n in ("score", "rival"))
        sums = f"net {net_text(row['net'], row['net_margin'])}: your {score} against {rival}"
        rows = alt.InlineData(charts.distribution_rows(advice.distribution, option))
        chart: alt.LayerChart = charts.distribution_chart(rows)
        return chart.properties(title=alt.Title(option, subtitle=sums))

    return finish(alt.vconcat(*map(one, options)).resolve_scale(x="shared", y="shared"))


def convergence(advice: Advice, options: list[str]) -> alt.LayerChart:
    """See `Advice.convergence_chart`."""
    rows = charts.convergence_rows(advice.convergence, options, advice.by)
    return charts.convergence_chart(alt.InlineData(rows), advice.by)
