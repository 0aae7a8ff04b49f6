"""What a card would gain in each slot in the narrow form: two rows, whose columns can pair.

This follows `policies.prices` exactly, in small whole numbers. A slot's *mate* is the other slot of
its column, and a *blank* column has no known card.

`easy` and `house` guess at unknown cards, and count in points. The other bots average over the n
unseen cards, so they count in units of 1 / (2n) of a point, which makes those averages even
numbers. Only a blank column's price can fall between two even numbers. It is stored as the odd one
between them, so 6.2 and 7.9 both become 7, which still compares rightly with every even price. The
part that this drops is kept for `beats_average_draw`, where prices are added up.
"""

from golfwidget.kernel.compiled.cards import add_to, card_in, count_unseen, for_card
from golfwidget.kernel.compiled.state import COLUMNS, RANKS, SECRET, UNKNOWN, UNSEEN, Workspace
from golfwidget.kernel.simd.jit import inlined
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
from golfwidget.policies.ending import SCALE


@inlined
def price_by_guess(work: Workspace, guess: int) -> None:
    """Price the grid of the seat to move in points, with every unknown card at a fixed guess."""
    _read_pairs(work, work.hole.seat, UNSEEN, guess)


@inlined
def gains_by_guess(work: Workspace, card: Lanes) -> Lanes:
    """Fill `prices.guessed_gains` for a card, and return its greatest gain."""
    rules, prices = work.rules, work.prices
    saved, best = rules.column_saving[card], very_low(card)
    for slot in range(rules.slots):
        gain = prices.known_points[slot] + where(prices.mate[slot] == card, saved, 0)
        prices.guessed_gains[slot], best = gain, maximum(best, gain)
    return best - rules.values[card]


@inlined
def _read_pairs(work: Workspace, seat: int, hiding: int, guess: int) -> None:
    rules, prices, cells = work.rules, work.prices, work.hole.cells[seat]
    for upper in range(rules.columns):
        lower = upper + rules.columns
        top, bottom = card_in(cells[upper], hiding), card_in(cells[lower], hiding)
        saved = where(top == bottom, rules.column_saving[top], 0)
        prices.known[upper] = prices.mate[lower] = top
        prices.known[lower] = prices.mate[upper] = bottom
        prices.known_points[upper] = where(top == UNKNOWN, guess, rules.values[top] - saved)
        prices.known_points[lower] = where(bottom == UNKNOWN, guess, rules.values[bottom] - saved)


@inlined
def price_by_counting(work: Workspace) -> None:
    """Price the grid of the seat to move at its columns' expected scores."""
    rules, prices, highest = work.rules, work.prices, small(0)
    _read_pairs(work, work.hole.seat, UNSEEN, 0)
    count_unseen(work)
    for upper in range(rules.columns):  # UNKNOWN is above every card.
        highest = maximum(highest, minimum(prices.known[upper], prices.mate[upper]))
    prices.has_blank_column = any_lane(work.hole.live & (highest == UNKNOWN))
    if prices.has_blank_column:
        savings = lanes(0)
        for rank in range(RANKS):
            count = lanes(prices.unseen[rank])
            savings += (count * (count - 1) >> 1) * rules.column_saving_of[rank]
        prices.blank_total = savings
    _price_slots(work, small(UNKNOWN), False)


@inlined
def price_with_card_seen(work: Workspace, card: Lanes) -> None:
    """Bring this turn's prices up to date, now that a drawn card is no longer unseen."""
    rules, prices = work.rules, work.prices
    add_to(work, prices.unseen, card, -1)
    prices.n_unseen -= card != UNKNOWN
    prices.unseen_points -= rules.values[card]
    if prices.has_blank_column:
        prices.blank_total -= for_card(work, prices.unseen, card) * rules.column_saving[card]
    _price_slots(work, card, True)


@inlined
def _price_slots(work: Workspace, seen: Lanes, is_again: bool) -> None:
    """Fill `prices.base`, for the first time in a turn or again with one more card seen."""
    columns, prices = work.rules.columns, work.prices
    prices.point = 2 * maximum(prices.n_unseen, 1)
    tempo = work.plan.players[work.hole.seat].tempo
    prices.unknown_card = 2 * prices.unseen_points + prices.point * tempo
    if prices.has_blank_column:
        _round_blank_saving(work)
    for upper in range(columns):
        lower = upper + columns
        top, bottom = prices.known[upper], prices.known[lower]
        lone = where(maximum(top, bottom) == UNKNOWN, minimum(top, bottom), UNKNOWN)
        if is_again:
            prices.n_matching[upper] -= lone == seen
        else:
            prices.n_matching[upper] = for_card(work, prices.unseen, lone)
            prices.wants[upper], prices.wants[lower] = bottom, top
        pair_saving = prices.n_matching[upper] * (work.rules.column_saving[lone] << 1)
        pair_saving = where(minimum(top, bottom) == UNKNOWN, prices.blank_mean, pair_saving)
        prices.base[upper] = (
            _price(work, prices.wants[lower], prices.known_points[upper]) - pair_saving
        )
        prices.base[lower] = (
            _price(work, prices.wants[upper], prices.known_points[lower]) - pair_saving
        )


@inlined
def _round_blank_saving(work: Workspace) -> None:
    """Divide twice `blank_total` by n - 1. It is doubled last, since that could overflow."""
    prices = work.prices
    prices.blank_divisor = divisor = maximum(prices.n_unseen - 1, 1)
    half = -prices.blank_total // divisor
    left = 2 * (-prices.blank_total - half * divisor)
    prices.blank_remainder = where(left >= divisor, left - divisor, left)
    prices.blank_mean = -(2 * (2 * half + (left >= divisor)) + (prices.blank_remainder > 0))


@inlined
def _price(work: Workspace, card: Lanes, points: Lanes) -> Lanes:
    return where(card == UNKNOWN, work.prices.unknown_card, work.prices.point * points)


@inlined
def gains_by_counting(work: Workspace, card: Lanes) -> Lanes:
    """Fill `prices.gains` for a card, and return its greatest gain."""
    prices, saved = work.prices, work.rules.column_saving[card]
    if_paired, if_alone = prices.point * saved, (for_card(work, prices.unseen, card) << 1) * saved
    best, wanted = very_low(prices.point), lanes(card)
    for slot in range(work.rules.slots):
        wants = prices.wants[slot]
        saving = where(wants == UNKNOWN, if_alone, where(wants == wanted, if_paired, 0))
        prices.gains[slot] = gain = prices.base[slot] + saving
        best = maximum(best, gain)
    return best - prices.point * work.rules.values[card]


@inlined
def beats_average_draw(work: Workspace, gain: Lanes) -> Mask:
    """Whether a gain is above the unseen cards' mean best gain, with 0 for a card to be dumped."""
    prices, n_unseen = work.prices, work.prices.n_unseen
    _prepare_best_gains(work)
    # `lead` is the sum, over the unseen cards, of this gain less that card's. It can overflow 16
    # bits, so we add up its low bits and, apart, its 128ths. Clamping those keeps the sign.
    low_bits, in_128ths = gain * n_unseen, (gain >> 7) * n_unseen
    for rank in range(work.rules.n_kinds):
        count = lanes(prices.unseen[rank])
        prices.draw_gains[rank] = drawn = _best_gain(work, rank, count, lanes(0))
        low_bits -= drawn * count
        in_128ths -= (drawn >> 7) * count
    lead = (widen(minimum(maximum(in_128ths, -512), 512)) << 7) + (low_bits - (in_128ths << 7))
    if not prices.has_blank_column or not any_lane((lead <= n_unseen) & (lead >= -n_unseen)):
        return lead > 0
    # It is so close that rounding matters. Put each odd gain's true fraction in place of the 1.
    n_rounded = (gain & 1) * n_unseen
    for rank in range(work.rules.n_kinds):
        n_rounded -= (prices.draw_gains[rank] & 1) * prices.unseen[rank]
    fractions = widen(2 * n_rounded) * prices.blank_remainder
    return (lead - n_rounded) * prices.blank_divisor + fractions > 0


@inlined
def find_rival_best(work: Workspace, seat: int) -> None:
    """Fill `pro.rival_best` for the player in this seat. This overwrites `work.prices`."""
    prices = work.prices
    prices.point, prices.unknown_card = lanes(SCALE), lanes(work.rules.own_card_guess)
    _read_pairs(work, seat, SECRET, 0)
    for slot in range(work.rules.slots):
        prices.wants[slot] = prices.mate[slot]
        prices.base[slot] = _price(work, prices.known[slot], prices.known_points[slot])
    _prepare_best_gains(work)
    for rank in range(RANKS):
        work.pro.rival_best[rank] = _best_gain(work, rank, lanes(0), very_low(lanes(0)))


@inlined
def _prepare_best_gains(work: Workspace) -> None:
    """Work out what `_best_gain` needs for every rank alike."""
    rules, prices = work.rules, work.prices
    beside_unknown = beside_known = very_low(prices.point)
    for slot in range(rules.slots):
        is_unknown, base = prices.wants[slot] == UNKNOWN, prices.base[slot]
        beside_unknown = where(is_unknown, maximum(beside_unknown, base), beside_unknown)
        beside_known = where(is_unknown, beside_known, maximum(beside_known, base))
    prices.beside_unknown, prices.beside_known = beside_unknown, beside_known
    for column in range(rules.columns):
        top, bottom = prices.wants[column + rules.columns], prices.wants[column]
        prices.column_ranks[column] = rules.bit_of[top] | rules.bit_of[bottom]
        bottom_price = _price(work, bottom, rules.values[prices.mate[column]])
        prices.column_price[column] = prices.base[column] + bottom_price


@inlined
def _best_gain(work: Workspace, rank: int, count: Lanes, at_least: Lanes) -> Lanes:
    """Return a rank's best gain: beside an unknown card, beside another rank, or in a pair."""
    rules, prices = work.rules, work.prices
    saved, value = rules.column_saving_of[rank], rules.value_of[rank]
    # Where a pair costs points, the best slot beside a known card may be the one to avoid.
    unpaired = prices.beside_known if saved >= 0 else _beside_other_ranks(work, rank)
    unpaired = maximum(unpaired, prices.beside_unknown + count * (2 * saved))
    # A pair takes the place of a whole column, and scores 0 under most rules.
    best, pair_price = maximum(unpaired - prices.point * value, at_least), lanes(0)
    if 2 * value != saved:
        pair_price = prices.point * (2 * value - saved)
        best += pair_price
    for column in range(COLUMNS):  # A fixed count lets the loop unroll.
        if column < 2 or column < rules.columns:
            has_rank = prices.column_ranks[column] & 1 << rank != 0
            best = where(has_rank, maximum(best, prices.column_price[column]), best)
    return best - pair_price


@inlined
def _beside_other_ranks(work: Workspace, rank: int) -> Lanes:
    prices, best = work.prices, very_low(work.prices.point)
    for slot in range(work.rules.slots):
        wants = prices.wants[slot]
        best = where((wants != UNKNOWN) & (wants != rank), maximum(best, prices.base[slot]), best)
    return best
