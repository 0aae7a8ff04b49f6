"""`strategy`: how a player plays, as three tables that a person could follow."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Final

import numpy as np
import pandas as pd

from golfwidget.bots.raw_views import Indices
from golfwidget.display.host import ProgressBar
from golfwidget.engine.arguments import one_of, read_seed, whole_number
from golfwidget.engine.errors import ArgumentError
from golfwidget.engine.players import read_bot
from golfwidget.engine.rules import Rules
from golfwidget.experiments.decisions import watch
from golfwidget.experiments.experiment import MAX_HOLES, Entrant, read_rules
from golfwidget.experiments.series import HoleSeries
from golfwidget.experiments.situations import Situation, situations

if TYPE_CHECKING:
    import altair as alt

    from golfwidget.display.view import ChartView

COMPILED_GRIDS: Final = 40_000
PYTHON_GRIDS: Final = 4_000
FEWEST_DECISIONS: Final = 20
"""A cell with fewer is left blank in the charts."""


def strategy(
    player: Entrant,
    rules: Rules | None = None,
    n_holes: int | None = None,
    *,
    against: Entrant | None = None,
    seed: int | str | None = None,
    progress: bool = True,
) -> Strategy:
    """Watch any player, and chart when it takes the discard, covers a card and goes out.

    Args:
        player: A bot's name, a function, or a batch or trained bot.
        rules: The game. Left out, it is Card Golf for two.
        n_holes: How many holes to watch. Left out: 20,000 with two players, or 2,000 with a
            Python bot, and fewer with more players.
        against: The bot in the other seats. Left out, the player meets itself.
        seed: The same seed gives the same tables.
        progress: Whether a long run shows a progress bar.

    >>> taking = strategy("house", n_holes=500, seed=1).taking.set_index(["situation", "card"])
    >>> float(taking.loc[("You have 4+ face down", "K"), "take"])
    1.0
    """
    if isinstance(player, Rules):
        raise ArgumentError("The player comes first, as in gw.strategy('pro', rules).")
    seats = [read_bot(player), *([] if against is None else [read_bot(against)])]
    series = HoleSeries.seated(read_rules(rules, seats=2), seats, read_seed(seed))
    if n_holes is None:
        n_holes = (COMPILED_GRIDS if series.compiled else PYTHON_GRIDS) // series.rules.players
    n_holes = whole_number("n_holes", n_holes, 1, MAX_HOLES)
    kinds = situations(series.rules)
    counts = [np.zeros((len(k.rows), len(k.columns), len(k.choices)), np.int64) for k in kinds]
    with ProgressBar(n_holes, "holes", wanted=progress) as bar:
        for watched in watch(series, n_holes):
            own = watched if against is None else watched.only(watched.views.seat == 0)
            for kind, count in zip(kinds, counts, strict=True):
                np.add.at(count, kind.sort(own), 1)
            bar.advance(len(watched.holes.turns))
    return Strategy(series, n_holes, list(zip(kinds, counts, strict=True)))


class Strategy:
    """What `strategy` saw. A table has a row for each cell, with the share of each choice.

    Attributes:
        taking: By the top discard: whether it was taken.
        covering: By the card drawn: where it went.
        going_out: By the lead: whether the player ended the hole. None if the rules have no way to.
        rules: The rules that were played.
        n_holes: The number of holes watched.
        seed: The seed that repeats the run, also where none was given.
    """

    def __init__(
        self, series: HoleSeries, n_holes: int, counts: Sequence[tuple[Situation, Indices]]
    ) -> None:
        self.rules, self.n_holes, self.seed = series.rules, n_holes, series.seed
        player, rival = series.names[:2]
        self._heading = f"How {player} plays"
        self._caption = (
            f"Its usual choice, and how often it made it, in {n_holes:,} holes against "
            f"{'itself' if rival == player else rival}. A blank is too rare to say."
        )
        self._parts = {kind.name: (kind, _table(kind, count)) for kind, count in counts}
        self.taking, self.covering = self._parts["taking"][1], self._parts["covering"][1]
        self.going_out = self._parts["going_out"][1] if "going_out" in self._parts else None

    def chart(self, table: str | None = None) -> alt.TopLevelMixin:
        """Draw all the tables, or one of `"taking"`, `"covering"` and `"going_out"`."""
        from golfwidget.experiments.crib_charts import crib_chart, crib_sheet

        names = list(self._parts) if table is None else [one_of("table", table, self._parts)]
        charts = [crib_chart(self._parts[name][0], self._usual(name)) for name in names]
        return crib_sheet(charts, self._heading, self._caption) if table is None else charts[0]

    def _usual(self, name: str) -> pd.DataFrame:
        """Return the cells that are common enough to show, each with its usual choice."""
        kind, table = self._parts[name]
        table = table[table["decisions"] >= FEWEST_DECISIONS]
        shares = table[kind.choices].to_numpy()
        usual = np.array(kind.choices)[shares.argmax(axis=1)]
        return table.assign(usual=usual, share=shares.max(axis=1))

    def __repr__(self) -> str:
        blocks = [f"{self._heading}. {self._caption}"]
        for name, (kind, _) in self._parts.items():
            cells = self._usual(name)
            words = [f"{u} {s:.0%}" for u, s in zip(cells["usual"], cells["share"], strict=True)]
            wide = cells.assign(words=words).set_index(["situation", kind.column_name])["words"]
            text = wide.unstack(fill_value="").rename_axis(index=None, columns=None)
            body = text.to_string() if len(cells) else "Too rare to say."
            blocks.append(f"{kind.title}. Across: {kind.across.lower()}. {kind.note}\n{body}")
        return "\n\n".join(blocks)

    def _display_(self) -> ChartView:
        """What marimo shows."""
        from golfwidget.display.view import ChartView

        return ChartView(self.chart(), text=repr(self))

    def _repr_mimebundle_(self, **_: object) -> object:
        return self._display_()._repr_mimebundle_()


def _table(kind: Situation, counts: Indices) -> pd.DataFrame:
    totals = counts.sum(axis=2)
    rows, columns = np.nonzero(totals)
    shares = counts[rows, columns] / totals[rows, columns, None]
    return pd.DataFrame(
        {
            "situation": pd.Categorical.from_codes(rows, pd.Index(kind.rows), ordered=True),
            kind.column_name: pd.Categorical.from_codes(
                columns, pd.Index(kind.columns), ordered=True
            ),
            "decisions": totals[rows, columns],
            **dict(zip(kind.choices, shares.T, strict=True)),
        }
    )
