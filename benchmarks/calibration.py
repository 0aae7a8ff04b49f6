"""Whether the Oracle's forecasts come true, for a hole with hidden cards and for a match.

`math` plays against `house`. As its fourth turn begins, the Oracle forecasts the option that it is
about to play, and the game is then finished for real. With `--people pro`, that bot moves for every
seat while the Oracle takes them for people. Run with `python benchmarks/calibration.py`.
"""

import argparse
from collections.abc import Iterator
from itertools import count, islice

import pandas as pd

import golfwidget as gw
from golfwidget.display.numbers import mean_margin

ASKED_IN_ROUND = 4
PLAYOUTS = 1024
SAMPLES = {
    "9 rounds": ("rounds", False),
    "all face up": ("all_up", False),
    "calling golf": ("call", False),
    "golf regardless": ("call", True),
}
MATCHES = {
    "Card Golf, 4 holes": gw.Rules.card_golf(holes=4),
    "Card Golf, to 70": gw.Rules.card_golf(play_to=70, players=3),
    "Classic, 4 holes": gw.Rules.classic(holes=4),
}
# The tolerance, the scale and the decimals of each figure.
FIGURES = {"net": (0.5, 1, 2), "win": (0.03, 100, 1), "match": (0.03, 100, 1)}


def move(game: gw.Game) -> str:
    """Return the move of the seat whose turn it is. A person is named after a bot, and plays so."""
    return getattr(gw.bots, game.seats[game.turn])(game.position)


def seated(rules: gw.Rules, seat: int, seed: int, people: str | None) -> gw.Game:
    """Start a game with `math` in one seat, or among people."""
    if people:
        return gw.Game(rules, [gw.Player(people)] * rules.players, seed)
    return gw.Game(rules, ["math" if at == seat else "house" for at in range(rules.players)], seed)


def is_question(game: gw.Game, seat: int) -> bool:
    """Whether the moment to forecast has come."""
    return (game.turn, game.position.round) == (seat, ASKED_IN_ROUND)


def played(game: gw.Game, advice: gw.Advice, option: str) -> pd.Series:
    """Play a whole turn as the advice assumes, and return the forecast for it."""
    game.play(option)
    if option == "take":
        game.play(placing := move(game))
        option = placing.replace("place", "take")
    elif option == "draw":
        uses = advice.draws.set_index("rank").best
        game.play(uses.get(game.rules.kind(game.position.drawn), move(game)))
    return advice.table.set_index("option").loc[option]


def forecasts(
    rules: gw.Rules, always_golf: bool, infer: bool, people: str | None
) -> Iterator[dict[str, float]]:
    """Yield the forecast and the outcome of each hole that lasts until the question."""
    for seed in count():
        seat = seed % rules.players
        game = seated(rules, seat, seed, people)
        while not game.hole_over and not is_question(game, seat):
            game.play(move(game))
        if game.hole_over:
            continue
        advice = gw.oracle(game.position, PLAYOUTS, seed=seed, infer=infer, threads=1)
        forecast = played(game, advice, "golf" if always_golf else move(game))
        while not game.hole_over:
            game.play(move(game))
        scores = list(game.scores[0])
        net = scores.pop(seat) - min(scores)
        yield {"net": forecast.net, "win": forecast.win, "real_net": net, "real_win": net < 0}


def match_forecasts(rules: gw.Rules, people: str | None) -> Iterator[dict[str, float]]:
    """Yield the forecast and the outcome of each match, asked in one of its first four holes."""
    for seed in count():
        seat, hole = seed % rules.players, 1 + seed // rules.players % 4
        game, forecast = seated(rules, seat, seed, people), None
        while not game.over:
            if game.hole_over:
                game.next_hole()
            elif forecast is None and game.hole == hole and is_question(game, seat):
                advice = gw.oracle(game.position, PLAYOUTS, seed=seed, by="match", threads=1)
                forecast = played(game, advice, move(game)).match
            else:
                game.play(move(game))
        if forecast is not None:
            yield {"match": forecast, "real_match": game.winners == (seat,)}


def errors(holes: pd.DataFrame, figure: str) -> list[tuple[float, float]]:
    """Return forecast minus outcome with its margin: overall, then by third of the forecasts."""
    error = holes[figure] - holes[f"real_{figure}"]
    thirds = pd.qcut(holes[figure].rank(method="first"), 3, labels=False)
    parts = [error, *(error[thirds == third] for third in range(3))]
    return [(part.mean(), mean_margin(part.var(), len(part))) for part in parts]


def row(name: str, players: int, holes: pd.DataFrame) -> str:
    """Format one sample's errors, and whether all are within tolerance."""
    cells, holds = [], True
    for figure in holes.columns.intersection(list(FIGURES)):
        tolerance, scale, digits = FIGURES[figure]
        overall, *thirds = found = errors(holes, figure)
        holds &= all(abs(error) <= tolerance + margin for error, margin in found)
        worst = max(thirds, key=lambda third: abs(third[0]))
        cells += [
            f"{error * scale:+.{digits}f} ± {margin * scale:.{digits}f}"
            for error, margin in (overall, worst)
        ]
    return f"| {name} | {players} | {' | '.join(cells)} | {'yes' if holds else 'NO'} |"


def main() -> None:
    """Print the errors as Markdown."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--holes", type=int, default=2000)
    parser.add_argument("--players", type=int, nargs="+", default=[2, 4, 8])
    parser.add_argument("--samples", nargs="*", choices=SAMPLES, default=list(SAMPLES))
    parser.add_argument("--matches", type=int, default=2000)
    parser.add_argument("--uniform", action="store_true", help="ask with infer=False")
    parser.add_argument("--people", metavar="BOT", help="seat people, who play like this bot")
    options = parser.parse_args()
    print("| sample | players | net | worst third | win, in points | worst third | holds |")
    print("|---|--:|--:|--:|--:|--:|---|")
    for name in options.samples:
        ending, always_golf = SAMPLES[name]
        for players in options.players:
            rules = gw.Rules.classic(players=players, ending=ending)
            holes = islice(
                forecasts(rules, always_golf, not options.uniform, options.people), options.holes
            )
            print(row(name, players, pd.DataFrame(holes)), flush=True)
    print("\n| sample | players | match, in points | worst third | holds |\n|---|--:|--:|--:|---|")
    for name, rules in MATCHES.items() if options.matches else ():
        matches = islice(match_forecasts(rules, options.people), options.matches)
        print(row(name, rules.players, pd.DataFrame(matches)), flush=True)


if __name__ == "__main__":
    main()
