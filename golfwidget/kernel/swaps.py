"""The schedule of swaps by which each playout turns a uniform deal into a weighted one."""

from collections.abc import Mapping
from typing import Final

import numpy as np

from golfwidget.engine.dealing import unknown_places
from golfwidget.engine.position import Position
from golfwidget.kernel.compiled.dealing import MAX_WEIGHT, STOCK, Swaps
from golfwidget.kernel.compiled.state import KINDS
from golfwidget.kernel.inference import Place, Weights
from golfwidget.kernel.setup import NO_SWAPS, Setup

SWEEPS: Final = 48
"""How many swaps each weighted card is offered."""


def plan_swaps(setup: Setup, position: Position, weights: Mapping[Place, Weights]) -> Swaps:
    """Give the setup its weights and its order of dealing, and return the swaps to try.

    Dealing slot by slot with weights would favour the first slots when good cards are scarce;
    swaps do not. All playouts try the same ones, each with its own dice, and stay independent.
    """
    places = unknown_places(position)
    n_old = len(places) - len(position.recycled.slots) if position.recycled else 0
    order: list[Place] = []
    swaps = [NO_SWAPS]
    # Cards from before a reshuffle mix only with each other. In each pool the weighted cards
    # settle first, and the rest are dealt evenly from what they leave.
    for pool, n_stock in ((places[:n_old], 0), (places[n_old:], position.stock_size)):
        weighted = [place for place in pool if place in weights]
        indices = range(len(order), len(order) + len(weighted))
        swaps.append(_schedule(indices, n_left=len(pool) - len(weighted) + n_stock))
        order += weighted + [place for place in pool if place not in weights]
    setup.set_places(order)
    for place, weight in weights.items():
        scaled = np.maximum(1, np.rint(MAX_WEIGHT * weight / weight.max()))
        setup.plan["weights"][order.index(place), :KINDS] = scaled
    return np.concatenate(swaps)


def _schedule(indices: range, n_left: int) -> Swaps:
    """Offer each of these places its swaps: with the others, and with the cards left over."""
    if not indices or len(indices) + n_left < 2:
        return NO_SWAPS
    random = np.random.default_rng(0)
    swaps = np.full((SWEEPS, len(indices), 3), indices.stop, np.int16)
    swaps[..., 1] = indices
    for column, index in enumerate(indices):
        partners = [other for other in indices if other != index] + [STOCK] * n_left
        swaps[:, column, 2] = np.resize(random.permutation(partners), SWEEPS)
    return swaps.reshape(-1, 3)
