"""Answer boxes, predictions, and what `after` holds back."""

import json
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from IPython import display

import golfwidget as gw
from golfwidget.lessons import Exercise, after, answer_box, ask, boxes, predict
from golfwidget.lessons.exercise import ANSWER_TYPE
from tests.lessons.page import on_the_page, press, reopen

SAMPLE = Path(__file__).parent / "samples/answers-version-1.ipynb.json"


def test_a_box_sends_the_solution_only_once_it_is_earned():
    box = ask(Exercise("1/221", "Count.", solution="Six of 1,326."), "Two kings?")
    press(box, type="enter", text="1/222")
    assert box._entry["tone"] == "wrong"
    assert "221" not in on_the_page(box)
    assert "Six" not in on_the_page(box)
    press(box, type="enter", text="0,0045")
    assert (box._entry["tone"], box._entry["message"]) == ("right", "Six of 1,326.")


@pytest.mark.parametrize(
    ("typed", "said"),
    [("6.8%", "reads as 0.068."), ("0.3", "give more digits"), ("5 or 6", "different")],
)
def test_a_box_with_no_answer_keeps_anything_and_says_how_it_reads(typed, said):
    box = answer_box("3").enter(typed)
    assert box.text == typed
    assert said in box._entry["message"]


@pytest.mark.parametrize(
    ("answer", "text", "said"),
    [
        ("2/7", "2/7", "It reads as 0.2857142857."),
        (Fraction(2, 7), "2/7", "It reads as 0.2857142857."),
        (np.int64(131), "131", "It reads as 131."),
        (1 / 4, "float(0.25)", "Answer 1: 0.25."),
        ("<b>2 or 3", "<b>2 or 3", "I cannot read"),
        *[(blank, "", "none yet") for blank in ("", " ", ...)],
    ],
)
def test_an_answer_in_its_cell_says_how_it_is_read_and_is_recorded(answer, text, said):
    output = answer_box("1", answer=answer)._repr_mimebundle_()
    assert output[ANSWER_TYPE] == {"version": 1, "name": "1", "text": text}
    assert said in output["text/plain"]
    assert said in output["text/html"]
    assert "<b>2" not in output["text/html"]


def test_a_solution_is_offered_after_a_try_and_copying_it_is_not_called_right():
    box = ask("1.2")
    assert not box._entry["offers_solution"]
    assert box.enter("1/13")._entry["offers_solution"]
    press(box, type="solution")
    assert "156/2652 = 1/17" in box._entry["solution"]
    assert after("1.2", 7) == 7
    again = reopen(box.enter("1/17"), ask("1.2"))
    assert (again.text, again._entry["heading"]) == ("1/17", "That matches the solution.")


@pytest.mark.parametrize(
    ("answer", "written"),
    [("1/17", "1/17 ≈ 0.05882"), (2652, "2,652"), (2**0.5, "about 1.414"), ("no", "no")],
)
def test_a_solution_that_does_not_give_the_answer_is_led_by_it(answer, written):
    box = ask(Exercise(answer, solution="Count."))
    press(box, type="solution")
    assert box._entry["solution"] == f"The answer is {written}. Count."


def test_what_was_saved_does_not_replace_a_newer_answer():
    assert reopen(ask("1a", answer="1"), ask("1a", answer="2")).text == "2"


def test_a_notebook_saved_in_the_first_format_still_fills_its_boxes():
    work = json.loads(SAMPLE.read_text("utf-8"))["metadata"]["golfwidget"]
    filled = [reopen(work, ask(name)).text for name in ("1b", "1c")]
    assert filled == ["6,8 %", "3/51 × 2/50"]


def test_an_exercise_with_no_name_keeps_the_name_that_its_answers_were_saved_under():
    exercise = Exercise(np.float64(0.25), " A hint. ", also=["a", 3])
    assert reopen({"answers": {"e87f1877": "1/4"}}, ask(exercise)).feedback


def test_a_box_still_writes_the_first_format():
    saved = json.loads(SAMPLE.read_text("utf-8"))["cells"][0]["outputs"][0]["data"]
    assert ask("1a", answer="1/221")._picture_bundle()[0][ANSWER_TYPE] == saved[ANSWER_TYPE]


def test_words_that_cannot_be_read_are_asked_for_again_and_reveal_nothing():
    box = ask(Exercise("yes"), "Independent?").enter("maybe")
    assert (box._entry["tone"], box._entry["message"]) == ("unanswered", "Answer yes or no.")
    assert after("Independent?", 7) != 7
    box.enter("yes")
    assert after("Independent?", 7) == 7


def test_a_second_argument_is_the_answer_as_it_is_to_the_marker():
    assert repr(answer_box("1", "1/4")) == "Answer 1: 1/4. It reads as 0.25."


def test_a_prediction_stands_once_something_has_been_shown_for_it(outputs):
    guess = predict("Take or draw?", choices=["Take", "Draw"])
    assert "Choose" in press(guess, type="enter", text="knock")
    assert guess.enter("take").text == "Take"
    assert predict("Why?").enter("It pairs").text == "It pairs"
    held = predict("Keep it?", choices=["Yes", "No"])
    after("Keep it?", 7)
    press(held, type="enter", text="no")
    assert outputs[-1][1:] == [7]
    assert "stands" in press(held, type="enter", text="Yes")


@pytest.fixture
def outputs(monkeypatch):
    """For each run of one cell on a page, what its output has shown."""
    runs = []

    def show(first, display_id):
        runs.append([first])
        return SimpleNamespace(update=runs[-1].append)

    shell = SimpleNamespace(parent_header={"metadata": {"cellId": "cell"}})
    monkeypatch.setattr(boxes, "shell", lambda: shell)
    monkeypatch.setattr(boxes, "host", lambda: "notebook")
    monkeypatch.setattr(display, "display", show)
    return runs


def test_what_waits_for_an_exercise_waits_for_the_right_answer():
    box = ask("1a").enter("1/169")
    assert "Answer “1a” above" in after("1a", lambda: 1 / 0).message
    box.enter("1/221")
    assert after("1a", lambda: "chart") == after("1a", "chart") == "chart"


def test_the_latest_reminder_of_a_cell_becomes_the_result_once(outputs):
    assert after("Which?", "old") is after("Which?", "new") is None
    box = predict("Which?", choices=["this", "that"]).enter("this")
    box.enter("this")
    assert [run[1:] for run in outputs] == [[], ["new"]]


def test_a_result_that_fails_costs_no_answer_and_fails_again_in_its_cell(outputs):
    after("1a", lambda: 1 / 0)
    assert ask("1a").enter("1/221").feedback
    assert len(outputs[0]) == 1
    with pytest.raises(ZeroDivisionError):
        after("1a", lambda: 1 / 0)


def test_the_question_must_be_text():
    with pytest.raises(gw.GolfError, match="question must be its text or its name"):
        after(2.2, "chart")
