"""The Oracle's panel: when to ask, and what to tell the page. Its other half is js/oracle/."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Final, Literal, TypeAlias, TypedDict

from golfwidget.advice.presenter import AdviceView, picture, present
from golfwidget.advice.question import CHAMPION, Question
from golfwidget.display.sheet import Part
from golfwidget.engine.position import Position
from golfwidget.widgets.adviser import Adviser, Menu, SettingName
from golfwidget.widgets.base import Request, read_request
from golfwidget.widgets.panel import Panel
from golfwidget.widgets.scheduler import Job
from golfwidget.widgets.session import Session, learn_champion

if TYPE_CHECKING:
    from golfwidget.advice.oracle import Advice

SHARPEN_FACTOR: Final = 4  # halves the margins
MOST_SHARPENINGS: Final = 5

_MESSAGES: Final = {
    "unavailable": "The Oracle speaks when it is your move.",
    "idle": "The Oracle plays each move to the end of the hole, and tells you how they compare.",
    "learning": "Champion is learning these rules, which it has to do only once. "
    "You can play on meanwhile.",
    "thinking": "Playing out every move…",
    "ready": "",
}

OracleStatus: TypeAlias = Literal["unavailable", "idle", "learning", "thinking", "ready", "failed"]


class OracleState(TypedDict):
    """The whole panel, for one `version` of the table."""

    version: int
    status: OracleStatus
    message: str
    always_on: bool
    setting: dict[SettingName, Menu]
    progress: float
    can_sharpen: bool
    advice: AdviceView | None


class AskOracle(Request, tag="ask"):
    """Asks for advice about one `version` of the table."""

    version: int


class Sharpen(Request, tag="sharpen"):
    """Asks for more playouts."""

    version: int


class SetAlwaysOn(Request, tag="always"):
    """Switches advice at every decision on or off."""

    on: bool


class ChangeSetting(Request, tag="set"):
    """Picks a value from one of the menus."""

    name: SettingName
    value: str


OracleRequest: TypeAlias = AskOracle | Sharpen | SetAlwaysOn | ChangeSetting


class OraclePanel(Panel):
    """Answers for the viewer's present decision, and drops the answer when that has passed."""

    name = "oracle"

    def __init__(self, session: Session, adviser: Adviser) -> None:
        super().__init__(session)
        self._adviser = adviser
        self._worker = session.jobs.worker("Oracle", self._fail)
        self._is_always_on = self._has_notes = False
        self._position: Position | None = None
        self._status: OracleStatus = "unavailable"
        self._failure = ""
        self._target = 0  # the playouts to reach
        self._learnt = 0.0  # the share of its learning that the champion has done
        # The table changes far more often than the advice, so the last view is kept.
        self._present = lru_cache(maxsize=1)(_present)
        self.advice: Advice | None = None
        """The advice for the position on the table, if it has been asked for."""

    def prepare(self) -> None:
        """Load pandas and Altair in the background, so that the first answer comes sooner."""
        if self._status in ("idle", "unavailable"):
            self._worker.start(lambda _: _load_charts("net"))

    def opened(self) -> None:
        """Answer, unless there is an answer already or one on its way."""
        self._follow_table()
        if self._status in ("idle", "failed"):
            self._ask()
        self._publish()

    def table_changed(self) -> None:
        """Drop advice that has passed, and under "always on" ask again."""
        self._follow_table()
        if self.is_open and self._is_always_on and self._status == "idle":
            self._ask()
        advice = self.advice
        is_sharpening = advice and self._target > max(advice.question.playouts, advice.playouts)
        if advice and is_sharpening and not self.is_open:
            self._worker.cancel()  # It can take minutes, and nobody is watching.
            self._status, self._target = "ready", advice.playouts
        self._publish()

    def receive(self, message: object) -> None:
        """Handle a setting, or a button that was pressed for the position now on the table."""
        match read_request(message, OracleRequest):
            case SetAlwaysOn(on):
                self._is_always_on = on
            case ChangeSetting(name, value):
                is_new = self._adviser.choose(name, value)
                if is_new and self._status not in ("idle", "unavailable"):
                    self._ask()
            case AskOracle(self.session.version):
                self.opened()
            case Sharpen(self.session.version) if self.advice and self._can_sharpen():
                self._status, self._target = "thinking", self.advice.playouts * SHARPEN_FACTOR
                steps = self.advice.sharpening(self._target - self.advice.playouts)
                self._worker.start(partial(self._relay, steps))
        self.table_changed()

    def picture(self) -> list[Part]:
        """Return the advice that the panel shows, for a saved notebook."""
        return picture(view) if (view := self._view()) else []

    def _follow_table(self) -> None:
        self._adviser.follow(self.session.game)
        decision = self.session.decision
        position = decision if decision and decision.options else None
        if position != self._position:
            self._worker.cancel()
            self._position = position
            self._forget("unavailable" if position is None else "idle")

    def _forget(self, status: OracleStatus) -> None:
        self._status, self.advice, self._has_notes, self._target = status, None, False, 0

    def _ask(self) -> None:
        assert self._position is not None, "only a decision is asked about"
        self._forget("thinking")
        self._worker.start(partial(self._consult, self._adviser.question(self._position)))

    def _consult(self, question: Question, job: Job) -> None:
        from golfwidget.advice.oracle import stream

        if CHAMPION in (question.options.you, question.options.opponents):
            learn_champion(question.position.rules, job, self._show_learning)
        _load_charts(question.by)
        known = self._adviser.known(question.position)
        self._relay([known] if known else stream(question), job)

    def _show_learning(self, learnt: float) -> None:
        self._status, self._learnt = "learning", learnt
        self._publish()

    def _relay(self, answers: Iterable[Advice], job: Job) -> None:
        for advice in answers:
            is_last = advice.playouts >= max(self._target, advice.question.usual_playouts)
            if is_last or job.frame_is_due():
                job.report(self._accept, advice)
        job.report(self._add_notes, advice, advice.second_opinions)

    def _accept(self, advice: Advice) -> None:
        self.advice, self._has_notes = advice, False
        self._target = max(self._target, advice.question.usual_playouts, advice.playouts)
        self._status = "ready" if advice.playouts == self._target else "thinking"
        self._adviser.recommend(advice)
        self.session.mark_advised()
        self._publish()

    def _add_notes(self, advice: Advice, second_opinions: list[Advice]) -> None:
        self._adviser.recommend(advice, second_opinions)
        self._has_notes = True
        self._publish()

    def _fail(self, reason: str) -> None:
        self._forget("failed")
        self._failure = reason
        self._publish()

    def _can_sharpen(self) -> bool:
        usual = self.advice.question.usual_playouts if self.advice else 0
        return self._status == "ready" and self._target < usual * SHARPEN_FACTOR**MOST_SHARPENINGS

    def _view(self) -> AdviceView | None:
        names, discreet = tuple(self.session.names), self.session.hides_memory
        return self._present(self.advice, names, discreet, self._has_notes) if self.advice else None

    def _publish(self) -> None:
        state = OracleState(
            version=self.session.version,
            status=self._status,
            message=_MESSAGES.get(self._status, self._failure),
            always_on=self._is_always_on,
            setting=self._adviser.menus(),
            progress=self.advice.playouts / self._target if self.advice else self._learnt,
            can_sharpen=self._can_sharpen(),
            advice=self._view(),
        )
        self.publish(state)


def _load_charts(by: str) -> None:
    """Do what is slow only the first time, before the table's lock is taken."""
    from golfwidget.advice.charts import page_specs

    page_specs(by)


def _present(advice: Advice, names: tuple[str, ...], discreet: bool, has_notes: bool) -> AdviceView:
    notes = advice.notes(names, discreet) if has_notes else []
    return present(advice, names, discreet, notes=notes)
