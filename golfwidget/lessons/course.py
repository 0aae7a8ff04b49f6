"""The answers to the shipped lessons: their exercises, and their samplers' exact values."""

import tomllib
from collections.abc import Mapping
from importlib.resources import files
from typing import Final

from golfwidget.engine.arguments import shown, tidy
from golfwidget.engine.errors import ArgumentError
from golfwidget.engine.position import Position
from golfwidget.engine.rules import Rules
from golfwidget.lessons.exercise import Exercise, Feedback
from golfwidget.lessons.reading import Number, read_number

_COURSE: Final = tomllib.loads((files("golfwidget.lessons") / "exercises.toml").read_text("utf-8"))


def _read_exercises() -> dict[str, Exercise]:
    positions = {
        name: Position(Rules.card_golf(modifier=cards.pop("modifier")), **cards)
        for name, cards in _COURSE["positions"].items()
    }
    return {
        name: Exercise(position=positions.get(keys.pop("position", None)), **keys)
        for name, keys in _COURSE["exercises"].items()
    }


EXERCISES: Final[Mapping[str, Exercise]] = _read_exercises()
EXACT: Final[Mapping[str, Number]] = {
    trial: read_number(value) for trial, value in _COURSE["exact"].items()
}
"""The samplers' exact values, by the name of their trial. In a cell they would give the answer."""


def exercise_name(name: str) -> str:
    """Return the name of one of the lessons' exercises, as `EXERCISES` spells it."""
    if (known := tidy(str(name))) not in EXERCISES:
        raise ArgumentError(
            f"There is no exercise {shown(name)}. They are named like '1a' or '3.2'."
        )
    return known


def check(exercise: str, answer: object = ..., *more: object) -> Feedback:
    """Mark the answer to an exercise of the lessons.

    >>> check("1b", 1 / 13)
    ✗ Not yet. The top card cannot be dealt again. Hint: Deal the top card. ...
    """
    return EXERCISES[exercise_name(exercise)].check(answer, *more)
