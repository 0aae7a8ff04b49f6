"""The boxes that students type answers and predictions into. Their page is js/answer/."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from inspect import isfunction
from typing import Final, Literal, Self, TypeAlias

import msgspec
import traitlets

from golfwidget.display.host import host, shell
from golfwidget.display.sheet import Part, Words
from golfwidget.display.widget import bundle
from golfwidget.engine.arguments import items, listed, lowercased, quoted
from golfwidget.engine.errors import ArgumentError, GolfError
from golfwidget.engine.picture import Bundle
from golfwidget.lessons.exercise import (
    ANSWER_TYPE,
    EXERCISES,
    HEADINGS,
    Exercise,
    Feedback,
    exercise_name,
    note_html,
)
from golfwidget.lessons.reading import (
    Answer,
    as_text,
    deciding_forms,
    exact_and_decimal,
    read_answer,
    recorded_text,
)
from golfwidget.widgets.base import Request, read_request
from golfwidget.widgets.saved_work import (
    SavingWidget,
    digest,
    is_answered,
    mark_answered,
    when_answered,
)

Tone: TypeAlias = Literal["blank", "unanswered", "right", "wrong", "kept"]

SAMPLER_TARGETS: Final[dict[str, list[float]]] = {}
"""The exact values that samplers estimate, by the name of the exercise that reveals them."""

_MOST_ESTIMATED_DIGITS: Final = 5
_SHOW_WORKING: Final = (
    "The sampler could have given you that figure. Type the fraction or calculation behind it."
)


class FieldState(msgspec.Struct):
    """The question, the text that was last entered, and the response to it."""

    name: str  # what the text is saved under
    action: Literal["Check", "Keep", "Predict"]
    question: str = ""
    label: str = ""
    choices: list[str] = []
    placeholder: str = "A number or fraction"
    text: str = ""
    is_sealed: bool = False
    tone: Tone = "blank"
    heading: str = ""
    message: str = ""
    hint: str = ""
    offers_solution: bool = False
    solution: str = ""  # The page has it only once it is asked for.


class EnterText(Request, tag="enter"):
    """Gives what was typed."""

    text: str


class ShowSolution(Request, tag="solution"):
    """Gives up on an exercise."""


BoxRequest: TypeAlias = EnterText | ShowSolution


def ask(exercise: Exercise | str, question: str = "", *, answer: Answer = "") -> ExerciseBox:
    """Show a box that marks what is typed into it, and keeps that in the saved notebook.

    >>> ask("1a").enter("4/52 × 3/51").feedback.verdict
    'right'

    Args:
        exercise: an `Exercise`, or the name of one of the lessons'.
        question: shown over the box. It is the name of an exercise of your own.
        answer: fills the box from the cell.
    """
    if isinstance(exercise, Exercise):
        return ExerciseBox(exercise, "", str(question), answer)
    name = exercise_name(exercise)
    return ExerciseBox(EXERCISES[name], name, str(question), answer)


def answer_box(name: str | int, answer: Answer | None = None) -> AnswerBox | CellAnswer:
    """Take an answer that somebody else will mark, and say how it is read.

    >>> answer_box("3", answer="6.8%")
    Answer 3: 6.8%. It reads as 0.068.

    Args:
        name: what the answer is saved under.
        answer: the answer, or "" for none yet. Left out, there is a box to type it into.
    """
    if answer is None:
        return AnswerBox(FieldState(str(name), "Keep", label=str(name)))
    return CellAnswer(str(name), answer)


def predict(question: str, *, choices: Sequence[Answer] = (), answer: Answer = "") -> Prediction:
    """Ask for a prediction. `after` can hold things back until it is made.

    >>> predict("How many playouts will it take?").enter("5,000")
    <Prediction: 5,000>

    Args:
        question: what to predict.
        choices: buttons to choose among, in place of typing.
        answer: makes the prediction from the cell.
    """
    offered = [str(choice) for choice in items("choices", choices)]
    return Prediction(FieldState(str(question), "Predict", str(question), choices=offered), answer)


def after(question: str, result: object) -> object:
    """Show `result` once a question is answered, and a reminder until then.

    An exercise counts as answered when the answer is right, or the solution has been asked for.

    >>> after("Is a pair rare?", 1 / 17)
    ✎ Your turn. Answer “Is a pair rare?” above, and this will appear. ...

    Args:
        question: the text of a prediction or a puzzle, or the name of an exercise.
        result: what to show. A function is called for it, and only when it is due.
    """
    if not isinstance(question, str):
        raise ArgumentError(f"question must be its text or its name, not {quoted(question)}.")
    make = result if isfunction(result) else lambda: result
    if is_answered(question):
        return make()
    words = f"Answer “{question}” above, and this will appear. If not, run this cell again."
    reminder = Feedback("unanswered", words)
    if host() != "notebook":
        return reminder
    from IPython.display import display

    output = display(reminder, display_id=True)  # type: ignore[no-untyped-call]
    # A cell that is run again has wiped its old reminder, so the new one takes its place.
    cell = shell().parent_header["metadata"].get("cellId") or object()
    when_answered(question, lambda: output.update(make()), cell)
    return None


class AnswerBox(SavingWidget):
    """A box that keeps what is typed, and says how it is read. Its subclasses respond otherwise."""

    _esm, _css = bundle("answer")
    _to_revive = "Run the notebook to type in the box."
    _section = "answers"
    _entry = traitlets.Dict().tag(sync=True)  # `mark` looks for this name in Colab's saved state.

    def __init__(self, field: FieldState, answer: Answer = "") -> None:
        self._field = field
        super().__init__()
        if as_text(answer):
            self.enter(answer)
        self._publish()

    @property
    def text(self) -> str:
        """What was last entered."""
        return self._field.text

    def enter(self, answer: Answer) -> Self:
        """Enter an answer as typing does, and return the box."""
        with self._lock:
            self._respond(as_text(answer))
            self._publish()
        return self

    def _respond(self, text: str) -> None:
        """Put a text and the response to it in the field, or refuse it with a `GolfError`."""
        field = self._field
        field.text = text
        field.tone, field.heading, field.message = _how_it_reads(text)
        if field.tone == "kept":
            mark_answered(field.name)

    def _handle(self, message: object) -> None:
        self.enter(read_request(message, EnterText).text)

    def _restore(self, section: str, name: str, value: object) -> None:
        self.enter(msgspec.convert(value, str))

    def _publish(self) -> None:
        self._entry = msgspec.to_builtins(self._field)
        self._save(self._section, self._field.name, self.text or None)

    def _record(self) -> dict[str, object]:
        return super()._record() | self._for_marking()

    def _picture_bundle(self) -> Bundle:
        data, metadata = super()._picture_bundle()
        data.update(self._for_marking())
        return data, metadata

    def _for_marking(self) -> dict[str, object]:
        return _answer_record(self._field.name, self.text) if self._section == "answers" else {}

    def _picture(self) -> list[Part]:
        field = self._field
        # The picture's font may have no tick, cross or pencil.
        heading = field.heading.lstrip("✓✗✎ ") if field.action == "Check" else ""
        return [
            Words(field.question),
            Words(self._summary(), "heading"),
            Words(f"{heading} {field.message}".strip() if self.text else " · ".join(field.choices)),
            Words(field.solution),
        ]

    def _summary(self) -> str:
        noun = "Answer" if self._section == "answers" else "Prediction"
        return f"{noun} {self._field.label}".strip() + f": {self.text or 'none yet'}"

    def __repr__(self) -> str:
        return f"<{self._summary()}>"


class ExerciseBox(AnswerBox):
    """A box that marks what is typed, as `gw.lessons.ask` makes it."""

    def __init__(self, exercise: Exercise, label: str, question: str, answer: Answer) -> None:
        self._exercise = exercise
        # With neither label nor question, the exercise itself tells this box from the others.
        name = label or question or digest(exercise.answers, exercise.hint)
        field = FieldState(name, "Check", question, label, hint=exercise.hint)
        if isinstance(exercise.answer, str):
            field.placeholder = "Your answer"
        super().__init__(field, answer)

    @property
    def feedback(self) -> Feedback:
        """The verdict. A decimal that could be read off a sampler is not yet a derivation."""
        feedback = self._exercise.check(self.text)
        is_estimated = any(map(self._exercise.check, SAMPLER_TARGETS.get(self._field.name, ())))
        if feedback and is_estimated and not self._field.solution and _is_short_decimal(self.text):
            return Feedback("unanswered", _SHOW_WORKING, self._exercise.hint)
        return feedback

    def _respond(self, text: str) -> None:
        field = self._field
        field.text = text
        verdict, field.message, hint = self.feedback
        field.tone, field.heading = verdict if text else "blank", HEADINGS[verdict]
        field.hint = "" if field.solution else hint
        field.offers_solution = field.tone in ("unanswered", "wrong") and not field.solution
        if verdict == "right" and field.solution:  # It could have been copied.
            field.tone, field.heading, field.message = "kept", "That matches the solution.", ""
        if verdict == "right" or field.solution:
            mark_answered(field.name)

    def _show_solution(self) -> None:
        """Give the solution, with the answer first unless the solution has its fraction."""
        answer, solution = self._exercise.answer, self._exercise.solution
        if "/" not in str(answer) or str(answer) not in solution:
            written = answer if isinstance(answer, str) else exact_and_decimal(answer)
            solution = f"The answer is {written}. {solution}".strip()
        self._field.solution = solution
        self.enter(self.text)

    def _handle(self, message: object) -> None:
        match read_request(message, BoxRequest):
            case EnterText(text):
                self.enter(text)
            case ShowSolution():
                self._show_solution()

    def _restore(self, section: str, name: str, value: object) -> None:
        if section == "solutions":
            self._show_solution()
        else:
            super()._restore(section, name, value)

    def _publish(self) -> None:
        super()._publish()
        self._save("solutions", self._field.name, bool(self._field.solution) or None)


class Prediction(AnswerBox):
    """A box for a prediction, which may be changed until it is sealed."""

    _section = "predictions"

    def _respond(self, text: str) -> None:
        field = self._field
        if field.choices:
            text = next((one for one in field.choices if lowercased(one) == lowercased(text)), "")
            if not text:
                raise ArgumentError(f"Choose {listed(map(repr, field.choices))}.")
        if not text:
            raise ArgumentError("Type your prediction first. A rough one will do.")
        if field.is_sealed and text != field.text:
            raise ArgumentError("You have seen the outcome, so your prediction stands.")
        field.text, field.tone, field.heading = text, "kept", "Prediction made."
        # It stands as soon as anything has been shown on the strength of it.
        field.is_sealed |= mark_answered(field.name)


class CellAnswer:
    """An answer that is written in its cell. It needs no widget, so it is saved on every host."""

    def __init__(self, name: str, answer: Answer) -> None:
        self.text = as_text(answer)
        self._heading = f"Answer {name}: {self.text or 'none yet'}."
        self._tone, _, self._message = _how_it_reads(self.text)
        if not self.text:
            self._message = 'Put it between the quotes of answer="", and run the cell again.'
        if self._tone == "kept":
            mark_answered(name)
        self._record = _answer_record(name, recorded_text(answer))

    def __repr__(self) -> str:
        return f"{self._heading} {self._message}"

    def _repr_mimebundle_(self, **_options: object) -> dict[str, object]:
        html = note_html(self._tone, self._heading, self._message)
        return {"text/plain": repr(self), "text/html": html, **self._record}


def _how_it_reads(text: str) -> tuple[Tone, str, str]:
    """Return a tone, a heading and a message, so that a slip in writing a number can be mended."""
    if not text:
        return "blank", "", ""
    try:
        form = deciding_forms(read_answer(text)[0])[-1]
    except GolfError as error:
        return "wrong", "Kept, but check it.", str(error)
    is_rough = form.kind == "decimal" and form.digits == 1 and form.value.denominator > 1
    advice = " If you rounded, give more digits." * is_rough
    return "kept", "Kept.", f"It reads as {float(form.value):,.10g}.{advice}"


def _answer_record(name: str, text: str) -> dict[str, object]:
    """Return the part of a cell's output in which `golfwidget mark` finds an answer."""
    return {ANSWER_TYPE: {"version": 1, "name": name, "text": text}}


def _is_short_decimal(text: str) -> bool:
    with suppress(GolfError):  # The answer may be a word.
        return all(
            form.kind in ("decimal", "cut short")
            and (form.digits or 0) <= _MOST_ESTIMATED_DIGITS
            and form.value % 1
            for form in read_answer(text)[0]
        )
    return False
