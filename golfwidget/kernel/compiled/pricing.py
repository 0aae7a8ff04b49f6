"""The bots' prices, exactly, in small whole numbers.

For a bot that counts cards, with n cards unseen, a point is 2n units with two rows and 2n(n - 1)
with three. Every price is then an even number of units, except that of a blank column, one with
no known card. That is rounded to the odd number between its even neighbours, which keeps every
comparison exact; the remainder is kept for the one place where gains are added up.
"""

from collections.abc import Callable

from golfwidget.kernel.compiled import narrow_pricing, wide_pricing
from golfwidget.kernel.compiled.cards import add_to, card_in, count_of, n_kinds
from golfwidget.kernel.compiled.state import SECRET, UNKNOWN, UNSEEN, Table
from golfwidget.kernel.simd.jit import by_size, compiled, inlined
from golfwidget.kernel.simd.lanes import (
    Lanes,
    Mask,
    any_lane,
    lanes,
    mask,
    maximum,
    minimum,
    very_low,
    where,
    widen,
)

_blank_savings = by_size(narrow_pricing.blank_savings, wide_pricing.blank_savings)
_price_slots = by_size(narrow_pricing.price_slots, wide_pricing.price_slots)
_fresh_savings = by_size(narrow_pricing.fresh_savings, wide_pricing.fresh_savings)
saving_in = by_size(narrow_pricing.saving_in, wide_pricing.saving_in)
price_draws = by_size(narrow_pricing.price_draws, wide_pricing.price_draws)
n_rows: Callable[[Table], int] = by_size(lambda table: 2, lambda table: table.rules.rows)
_wild_in: Callable[[Table, int], int] = by_size(
    lambda table, kind: 0, lambda table, kind: table.rules.wild[kind]
)


@inlined
def price_by_guess(table: Table, guess: int) -> None:
    """Price the grid of the seat to move, with every unknown card at a fixed guess."""
    prices = table.prices
    prices.counts_cards = 0
    prices.point, prices.unknown_card, prices.blank_saving = lanes(1), lanes(guess), lanes(0)
    _price_slots(table)


@compiled
def price_by_counting(table: Table) -> None:
    """Price the grid of the seat to move at its columns' expected scores."""
    rules, prices = table.rules, table.prices
    prices.counts_cards = 1
    _count_unseen(table)
    n_unseen, n_wild, points = lanes(0), lanes(0), lanes(0)
    for kind in range(n_kinds(table)):
        n_unseen += prices.unseen[kind]
        n_wild += prices.unseen[kind] * _wild_in(table, kind)
        points += prices.unseen[kind] * rules.values[kind]
    prices.n_unseen, prices.n_wild = n_unseen, n_wild
    prices.per_card = 2 * maximum(n_unseen - 1, 1) if n_rows(table) == 3 else lanes(2)
    prices.point = prices.per_card * maximum(n_unseen, 1)
    prices.unknown_card = prices.per_card * points
    prices.blank_divisor = maximum(n_unseen - (n_rows(table) - 1), 1)
    prices.blank_saving, prices.blank_remainder = lanes(0), lanes(0)
    if _has_blank_column(table):
        lost = -_blank_savings(table)
        whole = lost // prices.blank_divisor
        prices.blank_remainder = lost - whole * prices.blank_divisor
        prices.blank_saving = -(2 * whole + (prices.blank_remainder > 0))
    _price_slots(table)


@inlined
def _count_unseen(table: Table) -> None:
    hole, unseen = table.hole, table.prices.unseen
    below = lanes(0)
    for kind in range(n_kinds(table)):
        unseen[kind] = hole.stock[kind] - below + hole.secret[kind]
        below = hole.stock[kind]
    if table.rules.has_private_cards:
        for slot in range(table.rules.slots):
            cell = hole.cells[hole.seat][slot]
            add_to(table, unseen, where(cell >= SECRET, card_in(cell, UNSEEN), UNKNOWN), -1)


@inlined
def _has_blank_column(table: Table) -> bool:
    columns, cells = table.rules.columns, table.hole.cells[table.hole.seat]
    found = mask(False)
    for column in range(columns):
        blank = table.hole.live
        for row in range(n_rows(table)):
            blank &= cells[row * columns + column] >= UNSEEN
        found |= blank
    return any_lane(found)


@inlined
def fresh_savings(table: Table, card: Lanes) -> tuple[Lanes, Lanes, Lanes]:
    """Return what a card can expect to save beside 0, 1 or 2 unknown mates."""
    prices = table.prices
    n_same = count_of(table, prices.unseen, card) if prices.counts_cards else lanes(0)
    return _fresh_savings(table, card, n_same)


@inlined
def best_gain(table: Table, card: Lanes) -> Lanes:
    """Return a card's greatest gain in any slot."""
    prices, fresh = table.prices, fresh_savings(table, card)
    best = very_low(prices.point)
    for slot in range(table.rules.slots):
        best = maximum(best, prices.base[slot] + saving_in(table, slot, card, fresh))
    return best - prices.point * table.rules.values[card]


@inlined
def beats_average_draw(table: Table, gain: Lanes) -> Mask:
    """Whether a gain is above the unseen cards' mean best gain, with 0 for a card to be dumped."""
    prices = table.prices
    price_draws(table)
    # The lead over the draws is added up in a coarse and a fine part, so that neither overflows.
    coarse, fine = (gain >> 7) * prices.n_unseen, (gain & 127) * prices.n_unseen
    for kind in range(n_kinds(table)):
        drawn = maximum(prices.best_gains[kind], 0)
        coarse -= (drawn >> 7) * prices.unseen[kind]
        fine -= (drawn & 127) * prices.unseen[kind]
    lead = (widen(minimum(maximum(coarse, -512), 512)) << 7) + fine
    if not any_lane(prices.blank_remainder != 0):
        return lead > 0
    # Each odd gain was rounded: put its true fraction in place of the 1.
    n_rounded = (gain & 1) * prices.n_unseen
    for kind in range(n_kinds(table)):
        n_rounded -= (maximum(prices.best_gains[kind], 0) & 1) * prices.unseen[kind]
    return (lead - n_rounded) * prices.blank_divisor + widen(
        2 * n_rounded
    ) * prices.blank_remainder > 0
