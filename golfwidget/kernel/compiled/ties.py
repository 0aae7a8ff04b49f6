"""The bots' tie-breaks, packed into one number for each slot, so that the greatest wins.

From the highest bits down: the heights of the card and of its mates, which of them lie face down,
and reading order. The last four bits therefore tell which slot won.
"""

from typing import Final

from golfwidget.kernel.compiled.cards import card_in
from golfwidget.kernel.compiled.state import FACE_DOWN, JACK, ONE_EYED_JACK, UNSEEN, Table
from golfwidget.kernel.simd.jit import by_size, inlined
from golfwidget.kernel.simd.lanes import Lanes, lanes, maximum, minimum, where, widen

_LAST: Final = 15


def _order_pairs(table: Table, mates_first: bool) -> None:
    columns, cells, order = (
        table.rules.columns,
        table.hole.cells[table.hole.seat],
        table.prices.order,
    )
    for upper in range(columns):
        lower = upper + columns
        top, bottom = card_in(cells[upper], UNSEEN), card_in(cells[lower], UNSEEN)
        if mates_first:
            top, bottom = bottom, top
        top_down, bottom_down = cells[upper] & FACE_DOWN, cells[lower] & FACE_DOWN
        order[upper] = top << 10 | bottom << 6 | top_down << 1 | bottom_down | (_LAST - upper)
        order[lower] = bottom << 10 | top << 6 | bottom_down << 1 | top_down | (_LAST - lower)


@inlined
def _standing(table: Table, slot: int) -> Lanes:
    """Return twice the height of a slot's card, plus 1 if it lies face down."""
    slots = table.rules.slots
    cell = table.hole.cells[table.hole.seat][slot - slots if slot >= slots else slot]
    card = card_in(cell, UNSEEN)
    return 2 * where(card == ONE_EYED_JACK, JACK, card) + (cell >= FACE_DOWN)


def _order_any(table: Table, mates_first: bool) -> None:
    rules = table.rules
    for slot in range(rules.slots):
        own, mate = _standing(table, slot), _standing(table, slot + rules.columns)
        third = _standing(table, slot + 2 * rules.columns) if rules.rows == 3 else lanes(0)
        high, low = maximum(mate, third), minimum(mate, third)
        mates = (high >> 1) << 4 | low >> 1
        heights = mates << 4 | own >> 1 if mates_first else (own >> 1) << 8 | mates
        face_down = (own & 1) << 2 | (high & 1) << 1 | low & 1
        table.prices.order[slot] = widen(heights << 3 | face_down) << 4 | (_LAST - slot)


order_slots = by_size(_order_pairs, _order_any)
"""Fill `prices.order`. For a forced flip, the mates' heights come before the card's own."""


@inlined
def slot_of(order: Lanes) -> Lanes:
    """Return the slot that an order belongs to."""
    return _LAST - lanes(order & _LAST)
