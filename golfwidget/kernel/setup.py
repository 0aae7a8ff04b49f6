"""One job for the kernel: its input as numbers, and the calls that play it out."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Final

import numpy as np
import numpy.typing as npt

from golfwidget.engine.cards import UNSEEN_SLOT, Grid, Seen
from golfwidget.engine.hole import unknown_places
from golfwidget.engine.moves import Move, read_option
from golfwidget.engine.players import BotLike, Player, read_bot
from golfwidget.engine.position import Position
from golfwidget.engine.rules import Rules
from golfwidget.kernel.batch_play import NO_SWAPS as NO_SWAPS
from golfwidget.kernel.batch_play import PausedPlay, Seating
from golfwidget.kernel.compiled import state
from golfwidget.kernel.compiled.bots import choose_action, choose_slot
from golfwidget.kernel.compiled.cards import Swaps, deal
from golfwidget.kernel.compiled.play import (
    PATTERNS,
    Form,
    Numbers,
    begin,
    play_turn,
    score,
    show_deals,
)
from golfwidget.kernel.rule_data import (
    ACTIONS,
    KERNEL_INPUT,
    Counts,
    Record,
    by_kind,
    card_code,
    cell_code,
    form_of,
    kernel_input,
    kind_counts,
    numbers,
    padded,
    playout_cost,
)
from golfwidget.kernel.simd.jit import Call, compile_in_background
from golfwidget.kernel.simd.lanes import (
    NARROW_BITS,
    WIDTH,
    Lanes,
    Operand,
    count_lanes,
    lane_numbers,
    mask,
    small,
)
from golfwidget.kernel.simd.structs import Memory, allocate, contents, fill, layout, on_numpy
from golfwidget.kernel.threads import check_stop
from golfwidget.policies import ending, pro

NOT_PAUSED: Final = np.empty(0, np.uint8)

# Machine code cannot be interrupted, so each call is kept to 50 ms, in `playout_cost` units.
_COST_OF_A_CALL: Final = 400_000
_MOST_NUMPY_LANES: Final = 2**15  # More would be hardly any faster, and slower to stop.
_FEW_NUMPY_LANES: Final = 1024  # With so few, dropping the ended playouts saves nothing.

# New memory costs more in page faults than a short batch takes to play.
_SPARE_MEMORY: Final[dict[Form, list[tuple[Memory, Record]]]] = defaultdict(list)
_CODES: Final = {
    "random": state.RANDOM,
    "easy": state.GUESSER,
    "house": state.GUESSER,
    "math": state.MATH,
    "pro": state.PRO,
}


class Setup:
    """The rules, the bots and the hole's start, as the kernel reads them."""

    def __init__(self, rules: Rules, bots: Sequence[BotLike], seed: int) -> None:
        self.rules, players = rules, [read_bot(bot) for bot in bots]
        self.form = form_of(rules)
        self.seating = Seating(rules, self.form, players, [0] * rules.players, rules.holes - 1)
        pauses = any(player.is_batch for player in players)
        self.paused_play: Callable[..., PausedPlay] | None = PausedPlay if pauses else None
        self.cost = playout_cost(rules, [player.bot_name or "math" for player in players])
        self._input = kernel_input(rules).copy()
        record = self._input.view(KERNEL_INPUT)[0]
        self.plan: Record = record["plan"]
        self.start: Record = record["start"]
        self.plan["keys"] = random_keys(seed)
        for seat, player in enumerate(players):
            self._seat(seat, player)

    def _seat(self, seat: int, player: Player) -> None:
        name, one_point = player.bot_name, ending.SCALE if self.form is PATTERNS else 1
        if player.is_batch or name is None:
            self.plan["players"]["bot"][seat] = state.BATCH
            return
        guess, takes_at = (one_point * player.setting(key) for key in ("guess", "takes_at"))
        weighs_finish = self.rules.scoring.judges_finisher and name != "easy"
        settings = one_point, guess, takes_at, player.setting("tempo"), weighs_finish
        self.plan["players"][seat] = (_CODES[name], *settings, 0)  # and no picks due yet
        if name == "pro":
            self.plan["pro_matrices"][seat] = np.ravel(pro.matrix(self.rules))

    def begin_fresh(self, first: int) -> None:
        """Start from a full deck, with every card still to be dealt."""
        rules = self.rules
        self.set_grids([(UNSEEN_SLOT,) * len(rules.slots)] * rules.players)
        self._set_stock(by_kind(rules, rules.kind_counts))
        self.set_places([(s, at) for s in range(rules.players) for at in range(len(rules.slots))])
        self.plan["first"], self.plan["deals_top"] = first, True
        self.plan["players"]["picks_due"] = rules.opening_cards

    def begin_at(self, position: Position) -> None:
        """Start from a position, with its viewer in seat 0 about to play an option."""
        rules, plan, start = self.rules, self.plan, self.start
        self.seating = self.seating._replace(
            totals=position.totals, holes_left=position.holes_left, viewer=position.seat
        )
        self.set_grids(position.grids)
        start["top"] = card_code(rules, position.pile[-1] if position.pile else None)
        start["round"] = 0 if position.stage == "opening" else position.round
        start["ended_by"] = state.NOBODY if position.ended_by is None else position.ended_by
        own_secrets = (slot.card for slot in position.grids[0] if slot.seen is Seen.BY_OWNER)
        start["secret"] = padded(kind_counts(rules, own_secrets))[:, None]
        plan["first"] = position.first
        is_out_of_rounds = start["round"] >= rules.round_limit and position.first == 1
        plan["is_last_turn"] = position.ended_by == 1 or is_out_of_rounds
        plan["hand"], plan["hand_is_taken"] = card_code(rules, position.hand), bool(position.taken)
        if position.stage == "opening":
            plan["players"]["picks_due"][: rules.players] = _others_picks(position)
        self._plan_deal(position)

    def set_grids(self, grids: Sequence[Grid]) -> None:
        """Lay out the grids, with UNKNOWN for the cards that are not given."""
        rules = self.rules
        cells = np.array([[cell_code(rules, slot) for slot in grid] for grid in grids])
        self.start["cells"][: rules.players, : len(rules.slots)] = cells[..., None]
        self.start["face_down"][: rules.players] = (cells >= state.FACE_DOWN).sum(1)[:, None]

    def _plan_deal(self, position: Position) -> None:
        """Keep the recycled cards out of the slots that were filled before the reshuffle."""
        unseen = by_kind(self.rules, position.unseen)
        cards, filled_since = position.recycled or ((), ())
        recycled = np.minimum(kind_counts(self.rules, cards), unseen)
        places = unknown_places(position)
        self._set_stock(unseen - recycled)
        self.set_places(places)
        self.plan["recycled"][: state.KINDS] = padded(recycled).cumsum()
        self.plan["recycle_at"] = min(len(places) - len(filled_since), (unseen - recycled).sum())

    def _set_stock(self, counts: Counts) -> None:
        self.start["stock"] = state.EMPTY + padded(counts).cumsum()[:, None]

    def set_places(self, places: Sequence[tuple[int, int]]) -> None:
        """Say which (grid, slot) places are dealt, and in what order."""
        self.plan["n_places"] = len(places)
        self.plan["places"][: len(places)] = [grid * state.SLOTS + slot for grid, slot in places]

    def memory(self, form: Form | None = None) -> Memory:
        """Return working memory for one thread, with this setup in it."""
        memory = allocate((form or self.form).workspace)
        memory[: len(self._input)] = self._input
        return memory

    def play(self, options: Record, deals: range, swaps: Swaps = NO_SWAPS) -> Numbers:
        """Return `results[option, row, deal]`, padded to whole vectors. Any thread may call.

        While there is no machine code it plays on numpy.
        """
        rules, play = self.rules, self.form.play
        n_cards = 0 if rules.extra is None else rules.players * len(rules.slots)
        results = numbers(len(options), state.SCORES + rules.players + n_cards, len(deals))
        instead = partial(self._play_on_numpy, options, deals, swaps, results)
        if self.paused_play or not play.try_numpy(instead):
            self._play_compiled(options, deals, swaps, results)
        return _with_extra(rules, results, len(deals)) if n_cards else results

    def _play_compiled(self, options: Record, deals: range, swaps: Swaps, results: Numbers) -> None:
        form = PATTERNS if self.paused_play else self.form
        memory, plan = _working_memory(form)
        if self.paused_play:
            # One option at a time, so that a batch bot cannot learn a card from another's row.
            for at in range(len(options) if deals else 0):
                memory[: len(self._input)] = self._input
                plan["options"][0] = options[at]
                self.paused_play(self.seating, memory, deals, results[at : at + 1]).play(swaps)
        else:
            memory[: len(self._input)] = self._input
            for rows, columns in _blocks(results, int(_COST_OF_A_CALL / self.cost)):
                check_stop()
                block = np.ascontiguousarray(results[rows, :, columns])  # seldom a copy
                plan["n_options"], plan["options"][: len(block)] = len(block), options[rows]
                form.play(memory, deals[columns].start, deals.step, swaps, NOT_PAUSED, block)
                results[rows, :, columns] = block
        _SPARE_MEMORY[form].append((memory, plan))

    def _play_on_numpy(self, options: Record, deals: range, swaps: Swaps, results: Numbers) -> None:
        compile_in_background([play_call(self.form)])
        memory = self.memory()
        plan = _plan_in(memory)
        for rows, columns in _blocks(results, _MOST_NUMPY_LANES):
            block = np.ascontiguousarray(results[rows, :, columns])
            plan["options"][: len(block)] = options[rows]
            _play_in_one_vector(self.form, memory, deals[columns], swaps, block)
            results[rows, :, columns] = block

    def dealt_cells(self, deals: range, swaps: Swaps = NO_SWAPS) -> Numbers:
        """Return `cells[row, deal]`: the grids after the opening, the top discard, the stock."""
        rules, n_dealt = self.rules, self.plan["n_places"] + self.plan["deals_top"]
        n_unseen = self.start["stock"][-1, 0].item() - state.EMPTY
        n_stock = n_unseen + self.plan["recycled"][state.KINDS - 1].item() - n_dealt
        cells = numbers(rules.players * len(rules.slots) + 1 + n_stock, len(deals))
        compile_in_background([SHOW_DEALS_CALL])
        show = show_deals if show_deals.is_due() else show_deals.function
        show(self.memory(PATTERNS), deals.start, swaps, cells)
        return cells[:, : len(deals)]

    def choices(self, guesses: Numbers) -> Numbers:
        """Return the action and the slot of the bot to move, for each guess at its cards.

        `guesses` has a row for each slot, and a last one for the card in hand.
        """
        check_stop()
        choices = numbers(2, guesses.shape[1])
        if not self.form.judge.try_numpy(partial(self._judge_on_numpy, guesses, choices)):
            self.form.judge(self.memory(), guesses, choices)
        return choices

    def _judge_on_numpy(self, guesses: Numbers, choices: Numbers) -> None:
        compile_in_background([judge_call(self.form)])
        for _, columns in _blocks(guesses[None], _MOST_NUMPY_LANES):
            *known, hand = (Lanes(row, NARROW_BITS) for row in guesses[:, columns])
            with on_numpy(self.form.workspace, self.memory(), len(hand.array)) as work:
                work.hole = work.start
                cells, is_taken = work.hole.cells[work.hole.seat], work.plan.hand_is_taken != 0
                for slot, card in enumerate(known):
                    cells[slot] = cells[slot] & ~state.KIND | card
                choices[0, columns] = choose_action(work).array
                choices[1, columns] = choose_slot(work, small(hand), mask(is_taken)).array


def play_call(form: Form) -> Call:
    """Return what the compiler needs to know to compile a form's playouts."""
    return form.play, (NOT_PAUSED, 0, 1, NO_SWAPS, NOT_PAUSED, numbers(0, 0, 0))


def judge_call(form: Form) -> Call:
    """Return the same for `Setup.choices`."""
    return form.judge, (NOT_PAUSED, numbers(0, 0), numbers(0, 0))


SHOW_DEALS_CALL: Final[Call] = show_deals, (NOT_PAUSED, 0, NO_SWAPS, numbers(0, 0))


def _blocks(results: Numbers, most_playouts: int) -> Iterator[tuple[slice, slice]]:
    """Split results into blocks of options and of deals, with at least one vector in each."""
    n_vectors = max(1, most_playouts // WIDTH)
    n_options = max(1, min(len(results), n_vectors, state.OPTIONS))
    n_deals = n_vectors // n_options * WIDTH
    for option in range(0, len(results), n_options):
        for first in range(0, results.shape[2], n_deals):
            yield slice(option, option + n_options), slice(first, first + n_deals)


def _play_in_one_vector(
    form: Form, memory: Memory, deals: range, swaps: Swaps, results: Numbers
) -> None:
    """Run the kernel's source on numpy.

    An operation costs Python as much for one lane as for thousands. So this replaces the kernel's
    loop over vectors: all options share one long vector, which shrinks as playouts end.
    """
    n_options, n_rows, size = results.shape
    with on_numpy(form.workspace, memory, size) as work:
        work.uses_bot_random = 1
        deal(work, lane_numbers() * deals.step + deals.start, swaps)
        dealt, begun = contents(work.hole), []
        for option in range(n_options):
            fill(work.hole, dealt)
            results[option, state.SHOWN] = begin(work, work.plan.options[option]).array
            begun.append(contents(work.hole))
    hole = [_joined(parts) for parts in zip(*begun, strict=True)]
    playouts = np.arange(n_options * size)  # which is in each lane
    while len(playouts):
        with on_numpy(form.workspace, memory, len(playouts)) as work:
            fill(work.hole, hole)
            few = 0 if len(playouts) <= _FEW_NUMPY_LANES else len(playouts) * 2 // 3
            while count_lanes(work.hole.live) > few:
                play_turn(work)
            score(work, ~work.hole.live, n_rows > state.SCORES + work.rules.players)
            options, columns = np.divmod(playouts, size)
            for row in range(state.RIVAL, n_rows):  # The live playouts will be written again.
                results[options, row, columns] = work.outcome[row].all.array
            live = np.flatnonzero(work.hole.live.array)
            kept = np.resize(live, len(live) + -len(live) % WIDTH)  # padded with repeats
            hole, playouts = [_picked(each, kept) for each in contents(work.hole)], playouts[kept]


def _joined(parts: Sequence[Operand]) -> Operand:
    """Join a field of several holes. A plain number, such as the round, is the same in all."""
    arrays = [part.array for part in parts if isinstance(part, Lanes)]
    return Lanes(np.concatenate(arrays), parts[0].bits) if isinstance(parts[0], Lanes) else parts[0]


def _picked(field: Operand, kept: npt.NDArray[np.intp]) -> Operand:
    return Lanes(field.array.take(kept), field.bits) if isinstance(field, Lanes) else field


def random_keys(seed: int) -> npt.NDArray[np.uint32]:
    """Return the four numbers from which every playout's random streams are made."""
    return np.frombuffer(hashlib.sha256(str(seed).encode()).digest(), "<u4")[:4]


def option_records(rules: Rules, options: Sequence[str | None]) -> Record:
    """Return options as the kernel reads them, with no follow-up moves. None lets the bot pick."""
    records = np.zeros(len(options), layout(state.Option).dtype)
    moves = [read_option(option) if option else () for option in options]
    records["action"] = [ACTIONS[each[0].action] if each else state.NO_ACTION for each in moves]
    records["slot"] = [_slot_code(rules, each) for each in moves]
    records["plays_on"], records["places"] = True, state.NO_SLOT
    return records


def follow_up_code(rules: Rules, moves: Sequence[Move]) -> tuple[int, int]:
    """Return where these moves place a card, and a bit for each slot that they flip or peek at."""
    if moves and moves[0].action == "place":
        return _slot_code(rules, moves), 0
    return state.NO_SLOT, sum(1 << rules.slots.index(move.slot) for move in moves if move.slot)


def _slot_code(rules: Rules, moves: Sequence[Move]) -> int:
    return rules.slots.index(moves[-1].slot) if moves and moves[-1].slot else state.NO_SLOT


def _with_extra(rules: Rules, results: Numbers, count: int) -> Numbers:
    """Score the cards that follow the scores by `extra`, and only then judge the finisher."""
    end = state.SCORES + rules.players
    cards = results[:, end:, :count].reshape(len(results), rules.players, len(rules.slots), count)
    results = results[:, :end].copy()
    scores = results[:, state.SCORES :].swapaxes(0, 1)
    scores[..., :count] += rules.scoring.extras(cards.transpose(1, 0, 3, 2))
    scores[:] = rules.scoring.finals(scores, results[:, state.ENDED_BY])
    results[:, state.RIVAL] = scores[1:].min(axis=0)
    return results


def _working_memory(form: Form) -> tuple[Memory, Record]:
    try:
        return _SPARE_MEMORY[form].pop()
    except IndexError:
        memory = allocate(form.workspace)
        return memory, _plan_in(memory)


def _plan_in(memory: Memory) -> Record:
    plan: Record = memory[: KERNEL_INPUT.itemsize].view(KERNEL_INPUT)[0]["plan"]
    return plan


def _others_picks(position: Position) -> list[int]:
    picks = [0] * position.rules.players
    for index in range(1, position.first or position.rules.players):
        made = sum(slot.seen is not Seen.BY_NOBODY for slot in position.grids[index])
        picks[index] = max(0, position.rules.opening_cards - made)
    return picks
