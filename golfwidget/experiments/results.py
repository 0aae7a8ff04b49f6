"""`simulate` and its `Results`, with what all experiments share: the run, and how it is shown."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import cached_property, partial
from typing import TYPE_CHECKING, Final, NamedTuple, TypeVar

import numpy as np
import numpy.typing as npt
import pandas as pd

from golfwidget.display.host import ProgressBar
from golfwidget.display.numbers import rate_margin
from golfwidget.display.result import Displayable
from golfwidget.display.sheet import Columns, Words
from golfwidget.engine.arguments import Seed, listed, read_seed
from golfwidget.engine.cards import Card, Slot
from golfwidget.engine.errors import ArgumentError, BotError
from golfwidget.engine.moves import read_option
from golfwidget.engine.players import BotLike
from golfwidget.engine.rule_fields import extra_name
from golfwidget.engine.rules import Rules
from golfwidget.experiments.series import (
    DecisionBatch,
    HoleSeries,
    Scorecards,
    play_together,
    read_holes,
)
from golfwidget.experiments.totals import (
    HOLE_STATISTICS,
    STATISTICS,
    WITH_HISTOGRAM,
    RunningTotals,
    as_columns,
    divisor,
    group_count,
    hole_statistics,
    read_statistic,
    written,
)
from golfwidget.kernel.executors import ExecutorLike
from golfwidget.policies.views import NONE, SEEN, STAGES

if TYPE_CHECKING:
    import altair as alt

AnyReport = TypeVar("AnyReport", bound="Report")

DEFAULT_SEATS: Final = ("math", "house")
HEADLINE: Final = ("score", "net", "win", "shared_win", "match_win", "turns")
MOST_DECISIONS: Final = 20_000_000
MOST_ROWS_BY_HOLE = 50_000_000
# Points are wide enough to square, and no wider: a row takes 33 bytes.
_HOLE_COLUMNS: dict[str, type[np.generic]] = {
    "hole": np.int32,
    "seat": np.int16,
    "order": np.int16,
    **{name: np.bool_ if s.unit == "rate" else np.int32 for name, s in HOLE_STATISTICS.items()},
    "net_vs_average": np.float64,
}


class SeriesRun(NamedTuple):
    """A series, and the totals of the holes that have been played of it."""

    series: HoleSeries
    totals: RunningTotals
    batches: tuple[Scorecards, ...] = ()
    """The holes themselves, unless the series is repeatable: those are quick to play again."""

    def plus(self, holes: Scorecards) -> SeriesRun:
        """Add the next holes."""
        batches = () if self.series.is_repeatable else (*self.batches, holes)
        return SeriesRun(self.series, self.totals.plus(holes), batches)


def run_experiment(
    all_series: Sequence[HoleSeries],
    report: Callable[[list[SeriesRun]], AnyReport],
    *,
    n_holes: int | None,
    executor: ExecutorLike | None,
    progress: bool,
) -> AnyReport:
    """Play `n_holes` of each series, and make a report of the runs.

    An interrupt is passed on, with the report so far as its `results` attribute.
    """
    n_holes = read_holes(n_holes, 100_000 if all(each.in_kernel for each in all_series) else 2_000)
    groups = group_count(sum(series.rules.players for series in all_series))
    runs = [SeriesRun(series, RunningTotals.empty(series.rules, groups)) for series in all_series]
    in_step: list[SeriesRun] = []  # The runs as they last stood with equally many holes.
    try:
        with (
            ProgressBar(n_holes * len(runs), "holes", wanted=progress) as bar,
            closing(play_together(all_series, n_holes, executor)) as batches,
        ):
            for index, holes in batches:
                runs[index] = runs[index].plus(holes)
                bar.advance(len(holes.turns))
                if index == len(runs) - 1:
                    in_step = runs.copy()
    except KeyboardInterrupt:
        if not in_step:
            raise _interrupt("Stopped before there were any results.") from None
        message = (
            f"Stopped after {in_step[0].totals.holes.count:,} of {n_holes:,} holes. "
            "To see those: import sys; sys.last_value.results"
        )
        raise _interrupt(message, results=report(in_step)) from None
    return report(runs)


def _interrupt(message: str, **attributes: object) -> KeyboardInterrupt:
    """Make an interrupt that a notebook shows as one line, without a traceback."""
    interrupt = KeyboardInterrupt(message)
    vars(interrupt).update(attributes, _render_traceback_=lambda: [message])
    return interrupt


class Report(Displayable):
    """An experiment's result, which shows itself as a caption over a table."""

    def __init__(self, runs: Sequence[SeriesRun], holes: str) -> None:
        """`holes` follows their number in the caption, as in "holes a variant"."""
        self.n_holes, self.seed = runs[0].totals.holes.count, runs[0].series.seed
        with_extra = [run.series for run in runs if run.series.rules.extra is not None]
        bots = dict.fromkeys(p.built_in for s in with_extra for p in s.players if p.is_compiled)
        rules = dict.fromkeys(extra_name(series.rules.extra) for series in with_extra)
        blind = f"; {listed(bots, 'and')} cannot see the rule {listed(rules)}" if bots else ""
        self._caption = f"{self.n_holes:,} {holes}, with 95% margins{blind}"

    def _readable(self) -> pd.DataFrame:
        """Return the table to show."""
        raise NotImplementedError

    def _parts(self) -> list[Words | Columns]:
        table = self._readable()
        return [Words(self._caption), Columns(list(table.columns), table.to_numpy().tolist())]

    def __repr__(self) -> str:
        return f"{self._caption}\n{self._readable().to_string(index=False)}"


def readable(frame: pd.DataFrame, labels: Sequence[str], statistics: Sequence[str]) -> pd.DataFrame:
    """Keep the label columns, and write each statistic together with its margin."""
    return frame[list(labels)].assign(
        **{statistic: written(frame, statistic) for statistic in statistics}
    )


def simulate(
    rules: Rules | None = None,
    seats: Sequence[BotLike] = DEFAULT_SEATS,
    n_holes: int | None = None,
    *,
    seed: Seed = None,
    executor: ExecutorLike | None = None,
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
    return run_experiment(
        [HoleSeries.seated(rules, seats, read_seed(seed))],
        lambda runs: Results(*runs),
        n_holes=n_holes,
        executor=executor,
        progress=progress,
    )


class Results(Report):
    """What `simulate` found. Each statistic's 95% margin is in the column after it.

    Attributes:
        rules: The rules that were played.
        bots: The name of the bot in each seat.
        n_holes: The number of holes played.
        seed: The seed that repeats the run, also where none was given.
    """

    def __init__(self, run: SeriesRun) -> None:
        super().__init__([run], "holes")
        self._run, self.rules, self.bots = run, run.series.rules, run.series.names

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row per seat."""
        return pd.DataFrame(
            {"seat": seat, "bot": bot, **self._statistics(seat, in_turn_order=False)}
            for seat, bot in enumerate(self.bots)
        )

    @cached_property
    def by_order(self) -> pd.DataFrame:
        """A row per place in the turn order, whoever sat there: `order` 1 has the first turn."""
        return pd.DataFrame(
            {"order": place + 1, **self._statistics(place, in_turn_order=True)}
            for place in range(self.rules.players)
        ).drop(columns=["first", "first_margin"])

    @cached_property
    def by_hole(self) -> pd.DataFrame:
        """A row per hole and seat. Holes that were not kept are played again."""
        return hole_table([self._run])

    def decisions(self, n_holes: int | None = None) -> pd.DataFrame:
        """A row per move of the first `n_holes`, or of all: what the bot knew, and what it did.

        The holes are played again. The bot's own slots are `A1` and so on, and the next player's
        are `1:A1`. `score` and `net` are how the hole ended for the bot.
        """
        return _decision_table(self._run, min(read_holes(n_holes, self.n_holes), self.n_holes))

    def distribution(self, statistic: str = "score") -> pd.DataFrame:
        """How often each seat had each `"score"`, or each `"net"`: a row per seat and value."""
        statistic = read_statistic(statistic, WITH_HISTOGRAM)
        histograms = self._run.totals.histograms
        counts = histograms.counts[WITH_HISTOGRAM.index(statistic)]
        seen = np.flatnonzero(counts.any(axis=0))
        span = np.arange(seen[0], seen[-1] + 1)
        points = span + histograms.lowest
        frame = pd.concat(
            [
                pd.DataFrame({"seat": seat, "bot": bot, statistic: points, "holes": row[span]})
                for seat, (bot, row) in enumerate(zip(self.bots, counts, strict=True))
            ],
            ignore_index=True,
        )
        frame["share"] = frame["holes"] / self.n_holes
        frame["share_margin"] = rate_margin(frame["share"].to_numpy(), self.n_holes)
        return frame

    def chart(self, statistic: str = "score") -> alt.TopLevelMixin:
        """Draw each seat's distribution of `"score"`, or of `"net"`."""
        from golfwidget.experiments.charts import distribution_chart

        statistic = read_statistic(statistic, WITH_HISTOGRAM)
        return distribution_chart(
            self.distribution(statistic), self.summary, statistic, self._caption
        )

    def _statistics(self, player: int, *, in_turn_order: bool) -> dict[str, float]:
        estimate = partial(self._run.totals.estimate, player=player, in_turn_order=in_turn_order)
        return as_columns({statistic: estimate(statistic) for statistic in STATISTICS})

    def _readable(self) -> pd.DataFrame:
        return readable(self.summary, ["seat", "bot"], HEADLINE)


def hole_table(runs: Sequence[SeriesRun]) -> pd.DataFrame:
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


def hole_rows(run: SeriesRun) -> int:
    """How many rows a run has in `hole_table`."""
    return run.totals.holes.count * run.series.rules.players


def _hole_batches(run: SeriesRun) -> Iterator[dict[str, npt.NDArray[np.number]]]:
    """Yield the columns for some holes at a time, by seat and hole."""
    players, done = run.series.rules.players, 0
    seats = np.arange(players)[:, None]
    replay = play_together([run.series], run.totals.holes.count)
    for holes in run.batches or (holes for _, holes in replay):
        statistics = dict(zip(HOLE_STATISTICS, hole_statistics(holes), strict=True))
        statistics["net_vs_average"] = statistics["net_vs_average"] / divisor(
            "net_vs_average", players
        )
        numbers = done + 1 + np.arange(len(holes.turns))[None]
        done += len(holes.turns)
        yield {
            "hole": numbers,
            "seat": seats,
            "order": (seats - holes.first) % players + 1,
            **statistics,
        }


def _decision_table(run: SeriesRun, n_holes: int) -> pd.DataFrame:
    """Play a run's first holes again, and return a row for each decision."""
    expected = 2 * n_holes * run.totals.estimate("turns", 0).value
    if expected > MOST_DECISIONS:
        raise ArgumentError(
            f"{n_holes:,} holes have about {expected:,.0f} decisions, and the limit is "
            f"{MOST_DECISIONS:,}. Ask for the first few, as in decisions(n_holes=10_000)."
        )
    kept = np.concatenate([each.scores for each in run.batches], axis=1) if run.batches else None
    parts = []
    for batch in run.series.decisions(n_holes):
        scores = batch.holes.scores
        if kept is not None and (kept[:, batch.start :][:, : scores.shape[1]] != scores).any():
            raise BotError(
                "The holes went differently when they were played again to note the decisions. "
                "A bot must choose by what it is given, and take any random numbers from `rng`."
            )
        parts.append(_decision_rows(batch, run.series.names))
    return pd.concat(parts, ignore_index=True)


def _decision_rows(batch: DecisionBatch, names: Sequence[str]) -> pd.DataFrame:
    start, holes, views, moves = batch
    rules, raw, bots = views.rules, views.raw, pd.Categorical(pd.Index(names))
    read = [read_option(move)[0] for move in views.moves]
    actions = pd.Categorical([move.action for move in read])
    slots = pd.Categorical([move.slot for move in read], rules.slots)
    faces = [Slot(card, seen) for seen in SEEN for card in (None, *map(Card, rules.kinds))]
    cards = pd.Categorical(list(map(str, faces)))
    cells = raw.seen * np.int8(len(rules.kinds) + 1) + raw.kinds + 1
    statistics = dict(zip(HOLE_STATISTICS, hole_statistics(holes), strict=True))
    return pd.DataFrame(
        {
            "hole": (raw.hole + 1).astype(np.int32),
            "seat": raw.seat.astype(np.int16),
            "bot": bots.take(raw.seat),
            "round": raw.round.astype(np.int16),
            "stage": _named(raw.stage, STAGES),
            "top": _named(raw.top, rules.kinds),
            "hand": _named(raw.hand, rules.kinds),
            "move": _named(moves, views.moves),
            "action": actions.take(moves),
            "slot": slots.take(moves),
            "face_down": (~views.face_up[:, 0]).sum(axis=1, dtype=np.int16),
            "last_turn": (raw.ended_by != NONE) | (raw.round == rules.round_limit),
            **{
                f"{grid}:{slot}" if grid else slot: cards.take(cells[:, grid, at])
                for grid in range(rules.players)
                for at, slot in enumerate(rules.slots)
            },
            **{
                statistic: statistics[statistic][raw.seat, raw.hole - start].astype(np.int32)
                for statistic in ("score", "net")
            },
        }
    )


def _named(codes: npt.NDArray[np.integer], names: Sequence[str]) -> pd.Categorical[str]:
    return pd.Categorical.from_codes(codes, pd.Index(names))  # NONE is pandas' code for NaN too.
