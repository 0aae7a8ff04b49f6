"""What a review and a search for puzzles cost, and whether stopping early changes any grade.

Run with `python benchmarks/review.py`, which takes about a minute. Costs are CPU time on one
thread, in units of a default `gw.oracle` call on Card Golf's first turn against the House.
"""

import argparse
import os
from collections.abc import Callable
from functools import partial
from time import process_time
from typing import TypeVar

import golfwidget as gw
from golfwidget.coach.grading import cost_of

Result = TypeVar("Result")


def timed(work: Callable[[], Result]) -> tuple[float, Result]:
    """Return the CPU seconds that some work takes, and its result."""
    start = process_time()
    result = work()
    return process_time() - start, result


def unit() -> float:
    """Return the mean CPU seconds of the call in which costs are counted."""
    position = gw.Game(seed=1).position
    return timed(lambda: [gw.oracle(position) for _ in range(10)])[0] / 10


def match(seats: list[str], style: str, seed: int) -> gw.Game:
    """Return nine holes of Card Golf in which both seats moved as the bot `style` would."""
    game, bot = gw.Game(seats=seats, seed=seed), getattr(gw.bots, style)
    while not game.over:
        if game.hole_over:
            game.next_hole()
        game.play(bot(game.position))
    return game


def compare(review: gw.Review) -> str:
    """Ask the Oracle in full about each decision, and count where the review differs."""
    other_grade = other_best = outside = 0
    for position, row in zip(review.positions, review.table.itertuples(), strict=True):
        advice = gw.oracle(position, seed=0)
        cost = cost_of(advice, row.played)
        other_grade += cost.grade != row.grade
        other_best += advice.best != row.best
        outside += abs(cost.loss - row.loss) > row.loss_margin + 1e-9
    marked = (review.table["loss"] > 0).sum()
    return (
        f"other grade {other_grade}, other best move {other_best}, "
        f"loss outside its margin {outside} of {marked}"
    )


def main() -> None:
    """Print the cost of reviews between people and against the House, and of ten puzzles."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=3, help="for each kind of review")
    parser.add_argument("--compare", action="store_true", help="also ask the Oracle in full")
    arguments = parser.parse_args()
    os.environ.update(GOLFWIDGET_THREADS="1", GOLFWIDGET_COMPILE="wait")
    gw.review(match(["Ana", "Ben"], "house", 0), playouts=1)  # Loads or compiles the kernel.
    for seats, style in [
        (["Ana", "Ben"], "house"),
        (["Ana", "Ben"], "pro"),
        (["Ana", "house"], "house"),
    ]:
        for seed in range(1, arguments.matches + 1):
            seconds, review = timed(partial(gw.review, match(seats, style, seed)))
            assert isinstance(review, gw.Review), "one game was reviewed"
            line = f"{' and '.join(seats)}, playing like {style}: {len(review.table)} decisions"
            print(f"{line}, {seconds / unit():.0f} units")
            if arguments.compare and "house" not in seats:
                seconds, differences = timed(partial(compare, review))
                print(f"  in full: {seconds / unit():.0f} units; {differences}")
    seconds = timed(lambda: [gw.puzzles(seed=seed) for seed in range(1, 6)])[0] / 5
    print(f"ten puzzles: {seconds / unit():.0f} units")


if __name__ == "__main__":
    main()
