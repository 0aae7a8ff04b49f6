"""Playing with batch bots, whose moves Python chooses while the holes are paused.

These entry points show a batch bot its views, make its moves and price its cards. They are apart
from those of `play`, so that nobody else waits for them to compile. All forms deal and move cards
alike, so the pattern form, which knows the most kinds, does that for all.
"""

from collections.abc import Callable
from typing import Final

import numpy as np
import numpy.typing as npt

from golfwidget.kernel.compiled.bots import gains_by_counting, price_by_counting
from golfwidget.kernel.compiled.cards import (
    Swaps,
    copy_hole,
    count_unseen,
    deal,
    draw,
    flip,
    peek,
    place,
)
from golfwidget.kernel.compiled.play import (
    NARROW,
    PATTERNS,
    Numbers,
    as_narrow,
    as_patterns,
    as_paused,
    begin,
    end_turn,
    pause,
    resume,
)
from golfwidget.kernel.compiled.state import (
    DRAW,
    DRAWN,
    DUMP,
    FACE_DOWN,
    FLIP,
    FLIP_DUE,
    GOLF,
    KIND,
    KINDS,
    NO_ACTION,
    NO_SLOT,
    NO_STAGE,
    NOBODY,
    PEEK,
    PLACE,
    SECRET,
    SHOWN,
    TAKE,
    TAKEN,
    UNSEEN,
    PausedHole,
    Workspace,
    by_form,
)
from golfwidget.kernel.simd.jit import entry_point, inlined
from golfwidget.kernel.simd.lanes import (
    WIDTH,
    Lanes,
    Mask,
    after_first,
    any_lane,
    count_lanes,
    first_lane,
    lane_numbers,
    mask,
    read_lanes,
    shuffled,
    small,
    where,
    write_lanes,
)
from golfwidget.kernel.simd.structs import Memory

Bytes = npt.NDArray[np.int8]
Indices = npt.NDArray[np.int64]

LEFT, HIDDEN = -2, -1  # `GONE` and `NONE` of the views
FACTS: Final = 4  # the fields before the cells: the top discard, hand, stage and finisher


@inlined
def waiting_for(paused: PausedHole, seat: int) -> Mask:
    """Return the lanes in which a seat has something to decide."""
    return (paused.stage != NO_STAGE) & mask(paused.hole.seat == seat)


@inlined
def make_moves(work: Workspace, paused: PausedHole, asked: Mask, ends_turns: bool) -> None:
    """Make the one move of `work.batch_seat` in each lane that was asked for it."""
    hole, slot = work.hole, work.batch_seat.slot.all
    action = where(asked, work.batch_seat.action.all, NO_ACTION)
    drawing, taking, dumping = action == DRAW, action == TAKE, action == DUMP
    hole.ended_by = where(action == GOLF, hole.seat, hole.ended_by)
    place(work, where(action == PLACE, slot, NO_SLOT), paused.hand, paused.stage == TAKEN)
    hole.top = where(dumping, paused.hand, hole.top)
    paused.hand = where(drawing, draw(work, drawing), where(taking, hole.top, paused.hand))
    if any_lane((action == FLIP) | (action == PEEK)):
        flip(work, where(action == FLIP, slot, NO_SLOT))
        peek(work, where(action == PEEK, slot, NO_SLOT))
    flips = dumping & (hole.face_down[hole.seat] >= work.rules.least_to_flip)
    later = where(flips, small(FLIP_DUE), where(asked, NO_STAGE, paused.stage))
    paused.stage = where(drawing, DRAWN, where(taking, TAKEN, later))
    if ends_turns and not any_lane(paused.stage != NO_STAGE):
        end_turn(work)
        pause(work, paused)
    else:
        copy_hole(work, hole, paused.hole, True)


@inlined
def read_moves(work: Workspace, asked: Mask, codes: Bytes, moves: Indices, start: int) -> Mask:
    """Give the lanes that were asked the moves from a flat index on, and return those with one."""
    seat, left = work.batch_seat, asked
    for at in range(start, start + count_lanes(asked)):
        lane, left, move = first_lane(left), after_first(left), moves.flat[at]
        seat.action[lane], seat.slot[lane] = codes[move, 0], codes[move, 1]
    return asked & (seat.action.all != NO_ACTION)


@inlined
def describe(work: Workspace, paused: PausedHole, views: Bytes, row: int) -> None:
    """Write what the seat to move knows, and nothing else, into `views[field, row:]`."""
    rules, hole, n_cells = work.rules, work.hole, work.rules.players * work.rules.slots
    is_taken, finisher = paused.stage == TAKEN, hole.ended_by - hole.seat
    finisher = where(finisher < 0, finisher + rules.players, finisher)
    _write(work, views, 0, row, where(is_taken | (hole.top >= rules.n_kinds), HIDDEN, hole.top))
    _write(work, views, 1, row, where(is_taken | (paused.stage == DRAWN), paused.hand, HIDDEN))
    _write(work, views, 2, row, paused.stage)
    _write(work, views, 3, row, where(hole.ended_by < 0, hole.ended_by, finisher))
    for grid in range(rules.players):
        cells, hiding = hole.cells[(hole.seat + grid) % rules.players], SECRET if grid else UNSEEN
        for slot in range(rules.slots):
            cell, field = cells[slot], FACTS + grid * rules.slots + slot
            seen = small(cell >= FACE_DOWN) + (cell >= SECRET) + (cell >= UNSEEN)
            card = where(cell >= hiding, HIDDEN, where(cell < 0, LEFT, cell & KIND))
            _write(work, views, field, row, card)
            _write(work, views, field + n_cells, row, seen)
    count_unseen(work)
    for kind in range(rules.n_kinds):
        _write(work, views, FACTS + 2 * n_cells + kind, row, work.prices.unseen[kind])


@inlined
def _write(work: Workspace, views: Bytes, field: int, row: int, value: Lanes) -> None:
    """Write the lanes that were asked, closed up. The next block overwrites what follows them."""
    write_lanes(views, field * views.shape[1] + row, shuffled(small(value), work.comes_from.all))


Prices = npt.NDArray[np.int32]
POINT, REMAINDER, DIVISOR, GAINS = range(4)


@entry_point
def start_paused(
    memory: Memory, start: int, stride: int, swaps: Swaps, paused: Memory, results: Numbers
) -> None:
    """Deal, play the first option, and pause."""
    work, size = as_patterns(memory), results.shape[-1]
    work.uses_bot_random = 1
    for block in range(work.plan.n_paused):
        deal(work, (lane_numbers() + block * WIDTH) * stride + start, swaps)
        write_lanes(results, SHOWN * size + block * WIDTH, begin(work, work.plan.options[0]))
        pause(work, as_paused(paused)[block])
        as_paused(paused)[block].hole.unwritten = mask(True)


@entry_point
def show_paused(memory: Memory, paused: Memory, seat: int, views: Bytes, playouts: Indices) -> int:
    """Write a row for each playout in which the seat has something to decide, and count them.

    `views` has WIDTH rows to spare.
    """
    work, row = as_patterns(memory), 0
    for block in range(work.plan.n_paused):
        waiting = as_paused(paused)[block]
        asked = waiting_for(waiting, seat)
        if any_lane(asked):
            count = count_lanes(asked)
            for at in range(count):
                lane, asked = first_lane(asked), after_first(asked)
                work.comes_from[at], playouts.flat[row + at] = lane, block * WIDTH + lane
            resume(work, waiting)
            describe(work, waiting, views, row)
            row += count
    return row


@entry_point
def move_paused(
    memory: Memory, paused: Memory, seat: int, codes: Bytes, moves: Indices, ends_turns: bool
) -> None:
    """Make `moves[step, row]` in the rows that were shown. `codes` has their actions and slots."""
    work, row = as_patterns(memory), 0
    for block in range(work.plan.n_paused):
        waiting = as_paused(paused)[block]
        asked = waiting_for(waiting, seat)
        for step in range(len(moves)):
            moving = read_moves(work, asked, codes, moves, step * moves.shape[1] + row)
            if any_lane(moving):
                resume(work, waiting)
                make_moves(work, waiting, moving, ends_turns)
        row += count_lanes(asked)


# In the narrow form, the gains by slot leave the card's own value out.
_left_out: Callable[[Workspace, Lanes], Lanes] = by_form(
    inlined(lambda work, card: work.prices.point * work.rules.values[card]),
    inlined(lambda work, card: small(0)),
)


@inlined
def _price(work: Workspace, known: Numbers, cards: Numbers, prices: Prices) -> None:
    """Price cards as `math` does.

    `known` has a row for each kind's unseen count, for each cell, and for the turns that are left.
    `prices` gets the rows POINT to DIVISOR, and from GAINS on, each card's gain in each slot.
    """
    hole, own, slots = work.hole, work.prices, work.rules.slots
    n_cards, size = cards.shape
    work.hole = work.start
    for batch in range(0, size, WIDTH):
        for kind in range(KINDS):
            hole.secret[kind] = read_lanes(known, kind * size + batch)
        for slot in range(slots):
            hole.cells[0][slot] = read_lanes(known, (KINDS + slot) * size + batch)
        turns_left = read_lanes(known, (KINDS + slots) * size + batch)
        hole.ended_by = where(turns_left > 0, NOBODY, 0)
        for seat in range(work.rules.players):
            hole.face_down[seat] = turns_left
        own.blank_remainder, own.blank_divisor = small(1), small(2)  # as if none were rounded
        price_by_counting(work)
        write_lanes(prices, POINT * size + batch, own.point)
        write_lanes(prices, REMAINDER * size + batch, own.blank_remainder)
        write_lanes(prices, DIVISOR * size + batch, own.blank_divisor)
        for index in range(n_cards):
            card = small(read_lanes(cards, index * size + batch))
            gains_by_counting(work, card)
            for slot in range(slots):
                gain = own.gains[slot] - _left_out(work, card)
                write_lanes(prices, (GAINS + index * slots + slot) * size + batch, gain)


@entry_point
def _price_narrow(memory: Memory, known: Numbers, cards: Numbers, prices: Prices) -> None:
    _price(as_narrow(memory), known, cards, prices)


@entry_point
def _price_patterns(memory: Memory, known: Numbers, cards: Numbers, prices: Prices) -> None:
    _price(as_patterns(memory), known, cards, prices)


PRICERS: Final = {NARROW: _price_narrow, PATTERNS: _price_patterns}
