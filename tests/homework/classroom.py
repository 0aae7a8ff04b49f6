"""A made-up class, and its members filling in their notebooks."""

import csv
import json
from decimal import ROUND_HALF_UP, Context
from pathlib import Path
from random import Random
from unittest.mock import patch

from golfwidget.cli import main
from golfwidget.homework.key import Key

SAMPLES = Path(__file__).parent / "samples"
FOLDER = Path("golf-homework")
TEACHER = FOLDER / "for-teacher"
GIVEN = ["Ada", "Bo", "Chloé", "Dev", "Eli", "Fay", "Gus", "Hana", "Ivo", "Jo"]
THIRTY = [f"{given} {family}" for family in ("Example", "Sample", "Demo") for given in GIVEN]
WRONG = {"1": "0.999", "2": "0.999"}


def set_homework(roster, *options, lessons="1", folder=FOLDER, seed=1):
    """Run the command on a roster's text or a list of names, and return the key."""
    with Path("roster.csv").open("w", encoding="utf-8", newline="") as file:
        if isinstance(roster, str):
            file.write(roster)
        else:
            csv.writer(file).writerows([name] for name in ["Name", *roster])
    chosen = ["--lessons", lessons] if lessons else []
    with patch("golfwidget.homework.key.Random", lambda: Random(seed)):
        main(["homework", "roster.csv", "--folder", str(folder), *chosen, *options])
    return Key.read(folder / "for-teacher/key.json")


def rounded(number, digits):
    return f"{Context(digits, ROUND_HALF_UP).divide(*number.as_integer_ratio()):f}"


def right(sheet):
    return {str(at): str(question.answer) for at, question in enumerate(sheet.questions, 1)}


def answer_cells(notebook):
    code = (cell for cell in notebook["cells"] if cell["cell_type"] == "code")
    return [cell for cell in code if "answer_box(" in "".join(cell["source"])]


def filled(sheet, answers=None, folder=FOLDER):
    """The sheet's notebook with answers in its cells, by default all right."""
    notebook = json.loads((folder / "for-students" / sheet.file).read_bytes())
    answers = right(sheet) if answers is None else answers
    for number, cell in enumerate(answer_cells(notebook), 1):
        typed = answers.get(str(number), "")
        cell["source"] = "".join(cell["source"]).replace(
            'answer=""', f"answer={typed!r}", bool(typed)
        )
    return notebook


def hand_in(path, notebook):
    path = Path("in", path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(notebook if isinstance(notebook, bytes) else json.dumps(notebook).encode())
    return path


def gradebook(teacher=TEACHER):
    with (teacher / "gradebook.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def marked(*options):
    """Run the command, and return the gradebook's rows by name."""
    main(["mark", *(options or ["in"])])
    return {row["Student"]: row for row in gradebook()}


def scores(*options):
    return [row["Score"] for row in marked(*options).values()]


def report():
    return (TEACHER / "report.html").read_text(encoding="utf-8")
