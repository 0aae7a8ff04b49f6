"""What grids score, what the bots expect them to score, and what going out may cost."""

from typing import Final

from golfwidget.bots.calling import DEAREST_LOSS, EVEN, OVERDUE, SCALE
from golfwidget.bots.patterns import MOST_SAVED
from golfwidget.kernel.compiled.cards import card_in
from golfwidget.kernel.compiled.state import (
    ALL_UP,
    ALWAYS,
    FACE_DOWN,
    IN_FIGURES,
    IN_TWOS,
    KIND,
    NO_CARD,
    NO_SLOT,
    NOBODY,
    RANKS,
    SCALE_BITS,
    SECRET,
    SLOTS,
    UNKNOWN,
    UNSEEN,
    LaneGrid,
    PatternSlots,
    Workspace,
    by_form,
)
from golfwidget.kernel.simd.jit import by_size, compiled, inlined, seldom
from golfwidget.kernel.simd.lanes import (
    Lanes,
    Mask,
    after_first,
    any_lane,
    first_lane,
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

NO_RANK: Final = -1
# What a card counts against a figure of another rank than its own.
FREE_WILD, HIDDEN, NATURAL = range(3)

_HIGHEST: Final = 127
_UNREACHED: Final = 2**20


@compiled
def read_grid(work: Workspace, grid: LaneGrid, seat: int, hiding: int) -> None:
    """Note the cards of a seat that `hiding` leaves known, with the wild ones free."""
    rules = work.rules
    for slot in range(rules.slots):
        cell = work.hole.cells[seat][slot]
        card, is_known = cell & KIND, cell & ~KIND < hiding
        is_natural = is_known & (rules.wild[card] == 0)
        grid.cards[slot].all = where(is_known, card, NO_CARD)
        grid.ranks[slot] = where(is_natural, rules.patterns.rank_of.all[card], NO_RANK)
        grid.misfit[slot] = where(is_natural, NATURAL, small(~is_known))
        grid.cancellable[slot] = rules.patterns.cancelled.all[card]
    find_made(work, grid)


@compiled
def find_made(work: Workspace, grid: LaneGrid) -> None:
    """Note which figures are all of one rank."""
    patterns, made = work.rules.patterns, lanes(0)
    for index in range(patterns.n_figures):
        figure = patterns.figures[index]
        made |= where(lacks(grid, figure, rank_in(grid, figure), NO_SLOT) == 0, 1 << index, 0)
    grid.made = made


@inlined
def rank_in(grid: LaneGrid, figure: PatternSlots) -> Lanes:
    """Return the rank of one of a figure's cards, or NO_RANK."""
    rank = small(NO_RANK)
    for index in range(figure.size):
        rank = maximum(rank, grid.ranks[figure.slots[index]])
    return rank


@inlined
def lacks(grid: LaneGrid, figure: PatternSlots, rank: Lanes, without: int) -> Lanes:
    """Count 1 for each unknown card of a figure, and 2 for each card of another rank."""
    total = small(0)
    for index in range(figure.size):
        slot = figure.slots[index]
        if slot != without:
            total += where(grid.ranks[slot] == maximum(rank, 0), 0, grid.misfit[slot])
    return total


@compiled
def added_points(work: Workspace, grid: LaneGrid, card: Lanes, slot: int) -> tuple[Lanes, Lanes]:
    """Return what a natural card adds in a slot, and what one more of its rank could then save."""
    patterns, around = work.rules.patterns, work.rules.patterns.around[slot]
    rank, gone = patterns.rank_of.all[card], patterns.cancelled.all[card]
    made, n_matches, near = lanes(0), small(0), small(0)
    for index in range(around.n_figures):
        figure = patterns.figures[around.figures[index]]
        lacking = lacks(grid, figure, rank, slot)
        made |= where(lacking == 0, 1 << around.figures[index], 0)
        n_matches += where(lacking == 0, small(figure.cancels), 0)
        near = minimum(near + where(lacking == 1, figure.saves[rank], 0), MOST_SAVED)
    before = grid.made & ~around.through
    saved, n_alike = lanes(where(n_matches > 0, gone, 0)), small(0)
    for index in range(around.n_mates):
        mate = around.mates[index]
        matches = patterns.around[mate].matches
        is_new = (made & matches != 0) & (before & matches == 0)
        saved += where(is_new, grid.cancellable[mate], 0)
    if patterns.anywhere:
        cheapest = small(_HIGHEST)
        for other in range(work.rules.slots):
            is_alike = (grid.ranks[other] == rank) & mask(other != slot)
            cheapest = where(is_alike, minimum(cheapest, grid.cancellable[other]), cheapest)
            n_alike += is_alike
        n_matches = n_alike & 1
        saved = lanes(where(n_matches > 0, gone + cheapest, gone - minimum(gone, cheapest)))
    points = work.rules.values[card] - saved
    if patterns.has_pair_values:
        points += n_matches * patterns.pair_values.all[rank]
    if patterns.has_sets:
        old, new = n_alike - n_matches, n_alike + n_matches
        if patterns.sets_in != IN_TWOS:
            old, new = _set_sizes(work, grid, rank, slot, (before, before | made))
        points += lanes(patterns.set_points[new]) - patterns.set_points[old]
    return points, near


@inlined
def _set_sizes(
    work: Workspace, grid: LaneGrid, rank: Lanes, slot: int, made: tuple[Lanes, Lanes]
) -> tuple[Lanes, Lanes]:
    """Count a rank's set without a card in the slot and with one, given the figures then made."""
    patterns, old, new = work.rules.patterns, small(0), small(0)
    for other in range(work.rules.slots):
        fits = (grid.ranks[other] == rank) | (grid.misfit[other] == FREE_WILD)
        was_in, is_in = fits & mask(other != slot), fits | mask(other == slot)
        if patterns.sets_in == IN_FIGURES:
            was_in &= made[0] & patterns.around[other].sets != 0
            is_in &= made[1] & patterns.around[other].sets != 0
        old += was_in
        new += is_in
    return old, new


@compiled
def _pattern_points(work: Workspace, seat: int, hiding: int, wanted: Mask) -> tuple[Lanes, Lanes]:
    """Return what a grid's known cards score, and how many cards are unknown."""
    grid, points, n_unknown, has_wild = work.other_grid, lanes(0), small(0), mask(False)
    read_grid(work, grid, seat, hiding)
    for slot in range(work.rules.slots):  # Take the cards away, one by one.
        is_hidden = grid.misfit[slot] == HIDDEN
        points += where(is_hidden, 0, added_points(work, grid, grid.cards[slot].all, slot)[0])
        n_unknown += is_hidden
        has_wild |= grid.misfit[slot] == FREE_WILD
        grid.ranks[slot], grid.misfit[slot] = small(NO_RANK), small(HIDDEN)
        grid.made &= ~work.rules.patterns.around[slot].through
    work.search.points.all, has_wild = points, has_wild & wanted
    while any_lane(has_wild):
        lane, has_wild = first_lane(has_wild), after_first(has_wild)
        work.search.points[lane] = _lowest_score(work, lane)
    return work.search.points.all, n_unknown


@compiled
def _lowest_score(work: Workspace, lane: int) -> int:
    """Share out one lane's wild cards, rank by rank, keeping the best use of each subset."""
    patterns, search, wilds = work.rules.patterns, work.search, 0
    for rank in range(RANKS):
        search.holds[rank] = 0
    for slot in range(work.rules.slots):
        card = work.other_grid.cards[slot][lane]
        if card != NO_CARD and patterns.wild_kinds >> card & 1:
            wilds |= 1 << slot
        elif card != NO_CARD:
            search.holds[patterns.rank_of[card]] |= 1 << slot
    share = wilds
    while share:
        search.best[share], share = _UNREACHED, share - 1 & wilds
    search.best[0] = 0
    for rank in range(RANKS):
        if patterns.stand_ins >> rank & 1:
            _offer_wilds(work, lane, rank, wilds)
    return search.best[wilds]


@inlined
def _offer_wilds(work: Workspace, lane: int, rank: int, wilds: int) -> None:
    search, share = work.search, wilds
    while share:
        search.cost[share], share = _rank_points(work, lane, rank, share), share - 1 & wilds
    alone, used = _rank_points(work, lane, rank, 0), wilds
    while used:  # from the largest subset down, so that each reads only older entries
        lowest, share = search.best[used] + alone, used
        while share:
            lowest = min(lowest, search.best[used ^ share] + search.cost[share])
            share = share - 1 & used
        search.best[used], used = lowest, used - 1 & wilds
    search.best[0] += alone


@compiled
def _rank_points(work: Workspace, lane: int, rank: int, wilds: int) -> int:
    patterns, slots = work.rules.patterns, work.search.holds[rank] | wilds
    shape = patterns.shapes[slots]
    points = (shape >> SLOTS + 4) + (shape >> SLOTS & 15) * patterns.pair_values[rank]
    cancelled, cheapest, rest = slots if patterns.anywhere else shape, _HIGHEST, slots
    while rest:
        slot, rest = patterns.first_slot[rest], rest & rest - 1
        card = rank if wilds >> slot & 1 else work.other_grid.cards[slot][lane]
        points += work.rules.value_of[card] - (cancelled >> slot & 1) * patterns.cancelled[card]
        cheapest = min(cheapest, patterns.cancelled[card])
    return points + cheapest if patterns.anywhere and shape & slots != slots else points


MIXED: Final = -1
HIDING_NOTHING: Final = 127  # above any cell that holds a card


@compiled
def column_summary(
    work: Workspace, seat: int, column: int, hiding: int, without: int
) -> tuple[Lanes, Lanes, Lanes, Lanes]:
    """Describe a column, less the slot `without`, by the cards that `hiding` leaves known.

    Returns their total value, how many are unknown, the rank of those that are not wild (MIXED
    if they differ, UNKNOWN if there is none), and how many of those there are.
    """
    rules = work.rules
    value, n_unknown, rank, n_natural = small(0), small(0), small(UNKNOWN), small(0)
    for row in range(rules.rows):
        slot = row * rules.columns + column
        if slot != without:
            card = card_in(work.hole.cells[seat][slot], hiding)
            natural = (card != UNKNOWN) & (rules.wild[card] == 0)
            value += rules.values[card]
            n_unknown += card == UNKNOWN
            rank = where(natural, where((n_natural == 0) | (rank == card), card, MIXED), rank)
            n_natural += natural
    return value, n_unknown, rank, n_natural


@inlined
def saving(work: Workspace, rank: Lanes, n_natural: Lanes) -> Lanes:
    """Return what a column saves with one to three cards of this rank and the rest wild."""
    savings = work.rules.savings
    fewer = where(n_natural == 1, savings[1][rank], savings[2][rank])
    return where(rank == MIXED, 0, where(n_natural == 3, savings[3][rank], fewer))


def _pair_points(work: Workspace, seat: int, column: int, hiding: int) -> tuple[Lanes, Lanes]:
    rules, cells = work.rules, work.hole.cells[seat]
    top, bottom = card_in(cells[column], hiding), card_in(cells[column + rules.columns], hiding)
    saved = where(top == bottom, rules.savings[2][top], 0)
    n_unknown = small(top == UNKNOWN) + (bottom == UNKNOWN)
    return rules.values[top] + rules.values[bottom] - saved, n_unknown


def _any_points(work: Workspace, seat: int, column: int, hiding: int) -> tuple[Lanes, Lanes]:
    value, n_unknown, rank, n_natural = column_summary(work, seat, column, hiding, NO_SLOT)
    saved = where(n_natural == 0, work.rules.all_wild_saving, saving(work, rank, n_natural))
    return lanes(value) - where(n_unknown == 0, saved, 0), n_unknown


column_points = by_size(_pair_points, _any_points)


@inlined
def _sum_of_columns(work: Workspace, seat: int, hiding: int, wanted: Mask) -> tuple[Lanes, Lanes]:
    points, n_unknown = lanes(0), small(0)
    for column in range(work.rules.columns):
        scored, column_unknown = column_points(work, seat, column, hiding)
        points += scored
        n_unknown += column_unknown
    return points, n_unknown


grid_points = by_form(_sum_of_columns, _pattern_points)
"""What a grid's known cards score in the wanted lanes, and how many cards are unknown."""


@compiled
def estimates(work: Workspace, wanted: Mask) -> tuple[Lanes, Lanes]:
    """Return what the seat to move expects to score, and its best rival."""
    rules, hole = work.rules, work.hole
    best_rival = lanes(0x7FFF)
    for seat in range(rules.players):
        if seat != hole.seat:
            points, n_unknown = grid_points(work, seat, SECRET, wanted)
            rival = points * rules.call_scale + n_unknown * rules.rival_card_guess[hole.round - 1]
            best_rival = minimum(best_rival, rival)
    points, n_unknown = grid_points(work, hole.seat, UNSEEN, wanted)
    return points * rules.call_scale + n_unknown * rules.own_card_guess, best_rival


@inlined
def spare_lead(work: Workspace, wanted: Mask) -> Lanes:
    """Return by how much the seat to move leads, beyond what a call needs."""
    own, best_rival = estimates(work, wanted)
    return best_rival - own - work.rules.lead_to_call[work.hole.round - 1]


@inlined
def can_go_out(work: Workspace) -> Mask:
    """Whether turning up one more card would end the hole."""
    hole = work.hole
    is_open = hole.live & (hole.ended_by == NOBODY) & mask(work.rules.ending == ALL_UP)
    return is_open & (hole.face_down[hole.seat] == 1)


@inlined
def must_weigh(work: Workspace) -> bool:
    """Whether the seat to move minds the finisher's rules, and could go out in some lane."""
    return work.plan.players[work.hole.seat].weighs_finish != 0 and any_lane(can_go_out(work))


@seldom
def weigh_exit(
    work: Workspace, gains: Array[Lanes], best: Lanes, point: Lanes, card: Lanes
) -> None:
    """Fill `work.going_out` for a card whose greatest gain is `best`, and bar the last slot."""
    going_out, cells = work.going_out, work.hole.cells[work.hole.seat]
    weighed, going_out.slot = can_go_out(work), small(NO_SLOT)
    greatest = at_exit = elsewhere = very_low(gains[0])
    for slot in range(work.rules.slots):
        is_exit, gain = weighed & (cells[slot] >= FACE_DOWN), gains[slot]
        greatest, at_exit = maximum(greatest, gain), where(is_exit, gain, at_exit)
        gains[slot] = where(is_exit, very_low(gain), gain)
        elsewhere = maximum(elsewhere, gains[slot])
        going_out.slot = where(is_exit, slot, going_out.slot)
    zero = widen(greatest) - best  # Each bot holds its gains from a level of its own.
    going_out.gain, going_out.staying = at_exit - zero, elsewhere - zero
    _add_costs(work, widen(point), card)


@seldom
def _add_costs(work: Workspace, point: Lanes, card: Lanes) -> None:
    going_out, seat = work.going_out, work.hole.seat
    cells, weighed = work.hole.cells[seat], going_out.slot != NO_SLOT
    own, best_rival = estimates(work, weighed)
    for slot in range(work.rules.slots):
        going_out.cells[slot] = cells[slot]
        cells[slot] = where(going_out.slot == slot, card & KIND, cells[slot])
    score, _ = grid_points(work, seat, UNSEEN, weighed)
    for slot in range(work.rules.slots):
        cells[slot] = going_out.cells[slot]
    cost = _cost(work, SCALE * score, best_rival) * point
    going_out.worth = going_out.gain - cost
    going_out.gain = maximum(going_out.staying, going_out.gain - maximum(cost, 0))
    going_out.dumping = widen(0)
    if work.rules.flip == ALWAYS:
        going_out.dumping = -_cost(work, own, best_rival) * point


@seldom
def _cost(work: Workspace, own: Lanes, best_rival: Lanes) -> Lanes:
    rules, round_ = work.rules, work.hole.round
    hopeless, overdue = rules.hopeless[round_ - 1], round_ - rules.patient_rounds
    behind = own - best_rival - SCALE * rules.finisher_may_tie
    losing = EVEN + EVEN * maximum(-hopeless, minimum(behind, hopeless)) // hopeless
    multiplied = maximum(0, minimum(own >> SCALE_BITS, DEAREST_LOSS))
    loss = rules.finisher_penalty + (rules.finisher_times - 1) * multiplied
    cost = (losing * loss - (2 * EVEN - losing) * rules.finisher_bonus) >> SCALE_BITS
    return where(mask(overdue > 0) & (losing < EVEN + min(overdue, EVEN)), lanes(OVERDUE), cost)


@inlined
def gain_of_taking(work: Workspace, best: Lanes) -> Lanes:
    """Return the weighed card's greatest gain, with any cost of going out taken off."""
    return where(work.going_out.slot == NO_SLOT, best, work.going_out.gain)


@seldom
def settle(work: Workspace, slot: Lanes, chosen: Lanes, taken: Mask) -> Lanes:
    """Overrule a choice where the last slot was barred: go out, use the best other, or dump."""
    going_out = work.going_out
    stays = taken | (going_out.staying > going_out.dumping)
    goes = going_out.worth > where(stays, going_out.staying, going_out.dumping)
    weighed = where(goes, going_out.slot, where(stays, slot, NO_SLOT))
    return where(going_out.slot == NO_SLOT, chosen, weighed)
