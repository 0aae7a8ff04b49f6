"""The built-in bots' decisions, as in `policies.basic`. Each reads only what its seat knows."""

from collections.abc import Callable
from typing import Final

from golfwidget.kernel.compiled import pattern_prices, prices, pro
from golfwidget.kernel.compiled.cards import n_kinds, random_below
from golfwidget.kernel.compiled.prices import elastic
from golfwidget.kernel.compiled.scoring import (
    can_go_out,
    go_out_or_stay,
    spare_lead,
    weigh_going_out,
)
from golfwidget.kernel.compiled.state import (
    ALL_UP,
    BY_CALL,
    DRAW,
    FACE_DOWN,
    FLIP,
    GOLF,
    GUESSER,
    JACK,
    KNOCK,
    MATH,
    MAY,
    MUST,
    NEVER,
    NO_SLOT,
    NOBODY,
    ONE_EYED_JACK,
    RANDOM,
    TAKE,
    UNKNOWN,
    UNSEEN,
    WEIGHT,
    Workspace,
    by_form,
)
from golfwidget.kernel.simd.jit import by_size, compiled, inlined, never_inlined
from golfwidget.kernel.simd.lanes import (
    Lanes,
    Mask,
    any_lane,
    lanes,
    mask,
    maximum,
    minimum,
    small,
    very_low,
    where,
)
from golfwidget.kernel.simd.structs import Array

_LAST: Final = 15
_LOWEST: Final = -128

_price_by_guess = by_form(prices.price_by_guess, pattern_prices.price_by_guess)
price_by_counting = by_form(prices.price_by_counting, pattern_prices.price_by_counting)
_price_for_pro = by_form(prices.price_by_counting, pattern_prices.price_for_pro)
_gains_by_guess = by_form(prices.gains_by_guess, pattern_prices.gains)
gains_by_counting = by_form(prices.gains_by_counting, pattern_prices.gains)
_beats_average_draw = by_form(prices.beats_average_draw, pattern_prices.beats_average_draw)
# The pattern form keeps the counts from the start of the turn, and all its gains fit 16 bits.
_price_with_card_seen: Callable[[Workspace, Lanes], None] = by_form(
    prices.price_with_card_seen, inlined(lambda work, card: None)
)
counted_gains: Callable[[Workspace], Array[Lanes]] = by_form(
    inlined(lambda work: work.prices.gains), inlined(lambda work: work.prices.guessed_gains)
)


@inlined
def choose_action(work: Workspace) -> Lanes:
    """Decide how the turn begins: DRAW, TAKE, KNOCK, FLIP or GOLF."""
    rules, hole, player = work.rules, work.hole, work.plan.players[work.hole.seat]
    if player.bot == RANDOM:
        return _random_action(work)
    boldness, weighs = lanes(0), _weighs_exit(work)
    if player.bot == GUESSER:
        _price_by_guess(work, player.guess)
        guessed = _gains_by_guess(work, hole.top)
        takes = guessed >= player.takes_at
        if weighs:
            gains, point = work.prices.guessed_gains, lanes(player.point)
            takes = weigh_going_out(work, gains, guessed, point, hole.top) >= player.takes_at
    elif player.bot == MATH:
        price_by_counting(work)
        gain = gains_by_counting(work, hole.top)
        if weighs:
            weighed = weigh_going_out(work, counted_gains(work), gain, work.prices.point, hole.top)
            gain = elastic(work, weighed)
        takes = _beats_average_draw(work, gain)
    else:
        pro.start_turn(work)
        _price_for_pro(work)
        takes, boldness = pro.takes(work, weighs), lanes(work.pro.weights[WEIGHT.call])
        if player.weighs_finish:  # It must still expect to be lowest.
            boldness = minimum(boldness, rules.lead_to_call[hole.round - 1] - 1)
    takes &= (hole.top < n_kinds(work)) & ~_is_hurried(work, weighs)
    action = where(takes, small(TAKE), DRAW)
    if rules.flip_turn and (rules.flip == NEVER or rules.flip == MUST):
        may_flip_out = can_go_out(work) & (action == DRAW)
        action = where(may_flip_out & _leads(work, may_flip_out), FLIP, action)
    if rules.ending == BY_CALL:
        calls = (hole.ended_by == NOBODY) & (spare_lead(work) + boldness >= 0)
        action = where(calls, GOLF, action)
    return action


@inlined
def choose_slot(work: Workspace, card: Lanes, taken: Mask) -> Lanes:
    """Decide where the card in hand goes, or NO_SLOT to dump it. This follows `choose_action`."""
    hole, player = work.hole, work.plan.players[work.hole.seat]
    if player.bot == RANDOM:
        slot = random_below(hole.bot_random, hole.live, small(work.rules.slots) + ~taken)
        return where(slot == work.rules.slots, NO_SLOT, slot)
    weighs = _weighs_exit(work)
    hurried = _is_hurried(work, weighs) & ~taken
    if player.bot == GUESSER:
        guessed = _gains_by_guess(work, card)
        if weighs:
            weigh_going_out(work, work.prices.guessed_gains, guessed, lanes(player.point), card)
        gains, slot = guessed > 0, _best_slot(work, work.prices.guessed_gains, hurried)
    else:
        drawn = where(taken, UNKNOWN, card)
        _price_with_card_seen(work, drawn)
        if player.bot == MATH:
            gain = gains_by_counting(work, card)
            if weighs:
                weigh_going_out(work, counted_gains(work), gain, work.prices.point, card)
            gains, slot = gain > 0, _best_slot(work, counted_gains(work), hurried)
        else:
            gains = pro.beats_dumping(work, card, drawn, weighs)
            slot = _best_slot(work, work.pro.placing, hurried)
    chosen = where(taken | hurried | gains, slot, NO_SLOT)
    return go_out_or_stay(work, slot, chosen, taken) if weighs else chosen


@inlined
def choose_flip(work: Workspace, flipping: Mask, dumped: Mask) -> Lanes:
    """Decide which card to flip, or NO_SLOT to pass."""
    rules = work.rules
    if work.plan.players[work.hole.seat].bot == RANDOM:
        # Only lanes that flip may use a random number, or a playout would depend on its neighbours.
        return slot_with(work, FACE_DOWN, flipping, dumped & mask(rules.flip == MAY))
    only_to_learn = rules.flip == MAY and rules.ending != ALL_UP
    slot = _slot_to_flip(work, UNSEEN if only_to_learn else FACE_DOWN)
    if rules.flip != MAY:
        return slot
    is_last = dumped & can_go_out(work)
    return where(is_last & ~_leads(work, is_last), NO_SLOT, slot)


@inlined
def _weighs_exit(work: Workspace) -> bool:
    """Whether the bot takes the finisher's rules into account, and could go out in some lane."""
    return work.plan.players[work.hole.seat].weighs_finish != 0 and any_lane(can_go_out(work))


@never_inlined
def _leads(work: Workspace, wanted: Mask) -> Mask:
    return spare_lead(work) >= 0 if any_lane(wanted) else wanted


@inlined
def _is_hurried(work: Workspace, weighs_exit: bool) -> Mask:
    """Whether the bot must now fill a face-down slot. Crowded tables would stall otherwise."""
    hole = work.hole
    hurried = mask(hole.round > work.rules.patient_rounds) & (hole.face_down[hole.seat] > 0)
    return hurried & ~can_go_out(work) if weighs_exit else hurried


@compiled
def _random_action(work: Workspace) -> Lanes:
    """Number the legal moves in the order draw, take, knock, each flip, golf, and pick one."""
    rules, hole = work.rules, work.hole
    last_take = small(hole.top < n_kinds(work))
    last_knock = last_take + rules.knock
    last_flip = last_knock + where(mask(rules.flip_turn != 0), hole.face_down[hole.seat], 0)
    may_call = mask(rules.ending == BY_CALL) & (hole.ended_by == NOBODY)
    pick = random_below(hole.bot_random, hole.live, last_flip + may_call + 1)
    passes = where(pick <= last_knock, small(KNOCK), where(pick <= last_flip, small(FLIP), GOLF))
    return where(pick == 0, DRAW, where(pick <= last_take, TAKE, passes))


@compiled
def slot_with(work: Workspace, flag: int, at_random: Mask, may_pass: Mask) -> Lanes:
    """Return the first slot whose cell carries a flag, or at random any such slot or a pass."""
    hole, cells = work.hole, work.hole.cells[work.hole.seat]
    to_skip, chosen = small(0), small(NO_SLOT)
    if any_lane(at_random):
        for slot in range(work.rules.slots):
            to_skip += cells[slot] >= flag
        to_skip = where(at_random, random_below(hole.bot_random, at_random, to_skip + may_pass), 0)
    for slot in range(work.rules.slots):
        chosen = where((cells[slot] >= flag) & (to_skip == 0), slot, chosen)
        to_skip -= cells[slot] >= flag
    return chosen


@inlined
def _best_slot(work: Workspace, gains: Array[Lanes], face_down_only: Mask) -> Lanes:
    if any_lane(face_down_only):
        for slot in range(work.rules.slots):
            is_barred = face_down_only & (work.hole.cells[work.hole.seat][slot] < FACE_DOWN)
            gains[slot] = where(is_barred, very_low(gains[slot]), gains[slot])
    return _greatest(work, gains, False)


@compiled
def _slot_to_flip(work: Workspace, flag: int) -> Lanes:
    """Of the slots whose cells carry a flag, return the one whose mates rank highest, if any."""
    may_flip, has_any = work.prices.guessed_gains, mask(False)
    for slot in range(work.rules.slots):
        is_flagged = work.hole.cells[work.hole.seat][slot] >= flag
        may_flip[slot], has_any = small(is_flagged), has_any | is_flagged
    return where(has_any, _greatest(work, may_flip, True), NO_SLOT)


@inlined
def _greatest(work: Workspace, gains: Array[Lanes], mates_first: bool) -> Lanes:
    """Return the slot with the greatest gain, breaking ties so that mirror images agree.

    Two numbers break them, and in both the greater wins. The first packs the ranks of the card and
    of its mates. The second packs which of those lie face down, and in four bits the reading order.
    """
    ranks, orders, best = work.prices.tie_ranks, work.prices.tie_order, gains[0]
    for slot in range(1, work.rules.slots):
        best = maximum(best, gains[slot])
    highest = first = small(_LOWEST)
    for slot in range(work.rules.slots):
        rank, order = _tie_breaks(work, slot, mates_first)
        is_tied = gains[slot] == best
        ranks[slot], orders[slot] = rank, where(is_tied, order, 0)
        highest = where(is_tied, maximum(highest, rank), highest)
    for slot in range(work.rules.slots):
        first = maximum(first, where(ranks[slot] == highest, orders[slot], 0))
    return _LAST - (first & _LAST)


def _narrow_tie_breaks(work: Workspace, slot: int, mates_first: bool) -> tuple[Lanes, Lanes]:
    columns, cells = work.rules.columns, work.hole.cells[work.hole.seat]
    own, mate = work.prices.known[slot], work.prices.mate[slot]
    ranks = mate << 4 | own if mates_first else own << 4 | mate
    mate_cell = cells[slot + columns if slot < columns else slot - columns]
    face_down = (cells[slot] & FACE_DOWN) << 1 | mate_cell & FACE_DOWN
    return ranks + _LOWEST, face_down | (_LAST - slot)


def _wide_tie_breaks(work: Workspace, slot: int, mates_first: bool) -> tuple[Lanes, Lanes]:
    rules = work.rules
    own, mate = _rank_and_side(work, slot), _rank_and_side(work, slot + rules.columns)
    third = _rank_and_side(work, slot + 2 * rules.columns) if rules.rows == 3 else lanes(0)
    high, low = maximum(mate, third), minimum(mate, third)
    mates = (high >> 1) << 4 | low >> 1
    ranks = mates << 4 | own >> 1 if mates_first else (own >> 1) << 8 | mates
    face_down = (own & 1) << 2 | (high & 1) << 1 | low & 1
    return ranks, small(face_down << 4 | (_LAST - slot))


_tie_breaks = by_size(_narrow_tie_breaks, _wide_tie_breaks)


@inlined
def _rank_and_side(work: Workspace, slot: int) -> Lanes:
    """Return twice the rank of a slot's card, plus 1 if it lies face down. Slots wrap around."""
    slot -= work.rules.slots if slot >= work.rules.slots else 0
    card, cell = work.prices.known[slot], work.hole.cells[work.hole.seat][slot]
    return 2 * where(card == ONE_EYED_JACK, JACK, card) + (cell >= FACE_DOWN)
