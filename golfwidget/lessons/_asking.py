"""The boxes that students type into. Widgets lie above this layer, so they are imported on use."""

from __future__ import annotations

from typing import TYPE_CHECKING

from golfwidget.engine.arguments import items, one_of
from golfwidget.lessons._answers import exercise_name
from golfwidget.lessons._entries import Collected, Marked, Predicted
from golfwidget.lessons._exercise import Exercise
from golfwidget.lessons._exercises import EXERCISES

if TYPE_CHECKING:
    from golfwidget.widgets.answer.widget import AnswerBox, Prediction

_EXPECTED = ("number", "words")


def ask(
    exercise: Exercise | str, question: str = "", *, name: object = None, answer: object = None
) -> AnswerBox:
    """Show a box that marks what is typed into it, and keeps that in the saved notebook.

    >>> ask("1a").enter("4/52 × 3/51").feedback.verdict
    'right'

    Args:
        exercise: an `Exercise`, or the name of one of the lessons'.
        question: shown over the box.
        name: what the answer is saved under. Default: the exercise's name, or the question.
        answer: fills the box, where the notebook cannot keep what is typed.
    """
    from golfwidget.widgets.answer.widget import AnswerBox

    if not isinstance(exercise, Exercise):
        known = exercise_name(exercise)
        exercise, name = EXERCISES[known], name or known
    return AnswerBox(Marked(exercise, str(question), name), answer)


def answer_box(
    name: object, question: str = "", *, expects: str = "number", answer: object = None
) -> AnswerBox:
    """Show a box that holds no answer. It keeps what is typed, and says how it reads that.

    >>> answer_box("3").enter("6.8%")
    <Answer 3: 6.8%>

    Args:
        name: what the answer is saved under.
        question: shown over the box.
        expects: "number" or "words".
        answer: fills the box, where the notebook cannot keep what is typed.
    """
    from golfwidget.widgets.answer.widget import AnswerBox

    is_number = one_of("expects", expects, _EXPECTED) == "number"
    return AnswerBox(Collected(str(name), str(question), is_number=is_number), answer)


def predict(
    question: str,
    *,
    choices: object = (),
    reveal: str = "",
    expects: str = "number",
    answer: object = None,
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
    from golfwidget.widgets.answer.widget import Prediction

    offered = [str(choice) for choice in items("choices", choices)]
    is_number = one_of("expects", expects, _EXPECTED) == "number" and not offered
    entry = Predicted(str(question), offered, str(reveal), is_number=is_number)
    return Prediction(entry, answer)
