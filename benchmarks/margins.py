"""Are the margins honest? Count how often a 95% interval holds the true value.

    python benchmarks/margins.py [--seeds 1000] [--playouts 50000]

The Oracle is asked about a hole's last turn, which `gw.odds.last_turn` solves exactly. Short
experiments are held against a very long one.
"""

import argparse
from collections.abc import Callable
from typing import NamedTuple

import golfwidget as gw


class Case(NamedTuple):
    """A last turn, and an option whose figures and gap to the best option all depend on luck."""

    name: str
    position: gw.Position
    option: str


class Coverage(NamedTuple):
    """The share of seeds whose interval held the exact value."""

    net: float
    win: float
    gap: float


card_golf, classic = gw.Rules.card_golf, gw.Rules.classic
SKYJO = gw.presets["skyjo"]

CASES = [
    Case(
        "Card Golf, before the draw",
        gw.Position(card_golf(), ["K 9 ? / 4 ? 7", "A 3 5 / 8 3 J"], pile="9"),
        "draw",
    ),
    Case(
        "Four cards hidden on each side, and close choices",
        gw.Position(
            card_golf(rounds=3), ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"], pile="J 4", round=3, first=1
        ),
        "draw",
    ),
    Case(
        "Behind, so that a win takes a gamble",
        gw.Position(card_golf(), ["K 9 6 / 4 ? 7", "A 3 5 / 8 3 2"], pile="3"),
        "draw",
    ),
    Case(
        "Forced flip, three players",
        gw.Position(
            card_golf(players=3, forced_flip=True),
            ["K 9 ? / 4 ? 7", "A 3 5 / 8 3 J", "6 6 2 / ? Q 2"],
            drawn="A",
        ),
        "dump, flip C1",
    ),
    Case(
        "3 × 3 with wild jokers",
        gw.Position(
            card_golf(rows=3, wild=["JK"]),
            ["7 K ? / 7 2 4 / ? K 4", "A 3 5 / A 3 2 / A 6 K"],
            pile="7",
        ),
        "draw",
    ),
    Case(
        "Classic, knock to end, with a penalty",
        gw.Position(
            classic(players=2, ending="call", last_turn=True, finisher_penalty=10),
            ["(2) (10) / ? ?", "* * / ? [3]"],
            pile="A",
            ended_by=1,
        ),
        "knock",
    ),
    Case(
        "Classic, after a reshuffle",
        gw.Position(
            classic(players=2),
            ["(2) (9) / ? ?", "* * / ? ?"],
            pile="K",
            round=9,
            first=1,
            recycled=("Q Q J J 10 10 9 8 8 7 6 5 4 3 A", ["1:A1"]),
        ),
        "draw",
    ),
    Case(
        "A rare win",
        gw.Position(card_golf(), ["K 9 ? / ? 9 ?", "JK 3 5 / A 3 5"], drawn="K"),
        "dump",
    ),
]


def coverage(case: Case, by: str, seeds: int, playouts: int) -> Coverage:
    """Ask the Oracle once with each seed."""
    exact = gw.odds.last_turn(case.position, by=by).set_index("option").astype(float)
    held = dict.fromkeys(Coverage._fields, 0)
    for seed in range(seeds):
        advice = gw.oracle(
            case.position, playouts, by=by, seed=seed, infer=False, opponents="house"
        )
        row = advice.table.set_index("option").loc[case.option]
        truth = dict(exact.loc[case.option])
        truth["gap"] = truth["net"] - exact.loc[advice.best, "net"]
        for figure in held:
            held[figure] += abs(row[figure] - truth[figure]) <= row[f"{figure}_margin"] + 1e-9
    return Coverage(*(count / seeds for count in held.values()))


class SmallRun(NamedTuple):
    """An experiment with few holes or a rare event, and how to get a figure and its margin."""

    name: str
    n_holes: int
    measure: Callable[[int, int], tuple[float, float]]


def summary_of(figure: str, rules: gw.Rules, *seats: str) -> Callable[..., tuple[float, float]]:
    """Measure seat 0's figure."""

    def measure(n_holes: int, seed: int) -> tuple[float, float]:
        row = gw.simulate(rules, seats, n_holes, seed=seed, progress=False).summary.loc[0]
        return row[figure], row[f"{figure}_margin"]

    return measure


def difference_in(figure: str, field: str, *values: object) -> Callable[..., tuple[float, float]]:
    """Measure what one rule does to seat 0's figure."""

    def measure(n_holes: int, seed: int) -> tuple[float, float]:
        study = gw.sweep(vary={field: values}, n_holes=n_holes, seed=seed, progress=False)
        row = study.compare(*study).loc[figure]
        return row["difference"], row["margin"]

    return measure


PENALTY = card_golf(finisher_penalty=100)
SMALL_RUNS = [
    SmallRun("score", 5, summary_of("score", card_golf(), "math", "house")),
    SmallRun("net", 30, summary_of("net", card_golf(), "math", "house")),
    SmallRun("score, penalty 100", 100, summary_of("score", PENALTY, "math", "house")),
    SmallRun("score, a rare penalty", 100, summary_of("score", PENALTY, "pro", "random")),
    SmallRun("score, Skyjo", 30, summary_of("score", SKYJO, "math", "house")),
    SmallRun("turns, 13 or 50 rounds", 2_000, difference_in("turns", "rounds", 13, 50)),
    SmallRun("net, 13 or 50 rounds", 2_000, difference_in("net", "rounds", 13, 50)),
    SmallRun("net, penalty 0 or 100", 20, difference_in("net", "finisher_penalty", 0, 100)),
]


def small_run_coverage(run: SmallRun, seeds: int, true_holes: int) -> tuple[float, float]:
    """Return how often a long run's figure is within a short one's margin, and the least margin."""
    truth, _ = run.measure(true_holes, seeds)
    found = [run.measure(run.n_holes, seed) for seed in range(seeds)]
    held = sum(abs(value - truth) <= margin for value, margin in found)
    return held / seeds, min(margin for _, margin in found)


def main() -> None:
    """Print the figures as Markdown."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=1_000)
    parser.add_argument("--playouts", type=int, default=50_000)
    arguments = parser.parse_args()
    print("| position | option | by | exact win rate | net | win | gap |")
    print("|---|---|---|--:|--:|--:|--:|")
    for case in CASES:
        for by in ("net", "win") if case.option == "draw" else ("net",):
            exact = gw.odds.last_turn(case.position, by=by).set_index("option")
            held = coverage(case, by, arguments.seeds, arguments.playouts)
            shares = [float(exact.loc[case.option, "win"]), *held]
            figures = " | ".join(f"{share:.1%}" for share in shares)
            print(f"| {case.name} | `{case.option}` | {by} | {figures} |", flush=True)
    print("\n| experiment | holes | held |\n|---|--:|--:|")
    for run in SMALL_RUNS:
        share, _ = small_run_coverage(run, arguments.seeds, true_holes=5_000_000)
        print(f"| {run.name} | {run.n_holes:,} | {share:.1%} |", flush=True)


if __name__ == "__main__":
    main()
