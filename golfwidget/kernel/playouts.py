"""The playouts of one position's options."""

from collections.abc import Collection, Sequence
from typing import Final, NamedTuple

from golfwidget.engine.position import Position
from golfwidget.engine.rules import Rules
from golfwidget.kernel.compiled.results import Numbers
from golfwidget.kernel.compiled.state import RIVAL, SCORES
from golfwidget.kernel.forms import is_narrow
from golfwidget.kernel.inference import card_weights
from golfwidget.kernel.setup import NO_SWAPS, Setup, numbers
from golfwidget.kernel.swaps import plan_swaps
from golfwidget.kernel.tally import Tally

MAX_PLAYOUTS: Final = 1_000_000_000


class Batch(NamedTuple):
    """Some playouts: their sums, and if asked for, `scores[option, (own, rival), playout]`."""

    tally: Tally
    scores: Numbers | None


class Playouts:
    """Plays options out on numbered deals. Any thread may run any of the numbers.

    `bots` names a compiled bot for each grid. With `infer`, hidden cards are dealt in the light
    of the public moves, and the `doubted` grids may have played unlike their bots.
    """

    def __init__(
        self,
        position: Position,
        options: Sequence[str],
        bots: Sequence[str],
        seed: int,
        infer: bool = False,
        doubted: Collection[int] = (),
    ) -> None:
        rules = position.rules
        self._shape = len(options), SCORES + rules.players
        self._largest_net = largest_net(rules)
        self._setup = Setup(rules, bots, seed)
        self._setup.begin_at(position, options)
        self._swaps = NO_SWAPS
        if infer and rules.has_private_cards:
            weights = card_weights(position, bots, doubted)
            self._swaps = plan_swaps(self._setup, position, weights)
        # Small enough to stop within a moment, large enough to make Python's part negligible.
        self.batch_size = 4096 if is_narrow(rules) and rules.players <= 4 else 512

    def run(self, deals: range, keep_scores: bool = False) -> Batch:
        """Play every option on these deals."""
        results = numbers(*self._shape, len(deals))
        self._setup.form.play(self._setup.table(), deals.start, 1, self._swaps, results)
        scores = results[:, [SCORES, RIVAL], : len(deals)] if keep_scores else None
        return Batch(Tally.of(results, len(deals), self._largest_net), scores)


def largest_net(rules: Rules) -> int:
    """Return a bound on the difference between two players' scores for a hole."""
    values = (0, *rules.scoring.values.values())
    return len(rules.slots) * (max(values) - min(values)) + rules.finisher_penalty
