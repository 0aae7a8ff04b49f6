"""Learning by self-play: batches of holes are played on any workers, and learnt from in order.

Each batch is played with the weights as they stood a fixed number of batches earlier, so neither
the workers nor their timing change the result.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from typing import Final, NamedTuple

import numpy as np
import numpy.typing as npt

from golfwidget.engine.players import Player
from golfwidget.engine.rules import Rules
from golfwidget.kernel.compiled.state import SCORES
from golfwidget.kernel.playouts import holes_led_by, play_holes
from golfwidget.kernel.threads import ExecutorLike, run_in_order, thread_count
from golfwidget.policies.batch import BatchBot
from golfwidget.policies.views import Indices, Points, Views
from golfwidget.training import network
from golfwidget.training.evaluator import Evaluation, evaluate, point_unit
from golfwidget.training.features import N_ROWS
from golfwidget.training.floats import WIDTH, Matrix, aligned

_BATCHES_AT_ONCE: Final = 4
_EXPLORING: Final = 0.1  # the share of decisions in which a good move is chosen at random
# The learning rates at the start of a run, from new weights and from trained ones. They fall to 0.
_FRESH_RATE: Final = 1.5e-3
_FURTHER_RATE: Final = 6e-4
# TD's λ: how far learning goes by the hole's result, rather than by the next estimate.
_TRACE_DECAY: Final = 0.5
_TRACE_DECAY_WITH_SECRETS: Final = 0.8
_SLOTS_A_BATCH: Final = 24_000  # A hole has about as many turns as slots.
_FEWEST_BATCHES: Final = 60
_SMALLEST_BATCH: Final = 32
_SMOOTHING: Final = 0.02  # the share of the run over which the weights are averaged
_USUAL_WORK: Final = 8.6e7


class Trainer:
    """One run of training. If it is stopped, calling `run` again goes on from there.

    Attributes:
        done: How many of the `n_holes` have been learnt from.
        weights: The average of the recent weights, which plays better than the latest do.
    """

    def __init__(
        self, rules: Rules, n_holes: int, seed: int, rival: Player | None, start: Matrix | None
    ) -> None:
        self.rules, self.n_holes, self.done = rules, n_holes, 0
        self._seed, self._rival = seed, rival
        self._rate = _FRESH_RATE if start is None else _FURTHER_RATE
        self._latest = aligned(_fresh_weights(seed) if start is None else start)
        self.weights = self._latest.copy()
        self._squares, self._steps = aligned(0 * self._latest), np.zeros(N_ROWS, np.int64)
        largest = _SLOTS_A_BATCH // (len(rules.slots) * (1 if rival else rules.players))
        self._batch_size = min(max(n_holes // _FEWEST_BATCHES, _SMALLEST_BATCH), largest)
        self._unlearnt: deque[SelfPlayBatch] = deque()

    def run(self, executor: ExecutorLike | None = None) -> Generator[int]:
        """Learn, and yield the number of holes in each batch."""
        threads = min(thread_count(), _BATCHES_AT_ONCE)
        with closing(run_in_order(self._jobs(), executor, threads, _BATCHES_AT_ONCE)) as batches:
            yield from map(self._learn, batches)

    def _jobs(self) -> Iterator[Callable[[], Examples]]:
        # Batches that a stopped run had begun are played again, with the weights that they had.
        start = self._unlearnt[-1].holes.stop if self._unlearnt else self.done
        yield from [batch.play for batch in self._unlearnt]
        for first in range(start, self.n_holes, self._batch_size):
            holes = range(first, min(first + self._batch_size, self.n_holes))
            batch = SelfPlayBatch(self.rules, aligned(self._latest), self._rival, self._seed, holes)
            self._unlearnt.append(batch)
            yield batch.play

    def _learn(self, examples: Examples) -> int:
        holes = self._unlearnt.popleft().holes
        self.done = holes.stop
        rate = self._rate * (1 - holes.start / self.n_holes)
        decay = _TRACE_DECAY_WITH_SECRETS if self.rules.has_private_cards else _TRACE_DECAY
        network.learn(self._latest, self._squares, self._steps, *examples, rate, decay)
        newest = min(len(holes) / (_SMOOTHING * self.done), 1)
        self.weights = self.weights + np.float32(newest) * (self._latest - self.weights)
        return len(holes)


def usual_holes(rules: Rules) -> int:
    """Return how many holes take about four minutes of one core, to two figures."""
    work = rules.players**1.25 * max(len(rules.slots), 6) ** 2
    return int(float(f"{_USUAL_WORK / work:.2g}"))


def _fresh_weights(seed: int) -> Matrix:
    """Start the inputs' rows at 0, so that a rare one adds no noise, and an unused one no bytes."""
    random, weights = np.random.default_rng(seed), np.zeros((N_ROWS, WIDTH), np.float32)
    weights[network.BIAS] = random.uniform(0, 0.2, WIDTH)
    weights[network.SECOND : network.OUTPUTS] = random.normal(0, 0.12, (network.UNITS, WIDTH))
    weights[network.OUTPUTS : network.SHORTCUTS, : network.UNITS] = random.normal(
        0, 0.15, network.UNITS
    )
    return weights


class Examples(NamedTuple):
    """A batch's decisions and their results, as `network.learn` takes them."""

    rows: npt.NDArray[np.int16]
    amounts: Matrix
    notes: Points
    order: Indices
    results: Points


class SelfPlayBatch(NamedTuple):
    """Some numbered holes to be played with these weights, in all seats or against a rival."""

    rules: Rules
    weights: Matrix
    rival: Player | None
    seed: int
    holes: range

    def play(self) -> Examples:
        """Play the holes, and return the learner's decisions."""
        rules, holes, learner = self.rules, self.holes, _ExploringBot(self)
        if self.rival is None:
            # All seats are alike, so seat 0 can always go first, and all holes move in step.
            results = holes_led_by(0, rules, [learner] * rules.players, self.seed, holes)
            scores = results[SCORES:].T
        else:
            seats = [Player("learner", learner), *[self.rival] * (rules.players - 1)]
            scores = play_holes(rules, seats, self.seed, holes.start, len(holes)).scores
        return learner.examples(net_points(scores))


def net_points(scores: npt.NDArray[np.int16]) -> Points:
    """Return each seat's score less the lowest of the others', for `scores[hole, seat]`."""
    lowest, second = np.sort(scores, axis=1).T[:2, :, None].astype(float)
    return np.ascontiguousarray(scores - np.where(scores == lowest, second, lowest))


class _ExploringBot(BatchBot):
    """Plays by the weights but sometimes explores, and records its decisions."""

    def __init__(self, batch: SelfPlayBatch) -> None:
        self._batch = batch
        self._random = np.random.default_rng([batch.seed, batch.holes.start])
        self._evaluations: list[Evaluation] = []
        self._players: list[Indices] = []  # For each decision, a number for its hole and seat.

    def choose(self, views: Views) -> Indices:
        return self.choose_ahead(views)[0, :]

    def choose_ahead(self, views: Views) -> Indices:
        chances = self._random.random(len(views)) / _EXPLORING
        noise = np.where(chances < 1, chances * 2**31, 0).astype(np.int64)
        self._evaluations.append(evaluate(self._batch.rules, self._batch.weights, views, noise))
        hole = views.hole - self._batch.holes.start
        self._players.append(hole * views.rules.players + views.seat)
        return self._evaluations[-1].choices

    def examples(self, nets: Points) -> Examples:
        """Line the decisions up, each player's from its last to its first."""
        players = np.concatenate(self._players)
        order = np.argsort(players, kind="stable")[::-1].copy()
        is_last = np.diff(players[order], prepend=-1) != 0
        notes = np.concatenate([each.notes for each in self._evaluations])
        width = int(notes[:, network.N_INPUTS].max())
        return Examples(
            np.concatenate([each.rows[:, :width] for each in self._evaluations]),
            np.concatenate([each.amounts[:, :width] for each in self._evaluations]),
            notes,
            order,
            np.where(is_last, nets.take(players[order]) / point_unit(self._batch.rules), np.nan),
        )
