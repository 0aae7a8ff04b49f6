"""What grids score, what the bots expect them to score, and what ending the hole may cost.

`hiding` is always a flag of a cell: the cards that carry it count as unknown. So UNSEEN gives a
grid as its owner knows it, and SECRET as the other players do.
"""

from collections.abc import Callable
from typing import Final

from golfwidget.kernel.compiled.cards import card_in
from golfwidget.kernel.compiled.state import (
    ALL_UP,
    ALWAYS,
    FACE_DOWN,
    IN_GRID,
    IN_TWOS,
    KIND,
    KINDS,
    NO_CARD,
    NO_SLOT,
    NOBODY,
    SCALE_BITS,
    SECRET,
    UNKNOWN,
    UNSEEN,
    PatternGrid,
    PatternList,
    PatternSlots,
    Workspace,
    by_form,
)
from golfwidget.kernel.simd.jit import compiled, inlined, never_inlined
from golfwidget.kernel.simd.lanes import (
    Lanes,
    Mask,
    any_lane,
    count_bits,
    lanes,
    mask,
    maximum,
    minimum,
    small,
    very_low,
    where,
    widen,
)
from golfwidget.kernel.simd.structs import Array
from golfwidget.policies.ending import DEAREST_LOSS, EVEN, OVERDUE, SCALE

HIDING_NOTHING: Final = 127  # above any cell

_HIGHEST: Final = 127
_OUT_OF_REACH: Final = 10_000  # more than any score, and twice this fits in 16 bits


@inlined
def _sum_of_columns(work: Workspace, seat: int, hiding: int, rows: int) -> tuple[Lanes, Lanes]:
    """Score a grid that has no wild cards, and no matches but its columns."""
    rules, cells, points, n_unknown = work.rules, work.hole.cells[seat], lanes(0), small(0)
    for column in range(rules.columns):
        top, values, is_match = card_in(cells[column], hiding), small(0), mask(True)
        for row in range(rows):
            card = card_in(cells[row * rules.columns + column], hiding)
            values += rules.values[card]
            n_unknown += card == UNKNOWN
            is_match &= card == top
        points += values - where(is_match, rules.column_saving[top], 0)
    return points, n_unknown


# Patterns. Every match and set is of one rank, so a score is a sum over the ranks of what each
# one's slots are worth. A set of slots or of ranks is a number with a bit for each.


@compiled
def read_grid(work: Workspace, grid: PatternGrid, seat: int, hiding: int) -> None:
    """Copy a seat's cards into `grid`, with all the wild ones free."""
    rules, scoring, unknown, free = work.rules, work.rules.pattern_rules, lanes(0), lanes(0)
    for slot in range(rules.slots):
        cell = work.hole.cells[seat][slot]
        card, is_known = cell & KIND, cell & ~KIND < hiding
        grid.cards[slot] = where(is_known, card, NO_CARD)
        grid.rank_bits[slot] = where(is_known, scoring.rank_bit[card], 0)
        unknown |= where(is_known, 0, 1 << slot)
        free |= where(is_known & (rules.wild[card] != 0), 1 << slot, 0)
    grid.unknown, grid.free = unknown, free
    for index in range(scoring.n_suited):
        grid.suited[index] = lanes(0)
        for slot in range(rules.slots):
            grid.suited[index] |= where(grid.cards[slot] == scoring.suited[index], 1 << slot, 0)


@compiled
def note_all_complete(work: Workspace, grid: PatternGrid) -> None:
    """Note which patterns of a grid that has just been read hold one rank."""
    scoring = work.rules.pattern_rules
    grid.complete_ranks = grid.set_ranks = lanes(0)
    for slot in range(work.rules.slots if scoring.counts_whole_grid else 0):
        grid.complete_ranks |= grid.rank_bits[slot]
    note_complete(work, grid, scoring.every)


@compiled
def note_complete(work: Workspace, grid: PatternGrid, changed: PatternList) -> None:
    """Note which of these patterns hold one rank. A free wild card fits any."""
    for index in range(changed.count):
        pattern = work.rules.pattern_rules.patterns[changed.indexes[index]]
        ranks = ranks_in(grid, pattern, NO_SLOT)
        is_complete = ranks & ranks - 1 | grid.unknown & pattern.bits == 0
        grid.complete[changed.indexes[index]] = where(is_complete, pattern.bits, 0)
        grid.complete_ranks |= where(is_complete, ranks, 0)
        if pattern.makes_set:
            grid.set_ranks |= where(is_complete, ranks, 0)


@inlined
def ranks_in(grid: PatternGrid, pattern: PatternSlots, without: int) -> Lanes:
    """Return the set of ranks in a pattern, leaving out the slot `without`."""
    ranks = lanes(0)
    for index in range(pattern.size):
        if pattern.slots[index] != without:
            ranks |= grid.rank_bits[pattern.slots[index]]
    return ranks


@inlined
def slots_of(work: Workspace, grid: PatternGrid, rank_bit: Lanes) -> Lanes:
    """Return the set of slots that hold a rank."""
    slots = lanes(0)
    for slot in range(work.rules.slots):
        slots = where(grid.rank_bits[slot] & rank_bit != 0, slots + (1 << slot), slots)
    return slots


@inlined
def lowest_rank(ranks: Lanes) -> tuple[Lanes, Lanes]:
    """Return the lowest of a set of ranks, as its code and as its bit. An empty set has no bit."""
    bit = ranks & -ranks
    return small(count_bits(bit - 1 & (1 << KINDS - 1) - 1)), bit


@inlined
def cancelled_in(work: Workspace, grid: PatternGrid, rank: Lanes, slots: Lanes) -> Lanes:
    """Return the points that go when these slots, which hold one rank, are matched."""
    scoring = work.rules.pattern_rules
    points = count_bits(slots) * scoring.cancelled[rank]
    for index in range(scoring.n_suited):
        kind = scoring.suited[index]
        extra = scoring.cancelled[kind] - scoring.cancelled[scoring.rank_of[kind]]
        points += count_bits(slots & grid.suited[index]) * extra
    return points


@inlined
def least_cancelled(work: Workspace, grid: PatternGrid, rank: Lanes, slots: Lanes) -> Lanes:
    """Return the same for the cheapest of the cards, which is the one to leave out of the twos."""
    scoring, least = work.rules.pattern_rules, small(_HIGHEST)
    for index in range(scoring.n_suited):
        cheaper = minimum(least, scoring.cancelled[scoring.suited[index]])
        least = where(slots & grid.suited[index] != 0, cheaper, least)
        slots &= ~grid.suited[index]
    return where(slots != 0, minimum(least, scoring.cancelled[rank]), least)


@inlined
def _rank_points(work: Workspace, rank: Lanes, slots: Lanes) -> Lanes:
    """Return what matches and sets add to the values in some slots, if only they hold this rank."""
    scoring, grid = work.rules.pattern_rules, work.other_grid
    points, matched, n_matches, in_sets = lanes(0), lanes(0), lanes(0), lanes(0)
    for index in range(scoring.every.count):
        pattern = scoring.patterns[index]
        complete = where(~slots & pattern.bits == 0, pattern.bits, 0)
        if pattern.cancels:
            matched |= complete
        if pattern.cancels and scoring.has_pair_values:
            n_matches += complete != 0
        if pattern.makes_set:
            in_sets |= complete
    if scoring.anywhere:
        matched, n_matches = slots, count_bits(slots) >> 1
        points += where(count_bits(slots) & 1 != 0, least_cancelled(work, grid, rank, slots), 0)
    points -= cancelled_in(work, grid, rank, matched)
    if scoring.has_pair_values:
        points += n_matches * scoring.pair_values[rank]
    if scoring.has_sets:
        size = count_bits(slots if scoring.sets_in == IN_GRID else in_sets)
        points += scoring.set_points[2 * n_matches if scoring.sets_in == IN_TWOS else size]
    return points


@compiled
def _sum_of_ranks(work: Workspace, seat: int, hiding: int, wanted: Mask) -> tuple[Lanes, Lanes]:
    """Score a grid rank by rank, and share its wild cards out so that the score is lowest."""
    scoring, grid, points = work.rules.pattern_rules, work.other_grid, lanes(0)
    read_grid(work, grid, seat, hiding)
    note_all_complete(work, grid)
    for slot in range(work.rules.slots):
        points += where(grid.rank_bits[slot] != 0, work.rules.values[grid.cards[slot]], 0)
    # No other rank's cards can be part of a match or a set.
    wilds, held = where(wanted, grid.free, 0), grid.complete_ranks
    to_try, is_first = where(wilds != 0, scoring.stand_ins, held), True
    while any_lane(to_try != 0):
        rank, bit = lowest_rank(to_try)
        own = slots_of(work, grid, bit)
        alone = _rank_points(work, rank, own)
        points += alone
        if any_lane((wilds != 0) & (bit != 0)):
            helps = _offer_wilds(work, rank, own, alone, where(bit != 0, wilds, 0), is_first)
            # If one of those other ranks is no help, neither is any dearer one.
            to_try &= where((held & bit == 0) & ~helps, held | ~scoring.no_cheaper[rank], -1)
        to_try, is_first = to_try & ~bit, False
    for count in range(1, _most_bits(wilds) + 1):
        points += where(count_bits(wilds) == count, work.search.least[(1 << count) - 1], 0)
    return points, small(count_bits(grid.unknown))


@compiled
def _offer_wilds(
    work: Workspace, rank: Lanes, own: Lanes, alone: Lanes, wilds: Lanes, is_first: bool
) -> Mask:
    """Let wild cards stand for one more rank, and return whether any subset of them gained by it.

    Bit n of a subset's index means the lane's nth wild card. In a lane with fewer cards the higher
    bits mean nothing, and the entries repeat.
    """
    cost, least = work.search.cost, work.search.least
    n_subsets, slots, helps = 1 << _most_bits(wilds), lanes(0), mask(is_first)
    for subset in range(1, n_subsets):
        slots = slots - wilds & wilds  # This counts upwards within the bits of `wilds`.
        points = _rank_points(work, rank, own | slots) + count_bits(slots) * work.rules.values[rank]
        cost[subset] = where(wilds != 0, points - alone, _OUT_OF_REACH)
    for subset in range(n_subsets - 1, 0, -1):  # downwards, so that each reads only old entries
        lowest, part = cost[subset], subset - 1 & subset
        if not is_first:
            while part:
                lowest = minimum(lowest, cost[part] + least[subset ^ part])
                part = part - 1 & subset
            helps |= lowest < least[subset]
            lowest = minimum(lowest, least[subset])
        least[subset] = lowest
    return helps


@inlined
def _most_bits(sets: Lanes) -> int:
    most, counts = 0, count_bits(sets)
    while any_lane(counts > most):
        most += 1
    return most


@compiled
def _any_grid_points(work: Workspace, seat: int, hiding: int, wanted: Mask) -> tuple[Lanes, Lanes]:
    if work.rules.pattern_rules.is_plain:
        return _sum_of_columns(work, seat, hiding, work.rules.rows)
    return _sum_of_ranks(work, seat, hiding, wanted)


grid_points: Callable[[Workspace, int, int, Mask], tuple[Lanes, Lanes]] = by_form(
    inlined(lambda work, seat, hiding, wanted: _sum_of_columns(work, seat, hiding, 2)),
    _any_grid_points,
)
"""Return what a grid's known cards score, in the `wanted` lanes, and how many are unknown."""

# Ending the hole, as in `policies.ending`. Estimates are in sixteenths of a point.


@compiled
def estimates(work: Workspace) -> tuple[Lanes, Lanes]:
    """Return what the seat to move expects to score, and what it expects of its best rival."""
    rules, hole, own, best_rival = work.rules, work.hole, lanes(0), lanes(0x7FFF)
    for seat in range(rules.players):
        knows_more = seat == hole.seat and rules.has_private_cards
        points, n_unknown = hole.public_points[seat], hole.n_private[seat]
        if knows_more or not hole.scored_seats >> seat & 1:
            points, n_unknown = grid_points(work, seat, UNSEEN if knows_more else SECRET, hole.live)
        if not knows_more:
            hole.public_points[seat], hole.n_private[seat] = points, n_unknown
            hole.scored_seats |= 1 << seat
        if seat == hole.seat:
            own = SCALE * points + n_unknown * rules.own_card_guess
        else:
            rival = SCALE * points + n_unknown * rules.rival_card_guess[hole.round - 1]
            best_rival = minimum(best_rival, rival)
    return own, best_rival


@inlined
def spare_lead(work: Workspace) -> Lanes:
    """Return by how much the seat to move leads, beyond the lead that it needs to call."""
    (own, best_rival), rules, round_at = estimates(work), work.rules, work.hole.round - 1
    if not rules.face_up:
        best_rival = minimum(best_rival, rules.slots * rules.rival_card_guess[round_at])
    return best_rival - own - rules.lead_to_call[round_at]


@inlined
def can_go_out(work: Workspace) -> Mask:
    """Whether turning up one more card would end the hole."""
    hole = work.hole
    is_open = hole.live & (hole.ended_by == NOBODY) & mask(work.rules.ending == ALL_UP)
    return is_open & (hole.face_down[hole.seat] == 1)


@never_inlined
def weigh_going_out(
    work: Workspace, gains: Array[Lanes], best: Lanes, point: Lanes, card: Lanes
) -> Lanes:
    """Fill `work.last_card` for a card, and return its best gain under the finisher's rules.

    `best` is its best gain without them. `gains` has its gain in each slot plus some constant, and
    the last face-down slot is ruled out there, since `go_out_or_stay` decides on that one.
    """
    last, cells = work.last_card, work.hole.cells[work.hole.seat]
    weighed, last.slot = can_go_out(work), small(NO_SLOT)
    greatest = at_exit = elsewhere = very_low(gains[0])
    for slot in range(work.rules.slots):
        is_exit, gain = weighed & (cells[slot] >= FACE_DOWN), gains[slot]
        greatest, at_exit = maximum(greatest, gain), where(is_exit, gain, at_exit)
        gains[slot] = where(is_exit, very_low(gain), gain)
        elsewhere = maximum(elsewhere, gains[slot])
        last.slot = where(is_exit, slot, last.slot)
    constant = widen(greatest) - best
    last.gain, last.staying = at_exit - constant, elsewhere - constant
    _charge_for_going_out(work, widen(point), card)
    return where(weighed, last.gain, best)


@never_inlined
def _charge_for_going_out(work: Workspace, point: Lanes, card: Lanes) -> None:
    last, cells = work.last_card, work.hole.cells[work.hole.seat]
    own, best_rival = estimates(work)
    for slot in range(work.rules.slots):
        last.cells[slot] = cells[slot]
        cells[slot] = where(last.slot == slot, card & KIND, cells[slot])
    points, _ = grid_points(work, work.hole.seat, UNSEEN, last.slot != NO_SLOT)
    for slot in range(work.rules.slots):
        cells[slot] = last.cells[slot]
    cost = _cost_of_going_out(work, SCALE * points, best_rival) * point
    last.going_out, last.dumping = last.gain - cost, widen(0)
    last.gain = maximum(last.staying, last.gain - maximum(cost, 0))
    if work.rules.flip == ALWAYS:  # The flip after a dump then ends the hole too.
        last.dumping = -_cost_of_going_out(work, own, best_rival) * point


@never_inlined
def _cost_of_going_out(work: Workspace, own: Lanes, best_rival: Lanes) -> Lanes:
    rules, round_ = work.rules, work.hole.round
    hopeless, overdue = rules.hopeless[round_ - 1], round_ - rules.patient_rounds
    behind = own - best_rival - SCALE * rules.finisher_may_tie
    losing = EVEN + EVEN * maximum(-hopeless, minimum(behind, hopeless)) // hopeless
    multiplied = maximum(0, minimum(own >> SCALE_BITS, DEAREST_LOSS))
    loss = rules.finisher_penalty + (rules.finisher_times - 1) * multiplied
    cost = (losing * loss - (2 * EVEN - losing) * rules.finisher_bonus) >> SCALE_BITS
    return where(mask(overdue > 0) & (losing < EVEN + min(overdue, EVEN)), lanes(OVERDUE), cost)


@never_inlined
def go_out_or_stay(work: Workspace, best_other: Lanes, usual: Lanes, taken: Mask) -> Lanes:
    """Choose the last face-down slot, the best other one or a dump. Other lanes keep `usual`."""
    last = work.last_card
    stays = taken | (last.staying > last.dumping)
    goes = last.going_out > where(stays, last.staying, last.dumping)
    chosen = where(goes, last.slot, where(stays, best_other, NO_SLOT))
    return where(last.slot == NO_SLOT, usual, chosen)
