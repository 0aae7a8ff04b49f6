"""Playing turns and whole playouts, and the functions that Python calls to do so.

`_play_options` is the main loop. It deals one vector of playouts, makes seat 0's first move with
`begin`, repeats `play_turn` until the holes are over, and writes the results.
"""

from typing import Annotated, Final, NamedTuple

import numpy as np
import numpy.typing as npt

from golfwidget.kernel.compiled.bots import choose_action, choose_flip, choose_slot, slot_with
from golfwidget.kernel.compiled.cards import (
    Swaps,
    clear_columns,
    copy_hole,
    deal,
    draw,
    flip,
    n_kinds,
    peek,
    place,
    restock_if_empty,
)
from golfwidget.kernel.compiled.scoring import HIDING_NOTHING, grid_points
from golfwidget.kernel.compiled.state import (
    ALL_UP,
    BATCH,
    BY_CALL,
    DEALT,
    DRAW,
    DUMP,
    ENDED_BY,
    FACE_DOWN,
    FLIP,
    GOLF,
    KIND,
    KINDS,
    NEVER,
    NO_ACTION,
    NO_SLOT,
    NO_STAGE,
    NOBODY,
    PEEK,
    PEEKED,
    PLACE,
    RANDOM,
    RIVAL,
    SCORES,
    SHOWN,
    TAKE,
    TURN,
    TURNS,
    UNSEEN,
    LaneHole,
    Option,
    PatternWorkspace,
    PausedHole,
    Workspace,
)
from golfwidget.kernel.simd.jit import EntryPoint, compiled, entry_point, inlined
from golfwidget.kernel.simd.lanes import (
    WIDTH,
    Lanes,
    Mask,
    after_first,
    any_lane,
    count_lanes,
    first_lane,
    lane_numbers,
    lanes,
    mask,
    maximum,
    minimum,
    read_lanes,
    shuffled,
    small,
    where,
    write_lanes,
)
from golfwidget.kernel.simd.structs import Array, Layout, Memory, layout, viewer

Numbers = npt.NDArray[np.int16]
"""A contiguous array whose last axis, one entry for each playout, is a multiple of WIDTH."""


@inlined
def begin(work: Workspace, option: Option) -> Lanes:
    """Play an option for seat 0, to the end of its turn, and return the card that it showed."""
    hole = work.hole
    shown = _play_option(work, option)
    if hole.round == 0:
        play_opening(work)
    else:
        end_turn(work)
    if work.plan.keeps_journal:
        work.opened, work.n_entries = hole.cells, 0
    return shown


@inlined
def play_turn(work: Workspace) -> None:
    """Let the bot to move take its turn."""
    restock_if_empty(work)
    _carry_out(work, where(work.hole.live, choose_action(work), NO_ACTION))
    end_turn(work)


@compiled
def play_opening(work: Workspace) -> None:
    """Make the opening picks that are still due, and begin the first round."""
    rules, hole, peeks = work.rules, work.hole, work.rules.opening == PEEKED
    for seat in range(rules.players):
        hole.seat, player = seat, work.plan.players[seat]
        at_random = mask(rules.opening == DEALT or player.bot == RANDOM)
        fixed = rules.opening_slots if player.picks_due else 0
        for pick in range(rules.slots if fixed else player.picks_due):
            if fixed:
                slot = small(pick if fixed >> pick & 1 else NO_SLOT)
            else:
                slot = slot_with(work, UNSEEN if peeks else FACE_DOWN, at_random, mask(False))
            _pick(work, peeks, slot)
    hole.seat, hole.round = work.plan.first, 1


@compiled
def _play_option(work: Workspace, option: Option) -> Lanes:
    """Make the option's moves, and return the card that it showed."""
    hole, plan, slot, shown = work.hole, work.plan, small(option.slot), small(0)
    if option.action == DRAW:
        shown = hole.top = draw(work, hole.live)
        place(work, option.places[shown], shown, mask(False))
        _follow_up(work, option, shown)
    elif option.action == TAKE:
        place(work, slot, hole.top, mask(True))
    elif option.action == PLACE:
        place(work, slot, small(plan.hand), mask(plan.hand_is_taken != 0))
    elif option.action == DUMP:
        hole.top = small(plan.hand)
        flip(work, slot)
    elif FLIP <= option.action <= PEEK:
        shown = hole.cells[hole.seat][option.slot] & KIND
        _pick(work, option.action == PEEK, slot)
        _follow_up(work, option, shown)
    elif option.action == GOLF:
        hole.ended_by = small(hole.seat)
    return shown


@compiled
def _follow_up(work: Workspace, option: Option, shown: Lanes) -> None:
    """Make the picks that go with the card shown, and drop the playouts that are not wanted."""
    hole = work.hole
    picks = option.picks[shown]
    for slot in range(work.rules.slots):
        picked = picks & 1 << slot != 0
        if any_lane(picked):
            _pick(work, option.action == PEEK, where(picked, small(slot), NO_SLOT))
    hole.live &= option.plays_on[shown] != 0


@inlined
def _pick(work: Workspace, peeks: bool, slot: Lanes) -> None:
    if peeks:
        peek(work, slot)
    else:
        flip(work, slot)


@inlined
def _carry_out(work: Workspace, action: Lanes) -> None:
    """Play the turn that begins with this action, asking the bot for its later choices."""
    rules, hole = work.rules, work.hole
    drawing, taking = action == DRAW, action == TAKE
    if rules.ending == BY_CALL:
        hole.ended_by = where(action == GOLF, hole.seat, hole.ended_by)
    card = where(drawing, draw(work, drawing), hole.top)
    slot = where(drawing | taking, choose_slot(work, card, taking), NO_SLOT)
    hole.top = card
    place(work, slot, card, taking)
    flipped = small(NO_SLOT)
    if rules.flip != NEVER or rules.flip_turn:
        dumped = drawing & (slot == NO_SLOT) & (hole.face_down[hole.seat] >= rules.least_to_flip)
        flipping = dumped | (action == FLIP)
        if any_lane(flipping):
            flipped = where(flipping, choose_flip(work, flipping, dumped), NO_SLOT)
            flip(work, flipped)
    if work.plan.keeps_journal:
        entry = work.journal[work.n_entries]
        entry.action, entry.hand, entry.slot, entry.flip = action, card, slot, flipped
        work.n_entries += 1


@inlined
def end_turn(work: Workspace) -> None:
    """Let matched columns leave, pass the turn on, and stop the playouts that have ended."""
    rules, hole = work.rules, work.hole
    if rules.clear:
        clear_columns(work)
    hole.turn += 1
    hole.turns = where(hole.live, hole.turn, hole.turns)
    if rules.ending == ALL_UP:
        out = hole.live & (hole.ended_by == NOBODY) & (hole.face_down[hole.seat] == 0)
        hole.ended_by = where(out, hole.seat, hole.ended_by)
    hole.seat = hole.seat + 1 if hole.seat + 1 < rules.players else 0
    hole.round += hole.seat == work.plan.first
    playing = hole.ended_by != hole.seat if rules.last_turn else hole.ended_by == NOBODY
    hole.live &= playing & mask(hole.round <= rules.round_limit)


# Scoring the playouts that have ended, and writing their results.


@compiled
def write_results(work: Workspace, results: Numbers) -> None:
    """Write out the playouts that have ended since the last time, which frees their lanes."""
    hole, outcome = work.hole, work.outcome
    ended, hole.unwritten = hole.unwritten & ~hole.live, hole.live
    if not any_lane(ended):
        return
    _, n_rows, size = results.shape
    score(work, ended, n_rows > SCORES + work.rules.players)
    if hole.is_in_order:  # The live playouts will be written again.
        for row in range(RIVAL, n_rows):
            write_lanes(results, hole.origin[0] + row * size, outcome[row].all)
        return
    for _ in range(count_lanes(ended)):
        lane, ended = first_lane(ended), after_first(ended)
        origin = hole.origin[lane]
        for row in range(RIVAL, SCORES + 2):  # A fixed count lets the loop unroll.
            results.flat[origin + row * size] = outcome[row][lane]
        for row in range(SCORES + 2, n_rows):
            results.flat[origin + row * size] = outcome[row][lane]


@inlined
def score(work: Workspace, ended: Mask, with_cards: bool) -> None:
    """Fill `work.outcome` for the playouts that have ended."""
    rules, hole, outcome = work.rules, work.hole, work.outcome
    for seat in range(rules.players):
        outcome[SCORES + seat].all, _ = grid_points(work, seat, HIDING_NOTHING, ended)
    if with_cards:
        for seat in range(rules.players):
            for slot in range(rules.slots):
                row = SCORES + rules.players + seat * rules.slots + slot
                outcome[row].all = hole.cells[seat][slot] & KIND
    elif rules.judges_finisher:
        _apply_finisher_rules(work)
    rival = outcome[SCORES + 1].all
    for seat in range(2, rules.players):
        rival = minimum(rival, outcome[SCORES + seat].all)
    outcome[RIVAL].all, outcome[TURNS].all = rival, hole.turns
    outcome[ENDED_BY].all = hole.ended_by


@inlined
def _apply_finisher_rules(work: Workspace) -> None:
    rules, ended_by, outcome = work.rules, work.hole.ended_by, work.outcome
    finisher, best_other = lanes(0), lanes(0x7FFF)
    for seat in range(rules.players):
        points = outcome[SCORES + seat].all
        finisher = where(ended_by == seat, points, finisher)
        best_other = where(ended_by == seat, best_other, minimum(best_other, points))
    loss = maximum(finisher, 0) * (rules.finisher_times - 1) + rules.finisher_penalty
    change = where(finisher - rules.finisher_may_tie < best_other, -rules.finisher_bonus, loss)
    for seat in range(rules.players):
        outcome[SCORES + seat].all += where(ended_by == seat, change, 0)


# Regrouping. A turn costs the same however few lanes are live. So the last playouts of a vector are
# set aside at the start of a round, and take the free lanes of a later vector when it reaches that
# round. A playout carries its own random numbers, so moving it does not change how it ends.

_TOO_FEW: Final = WIDTH * 7 // 8


@inlined
def _regroup_if_sparse(work: Workspace, waiting: LaneHole, results: Numbers) -> None:
    """Fill the free lanes if enough playouts are waiting, or else set the live ones aside too."""
    n_live = count_lanes(work.hole.live)
    # The journal and a batch bot's rows go by lane, so with those, playouts must not move.
    if 0 < n_live <= _TOO_FEW and not (work.plan.keeps_journal or work.plan.n_paused):
        write_results(work, results)
        if n_live + count_lanes(waiting.live) >= WIDTH:
            move_playouts(work, waiting, work.hole)
        else:
            move_playouts(work, work.hole, waiting)


@compiled
def move_playouts(work: Workspace, source: LaneHole, target: LaneHole) -> None:
    """Move as many live playouts as there are free lanes for. The ended must have been written."""
    staying, free = source.live, ~target.live
    for _ in range(min(count_lanes(staying), count_lanes(free))):
        old, new = first_lane(staying), first_lane(free)
        staying, free = after_first(staying), after_first(free)
        work.comes_from[new] = old
        # CPUs shuffle wider lanes too slowly, so these go one at a time.
        target.origin[new] = source.origin[old]
        target.stock_random.counter[new] = source.stock_random.counter[old]
        target.stock_random.step[new] = source.stock_random.step[old]
        if work.uses_bot_random:
            target.bot_random.counter[new] = source.bot_random.counter[old]
            target.bot_random.step[new] = source.bot_random.step[old]
    _move_cards(work, source, target, ~free & ~target.live)
    source.live = source.unwritten = staying
    target.live = target.unwritten = ~free
    target.seat, target.round, target.turn = source.seat, source.round, source.turn
    target.is_in_order = target.scored_seats = 0


@inlined
def _move_cards(work: Workspace, source: LaneHole, target: LaneHole, arriving: Mask) -> None:
    route = arriving, work.comes_from.all
    target.top = _merged(source.top, target.top, route)
    target.ended_by = _merged(source.ended_by, target.ended_by, route)
    for kind in range(n_kinds(work)):
        target.stock[kind] = _merged(source.stock[kind], target.stock[kind], route)
        target.secret[kind] = _merged(source.secret[kind], target.secret[kind], route)
    for seat in range(work.rules.players):
        target.face_down[seat] = _merged(source.face_down[seat], target.face_down[seat], route)
        for slot in range(work.rules.slots):
            cells = target.cells[seat]
            cells[slot] = _merged(source.cells[seat][slot], cells[slot], route)


@inlined
def _merged(source: Lanes, target: Lanes, route: tuple[Mask, Lanes]) -> Lanes:
    arriving, comes_from = route
    return where(arriving, shuffled(source, comes_from), target)


@inlined
def resume(work: Workspace, paused: PausedHole) -> None:
    """Make paused holes the ones in play."""
    work.uses_bot_random = 1
    copy_hole(work, paused.hole, work.hole, True)


@compiled
def pause(work: Workspace, paused: PausedHole) -> None:
    """Set the holes in play aside as a turn begins, to wait for a batch bot."""
    restock_if_empty(work)
    paused.stage = where(work.hole.live, small(TURN), NO_STAGE)
    copy_hole(work, work.hole, paused.hole, True)
    for kind in range(n_kinds(work), KINDS):  # so that the pattern form can make the moves
        paused.hole.stock[kind] = work.hole.stock[n_kinds(work) - 1]


# The loops behind the functions that Python calls.

as_paused = viewer(layout(Annotated[Array[PausedHole], 1]))  # of any length


@inlined
def _play(
    work: Workspace, start: int, stride: int, swaps: Swaps, paused: Memory, results: Numbers
) -> None:
    """Play on in paused holes, or else from the deal. Sharing an entry point saves a compile."""
    if work.plan.n_paused:
        _play_paused(work, as_paused(paused), results)
    else:
        _play_options(work, start, stride, swaps, results)


@inlined
def _play_paused(work: Workspace, all_paused: Array[PausedHole], results: Numbers) -> None:
    """Let the compiled bots play up to the next batch seat, and write the holes that are over."""
    hole = work.hole
    for block in range(work.plan.n_paused):
        paused = all_paused[block]
        waits = work.plan.players[paused.hole.seat].bot == BATCH and any_lane(paused.hole.live)
        if any_lane(paused.hole.unwritten) and not waits:
            resume(work, paused)
            hole.origin[0], hole.unwritten, hole.is_in_order = block * WIDTH, mask(True), 1
            _play_on(work, results)
            pause(work, paused)
            paused.hole.unwritten = hole.unwritten


@inlined
def _play_options(work: Workspace, start: int, stride: int, swaps: Swaps, results: Numbers) -> None:
    """Fill `results[option, row, i]` by playing each option on deal `start + stride * i`."""
    _, n_rows, size = results.shape
    hole, plan, last_round = work.hole, work.plan, work.rules.round_limit
    work.uses_bot_random = work.start.round == 0  # opening picks may be random
    for seat in range(work.rules.players):
        work.uses_bot_random |= plan.players[seat].bot == RANDOM
    needs_stock = not plan.is_last_turn  # whether any option but the first may draw
    for option in range(1, plan.n_options):
        needs_stock |= plan.options[option].action == DRAW
    for round_ in range(last_round + 1):
        work.waiting[round_].live = mask(False)
    for batch in range(0, size, WIDTH):
        deal(work, (lane_numbers() + batch) * stride + start, swaps)
        copy_hole(work, hole, work.dealt, needs_stock)
        for option in range(plan.n_options):
            if option:
                copy_hole(work, work.dealt, hole, needs_stock)
            origin = option * n_rows * size + batch
            hole.origin.all = lane_numbers() + origin
            hole.unwritten, hole.is_in_order = mask(True), 1
            write_lanes(results, origin + SHOWN * size, begin(work, plan.options[option]))
            _regroup_if_sparse(work, work.waiting[0], results)
            _play_on(work, results)
    for round_ in range(last_round + 1):
        if any_lane(work.waiting[round_].live):
            move_playouts(work, work.waiting[round_], hole)
            _play_on(work, results)


@compiled
def _play_on(work: Workspace, results: Numbers) -> None:
    """Let the bots play until every lane's playout has ended, been set aside or must wait."""
    hole, plan = work.hole, work.plan
    while any_lane(hole.live):
        if plan.players[hole.seat].bot == BATCH:
            return
        play_turn(work)
        if hole.seat == plan.first:
            _regroup_if_sparse(work, work.waiting[hole.round], results)
    write_results(work, results)


@inlined
def _show(work: Workspace, start: int, swaps: Swaps, cards: Numbers) -> None:
    """Fill `cards[:, i]` with deal `start + i`: the cells, the top discard, then the stock."""
    rules, hole = work.rules, work.hole
    n_cards, size = cards.shape
    work.uses_bot_random = 1
    for batch in range(0, size, WIDTH):
        deal(work, lane_numbers() + batch + start, swaps)
        play_opening(work)
        for seat in range(rules.players):
            for slot in range(rules.slots):
                write_lanes(
                    cards, (seat * rules.slots + slot) * size + batch, hole.cells[seat][slot]
                )
        n_cells = rules.players * rules.slots
        for row in range(n_cells, n_cards):
            card = hole.top if row == n_cells else draw(work, hole.live)
            write_lanes(cards, row * size + batch, card)


@inlined
def _judge(work: Workspace, guesses: Numbers, choices: Numbers) -> None:
    """Find what the bot to move would do, for each guess at its cards.

    `guesses` has a row for each slot and a last one for the card in hand. `choices` gets the
    action, and the slot for that card.
    """
    hole, slots, size = work.hole, work.rules.slots, guesses.shape[1]
    for batch in range(0, size, WIDTH):
        work.hole = work.start
        cells = hole.cells[hole.seat]
        for slot in range(slots):
            cells[slot] = cells[slot] & ~KIND | read_lanes(guesses, slot * size + batch)
        write_lanes(choices, batch, choose_action(work))
        card = small(read_lanes(guesses, slots * size + batch))
        chosen = choose_slot(work, card, mask(work.plan.hand_is_taken != 0))
        write_lanes(choices, size + batch, chosen)


as_narrow = viewer(layout(Workspace))
as_patterns = viewer(layout(PatternWorkspace))


@entry_point
def _play_narrow(
    memory: Memory, start: int, stride: int, swaps: Swaps, paused: Memory, results: Numbers
) -> None:
    _play(as_narrow(memory), start, stride, swaps, paused, results)


@entry_point
def _play_patterns(
    memory: Memory, start: int, stride: int, swaps: Swaps, paused: Memory, results: Numbers
) -> None:
    _play(as_patterns(memory), start, stride, swaps, paused, results)


@entry_point
def _judge_narrow(memory: Memory, guesses: Numbers, choices: Numbers) -> None:
    _judge(as_narrow(memory), guesses, choices)


@entry_point
def _judge_patterns(memory: Memory, guesses: Numbers, choices: Numbers) -> None:
    _judge(as_patterns(memory), guesses, choices)


@entry_point
def show_deals(memory: Memory, start: int, swaps: Swaps, cards: Numbers) -> None:
    """Run `_show`. Both forms deal the same cards, so the pattern form does this for both."""
    _show(as_patterns(memory), start, swaps, cards)


class Form(NamedTuple):
    """One compiled form of the kernel: the layout of its `Workspace`, and its entry points."""

    workspace: Layout
    play: EntryPoint[[Memory, int, int, Swaps, Memory, Numbers], None]
    judge: EntryPoint[[Memory, Numbers, Numbers], None]


NARROW: Final = Form(layout(Workspace), _play_narrow, _judge_narrow)
PATTERNS: Final = Form(layout(PatternWorkspace), _play_patterns, _judge_patterns)
