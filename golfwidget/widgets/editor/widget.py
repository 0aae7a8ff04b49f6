"""The position editor: set cards by clicking, and the Oracle follows. Its page is js/editor/."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from typing import Any, Final, Literal, cast

import altair as alt
import traitlets

from golfwidget.advice.answer import Advice
from golfwidget.advice.charts import ranking_chart, ranking_rows
from golfwidget.advice.oracle import oracle, stream
from golfwidget.advice.question import Question
from golfwidget.advice.words import assumptions, stand_ins, verdict
from golfwidget.display.host import host
from golfwidget.display.picture import position_drawing
from golfwidget.display.pictured import bundle
from golfwidget.display.sheet import Part, Words, chart_drawing
from golfwidget.engine.arguments import refuse_unknown, whole_number
from golfwidget.engine.game import Game, read_seed
from golfwidget.engine.position import Position, check_position, trusted_copy
from golfwidget.engine.rules import Rules
from golfwidget.kernel import warmup
from golfwidget.widgets.base import LiveWidget
from golfwidget.widgets.editor.editing import edited, editor_view, last_turn_note
from golfwidget.widgets.editor.messages import EditorAnswer, EditorRequest, EditorState
from golfwidget.widgets.messages import checked
from golfwidget.widgets.scheduler import Job

_STOPS: Final = (*(step * 10**power for power in range(2, 6) for step in (1, 2, 5)), 10**6)
_ORACLE_KEYWORDS: Final = ("opponents", "you", "python", "by", "infer", "threads")
_SECONDS_BETWEEN_FRAMES: Final = 0.15
_THINKING: Final = "Playing out every option…"
_NO_BOTS: Final = "The hole ends with this turn, so no bot has a later one to play."
_COMPILING: Final = "Compiling, which is needed only the first time…"


class _Checked(traitlets.TraitType):  # type: ignore[type-arg]  # not generic in Colab's traitlets
    def __init__(self, check: Callable[[object], object]) -> None:
        super().__init__()
        self._check = check

    def validate(self, _owner: object, value: object) -> object:
        return self._check(value)


def _check_playouts(playouts: object) -> int:
    return whole_number("playouts", playouts, _STOPS[0], _STOPS[-1])


class PositionEditor(LiveWidget):
    """Cards that change at a click, a slider for the playouts, and the Oracle's chart.

    `position` and `playouts` can be read, set and observed from Python.

    >>> editor = PositionEditor(Rules.classic(players=2), playouts=1_000)
    >>> editor.position = editor.position.replace(drawn="K")
    >>> editor.position.options[-1]
    'dump'

    Args:
        position: where to start: a position, or rules to deal one by. Default: Card Golf.
        playouts: where the slider starts, from 100 to 1,000,000. Default: as for `gw.oracle`.
        seed: for the Oracle, and for the deal if there is one.
        **oracle: `opponents`, `you`, `python`, `by`, `infer` or `threads`, as for `gw.oracle`.
    """

    _esm, _css = bundle("editor")
    _to_revive = "Run the notebook to change the cards."
    _spec = traitlets.Dict().tag(sync=True)
    _view = traitlets.Dict().tag(sync=True)

    position = cast("Position", _Checked(check_position))
    playouts = cast("int", _Checked(_check_playouts))

    def __init__(
        self,
        position: Position | Rules | None = None,
        *,
        playouts: int | None = None,
        seed: object = None,
        **oracle: object,
    ) -> None:
        refuse_unknown(
            "PositionEditor", oracle, ("position", "playouts", "seed", *_ORACLE_KEYWORDS)
        )
        self._keywords: dict[str, Any] = {"seed": read_seed(seed), **oracle}
        self._advice: Advice | None = None
        self._answer: EditorAnswer | None = None
        self._is_shown = False
        if position is None or isinstance(position, Rules):
            position = _first_turn(Game(position, seed=seed))
        # The keywords are checked now, even if there is nothing to decide yet.
        to_move = trusted_copy(check_position(position), turn=0, stage="turn")
        question = Question.read(to_move, **self._keywords)
        self._by = question.by
        playouts = _check_playouts(question.usual_playouts if playouts is None else playouts)
        super().__init__(_spec=_ranking_spec(self._by), position=position, playouts=playouts)
        self._worker = self._jobs.worker("Oracle", self._fail)
        self._ask()
        self.observe(self._ask, ["position", "playouts"])

    @property
    def advice(self) -> Advice:
        """The Oracle's answer for the position and playouts now set, waited for if need be."""
        with self._lock:
            advice, position, playouts = self._advice, self.position, self.playouts
        if advice is not None and advice.playouts == playouts:
            return advice
        return oracle(position, playouts=playouts, **self._keywords)

    def _handle(self, message: object) -> None:
        request = checked(message, EditorRequest)
        if request["type"] == "edit":
            spot, choice, lies = request["spot"], request["choice"], request["lies"]
            self.position = edited(self.position, spot, choice, lies)
        elif request["type"] == "playouts":
            self.playouts = request["playouts"]
        elif not self._is_shown:
            self._is_shown = True
            self._ask()

    def _rest(self) -> None:
        self._is_shown = False

    def _ask(self, _change: object = None) -> None:
        """Start again. An editor that no page has shown yet costs no playouts."""
        with self._lock:
            if self._advice is not None and self._advice.position != self.position:
                self._advice = self._answer = None
            is_ready = warmup.is_ready(self.position.rules)
            self._publish(_THINKING if is_ready else _COMPILING, 0 if is_ready else "unknown")
            if self._is_shown:
                self._worker.start(partial(self._consult, self.position, self.playouts))

    def _consult(self, position: Position, playouts: int, job: Job) -> None:
        for advice in stream(position, playouts=playouts, stop=job.stop, **self._keywords):
            if advice.playouts == playouts or job.frame_is_due(_SECONDS_BETWEEN_FRAMES):
                job.report(self._accept, advice, _answer(advice))

    def _accept(self, advice: Advice, answer: EditorAnswer) -> None:
        if advice.position == self.position:
            self._advice, self._answer = advice, answer
            done = advice.playouts / self.playouts
            self._publish("", done if done < 1 else None)

    def _fail(self, reason: str) -> None:
        self._advice = self._answer = None
        self._publish(reason, None)

    def _publish(self, status: str, progress: float | Literal["unknown"] | None) -> None:
        self._view = dict(
            EditorState(
                table=editor_view(self.position),
                last_turn=last_turn_note(self.position),
                playouts=self.playouts,
                stops=sorted({*_STOPS, self.playouts}),
                answer=self._answer,
                status=status,
                progress=progress,
            )
        )

    def _picture(self) -> list[Part]:
        with self._lock:
            position, answer = self.position, self._answer
        if host() == "unwatched" and position.options:  # No page will ever ask the Oracle.
            answer = _answer(self.advice)
        cards: list[Part] = [position_drawing(position), Words(last_turn_note(position))]
        if answer is None:
            return cards
        return [
            *cards,
            Words(f"{answer['standing']}: {answer['headline']}", "heading"),
            Words(f"{answer['lead']} {answer['why']}"),
            chart_drawing(self._spec | {"datasets": {"rows": answer["rows"]}}),
            Words(answer["assumes"], "small"),
        ]

    def __repr__(self) -> str:
        return "<PositionEditor>"


def _first_turn(game: Game) -> Position:
    while game.position.stage == "opening":
        game.play(game.position.moves[0])
    return game.position


def _answer(advice: Advice) -> EditorAnswer:
    said = verdict(advice)
    bots = f"{assumptions(advice)} {stand_ins(advice)}".rstrip()
    return {
        "standing": said.standing,
        "headline": said.headline,
        "lead": said.lead,
        "why": advice.why,
        "assumes": _NO_BOTS if advice.position.ended_by == 1 else bots,
        "rate": "Match win" if advice.by == "match" else "Win rate",
        "rows": ranking_rows(advice),
    }


@cache
def _ranking_spec(by: str) -> dict[str, object]:
    return ranking_chart(alt.NamedData("rows"), by).to_dict()
