"""What a card would gain in each slot in the pattern form, which plays any rules.

This follows `policies.patterns`. A card is priced in one slot at a time, by what it adds to the
score of the cards around it, less a hope for the matches that it may yet make. Prices are in
sixteenths of a point.
"""

from typing import Final

from golfwidget.kernel.compiled.cards import count_unseen, for_card
from golfwidget.kernel.compiled.scoring import (
    cancelled_in,
    least_cancelled,
    lowest_rank,
    note_all_complete,
    note_complete,
    ranks_in,
    read_grid,
    slots_of,
)
from golfwidget.kernel.compiled.state import (
    FACE_DOWN,
    IN_GRID,
    IN_PATTERNS,
    KINDS,
    NO_CARD,
    NO_SLOT,
    NOBODY,
    ONE_BITS,
    SCALE_BITS,
    SECRET,
    UNKNOWN,
    UNSEEN,
    WEIGHT,
    PatternGrid,
    PatternSlots,
    Workspace,
)
from golfwidget.kernel.simd.jit import compiled, inlined
from golfwidget.kernel.simd.lanes import (
    Lanes,
    Mask,
    Operand,
    any_lane,
    count_bits,
    lanes,
    maximum,
    minimum,
    small,
    very_low,
    where,
    widen,
)
from golfwidget.policies.ending import SCALE
from golfwidget.policies.patterns import (
    FULL_SHARE,
    GONE_PRICE,
    LONGEST_SHARE,
    MATCHING_DRAWS,
    MOST_SAVED,
    SHARE_A_TURN,
)
from golfwidget.policies.pro import MOST_SHARE, ONE

# In `PatternGrid.others`, this bit stands for one unknown card. With more, all the bits are set.
_ONE_UNKNOWN: Final = -1 << 15

CardFacts = tuple[Lanes, Lanes, Lanes, Lanes, Lanes]
"""A card's rank, all other ranks, the slots of its rank, its value, and what a match cancels."""


@inlined
def price_by_guess(work: Workspace, guess: int) -> None:
    """Price the grid of the seat to move, with every unknown card at a fixed guess."""
    rules, prices = work.rules, work.prices
    prices.counts_cards, prices.has_hopes = 0, rules.pattern_rules.chases_columns
    if prices.has_hopes:
        prices.odds = FULL_SHARE * _share(work, lanes(ONE)) // rules.n_cards
    _price_own_grid(work, lanes(guess))


@inlined
def price_by_counting(work: Workspace) -> None:
    """Price it from the unseen cards, as `math` does."""
    _count_and_price(work, lanes(ONE))


@inlined
def price_for_pro(work: Workspace) -> None:
    """Price it from the unseen cards, with the greater trust that `pro` has in matches."""
    extra = work.pro.weights[WEIGHT.lone_pair if work.rules.rows == 2 else WEIGHT.triple]
    _count_and_price(work, lanes(maximum(0, minimum(ONE + extra, MOST_SHARE))))


@inlined
def _share(work: Workspace, trust: Lanes) -> Lanes:
    """Return what the chance of one draw is multiplied by, as `policies.patterns.share` does."""
    rules, hole = work.rules, work.hole
    if not rules.pattern_rules.chases_columns:
        return trust
    turns = small(rules.round_limit - hole.round)
    for seat in range(rules.players):
        turns = minimum(turns, maximum(hole.face_down[seat], 1))
    share = where(hole.ended_by == NOBODY, turns * SHARE_A_TURN, 0)
    return lanes(minimum(widen(share) * trust >> ONE_BITS, LONGEST_SHARE))


@compiled
def _count_and_price(work: Workspace, trust: Lanes) -> None:
    prices = work.prices
    count_unseen(work)
    n_unseen, points = maximum(prices.n_unseen, 1), prices.unseen_points
    prices.counts_cards, prices.has_hopes, prices.point = 1, 1, lanes(SCALE)
    prices.odds, whole = FULL_SHARE * _share(work, trust) // n_unseen, points // n_unseen
    guess = SCALE * whole + SCALE * (points - whole * n_unseen) // n_unseen
    _price_own_grid(work, guess + SCALE * work.plan.players[work.hole.seat].tempo)


@compiled
def _price_own_grid(work: Workspace, guess: Lanes) -> None:
    grid, rank_of = work.own_grid, work.rules.pattern_rules.rank_of
    _price_grid(work, grid, work.hole.seat, UNSEEN, guess)
    for slot in range(work.rules.slots):  # for breaking ties
        card, is_down = grid.cards[slot], work.hole.cells[work.hole.seat][slot] >= FACE_DOWN
        rank = where(card == NO_CARD, UNKNOWN, rank_of[card])
        work.prices.rank_and_side[slot] = rank + rank + is_down


@compiled
def _price_grid(work: Workspace, grid: PatternGrid, seat: int, hiding: int, guess: Lanes) -> None:
    """Read a seat's cards, and work out the price of the one in each slot."""
    rules, scoring = work.rules, work.rules.pattern_rules
    read_grid(work, grid, seat, hiding)
    if not scoring.by_columns:
        note_all_complete(work, grid)
        for slot in range(rules.slots if scoring.has_wild else 0):
            _choose_for_wild(work, grid, slot)
    for slot in range(rules.slots):
        grid.chances[slot] = _chance(work, grid.cards[slot])
    for slot in range(rules.slots):
        _look_around(work, grid, slot)
        if scoring.has_wild:
            grid.wild_points[slot], _ = _best_stand_in(work, grid, slot, work.hole.live)
        card, if_unknown = grid.cards[slot], guess
        if work.prices.has_hopes and scoring.chases_columns:
            _note_mates(work, grid, slot, small(guess >> SCALE_BITS))
            if_unknown -= _column_hope(grid, slot, guess >> SCALE_BITS, grid.mate_chances[slot])
        facts = _describe(work, grid, card, scoring.rank_bit[card])
        grid.points[slot], price = _points_and_price(work, grid, facts, slot, grid.chances[slot])
        grid.prices[slot] = where(card == NO_CARD, if_unknown, price)
    if work.prices.has_hopes and not scoring.chases_columns:
        for index in range(scoring.every.count):
            _hope_for_unknown_card(work, grid, scoring.patterns[index])
    for slot in range(rules.slots if rules.clear else 0):
        is_gone = work.hole.cells[seat][slot] < 0
        grid.prices[slot] = where(is_gone, GONE_PRICE, grid.prices[slot])
        grid.cards[slot] = where(is_gone, NO_CARD, grid.cards[slot])


@inlined
def _note_mates(work: Workspace, grid: PatternGrid, slot: int, guess: Lanes) -> None:
    rules, ranks, values, chance = work.rules, lanes(0), small(0), lanes(0)
    for index in range(2):
        mate = rules.mates[slot][index]
        ranks |= grid.rank_bits[mate]
        values += where(grid.cards[mate] == NO_CARD, guess, rules.values[grid.cards[mate]])
        chance = maximum(chance, grid.chances[mate])
        if rules.pattern_rules.has_wild:
            ranks = where(grid.free & 1 << mate != 0, -1, ranks)
    grid.mate_ranks[slot], grid.mate_values[slot] = ranks, values
    grid.mate_chances[slot] = where(_is_one_rank(grid.others[slot][0]), chance, 0)


@inlined
def _is_one_rank(others: Lanes) -> Mask:
    return others & (others - 1 | _ONE_UNKNOWN) == 0


@inlined
def _column_hope(grid: PatternGrid, slot: int, value: Lanes, chance: Lanes) -> Lanes:
    """Return the chance that a column is completed, times its points with a card in the slot."""
    return chance * maximum(value + grid.mate_values[slot], 0) >> SCALE_BITS


@inlined
def _hope_for_unknown_card(work: Workspace, grid: PatternGrid, pattern: PatternSlots) -> None:
    """If one unknown card is all that a pattern lacks, lower its price by the chance of a match."""
    ranks, unknown = ranks_in(grid, pattern, NO_SLOT), grid.unknown & pattern.bits
    rank, bit = lowest_rank(ranks)
    hope = _chance(work, rank) * pattern.saves[rank] >> SCALE_BITS
    hope = where((ranks == bit) & (ranks != 0), hope, 0)
    for index in range(pattern.size):
        slot = pattern.slots[index]
        grid.prices[slot] -= where(unknown == 1 << slot, hope, 0)


@inlined
def _chance(work: Workspace, card: Lanes) -> Lanes:
    """Return the chance, in 256ths, that the bot gives to drawing a natural card's rank."""
    rules, prices = work.rules, work.prices
    if not prices.has_hopes:
        return lanes(0)
    rank = rules.pattern_rules.rank_of[card]
    count = for_card(work, prices.unseen, rank) if prices.counts_cards else rules.deck[rank]
    count = where(rules.wild[card] != 0, 0, count)
    return minimum(count * prices.odds >> SCALE_BITS, rules.pattern_rules.best_chance)


@compiled
def _look_around(work: Workspace, grid: PatternGrid, slot: int) -> None:
    """Note all that pricing a card in a slot needs to know of the other slots."""
    scoring, matched, in_sets = work.rules.pattern_rules, lanes(0), lanes(0)
    for index in range(0 if scoring.by_columns else scoring.every.count):
        pattern = scoring.patterns[index]
        if pattern.cancels and not pattern.bits >> slot & 1:
            matched |= grid.complete[index]
        if pattern.makes_set and not pattern.bits >> slot & 1:
            in_sets |= grid.complete[index]
    grid.matched_anyway[slot], grid.in_sets_anyway[slot] = matched, in_sets
    for index in range(scoring.through[slot].count):
        pattern = scoring.patterns[scoring.through[slot].indexes[index]]
        n_unknown = count_bits(grid.unknown & (pattern.bits & ~(1 << slot)))
        others = ranks_in(grid, pattern, slot) | n_unknown << 15
        grid.others[slot][index] = where(n_unknown > 1, -1, others)


@inlined
def _describe(work: Workspace, grid: PatternGrid, card: Lanes, rank_bit: Lanes) -> CardFacts:
    scoring = work.rules.pattern_rules
    alike = slots_of(work, grid, rank_bit) if scoring.anywhere or scoring.has_sets else lanes(0)
    value, cancelled = lanes(work.rules.values[card]), lanes(scoring.cancelled[card])
    return scoring.rank_of[card], ~rank_bit, alike, value, cancelled


@inlined
def _added_points(work: Workspace, grid: PatternGrid, card: CardFacts, slot: int) -> Lanes:
    """Return what a natural card adds to the score in a slot."""
    scoring, through = work.rules.pattern_rules, work.rules.pattern_rules.through[slot]
    (rank, other_ranks, alike, points, own), bit = card, 1 << slot
    if scoring.is_plain and through.count:  # a shortcut
        is_match = grid.others[slot][0] & other_ranks == 0
        return where(is_match, points - work.rules.column_saving[rank], points)
    matched, n_matches, in_sets, n_alike = lanes(0), lanes(0), lanes(0), lanes(0)
    for index in range(through.count):
        pattern = scoring.patterns[through.indexes[index]]
        complete = where(grid.others[slot][index] & other_ranks == 0, pattern.bits, 0)
        if pattern.cancels:
            matched |= complete
        if pattern.cancels and scoring.has_pair_values:
            n_matches += complete != 0
        if pattern.makes_set:
            in_sets |= complete
    if scoring.anywhere:  # It makes a new two, or else may take a cheaper card's place in one.
        n_alike = count_bits(alike & ~bit)
        n_matches, cheapest = n_alike & 1, least_cancelled(work, grid, rank, alike & ~bit)
        points -= where(n_matches != 0, own + cheapest, own - minimum(own, cheapest))
    else:
        newly = matched & ~(grid.matched_anyway[slot] | bit)
        if scoring.has_wild:
            points -= count_bits(newly & grid.free) * scoring.wild_value
            newly &= ~grid.free
        points -= cancelled_in(work, grid, rank, newly) + where(matched != 0, own, 0)
    if scoring.has_pair_values:
        points += n_matches * scoring.pair_values[rank]
    if not scoring.has_sets or (scoring.sets_in == IN_PATTERNS and not any_lane(in_sets != 0)):
        return points
    return points + _set_change(work, grid, alike | grid.free | bit, in_sets, n_alike, slot)


@inlined
def _set_change(
    work: Workspace, grid: PatternGrid, fitting: Lanes, in_sets: Lanes, n_alike: Lanes, slot: int
) -> Lanes:
    """Return what a card adds to the points of its rank's set. `fitting` includes its own slot."""
    scoring = work.rules.pattern_rules
    if scoring.sets_in == IN_PATTERNS:
        before = grid.in_sets_anyway[slot] & fitting
        old_size, new_size = count_bits(before), count_bits(before | in_sets)
    elif scoring.sets_in == IN_GRID:
        old_size, new_size = count_bits(fitting) - 1, count_bits(fitting)
    else:
        old_size, new_size = n_alike & ~1, n_alike + 1 & ~1
    return lanes(scoring.set_points[new_size]) - scoring.set_points[old_size]


@inlined
def _points_and_price(
    work: Workspace, grid: PatternGrid, card: CardFacts, slot: int, chance: Lanes
) -> tuple[Lanes, Lanes]:
    """Return the points that any card adds in a slot, and its price with its hope taken off."""
    scoring, through = work.rules.pattern_rules, work.rules.pattern_rules.through[slot]
    rank, other_ranks, _, value, _ = card
    points, saves = _added_points(work, grid, card, slot), small(0)
    if scoring.has_wild:
        points = where(other_ranks == -1, grid.wild_points[slot], points)
    if not work.prices.has_hopes:
        return points, SCALE * points
    if scoring.chases_columns:
        chance = where(grid.mate_ranks[slot] & ~other_ranks != 0, chance, grid.mate_chances[slot])
        is_open = (grid.others[slot][0] & other_ranks != 0) & (other_ranks != -1)
        return points, SCALE * points - where(is_open, _column_hope(grid, slot, value, chance), 0)
    for index in range(through.count):
        is_near = grid.others[slot][index] & other_ranks == _ONE_UNKNOWN
        more = where(is_near, scoring.patterns[through.indexes[index]].saves[rank], 0)
        saves = minimum(saves + more, MOST_SAVED)
    return points, SCALE * points - (chance * saves >> SCALE_BITS)


@inlined
def _choose_for_wild(work: Workspace, grid: PatternGrid, slot: int) -> None:
    """Give a rank to a wild card in this slot if that saves something. Otherwise it stays free."""
    scoring, is_wild = work.rules.pattern_rules, work.hole.live & (grid.free & 1 << slot != 0)
    if any_lane(is_wild):
        _look_around(work, grid, slot)
        _, chosen = _best_stand_in(work, grid, slot, is_wild)
        grid.rank_bits[slot] |= chosen
        grid.complete_ranks |= chosen
        grid.free &= where(chosen != 0, ~(1 << slot), -1)
        note_complete(work, grid, scoring.through[slot])


@compiled
def _best_stand_in(
    work: Workspace, grid: PatternGrid, slot: int, wanted: Mask
) -> tuple[Lanes, Lanes]:
    """Return the least that a wild card can add in a slot, and the bit of the first such rank.

    There is no bit if no rank does better than the lowest value.
    """
    scoring, best = work.rules.pattern_rules, lanes(0)
    lowest, to_try = lanes(scoring.wild_value), lanes(-1 if scoring.has_sets else 0)
    # Only these ranks' points can depend on the other cards of their rank.
    affected = grid.complete_ranks if scoring.counts_whole_grid else grid.set_ranks
    affected = lanes(0) if scoring.by_columns else affected
    for index in range(scoring.through[slot].count):
        others = grid.others[slot][index]
        affected |= where(_is_one_rank(others), others, 0)
        to_try = where(others == 0, -1, to_try)  # Any rank matches cards that are all wild.
    to_try = where(wanted, (to_try | affected) & scoring.stand_ins, 0)
    while any_lane(to_try != 0):
        rank, bit = lowest_rank(to_try)
        points = _added_points(work, grid, _describe(work, grid, rank, bit), slot)
        is_lower = (bit != 0) & (points < lowest)
        lowest, best = where(is_lower, points, lowest), where(is_lower, bit, best)
        # Any other rank rules out the others that are no cheaper.
        to_try &= where(affected & bit == 0, affected | ~scoring.no_cheaper[rank], ~bit)
    return lowest, best


@inlined
def gains(work: Workspace, card: Lanes) -> Lanes:
    """Fill `prices.gains` with a card's gain in each slot, and return the greatest."""
    return _gains(work, work.own_grid, card)


@compiled
def _gains(work: Workspace, grid: PatternGrid, card: Lanes) -> Lanes:
    scoring, best = work.rules.pattern_rules, very_low(lanes(0))
    facts, chance = _describe(work, grid, card, scoring.rank_bit[card]), _chance(work, card)
    for slot in range(work.rules.slots):
        grid.new_points[slot], price = _points_and_price(work, grid, facts, slot, chance)
        work.prices.gains[slot] = gain = grid.prices[slot] - price
        best = maximum(best, gain)
    return best


@compiled
def beats_average_draw(work: Workspace, gain: Lanes) -> Mask:
    """Whether a gain is above the average draw's, which is estimated without any matches."""
    prices, dearest, draws = work.prices, very_low(lanes(0)), widen(0)
    for slot in range(work.rules.slots):
        dearest = maximum(dearest, work.own_grid.prices[slot])
    for kind in range(work.rules.n_kinds):
        plain_gain = maximum(dearest - SCALE * work.rules.value_of[kind], 0)
        draws += widen(plain_gain) * prices.unseen[kind]
    return (widen(gain) - MATCHING_DRAWS) * prices.n_unseen > draws


@compiled
def find_rival_best(work: Workspace, seat: int) -> None:
    """Fill `pro.rival_best` for the player in this seat."""
    rules, grid = work.rules, work.other_grid
    work.prices.has_hopes = 0
    _price_grid(work, grid, seat, SECRET, lanes(rules.own_card_guess))
    for kind in range(KINDS):
        work.pro.rival_best[kind] = (
            _gains(work, grid, small(kind)) if rules.deck[kind] else lanes(0)
        )


@inlined
def note_hopes(work: Workspace, drawn: Lanes) -> Lanes:
    """Note the hope that `pro` gives up by covering each slot, and return the total."""
    grid, total = work.own_grid, lanes(0)
    for slot in range(work.rules.slots):
        card = grid.cards[slot]
        is_unmatched = (card != NO_CARD) & (grid.points[slot] >= work.rules.values[card])
        hope = where(is_unmatched, _hope_of_replacing(work, card), 0)
        work.pro.covering[slot] = -hope
        total += hope
    return total


@compiled
def worth_to_pro(work: Workspace, card: Lanes) -> Lanes:
    """Fill `prices.gains` with a card's worth in each slot, and return the greatest."""
    terms, hope, best = work.pro, _hope_of_replacing(work, card), very_low(lanes(0))
    gains(work, card)
    for slot in range(work.rules.slots):
        is_unmatched = work.own_grid.new_points[slot] >= work.rules.values[card]
        later = terms.covering[slot] + where(is_unmatched & (terms.exit != slot), hope, 0)
        work.prices.gains[slot] = worth = work.prices.gains[slot] + later
        best = maximum(best, worth)
    return best


@inlined
def worth_of_discard_and_draws(work: Workspace) -> tuple[Lanes, Lanes]:
    """Return the worth of the top discard to `pro`, and the total worth of the unseen cards."""
    terms, discard, draws = work.pro, lanes(0), widen(0)
    for kind in range(KINDS):
        if work.rules.deck[kind]:
            best = worth_to_pro(work, small(kind))
            discard = where(work.hole.top == kind, best, discard)
            draws += widen(maximum(best, terms.flip - terms.gifts[kind])) * work.prices.unseen[kind]
    return discard, draws


@inlined
def _hope_of_replacing(work: Workspace, card: Lanes) -> Lanes:
    return weighted(work, work.pro.weights[WEIGHT.replace], work.rules.excess[card])


@inlined
def weighted(work: Workspace, weight: Lanes, amount: Operand) -> Lanes:
    """Return `weight * amount // ONE`."""
    return lanes(widen(weight) * amount >> ONE_BITS)
