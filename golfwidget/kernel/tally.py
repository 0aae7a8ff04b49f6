"""Playouts boiled down to whole-number sums, which add up the same in any order."""

from __future__ import annotations

from typing import Final, NamedTuple

import numpy as np
import numpy.typing as npt

from golfwidget.kernel.compiled.results import Numbers
from golfwidget.kernel.compiled.state import FIRST_DRAW, KINDS, RIVAL, SCORES
from golfwidget.kernel.simd.jit import entry_point

Sums = npt.NDArray[np.int64]

OWN, OWN_SQUARES, RIVALS, RIVALS_SQUARES, NET, NET_SQUARES, WINS, COUNT = range(8)
N_SUMS: Final = 8


class Tally(NamedTuple):
    """The sums of some playouts. Its size does not depend on how many there were."""

    playouts: int
    sums: Sums  # [option, OWN ... COUNT]
    products: Sums  # [option, option]: of the two options' nets on the same deal
    nets: Sums  # [option, net + the largest possible net]: how often
    draws: Sums  # [kind, NET ... COUNT]: the first option's playouts, by the card that it drew

    @classmethod
    def of(cls, results: Numbers, count: int, largest_net: int) -> Tally:
        """Tally the first `count` playouts of the kernel's results."""
        n_options = len(results)
        tally = cls(
            count,
            np.zeros((n_options, N_SUMS), np.int64),
            np.zeros((n_options, n_options), np.int64),
            np.zeros((n_options, 2 * largest_net + 1), np.int64),
            np.zeros((KINDS, N_SUMS), np.int64),
        )
        _add_up(results, *tally)
        return tally

    def plus(self, other: Tally) -> Tally:
        """Return the tally of both sets of playouts."""
        return Tally(
            self.playouts + other.playouts,
            self.sums + other.sums,
            self.products + other.products,
            self.nets + other.nets,
            self.draws + other.draws,
        )


@entry_point
def _add_up(
    results: Numbers, count: int, sums: Sums, products: Sums, nets: Sums, draws: Sums
) -> None:
    for option in range(len(results)):
        own, rival = results[option, SCORES], results[option, RIVAL]
        own_sum = own_squares = rival_sum = rival_squares = wins = 0
        for at in range(count):
            own_sum, own_squares = own_sum + own[at], own_squares + own[at] * own[at]
            rival_sum, rival_squares = rival_sum + rival[at], rival_squares + rival[at] * rival[at]
            wins += own[at] < rival[at]
        for other in range(option + 1):
            other_own, other_rival, total = results[other, SCORES], results[other, RIVAL], 0
            for at in range(count):
                total += (own[at] - rival[at]) * (other_own[at] - other_rival[at])
            products[option, other] = products[other, option] = total
        row, histogram, middle = sums[option], nets[option], nets.shape[1] // 2
        row[OWN], row[OWN_SQUARES], row[WINS], row[COUNT] = own_sum, own_squares, wins, count
        row[RIVALS], row[RIVALS_SQUARES] = rival_sum, rival_squares
        row[NET], row[NET_SQUARES] = own_sum - rival_sum, products[option, option]
        for at in range(count):
            histogram[np.uint64(own[at] - rival[at] + middle)] += 1
    for at in range(count):
        net, row = results[0, SCORES, at] - results[0, RIVAL, at], draws[results[0, FIRST_DRAW, at]]
        row[NET] += net
        row[NET_SQUARES] += net * net
        row[WINS] += net < 0
        row[COUNT] += 1
