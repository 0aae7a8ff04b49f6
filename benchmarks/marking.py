"""What `golfwidget mark` costs for a large class, and for a hand-in that is far too large.

Each command runs in a process of its own, so its time includes Python's start. Unix only.
"""

import csv
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from random import Random

from golfwidget.homework.key import Key
from golfwidget.homework.questions import SheetQuestion

STUDENTS = 1000
LARGE_MB = 190
# A child's peak memory starts at its parent's, so a small process stands between.
LAUNCHER = """
import resource, subprocess, sys
subprocess.run([sys.executable, "-m", "golfwidget", *sys.argv[1:]], check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))
"""


def run(label: str, *words: str) -> str:
    """Run a command, print its CPU time and peak memory, and return what it said."""
    said = subprocess.check_output([sys.executable, "-c", LAUNCHER, *words], text=True)
    seconds, megabytes = map(float, said.split()[-2:])
    print(f"{label}: {seconds:.1f} CPU seconds, {megabytes:.0f} MB at the peak")
    return said


def typed(question: SheetQuestion, is_right: bool, random: Random) -> str:
    """Write the answer or a known mistake, exactly or as a decimal."""
    number = question.answer if is_right else random.choice(list(question.mistakes.values()))
    return random.choice([str(number), f"{float(number):.7g}"])


def hand_in_everything() -> list[int]:
    """Write a zip of answered notebooks as Canvas names them, and return the scores earned."""
    random, earned = Random(1), []
    with zipfile.ZipFile("class.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for sheet in Key.read(Path("week/for-teacher/key.json")).sheets:
            notebook = Path("week/for-students", sheet.file).read_text(encoding="utf-8")
            rights = [random.random() < 0.7 for _ in sheet.questions]
            for question, is_right in zip(sheet.questions, rights, strict=True):
                answer = typed(question, is_right, random)
                notebook = notebook.replace(r"answer=\"\"", rf"answer=\"{answer}\"", 1)
            archive.writestr(f"student_{sheet.ids['ID']}_9_{sheet.file}", notebook)
            earned.append(sum(rights))
    return earned


def main() -> None:
    """Set all the lessons' homework, mark it, and check every score."""
    rows = (f"Al Example{at},{50_000 + at}\n" for at in range(STUDENTS))
    Path("roster.csv").write_text(f"Name,ID\n{''.join(rows)}")
    run(f"Setting {STUDENTS:,} notebooks", "homework", "roster.csv", "--folder", "week")
    earned = hand_in_everything()
    run(f"Marking {STUDENTS:,} hand-ins", "mark", "class.zip")
    with Path("week/for-teacher/upload.csv").open(encoding="utf-8") as file:
        assert [int(row["week"]) for row in csv.DictReader(file)] == earned

    Path("one.csv").write_text("Al Example")
    run("Setting one notebook", "homework", "one.csv", "--folder", "one")
    marking = ["mark", "one/for-students", "--key", "one"]
    (notebook,) = Path("one/for-students").iterdir()
    notebook.write_bytes(notebook.read_bytes().replace(rb"answer=\"\"", b"answer=1"))
    run("Marking one hand-in", *marking)
    with notebook.with_stem("large").open("wb") as file:
        file.writelines([b'{"cells": [', *[b"[], " * 250_000] * LARGE_MB, b"[]]}"])
    assert "It is over" in run(f"The same, refusing another of {LARGE_MB} MB", *marking)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main()
