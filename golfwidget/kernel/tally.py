"""Whole-number sums of playouts, which come out the same in whatever order they are added.

`results[option, row, deal]` is what the kernel wrote. `objectives[option, deal]` is how well each
playout served the goal that is being ranked, so more is better. Each sum is written twice: plainly
in numpy, which serves until there is machine code, and as a fast loop at the end of this file.
"""

from __future__ import annotations

from functools import reduce
from typing import Final, NamedTuple

import numpy as np
import numpy.typing as npt

from golfwidget.kernel.compiled.play import Numbers
from golfwidget.kernel.compiled.state import ENDED_BY, KINDS, RIVAL, SCORES, SHOWN, TURNS
from golfwidget.kernel.simd.jit import Call, entry_point, inlined
from golfwidget.kernel.threads import check_stop

Sums = npt.NDArray[np.int64]
Totals = npt.NDArray[np.int32]

COUNT, NET, NET_SQUARES, WINS, OBJECTIVE, OBJECTIVE_SQUARES = range(6)
OWN, OWN_SQUARES, RIVALS, RIVALS_SQUARES, TURNS_PLAYED, ENDED, ENDED_AND_BEATEN = range(6, 13)
BEATEN_SCORE: Final = (
    13  # the own score less the penalty, if above 0, where ENDED_AND_BEATEN counts
)
N_SUMS: Final = 14
FINISHES: Final = 32
"""How many ways for the rest of the match to go each playout is tried against."""

_FINISH_STRIDE: Final = 37  # shares no factor with a power of two, so all finishes get equal use


class Tally(NamedTuple):
    """The sums of some playouts. Its size does not depend on how many there were."""

    sums: Sums  # [option, COUNT ... BEATEN_SCORE]
    products: Sums  # [nets or objectives, option, option]: of two options on the same deal
    nets: Sums  # [option, net + the largest possible net]: how often
    draws: Sums  # [kind, COUNT ... OBJECTIVE_SQUARES]: the first option's, by the card shown

    @classmethod
    def of(
        cls,
        results: Numbers,
        objectives: Numbers,
        count: int,
        largest_net: int,
        by_card: bool = True,
        may_tie: bool = False,
        penalty: int = 0,
    ) -> Tally:
        """Tally the first `count` playouts, at most 65,536. `draws` needs `by_card`."""
        n_options = len(results)
        tally = cls(
            np.zeros((n_options, N_SUMS), np.int64),
            np.zeros((2, n_options, n_options), np.int64),
            np.zeros((n_options, 2 * largest_net + 1), np.int64),
            np.zeros((KINDS, N_SUMS), np.int64),
        )
        add_up = _add_up_compiled if _add_up_compiled.is_due() else _add_up
        add_up(results, objectives, count, by_card, may_tie, penalty, *tally)
        return tally

    @property
    def playouts(self) -> int:
        """How many playouts each option has had."""
        return int(self.sums[0, COUNT])

    def plus(self, other: Tally) -> Tally:
        """Return the tally of both sets of playouts."""
        return Tally(*map(np.add, self, other))


def _add_up(
    results: Numbers,
    objectives: Numbers,
    count: int,
    by_card: bool,
    may_tie: bool,
    penalty: int,
    *tally: Sums,
) -> None:
    sums, products, histograms, draws = tally
    rows = results[:, [SCORES, RIVAL, TURNS, ENDED_BY], :count].astype(np.int64)
    own, rival, turns, ended_by = rows.swapaxes(0, 1)
    net, objective = own - rival, objectives[:, :count].astype(np.int64)
    beaten = (ended_by == 0) & (net >= may_tie)
    columns = [np.ones_like(net), net, net**2, net < 0, objective, objective**2]
    columns += [own, own**2, rival, rival**2, turns, ended_by == 0, beaten]
    for index, column in enumerate([*columns, beaten * np.maximum(own - penalty, 0)]):
        sums[:, index] = column.sum(axis=1)
        if by_card and index <= OBJECTIVE_SQUARES:
            np.add.at(draws[:, index], results[0, SHOWN, :count], column[0])
    products[:] = net @ net.T, objective @ objective.T
    for histogram, nets in zip(histograms, net, strict=True):
        np.add.at(histogram, nets + len(histogram) // 2, 1)


def add_contests(
    results: Numbers,
    objectives: Numbers,
    contests: Numbers,
    entered: Sums,
    sums: Sums,
    products: Sums,
) -> None:
    """Add each deal to its own contest, in which the first `entered[contest]` options ran.

    `sums[contest, option]` gets COUNT, NET, WINS and OBJECTIVE. `products[contest]` gets the
    products of two options' objectives, below the diagonal and on it.
    """
    if _add_contests_compiled.is_due():
        _add_contests_compiled(results, objectives, contests, entered, sums, products)
        return
    for contest, n_options in enumerate(entered):
        deals, ran = np.flatnonzero(contests == contest), slice(n_options)
        net = results[ran, SCORES, deals] - results[ran, RIVAL, deals]
        objective = objectives[ran, deals].astype(np.int64)
        columns = {COUNT: np.ones_like(net), NET: net, WINS: net < 0, OBJECTIVE: objective}
        for index, column in columns.items():
            sums[contest, ran, index] += column.sum(axis=1)
        products[contest, ran, ran] += np.tril(objective @ objective.T)


def match_wins(results: Numbers, deals: int, finishes: Totals, play_to: int) -> Numbers:
    """Count, for each playout, in how many of `FINISHES` the viewer alone wins the match.

    `finishes[step, grid, finish]` holds totals, less this hole's scores, at each moment at which
    the match might end. `deals` is the number of the first deal.
    """
    if _match_wins_compiled.is_due():
        return _match_wins_compiled(results, deals, finishes, play_to)
    n_options, _, size = results.shape
    starts = np.arange(deals, deals + size) * _FINISH_STRIDE % (finishes.shape[2] - FINISHES + 1)
    playing, wins = (
        np.ones((n_options, size, FINISHES), bool),
        np.zeros((n_options, size), np.int16),
    )
    for step, totals in enumerate(finishes):
        check_stop()
        later = totals[:, starts[:, None] + np.arange(FINISHES)]
        own, *others = (
            results[:, SCORES + grid, :, None] + each for grid, each in enumerate(later)
        )
        highest = reduce(np.maximum, others, own)
        ends = playing & ((highest >= play_to) | (step == len(finishes) - 1))
        wins += (ends & (own < reduce(np.minimum, others))).sum(axis=2, dtype=np.int16)
        playing &= ~ends
    return wins


@entry_point
def _add_up_compiled(
    results: Numbers,
    objectives: Numbers,
    count: int,
    by_card: bool,
    may_tie: bool,
    penalty: int,
    sums: Sums,
    products: Sums,
    histograms: Sums,
    draws: Sums,
) -> None:
    nets, middle = np.empty((len(results), count), np.int16), histograms.shape[1] // 2
    run = (2**31 - 1) // max(middle, FINISHES) ** 2
    for option in range(len(results)):
        own, rival, net = results[option, SCORES], results[option, RIVAL], nets[option]
        turns, ended_by, objective = (
            results[option, TURNS],
            results[option, ENDED_BY],
            objectives[option],
        )
        # Sums in 32 bits go twice as fast, and one batch cannot overflow them.
        own_sum = rival_sum = objective_sum = n_turns = wins = np.int32(0)
        ended = beaten = beaten_score = np.int32(0)
        for at in range(count):
            net[at] = own[at] - rival[at]
        for at in range(count):
            own_sum, rival_sum = np.int32(own_sum + own[at]), np.int32(rival_sum + rival[at])
            objective_sum, n_turns = (
                np.int32(objective_sum + objective[at]),
                np.int32(n_turns + turns[at]),
            )
            wins, ended = np.int32(wins + (net[at] < 0)), np.int32(ended + (ended_by[at] == 0))
            is_beaten = (ended_by[at] == 0) & (net[at] >= np.int16(may_tie))
            excess = max(np.int16(own[at] - penalty), np.int16(0))
            beaten = np.int32(beaten + is_beaten)
            beaten_score = np.int32(beaten_score + (excess if is_beaten else np.int16(0)))
        for other in range(option + 1):
            both = _dot(net, nets[other], count, run)
            products[0, option, other] = products[0, other, option] = both
            both = _dot(objective, objectives[other], count, run)
            products[1, option, other] = products[1, other, option] = both
        row, histogram = sums[option], histograms[option]
        row[COUNT], row[WINS], row[TURNS_PLAYED] = count, wins, n_turns
        row[NET], row[NET_SQUARES] = own_sum - rival_sum, products[0, option, option]
        row[OBJECTIVE], row[OBJECTIVE_SQUARES] = objective_sum, products[1, option, option]
        row[OWN], row[OWN_SQUARES] = own_sum, _dot(own, own, count, run)
        row[RIVALS], row[RIVALS_SQUARES] = rival_sum, _dot(rival, rival, count, run)
        row[ENDED], row[ENDED_AND_BEATEN], row[BEATEN_SCORE] = ended, beaten, beaten_score
        for at in range(count):
            histogram[np.uint64(net[at] + middle)] += 1
    for at in range(count if by_card else 0):
        points, value, kind = nets[0, at], objectives[0, at], np.uint64(results[0, SHOWN, at])
        draws[kind, COUNT] += 1
        draws[kind, NET] += points
        draws[kind, NET_SQUARES] += points * points
        draws[kind, WINS] += points < 0
        draws[kind, OBJECTIVE] += value
        draws[kind, OBJECTIVE_SQUARES] += value * value


@inlined
def _dot(left: Numbers, right: Numbers, count: int, run: int) -> int:
    """Add up products, in runs that are short enough for 32 bits."""
    total = 0
    for start in range(0, count, run):
        part = np.int32(0)
        for at in range(np.uint64(start), np.uint64(min(start + run, count))):
            part = np.int32(part + left[at] * right[at])
        total += int(part)
    return total


@entry_point
def _add_contests_compiled(
    results: Numbers,
    objectives: Numbers,
    contests: Numbers,
    entered: Sums,
    sums: Sums,
    products: Sums,
) -> None:
    for at in range(len(contests)):
        contest = np.uint64(contests[at])
        for option in range(entered[contest]):
            net = results[option, SCORES, at] - results[option, RIVAL, at]
            sums[contest, option, COUNT] += 1
            sums[contest, option, NET] += net
            sums[contest, option, WINS] += net < 0
            sums[contest, option, OBJECTIVE] += objectives[option, at]
            for other in range(option + 1):
                products[contest, option, other] += objectives[option, at] * objectives[other, at]


@entry_point
def _match_wins_compiled(results: Numbers, deals: int, finishes: Totals, play_to: int) -> Numbers:
    n_steps, n_grids, n_finishes = finishes.shape
    wins = np.zeros((len(results), results.shape[2]), np.int16)
    playing, lowest, highest = np.empty((3, FINISHES), np.int32)
    for option in range(len(results)):
        for at in range(results.shape[2]):
            start = (deals + at) * _FINISH_STRIDE % (n_finishes - FINISHES + 1)
            playing[:], won = 1, 0
            for step in range(n_steps):
                lowest[:], highest[:] = 2**30, -(2**30)
                for grid in range(1, n_grids):
                    score, totals = results[option, SCORES + grid, at], finishes[step, grid, start:]
                    for finish in range(FINISHES):
                        lowest[finish] = min(lowest[finish], np.int32(totals[finish] + score))
                        highest[finish] = max(highest[finish], np.int32(totals[finish] + score))
                score, totals, left = results[option, SCORES, at], finishes[step, 0, start:], 0
                is_last = step == n_steps - 1
                for finish in range(FINISHES):
                    own = np.int32(totals[finish] + score)
                    ends = playing[finish] & (is_last | (max(own, highest[finish]) >= play_to))
                    won += ends & (own < lowest[finish])
                    playing[finish] -= ends
                    left += playing[finish]
                if not left:
                    break
            wins[option, at] = won
    return wins


def _empty(dtype: type, *dimensions: int) -> list[npt.NDArray[np.generic]]:
    return [np.empty([0] * count, dtype) for count in dimensions]


CALLS: Final[list[Call]] = [
    (_add_up_compiled, (*_empty(np.int16, 3, 2), 0, True, True, 0, *_empty(np.int64, 2, 3, 2, 2))),
    (_add_contests_compiled, (*_empty(np.int16, 3, 2, 1), *_empty(np.int64, 1, 3, 3))),
    (_match_wins_compiled, (*_empty(np.int16, 3), 0, *_empty(np.int32, 3), 0)),
]
"""What the compiler needs to know to compile this module."""

MERIT = OBJECTIVE  # MOVED
MERIT_SQUARES = OBJECTIVE_SQUARES  # MOVED
