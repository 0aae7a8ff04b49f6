"""`golfwidget homework`."""

import json
import re
from pathlib import Path

import nbformat
import pytest

from golfwidget import GolfError
from golfwidget.cli import main, originals
from golfwidget.homework.key import Key, read_lessons
from golfwidget.homework.notebooks import INSTALL_CELL
from tests.homework.classroom import FOLDER, TEACHER, set_homework

KEY = TEACHER / "key.json"


def homework(roster, *options):
    Path("roster.csv").write_text(roster, encoding="utf-8")
    main(["homework", "roster.csv", *options])
    return Key.read(KEY)


def files():
    return {path: path.read_bytes() for path in FOLDER.rglob("*") if path.is_file()}


def test_a_notebook_has_the_questions_and_no_trace_of_the_answers():
    key = set_homework(["Al Example", "Bo Sample"], lessons=None)
    for sheet in key.sheets:
        notebook = nbformat.read(FOLDER / "for-students" / sheet.file, as_version=4)
        nbformat.validate(notebook)
        assert notebook.metadata.golfwidget == {"homework": {"version": 2, "sheet": sheet.code}}
        text = "\n".join(cell.source for cell in notebook.cells)
        for question in sheet.questions:
            assert question.text in text
            assert question.working not in text
            assert not any(mistake in text for mistake in question.mistakes)
        install, *code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
        for number, source in enumerate(code, 1):
            call = f'answer_box("{number}", answer="")  # sheet {sheet.code}'
            assert source == f"from golfwidget.lessons import answer_box\n{call}"
        assert len(code) == len(sheet.questions)
        assert install == INSTALL_CELL


def test_the_same_roster_does_not_give_the_same_questions_to_a_student_who_runs_it():
    first = homework("Al Example", "--lessons", "1-3")
    main(["homework", "roster.csv", "--lessons", "1", "2", "3", "--folder", "again"])
    second = Key.read(Path("again/for-teacher/key.json"))
    assert first.lessons == second.lessons == ["1", "2", "3"]
    assert first.sheets[0].questions != second.sheets[0].questions


def test_running_again_changes_nothing_and_restores_a_lost_notebook():
    al, bo = homework("Al Example\nBo Sample", "--lessons", "1").sheets
    (FOLDER / "for-students" / al.file).write_text("Al's work")
    before = files()
    (FOLDER / "for-students" / bo.file).unlink()
    homework("Al Example\nBo Sample")
    assert files() == before
    assert homework("Name\nSAMPLE, Bo\nExample, Al").sheets == [al, bo]


@pytest.mark.parametrize(
    ("later", "added"),
    [
        ("Name,ID\nAl Example,1003\nAl Example,1001\nBo Sample,02002", ["Al Example 1003"]),
        ("Name,ID\nAl Example,1003", ["Al Example 1003"]),
        ("Name,ID\nAl Example,1001\nBo Demo,2002\nCy Demo,1004", ["Cy Demo"]),
        ("Name,ID\nAb Demo,1\nAl Example,2\nBo Sample,3", ["Ab Demo"]),
        ("Cy Demo", ["Cy Demo"]),
    ],
)
def test_a_late_student_is_added_and_nobody_else_changes(later, added):
    before = homework("Name,ID\nAl Example,1001\nBo Sample,02002", "--lessons", "2").sheets
    after = homework(later).sheets
    assert after[:2] == before
    assert [sheet.file for sheet in after[2:]] == [f"{n} - golf-homework.ipynb" for n in added]


@pytest.mark.parametrize("email", ["adams@example.org", "none", "n/a"])
@pytest.mark.parametrize("others", ["", "Amy Adams,{email}\nBen Baker,ben@example.org\n"])
def test_a_late_student_is_added_though_a_sibling_has_the_same_email(email, others):
    homework(f"Name,Email\nAmy Adams,{email}\nBen Baker,ben@example.org", "--lessons", "1")
    sheets = homework(f"Name,Email\nZoe Adams,{email}\n{others.format(email=email)}").sheets
    assert [sheet.name for sheet in sheets] == ["Amy Adams", "Ben Baker", "Zoe Adams"]


def test_an_id_that_a_spreadsheet_rewrote_is_the_same_id(capsys):
    before = homework("Name,SID\nAl Example,0100231\nBo Sample,100232", "--lessons", "1").sheets
    assert homework("Name,SID\nAl Example,100231.0\nBo Demo,100232.0").sheets == before
    assert "Bo Demo has the id of Bo Sample" in capsys.readouterr().out


def test_the_first_cell_installs_from_the_teachers_source_also_for_a_late_student():
    homework("Al Example", "--lessons", "1", "--source", "https://example.org/golf")
    late = homework("Bo Sample").sheets[1]
    cell = nbformat.read(FOLDER / "for-students" / late.file, as_version=4).cells[1]
    assert 'SOURCE = "git+https://example.org/golf"' in cell.source


def test_homework_and_lessons_install_in_the_same_way():
    for path in (originals() / "lessons").glob("*.ipynb"):
        cells = json.loads(path.read_bytes())["cells"]
        assert next("".join(c["source"]) for c in cells if c["cell_type"] == "code") == INSTALL_CELL


@pytest.mark.parametrize(
    ("spoil", "options", "cause"),
    [
        (lambda: None, ["--lessons", "2"], "already holds a homework on lessons 1"),
        (KEY.unlink, [], "is gone. Put it back"),
        (lambda: KEY.write_bytes(KEY.read_bytes()[:200]), [], "damaged"),
        (
            lambda: KEY.write_text(json.dumps(json.loads(KEY.read_bytes()) | {"version": 3})),
            [],
            "newer",
        ),
    ],
)
def test_a_homework_is_never_replaced(spoil, options, cause):
    homework("Al Example", "--lessons", "1")
    spoil()
    before = files()
    with pytest.raises(SystemExit, match=cause):
        homework("Al Example\nBo Sample", *options)
    assert files() == before


def test_any_name_makes_a_file_that_any_system_can_hold():
    names = [
        "CON",
        "nul.txt",
        "../../up",
        "a/b\\c:d*?",
        "Al Example",
        "AL EXAMPLE",
        "例" * 200,
        "-rf",
        "*x?",
    ]
    set_homework(names)
    written = [path.name for path in FOLDER.parent.parent.rglob("*.ipynb")]
    assert sorted(written) == sorted(path.name for path in (FOLDER / "for-students").iterdir())
    assert len({name.casefold() for name in written}) == len(names)
    for name in written:
        assert re.fullmatch(r"\w[\w ]* - golf-homework\.ipynb", name)
        assert len(name.encode()) < 128


def test_the_readable_key_has_every_answer_and_its_working():
    (sheet,) = set_homework(["Al Example"]).sheets
    page = (TEACHER / "key.html").read_text(encoding="utf-8")
    for question in sheet.questions:
        assert f">{question.answer} " in page
        assert question.working in page


@pytest.mark.parametrize("typed", ["1-3,10", "10 3 2 1", "1 – 3; Confidence", "counting-3, 10, 2,"])
def test_lessons_are_chosen_as_people_type_them(typed):
    assert read_lessons(typed) == ["1", "2", "3", "10"]


@pytest.mark.parametrize("typed", ["12", "3-1", "", "1-", "poker"])
def test_an_unknown_lesson_is_refused_with_the_list(typed):
    with pytest.raises(GolfError, match=r"The lessons are 1 \(counting\)"):
        read_lessons(typed)
