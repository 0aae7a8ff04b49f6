"""The Past games panel. Its page is js/past/, and the saves are its only store."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Final

from golfwidget.advice.question import OracleOptions
from golfwidget.coach.decisions import net_points
from golfwidget.coach.saved_games import GameToReview
from golfwidget.engine.arguments import folded, listed
from golfwidget.engine.errors import ArgumentError, GolfError
from golfwidget.engine.game import Game
from golfwidget.engine.rule_fields import extra_name
from golfwidget.widgets.base import read_request
from golfwidget.widgets.coach.panel import CoachPanel
from golfwidget.widgets.panel import Panel
from golfwidget.widgets.past.matches import PastMatch, pairings, past_matches
from golfwidget.widgets.past.messages import (
    MatchRow,
    OpenPastMatch,
    PastRequest,
    PastState,
    ProgressView,
    ShowProgress,
)
from golfwidget.widgets.scheduler import Action, Job
from golfwidget.widgets.session import Session
from golfwidget.widgets.wording import counted, does, whole

if TYPE_CHECKING:
    from golfwidget.widgets.coach.review import Review

_NO_AUTOSAVE: Final = (
    'This table keeps no games. To keep them, start it with gw.Golf(autosave="round.golf.json").'
)
_NO_MATCH: Final = "Every match that you play at this table will be listed here."


class PastGamesPanel(Panel):
    """Lists the matches beside the file that `autosave` names. `resume` puts one on the table."""

    name = "past"

    def __init__(
        self,
        session: Session,
        coach: CoachPanel,
        autosave: Callable[[], Path | None],
        resume: Callable[[Game], None],
    ) -> None:
        super().__init__(session)
        self._coach, self._autosave, self._resume = coach, autosave, resume
        self._lister = session.jobs.worker("list of games", lambda why: self._show([], why))
        self._reviewer = session.jobs.worker("review", self._fail)
        self._matches: list[PastMatch] = []
        self._message = ""
        self._person: str | None = None
        self._progress: ProgressView | None = None
        self._reviews: dict[tuple[str, int], Review] = {}  # by a match's history, and the seat
        self._listed_at: tuple[Game, int] | None = None  # and how many holes it had finished

    def table_changed(self) -> None:
        """Keep the list up to date while it is showing, and do no work while it is not."""
        if not self.is_open:
            self._listed_at = None
            self._reviewer.cancel()
        elif self._listed_at != (now := (self.session.game, len(self.session.game.scores))):
            self._listed_at = now
            self._lister.start(partial(self._list, self._autosave()))

    def receive(self, message: Mapping[str, object]) -> None:
        """Open a match, or work out a person's progress."""
        match read_request(message, PastRequest):
            case OpenPastMatch(file, purpose):
                found = [each for each in self._matches if each.path.name == file]
                if not found:
                    raise ArgumentError("That match is no longer in the list.")
                is_on_table = found[0].path == self._autosave()
                if purpose == "review":
                    self._coach.review(None if is_on_table else self._load(found[0]))
                elif not is_on_table:
                    self._resume(self._load(found[0]))
                    self.session.show_panel(None)
            case ShowProgress(person):
                self._person, self._progress = person, None
                self._show(self._matches, self._message)

    def _list(self, autosave: Path | None, _job: Job) -> Action:
        matches = past_matches(autosave) if autosave else []
        return partial(self._show, matches, _NO_MATCH if autosave else _NO_AUTOSAVE)

    def _show(self, matches: list[PastMatch], message: str) -> None:
        self._matches, self._message = matches, message
        self._reviewer.cancel()
        if self._person is not None and self.is_open:
            self._reviewer.start(partial(self._review_all, self._person, matches))
        self._publish()

    def _load(self, match: PastMatch) -> Game:
        """Open a match. A file keeps only the names of functions, so it borrows the table's."""
        table = self.session.game
        extra = table.rules.extra
        game = Game.load(match.path, extra if extra and extra_name(extra) == match.extra else None)
        functions = {player.label: player for player in table.players if player.is_function}
        game.reseat(functions.get(p.label, p) if p.is_missing else p for p in game.players)
        return game

    def _review_all(self, person: str, matches: Sequence[PastMatch], job: Job) -> None:
        """Review the latest match first, and draw what there is so far, since 500 take long."""
        from golfwidget.widgets.coach.review import review_all

        seats = {
            match: match.names.index(name)
            for match in matches
            for name in match.people
            if match.finished_holes and folded(name) == folded(person)
        }
        reviews: dict[str, Review] = {}
        skipped: dict[str, str] = {}
        for count, (match, seat) in enumerate(seats.items()):
            if (match.history, seat) not in self._reviews and job.frame_is_due(0.1 * count**0.5):
                job.report(self._draw, _progress_view(person, reviews, skipped, count / len(seats)))
            try:
                if (match.history, seat) not in self._reviews:
                    game = self._load(match)
                    finished = GameToReview(game, seat, list(net_points(game, seat)))
                    found = review_all({"": finished}, OracleOptions(seed=0), progress=False)
                    self._reviews[match.history, seat] = found[""]
                reviews[match.path.name] = self._reviews[match.history, seat]
            except GolfError as error:
                skipped[match.path.name] = str(error)
        job.report(self._draw, _progress_view(person, reviews, skipped, 1))

    def _draw(self, progress: ProgressView) -> None:
        self._progress = progress
        self._publish()

    def _fail(self, reason: str) -> None:
        self._draw(_progress_view(self._person or "", {}, {}, 1) | {"headline": reason})

    def _publish(self) -> None:
        autosave = self._autosave()
        people = {folded(name): name for match in self._matches[::-1] for name in match.people}
        at_table = [folded(self.session.names[seat]) for seat in self.session.people]
        self.publish(
            PastState(
                message="" if self._matches else self._message,
                matches=[_row(match, match.path == autosave) for match in self._matches],
                pairings=pairings(self._matches),
                people=[people[key] for key in sorted(people, key=lambda key: key not in at_table)],
                progress=self._progress,
            )
        )


def _row(match: PastMatch, is_on_table: bool) -> MatchRow:
    places = sorted(zip(match.totals, match.names, strict=True), key=lambda place: place[0])
    result = "On the table" if is_on_table else "Unfinished"
    if match.fault:
        result = f"{match.path.name} could not be read"
    elif match.is_made_up:
        result = "From notes that lack some cards"
    elif match.is_over:
        winners = [name for total, name in places if total == places[0][0]]
        result = f"{listed(winners, 'and')} {'tied' if winners[1:] else 'won'}"
    elif match.finished_holes:
        result += f", after {counted(match.finished_holes, 'hole')}"
    is_scored = match.finished_holes and not match.is_made_up
    totals = [f"{name}\N{NBSP}{whole(total)}" if is_scored else name for total, name in places]
    return MatchRow(
        file=match.path.name,
        time=match.time,
        game=match.game,
        result=result,
        totals=match.fault or " · ".join(totals),
        is_damaged=bool(match.fault),
        can_resume=not (match.fault or match.is_over or is_on_table),
        can_review=match.finished_holes > 0,
    )


def _progress_view(
    person: str, latest_first: Mapping[str, Review], skipped: Mapping[str, str], done: float
) -> ProgressView:
    from golfwidget.coach.charts import progress_chart
    from golfwidget.widgets.coach.review import Progress

    view = ProgressView(person=person, done=done, headline="", trend="", chart=None, notes=[])
    if any(each.positions for each in latest_first.values()):
        progress = Progress(dict(reversed(list(latest_first.items()))), skipped)
        view["headline"], view["trend"] = progress.headline, progress.trend
        view["chart"] = progress_chart(progress.summary, progress.themes).to_dict(validate=False)
        view["notes"] = [progress.assumptions, *progress.left_out]
    elif done == 1:
        view["headline"] = f"{does([person], 'need')} a finished hole first"
        view["notes"] = [f"Left out {name}: {reason}" for name, reason in skipped.items()]
    return view
