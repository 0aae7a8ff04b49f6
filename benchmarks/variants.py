"""What the other presets and a scoring function cost, as ratios that should stay below a limit.

Run with `python benchmarks/variants.py`. Times are of the processor, over all threads.
"""

import os
import time
from collections.abc import Callable
from functools import partial

import golfwidget as gw
from golfwidget.engine.rule_fields import Rows
from golfwidget.kernel.playouts import play_holes
from golfwidget.kernel.rule_data import playout_cost

ORACLE_LIMIT = 10
EXTRA_LIMIT = 3
HOLES = 1_000_000
RUN = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")


def run_of_three(grid: Rows) -> int:
    """Take 15 points off for each row that has three ranks in a row."""
    points = 0
    for row in grid:
        heights = sorted(RUN.index(rank) for rank in row if rank in RUN)
        if len(heights) == 3 and heights == list(range(heights[0], heights[0] + 3)):
            points -= 15
    return points


def seconds(work: Callable[[], object], repeats: int) -> float:
    """Return the best time of several, so that neither compiling nor a busy machine counts."""
    times = []
    for _ in range(repeats):
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    return min(times)


def oracle_call(rules: gw.Rules) -> float:
    """Time a whole call on the first decision after the opening, which has the longest playouts."""
    game = gw.Game(rules, seed=1)
    while game.position.stage == "opening":
        game.play(gw.bots.house(game.position))
    ask = partial(gw.oracle, game.position, seed=1, you="math", opponents="house", threads=1)
    return seconds(lambda: ask().table, repeats=4)


def print_presets() -> None:
    """Print each preset's Oracle call against Card Golf's."""
    print(f"| preset | an Oracle call | ÷ Card Golf, at most {ORACLE_LIMIT} |\n|---|--:|--:|")
    usual = oracle_call(gw.Rules.card_golf())
    for name, rules in gw.presets.items():
        took = oracle_call(rules)
        print(f"| {name} | {took * 1000:,.0f} ms | {took / usual:.1f} |", flush=True)


def print_costs() -> None:
    """Print what a hole of each preset costs, and in brackets the estimate of `playout_cost`."""

    def hole(rules: gw.Rules, bots: list[str]) -> float:
        return seconds(partial(play_holes, rules, bots, 1, 0, 16_384), repeats=3)

    print("\n| preset | `math` against `house` | `pro` in every seat |\n|---|--:|--:|")
    usual = hole(gw.Rules.card_golf(), ["math", "house"])
    for name, rules in gw.presets.items():
        lineups = ["math", *["house"] * (rules.players - 1)], ["pro"] * rules.players
        costs = (f"{hole(rules, b) / usual:.1f} ({playout_cost(rules, b):.1f})" for b in lineups)
        print(f"| {name} | {' | '.join(costs)} |", flush=True)


def print_extra() -> None:
    """Print a million holes with `extra` against the function alone on the same grids."""

    def simulate(extra: Callable[[Rows], int], holes: int) -> object:
        rules = gw.Rules.card_golf(extra=extra)
        return gw.simulate(rules, ["math", "house"], holes, seed=1, progress=False).summary

    grids: list[Rows] = []
    simulate(lambda grid: grids.append(grid) or 0, HOLES)  # type: ignore[func-returns-value]
    alone = seconds(lambda: list(map(run_of_three, grids)), repeats=2)
    n_grids = len(grids)
    grids.clear()
    took = seconds(partial(simulate, run_of_three, HOLES), repeats=2)
    print(f"\n{HOLES:,} holes with a run of three: {took:.2f} s.")
    print(f"The function alone on their {n_grids:,} grids: {alone:.2f} s.")
    print(f"That is {took / alone:.1f} times as long, and should be at most {EXTRA_LIMIT}.")


if __name__ == "__main__":
    os.environ["GOLFWIDGET_COMPILE"] = "wait"  # Otherwise the first calls would run on numpy.
    print_presets()
    print_costs()
    print_extra()
