"""Playing with batch bots in some seats: the kernel pauses there, and Python fetches the moves.

The same pauses let every decision be recorded. All of this needs machine code, because Python and
the kernel take turns to change the same memory.
"""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import Final, NamedTuple

import numpy as np
import numpy.typing as npt

from golfwidget.engine.cards import Seen
from golfwidget.engine.moves import read_option
from golfwidget.engine.players import Player
from golfwidget.engine.rules import Rules
from golfwidget.kernel.compiled import batch, state
from golfwidget.kernel.compiled.cards import Swaps
from golfwidget.kernel.compiled.play import PATTERNS, Form, Numbers
from golfwidget.kernel.rule_data import (
    ACTIONS,
    FLAGS,
    KERNEL_INPUT,
    Record,
    form_of,
    kernel_input,
    numbers,
)
from golfwidget.kernel.simd.lanes import WIDTH
from golfwidget.kernel.simd.structs import Memory, allocate, layout
from golfwidget.kernel.threads import check_stop
from golfwidget.policies.batch import BatchBot
from golfwidget.policies.views import (
    BY_NOBODY,
    DRAWN,
    FACE_UP,
    GONE,
    NONE,
    Codes,
    Indices,
    Points,
    RawViews,
    Views,
    all_moves,
)

NO_SWAPS: Final = np.empty((0, 3), np.int16)

MOST_RECORDED: Final = state.SEATS * state.ROUNDS * WIDTH
"""The journal has room for one turn of this many holes."""

_PAUSED: Final = layout(state.PausedHole)


class Seating(NamedTuple):
    """Who plays, and what they are told of the match. Both go by the kernel's seats."""

    rules: Rules
    form: Form  # in which the compiled bots play
    bots: Sequence[Player]
    totals: Sequence[int]
    holes_left: int
    viewer: int = 0  # the real seat of the kernel's seat 0


class PausedPlay:
    """The playouts of one option, which move in step. `memory` holds the kernel's input."""

    def __init__(self, seating: Seating, memory: Memory, deals: range, results: Numbers) -> None:
        self.seating, self.rules, self.memory = seating, seating.rules, memory
        self.deals, self.results = deals, results
        self.plan: Record = memory[: KERNEL_INPUT.itemsize].view(KERNEL_INPUT)[0]["plan"]
        self.plan["n_paused"] = n_blocks = results.shape[-1] // WIDTH
        self.paused = allocate(_PAUSED, n_blocks)
        blocks: Record = self.paused.view(_PAUSED.dtype)
        self.holes, self.stages = blocks["hole"], blocks["stage"]
        # Every step would otherwise spend longer on these than a small batch takes to play.
        rules, size = self.rules, results.shape[-1]
        self._first, self._move_codes = int(self.plan["first"]), move_codes(rules)
        self._cells = slice(batch.FACTS, batch.FACTS + 2 * rules.players * len(rules.slots))
        self._shown = np.empty((self._cells.stop + len(rules.kinds), size + WIDTH), np.int8)
        self._playouts = np.empty(size, np.int64)
        self._totals = np.broadcast_to([*seating.totals] * 2, (size, 2 * rules.players))
        self._holes_left = np.broadcast_to(seating.holes_left, size)

    def play(self, swaps: Swaps) -> None:
        """Fill the results."""
        self._deal(swaps)
        if self.rules.opening != "dealt" and self.plan["players"]["picks_due"].any():
            self._repeat_opening(swaps)
        live, seats, rounds = (self.holes[name] for name in ("live", "seat", "round"))
        while True:
            check_stop()
            self.play_compiled_seats()
            block, lane = divmod(int(live.argmin()), WIDTH)  # A live lane holds -1.
            if not live[block, lane]:
                return
            self.take_turn(seats.item(block), rounds.item(block))

    def play_compiled_seats(self) -> None:
        """Play on to the next batch seat, and score the holes that are over."""
        self.seating.form.play(self.memory, 0, 0, NO_SWAPS, self.paused, self.results)

    def take_turn(self, seat: int, round_: int) -> None:
        """Ask a batch seat for one move after another, until its turn is over in every hole."""
        while views := self._views(seat, round_, picks_due=0):
            self._move(seat, self.choose(seat, views), ends_turns=True)

    def choose(self, seat: int, views: Views) -> Indices:
        """Return a seat's `moves[step, row]`."""
        bot = self.seating.bots[seat].bot
        return bot.choose_ahead(views) if isinstance(bot, BatchBot) else self.recall(seat, views)

    def recall(self, seat: int, views: Views) -> Indices:
        """Return the moves that a compiled bot has already chosen, which here are opening picks."""
        block, lane = self.lanes_of(views)
        is_picked = self._opened[block, seat, : len(self.rules.slots), lane] < state.UNSEEN
        action = "peek" if self.rules.opening == "peek" else "flip"
        return views.move(action, is_picked & (views.raw.seen[:, 0] == BY_NOBODY))[None]

    def lanes_of(self, views: Views) -> tuple[Indices, Indices]:
        """Return the block and the lane of each row."""
        return np.divmod((views.raw.hole - self.deals.start) // self.deals.step, WIDTH)

    def _deal(self, swaps: Swaps) -> None:
        deals = self.deals
        batch.start_paused(self.memory, deals.start, deals.step, swaps, self.paused, self.results)
        padding = (-1, slice(len(deals) % WIDTH or WIDTH, None))
        self.holes["live"][padding], self.stages[padding] = 0, state.NO_STAGE

    def _repeat_opening(self, swaps: Swaps) -> None:
        """Deal again, and make the opening picks one at a time, in the order of play.

        The kernel has just made them all at once, which has shown what the compiled bots pick.
        """
        due, players = self.plan["players"]["picks_due"], self.rules.players
        self._opened, stream = self.holes["cells"].copy(), self.holes["bot_random"].copy()
        picks, due[:] = due.tolist(), 0
        self._deal(swaps)
        first_turn, self.holes["bot_random"] = self.stages.copy(), stream
        for seat in (*range(self._first, players), *range(self._first)):
            for left in range(picks[seat], 0, -1):
                self.holes["seat"] = seat
                self.stages[:] = np.where(self.holes["live"], state.OPENING, state.NO_STAGE)
                if views := self._views(seat, 1, left):
                    self._move(seat, self.choose(seat, views), ends_turns=False)
        self.holes["seat"], self.stages[:] = self._first, first_turn

    def _move(self, seat: int, moves: Indices, *, ends_turns: bool) -> None:
        batch.move_paused(self.memory, self.paused, seat, self._move_codes, moves, ends_turns)

    def _views(self, seat: int, round_: int, picks_due: int) -> Views | None:
        count = batch.show_paused(self.memory, self.paused, seat, self._shown, self._playouts)
        if not count:
            return None
        players, fields = self.rules.players, self._shown[:, :count].copy()
        kinds, seen = fields[self._cells].reshape(2, players, -1, count).transpose(0, 3, 1, 2)
        first, real_seat = (self._first - seat) % players, (self.seating.viewer + seat) % players
        shared = np.array([[round_], [first], [picks_due], [real_seat]], np.int8).repeat(count, 1)
        cards = kinds, seen, fields[self._cells.stop :].T
        holes = self._playouts[:count] * self.deals.step + self.deals.start
        standing = self._totals[:count, seat : seat + players], self._holes_left[:count]
        raw = RawViews._make([*cards, *fields[: batch.FACTS], *shared, holes, *standing])
        return KernelViews(self.rules, raw)


@lru_cache(maxsize=64)
def move_codes(rules: Rules) -> npt.NDArray[np.int8]:
    """Return the kernel's action and slot for each of `Views.moves`, and lastly for no move."""
    codes = [
        (ACTIONS[move.action], rules.slots.index(move.slot) if move.slot else state.NO_SLOT)
        for (move,) in map(read_option, all_moves(rules))
    ]
    return np.array([*codes, (state.NO_ACTION, state.NO_SLOT)], np.int8)


class Decided(NamedTuple):
    """Some views, and the index of the move that was made in each."""

    views: Views
    moves: Indices


class RecordedPlay(PausedPlay):
    """Play that reports every decision to `note`, the compiled bots' too.

    It pauses at every seat. A compiled bot first plays its turn on a copy of the holes, and its
    moves are then read from the journal and made as a batch bot's would be.
    """

    def __init__(
        self,
        note: Callable[[Decided], None],
        seating: Seating,
        memory: Memory,
        deals: range,
        results: Numbers,
    ) -> None:
        assert len(deals) <= MOST_RECORDED, "the journal would overflow"
        super().__init__(seating, memory, deals, results)
        self._note, self._bots = note, self.plan["players"]["bot"]
        self._codes, dtype = self._bots.copy(), seating.form.workspace.dtype
        self._work: Record = memory[: dtype.itemsize].view(dtype)[0]
        self._turns: Record = np.zeros(len(self.holes), self._work["journal"].dtype)
        actions, slots = self._move_codes[:-1].T
        self._indices = np.zeros((state.NO_ACTION, state.SLOTS + 1), np.int64)
        self._indices[actions, slots] = range(len(actions))

    def play_compiled_seats(self) -> None:
        """Only score the holes that are over, since every seat waits to be asked."""
        self._bots[:] = state.BATCH
        super().play_compiled_seats()

    def take_turn(self, seat: int, round_: int) -> None:
        """Note what a compiled bot would do, and then take the turn."""
        if self._codes[seat] != state.BATCH:
            before, playing = self.paused.copy(), self.holes["live"].any(axis=1)
            self._bots[seat] = self._codes[seat]
            self.plan["keeps_journal"], self._work["n_entries"] = True, 0
            super().play_compiled_seats()
            self._turns[playing] = self._work["journal"][: playing.sum()]
            # Take everything back, except the random numbers that the bot has used.
            stream = self.holes["bot_random"].copy()
            self.paused[:], self.holes["bot_random"] = before, stream
        super().take_turn(seat, round_)

    def choose(self, seat: int, views: Views) -> Indices:
        """Return one step of any seat's moves, and report them."""
        shown = views[:] if self._codes[seat] == state.BATCH else views  # A bot may change them.
        moves = super().choose(seat, shown)[:1]
        self._note(Decided(views, moves[0]))
        return moves

    def recall(self, seat: int, views: Views) -> Indices:
        """Return a compiled bot's moves from the journal."""
        block, lane = self.lanes_of(views)
        action, slot, flip = (self._turns[name][block, lane] for name in ("action", "slot", "flip"))
        match views.raw.stage[0]:  # The rows are all at one step of the turn.
            case state.OPENING:
                return super().recall(seat, views)
            case state.TURN:
                slot = np.where(action == state.FLIP, flip, state.NO_SLOT)
            case state.FLIP_DUE:
                action, slot = np.where(flip == state.NO_SLOT, state.PASS, state.FLIP), flip
            case _:
                action = np.where(slot == state.NO_SLOT, state.DUMP, state.PLACE)
        return np.atleast_2d(self._indices[action, slot])


class KernelViews(Views):
    """Views whose gains the kernel works out, to the last bit as `Views` does row by row."""

    @cached_property
    def gains(self) -> Points:
        """Return n × slots for the card in hand, or else the top discard."""
        cards = self._on_offer
        prices = self._priced(cards[None])
        gains, point = _exact(prices[batch.GAINS :], prices)
        table = np.ascontiguousarray((gains / np.where(cards == NONE, np.nan, point)).T)
        if self.rules.clear:
            table[self.gone[:, 0] & (cards != NONE)[:, None]] = -np.inf
        return table

    @cached_property
    def average_draw(self) -> Points:
        """Return the mean over the unseen cards of the best gain, or of 0 for a dump."""
        unseen = self._known[: len(self.rules.kinds), : len(self)]
        prices = self._priced(np.arange(len(unseen), dtype=np.int8)[:, None])
        best = prices[batch.GAINS :].reshape(len(unseen), len(self.rules.slots), -1).max(axis=1)
        gains, point = _exact(np.maximum(best, 0), prices)
        return np.asarray((gains * unseen).sum(axis=0) / (np.maximum(unseen.sum(0), 1) * point))

    @cached_property
    def _known(self) -> Numbers:
        """What `math` prices by: a row for each kind's unseen count, each cell, and turns left."""
        rules, raw, own = self.rules, self.raw, self.raw.kinds[:, 0].T
        known = numbers(state.KINDS + len(own) + 1, len(self))
        known[:] = 0
        unseen, cells, (turns_left,) = np.split(known[:, : len(self)], [state.KINDS, -1])
        unseen[: len(rules.kinds)] = raw.unseen.T
        if form_of(rules) is PATTERNS:  # There the counts stay as they were when the turn began.
            unseen += (raw.stage == DRAWN) & (raw.hand == np.arange(state.KINDS)[:, None])
        cells[:] = own & (FLAGS[Seen.BY_NOBODY] | state.KIND)  # NONE is all 1s
        cells[own == GONE] = state.GONE
        fewest_down = (raw.seen != FACE_UP).sum(axis=2, dtype=np.int8).min(axis=1)
        turns_left[:] = np.minimum(rules.round_limit - raw.round, np.maximum(fewest_down, 1))
        turns_left *= raw.ended_by == NONE
        return known

    def _priced(self, cards: Codes) -> npt.NDArray[np.int32]:
        rules, form, known, count = self.rules, form_of(self.rules), self._known, len(self)
        priced = np.zeros((len(cards), known.shape[1]), np.int16)
        priced[:, :count] = np.maximum(cards, 0)
        memory, start = allocate(form.workspace), kernel_input(rules)
        memory[: len(start)] = start
        prices = np.empty((batch.GAINS + len(cards) * len(rules.slots), known.shape[1]), np.int32)
        batch.PRICERS[form](memory, known, priced, prices)
        return prices[:, :count]


def _exact(gains: npt.NDArray[np.int32], prices: npt.NDArray[np.int32]) -> tuple[Indices, Indices]:
    """Return gains and a point in finer units: the kernel rounds an odd gain."""
    divisor = prices[batch.DIVISOR].astype(np.int64)
    rounding = (gains & 1) * (2 * prices[batch.REMAINDER] - divisor)
    return gains * divisor + rounding, prices[batch.POINT] * divisor
