"""`gw.train`: reading its arguments, and measuring the player as it learns."""

from __future__ import annotations

import sys
from contextlib import closing
from typing import Final

from golfwidget.display.host import ProgressBar
from golfwidget.display.margins import mean_margin
from golfwidget.engine.arguments import read_seed, shown, switch, whole_number
from golfwidget.engine.errors import ArgumentError
from golfwidget.engine.players import Bot, Player, Twin, read_bot
from golfwidget.engine.rules import Rules, check_rules
from golfwidget.kernel.holes import play_holes
from golfwidget.training import champion
from golfwidget.training.course import Course, usual_holes
from golfwidget.training.curve import Curve, LiveCurve, Point
from golfwidget.training.files import Contents
from golfwidget.training.player import TrainedPlayer
from golfwidget.training.practice import net_points
from golfwidget.training.variant import variant_of

_MOST_HOLES: Final = 1_000_000_000
_TESTS: Final = 16
_LAST_TEST_LONGER: Final = 5


def train(
    rules: Rules | None = None,
    n_holes: int | None = None,
    *,
    seed: int | str | None = None,
    against: str | Bot | Player | None = None,
    start: TrainedPlayer | str | None = None,
    executor: object = None,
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
        rules = start.rules if isinstance(start, TrainedPlayer) else Rules.card_golf()
        _check_nothing_is_lost(start, rules)
    rules, seed, progress = check_rules(rules), read_seed(seed), switch("progress", progress)
    n_holes = usual_holes(rules) if n_holes is None else n_holes
    n_holes = whole_number("n_holes", n_holes, 1, _MOST_HOLES)
    yardstick, begun = read_bot("pro" if against is None else against), _read_start(start, rules)
    twin = _twin(yardstick)
    rival, weights = None if against is None else twin, begun and begun.weights
    course = Course(rules, n_holes, seed, rival, weights)
    name = "trained" if against is None else f"trained against {yardstick.label}"
    examiner = _Examiner(course, twin, seed + 1, _curve_so_far(begun, rules, yardstick.label))
    live = LiveCurve(examiner.curve.n_holes + n_holes, wanted=progress)
    try:
        live.follow(examiner.test())
        bar = ProgressBar(n_holes, "holes", "Training", wanted=progress)
        with bar, closing(course.run(executor)) as batches:
            for holes in batches:
                bar.advance(holes)
                if examiner.is_due:
                    live.follow(examiner.test())
    except KeyboardInterrupt:
        if not course.done:
            raise
        examiner.test()
        sys.stderr.write(
            f"Stopped after {course.done:,} of {n_holes:,} holes. The player keeps what it has "
            "learnt; to go on: gw.train(start=player).\n"
        )
    live.finish(examiner.curve)
    return TrainedPlayer(examiner.contents, name, rules)


class _Examiner:
    """Seats the learner at a table of the yardstick, on the same fresh holes each time."""

    def __init__(self, course: Course, yardstick: Twin, seed: int, earlier: Curve) -> None:
        self._course, self._yardstick, self._seed, self._earlier = course, yardstick, seed, earlier
        self._points: list[Point] = []
        self._length = min(max(course.n_holes // 300, 200), 5_000)

    @property
    def curve(self) -> Curve:
        before, name, points = self._earlier
        return Curve(before + self._course.done, name, (*points, *self._points))

    @property
    def contents(self) -> Contents:
        return Contents(variant_of(self._course.rules), self._course.weights, self.curve)

    @property
    def is_due(self) -> bool:
        """Tests come closer together at first, where the curve is steep."""
        share = min(len(self._points) / _TESTS, 1) ** 2
        return self._course.done >= share * self._course.n_holes

    def test(self) -> Curve:
        course, rules = self._course, self._course.rules
        count = self._length * (_LAST_TEST_LONGER if course.done == course.n_holes else 1)
        others = [self._yardstick] * (rules.players - 1)
        own, par = (
            net_points(play_holes(rules, [first, *others], self._seed, 0, count).scores)[:, 0]
            for first in (TrainedPlayer(self.contents, "trained"), self._yardstick)
        )
        margin = mean_margin(float((own - par).var(ddof=1)), count)
        figures = round(float((own - par).mean()), 4), round(margin, 4)
        point = Point(self.curve.n_holes, *figures)
        self._points = [*(each for each in self._points if each.holes < point.holes), point]
        return self.curve


def _twin(rival: Player) -> Twin:
    if rival.twin is None:
        raise ArgumentError(
            f"{rival.label!r} is too slow to train against. Use another built-in bot, a trained "
            "player, or a bot of your own that is written with gw.bots.batch."
        )
    return rival.twin


def _read_start(start: object, rules: Rules) -> Contents | None:
    if start is None:
        return None
    if isinstance(start, TrainedPlayer):
        return start.contents
    if isinstance(start, str) and start.strip().lower() == "champion":
        return champion.nearest(rules).contents
    raise ArgumentError(
        f"start must be a trained player or 'champion', not {shown(start)}. "
        "To go on from a file: start=gw.bots.load(path)."
    )


def _check_nothing_is_lost(start: object, rules: Rules) -> None:
    if isinstance(start, TrainedPlayer) and start.contents.variant.extra and rules.extra is None:
        raise ArgumentError(
            "This player learnt a scoring function, which its file does not keep. "
            "Give the rules too: gw.train(rules, start=player)."
        )


def _curve_so_far(begun: Contents | None, rules: Rules, yardstick: str) -> Curve:
    """Go on with the starting player's curve, if it measures the same thing."""
    if begun and (begun.variant, begun.curve.yardstick) == (variant_of(rules), yardstick):
        return begun.curve
    return Curve(0, yardstick)
