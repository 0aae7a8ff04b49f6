"""Whole-number sums of playouts, which come out the same in whatever order they are added.

`results[option, row, deal]` is what the kernel wrote. `objectives[option, deal]` is how well each
playout served the goal that is being ranked, so more is better. Each sum is written twice: plainly
in numpy, which serves until there is machine code, and as a fast loop at the end of this file.
"""

from __future__ import annotations

from functools import reduce
from typing import Any, Final, NamedTuple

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
BEATEN_SCORE: Final = 13  # where beaten: the own score less the penalty, if that is above 0
N_SUMS: Final = 14
FINISHES: Final = 32
"""How many ways for the rest of the match to go each playout is tried against."""

_ONE_EACH: Final = np.ones(KINDS, np.int64)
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
        """Tally the first `count` playouts, at most 65,535. `draws` needs `by_card`."""
        n_options = len(results)
        tally = cls(
            np.zeros((n_options, N_SUMS), np.int64),
            np.zeros((2, n_options, n_options), np.int64),
            np.zeros((n_options, 2 * largest_net + 1), np.int64),
            np.zeros((KINDS, N_SUMS), np.int64),
        )
        add_up = _add_up_compiled if _add_up_compiled.is_due() else _add_up
        add_up(tally, results, objectives, count, (may_tie, penalty))
        if by_card:  # Each card is a contest, in which only the first option runs.
            shown, squares = results[0, SHOWN, :count], np.zeros((KINDS, 1, 1), np.int64)
            add_contests(results, objectives, shown, _ONE_EACH, tally.draws[:, None], squares)
            tally.draws[:, OBJECTIVE_SQUARES] = squares.ravel()
        return tally

    @property
    def playouts(self) -> int:
        """How many playouts each option has had."""
        return int(self.sums[0, COUNT])

    def plus(self, other: Tally) -> Tally:
        """Return the tally of both sets of playouts."""
        return Tally(*map(np.add, self, other))


def _add_up(
    tally: Tally, results: Numbers, objectives: Numbers, count: int, finisher: tuple[bool, int]
) -> None:
    (sums, products, histograms, _), (may_tie, penalty) = tally, finisher
    rows = results[:, [SCORES, RIVAL, TURNS, ENDED_BY], :count].astype(np.int64)
    own, rival, turns, ended_by = rows.swapaxes(0, 1)
    net, objective = own - rival, objectives[:, :count].astype(np.int64)
    beaten = (ended_by == 0) & (net >= may_tie)
    columns = [np.ones_like(net), net, net**2, net < 0, objective, objective**2]
    columns += [own, own**2, rival, rival**2, turns, ended_by == 0, beaten]
    for index, column in enumerate([*columns, beaten * np.maximum(own - penalty, 0)]):
        sums[:, index] = column.sum(axis=1)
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

    `sums[contest, option]` gets the sums from COUNT to OBJECTIVE. `products[contest]` gets the
    products of two options' objectives, below the diagonal and on it.
    """
    if _add_contests_compiled.is_due():
        _add_contests_compiled(results, objectives, contests, entered, sums, products)
        return
    for contest, n_options in enumerate(entered):
        deals, ran = np.flatnonzero(contests == contest), slice(n_options)
        net = results[ran, SCORES, deals].astype(np.int64) - results[ran, RIVAL, deals]
        objective = objectives[ran, deals].astype(np.int64)
        for index, column in enumerate([np.ones_like(net), net, net**2, net < 0, objective]):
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
    playing = np.ones((n_options, size, FINISHES), bool)
    wins = np.zeros((n_options, size), np.int16)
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
    tally: Tally, results: Numbers, objectives: Numbers, count: int, finisher: tuple[bool, int]
) -> None:
    (sums, products, histograms, _), (may_tie, penalty) = tally, finisher
    nets = np.empty((len(results), count), np.int16)
    run = (2**31 - 1) // max(histograms.shape[1] // 2, FINISHES) ** 2
    is_by_net = True  # whether each objective is minus the net, so that their products are equal
    for option in range(len(results)):
        rows, net, objective, row = results[option], nets[option], objectives[option], sums[option]
        is_by_net &= _add_scores(rows, objective, net, row)
        _add_endings(rows, net, np.int16(may_tie), np.int16(penalty), row)
        for other in range(option + 1):
            both = _dot(net, nets[other], run)
            products[0, option, other] = products[0, other, option] = both
            both = both if is_by_net else _dot(objective[:count], objectives[other], run)
            products[1, option, other] = products[1, other, option] = both
        row[NET_SQUARES] = products[0, option, option]
        row[OBJECTIVE_SQUARES] = products[1, option, option]
        row[OWN_SQUARES] = _dot(rows[SCORES, :count], rows[SCORES], run)
        row[RIVALS_SQUARES] = _dot(rows[RIVAL, :count], rows[RIVAL], run)
        histogram, middle = histograms[option], histograms.shape[1] // 2
        for at in range(count):
            histogram[np.uint64(net[at] + middle)] += 1


# The casts below keep the loops narrow, and so fast. One batch cannot overflow 32 bits.
@inlined
def _add_scores(rows: Numbers, objective: Numbers, net: Numbers, row: Sums) -> bool:
    own_sum = rival_sum = objective_sum = np.int32(0)
    differences = np.int16(0)
    for at in range(len(net)):
        own, rival = rows[SCORES, at], rows[RIVAL, at]
        net[at] = own - rival
        own_sum, rival_sum = np.int32(own_sum + own), np.int32(rival_sum + rival)
        objective_sum = np.int32(objective_sum + objective[at])
        differences = np.int16(differences | np.int16(own - rival + objective[at]))
    row[COUNT], row[NET], row[OBJECTIVE] = len(net), own_sum - rival_sum, objective_sum
    row[OWN], row[RIVALS] = own_sum, rival_sum
    return bool(differences == 0)


@inlined
def _add_endings(
    rows: Numbers, net: Numbers, may_tie: np.int16, penalty: np.int16, row: Sums
) -> None:
    wins = ended = beaten = np.uint16(0)
    turns = beaten_score = np.int32(0)
    for at in range(len(net)):
        has_ended = rows[ENDED_BY, at] == 0
        is_beaten = has_ended & (net[at] >= may_tie)
        wins, ended = np.uint16(wins + (net[at] < 0)), np.uint16(ended + has_ended)
        beaten, turns = np.uint16(beaten + is_beaten), np.int32(turns + rows[TURNS, at])
        excess = max(np.int16(rows[SCORES, at] - penalty), np.int16(0))
        beaten_score = np.int32(beaten_score + np.int16(excess * is_beaten))
    row[WINS], row[TURNS_PLAYED], row[ENDED] = wins, turns, ended
    row[ENDED_AND_BEATEN], row[BEATEN_SCORE] = beaten, beaten_score


@inlined
def _dot(left: Numbers, right: Numbers, run: int) -> int:
    """Add up products, in runs that are short enough for 32 bits."""
    total = 0
    for start in range(0, len(left), run):
        part = np.int32(0)
        for at in range(np.uint64(start), np.uint64(min(start + run, len(left)))):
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
    # With each contest's deals gathered together, the products can be vectorised.
    deals = np.empty((len(entered), len(contests) + 1), np.uint32)
    counts = np.zeros(len(entered), np.uint64)
    for at in range(len(contests)):
        index = np.uint64(contests[at])
        deals[index, counts[index]] = at
        counts[index] += np.uint64(1)
    gathered = np.empty((len(results), len(contests)), np.int16)
    for contest in range(len(entered)):
        count, own_deals = np.int64(counts[contest]), deals[contest]
        for option in range(entered[contest]):
            rows, objective, row = results[option], gathered[option], sums[contest, option]
            net_sum = net_squares = wins = objective_sum = 0
            for at in range(count):
                net = rows[SCORES, own_deals[at]] - rows[RIVAL, own_deals[at]]
                objective[at] = objectives[option, own_deals[at]]
                net_sum, net_squares = net_sum + net, net_squares + net * net
                wins, objective_sum = wins + (net < 0), objective_sum + objective[at]
            for column, total in enumerate((count, net_sum, net_squares, wins, objective_sum)):
                row[column] += total
            for other in range(option + 1):
                both = 0
                for at in range(count):
                    both += objective[at] * gathered[other, at]
                products[contest, option, other] += both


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


def _empty(dtype: type, *dimensions: int) -> list[npt.NDArray[Any]]:
    return [np.empty([0] * count, dtype) for count in dimensions]


_NO_TALLY: Final = Tally(*_empty(np.int64, 2, 3, 2, 2))
CALLS: Final[list[Call]] = [
    (_add_up_compiled, (_NO_TALLY, *_empty(np.int16, 3, 2), 0, (True, 0))),
    (_add_contests_compiled, (*_empty(np.int16, 3, 2, 1), *_empty(np.int64, 1, 3, 3))),
    (_match_wins_compiled, (*_empty(np.int16, 3), 0, *_empty(np.int32, 3), 0)),
]
"""What the compiler needs to know to compile this module."""
