"""How fast experiments run, and how much memory they take.

Run with `python benchmarks/experiments.py`.
"""

import time
import tracemalloc
from collections.abc import Sequence

import golfwidget as gw
from golfwidget.kernel.threads import thread_count

CARD_GOLF = gw.Rules.card_golf()
SEATS = ("math", "house")
GAMES = {
    "Card Golf, 2 players": (CARD_GOLF, 1_000_000),
    "Card Golf, 4 players, to 100": (gw.Rules.card_golf(players=4, play_to=100), 1_000_000),
    "Classic Golf, 4 players": (gw.Rules.classic(), 1_000_000),
    "3 × 3, wild jokers, 8 players": (gw.Rules.card_golf(rows=3, players=8, wild=["JK"]), 20_000),
}


def math_in_python(position: gw.Position) -> str:
    """The same player as `"math"`, in a form that the kernel cannot run."""
    return gw.bots.math(position)


def seconds(rules: gw.Rules, seats: Sequence[object], n_holes: int) -> float:
    """Time a whole call, its summary included: the best of three, so compiling does not count."""
    times = []
    for _ in range(3):
        began = time.perf_counter()
        _ = gw.simulate(rules, seats, n_holes, seed=1, progress=False).summary
        times.append(time.perf_counter() - began)
    return min(times)


def peak_megabytes(n_holes: int) -> float:
    """The most that Python and numpy hold at once during a call."""
    tracemalloc.start()
    _ = gw.simulate(CARD_GOLF, SEATS, n_holes, seed=1, progress=False).summary
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main() -> None:
    """Print the figures as Markdown."""
    print(f"math against house, {thread_count()} threads\n")
    print("| game | holes | seconds | holes a second | times the Python engine |")
    print("|---|--:|--:|--:|--:|")
    for name, (rules, n_holes) in GAMES.items():
        taken = seconds(rules, SEATS, n_holes)
        in_python = 100 / seconds(rules, [math_in_python, "house"], 100)
        rate = n_holes / taken
        print(f"| {name} | {n_holes:,} | {taken:.2f} | {rate:,.0f} | {rate / in_python:,.0f} |")
    print()
    for n_holes in (1_000_000, 20_000_000):
        print(f"Peak memory for {n_holes:,} holes: {peak_megabytes(n_holes):.1f} MB")


if __name__ == "__main__":
    main()
