"""The baseline: no plan at all."""

from __future__ import annotations

from typing import TYPE_CHECKING

from golfwidget.bots.routine import check_to_move
from golfwidget.engine.position import Position

if TYPE_CHECKING:
    import numpy as np


def random(position: Position, rng: np.random.Generator | None = None) -> str:
    """Pick any legal move with equal chance; golf is only called in place of a turn."""
    import numpy as np

    check_to_move(position)
    moves = [move for move in position.moves if move != "golf" or position.stage == "turn"]
    return moves[np.random.default_rng(rng).integers(len(moves))]
