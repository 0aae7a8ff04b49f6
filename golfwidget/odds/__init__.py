"""Exact answers, as fractions, about the cards that a position's viewer cannot see.

Every hidden card is dealt uniformly from those that could be in its place. Nothing is inferred
from how anyone has played, as in `gw.oracle(..., infer=False)`.
"""

from golfwidget.odds.questions import (
    draw_helps,
    expected_score,
    last_turn,
    next_card,
    pair_chance,
    score_distribution,
)

__all__ = [
    "draw_helps",
    "expected_score",
    "last_turn",
    "next_card",
    "pair_chance",
    "score_distribution",
]
