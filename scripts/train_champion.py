"""Train the weights that `champion` ships with, and write them into the package.

    python scripts/train_champion.py          # every step, in order
    python scripts/train_champion.py 2 5      # only these, from the weights that are there now

Each step is a run of self-play. Most start from what an earlier one learnt of similar rules.
"""

import argparse
import time
from typing import Final, NamedTuple

import golfwidget as gw
from golfwidget.training.champion import SHIPPED
from golfwidget.training.player import load

FILES: Final = {path.stem: path for path in SHIPPED}
FIRST_SEED: Final = 1_000


class Step(NamedTuple):
    """The weights to make, those to start from, and the holes to play."""

    name: str
    start: str | None
    n_holes: int


STEPS: Final = [
    Step("card-golf-2", None, 200_000),
    Step("four-card-2", None, 150_000),
    Step("card-golf-4", "card-golf-2", 60_000),
    Step("six-card-2", "card-golf-2", 80_000),
    Step("six-card-4", "card-golf-4", 40_000),
    Step("four-card-4", "four-card-2", 80_000),
    Step("four-card-pairs-2", "four-card-2", 100_000),
    Step("four-card-pairs-4", "four-card-4", 60_000),
    Step("classic-2", "four-card-2", 80_000),
    Step("classic-4", "four-card-4", 50_000),
    Step("eight-card-2", "six-card-2", 40_000),
    Step("eight-card-4", "six-card-4", 20_000),
    Step("play-nine-2", "eight-card-2", 20_000),
    Step("play-nine-4", "eight-card-4", 10_000),
    Step("ten-card-2", "six-card-2", 25_000),
    Step("ten-card-4", "six-card-4", 12_000),
    Step("nine-card-2", None, 50_000),
    Step("nine-card-4", "nine-card-2", 15_000),
    Step("card-golf-2", "card-golf-2", 2_500_000),
    Step("six-card-2", "six-card-2", 400_000),
    Step("classic-2", "classic-2", 300_000),
    Step("classic-4", "classic-4", 150_000),
    Step("four-card-2", "four-card-2", 400_000),
    Step("card-golf-4", "card-golf-4", 200_000),
    Step("eight-card-2", "eight-card-2", 150_000),
    Step("four-card-4", "four-card-4", 150_000),
    Step("skyjo-2", None, 200_000),
    Step("skyjo-4", "skyjo-2", 50_000),
    Step("skyjo-2", "skyjo-2", 1_000_000),
    Step("skyjo-4", "skyjo-4", 300_000),
]


def main() -> None:
    """Take the steps that the command line asks for."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("steps", nargs="*", type=int, help=f"from 0 to {len(STEPS) - 1}")
    for number in parser.parse_args().steps or range(len(STEPS)):
        name, start, n_holes = STEPS[number]
        began, path = time.process_time(), FILES[name]
        earlier = load(FILES[start]) if start else None
        player = gw.train(SHIPPED[path], n_holes, seed=FIRST_SEED + number, start=earlier)
        player.save(path)
        seconds = time.process_time() - began
        print(f"{number} {name}: {player.curve} ({seconds:.0f} CPU s)", flush=True)


if __name__ == "__main__":
    main()
