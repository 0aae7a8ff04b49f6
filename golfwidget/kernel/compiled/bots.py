"""The built-in bots' decisions, as in `policies.basic`. Each reads only what its seat knows."""

from collections.abc import Callable
from typing import Final

from golfwidget.kernel.compiled import pair_prices, pattern_prices, pro
from golfwidget.kernel.compiled.cards import n_kinds, random_below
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
    KNOCK,
    MATH,
    MAY,
    MUST,
    NEVER,
    NO_SLOT,
    NOBODY,
    RANDOM,
    TAKE,
    UNKNOWN,
    UNSEEN,
    WEIGHT,
    Workspace,
    by_form,
)
from golfwidget.kernel.simd.jit import compiled, inlined, never_inlined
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

_price_by_guess = by_form(pair_prices.price_by_guess, pattern_prices.price_by_guess)
price_by_counting = by_form(pair_prices.price_by_counting, pattern_prices.price_by_counting)
_price_for_pro = by_form(pair_prices.price_by_counting, pattern_prices.price_for_pro)
_gains_by_guess = by_form(pair_prices.gains_by_guess, pattern_prices.gains)
gains_by_counting = by_form(pair_prices.gains_by_counting, pattern_prices.gains)
_beats_average_draw = by_form(pair_prices.beats_average_draw, pattern_prices.beats_average_draw)
# The pattern form keeps the counts from the start of the turn.
_price_with_card_seen: Callable[[Workspace, Lanes], None] = by_form(
    pair_prices.price_with_card_seen, inlined(lambda work, card: None)
)
_guessed_gains: Callable[[Workspace], Array[Lanes]] = by_form(
    inlined(lambda work: work.prices.guessed_gains), inlined(lambda work: work.prices.gains)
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
            gains, point = _guessed_gains(work), lanes(player.point)
            takes = weigh_going_out(work, gains, guessed, point, hole.top) >= player.takes_at
    elif player.bot == MATH:
        price_by_counting(work)
        gain = gains_by_counting(work, hole.top)
        if weighs:
            weighed = weigh_going_out(work, work.prices.gains, gain, work.prices.point, hole.top)
            gain = lanes(weighed)
        takes = _beats_average_draw(work, gain)
    else:
        pro.start_turn(work)
        _price_for_pro(work)
        takes, boldness = pro.takes(work, weighs), work.pro.weights[WEIGHT.call]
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
        return slot_with(work, 0, hole.live, ~taken)  # any slot that has not left
    weighs = _weighs_exit(work)
    hurried = _is_hurried(work, weighs) & ~taken
    if player.bot == GUESSER:
        guessed = _gains_by_guess(work, card)
        if weighs:
            weigh_going_out(work, _guessed_gains(work), guessed, lanes(player.point), card)
        gains, slot = guessed > 0, _best_slot(work, _guessed_gains(work), hurried)
    else:
        drawn = where(taken, UNKNOWN, card)
        _price_with_card_seen(work, drawn)
        if player.bot == MATH:
            gain = gains_by_counting(work, card)
            if weighs:
                weigh_going_out(work, work.prices.gains, gain, work.prices.point, card)
            gains, slot = gain > 0, _best_slot(work, work.prices.gains, hurried)
        else:
            gains = pro.beats_dumping(work, card, drawn, weighs)
            slot = _best_slot(work, pro.worths(work), hurried)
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
    may_flip, has_any = _guessed_gains(work), mask(False)
    for slot in range(work.rules.slots):
        is_flagged = work.hole.cells[work.hole.seat][slot] >= flag
        may_flip[slot], has_any = small(is_flagged), has_any | is_flagged
    return where(has_any, _greatest(work, may_flip, True), NO_SLOT)


@inlined
def _greatest(work: Workspace, gains: Array[Lanes], mates_first: bool) -> Lanes:
    """Return the slot with the greatest gain, with ties broken by `policies.basic.TieBreak`."""
    best = gains[0]
    for slot in range(1, work.rules.slots):
        best = maximum(best, gains[slot])
    return _break_tie(work, gains, best, mates_first)


@inlined
def _narrow_tie(work: Workspace, gains: Array[Lanes], best: Lanes, mates_first: bool) -> Lanes:
    """Compare two bytes: first the ranks, then what lies face down and the reading order."""
    prices, columns, cells = work.prices, work.rules.columns, work.hole.cells[work.hole.seat]
    ranks, orders = prices.tie_ranks, prices.tie_order
    highest = first = small(_LOWEST)
    for slot in range(work.rules.slots):
        own, mate, is_tied = prices.known[slot], prices.mate[slot], gains[slot] == best
        ranks[slot] = rank = (mate << 4 | own if mates_first else own << 4 | mate) + _LOWEST
        mate_cell = cells[slot + columns if slot < columns else slot - columns]
        face_down = (cells[slot] & FACE_DOWN) << 1 | mate_cell & FACE_DOWN
        orders[slot] = where(is_tied, face_down | (_LAST - slot), 0)
        highest = where(is_tied, maximum(highest, rank), highest)
    for slot in range(work.rules.slots):
        first = maximum(first, where(ranks[slot] == highest, orders[slot], 0))
    return _LAST - (first & _LAST)


@compiled
def _any_tie(work: Workspace, gains: Array[Lanes], best: Lanes, mates_first: bool) -> Lanes:
    """Compare one number, which packs up to three ranks and then which of them lie face down."""
    rules, cards, highest, chosen = work.rules, work.prices.rank_and_side, lanes(-1), small(0)
    for slot in range(rules.slots):
        own, mate = cards[slot], cards[rules.mates[slot][0]]
        third = cards[rules.mates[slot][1]] if rules.rows == 3 else small(0)
        high, low = maximum(mate, third), minimum(mate, third)
        mates = lanes(high >> 1) << 4 | low >> 1
        ranks = mates << 4 | own >> 1 if mates_first else lanes(own >> 1) << 8 | mates
        packed = ranks << 3 | (own & 1) << 2 | (high & 1) << 1 | low & 1
        wins = (gains[slot] == best) & (packed > highest)
        highest, chosen = where(wins, packed, highest), where(wins, slot, chosen)
    return chosen


_break_tie = by_form(_narrow_tie, _any_tie)
