"""How fast experiments run, and how much memory they take.

Run with `python benchmarks/experiments.py`.
"""

import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import golfwidget as gw
from golfwidget.engine.players import BotLike
from golfwidget.kernel.threads import thread_count

CARD_GOLF = gw.Rules.card_golf()
SEATS = ("math", "house")
GAMES = {
    "Card Golf, 2 players": (CARD_GOLF, 1_000_000),
    "Card Golf, 4 players, to 100": (gw.Rules.card_golf(players=4, play_to=100), 1_000_000),
    "Classic Golf, 4 players": (gw.Rules.classic(), 1_000_000),
    "Skyjo, 2 players": (gw.presets["skyjo"], 200_000),
    "3 × 3, wild jokers, 8 players": (gw.Rules.card_golf(rows=3, players=8, wild=["JK"]), 20_000),
}
EIGHT = gw.Rules.card_golf(players=8)
TWENTY_BOTS = {f"bot {number}": ("easy", "house", "math")[number % 3] for number in range(20)}
VARIANTS = {"finisher_penalty": range(50), "rounds": range(11, 21)}
LARGE_RUNS = {
    "10 holes": lambda: gw.simulate(n_holes=10).summary,
    "20,000,000 holes": lambda: gw.simulate(n_holes=20_000_000, progress=False).summary,
    "a tournament of 20 bots at eight players, 5,000 holes a pairing": lambda: (
        gw.tournament(EIGHT, TWENTY_BOTS, 5_000, progress=False).standings
    ),
    "a sweep of 500 variants at eight players, 5,000 holes each": lambda: (
        gw.sweep(EIGHT, n_holes=5_000, vary=VARIANTS, progress=False).summary
    ),
    "`by_hole` with 50,000,000 rows": lambda: (
        gw.simulate(n_holes=25_000_000, progress=False).by_hole
    ),
}


def math_in_python(position: gw.Position) -> str:
    """The same player as `"math"`, in a form that the kernel cannot run."""
    return gw.bots.math(position)


def seconds(rules: gw.Rules, seats: Sequence[BotLike], n_holes: int) -> float:
    """Time a whole call, its summary included: the best of three, so compiling does not count."""
    times = []
    for _ in range(3):
        began = time.perf_counter()
        _ = gw.simulate(rules, seats, n_holes, seed=1, progress=False).summary
        times.append(time.perf_counter() - began)
    return min(times)


def peak_megabytes(name: str) -> float:
    """Make one of LARGE_RUNS, and return the most memory that this process has had, on Linux."""
    LARGE_RUNS[name]()
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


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
    print("\n| run | peak MB of the whole process |\n|---|--:|")
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        for name in LARGE_RUNS:
            print(f"| {name} | {fresh.submit(peak_megabytes, name).result():,.0f} |", flush=True)


if __name__ == "__main__":
    main()
