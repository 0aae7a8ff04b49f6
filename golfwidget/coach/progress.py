"""Several games reviewed together: what is lost a hole, over time and by kind of decision."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Final

import numpy as np
import pandas as pd

from golfwidget.coach.grading import ANNOTATIONS
from golfwidget.coach.quiz import Quiz
from golfwidget.coach.reviewed import Review, quiz_of
from golfwidget.display.margins import mean_margin
from golfwidget.display.sheet import Words
from golfwidget.engine.errors import ArgumentError

if TYPE_CHECKING:
    import altair as alt

    from golfwidget.display.view import ChartView

_FEWEST_FOR_A_TREND: Final = 18  # holes
_MOST_LISTED: Final = 12


class Progress:
    """What `review` found in the finished holes of several games.

    Attributes:
        reviews: each game's `Review`, by its name, in the order of play.
        skipped: for each file or game that was left out, the reason.
        table: the rows of all their tables, after a column `game`.
        positions: for each row of the table, what the player knew.
    """

    def __init__(self, reviews: Mapping[str, Review], skipped: Mapping[str, str]) -> None:
        self.reviews = {name: each for name, each in reviews.items() if each.positions}
        idle = [name for name in reviews if name not in self.reviews]
        self.skipped = {**skipped, **dict.fromkeys(idle, "This player had no decision to make.")}
        if not self.reviews:
            raise ArgumentError(" ".join(["There is no game to review.", *self._left_out()]))
        self.table = _stacked({name: each.table for name, each in self.reviews.items()})
        self.positions = [one for each in self.reviews.values() for one in each.positions]

    @property
    def summary(self) -> pd.DataFrame:
        """A row per hole, in the order of play, in which `deal + luck + decisions` is its `net`."""
        return _stacked({name: each.summary for name, each in self.reviews.items()})

    @property
    def themes(self) -> pd.DataFrame:
        """A row per kind of decision, the costliest first. `mistakes` includes inaccuracies."""
        marked = self.table.assign(is_mistake=self.table["grade"].isin(list(ANNOTATIONS)))
        sums = marked.groupby("theme").agg(
            decisions=("loss", "size"), mistakes=("is_mistake", "sum"), loss=("loss", "sum")
        )
        sums["loss_a_hole"] = sums["loss"] / len(self.summary)
        return sums.sort_values("loss", ascending=False, kind="stable").reset_index()

    def puzzles(self, n: int = 10) -> Quiz:
        """A quiz of up to `n` of the inaccuracies, mistakes and blunders, the costliest first."""
        mistakes = [
            one._replace(story=f"{one.story} It is from {name}.")
            for name, each in self.reviews.items()
            for one in each.mistakes
        ]
        return quiz_of(mistakes, n)

    def chart(self) -> alt.VConcatChart:
        """The net points lost a hole, over time and by kind of decision."""
        from golfwidget.advice.output import footnoted
        from golfwidget.coach.progress_charts import progress_chart

        stand_ins = max((each.stand_ins for each in self.reviews.values()), key=len)
        return footnoted(progress_chart(self.summary, self.themes), stand_ins)

    def _headline(self) -> str:
        lost, games = self.summary["decisions"], len(self.reviews)
        holes = f"{len(lost)} hole{'s' * (len(lost) > 1)} of {games} game{'s' * (games > 1)}"
        return f"Decisions cost {lost.mean():.1f} net points a hole, over {holes}"

    def _trend(self) -> str:
        lost = self.summary["decisions"].to_numpy()
        if len(lost) < _FEWEST_FOR_A_TREND:
            return ""
        half = len(lost) // 2
        early, late = lost[:half], lost[-half:]
        margin = float(mean_margin(np.array(early.var(ddof=1) + late.var(ddof=1)), half))
        change = late.mean() - early.mean()
        reading = "you have improved" if change < 0 else "you have slipped"
        return (
            f"That was {early.mean():.1f} in the first {half} holes and {late.mean():.1f} in the "
            f"last {half}: {reading if abs(change) > margin else 'chance could explain the gap'}."
        )

    def _left_out(self) -> list[str]:
        lines = [f"Left out {name}: {reason}" for name, reason in self.skipped.items()]
        more = len(lines) - _MOST_LISTED
        return [*lines[:_MOST_LISTED], f"And {more} more."] if more > 0 else lines

    def _display_(self) -> ChartView:
        """The charts, over a list of what was left out. This is what marimo asks for."""
        from golfwidget.display.view import ChartView

        has_mistakes = any(each.mistakes for each in self.reviews.values())
        offer = "To try your costliest mistakes again, call .puzzles() on this review."
        return ChartView(
            self.chart(),
            above=[Words(self._headline(), "heading"), Words(self._trend())],
            below=[Words(offer * has_mistakes), *(Words(one, "small") for one in self._left_out())],
            text=repr(self),
        )

    def _repr_mimebundle_(self, **_: object) -> object:
        return self._display_()._repr_mimebundle_()

    def __repr__(self) -> str:
        return "\n".join([f"<Progress. {self._headline()}>", *self._left_out()])


def _stacked(tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(tables, names=["game"]).reset_index("game").reset_index(drop=True)
