"""Answers as students type them, and what an exercise says back."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import golfwidget as gw
from golfwidget.lessons import EXERCISES, Exercise, check

PAIR = Exercise("1/17", "Deal one card.", solution="3 of 51.", mistakes={"1/13": "One has gone."})


@pytest.mark.parametrize(
    "answer",
    [
        *(Fraction(3, 51), 1 / 17, 0.0588, np.float32(0.0588), Decimal("0.0588")),
        *("1/17", " 3 / 51 ", "1 in 17", "3 out of 51", "5.88 %", "0,0588", ".0588", "“1⁄17”"),
    ],
)
def test_a_right_answer_in_any_form(answer):
    assert repr(PAIR.check(answer)) == "✓ Right. 3 of 51."


@pytest.mark.parametrize(
    ("answer", "reply"),
    [
        (0.0769, "One has gone."),
        (0.06, "give more digits"),
        (5.88, "percentage"),
        (Fraction(59, 1003 + 1), "Hint"),
        ("1/0", "divides by zero"),
        (10**200, "too large"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_wrong_answer_gets_help_and_not_the_solution(answer, reply):
    feedback = PAIR.check(answer)
    assert not feedback
    assert reply in repr(feedback)
    assert "Deal one card." in repr(feedback)
    assert "3 of 51" not in repr(feedback) + feedback._repr_html_()


@pytest.mark.parametrize(
    "answer", [True, [1, 17], "rarely", 10**5000], ids=lambda one: type(one).__name__
)
def test_what_is_no_number_is_asked_for_again(answer):
    assert repr(PAIR.check(answer)).startswith("✎ Your turn. I cannot read")


def test_no_answer_yet_keeps_the_hint_folded():
    feedback = PAIR.check(...)
    assert (bool(feedback), feedback.verdict) == (False, "unanswered")
    assert "<details><summary" in feedback._repr_html_()
    assert "Deal one card" not in repr(feedback)


@pytest.mark.parametrize(
    ("wanted", "typed"),
    [("take C2", "Take c2."), ("yes", True), ("yes", " YES "), ("K", "kings"), (32_000, "32,000")],
)
def test_words_ranks_and_options_are_read_as_people_type_them(wanted, typed):
    assert Exercise(wanted).check(typed)
    assert not Exercise(wanted).check("draw")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("5 6/13", "71/13"), ("1½", "3/2"), ("-1 1 / 2", "-3/2"), ("12 1/2 %", 0.125)],
)
def test_a_mixed_number_is_not_run_together(typed, meant):
    assert Exercise(meant).check(typed)


@pytest.mark.parametrize("typed", ["4 2", "4²", "4,2"])
def test_only_thousands_may_be_spaced(typed):
    assert not Exercise(42).check(typed)
    assert Exercise(1_032_000).check("1 032\u202f000")


def test_a_comparison_of_numpys_numbers_is_a_yes_or_no():
    assert check("6c", np.float64(0.2) > 0.05)
    assert not check("6c", np.float64(0.2) < 0.05)


def test_a_hint_solution_or_reply_may_be_a_number():
    exercise = Exercise("1/3", 3, solution=Fraction(1, 3), mistakes={1: 0.5})
    assert repr(exercise.check("1/3")) == "✓ Right. 1/3"
    assert repr(exercise.check(1)) == "✗ Not yet. 0.5 Hint: 3"


def test_mistakes_need_their_replies():
    with pytest.raises(gw.GolfError, match="mistakes must be a dict"):
        Exercise("1/3", mistakes=["1/4"])


def test_within_sets_the_tolerance():
    assert [bool(Exercise(10, within=1).check(guess)) for guess in (9, 11.0, 12)] == [1, 1, 0]


def test_what_a_student_types_stays_text():
    assert "<img" not in PAIR.check("<img src=x>")._repr_html_()


@given(st.text() | st.floats() | st.integers() | st.fractions() | st.lists(st.integers()))
def test_checking_never_raises(answer):
    for exercise in (PAIR, Exercise("draw")):
        assert exercise.check(answer).verdict in ("right", "wrong", "unanswered")


@pytest.mark.parametrize("name", EXERCISES)
def test_each_usual_mistake_gets_its_own_reply(name):
    exercise = EXERCISES[name]
    assert check(name.upper(), exercise.answer).message == exercise.solution != ""
    for wrong, reply in exercise.mistakes.items():
        typed = wrong if isinstance(wrong, str) else float(wrong)
        assert check(name, typed) == ("wrong", reply, exercise.hint)


def test_an_unknown_exercise_is_refused():
    with pytest.raises(gw.GolfError, match="no exercise '9z'"):
        check("9z", 1)
