"""The coach's panel: a review of the finished holes, and a tutor. Its page is js/coach/.

Every table makes this panel, so the Oracle and the charts are imported only in background jobs.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Final

from golfwidget.advice.question import OracleOptions
from golfwidget.coach.decisions import Decision, decisions, net_points
from golfwidget.coach.saved_games import find_seat
from golfwidget.display.sheet import Part, Words
from golfwidget.engine.game import Game, hooks
from golfwidget.engine.hole import Hole
from golfwidget.engine.moves import read_option
from golfwidget.engine.position import Position
from golfwidget.kernel.threads import check_stop
from golfwidget.widgets.advisor.adviser import Adviser
from golfwidget.widgets.base import read_request
from golfwidget.widgets.coach.messages import (
    AnswerTutor,
    BackToPastGames,
    Browse,
    CoachRequest,
    CoachState,
    StartReview,
    SwitchTutor,
    TutorView,
)
from golfwidget.widgets.panel import Panel, PanelName
from golfwidget.widgets.scheduler import Job
from golfwidget.widgets.session import Session, learn_champion
from golfwidget.widgets.wording import table_names, whole

if TYPE_CHECKING:
    from golfwidget.advice.oracle import Advice
    from golfwidget.coach.grading import GradedDecision
    from golfwidget.widgets.coach.review_browser import ReviewBrowser

_LEARNING: Final = "Champion is learning these rules…"
_NOTHING_YET: Final = (
    "Finish a hole, and the coach will go over it. "
    "Until then the tutor can watch, and speak up after a costly move."
)


class CoachPanel(Panel):
    """Reviews finished holes only, in which no card is a secret any longer."""

    name = "coach"
    hints_at_private_cards = False

    def __init__(self, session: Session, adviser: Adviser) -> None:
        super().__init__(session)
        self._adviser = self._tables_adviser = adviser
        self._worker = session.jobs.worker("review", self._fail)
        self._tutor = Tutor(session, adviser, self._publish)
        self._game = session.game  # the game under review
        self._past_game: Game | None = None
        self._options = adviser.options
        self._finished: list[int] = []  # the number of moves in each finished hole
        self._seat: int | None = None
        # The review starts again after each hole, and these spare it the earlier holes' playouts.
        self._settled: dict[tuple[Position, str, OracleOptions], Advice] = {}
        self._browser: ReviewBrowser | None = None
        self._message = _NOTHING_YET
        self._progress: float | None = None
        self._serial = 0
        self._seen: tuple[int, str | None] | None = None
        self._may_hide_game = False

    def review(self, past_game: Game | None) -> None:
        """Review a past game, or with None the table's, unless that is done or under way."""
        self.session.show_panel(self.name)
        self._past_game = past_game
        self._follow_table()
        if self._browser is None and self._progress is None:
            self._start_review()
        self._may_hide_game = self._is_game_idle
        if self._browser and self._may_hide_game:
            self._browser.shows_position = True
        self._publish()

    def opened(self) -> None:
        """Review the table's game."""
        self.review(None)

    def table_changed(self) -> None:
        """Keep an open review up to date, and let the tutor see the move."""
        if not self.is_open:
            self._past_game = None
        if self._follow_table() and self.is_open:
            self._start_review()
        if (now := (self.session.version, self.session.open_panel)) != self._seen:
            self._seen, self._may_hide_game = now, bool(self._past_game)
            if self._browser and not self._past_game:
                self._browser.hide_position()
            self._publish()
        self._tutor.table_changed()

    def receive(self, message: Mapping[str, object]) -> None:
        """Handle a request to the tutor or about the review."""
        match request := read_request(message, CoachRequest):
            case SwitchTutor(on):
                self._tutor.switch(on)
            case AnswerTutor():
                self._tutor.hear(request)
            case StartReview(seat) if seat in range(self._game.rules.players):
                self._seat, self._may_hide_game = seat, self._is_game_idle
                self._start_review()
            case BackToPastGames():
                self.session.show_panel("past")
            case Browse() if self._browser and request.serial == self._serial:
                self._browser.browse(request)
                if tried := self._browser.ungraded_try:
                    self._worker.start(partial(self._grade_try, self._browser, tried))
        self._publish()

    def picture(self) -> list[Part]:
        """Return the open review, for a saved notebook."""
        return [Words(self._past_caption), *self._browser.picture()] if self._browser else []

    @property
    def _past_caption(self) -> str:
        if not (game := self._past_game):
            return ""
        totals = zip(table_names(game.players), game.totals, strict=True)
        return f"A past game: {', '.join(f'{name} {whole(total)}' for name, total in totals)}"

    @property
    def _is_game_idle(self) -> bool:
        """Whether nobody is about to move, so that a past position may cover the game unasked."""
        return bool(self._past_game) or self.session.game.hole_over

    def _follow_table(self) -> bool:
        """Drop a review whose holes or Oracle's options have changed, and say whether they have."""
        game = self._past_game or self.session.game
        if game is not self._game:
            # A past game has an adviser of its own, so that the table's keeps what it has said.
            self._adviser = Adviser() if self._past_game else self._tables_adviser
            self._adviser.options = self._tables_adviser.options
        self._adviser.follow(game)
        options = self._adviser.options
        finished = [len(hole.plays) for hole in game.holes if hole.over]
        if game is self._game and (finished, options) == (self._finished, self._options):
            return False
        if game is not self._game:
            self._seat, self._settled = None, {}
        self._game, self._finished, self._options = game, finished, options
        self._drop_review()
        return True

    def _drop_review(self) -> None:
        self._worker.cancel()
        self._browser, self._progress = None, None
        self._message = "" if self._finished else _NOTHING_YET
        self._serial += 1

    def _start_review(self) -> None:
        self._drop_review()
        if not self._finished:
            return
        if self._seat is None:
            viewer = None if self._past_game else self.session.viewer
            self._seat = find_seat(self._game, viewer)
        self._message, self._progress = "Going over the moves…", 0.0
        self._worker.start(partial(self._review, self._game, self._seat))

    def _review(self, game: Game, seat: int, job: Job) -> None:
        from golfwidget.widgets.coach.review_browser import ReviewBrowser

        with hooks(game).lock:
            results = net_points(game, seat)
            made = [each for hole in results for each in decisions(game, hole, seat)]
        if self._adviser.must_learn():
            learn_champion(game.rules, job, partial(self._show_progress, _LEARNING))
        graded = []
        for decision in made:
            check_stop()
            graded.append(self._grade(decision))
            if job.frame_is_due():
                message = f"Going over decision {len(graded)} of {len(made)}…"
                job.report(self._show_progress, message, len(graded) / len(made))
        if graded:
            job.report(self._show_review, ReviewBrowser(graded, results, table_names(game.players)))
        else:
            job.report(self._fail, "This player had no decision to make.")

    def _grade_try(self, browser: ReviewBrowser, decision: Decision, job: Job) -> None:
        job.report(browser.finish_try, self._grade(decision))
        job.report(self._publish)

    def _grade(self, decision: Decision) -> GradedDecision:
        """Grade a decision on the figures that the player has seen for it, if there are any."""
        from golfwidget.coach.grading import GradedDecision, settle

        if (advice := self._adviser.known(decision.position)) is None:
            question = self._adviser.question(decision.position)
            key = decision.position, decision.played, question.options
            advice = self._settled.get(key) or settle(question, decision.played)
            self._settled[key] = advice
        return GradedDecision(decision, advice, _recommended(self._adviser, decision, advice))

    def _show_progress(self, message: str, share: float) -> None:
        self._message, self._progress = message, share
        self._publish()

    def _show_review(self, browser: ReviewBrowser) -> None:
        self._browser, self._message, self._progress = browser, "", None
        browser.shows_position = self._may_hide_game
        self._publish()

    def _fail(self, reason: str) -> None:
        self._browser, self._message, self._progress = None, reason, None
        self._publish()

    def _publish(self) -> None:
        self.publish(
            CoachState(
                tutor=self._tutor.view(),
                message=self._message,
                progress=self._progress,
                past=self._past_caption,
                names=list(table_names(self._game.players)),
                seat=self._seat,
                serial=self._serial,
                review=self._browser.view() if self._browser and self.is_open else None,
            )
        )


class Tutor:
    """Looks at each person's move as it is made, and warns of a mistake or a blunder.

    While it thinks or warns, the bots wait, so that a move that is taken back has had no reply.
    """

    def __init__(self, session: Session, adviser: Adviser, publish: Callable[[], None]) -> None:
        self._session, self._adviser, self._publish = session, adviser, publish
        self._worker = session.jobs.worker("tutor", self._fail)
        self._is_on = False
        self._seen: tuple[Hole | None, int] = (None, 0)
        self._mistake: GradedDecision | None = None
        self._shows_better = False
        self._panel_before: PanelName | None = None
        self._failure = ""

    def table_changed(self) -> None:
        """Look at a person's move, if that is what has changed."""
        hole = self._session.game.holes[-1]
        before, self._seen = self._seen, (hole, len(hole.plays))
        if before == self._seen:
            if self._mistake and self._session.open_panel != CoachPanel.name:
                self._play_on()  # Or the bots would wait for an answer that cannot be given.
                self._publish()
            return
        self._worker.cancel()
        if self._mistake:
            self._withdraw_warning()
            self._publish()
        if self._is_on and before == (hole, len(hole.plays) - 1):
            self._look_at_last_move(hole)

    def switch(self, on: bool) -> None:
        """Switch the tutor on or off."""
        self._is_on, self._failure = on, ""
        if on:
            self._session.jobs.warm_up(self._session.game.rules)
        else:
            self._play_on()

    def hear(self, request: AnswerTutor) -> None:
        """Handle the player's answer to the warning that is showing."""
        if self._mistake and request.version == self._session.version:
            match request.answer:
                case "take back":
                    self._session.take_back()
                case "tell":
                    self._shows_better = True
                case "play on":
                    self._play_on()

    def view(self) -> TutorView:
        """Return the tutor's part of the panel's state."""
        session, warning, assumptions = self._session, None, ""
        if self._mistake:
            from golfwidget.advice.explanation import Narrator
            from golfwidget.widgets.coach.review_browser import comment_on

            # The card that was in hand may be face down by now, and others may be looking.
            hides_cards = session.hides_memory or session.has_secrets
            narrator = Narrator(self._mistake.advice, session.names, hides_cards)
            warning = comment_on(self._mistake, narrator, hides_answer=not self._shows_better)
            assumptions = narrator.assumptions
        return TutorView(
            on=self._is_on,
            failure=self._failure,
            version=session.version,
            warning=warning,
            can_take_back=session.can_undo,
            assumptions=assumptions,
        )

    def _look_at_last_move(self, hole: Hole) -> None:
        session, seat = self._session, hole.plays[-1].seat
        if seat not in session.people:
            return
        for decision in decisions(session.game, session.game.hole, seat):
            if decision.plays == len(hole.plays):
                session.hold_bots(not self._adviser.must_learn())  # Learning takes minutes.
                self._worker.start(partial(self._check, decision))

    def _check(self, decision: Decision, job: Job) -> None:
        """Let a move pass as soon as it is surely no mistake, but warn only on the full answer."""
        import golfwidget.widgets.coach.review_browser  # noqa: F401 - slow, so not under the lock
        from golfwidget.advice.oracle import stream
        from golfwidget.coach.grading import GRADES, GradedDecision, cost_range

        adviser, position, least = self._adviser, decision.position, GRADES["mistake"]
        known = adviser.known(position)
        for advice in [known] if known else stream(adviser.question(position)):
            if cost_range(advice, decision.played)[1].size < least:
                break
            if advice.playouts >= advice.question.playouts:
                adviser.keep(advice)
                graded = GradedDecision(decision, advice, _recommended(adviser, decision, advice))
                if graded.cost.size >= least:
                    job.report(self._warn, graded)
                    return
        job.report(self._play_on)

    def _warn(self, mistake: GradedDecision) -> None:
        self._mistake, self._shows_better = mistake, False
        self._panel_before = self._session.open_panel
        self._session.show_panel(CoachPanel.name)
        self._session.hold_bots(True)
        self._session.mark_advised()
        self._publish()

    def _withdraw_warning(self) -> None:
        """Drop the warning, and bring back the panel that it pushed aside."""
        mistake, self._mistake = self._mistake, None
        if mistake and self._session.open_panel == CoachPanel.name:
            self._session.show_panel(self._panel_before)

    def _play_on(self) -> None:
        self._worker.cancel()
        self._withdraw_warning()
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
