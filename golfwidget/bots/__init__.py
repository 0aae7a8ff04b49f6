"""Computer players. A bot is a function from a `Position` to a move or an option."""

from collections.abc import Mapping
from typing import Final

from golfwidget.bots._easy import easy
from golfwidget.bots._house import house
from golfwidget.bots._math import math
from golfwidget.bots._oracle import oracle
from golfwidget.bots._pro import pro
from golfwidget.bots._random import random
from golfwidget.bots.runner import Bot
from golfwidget.bots.toolbox import average_draw, gains

BUILT_IN: Final[Mapping[str, Bot]] = {
    "random": random,
    "easy": easy,
    "house": house,
    "math": math,
    "pro": pro,
    "oracle": oracle,
}
"""The bots that a seat can name, weakest first."""


def built_in_name(seat: object) -> str | None:
    """Return the built-in bot that a seat names, in any letter case, or is."""
    word = seat.strip().lower() if isinstance(seat, str) else None
    return next((name for name, bot in BUILT_IN.items() if name == word or bot is seat), None)


__all__ = ["BUILT_IN", "average_draw", "easy", "gains", "house", "math", "oracle", "pro", "random"]
