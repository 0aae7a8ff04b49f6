"""Class lists, as they are really saved."""

from types import SimpleNamespace

import pytest

from golfwidget import GolfError
from golfwidget.homework.roster import read_roster

CLASS = ["Zoë Example", "José de Sample", "Al O'Demo"]
PLAIN = (
    "Name,Email\nZoë Example,z@example.org\nJosé de Sample,j@example.org\nAl O'Demo,a@example.org\n"
)
FORMS = {
    "plain": PLAIN,
    "semicolons": PLAIN.replace(",", ";"),
    "tabs": PLAIN.replace(",", "\t"),
    "Excel's hint": "sep=;\r\n" + PLAIN.replace(",", ";").replace("\n", "\r\n"),
    "old Mac lines": PLAIN.replace("\n", "\r"),
    "titles and a total": f"Statistics,\nTeacher:,Ms Example\n,\n{PLAIN},\nTotal: 3,\n",
    "loose accents and spaces": PLAIN.replace("ë ", "e\u0308\u00a0 ").replace(",", " , "),
    "Canvas": "Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (101)\n"
    ",,,,,Manual Posting\n    Points Possible,,,,,10.00\n"
    '"Example, Zoë",5101,S01,zoe,A,9\n"de Sample, José",5102,S02,jose,A,\n'
    '"O\'Demo, Al",5103,S03,al,A,7\n"Student, Test",5104,,0a1b2c,A,\n',
    "Google Classroom": "Last Name,First Name,Email Address,Quiz 1\nDate,,,3 Sep\nPoints,,,10\n"
    "Example,Zoë,z@example.org,9\nde Sample,José,j@example.org,\nO'Demo,Al,a@example.org,7\n",
    "Moodle": '"First name",Surname,"ID number",Institution,"Email address"\n'
    'Zoë,Example,,,z@example.org\nJosé,"de Sample",,,j@example.org\nAl,O\'Demo,,,a@example.org\n',
    "German": "Nr.;Name;Vorname\n1;Example;Zoë\n2;de Sample;José\n3;O'Demo;Al\n",
    "a number under Student": "Student,Name\n11,Zoë Example\n12,José de Sample\n13,Al O'Demo\n",
    "whole name and first": "Name,First name\nZoë Example,Zoë\nJosé de Sample,José\nAl O'Demo,Al\n",
    "unquoted Last, First": "Name\nExample, Zoë\nde Sample, José\nO'Demo, Al\n",
    "one heading for both": '"Last Name, First Name"\nExample, Zoë\nde Sample, José\nO\'Demo, Al',
    "a title that could be a heading": "Students\n\nName\n" + "\n".join(CLASS),
    "fixed-width padding": PLAIN.replace("Example", "Example\0\0"),
    "roles": "Name,Role\n" + "".join(f"{name},Student\n" for name in CLASS),
    "bare roles": "".join(f"{name},Student\n" for name in CLASS),
    "a bare list": "\n".join(CLASS),
    "a numbered list": "1. Zoë Example\n2. José de Sample\n3. Al O'Demo",
    "a bare list with a title": "Period three\n\n" + "\n".join(CLASS),
    "bare Last, First": "Example, Zoë\nde Sample, José\nO'Demo, Al\n",
    "bare columns": "101;Zoë;Example\n102;José;de Sample\n103;Al;O'Demo\n",
    "unknown headings": PLAIN.replace("Name,Email", "Oppilas,Osoite"),
}


@pytest.fixture
def read(tmp_path):
    def read(content, *name_columns):
        path = tmp_path / "roster.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        notes = []
        _, students = read_roster(path, notes, name_columns)
        return SimpleNamespace(students=students, notes=notes)

    return read


def names(roster):
    return [student.name for student in roster.students]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_class(read, form):
    assert names(read(FORMS[form])) == CLASS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("form", ["plain", "Canvas", "a bare list"])
def test_every_encoding_gives_the_same_class(read, form, encoding):
    roster = read(FORMS[form].encode(encoding))
    assert names(roster) == CLASS
    assert any("check these spellings: Zoë, José" in n for n in roster.notes) == (
        encoding == "cp1252"
    )


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Ana Muñoz Example", "cp1252"), ("João Søren", "cp1252"), ("Renée Müller-Demo", "cp1252")],
)
def test_one_accented_name_among_plain_ones_is_spelt_right(read, name, encoding):
    everyone = ["Al Example", name, "Bo Sample", "Cy Demo"]
    for each in (encoding, "utf-8"):
        assert names(read("\n".join(everyone).encode(each))) == everyone


def test_utf_8_is_read_as_that_however_many_accents_it_has(read):
    roster = read(PLAIN.replace("Example", "Êxâmplê-Gàçnüfî Râvâ"))
    assert names(roster)[0] == "Zoë Êxâmplê-Gàçnüfî Râvâ"
    assert roster.notes == ["The names are from 'Name'."]


def test_ids_keep_their_headings_and_their_zeros(read):
    (student,) = read('Student ID,Name,Parent email\n="007",Al Example,p@example.org').students
    assert student.ids == {"Student ID": "007"}


def test_a_late_student_may_be_a_roster_of_one(read):
    for roster in ("Al Example", "Example, Al", "Name,Role\nAl Example,Student"):
        assert names(read(roster)) == ["Al Example"]


def test_rows_that_are_left_out_are_named(read):
    assert "No notebook for 'Test Student'." in read(FORMS["Canvas"]).notes
    assert "Left out, as a title: 'Teacher: Ms Example'." in read(FORMS["titles and a total"]).notes


@pytest.mark.parametrize("surname", ["Schuler", "Last", "First", "Estudiante"])
@pytest.mark.parametrize("place", [0, 2])
def test_a_surname_is_not_taken_for_a_heading(read, surname, place):
    everyone = ["Amy Adams", "Ben Baker", "Tia Tran"]
    everyone.insert(place, f"Sam {surname}")
    assert names(read("\n".join(everyone).replace(" ", ","))) == everyone


def test_a_first_student_without_an_email_is_not_taken_for_headings(read):
    for email in ("none", ""):
        roster = read(f"Amy Adams,{email}\nBen Baker,b@example.org\nTia Tran,t@example.org")
        assert names(roster) == ["Amy Adams", "Ben Baker", "Tia Tran"]


def test_only_a_student_gets_a_notebook(read):
    roster = read("Name,Role\nAl Example,Student\nTy Sample,TA\nIda Demo,Instructor\nBo Demo,")
    assert names(roster) == ["Al Example", "Bo Demo"]
    assert "No notebook for Ty Sample, whose role is TA." in roster.notes


def test_name_columns_settle_a_roster_in_any_language(read):
    roster = "Luokka 7;;\nSukunimi;Etunimi;Ryhmä\nExample;Al;Sini\nSample;Bo;Puna\n"
    assert names(read(roster, "etunimi", "Sukunimi")) == ["Al Example", "Bo Sample"]
    assert names(read("学号,姓名\n20261,例太郎", "姓名")) == ["例太郎"]
    with pytest.raises(GolfError, match="--name-columns"):
        read(roster)
    with pytest.raises(GolfError, match="No row has the headings 'Nimi'"):
        read(roster, "Nimi")


def test_namesakes_are_two_students_and_a_repeated_row_is_one(read):
    roster = read("Name,ID\nAl Example,1001\nAl Example,1002\nAl Example,1001\n")
    assert [student.ids["ID"] for student in roster.students] == ["1001", "1002"]
    assert names(read("Al Example\nAl Example\n")) == ["Al Example"] * 2


def test_names_that_look_like_something_else_are_students(read):
    odd = ["NA", "Null", "Student 1", "=SUM(A1)", "Page Example", "Count Example", "例 太郎"]
    assert names(read("\n".join(["Name", *odd]))) == odd
    assert names(read("\n".join(odd))) == odd


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no students"),
        ("Name,Email\n", "no students"),
        (b"PK\x03\x04 a workbook", "save it as CSV"),
        ("Al,Example,Red\nBo,Sample,Blue\n", "which column holds the names"),
        ("OrgDefinedId,Username,End-of-Line Indicator\n#731,#al,#\n#732,#bo,#", "--name-columns"),
        ('Name\n"Al Example\nBo Sample\nCy Demo\n', "never closed"),
    ],
)
def test_a_roster_that_cannot_be_read_says_why(read, content, cause):
    with pytest.raises(GolfError, match=cause):
        read(content)
