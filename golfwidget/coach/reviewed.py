"""A game gone over, decision by decision."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

import pandas as pd

from golfwidget.coach.grading import ANNOTATIONS, GRADES, Judgement
from golfwidget.coach.puzzle import Puzzle
from golfwidget.coach.quiz import Quiz
from golfwidget.coach.themes import theme_of
from golfwidget.display.numerals import points_text
from golfwidget.display.sheet import Columns, Words
from golfwidget.engine.arguments import listed, whole_number
from golfwidget.engine.errors import ArgumentError
from golfwidget.engine.position import Position

if TYPE_CHECKING:
    import altair as alt

    from golfwidget.display.view import ChartView

_COLUMNS = {
    "hole": int,
    "round": int,
    "played": str,
    "best": str,
    "loss": float,
    "loss_margin": float,
    "grade": str,
    "expected": float,
    "luck": float,
    "why": str,
    "theme": str,
}
_SUMS = ["deal", "luck", "decisions", "net"]
_LISTED = ("hole", "round", "played", "best", "grade")
_MOST_FAULTS = 10
_MOST_EXPLAINED = 3
_OFFER = "To try your mistakes again, call .puzzles() on this review."


class Mistake(NamedTuple):
    """A decision that was marked down, and the keywords with which the Oracle was asked."""

    size: float
    position: Position
    theme: str
    story: str
    keywords: Mapping[str, Any]


def quiz_of(mistakes: Iterable[Mistake], n: object) -> Quiz:
    """Pose the `n` costliest of these mistakes again."""
    worst = sorted(mistakes, key=lambda each: -each.size)[: whole_number("n", n, 1, 1000)]
    if not worst:
        raise ArgumentError("There is no mistake to practise. For fresh puzzles, try gw.puzzles().")
    puzzles = [Puzzle(each.position, note=each.story, **each.keywords) for each in worst]
    for puzzle, mistake in zip(puzzles, worst, strict=True):
        puzzle.theme = mistake.theme
    return Quiz(puzzles)


class Review:
    """What `review` found in one game.

    Attributes:
        table: a row per decision. `expected` is the net points to expect from the best option,
            `loss` what the option played gave away, and `luck` how far the cards and the other
            players then moved that, up to the next decision or the end of the hole. `why`
            gives the Oracle's reasons for the best option, and `theme` the kind of decision.
        positions: for each row of the table, what the player knew.
        stand_ins: a sentence on any bot that stood in for a player in the playouts.
    """

    def __init__(
        self,
        judgements: Iterable[Judgement],
        results: Mapping[int, int],
        keywords: Mapping[str, Any] | None = None,
    ) -> None:
        judged = list(judgements)
        self._results = dict(results)
        sizes = {row: each.cost.size for row, each in enumerate(judged) if each.cost.size}
        self._faults = sorted(sizes, key=lambda row: -sizes[row])
        self.positions: list[Position] = [each.decision.position for each in judged]
        rows = [self._row(*pair) for pair in zip(judged, [*judged[1:], None], strict=False)]
        self.table = pd.DataFrame(rows, columns=list(_COLUMNS)).astype(_COLUMNS)
        self.stand_ins = max((each.stand_ins() for each in judged), key=len, default="")
        self.mistakes = [
            Mistake(each.cost.size, each.decision.position, theme, _story(each), keywords or {})
            for each, theme in zip(judged, self.table["theme"], strict=True)
            if each.cost.grade in ANNOTATIONS
        ]

    @property
    def summary(self) -> pd.DataFrame:
        """A row per finished hole, in which `deal + luck + decisions` is its `net` points."""
        rows = [
            (hole, part["expected"].iloc[0], part["luck"].sum(), part["loss"].sum(), net)
            for hole, net in self._results.items()
            if len(part := self.table[self.table["hole"] == hole])
        ]
        return pd.DataFrame(rows, columns=["hole", *_SUMS])

    def puzzles(self, n: int = 10) -> Quiz:
        """A quiz of up to `n` of the inaccuracies, mistakes and blunders, the costliest first."""
        return quiz_of(self.mistakes, n)

    def chart(self, hole: int | None = None) -> alt.LayerChart | alt.FacetChart:
        """Expected net points through one hole, or through each, split into luck and decisions."""
        from golfwidget.advice.output import footnoted

        return footnoted(self._chart(hole), self.stand_ins)

    def _chart(self, hole: int | None = None) -> alt.LayerChart | alt.FacetChart:
        from golfwidget.coach.charts import review_chart

        holes = self.table["hole"].unique().tolist()
        if not holes:
            raise ArgumentError("There is nothing to draw: this seat has made no decision yet.")
        if hole is None:
            return review_chart(self.table)
        if (number := whole_number("hole", hole, 1, 99)) not in holes:
            raise ArgumentError(f"Hole {number} has no decision to draw. Try {listed(holes)}.")
        return review_chart(self.table[self.table["hole"] == number])

    def _row(self, judgement: Judgement, following: Judgement | None) -> tuple[Any, ...]:
        decision, cost, expected = judgement.decision, judgement.cost, judgement.expected
        if following and following.decision.hole == decision.hole:
            then = following.expected
        else:
            then = self._results.get(decision.hole, float("nan"))
        choice = (decision.hole, decision.position.round, decision.played, judgement.best)
        luck, why = then - expected - cost.loss, judgement.why(decision.played)
        return (*choice, cost.loss, cost.margin, cost.grade, expected, luck, why, _theme(judgement))

    def _display_(self) -> ChartView | str:
        """The chart, over the costliest decisions. This is what marimo asks for."""
        from golfwidget.display.view import ChartView

        if not self.positions:
            return repr(self)
        table = self.table
        counts = ", ".join(f"{grade} {(table['grade'] == grade).sum()}" for grade in GRADES)
        lost = Words(f"Decisions cost {table['loss'].sum():.1f} net points", "heading")
        faults = table.loc[self._faults[:_MOST_FAULTS]].to_dict("index")
        rows = [
            [index, *(row[name] for name in _LISTED), points_text(row["loss"], row["loss_margin"])]
            for index, row in faults.items()
        ]
        listing = Columns(["Row", *map(str.title, _LISTED), "Loss"], rows)
        whys = [Words(f"Row {at}, “{row['best']}”: {row['why']}") for at, row in faults.items()]
        offer = _OFFER if self.mistakes else ""
        small = Words(f"{offer} {self.stand_ins}", "small")
        return ChartView(
            self._chart(),
            above=[lost, Words(f"Grades: {counts}.")],
            below=[listing, *whys[:_MOST_EXPLAINED], small] if rows else [small],
            text=repr(self),
        )

    def _repr_mimebundle_(self, **_: object) -> object:
        view = self._display_()
        return None if isinstance(view, str) else view._repr_mimebundle_()

    def __repr__(self) -> str:
        lost = self.table["loss"].sum()
        summary = f"<Review of {len(self.table)} decision(s): {lost:.1f} net points lost>"
        return f"{summary}\n{self.stand_ins}".strip()


def _theme(judgement: Judgement) -> str:
    """What the choice was about: the best option against the one played, or else the next best."""
    advice, played = judgement.advice, judgement.decision.played
    other = next(iter(list(advice.mirrors)[1:]), played) if judgement.cost.size == 0 else played
    return theme_of(advice.position, advice.best, other)


def _story(judgement: Judgement) -> str:
    decision = judgement.decision
    when = f"hole {decision.hole}, round {decision.position.round}"
    return f"In the game ({when}) you played “{decision.played}”."
