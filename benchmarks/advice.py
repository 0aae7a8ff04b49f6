"""What following the Oracle's advice costs against strong people.

One person follows the default advice, and the others play as `champion` would. Its playouts, in
every seat, judge each piece of advice, and also what the Oracle says if it assumes `math` and
`house`. Run with `python benchmarks/advice.py`, which takes over twenty minutes.
"""

import argparse
from collections.abc import Iterator
from itertools import count

import numpy as np

import golfwidget as gw
from golfwidget.display.numbers import estimate_text, sample_margin

GAMES = {
    "Card Golf, 2 players": gw.Rules.card_golf(),
    "Classic, 2 players": gw.Rules.classic(players=2),
    "Card Golf, 4 players": gw.Rules.card_golf(players=4),
    "Skyjo, 2 players": gw.presets["skyjo"],
}
NAMES = ("Ana", "Ben", "Cy", "Di")
JUDGE_PLAYOUTS = (500, 2000, 8000)


def losses(position: gw.Position, options: list[str], seed: int) -> list[float]:
    """Return how far the champion's playouts put each of these options behind the best.

    The best is picked on the same playouts, so noise makes the losses a little too large.
    """
    first, *more = JUDGE_PLAYOUTS
    judged = gw.oracle(
        position, first, seed=seed, you="champion", opponents="champion", progress=False
    )
    for playouts in more:
        contenders = [name for name, row in judged.rows.items() if row.close]
        judged = judged.only([*contenders, *options])
        if len(judged.mirrors) > 1:
            judged = judged.extend(playouts - judged.playouts, progress=False)
    return [judged.rows[option].gap for option in options]


def hole(rules: gw.Rules, seed: int) -> Iterator[list[float]]:
    """Yield the losses of the default advice and of the simple one, at one seat's decisions."""
    game = gw.Game(rules, NAMES[: rules.players], seed)
    while not game.hole_over:
        position = game.position
        if game.turn != seed % rules.players:
            game.play(gw.bots.champion(position))
            continue
        advice = gw.oracle(position, seed=seed, progress=False)
        if len(advice.mirrors) > 1:
            simple = gw.oracle(position, seed=seed, you="math", opponents="house", progress=False)
            yield losses(position, [advice.best, simple.best], seed + 1)
        game.play(advice.best)


def main() -> None:
    """Print the points lost in a hole as Markdown."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decisions", type=int, default=400)
    parser.add_argument("--games", nargs="+", choices=GAMES, default=list(GAMES))
    options = parser.parse_args()
    print("| game | holes | decisions | default advice | assuming `math` and `house` |")
    print("|---|--:|--:|--:|--:|")
    for name in options.games:
        holes: list[list[list[float]]] = []
        for seed in count():
            holes.append(list(hole(GAMES[name], seed)))
            if sum(map(len, holes)) >= options.decisions:
                break
        totals = np.array([np.sum(each, axis=0) for each in holes])
        margins = sample_margin(totals.var(axis=0, ddof=1), len(holes))
        cells = " | ".join(map(estimate_text, totals.mean(axis=0), margins))
        print(f"| {name} | {len(holes)} | {sum(map(len, holes))} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
