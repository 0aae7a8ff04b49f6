"""The schedule of swaps by which each playout turns a uniform deal into a weighted one."""

from collections.abc import Mapping
from typing import Final

import numpy as np

from golfwidget.engine.position import Position
from golfwidget.kernel.compiled.dealing import MAX_WEIGHT, STOCK, Swaps
from golfwidget.kernel.compiled.state import KINDS
from golfwidget.kernel.inference import Place, Weights
from golfwidget.kernel.setup import NO_SWAPS, Setup, unknown_places

SWEEPS: Final = 48
"""How many swaps each weighted card is offered."""


def plan_swaps(setup: Setup, position: Position, weights: Mapping[Place, Weights]) -> Swaps:
    """Give the setup its weights, and return the swaps to try.

    Dealing slot by slot with weights would favour the first slots when good cards are scarce;
    swaps do not. All playouts try the same swaps, each with its own dice, so they stay independent.
    """
    if not weights:
        return NO_SWAPS
    places = unknown_places(position)
    setup.plan["weights"] = MAX_WEIGHT
    for place, weight in weights.items():
        scaled = np.maximum(1, np.rint(MAX_WEIGHT * weight / weight.max()))
        setup.plan["weights"][places.index(place), :KINDS] = scaled

    # A card from before a reshuffle can change places only with another from before it.
    n_old = len(places) - len(position.recycled.slots) if position.recycled else 0
    old = list(range(n_old))
    new = [*range(n_old, len(places)), *[STOCK] * position.stock_size]
    random, columns = np.random.default_rng(0), []
    for index in sorted(map(places.index, weights)):
        if partners := [other for other in (old if index < n_old else new) if other != index]:
            chosen = np.resize(random.permutation(partners), SWEEPS)
            columns.append(np.stack([np.full(SWEEPS, index), chosen], axis=1))
    return np.stack(columns, axis=1).reshape(-1, 2).astype(np.int16) if columns else NO_SWAPS
