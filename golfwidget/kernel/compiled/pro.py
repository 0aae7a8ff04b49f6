"""The `pro` bot, compiled."""

from collections.abc import Callable

from golfwidget.bots._pro_weights import CERTAIN, LONGEST_STANDING, ONE, SHARES
from golfwidget.bots.calling import SCALE
from golfwidget.kernel.compiled import pattern_prices
from golfwidget.kernel.compiled.cards import add_to, card_in, count_of, n_kinds
from golfwidget.kernel.compiled.prices import fresh_savings, has_wild, n_rows, saving_in
from golfwidget.kernel.compiled.scoring import (
    column_points,
    column_summary,
    estimates,
    gain_of_taking,
    saving,
    weigh_exit,
)
from golfwidget.kernel.compiled.state import (
    ALL_UP,
    ALWAYS,
    BLANK,
    CASTOFF,
    CERTAINTY,
    DRAWING,
    FACE_DOWN,
    FLIPPING,
    GIFT,
    GO_OUT,
    HARMLESS,
    KIND,
    LONE_PAIR,
    NEVER,
    NO_CARD,
    NO_SLOT,
    NOBODY,
    ONE_BITS,
    PAIR,
    REPLACE,
    SECRET,
    SIGNS,
    SLOTS,
    TEMPO,
    TRIPLE,
    UNKNOWN,
    UNSEEN,
    WEIGHTS,
    Workspace,
    by_form,
)
from golfwidget.kernel.simd.jit import compiled, inlined
from golfwidget.kernel.simd.lanes import (
    Lanes,
    Mask,
    lanes,
    mask,
    maximum,
    minimum,
    small,
    very_low,
    where,
    widen,
)


@compiled
def weigh(work: Workspace) -> None:
    """Work out the weights and gifts for the seat to move."""
    rules, hole = work.rules, work.hole
    signs, matrix = _signs(work), work.plan.pro_matrices[hole.seat]
    has_later_turns = (hole.ended_by == NOBODY) & mask(hole.round < rules.round_limit)
    for weight in range(WEIGHTS):
        total = widen(0)
        for sign in range(SIGNS):
            total += widen(signs[sign]) * matrix[weight * SIGNS + sign]
        total = (total >> ONE_BITS) * (ONE if weight < SHARES else rules.spread) >> ONE_BITS
        work.pro.weights[weight] = where(has_later_turns, total, 0)
    _price_gifts(work)
    _expect_castoffs(work)


@inlined
def _signs(work: Workspace) -> tuple[Lanes, ...]:
    rules, hole = work.rules, work.hole
    rival_down = lanes(SLOTS)
    for seat in range(rules.players):
        if seat != hole.seat:
            rival_down = minimum(rival_down, hole.face_down[seat])
    own_score, rival_score = estimates(work, hole.live)
    return (
        lanes(ONE),
        lanes(ONE) // maximum(1, hole.face_down[hole.seat]),
        lanes(ONE) // maximum(1, rival_down),
        ONE * rival_down // rules.slots,
        _standing(work, own_score),
        _standing(work, rival_score),
        lanes(ONE * hole.round // (hole.round + rules.slots)),
        lanes(ONE // max(1, rules.round_limit - hole.round)),
    )


@compiled
def _standing(work: Workspace, score: Lanes) -> Lanes:
    distance = ONE * widen(score - work.rules.typical_score) // work.rules.score_spread
    return lanes(maximum(-LONGEST_STANDING, minimum(distance, LONGEST_STANDING)))


@compiled
def _column_castoffs(work: Workspace) -> None:
    rules, hole, castoffs = work.rules, work.hole, work.pro.castoffs
    seat = (hole.seat or rules.players) - 1
    for kind in range(n_kinds(work)):
        castoffs[kind] = lanes(0)
    for column in range(rules.columns):
        loose = ~is_settled(work, seat, column, SECRET)
        for slot in range(column, rules.slots, rules.columns):
            card = card_in(hole.cells[seat][slot], SECRET)
            add_to(work, castoffs, where(loose, card, UNKNOWN), 1)
    weight = maximum(0, work.pro.weights[CASTOFF])
    for kind in range(n_kinds(work)):
        castoffs[kind] = minimum(weight * (castoffs[kind] * rules.unwanted[kind]), CERTAIN)


@inlined
def is_settled(work: Workspace, seat: int, column: int, hiding: int) -> Mask:
    """Whether a column is complete and matched, so that its owner will leave it alone."""
    rules, values = work.rules, lanes(0)
    for row in range(n_rows(work)):
        values += rules.values[card_in(work.hole.cells[seat][row * rules.columns + column], hiding)]
    return column_points(work, seat, column, hiding)[0] < values


@compiled
def _price_gifts(work: Workspace) -> None:
    rules, weights, gifts = work.rules, work.pro.weights, work.pro.gifts
    _price_rival_slots(work, work.hole.seat + 1 if work.hole.seat + 1 < rules.players else 0)
    total, n_cards = widen(0), 0
    for kind in range(n_kinds(work)):
        gain = work.pro.rival_best[kind] - SCALE * rules.values[kind]
        gifts[kind] = weights[GIFT] * maximum(0, gain - weights[HARMLESS]) >> ONE_BITS
        total += gifts[kind] * rules.deck[kind]
        n_cards += rules.deck[kind]
    gifts[NO_CARD] = total // n_cards


@inlined
def _price_rival_columns(work: Workspace, seat: int) -> None:
    """Find, for each kind, the most that the next player would be rid of by placing it."""
    rules, hole, best = work.rules, work.hole, work.pro.rival_best
    for kind in range(n_kinds(work)):
        best[kind] = lanes(-0x7FFF)
    for column in range(rules.columns):
        _, n_unknown, rank, n_natural = column_summary(work, seat, column, SECRET, NO_SLOT)
        saved = where(n_unknown == 0, _full_saving(work, rank, n_natural), 0)
        for slot in range(column, rules.slots, rules.columns):
            card = card_in(hole.cells[seat][slot], SECRET)
            base = where(card == UNKNOWN, rules.own_card_guess, rules.values[card] * SCALE)
            base -= saved * SCALE
            _, n_unknown, rank, n_natural = column_summary(work, seat, column, SECRET, slot)
            point = where(n_unknown == 0, SCALE, 0)
            with_wild = point * _full_saving(work, rank, n_natural)
            with_match = point * saving(work, rank, n_natural + 1)
            for kind in range(n_kinds(work)):
                saves = where(rank == kind, with_match, 0)
                if has_wild(work):
                    saves = where(n_natural == 0, point * rules.savings[1][kind], saves)
                    saves = with_wild if rules.wild[kind] else saves
                best[kind] = maximum(best[kind], base + saves)


@inlined
def _full_saving(work: Workspace, rank: Lanes, n_natural: Lanes) -> Lanes:
    return where(n_natural == 0, work.rules.all_wild_saving, saving(work, rank, n_natural))


_price_rival_slots = by_form(_price_rival_columns, pattern_prices.price_rival_slots)
_expect_castoffs: Callable[[Workspace], None] = by_form(_column_castoffs, inlined(lambda _: None))


Hopes = tuple[Lanes, Lanes, Lanes]
"""What a card hopes to shed anywhere, and on top of that alone in a column or beside its like."""


@compiled
def takes(work: Workspace, weighs_exit: bool) -> Mask:
    """Whether the top discard is worth more than the average draw."""
    prices, terms, top = work.prices, work.pro, work.hole.top
    _appraise(work)
    discard, draws = widen(0), widen(0)
    for kind in range(n_kinds(work)):
        best = _price_card(work, small(kind), terms.chances[kind]) // (prices.point >> 1)
        discard = where(top == kind, best, discard)
        draws += maximum(best, terms.flip - terms.gifts[kind]) * prices.unseen[kind]
    if weighs_exit:
        gain = gain_of_taking(work, _gain(work, top, True))
        discard = terms.flip - _gift(work, top) + gain // (prices.point >> 1)
    return (discard - terms.weights[DRAWING]) * prices.n_unseen > draws


@compiled
def beats_dumping(work: Workspace, card: Lanes, weighs_exit: bool) -> Mask:
    """Whether a card is worth more in some slot than on the pile. It fills `terms.placing`."""
    _appraise(work)  # a drawn card has been seen
    return _gain(work, card, weighs_exit) > 0


@compiled
def _gain(work: Workspace, card: Lanes, weighs_exit: bool) -> Lanes:
    terms, grain = work.pro, work.prices.point >> 1
    best = _price_card(work, card, count_of(work, terms.chances, card))
    best -= (terms.flip - _gift(work, card)) * grain
    if weighs_exit:
        weigh_exit(work, terms.placing, best, SCALE * widen(grain), card)
    return best


@inlined
def _price_in_columns(work: Workspace, card: Lanes, chance: Lanes) -> Lanes:
    """Work out a card's worth in each slot and return the greatest, in 16ths of the even units."""
    prices, terms = work.prices, work.pro
    fresh, (anywhere, alone, twinned) = fresh_savings(work, card), _hopes(work, card, chance)
    value, best = prices.point * work.rules.values[card], very_low(widen(0))
    for slot in range(work.rules.slots):
        low, high = terms.low_mate[slot], terms.high_mate[slot]
        saved = saving_in(work, slot, lanes(card), fresh)
        hope = terms.mates_hope[slot] + anywhere + where(low == UNKNOWN, alone, 0)
        if n_rows(work) == 3:
            hope += where((low == card) | (high == card), 2 * twinned, 0)
        hopeless = (high != UNKNOWN) & (saved > 0) | (terms.exit == slot)
        later = terms.covering[slot] + where(hopeless, 0, hope)
        gain = (prices.base[slot] + saved - value) >> 1
        terms.placing[slot] = widen(gain) * SCALE + later * (prices.point >> 1)
        best = maximum(best, terms.placing[slot])
    return best


@compiled
def _appraise(work: Workspace) -> None:
    """Add to the prices of `math` what covering each slot brings and gives up."""
    rules, hole, terms = work.rules, work.hole, work.pro
    weights, cells, n_down = terms.weights, hole.cells[hole.seat], hole.face_down[hole.seat]
    going_out = weights[GO_OUT] - _appraise_hopes(work)
    may_end, terms.exit = mask(rules.ending == ALL_UP) & (n_down == 1), small(NO_SLOT)
    flipping = where(mask(rules.flip != NEVER) & (n_down > 1), weights[FLIPPING], 0)
    flips_out = may_end & mask(rules.flip == ALWAYS)
    terms.flip = where(flips_out, weights[TEMPO] + going_out, flipping)
    for slot in range(rules.slots):
        known, face_down = work.prices.known[slot], cells[slot] >= FACE_DOWN
        ends = may_end & face_down
        amount = where(ends, going_out, terms.covering[slot])
        amount += where(face_down, weights[TEMPO], 0)
        amount -= _gift(work, where(known == UNKNOWN, NO_CARD, cells[slot] & KIND))
        is_blank = minimum(known, terms.low_mate[slot]) == UNKNOWN
        amount += where(is_blank, weights[BLANK], 0)
        terms.covering[slot] = amount + where(known == UNKNOWN, weights[CERTAINTY], 0)
        terms.exit = where(ends, slot, terms.exit)


@inlined
def _appraise_columns(work: Workspace) -> Lanes:
    """Note the hope that covering each slot gives up, and return that of the whole grid."""
    terms, all_hopes = work.pro, widen(0)
    odds = lanes(CERTAIN) // maximum(1, work.prices.n_unseen)
    for kind in range(n_kinds(work)):
        terms.chances[kind] = work.prices.unseen[kind] * odds + terms.castoffs[kind]
    for column in range(work.rules.columns):
        all_hopes += _appraise_column(work, column)
    return all_hopes


@inlined
def _appraise_column(work: Workspace, column: int) -> Lanes:
    """Return a column's hope, and note for each of its slots the mates and their share of it."""
    rules, hole, terms = work.rules, work.hole, work.pro
    cells, rows, columns = hole.cells[hole.seat], n_rows(work), rules.columns
    shared, extra = widen(0), widen(0)
    for row in range(rows):
        slot = row * columns + column
        card = card_in(cells[slot], UNSEEN)
        below = card_in(cells[(row + 1) % rows * columns + column], UNSEEN)
        above = card_in(cells[(row + rows - 1) % rows * columns + column], UNSEEN)
        low, high = minimum(below, above), maximum(below, above)
        anywhere, alone, twinned = _hopes(work, card, count_of(work, terms.chances, card))
        shared += anywhere
        extra += where(low == UNKNOWN, alone, where((low == card) | (high == card), twinned, 0))
        terms.low_mate[slot], terms.high_mate[slot] = low, high
        is_triple = mask(rows == 3) & (low == card) & (high == card)
        terms.mates_hope[slot] = -anywhere - where(is_triple, twinned, 0)
    hope = where(is_settled(work, hole.seat, column, UNSEEN), 0, shared + extra)
    for slot in range(column, rules.slots, columns):
        low, high = terms.low_mate[slot], terms.high_mate[slot]
        twins = mask(rows == 3) & (low == high) & (low != UNKNOWN)
        terms.mates_hope[slot] += shared + where(twins, extra, 0)
        terms.covering[slot] = -hope
    return hope


@inlined
def _hopes(work: Workspace, card: Lanes, chance: Lanes) -> Hopes:
    rules, weights = work.rules, work.pro.weights
    prospect = widen(chance) * (SCALE * rules.match_points[card]) >> 2 * ONE_BITS
    anywhere = weights[REPLACE] * rules.excess[card] + weights[PAIR] * prospect
    alone, twinned = weights[LONE_PAIR] * prospect, weights[TRIPLE] * prospect
    return anywhere >> ONE_BITS, alone >> ONE_BITS, twinned >> ONE_BITS


@compiled
def _gift(work: Workspace, card: Lanes) -> Lanes:
    gifts = work.pro.gifts
    gift = gifts[NO_CARD]
    for kind in range(n_kinds(work)):
        gift = where(card == kind, gifts[kind], gift)
    return gift


_price_card = by_form(_price_in_columns, pattern_prices.price_card)
_appraise_hopes = by_form(_appraise_columns, pattern_prices.appraise_hopes)
