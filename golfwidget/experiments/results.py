"""`simulate` and its `Results`, with what all experiments share: the run, and how it is shown."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from copy import copy
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Final, TypeVar

import numpy as np
import numpy.typing as npt
import pandas as pd

from golfwidget.display.host import ProgressBar
from golfwidget.display.numbers import rate_margin
from golfwidget.display.result import Displayable
from golfwidget.display.sheet import Columns, Words
from golfwidget.engine.arguments import Seed, listed, one_of, read_seed
from golfwidget.engine.cards import GONE_SLOT, Card, Slot
from golfwidget.engine.errors import ArgumentError, BotError
from golfwidget.engine.moves import read_option
from golfwidget.engine.players import BotLike, distinct_names
from golfwidget.engine.rule_fields import extra_name
from golfwidget.engine.rules import Rules
from golfwidget.experiments.measures import (
    OUTCOMES,
    STATISTICS,
    WHOLE_TABLE,
    Trials,
    UnfinishedMatch,
    centred_net,
    hole_statistics,
    net_points,
    written,
)
from golfwidget.experiments.series import (
    DecisionBatch,
    HoleSeries,
    play_together,
    read_holes,
    teach_champion,
)
from golfwidget.experiments.totals import WITH_HISTOGRAM, RunningTotals, as_columns, group_count
from golfwidget.kernel.playouts import Holes
from golfwidget.kernel.threads import ExecutorLike
from golfwidget.policies.views import NONE, SEEN, STAGES

if TYPE_CHECKING:
    import altair as alt

AnyReport = TypeVar("AnyReport", bound="Report")

DEFAULT_SEATS: Final = ("math", "house")
MOST_DECISIONS: Final = 20_000_000
MOST_ROWS = 50_000_000
_SHARE: Final = ("share", "share_margin")


class SeriesRun(RunningTotals):
    """A series, and the totals of the holes that have been played of it."""

    def __init__(self, series: HoleSeries, groups: int) -> None:
        super().__init__(series.rules, groups)
        self.series = series
        self.kept: tuple[Holes, ...] = ()

    def add(self, holes: Holes) -> None:
        """Add the next holes, and keep them too unless they are quick to play again."""
        super().add(holes)
        if not self.series.is_repeatable:
            self.kept += (holes,)

    def holes(self) -> Iterable[Holes]:
        """Return the holes in batches."""
        return self.kept or (holes for _, holes in play_together([self.series], self.n_holes))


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
    runs = [SeriesRun(series, groups) for series in all_series]
    in_step: list[SeriesRun] = []  # The runs as they last stood with equally many holes.
    try:
        teach_champion(all_series, progress=progress)
        with (
            ProgressBar(n_holes * len(runs), "holes", wanted=progress) as bar,
            closing(play_together(all_series, n_holes, executor)) as batches,
        ):
            for index, holes in batches:
                runs[index].add(holes)
                bar.advance(len(holes.turns))
                if index == len(runs) - 1:
                    in_step = list(map(copy, runs))
    except KeyboardInterrupt:
        if not in_step:
            raise _interrupt("Stopped before there were any results.") from None
        message = (
            f"Stopped after {in_step[0].n_holes:,} of {n_holes:,} holes. "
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
    """An experiment's result, which shows itself as a caption over tables."""

    def __init__(self, runs: Sequence[SeriesRun], holes: str) -> None:
        """`holes` follows their number in the caption, as in "holes a variant"."""
        self.n_holes, self.seed = runs[0].n_holes, runs[0].series.seed
        with_extra = [run.series for run in runs if run.rules.extra is not None]
        bots = dict.fromkeys(p.built_in for s in with_extra for p in s.players if p.is_compiled)
        rules = dict.fromkeys(extra_name(series.rules.extra) for series in with_extra)
        blind = f"; {listed(bots, 'and')} cannot see the rule {listed(rules)}" if bots else ""
        decks = deck_words(run.rules for run in runs)
        self._caption = f"{self.n_holes:,} {holes}, played with {decks}; 95% margins{blind}"

    def _tables(self) -> list[pd.DataFrame]:
        """Return the tables to show."""
        raise NotImplementedError

    def _parts(self) -> list[Words | Columns]:
        tables = (Columns(list(t.columns), t.to_numpy().tolist()) for t in self._tables())
        return [Words(self._caption), *tables]

    def __repr__(self) -> str:
        return "\n\n".join([self._caption, *(t.to_string(index=False) for t in self._tables())])


def readable(frame: pd.DataFrame, labels: Sequence[str], statistics: Sequence[str]) -> pd.DataFrame:
    """Keep the label columns, and write each statistic together with its margin."""
    return frame[list(labels)].assign(
        **{statistic: written(frame, statistic) for statistic in statistics}
    )


def summary_tables(summary: pd.DataFrame, *labels: str) -> list[pd.DataFrame]:
    """Return a summary's main statistics: each seat's, and then the whole table's."""
    own = ["score", centred_net(summary["seat"].max() + 1), "win", "shared_win", "match_win"]
    return [
        readable(summary, [*labels, "seat", "bot"], own),
        readable(summary[summary["seat"] == 0], [*labels, "deck_count"], WHOLE_TABLE),
    ]


def deck_words(all_rules: Iterable[Rules]) -> str:
    """Say how many decks are used, as in "1 deck" or "1 or 2 decks"."""
    counts = sorted({rules.deck_count for rules in all_rules})
    return f"{listed(map(str, counts))} deck{'s' * (counts != [1])}"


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
        self._run, self.rules, self.bots = run, run.rules, run.series.names

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row per seat."""
        return pd.DataFrame(
            {"seat": seat, "bot": bot, **as_columns(self._run.estimates(STATISTICS, seat))}
            for seat, bot in enumerate(self.bots)
        ).assign(deck_count=self.rules.deck_count)

    @cached_property
    def by_order(self) -> pd.DataFrame:
        """A row per place in the turn order, whoever sat there: `order` 1 has the first turn."""
        estimates = partial(self._run.estimates, OUTCOMES, in_turn_order=True)
        return pd.DataFrame(
            {"order": at + 1, **as_columns(estimates(at))} for at in range(self.rules.players)
        )

    @cached_property
    def by_hole(self) -> pd.DataFrame:
        """A row per hole and seat. Holes that were not kept are played again."""
        return long_table([self._run], "hole")[0]

    @cached_property
    def by_match(self) -> pd.DataFrame:
        """A row per match and seat. `margin` is the seat's `total` less the lowest other one."""
        return long_table([self._run], "match")[0]

    @cached_property
    def leading(self) -> pd.DataFrame:
        """A row per seat and number of `holes`: the `share` of matches in which it then led alone.

        A match that ended sooner counts for its winner.
        """
        rows = [
            (seat, self.bots[seat], at + 1, *_share(int(led), self._run.n_matches))
            for (seat, at), led in np.ndenumerate(self._run.leads)
        ]
        return pd.DataFrame(rows, columns=["seat", "bot", "holes", *_SHARE])

    def decisions(self, n_holes: int | None = None) -> pd.DataFrame:
        """A row per move of the first `n_holes`, or of all: what the bot knew, and what it did.

        The holes are played again. The bot's own slots are `A1` and so on, and the next player's
        are `1:A1`. `score` and `net` are how the hole ended for the bot.
        """
        return _decision_table(self._run, min(read_holes(n_holes, self.n_holes), self.n_holes))

    def distribution(self, statistic: str = "score") -> pd.DataFrame:
        """How often each seat had each `"score"`, or each `"net"`: a row per seat and value."""
        statistic = one_of("The statistic", statistic, WITH_HISTOGRAM)
        lowest, counts = self._run.histograms[statistic]
        seen = np.flatnonzero(counts.any(axis=0))
        rows = [
            (seat, bot, lowest + at, counts[seat, at], *_share(counts[seat, at], self.n_holes))
            for seat, bot in enumerate(self.bots)
            for at in range(seen[0], seen[-1] + 1)
        ]
        return pd.DataFrame(rows, columns=["seat", "bot", statistic, "holes", *_SHARE])

    def chart(self, statistic: str = "score") -> alt.TopLevelMixin:
        """Draw each seat's distribution of `"score"` or `"net"`, or one of two other charts.

        `"holes"` is each seat's chance of leading as a match goes on, and `"order"` is what going
        first is worth.
        """
        from golfwidget.experiments import charts

        statistic = one_of("The statistic", statistic, [*WITH_HISTOGRAM, "holes", "order"])
        names, matches = distinct_names(self.bots), self._run.n_matches
        if statistic == "order":
            return charts.order_chart(self.by_order, self.bots, self._caption)
        if statistic != "holes":
            shares = self.distribution(statistic)
            return charts.distribution_chart(shares, self.summary, statistic, names, self._caption)
        if not matches:
            raise ArgumentError(f"No match was finished in {self.n_holes} holes. Raise n_holes.")
        return charts.leading_chart(self.leading, names, f"{matches:,} matches in {self._caption}")

    def _tables(self) -> list[pd.DataFrame]:
        return summary_tables(self.summary)


def _share(count: int, total: float) -> tuple[float, float]:
    total = total or np.nan
    return count / total, rate_margin(count / total, total)


def long_table(runs: Sequence[SeriesRun], by: str) -> tuple[pd.DataFrame, list[int]]:
    """Return a row per seat and "hole" or "match" of each run in turn, and each run's row count."""
    sizes = [run.rules.players * (run.n_holes if by == "hole" else run.n_matches) for run in runs]
    if (rows := sum(sizes)) > MOST_ROWS:
        raise ArgumentError(
            f"by_{by} would have {rows:,} rows, and the limit is {MOST_ROWS:,}. "
            "Use summary or distribution(), or simulate fewer holes."
        )
    bots = pd.CategoricalDtype(sorted({name for run in runs for name in run.series.names}))
    columns: dict[str, Any] = {}  # They are filled in place, so that the table is held only once.
    start = 0
    for run in runs:
        codes, done = pd.Categorical(run.series.names, dtype=bots).codes[:, None], 0
        for batch in (_hole_batches if by == "hole" else _match_batches)(run):
            players, count = batch["win"].shape
            numbers = done + np.arange(1, count + 1, dtype=np.int32)
            seats = np.arange(players, dtype=np.int16)[:, None]
            for name, values in ({by: numbers, "seat": seats, "bot": codes} | batch).items():
                column = columns.setdefault(name, np.empty(rows, values.dtype))
                column[start : start + count * players].reshape(count, players).T[:] = values
            start, done = start + count * players, done + count
    columns["bot"] = pd.Categorical.from_codes(columns["bot"], dtype=bots)
    return pd.DataFrame(columns, copy=False), sizes


def _hole_batches(run: SeriesRun) -> Iterator[Trials]:
    players = run.rules.players
    for holes in run.holes():
        batch = {"order": (np.arange(players, dtype=np.int16)[:, None] - holes.first) % players + 1}
        for name, values in hole_statistics(holes).items():
            # Points are wide enough to square, and no wider: a row takes 33 bytes.
            batch[name] = values if values.dtype == bool else values.astype(np.int32)
        del batch["finisher_lost"]
        yield batch | {"net_vs_average": batch["net_vs_average"] / (players - 1)}


def _match_batches(run: SeriesRun) -> Iterator[Trials]:
    unfinished = UnfinishedMatch.first(run.rules)
    for holes in run.holes():
        matches, unfinished = unfinished.plus(holes)
        lengths, totals = matches.holes.astype(np.int16), matches.standings[:, -1]
        margin = net_points(totals)
        yield {"holes": lengths, "total": totals, "win": margin < 0, "margin": margin}


def _decision_table(run: SeriesRun, n_holes: int) -> pd.DataFrame:
    """Play a run's first holes again, and return a row for each decision."""
    expected = 2 * n_holes * run.estimates(["turns"], 0)["turns"].value
    if expected > MOST_DECISIONS:
        raise ArgumentError(
            f"{n_holes:,} holes have about {expected:,.0f} decisions, and the limit is "
            f"{MOST_DECISIONS:,}. Ask for the first few, as in decisions(n_holes=10_000)."
        )
    kept = np.concatenate([each.scores for each in run.kept]) if run.kept else None
    parts = []
    for batch in run.series.decisions(n_holes):
        scores = batch.holes.scores
        if kept is not None and (kept[batch.start :][: len(scores)] != scores).any():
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
    cards = pd.Categorical(list(map(str, faces + [GONE_SLOT] * rules.clear)))
    cells = raw.seen * np.int8(len(rules.kinds) + 1) + raw.kinds + 1
    cells[views.gone] = len(faces)
    statistics = hole_statistics(holes)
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
