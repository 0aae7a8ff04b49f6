"""How strong the built-in bots are. Prints the tables of docs/bots.md and docs/training.md.

    python benchmarks/strength.py [TABLE ...] [--scale 1]

`ladder`, `variants` and `calls` take a minute or two together, and the others ten or more each.
The seed is not one that the bots were fitted or trained with, so all holes are fresh to them.
"""

import argparse
import time
from collections.abc import Iterable, Iterator
from itertools import product

import numpy as np
import pandas as pd

import golfwidget as gw
from golfwidget.display.numbers import estimate_text, mean_margin
from golfwidget.engine.players import Bot, BotLike
from golfwidget.kernel.playouts import play_holes
from golfwidget.training.champion import player_for

card_golf, classic = gw.Rules.card_golf, gw.Rules.classic

SEED = 1
TRAINING_SEED = 2
RUN_ORDER = ("A", *map(str, range(2, 11)), "J", "Q", "K")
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


def _change(rules: gw.Rules, n_holes: int, bot: BotLike = "pro", rival: BotLike = "math") -> str:
    lineups = [[bot, rival], [rival, rival]]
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


def champion(scale: float) -> Iterator[Iterable[str]]:
    """What a seat's net points change by when `champion` takes it over from `pro`."""
    yield "preset", "2 players", "4 players"
    for name, rules in gw.presets.items():
        tables = (rules.replace(players=players) for players in (2, 4))
        yield name, *(_change(each, round(100_000 * scale), "champion", "pro") for each in tables)


def skyjo(scale: float) -> Iterator[Iterable[str]]:
    """How `champion` does at Skyjo against a table of each other bot."""
    yield "players", "against", "change in net points", "its mean score", "theirs"
    for players, rival in product((2, 4), ("house", "math", "pro")):
        rules, n_holes = gw.presets["skyjo"].replace(players=players), round(20_000 * scale)
        summary = gw.simulate(rules, ["champion", rival], n_holes, seed=SEED).summary
        scores = (estimate_text(*summary.iloc[seat][["score", "score_margin"]]) for seat in (0, 1))
        yield str(players), f"`{rival}`", _change(rules, n_holes, "champion", rival), *scores


def refereed(scale: float) -> Iterator[Iterable[str]]:
    """The same with `Game` as the referee, one `Position` at a time."""
    yield "preset", "2 players", "4 players"
    for name, rules in gw.presets.items():
        lengths = {2: 2_000 if name == "card golf" else 200, 4: 200}
        tables = {
            rules.replace(players=n, holes=n, play_to=None): holes for n, holes in lengths.items()
        }
        yield name, *(_refereed(each, round(holes * scale)) for each, holes in tables.items())


def _refereed(rules: gw.Rules, n_holes: int) -> str:
    seeds = range(max(2, n_holes // rules.holes))  # In a match, each seat goes first once.
    changes = np.ravel(
        [_nets(rules, gw.bots.champion, seed) - _nets(rules, gw.bots.pro, seed) for seed in seeds]
    )
    return estimate_text(changes.mean(), mean_margin(changes.var(ddof=1), len(changes)), "net")


def _nets(rules: gw.Rules, bot: Bot, seed: int) -> np.ndarray:
    game = gw.Game(rules, seed=seed)
    while not game.over:
        if game.hole_over:
            game.next_hole()
        game.play((gw.bots.pro if game.turn else bot)(game.position))
    return np.array([own - min(others) for own, *others in game.scores])


def runs(grid: tuple[tuple[str, ...], ...]) -> int:
    """An invented rule: −15 for a row of three consecutive ranks, in any order."""
    rows = (sorted(map(RUN_ORDER.index, row)) for row in grid if "JK" not in row)
    return -15 * sum(middle - low == high - middle == 1 for low, middle, high in rows)


def training(scale: float) -> Iterator[Iterable[str]]:
    """What runs of `gw.train` reach under two-player Card Golf, and their cost."""
    yield "run", "against", "net points", "CPU seconds"
    plain, invented, n_holes = card_golf(), card_golf(extra=runs), round(100_000 * scale)
    usual, seconds = _trained(plain)
    yield "the default", "`pro`", _change(plain, n_holes, usual, "pro"), seconds
    aware, seconds = _trained(invented, n_holes=60_000)
    change = _change(invented, n_holes // 10, aware, player_for(plain))
    yield "60,000 holes with runs", "`champion` without runs", change, seconds
    rival, seconds = _trained(plain, n_holes=400_000, against="champion", start="champion")
    change = _change(plain, n_holes, rival, "champion")
    yield "400,000 holes from and against `champion`", "`champion`", change, seconds


def _trained(rules: gw.Rules, **keywords: object) -> tuple[gw.TrainedPlayer, str]:
    began = time.process_time()
    player = gw.train(rules, seed=TRAINING_SEED, progress=False, **keywords)
    return player, f"{time.process_time() - began:.0f}"


def main() -> None:
    """Print the tables that the command line asks for, as Markdown."""
    makers = (ladder, variants, calls, oracle, champion, skyjo, refereed, training)
    tables = {table.__name__: table for table in makers}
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
