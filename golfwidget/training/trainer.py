"""`gw.train`: reads its arguments, runs a `Trainer`, and shows the learning curve as it grows."""

import sys
from contextlib import closing
from time import monotonic
from typing import Any, Final

from golfwidget.display.host import ProgressBar, host
from golfwidget.display.sheet import chart_drawing, sheet_drawing
from golfwidget.engine.arguments import Seed, quoted, read_seed, switch, whole_number
from golfwidget.engine.errors import ArgumentError
from golfwidget.engine.picture import png_bundle
from golfwidget.engine.players import BotLike, Player, read_bot
from golfwidget.engine.rules import Rules, check_rules
from golfwidget.kernel.threads import ExecutorLike
from golfwidget.training import champion
from golfwidget.training.learning import Trainer, usual_holes
from golfwidget.training.player import LearningCurve, TrainedPlayer

_MOST_HOLES: Final = 1_000_000_000
_TESTS: Final = 16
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
    trainer = Trainer(rules, n_holes, seed, rival, _read_start(start, rules))
    live, n_tests = _LiveCurve(trainer.curve.n_holes + n_holes, wanted=progress), 1
    try:
        live.follow(trainer.test())
        bar = ProgressBar(n_holes, "holes", "Training", wanted=progress)
        with bar, closing(trainer.run(executor)) as batches:
            for holes in batches:
                bar.advance(holes)
                # Tests come closer together at first, where the curve is steep.
                if trainer.done >= n_holes * min(n_tests / _TESTS, 1) ** 2:
                    live.follow(trainer.test())
                    n_tests += 1
    except KeyboardInterrupt:
        if not trainer.done:
            raise
        trainer.test()
        sys.stderr.write(
            f"Stopped after {trainer.done:,} of {n_holes:,} holes. The player keeps what it has "
            "learnt; to go on: gw.train(start=player).\n"
        )
    live.finish(trainer.curve)
    return trainer.player(f"trained against {rival.label}" if rival else "trained")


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


def _read_start(start: object, rules: Rules) -> TrainedPlayer | None:
    if start is None or isinstance(start, TrainedPlayer):
        return start
    if isinstance(start, str) and start.strip().lower() == "champion":
        return champion.nearest(rules)
    raise ArgumentError(
        f"start must be a trained player or 'champion', not {quoted(start)}. "
        "To go on from a file: start=gw.bots.load(path)."
    )


def _rules_of(start: TrainedPlayer) -> Rules:
    if start.learnt.extra and start.rules.extra is None:
        raise ArgumentError(
            "This player learnt a scoring function, which its file does not keep. "
            "Give the rules too: gw.train(rules, start=player)."
        )
    return start.rules
