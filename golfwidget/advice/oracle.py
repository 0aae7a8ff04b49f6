"""The Oracle: plays every option of a position out many times, and ranks them."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Final

import numpy as np
import pandas as pd

from golfwidget.advice import presenter
from golfwidget.advice.estimates import Estimates
from golfwidget.advice.evaluation import Evaluator
from golfwidget.advice.explanation import Narrator
from golfwidget.advice.question import (
    CHANCE_PER_POINT,
    GOALS,
    STRONG_BOT,
    Goal,
    Opponents,
    OracleOptions,
    Question,
    is_plain_function,
)
from golfwidget.display.numbers import fixed, point_scale
from golfwidget.display.result import Displayable
from golfwidget.engine.arguments import Seed, listed, one_of, switch, whole_number
from golfwidget.engine.errors import ArgumentError
from golfwidget.engine.moves import read_option, write_option
from golfwidget.engine.players import BotLike
from golfwidget.engine.position import Position

if TYPE_CHECKING:
    import altair as alt

    from golfwidget.display.result import Shown

_WORTH_A_NOTE: Final = 0.25  # points that the best option loses in a second opinion
_FIRST_LOOK: Final = 2048  # playouts, after which a second opinion drops the worse options
_PLAYOUTS_AGAINST_PRO: Final = 8192


def oracle(
    position: Position,
    playouts: int | None = None,
    *,
    seed: Seed = None,
    opponents: Opponents = None,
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
    sums = Evaluator(question).finish(playouts or question.playouts, None, progress)
    return Advice(question, sums)


def stream(question: Question) -> Iterator[Advice]:
    """Yield ever sharper advice, ending on `answer`'s."""
    for sums in Evaluator(question).advance(question.playouts, early=True):
        yield Advice(question, sums)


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
        return " ".join(map(Narrator(self).note, self._for_other_goals))

    @property
    def second_opinions(self) -> list[Advice]:
        """Advice that clearly prefers another move: against `pro`, or for another goal."""
        # With slow playouts, the other goals would keep the reader waiting too long.
        others = self._for_other_goals if self.question.is_quick else []
        return list(filter(None, [self._against_pro, *others]))

    def notes(self, names: Sequence[str] | None = None, discreet: bool = False) -> list[str]:
        """Return a sentence on each of the `second_opinions`. The first call plays again."""
        return list(map(Narrator(self, names, discreet).note, self.second_opinions))

    def ranked(self, by: Goal) -> Advice:
        """Return advice from the same deals for another goal: `"net"`, `"win"` or `"match"`.

        They are played again, because the best use of a drawn card depends on the goal.
        """
        goal = one_of("by", by, GOALS)
        return self if goal == self.by else answer(self._asked_again(self.playouts, by=goal), True)

    def extend(self, playouts: int, *, progress: bool = True) -> Advice:
        """Return new advice with this many more playouts, as if all had been asked for at once."""
        most = self.question.options.most_playouts - self.playouts
        more = whole_number("The playouts to add", playouts, 1, most)
        return Advice(self.question, Evaluator(self.question).finish(more, self._sums, progress))

    def sharpening(self, playouts: int) -> Iterator[Advice]:
        """Yield `extend(playouts)` step by step."""
        for sums in Evaluator(self.question).advance(playouts, self._sums, early=True):
            yield Advice(self.question, sums)

    def only(self, options: Collection[str]) -> Advice:
        """Return this advice without all other options, so that more playouts cost less."""
        fewer = self.question.only(options)
        rows = {name: at for at, name in enumerate(self.question.mirrors) if name in fewer.mirrors}
        return Advice(fewer, self._sums.only(rows))

    def chart(self) -> alt.HConcatChart:
        """Draw a row for each option, best first: its net points and win rate, with margins."""
        from golfwidget.advice import charts

        chart = charts.ranking_chart(charts.ranking_rows(self), self.by)
        return charts.footnoted(chart, Narrator(self).assumptions)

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
        if self.is_last_turn or not self.question.lineup.has_simple_opponent:
            return None
        playouts = min(self.question.playouts, _PLAYOUTS_AGAINST_PRO)
        question = self._asked_again(playouts, you=STRONG_BOT, opponents=STRONG_BOT)
        # Only this hole is in doubt, so the later ones need not be simulated anew.
        question.lineup.in_later_holes = self.question.lineup.in_later_holes
        return self._second_opinion(question)

    @cached_property
    def _for_other_goals(self) -> list[Advice]:
        # The match is a goal of its own only where it is not just this hole.
        is_match = self.position.holes_left or any(self.position.totals)
        goals = [goal for goal in (GOALS if is_match else GOALS[:2]) if goal != self.by]
        playouts = min(self.playouts, self.question.usual_playouts)
        opinions = [self._second_opinion(self._asked_again(playouts, by=goal)) for goal in goals]
        # A chance that is settled either way is no reason to name another move.
        return [o for o in opinions if o and (o.by == "net" or not o.rows[self.best].by_points)]

    def _second_opinion(self, question: Question) -> Advice | None:
        """Answer another question, if by that this advice's best option is clearly worse."""
        other = answer(question, playouts=min(question.playouts, _FIRST_LOOK))
        ranking = list(other.rows)
        other = other.only(ranking[: ranking.index(self.best) + 1])
        if len(other.mirrors) > 1 and other.playouts < question.playouts:
            other = other.extend(question.playouts - other.playouts, progress=False)
        row, scale = other.rows[self.best], point_scale(self.position.rules)
        loss = row.gap / scale if row.by_points else row.behind / CHANCE_PER_POINT
        return other if loss >= _WORTH_A_NOTE and not row.close else None

    def _asked_again(self, playouts: int, **changes: Any) -> Question:  # noqa: ANN401
        options = replace(self.question.options, playouts=playouts, **changes)
        return Question(self.position, options, self.question.seated)

    def _named(self, options: Iterable[str]) -> list[str]:
        names = [write_option(read_option(option)) for option in options]
        if unknown := [name for name in names if name not in self.rows]:
            choices = listed(map(repr, self.rows))
            raise ArgumentError(f"{unknown[0]!r} is not an option here. Choose {choices}.")
        return names

    def _parts(self) -> list[Shown]:
        from golfwidget.advice import charts

        view = presenter.present(self, notes=self.notes())
        view["assumptions"] = self._assumptions
        return presenter.around(view, charts.ranking_chart(view["ranking"]["rows"], self.by))

    @property
    def _assumptions(self) -> str:
        how = " With python=True, the Oracle plays your own bot out."
        could_play = any(is_plain_function(self.question.lineup.meant[g]) for g in self.stand_ins)
        return Narrator(self).assumptions + how * could_play

    def __repr__(self) -> str:
        shown = [name for name in GOALS if name in self.table]
        columns = ["option", *(name + end for name in shown for end in ("", "_margin")), "tied"]
        figures = self.table[columns].to_string(index=False, float_format=lambda x: fixed(x, 3))
        heading = f"Advice from {self.playouts:,} playouts an option: {self.best}"
        return f"{heading}\n{figures}\n{self.why}\n{self._assumptions}"
