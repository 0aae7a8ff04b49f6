"""Checking an answer to one of the lessons' exercises, by its name."""

from golfwidget.engine.arguments import shown, tidy
from golfwidget.engine.errors import ArgumentError
from golfwidget.lessons._exercise import Feedback
from golfwidget.lessons._exercises import EXERCISES


def exercise_name(name: object) -> str:
    """Return the name of one of the lessons' exercises, as its table has it."""
    if (known := tidy(str(name))) not in EXERCISES:
        raise ArgumentError(
            f"There is no exercise {shown(name)}. They are named like '1a' or '3.2'."
        )
    return known


def check(exercise: str, answer: object = ..., *more: object) -> Feedback:
    """Check the answer to an exercise of the lessons.

    >>> check("1b", 1 / 13)
    ✗ Not yet. The top card cannot be dealt again. Hint: Deal the top card. ...
    """
    return EXERCISES[exercise_name(exercise)].check(answer, *more)
