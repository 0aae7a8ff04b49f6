"""What an experiment measures in each hole, and in each match that consecutive holes make.

Every statistic is a whole number, so that sums are exact in whatever order they are added.
"""

from __future__ import annotations

import math
from typing import Any, Final, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from golfwidget.display.numbers import Unit, estimate_text
from golfwidget.engine.rules import Rules
from golfwidget.kernel.playouts import Holes

Numbers = NDArray[np.signedinteger]
Trials = dict[str, NDArray[Any]]
"""Each statistic's values by seat and trial. One for the whole table has a single row."""


class Statistic(NamedTuple):
    """How one column of a summary is shown."""

    title: str
    unit: Unit
    better: int = 0  # 1 if more is better, and −1 if less is.


STATISTICS: Final = {
    "score": Statistic("Score a hole", "points", -1),
    "net": Statistic("Net points", "net", -1),
    "net_vs_average": Statistic("Points above the rivals’ average", "net", -1),
    "win": Statistic("Holes won", "rate", 1),
    "shared_win": Statistic("Holes shared", "rate"),
    "first": Statistic("First turns", "rate"),
    "ended": Statistic("Holes ended", "rate"),
    "turns": Statistic("Turns a hole", "points"),
    "match_win": Statistic("Matches won", "rate", 1),
    "match_shared_win": Statistic("Matches shared", "rate"),
    "match_holes": Statistic("Holes a match", "points"),
    "comeback": Statistic("Wins from last at half-way", "rate"),
    "finisher_lost": Statistic("Holes lost by the finisher", "rate"),
}
WHOLE_TABLE: Final = ("turns", "match_holes", "comeback", "finisher_lost")  # Alike for all seats.
OUTCOMES: Final = tuple(name for name in STATISTICS if name != "first")  # That one just rotates.


def centred_net(players: int) -> str:
    """Name the kind of net points that is 0 between so many equal players."""
    return "net" if players == 2 else "net_vs_average"


def written(frame: pd.DataFrame, statistic: str) -> list[str]:
    """Write each value in a statistic's column with its margin."""
    pairs = zip(frame[statistic], frame[f"{statistic}_margin"], strict=True)
    return [estimate_text(*pair, STATISTICS[statistic].unit) for pair in pairs]


def hole_statistics(holes: Holes, *, in_turn_order: bool = False) -> Trials:
    """Measure each hole. `net_vs_average` is left multiplied by the number of rivals."""
    scores, players = holes.scores.T, holes.scores.shape[1]
    if players * (int(scores.max()) - int(scores.min())) > np.iinfo(np.int16).max:
        scores = scores.astype(np.int32)  # Only the wildest rules need it, and it is slower.
    seats = np.arange(players, dtype=np.int16)[:, None]
    if in_turn_order:
        seats = _turn_order(holes.first, players)
        scores = _in_order(scores, seats)
    net, ended = net_points(scores), holes.ended_by == seats
    return {
        "score": scores,
        "net": net,
        "net_vs_average": players * scores - scores.sum(axis=0, dtype=scores.dtype),
        "win": net < 0,
        "shared_win": net == 0,
        "first": holes.first == seats,
        "ended": ended,
        "turns": holes.turns[None],
        "finisher_lost": (ended & (net > 0)).any(axis=0)[None],
    }


def match_statistics(matches: Matches, *, in_turn_order: bool = False) -> Trials:
    """Measure each match."""
    totals, halfway = matches.standings[:, -1], matches.halfway
    was_last = (halfway == halfway.max(axis=0)) & (halfway > halfway.min(axis=0))
    net = net_points(totals)
    comeback = (was_last & (net < 0)).any(axis=0)
    if in_turn_order:
        net = _in_order(net, _turn_order(matches.first, len(net)))
    return {
        "match_win": net < 0,
        "match_shared_win": net == 0,
        "match_holes": matches.holes[None],
        "comeback": comeback[None],
    }


def net_points(scores: Numbers) -> Numbers:
    """Each row less the lowest of the other rows.

    >>> net_points(np.array([[3, 7], [5, 7], [9, 8]])).tolist()
    [[-2, 0], [2, 0], [6, 1]]
    """
    best_rival = [np.delete(scores, seat, axis=0).min(axis=0) for seat in range(len(scores))]
    net: Numbers = scores - np.stack(best_rival)
    return net


def _turn_order(first: Numbers, players: int) -> Numbers:
    """Return the seats, by place in the turn order and trial."""
    seats = np.arange(players, dtype=np.int16)
    return ((seats[:, None] + seats) % players).take(first, axis=1)


def _in_order(by_seat: Numbers, seats: Numbers) -> Numbers:
    """Do as `np.take_along_axis`, which is several times slower."""
    by_place = np.zeros_like(by_seat)
    for seat, row in enumerate(by_seat):
        by_place += row * (seats == seat)
    return by_place


class Matches(NamedTuple):
    """Consecutive matches. The last axis of each array is the match."""

    first: Numbers  # The seat that opened it.
    holes: Numbers
    standings: Numbers  # Each seat's total after 1, 2, 3 ... holes, or else at its end.
    halfway: Numbers  # Each seat's total after half of its holes, rounded down.


class UnfinishedMatch(NamedTuple):
    """The holes that are not yet in a match, by the rules' `holes` and `play_to`."""

    rules: Rules
    scores: Numbers  # By seat and hole.
    number: int = 0  # That of the first of those holes.
    start: int = 0  # Where the match starts, which may be a few holes later: see `_stride`.

    @classmethod
    def first(cls, rules: Rules) -> UnfinishedMatch:
        """Return the match before any hole."""
        return cls(rules, np.zeros((rules.players, 0), np.int16))

    def plus(self, holes: Holes) -> tuple[Matches, UnfinishedMatch]:
        """Return the matches that the next holes complete, and the one that they leave open."""
        scores = np.concatenate([self.scores, holes.scores.T], axis=1)
        players, count = scores.shape
        running = np.zeros((players, count + 1), np.int32)
        np.cumsum(scores, axis=1, out=running[:, 1:])
        starts, lengths, following = _split(running, self.start, self.rules)
        played = np.minimum(np.arange(1, lengths.max(initial=1) + 1)[:, None], lengths)
        before = running.take(starts, axis=1)
        matches = Matches(
            first=(self.number + starts) % players,  # The first turn moves on one seat a hole.
            holes=lengths,
            standings=running.take(starts + played, axis=1) - before[:, None],
            halfway=running.take(starts + lengths // 2, axis=1) - before,
        )
        used = min(following, count)
        rest = scores[:, used:].copy()
        return matches, UnfinishedMatch(self.rules, rest, self.number + used, following - used)


def _split(running: Numbers, start: int, rules: Rules) -> tuple[Numbers, Numbers, int]:
    """Return each complete match's start and length, and where the next match starts."""
    count = running.shape[1] - 1
    if rules.play_to is None:
        stride = _stride(rules.holes, rules.players)
        starts = np.arange(start, count - rules.holes + 1, stride)
        return starts, np.full_like(starts, rules.holes), start + stride * len(starts)
    stops = _stops(running, rules.holes, rules.play_to)
    stop_from, chain = stops.tolist(), []
    while start < count and stop_from[start] <= count:
        chain.append(start)
        start += _stride(stop_from[start] - start, rules.players)
    starts = np.array(chain, np.int64)
    return starts, stops[starts] - starts, start


def _stride(length: int, players: int) -> int:
    """How many holes after this match's start the next one starts.

    A few holes may be skipped, so that the seats take turns to open a match. Otherwise seat 0 would
    open every 18-hole match for two, and its bot's strength would look like the opener's advantage.
    """
    while math.gcd(length, players) > 1:
        length += 1
    return length


def _stops(running: Numbers, holes: int, play_to: int) -> Numbers:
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
