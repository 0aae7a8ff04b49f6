"""The Oracle's answer."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Final

from golfwidget.advice import reasons, words
from golfwidget.advice.cast import PLAYOUTS_BY_ROUTE
from golfwidget.advice.figures import Figures
from golfwidget.advice.question import GOALS, Goal
from golfwidget.advice.run import Run
from golfwidget.engine.arguments import listed, one_of, whole_number
from golfwidget.engine.errors import ArgumentError
from golfwidget.engine.moves import read_option, write_option

if TYPE_CHECKING:
    import altair as alt

    from golfwidget.display.view import ChartView

PLAYOUTS: Final = PLAYOUTS_BY_ROUTE["compiled"]


class Advice(Figures):
    """Every option of a position, played out and ranked. `gw.oracle` makes one."""

    @cached_property
    def why(self) -> str:
        """One to three sentences on why the best option beats the next."""
        return reasons.why(self)

    @cached_property
    def other_goals(self) -> str:
        """A sentence for each other goal that clearly has another best option. It plays again."""
        goals = [goal for goal in words.goals_at_stake(self.position) if goal != self.by]
        others = (self._again(goal, min(self.playouts, self.usual_playouts)) for goal in goals)
        return words.dissent(self.best, list(others))

    def ranked(self, by: str) -> Advice:
        """Return advice from the same deals for another goal: `"net"`, `"win"` or `"match"`.

        They are played again, because the best use of a drawn card depends on the goal.
        """
        goal = one_of("by", by, GOALS)
        return self if goal == self.by else self._again(goal, self.playouts)

    def extend(self, playouts: int) -> Advice:
        """Return new advice with this many more playouts, as if all had been asked for at once."""
        more = self._more(playouts)
        return Advice(self._question, Run(self._question).finish(more, self._progress))

    def sharpening(self, playouts: int, stop: threading.Event | None = None) -> Iterator[Advice]:
        """Yield `extend(playouts)` step by step, until it is done or `stop` is set."""
        more = self._more(playouts)
        steps = Run(self._question, stop).advance(more, self._progress, early=True)
        return (Advice(self._question, progress) for progress in steps)

    def chart(self) -> alt.HConcatChart:
        """Draw a row for each option, best first: its net points and win rate, with margins."""
        from golfwidget.advice import output

        return output.footnoted(output.ranking(self), words.stand_ins(self))

    def distribution_chart(self, *options: str) -> alt.VConcatChart:
        """Draw how the hole ends, in net points, after each of `options` or else the best."""
        from golfwidget.advice import output

        chart = output.distributions(self, self._named(options) or [self.best])
        return output.footnoted(chart, words.stand_ins(self))

    def convergence_chart(self, *options: str) -> alt.LayerChart:
        """Draw the estimate and band of `options`, or of all, against the number of playouts."""
        from golfwidget.advice import output

        chart = output.convergence(self, self._named(options) or self._options)
        return output.footnoted(chart, words.stand_ins(self))

    def _again(self, goal: Goal, playouts: int) -> Advice:
        question = replace(self._question, by=goal)
        return Advice(question, Run(question).finish(playouts))

    def _named(self, options: tuple[str, ...]) -> list[str]:
        names = [write_option(read_option(option)) for option in options]
        if unknown := [name for name in names if name not in self._options]:
            choices = listed(map(repr, self._options))
            raise ArgumentError(f"{unknown[0]!r} is not an option here. Choose {choices}.")
        return names

    def _more(self, playouts: object) -> int:
        most = self._question.most_playouts - self.playouts
        return whole_number("The playouts to add", playouts, 1, most)

    def _display_(self) -> ChartView:
        """What marimo shows."""
        from golfwidget.advice import output

        # With slow bots, the other goals would make the reader wait twice as long again.
        return output.advice_output(self, self.other_goals if self.cast.route == "compiled" else "")

    def _repr_mimebundle_(self, **_: object) -> object:
        return self._display_()._repr_mimebundle_()

    def __repr__(self) -> str:
        shown = [name for name in GOALS if name in self.table]
        columns = ["option", *(name + end for name in shown for end in ("", "_margin")), "tied"]
        figures = self.table[columns].to_string(index=False, float_format="{:.3f}".format)
        heading = f"Advice from {self.playouts:,} playouts an option: {self.best}"
        return "\n".join(
            filter(None, [heading, figures, self.why, words.stand_ins(self, how=True)])
        )
