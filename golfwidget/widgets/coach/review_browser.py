"""A finished review at the table, where the player picks decisions and tries them again."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Final

import altair as alt

from golfwidget.advice.explanation import Narrator, describe, label
from golfwidget.advice.presenter import Plot, Stat, reason_view
from golfwidget.coach.charts import timeline_chart, timeline_rows
from golfwidget.coach.decisions import Attempt, Decision
from golfwidget.coach.grading import ANNOTATIONS, GradedDecision, lowercased
from golfwidget.display.numbers import fixed, rounded, signed
from golfwidget.display.sheet import Columns, Part, Words, chart_drawing
from golfwidget.engine.errors import GolfError
from golfwidget.engine.picture import position_drawing
from golfwidget.widgets.board import board_view, move_buttons, unseen_view
from golfwidget.widgets.coach.messages import (
    Browse,
    Comment,
    DecisionRow,
    HoleTab,
    PastPositionView,
    PickedView,
    ReviewView,
)
from golfwidget.widgets.coach.review import Review
from golfwidget.widgets.wording import counted

_SUMS: Final = {"deal": "The deal", "luck": "Luck", "decisions": "Decisions"}
_MOST_PRACTISED: Final = 10


def comment_on(graded: GradedDecision, narrator: Narrator, *, hides_answer: bool) -> Comment:
    """Return the words on a move. With `hides_answer`, they do not give a better one away."""
    played, reason = graded.decision.played, None
    remark = graded.given_away if graded.cost.size else graded.excuse(narrator)
    if graded.is_first_choice or (graded.cost.size and not hides_answer):
        reason = reason_view(narrator.reason(played))
        remark = remark and f"Better: {lowercased(narrator.describe(graded.best))}."
    headline = f"Played: {lowercased(narrator.describe(played))}"
    return Comment(grade=graded.grade, headline=headline, remark=remark, reason=reason)


class ReviewBrowser:
    """Holds positions and never the game, so trying again cannot touch the real one.

    Attributes:
        shows_position: whether the picked position is shown in place of the game.
    """

    def __init__(
        self, graded: Sequence[GradedDecision], results: Mapping[int, int], names: Sequence[str]
    ) -> None:
        self._graded, self._names = graded, names
        self._review = Review(graded, results, names)
        self._sums = self._review.summary.set_index("hole").to_dict("index")
        self._spec = _timeline_spec()
        worst_first = sorted(range(len(graded)), key=lambda at: -graded[at].cost.size)
        self._worst_of = {graded[at].decision.hole: at for at in reversed(worst_first)}
        marked = [at for at in worst_first if graded[at].grade in ANNOTATIONS]
        self._mistakes = marked[:_MOST_PRACTISED]
        self._picked = self._worst_of[graded[-1].decision.hole]
        self._attempt: Attempt | None = None
        self._graded_try: GradedDecision | None = None
        self._solved: dict[int, bool] | None = None  # by index, while the mistakes are practised
        self.shows_position = False

    def browse(self, request: Browse) -> None:
        """Pick a hole or a decision, try it or all the mistakes again, or move in a try."""
        match request.step, request.value:
            case "hole", int(hole) if hole in self._worst_of:
                self._pick(self._worst_of[hole])
            case "pick", int(index) if index in range(len(self._graded)):
                self._pick(index)
            case "try", _:
                self._try(self._picked)
            case "practise", _ if self._mistakes:
                if self._solved is None or len(self._solved) == len(self._mistakes):
                    self._solved = {}
                self._try(next(at for at in self._mistakes if at not in self._solved))
            case "move", str(move) if self._attempt:
                with suppress(GolfError):  # A late click.
                    self._attempt.play(move)
            case "back", _:
                self.hide_position()

    def hide_position(self) -> None:
        """End any try, and show the game again."""
        self._pick(self._picked)
        self.shows_position = False

    @property
    def ungraded_try(self) -> Decision | None:
        """The move of a try, from when it is made until `finish_try` gets its grade."""
        if self._attempt and self._attempt.played and not self._graded_try:
            return Decision(self._attempt.start, self._attempt.played)
        return None

    def finish_try(self, graded: GradedDecision) -> None:
        """Take the grade of `ungraded_try`. In practice only the first try at a mistake scores."""
        if graded.decision == self.ungraded_try:
            self._graded_try = graded
            if self._solved is not None:
                self._solved.setdefault(self._picked, graded.grade == "best")

    def view(self) -> ReviewView:
        """Return the review's part of the panel's state."""
        table, hole = self._review.table, self._graded[self._picked].decision.hole
        part, sums = table[table["hole"] == hole], self._sums[hole]
        # Luck takes up any rounding, so that the figures add up as they are shown.
        shown = {name: rounded(sums[name], 1) for name in ("deal", "decisions")}
        shown["luck"] = sums["net"] - sum(shown.values())
        lost, holes = fixed(table["loss"].sum(), 1), len(self._worst_of)
        return ReviewView(
            hole=hole,
            holes=[
                HoleTab(hole=each, sign=ANNOTATIONS.get(self._graded[worst].grade, ""))
                for each, worst in sorted(self._worst_of.items())
            ],
            total=f"Decisions cost {lost} net points over {holes} holes." if holes > 1 else "",
            assumptions=self._review.assumptions,
            sums=[
                *(Stat(label=words, text=signed(shown[name], 1)) for name, words in _SUMS.items()),
                Stat(label="Net", text=signed(sums["net"], 0)),
            ],
            timeline=Plot(spec=self._spec, rows=timeline_rows(part)),
            decisions=[self._row(index) for index in part.index.tolist()],
            count=len(self._graded),
            picked=self._picked_view(),
        )

    def picture(self) -> list[Part]:
        """Return what the panel shows, with every decision of the hole, for a saved notebook."""
        view, position = self.view(), self._graded[self._picked].decision.position
        picked, plot = view["picked"], view["timeline"]
        comment, reason = picked["comment"], picked["comment"]["reason"]
        fields = ("round", "played", "best", "loss", "grade")
        rows = [[dict(row)[field] for field in fields] for row in view["decisions"]]
        return [
            Words(f"Review of {self._names[position.seat]}, hole {view['hole']}", "heading"),
            Words(", ".join(f"{each['label']} {each['text']}" for each in view["sums"])),
            Words(view["total"]),
            chart_drawing(plot["spec"] | {"datasets": {"rows": plot["rows"]}}),
            Columns([field.capitalize() for field in fields], rows),
            Words(" · ".join(filter(None, [picked["title"], comment["grade"]])), "heading"),
            position_drawing(position),
            Words(f"{comment['headline']}. {comment['remark']}"),
            Words(f"{reason['lead']} {reason['sentence']}" if reason else ""),
            Words(view["assumptions"], "small"),
        ]

    def _pick(self, index: int) -> None:
        self._picked, self.shows_position = index, True
        self._attempt = self._graded_try = self._solved = None

    def _try(self, index: int) -> None:
        self._picked, self.shows_position = index, True
        self._attempt, self._graded_try = Attempt(self._graded[index].decision.position), None

    def _row(self, index: int) -> DecisionRow:
        graded = self._graded[index]
        position, is_secret = graded.decision.position, self._attempt and index == self._picked
        better = label([graded.best], position) if graded.cost.size else ""
        return DecisionRow(
            index=index,
            round=position.round,
            played=label([graded.decision.played], position),
            best="hidden" if is_secret else better,
            loss=fixed(graded.cost.loss, 1) if graded.cost.loss else "–",
            grade=graded.grade,
        )

    def _picked_view(self) -> PickedView:
        decision, attempt = self._graded[self._picked].decision, self._attempt
        position = attempt.position if attempt else decision.position
        is_choosing = bool(attempt and not attempt.played)
        when = f"Hole {decision.hole}, round {position.round}"
        score, practise = self._practice()
        comment, lit = self._comment()
        past = PastPositionView(
            board=board_view(position, self._names, playable=is_choosing),
            lit=lit,
            title=score or ("Try again" if attempt else when),
            caption=self._caption(comment, lit),
            buttons=move_buttons(position) if is_choosing else [],
            can_undo=bool(attempt and (attempt.first_half or attempt.played)),
            line=repr(position),
            unseen=unseen_view(position),
        )
        return PickedView(
            index=self._picked,
            title="Your try" if attempt and not score else when,
            comment=comment,
            mode="practising" if score else "trying" if attempt else "reading",
            choosing=is_choosing,
            practise=practise,
            position=past if self.shows_position else None,
        )

    def _comment(self) -> tuple[Comment, str | None]:
        """Return the words on the picked decision or its try, and the option to light up."""
        attempt = self._attempt
        graded = self._graded_try if attempt else self._graded[self._picked]
        if graded is None:
            headline = "Find the best move"
            if attempt and attempt.played:
                headline = "Playing it out…"
            elif attempt and attempt.first_half:
                headline = "Now pick a card" + ", or none" * ("pass" in attempt.position.moves)
            remark = "Play it on the table. The real game stays as it is."
            return Comment(grade="", headline=headline, remark=remark, reason=None), None
        # A try that fails is not told the answer, so that it can be made again. In practice it is.
        hides_answer = attempt is not None and self._solved is None
        narrator = Narrator(graded.advice, self._names)
        comment = comment_on(graded, narrator, hides_answer=hides_answer)
        if not attempt and not self._graded[self._worst_of[graded.decision.hole]].cost.size:
            comment["remark"] = f"{comment['remark']} This hole was faultless.".lstrip()
        shows_better = graded.cost.size and not hides_answer
        return comment, graded.best if shows_better else graded.decision.played

    def _caption(self, comment: Comment, lit: str | None) -> str:
        """Say under the cards which move is lit."""
        if lit is None:
            return comment["headline"]
        decision = (self._graded_try or self._graded[self._picked]).decision
        which = "Played" if lit == decision.played else "Better"
        return f"{which}: {lowercased(describe(lit, decision.position))}"

    def _practice(self) -> tuple[str, str]:
        """Return the score of the practice, and the label of the button that begins or goes on."""
        count, solved = len(self._mistakes), self._solved
        if solved is None:
            return "", f"Practise {counted(count, 'mistake')}" if count else ""
        right = sum(solved.values())
        if len(solved) == count:
            return f"Final score: {right} of {count}", "Again"
        place = f"Puzzle {self._mistakes.index(self._picked) + 1} of {count}"
        score = f"{place} · Score: {right}" if solved else place
        return score, "Next" if self._picked in solved else ""


@cache
def _timeline_spec() -> dict[str, object]:
    return timeline_chart(alt.NamedData("rows"), width=300, height=100).to_dict(validate=False)
