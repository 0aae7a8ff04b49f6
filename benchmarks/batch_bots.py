"""How fast batch bots play, `champion` among them, in CPU time.

Run with `python benchmarks/batch_bots.py`. Add the folder of another checkout to time that one
side by side. Set GOLFWIDGET_THREADS=1 to leave out what threads lose by waiting for each other.
"""

import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np

ROUNDS = 3


def thrifty(views: Any) -> np.ndarray:  # noqa: ANN401 - either checkout's Views
    """Always draw; keep a card of 4 or less, over the dearest card. Six lines of plain numpy."""
    dearest = np.nan_to_num(views.values[:, 0], nan=5.5).argmax(axis=1)
    place = np.array([views.moves.index(f"place {slot}") for slot in views.rules.slots])
    wish = np.where(views.hand <= 4, place[dearest], views.moves.index("dump"))
    wish = np.where(np.isnan(views.hand), views.moves.index("draw"), wish)
    allowed = views.legal[np.arange(len(wish)), wish]
    return np.where(allowed, wish, views.legal.argmax(axis=1))


def pairer(views: Any) -> Any:  # noqa: ANN401
    """The manual's example, which looks for matches."""
    take = views.move("take", when=(views.top <= 3) | views.matches.any(axis=1))
    pair = views.move("place", views.matches)
    keep = views.move("place", views.dearest(), when=views.hand <= 4)
    return views.prefer(take, "draw", pair, keep, "dump")


def pricing(views: Any) -> Any:  # noqa: ANN401
    """Play by `math`'s gains, the dearest thing that a batch bot can ask for."""
    best = views.gains.max(axis=1)
    take = views.move("take", when=best > views.average_draw)
    place = views.move("place", views.gains.argmax(axis=1), when=best > 0)
    return views.prefer(take, "draw", place, "dump")


# The preset, the seats and the number of holes.
RUNS: dict[str, tuple[str, list[Any], int]] = {
    "`math` against `house`": ("card golf", ["math", "house"], 1_000_000),
    "`thrifty` against `house`": ("card golf", [thrifty, "house"], 200_000),
    "`pairer` against `house`": ("card golf", [pairer, "house"], 100_000),
    "`pricing` against `house`": ("card golf", [pricing, "house"], 100_000),
    "four champions at six-card": ("six-card", ["champion"] * 4, 40_000),
    "four champions at nine-card": ("nine-card", ["champion"] * 4, 5_000),
}


def use_checkout(folder: str) -> None:
    """Make this process import golfwidget from a folder."""
    sys.path.insert(0, folder)
    os.environ["GOLFWIDGET_COMPILE"] = "wait"


def timed(name: str) -> float:
    """Return a run's CPU microseconds a hole."""
    import golfwidget as gw

    preset, bots, n_holes = RUNS[name]
    rules = gw.presets[preset].replace(players=len(bots))
    seats = [gw.bots.batch(bot) if callable(bot) else bot for bot in bots]
    _ = gw.simulate(rules, seats, 10, seed=1, progress=False).summary  # This loads the code.
    began = time.process_time()
    _ = gw.simulate(rules, seats, n_holes, seed=1, progress=False).summary
    return (time.process_time() - began) / n_holes * 1e6


def main() -> None:
    """Print the figures as Markdown. The checkouts take turns, and their mean times count."""
    folders = [str(Path(__file__).parents[1]), *sys.argv[1:2]]
    heads = ["run", "µs a hole", "times `math`"]
    heads += ["other's µs", "times faster"] * (len(folders) - 1)
    print("|", " | ".join(heads), "|\n|---" + "|--:" * (len(heads) - 1) + "|")
    with ExitStack() as stack:
        pools = [
            stack.enter_context(ProcessPoolExecutor(1, get_context("spawn"), use_checkout, (each,)))
            for each in folders
        ]
        unit = 0.0
        for name in RUNS:
            rounds = [[pool.submit(timed, name).result() for pool in pools] for _ in range(ROUNDS)]
            own, *others = np.mean(rounds, axis=0)
            unit = unit or own
            cells = [name, f"{own:.2f}", f"{own / unit:.1f}"]
            for other in others:
                cells += [f"{other:.2f}", f"{other / own:.1f}"]
            print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
