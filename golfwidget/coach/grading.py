"""Grades a decision by the Oracle's figures, with no more playouts than the grade needs.

A review of nine holes asks about some 120 decisions, most of which are clear after 1,024 playouts.
So `settle` looks at that point, and again each time the count has doubled. It stops once the best
option and the grade are three standard errors clear, and until then plays on only with the move
that was made and those that could still be best. The playouts are the first of those that the
Oracle itself would run, so a close call ends on the Oracle's own figures.
"""

from __future__ import annotations

from collections.abc import Collection
from math import sqrt
from typing import Final, Literal, NamedTuple

from golfwidget.advice.estimates import OptionEstimate
from golfwidget.advice.explanation import Narrator, points
from golfwidget.advice.oracle import Advice, answer
from golfwidget.advice.question import CHANCE_PER_POINT, SAME_CHANCE, Question
from golfwidget.coach.decisions import Decision, Theme, theme_of
from golfwidget.display.numbers import percent
from golfwidget.kernel.threads import check_stop

Grade = Literal["best", "fine", "inaccuracy", "mistake", "blunder"]
GRADES: Final[dict[Grade, float]] = {
    "best": 0.0,
    "fine": 0.0,
    "inaccuracy": 1.0,
    "mistake": 2.0,
    "blunder": 4.0,
}
"""The loss, in net points, at which each grade begins. Only no loss at all is "best"."""

ANNOTATIONS: Final = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}
"""The marks of chess annotation, so that a grade never rests on colour alone."""

FIRST_LOOK: Final = 1024  # playouts
_SURE: Final = 1.5  # times the 95% margin, or about three standard errors


class Cost(NamedTuple):
    """What an option gives away: net points and, if the goal is to win, some of that chance."""

    loss: float = 0.0
    chance: float = 0.0

    @property
    def size(self) -> float:
        """The greater of the two, in net points."""
        return max(self.loss, self.chance / CHANCE_PER_POINT)

    @property
    def grade(self) -> Grade:
        """The word for this cost.

        >>> [Cost(loss).grade for loss in (0, 0.6, 1, 3.9, 12)]
        ['best', 'fine', 'inaccuracy', 'mistake', 'blunder']
        >>> Cost(chance=0.2).grade
        'blunder'
        """
        reached = [grade for grade, start in GRADES.items() if self.size >= start]
        return reached[-1] if self.size > 0 else "best"


def cost_of(row: OptionEstimate) -> Cost:
    """Return what an option gives away. A gap counts only once it clears its margin."""
    if row.close:
        return Cost()
    return Cost(row.gap if row.gap > row.gap_margin else 0.0, 0.0 if row.by_points else row.behind)


def cost_range(advice: Advice, option: str) -> tuple[Cost, Cost]:
    """Return the least and the most that the full answer could find an option to give away."""
    row, leeway = advice.rows[option], _leeway(advice)
    # As in `cost_of`, a gap will count only if it clears the margin that it has by then.
    shrunk = sqrt(min(1, advice.playouts / advice.question.playouts))

    def at(margins: float) -> Cost:
        loss, chance = row.gap + margins * row.gap_margin, row.behind + margins * row.behind_margin
        counts = advice.by != "net" and chance > max(SAME_CHANCE, shrunk * row.behind_margin)
        return Cost(loss if loss > shrunk * row.gap_margin else 0.0, chance if counts else 0.0)

    return at(-leeway), at(leeway)


def contenders(advice: Advice) -> list[str]:
    """Return the options that more playouts could still show to be better than the best."""
    leeway = _leeway(advice)

    def could_overtake(row: OptionEstimate) -> bool:
        on_points = row.gap < leeway * row.gap_margin
        if advice.by == "net":
            return on_points
        least_behind = row.behind - leeway * row.behind_margin
        return least_behind < (SAME_CHANCE if on_points else -SAME_CHANCE)

    return [option for option in list(advice.mirrors)[1:] if could_overtake(advice.rows[option])]


def settle(question: Question, played: str) -> Advice:
    """Ask the Oracle until the best option and the grade of `played` are beyond doubt.

    The advice may have fewer playouts than the question asks for, and fewer options.
    """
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
    steps = list(advice.only([advice.best, *options]).sharpening(playouts - advice.playouts))
    check_stop()  # The steps end quietly when the work is called off.
    return steps[-1]


def lowercased(move: str) -> str:
    """Make a move's description fit to follow other words, as in "Better: draw a card"."""
    return move[0].lower() + move[1:]


def _leeway(advice: Advice) -> float:
    """Return how many margins a figure could still move. This shrinks as the playouts run out."""
    return _SURE * sqrt(max(0, 1 - advice.playouts / advice.question.playouts))


class GradedDecision:
    """A decision, the Oracle's advice on it, and what it cost.

    Two kinds of move cost nothing, whatever the figures say: one that was `recommended` to the
    player, perhaps under other options, and the sound move where the best relies on a simple bot's
    habits. Finding that move takes more playouts.

    Attributes:
        best: the option to hold up as the right one.
        margin: the 95% margin of `cost.loss`.
    """

    def __init__(
        self, decision: Decision, advice: Advice, recommended: Collection[str] = ()
    ) -> None:
        self.decision, self.advice = decision, advice
        row = advice.rows[decision.played]
        alike = next(same for same in advice.mirrors.values() if decision.played in same)
        self.is_first_choice = advice.best in alike
        self.was_recommended = any(option in recommended for option in alike)
        self.is_sound = not (row.close or self.was_recommended) and advice.sound_move in alike
        self.cost = Cost() if self.was_recommended or self.is_sound else cost_of(row)
        self.grade, self.margin = self.cost.grade, row.gap_margin
        self.best = decision.played if self.was_recommended else advice.best

    @property
    def theme(self) -> Theme:
        """What the choice was about: the best option against the one played, or else the next."""
        advice, other = self.advice, self.decision.played
        if self.is_first_choice:
            other = next(iter(list(advice.mirrors)[1:]), other)
        return theme_of(advice.position, advice.best, other)

    @property
    def given_away(self) -> str:
        """A sentence on the cost that does not name the better move."""
        if not self.cost.chance:
            return f"It gives away {points(self.cost.loss, self.margin)} points."
        rows, prize = self.advice.rows, "match" if self.advice.by == "match" else "hole"
        best, ours = (percent(rows[each].chance) for each in (self.best, self.decision.played))
        return f"It cuts the chance of winning the {prize} from {best} to {ours}."

    def excuse(self, narrator: Narrator) -> str:
        """Say why a move that is not the Oracle's first choice costs nothing, if that is so."""
        if self.is_first_choice or self.cost.size:
            return ""
        if self.was_recommended:
            return "The Oracle named this move at the time."
        best = narrator.describe(self.advice.best, gerund=True)
        if self.is_sound:
            return f"This is the sound move: {best} does better only against a simple bot."
        return f"As good as the Oracle’s choice, {best}, within the margin."
