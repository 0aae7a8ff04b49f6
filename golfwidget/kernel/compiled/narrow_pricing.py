"""Prices for two rows without wild cards: the usual game, and the hot path."""

from golfwidget.kernel.compiled.cards import card_in, count_of
from golfwidget.kernel.compiled.state import RANKS, UNKNOWN, UNSEEN, Table
from golfwidget.kernel.simd.jit import inlined
from golfwidget.kernel.simd.lanes import Lanes, lanes, maximum, very_low, where


def blank_savings(table: Table) -> Lanes:
    """Add up the savings of every ordered way to fill a column from the unseen cards."""
    total = lanes(0)
    for rank in range(RANKS):
        count = table.prices.unseen[rank]
        total += count * (count - 1) * table.rules.savings[2][rank]
    return total


def price_slots(table: Table) -> None:
    """Work out each slot's part of a gain."""
    rules, prices, cells = table.rules, table.prices, table.hole.cells[table.hole.seat]
    point, savings = prices.point, rules.savings[2]
    for upper in range(rules.columns):
        lower = upper + rules.columns
        top, bottom = card_in(cells[upper], UNSEEN), card_in(cells[lower], UNSEEN)
        top_saving, bottom_saving = point * savings[top], point * savings[bottom]
        saved = where(top == bottom, top_saving, 0)
        if prices.counts_cards:
            known = where(top == UNKNOWN, bottom, top)
            hoped = 2 * count_of(table, prices.unseen, known) * savings[known]
            hoped = where(known == UNKNOWN, prices.blank_saving, hoped)
            saved = where(maximum(top, bottom) == UNKNOWN, hoped, saved)
        prices.base[upper] = _price_alone(table, top) - saved
        prices.base[lower] = _price_alone(table, bottom) - saved
        prices.wants[upper], prices.match_saving[upper] = bottom, bottom_saving
        prices.wants[lower], prices.match_saving[lower] = top, top_saving


def fresh_savings(table: Table, card: Lanes, n_same: Lanes) -> tuple[Lanes, Lanes, Lanes]:
    """Return what a card can expect to save beside 0, 1 or 2 unknown mates."""
    return lanes(0), 2 * n_same * table.rules.savings[2][card], lanes(0)


def saving_in(table: Table, slot: int, card: Lanes, fresh: tuple[Lanes, Lanes, Lanes]) -> Lanes:
    """Return what a card can expect to save in a slot."""
    wants = table.prices.wants[slot]
    return where(
        wants == UNKNOWN, fresh[1], where(wants == card, table.prices.match_saving[slot], 0)
    )


def price_draws(table: Table) -> None:
    """Find every rank's best gain: beside an unknown mate, its own rank, or any other."""
    rules, prices = table.rules, table.prices
    beside_unknown = beside_known = very_low(prices.point)
    for slot in range(rules.slots):
        is_unknown, base = prices.wants[slot] == UNKNOWN, prices.base[slot]
        beside_unknown = where(is_unknown, maximum(beside_unknown, base), beside_unknown)
        beside_known = where(is_unknown, beside_known, maximum(beside_known, base))
    for column in range(rules.columns):
        top, bottom = prices.wants[column + rules.columns], prices.wants[column]
        prices.column_ranks[column] = lanes(1) << top | lanes(1) << bottom
        prices.column_price[column] = prices.base[column] + _price_alone(table, bottom)
    for rank in range(RANKS):
        saving, value = rules.savings[2][rank], rules.values[rank]
        # Where a pair costs points, the best slot beside a known mate may be the one to avoid.
        unpaired = beside_known if saving >= 0 else _beside_other_ranks(table, rank)
        unpaired = maximum(unpaired, beside_unknown + 2 * saving * prices.unseen[rank])
        paired = _dearest_column_with(table, rank) - prices.point * (2 * value - saving)
        prices.best_gains[rank] = maximum(paired, unpaired - prices.point * value)


@inlined
def _price_alone(table: Table, card: Lanes) -> Lanes:
    prices = table.prices
    return where(card == UNKNOWN, prices.unknown_card, prices.point * table.rules.values[card])


@inlined
def _dearest_column_with(table: Table, rank: int) -> Lanes:
    """Return the highest price of a column in which this rank would make a pair."""
    prices, dearest = table.prices, very_low(table.prices.point)
    for column in range(table.rules.columns):
        holds = prices.column_ranks[column] & 1 << rank != 0
        dearest = where(holds, maximum(dearest, prices.column_price[column]), dearest)
    return dearest


@inlined
def _beside_other_ranks(table: Table, rank: int) -> Lanes:
    prices, best = table.prices, very_low(table.prices.point)
    for slot in range(table.rules.slots):
        wants = prices.wants[slot]
        best = where((wants != UNKNOWN) & (wants != rank), maximum(best, prices.base[slot]), best)
    return best
