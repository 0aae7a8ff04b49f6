"""An opponent for children: every move has a reason, but not a good one."""

from typing import Final

from golfwidget.bots.prices import GuessedPrices
from golfwidget.bots.routine import routine_move
from golfwidget.engine.position import Position

EASY_GUESS: Final = 2
EASY_TAKES_AT: Final = 6


def easy(position: Position) -> str:
    """Hope that every unknown card is a 2, and overlook a discard that gains less than 6."""
    return routine_move(
        position,
        pricing=lambda view: GuessedPrices(view.rules, view.grids[0], EASY_GUESS),
        takes=lambda prices, card: max(prices.gains(card)) >= EASY_TAKES_AT,
    )
