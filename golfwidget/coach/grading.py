"""Grades a decision by the Oracle's figures, with no more playouts than the grade needs.

A review of nine holes asks about some 120 decisions, most of which are clear after 1,024 playouts.
So `settle` looks at that point, and again each time the count has doubled. It stops once the best
option and the grade are three standard errors clear, and until then plays on only with the move
that was made and those that could still be best. The playouts are the first of those that the
Oracle itself would run, so a close call ends on the Oracle's own figures.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from math import sqrt
from typing import TYPE_CHECKING, Final, Literal, NamedTuple

from golfwidget.advice.explanation import Narrator, label, points
from golfwidget.advice.presenter import reason_view
from golfwidget.advice.question import CHANCE_PER_POINT, SAME_CHANCE, Question
from golfwidget.coach.decisions import Decision, theme_of
from golfwidget.display.numbers import percent, point_scale

if TYPE_CHECKING:
    from golfwidget.advice.oracle import Advice

Grade = Literal["best", "fine", "inaccuracy", "mistake", "blunder"]
GRADES: Final[dict[Grade, float]] = {
    "best": 0.0,
    "fine": 0.0,
    "inaccuracy": 1.0,
    "mistake": 2.0,
    "blunder": 4.0,
}
"""The `Cost.size` at which each grade begins. Only no loss at all is "best"."""

ANNOTATIONS: Final = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}
"""The marks of chess annotation, so that a grade never rests on colour alone."""

FIRST_LOOK: Final = 1024  # playouts
_SURE: Final = 1.5  # times the 95% margin, or about three standard errors


class Cost(NamedTuple):
    """What an option gives away: net points and, if the goal is to win, some of that chance."""

    loss: float = 0.0
    chance: float = 0.0
    scale: float = 1.0  # the rules' `point_scale`

    @property
    def size(self) -> float:
        """The greater of the two, in points of Card Golf."""
        return max(self.loss / self.scale, self.chance / CHANCE_PER_POINT)

    @property
    def grade(self) -> Grade:
        """The word for this cost.

        >>> [Cost(loss).grade for loss in (0, 0.6, 1, 3.9, 12)]
        ['best', 'fine', 'inaccuracy', 'mistake', 'blunder']
        >>> Cost(chance=0.2).grade, Cost(loss=3, scale=2).grade
        ('blunder', 'inaccuracy')
        """
        reached = [grade for grade, start in GRADES.items() if self.size >= start]
        return reached[-1] if self.size > 0 else "best"


def cost_of(advice: Advice, option: str) -> Cost:
    """Return what an option gives away. A gap counts only once it clears its margin."""
    row = advice.rows[option]
    loss = row.gap if row.gap > row.gap_margin and not row.close else 0.0
    return Cost(loss, 0.0 if row.by_points else row.behind, point_scale(advice.position.rules))


def cost_range(advice: Advice, option: str) -> tuple[Cost, Cost]:
    """Return the least and the most that the full answer could find an option to give away."""
    row, leeway = advice.rows[option], _leeway(advice)
    # As in `cost_of`, a gap will count only if it clears the margin that it has by then.
    shrunk = sqrt(min(1, advice.playouts / advice.question.playouts))

    def at(margins: float) -> Cost:
        loss, chance = row.gap + margins * row.gap_margin, row.behind + margins * row.behind_margin
        counts = advice.by != "net" and chance > max(SAME_CHANCE, shrunk * row.behind_margin)
        loss = loss if loss > shrunk * row.gap_margin else 0.0
        return Cost(loss, chance if counts else 0.0, point_scale(advice.position.rules))

    return at(-leeway), at(leeway)


def contenders(advice: Advice) -> list[str]:
    """Return the options that more playouts could still show to be better than the best."""
    leeway = _leeway(advice)

    def could_overtake(option: str) -> bool:
        row = advice.rows[option]
        on_points = row.gap < leeway * row.gap_margin
        if advice.by == "net":
            return on_points
        least_behind = row.behind - leeway * row.behind_margin
        return least_behind < (SAME_CHANCE if on_points else -SAME_CHANCE)

    return list(filter(could_overtake, list(advice.mirrors)[1:]))


def settle(question: Question, played: str) -> Advice:
    """Ask the Oracle until the best option and the grade of `played` are beyond doubt.

    The advice may have fewer playouts than the question asks for, and fewer options.
    """
    from golfwidget.advice.oracle import answer  # Only now, since it imports pandas.

    most = question.playouts
    advice = answer(question, playouts=min(most, FIRST_LOOK))
    while advice.playouts < most:
        rivals, (least, greatest) = contenders(advice), cost_range(advice, played)
        if not rivals and least.grade == greatest.grade:
            break
        advice = play_on(advice, [played, *rivals], min(2 * advice.playouts, most))
    return advice


def play_on(advice: Advice, options: Collection[str], playouts: int) -> Advice:
    """Return advice on only the best option and these, from this many playouts in all."""
    return advice.only([advice.best, *options]).extend(playouts - advice.playouts, progress=False)


def _leeway(advice: Advice) -> float:
    """Return how many margins a figure could still move. This shrinks as the playouts run out."""
    return _SURE * sqrt(max(0, 1 - advice.playouts / advice.question.playouts))


class GradedDecision:
    """A decision, what it cost, and the words on it. It keeps no playouts, so it is small.

    Two kinds of move cost nothing, whatever the figures say: one that was `recommended` to the
    player, perhaps under other options, and the sound move where the best relies on a simple bot's
    habits. `names` and `discreet` are as for a `Narrator`.

    Attributes:
        question: what to ask the Oracle, to judge the same position in the same way.
        best: the option to hold up as the right one.
        sign: its annotation, if it is an inaccuracy or worse.
        margin: the 95% margin of `cost.loss`.
        expected, expected_margin: the net points to expect from the Oracle's first choice.
        played_words, best_words: the two moves, written to follow a colon.
        remark: what the move cost without naming a better one, or why it cost nothing.
    """

    def __init__(
        self,
        decision: Decision,
        advice: Advice,
        recommended: Collection[str] = (),
        names: Sequence[str] | None = None,
        discreet: bool = False,
    ) -> None:
        played, asked = decision.played, advice.question
        row, top = advice.rows[played], advice.rows[advice.best]
        alike = next(same for same in advice.mirrors.values() if played in same)
        was_recommended = any(option in recommended for option in alike)
        self.decision = decision
        self.question = Question(asked.position, asked.options, asked.seated)
        self.is_first_choice = advice.best in alike
        self.is_sound = not (row.close or was_recommended) and advice.sound_move in alike
        self.cost = Cost() if was_recommended or self.is_sound else cost_of(advice, played)
        self.grade, self.margin = self.cost.grade, row.gap_margin
        self.sign = ANNOTATIONS.get(self.grade, "")
        self.best = played if was_recommended else advice.best
        self.expected, self.expected_margin = top.net, top.net_margin

        runner_up = [*advice.mirrors, played][1]
        other = runner_up if self.is_first_choice else played
        self.theme = theme_of(advice.position, advice.best, other)

        narrator = Narrator(advice, names, discreet)
        self.reason, self.assumptions = reason_view(narrator.reason(played)), narrator.assumptions
        self.played_words = lowercased(narrator.describe(played))
        self.best_words = lowercased(narrator.describe(self.best))
        first_choice = narrator.describe(advice.best, gerund=True)
        if self.cost.chance:
            prize = "match" if advice.by == "match" else "hole"
            fall = f"from {percent(top.chance)} to {percent(row.chance)}"
            self.remark = f"It cuts the chance of winning the {prize} {fall}."
        elif self.cost.loss:
            self.remark = f"It gives away {points(self.cost.loss, self.margin)} points."
        elif self.is_first_choice:
            self.remark = ""
        elif was_recommended:
            self.remark = "The Oracle named this move at the time."
        elif self.is_sound:
            self.remark = (
                f"This is the sound move: {first_choice} does better only against a simple bot."
            )
        else:
            self.remark = f"As good as the Oracle’s choice, {first_choice}, within the margin."

    @property
    def excuse(self) -> str:
        """Why a move that is not the Oracle's first choice costs nothing, if that is so."""
        return "" if self.cost.size else self.remark

    @property
    def why(self) -> str:
        """The excuse, or else the Oracle's reasons for its first choice."""
        return self.excuse or f"{self.reason['lead']} {self.reason['sentence']}".rstrip()

    @property
    def cells(self) -> dict[str, str]:
        """The decision as a row of a table, by heading."""
        position, cost = self.decision.position, self.cost
        return {
            "Round": str(position.round),
            "Played": label([self.decision.played], position),
            "Best": label([self.best], position) if cost.size else "",
            "Loss": points(cost.loss, self.margin) if cost.loss else "–",
            "Grade": self.grade,
        }


class GradedHole(NamedTuple):
    """A seat's decisions in a hole, and its net points if the hole has a score."""

    number: int
    graded: list[GradedDecision]
    net: int | None

    @property
    def worst(self) -> GradedDecision:
        """The costliest decision."""
        return max(self.graded, key=lambda each: each.cost.size)

    @property
    def lost(self) -> float:
        """The net points that all the decisions gave away."""
        return sum(each.cost.loss for each in self.graded)


def mistakes(holes: Iterable[GradedHole]) -> list[GradedDecision]:
    """Return the inaccuracies, mistakes and blunders, the costliest first."""
    marked = (each for hole in holes for each in hole.graded if each.sign)
    return sorted(marked, key=lambda each: -each.cost.size)


def lowercased(move: str) -> str:
    """Make a move's description fit to follow other words, as in "Better: draw a card"."""
    return move[0].lower() + move[1:]
