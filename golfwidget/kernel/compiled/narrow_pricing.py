"""Prices for two rows without wild cards: the usual game, and the hot path."""

from golfwidget.kernel.compiled.cards import card_in, count_of
from golfwidget.kernel.compiled.state import RANKS, UNKNOWN, UNSEEN, Table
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
    point, unknown_card, savings = prices.point, prices.unknown_card, rules.savings[2]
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
        prices.base[upper] = where(top == UNKNOWN, unknown_card, point * rules.values[top]) - saved
        prices.base[lower] = (
            where(bottom == UNKNOWN, unknown_card, point * rules.values[bottom]) - saved
        )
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
    """Find every rank's best gain. Slots with an unknown mate differ only in their base."""
    rules, prices = table.rules, table.prices
    best, nothing = prices.best_gains, very_low(prices.point)
    best_open = nothing
    for rank in range(RANKS):
        best[rank] = nothing
    for slot in range(rules.slots):
        wants, base = prices.wants[slot], prices.base[slot]
        best_open = maximum(best_open, where(wants == UNKNOWN, base, nothing))
        matched, unmatched = (
            base + prices.match_saving[slot],
            where(wants == UNKNOWN, nothing, base),
        )
        for rank in range(RANKS):
            best[rank] = maximum(best[rank], where(wants == rank, matched, unmatched))
    for rank in range(RANKS):
        fresh = prices.unseen[rank] * (2 * rules.savings[2][rank])
        best[rank] = maximum(best[rank], best_open + fresh) - prices.point * rules.values[rank]
