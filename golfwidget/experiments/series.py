"""A seeded series of holes between bots, and playing several side by side on any executor.

A hole depends only on its series and its number, and batches are handed back in order, so neither
the executor nor the size of the batches changes a result.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Final, NamedTuple

import numpy as np

from golfwidget.display.host import ProgressBar
from golfwidget.engine.arguments import whole_number
from golfwidget.engine.hole import Hole
from golfwidget.engine.players import BotLike, Player, read_bot, read_seats
from golfwidget.engine.position import Position
from golfwidget.engine.rules import Rules, check_rules
from golfwidget.kernel.playouts import (
    Holes,
    deals,
    play_holes,
    prepare_holes,
    shuffler,
    watch_holes,
)
from golfwidget.kernel.threads import ExecutorLike, run_in_order, thread_count
from golfwidget.policies.batch import batch
from golfwidget.policies.views import Flags, Indices, RawViews, Views
from golfwidget.training import champion
from golfwidget.training.hole_rules import hole_rules

NOBODY: Final = -1
MAX_HOLES: Final = 1_000_000_000

# Short enough to stop promptly, and long enough to be worth sending to another machine.
_BATCH_SECONDS: Final = 0.2
_BATCH_BOT_SECONDS: Final = 1.0  # Play that pauses for a bot can be stopped at any turn.
_SHORTEST_SECONDS: Final = 1e-6  # A coarse clock may not have moved at all.
_LARGEST_BATCH: Final = 32_768
_FIRST_LEGAL: Final = read_bot(batch(lambda views: views.prefer()))


class DecisionBatch(NamedTuple):
    """Consecutive holes from number `start`, with each decision's view and move, in order."""

    start: int
    holes: Holes
    views: Views
    moves: Indices

    def only(self, wanted: Flags) -> DecisionBatch:
        """Keep some of the decisions."""
        return self._replace(views=self.views[wanted], moves=self.moves[wanted])


@dataclass(frozen=True, eq=False)
class HoleSeries:
    """Hole `k` depends on the seed and `k` alone, and seat `k % players` has its first turn."""

    rules: Rules
    players: tuple[Player, ...]
    seed: int

    @classmethod
    def seated(
        cls, rules: Rules | None, seats: Iterable[BotLike] | BotLike, seed: int
    ) -> HoleSeries:
        """Seat the bots, and the last again in any empty seat. The default game is Card Golf."""
        players = read_seats(seats, bots_only=True)
        rules = read_rules(rules, len(players))
        return cls(rules, read_seats(players, rules.players, bots_only=True), seed)

    @property
    def names(self) -> tuple[str, ...]:
        """Each seat's label."""
        return tuple(player.label for player in self.players)

    @property
    def in_kernel(self) -> bool:
        """Whether the kernel can play every seat. If not, the engine plays, in Python."""
        return all(player.in_kernel for player in self.players)

    @property
    def is_repeatable(self) -> bool:
        """Whether it is quick and safe to play again. A user's bot may keep state of its own."""
        return all(player.is_compiled for player in self.players)

    def prepare(self, n_holes: int) -> None:
        """Compile for a run this long, without calling any user's bot."""
        if self.in_kernel:
            bots = [player if player.built_in else _FIRST_LEGAL for player in self.players]
            prepare_holes(self.rules, bots, n_holes)
        else:
            deals(self.rules, self.seed, 0, 1)

    def play(self, start: int, count: int) -> Holes:
        """Play `count` holes, from number `start`."""
        if self.in_kernel:
            return play_holes(self.rules, self.players, self.seed, start, count)
        return self.play_in_python(start, count)

    def play_in_python(
        self, start: int, count: int, note: Callable[[int, Position, str], None] | None = None
    ) -> Holes:
        """Play holes on the engine. `note` is called with each move's hole, position and name."""
        rules, rows = self.rules, []
        # The kernel deals here too, so that Python bots meet the same cards as compiled ones.
        for number, deal in enumerate(deals(rules, self.seed, start, count), start):
            reshuffle = shuffler(rules, self.seed, number)
            hole = Hole(rules, self.players, deal, number % rules.players, reshuffle)
            bots = [bot.seeded(self.seed, number, seat) for seat, bot in enumerate(self.players)]
            while note and not hole.over:
                seat = hole.turn
                for move in map(str, bots[seat].checked_moves(hole.view(seat))):
                    note(number, hole.view(seat), move)
                    hole.play(move, seat)
            hole.play_out(bots)
            ended_by = NOBODY if hole.ended_by is None else hole.ended_by
            rows.append((*hole.scores, hole.turns_played, hole.first, ended_by))
        *scores, turns, first, ended = np.array(rows, np.int16).T
        return Holes(np.stack(scores).T, turns, first, ended)

    def decisions(self, n_holes: int) -> Iterator[DecisionBatch]:
        """Play the first holes, a batch at a time, and record every decision."""
        size = 8_192 if self.in_kernel else 100
        record = self._record_kernel if self.in_kernel else self._record_python
        for start in range(0, n_holes, size):
            yield record(start, min(size, n_holes - start))

    def _record_kernel(self, start: int, count: int) -> DecisionBatch:
        holes, decided = watch_holes(self.rules, self.players, self.seed, start, count)
        raw = RawViews._make(map(np.concatenate, zip(*(v.raw for v, _ in decided), strict=True)))
        moves = np.concatenate([moves for _, moves in decided])
        order = raw.hole.argsort(kind="stable")
        return DecisionBatch(start, holes, Views(self.rules, raw)[order], moves[order])

    def _record_python(self, start: int, count: int) -> DecisionBatch:
        decided: list[tuple[int, Position, str]] = []
        holes = self.play_in_python(start, count, lambda *decision: decided.append(decision))
        numbers, positions, moves = zip(*decided, strict=True)
        views = Views(self.rules, Views.of(positions).raw._replace(hole=np.array(numbers)))
        return DecisionBatch(start, holes, views, np.array(list(map(views.moves.index, moves))))


def read_rules(rules: Rules | None, seats: int = 2) -> Rules:
    """Return the rules, or without any, Card Golf for this many seats."""
    return Rules.card_golf(players=max(2, seats)) if rules is None else check_rules(rules)


def read_holes(n_holes: int | None, default: int) -> int:
    """Return the number of holes to play."""
    return whole_number("n_holes", default if n_holes is None else n_holes, 1, MAX_HOLES)


def teach_champion(all_series: Iterable[HoleSeries], *, progress: bool) -> None:
    """Let `champion` learn all the rules that are new to it, under one bar that shows at once."""
    seated = [s.rules for s in all_series if any(p.built_in == "champion" for p in s.players)]
    new = {hole_rules(rules): rules for rules in seated if not champion.is_learnt(rules)}
    what = "these rules" if len(new) == 1 else f"{len(new)} variants"
    label = (
        f"champion must first learn {what} (once; about half a minute{' each' * (len(new) > 1)})"
    )
    with ProgressBar(100 * len(new), "steps", label, wanted=progress, delay=0) as bar:

        def show(learnt: int, share: float) -> None:
            bar.advance(int(100 * (learnt + share)) - bar.done)

        for learnt, rules in enumerate(new.values()):
            show(learnt, 0)
            champion.player_for(rules, on_progress=partial(show, learnt))


def play_together(
    all_series: Sequence[HoleSeries], n_holes: int, executor: ExecutorLike | None = None
) -> Generator[tuple[int, Holes]]:
    """Yield a series' index and its next holes, going round the series with equal batches."""
    bots = [bot for series in all_series for bot in series.players]
    first_size = min(4_096 if bot.is_compiled else 1_024 if bot.is_batch else 1 for bot in bots)
    # Each call of a batch bot has a fixed cost, which would make small batches ever smaller.
    pauses = any(bot.is_batch for bot in bots)
    least, wanted_seconds = (first_size, _BATCH_BOT_SECONDS) if pauses else (1, _BATCH_SECONDS)
    seconds_a_hole = [0.0] * len(all_series)

    def jobs() -> Iterator[Callable[[], tuple[int, Holes, float]]]:
        start, count = 0, first_size
        while start < n_holes:
            count = min(count, n_holes - start)
            for index, series in enumerate(all_series):
                yield partial(_timed_batch, index, series, start, count)
            start += count
            if slowest := max(seconds_a_hole):
                count = max(least, min(int(wanted_seconds / slowest), 8 * count, _LARGEST_BATCH))

    # On this thread, compiling can be interrupted, and it fills the cache for local processes.
    for series in all_series:
        series.prepare(n_holes * len(all_series))
    threads = thread_count() if all(bot.likes_threads for bot in bots) else 1
    with closing(run_in_order(jobs(), executor, threads)) as batches:
        for index, holes, seconds in batches:
            seconds_a_hole[index] = seconds / len(holes.turns)
            yield index, holes


def _timed_batch(
    index: int, series: HoleSeries, start: int, count: int
) -> tuple[int, Holes, float]:
    # By the wall clock, a busy machine would keep a batch bot to small batches, which are slow.
    clock = time.thread_time if any(bot.is_batch for bot in series.players) else time.perf_counter
    began = clock()
    holes = series.play(start, count)
    return index, holes, max(clock() - began, _SHORTEST_SECONDS)
