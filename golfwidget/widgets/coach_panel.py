"""The coach's panel: a review of the finished holes, and a tutor. Its page is js/coach/."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Final, Literal, TypeAlias, TypedDict

from golfwidget.advice.question import CHAMPION, OracleOptions, Question
from golfwidget.coach.decisions import Decision, PlayedHole, decisions, played_holes, scored_holes
from golfwidget.coach.grading import GRADES, GradedDecision, GradedHole, cost_range, settle
from golfwidget.coach.saved_games import find_seat
from golfwidget.display.sheet import Part, Words
from golfwidget.engine.game import Game
from golfwidget.engine.hole import Hole
from golfwidget.engine.moves import read_option
from golfwidget.kernel.threads import check_stop
from golfwidget.widgets.adviser import Adviser
from golfwidget.widgets.base import Request, read_request
from golfwidget.widgets.panel import Panel, PanelName
from golfwidget.widgets.review_browser import Browse, Comment, ReviewBrowser, ReviewView, comment_on
from golfwidget.widgets.scheduler import Job
from golfwidget.widgets.session import Session, learn_champion
from golfwidget.widgets.wording import table_names, whole

if TYPE_CHECKING:
    from golfwidget.advice.oracle import Advice

_LEARNING: Final = "Champion is learning these rules…"
_NOTHING_YET: Final = (
    "Finish a hole, and the coach will go over it. "
    "Until then the tutor can watch, and speak up after a costly move."
)


class TutorView(TypedDict):
    """The tutor's switch, and any `warning` about the move that led to this `version`."""

    on: bool
    version: int
    warning: Comment | None
    can_take_back: bool
    note: str  # who the warning assumes to play on, or why the tutor failed


class CoachState(TypedDict):
    """The whole panel. The latest hole's `review` comes first, while `progress` goes on."""

    tutor: TutorView
    message: str
    progress: float | None
    past: str  # which past game is under review, if any
    names: list[str]
    seat: int | None
    review: ReviewView | None


class TellTutor(Request, tag="tutor"):
    """Switches the tutor, or answers its warning about one `version` of the table."""

    answer: Literal["on", "off", "take back", "tell", "play on"]
    version: int


class ChooseSeat(Request, tag="seat"):
    """Asks for the review of another seat."""

    seat: int


class BackToPastGames(Request, tag="past"):
    """Leaves the review of a past game for the list."""


CoachRequest: TypeAlias = TellTutor | ChooseSeat | BackToPastGames | Browse


class CoachPanel(Panel):
    """Reviews finished holes only, in which no card is a secret any longer."""

    name = "coach"
    hints_at_private_cards = False

    def __init__(self, session: Session, adviser: Adviser) -> None:
        super().__init__(session)
        self._adviser = adviser
        self._reviewer = session.jobs.worker("review", self._show_progress)
        self._grader = session.jobs.worker("review", self._show_progress)
        self._tutor = Tutor(session, adviser, self._publish)
        self._past_game: Game | None = None
        self._game = session.game  # the game under review
        self._seat: int | None = None
        self._subject: object = None  # all that the review depends on
        self._reviewed: dict[tuple[Hole, int, OracleOptions], GradedHole] = {}
        self._browser = ReviewBrowser([], shows_position=False)
        self._message = ""
        self._progress: float | None = None
        self._seen: tuple[int, str | None] | None = None

    def review(self, past_game: Game | None) -> None:
        """Review a past game, or with None the table's."""
        self.session.show_panel(self.name)
        self._past_game = past_game
        self._follow_table()
        # A past position covers the game unasked only if nobody is about to move.
        self._browser.shows_position |= bool(past_game) or self._game.hole_over
        self._publish()

    def opened(self) -> None:
        """Review the table's game."""
        self.review(None)

    def table_changed(self) -> None:
        """Keep an open review up to date, and let the tutor see the move."""
        if not self.is_open:
            self._past_game = None
        self._follow_table()
        before, self._seen = self._seen, (self.session.version, self.session.open_panel)
        if before != self._seen and not self._past_game:
            self._browser.hide_position()
        self._tutor.table_changed()
        self._publish()

    def receive(self, message: Mapping[str, object]) -> None:
        """Handle a request to the tutor or about the review."""
        match request := read_request(message, CoachRequest):
            case TellTutor():
                self._tutor.hear(request)
            case ChooseSeat(seat) if seat in range(self._game.rules.players):
                self._seat = seat
                self.review(self._past_game)
            case BackToPastGames():
                self.session.show_panel("past")
            case Browse():
                self._browser.browse(request)
                if tried := self._browser.ungraded_try:
                    self._grader.start(partial(self._grade_try, tried))
        self._publish()

    def picture(self) -> list[Part]:
        """Return the open review, for a saved notebook."""
        return [Words(self._past_caption), *self._browser.picture()]

    @property
    def _past_caption(self) -> str:
        if not (game := self._past_game):
            return ""
        totals = zip(table_names(game.players), game.totals, strict=True)
        return f"A past game: {', '.join(f'{name} {whole(total)}' for name, total in totals)}"

    def _follow_table(self) -> None:
        """Start again if the holes, the seat or the Oracle's options have changed, or stop."""
        game = self._past_game or self.session.game
        if game is not self._game:
            self._game, self._seat, self._reviewed = game, None, {}
        holes = {number: game.holes[number - 1] for number in scored_holes(game) if self.is_open}
        if holes and self._seat is None:
            self._seat = find_seat(game, None if self._past_game else self.session.viewer)
        if (subject := (holes, self._seat, self._adviser.options)) == self._subject:
            return
        self._subject, self._message, self._progress = subject, _NOTHING_YET, None
        self._browser = ReviewBrowser(table_names(game.players), shows_position=False)
        self._reviewer.cancel()
        if holes and self._seat is not None:
            self._message, self._progress = "Going over the moves…", 0.0
            self._reviewer.start(partial(self._review, game, holes, self._seat))

    def _review(self, game: Game, holes: Mapping[int, Hole], seat: int, job: Job) -> None:
        """Grade the latest hole first, so that it can be read while the others are graded."""
        from golfwidget.coach.charts import timeline_spec

        timeline_spec()  # The first call is slow, and must not wait until the lock is held.
        with self.session.lock:
            check_stop()  # A hole may have been taken back.
            options, played = self._adviser.options, played_holes(game, seat, holes)
        if CHAMPION in (options.you, options.opponents):
            learn_champion(game.rules, job, partial(self._show_progress, _LEARNING))
        for hole in reversed(played):
            if (key := (holes[hole.number], seat, options)) not in self._reviewed:
                self._reviewed[key] = self._grade_hole(hole, job)
            job.report(self._browser.add, self._reviewed[key])
        job.report(self._show_progress, "" if played else "This player had no decision to make.")

    def _grade_hole(self, hole: PlayedHole, job: Job) -> GradedHole:
        graded, message = [], f"Going over hole {hole.number}…"
        for at, decision in enumerate(hole.decisions):
            if at == 0 or job.frame_is_due():
                job.report(self._show_progress, message, at / len(hole.decisions))
            graded.append(self._grade(decision))
            check_stop()  # The game or the options may have changed.
        return GradedHole(hole.number, graded, hole.net)

    def _grade_try(self, decision: Decision, job: Job) -> None:
        job.report(self._browser.finish_try, self._grade(decision))
        job.report(self._publish)

    def _grade(self, decision: Decision) -> GradedDecision:
        """Grade a decision on the figures that the player has seen for it, if there are any."""
        question = Question(decision.position, self._adviser.options, self._game.players)
        advice = self._adviser.known(decision.position) or settle(question, decision.played)
        named = _recommended(self._adviser, decision, advice)
        return GradedDecision(decision, advice, named, self._browser.names)

    def _show_progress(self, message: str, share: float | None = None) -> None:
        self._message, self._progress = message, share
        self._publish()

    def _publish(self) -> None:
        self.publish(
            CoachState(
                tutor=self._tutor.view(),
                message=self._message,
                progress=self._progress,
                past=self._past_caption,
                names=list(self._browser.names),
                seat=self._seat,
                review=self._browser.view(),
            )
        )


class Tutor:
    """Looks at each person's move as it is made, and warns of a mistake or a blunder.

    While it thinks or warns, the bots wait, so that a move that is taken back has had no reply.
    """

    def __init__(self, session: Session, adviser: Adviser, publish: Callable[[], None]) -> None:
        self._session, self._adviser, self._publish = session, adviser, publish
        self._worker = session.jobs.worker("tutor", self._fail)
        self._is_on = self._shows_better = False
        self._seen: tuple[Hole | None, int] = (None, 0)
        self._mistake: GradedDecision | None = None
        self._panel_before: PanelName | None = None
        self._failure = ""

    def table_changed(self) -> None:
        """Look at a person's move, if that is what has changed."""
        session, hole = self._session, self._session.game.holes[-1]
        before, self._seen = self._seen, (hole, len(hole.plays))
        if before == self._seen:
            if self._mistake and session.open_panel != CoachPanel.name:
                self._play_on()  # Or the bots would wait for an answer that cannot be given.
            return
        self._withdraw()
        is_new_move = before == (hole, len(hole.plays) - 1)
        if self._is_on and is_new_move and (seat := hole.plays[-1].seat) in session.people:
            for decision in decisions(session.game, session.game.hole, seat):
                if decision.plays == len(hole.plays):
                    session.hold_bots(not self._adviser.must_learn())  # Learning takes minutes.
                    # The card that was in hand may be face down by now, and others may be looking.
                    discreet = session.hides_memory or session.has_secrets
                    self._worker.start(partial(self._check, decision, discreet))

    def hear(self, request: TellTutor) -> None:
        """Handle the switch, or the player's answer to the warning that is showing."""
        is_current = self._mistake and request.version == self._session.version
        match request.answer:
            case "on":
                self._is_on, self._failure = True, ""
                self._session.jobs.warm_up(self._session.game.rules)
            case "off":
                self._is_on, self._failure = False, ""
                self._play_on()
            case "take back" if is_current:
                self._session.take_back()
            case "tell" if is_current:
                self._shows_better = True
            case "play on" if is_current:
                self._play_on()

    def view(self) -> TutorView:
        """Return the tutor's part of the panel's state."""
        mistake, hides = self._mistake, not self._shows_better
        return TutorView(
            on=self._is_on,
            version=self._session.version,
            warning=comment_on(mistake, "Tutor", hides_answer=hides) if mistake else None,
            can_take_back=self._session.can_undo,
            note=mistake.assumptions if mistake else self._failure,
        )

    def _check(self, decision: Decision, discreet: bool, job: Job) -> None:
        """Let a move pass as soon as it is surely no mistake, but warn only on the full answer."""
        from golfwidget.advice.oracle import stream

        adviser, position, least = self._adviser, decision.position, GRADES["mistake"]
        known = adviser.known(position)
        for advice in [known] if known else stream(adviser.question(position)):
            if cost_range(advice, decision.played)[1].size < least:
                break
            if advice.playouts >= advice.question.playouts:
                adviser.keep(advice)
                named = _recommended(adviser, decision, advice)
                graded = GradedDecision(decision, advice, named, self._session.names, discreet)
                if graded.cost.size >= least:
                    job.report(self._warn, graded)
                    return
        job.report(self._play_on)

    def _warn(self, mistake: GradedDecision) -> None:
        self._panel_before = self._session.open_panel
        self._mistake, self._shows_better = mistake, False
        self._session.show_panel(CoachPanel.name)
        self._session.hold_bots(True)
        self._session.mark_advised()

    def _withdraw(self) -> None:
        """Stop thinking, drop any warning, and bring back the panel that it pushed aside."""
        self._worker.cancel()
        mistake, self._mistake = self._mistake, None
        if mistake and self._session.open_panel == CoachPanel.name:
            self._session.show_panel(self._panel_before)

    def _play_on(self) -> None:
        self._withdraw()
        self._session.hold_bots(False)

    def _fail(self, reason: str) -> None:
        self._failure = reason
        self._play_on()
        self._publish()


def _recommended(adviser: Adviser, decision: Decision, advice: Advice) -> set[str]:
    """Return the options that the Oracle's panel named as best for a decision."""
    named = adviser.recommended(decision.position)
    # Half-way through an option, with the discard in hand, the Oracle may be asked again.
    if decision.midway:
        first, second = read_option(decision.played)
        began_well = any(read_option(option)[0] == first for option in (advice.best, *named))
        if began_well and str(second) in adviser.recommended(decision.midway):
            named.add(decision.played)
    return named
