"""The card counter: greedy, on exact expected scores."""

from golfwidget.bots.prices import ExpectedPrices
from golfwidget.bots.routine import routine_move
from golfwidget.engine.position import Position


def math(position: Position) -> str:
    """Price columns at their expected scores, and take the discard if it beats the average draw."""
    return routine_move(position, pricing=ExpectedPrices, takes=_beats_average_draw)


def _beats_average_draw(prices: ExpectedPrices, card: str) -> bool:
    gain = max(prices.gains(card))
    return gain > 0 and gain > prices.average_draw()
