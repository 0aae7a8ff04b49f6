"""Finding notebooks, and reading the answers in them."""

import json
import tracemalloc
import zipfile
from pathlib import Path

import pytest

from golfwidget.homework import notebooks
from golfwidget.homework.notebooks import collect
from golfwidget.lessons.exercise import ANSWER_TYPE
from tests.homework.classroom import (
    SAMPLES,
    answer_cells,
    filled,
    hand_in,
    marked,
    report,
    right,
    scores,
    set_homework,
)


def output(text, name="1"):
    return {"data": {ANSWER_TYPE: {"version": 1, "name": name, "text": text}}}


def answers_in(*sources, outputs=(), typed=None):
    cells = [{"cell_type": "code", "source": source, "outputs": outputs} for source in sources]
    notebook = {"cells": cells, "metadata": {"golfwidget": {"answers": typed}}}
    (found,) = collect(hand_in("a.ipynb", notebook))
    return found.answers


@pytest.mark.parametrize(
    "source",
    [
        'answer_box("1", answer="2/7")',
        'answer_box(\n    "1",\n    answer="2/7",  # (I think)\n)',
        'box = answer_box("1", answer="2/7")',
        'answer_box(name="1", answer="2/7")',
        'answer_box("1", "2/7")',
        "answer_box(1, answer = 2/7)",
        "gw.lessons.answer_box('1', answer=' 2/7 ')",
        '%pip list\n!ls\nanswer_box("1", answer="2/7")',
        '  answer_box("1", answer="2/7")',
        'answer_box("1", answer=“2/7”)',
        'answer_box("1", answer=""2/7"")',
        'answer_box("1", answer=2/7"")',
        '# answer_box("1", answer="0.5")\nanswer_box("1", answer="2/7")',
        'open("ran", "w")\nanswer_box("1", answer="2/7")',
    ],
)
def test_an_answer_is_read_from_its_cell_and_not_from_an_older_output(source):
    assert answers_in(source, outputs=[output("0.1")]) == {"1": "2/7"}
    assert not Path("ran").exists()


@pytest.mark.parametrize("typed", ["6.8%", "32,000", "0.250", "1/17 (0.059)", "1 - (3/4)**2"])
def test_an_answer_without_quotes_is_taken_as_it_was_typed(typed):
    assert answers_in(f'answer_box("1", answer={typed})  # sheet') == {"1": typed}


@pytest.mark.parametrize("value", ["p", "comb(5, 2) / 35", "1 - p", 'f"{p}"', "7 // 2"])
def test_a_variable_or_a_call_counts_by_what_the_cell_showed(value):
    source = f'answer_box("1", answer={value})'
    assert answers_in(source, outputs=[output("2/7")]) == {"1": "2/7"}
    assert answers_in(source) == {}


def test_an_answer_that_was_deleted_does_not_live_on_in_the_output():
    assert answers_in('answer_box("1", answer="")', outputs=[output("2/7")]) == {}


def test_a_box_of_version_1_counts_if_it_was_typed_over():
    source, typed = 'answer_box("1", answer="0.5")', {"1": "2/7"}
    assert answers_in(source, outputs=[output("2/7")], typed=typed) == typed
    assert answers_in(source, outputs=[output("0.5")], typed=typed) == {"1": "0.5"}


def test_the_boxes_of_a_saved_lesson_are_read():
    (found,) = collect(SAMPLES / "answers-version-1.ipynb.json")
    assert found.answers.items() >= {"1b": "6,8 %", "1c": "3/51 × 2/50"}.items()


@pytest.mark.parametrize(
    "source",
    [
        "2/7",
        'answer_box("1", answer=p)',
        'answer_box("1", answer="2/7"',
        "(" * 500,
        "a\0",
        "-" * 9999,
    ],
    ids=lambda source: repr(source[:30]),
)
def test_a_cell_that_was_edited_and_gives_no_answer_is_listed(pupils, source):
    notebook = filled(pupils[0], {})
    answer_cells(notebook)[0]["source"] = source if "box" in source else f"{source} # answer_box"
    hand_in(pupils[0].file, notebook)
    notes = marked()["Al Example"]["Notes"]
    assert "Question 1 got no mark. Edited, but gives no answer" in notes
    assert "Question 2" not in notes


def test_two_cells_that_differ_are_listed(pupils):
    al = pupils[0]
    notebook = filled(al)
    notebook["cells"] += answer_cells(filled(al, right(al) | {"1": "0.999"}))
    hand_in(al.file, notebook)
    row = marked()["Al Example"]
    assert (row["Q1"], row["Q2"]) == ("0", "1")
    assert f"{right(al)['1']} or 0.999" in row["Notes"]


def test_cells_may_be_moved_or_pasted_into_a_new_notebook(pupils):
    al, bo, _ = pupils
    cells = answer_cells(filled(al))
    hand_in("Untitled.ipynb", {"cells": [*reversed(cells), *answer_cells(filled(al, {}))]})
    borrower = filled(bo, {})
    borrower["cells"] += cells
    hand_in(bo.file, borrower)
    rows = marked()
    assert [rows[sheet.name]["Score"] for sheet in (al, bo)] == ["2", "0"]
    assert "also has cells of Al Example" in rows["Bo Sample"]["Notes"]


def test_a_zip_from_a_learning_platform_is_marked_as_it_is(pupils):
    al, bo, junior = pupils
    with zipfile.ZipFile("inner.zip", "w") as inner:
        inner.writestr("work\\mine.ipynb.txt", json.dumps(filled(bo)))
    with zipfile.ZipFile("submissions.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(f"exampleal_LATE_51_9_{al.file}", json.dumps(filled(al)))
        archive.writestr(f"__MACOSX/._{al.file}", b"\0\5")
        archive.writestr(junior.file, json.dumps(filled(junior)).encode("utf-8-sig"))
        archive.write("inner.zip", "samplebo_52_9_inner.zip")
    found = [(row["Score"], row["Notes"][:7]) for row in marked("submissions.zip").values()]
    assert found == [("2", ""), ("2", "Renamed"), ("2", "")]


def test_what_cannot_be_marked_is_listed_and_stops_nothing(pupils, capsys):
    al, bo, _ = pupils
    other = set_homework(["Cy Demo"], folder=Path("week-2"), seed=2).sheets[0]
    hand_in(al.file, filled(al, right(al) | {"2": "no idea\x1b[2J\ud800"}))
    hand_in(bo.file, json.dumps(filled(bo)).encode()[:900])
    odd = {
        "stray.ipynb": filled(other, folder=Path("week-2")),
        "lesson.ipynb": {"cells": [7, {"source": None, "outputs": [3]}], "metadata": []},
        "later.ipynb": filled(al) | {"metadata": {"golfwidget": {"homework": {"version": 3}}}},
        "a.pdf": b"%PDF\xff",
        "b.zip": b"PK",
        "c.ipynb": b"",
        "d.ipynb": b"[1]",
        "e.ipynb": b"[" * 100_000,
    }
    for name, content in odd.items():
        hand_in(name, content)
    rows = marked("in", "--key", "golf-homework").values()
    found = [(row["Score"], row["Notes"].split(":")[0]) for row in rows]
    assert found == [("1", "Unread"), ("", "Damaged"), ("", "Missing")]
    said = capsys.readouterr().out
    assert "\x1b" not in said
    for name in odd:
        assert f"{name} was not marked" in said
        assert f"{name} was not marked" in report()


def test_a_hand_in_has_a_limit_but_the_zip_of_a_class_has_none(pupils, monkeypatch):
    monkeypatch.setattr(notebooks, "_MOST_BYTES", 100_000)
    with zipfile.ZipFile("class.zip", "w") as archive:
        for sheet in pupils[:2]:
            archive.writestr(sheet.file, json.dumps(filled(sheet)).ljust(99_000))
        archive.writestr(pupils[2].file, b" " * 20_000_000, zipfile.ZIP_DEFLATED)
    tracemalloc.start()
    faults = [each.fault[:10] for each in collect(Path("class.zip"))]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert faults == ["", "", "It is over"]
    assert peak < 5_000_000
    assert scores("class.zip") == ["2", "2", ""]
