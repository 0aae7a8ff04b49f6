"""The card counter: greedy, on exact expected scores."""

from golfwidget.bots.prices import ExpectedPrices
from golfwidget.bots.routine import routine_move
from golfwidget.engine.position import Position


def math(position: Position) -> str:
    """Price columns at their expected scores, and take the discard if it beats the average draw."""
    return routine_move(
        position,
        pricing=ExpectedPrices,
        takes=lambda prices, gain: gain > 0 and gain > prices.average_draw(),
    )
