"""The gradebook, the report, and the file that goes back to the platform."""

import csv
import io
from pathlib import Path

import pytest

from tests.homework.classroom import TEACHER, filled, hand_in, marked, report, set_homework

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (71),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Sample, Al",5101,00731,asample,A,9.00,90
"Demo, Zoë",5102,00732,zdemo,A,EX,
"Student, Test",5109,,0a1b2c,A,,
"""
BRIGHTSPACE = """\
OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator
#00731,#asample,Sample,Al,#
#00732,#zdemo,Demo,Zoë,#
"""
MOODLE = """\
Nombre,Apellido(s),"Número de ID","Dirección de correo"
Al,Sample,00731,al@example.org
Zoë,Demo,00732,zoe@example.org
"""
WORKSHEET = """\
\ufeffID,"Vollständiger Name",Status,Bewertung,Bestwertung,"Zuletzt geändert (Bewertung)"
Teilnehmer/in711,"Al Sample","Zur Bewertung abgegeben",,"100,00",-
Teilnehmer/in712,"Zoë Demo","Keine Abgabe","7,00","100,00",-
"""
GRADESCOPE = """\
Name,SID,Email,Role
Al Sample,100231.0,al@example.org,Student
Zoë Demo,100232,zoe@example.org,Student
Ty Example,,ty@example.org,TA
"""


def table(text):
    return list(csv.reader(io.StringIO(text.lstrip("\ufeff"))))


def upload(*options):
    marked("in", *options)
    return table((TEACHER / "upload.csv").read_text(encoding="utf-8"))


def al_hands_in(roster):
    al, *_ = sheets = set_homework(roster).sheets
    assert [sheet.name for sheet in sheets] == ["Al Sample", "Zoë Demo"]
    hand_in(al.file, filled(al))
    return al


@pytest.mark.parametrize(
    ("roster", "at", "column"),
    [
        (CANVAS, 7, ["golf-homework", "", "2", "2", "", ""]),
        (BRIGHTSPACE, 4, ["golf-homework Points Grade", "2", ""]),
        (MOODLE, 4, ["golf-homework", "2", ""]),
        (GRADESCOPE, 4, ["golf-homework", "2", "", ""]),
    ],
    ids=["Canvas", "Brightspace", "Moodle", "Gradescope"],
)
def test_the_upload_is_the_roster_as_given_with_one_more_column(roster, at, column):
    al_hands_in(roster)
    rows = upload()
    assert [row.pop(at) for row in rows] == column
    assert rows == table(roster)
    assert (TEACHER / "upload.csv").read_bytes()[:4] == roster.encode()[:4]


@pytest.mark.parametrize(
    ("roster", "name", "at", "column"),
    [
        (CANVAS, "quiz", 5, ["Manual Posting", "2", "2", "EX", ""]),
        (CANVAS, "Quiz (71)", 5, ["Manual Posting", "2", "2", "EX", ""]),
        (WORKSHEET, "Bewertung", 3, ["2", "7,00"]),
        (
            BRIGHTSPACE.replace(",End", ",Quiz Points Grade <Numeric MaxPoints:2>,End").replace(
                ",#\n", ",,#\n"
            ),
            "Quiz",
            4,
            ["2", ""],
        ),
    ],
    ids=["Canvas", "Canvas in full", "Moodle's worksheet", "Brightspace"],
)
def test_a_column_that_the_roster_has_is_filled_and_nothing_is_erased(roster, name, at, column):
    al_hands_in(roster)
    wanted = table(roster)
    for row, cell in zip(wanted[1:], column, strict=True):
        row[at] = cell
    assert upload("--column", name) == wanted


@pytest.mark.parametrize(
    ("roster", "ids"),
    [
        (MOODLE, ["00731", "al@example.org"]),
        (WORKSHEET, ["Teilnehmer/in711"]),
        (GRADESCOPE, ["100231.0", "al@example.org"]),
    ],
    ids=["Moodle", "Moodle's worksheet", "Gradescope"],
)
def test_the_gradebook_has_the_ids_and_no_grades_among_them(roster, ids):
    al_hands_in(roster)
    assert list(marked()["Al Sample"].values())[1 : len(ids) + 2] == [*ids, "2"]


def test_scores_never_go_over_names_or_ids():
    al_hands_in(CANVAS)
    for column in ("Student", "SIS User ID"):
        with pytest.raises(SystemExit, match="another --column"):
            upload("--column", column)


def test_a_fresh_export_takes_the_place_of_the_roster(capsys):
    al_hands_in("Al Sample\nZoë Demo")
    fresh = CANVAS + '"Example, Cy",5103,00733,cy,B,1.00,10\n'
    Path("fresh.csv").write_text(fresh, encoding="utf-8")
    rows = upload("--roster", "fresh.csv", "--column", "Week 1")
    assert [row.pop() for row in rows] == ["Week 1", "", "2", "2", "", "", ""]
    assert rows == table(fresh)
    assert "Cy Example was not set this homework" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("later", "row"),
    [
        (BRIGHTSPACE + "#00733,#cy,Example,Cy,#", ["#00733", "#cy", "Example", "Cy"]),
        ("Username,First Name,Last Name\n#cy,Cy,Example", ["", "#cy", "Example", "Cy"]),
        ("Cy Example", ["", "", "", "Cy Example"]),
    ],
)
def test_a_late_student_gets_a_row_and_nobody_loses_one(later, row):
    al_hands_in(BRIGHTSPACE)
    cy = set_homework(later, seed=2).sheets[-1]
    hand_in(cy.file, filled(cy))
    _, al, zoe, last = upload()
    assert (al[4], zoe[4], last) == ("2", "", [*row, "2", "#"])


def test_names_and_answers_stay_text():
    names = ["=A1+1", "@Al", "<script>alert(1)</script>", '+Bo "B", *x*']
    for sheet in set_homework(names).sheets:
        notebook = filled(sheet, {"1": "<img src=x>"})
        assert not {*"<*"} & {*notebook["cells"][0]["source"].splitlines()[0]}
        hand_in(f"={sheet.code}.ipynb", notebook)
    rows = marked()
    assert list(rows) == ["'=A1+1", "'@Al", names[2], f"'{names[3]}"]
    assert all(row["File"].startswith("'=") for row in rows.values())
    assert [row[0] for row in upload()[1:]] == list(rows)
    for page in (report(), (TEACHER / "key.html").read_text(encoding="utf-8")):
        assert "&lt;script&gt;" in page
        assert not any(part in page for part in ("<script", "<img", "<link", "http"))


def test_marking_again_keeps_a_gradebook_that_was_edited(pupils):
    hand_in(pupils[0].file, filled(pupils[0]))
    assert marked() == marked()
    (TEACHER / "gradebook.csv").write_text("my changes")
    marked()
    assert [path.read_text() for path in TEACHER.glob("gradebook-*")] == ["my changes"]


def test_a_gradebook_that_is_open_in_excel_loses_no_marks(pupils, monkeypatch, capsys):
    def refuse(*_):
        raise PermissionError(13, "The file is being used by another process")

    hand_in(pupils[0].file, filled(pupils[0]))
    (TEACHER / "gradebook.csv").write_text("Student\nlast week's")
    monkeypatch.setattr(Path, "rename", refuse)
    assert list(marked()) == ["last week's"]
    assert "gradebook-new-1.csv, because gradebook.csv is open in Excel" in capsys.readouterr().out
    assert "Al Example,2,2" in (TEACHER / "gradebook-new-1.csv").read_text(encoding="utf-8")
    assert "Al Example,2" in (TEACHER / "upload.csv").read_text(encoding="utf-8")
