"""The prices of `golfwidget.bots.patterns`, in sixteenths of a point, and what `pro` adds."""

from golfwidget.bots._pro_weights import MOST_SHARE, ONE
from golfwidget.bots.calling import SCALE
from golfwidget.bots.patterns import BEST_CHANCE, FULL_SHARE, MATCHING_DRAWS
from golfwidget.kernel.compiled.cards import count_of, count_unseen
from golfwidget.kernel.compiled.scoring import (
    FREE_WILD,
    HIDDEN,
    NATURAL,
    added_points,
    find_made,
    lacks,
    rank_in,
    read_grid,
)
from golfwidget.kernel.compiled.state import (
    KINDS,
    LONE_PAIR,
    NO_SLOT,
    ONE_BITS,
    RANKS,
    REPLACE,
    SCALE_BITS,
    SECRET,
    TRIPLE,
    UNKNOWN,
    UNSEEN,
    LaneGrid,
    Workspace,
)
from golfwidget.kernel.simd.jit import compiled, inlined
from golfwidget.kernel.simd.lanes import (
    Lanes,
    Mask,
    any_lane,
    lanes,
    maximum,
    minimum,
    small,
    very_low,
    where,
    widen,
)


@inlined
def price_by_guess(work: Workspace, guess: int) -> None:
    """Price the grid of the seat to move, with every unknown card at a fixed guess."""
    work.prices.counts_cards = 0
    _price_own(work, lanes(guess))


@inlined
def price_by_counting(work: Workspace) -> None:
    """Price it from the unseen cards, as `math` does."""
    _count(work, lanes(FULL_SHARE))


@inlined
def price_with_foresight(work: Workspace) -> None:
    """Price it from the unseen cards, with `pro`'s trust in matches."""
    eagerness = work.pro.weights[LONE_PAIR if work.rules.rows == 2 else TRIPLE]
    _count(work, lanes(maximum(0, minimum(ONE + eagerness, MOST_SHARE))))


@inlined
def price_with_card_seen(work: Workspace, card: Lanes) -> None:
    """Do nothing: the counts stay as they were when the turn began."""


@compiled
def _count(work: Workspace, share: Lanes) -> None:
    prices, n_unseen, points = work.prices, lanes(0), lanes(0)
    count_unseen(work)
    for kind in range(KINDS):
        n_unseen += prices.unseen[kind]
        points += prices.unseen[kind] * work.rules.value_of[kind]
    prices.counts_cards, prices.n_unseen, prices.point = 1, n_unseen, lanes(SCALE)
    n_unseen = maximum(n_unseen, 1)
    prices.odds, whole = FULL_SHARE * share // n_unseen, points // n_unseen
    guess = SCALE * whole + SCALE * (points - whole * n_unseen) // n_unseen
    _price_own(work, guess + SCALE * work.plan.players[work.hole.seat].tempo)


@inlined
def _chance(work: Workspace, rank: Lanes) -> Lanes:
    if not work.prices.counts_cards:
        return lanes(0)
    count = count_of(work, work.prices.unseen, rank)
    return minimum(count * work.prices.odds >> SCALE_BITS, BEST_CHANCE)


@compiled
def _price_own(work: Workspace, guess: Lanes) -> None:
    grid = work.own_grid
    read_grid(work, grid, work.hole.seat, UNSEEN)
    for slot in range(work.rules.slots):  # for the tie-breaks
        rank = work.rules.patterns.rank_of.all[grid.cards[slot].all]
        work.prices.known[slot] = where(grid.misfit[slot] == HIDDEN, UNKNOWN, rank)
    _price(work, grid, guess)


@compiled
def _price(work: Workspace, grid: LaneGrid, guess: Lanes) -> None:
    """Work out what the card in each slot of a surveyed grid costs."""
    rules, patterns = work.rules, work.rules.patterns
    if patterns.wild_kinds:
        _choose_for_wilds(work, grid)
    for slot in range(rules.slots):
        card = grid.cards[slot].all
        grid.points[slot], price = _cost(work, grid, card, slot, _chance(work, grid.ranks[slot]))
        grid.prices[slot] = where(grid.misfit[slot] == HIDDEN, guess, price)
    for index in range(patterns.n_figures if work.prices.counts_cards else 0):
        figure = patterns.figures[index]
        rank = rank_in(grid, figure)
        is_near = (rank >= 0) & (lacks(grid, figure, rank, NO_SLOT) == 1)
        hope = where(is_near, _chance(work, rank) * figure.saves[rank] >> SCALE_BITS, 0)
        for at in range(figure.size):
            slot = figure.slots[at]
            grid.prices[slot] -= where(grid.misfit[slot] == HIDDEN, hope, 0)


@compiled
def _choose_for_wilds(work: Workspace, grid: LaneGrid) -> None:
    """Give a rank to each wild card that saves something, then price a new one in each slot."""
    rules = work.rules
    for slot in range(rules.slots):
        is_wild = grid.misfit[slot] == FREE_WILD
        if any_lane(is_wild):
            points, rank = _best_stand_in(work, grid, slot)
            chooses = is_wild & (points < grid.cancellable[slot])
            grid.ranks[slot] = where(chooses, rank, grid.ranks[slot])
            grid.misfit[slot] = where(chooses, NATURAL, grid.misfit[slot])
            cancelled = rules.patterns.cancelled.all[rank]
            grid.cancellable[slot] = where(chooses, cancelled, grid.cancellable[slot])
            find_made(work, grid)
    for slot in range(rules.slots):
        grid.wild_points[slot], _ = _best_stand_in(work, grid, slot)


@compiled
def _best_stand_in(work: Workspace, grid: LaneGrid, slot: int) -> tuple[Lanes, Lanes]:
    lowest, best = lanes(0x7FFF), small(0)
    for rank in range(RANKS):
        if work.rules.patterns.stand_ins >> rank & 1:
            points, _ = added_points(work, grid, small(rank), slot)
            lowest, best = minimum(points, lowest), where(points < lowest, rank, best)
    return lowest, best


@inlined
def _cost(
    work: Workspace, grid: LaneGrid, card: Lanes, slot: int, chance: Lanes
) -> tuple[Lanes, Lanes]:
    """Return the points that any card adds in a slot, and its price with its hope taken off."""
    points, near = added_points(work, grid, card, slot)
    if work.rules.patterns.wild_kinds:
        is_wild = work.rules.wild[card] != 0
        points, near = where(is_wild, grid.wild_points[slot], points), where(is_wild, 0, near)
    return points, SCALE * points - (chance * near >> SCALE_BITS)


@inlined
def gains(work: Workspace, card: Lanes) -> Lanes:
    """Fill `prices.guessed_gains` for a card, and return its greatest gain."""
    return _gains(work, work.own_grid, card)


@compiled
def _gains(work: Workspace, grid: LaneGrid, card: Lanes) -> Lanes:
    chance, best = _chance(work, work.rules.patterns.rank_of.all[card]), very_low(lanes(0))
    for slot in range(work.rules.slots):
        grid.new_points[slot], price = _cost(work, grid, card, slot, chance)
        work.prices.guessed_gains[slot] = gain = grid.prices[slot] - price
        best = maximum(best, gain)
    return best


@compiled
def beats_average_draw(work: Workspace, gain: Lanes) -> Mask:
    """Whether a gain is above the average draw's, reckoned roughly."""
    prices, dearest, draws = work.prices, very_low(lanes(0)), widen(0)
    for slot in range(work.rules.slots):
        dearest = maximum(dearest, work.own_grid.prices[slot])
    for kind in range(KINDS):
        plain_gain = maximum(dearest - SCALE * work.rules.value_of[kind], 0)
        draws += widen(plain_gain) * prices.unseen[kind]
    return (widen(gain) - MATCHING_DRAWS) * prices.n_unseen > draws


@compiled
def price_rival_slots(work: Workspace, seat: int) -> None:
    """Find, for each kind, the most that a rival would be rid of by placing it."""
    rules, grid = work.rules, work.other_grid
    work.prices.counts_cards = 0
    read_grid(work, grid, seat, SECRET)
    _price(work, grid, lanes(rules.own_card_guess))
    for kind in range(KINDS):
        gain = _gains(work, grid, small(kind))
        work.pro.rival_best[kind] = gain + SCALE * rules.value_of[kind]


@inlined
def appraise_hopes(work: Workspace) -> Lanes:
    """Note the hope that covering each slot gives up, and return that of the whole grid."""
    grid, total = work.own_grid, widen(0)
    for slot in range(work.rules.slots):
        hope = _swap_hope(work, grid.cards[slot].all, grid.points[slot])
        hope = where(grid.misfit[slot] == HIDDEN, 0, hope)
        work.pro.covering[slot], work.pro.low_mate[slot] = -hope, small(0)
        total += hope
    return total


@compiled
def price_card(work: Workspace, card: Lanes, chance: Lanes) -> Lanes:
    """Work out a card's worth to `pro` in each slot, and return the greatest."""
    terms, best = work.pro, very_low(widen(0))
    gains(work, card)
    for slot in range(work.rules.slots):
        hope = _swap_hope(work, card, work.own_grid.new_points[slot])
        later = terms.covering[slot] + where(terms.exit == slot, 0, hope)
        terms.placing[slot] = (work.prices.guessed_gains[slot] + later) * (SCALE >> 1)
        best = maximum(best, terms.placing[slot])
    return best


@inlined
def _swap_hope(work: Workspace, card: Lanes, points: Lanes) -> Lanes:
    hope = work.pro.weights[REPLACE] * work.rules.excess[card] >> ONE_BITS
    return where(points < work.rules.values[card], 0, hope)
