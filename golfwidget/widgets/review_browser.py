"""A review at the table, where the player picks decisions and tries them again."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Final, Literal, TypedDict

from golfwidget.advice.presenter import Plot, ReasonView, Stat
from golfwidget.coach.decisions import Attempt, Decision
from golfwidget.coach.grading import GradedDecision, GradedHole, mistakes
from golfwidget.display.numbers import fixed, rounded, signed
from golfwidget.display.sheet import Columns, Part, Words, chart_drawing
from golfwidget.engine.errors import GolfError
from golfwidget.engine.picture import position_drawing
from golfwidget.widgets.base import Request
from golfwidget.widgets.board import (
    BoardView,
    MoveButton,
    Unseen,
    board_view,
    move_buttons,
    unseen_view,
)
from golfwidget.widgets.wording import counted

_MOST_PRACTISED: Final = 10

Step = Literal["hole", "pick", "try", "move", "practise", "back"]


class Browse(Request, tag="browse"):
    """Takes a step in the review.

    The `value` is a hole's number for "hole", a decision's index in its hole for "pick", and the
    move for "move". "try" begins the picked decision afresh, and "practise" the next of the
    mistakes. "back" shows the game again.
    """

    step: Step
    value: int | str


class Comment(TypedDict):
    """The coach's words on a move. `remark` names a better move, or says what this one cost."""

    title: str
    grade: str
    headline: str
    remark: str
    reason: ReasonView | None


class PastPositionView(TypedDict):
    """A reviewed position, shown in place of the game, with the option to light up on it."""

    board: BoardView
    lit: str | None
    title: str
    caption: str
    buttons: list[MoveButton]
    go_on: str  # the label of the button that goes on with the practice, if there is one
    can_undo: bool
    line: str
    unseen: list[Unseen]


class ReviewView(TypedDict):
    """A review, open at the `picked` one of a hole's `decisions`."""

    hole: int
    holes: list[tuple[int, str]]  # each with the sign of its worst decision
    notes: str
    sums: list[Stat]
    timeline: Plot
    decisions: list[dict[str, str]]
    picked: int
    comment: Comment
    buttons: list[tuple[str, Step]]
    position: PastPositionView | None


def comment_on(graded: GradedDecision, title: str, *, hides_answer: bool) -> Comment:
    """Return the words on a move. With `hides_answer`, they do not give a better one away."""
    shows_better = bool(graded.cost.size) and not hides_answer
    return Comment(
        title=f"{title} · {graded.grade}",
        grade=graded.grade,
        headline=f"Played: {graded.played_words}",
        remark=f"Better: {graded.best_words}." if shows_better else graded.remark,
        reason=graded.reason if shows_better or graded.is_first_choice else None,
    )


class ReviewBrowser:
    """Holds positions and never the game, so trying again cannot touch the real one.

    Attributes:
        shows_position: whether the picked position is shown in place of the game.
    """

    def __init__(self, names: Sequence[str], shows_position: bool) -> None:
        self.names, self.shows_position = names, shows_position
        self._holes: dict[int, GradedHole] = {}
        self._picked: GradedDecision
        self._attempt: Attempt | None = None
        self._graded_try: GradedDecision | None = None
        self._practised: list[GradedDecision] = []
        self._solved: dict[GradedDecision, bool] = {}  # of those, by the first try

    def add(self, hole: GradedHole) -> None:
        """Take in a hole. The review opens on the first one to come."""
        if not self._holes:
            self._picked = hole.worst
        self._holes[hole.number] = hole

    def browse(self, request: Browse) -> None:
        """Pick a hole or a decision, try it or all the mistakes again, or move in a try."""
        if not self._holes:
            return
        match request.step, request.value:
            case "hole", int(hole) if hole in self._holes:
                self._show(self._holes[hole].worst)
            case "pick", int(index) if index in range(len(self._hole.graded)):
                self._show(self._hole.graded[index])
            case "try", _:
                self._show(self._picked, is_tried=True)
            case "practise", _ if self._mistakes:
                if len(self._solved) == len(self._practised):
                    self._practised, self._solved = self._mistakes, {}
                self._show(self._practised[len(self._solved)], is_tried=True)
            case "move", str(move) if self._attempt:
                with suppress(GolfError):  # A late click.
                    self._attempt.play(move)
            case "back", _:
                self.hide_position()

    def hide_position(self) -> None:
        """End any try, and show the game again."""
        if self._holes:
            self._show(self._picked)
        self.shows_position = False

    @property
    def ungraded_try(self) -> Decision | None:
        """The move of a try, from when it is made until `finish_try` gets its grade."""
        if self._attempt and self._attempt.played and not self._graded_try:
            return Decision(self._attempt.start, self._attempt.played)
        return None

    def finish_try(self, graded: GradedDecision) -> None:
        """Take the grade of `ungraded_try`."""
        if graded.decision == self.ungraded_try:
            self._graded_try = graded
            if self._practised:
                self._solved.setdefault(self._picked, graded.grade == "best")

    def view(self) -> ReviewView | None:
        """Return the review's part of the panel's state, once there is a hole."""
        if not self._holes:
            return None
        from golfwidget.coach.charts import timeline_rows, timeline_spec

        hole, holes = self._hole, self._holes
        picked, rows = hole.graded.index(self._picked), [each.cells for each in hole.graded]
        if self._attempt:
            rows[picked]["Best"] = "hidden"
        lost = fixed(sum(each.lost for each in holes.values()), 1)
        total = f"Decisions cost {lost} net points over {len(holes)} holes. "
        return ReviewView(
            hole=hole.number,
            holes=[(number, holes[number].worst.sign) for number in sorted(holes)],
            notes=total * (len(holes) > 1)
            + max((each.assumptions for each in hole.graded), key=len),
            sums=_sums(hole),
            timeline=Plot(spec=timeline_spec(), rows=timeline_rows(hole)),
            decisions=rows,
            picked=picked,
            comment=self._comment(),
            buttons=self._buttons(),
            position=self._position() if self.shows_position else None,
        )

    def picture(self) -> list[Part]:
        """Return what the panel shows, with every decision of the hole, for a saved notebook."""
        if (view := self.view()) is None:
            return []
        position, plot, rows = self._picked.decision.position, view["timeline"], view["decisions"]
        comment, reason = view["comment"], view["comment"]["reason"]
        return [
            Words(f"Review of {self.names[position.seat]}, hole {view['hole']}", "heading"),
            Words(", ".join(f"{each['label']} {each['text']}" for each in view["sums"])),
            chart_drawing(plot["spec"] | {"datasets": {"rows": plot["rows"]}}),
            Columns(list(rows[0]), [list(row.values()) for row in rows]),
            Words(comment["title"], "heading"),
            position_drawing(position),
            Words(f"{comment['headline']}. {comment['remark']}"),
            Words(f"{reason['lead']} {reason['sentence']}" if reason else ""),
            Words(view["notes"], "small"),
        ]

    @property
    def _hole(self) -> GradedHole:
        return self._holes[self._picked.decision.hole]

    @property
    def _mistakes(self) -> list[GradedDecision]:
        return mistakes(self._holes.values())[:_MOST_PRACTISED]

    @property
    def _when(self) -> str:
        return f"Hole {self._picked.decision.hole}, round {self._picked.decision.position.round}"

    def _show(self, graded: GradedDecision, *, is_tried: bool = False) -> None:
        self._picked, self._graded_try, self.shows_position = graded, None, True
        self._attempt = Attempt(graded.decision.position) if is_tried else None
        if not is_tried:
            self._practised, self._solved = [], {}

    def _comment(self) -> Comment:
        attempt = self._attempt
        if attempt is None:
            comment = comment_on(self._picked, self._when, hides_answer=False)
            if not self._hole.worst.cost.size:
                comment["remark"] = f"{comment['remark']} This hole was faultless.".lstrip()
            return comment
        title = self._when if self._practised else "Your try"
        if self._graded_try:
            # A try that fails is not told the answer, so that it can be made again.
            return comment_on(self._graded_try, title, hides_answer=not self._practised)
        headline = "Playing it out…" if attempt.played else "Find the best move"
        if attempt.first_half:
            headline = "Now pick a card" + ", or none" * ("pass" in attempt.position.moves)
        remark = "Play it on the table. The real game stays as it is."
        return Comment(title=title, grade="", headline=headline, remark=remark, reason=None)

    def _buttons(self) -> list[tuple[str, Step]]:
        if self._practised:
            return [("Stop practising", "pick")]
        buttons: list[tuple[str, Step]] = []
        if not self._attempt or self._attempt.played:
            buttons.append(("Try again", "try"))
        if self._attempt:
            buttons.append(("Show the answer", "pick"))
        elif self._mistakes:
            buttons.append((f"Practise {counted(len(self._mistakes), 'mistake')}", "practise"))
        return buttons if self.shows_position else [*buttons, ("Show the position", "pick")]

    def _position(self) -> PastPositionView:
        attempt = self._attempt
        position = attempt.position if attempt else self._picked.decision.position
        graded = self._graded_try if attempt else self._picked
        lit, caption = graded.decision.played if graded else None, self._comment()["headline"]
        if graded and graded.cost.size and (self._practised or not attempt):
            lit, caption = graded.best, f"Better: {graded.best_words}"
        is_choosing, (score, go_on) = bool(attempt and not attempt.played), self._practice()
        return PastPositionView(
            board=board_view(position, self.names, playable=is_choosing),
            lit=lit,
            title=score or ("Try again" if attempt else self._when),
            caption=caption,
            buttons=move_buttons(position) if is_choosing else [],
            go_on=go_on,
            can_undo=bool(attempt and (attempt.first_half or attempt.played)),
            line=repr(position),
            unseen=unseen_view(position),
        )

    def _practice(self) -> tuple[str, str]:
        """Return the score of any practice, and the label of the button that goes on with it."""
        count, right = len(self._practised), sum(self._solved.values())
        if not count:
            return "", ""
        if len(self._solved) == count:
            return f"Final score: {right} of {count}", "Again"
        place = f"Puzzle {self._practised.index(self._picked) + 1} of {count}"
        score = f"{place} · Score: {right}" if self._solved else place
        return score, "Next" if self._picked in self._solved else ""


def _sums(hole: GradedHole) -> list[Stat]:
    """Split a hole's result. Luck takes up any rounding, so that the parts add up as shown."""
    deal, lost, net = rounded(hole.graded[0].expected, 1), rounded(hole.lost, 1), hole.net or 0
    parts = {"The deal": deal, "Luck": net - deal - lost, "Decisions": lost}
    shown = [Stat(label=label, text=signed(size, 1)) for label, size in parts.items()]
    return [*shown, Stat(label="Net", text=signed(net, 0))]
