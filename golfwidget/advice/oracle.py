"""The Oracle: plays every option of a position out many times, and ranks them."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Final

import numpy as np
import pandas as pd

from golfwidget.advice.estimates import Estimates
from golfwidget.advice.evaluation import Evaluator, evaluations
from golfwidget.advice.explanation import Narrator
from golfwidget.advice.question import GOALS, STRONG_BOT, Goal, OracleOptions, Question
from golfwidget.display.numbers import fixed
from golfwidget.display.result import Displayable
from golfwidget.engine.arguments import Seed, listed, one_of, switch, whole_number
from golfwidget.engine.errors import ArgumentError
from golfwidget.engine.moves import read_option, write_option
from golfwidget.engine.players import BotLike
from golfwidget.engine.position import Position

if TYPE_CHECKING:
    import altair as alt

    from golfwidget.display.result import Shown

CHANCE_PER_POINT: Final = 0.03
"""About what one net point does to the chance of winning an even hole."""

_UNSOUND_FROM: Final = 0.25  # points lost against `pro`
_SECOND_OPINION: Final = 8192  # playouts, at most


def oracle(
    position: Position,
    playouts: int | None = None,
    *,
    seed: Seed = None,
    opponents: BotLike | Sequence[BotLike] | None = None,
    you: BotLike | None = None,
    python: bool = False,
    by: Goal = "net",
    infer: bool = True,
    threads: int | None = None,
    keep_samples: bool = False,
    progress: bool = True,
) -> Advice:
    """Play each option to the end of the hole `playouts` times, on shared deals.

    >>> import golfwidget as gw
    >>> position = gw.Position(gw.Rules.card_golf(), ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"], pile="9")
    >>> gw.oracle(position, seed=1).best
    'take B2'

    Args:
        position: what the player to move knows.
        playouts: how often each option is played out. The default is 50,000, or fewer with slow
            bots or costly rules.
        seed: one seed gives one answer, on any CPU and with any number of threads.
        opponents: a bot, or a list with one for each opponent in turn order. By default a seated
            bot plays as itself, and `"pro"` plays for people, functions and the strongest bots.
        you: the bot that plays your later turns. The default is `"math"` against simple bots,
            and otherwise `"pro"`.
        python: play a plain function in `opponents` out, slowly, in place of `"pro"`.
        by: rank by mean `"net"` points, by the chance to `"win"` the hole, or the `"match"`.
        infer: deal opponents' private cards in the light of their moves, not uniformly.
        threads: the default is `GOLFWIDGET_THREADS`, else the cores that the process may use.
        keep_samples: keep every playout, for `advice.samples`.
        progress: show a bar once the call has taken two seconds.
    """
    options = OracleOptions(
        playouts, seed, opponents, you, python, by, infer, threads, keep_samples
    )
    return answer(Question(position, options), switch("progress", progress))


def answer(question: Question, progress: bool = False, playouts: int | None = None) -> Advice:
    """Run all of a question's playouts, or only the first so many."""
    evaluation = Evaluator(question).finish(playouts or question.playouts, bar=progress)
    return Advice(question, evaluation)


def stream(question: Question, stop: threading.Event | None = None) -> Iterator[Advice]:
    """Yield ever sharper advice, ending on `answer`'s unless `stop` is set first."""
    steps = evaluations(question, question.playouts, None, stop)
    return (Advice(question, step) for step in steps)


class Advice(Estimates, Displayable):
    """Every option of a position, played out and ranked. `gw.oracle` makes one."""

    @cached_property
    def why(self) -> str:
        """At most two sentences on why the best option beats the obvious one."""
        return Narrator(self).why()

    def breakdown(self, option: str | None = None) -> pd.DataFrame:
        """Split the best option's lead over `option`, or over the obvious one, into its parts.

        `points` are positive where the best option gains, and add up to `option`'s `gap`.
        """
        parts = Narrator(self).reason(*self._named([option] if option else [])).parts
        return pd.DataFrame({"part": list(parts), "points": np.array([*parts.values()], float)})

    @property
    def sound_move(self) -> str | None:
        """The best move against `pro`, if `best` only works against simple bots. It plays again."""
        return self._against_pro.best if self._against_pro else None

    @property
    def other_goals(self) -> str:
        """A sentence for each other goal that clearly has another best option. It plays again."""
        return " ".join(filter(None, map(Narrator(self).other_goal, self._for_other_goals)))

    @property
    def alternatives(self) -> list[str]:
        """The other moves that `notes` recommend."""
        others = [each for each in self._noted_goals if Narrator(self).other_goal(each)]
        return [each.best for each in (self._against_pro, *others) if each]

    def notes(self, names: Sequence[str] | None = None, discreet: bool = False) -> list[str]:
        """Name any sound move, and the best for other goals. The first call plays again."""
        narrator = Narrator(self, names, discreet)
        sound = [narrator.sound_move(self._against_pro)] if self._against_pro else []
        return [*sound, *filter(None, map(narrator.other_goal, self._noted_goals))]

    def ranked(self, by: Goal) -> Advice:
        """Return advice from the same deals for another goal: `"net"`, `"win"` or `"match"`.

        They are played again, because the best use of a drawn card depends on the goal.
        """
        goal = one_of("by", by, GOALS)
        return self if goal == self.by else self._again(self.playouts, True, by=goal)

    def extend(self, playouts: int) -> Advice:
        """Return new advice with this many more playouts, as if all had been asked for at once."""
        evaluation = Evaluator(self.question).finish(self._more(playouts), self._evaluation)
        return Advice(self.question, evaluation)

    def sharpening(self, playouts: int, stop: threading.Event | None = None) -> Iterator[Advice]:
        """Yield `extend(playouts)` step by step, until it is done or `stop` is set."""
        steps = evaluations(self.question, self._more(playouts), self._evaluation, stop)
        return (Advice(self.question, step) for step in steps)

    def only(self, options: Iterable[str]) -> Advice:
        """Return this advice without all other options, so that more playouts cost less."""
        asked = self.question
        question = Question(self.position, asked.options, asked.seated, among=options)
        rows = {name: at for at, name in enumerate(asked.mirrors) if name in question.mirrors}
        return Advice(question, self._evaluation.only(rows))

    def chart(self) -> alt.HConcatChart:
        """Draw a row for each option, best first: its net points and win rate, with margins."""
        from golfwidget.advice import charts

        return charts.footnoted(charts.ranking(self), Narrator(self).assumptions)

    def distribution_chart(self, *options: str) -> alt.VConcatChart:
        """Draw how the hole ends, in net points, after each of `options` or else the best."""
        from golfwidget.advice import charts

        chart = charts.distributions(self, self._named(options) or [self.best])
        return charts.footnoted(chart, Narrator(self).assumptions)

    def convergence_chart(self, *options: str) -> alt.LayerChart:
        """Draw the estimate and band of `options`, or of all, against the number of playouts."""
        from golfwidget.advice import charts

        rows = charts.convergence_rows(self, self._named(options) or list(self.mirrors))
        return charts.footnoted(charts.convergence_chart(rows, self.by), Narrator(self).assumptions)

    @cached_property
    def _against_pro(self) -> Advice | None:
        """Advice against `pro`, if it finds that this advice's best move is clearly unsound."""
        if not self.question.lineup.has_simple_opponent:
            return None
        playouts = min(self.question.playouts, _SECOND_OPINION)
        advice = self._again(playouts, you=STRONG_BOT, opponents=STRONG_BOT)
        row = advice.rows[self.best]
        loss = row.gap if row.by_points else row.behind / CHANCE_PER_POINT
        return advice if loss >= _UNSOUND_FROM and not row.close else None

    @cached_property
    def _for_other_goals(self) -> list[Advice]:
        # The match is a goal of its own only where it is not just this hole.
        is_match = self.position.holes_left or any(self.position.totals)
        goals = [goal for goal in (GOALS if is_match else GOALS[:2]) if goal != self.by]
        playouts = min(self.playouts, self.question.usual_playouts)
        return [self._again(playouts, by=goal) for goal in goals]

    @property
    def _noted_goals(self) -> list[Advice]:
        """With slow playouts, the other goals would keep the reader waiting twice as long again."""
        return self._for_other_goals if self.question.is_quick else []

    def _again(self, playouts: int, progress: bool = False, **changes: object) -> Advice:
        asked = self.question
        options = replace(asked.options, playouts=playouts, **changes)  # type: ignore[arg-type]
        return answer(Question(self.position, options, asked.seated), progress)

    def _named(self, options: Iterable[str]) -> list[str]:
        names = [write_option(read_option(option)) for option in options]
        if unknown := [name for name in names if name not in self.rows]:
            choices = listed(map(repr, self.rows))
            raise ArgumentError(f"{unknown[0]!r} is not an option here. Choose {choices}.")
        return names

    def _more(self, playouts: int) -> int:
        most = self.question.options.most_playouts - self.playouts
        return whole_number("The playouts to add", playouts, 1, most)

    def _parts(self) -> list[Shown]:
        from golfwidget.advice import charts, presenter

        view = presenter.present(self, notes=self.notes())
        view["assumptions"] = self._assumptions
        return presenter.around(view, charts.ranking(self))

    @property
    def _assumptions(self) -> str:
        how = " With python=True, the Oracle plays your own bot out."
        return Narrator(self).assumptions + how * self.question.lineup.has_unasked_function

    def __repr__(self) -> str:
        shown = [name for name in GOALS if name in self.table]
        columns = ["option", *(name + end for name in shown for end in ("", "_margin")), "tied"]
        figures = self.table[columns].to_string(index=False, float_format=lambda x: fixed(x, 3))
        heading = f"Advice from {self.playouts:,} playouts an option: {self.best}"
        return f"{heading}\n{figures}\n{self.why}\n{self._assumptions}"
