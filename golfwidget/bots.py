"""Computer players. A bot is a function from a `Position` to a move or an option.

To add a built-in bot, write its function and give it a line in `BUILT_IN_BOTS` below. The bots
that need only the engine are in `golfwidget.policies`. The two here need the Oracle and the
trainer, which they import on their first move, since those bring numba with them.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from golfwidget.engine.files import FilePath
from golfwidget.engine.players import BUILT_IN_BOTS, BuiltInBot
from golfwidget.engine.position import Position
from golfwidget.engine.rules import Rules
from golfwidget.policies.basic import easy, house, math, random
from golfwidget.policies.batch import BatchBot, batch
from golfwidget.policies.prices import average_draw, gains
from golfwidget.policies.pro import pro

if TYPE_CHECKING:
    import numpy as np

    from golfwidget.policies.views import Indices, Points, Views
    from golfwidget.training.player import TrainedPlayer

__all__ = [
    "BatchBot",
    "Views",
    "average_draw",
    "batch",
    "champion",
    "easy",
    "gains",
    "house",
    "load",
    "math",
    "oracle",
    "pro",
    "random",
]


def oracle(position: Position, rng: np.random.Generator | None = None) -> str:
    """Play the option that does best in playouts, with `pro` taking the later turns."""
    from golfwidget.advice.evaluation import best_option

    return best_option(position, rng)


class _Champion(BatchBot):
    """Plays by the weights that ship for a preset, and learns any other rules on first use."""

    __name__ = "champion"

    def choose(self, views: Views) -> Indices:
        """Return an index into `views.moves` for each row."""
        return self._trained(views.rules).choose(views)

    def choose_ahead(self, views: Views) -> Indices:
        """Return each row's move and the one that follows it, as the kernel asks."""
        return self._trained(views.rules).choose_ahead(views)

    def values(self, views: Views | Position) -> Points:
        """Return n × moves: the net points that it expects of each move, or NaN where illegal."""
        return self._trained(views.rules).values(views)

    def _trained(self, rules: Rules) -> TrainedPlayer:
        from golfwidget.training.champion import player_for

        return player_for(rules)

    def __reduce__(self) -> str:
        return "champion"  # A seat is known to be the built-in bot's by this very object.

    def __repr__(self) -> str:
        return "gw.bots.champion"


champion: Final = _Champion()

BUILT_IN_BOTS.update(
    random=BuiltInBot(random, "any legal move", is_compiled=True),
    easy=BuiltInBot(easy, "for beginners", is_compiled=True),
    house=BuiltInBot(house, "steady", is_compiled=True),
    math=BuiltInBot(math, "counts cards", is_compiled=True),
    pro=BuiltInBot(pro, "strong", is_compiled=True),
    oracle=BuiltInBot(oracle, "expert"),
    champion=BuiltInBot(champion, "self-taught"),
)


def load(path: FilePath, rules: Rules | None = None) -> TrainedPlayer:
    """Open a file from a trained player's `save`. It is refused if it cannot play the `rules`."""
    from golfwidget.training import player

    return player.load(path, rules)


def __getattr__(name: str) -> object:
    if name != "Views":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from golfwidget.policies.views import Views  # It brings numpy with it.

    return Views


def __dir__() -> list[str]:
    return __all__
