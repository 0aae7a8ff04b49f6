"""The house: a steady player who counts no cards."""

from typing import Final

from golfwidget.bots.prices import GuessedPrices
from golfwidget.bots.routine import routine_move
from golfwidget.engine.position import Position

HOUSE_TAKES_AT: Final = 3


def house(position: Position) -> str:
    """Count an unknown card as 5, and take the discard when it gains 3 or more."""
    return routine_move(
        position,
        pricing=lambda view: GuessedPrices(view.rules, view.grids[0]),
        takes=lambda prices, card: max(prices.gains(card)) >= HOUSE_TAKES_AT,
    )
