"""Picking a slot: by gain, for a flip, first in reading order, or at random."""

from collections.abc import Callable

from golfwidget.kernel.compiled.cards import card_in
from golfwidget.kernel.compiled.dice import roll_below
from golfwidget.kernel.compiled.pricing import fresh_savings, n_rows, saving_in
from golfwidget.kernel.compiled.state import FACE_DOWN, JACK, NO_SLOT, ONE_EYED_JACK, UNSEEN, Table
from golfwidget.kernel.simd.jit import by_size, compiled, inlined
from golfwidget.kernel.simd.lanes import Lanes, Mask, lanes, maximum, minimum, very_low, where

_height: Callable[[Table, Lanes], Lanes] = by_size(
    lambda table, card: card, lambda table, card: where(card == ONE_EYED_JACK, JACK, card)
)


@inlined
def _standing(table: Table, slot: int) -> Lanes:
    """Return twice the height of a slot's card, plus 1 if it lies face down."""
    slots = table.rules.slots
    cell = table.hole.cells[table.hole.seat][slot - slots if slot >= slots else slot]
    return 2 * _height(table, card_in(cell, UNSEEN)) + (cell >= FACE_DOWN)


@inlined
def tie_order(table: Table, slot: int) -> Lanes:
    """Pack the tie-breaks: the card's height, its mates' heights, then which lie face down."""
    columns = table.rules.columns
    own, high, low = _standing(table, slot), _standing(table, slot + columns), lanes(0)
    if n_rows(table) == 3:
        third = _standing(table, slot + 2 * columns)
        high, low = maximum(high, third), minimum(high, third)
    heights = (own >> 1) << 11 | (high >> 1) << 7 | (low >> 1) << 3
    return heights | (own & 1) << 2 | (high & 1) << 1 | (low & 1)


@compiled
def best_slot(table: Table, card: Lanes, face_down_only: Mask) -> tuple[Lanes, Lanes]:
    """Return the slot where a card gains most, and that gain."""
    prices, cells = table.prices, table.hole.cells[table.hole.seat]
    fresh, nothing = fresh_savings(table, card), very_low(prices.point)
    lowest_cell = where(face_down_only, FACE_DOWN, 0)
    best, best_order, chosen = nothing, lanes(0), lanes(0)
    for slot in range(table.rules.slots):
        gain, order = (
            prices.base[slot] + saving_in(table, slot, card, fresh),
            tie_order(table, slot),
        )
        better = (cells[slot] >= lowest_cell) & (gain + (order > best_order) > best)
        best, best_order = where(better, gain, best), where(better, order, best_order)
        chosen = where(better, slot, chosen)
    return chosen, best - prices.point * table.rules.values[card]


@compiled
def slot_to_flip(table: Table) -> Lanes:
    """Return the face-down slot whose mates rank highest."""
    cells = table.hole.cells[table.hole.seat]
    best, chosen = lanes(-1), lanes(NO_SLOT)
    for slot in range(table.rules.slots):
        order = tie_order(table, slot)
        mates_first = (order >> 3 & 255) << 7 | (order >> 11) << 3 | (order & 7)
        better = (cells[slot] >= FACE_DOWN) & (mates_first > best)
        best, chosen = where(better, mates_first, best), where(better, slot, chosen)
    return chosen


@compiled
def slot_with(table: Table, flag: int, at_random: bool) -> Lanes:
    """Return the first slot whose cell carries a flag, or any such slot at random."""
    hole, cells = table.hole, table.hole.cells[table.hole.seat]
    to_skip, chosen = lanes(0), lanes(NO_SLOT)
    if at_random:
        for slot in range(table.rules.slots):
            to_skip += cells[slot] >= flag
        to_skip = roll_below(hole.bot_dice, hole.live, to_skip)
    for slot in range(table.rules.slots):
        chosen = where((cells[slot] >= flag) & (to_skip == 0), slot, chosen)
        to_skip -= cells[slot] >= flag
    return chosen
