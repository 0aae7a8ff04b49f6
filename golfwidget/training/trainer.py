"""`gw.train`: reads its arguments, runs a `Trainer`, and shows the learning curve as it grows."""

from __future__ import annotations

import sys
from contextlib import closing
from time import monotonic
from typing import Any, Final

from golfwidget.display.host import ProgressBar, host
from golfwidget.display.numbers import mean_margin
from golfwidget.display.sheet import chart_drawing, sheet_drawing
from golfwidget.engine.arguments import Seed, read_seed, shown, switch, whole_number
from golfwidget.engine.errors import ArgumentError
from golfwidget.engine.picture import png_bundle
from golfwidget.engine.players import BotLike, Player, read_bot
from golfwidget.engine.rules import Rules, check_rules
from golfwidget.kernel.playouts import play_holes
from golfwidget.kernel.threads import ExecutorLike
from golfwidget.training import champion
from golfwidget.training.hole_rules import hole_rules
from golfwidget.training.learning import Trainer, net_points, usual_holes
from golfwidget.training.player import CurvePoint, LearningCurve, TrainedPlayer

_MOST_HOLES: Final = 1_000_000_000
_TESTS: Final = 16
_LAST_TEST_LONGER: Final = 5
_SECONDS_BETWEEN_PICTURES: Final = 3


def train(
    rules: Rules | None = None,
    n_holes: int | None = None,
    *,
    seed: Seed = None,
    against: BotLike | None = None,
    start: TrainedPlayer | str | None = None,
    executor: ExecutorLike | None = None,
    progress: bool = True,
) -> TrainedPlayer:
    """Teach a new player some rules by self-play. An interrupt returns it as it then stands.

    Args:
        rules: by default those of `start`, or else Card Golf.
        n_holes: how many to learn from. The default takes about two minutes on two cores.
        seed: one seed gives one player on one machine.
        against: a built-in or batch bot for all other seats, to learn the best answer to it.
        start: a trained player or "champion" to go on from, even if it learnt other rules.
        executor: a Dask Client or a concurrent.futures one, to play the holes.
        progress: whether to show the learning curve and a progress bar.
    """
    if rules is None:
        rules = _rules_of(start) if isinstance(start, TrainedPlayer) else Rules.card_golf()
    rules, seed, progress = check_rules(rules), read_seed(seed), switch("progress", progress)
    n_holes = usual_holes(rules) if n_holes is None else n_holes
    n_holes = whole_number("n_holes", n_holes, 1, _MOST_HOLES)
    rival = None if against is None else _read_rival(against)
    earlier = None if start is None else _read_start(start, rules)

    trainer = Trainer(rules, n_holes, seed, rival, earlier.weights if earlier else None)
    tester = _Tester(trainer, rival or read_bot("pro"), seed + 1, earlier)
    live = _LiveCurve(tester.curve.n_holes + n_holes, wanted=progress)
    try:
        live.follow(tester.test())
        bar = ProgressBar(n_holes, "holes", "Training", wanted=progress)
        with bar, closing(trainer.run(executor)) as batches:
            for holes in batches:
                bar.advance(holes)
                if tester.is_due:
                    live.follow(tester.test())
    except KeyboardInterrupt:
        if not trainer.done:
            raise
        tester.test()
        sys.stderr.write(
            f"Stopped after {trainer.done:,} of {n_holes:,} holes. The player keeps what it has "
            "learnt; to go on: gw.train(start=player).\n"
        )
    live.finish(tester.curve)
    player = tester.player(f"trained against {rival.label}" if rival else "trained")
    player.rules = rules
    return player


class _Tester:
    """Measures the learning curve, at a table of the baseline bot on the same holes each time."""

    def __init__(
        self, trainer: Trainer, baseline: Player, seed: int, start: TrainedPlayer | None
    ) -> None:
        self._trainer, self._baseline, self._seed = trainer, baseline, seed
        self._learnt = hole_rules(trainer.rules)
        self._earlier = LearningCurve(0, baseline.label)
        # The starting player's curve goes on, if it measured the same thing.
        if start and (start.learnt, start.curve.baseline) == (self._learnt, baseline.label):
            self._earlier = start.curve
        self._points: list[CurvePoint] = []
        self._length = min(max(trainer.n_holes // 300, 200), 5_000)

    @property
    def curve(self) -> LearningCurve:
        before, name, points = self._earlier
        return LearningCurve(before + self._trainer.done, name, (*points, *self._points))

    @property
    def is_due(self) -> bool:
        """Tests come closer together at first, where the curve is steep."""
        share = min(len(self._points) / _TESTS, 1) ** 2
        return self._trainer.done >= share * self._trainer.n_holes

    def player(self, name: str) -> TrainedPlayer:
        return TrainedPlayer(name, self._learnt, self._trainer.weights, self.curve)

    def test(self) -> LearningCurve:
        trainer, rules = self._trainer, self._trainer.rules
        count = self._length * (_LAST_TEST_LONGER if trainer.done == trainer.n_holes else 1)
        others = [self._baseline] * (rules.players - 1)
        own, usual = (
            net_points(play_holes(rules, [first, *others], self._seed, 0, count).scores)[:, 0]
            for first in (read_bot(self.player("trained")), self._baseline)
        )
        margin = mean_margin(float((own - usual).var(ddof=1)), count)
        point = CurvePoint(self.curve.n_holes, float((own - usual).mean()), margin)
        self._points = [*(each for each in self._points if each.holes < point.holes), point]
        return self.curve


class _LiveCurve:
    """One output of a cell, which follows a curve. Outside a notebook it shows nothing.

    It is a picture until the end, because a page cannot fetch Vega from a busy kernel.
    """

    def __init__(self, planned: int, *, wanted: bool) -> None:
        self._planned, self._due = planned, 0.0
        self._is_seen = wanted and host() != "no kernel"
        self._output: Any = None

    def follow(self, curve: LearningCurve) -> None:
        """Show the curve so far, unless it has only just been shown."""
        if self._is_seen and host() != "unwatched" and monotonic() >= self._due:
            drawing = sheet_drawing([chart_drawing(curve.chart(self._planned).to_dict())])
            self._show(*png_bundle(drawing, alt=f"Learning curve after {curve}"))
            self._due = monotonic() + _SECONDS_BETWEEN_PICTURES

    def finish(self, curve: LearningCurve) -> None:
        """Leave the whole curve as a chart."""
        if self._is_seen and curve.points:
            from golfwidget.display.widget import ChartView

            view = ChartView(curve.chart(), text=f"Learning curve after {curve}")
            self._show(*view._repr_mimebundle_())

    def _show(self, data: object, metadata: object) -> None:
        from IPython.display import display

        if self._output is None:
            self._output = display(data, metadata=metadata, raw=True, display_id=True)  # type: ignore[no-untyped-call]
        else:
            self._output.update(data, metadata=metadata, raw=True)


def _read_rival(against: BotLike) -> Player:
    rival = read_bot(against)
    if not rival.in_kernel:
        raise ArgumentError(
            f"{rival.label!r} is too slow to train against. Use another built-in bot, a trained "
            "player, or a bot of your own that is written with gw.bots.batch."
        )
    return rival


def _read_start(start: object, rules: Rules) -> TrainedPlayer:
    if isinstance(start, TrainedPlayer):
        return start
    if isinstance(start, str) and start.strip().lower() == "champion":
        return champion.nearest(rules)
    raise ArgumentError(
        f"start must be a trained player or 'champion', not {shown(start)}. "
        "To go on from a file: start=gw.bots.load(path)."
    )


def _rules_of(start: TrainedPlayer) -> Rules:
    if start.learnt.extra and start.rules.extra is None:
        raise ArgumentError(
            "This player learnt a scoring function, which its file does not keep. "
            "Give the rules too: gw.train(rules, start=player)."
        )
    return start.rules
