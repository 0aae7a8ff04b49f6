"""The running totals from which an experiment's estimates and their margins come.

Two variants that share deals are correlated, so the margin of their difference needs more than
each one's variance. To find it without keeping every hole, hole `k` is added to group `k % groups`.
The groups are independent, and hold the same holes in every variant, so the spread of their
differences gives the margin. This is the method of batch means.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfwidget.display.numbers import points_jump, rate_margin, sample_margin
from golfwidget.engine.rules import Rules
from golfwidget.experiments.measures import (
    STATISTICS,
    UnfinishedMatch,
    hole_statistics,
    match_statistics,
    net_points,
)
from golfwidget.kernel.playouts import Holes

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


class Estimate(NamedTuple):
    """The mean of some trials, with its 95% margin. Either is NaN with too few."""

    value: float
    margin: float
    trials: int
    jump: float  # How far one rare event could move a trial.
    deviations: NDArray[np.float64]  # Each group's share of the mean's error, for `combine`.


class GroupSums(NamedTuple):
    """One statistic's sums, with a row for each player."""

    trials: int
    by_group: NDArray[np.int64]
    squares: NDArray[np.int64]

    def plus(self, values: NDArray[Any]) -> GroupSums:
        """Add the next values, given by player and trial."""
        (players, count), groups = values.shape, self.by_group.shape[1]
        before = self.trials % groups
        aligned = np.zeros((players, (before + count) // groups + 1, groups), values.dtype)
        aligned.reshape(players, -1)[:, before : before + count] = values
        sums = aligned.sum(axis=1, dtype=np.int32)
        is_rate = values.dtype == bool  # Its margin needs no squares.
        squares = 0 if is_rate else np.einsum("pt,pt->p", values, values, dtype=np.int64)
        return GroupSums(self.trials + count, self.by_group + sums, self.squares + squares)


class Histogram(NamedTuple):
    """How often each seat had each number of points, from the `lowest` up."""

    lowest: int
    counts: NDArray[np.int64]

    def plus(self, points: NDArray[Any]) -> Histogram:
        """Count the next holes, given by seat and hole."""
        lowest = min(self.lowest, int(points.min()))
        above = max(0, int(points.max()) + 1 - self.lowest - self.counts.shape[1])
        counts = np.pad(self.counts, [(0, 0), (self.lowest - lowest, above)])
        more = [np.bincount(own - lowest, minlength=counts.shape[1]) for own in points]
        return Histogram(lowest, counts + more)


class RunningTotals:
    """Sums and counts whose size does not depend on the number of holes."""

    def __init__(self, rules: Rules, groups: int) -> None:
        self.rules, self._unfinished = rules, UnfinishedMatch.first(rules)
        self.n_holes = self.n_matches = 0
        nothing = GroupSums(0, np.zeros((1, groups), np.int64), np.zeros(1, np.int64))
        self._by_seat = self._by_order = dict.fromkeys(STATISTICS, nothing)
        # By seat and holes played: the matches in which it led alone.
        self.leads = np.zeros((rules.players, 1), np.int64)
        self.histograms = dict.fromkeys(WITH_HISTOGRAM, Histogram(0, np.zeros_like(self.leads)))

    def add(self, holes: Holes) -> None:
        """Add the next holes. No array is changed in place, so a shallow copy stays as it was."""
        matches, self._unfinished = self._unfinished.plus(holes)
        self.n_holes += len(holes.turns)
        self.n_matches += len(matches.holes)
        by_seat = hole_statistics(holes) | match_statistics(matches)
        by_order = hole_statistics(holes, in_turn_order=True)
        by_order |= match_statistics(matches, in_turn_order=True)
        self._by_seat = {name: sums.plus(by_seat[name]) for name, sums in self._by_seat.items()}
        self._by_order = {name: sums.plus(by_order[name]) for name, sums in self._by_order.items()}
        self.histograms = {name: each.plus(by_seat[name]) for name, each in self.histograms.items()}
        leads = (net_points(matches.standings) < 0).sum(axis=2)
        # A match that is over keeps its winner, so the last column stands for any later ones.
        played = np.arange(max(self.leads.shape[1], leads.shape[1]))
        self.leads = self.leads.take(played, 1, mode="clip") + leads.take(played, 1, mode="clip")

    def estimates(
        self, statistics: Iterable[str], player: int, *, in_turn_order: bool = False
    ) -> dict[str, Estimate]:
        """Return the means for a seat, or for a place in the turn order counted from 0."""
        sums = self._by_order if in_turn_order else self._by_seat
        return {name: self._estimate(name, sums[name], player) for name in statistics}

    def _estimate(self, statistic: str, all_sums: GroupSums, player: int) -> Estimate:
        trials, by_group, squares = all_sums
        row, groups = player % len(by_group), by_group.shape[1]
        sums, rare = by_group[row, :trials], jump(statistic, self.rules)
        sizes = trials // groups + (np.arange(len(sums)) < trials % groups)
        if statistic == "finisher_lost":  # Only the holes that someone ended count.
            sizes = self._by_seat["ended"].by_group.sum(axis=0)[:trials]
        total, count = int(sums.sum()), int(sizes.sum())
        if count == 0:
            return Estimate(math.nan, math.nan, 0, rare, np.zeros(0))
        divisor, margin = self.rules.players - 1 if statistic == "net_vs_average" else 1, math.nan
        if STATISTICS[statistic].unit == "rate":
            margin = rate_margin(total / count, count)
        elif count > 1:
            spread = count * int(squares[row]) - total**2
            margin = sample_margin(spread / count / (count - 1) / divisor**2, count, rare)
        deviations = (sums - sizes * (total / count)) / count / divisor
        return Estimate(total / count / divisor, margin, count, rare, deviations)


def combine(estimates: Sequence[Estimate], weights: Sequence[float]) -> Estimate:
    """A weighted sum of estimates, such as a difference, with a margin that allows for pairing."""
    value = 0.0
    groups = [len(estimate.deviations) for estimate in estimates]
    deviations = np.zeros(max(groups))
    for estimate, weight in zip(estimates, weights, strict=True):
        value += weight * estimate.value
        deviations[: len(estimate.deviations)] += weight * estimate.deviations
    trials = min(estimate.trials for estimate in estimates)
    # Sides that never differed in this sample still might, rarely.
    rare = max(estimate.jump for estimate in estimates)
    fewest, margin = min(groups), math.nan
    if fewest > 1:
        # Each group stands as one value, in which a single trial has only its share.
        variance = float(deviations @ deviations) * fewest**2 / (fewest - 1)
        margin = sample_margin(variance, fewest, rare * fewest / trials)
    return Estimate(value, margin, trials, rare, deviations)


def as_columns(estimates: Mapping[str, Estimate]) -> dict[str, float]:
    """A DataFrame's row: each statistic, followed by its margin."""
    row: dict[str, float] = {}
    for statistic, estimate in estimates.items():
        row |= {statistic: estimate.value, f"{statistic}_margin": estimate.margin}
    return row


def jump(statistic: str, rules: Rules) -> int:
    """How far a rare event, which a short run may have missed, can move one hole or match."""
    if statistic == "match_holes":
        return 0 if rules.play_to is None else 2
    if statistic == "turns":
        return 0 if rules.ending == "rounds" else 2 * rules.players
    return 1 if STATISTICS[statistic].unit == "rate" else points_jump(rules)
