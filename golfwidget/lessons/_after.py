"""Holds a chart back until the student has committed to an answer."""

from __future__ import annotations

from contextlib import suppress
from inspect import isfunction
from typing import Any, NamedTuple

from golfwidget.display.host import host, shell
from golfwidget.engine.arguments import shown
from golfwidget.engine.errors import ArgumentError
from golfwidget.lessons._exercise import Feedback


class _Reminder(NamedTuple):
    """An output on the page, and the result that is to take its place."""

    question: str
    result: object
    output: Any


_COMMITTED: set[str] = set()
_REMINDERS: dict[object, _Reminder] = {}


def note_commitment(question: str) -> bool:
    """Record a prediction, an answer or a move, right or wrong. Say if anything waited for it."""
    _COMMITTED.add(question)
    places = [place for place, one in _REMINDERS.items() if one.question == question]
    for reminder in map(_REMINDERS.pop, places):
        # The answer must stand. The reminder stays, and running its cell shows the error.
        with suppress(Exception):
            reminder.output.update(_due(reminder.result))
    return bool(places)


def after(question: str, result: object) -> object:
    """Show `result` once a question has been answered, and a reminder until then.

    >>> after("Is a pair rare?", 1 / 17)
    ✎ Your turn. Answer “Is a pair rare?” above, and this will appear. ...

    Args:
        question: the text of a prediction or a puzzle, or the name of an exercise.
        result: what to show. A function is called for it, and only when it is due.
    """
    if not isinstance(question, str):
        raise ArgumentError(f"question must be its text or its name, not {shown(question)}.")
    # A cell that is run again has wiped its old reminder.
    request = getattr(shell(), "parent_header", None) or {}
    place = question, request.get("metadata", {}).get("cellId") or object()
    _REMINDERS.pop(place, None)
    if question in _COMMITTED:
        return _due(result)
    words = f"Answer “{question}” above, and this will appear. If not, run this cell again."
    note = Feedback("unanswered", words)
    if host() != "notebook":
        return note
    from IPython.display import display

    _REMINDERS[place] = _Reminder(question, result, display(note, display_id=True))  # type: ignore[no-untyped-call]
    if question in _COMMITTED:  # A box may have been refilled meanwhile, on another thread.
        note_commitment(question)
    return None


def _due(result: object) -> object:
    return result() if isfunction(result) else result
