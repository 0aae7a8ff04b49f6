"""`gw.review`, and its results in a cell: one game's `Review`, or many games' `Progress`."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Final, NamedTuple

import pandas as pd

from golfwidget.advice.explanation import Narrator, describe, label, points
from golfwidget.advice.question import Goal, OracleOptions, Question
from golfwidget.coach.decisions import Theme, decisions, net_points
from golfwidget.coach.grading import ANNOTATIONS, GRADES, GradedDecision, settle
from golfwidget.coach.saved_games import GameToReview, SavedGames, find_seat, read_path
from golfwidget.display.host import ProgressBar
from golfwidget.display.numbers import fixed, mean_margin
from golfwidget.display.result import Displayable
from golfwidget.display.sheet import Columns, Words
from golfwidget.engine.arguments import Seed, listed, shown, whole_number
from golfwidget.engine.errors import ArgumentError
from golfwidget.engine.files import FilePath
from golfwidget.engine.game import Game, hooks
from golfwidget.engine.players import BotLike
from golfwidget.engine.position import Position
from golfwidget.widgets.puzzle.widget import Quiz, puzzle_of
from golfwidget.widgets.wording import counted

if TYPE_CHECKING:
    import altair as alt

    from golfwidget.display.result import Shown

_COLUMNS: Final = {
    "hole": int,
    "round": int,
    "played": str,
    "best": str,
    "loss": float,
    "loss_margin": float,
    "grade": str,
    "expected": float,
    "expected_margin": float,
    "luck": float,
    "why": str,
    "theme": str,
}
_MOST_LISTED: Final = 10  # decisions, or files that were left out
_MOST_EXPLAINED: Final = 3
_FEWEST_FOR_A_TREND: Final = 18  # holes
_OFFER: Final = "To try your costliest mistakes again, call .puzzles() on this review."


def review(
    game: Game | FilePath | Iterable[Game | FilePath],
    seat: int | str | None = None,
    *,
    playouts: int | None = None,
    seed: Seed = 0,
    opponents: BotLike | Sequence[BotLike] | None = None,
    you: BotLike | None = None,
    python: bool = False,
    by: Goal = "net",
    progress: bool = True,
) -> Review | Progress:
    """Grade each of a seat's decisions, on what that player knew then.

    A game or a saved one gives a `Review`. A folder, or a list of any of these, gives a `Progress`.
    `seat` is a number or a name. Its default is 0 in a single `Game`, and else the first person.
    The keywords are those of `gw.oracle`, but a decision's playouts stop once its grade is sure.

    >>> game = Game(seed=1)
    >>> game.play("draw")
    >>> review(game).table[["hole", "played"]]
       hole played
    0     1   draw
    """
    options = OracleOptions(playouts, seed, opponents, you, python, by)
    if not isinstance(game, Game | Iterable | os.PathLike):
        raise ArgumentError(
            f"Expected a Game, such as table.game, or a folder of saves, not {shown(game)}."
        )
    if isinstance(game, Game):
        seat = 0 if seat is None else seat
    # Unlike Path's methods, these two never raise on a name that is too long.
    elif isinstance(game, str | os.PathLike) and not os.path.isdir(path := read_path(game)):  # noqa: PTH112
        if not os.path.exists(path):  # noqa: PTH110
            raise ArgumentError(f"There is no saved game or folder called {str(path)!r}.")
        game = Game.load(path)
    else:
        saved = SavedGames(game, seat)
        return Progress(review_all(saved.games, options, progress), saved.skipped)
    whole = GameToReview(game, find_seat(game, seat), list(range(1, game.hole + 1)))
    return review_all({"": whole}, options, progress)[""]


def review_all(
    games: Mapping[str, GameToReview], options: OracleOptions, progress: bool
) -> dict[str, Review]:
    """Review some holes of each game, under one progress bar."""
    made, results, reviews = {}, {}, {}
    for name, (game, seat, holes) in games.items():
        with hooks(game).lock:
            made[name] = [each for hole in holes for each in decisions(game, hole, seat)]
            results[name] = net_points(game, seat)
    with ProgressBar(
        sum(map(len, made.values())), "decisions", "Reviewing", wanted=progress
    ) as bar:
        for name, (game, *_) in games.items():
            graded = []
            for decision in made[name]:
                question = Question(decision.position, options, game.players)
                graded.append(GradedDecision(decision, settle(question, decision.played)))
                bar.advance()
            reviews[name] = Review(graded, results[name])
    return reviews


class Mistake(NamedTuple):
    """What it takes to set a decision that was marked down as a puzzle."""

    size: float
    question: Question
    theme: Theme
    note: str


class Review(Displayable):
    """What `review` found in one game.

    Attributes:
        table: a row per decision. `expected` is the net points to expect from the best option,
            `loss` what the option played gave away, and `luck` how far the cards and the other
            players then moved that, up to the next decision or the end of the hole. `why`
            gives the Oracle's reasons for the best option, and `theme` the kind of decision.
        positions: for each row of the table, what the player knew.
        assumptions: a line on who played the holes out.
    """

    def __init__(
        self,
        graded: Sequence[GradedDecision],
        results: Mapping[int, int],
        names: Sequence[str] | None = None,
    ) -> None:
        self._results = dict(results)
        self.positions: list[Position] = [each.decision.position for each in graded]
        self.mistakes: list[Mistake] = []
        self.assumptions = ""
        rows = []
        for each, following in zip(graded, [*graded[1:], None], strict=False):
            narrator = Narrator(each.advice, names)
            rows.append(self._row(each, following, narrator))
            # On a last turn the line names nobody, and so is shorter.
            self.assumptions = max(self.assumptions, narrator.assumptions, key=len)
            if each.grade in ANNOTATIONS:
                self.mistakes.append(_mistake(each, narrator))
        self.table = pd.DataFrame(rows, columns=list(_COLUMNS)).astype(_COLUMNS)
        costly = [row for row, each in enumerate(graded) if each.cost.size]
        self._costliest_first = sorted(costly, key=lambda row: -graded[row].cost.size)

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row per finished hole, in which `deal + luck + decisions` is its `net` points."""
        rows = [
            (hole, part["expected"].iloc[0], part["luck"].sum(), part["loss"].sum(), net)
            for hole, net in self._results.items()
            if len(part := self.table[self.table["hole"] == hole])
        ]
        return pd.DataFrame(rows, columns=["hole", "deal", "luck", "decisions", "net"])

    def puzzles(self, n: int = 10) -> Quiz:
        """Return a quiz of up to `n` inaccuracies, mistakes and blunders, the costliest first."""
        return _quiz_of(self.mistakes, n)

    def chart(self, hole: int | None = None) -> alt.LayerChart | alt.FacetChart:
        """Draw the expected net points through one hole or each, split into luck and decisions."""
        from golfwidget.advice.charts import footnoted
        from golfwidget.coach.charts import review_chart

        table, holes = self.table, self.table["hole"].unique().tolist()
        if not holes:
            raise ArgumentError("There is nothing to draw: this seat has made no decision yet.")
        if hole is not None:
            if (number := whole_number("hole", hole, 1, 99)) not in holes:
                raise ArgumentError(f"Hole {number} has no decision to draw. Try {listed(holes)}.")
            table = table[table["hole"] == number]
        return footnoted(review_chart(table), self.assumptions)

    def _row(
        self, graded: GradedDecision, following: GradedDecision | None, narrator: Narrator
    ) -> dict[str, object]:
        decision, best = graded.decision, graded.advice.rows[graded.advice.best]
        then: float = self._results.get(decision.hole, float("nan"))
        if following and following.decision.hole == decision.hole:
            then = following.advice.rows[following.advice.best].net
        return {
            "hole": decision.hole,
            "round": decision.position.round,
            "played": decision.played,
            "best": graded.best,
            "loss": graded.cost.loss,
            "loss_margin": graded.margin,
            "grade": graded.grade,
            "expected": best.net,
            "expected_margin": best.net_margin,
            "luck": then - best.net - graded.cost.loss,
            "why": graded.excuse(narrator) or narrator.why(decision.played),
            "theme": graded.theme,
        }

    def _parts(self) -> list[Shown]:
        if not self.positions:
            return [Words("This seat has made no decision yet, or the notes lack its cards.")]
        table, rows, reasons = self.table, [], []
        for at in self._costliest_first[:_MOST_LISTED]:
            row, position = table.iloc[at].to_dict(), self.positions[at]
            played, best = (label([row[name]], position) for name in ("played", "best"))
            loss = points(row["loss"], row["loss_margin"])
            rows.append([at, row["hole"], row["round"], played, best, row["grade"], loss])
            reasons.append(Words(f"Row {at}. {describe(row['best'], position)}. {row['why']}"))
        counts = ", ".join(f"{grade} {(table['grade'] == grade).sum()}" for grade in GRADES)
        headings = ["Row", "Hole", "Round", "Played", "Best", "Grade", "Loss"]
        return [
            Words(f"Decisions cost {fixed(table['loss'].sum(), 1)} net points", "heading"),
            Words(f"Grades: {counts}."),
            self.chart(),
            *([Columns(headings, rows)] if rows else []),
            *reasons[:_MOST_EXPLAINED],
            Words(_OFFER if self.mistakes else "", "small"),
        ]

    def __repr__(self) -> str:
        count, lost = counted(len(self.table), "decision"), fixed(self.table["loss"].sum(), 1)
        return f"<Review of {count}: {lost} net points lost>\n{self.assumptions}".strip()


class Progress(Displayable):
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
            raise ArgumentError(" ".join(["There is no game to review.", *self.left_out]))
        self.table = _stacked({name: each.table for name, each in self.reviews.items()})
        self.positions = [one for each in self.reviews.values() for one in each.positions]

    @cached_property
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

    @property
    def assumptions(self) -> str:
        """A line on who played the holes out."""
        (usual, _), *others = Counter(r.assumptions for r in self.reviews.values()).most_common()
        return usual + " Games with other players assume those." * bool(others)

    def puzzles(self, n: int = 10) -> Quiz:
        """Return a quiz of up to `n` inaccuracies, mistakes and blunders, the costliest first."""
        mistakes = [
            one._replace(note=f"{one.note} It is from {name}.")
            for name, each in self.reviews.items()
            for one in each.mistakes
        ]
        return _quiz_of(mistakes, n)

    def chart(self) -> alt.VConcatChart:
        """Draw the net points lost a hole, over time and by kind of decision."""
        from golfwidget.advice.charts import footnoted
        from golfwidget.coach.charts import progress_chart

        return footnoted(progress_chart(self.summary, self.themes), self.assumptions)

    @property
    def headline(self) -> str:
        """What decisions cost in an average hole."""
        lost = self.summary["decisions"]
        holes = f"{counted(len(lost), 'hole')} of {counted(len(self.reviews), 'game')}"
        return f"Decisions cost {fixed(lost.mean(), 1)} net points a hole, over {holes}"

    @property
    def trend(self) -> str:
        """A sentence that compares the earlier holes with the later, if there are enough."""
        lost = self.summary["decisions"].to_numpy()
        if len(lost) < _FEWEST_FOR_A_TREND:
            return ""
        half = len(lost) // 2
        early, late = lost[:half], lost[-half:]
        change = late.mean() - early.mean()
        reading = "you have improved" if change < 0 else "you have slipped"
        if abs(change) <= mean_margin(float(early.var(ddof=1) + late.var(ddof=1)), half):
            reading = "chance could explain the gap"
        return (
            f"That was {fixed(early.mean(), 1)} in the first {half} holes and "
            f"{fixed(late.mean(), 1)} in the last {half}: {reading}."
        )

    @property
    def left_out(self) -> list[str]:
        """The first few of `skipped`, as sentences."""
        lines = [f"Left out {name}: {reason}" for name, reason in self.skipped.items()]
        more = len(lines) - _MOST_LISTED
        return [*lines[:_MOST_LISTED], f"And {more} more."] if more > 0 else lines

    def _parts(self) -> list[Shown]:
        has_mistakes = any(each.mistakes for each in self.reviews.values())
        return [
            Words(self.headline, "heading"),
            Words(self.trend),
            self.chart(),
            *(Words(line, "small") for line in [_OFFER * has_mistakes, *self.left_out]),
        ]

    def __repr__(self) -> str:
        return "\n".join([f"<Progress. {self.headline}>", self.assumptions, *self.left_out])


def _mistake(graded: GradedDecision, narrator: Narrator) -> Mistake:
    decision = graded.decision
    when = f"hole {decision.hole}, round {decision.position.round}"
    note = f"In the game ({when}) you chose {narrator.describe(decision.played, gerund=True)}."
    asked = graded.advice.question  # It may be about only some of the options by now.
    question = Question(asked.position, asked.options, asked.seated)
    return Mistake(graded.cost.size, question, graded.theme, note)


def _quiz_of(mistakes: Iterable[Mistake], n: int) -> Quiz:
    worst = sorted(mistakes, key=lambda each: -each.size)[: whole_number("n", n, 1, 1000)]
    if not worst:
        raise ArgumentError("There is no mistake to practise. For fresh puzzles, try gw.puzzles().")
    return Quiz(puzzle_of(each.question, each.theme, note=each.note) for each in worst)


def _stacked(tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(tables, names=["game"]).reset_index("game").reset_index(drop=True)
