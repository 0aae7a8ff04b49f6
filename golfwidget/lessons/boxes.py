"""The boxes that students type answers and predictions into. Their page is js/answer/.

A field holds the text and what is said about it. A box is the widget around one field, and the
sampler has a field of its own for its prediction.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from inspect import isfunction
from typing import Any, ClassVar, Final, Literal, NamedTuple, Self, TypeAlias, TypedDict

import traitlets

from golfwidget.display.host import host, shell
from golfwidget.display.sheet import Part, Words
from golfwidget.display.widget import bundle
from golfwidget.engine.arguments import items, listed, one_of, shown, tidy
from golfwidget.engine.errors import ArgumentError, GolfError
from golfwidget.engine.picture import Bundle
from golfwidget.lessons.course import EXERCISES, exercise_name
from golfwidget.lessons.exercise import ANSWER_TYPE, HEADINGS, Answer, Exercise, Feedback, note_html
from golfwidget.lessons.reading import (
    Reading,
    as_text,
    deciding_forms,
    read_answer,
    read_number,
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

_EXPECTED: Final = ("number", "words")
_LARGEST_PLAIN_DENOMINATOR: Final = 100_000
_MOST_ESTIMATED_DIGITS: Final = 5
_SHOW_WORKING: Final = (
    "The sampler could have given you that figure. Type the fraction or calculation behind it."
)

ESTIMATED: Final[dict[str, list[float]]] = {}
"""The exact values that samplers estimate, by the name of the exercise that they wait for."""


class FieldState(TypedDict):
    """The question, the text that was last entered, and the response to it."""

    name: str
    label: str
    question: str
    choices: list[str]
    placeholder: str
    action: Literal["Check", "Keep", "Predict"]
    text: str
    is_sealed: bool
    tone: Tone
    heading: str
    message: str
    hint: str
    offers_solution: bool
    solution: str


class EnterText(Request, tag="enter"):
    """Gives what was typed."""

    text: str


class ShowSolution(Request, tag="solution"):
    """Gives up on an exercise."""


BoxRequest: TypeAlias = EnterText | ShowSolution


def ask(
    exercise: Exercise | str,
    question: str = "",
    *,
    name: str | int | None = None,
    answer: Answer | None = None,
) -> AnswerBox:
    """Show a box that marks what is typed into it, and keeps that in the saved notebook.

    >>> ask("1a").enter("4/52 × 3/51").feedback.verdict
    'right'

    Args:
        exercise: an `Exercise`, or the name of one of the lessons'.
        question: shown over the box.
        name: what the answer is saved under. Default: the exercise's name, or the question.
        answer: fills the box from the cell.
    """
    if not isinstance(exercise, Exercise):
        known = exercise_name(exercise)
        exercise, name = EXERCISES[known], name or known
    return AnswerBox(MarkedField(exercise, str(question), as_text(name)), answer)


def answer_box(
    name: str | int,
    question: str = "",
    *,
    expects: Literal["number", "words"] = "number",
    answer: Answer | None = None,
) -> AnswerBox | CellAnswer:
    """Take an answer that somebody else will mark, and say how it is read.

    >>> answer_box("3", answer="6.8%")
    Answer 3: 6.8%. It reads as 0.068.

    Args:
        name: what the answer is saved under.
        question: shown over the answer.
        expects: "number" or "words".
        answer: the answer, or "" for none yet. Left out, there is a box to type it into.
    """
    is_number = one_of("expects", expects, _EXPECTED) == "number"
    field = UnmarkedField(str(name), str(question), label=str(name), is_number=is_number)
    return AnswerBox(field) if answer is None else CellAnswer(field, answer)


def predict(
    question: str,
    *,
    choices: Sequence[Answer] = (),
    reveal: str = "",
    expects: Literal["number", "words"] = "number",
    answer: Answer | None = None,
) -> Prediction:
    """Ask for a prediction. `after` can hold things back until it is made.

    >>> guess = predict("How many playouts will it take?")
    >>> guess.made, guess.enter("5,000").value
    (False, 5000.0)

    Args:
        question: what to predict.
        choices: buttons to choose among, in place of typing.
        reveal: shown once the prediction is made.
        expects: "number" or "words", if there are no choices.
        answer: makes the prediction from the cell.
    """
    is_number = one_of("expects", expects, _EXPECTED) == "number"
    offered = [str(choice) for choice in items("choices", choices)]
    field = PredictionField(str(question), str(question), is_number=is_number and not offered)
    field.choices, field.reveal = offered, str(reveal)
    return Prediction(field, answer)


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
        raise ArgumentError(f"question must be its text or its name, not {shown(question)}.")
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


class Response(NamedTuple):
    """What a field says about its text. The page has a solution only once it is asked for."""

    tone: Tone = "blank"
    heading: str = ""
    message: str = ""
    hint: str = ""
    offers_solution: bool = False
    solution: str = ""


class Field:
    """A place to type, whose text is saved in the notebook under `section` and `name`."""

    section: ClassVar[str] = "answers"
    action: ClassVar[Literal["Check", "Keep", "Predict"]]
    choices: Sequence[str] = ()
    is_sealed = False

    def __init__(self, name: str, question: str, label: str = "", is_number: bool = True) -> None:
        self.name, self.question, self.label, self.is_number = name, question, label, is_number
        self.text = ""

    def enter(self, given: object) -> None:
        """Take what was typed, or a value from Python."""
        self.text = as_text(given)

    def response(self) -> Response:
        """Return what to say about the text as it stands."""
        raise NotImplementedError

    def state(self) -> FieldState:
        """Describe the field to the page."""
        said = self.response()
        return FieldState(
            name=self.name,
            label=self.label,
            question=self.question,
            choices=list(self.choices),
            placeholder="A number or fraction" if self.is_number else "Your answer",
            action=self.action,
            text=self.text,
            is_sealed=self.is_sealed,
            tone=said.tone,
            heading=said.heading,
            message=said.message,
            hint=said.hint,
            offers_solution=said.offers_solution,
            solution=said.solution,
        )

    def picture(self) -> list[Part]:
        """Return the question, what was entered and the response, for a saved notebook."""
        said, is_prediction = self.response(), self.action == "Predict"
        noun = "Your prediction" if is_prediction else f"Your answer to {self.label}"
        # The picture's font may have no tick, cross or pencil.
        heading = "" if is_prediction else said.heading.lstrip("✓✗✎ ")
        return [
            Words(self.question),
            Words("" if self.text else " · ".join(self.choices)),
            Words(f"{noun.removesuffix(' to ')}: {self.text or 'none yet'}", "heading"),
            Words(f"{heading} {said.message} {said.solution}".strip()),
        ]


class MarkedField(Field):
    """An answer that is marked at once."""

    action = "Check"
    shows_solution = False

    def __init__(self, exercise: Exercise, question: str, label: str) -> None:
        # With neither label nor question, the exercise itself tells this field from the others.
        name = label or question or digest(exercise.answers, exercise.hint)
        super().__init__(name, question, label, not isinstance(exercise.answer, str))
        self.exercise = exercise

    def enter(self, given: object) -> None:
        """Take an answer, and show what waits for the right one."""
        super().enter(given)
        if self.feedback():
            mark_answered(self.name)

    def feedback(self) -> Feedback:
        """Mark the text. A decimal that could be read off a sampler is not yet a derivation."""
        feedback = self.exercise.check(self.text)
        is_estimated = any(map(self.exercise.check, ESTIMATED.get(self.name, ())))
        if feedback and is_estimated and not self.shows_solution:
            with suppress(GolfError):  # The answer may be a word.
                if all(map(_is_short_decimal, read_answer(self.text)[0])):
                    return Feedback("unanswered", _SHOW_WORKING, self.exercise.hint)
        return feedback

    def show_solution(self) -> None:
        """Give the answer away, with all that waits for it."""
        self.shows_solution = True
        mark_answered(self.name)

    def response(self) -> Response:
        """Return the verdict. One that could have been copied is not called right."""
        verdict, message, hint = self.feedback()
        if not self.shows_solution:
            marked = Response(verdict, HEADINGS[verdict], message, hint, verdict != "right")
            return marked if self.text else Response(hint=hint)
        solution = _solution(self.exercise)
        if verdict == "right":
            return Response("kept", "That matches the solution.", solution=solution)
        return Response(
            verdict if self.text else "blank", HEADINGS[verdict], message, solution=solution
        )


class UnmarkedField(Field):
    """An answer that somebody else will mark."""

    action = "Keep"

    def enter(self, given: object) -> None:
        """Take an answer, and show what waits for one."""
        super().enter(given)
        if self.response().tone == "kept":
            mark_answered(self.name)

    def response(self) -> Response:
        """Say how the text is read, so that a slip in writing it can be mended."""
        if not (self.text and self.is_number):
            return Response("kept", "Kept.") if self.text else Response()
        try:
            form = deciding_forms(read_answer(self.text)[0])[-1]
        except GolfError as error:
            return Response("wrong", "Kept, but check it.", str(error))
        is_rough = form.kind == "decimal" and form.digits == 1 and form.value.denominator > 1
        advice = " If you rounded, give more digits." * is_rough
        return Response("kept", "Kept.", f"It reads as {float(form.value):,.10g}.{advice}")


class PredictionField(Field):
    """A prediction, which may be changed until it is sealed."""

    section = "predictions"
    action = "Predict"
    reveal = ""

    @property
    def value(self) -> float | None:
        """The number that was predicted, if it is one."""
        with suppress(GolfError):
            return float(read_number(self.text))
        return None

    def enter(self, given: object) -> None:
        """Take a prediction, or refuse one that cannot be used."""
        text = as_text(given)
        if self.choices:
            text = next((one for one in self.choices if tidy(one) == tidy(text)), "")
            if not text:
                raise ArgumentError(f"Choose {listed(map(repr, self.choices))}.")
        if not text:
            raise ArgumentError("Type your prediction first. A rough one will do.")
        if self.is_sealed and text != self.text:
            raise ArgumentError("You have seen the outcome, so your prediction stands.")
        if self.is_number:
            read_number(text)
        self.text = text

    def response(self) -> Response:
        """Confirm the prediction."""
        return Response("kept", "Prediction made.", self.reveal) if self.text else Response()


class AnswerBox(SavingWidget):
    """A box to type into, as `gw.lessons.ask` and `gw.lessons.answer_box` make it."""

    _esm, _css = bundle("answer")
    _to_revive = "Run the notebook to type in the box."
    _entry = traitlets.Dict().tag(sync=True)  # `mark` looks for this name in Colab's saved state.

    def __init__(self, field: Field, answer: Answer | None = None) -> None:
        self.field = field
        super().__init__(_entry=field.state())
        if as_text(answer):
            self.enter(answer)
        self._publish()

    @property
    def text(self) -> str:
        """What was last entered."""
        return self.field.text

    @property
    def feedback(self) -> Feedback | None:
        """The verdict on it, or None if the box has no answer to mark it by."""
        return self.field.feedback() if isinstance(self.field, MarkedField) else None

    def enter(self, answer: Answer | None) -> Self:
        """Enter an answer as typing does, and return the box."""
        with self._lock:
            self.field.enter(answer)
            self._publish()
        return self

    def _handle(self, message: object) -> None:
        match read_request(message, BoxRequest):
            case EnterText(text):
                self.enter(text)
            case ShowSolution():
                self._show_solution()

    def _restore(self, section: str, name: str, value: object) -> None:
        if section == "solutions":
            self._show_solution()
        elif isinstance(value, str):
            self.enter(value)

    def _show_solution(self) -> None:
        if isinstance(self.field, MarkedField):
            self.field.show_solution()
            self._publish()

    def _publish(self) -> None:
        field = self.field
        self._entry = dict(field.state())
        self._save(field.section, field.name, field.text or None)
        if isinstance(field, MarkedField):
            self._save("solutions", field.name, field.shows_solution or None)

    def _record(self) -> dict[str, object]:
        return super()._record() | self._answer_record()

    def _answer_record(self) -> dict[str, object]:
        is_answer = self.field.section == "answers"
        return _answer_record(self.field.name, self.text) if is_answer else {}

    def _picture(self) -> list[Part]:
        return self.field.picture()

    def _picture_bundle(self) -> Bundle:
        data, metadata = super()._picture_bundle()
        data.update(self._answer_record())
        return data, metadata

    def __repr__(self) -> str:
        return f"<{f'Answer {self.field.label}'.strip()}: {self.text or 'none yet'}>"


class Prediction(AnswerBox):
    """A box for a prediction, as `gw.lessons.predict` makes it."""

    field: PredictionField

    @property
    def made(self) -> bool:
        """Whether there is a prediction yet."""
        return bool(self.text)

    @property
    def value(self) -> float | None:
        """The number that was predicted, if it is one."""
        return self.field.value

    def _publish(self) -> None:
        # It stands as soon as anything has been shown on the strength of it.
        if self.made and (mark_answered(self.field.name) or self.field.reveal):
            self.field.is_sealed = True
        super()._publish()

    def __repr__(self) -> str:
        return f"<Prediction: {self.text or 'none yet'}>"


class CellAnswer:
    """An answer that is written in its cell. It needs no widget, so it is saved on every host."""

    def __init__(self, field: UnmarkedField, answer: Answer) -> None:
        field.enter(answer)
        self._field, self.text = field, field.text
        self._record = _answer_record(field.name, recorded_text(answer))

    def _lines(self) -> tuple[str, str]:
        if not self.text:
            advice = 'Put it between the quotes of answer="", and run the cell again.'
            return f"Answer {self._field.name}: none yet.", advice
        return f"Answer {self._field.name}: {self.text}.", self._field.response().message

    def __repr__(self) -> str:
        return " ".join(filter(None, [self._field.question, *self._lines()]))

    def _repr_mimebundle_(self, **_options: Any) -> dict[str, object]:  # noqa: ANN401
        heading, message = self._lines()
        is_unread = self._field.response().tone == "wrong"
        html = note_html(
            "wrong" if is_unread else "unanswered", f"{self._field.question} {heading}", message
        )
        return {"text/plain": repr(self), "text/html": html, **self._record}


def _answer_record(name: str, text: str) -> dict[str, object]:
    """Return the part of a cell's output in which `golfwidget mark` finds an answer."""
    return {ANSWER_TYPE: {"version": 1, "name": name, "text": text}}


def _is_short_decimal(form: Reading) -> bool:
    is_short = (form.digits or 0) <= _MOST_ESTIMATED_DIGITS
    return form.kind in ("decimal", "cut short") and is_short and form.value % 1 != 0


def _solution(exercise: Exercise) -> str:
    """Return an exercise's solution, with the answer first unless the solution gives it."""
    answer = exercise.answer
    if isinstance(answer, str):
        written = answer
    elif answer % 1 == 0:
        written = f"{int(answer):,}"
    elif isinstance(answer, Fraction) and answer.denominator < _LARGEST_PLAIN_DENOMINATOR:
        if str(answer) in exercise.solution:
            return exercise.solution
        written = f"{answer}, or about {float(answer):,.4g}"
    else:
        written = f"about {float(answer):,.4g}"
    return f"The answer is {written}. {exercise.solution}".strip()
