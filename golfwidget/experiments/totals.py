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
from typing import Final, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from golfwidget.display.numbers import Unit, estimate_text, points_jump, rate_margin, sample_margin
from golfwidget.engine.arguments import one_of
from golfwidget.engine.rules import Rules
from golfwidget.experiments.series import Integers, Scorecards


class Statistic(NamedTuple):
    """How one column of a summary is shown."""

    title: str
    unit: Unit
    better: int = 0  # 1 if more is better, and −1 if less is.


HOLE_STATISTICS: Final = {
    "score": Statistic("Score", "points", -1),
    "net": Statistic("Net points", "net", -1),
    "net_vs_average": Statistic("Net points against the average", "net", -1),
    "win": Statistic("Holes won", "rate", 1),
    "shared_win": Statistic("Holes shared", "rate"),
    "first": Statistic("First turns", "rate"),
    "ended": Statistic("Holes ended", "rate"),
    "turns": Statistic("Turns a hole", "points"),
}
MATCH_STATISTICS: Final = {
    "match_win": Statistic("Matches won", "rate", 1),
    "match_shared_win": Statistic("Matches shared", "rate"),
}
STATISTICS: Final = HOLE_STATISTICS | MATCH_STATISTICS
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
    """The sums of several statistics, for several players, over `count` trials."""

    count: int
    by_group: NDArray[np.int64]  # By statistic, player and group.
    squares: NDArray[np.int64]  # By statistic and player.

    @classmethod
    def zero(cls, statistics: int, players: int, groups: int) -> GroupSums:
        """The sums before any trial."""
        shape = (statistics, players)
        return cls(0, np.zeros((*shape, groups), np.int64), np.zeros(shape, np.int64))

    def plus(self, trials: Integers) -> GroupSums:
        """Add the next trials, given by statistic, player and trial."""
        count, groups = trials.shape[-1], self.by_group.shape[-1]
        before = self.count % groups
        aligned = np.pad(trials, [(0, 0), (0, 0), (before, -(before + count) % groups)])
        by_group = aligned.reshape(*trials.shape[:2], -1, groups).sum(axis=2, dtype=np.int32)
        squares = np.einsum("fpt,fpt->fp", trials, trials, dtype=np.int64)
        return GroupSums(self.count + count, self.by_group + by_group, self.squares + squares)

    def estimate(
        self, statistic: int, player: int, *, rate: bool, jump: float, divisor: int = 1
    ) -> Estimate:
        """One statistic's mean for one player. It is NaN where there were too few trials."""
        count, groups = self.count, self.by_group.shape[-1]
        if count == 0:
            return Estimate(math.nan, math.nan, 0, jump, np.zeros(0))
        sums = self.by_group[statistic, player, :count]
        total = int(sums.sum())
        sizes = count // groups + (np.arange(len(sums)) < count % groups)
        deviations = (sums - sizes * (total / count)) / count / divisor
        if rate:
            margin = rate_margin(total / count, count)
        elif count == 1:
            margin = math.nan
        else:
            spread = count * int(self.squares[statistic, player]) - total**2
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

    The sums hold every player twice: by seat, and then by place in the turn order. `plus` returns
    a new value, so an interrupt cannot leave the totals half updated.
    """

    rules: Rules
    holes: GroupSums
    matches: GroupSums
    histograms: Histograms
    next_match: int  # The hole at which the unfinished match starts, or will start.
    unfinished_match: Integers  # Its scores so far, by seat and hole.

    @classmethod
    def empty(cls, rules: Rules, groups: int) -> RunningTotals:
        """Return the totals before any hole."""
        players = rules.players
        return cls(
            rules,
            holes=GroupSums.zero(len(HOLE_STATISTICS), 2 * players, groups),
            matches=GroupSums.zero(len(MATCH_STATISTICS), 2 * players, groups),
            histograms=Histograms(0, np.zeros((len(WITH_HISTOGRAM), players, 0), np.int64)),
            next_match=0,
            unfinished_match=np.zeros((players, 0), np.int16),
        )

    def plus(self, holes: Scorecards) -> RunningTotals:
        """Return the totals with the series' next holes added."""
        by_seat = hole_statistics(holes)
        statistics = np.concatenate([by_seat, hole_statistics(holes.in_turn_order())], axis=1)
        matches, next_match, unfinished = self._matches_with(holes.scores)
        return RunningTotals(
            self.rules,
            self.holes.plus(statistics),
            matches,
            self.histograms.plus(
                by_seat[[list(HOLE_STATISTICS).index(name) for name in WITH_HISTOGRAM]]
            ),
            next_match,
            unfinished,
        )

    def _matches_with(self, new_scores: Integers) -> tuple[GroupSums, int, Integers]:
        passed_over = max(0, self.next_match - self.holes.count)
        scores = np.concatenate([self.unfinished_match, new_scores[:, passed_over:]], axis=1)
        starts, totals = split_matches(scores, self.rules.holes, self.rules.play_to)
        # The first turn moves on one seat a hole, so a match's opener follows from where it starts.
        openers = self.next_match + starts[:-1]
        seats_in_order = (openers + np.arange(len(scores))[:, None]) % len(scores)
        in_order = np.take_along_axis(totals, seats_in_order, axis=0)
        statistics = np.concatenate([match_statistics(totals), match_statistics(in_order)], axis=1)
        used = int(starts[-1])
        return self.matches.plus(statistics), self.next_match + used, scores[:, used:].copy()

    def estimate(self, statistic: str, player: int, *, in_turn_order: bool = False) -> Estimate:
        """The mean of a statistic for a seat, or for a place in the turn order, counted from 0."""
        players = self.rules.players
        sums, names = (
            (self.matches, MATCH_STATISTICS)
            if statistic in MATCH_STATISTICS
            else (self.holes, HOLE_STATISTICS)
        )
        return sums.estimate(
            list(names).index(statistic),
            player + players if in_turn_order else player,
            rate=STATISTICS[statistic].unit == "rate",
            jump=jump(statistic, self.rules),
            divisor=divisor(statistic, players),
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


def hole_statistics(holes: Scorecards) -> Integers:
    """Measure HOLE_STATISTICS, as an array by statistic, seat and hole.

    `net_vs_average` stays multiplied by the number of opponents: see `divisor`.
    """
    scores = holes.scores
    if len(scores) * (int(scores.max()) - int(scores.min())) > np.iinfo(np.int16).max:
        scores = scores.astype(np.int32)  # Only the wildest rules need it, and it is slower.
    seats = np.arange(len(scores), dtype=np.int16)[:, None]
    net = net_points(scores)
    statistics = {
        "score": scores,
        "net": net,
        "net_vs_average": len(scores) * scores - scores.sum(axis=0, dtype=scores.dtype),
        "win": net < 0,
        "shared_win": net == 0,
        "first": holes.first == seats,
        "ended": holes.ended_by == seats,
        "turns": np.broadcast_to(holes.turns, scores.shape),
    }
    return np.stack([statistics[name] for name in HOLE_STATISTICS])


def match_statistics(totals: NDArray[np.int64]) -> Integers:
    """Measure MATCH_STATISTICS from each seat's match totals."""
    net = net_points(totals)
    return np.stack([net < 0, net == 0]).astype(np.int16)


def divisor(statistic: str, players: int) -> int:
    """Return what a statistic's whole numbers must be divided by."""
    return players - 1 if statistic == "net_vs_average" else 1


def jump(statistic: str, rules: Rules) -> int:
    """How far a rare event, which a short run may have missed, can move a statistic in one hole."""
    if statistic == "turns":
        return 0 if rules.ending == "rounds" else 2 * rules.players
    return 1 if STATISTICS[statistic].unit == "rate" else points_jump(rules)


def net_points(scores: NDArray[np.signedinteger]) -> NDArray[np.signedinteger]:
    """Each row less the lowest of the other rows.

    >>> net_points(np.array([[3, 7], [5, 7], [9, 8]])).tolist()
    [[-2, 0], [2, 0], [6, 1]]
    """
    best_rival = [np.delete(scores, seat, axis=0).min(axis=0) for seat in range(len(scores))]
    net: NDArray[np.signedinteger] = scores - np.stack(best_rival)
    return net


def split_matches(
    scores: Integers, holes: int, play_to: int | None
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Find where each complete match starts, and each seat's total in it.

    Returns:
        The starts, ending with that of the next match, and the totals by seat and match.

    >>> starts, totals = split_matches(np.array([[1, 9, 7, 2, 2, 2], [3, 3, 7, 1, 1, 1]]), 3, 10)
    >>> starts.tolist(), totals.tolist()
    ([0, 3, 6], [[10, 6], [6, 3]])
    """
    players, count = scores.shape
    running = np.zeros((players, count + 1), np.int64)
    np.cumsum(scores, axis=1, out=running[:, 1:])
    if play_to is None:
        stride = _stride(holes, players)
        starts = stride * np.arange((count - holes) // stride + 2)
        stops = starts[:-1] + holes
    else:
        stop_from = _stops(running, holes, play_to).tolist()
        chain = [0]
        while (start := chain[-1]) < count and stop_from[start] <= count:
            chain.append(start + _stride(stop_from[start] - start, players))
        starts = np.array(chain)
        stops = np.array([stop_from[start] for start in chain[:-1]], np.int64)
    return starts, running[:, stops] - running[:, starts[:-1]]


def _stride(length: int, players: int) -> int:
    """How many holes after this match's start the next one starts.

    A few holes may be skipped, so that the seats take turns to open a match. Otherwise seat 0 would
    open every 18-hole match for two, and its bot's strength would look like the opener's advantage.
    """
    while math.gcd(length, players) > 1:
        length += 1
    return length


def _stops(running: NDArray[np.int64], holes: int, play_to: int) -> NDArray[np.int64]:
    """Where a match would stop if it started at each hole; past the end if it is unfinished."""
    starts = np.arange(running.shape[1])
    stops = starts + holes
    for length in range(1, min(holes, len(starts))):
        reached = (running[:, length:] - running[:, :-length]).max(axis=0) >= play_to
        still_playing = stops[:-length] == starts[:-length] + holes
        if not still_playing.any():
            break
        stops[:-length][reached & still_playing] -= holes - length
    return stops


def read_statistic(name: str, choices: Collection[str]) -> str:
    """Check the name of a statistic."""
    return one_of("The statistic", name, choices)


def written(frame: pd.DataFrame, statistic: str) -> list[str]:
    """Write each value in a statistic's column with its margin."""
    pairs = zip(frame[statistic], frame[f"{statistic}_margin"], strict=True)
    return [estimate_text(*pair, STATISTICS[statistic].unit) for pair in pairs]
