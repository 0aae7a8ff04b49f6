"""How long a call to the Oracle takes under various rules, and how its time and memory grow.

Run with `python benchmarks/oracle.py`. The unit is a call on Card Golf's first turn against the
House, timed in the same run. Memory is measured on Linux only.
"""

import os
import subprocess
import sys
import time
from typing import NamedTuple

import golfwidget as gw
from golfwidget.kernel.threads import thread_count

CARD_GOLF, NINE_CARD = gw.Rules.card_golf(), gw.presets["nine-card"]
SQUARES = {"sets": {4: -20}, "sets_in": "squares"}
WORST = gw.Rules.card_golf(players=8, columns=5, wild=["2", "J", "Q"], **SQUARES)


class Case(NamedTuple):
    """A call to time. With `house` as the opponents, `math` takes the later turns."""

    name: str
    rules: gw.Rules
    opponents: str = "house"
    playouts: int = 50_000
    most_units: int | None = None


CASES = [
    Case("Card Golf", CARD_GOLF),
    Case("Card Golf, `pro` in both roles", CARD_GOLF, "pro", most_units=5),
    Case("Card Golf, 8 players", gw.Rules.card_golf(players=8)),
    Case("Classic, 4 players", gw.Rules.classic()),
    Case("3 × 3", gw.Rules.card_golf(rows=3)),
    Case("Skyjo", gw.presets["skyjo"], most_units=10),
    Case("Skyjo, `pro` in both roles", gw.presets["skyjo"], "pro"),
    Case("nine-card", NINE_CARD),
    Case("nine-card, `pro` in both roles", NINE_CARD, "pro"),
    Case("nine-card, wild twos, squares", NINE_CARD.replace(wild=["2"], **SQUARES), most_units=60),
    Case("2 × 5, 8 players, three wild ranks, squares", WORST, playouts=2000),
]
GROWTH = """
import time, golfwidget as gw
position, bots = gw.Game(seed=1).position, dict(you="math", opponents="house")
gw.oracle(position, 1, **bots).table
began = time.perf_counter()
gw.oracle(position, {playouts}, **bots).table
took = time.perf_counter() - began
# getrusage would report the parent's peak, which a new process inherits.
kibibytes = open("/proc/self/status").read().split("VmHWM:")[1].split()[0]
print(took, int(kibibytes) * 1024 / 1e6)
"""


def first_turn(rules: gw.Rules) -> gw.Position:
    """Return the first decision after the opening, which has the longest playouts."""
    game = gw.Game(rules, seed=1)
    while game.position.stage == "opening":
        game.play(gw.bots.house(game.position))
    return game.position


def seconds(case: Case, threads: int) -> tuple[float, float]:
    """Return a whole call's time on the clock and on the processor, each the best of several."""
    position, clock, processor = first_turn(case.rules), [], []
    bots = {"you": "pro" if case.opponents == "pro" else "math", "opponents": case.opponents}
    while len(clock) < 3 or sum(processor[1:]) < 2:  # The first call may have to compile.
        began = time.perf_counter(), time.process_time()
        _ = gw.oracle(position, case.playouts, seed=1, threads=threads, **bots).table
        clock.append(time.perf_counter() - began[0])
        processor.append(time.process_time() - began[1])
    return min(clock), min(processor)


def print_calls(threads: int) -> None:
    """Print a row for each case."""
    print(f"| game | playouts | on {threads} threads | units | units of CPU time | at most |")
    print("|---|--:|--:|--:|--:|--:|")
    unit = seconds(CASES[0], threads)
    for case in CASES:
        clock, processor = unit if case is CASES[0] else seconds(case, threads)
        times = f"{clock * 1000:,.0f} ms | {clock / unit[0]:.1f} | {processor / unit[1]:.1f}"
        print(
            f"| {case.name} | {case.playouts:,} | {times} | {case.most_units or ''} |", flush=True
        )


def print_growth() -> None:
    """Print time and peak memory by playouts, each from a process of its own."""
    print("\n| playouts an option | seconds | peak memory |\n|--:|--:|--:|")
    for playouts in (50_000, 500_000, 5_000_000):
        printed = subprocess.check_output([sys.executable, "-c", GROWTH.format(playouts=playouts)])
        took, megabytes = map(float, printed.split())
        print(f"| {playouts:,} | {took:.3f} | {megabytes:.0f} MB |")


if __name__ == "__main__":
    os.environ["GOLFWIDGET_COMPILE"] = "wait"  # Otherwise the first calls would run on numpy.
    print_calls(thread_count())
    if sys.platform == "linux":
        print_growth()
