"""Golf as a PettingZoo environment. It needs `pip install pettingzoo`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from golfwidget.engine.errors import ArgumentError
from golfwidget.engine.rules import Rules

if TYPE_CHECKING:
    from pettingzoo import AECEnv

__all__ = ["env"]


class MissingLibraryError(ArgumentError, ImportError):
    """The extra is not installed."""


def env(rules: Rules | None = None, *, render_mode: str | None = None) -> AECEnv[str, Any, int]:
    """Return an environment in which an episode is one match under `rules`.

    An action is an index into its `moves`. As each hole ends, a seat's reward is the others' mean
    score less its own. `render_mode="ansi"` gives the mover's position as text, and `"human"`
    prints it after each move.
    """
    try:
        from pettingzoo.utils import OrderEnforcingWrapper

        from golfwidget.pettingzoo.environment import GolfEnv
    except ModuleNotFoundError as error:
        if str(error.name).partition(".")[0] not in ("pettingzoo", "gymnasium"):
            raise
        raise MissingLibraryError(
            "The environment needs PettingZoo. Install it: pip install pettingzoo"
        ) from error
    return OrderEnforcingWrapper(GolfEnv(Rules() if rules is None else rules, render_mode))
