"""An opponent for children: every move has a reason, but not a good one."""

from typing import Final

from golfwidget.bots.prices import GuessedPrices
from golfwidget.bots.routine import routine_move
from golfwidget.engine.position import Position

EASY_GUESS: Final = 13
EASY_TAKES_AT: Final = 14


def easy(position: Position) -> str:
    """Fear every unknown card, cover it with whatever comes, and overlook most discards."""
    return routine_move(
        position,
        pricing=lambda view: GuessedPrices(view.rules, view.grids[0], EASY_GUESS),
        takes=lambda _, gain: gain >= EASY_TAKES_AT,
    )
