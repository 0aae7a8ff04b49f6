"""Groups a series of holes into matches, by the rules' `holes` and `play_to`."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfwidget.engine.rules import Rules

Numbers = NDArray[np.signedinteger]


class Matches(NamedTuple):
    """Consecutive matches. `totals` and `halfway` are by seat and match."""

    first: Numbers  # The seat that opened each.
    holes: Numbers
    totals: Numbers
    halfway: Numbers  # The totals after half of the match's holes, rounded down.
    leads: Numbers  # By seat and holes played: in how many of the matches it led alone.

    def in_turn_order(self) -> Matches:
        """The same totals with the seats renumbered, so that 0 always opens."""
        players, count = self.totals.shape
        places = (self.first + np.arange(players)[:, None]) % players * count + np.arange(count)
        return self._replace(totals=self.totals.take(places), halfway=self.halfway.take(places))


class UnfinishedMatch(NamedTuple):
    """The match that the holes so far have left unfinished."""

    rules: Rules
    start: int  # The number of its first hole.
    scores: Numbers  # By seat and hole.
    to_skip: int  # How many holes must still pass before it starts: see `_stride`.

    @classmethod
    def first(cls, rules: Rules) -> UnfinishedMatch:
        """Return the match before any hole."""
        return cls(rules, 0, np.zeros((rules.players, 0), np.int16), 0)

    def plus(self, new_scores: Numbers) -> tuple[Matches, UnfinishedMatch]:
        """Return the matches that the next holes complete, and the one that they leave unfinished.

        >>> scores = np.array([[1, 9, 7, 2, 2, 2], [3, 3, 7, 1, 1, 1]])
        >>> matches, _ = UnfinishedMatch.first(Rules(play_to=10, holes=3)).plus(scores)
        >>> matches.holes.tolist(), matches.totals.tolist()
        ([2, 3], [[10, 6], [6, 3]])
        """
        scores = np.concatenate([self.scores, new_scores[:, self.to_skip :]], axis=1)
        players, count = scores.shape
        running = np.zeros((players, count + 1), np.int32)
        np.cumsum(scores, axis=1, out=running[:, 1:])
        starts, holes, used = _split(running, self.rules)
        played = np.minimum(np.arange(1, holes.max(initial=1) + 1)[:, None], holes)
        before = running.take(starts, axis=1)
        standings = running.take(starts + played, axis=1) - before[:, None]
        matches = Matches(
            first=(self.start + starts) % players,  # The first turn moves on one seat a hole.
            holes=holes,
            totals=standings[:, -1],
            halfway=running.take(starts + holes // 2, axis=1) - before,
            leads=np.array([list(map(np.count_nonzero, own)) for own in net_points(standings) < 0]),
        )
        to_skip = max(0, self.to_skip - new_scores.shape[1], used - count)
        return matches, UnfinishedMatch(
            self.rules, self.start + used, scores[:, used:].copy(), to_skip
        )


def net_points(scores: Numbers) -> Numbers:
    """Each row less the lowest of the other rows.

    >>> net_points(np.array([[3, 7], [5, 7], [9, 8]])).tolist()
    [[-2, 0], [2, 0], [6, 1]]
    """
    best_rival = [np.delete(scores, seat, axis=0).min(axis=0) for seat in range(len(scores))]
    net: Numbers = scores - np.stack(best_rival)
    return net


def _split(running: Numbers, rules: Rules) -> tuple[Numbers, Numbers, int]:
    """Return each complete match's start and length, and where the next match starts."""
    count = running.shape[1] - 1
    if rules.play_to is None:
        stride = _stride(rules.holes, rules.players)
        starts = np.arange(0, count - rules.holes + 1, stride)
        return starts, np.full_like(starts, rules.holes), stride * len(starts)
    stops = _stops(running, rules.holes, rules.play_to)
    stop_from, chain, start = stops.tolist(), [], 0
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
