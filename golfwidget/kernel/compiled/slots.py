"""Picking a slot: by gain, for a flip, first in reading order, or at random."""

from golfwidget.kernel.compiled.dice import roll_below
from golfwidget.kernel.compiled.pricing import fresh_savings, saving_in
from golfwidget.kernel.compiled.state import FACE_DOWN, NO_SLOT, Table
from golfwidget.kernel.compiled.ties import order_slots, slot_of
from golfwidget.kernel.simd.jit import compiled, inlined
from golfwidget.kernel.simd.lanes import Lanes, Mask, any_lane, lanes, maximum, very_low, where


@inlined
def best_slot(table: Table, card: Lanes, face_down_only: Mask) -> tuple[Lanes, Lanes]:
    """Return the slot where a card gains most, and that gain."""
    prices, cells = table.prices, table.hole.cells[table.hole.seat]
    fresh, nothing = fresh_savings(table, card), very_low(prices.point)
    best, is_restricted = nothing, any_lane(face_down_only)
    for slot in range(table.rules.slots):
        gain = prices.base[slot] + saving_in(table, slot, card, fresh)
        if is_restricted:
            gain = where(face_down_only & (cells[slot] < FACE_DOWN), nothing, gain)
        prices.gains[slot], best = gain, maximum(best, gain)
    order_slots(table, False)
    order = nothing
    for slot in range(table.rules.slots):
        order = where(prices.gains[slot] == best, maximum(order, prices.order[slot]), order)
    return slot_of(order), best - prices.point * table.rules.values[card]


@compiled
def slot_to_flip(table: Table) -> Lanes:
    """Return the face-down slot whose mates rank highest."""
    prices, cells = table.prices, table.hole.cells[table.hole.seat]
    order_slots(table, True)
    order = very_low(prices.point)
    for slot in range(table.rules.slots):
        order = where(cells[slot] >= FACE_DOWN, maximum(order, prices.order[slot]), order)
    return slot_of(order)


@compiled
def slot_with(table: Table, flag: int, at_random: Mask) -> Lanes:
    """Return the first slot whose cell carries a flag, or any such slot at random."""
    hole, cells = table.hole, table.hole.cells[table.hole.seat]
    to_skip, chosen = lanes(0), lanes(NO_SLOT)
    if any_lane(at_random):
        for slot in range(table.rules.slots):
            to_skip += cells[slot] >= flag
        to_skip = where(at_random, roll_below(hole.bot_dice, at_random, to_skip), 0)
    for slot in range(table.rules.slots):
        chosen = where((cells[slot] >= flag) & (to_skip == 0), slot, chosen)
        to_skip -= cells[slot] >= flag
    return chosen
