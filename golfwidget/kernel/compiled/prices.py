"""The bots' prices, exactly, in small whole numbers.

For a bot that counts cards, with n cards unseen, a point is 2n units with two rows and 2n(n - 1)
with three. Every price is then an even number of units, except that of a blank column, one with
no known card. That is rounded to the odd number between its even neighbours, which keeps every
comparison exact; the remainder is kept for the one place where gains are added up.
"""

from collections.abc import Callable

from golfwidget.kernel.compiled.cards import add_to, card_in, count_of, count_unseen, n_kinds
from golfwidget.kernel.compiled.scoring import MIXED, column_summary, saving
from golfwidget.kernel.compiled.state import (
    COLUMNS,
    EMPTY,
    NO_SLOT,
    RANKS,
    UNKNOWN,
    UNSEEN,
    Workspace,
)
from golfwidget.kernel.simd.jit import by_size, compiled, inlined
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


def _narrow_survey(work: Workspace) -> None:
    """Note what the seat to move knows of its grid."""
    _read_pairs(work, 0)


@inlined
def _read_pairs(work: Workspace, guess: int) -> None:
    rules, prices, cells = work.rules, work.prices, work.hole.cells[work.hole.seat]
    for upper in range(rules.columns):
        lower = upper + rules.columns
        top, bottom = card_in(cells[upper], UNSEEN), card_in(cells[lower], UNSEEN)
        saved = where(top == bottom, rules.savings[2][top], 0)
        prices.known[upper] = prices.mate[lower] = top
        prices.known[lower] = prices.mate[upper] = bottom
        prices.sure_base[upper] = where(top == UNKNOWN, guess, rules.values[top] - saved)
        prices.sure_base[lower] = where(bottom == UNKNOWN, guess, rules.values[bottom] - saved)


def _narrow_price_by_guess(work: Workspace, guess: int) -> None:
    """Price the grid in points, with every unknown card at a fixed guess."""
    _read_pairs(work, guess)


def _narrow_gains_by_guess(work: Workspace, card: Lanes) -> Lanes:
    """Fill `prices.guessed_gains` for a card, and return its greatest gain."""
    rules, prices = work.rules, work.prices
    saving, best = rules.savings[2][card], very_low(card)
    for slot in range(rules.slots):
        gain = prices.sure_base[slot] + where(prices.mate[slot] == card, saving, 0)
        prices.guessed_gains[slot], best = gain, maximum(best, gain)
    return best - rules.values[card]


def _narrow_blank_savings(work: Workspace) -> Lanes:
    """Add up the savings of every ordered way to fill a column from the unseen cards."""
    total = lanes(0)
    for rank in range(RANKS):
        count = lanes(work.prices.unseen[rank])
        total += count * (count - 1) * work.rules.pair_saving_of[rank]
    return total


def _narrow_blank_savings_after(work: Workspace, card: Lanes) -> Lanes:
    """Return the same once a card has left the unseen ones."""
    return work.prices.blank_savings - _hoped_saving(work, card)


def _narrow_price_slots(work: Workspace, seen: Lanes, is_again: bool) -> None:
    """Work out each slot's part of a gain, for the first time or again with one more card seen."""
    columns, prices = work.rules.columns, work.prices
    for upper in range(columns):
        lower = upper + columns
        top, bottom = prices.known[upper], prices.known[lower]
        lone = where(maximum(top, bottom) == UNKNOWN, minimum(top, bottom), UNKNOWN)
        if is_again:
            prices.n_matching[upper] -= lone == seen
        else:
            prices.n_matching[upper] = count_of(work, prices.unseen, lone)
            prices.wants[upper], prices.wants[lower] = bottom, top
        hoped = prices.n_matching[upper] * (work.rules.savings[2][lone] << 1)
        hoped = where(minimum(top, bottom) == UNKNOWN, prices.blank_saving, hoped)
        prices.base[upper] = _price(work, prices.wants[lower], prices.sure_base[upper]) - hoped
        prices.base[lower] = _price(work, prices.wants[upper], prices.sure_base[lower]) - hoped


def _narrow_fresh_savings(work: Workspace, card: Lanes) -> tuple[Lanes, ...]:
    """Return what a card can expect to save beside its like, and beside an unknown mate."""
    return work.prices.point * work.rules.savings[2][card], _hoped_saving(work, card)


def _narrow_saving_in(work: Workspace, slot: int, card: Lanes, fresh: tuple[Lanes, ...]) -> Lanes:
    """Return what a card can expect to save in a slot."""
    wants = work.prices.wants[slot]
    return where(wants == UNKNOWN, fresh[1], where(wants == card, fresh[0], 0))


def _narrow_expect_draws(work: Workspace) -> None:
    """Work out the parts of `_narrow_draw_gain` that all ranks share."""
    rules, prices = work.rules, work.prices
    beside_unknown = beside_known = very_low(prices.point)
    for slot in range(rules.slots):
        is_unknown, base = prices.wants[slot] == UNKNOWN, prices.base[slot]
        beside_unknown = where(is_unknown, maximum(beside_unknown, base), beside_unknown)
        beside_known = where(is_unknown, beside_known, maximum(beside_known, base))
    prices.beside_unknown, prices.beside_known = beside_unknown, beside_known
    for column in range(rules.columns):
        top, bottom = prices.wants[column + rules.columns], prices.wants[column]
        prices.column_ranks[column] = rules.bit_of.all[top] | rules.bit_of.all[bottom]
        bottom_price = _price(work, bottom, rules.values[prices.mate[column]])
        prices.column_price[column] = prices.base[column] + bottom_price


def _narrow_draw_gain(work: Workspace, rank: int) -> Lanes:
    """Return a rank's best gain: beside an unknown mate, its own rank, or any other."""
    prices, saving, value = (
        work.prices,
        work.rules.pair_saving_of[rank],
        work.rules.value_of[rank],
    )
    # Where a pair costs points, the best slot beside a known mate may be the one to avoid.
    unpaired = prices.beside_known if saving >= 0 else _beside_other_ranks(work, rank)
    unpaired = maximum(unpaired, prices.beside_unknown + (prices.unseen[rank] << 1) * saving)
    paired = _dearest_column_with(work, rank) - prices.point * (value - saving)
    return maximum(paired, unpaired) - prices.point * value


@inlined
def _hoped_saving(work: Workspace, card: Lanes) -> Lanes:
    n_same = count_of(work, work.prices.unseen, card)
    return (n_same + n_same) * work.rules.savings[2][card]


@inlined
def _price(work: Workspace, card: Lanes, points: Lanes) -> Lanes:
    return where(card == UNKNOWN, work.prices.unknown_card, work.prices.point * points)


@inlined
def _dearest_column_with(work: Workspace, rank: int) -> Lanes:
    """Return the highest price of a column in which this rank would make a pair."""
    prices, dearest = work.prices, very_low(work.prices.point)
    for column in range(COLUMNS):  # a fixed count unrolls
        if column < 2 or column < work.rules.columns:
            holds = prices.column_ranks[column] & work.rules.bit_of[rank] != 0
            dearest = where(holds, maximum(dearest, prices.column_price[column]), dearest)
    return dearest


@inlined
def _beside_other_ranks(work: Workspace, rank: int) -> Lanes:
    prices, best = work.prices, very_low(work.prices.point)
    for slot in range(work.rules.slots):
        wants = prices.wants[slot]
        best = where((wants != UNKNOWN) & (wants != rank), maximum(best, prices.base[slot]), best)
    return best


@inlined
def _savings_of_two(work: Workspace, rank: Lanes, n_same: Lanes) -> Lanes:
    """Add up the savings of every ordered way to deal two mates to a card of this rank."""
    savings, same, wild = work.rules.savings, widen(n_same), widen(work.prices.n_wild)
    with_wilds = wild * (wild - 1) * savings[1][rank] + 2 * same * wild * savings[2][rank]
    return with_wilds + same * (same - 1) * savings[3][rank]


@compiled
def _expected_saving(
    work: Workspace, rank: Lanes, n_same: Lanes, n_natural: Lanes, n_unknown: Lanes
) -> Lanes:
    """Return a column's expected saving, if it has a known card. The rest of it is wild."""
    prices = work.prices
    now = saving(work, rank, n_natural)
    full = where(n_natural == 0, prices.wild_saving[0], prices.point * now)
    if not prices.counts_cards:
        return where(n_unknown == 0, full, 0)
    one = widen(prices.n_wild) * now + widen(n_same) * saving(work, rank, n_natural + 1)
    one = where(n_natural == 0, prices.wild_saving[1], prices.per_card * one)
    two = where(n_natural == 0, prices.wild_saving[2], 2 * _savings_of_two(work, rank, n_same))
    return where(rank == MIXED, 0, where(n_unknown == 0, full, where(n_unknown == 1, one, two)))


@compiled
def _ways_to_match(work: Workspace, n_cards: int) -> Lanes:
    """Add up the savings of every ordered way to deal the last cards of a column of wild ones."""
    rules, prices = work.rules, work.prices
    total, orders = widen(0), 1
    for n_natural in range(n_cards + 1):
        wild_ways = widen(orders)
        for dealt in range(n_cards - n_natural):
            wild_ways *= prices.n_wild - dealt
        saved = widen(rules.all_wild_saving if n_natural == 0 else 0)
        for kind in range(n_kinds(work) if n_natural else 0):
            ways = widen(rules.savings[n_natural][kind])
            for dealt in range(n_natural):
                ways *= prices.unseen[kind] - dealt
            saved += ways
        total += wild_ways * saved
        orders = orders * (n_cards - n_natural) // (n_natural + 1)
    return total


@inlined
def _wide_survey(work: Workspace) -> None:
    """Note what the seat to move knows of its grid."""
    for slot in range(work.rules.slots):
        work.prices.known[slot] = card_in(work.hole.cells[work.hole.seat][slot], UNSEEN)


def _wide_price_by_guess(work: Workspace, guess: int) -> None:
    """Price the grid in points, with every unknown card at a fixed guess."""
    prices = work.prices
    prices.counts_cards = 0
    prices.point, prices.unknown_card, prices.blank_saving = lanes(1), lanes(guess), lanes(0)
    _wide_survey(work)
    _price_any_slots(work)


def _wide_gains_by_guess(work: Workspace, card: Lanes) -> Lanes:
    """Fill `prices.guessed_gains` for a card, and return its greatest gain."""
    prices, fresh, best = work.prices, _wide_fresh_savings(work, card), very_low(lanes(0))
    for slot in range(work.rules.slots):
        prices.guessed_gains[slot] = prices.base[slot] + _wide_saving_in(work, slot, card, fresh)
        best = maximum(best, prices.guessed_gains[slot])
    return best - work.rules.values[card]


def _wide_blank_savings(work: Workspace) -> Lanes:
    """Add up the savings of every ordered way to fill a column from the unseen cards."""
    return _ways_to_match(work, work.rules.rows)


def _wide_blank_savings_after(work: Workspace, card: Lanes) -> Lanes:
    """Return the same once a card has left the unseen ones."""
    return _ways_to_match(work, work.rules.rows)


def _wide_price_slots(work: Workspace, seen: Lanes, is_again: bool) -> None:
    """Work out each slot's part of a gain. Nothing is kept from an earlier time."""
    _price_any_slots(work)


@compiled
def _price_any_slots(work: Workspace) -> None:
    rules, prices, seat = work.rules, work.prices, work.hole.seat
    prices.wild_saving[0] = prices.point * rules.all_wild_saving
    if prices.counts_cards:
        prices.wild_saving[1] = prices.per_card * _ways_to_match(work, 1)
        prices.wild_saving[2] = 2 * _ways_to_match(work, 2)
    for column in range(rules.columns):
        _, n_unknown, rank, n_natural = column_summary(work, seat, column, UNSEEN, NO_SLOT)
        saved = _expected_saving(work, rank, _unseen(work, rank), n_natural, n_unknown)
        saved = where(n_unknown == rules.rows, prices.blank_saving, saved)
        for slot in range(column, rules.slots, rules.columns):
            card = prices.known[slot]
            value = where(card == UNKNOWN, prices.unknown_card, prices.point * rules.values[card])
            prices.base[slot] = value - saved
            _, n_unknown, rank, n_natural = column_summary(work, seat, column, UNSEEN, slot)
            n_same = _unseen(work, rank)
            # Mates without a rank welcome any card; the code then says how many are unknown.
            prices.wants[slot] = where(n_natural == 0, UNKNOWN + n_unknown, rank)
            prices.match_saving[slot] = _expected_saving(
                work, rank, n_same, n_natural + 1, n_unknown
            )
            prices.saving_with_wild[slot] = _expected_saving(
                work, rank, n_same, n_natural, n_unknown
            )


@compiled
def _unseen(work: Workspace, rank: Lanes) -> Lanes:
    return count_of(work, work.prices.unseen, rank) if work.prices.counts_cards else small(0)


@inlined
def _wide_fresh_savings(work: Workspace, card: Lanes) -> tuple[Lanes, ...]:
    """Return what a card can expect to save beside 0, 1 or 2 unknown mates, the rest wild."""
    return _savings_by_unknown_mates(work, card, _unseen(work, card))


@compiled
def _savings_by_unknown_mates(work: Workspace, card: Lanes, n_same: Lanes) -> tuple[Lanes, ...]:
    return (
        _expected_saving(work, card, n_same, small(1), small(0)),
        _expected_saving(work, card, n_same, small(1), small(1)),
        _expected_saving(work, card, n_same, small(1), small(2)),
    )


@inlined
def _wide_saving_in(work: Workspace, slot: int, card: Lanes, fresh: tuple[Lanes, ...]) -> Lanes:
    """Return what a card can expect to save in a slot."""
    prices, wants = work.prices, work.prices.wants[slot]
    alone = where(wants == UNKNOWN, fresh[0], where(wants == UNKNOWN + 1, fresh[1], fresh[2]))
    natural = where(wants >= UNKNOWN, alone, where(wants == card, prices.match_saving[slot], 0))
    return where(work.rules.wild[card] != 0, prices.saving_with_wild[slot], natural)


def _wide_expect_draws(work: Workspace) -> None:
    """Do nothing: here the kinds share no part of `_wide_draw_gain`."""


def _wide_draw_gain(work: Workspace, kind: int) -> Lanes:
    """Return a kind's best gain."""
    prices, card, best = work.prices, small(kind), very_low(work.prices.point)
    fresh = _savings_by_unknown_mates(work, card, prices.unseen[kind])
    for slot in range(work.rules.slots):
        best = maximum(best, prices.base[slot] + _wide_saving_in(work, slot, card, fresh))
    return best - prices.point * work.rules.values[kind]


_survey = by_size(_narrow_survey, _wide_survey)
price_by_guess = by_size(_narrow_price_by_guess, _wide_price_by_guess)
gains_by_guess = by_size(_narrow_gains_by_guess, _wide_gains_by_guess)
_blank_savings = by_size(_narrow_blank_savings, _wide_blank_savings)
_blank_savings_after = by_size(_narrow_blank_savings_after, _wide_blank_savings_after)
_price_slots = by_size(_narrow_price_slots, _wide_price_slots)
fresh_savings = by_size(_narrow_fresh_savings, _wide_fresh_savings)
saving_in = by_size(_narrow_saving_in, _wide_saving_in)
_expect_draws = by_size(_narrow_expect_draws, _wide_expect_draws)
_draw_gain = by_size(_narrow_draw_gain, _wide_draw_gain)
n_rows: Callable[[Workspace], int] = by_size(lambda work: 2, lambda work: work.rules.rows)
has_wild: Callable[[Workspace], bool] = by_size(lambda work: False, lambda work: True)


@inlined
def price_by_counting(work: Workspace) -> None:
    """Price the grid of the seat to move at its columns' expected scores."""
    rules, prices = work.rules, work.prices
    prices.counts_cards = 1
    _survey(work)
    count_unseen(work)
    n_unseen, n_wild, points = small(EMPTY), lanes(0), lanes(0)
    for kind in range(n_kinds(work)):
        n_unseen += prices.unseen[kind]
        points += prices.unseen[kind] * rules.value_of[kind]
        if has_wild(work):
            n_wild += prices.unseen[kind] * rules.wild[kind]
    prices.n_unseen, prices.n_wild, prices.unseen_points = lanes(n_unseen) - EMPTY, n_wild, points
    prices.has_blank_column = _has_blank_column(work)
    if prices.has_blank_column:
        prices.blank_savings = _blank_savings(work)
    _set_units(work)
    _price_slots(work, small(UNKNOWN), False)


@inlined
def price_with_card_seen(work: Workspace, card: Lanes) -> None:
    """Bring this turn's prices up to date, now that a card is no longer unseen."""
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
    columns, known, blankest = work.rules.columns, work.prices.known, small(0)
    for column in range(columns):
        lowest = known[column]
        for row in range(1, n_rows(work)):
            lowest = minimum(lowest, known[row * columns + column])
        blankest = maximum(blankest, lowest)
    return any_lane(work.hole.live & (blankest == UNKNOWN))


@inlined
def gains_by_counting(work: Workspace, card: Lanes) -> Lanes:
    """Fill `prices.gains` for a card, and return its greatest gain."""
    prices, fresh = work.prices, fresh_savings(work, card)
    best = very_low(prices.point)
    for slot in range(work.rules.slots):
        prices.gains[slot] = gain = prices.base[slot] + saving_in(work, slot, lanes(card), fresh)
        best = maximum(best, gain)
    return best - prices.point * work.rules.values[card]


@inlined
def beats_average_draw(work: Workspace, gain: Lanes) -> Mask:
    """Whether a gain is above the unseen cards' mean best gain, with 0 for a card to be dumped."""
    prices = work.prices
    _expect_draws(work)
    # The lead over the draws overflows, so a coarse copy of it says by how much.
    wrapped, coarse = gain * prices.n_unseen, (gain >> 7) * prices.n_unseen
    n_rounded = (gain & 1) * prices.n_unseen
    for kind in range(n_kinds(work)):
        drawn, count = maximum(_draw_gain(work, kind), 0), prices.unseen[kind]
        wrapped -= drawn * count
        coarse -= (drawn >> 7) * count
        if prices.has_blank_column:
            n_rounded -= (drawn & 1) * count
    lead = (widen(minimum(maximum(coarse, -512), 512)) << 7) + (wrapped - (coarse << 7))
    if not prices.has_blank_column:
        return lead > 0
    # Each odd gain was rounded: put its true fraction in place of the 1.
    fractions = widen(2 * n_rounded) * prices.blank_remainder
    return (lead - n_rounded) * prices.blank_divisor + fractions > 0
