"""The compiled twins of `golfwidget.bots`. Each reads only what the seat to move knows."""

from golfwidget.kernel.bot_codes import MATH, RANDOM
from golfwidget.kernel.compiled.columns import grid_points
from golfwidget.kernel.compiled.dice import roll_below
from golfwidget.kernel.compiled.pricing import (
    beats_average_draw,
    best_gain,
    price_by_counting,
    price_by_guess,
)
from golfwidget.kernel.compiled.slots import best_slot, slot_to_flip, slot_with
from golfwidget.kernel.compiled.state import (
    BY_CALL,
    DRAW,
    FACE_DOWN,
    GOLF,
    KNOCK,
    NO_SLOT,
    NOBODY,
    SECRET,
    TAKE,
    UNKNOWN,
    UNSEEN,
    Table,
)
from golfwidget.kernel.simd.jit import compiled, inlined
from golfwidget.kernel.simd.lanes import Lanes, Mask, lanes, mask, minimum, where


@compiled
def choose_action(table: Table) -> Lanes:
    """Decide how the turn begins: DRAW, TAKE, KNOCK or GOLF."""
    hole, player = table.hole, table.plan.players[table.hole.seat]
    if player.bot == RANDOM:
        return _random_action(table)
    if player.bot == MATH:
        price_by_counting(table)
        takes = beats_average_draw(table, best_gain(table, hole.top))
    else:
        price_by_guess(table, player.guess)
        takes = best_gain(table, hole.top) >= player.takes_at
    action = where(takes & (hole.top != UNKNOWN) & ~_is_hurried(table), TAKE, DRAW)
    if table.rules.ending == BY_CALL:
        action = where((hole.ended_by == NOBODY) & _calls_golf(table), GOLF, action)
    return action


@compiled
def choose_slot(table: Table, card: Lanes, taken: Mask) -> Lanes:
    """Decide where the card in hand goes, or NO_SLOT to dump it. It follows `choose_action`."""
    hole, slots, bot = table.hole, table.rules.slots, table.plan.players[table.hole.seat].bot
    if bot == RANDOM:
        slot = roll_below(hole.bot_dice, hole.live, slots + ~taken)
        return where(slot == slots, NO_SLOT, slot)
    if bot == MATH:
        price_by_counting(table)  # the drawn card has been seen
    hurried = _is_hurried(table) & ~taken
    slot, gain = best_slot(table, card, hurried)
    return where(taken | hurried | (gain > 0), slot, NO_SLOT)


@inlined
def choose_flip(table: Table) -> Lanes:
    """Decide which card a forced flip turns."""
    if table.plan.players[table.hole.seat].bot == RANDOM:
        return slot_with(table, FACE_DOWN, True)
    return slot_to_flip(table)


@inlined
def _is_hurried(table: Table) -> Mask:
    hole = table.hole
    return mask(hole.round > table.rules.patient_rounds) & (hole.face_down[hole.seat] > 0)


@compiled
def _calls_golf(table: Table) -> Mask:
    rules, hole = table.rules, table.hole
    best_rival = lanes(0x7FFF)
    for seat in range(rules.players):
        if seat != hole.seat:
            points, n_unknown = grid_points(table, seat, SECRET)
            rival = points * rules.call_scale + n_unknown * rules.rival_card_guess[hole.round - 1]
            best_rival = minimum(best_rival, rival)
    points, n_unknown = grid_points(table, hole.seat, UNSEEN)
    own = points * rules.call_scale + n_unknown * rules.own_card_guess
    return own + rules.lead_to_call[hole.round - 1] <= best_rival


@compiled
def _random_action(table: Table) -> Lanes:
    rules, hole = table.rules, table.hole
    last_take = lanes(hole.top != UNKNOWN)
    last_knock = last_take + rules.knock
    may_call = mask(rules.ending == BY_CALL) & (hole.ended_by == NOBODY)
    pick = roll_below(hole.bot_dice, hole.live, last_knock + may_call + 1)
    passes = where(pick <= last_knock, KNOCK, GOLF)
    return where(pick == 0, DRAW, where(pick <= last_take, TAKE, passes))
