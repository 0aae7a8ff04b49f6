"""A `Position` as one vector of numbers, for a network to read."""

from typing import Final

import numpy as np
import numpy.typing as npt

from golfwidget.engine.cards import Card
from golfwidget.engine.position import Position
from golfwidget.policies.views import SEEN, STAGES

Vector = npt.NDArray[np.float32]

POINTS_TO_ONE: Final = 100


def observation_parts(position: Position) -> dict[str, Vector]:
    """Return the vector's parts, in order. Each is from 0 to 1, but for `totals`.

    A slot that has left is the only one that is face up in `seen` and has no card in `cards`.
    """
    rules, unseen = position.rules, position.unseen
    kinds, players = list(rules.kind_counts), range(rules.players)

    def card(shown: Card | None) -> list[bool]:
        return [shown is not None and rules.kind(shown) == kind for kind in kinds]

    parts = {
        "cards": [[card(slot.card) for slot in grid] for grid in position.grids],
        "seen": [[[slot.seen is way for way in SEEN] for slot in grid] for grid in position.grids],
        "top": card(position.pile[-1] if position.pile else None),
        "hand": card(position.hand),
        "unseen": [unseen[kind] / count for kind, count in rules.kind_counts.items()],
        "stage": [position.stage == stage for stage in STAGES],
        "turn": [position.turn == grid for grid in players],
        "first": [position.first == grid for grid in players],
        "ended_by": [position.ended_by == grid for grid in players],
        "round": [position.round / rules.round_limit],
        "holes_left": [position.holes_left / rules.holes],
        "totals": [total / POINTS_TO_ONE for total in position.totals],
    }
    return {name: np.array(part, np.float32) for name, part in parts.items()}


def observation(position: Position) -> Vector:
    """Return all the parts, end to end."""
    return np.concatenate([part.ravel() for part in observation_parts(position).values()])


def bounds(position: Position) -> tuple[Vector, Vector]:
    """Return the least and the most that each number can be under this position's rules."""
    rules = position.rules
    low, high = (np.full_like(observation(position), end) for end in (0, 1))
    reach = rules.holes * max(1, *map(abs, rules.scoring.final_bounds)) / POINTS_TO_ONE
    low[-rules.players :], high[-rules.players :] = -reach, reach
    return low, high
