"""How strong the built-in bots are. Prints the tables of docs/bots.md.

    python benchmarks/strength.py [ladder] [variants] [calls] [oracle] [--scale 1]

`oracle` takes about ten minutes, and the others a minute or two together. The seed is not one that
the fitting script uses, so all holes are fresh to `pro`.
"""

import argparse
from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

import golfwidget as gw
from golfwidget.kernel.holes import play_holes

card_golf, classic = gw.Rules.card_golf, gw.Rules.classic

SEED = 1
TWOS = card_golf(modifier="twos")
TABLES = (2, 4, 8)
LAYOUTS = ((2, 2), (2, 3), (2, 4), (2, 5), (3, 3))
VARIANTS = {
    **{
        f"{rows} × {columns}{', forced flip' * flip}": card_golf(
            rows=rows, columns=columns, forced_flip=flip
        )
        for rows, columns in LAYOUTS
        for flip in (False, True)
    },
    "classic, 9 rounds": classic(),
    "classic, 18 rounds": classic(rounds=18),
    "classic, all up": classic(ending="all_up"),
    "classic, call": classic(ending="call"),
    "classic, knock to end": classic(ending="call", last_turn=True),
    "classic, wild one-eyed jacks, J 20": classic(wild=["one-eyed jacks"], values={"J": 20}),
    "2 × 3, wild jokers and twos": card_golf(wild=["JK", "2"]),
    "2 × 3, 5 at −5, Q at 25": card_golf(values={"5": -5, "Q": 25}),
    "2 × 3, no pairs": card_golf(pairs=False),
    "2 × 3, no last turn": card_golf(last_turn=False),
    "2 × 3, penalty 10": card_golf(finisher_penalty=10),
    "2 × 3, penalty 100": card_golf(finisher_penalty=100),
    "2 × 3, 3 rounds at most": card_golf(rounds=3),
    "2 × 3, 9 rounds": card_golf(ending="rounds"),
    "2 × 3, knock to end": card_golf(ending="call"),
}


def first_seat(rules: gw.Rules, bot: str, opponent: str, n_holes: int) -> pd.Series:
    """Summarise a bot's holes against a table of one other bot."""
    return gw.simulate(rules, [bot, opponent], n_holes, seed=SEED).summary.iloc[0]


def net(row: pd.Series) -> str:
    """Write net points with their margin."""
    return f"{row['net']:+.2f} ± {row['net_margin']:.2f}"


def win(row: pd.Series) -> str:
    """Write a win rate with its margin."""
    return f"{row['win']:.1%} ± {round(100 * row['win_margin'], 2):.2g}"


def ladder(scale: float) -> Iterator[Iterable[str]]:
    """Each compiled bot against `math` and `house`."""
    yield "bot", "net against `math`", "holes won", "net against `house`", "holes won"
    for bot in ("random", "easy", "house", "math", "pro"):
        rows = [first_seat(TWOS, bot, rival, round(1e6 * scale)) for rival in ("math", "house")]
        yield f"`{bot}`", *(figure(row) for row in rows for figure in (net, win))


def oracle(scale: float) -> Iterator[Iterable[str]]:
    """The `oracle` bot against `math`."""
    yield "bot", "net against `math`", "holes won"
    row = first_seat(TWOS, "oracle", "math", round(5_000 * scale))
    yield "`oracle`", net(row), win(row)


def variants(scale: float) -> Iterator[Iterable[str]]:
    """What a seat's net points change by when `pro` takes it over from `math`."""
    yield "rules", *(f"{players} players" for players in TABLES)
    for name, rules in VARIANTS.items():
        yield name, *(_change(rules.replace(players=n), round(30_000 * scale)) for n in TABLES)


def _change(rules: gw.Rules, n_holes: int) -> str:
    lineups = [["pro", "math"], ["math", "math"]]
    study = gw.sweep(rules, vary={"seats": lineups}, n_holes=n_holes, seed=SEED)
    row = study.compare(*lineups).loc["net"]
    return f"{row['difference']:+.2f} ± {row['margin']:.2f}"


def calls(scale: float) -> Iterator[Iterable[str]]:
    """How often a hole among equals ends by a call, and how often the caller wins it alone."""
    bots = ("house", "math", "pro")
    yield "game", "players", "last turn", *(f"`{bot}`" for bot in bots)
    for name, preset in (("Classic", classic), ("Card Golf", card_golf)):
        for players in TABLES:
            for last_turn in (False, True):
                rules = preset(players=players, ending="call", last_turn=last_turn)
                shares = (_callers(rules, bot, round(10_000 * scale)) for bot in bots)
                yield name, str(players), "yes" if last_turn else "no", *shares


def _callers(rules: gw.Rules, bot: str, n_holes: int) -> str:
    holes = play_holes(rules, [bot] * rules.players, SEED, 0, n_holes)
    called = holes.ended_by >= 0
    scores = holes.scores[called]
    own = np.take_along_axis(scores, holes.ended_by[called, None], axis=1)
    return f"{called.mean():.0%}, {((scores <= own).sum(axis=1) == 1).mean():.0%}"


def main() -> None:
    """Print the tables that the command line asks for, as Markdown."""
    tables = {table.__name__: table for table in (ladder, variants, calls, oracle)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(tables)}; by default all")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of holes")
    asked = parser.parse_args()
    if unknown := set(asked.tables) - set(tables):
        parser.error(f"there is no table named {min(unknown)!r}; try {', '.join(tables)}")
    for name in asked.tables or tables:
        rows = tables[name](asked.scale)
        header = list(next(rows))
        print(f"\n| {' | '.join(header)} |\n|---|{'--:|' * (len(header) - 1)}")
        for row in rows:
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
