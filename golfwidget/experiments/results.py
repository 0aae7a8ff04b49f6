"""`simulate`: one table of bots, many holes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from golfwidget.display.margins import rate_margin
from golfwidget.engine.arguments import whole_number
from golfwidget.engine.errors import ArgumentError
from golfwidget.engine.game import read_seed
from golfwidget.engine.rules import Rules
from golfwidget.experiments.decisions import decision_table
from golfwidget.experiments.experiment import (
    DEFAULT_SEATS,
    HEADLINE_FIGURES,
    MAX_HOLES,
    Entrant,
    Played,
    Report,
    caption,
    read_rules,
    read_seats,
    readable,
    run_experiment,
)
from golfwidget.experiments.figures import (
    FIGURES,
    HOLE_FIGURES,
    RATES,
    divisor,
    hole_figures,
    read_figure,
)
from golfwidget.experiments.ledger import COUNTED, as_columns
from golfwidget.experiments.series import HoleSeries, play_together

if TYPE_CHECKING:
    import altair as alt

MOST_ROWS_BY_HOLE = 50_000_000
# Points are wide enough to square, and no wider: a row takes 33 bytes.
_HOLE_COLUMNS: dict[str, type[np.generic]] = {
    "hole": np.int32,
    "seat": np.int16,
    "order": np.int16,
    **{figure: np.bool_ if figure in RATES else np.int32 for figure in HOLE_FIGURES},
    "net_vs_average": np.float64,
}


def simulate(
    rules: Rules | None = None,
    seats: Sequence[Entrant] = DEFAULT_SEATS,
    n_holes: int | None = None,
    *,
    seed: int | str | None = None,
    executor: object = None,
    progress: bool = True,
) -> Results:
    """Play many holes between bots, with the first turn rotating.

    Args:
        rules: The game. Left out, it is Card Golf for as many players as there are seats.
        seats: Bots' names, functions or `Player`s. The last one fills any seats that are left.
        n_holes: How many holes to play. Left out: 100,000, or 2,000 with a Python bot.
        seed: The same seed gives the same numbers, on any executor.
        executor: A `concurrent.futures` executor or a Dask `Client` to play on.
        progress: Whether a long run shows a progress bar.

    >>> results = simulate(seats=["house", "random"], n_holes=200, seed=1)
    >>> house = results.summary.loc[0]
    >>> bool(house.net + house.net_margin < 0)
    True
    """
    players = read_seats(seats)
    series = HoleSeries.seated(read_rules(rules, len(players)), players, read_seed(seed))
    return run_experiment(
        [series],
        lambda runs: Results(*runs),
        n_holes=n_holes,
        executor=executor,
        progress=progress,
    )


class Results(Report):
    """What `simulate` found. Each figure's 95% margin is in the column after it.

    Attributes:
        rules: The rules that were played.
        bots: The name of the bot in each seat.
        n_holes: The number of holes played.
        seed: The seed that repeats the run, also where none was given.
    """

    def __init__(self, run: Played) -> None:
        self._run = run
        self.rules = run.series.rules
        self.bots = run.series.names
        self.n_holes = run.ledger.holes.count
        self.seed = run.series.seed

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row per seat."""
        return pd.DataFrame(
            {"seat": seat, "bot": bot, **self._figures(seat, in_turn_order=False)}
            for seat, bot in enumerate(self.bots)
        )

    @cached_property
    def by_order(self) -> pd.DataFrame:
        """A row per place in the turn order, whoever sat there: `order` 1 has the first turn."""
        return pd.DataFrame(
            {"order": place + 1, **self._figures(place, in_turn_order=True)}
            for place in range(self.rules.players)
        ).drop(columns=["first", "first_margin"])

    @cached_property
    def by_hole(self) -> pd.DataFrame:
        """A row per hole and seat. The kernel's holes were not kept, and are played again."""
        return hole_table([self._run])

    def decisions(self, n_holes: int | None = None) -> pd.DataFrame:
        """A row per move of the first `n_holes`, or of all: what the bot knew, and what it did.

        The holes are played again. The bot's own slots are `A1` and so on, and the next player's
        are `1:A1`. `score` and `net` are how the hole ended for the bot.
        """
        wanted = self.n_holes if n_holes is None else whole_number("n_holes", n_holes, 1, MAX_HOLES)
        return decision_table(self._run, min(wanted, self.n_holes))

    def distribution(self, figure: str = "score") -> pd.DataFrame:
        """How often each seat had each `"score"`, or each `"net"`: a row per seat and value."""
        figure = read_figure(figure, COUNTED)
        histograms = self._run.ledger.histograms
        counts = histograms.counts[COUNTED.index(figure)]
        seen = np.flatnonzero(counts.any(axis=0))
        span = np.arange(seen[0], seen[-1] + 1)
        points = span + histograms.lowest
        frame = pd.concat(
            [
                pd.DataFrame({"seat": seat, "bot": bot, figure: points, "holes": row[span]})
                for seat, (bot, row) in enumerate(zip(self.bots, counts, strict=True))
            ],
            ignore_index=True,
        )
        frame["share"] = frame["holes"] / self.n_holes
        frame["share_margin"] = rate_margin(frame["share"].to_numpy(), self.n_holes)
        return frame

    def chart(self, figure: str = "score") -> alt.TopLevelMixin:
        """Draw each seat's distribution of `"score"`, or of `"net"`."""
        from golfwidget.experiments.charts import distribution_chart

        figure = read_figure(figure, COUNTED)
        return distribution_chart(self.distribution(figure), self.summary, figure, self._caption())

    def _figures(self, player: int, *, in_turn_order: bool) -> dict[str, float]:
        estimate = partial(self._run.ledger.estimate, player=player, in_turn_order=in_turn_order)
        return as_columns({figure: estimate(figure) for figure in FIGURES})

    def _caption(self) -> str:
        return caption(f"{self.n_holes:,} holes", [self._run])

    def _readable(self) -> pd.DataFrame:
        return readable(self.summary, ["seat", "bot"], HEADLINE_FIGURES)


def hole_table(runs: Sequence[Played]) -> pd.DataFrame:
    """A row per hole and seat of each run in turn, filled in place so that it is held only once."""
    rows = sum(map(hole_rows, runs))
    if rows > MOST_ROWS_BY_HOLE:
        raise ArgumentError(
            f"by_hole would have {rows:,} rows, and the limit is {MOST_ROWS_BY_HOLE:,} (1.7 GB). "
            "Use summary or distribution(), or simulate fewer holes."
        )
    columns = {name: np.empty(rows, dtype) for name, dtype in _HOLE_COLUMNS.items()}
    bots = pd.Categorical([name for run in runs for name in run.series.names])
    codes = np.empty(rows, bots.codes.dtype)
    start = first_seat = 0
    for run in runs:
        for batch in _hole_batches(run):
            span = slice(start, start := start + batch["score"].size)
            for name, values in batch.items():
                columns[name][span].reshape(batch["score"].T.shape)[:] = values.T
            codes[span] = bots.codes[first_seat:][columns["seat"][span]]
        first_seat += run.series.rules.players
    table = pd.DataFrame(columns, copy=False)
    table.insert(2, "bot", pd.Series(pd.Categorical.from_codes(codes, bots.categories)))
    return table


def hole_rows(run: Played) -> int:
    """How many rows a run has in `hole_table`."""
    return run.ledger.holes.count * run.series.rules.players


def _hole_batches(run: Played) -> Iterator[dict[str, NDArray[np.number]]]:
    """Yield the columns for some holes at a time, by seat and hole."""
    players, done = run.series.rules.players, 0
    seats = np.arange(players)[:, None]
    replay = play_together([run.series], run.ledger.holes.count, executor=None)
    for holes in run.batches or (holes for _, holes in replay):
        figures = dict(zip(HOLE_FIGURES, hole_figures(holes), strict=True))
        figures["net_vs_average"] = figures["net_vs_average"] / divisor("net_vs_average", players)
        numbers = done + 1 + np.arange(len(holes.turns))[None]
        done += len(holes.turns)
        yield {
            "hole": numbers,
            "seat": seats,
            "order": (seats - holes.first) % players + 1,
            **figures,
        }
