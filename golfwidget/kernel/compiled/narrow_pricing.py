"""Prices for two rows without wild cards: the usual game, and the hot path."""

from golfwidget.kernel.compiled.cards import card_in, count_of
from golfwidget.kernel.compiled.state import RANKS, UNKNOWN, UNSEEN, ByKind, Table
from golfwidget.kernel.simd.emit import NARROW_BITS
from golfwidget.kernel.simd.jit import inlined
from golfwidget.kernel.simd.lanes import Lanes, lanes, maximum, very_low, where
from golfwidget.kernel.simd.structs import layout, maker

_new_row = maker(layout(ByKind, NARROW_BITS))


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
    """Find every rank's best gain: beside an unknown mate, its own rank, or any other."""
    rules, prices = table.rules, table.prices
    nothing, paired = very_low(prices.point), _new_row()
    beside_unknown, beside_known = nothing, nothing
    for rank in range(RANKS):
        paired[rank] = nothing
    for slot in range(rules.slots):
        wants, base = prices.wants[slot], prices.base[slot]
        beside_unknown = where(wants == UNKNOWN, maximum(beside_unknown, base), beside_unknown)
        beside_known = where(wants != UNKNOWN, maximum(beside_known, base), beside_known)
        matched = base + prices.match_saving[slot]
        for rank in range(RANKS):
            paired[rank] = where(wants == rank, maximum(paired[rank], matched), paired[rank])
    for rank in range(RANKS):
        saving = rules.savings[2][rank]
        # Where a pair costs points, the best slot beside a known mate may be the one to avoid.
        unpaired = beside_known if saving >= 0 else _beside_other_ranks(table, rank)
        hoping = beside_unknown + 2 * prices.unseen[rank] * saving
        best = maximum(maximum(paired[rank], unpaired), hoping)
        prices.best_gains[rank] = best - prices.point * rules.values[rank]


@inlined
def _beside_other_ranks(table: Table, rank: int) -> Lanes:
    prices, best = table.prices, very_low(table.prices.point)
    for slot in range(table.rules.slots):
        wants = prices.wants[slot]
        best = where((wants != UNKNOWN) & (wants != rank), maximum(best, prices.base[slot]), best)
    return best
