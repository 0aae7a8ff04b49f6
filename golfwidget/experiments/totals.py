"""What an experiment measures, and the running totals from which its estimates and margins come.

Every statistic is a whole number in each hole, so sums are exact in whatever order they are added.

Two variants that share deals are correlated, so the margin of their difference needs more than
each one's variance. To find it without keeping every hole, hole `k` is added to group `k % groups`.
The groups are independent, and hold the same holes in every variant, so the spread of their
differences gives the margin. This is the method of batch means.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, Final, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from golfwidget.display.numbers import Unit, estimate_text, points_jump, rate_margin, sample_margin
from golfwidget.engine.arguments import one_of
from golfwidget.engine.rules import Rules
from golfwidget.experiments.matches import Matches, UnfinishedMatch, net_points
from golfwidget.experiments.series import Integers, Scorecards

Trials = dict[str, NDArray[Any]]
"""Each statistic's values by seat and trial. One for the whole table has a single row."""


class Statistic(NamedTuple):
    """How one column of a summary is shown."""

    title: str
    unit: Unit
    better: int = 0  # 1 if more is better, and −1 if less is.


HOLE_STATISTICS: Final = {
    "score": Statistic("Score a hole", "points", -1),
    "net": Statistic("Net points", "net", -1),
    "net_vs_average": Statistic("Points above the rivals’ average", "net", -1),
    "win": Statistic("Holes won", "rate", 1),
    "shared_win": Statistic("Holes shared", "rate"),
    "first": Statistic("First turns", "rate"),
    "ended": Statistic("Holes ended", "rate"),
    "turns": Statistic("Turns a hole", "points"),
}
STATISTICS: Final = HOLE_STATISTICS | {
    "match_win": Statistic("Matches won", "rate", 1),
    "match_shared_win": Statistic("Matches shared", "rate"),
    "match_holes": Statistic("Holes a match", "points"),
    "comeback": Statistic("Wins from last at half-way", "rate"),
    "finisher_lost": Statistic("Holes lost by the finisher", "rate"),
}
WHOLE_TABLE: Final = ("turns", "match_holes", "comeback", "finisher_lost")  # Alike for all seats.
OUTCOMES: Final = tuple(name for name in STATISTICS if name != "first")  # That one just rotates.
WITH_HISTOGRAM: Final = ("score", "net")

# Primes, so that the first turn rotates within each group whatever the number of players. The
# first gives a paired margin to within about 3% of itself, and the last to within 18%.
GROUP_COUNTS = (2039, 1021, 509, 251, 127, 61)
MOST_BYTES = 40_000_000


def group_count(seats: int) -> int:
    """Return the most groups that fit in memory, given the seats at all an experiment's tables."""
    bytes_a_group = 8 * 2 * seats * len(STATISTICS)
    affordable = (groups for groups in GROUP_COUNTS if groups * bytes_a_group <= MOST_BYTES)
    return next(affordable, GROUP_COUNTS[-1])


@dataclass(frozen=True)
class Estimate:
    """The mean of `count` trials, with its 95% margin."""

    value: float
    margin: float
    count: int
    jump: float
    """How far one rare event could move a trial."""
    deviations: NDArray[np.float64]
    """Each group's contribution to the error of the mean, for `combine`."""


@dataclass(frozen=True)
class GroupSums:
    """One statistic's sums over `count` trials, with a row for each player."""

    count: int
    by_group: NDArray[np.int64]
    squares: NDArray[np.int64]

    @classmethod
    def zero(cls, groups: int) -> GroupSums:
        """The sums before any trial, for any number of players."""
        return cls(0, np.zeros((1, groups), np.int64), np.zeros(1, np.int64))

    def plus(self, trials: NDArray[Any]) -> GroupSums:
        """Add the next trials, given by player and trial."""
        (players, count), groups = trials.shape, self.by_group.shape[1]
        before = self.count % groups
        aligned = np.zeros((players, (before + count) // groups + 1, groups), trials.dtype)
        aligned.reshape(players, -1)[:, before : before + count] = trials
        sums = aligned.sum(axis=1, dtype=np.int32)
        is_rate = trials.dtype == bool  # Its margin needs no squares.
        squares = 0 if is_rate else np.einsum("pt,pt->p", trials, trials, dtype=np.int64)
        return GroupSums(self.count + count, self.by_group + sums, self.squares + squares)

    def estimate(
        self,
        player: int,
        *,
        rate: bool,
        jump: float,
        divisor: int = 1,
        among: GroupSums | None = None,
    ) -> Estimate:
        """One player's mean, over all trials or those counted in `among`; NaN with too few."""
        row, groups = player % len(self.by_group), self.by_group.shape[1]
        sums = self.by_group[row, : self.count]
        sizes = self.count // groups + (np.arange(len(sums)) < self.count % groups)
        if among:
            sizes = among.by_group.sum(axis=0)[: self.count]
        total, count = int(sums.sum()), int(sizes.sum())
        if count == 0:
            return Estimate(math.nan, math.nan, 0, jump, np.zeros(0))
        deviations = (sums - sizes * (total / count)) / count / divisor
        if rate:
            margin = rate_margin(total / count, count)
        elif count == 1:
            margin = math.nan
        else:
            spread = count * int(self.squares[row]) - total**2
            margin = sample_margin(spread / count / (count - 1) / divisor**2, count, jump)
        return Estimate(total / count / divisor, margin, count, jump, deviations)


@dataclass(frozen=True)
class Histograms:
    """How often each number of points came up, from the `lowest` that has to the highest."""

    lowest: int
    counts: NDArray[np.int64]  # By WITH_HISTOGRAM statistic, seat and points.

    def plus(self, points: Integers) -> Histograms:
        """Count the next holes, given by statistic, seat and hole."""
        lowest = min(self.lowest, int(points.min()))
        end = self.lowest + self.counts.shape[-1]
        above = max(0, int(points.max()) + 1 - end)
        counts = np.pad(self.counts, [(0, 0), (0, 0), (self.lowest - lowest, above)])
        for row in np.ndindex(points.shape[:2]):
            counts[row] += np.bincount(points[row] - lowest, minlength=counts.shape[-1])
        return Histograms(lowest, counts)


@dataclass(frozen=True)
class RunningTotals:
    """Sums and counts whose size does not depend on the number of holes.

    `plus` returns a new value, so an interrupt cannot leave the totals half updated.
    """

    rules: Rules
    sums: Mapping[tuple[str, bool], GroupSums]  # By statistic, and whether in turn order.
    histograms: Histograms
    leads: NDArray[np.int64]  # By seat and holes played: the matches in which it led alone.
    unfinished: UnfinishedMatch

    @classmethod
    def empty(cls, rules: Rules, groups: int) -> RunningTotals:
        """Return the totals before any hole."""
        return cls(
            rules,
            dict.fromkeys(product(STATISTICS, (False, True)), GroupSums.zero(groups)),
            Histograms(0, np.zeros((len(WITH_HISTOGRAM), rules.players, 0), np.int64)),
            np.zeros((rules.players, 1), np.int64),
            UnfinishedMatch.first(rules),
        )

    @property
    def n_holes(self) -> int:
        """How many holes have been added."""
        return self.sums["score", False].count

    @property
    def n_matches(self) -> int:
        """How many whole matches those holes made."""
        return self.sums["match_win", False].count

    def plus(self, holes: Scorecards) -> RunningTotals:
        """Return the totals with the series' next holes added."""
        matches, unfinished = self.unfinished.plus(holes.scores)
        by_seat = hole_statistics(holes) | match_statistics(matches)
        by_order = hole_statistics(holes.in_turn_order()) | match_statistics(
            matches.in_turn_order()
        )
        sums = {
            (name, in_order): so_far.plus((by_order if in_order else by_seat)[name])
            for (name, in_order), so_far in self.sums.items()
        }
        histograms = self.histograms.plus(np.stack([by_seat[name] for name in WITH_HISTOGRAM]))
        # A match that is over keeps its winner, so the last column stands for any later ones.
        played = np.arange(max(self.leads.shape[1], matches.leads.shape[1]))
        old, new = (each.take(played, axis=1, mode="clip") for each in (self.leads, matches.leads))
        return RunningTotals(self.rules, sums, histograms, old + new, unfinished)

    def estimate(self, statistic: str, player: int, *, in_turn_order: bool = False) -> Estimate:
        """The mean of a statistic for a seat, or for a place in the turn order, counted from 0."""
        return self.sums[statistic, in_turn_order].estimate(
            player,
            rate=STATISTICS[statistic].unit == "rate",
            jump=jump(statistic, self.rules),
            divisor=divisor(statistic, self.rules.players),
            among=self.sums["ended", False] if statistic == "finisher_lost" else None,
        )


def combine(estimates: Sequence[Estimate], weights: Sequence[float]) -> Estimate:
    """A weighted sum of estimates, such as a difference, with a margin that allows for pairing."""
    value = 0.0
    groups = [len(estimate.deviations) for estimate in estimates]
    deviations = np.zeros(max(groups))
    for estimate, weight in zip(estimates, weights, strict=True):
        value += weight * estimate.value
        deviations[: len(estimate.deviations)] += weight * estimate.deviations
    count = min(estimate.count for estimate in estimates)
    # Sides that never differed in this sample still might, rarely.
    rare = max(estimate.jump for estimate in estimates)
    fewest, margin = min(groups), math.nan
    if fewest > 1:
        # Each group stands as one value, in which a single trial has only its share.
        variance = float(deviations @ deviations) * fewest**2 / (fewest - 1)
        margin = sample_margin(variance, fewest, rare * fewest / count)
    return Estimate(value, margin, count, rare, deviations)


def as_columns(estimates: Mapping[str, Estimate]) -> dict[str, float]:
    """A DataFrame's row: each statistic, followed by its margin."""
    row: dict[str, float] = {}
    for statistic, estimate in estimates.items():
        row |= {statistic: estimate.value, f"{statistic}_margin": estimate.margin}
    return row


def hole_statistics(holes: Scorecards) -> Trials:
    """Measure each hole. `net_vs_average` is left multiplied by its `divisor`."""
    scores = holes.scores
    if len(scores) * (int(scores.max()) - int(scores.min())) > np.iinfo(np.int16).max:
        scores = scores.astype(np.int32)  # Only the wildest rules need it, and it is slower.
    seats = np.arange(len(scores), dtype=np.int16)[:, None]
    net, ended = net_points(scores), holes.ended_by == seats
    return {
        "score": scores,
        "net": net,
        "net_vs_average": len(scores) * scores - scores.sum(axis=0, dtype=scores.dtype),
        "win": net < 0,
        "shared_win": net == 0,
        "first": holes.first == seats,
        "ended": ended,
        "turns": holes.turns[None],
        "finisher_lost": (ended & (net > 0)).any(axis=0)[None],
    }


def match_statistics(matches: Matches) -> Trials:
    """Measure each match."""
    net, halfway = net_points(matches.totals), matches.halfway
    was_last = (halfway == halfway.max(axis=0)) & (halfway > halfway.min(axis=0))
    return {
        "match_win": net < 0,
        "match_shared_win": net == 0,
        "match_holes": matches.holes[None],
        "comeback": (was_last & (net < 0)).any(axis=0)[None],
    }


def divisor(statistic: str, players: int) -> int:
    """Return what a statistic's whole numbers must be divided by."""
    return players - 1 if statistic == "net_vs_average" else 1


def jump(statistic: str, rules: Rules) -> int:
    """How far a rare event, which a short run may have missed, can move one hole or match."""
    if statistic == "match_holes":
        return 0 if rules.play_to is None else 2
    if statistic == "turns":
        return 0 if rules.ending == "rounds" else 2 * rules.players
    return 1 if STATISTICS[statistic].unit == "rate" else points_jump(rules)


def centred_net(players: int) -> str:
    """Name the kind of net points that is 0 between so many equal players."""
    return "net" if players == 2 else "net_vs_average"


def read_statistic(name: str, choices: Collection[str]) -> str:
    """Check the name of a statistic."""
    return one_of("The statistic", name, choices)


def written(frame: pd.DataFrame, statistic: str) -> list[str]:
    """Write each value in a statistic's column with its margin."""
    pairs = zip(frame[statistic], frame[f"{statistic}_margin"], strict=True)
    return [estimate_text(*pair, STATISTICS[statistic].unit) for pair in pairs]
