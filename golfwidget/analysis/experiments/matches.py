"""Cut a long run of holes into consecutive matches."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from golfwidget.analysis.experiments.figures import Numbers


def split_matches(
    scores: Numbers, holes: int, play_to: int | None
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Find where each complete match starts and stops, and each seat's total in it.

    Returns:
        The bounds (one more than there are matches), and the totals by seat and match.

    >>> bounds, totals = split_matches(np.array([[1, 9, 2, 2, 2, 5], [3, 3, 1, 1, 1, 0]]), 3, 10)
    >>> bounds.tolist(), totals.tolist()
    ([0, 2, 5], [[10, 6], [6, 3]])
    """
    players, count = scores.shape
    running = np.zeros((players, count + 1), np.int64)
    np.cumsum(scores, axis=1, out=running[:, 1:])
    if play_to is None:
        bounds = np.arange(0, count + 1, holes)
    else:
        stops = _stops(running, holes, play_to).tolist()
        chain = [0]
        while stops[chain[-1]] <= count:
            chain.append(stops[chain[-1]])
        bounds = np.array(chain)
    return bounds, np.diff(running[:, bounds], axis=1)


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
