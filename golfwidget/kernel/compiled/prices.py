"""What a card would gain in each slot when the score is a sum of columns.

This follows `policies.prices`, exactly, in small whole numbers. A guesser's unit is the point. For
a bot that counts cards, with n cards unseen, a point is 2n units with two rows and 2n(n - 1) with
three. Every price is then an even number of units, except that of a blank column, one with no known
card. That is rounded to the odd number between its even neighbours, which keeps every comparison
right, and the remainder is kept for the one place where gains are added up.
"""

from collections.abc import Callable

from golfwidget.kernel.compiled.cards import add_to, card_in, count_unseen, for_card, n_kinds
from golfwidget.kernel.compiled.scoring import MIXED, column_summary, saving
from golfwidget.kernel.compiled.state import (
    COLUMNS,
    NO_SLOT,
    RANKS,
    SECRET,
    UNKNOWN,
    UNSEEN,
    Workspace,
)
from golfwidget.kernel.simd.jit import by_size, compiled, inlined
from golfwidget.kernel.simd.lanes import (
    Lanes,
    Mask,
    Operand,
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

n_rows: Callable[[Workspace], int] = by_size(lambda work: 2, lambda work: work.rules.rows)
has_wild: Callable[[Workspace], bool] = by_size(lambda work: False, lambda work: True)
elastic: Callable[[Workspace, Operand], Lanes] = by_size(
    lambda work, value: lanes(value), lambda work, value: widen(value)
)
"""Convert to the size of this form's prices."""


@inlined
def price_by_counting(work: Workspace) -> None:
    """Price the grid of the seat to move at its columns' expected scores."""
    prices = work.prices
    prices.counts_cards = 1
    _read_cards(work, 0)
    count_unseen(work)
    if has_wild(work):
        prices.n_wild = lanes(0)
        for kind in range(n_kinds(work)):
            prices.n_wild += prices.unseen[kind] * work.rules.wild[kind]
    prices.has_blank_column = _has_blank_column(work)
    if prices.has_blank_column:
        prices.blank_savings = _blank_savings(work)
    _set_units(work)
    _price_slots(work, small(UNKNOWN), False)


@inlined
def price_with_card_seen(work: Workspace, card: Lanes) -> None:
    """Bring this turn's prices up to date, now that a drawn card is no longer unseen."""
    rules, prices = work.rules, work.prices
    add_to(work, prices.unseen, card, -1)
    prices.n_unseen -= card != UNKNOWN
    prices.unseen_points -= rules.values[card]
    if has_wild(work):
        prices.n_wild -= rules.wild[card]
    if prices.has_blank_column:
        prices.blank_savings = _blank_savings_after(work, card)
    _set_units(work)
    _price_slots(work, card, True)


@inlined
def _set_units(work: Workspace) -> None:
    prices, n_unseen = work.prices, work.prices.n_unseen
    prices.per_card = 2 * maximum(n_unseen - 1, 1) if n_rows(work) == 3 else lanes(2)
    prices.point = prices.per_card * maximum(n_unseen, 1)
    tempo = work.plan.players[work.hole.seat].tempo
    prices.unknown_card = prices.per_card * prices.unseen_points + prices.point * tempo
    if prices.has_blank_column:
        prices.blank_divisor = maximum(n_unseen - (n_rows(work) - 1), 1)
        whole = -prices.blank_savings // prices.blank_divisor
        prices.blank_remainder = -prices.blank_savings - whole * prices.blank_divisor
        prices.blank_saving = -(2 * whole + (prices.blank_remainder > 0))


@inlined
def _has_blank_column(work: Workspace) -> bool:
    columns, known, highest = work.rules.columns, work.prices.known, small(0)
    for column in range(columns):
        lowest = known[column]
        for row in range(1, n_rows(work)):
            lowest = minimum(lowest, known[row * columns + column])
        highest = maximum(highest, lowest)
    return any_lane(work.hole.live & (highest == UNKNOWN))  # UNKNOWN is above every card.


@inlined
def gains_by_counting(work: Workspace, card: Lanes) -> Lanes:
    """Fill `prices.gains` for a card, and return its greatest gain."""
    prices, savings = work.prices, card_savings(work, card)
    best = very_low(prices.point)
    for slot in range(work.rules.slots):
        prices.gains[slot] = gain = prices.base[slot] + saving_in(work, slot, lanes(card), savings)
        best = maximum(best, gain)
    return best - prices.point * work.rules.values[card]


@inlined
def beats_average_draw(work: Workspace, gain: Lanes) -> Mask:
    """Whether a gain is above the unseen cards' mean best gain, with 0 for a card to be dumped."""
    prices, n_unseen = work.prices, work.prices.n_unseen
    _prepare_draws(work)
    # The total lead over the draws can overflow, so a coarse copy of it supplies the high bits.
    wrapped, coarse = gain * n_unseen, (gain >> 7) * n_unseen
    for kind in range(work.rules.n_kinds):
        count = lanes(prices.unseen[kind])
        prices.draw_gains[kind] = drawn = _draw_gain(work, kind, count)
        wrapped -= drawn * count
        coarse -= (drawn >> 7) * count
    lead = (widen(minimum(maximum(coarse, -512), 512)) << 7) + (wrapped - (coarse << 7))
    if not prices.has_blank_column or not any_lane((lead <= n_unseen) & (lead >= -n_unseen)):
        return lead > 0
    # It is so close that rounding matters. Put each odd gain's true fraction in place of the 1.
    n_rounded = (gain & 1) * n_unseen
    for kind in range(work.rules.n_kinds):
        n_rounded -= (prices.draw_gains[kind] & 1) * prices.unseen[kind]
    fractions = widen(2 * n_rounded) * prices.blank_remainder
    return (lead - n_rounded) * prices.blank_divisor + fractions > 0


# The narrow form: two rows, and no wild cards.


def _narrow_read_cards(work: Workspace, guess: int) -> None:
    _read_pairs(work, work.hole.seat, UNSEEN, guess)


@inlined
def _read_pairs(work: Workspace, seat: int, hiding: int, guess: int) -> None:
    rules, prices, cells = work.rules, work.prices, work.hole.cells[seat]
    for upper in range(rules.columns):
        lower = upper + rules.columns
        top, bottom = card_in(cells[upper], hiding), card_in(cells[lower], hiding)
        saved = where(top == bottom, rules.savings[2][top], 0)
        prices.known[upper] = prices.mate[lower] = top
        prices.known[lower] = prices.mate[upper] = bottom
        prices.sure_base[upper] = where(top == UNKNOWN, guess, rules.values[top] - saved)
        prices.sure_base[lower] = where(bottom == UNKNOWN, guess, rules.values[bottom] - saved)


def _narrow_gains_by_guess(work: Workspace, card: Lanes) -> Lanes:
    rules, prices = work.rules, work.prices
    saved, best = rules.savings[2][card], very_low(card)
    for slot in range(rules.slots):
        gain = prices.sure_base[slot] + where(prices.mate[slot] == card, saved, 0)
        prices.guessed_gains[slot], best = gain, maximum(best, gain)
    return best - rules.values[card]


def _narrow_blank_savings(work: Workspace) -> Lanes:
    total = lanes(0)
    for rank in range(RANKS):
        count = lanes(work.prices.unseen[rank])
        total += count * (count - 1) * work.rules.pair_saving_of[rank]
    return total


def _narrow_price_slots(work: Workspace, seen: Lanes, is_again: bool) -> None:
    columns, prices = work.rules.columns, work.prices
    for upper in range(columns):
        lower = upper + columns
        top, bottom = prices.known[upper], prices.known[lower]
        lone = where(maximum(top, bottom) == UNKNOWN, minimum(top, bottom), UNKNOWN)
        if is_again:
            prices.n_matching[upper] -= lone == seen
        else:
            prices.n_matching[upper] = for_card(work, prices.unseen, lone)
            prices.wants[upper], prices.wants[lower] = bottom, top
        hoped = prices.n_matching[upper] * (work.rules.savings[2][lone] << 1)
        hoped = where(minimum(top, bottom) == UNKNOWN, prices.blank_saving, hoped)
        prices.base[upper] = _price(work, prices.wants[lower], prices.sure_base[upper]) - hoped
        prices.base[lower] = _price(work, prices.wants[upper], prices.sure_base[lower]) - hoped


def _narrow_card_savings(work: Workspace, card: Lanes) -> tuple[Lanes, ...]:
    return work.prices.point * work.rules.savings[2][card], _saving_beside_unknown(work, card)


def _narrow_saving_in(work: Workspace, slot: int, card: Lanes, savings: tuple[Lanes, ...]) -> Lanes:
    wants = work.prices.wants[slot]
    return where(wants == UNKNOWN, savings[1], where(wants == card, savings[0], 0))


@inlined
def _narrow_prepare_draws(work: Workspace) -> None:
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
def _narrow_best_gain(work: Workspace, rank: int, count: Lanes, at_least: Lanes) -> Lanes:
    """A card can go beside an unknown card, beside another rank, or make a pair."""
    rules, prices = work.rules, work.prices
    saved, value = rules.pair_saving_of[rank], rules.value_of[rank]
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


def find_rival_best_in_pairs(work: Workspace, seat: int) -> None:
    """Fill `pro.rival_best` for the player in this seat. This overwrites `work.prices`."""
    prices = work.prices
    prices.point, prices.unknown_card = lanes(SCALE), lanes(work.rules.own_card_guess)
    _read_pairs(work, seat, SECRET, 0)
    for slot in range(work.rules.slots):
        prices.wants[slot] = prices.mate[slot]
        prices.base[slot] = _price(work, prices.known[slot], prices.sure_base[slot])
    _narrow_prepare_draws(work)
    for rank in range(RANKS):
        work.pro.rival_best[rank] = _narrow_best_gain(work, rank, lanes(0), very_low(lanes(0)))


@inlined
def _saving_beside_unknown(work: Workspace, card: Lanes) -> Lanes:
    n_same = for_card(work, work.prices.unseen, card)
    return (n_same + n_same) * work.rules.savings[2][card]


@inlined
def _price(work: Workspace, card: Lanes, points: Lanes) -> Lanes:
    return where(card == UNKNOWN, work.prices.unknown_card, work.prices.point * points)


@inlined
def _beside_other_ranks(work: Workspace, rank: int) -> Lanes:
    prices, best = work.prices, very_low(work.prices.point)
    for slot in range(work.rules.slots):
        wants = prices.wants[slot]
        best = where((wants != UNKNOWN) & (wants != rank), maximum(best, prices.base[slot]), best)
    return best


# The wide form: two or three rows, with or without wild cards.


def _wide_read_cards(work: Workspace, guess: int) -> None:
    for slot in range(work.rules.slots):
        work.prices.known[slot] = card_in(work.hole.cells[work.hole.seat][slot], UNSEEN)


def _wide_price_by_guess(work: Workspace, guess: int) -> None:
    prices = work.prices
    prices.counts_cards = 0
    prices.point, prices.unknown_card, prices.blank_saving = lanes(1), lanes(guess), lanes(0)
    _wide_read_cards(work, guess)
    _wide_price_slots(work)


def _wide_gains_by_guess(work: Workspace, card: Lanes) -> Lanes:
    prices, savings, best = work.prices, card_savings(work, card), very_low(lanes(0))
    for slot in range(work.rules.slots):
        prices.guessed_gains[slot] = prices.base[slot] + saving_in(work, slot, card, savings)
        best = maximum(best, prices.guessed_gains[slot])
    return best - work.rules.values[card]


@compiled
def _wide_price_slots(work: Workspace) -> None:
    rules, prices, seat = work.rules, work.prices, work.hole.seat
    if prices.counts_cards:
        prices.wild_saving_one = prices.per_card * _savings_of_deals(work, 1)
        prices.wild_saving_two = 2 * _savings_of_deals(work, 2)
    for column in range(rules.columns):
        _, n_unknown, rank, n_natural = column_summary(work, seat, column, UNSEEN, NO_SLOT)
        saved = _expected_saving(work, rank, _n_unseen(work, rank), n_natural, n_unknown)
        saved = where(n_unknown == rules.rows, prices.blank_saving, saved)
        for slot in range(column, rules.slots, rules.columns):
            card = prices.known[slot]
            prices.base[slot] = _price(work, card, rules.values[card]) - saved
            _, n_unknown, rank, n_natural = column_summary(work, seat, column, UNSEEN, slot)
            n_same = _n_unseen(work, rank)
            # Mates with no rank accept any card, and then the code says how many are unknown.
            prices.wants[slot] = where(n_natural == 0, UNKNOWN + n_unknown, rank)
            with_match = _expected_saving(work, rank, n_same, n_natural + 1, n_unknown)
            with_wild = _expected_saving(work, rank, n_same, n_natural, n_unknown)
            prices.match_saving[slot], prices.saving_with_wild[slot] = with_match, with_wild


@compiled
def _expected_saving(
    work: Workspace, rank: Lanes, n_same: Lanes, n_natural: Lanes, n_unknown: Lanes
) -> Lanes:
    """Return the expected saving of a column with a known card. Its other cards are wild."""
    prices, now = work.prices, saving(work, rank, n_natural)
    full = prices.point * now
    if not prices.counts_cards:
        return where(n_unknown == 0, full, 0)
    one = widen(prices.n_wild) * now + widen(n_same) * saving(work, rank, n_natural + 1)
    one = where(n_natural == 0, prices.wild_saving_one, prices.per_card * one)
    two = where(
        n_natural == 0, prices.wild_saving_two, _saving_with_two_unknown(work, rank, n_same)
    )
    return where(rank == MIXED, 0, where(n_unknown == 0, full, where(n_unknown == 1, one, two)))


@inlined
def _saving_with_two_unknown(work: Workspace, rank: Operand, n_same: Lanes) -> Lanes:
    savings, n_wild = work.rules.savings, work.prices.n_wild
    with_wilds = widen(n_wild) * (widen(n_wild - 1) * savings[1][rank])
    with_wilds += widen(2 * n_same * n_wild) * savings[2][rank]
    return 2 * (with_wilds + widen(n_same * (n_same - 1)) * savings[3][rank])


@compiled
def _savings_of_deals(work: Workspace, n_cards: int) -> Lanes:
    """Add up the savings of every ordered way to deal the last cards of a column of wild ones."""
    rules, prices = work.rules, work.prices
    total, orders = widen(0), 1
    for n_natural in range(n_cards + 1):
        wild_ways = widen(orders)
        for dealt in range(n_cards - n_natural):
            wild_ways *= prices.n_wild - dealt
        saved = widen(rules.all_wild_saving if n_natural == 0 else 0)
        for kind in range(n_kinds(work) if n_natural and any_lane(wild_ways != 0) else 0):
            ways = lanes(prices.unseen[kind])
            for dealt in range(1, n_natural):
                ways *= prices.unseen[kind] - dealt
            saved += widen(ways) * rules.savings[n_natural][kind]
        total += wild_ways * saved
        orders = orders * (n_cards - n_natural) // (n_natural + 1)
    return total


@compiled
def _n_unseen(work: Workspace, rank: Lanes) -> Lanes:
    return for_card(work, work.prices.unseen, rank) if work.prices.counts_cards else small(0)


@inlined
def _savings_by_unknown_mates(work: Workspace, card: Operand, n_same: Lanes) -> tuple[Lanes, ...]:
    """Return what a card can expect to save with 0, 1 or 2 unknown mates and the rest wild."""
    prices, savings = work.prices, work.rules.savings
    none = prices.point * savings[1][card]
    if not prices.counts_cards:
        return none, widen(0), widen(0)
    one = widen(prices.n_wild) * savings[1][card] + n_same * savings[2][card]
    return none, prices.per_card * one, _saving_with_two_unknown(work, card, n_same)


def _wide_card_savings(work: Workspace, card: Lanes) -> tuple[Lanes, ...]:
    return _savings_by_unknown_mates(work, card, _n_unseen(work, card))


@inlined
def _wide_saving_in(work: Workspace, slot: int, card: Lanes, savings: tuple[Lanes, ...]) -> Lanes:
    prices, wants = work.prices, work.prices.wants[slot]
    alone = where(wants == UNKNOWN, savings[0], where(wants == UNKNOWN + 1, savings[1], savings[2]))
    natural = where(wants >= UNKNOWN, alone, where(wants == card, prices.match_saving[slot], 0))
    return where(work.rules.wild[card] != 0, prices.saving_with_wild[slot], natural)


def _wide_draw_gain(work: Workspace, kind: int, count: Lanes) -> Lanes:
    prices, savings = work.prices, _savings_by_unknown_mates(work, kind, count)
    best = value = prices.point * work.rules.values[kind]
    for slot in range(work.rules.slots):
        best = maximum(best, prices.base[slot] + saving_in(work, slot, small(kind), savings))
    return best - value


# The steps that differ between the two forms.

_read_cards = by_size(_narrow_read_cards, _wide_read_cards)
"""Note the cards that the seat to move knows in its grid."""

price_by_guess = by_size(_narrow_read_cards, _wide_price_by_guess)
"""Price that grid in points, with every unknown card at a fixed guess."""

gains_by_guess = by_size(_narrow_gains_by_guess, _wide_gains_by_guess)
"""Fill `prices.guessed_gains` for a card, and return its greatest gain."""

_blank_savings: Callable[[Workspace], Lanes] = by_size(
    _narrow_blank_savings, lambda work: _savings_of_deals(work, work.rules.rows)
)
"""Add up the savings of every ordered way to fill a column from the unseen cards."""

_blank_savings_after: Callable[[Workspace, Lanes], Lanes] = by_size(
    lambda work, card: work.prices.blank_savings - _saving_beside_unknown(work, card),
    lambda work, card: _savings_of_deals(work, work.rules.rows),
)
"""Return the same once a card has left the unseen ones."""

_price_slots: Callable[[Workspace, Lanes, bool], None] = by_size(
    _narrow_price_slots, lambda work, seen, is_again: _wide_price_slots(work)
)
"""Fill `prices.base`, for the first time in a turn or again with one more card seen."""

card_savings = by_size(_narrow_card_savings, _wide_card_savings)
"""Return what a card can expect to save beside each sort of mate, for `saving_in` to pick from."""

saving_in = by_size(_narrow_saving_in, _wide_saving_in)
"""Return what a card can expect to save in a slot."""

_prepare_draws: Callable[[Workspace], None] = by_size(_narrow_prepare_draws, lambda work: None)
_draw_gain: Callable[[Workspace, int, Lanes], Lanes] = by_size(
    lambda work, rank, count: _narrow_best_gain(work, rank, count, lanes(0)), _wide_draw_gain
)
"""Return a kind's best gain, or 0, given how many of that kind are unseen."""
