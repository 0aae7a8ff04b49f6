"""Whose work a file is, which copy counts, and what it scores."""

import os
import shutil
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

from golfwidget.homework.marking import mark_answer
from golfwidget.homework.questions import SheetQuestion
from tests.homework.classroom import (
    FOLDER,
    TEACHER,
    THIRTY,
    WRONG,
    filled,
    hand_in,
    marked,
    report,
    right,
    rounded,
    scores,
    set_homework,
)

CANVAS = 'Student,ID\n"Sample, Al",5101\n"de Sample, Bo",5102\n'


def as_a_student_types(number, random):
    decimal = rounded(number, 5)
    forms = [
        decimal,
        f" {decimal} ",
        f"about {decimal}",
        f"= {decimal}",
        f"{Decimal(rounded(number, 3)):e}",
    ]
    if number == int(number):
        return random.choice([f"{int(number):,}", str(int(number)), f"{int(number)}."])
    if 0.001 < number < 1:
        forms += [f"{rounded(100 * number, 3)}%", decimal.replace(".", ","), decimal[1:]]
    if isinstance(number, Fraction) and number.denominator < 10**6:
        top, bottom = number.as_integer_ratio()
        forms += [f"{top}/{bottom}", f"{2 * top} / {2 * bottom}", f"{top}/{bottom} = {decimal}"]
    return random.choice(forms)


def thirty_hand_ins(key, random):
    """Hand in everyone's work by some route, and return the points that each has earned."""
    routes = [
        "{file}",
        "{name}_{n}_assignsubmission_file/{file}",
        "late/{stem} (1).ipynb",
        "hw{n}.ipynb",
    ]
    earned = []
    for n, sheet in enumerate(key.sheets):
        answers, points = {}, []
        for at, question in enumerate(sheet.questions, 1):
            points.append(int(random.random() < 0.95 - 0.1 * (at % 5) - 0.05 * (n % 4)))
            slips = [as_a_student_types(figure, random) for figure in question.mistakes.values()]
            wrong = random.choice(
                [*slips, *slips[:1] * 3, "", f"{float(question.answer) * 1.37:.4g}"]
            )
            answers[str(at)] = as_a_student_types(question.answer, random) if points[-1] else wrong
        parts = {"file": sheet.file, "stem": sheet.file[:-6], "name": sheet.name, "n": n}
        hand_in(routes[n % 4].format(**parts), filled(sheet, answers))
        earned.append(points)
    return earned


def test_thirty_hand_ins_are_marked_right_in_one_command():
    key = set_homework(THIRTY, lessons=None)
    earned = thirty_hand_ins(key, Random(1))
    rows = marked()
    assert list(rows) == THIRTY
    for row, points in zip(rows.values(), earned, strict=True):
        assert [int(row[f"Q{at + 1}"]) for at in range(len(points))] == points
        assert (int(row["Score"]), int(row["Out of"])) == (sum(points), len(points))

    rights = [sum(points) for points in zip(*earned, strict=True)]
    hardest = key.sheets[0].questions[rights.index(min(rights))]
    first = report().split("<summary")[1]
    assert hardest.title in first
    assert f"{30 - min(rights)} of 30 missed it" in first


@pytest.mark.parametrize(
    ("answer", "typed", "verdict"),
    [
        ("1/17", "1/17 (0.059)", "right"),
        ("1/6", "13/78 (0.167)", "right"),
        ("25/34", "25/34 or 73.5%", "right"),
        ("10/91", "10/91 = 0.109", "right"),
        ("1/17", "1/13 = 1/17", "unread"),
        ("16/17", "100%-5.88%", "right"),
        ("131", "np.int64(131)", "right"),
        ("1/17", "no idea", "unread"),
        ("1/17", "(1/52)^3000", "wrong"),
        ("1/17", "1/(1000!*1000!)", "wrong"),
        ("878475", "C(1326,2)", "right"),
        ("1701", "1700", "wrong"),
        ("1/221", "(4/52)(3/51)", "right"),
        ("3/4", "3(1/4)", "right"),
    ],
)
def test_an_answer_gets_the_verdict_that_a_lesson_would_give(answer, typed, verdict):
    assert mark_answer(SheetQuestion("", "", Fraction(answer), "", {}), typed).verdict == verdict


@pytest.mark.parametrize(
    ("roster", "from_al", "from_bo"),
    [
        (CANVAS, "sampleal_5101_801_week.ipynb", "desamplebo_5102_802_week.ipynb"),
        (
            CANVAS.replace("1\n", "1.0\n").replace("2\n", "2.0\n"),
            "5101/a.ipynb",
            "5102/a (1).ipynb",
        ),
        (
            "Name,Email\nAl Sample,al@example.org\nBo de Sample,b.al@example.org",
            "al@example.org.ipynb",
            "B.Al@example.org.ipynb",
        ),
        (
            "Name,Username\nAl Sample,#asample\nBo de Sample,#sample",
            "Al Sample - golf-homework.ipynb",
            "sample/Al_Sample_-_golf-homework.ipynb",
        ),
        (
            "Identifier,Full name\nParticipant 711,Al Sample\nParticipant 712,Bo de Sample",
            "A_711_assignsubmission_file/a.ipynb",
            "B_712_assignsubmission_file/a.ipynb",
        ),
        ("Al Sample\nBo de Sample", "Al Sample_7_file/a.ipynb", "Bo de Sample_8_file/a.ipynb"),
    ],
)
def test_a_classmates_notebook_earns_the_sender_nothing_and_costs_nothing(roster, from_al, from_bo):
    al, _ = set_homework(roster).sheets
    hand_in(from_al, filled(al))
    hand_in(from_bo, filled(al, WRONG))
    rows = marked()
    assert [row["Score"] for row in rows.values()] == ["2", ""]
    assert "is the notebook of Al Sample" in rows["Bo de Sample"]["Notes"]


def test_a_notebook_that_only_a_classmate_sent_counts_for_neither():
    al, _ = set_homework(CANVAS).sheets
    hand_in(f"desamplebo_5102_802_{al.file}", filled(al))
    for row in marked().values():
        assert row["Score"] == ""
        assert "would score 2, but does not count" in row["Notes"]
        assert "sent by Bo de Sample" in row["Notes"]


def test_a_number_in_a_date_a_longer_number_or_the_zips_name_is_nobodys_id():
    al, _ = set_homework("Name,ID\nAl Sample,2025\nBo Sample,2026").sheets
    hand_in("120260-77 - Sep 8, 2026 540 PM/a.ipynb", filled(al))
    assert scores(shutil.make_archive("Fall 2026", "zip", "in")) == ["2", ""]


def test_the_later_attempt_counts_and_receipts_are_no_faults(capsys):
    (al,) = set_homework("Last Name,First Name,Username\nSample,Al,asample").sheets
    for when, answers in {"09-07-09-12-30": {"1": right(al)["1"]}, "09-08-17-40-11": None}.items():
        hand_in(f"HW1_asample_attempt_2026-{when}_hw.ipynb", filled(al, answers))
        hand_in(f"HW1_asample_attempt_2026-{when}.txt", b"Name: Al Sample (asample)")
    assert scores() == ["2"]
    assert ".txt" not in capsys.readouterr().out


@pytest.mark.parametrize(
    "names",
    [
        ["week.ipynb", "week (1).ipynb", "week (2).ipynb"],
        ["week (9).ipynb", "week (10).ipynb", "week (11).ipynb"],
        ["week-3.ipynb", "week-3 (1).ipynb", "week-3 (2).ipynb"],
        ["al_5101_801_a.ipynb", "al_5101_802_a-1.ipynb", "al_5101_803_a-2.ipynb"],
        [
            f"1-2 - Al - {at}/a.ipynb"
            for at in ("Sep 30, 2026 1105 AM", "Oct 1, 2026 105 PM", "Oct 1, 2026 1000 PM")
        ],
    ],
)
def test_the_later_copy_counts_unless_it_is_blank(names):
    al, _ = set_homework(CANVAS).sheets
    for name, answers in zip(names, [WRONG, {"1": right(al)["1"]}, {}], strict=True):
        hand_in(name, filled(al, answers))
    row = marked()["Al Sample"]
    assert (row["Score"], row["File"]) == ("1", names[1])
    assert f"{names[0]} would score 0" in row["Notes"]


@pytest.mark.parametrize(
    "names",
    [
        ("a.ipynb", "z.ipynb"),
        ("5101/draft.ipynb", "5101/final.ipynb"),
        ("submission_801/week.ipynb", "submission_802/week (1).ipynb"),
    ],
)
def test_where_nothing_says_which_copy_counts_the_score_is_empty_and_both_are_shown(names):
    al, _ = set_homework(CANVAS).sheets
    os.utime(hand_in(names[0], filled(al)), (10**9, 10**9))
    hand_in(names[1], filled(al, WRONG))
    row = marked()["Al Sample"]
    assert row["Score"] == ""
    assert f"{names[0]} would score 2 and {names[1]} would score 0" in row["Notes"]
    hand_in(names[1], filled(al))
    assert scores() == ["2", ""]


def test_jupyters_backup_counts_only_in_place_of_a_damaged_notebook(pupils):
    al = pupils[0]
    hand_in(".ipynb_checkpoints/x-checkpoint.ipynb", filled(al))
    hand_in(al.file, filled(al, WRONG))
    row = marked()["Al Example"]
    assert (row["Score"], row["Notes"]) == ("0", "")
    hand_in(al.file, b"{")
    row = marked()["Al Example"]
    assert row["Score"] == "2"
    assert "Jupyter's own backup" in row["Notes"]


def test_the_key_that_fits_is_found_among_several(pupils):
    set_homework(["Al Example"], folder=Path("a-week-before"), seed=2)
    hand_in(pupils[0].file, filled(pupils[0]))
    assert marked()["Al Example"]["Score"] == "2"
    shutil.move("in", FOLDER)
    assert [row["Score"] for row in marked(str(FOLDER)).values()] == ["2", "", ""]


@pytest.mark.parametrize("key", ["", "for-teacher", "for-teacher/key.json", "for-teacher/key.html"])
def test_the_key_may_be_named_by_any_of_its_places(pupils, key):
    hand_in(pupils[0].file, filled(pupils[0]))
    assert scores("in", "--key", str(FOLDER / key)) == ["2", "", ""]


def test_with_no_key_or_no_work_nothing_is_written(pupils):
    with pytest.raises(SystemExit, match="no folder or zip"):
        marked()
    hand_in("a.pdf", b"%PDF")
    with pytest.raises(SystemExit, match=r"has no homework(.|\n)*a\.pdf"):
        marked()
    hand_in("a.ipynb", filled(pupils[0]))
    (TEACHER / "key.json").unlink()
    with pytest.raises(SystemExit, match="--key"):
        marked()
    assert not (TEACHER / "gradebook.csv").exists()
