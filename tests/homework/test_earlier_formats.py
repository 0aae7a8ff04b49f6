"""Homework that an earlier release set is still marked."""

import json
import shutil
from pathlib import Path

import pytest

from golfwidget.homework.key import Key
from tests.homework.classroom import (
    FOLDER,
    SAMPLES,
    TEACHER,
    answer_cells,
    filled,
    hand_in,
    marked,
    report,
    scores,
    set_homework,
)

STATE = "application/vnd.jupyter.widget-state+json"
VIEW = "application/vnd.jupyter.widget-view+json"


@pytest.mark.parametrize("version", ["version-1", "version-2"])
def test_a_saved_homework_is_marked(version):
    """Each notebook is as JupyterLab saved it."""
    shutil.copytree(SAMPLES / version, FOLDER)
    row = marked(str(FOLDER))["Al Example"]
    assert (row["Q1"], row["Q2"], row["Notes"]) == ("1", "0", "")
    assert "Put the first card back" in report()
    assert (TEACHER / "upload.csv").read_text(encoding="utf-8").split()[-1].endswith(",1")


@pytest.mark.parametrize("host", ["Colab", "JupyterLab"])
def test_answers_that_are_only_in_the_saved_widgets_are_marked(host):
    shutil.copytree(SAMPLES / "version-1/for-teacher", TEACHER)
    notebook = json.loads(next((SAMPLES / "version-1").glob("Al*")).read_bytes())
    typed = {"new": ("1", "4/39"), "old": ("1", "0.5"), "two": ("2", "49%"), "empty": ("2", "")}
    models = {at: {"state": {"_entry": {"name": n, "text": t}}} for at, (n, t) in typed.items()}
    notebook["metadata"] = {"widgets": {STATE: models if host == "Colab" else {"state": models}}}
    for cell, model in zip(answer_cells(notebook), ["new", "empty"], strict=True):
        cell["outputs"] = [{"data": {VIEW: {"model_id": model}}}]
    hand_in("Copy of week-1.ipynb", notebook)
    assert scores() == ["2"]


def test_a_late_student_joins_a_homework_of_version_1():
    shutil.copytree(SAMPLES / "version-1", FOLDER)
    (before,) = Key.read(TEACHER / "key.json").sheets
    al, bo = set_homework(["Bo Sample"]).sheets
    assert al == before
    hand_in(bo.file, filled(bo))
    shutil.copy(next(FOLDER.glob("Al*")), "in")
    assert scores() == ["1", "2"]


def test_a_key_comes_back_from_its_file_unchanged():
    key = set_homework(["Al Example"], lessons="1,4")
    assert {type(q.answer).__name__ for q in key.sheets[0].questions} == {"Fraction", "float"}
    key.write(Path("copy.json"))
    assert Key.read(Path("copy.json")) == key
