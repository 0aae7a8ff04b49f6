"""`tournament`: every bot against every other, on the same deals."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations, permutations
from typing import TYPE_CHECKING

import pandas as pd

from golfwidget.engine.arguments import items
from golfwidget.engine.errors import ArgumentError
from golfwidget.engine.game import read_seed
from golfwidget.engine.players import MAX_NAME_LENGTH, Player, read_player
from golfwidget.engine.rules import Rules
from golfwidget.experiments.experiment import (
    Entrant,
    Played,
    Report,
    caption,
    read_rules,
    read_seats,
    readable,
    run_experiment,
    unique,
)
from golfwidget.experiments.figures import OUTCOMES, RATES, read_figure
from golfwidget.experiments.ledger import Estimate, as_columns, combine
from golfwidget.experiments.series import HoleSeries

if TYPE_CHECKING:
    import altair as alt

MAX_ENTRANTS = 20
STANDINGS_FIGURES = ("net_vs_average", "win", "match_win", "score")


def tournament(
    rules: Rules | None = None,
    bots: Sequence[Entrant] | Mapping[str, Entrant] = ("easy", "house", "math"),
    n_holes: int | None = None,
    *,
    seed: int | str | None = None,
    executor: object = None,
    progress: bool = True,
) -> Tournament:
    """Play a round robin of `n_holes` a pairing.

    `bots` is a list, or a mapping that gives them names. With more than two players, each bot in
    turn sits alone at a table full of each other one. The other arguments are those of `simulate`.

    >>> tournament(bots=["random", "house"], n_holes=200, seed=1).standings["bot"].tolist()
    ['house', 'random']
    """
    game = read_rules(rules, seats=2)
    entrants = _read_entrants(bots)
    shared_seed = read_seed(seed)
    # With two players, one series tells both sides' story.
    pairings = combinations(entrants, 2) if game.players == 2 else permutations(entrants, 2)
    all_series = [HoleSeries.seated(game, pairing, shared_seed) for pairing in pairings]
    return run_experiment(
        all_series, Tournament, n_holes=n_holes, executor=executor, progress=progress
    )


class Tournament(Report):
    """What `tournament` found.

    Attributes:
        rules: The rules that were played.
        n_holes: The number of holes played in each pairing.
        seed: The seed that repeats the tournament, also where none was given.
    """

    def __init__(self, runs: Sequence[Played]) -> None:
        self.rules = runs[0].series.rules
        self.n_holes = runs[0].ledger.holes.count
        self.seed = runs[0].series.seed
        self._heading = caption(f"{self.n_holes:,} holes a pairing", runs)
        self._records: dict[str, dict[str, dict[str, Estimate]]] = {}  # By bot, opponent, figure.
        for series, ledger, _ in runs:
            for seat in range(2 if self.rules.players == 2 else 1):
                bot, opponent = series.names[seat], series.names[1 - seat]
                record = {figure: ledger.estimate(figure, seat) for figure in OUTCOMES}
                self._records.setdefault(bot, {})[opponent] = record

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row per bot and opponent, with the bot's figures."""
        return pd.DataFrame(
            {"bot": bot, "opponent": opponent, **as_columns(record)}
            for bot, records in self._records.items()
            for opponent, record in records.items()
        )

    @cached_property
    def standings(self) -> pd.DataFrame:
        """A row per bot with its mean over all opponents, the lowest `net_vs_average` first."""
        rows = []
        for bot, records in self._records.items():
            means = {
                figure: _mean([record[figure] for record in records.values()], figure)
                for figure in OUTCOMES
            }
            rows.append({"bot": bot, **as_columns(means)})
        return pd.DataFrame(rows).sort_values("net_vs_average", kind="stable", ignore_index=True)

    def chart(self, figure: str | None = None) -> alt.TopLevelMixin:
        """Draw the table of the round robin, the strongest bot first.

        It shows `"net"` for two players and `"net_vs_average"` for more, unless one of those,
        `"score"`, `"win"` or `"match_win"` is asked for.
        """
        from golfwidget.experiments.charts import round_robin_chart

        usual = "net" if self.rules.players == 2 else "net_vs_average"
        figure = read_figure(figure or usual, ["net", *STANDINGS_FIGURES])
        ranking = self.standings["bot"].tolist()
        return round_robin_chart(self.summary, ranking, figure, self._caption())

    def _caption(self) -> str:
        return self._heading

    def _readable(self) -> pd.DataFrame:
        return readable(self.standings, ["bot"], STANDINGS_FIGURES)


def _read_entrants(bots: object) -> list[Player]:
    """Return a tournament's players, each under a label of its own."""
    given = list(bots.values()) if isinstance(bots, Mapping) else items("bots", bots)
    if not 2 <= len(given) <= MAX_ENTRANTS:
        raise ArgumentError(f"A tournament needs 2 to {MAX_ENTRANTS} bots, not {len(given)}.")
    players = read_seats(given)
    if isinstance(bots, Mapping):
        keys = [read_player(key if callable(key) else str(key)) for key in bots]
    else:
        keys = players
    entrants: dict[str, Player] = {}
    for key, player in zip(keys, players, strict=True):
        label = key.label
        if label in entrants:
            label = unique(label[: MAX_NAME_LENGTH - len(" (20)")], entrants)
        entrants[label] = Player(label, player)
    return list(entrants.values())


def _mean(estimates: Sequence[Estimate], figure: str) -> Estimate:
    if len(estimates) == 1:
        return estimates[0]
    mean = combine(estimates, [1 / len(estimates)] * len(estimates))
    return replace(mean, margin=1.0) if figure in RATES and mean.margin > 1 else mean
