"""Numbers and calculations as students type them, and marking that they would call fair."""

import subprocess
import sys
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from golfwidget.lessons import EXERCISES, Exercise, check
from golfwidget.lessons.reading import read_number, recorded_text

RIGHT = {
    "1a": [
        *(0.0045, 0.00452, 1 / 221, 4 / 52 * 3 / 51, np.array(1 / 221), np.float32(1 / 221)),
        *(np.array([0.0045]), pd.Series([1 / 221]), Decimal("0.0045"), "4.52e-3", "4.52E-03"),
        *("0,0045", "0.45%", "0,45 %", "0.45 percent", "4.5 × 10^-3", "4.5x10⁻³", "4.5*10**(-3)"),
        *("1 in 221", "a 1 in 221 chance", "one chance in 221", "6 out of 1,326", "1 ÷ 221"),
        *("4/52 × 3/51", "(4/52)(3/51)", "4/52 x 3/51", "4/52·3/51", "C(4,2)/C(52,2)", "4C2/52C2"),
        *("math.comb(4, 2) / comb(52, 2)", "6/(52!/(2!*50!))", "Fraction(1, 221)", "1/221."),
        *("P(two kings) = 1/221", "6/1326 = 1/221 ≈ 0.0045", "1/221 (about 0.5%)", "=1/221"),
        *("0.004524886878", "0.004524...", "１/２２１", "It's about .0045", "~0.0045", "1/221?"),
    ],
    "1b": ["6.8%", "6,8%", 6.8 / 100, "1 in 14.7", "(8-1)/(104−1)"],
    "1c": [0.0024, "0.24%"],
    "2a": [5.8, (5, 8), "5,77", "5,769", "5 10/13", "5 and 10/13", "5.8 points", "5.77 pts/card"],
    "2b": [51, "51.4", "10 * 71/13 * 16/17"],
    "2c": [0.18, "0.176 pairs"],
    "4a": ["±0.076", "1.96*sqrt(2564/169/10,000)", "1.96 √(2564/169)/100"],
    "4b": [
        *("3.2e4", "32,000", "32 000", "32.000", "32'000", "32_000", "32k", "32 thousand"),
        *((32, 0), 32e3, np.int32(32_000), "32,000 playouts", "2,000 × 4²"),
    ],
    "4c": ["0.95^20", "0,95^20", "95%^20", "0.95**20", "0.95²⁰", "(19/20)^20", "36%", 0.36],
    "5a": ["2¾", "2 3/4", "2.8", "2.750"],
    "5b": [1, 1.0, "1", "one"],
    "6a": [8, "8.0", "eight", "8 points squared", "8 points²", "sqrt 64", "64 + 64 − 2(60)"],
    "6b": ["16 times as many", "16x", "16×", "16-fold", "sixteen times"],
    "6c": ["Yes.", "y", "yes, because the gap is 4 margins", "True"],
    "8a": ["+1.1", "0.9 × −1 + 0.1 × 20", "plus 1.1 points"],
}
WRONG = {
    "1a": [
        1 / 222,
        "1/222",
        "1 in 220",
        0.0046,
        "0.00450",
        0.004525001,
        "0.45",
        "3 × 0%",
        "1/222 = 0.0045",
    ],
    "1c": [1 / 423, "1/423", "0.0023"],
    "2a": [5.75, "5.80", 5.7, "5769", "5.8 million"],
    "6a": ["8,000", "8 thirds", "-8", "8%", "8!", "8 factorial", "sqrt 8"],
    "6c": ["no"],
}


def cases(table):
    return [(name, typed) for name, answers in table.items() for typed in answers]


@pytest.mark.parametrize(("name", "typed"), cases(RIGHT), ids=str)
def test_right(name, typed):
    assert check(name, typed).verdict == "right"


@pytest.mark.parametrize(("name", "typed"), cases(WRONG), ids=str)
def test_wrong(name, typed):
    assert check(name, typed).verdict == "wrong"


@pytest.mark.parametrize(
    ("answer", "typed", "verdict"),
    [
        ("1/17", "1/17 (0.059)", "right"),
        ("1/6", "13/78 (0.167)", "right"),
        ("25/34", "25/34 or 73.5%", "right"),
        ("10/91", "10/91 = 0.109", "right"),
        ("1/17", "1/13 = 1/17", "unanswered"),
        ("16/17", "100%-5.88%", "right"),
        (131, "np.int64(131)", "right"),
        ("no", "no idea", "unanswered"),
        ("no", "no clue", "unanswered"),
        *[(answer, "(1/52)^3000", "wrong") for answer in ("1/17", 0, 131)],
        *[(answer, "1/(1000!*1000!)", "wrong") for answer in ("1/17", 0, 131)],
        (878_475, "C(1326,2)", "right"),
        *[(1701, typed, "wrong") for typed in ("1700", "1,700", "1.7e3", 1700.0)],
        ("1/221", "(4/52)(3/51)", "right"),
        ("1/221", "(4/52) (3/51)", "right"),
        ("3/4", "3(1/4)", "right"),
        ("1/4", "0.5(0.5)", "right"),
        (24, "24 (24.0)", "right"),
        (0.00438, "0.44 percentage points", "right"),
        *[(3, typed, "right") for typed in ("3)", "(3)", "3.", "option 3", "#3")],
        (45 * 0.3**2 * 0.7**8, "binompdf(10, .3, 2)", "right"),
        (0.7**10 + 10 * 0.3 * 0.7**9, "binomcdf(10,0.3,1)", "right"),
        ("3/13", "P(X = 10) = 12/52 = 3/13", "right"),
        (36, "C(9,2) = 36", "right"),
        ("1/17", "1/17 (≈ 5.9%)", "right"),
        (0.0494, "standard error = 0.049", "right"),
        (24**0.5, "sqrt(25) = 4.9", "unanswered"),
        (36, "C(9,3) = 36", "unanswered"),
        ("2272/221", "2 × 5.46 × 16/17 = 10.28", "right"),
    ],
)
def test_an_answer_is_marked_only_as_far_as_it_is_understood(answer, typed, verdict):
    assert Exercise(answer).check(typed).verdict == verdict


def test_an_exact_fraction_beside_a_decimal_that_is_cut_short_gets_a_remark():
    assert "rounds to 0.110." in Exercise("10/91").check("10/91 = 0.109").message
    assert Exercise("10/91").check("10/91 = 0.110").message == ""


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "not 8",
            "less than 8",
            "at least 8",
            "8 or 9",
            "8 squared",
            "half of 8",
            "log 8",
            "8 pi",
        ),
        *("8 maybe", "8 more", "8 tens", "8 8", "8 (2)", "8(8.0)", "8, 9", "8 ± 1", "x != 8", "8-"),
        *("at most: 8", "8 (8)", "16/2%", "80 10%", "8 #"),
        *("exp(8)", "(-8)^0.5", "sqrt(64;2)", "8//1", "__import__('os').getcwd()", "\0", "8 = "),
        *("(" * 140 + "8" + ")" * 140 + "+", "8" * 10**6, "nan", float("nan"), "inf"),
    ],
    ids=lambda typed: repr(typed)[:20],
)
def test_what_is_not_understood_is_given_no_value(typed):
    assert Exercise(8).check(typed).verdict == "unanswered"


def test_a_comma_may_split_the_answer_into_two_arguments():
    assert check("4b", 32, 000)
    assert check("2a", 5, 77)


@pytest.mark.parametrize(
    ("name", "typed", "said"),
    [
        *[("1a", typed, "give more digits") for typed in (0.005, "0.004", "0.5%", "5e-3")],
        ("2a", 6, "give more digits"),
        ("2b", "50", "give more digits"),
        *[("2.4", typed, "too rough") for typed in ("3*10.2", 3 * 10.2, "30.6", "3 x 10")],
        *[("5.2", typed, "too rough") for typed in ("2.79", "(2 + 9 × 3.8) / 13")],
        *[("1a", typed, "too rough") for typed in ("about 1 in 200", "1/220", "0.077 * 0.059")],
        ("1b", "1 in 15", "too rough"),
        ("2.3", "2 * 5.5 * 16/17", "too rough"),
        ("4.1", "sqrt(45 - 5.5^2)", "too rough"),
        ("2a", "5.76", "round the last digit"),
        ("1b", "6.8", "percentage"),
        ("1b", "96/103", "opposite"),
        ("1a", 221, "upside down"),
        ("2a", "−5.8", "sign"),
        *[("1b", typed, "left the deck") for typed in (7 / 104, "7/104", "0.0673", "6.7%")],
        *[("1a", typed, "left the deck") for typed in (4 / 52 * 3 / 52, "4/52*3/52", 0.0044)],
        *[("1c", typed, "left the deck") for typed in (3 / 51 * 2 / 51, "3/51*2/51", "0.00231")],
    ],
)
def test_a_slip_is_named(name, typed, said):
    feedback = check(name, typed)
    assert not feedback
    assert said in feedback.message


@pytest.mark.parametrize(
    ("name", "typed"),
    [("1a", 1 / 222), ("1c", "1/423"), ("6a", 7), ("1.1", 2651), ("2a", "74/13"), ("2a", 5.2)],
)
def test_a_real_mistake_is_not_blamed_on_rounding(name, typed):
    assert check(name, typed)[:2] == ("wrong", "")


@given(
    st.fractions(-(10**6), 10**6, max_denominator=10**6).filter(lambda n: n % 1), st.integers(2, 9)
)
def test_only_the_rounded_answer_is_right_at_any_number_of_digits(answer, digits):
    context = Context(digits, ROUND_HALF_UP)
    rounded = context.divide(answer.numerator, answer.denominator)
    exercise = Exercise(answer)
    assert exercise.check(f"{rounded:.{digits - 1}e}")
    is_one_digit = len(rounded.normalize().as_tuple().digits) == 1
    assert exercise.check(float(rounded)) or is_one_digit
    further = context.next_plus(rounded) if answer > 0 else context.next_minus(rounded)
    may_hold_places = further % 10 == 0  # 5180 is also 5178.5 to three digits.
    assert not exercise.check(f"{further:.{digits - 1}e}") or may_hold_places


def test_one_digit_is_enough_when_it_is_exact_or_python_dropped_a_zero():
    assert Exercise("1/5").check("0.2")
    assert Exercise(0).check("0.0")
    assert Exercise("101/250").check(0.40)
    assert not Exercise("101/250").check("0.4")


def test_the_zeros_of_a_whole_number_may_only_hold_places():
    typed = ("38,000", 38_400, "38,420", "40,000", "38,000.0", "39,000")
    assert [bool(Exercise(38_416.4).check(one)) for one in typed] == [1, 1, 1, 0, 0, 0]


def test_within_includes_its_ends():
    exercise = Exercise(0.3, within=0.1)
    assert [bool(exercise.check(x)) for x in (0.4, "0.2", "40%", 0.41, 0.19)] == [1, 1, 1, 0, 0]


def test_within_takes_nothing_from_rounding_unless_it_is_zero():
    assert Exercise("11360/221", within=0.05).check("51")
    assert not Exercise(1326, within=0).check("1,300")


@pytest.mark.parametrize("digits", [2, 3, 4])
def test_every_number_in_the_lessons_is_right_when_rounded(digits):
    """But for 1.5, whose decimal the Oracle has just shown."""
    numbers = {name: e.answer for name, e in EXERCISES.items() if not isinstance(e.answer, str)}
    typed = {name: f"{float(one):.{digits - 1}e}" for name, one in numbers.items() if one % 1}
    assert [name for name, text in typed.items() if not check(name, text)] == ["1.5"]


def test_a_rounding_that_a_named_mistake_shares_is_right_and_gets_the_fuller_figure():
    exercise = Exercise("25/102", mistakes={"1/4": "One has gone."})
    assert exercise.check("1/4").message == "One has gone."
    for typed in ("0.25", "25%"):
        assert exercise.check(typed)
        assert "0.2451" in exercise.check(typed).message
    assert exercise.check("0.250").message == "One has gone."
    assert exercise.check(1 / 4).message == "One has gone."
    assert exercise.check("0.245")[:2] == ("right", "")
    assert check("1d", "0.17")
    assert "0.1662" in check("1d", "0.17").message


@pytest.mark.parametrize("count", [0, 1, 8, 10, 36, 129, 131, 991, 2652])
def test_a_count_is_not_its_neighbour(count):
    for form in (int, float, str):
        verdicts = [bool(Exercise(count).check(form(count + step))) for step in (-1, 0, 1)]
        assert verdicts == [False, True, False]


def test_the_lessons_accept_each_way_to_state_a_limit_but_no_sample_that_is_too_small():
    assert [bool(check("5b", typed)) for typed in ("ace", "2", "2.06", "3")] == [1, 1, 1, 0]
    assert [bool(check("10b", typed)) for typed in ("1067", "1068", "1069")] == [0, 1, 0]
    assert all("Round up" in check("10b", typed).message for typed in ("1067", "1067.1"))
    assert "whole width" in check("10.5", "0.0088").message
    assert "need not be a whole number" in check("11.1", "4").message


@pytest.mark.parametrize(
    "typed",
    [
        *("9^9^9", "9^9^9^9^9", "99999999!", "1e999999999", "C(10^9, 10^8)", "0^-1", "0.5^99999"),
        *("1.0001^(10^99)", "binomcdf(10^9, 0.5, 10^8)", "*".join(["9^4999"] * 42)),
        Decimal("1e-999999999"),
    ],
    ids=lambda typed: repr(typed)[:20],
)
def test_a_calculation_past_the_limits_is_wrong_and_never_zero(typed):
    assert Exercise(0).check(typed).verdict == "wrong"


PIECES = [
    *"0123456789 .,;+-*/^()%!=≈√×²½e",
    *("C(", "sqrt", " or ", " in ", "binomcdf(", "np.float64(", "1000", " points", "about ", "..."),
]


@given(st.lists(st.sampled_from(PIECES), max_size=16).map("".join) | st.text())
def test_any_text_gets_a_verdict(typed):
    for name in ("1a", "5b", "8b", "6c"):
        assert check(name, typed).verdict in ("right", "wrong", "unanswered")


def calculation(parts):
    (left, one), sign, (right, other) = parts
    value = {"+": one + other, "−": one - other, "×": one * other, "÷": one / (other or 1)}[sign]
    return f"({left} {sign} {right if other or sign != '÷' else 1})", value


@given(
    st.recursive(
        st.integers(0, 9999).map(lambda number: (str(number), Fraction(number))),
        lambda inner: st.tuples(inner, st.sampled_from("+−×÷"), inner).map(calculation),
        max_leaves=8,
    )
)
def test_a_calculation_in_whole_numbers_is_worked_out_exactly(example):
    text, value = example
    assert read_number(text) == value


@given(
    st.integers(-(10**12), 10**12)
    | st.fractions(-99, 99, max_denominator=10**9)
    | st.floats(1e-9, 1e9),
    st.sampled_from([str, repr, recorded_text, lambda number: repr(np.array([number])[0])]),
)
def test_a_number_pasted_from_a_cell_is_that_number(number, write):
    assert Exercise(number).check(write(number))


CHANCES = st.fractions("1/999", "998/999", max_denominator=999)


@given(CHANCES, CHANCES)
def test_two_fractions_are_one_answer_only_if_they_are_equal(one, other):
    for form in ("{} = {}", "{} or {}"):
        verdict = Exercise(one).check(form.format(one, other)).verdict
        assert verdict == ("right" if one == other else "unanswered")


def test_marking_imports_no_charts_or_widgets():
    code = "import sys, golfwidget.lessons.exercise; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"altair", "anywidget", "numba", "pandas"} & set(loaded)


@pytest.mark.parametrize("answer", [14, 196])
def test_a_number_repeated_in_brackets_is_asked_for_again(answer):
    assert Exercise(answer).check("14 (14)").verdict == "unanswered"
