"""Moving cards between the stock, the grids and the pile."""

from collections.abc import Callable

from golfwidget.kernel.compiled.dice import roll_below
from golfwidget.kernel.compiled.state import (
    FACE_DOWN,
    KIND,
    KINDS,
    NO_SLOT,
    RANKS,
    SECRET,
    UNKNOWN,
    UNSEEN,
    ByKind,
    Table,
)
from golfwidget.kernel.simd.jit import by_size, compiled, inlined
from golfwidget.kernel.simd.lanes import Lanes, Mask, any_lane, lanes, where

# A constant in each form, so that loops over the kinds unroll.
n_kinds: Callable[[Table], int] = by_size(lambda table: RANKS, lambda table: KINDS)


@inlined
def card_in(cell: Lanes, hiding: int) -> Lanes:
    """Return a cell's card, or UNKNOWN if it carries the flag `hiding`."""
    return where(cell >= hiding, UNKNOWN, cell & KIND)


@inlined
def count_of(table: Table, counts: ByKind, card: Lanes) -> Lanes:
    """Return each lane's count of its own card, and 0 for UNKNOWN."""
    # By the card's bits, since comparing lanes is several times slower than choosing between them.
    odd, upper, count = card & 1 != 0, card & 2 != 0, lanes(0)
    last = n_kinds(table) - 1
    for kind in range(0, last, 4):
        of_lower = where(odd, counts[kind + 1], counts[kind])
        of_upper = where(odd, counts[min(kind + 3, last)], counts[min(kind + 2, last)])
        of_four = where(upper, of_upper, of_lower)
        count = where(card >= kind, of_four, count) if kind else of_four
    return where(card == UNKNOWN, 0, count)


@inlined
def add_to(table: Table, counts: ByKind, card: Lanes, change: int) -> None:
    """Change each lane's count of its own card; UNKNOWN changes nothing."""
    for kind in range(n_kinds(table)):
        counts[kind] = where(card == kind, counts[kind] + change, counts[kind])


@inlined
def stock_size(table: Table) -> Lanes:
    """Return how many cards are left to draw."""
    return table.hole.stock[n_kinds(table) - 1]


@inlined
def draw(table: Table, drawing: Mask) -> Lanes:
    """Take a random card from the stock. The result means nothing in the other lanes."""
    stock = table.hole.stock
    pick = where(drawing, roll_below(table.hole.stock_dice, drawing, stock_size(table)), 0x7FFF)
    card = lanes(n_kinds(table))
    for kind in range(n_kinds(table)):
        step = (pick - stock[kind]) >> 15  # -1 from the picked kind on, and 0 before it
        stock[kind] += step
        card += step
    return card


@compiled
def restock(table: Table, empty: Mask) -> None:
    """Shuffle the pile back. It is not tracked: it is whatever is not in a grid or on top."""
    rules, hole = table.rules, table.hole
    total = lanes(0)
    for kind in range(n_kinds(table)):
        total += rules.deck[kind] - (hole.top == kind)
        for seat in range(rules.players):
            for slot in range(rules.slots):
                total -= (hole.cells[seat][slot] & KIND) == kind
        hole.stock[kind] = where(empty, total, hole.stock[kind])


@inlined
def _reveal(table: Table, cell: Lanes) -> None:
    """Account for a cell of the seat to move being turned up or thrown out."""
    hole = table.hole
    hole.face_down[hole.seat] -= cell >= FACE_DOWN
    add_to(table, hole.secret, where(cell >= SECRET, cell & KIND, UNKNOWN), -1)


@inlined
def place(table: Table, slot: Lanes, card: Lanes, taken: Mask) -> None:
    """Put a card in a slot of the seat to move, and the old card on the pile."""
    rules, hole = table.rules, table.hole
    cells, placing, placed = hole.cells[hole.seat], slot != NO_SLOT, card
    if not rules.face_up:
        placed = card | where(taken, FACE_DOWN, FACE_DOWN | SECRET)
        hole.face_down[hole.seat] += placing
        add_to(table, hole.secret, where(placing & ~taken, card, UNKNOWN), 1)
    replaced = lanes(0)
    for at in range(rules.slots):
        cell = cells[at]
        replaced = where(slot == at, cell, replaced)
        cells[at] = where(slot == at, placed, cell)
    _reveal(table, replaced)
    hole.top = where(placing, replaced & KIND, hole.top)


@compiled
def flip(table: Table, slot: Lanes) -> None:
    """Turn up a card of the seat to move."""
    cells, turned = table.hole.cells[table.hole.seat], lanes(0)
    for at in range(table.rules.slots):
        cell = cells[at]
        turned = where(slot == at, cell, turned)
        cells[at] = where(slot == at, cell & KIND, cell)
    _reveal(table, turned)


@compiled
def peek(table: Table, slot: Lanes) -> None:
    """Let the seat to move look at one of its cards."""
    cells = table.hole.cells[table.hole.seat]
    for at in range(table.rules.slots):
        cells[at] = where(slot == at, cells[at] & ~UNSEEN, cells[at])


@inlined
def restock_if_empty(table: Table) -> None:
    """Begin a turn."""
    empty = table.hole.live & (stock_size(table) == 0)
    if any_lane(empty):
        restock(table, empty)
