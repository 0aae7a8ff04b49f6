"""`gw.review`, and its results in a cell: one game's `Review`, or many games' `Progress`."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import nan
from operator import attrgetter
from typing import TYPE_CHECKING, Final, Unpack

import pandas as pd

from golfwidget.advice.explanation import capitalised
from golfwidget.advice.question import OracleKeywords, OracleOptions, Question
from golfwidget.coach.decisions import PlayedHole, played_holes
from golfwidget.coach.grading import (
    ANNOTATIONS,
    GRADES,
    GradedDecision,
    GradedHole,
    mistakes,
    settle,
)
from golfwidget.coach.saved_games import find_seat, is_folder, read_games
from golfwidget.display.host import ProgressBar
from golfwidget.display.numbers import fixed
from golfwidget.display.result import Displayable, Shown
from golfwidget.display.sheet import Columns, Words
from golfwidget.engine.arguments import listed, quoted, whole_number
from golfwidget.engine.errors import ArgumentError
from golfwidget.engine.files import FilePath
from golfwidget.engine.game import Game
from golfwidget.widgets.puzzle import Quiz, puzzle_of
from golfwidget.widgets.wording import counted

if TYPE_CHECKING:
    import altair as alt

# Each column of a review's table but `luck`, and where a `GradedDecision` keeps it.
_COLUMNS: Final = {
    "hole": "decision.hole",
    "round": "decision.position.round",
    "played": "decision.played",
    "best": "best",
    "loss": "cost.loss",
    "loss_margin": "margin",
    "grade": "grade",
    "expected": "expected",
    "expected_margin": "expected_margin",
    "why": "why",
    "theme": "theme",
}
_MOST_LISTED: Final = 10  # decisions, or files that were left out
_MOST_EXPLAINED: Final = 3
_OFFER: Final = "To try your costliest mistakes again, call .puzzles() on this review."


def review(
    game: Game | FilePath | Iterable[Game | FilePath],
    seat: int | str | None = None,
    *,
    progress: bool = True,
    **keywords: Unpack[OracleKeywords],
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
    keywords.setdefault("seed", 0)
    options = OracleOptions(**keywords)
    if isinstance(game, Game):
        seat = 0 if seat is None else seat
    elif isinstance(game, str | os.PathLike) and not is_folder(game):
        game = Game.load(game)
    elif isinstance(game, Iterable | os.PathLike):
        games, skipped = read_games(game, seat)
        return Progress(review_games(games, options, progress), skipped)
    else:
        raise ArgumentError(
            f"Expected a Game, such as table.game, or a folder of saves, not {quoted(game)}."
        )
    holes = played_holes(game, find_seat(game, seat), range(1, game.hole + 1))
    return review_games({"the game": holes}, options, progress)["the game"]


def review_games(
    games: Mapping[str, Sequence[PlayedHole]], options: OracleOptions, progress: bool = False
) -> dict[str, Review]:
    """Review some holes of each game, by its name, under one progress bar."""

    def grade(hole: PlayedHole) -> GradedHole:
        graded = []
        for decision in hole.decisions:
            question = Question(decision.position, options, hole.players)
            graded.append(GradedDecision(decision, settle(question, decision.played)))
            bar.advance()
        return GradedHole(hole.number, graded, hole.net)

    total = sum(len(hole.decisions) for holes in games.values() for hole in holes)
    with ProgressBar(total, "decisions", "Reviewing", wanted=progress) as bar:
        return {name: Review(list(map(grade, holes))) for name, holes in games.items()}


class Review(Displayable):
    """What `review` found in one game.

    Attributes:
        table: a row per decision. `expected` is the net points to expect from the best option,
            `loss` what the option played gave away, and `luck` how far the cards and the other
            players then moved that, up to the next decision or the end of the hole. `why`
            gives the Oracle's reasons for the best option, and `theme` the kind of decision.
        summary: a row per finished hole, in which `deal + luck + decisions` is its `net` points.
        positions: for each row of the table, what the player knew.
        assumptions: a line on who played the holes out.
    """

    def __init__(self, holes: Sequence[GradedHole]) -> None:
        self.holes, self.graded = holes, [each for hole in holes for each in hole.graded]
        self.positions = [each.decision.position for each in self.graded]
        # On a last turn the line names nobody, and so is shorter.
        self.assumptions = max((each.assumptions for each in self.graded), key=len, default="")
        outcomes, sums = [], []  # For each decision, what could be expected at the next.
        for hole in holes:
            deal, *later = (each.expected for each in hole.graded)
            outcomes += [*later, nan if hole.net is None else hole.net]
            if hole.net is not None:
                sums.append((hole.number, deal, hole.net - deal - hole.lost, hole.lost, hole.net))
        self.summary = pd.DataFrame(sums, columns=["hole", "deal", "luck", "decisions", "net"])
        columns = {name: list(map(attrgetter(at), self.graded)) for name, at in _COLUMNS.items()}
        self.table = pd.DataFrame(columns)
        luck = outcomes - self.table["expected"] - self.table["loss"]
        self.table.insert(list(_COLUMNS).index("why"), "luck", luck)

    def puzzles(self, n: int = 10) -> Quiz:
        """Return a quiz of up to `n` inaccuracies, mistakes and blunders, the costliest first."""
        return _quiz_of({"the game": self}, n)

    def chart(self, hole: int | None = None) -> alt.LayerChart | alt.FacetChart:
        """Draw the expected net points through one hole or each, split into luck and decisions."""
        from golfwidget.advice.charts import footnoted
        from golfwidget.coach.charts import review_chart

        holes = {each.number: each for each in self.holes}
        if not holes:
            raise ArgumentError("There is nothing to draw: this seat has made no decision yet.")
        if hole is not None and (hole := whole_number("hole", hole, 1, 99)) not in holes:
            raise ArgumentError(f"Hole {hole} has no decision to draw. Try {listed(holes)}.")
        return footnoted(review_chart([holes[hole]] if hole else self.holes), self.assumptions)

    def _parts(self) -> list[Shown]:
        if not self.graded:
            return [Words("This seat has made no decision yet, or the notes lack its cards.")]
        costly = [(at, each) for at, each in enumerate(self.graded) if each.cost.size]
        worst = sorted(costly, key=lambda pair: -pair[1].cost.size)[:_MOST_LISTED]
        rows = [[at, each.decision.hole, *each.cells.values()] for at, each in worst]
        reasons = [f"Row {at}. {capitalised(each.best_words)}. {each.why}" for at, each in worst]
        counts = ", ".join(f"{grade} {(self.table['grade'] == grade).sum()}" for grade in GRADES)
        return [
            Words(f"Decisions cost {fixed(self.table['loss'].sum(), 1)} net points", "heading"),
            Words(f"Grades: {counts}."),
            self.chart(),
            *([Columns(["Row", "Hole", *self.graded[0].cells], rows)] if rows else []),
            *map(Words, reasons[:_MOST_EXPLAINED]),
            Words(_OFFER if mistakes(self.holes) else "", "small"),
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
        summary: the same for their summaries.
        positions: for each row of the table, what the player knew.
    """

    def __init__(self, reviews: Mapping[str, Review], skipped: Mapping[str, str]) -> None:
        self.reviews = {name: each for name, each in reviews.items() if each.graded}
        idle = [name for name in reviews if name not in self.reviews]
        self.skipped = {**skipped, **dict.fromkeys(idle, "This player had no decision to make.")}
        if not self.reviews:
            raise ArgumentError(" ".join(["There is no game to review.", *self.left_out]))
        self.table = _stacked({name: each.table for name, each in self.reviews.items()})
        self.summary = _stacked({name: each.summary for name, each in self.reviews.items()})
        self.positions = [one for each in self.reviews.values() for one in each.positions]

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
        return _quiz_of(self.reviews, n)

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
    def left_out(self) -> list[str]:
        """The first few of `skipped`, as sentences."""
        lines = [f"Left out {name}: {reason}" for name, reason in self.skipped.items()]
        more = len(lines) - _MOST_LISTED
        return [*lines[:_MOST_LISTED], f"And {more} more."] if more > 0 else lines

    def _parts(self) -> list[Shown]:
        has_mistakes = any(mistakes(each.holes) for each in self.reviews.values())
        return [
            Words(self.headline, "heading"),
            self.chart(),
            *(Words(line, "small") for line in [_OFFER * has_mistakes, *self.left_out]),
        ]

    def __repr__(self) -> str:
        return "\n".join([f"<Progress. {self.headline}>", self.assumptions, *self.left_out])


def _quiz_of(reviews: Mapping[str, Review], n: int) -> Quiz:
    game_of = {one: name for name, each in reviews.items() for one in each.graded}
    worst = mistakes(hole for each in reviews.values() for hole in each.holes)
    puzzles = []
    for each in worst[: whole_number("n", n, 1, 1000)]:
        when = f"hole {each.decision.hole}, round {each.decision.position.round}"
        note = f"In {game_of[each]} ({when}) you chose to {each.played_words}."
        puzzles.append(puzzle_of(each.question, each.theme, note=note))
    if not puzzles:
        raise ArgumentError("There is no mistake to practise. For fresh puzzles, try gw.puzzles().")
    return Quiz(puzzles)


def _stacked(tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(tables, names=["game"]).reset_index("game").reset_index(drop=True)
