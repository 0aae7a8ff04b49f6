"""Every decision in some holes, the compiled bots' too.

Play pauses at every seat. A compiled bot first plays its turn on a copy of the holes, and its
moves are then read from the journal and made as a batch bot's would be.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final, NamedTuple

import numpy as np

from golfwidget.bots.raw_views import BY_NOBODY, Indices
from golfwidget.bots.views import Views
from golfwidget.engine.players import Twin
from golfwidget.engine.rules import Rules
from golfwidget.kernel.compiled import state
from golfwidget.kernel.compiled.results import Numbers
from golfwidget.kernel.compiled.runs import Memory
from golfwidget.kernel.holes import Holes, holes_of
from golfwidget.kernel.pauses import PausedPlay, Seating, move_codes
from golfwidget.kernel.rule_data import Record, form_of
from golfwidget.kernel.setup import NO_SWAPS, Setup
from golfwidget.kernel.simd.emit import WIDTH

MOST_HOLES: Final = state.SEATS * state.ROUNDS * WIDTH
"""The journal has room for one turn of this many."""


class Decided(NamedTuple):
    """Some views, and the index of the move that was made in each."""

    views: Views
    moves: Indices


def watch_holes(
    rules: Rules, bots: Sequence[Twin], seed: int, start: int, count: int
) -> tuple[Holes, list[Decided]]:
    """Do as `play_holes`, and also return the decisions, each hole's in their order."""
    decided: list[Decided] = []
    setup = Setup(rules, bots, seed)
    setup.paused_play = partial(_WatchedPlay, decided.append)
    return holes_of(setup, start, count), decided


class _WatchedPlay(PausedPlay):
    def __init__(
        self,
        note: Callable[[Decided], None],
        seating: Seating,
        memory: Memory,
        deals: range,
        results: Numbers,
    ) -> None:
        assert len(deals) <= MOST_HOLES, "the journal would overflow"
        super().__init__(seating, memory, deals, results)
        self._note, self._bots = note, self.plan["players"]["bot"]
        self._codes = self._bots.copy()
        self._bots[:] = state.BATCH
        dtype = form_of(self.rules).table.dtype
        self._table: Record = memory[: dtype.itemsize].view(dtype)[0]
        self._turns: Record = np.zeros(len(self.holes), self._table["journal"].dtype)
        self._opened: Record = None
        actions, slots = move_codes(self.rules)
        self._indices = np.zeros((state.NO_ACTION, state.SLOTS + 1), np.int64)
        self._indices[actions, slots] = range(len(actions))

    def open(self, picks: list[int]) -> None:
        # Random bots share their dice, so they must pick in the order of an unwatched run.
        seats = self.order_of_play() if state.BATCH in self._codes else range(self.rules.players)
        before, self._bots[:] = self.paused.copy(), self._codes
        for seat in seats if picks else ():
            if picks[seat] and self._codes[seat] != state.BATCH:
                self.make_compiled_picks(seat, picks[seat])
        self._opened = self.holes["cells"].copy()
        self._rewind(before)
        super().open(picks)

    def take_turn(self, seat: int, round_: int) -> None:
        if self._codes[seat] != state.BATCH:
            before, playing = self.paused.copy(), self.holes["live"].any(axis=1)
            self._bots[seat] = self._codes[seat]
            self.plan["keeps_journal"], self._table["n_entries"] = True, 0
            self.play_compiled_seats(NO_SWAPS)
            self._turns[playing] = self._table["journal"][: playing.sum()]
            self._rewind(before)
        super().take_turn(seat, round_)

    def choose(self, seat: int, views: Views) -> Indices:
        if self._codes[seat] == state.BATCH:
            moves = super().choose(seat, views[:])  # A copy, which the bot may change.
        else:
            moves = self._rehearsed(seat, views)
        self._note(Decided(views, moves))
        return moves

    def _rewind(self, before: Memory) -> None:
        """Take back all but the bots' rolls of their dice."""
        dice = self.holes["bot_random"].copy()
        self.paused[:], self._bots[:], self.plan["keeps_journal"] = before, state.BATCH, False
        self.holes["bot_random"] = dice

    def _rehearsed(self, seat: int, views: Views) -> Indices:
        block, lane = np.divmod((views.hole - self.deals.start) // self.deals.step, WIDTH)
        action, slot, flip = (self._turns[name][block, lane] for name in ("action", "slot", "flip"))
        match views.raw.stage[0]:  # The rows are all at one step of the turn.
            case state.OPENING:
                cells = self._opened[block, seat, : len(self.rules.slots), lane]
                slot = ((cells < state.UNSEEN) & (views.raw.seen[:, 0] == BY_NOBODY)).argmax(axis=1)
                action = state.PEEK if self.rules.opening == "peek" else state.FLIP
            case state.TURN:
                slot = np.where(action == state.FLIP, flip, state.NO_SLOT)
            case state.FLIP_DUE:
                action, slot = np.where(flip == state.NO_SLOT, state.PASS, state.FLIP), flip
            case _:
                action = np.where(slot == state.NO_SLOT, state.DUMP, state.PLACE)
        return np.asarray(self._indices[action, slot])
