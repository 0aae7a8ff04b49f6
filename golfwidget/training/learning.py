"""Learning by self-play: batches of holes are played on any workers, and learnt from in order.

Each batch is played with the weights as they stood a fixed number of batches earlier, so neither
the workers nor their timing change the result.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial
from typing import Final

import numpy as np
import numpy.typing as npt

from golfwidget.display.numbers import mean_margin
from golfwidget.engine.players import Player, read_bot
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
from golfwidget.training.hole_rules import hole_rules
from golfwidget.training.player import CurvePoint, LearningCurve, TrainedPlayer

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
_LAST_TEST_LONGER: Final = 5


Examples = tuple[npt.NDArray[np.int16], Matrix, Points, Indices, Points]
"""A batch's decisions and results: the arguments of `network.learn` from `rows` to `results`."""


class Trainer:
    """One run of training. If it is stopped, calling `run` again goes on from there."""

    def __init__(
        self,
        rules: Rules,
        n_holes: int,
        seed: int,
        rival: Player | None,
        start: TrainedPlayer | None,
    ) -> None:
        self.n_holes, self.done = n_holes, 0
        self._rules, self._seed, self._rival = rules, seed, rival
        self._learnt, self._baseline = hole_rules(rules), rival or read_bot("pro")
        self.curve = LearningCurve(0, self._baseline.label)
        # The starting player's curve goes on, if it measured the same thing.
        if start and (start.learnt, start.curve.baseline) == (self._learnt, self._baseline.label):
            self.curve = start.curve
        self._rate = _FURTHER_RATE if start else _FRESH_RATE
        self._latest = aligned(start.weights if start else _fresh_weights(seed))
        self._averaged = self._latest.copy()  # The recent weights' mean plays better than they do.
        self._squares, self._steps = aligned(0 * self._latest), np.zeros(N_ROWS, np.int64)
        largest = _SLOTS_A_BATCH // (len(rules.slots) * (1 if rival else rules.players))
        self._batch_size = min(max(n_holes // _FEWEST_BATCHES, _SMALLEST_BATCH), largest)
        self._unlearnt: deque[Callable[[], Examples]] = deque()

    def player(self, name: str) -> TrainedPlayer:
        """Return the player as it stands."""
        return TrainedPlayer(name, self._learnt, self._averaged, self.curve)

    def run(self, executor: ExecutorLike | None = None) -> Generator[int]:
        """Learn, and yield the number of holes in each batch."""
        threads = min(thread_count(), _BATCHES_AT_ONCE)
        with closing(run_in_order(self._jobs(), executor, threads, _BATCHES_AT_ONCE)) as batches:
            yield from map(self._learn, batches)

    def test(self) -> LearningCurve:
        """Add a point to the curve. Every test plays the same holes, and the last some more."""
        if any(point.holes == self.curve.n_holes for point in self.curve.points):
            return self.curve
        count = min(max(self.n_holes // 300, 200), 5_000)
        count *= _LAST_TEST_LONGER if self.done == self.n_holes else 1
        rules, others = self._rules, [self._baseline] * (self._rules.players - 1)
        own, usual = (
            net_points(play_holes(rules, [first, *others], self._seed + 1, 0, count).scores)[:, 0]
            for first in (read_bot(self.player("trained")), self._baseline)
        )
        margin = mean_margin(float((own - usual).var(ddof=1)), count)
        point = CurvePoint(self.curve.n_holes, float((own - usual).mean()), margin)
        self.curve = self.curve._replace(points=(*self.curve.points, point))
        return self.curve

    def _jobs(self) -> Iterator[Callable[[], Examples]]:
        # Batches that a stopped run had begun are played again, with the weights that they had.
        start = self.done + len(self._unlearnt) * self._batch_size
        yield from list(self._unlearnt)
        for first in range(start, self.n_holes, self._batch_size):
            holes = range(first, min(first + self._batch_size, self.n_holes))
            job = partial(_play, self._rules, aligned(self._latest), self._rival, self._seed, holes)
            self._unlearnt.append(job)
            yield job

    def _learn(self, examples: Examples) -> int:
        count = min(self._batch_size, self.n_holes - self.done)
        rate = self._rate * (1 - self.done / self.n_holes)
        self._unlearnt.popleft()
        self.done += count
        self.curve = self.curve._replace(n_holes=self.curve.n_holes + count)
        decay = _TRACE_DECAY_WITH_SECRETS if self._rules.has_private_cards else _TRACE_DECAY
        network.learn(self._latest, self._squares, self._steps, *examples, rate, decay)
        newest = np.float32(min(count / (_SMOOTHING * self.done), 1))
        self._averaged = self._averaged + newest * (self._latest - self._averaged)
        return count


def usual_holes(rules: Rules) -> int:
    """Return how many holes take about four minutes of one core, to two figures."""
    work = rules.players**1.25 * max(len(rules.slots), 6) ** 2
    return int(float(f"{_USUAL_WORK / work:.2g}"))


def _fresh_weights(seed: int) -> Matrix:
    """Start the inputs' rows at 0, so that a rare one adds no noise, and an unused one no bytes."""
    random, weights = np.random.default_rng(seed), np.zeros((N_ROWS, WIDTH), np.float32)
    weights[network.BIAS] = random.uniform(0, 0.2, WIDTH)
    weights[network.SECOND : network.OUTPUTS] = random.normal(0, 0.12, (network.UNITS, WIDTH))
    outputs = weights[network.OUTPUTS : network.SHORTCUTS]
    outputs[:, : network.UNITS] = random.normal(0, 0.15, network.UNITS)
    return weights


def _play(rules: Rules, weights: Matrix, rival: Player | None, seed: int, holes: range) -> Examples:
    """Play some numbered holes with these weights, in all seats or against a rival."""
    learner = _ExploringBot(weights, np.random.default_rng([seed, holes.start]))
    if rival is None:
        # All seats are alike, so seat 0 can always go first, and all holes move in step.
        scores = holes_led_by(0, rules, [learner] * rules.players, seed, holes)[SCORES:].T
    else:
        seats = [Player("learner", learner), *[rival] * (rules.players - 1)]
        scores = play_holes(rules, seats, seed, holes.start, len(holes)).scores
    # Line the decisions up, each player's from its last to its first.
    players = np.concatenate(learner.players) - holes.start * rules.players
    order = np.argsort(players, kind="stable")[::-1].copy()
    is_last = np.diff(players[order], prepend=-1) != 0
    results = np.where(is_last, net_points(scores).take(players[order]) / point_unit(rules), np.nan)
    notes = np.concatenate([each.notes for each in learner.evaluations])
    width = int(notes[:, network.N_INPUTS].max())
    rows = np.concatenate([each.rows[:, :width] for each in learner.evaluations])
    amounts = np.concatenate([each.amounts[:, :width] for each in learner.evaluations])
    return rows, amounts, notes, order, results


def net_points(scores: npt.NDArray[np.int16]) -> Points:
    """Return each seat's score less the lowest of the others', for `scores[hole, seat]`."""
    lowest, second = np.sort(scores, axis=1).T[:2, :, None].astype(float)
    return np.ascontiguousarray(scores - np.where(scores == lowest, second, lowest))


class _ExploringBot(BatchBot):
    """Plays by the weights but sometimes explores, and records its decisions."""

    def __init__(self, weights: Matrix, random: np.random.Generator) -> None:
        self._weights, self._random = weights, random
        self.evaluations: list[Evaluation] = []
        self.players: list[Indices] = []  # For each decision, a number for its hole and seat.

    def choose(self, views: Views) -> Indices:
        return self.choose_ahead(views)[0, :]

    def choose_ahead(self, views: Views) -> Indices:
        chances = self._random.random(len(views)) / _EXPLORING
        noise = np.where(chances < 1, chances * 2**31, 0).astype(np.int64)
        self.evaluations.append(evaluate(hole_rules(views.rules), self._weights, views, noise))
        self.players.append(views.hole * views.rules.players + views.seat)
        return self.evaluations[-1].choices
