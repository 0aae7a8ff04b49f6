"""The `pro` bot, which adds to `math`'s gains what a move does for the turns to come.

This follows `policies.pro`, which explains the terms. Amounts are in sixteenths of a point. The
steps that both forms share come first, and then the narrow form's own. The pattern form's are in
`pattern_prices`.
"""

from collections.abc import Callable

from golfwidget.kernel.compiled import pair_prices, pattern_prices
from golfwidget.kernel.compiled.cards import card_in, for_card, n_kinds
from golfwidget.kernel.compiled.scoring import estimates, weigh_going_out
from golfwidget.kernel.compiled.state import (
    ALL_UP,
    ALWAYS,
    FACE_DOWN,
    FEATURES,
    KIND,
    NEVER,
    NO_SLOT,
    NOBODY,
    ONE_BITS,
    SECRET,
    SLOTS,
    UNKNOWN,
    UNSEEN,
    WEIGHT,
    WEIGHTS,
    Workspace,
    by_form,
)
from golfwidget.kernel.simd.jit import compiled, inlined
from golfwidget.kernel.simd.lanes import (
    Lanes,
    Mask,
    Operand,
    high_product,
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
from golfwidget.policies.ending import SCALE
from golfwidget.policies.pro import CERTAIN, LONGEST_STANDING, ONE, SHARES


@compiled
def start_turn(work: Workspace) -> None:
    """Work out what lasts for the whole turn: the weights, and the cost of each discard."""
    rules, hole = work.rules, work.hole
    features, matrix = _hole_features(work), work.plan.pro_matrices[hole.seat]
    has_later_turns = (hole.ended_by == NOBODY) & mask(hole.round < rules.round_limit)
    for weight in range(WEIGHTS):
        total = lanes(0)
        for feature in range(FEATURES):
            total += features[feature] * matrix[weight * FEATURES + feature]
        total = where(has_later_turns, total >> ONE_BITS, 0)
        work.pro.weights[weight] = (
            total if weight < SHARES else _weighted(work, total, rules.spread)
        )
    _price_gifts(work)


@inlined
def _hole_features(work: Workspace) -> tuple[Lanes, ...]:
    """Return the fields of `policies.pro.HoleFeatures`."""
    rules, hole, rival_down = work.rules, work.hole, small(SLOTS)
    for seat in range(rules.players):
        if seat != hole.seat:
            rival_down = minimum(rival_down, hole.face_down[seat])
    own_score, rival_score = estimates(work)
    return (
        lanes(ONE),
        lanes(rules.one_over[hole.face_down[hole.seat]]),
        lanes(rules.one_over[rival_down]),
        lanes(rules.share_of_grid[rival_down]),
        _standing(work, own_score),
        _standing(work, rival_score),
        lanes(ONE * hole.round // (hole.round + rules.slots)),
        lanes(ONE // max(1, rules.round_limit - hole.round)),
    )


@inlined
def _standing(work: Workspace, score: Lanes) -> Lanes:
    """Return how far a score is above a typical one, in 64ths of a standard deviation."""
    spread = work.rules.score_spread
    limit = LONGEST_STANDING // ONE * spread
    above_lowest = maximum(-limit, minimum(score - work.rules.typical_score, limit)) + limit
    # Multiplying is quicker than dividing, and falls short by 1 at most.
    quotient = lanes(widen(above_lowest) * ((ONE << 16) // spread) >> 16)
    return quotient + (ONE * above_lowest - quotient * spread >= spread) - LONGEST_STANDING


@compiled
def _price_gifts(work: Workspace) -> None:
    """Price each discard by what the next player would gain from it."""
    rules, terms, weights = work.rules, work.pro, work.pro.weights
    _find_rival_best(work, work.hole.seat + 1 if work.hole.seat + 1 < rules.players else 0)
    high_bytes, low_bytes = lanes(0), lanes(0)
    for kind in range(n_kinds(work)):
        harm = terms.rival_best[kind] - weights[WEIGHT.harmless]
        terms.gifts[kind] = gift = where(harm > 0, _weighted(work, weights[WEIGHT.gift], harm), 0)
        high_bytes += (gift >> 8) * rules.deck[kind]
        low_bytes += (gift & 0xFF) * rules.deck[kind]
    total, n_cards = _joined(high_bytes, low_bytes), lanes(rules.n_cards)
    # Dividing 32 bits is slow, so we estimate the mean and divide only what is left.
    estimate = (total >> 8) * ((1 << 20) // rules.n_cards) >> 12
    left = lanes(total) - lanes(estimate) * n_cards
    terms.mean_gift = estimate + _divide(left, (n_cards, lanes(0x7FFF // rules.n_cards)))[0]


@inlined
def _joined(high_bytes: Lanes, low_bytes: Lanes) -> Lanes:
    """Put together a total that was added up in two parts, since it needs more than 16 bits."""
    return (widen(high_bytes) << 8) + (widen(low_bytes) & 0xFFFF)


@compiled
def takes(work: Workspace, weighs_exit: bool) -> Mask:
    """Whether the top discard is worth more than the average draw."""
    terms, top = work.pro, work.hole.top
    _note_chances(work)
    _price_removing(work)
    _price_covering(work, small(UNKNOWN))
    discard, draws = _worth_of_discard_and_draws(work)
    if weighs_exit:
        gain = _gain_over_dumping(work, top, True) // _precision(work)
        discard = terms.flip - for_card(work, terms.gifts, top) + gain
    return (widen(discard) - terms.weights[WEIGHT.draw]) * work.prices.n_unseen > draws


@compiled
def beats_dumping(work: Workspace, card: Lanes, drawn: Lanes, weighs_exit: bool) -> Mask:
    """Whether a card is worth more in some slot than on the pile. This fills `worths`."""
    _price_covering(work, drawn)  # again, since seeing a drawn card changes the chances
    return _gain_over_dumping(work, card, weighs_exit) > 0


@compiled
def _gain_over_dumping(work: Workspace, card: Lanes, weighs_exit: bool) -> Lanes:
    terms, unit = work.pro, _precision(work)
    best = _worth(work, card) - (terms.flip - for_card(work, terms.gifts, card)) * unit
    return weigh_going_out(work, worths(work), best, SCALE * unit, card) if weighs_exit else best


@inlined
def _price_removing(work: Workspace) -> None:
    """Work out the part of covering each slot that is the same before and after a draw."""
    rules, hole, terms, weights = work.rules, work.hole, work.pro, work.pro.weights
    may_end = mask(rules.ending == ALL_UP) & (hole.face_down[hole.seat] == 1)
    if_unknown, terms.exit = weights[WEIGHT.certainty] - terms.mean_gift, small(NO_SLOT)
    for slot in range(rules.slots):
        cell = hole.cells[hole.seat][slot]
        amount = where(cell >= UNSEEN, if_unknown, -for_card(work, terms.gifts, cell & KIND))
        terms.removing[slot] = amount + where(cell >= FACE_DOWN, weights[WEIGHT.tempo], 0)
        terms.exit = where(may_end & (cell >= FACE_DOWN), slot, terms.exit)


@compiled
def _price_covering(work: Workspace, drawn: Lanes) -> None:
    """Work out what covering each slot brings and gives up, whichever card covers it."""
    rules, terms, weights = work.rules, work.pro, work.pro.weights
    going_out = weights[WEIGHT.go_out] - _note_hopes(work, drawn)
    may_flip = mask(rules.flip != NEVER) & (work.hole.face_down[work.hole.seat] > 1)
    flips_out = mask(rules.flip == ALWAYS) & (terms.exit != NO_SLOT)
    flipping = where(may_flip, weights[WEIGHT.flip], 0)
    by_flip = weights[WEIGHT.tempo] + weights[WEIGHT.certainty] + going_out
    terms.flip = where(flips_out, by_flip, flipping)
    for slot in range(rules.slots):
        later = where(terms.exit == slot, going_out, terms.covering[slot])
        terms.covering[slot] = terms.removing[slot] + later + _bonus_if_blank(work, slot)


# The narrow form.


@inlined
def _narrow_weighted(work: Workspace, weight: Lanes, amount: Operand) -> Lanes:
    return high_product(weight << 6, lanes(amount) << 4)  # 16 - 6 - 4 is ONE_BITS.


@inlined
def _narrow_bonus_if_blank(work: Workspace, slot: int) -> Lanes:
    is_blank = minimum(work.prices.known[slot], work.prices.mate[slot]) == UNKNOWN
    return where(is_blank, work.pro.weights[WEIGHT.blank], 0)


@inlined
def _note_pair_chances(work: Workspace) -> None:
    """Note what the chance of a pair for each of the seat's cards depends on."""
    rules, terms = work.rules, work.pro
    previous = work.hole.cells[(work.hole.seat or rules.players) - 1]
    for upper in range(rules.columns):
        lower = upper + rules.columns
        top, bottom = card_in(previous[upper], SECRET), card_in(previous[lower], SECRET)
        is_settled = _is_settled(work, top, bottom)
        terms.loose_cards[upper] = where(is_settled, UNKNOWN, top)
        terms.loose_cards[lower] = where(is_settled, UNKNOWN, bottom)
    for slot in range(rules.slots):
        card = work.prices.known[slot]
        terms.n_alike[slot] = for_card(work, work.prices.unseen, card)
        terms.castoffs[slot] = _castoff_chance(work, card)


@inlined
def _is_settled(work: Workspace, card: Lanes, mate: Lanes) -> Mask:
    """Whether two cards make a pair that saves points, which its owner will leave alone."""
    return (card == mate) & (work.rules.column_saving[card] > 0)


@inlined
def _castoff_chance(work: Workspace, card: Operand) -> Lanes:
    """Estimate the chance that the previous player throws such a card out of their grid."""
    terms, count = work.pro, small(0)
    for slot in range(work.rules.slots):
        count += terms.loose_cards[slot] == card
    weight = maximum(0, terms.weights[WEIGHT.castoff])
    return minimum(weight * (count * work.rules.unwanted[card]), CERTAIN)


@inlined
def _note_pair_hopes(work: Workspace, drawn: Lanes) -> Lanes:
    """Note the hope that covering each slot gives up, and return that of the whole grid."""
    terms, prices, columns, total = work.pro, work.prices, work.rules.columns, lanes(0)
    prices.odds = lanes(CERTAIN) // maximum(1, prices.n_unseen)
    for upper in range(columns):
        hope = lanes(0)
        for slot, other in ((upper, upper + columns), (upper + columns, upper)):
            card = prices.known[slot]
            terms.n_alike[slot] -= card == drawn
            anywhere, alone = _hopes(work, card, terms.n_alike[slot], terms.castoffs[slot])
            terms.mates_hope[other] = anywhere
            hope += anywhere + where(prices.mate[slot] == UNKNOWN, alone, 0)
        hope = where(_is_settled(work, prices.known[upper], prices.mate[upper]), 0, hope)
        terms.covering[upper] = terms.covering[upper + columns] = -hope
        total += hope
    return total


@inlined
def _hopes(work: Workspace, card: Operand, n_unseen: Lanes, castoff: Lanes) -> tuple[Lanes, Lanes]:
    """Return what a card may save later in any slot, and on top of that if its mate is unknown."""
    weights, chance = work.pro.weights, n_unseen * work.prices.odds + castoff
    # The expected saving of a match is `SCALE * points * chance // CERTAIN`.
    prospect = high_product(chance, maximum(lanes(work.rules.column_saving[card]), 0) << 8)
    # The two terms are rounded down as one, so their fractions are added up too.
    replace, pair, excess = weights[WEIGHT.replace], weights[WEIGHT.pair], work.rules.excess[card]
    fractions = (replace * excess & ONE - 1) + (pair * prospect & ONE - 1) >> ONE_BITS
    anywhere = _weighted(work, replace, excess) + _weighted(work, pair, prospect) + fractions
    return anywhere, _weighted(work, weights[WEIGHT.lone_pair], prospect)


@inlined
def _worth_in_pairs(work: Workspace, card: Lanes) -> Lanes:
    """Fill `pro.placing` with a card's worth in each slot, and return the greatest."""
    prices, terms = work.prices, work.pro
    count = for_card(work, prices.unseen, card)
    anywhere, alone = _hopes(work, card, count, _castoff_chance(work, card))
    value, best = prices.point * work.rules.values[card], very_low(widen(0))
    pair_prices.gains_by_counting(work, card)
    for slot in range(work.rules.slots):
        mate = prices.mate[slot]
        hope = terms.mates_hope[slot] + anywhere + where(mate == UNKNOWN, alone, 0)
        is_final = _is_settled(work, card, mate) | (terms.exit == slot)
        later = terms.covering[slot] + where(is_final, 0, hope)
        gain = (prices.gains[slot] - value) >> 1
        terms.placing[slot] = worth = widen(gain) * SCALE + later * _precision(work)
        best = maximum(best, worth)
    return best


@inlined
def _try_each_rank(work: Workspace) -> tuple[Lanes, Lanes]:
    """Return the worth of the top discard, and the total worth of all the unseen cards.

    A card can go beside its own rank, another rank or an unknown card. Of the slots beside an
    unknown card, the same one is best for every rank. All that is worked out once, beforehand.
    """
    rules, prices, terms = work.rules, work.prices, work.pro
    n_unseen = prices.point >> 1
    divisor = n_unseen, lanes(0x7FFF) // n_unseen
    open_worth, open_remainder = very_low(n_unseen), lanes(0)
    exit_worth, exit_mate = very_low(n_unseen), lanes(UNKNOWN)
    for slot in range(rules.slots):
        base = prices.base[slot] >> 1
        # `SCALE * base` can overflow, so we estimate the quotient and divide only what is left.
        estimate = high_product(base << 3, divisor[1]) << 2
        correction, remainder = _divide(SCALE * base - estimate * n_unseen, divisor)
        covered = estimate + correction + terms.covering[slot]
        hoping, is_open = covered + terms.mates_hope[slot], prices.wants[slot] == UNKNOWN
        is_exit, saved = terms.exit == slot, rules.column_saving[prices.mate[slot]]
        # A pair that saves nothing still has hope, and the new card's is the same as its mate's.
        paired = where(is_exit | (saved > 0), covered, hoping + terms.mates_hope[slot])
        terms.paired[slot] = paired + SCALE * saved
        terms.unpaired[slot] = where(is_exit | is_open, very_low(hoping), hoping)
        exit_worth = where(is_exit, covered, exit_worth)
        exit_mate = where(is_exit, prices.wants[slot], exit_mate)
        is_best = is_open & (hoping + (remainder > open_remainder) > open_worth)
        open_worth = where(is_best, hoping, open_worth)
        open_remainder = where(is_best, remainder, open_remainder)
    discard, high_bytes, low_bytes, top = lanes(0), lanes(0), lanes(0), lanes(work.hole.top)
    for rank in range(rules.n_kinds):
        count = lanes(prices.unseen[rank])
        castoff = _castoff_chance(work, rank) if rules.unwanted[rank] else lanes(0)
        anywhere, alone = _hopes(work, rank, count, castoff)
        best, pair_saving = open_worth + anywhere + alone, SCALE * rules.column_saving_of[rank]
        if pair_saving:
            best += _divide(open_remainder + count * pair_saving, divisor)[0]
        best = where(exit_mate == rank, best, maximum(best, exit_worth))
        for slot in range(rules.slots):
            pairs = prices.wants[slot] == rank
            best = maximum(best, where(pairs, terms.paired[slot], terms.unpaired[slot] + anywhere))
        best -= SCALE * rules.value_of[rank]
        discard = where(top == rank, best, discard)
        best = maximum(best, terms.flip - terms.gifts[rank])
        high_bytes += (best >> 8) * count
        low_bytes += (best & 0xFF) * count
    return discard, _joined(high_bytes, low_bytes)


@inlined
def _divide(number: Lanes, divisor: tuple[Lanes, Lanes]) -> tuple[Lanes, Lanes]:
    """Do `divmod` on a number within ±2 ** 14, given the divisor and `0x7FFF // divisor`."""
    quotient = high_product(number + number, divisor[1]) + (number >> 15)  # short by 1 at most
    remainder = number - quotient * divisor[0]
    is_short = remainder >= divisor[0]
    return quotient + is_short, where(is_short, remainder - divisor[0], remainder)


_weighted = by_form(_narrow_weighted, pattern_prices.weighted)
_find_rival_best = by_form(pair_prices.find_rival_best, pattern_prices.find_rival_best)
_note_chances: Callable[[Workspace], None] = by_form(_note_pair_chances, inlined(lambda work: None))
_note_hopes = by_form(_note_pair_hopes, pattern_prices.note_hopes)
_bonus_if_blank: Callable[[Workspace, int], Lanes] = by_form(
    _narrow_bonus_if_blank, inlined(lambda work, slot: lanes(0))
)
_worth = by_form(_worth_in_pairs, pattern_prices.worth_to_pro)
_worth_of_discard_and_draws = by_form(_try_each_rank, pattern_prices.worth_of_discard_and_draws)

worths: Callable[[Workspace], Array[Lanes]] = by_form(
    inlined(lambda work: work.pro.placing), inlined(lambda work: work.prices.gains)
)
"""Return the worth in each slot of the card last priced, multiplied by `_precision`."""

# In the narrow form it is the number of unseen cards, so that `math`'s gains are not rounded.
_precision: Callable[[Workspace], Lanes] = by_form(
    inlined(lambda work: widen(work.prices.point >> 1)), inlined(lambda work: lanes(1))
)
