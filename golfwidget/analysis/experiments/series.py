"""An endless, seeded series of holes between the same bots under the same rules."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING

import numpy as np

from golfwidget.analysis.experiments.arguments import name_of
from golfwidget.analysis.experiments.figures import NOBODY, Holes
from golfwidget.bots import BUILT_IN
from golfwidget.bots.runner import Runner
from golfwidget.engine.dealing import fresh_deal
from golfwidget.engine.errors import ArgumentError
from golfwidget.engine.hole import Hole

if TYPE_CHECKING:
    from golfwidget.analysis.experiments.arguments import Player
    from golfwidget.engine.cards import Card
    from golfwidget.engine.dealing import Deal
    from golfwidget.engine.rules import Rules


@dataclass(frozen=True, eq=False)
class Series:
    """Hole `k` depends on the seed and `k` alone, and seat `k % players` has its first turn."""

    rules: Rules
    players: tuple[Player, ...]
    names: tuple[str, ...]
    seed: int

    @classmethod
    def seated(
        cls, rules: Rules, players: Sequence[Player], seed: int, names: Sequence[str] = ()
    ) -> Series:
        """Seat the players, and the last of them again in every seat that is left."""
        spare = rules.players - len(players)
        if spare < 0:
            raise ArgumentError(
                f"There are {len(players)} seats, but the rules are for {rules.players} players. "
                "Give fewer seats, or change players in the rules."
            )
        names = names or [name_of(player) for player in players]
        return cls(rules, (*players, *[players[-1]] * spare), (*names, *[names[-1]] * spare), seed)

    @property
    def compiled(self) -> bool:
        """Whether the kernel can play every seat."""
        return False

    def play(self, start: int, count: int) -> Holes:
        """Play `count` holes, from number `start`."""
        deals = [
            fresh_deal(self.rules, Random(f"{self.seed} {k}")) for k in range(start, start + count)
        ]
        rows = [self._play_in_python(number, deal) for number, deal in enumerate(deals, start)]
        *scores, turns, first, ended_by = np.array(rows, np.int16).T
        return Holes(np.stack(scores), turns, first, ended_by)

    def _play_in_python(self, number: int, deal: Deal) -> tuple[int, ...]:
        def reshuffle(earlier: int, cards: list[Card]) -> list[Card]:
            return Random(f"{self.seed} {number} {earlier}").sample(cards, len(cards))

        runners = [
            Runner(BUILT_IN[bot] if isinstance(bot, str) else bot, self.seed, number, seat)
            for seat, bot in enumerate(self.players)
        ]
        hole = Hole(self.rules, self.names, deal, number % self.rules.players, reshuffle)
        while not hole.over:
            hole.play(runners[hole.turn].choose(hole.view(hole.turn)), hole.turn)
        ended_by = NOBODY if hole.ended_by is None else hole.ended_by
        return (*hole.scores, hole.turns_played, hole.first, ended_by)
