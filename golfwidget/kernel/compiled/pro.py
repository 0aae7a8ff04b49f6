"""The `pro` bot, which adds to `math`'s gains what a move does for the turns to come.

This follows `policies.pro`, which explains the terms. Amounts are in sixteenths of a point. The
narrow form keeps them in 16 bits, and `rule_data` only gives it rules under which they fit.
"""

from collections.abc import Callable

from golfwidget.kernel.compiled import pattern_prices
from golfwidget.kernel.compiled.cards import card_in, for_card, n_kinds
from golfwidget.kernel.compiled.prices import (
    card_savings,
    elastic,
    find_rival_best_in_pairs,
    n_rows,
    saving_in,
)
from golfwidget.kernel.compiled.scoring import (
    column_points,
    column_summary,
    estimates,
    saving,
    weigh_going_out,
)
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
    SCALE_BITS,
    SECRET,
    SLOTS,
    UNKNOWN,
    UNSEEN,
    WEIGHT,
    WEIGHTS,
    Workspace,
    by_form,
)
from golfwidget.kernel.simd.jit import by_size, compiled, inlined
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
from golfwidget.policies.ending import SCALE
from golfwidget.policies.pro import CERTAIN, LONGEST_STANDING, ONE, SHARES

Hopes = tuple[Lanes, Lanes, Lanes]
"""What a card may save later in any slot, and on top of that if alone or beside one of its rank."""


def _narrow_weighted(work: Workspace, weight: Lanes, amount: Operand) -> Lanes:
    return high_product(weight << 6, lanes(amount) << 4)  # 16 - 6 - 4 is ONE_BITS.


_weighted: Callable[[Workspace, Lanes, Operand], Lanes] = by_size(
    _narrow_weighted, lambda work, weight, amount: weight * amount >> ONE_BITS
)
"""Return `weight * amount // ONE`."""


@compiled
def start_turn(work: Workspace) -> None:
    """Work out what lasts for the whole turn: the weights, and the cost of each discard."""
    rules, hole = work.rules, work.hole
    features, matrix = _hole_features(work), work.plan.pro_matrices[hole.seat]
    has_later_turns = (hole.ended_by == NOBODY) & mask(hole.round < rules.round_limit)
    for weight in range(WEIGHTS):
        total = elastic(work, 0)
        for feature in range(FEATURES):
            total += elastic(work, features[feature]) * matrix[weight * FEATURES + feature]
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
    high_bytes, low_bytes = elastic(work, 0), elastic(work, 0)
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


def _find_rival_best_in_columns(work: Workspace, seat: int) -> None:
    rules, best = work.rules, work.pro.rival_best
    for kind in range(n_kinds(work)):
        best[kind] = very_low(lanes(0))
    for column in range(rules.columns):
        saved = _column_saving(work, seat, column, SECRET)
        for slot in range(column, rules.slots, rules.columns):
            card = card_in(work.hole.cells[seat][slot], SECRET)
            base = where(card == UNKNOWN, rules.own_card_guess, SCALE * rules.values[card])
            base -= SCALE * saved
            _, n_unknown, rank, n_natural = column_summary(work, seat, column, SECRET, slot)
            point, wanted = where(n_unknown == 0, SCALE, 0), lanes(rank)
            with_wild = base + point * saving(work, rank, n_natural)
            with_match = base + point * saving(work, rank, n_natural + 1)
            for kind in range(n_kinds(work)):
                gain = where(wanted == kind, with_match, base)
                gain = where(n_natural == 0, base + point * rules.savings[1][kind], gain)
                gain = with_wild if rules.wild[kind] else gain
                best[kind] = maximum(best[kind], gain - SCALE * rules.value_of[kind])


@inlined
def _column_saving(work: Workspace, seat: int, column: int, hiding: int) -> Lanes:
    """Return how much less than its values a column scores. Above 0, its owner leaves it alone."""
    rules, cells, values = work.rules, work.hole.cells[seat], small(0)
    for row in range(n_rows(work)):
        values += rules.values[card_in(cells[row * rules.columns + column], hiding)]
    return values - column_points(work, seat, column, hiding)[0]


@inlined
def _note_chances_in_columns(work: Workspace) -> None:
    """Note what the chance of a match for each of the seat's cards depends on."""
    rules, terms, seat = work.rules, work.pro, (work.hole.seat or work.rules.players) - 1
    for column in range(rules.columns):
        is_loose = _column_saving(work, seat, column, SECRET) <= 0
        for slot in range(column, rules.slots, rules.columns):
            card = card_in(work.hole.cells[seat][slot], SECRET)
            terms.loose_cards[slot] = where(is_loose, card, UNKNOWN)
    for slot in range(rules.slots):
        card = work.prices.known[slot]
        terms.n_alike[slot] = for_card(work, work.prices.unseen, card)
        terms.castoffs[slot] = _castoff_chance(work, card)


@inlined
def _castoff_chance(work: Workspace, card: Operand) -> Lanes:
    """Estimate the chance that the previous player throws such a card out of their grid."""
    terms, count = work.pro, small(0)
    for slot in range(work.rules.slots):
        count += terms.loose_cards[slot] == card
    weight = maximum(0, terms.weights[WEIGHT.castoff])
    return lanes(minimum(weight * (count * work.rules.unwanted[card]), CERTAIN))


@compiled
def takes(work: Workspace, weighs_exit: bool) -> Mask:
    """Whether the top discard is worth more than the average draw."""
    terms, top = work.pro, work.hole.top
    _note_chances(work)
    _price_removing(work)
    _price_covering(work, small(UNKNOWN))
    discard, draws = _worth_of_discard_and_draws(work)
    if weighs_exit:
        gain = _gain_over_dumping(work, top, True) // (work.prices.point >> 1)
        discard = terms.flip - for_card(work, terms.gifts, top) + gain
    return (discard - terms.weights[WEIGHT.draw]) * work.prices.n_unseen > draws


@compiled
def beats_dumping(work: Workspace, card: Lanes, drawn: Lanes, weighs_exit: bool) -> Mask:
    """Whether a card is worth more in some slot than on the pile. This fills `pro.placing`."""
    _price_covering(work, drawn)  # again, since seeing a drawn card changes the chances
    return _gain_over_dumping(work, card, weighs_exit) > 0


@compiled
def _gain_over_dumping(work: Workspace, card: Lanes, weighs_exit: bool) -> Lanes:
    terms, unit = work.pro, widen(work.prices.point >> 1)
    best = _worth(work, card)
    best -= (widen(terms.flip) - for_card(work, terms.gifts, card)) * unit
    return weigh_going_out(work, terms.placing, best, SCALE * unit, card) if weighs_exit else best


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
    terms.flip = where(flips_out, weights[WEIGHT.tempo] + going_out, flipping)
    for slot in range(rules.slots):
        amount = terms.removing[slot] + where(terms.exit == slot, going_out, terms.covering[slot])
        is_blank = minimum(work.prices.known[slot], terms.low_mate[slot]) == UNKNOWN
        terms.covering[slot] = amount + where(is_blank, weights[WEIGHT.blank], 0)


@inlined
def _note_hopes_in_columns(work: Workspace, drawn: Lanes) -> Lanes:
    """Note the hope that covering each slot gives up, and return that of the whole grid."""
    terms, total = work.pro, elastic(work, 0)
    work.prices.odds = lanes(CERTAIN) // maximum(1, work.prices.n_unseen)
    for slot in range(work.rules.slots):
        terms.n_alike[slot] -= work.prices.known[slot] == drawn
    for column in range(work.rules.columns):
        total += _note_column_hope(work, column)
    return total


@inlined
def _note_column_hope(work: Workspace, column: int) -> Lanes:
    """Return a column's hope, and note for each of its slots the mates and their share of it."""
    terms, known, rows, columns = work.pro, work.prices.known, n_rows(work), work.rules.columns
    shared, extra = elastic(work, 0), elastic(work, 0)
    for row in range(rows):
        slot = row * columns + column
        card, below = known[slot], known[(row + 1) % rows * columns + column]
        above = known[(row + rows - 1) % rows * columns + column]
        low, high = minimum(below, above), maximum(below, above)
        anywhere, alone, doubled = _hopes(work, card, terms.n_alike[slot], terms.castoffs[slot])
        shared += anywhere
        extra += where(low == UNKNOWN, alone, where((low == card) | (high == card), doubled, 0))
        terms.low_mate[slot], terms.high_mate[slot] = low, high
        is_triple = mask(rows == 3) & (low == card) & (high == card)
        terms.mates_hope[slot] = -anywhere - where(is_triple, doubled, 0)
    hope = where(_column_saving(work, work.hole.seat, column, UNSEEN) > 0, 0, shared + extra)
    for slot in range(column, work.rules.slots, columns):
        low, high = terms.low_mate[slot], terms.high_mate[slot]
        are_alike = mask(rows == 3) & (low == high) & (low != UNKNOWN)
        terms.mates_hope[slot] += shared + where(are_alike, extra, 0)
        terms.covering[slot] = -hope
    return hope


@inlined
def _hopes(work: Workspace, card: Operand, n_unseen: Lanes, castoff_chance: Lanes) -> Hopes:
    weights, chance = work.pro.weights, n_unseen * work.prices.odds + castoff_chance
    # The expected saving of a match is `SCALE * points * chance // CERTAIN`.
    prospect = high_product(chance, lanes(work.rules.match_points[card]) << 8)
    # Two terms are rounded down as one, so the first takes over the other's fraction.
    pair = weights[WEIGHT.pair]
    replacing = weights[WEIGHT.replace] * work.rules.excess[card] + (pair * prospect & ONE - 1)
    anywhere = (replacing >> ONE_BITS) + _weighted(work, pair, prospect)
    alone = _weighted(work, weights[WEIGHT.lone_pair], prospect)
    return anywhere, alone, _weighted(work, weights[WEIGHT.triple], prospect)


@inlined
def _worth_in_columns(work: Workspace, card: Lanes) -> Lanes:
    """Fill `pro.placing` with a card's worth in each slot, and return the greatest.

    So that nothing is rounded, these are amounts multiplied by half of `prices.point`.
    """
    prices, terms = work.prices, work.pro
    savings, count = card_savings(work, card), for_card(work, prices.unseen, card)
    anywhere, alone, doubled = _hopes(work, card, count, _castoff_chance(work, card))
    value, best = prices.point * work.rules.values[card], very_low(widen(0))
    for slot in range(work.rules.slots):
        low, high = terms.low_mate[slot], terms.high_mate[slot]
        saved = saving_in(work, slot, lanes(card), savings)
        hope = terms.mates_hope[slot] + anywhere + where(low == UNKNOWN, alone, 0)
        if n_rows(work) == 3:
            hope += where((low == card) | (high == card), 2 * doubled, 0)
        is_final = (high != UNKNOWN) & (saved > 0) | (terms.exit == slot)
        later = terms.covering[slot] + where(is_final, 0, hope)
        gain = (prices.base[slot] + saved - value) >> 1
        terms.placing[slot] = worth = widen(gain) * SCALE + widen(later) * (prices.point >> 1)
        best = maximum(best, worth)
    return best


def _try_each_kind(work: Workspace) -> tuple[Lanes, Lanes]:
    """Return the worth of the top discard, and the total worth of all the unseen cards."""
    terms, discard, draws = work.pro, widen(0), widen(0)
    for kind in range(n_kinds(work)):
        if work.rules.deck[kind]:
            best = _in_sixteenths(work, _worth(work, small(kind)))
            discard = where(work.hole.top == kind, best, discard)
            draws += maximum(best, terms.flip - terms.gifts[kind]) * work.prices.unseen[kind]
    return discard, draws


def _try_each_rank(work: Workspace) -> tuple[Lanes, Lanes]:
    """Do the same in the narrow form, with all that the ranks share worked out beforehand.

    A card can go beside its own rank, another rank or an unknown card. Of the slots beside an
    unknown card, the same one is best for every rank.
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
        is_exit, saved = terms.exit == slot, rules.savings[2][prices.mate[slot]]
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
        anywhere, alone, _ = _hopes(work, rank, count, castoff)
        best, pair_saving = open_worth + anywhere + alone, SCALE * rules.pair_saving_of[rank]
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
    return widen(discard), _joined(high_bytes, low_bytes)


@inlined
def _divide(number: Lanes, divisor: tuple[Lanes, Lanes]) -> tuple[Lanes, Lanes]:
    """Do `divmod` on a number within ±2 ** 14, given the divisor and `0x7FFF // divisor`."""
    quotient = high_product(number + number, divisor[1]) + (number >> 15)  # short by 1 at most
    remainder = number - quotient * divisor[0]
    is_short = remainder >= divisor[0]
    return quotient + is_short, where(is_short, remainder - divisor[0], remainder)


_find_rival_best = by_form(
    by_size(find_rival_best_in_pairs, _find_rival_best_in_columns), pattern_prices.find_rival_best
)
_note_chances: Callable[[Workspace], None] = by_form(
    _note_chances_in_columns, inlined(lambda work: None)
)
_note_hopes = by_form(_note_hopes_in_columns, pattern_prices.note_hopes)
_worth = by_form(_worth_in_columns, pattern_prices.worth_to_pro)
_worth_of_discard_and_draws = by_size(_try_each_rank, _try_each_kind)
_in_sixteenths: Callable[[Workspace, Lanes], Lanes] = by_form(
    inlined(lambda work, worth: worth // (work.prices.point >> 1)),
    inlined(lambda work, worth: worth >> SCALE_BITS - 1),
)
