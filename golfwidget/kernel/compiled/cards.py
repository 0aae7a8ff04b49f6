"""Random numbers, dealing, and moving cards between the stock, the grids and the pile.

The stock has no order. It is a count of each kind, and a draw picks a card from it at random.
Random numbers come from hashing a counter that starts from the seed and the playout's number, so a
playout gets the same cards in any lane, on any thread and on any CPU.
"""

from collections.abc import Callable
from typing import Final

import numpy as np
import numpy.typing as npt

from golfwidget.kernel.compiled.state import (
    EMPTY,
    FACE_DOWN,
    GONE,
    KIND,
    KINDS,
    NO_CARD,
    NO_SLOT,
    RANKS,
    SECRET,
    SLOTS,
    UNKNOWN,
    UNSEEN,
    LaneHole,
    Plan,
    RandomStream,
    Workspace,
    by_form,
)
from golfwidget.kernel.simd.jit import compiled, inlined
from golfwidget.kernel.simd.lanes import (
    Lanes,
    Mask,
    any_lane,
    lanes,
    small,
    unsigned_shift,
    where,
    widen,
)
from golfwidget.kernel.simd.structs import Array

RANDOM_BITS: Final = 24


@inlined
def _mixed(value: Lanes) -> Lanes:
    """Scramble 32 bits, with multipliers found by the hash-prospector project."""
    value = (value ^ unsigned_shift(value, 16)) * 0x21F0AAAD
    return (value ^ unsigned_shift(value, 15)) * 0x735A2D97


@compiled
def seed_stream(stream: RandomStream, plan: Plan, playout: Lanes, salt: int) -> None:
    """Give each playout its own start and its own step, so that no two streams run together."""
    stream.counter.all = _mixed(_mixed(playout ^ plan.keys[0]) + plan.keys[1] + salt)
    stream.step.all = _mixed(_mixed(playout ^ plan.keys[2]) + plan.keys[3] + salt) | 1


@inlined
def random_bits(stream: RandomStream, wanted: Mask) -> Lanes:
    """Return `RANDOM_BITS` random bits in the wanted lanes. The others' streams stay put."""
    counter = stream.counter.all + stream.step.all
    stream.counter.all = where(wanted, counter, stream.counter.all)
    return unsigned_shift(_mixed(counter), 32 - RANDOM_BITS)


@inlined
def random_below(stream: RandomStream, wanted: Mask, limit: Lanes) -> Lanes:
    """Return a random number from 0 to `limit - 1`, for limits up to 255. It is cut to 8 bits."""
    return small(unsigned_shift(random_bits(stream, wanted) * limit, RANDOM_BITS))


# How many kinds of card a form can play with. It is a constant, so that loops over them unroll.
n_kinds: Callable[[Workspace], int] = by_form(
    inlined(lambda work: RANKS), inlined(lambda work: KINDS)
)


@inlined
def card_in(cell: Lanes, hiding: int) -> Lanes:
    """Return a cell's card, or UNKNOWN if it carries the flag `hiding`."""
    return where(cell >= hiding, UNKNOWN, cell & KIND)


@inlined
def for_card(work: Workspace, by_kind: Array[Lanes], card: Lanes) -> Lanes:
    """Return `by_kind[card]` in each lane, and 0 for an unknown card."""
    # We go by the card's bits, since comparing lanes is slower than choosing between them.
    odd, upper, found = card & 1 != 0, card & 2 != 0, by_kind[0]
    last = n_kinds(work) - 1
    for kind in range(0, last, 4):
        of_lower = where(odd, by_kind[kind + 1], by_kind[kind])
        of_upper = where(odd, by_kind[min(kind + 3, last)], by_kind[min(kind + 2, last)])
        of_four = where(upper, of_upper, of_lower)
        found = where(card >= kind, of_four, found) if kind else of_four
    return where(card > last, 0, found)


@inlined
def add_to(work: Workspace, counts: Array[Lanes], card: Lanes, change: int) -> None:
    """Add to `counts[card]` in each lane. NO_CARD changes nothing."""
    for kind in range(n_kinds(work)):
        counts[kind] = where(card == kind, counts[kind] + change, counts[kind])


@inlined
def count_unseen(work: Workspace) -> None:
    """Count the cards that the seat to move has not seen, by kind and in all, and their points."""
    hole, prices, below = work.hole, work.prices, small(EMPTY)
    for kind in range(n_kinds(work)):
        prices.unseen[kind] = hole.stock[kind] - below + hole.secret[kind]
        below = hole.stock[kind]
    if work.rules.has_private_cards:
        for slot in range(work.rules.slots):
            cell = hole.cells[hole.seat][slot]
            is_own_secret = cell & ~KIND == FACE_DOWN | SECRET
            add_to(work, prices.unseen, where(is_own_secret, cell & KIND, NO_CARD), -1)
    n_unseen, points = small(EMPTY), lanes(0)
    for kind in range(n_kinds(work)):
        n_unseen += prices.unseen[kind]
        points += prices.unseen[kind] * work.rules.value_of[kind]
    prices.n_unseen, prices.unseen_points = lanes(n_unseen) - EMPTY, points


@inlined
def stock_size(work: Workspace) -> Lanes:
    """Return how many cards are left to draw."""
    return lanes(work.hole.stock[n_kinds(work) - 1]) - EMPTY


@inlined
def draw(work: Workspace, drawing: Mask) -> Lanes:
    """Take a random card from the stock. The result means nothing in the other lanes."""
    stock = work.hole.stock
    pick = random_below(work.hole.stock_random, drawing, stock_size(work)) + EMPTY
    pick, card = where(drawing, pick, 127), small(n_kinds(work))
    for kind in range(n_kinds(work)):
        from_here_on = pick < stock[kind]
        stock[kind] -= from_here_on
        card -= from_here_on
    return card


@compiled
def _restock(work: Workspace, empty: Mask) -> None:
    """The pile is not tracked, since it is every card that is not in a grid or on top."""
    rules, hole = work.rules, work.hole
    total = small(EMPTY)
    for kind in range(n_kinds(work)):
        total += small(rules.deck[kind]) - (hole.top == kind)
        for seat in range(rules.players):
            for slot in range(rules.slots):
                total -= hole.cells[seat][slot] & (GONE | KIND) == kind
        hole.stock[kind] = where(empty, total, hole.stock[kind])


@inlined
def _reveal(work: Workspace, cell: Lanes) -> None:
    """Account for a cell of the seat to move being turned up or thrown out."""
    hole = work.hole
    hole.face_down[hole.seat] -= cell >= FACE_DOWN
    hole.scored_seats &= ~(1 << hole.seat)
    add_to(work, hole.secret, where(cell >= SECRET, cell & KIND, NO_CARD), -1)


@inlined
def place(work: Workspace, slot: Lanes, card: Lanes, taken: Mask) -> None:
    """Put a card in a slot of the seat to move, and the old card on the pile."""
    rules, hole = work.rules, work.hole
    cells, placing, placed = hole.cells[hole.seat], slot != NO_SLOT, card
    if not rules.face_up:
        placed = card | where(taken, small(FACE_DOWN), FACE_DOWN | SECRET)
        hole.face_down[hole.seat] += placing
        add_to(work, hole.secret, where(placing & ~taken, card, NO_CARD), 1)
    replaced = small(0)
    for at in range(rules.slots):
        cell = cells[at]
        replaced = where(slot == at, cell, replaced)
        cells[at] = where(slot == at, placed, cell)
    _reveal(work, replaced)
    hole.top = where(placing, replaced & KIND, hole.top)


@compiled
def flip(work: Workspace, slot: Lanes) -> None:
    """Turn up a card of the seat to move."""
    cells, turned = work.hole.cells[work.hole.seat], small(0)
    for at in range(work.rules.slots):
        cell = cells[at]
        turned = where(slot == at, cell, turned)
        cells[at] = where(slot == at, cell & KIND, cell)
    _reveal(work, turned)


@compiled
def peek(work: Workspace, slot: Lanes) -> None:
    """Let the seat to move look at one of its cards."""
    cells = work.hole.cells[work.hole.seat]
    for at in range(work.rules.slots):
        cells[at] = where(slot == at, cells[at] & ~UNSEEN, cells[at])


@compiled
def clear_columns(work: Workspace) -> None:
    """Put on the pile each column of the seat to move that is face up and of one rank."""
    rules, hole, rank_of = work.rules, work.hole, work.rules.pattern_rules.rank_of
    cells = hole.cells[hole.seat]
    for column in range(rules.columns):
        rank, leaves = rank_of[cells[column] & KIND], hole.live
        for slot in range(column, rules.slots, rules.columns):
            leaves &= (cells[slot] & ~KIND == 0) & (rank_of[cells[slot] & KIND] == rank)
        for slot in range(column, rules.slots, rules.columns):
            hole.top = where(leaves, cells[slot], hole.top)
            cells[slot] = where(leaves, cells[slot] | GONE, cells[slot])


@inlined
def restock_if_empty(work: Workspace) -> None:
    """Shuffle the pile back where the stock has run out."""
    empty = work.hole.live & (work.hole.stock[n_kinds(work) - 1] == EMPTY)
    if any_lane(empty):
        _restock(work, empty)


@compiled
def copy_hole(work: Workspace, source: LaneHole, target: LaneHole, with_stock: bool) -> None:
    """Copy the parts of a hole that are in use, apart from where its results belong."""
    target.seat, target.round, target.turn = source.seat, source.round, source.turn
    target.live, target.turns, target.scored_seats = source.live, source.turns, 0
    target.top, target.ended_by = source.top, source.ended_by
    for seat in range(work.rules.players):
        target.face_down[seat] = source.face_down[seat]
        for slot in range(work.rules.slots):
            target.cells[seat][slot] = source.cells[seat][slot]
    if with_stock:
        for kind in range(n_kinds(work)):
            target.stock[kind], target.secret[kind] = source.stock[kind], source.secret[kind]
        _copy_stream(source.stock_random, target.stock_random)
        if work.uses_bot_random:
            _copy_stream(source.bot_random, target.bot_random)


@inlined
def _copy_stream(source: RandomStream, target: RandomStream) -> None:
    target.counter.all, target.step.all = source.counter.all, source.step.all


MAX_WEIGHT: Final = 2047
STOCK: Final = -1

Swaps = npt.NDArray[np.int16]
"""A row for each swap to try: how many places to deal first, a place, and another or STOCK."""


@compiled
def deal(work: Workspace, playout: Lanes, swaps: Swaps) -> None:
    """Deal each playout's unknown cards evenly, and then try swaps that favour likely cards."""
    hole, plan = work.hole, work.plan
    copy_hole(work, work.start, hole, True)
    seed_stream(hole.stock_random, plan, playout, 0)
    if work.uses_bot_random:
        seed_stream(hole.bot_random, plan, playout, 1)
    if plan.deals_top:
        hole.top = draw(work, hole.live)
    swap = 0
    for index in range(plan.n_places + 1):
        while swap < len(swaps) and swaps[swap, 0] == index:
            if swaps[swap, 2] != STOCK or any_lane(stock_size(work) > 0):
                _try_swap(work, swaps[swap, 1], swaps[swap, 2])
            swap += 1
        if index == plan.recycle_at:
            for kind in range(n_kinds(work)):
                hole.stock[kind] += plan.recycled[kind]
        if index < plan.n_places:
            _put(work, index, draw(work, hole.live))
    for index in range(0 if plan.is_last_turn else plan.n_places):  # only the bots count cards
        add_to(work, hole.secret, _card(work, index), 1)


@inlined
def _card(work: Workspace, index: int) -> Lanes:
    place = work.plan.places[index]
    return work.hole.cells[place // SLOTS][place % SLOTS] & KIND


@inlined
def _put(work: Workspace, index: int, card: Lanes) -> None:
    place = work.plan.places[index]
    cells = work.hole.cells[place // SLOTS]
    cells[place % SLOTS] = cells[place % SLOTS] & ~KIND | card


@compiled
def _try_swap(work: Workspace, index: int, other: int) -> None:
    """Make one Metropolis step, so that a deal's chance tends to the product of its weights."""
    hole, weights, card = work.hole, work.plan.weights, _card(work, index)
    if other == STOCK:
        offered = draw(work, hole.live)
        swapped = _accepts(work, weights[index][card], lanes(1), widen(weights[index][offered]))
        returned = where(swapped, card, offered)
        for kind in range(n_kinds(work)):
            hole.stock[kind] += returned <= kind
    else:
        offered = _card(work, other)
        after = widen(weights[index][offered]) * weights[other][card]
        swapped = _accepts(work, weights[index][card], weights[other][offered], after)
        _put(work, other, where(swapped, card, offered))
    _put(work, index, where(swapped, offered, card))


@inlined
def _accepts(work: Workspace, weight: Lanes, other_weight: Lanes, after: Lanes) -> Mask:
    """Accept with chance `after / (weight * other_weight)`, shifting so that 32 bits suffice."""
    chance = random_bits(work.hole.stock_random, work.hole.live) >> (RANDOM_BITS - 16)
    return (chance * weight >> 8) * other_weight < after << 8
