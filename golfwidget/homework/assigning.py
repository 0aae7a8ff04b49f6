"""Sets a homework, or adds late students to one. A sheet that has been dealt never changes."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import count, islice
from pathlib import Path
from random import Random
from typing import Final

from pathvalidate import sanitize_filename

from golfwidget.engine.arguments import folded, listed, shown, tidy
from golfwidget.engine.cards import SUITS, Card
from golfwidget.engine.errors import ArgumentError, SaveError
from golfwidget.engine.files import write_file
from golfwidget.engine.picture import card_drawing, png_bundle
from golfwidget.homework.hand_ins import LAST_WORDS, NOTEBOOK_VERSION
from golfwidget.homework.key import FOR_STUDENTS, FOR_TEACHER, KEY_FILE, Key, Sheet, SheetQuestion
from golfwidget.homework.marking import progress
from golfwidget.homework.questions import LESSONS, VALUES_IN_WORDS
from golfwidget.homework.reports import key_page
from golfwidget.homework.roster import Roster, RosterRow, Student, heading_kind, plain_id

Identity = tuple[str, dict[str, str]]  # a name and ids, spelt so that they can be compared

# The lessons start with the same cell. It never names the project, which is not on PyPI.
INSTALL_CELL: Final = """\
import importlib.util

SOURCE = ""  # A git URL or a wheel to install golfwidget from, where it is missing, as in Colab.
if not importlib.util.find_spec("golfwidget"):
    if not any(sign in SOURCE for sign in ("://", ".whl")):
        raise ImportError("golfwidget is not installed. Ask your teacher for the SOURCE above.")
    %pip install --quiet "{SOURCE}\""""
_INSTRUCTIONS: Final = f"""\
1. In Colab, first run the cell below, which installs golfwidget.
2. Under each question, type your answer between the quotes, as in `answer="2/7"`. Run the cell to \
see how your answer is read.
3. **Save** the notebook, and hand in this file.

Give a fraction, a calculation such as `2/7 * 1/6`, or a decimal or percentage rounded to three \
significant digits. Round only at the end. Add cells for your working if you like.

The cards and numbers here are yours alone. A full deck has 52 cards. {VALUES_IN_WORDS}"""
_MARKDOWN: Final[dict[str, object]] = {"cell_type": "markdown", "metadata": {}}
_CODE: Final = _MARKDOWN | {"cell_type": "code", "execution_count": None, "outputs": []}
_ANOTHER: Final = "To set another homework, name a new folder with --folder."
_CODE_LETTERS: Final = "BCDFGHJKMNPQRSTVWXZ"  # With no vowels, a code spells nothing.
_TRIES: Final = 40  # for an answer that no classmate has


def read_lessons(text: str) -> list[str]:
    """Read a choice of lessons, and return them in the course's order.

    >>> read_lessons("Bayes, 2-4")
    ['2', '3', '4', '7']
    """
    order, typed = list(LESSONS), tidy(text)
    for name, lesson in LESSONS.items():
        typed = re.sub(lesson.topic.replace(" ", "[ -]"), name, typed)
    chosen: set[str] = set()
    for part in re.split(r"[,;\s]+", re.sub(r"\s*-\s*", "-", typed).strip(",; ")):
        ends = [order.index(end) if end in order else -1 for end in part.split("-")]
        if min(ends) < 0 or ends != sorted(ends):
            known = listed((f"{name} ({lesson.topic})" for name, lesson in LESSONS.items()), "and")
            raise ArgumentError(
                f"{shown(part)} is not a lesson, or a range such as 1-3. The lessons are {known}."
            )
        chosen.update(order[ends[0] : ends[-1] + 1])
    return [name for name in order if name in chosen]


def open_homework(folder: Path, lessons: str | None) -> Key:
    """Return the key of the homework in a folder, or an empty key if there is none yet."""
    chosen = None if lessons is None else read_lessons(lessons)
    path = folder / FOR_TEACHER / KEY_FILE
    if not path.exists():
        if any((folder / FOR_STUDENTS).glob("*.ipynb")) or path.with_suffix(".html").exists():
            raise SaveError(
                f"{folder} holds a homework, but its key {path} is gone. Put it back, since a new "
                f"key would not fit the notebooks. {_ANOTHER}"
            )
        return Key(folder.resolve().name, chosen or list(LESSONS), [])
    key = Key.read(path)
    if chosen not in (None, key.lessons):
        raise SaveError(
            f"{folder} already holds a homework on lessons {listed(key.lessons, 'and')}. {_ANOTHER}"
        )
    return key


def find_sheets(key: Key, students: Sequence[Student], notes: list[str]) -> list[Student]:
    """Link each student's rows to the sheet that they already have, and return the newcomers."""
    left = {at: _identity(student) for at, student in enumerate(students)}
    unclaimed = {at: _identity(sheet) for at, sheet in enumerate(key.sheets)}
    for wanted in ("name and id", "name", "id"):  # The surest evidence goes first.
        for at, who in list(left.items()):
            matches = (n for n, old in unclaimed.items() if _evidence(who, old) == wanted)
            if (match := next(matches, None)) is not None:
                student, sheet = students[at], key.sheets[match]
                del left[at], unclaimed[match]
                sheet.ids = student.ids | sheet.ids
                for row in student.rows:
                    row.sheet = sheet.code
                if wanted == "id":
                    notes.append(f"{student.name} has the id of {sheet.name}, and so that sheet.")
    return [students[at] for at in left]


def _identity(who: Student | Sheet) -> Identity:
    return folded(who.name), {folded(k): plain_id(v) for k, v in who.ids.items() if plain_id(v)}


def _evidence(one: Identity, other: Identity) -> str:
    """Say what shows that two rosters' entries are one person, if anything does."""
    (name, ids), (other_name, other_ids) = one, other
    if name != other_name:  # Only a student number will do, as siblings share an email or a phone.
        shared = (each for k, each in ids.items() & other_ids.items() if heading_kind(k) == "id")
        return "id" if any(re.fullmatch(r"\w*\d\w*", each) for each in shared) else ""
    if {*ids.values()} & {*other_ids.values()}:
        return "name and id"
    return "" if ids.keys() & other_ids.keys() else "name"  # Namesakes have different ids.


def use_roster(key: Key, roster: Roster) -> None:
    """Make this the roster that scores are uploaded in, with a row added for anyone it lacks."""
    old, present = key.roster, {row.sheet for row in roster.rows}
    old_cells = {r.sheet: zip(old.headings, r.cells, strict=True) for r in old.rows} if old else {}
    for sheet in key.sheets:
        if sheet.code not in present:
            known = sheet.ids | dict(old_cells.get(sheet.code, ()))
            cells = [known.get(heading, "") for heading in roster.headings]
            if not any(cells[at] for at in roster.name_columns):
                cells[roster.name_columns[0]] = sheet.name
            roster.rows.append(RosterRow(cells, sheet.code))
    key.roster = roster


def add_students(
    key: Key, roster: Roster, students: Sequence[Student], notes: list[str], random: Random
) -> None:
    """Deal a sheet to each student who has none."""
    before, files = len(key.sheets), {folded(sheet.file) for sheet in key.sheets}
    newcomers = find_sheets(key, students, notes)
    dealer = deal(key, random)
    namesakes = Counter([*(sheet.name for sheet in key.sheets), *(new.name for new in newcomers)])
    for student in progress(newcomers, "Dealing"):
        code = "-".join("".join(random.choices(_CODE_LETTERS, k=4)) for _ in range(2))
        # Only an id in the file's name tells the teacher which of two namesakes should get it.
        own_id = next(iter(student.ids.values()), "") * (namesakes[student.name] > 1)
        file = _file_name(f"{student.name} {own_id}", key.title, files)
        files.add(folded(file))
        key.sheets.append(Sheet(code, student.name, student.ids, file, next(dealer)))
        for row in student.rows:
            row.sheet = code
        notes += [f"Added {student.name}."] if before else []
    if before:
        notes.append(f"This homework was already set for {before}, whose questions are unchanged.")
        notes += [] if newcomers else [f"Nobody is new. {_ANOTHER}"]
    # A list of latecomers adds rows to the class's roster. A fresh export takes its place.
    if key.roster and len(students) - len(newcomers) <= before / 2:
        key.roster, roster = roster, key.roster
    use_roster(key, roster)


def deal(key: Key, random: Random) -> Iterator[list[SheetQuestion]]:
    """Deal one student's questions after another's, with answers that few classmates share."""
    makers = [(lesson, maker) for lesson in key.lessons for maker in LESSONS[lesson].makers]
    taken = [Counter(s.questions[at].rounded for s in key.sheets) for at in range(len(makers))]
    while True:
        questions = []
        for (lesson, maker), answers in zip(makers, taken, strict=True):
            questions.append(question := _rarest(maker, answers, random))
            question.lesson = lesson
            answers[question.rounded] += 1
        yield questions


def _rarest(
    maker: Callable[[Random], SheetQuestion], taken: Counter[str], random: Random
) -> SheetQuestion:
    # In a large class every answer is soon taken, and a long search would gain nothing.
    tries = _TRIES if taken.total() < 100 else 2
    candidates = []
    for question in islice(filter(_is_clear, (maker(random) for _ in count())), tries):
        if not taken[question.rounded]:
            return question
        candidates.append(question)
    return min(candidates, key=lambda question: taken[question.rounded])


def _is_clear(question: SheetQuestion) -> bool:
    """Whether the answer and each mistake can be told apart, even when rounded."""
    answer, wrongs = float(question.answer), [float(n) for n in question.mistakes.values()]
    is_near = any(abs(wrong - answer) < abs(answer) / 50 for wrong in wrongs)
    are_distinct = len({f"{number:.1e}" for number in (answer, *wrongs)}) > len(wrongs)
    return are_distinct and not is_near and answer not in (0, 1)


def _file_name(student: str, title: str, taken: set[str]) -> str:
    """Name a file that any system can hold, leaving room for a platform's prefix."""
    name, title = (
        " ".join(sanitize_filename(text.replace(".", " "), " ", max_len=80).split()).lstrip("- ")
        for text in (student, title)
    )
    numbers = ("" if number == 1 else f" {number}" for number in count(1))
    files = (f"{name or 'Student'}{number} - {title or 'homework'}.ipynb" for number in numbers)
    return next(file for file in files if folded(file) not in taken)


def save_homework(key: Key, folder: Path) -> list[Sheet]:
    """Write the key, and whichever notebooks are missing. Return the sheets of those."""
    for part in (FOR_TEACHER, FOR_STUDENTS):
        (folder / part).mkdir(parents=True, exist_ok=True)
    # The key comes first, so that no notebook ever exists without its answers.
    key.write(folder / FOR_TEACHER / KEY_FILE)
    write_file(folder / FOR_TEACHER / "key.html", key_page(key).encode())
    missing = [sheet for sheet in key.sheets if not (folder / FOR_STUDENTS / sheet.file).exists()]
    for sheet in progress(missing, "Writing"):
        write_file(folder / FOR_STUDENTS / sheet.file, _notebook(key, sheet).encode())
    return missing


def _notebook(key: Key, sheet: Sheet) -> str:
    """Write a sheet's questions, and nothing of their answers. nbformat would double the time."""
    heading = f"# Homework for {_escaped(sheet.name)}\n\n{_escaped(key.title)} · sheet {sheet.code}"
    install = INSTALL_CELL.replace('SOURCE = ""', f'SOURCE = "{key.source}"')
    cells = [_MARKDOWN | {"source": f"{heading}\n\n{_INSTRUCTIONS}"}, _CODE | {"source": install}]
    for number, question in enumerate(sheet.questions, 1):
        text = f"### {number}. {question.title}\n\n*Lesson {question.lesson}.* {question.text}"
        cards = [Card(card[:-1], card[-1]) for card in question.cards.split()]
        files = {f"{card.rank}-{SUITS[str(card.suit)]}.png": card for card in cards}
        if cards:  # They are also given as text, for a host that drops attachments.
            images = (f'<img src="attachment:{f}" alt="{c}" width="47">' for f, c in files.items())
            text += f"\n\n{' '.join(images)}\n\nThe {len(cards)} cards: {question.cards}"
        pictures = {file: _picture(card) for file, card in files.items()}
        cells.append(_MARKDOWN | {"source": text, "attachments": pictures})
        # Each answer's cell runs alone, and takes the sheet's code along if it is pasted elsewhere.
        call = f'answer_box("{number}", answer="")  # sheet {sheet.code}'
        cells.append(_CODE | {"source": f"from golfwidget.lessons import answer_box\n{call}"})
    cells.append(_MARKDOWN | {"source": LAST_WORDS})
    metadata = {
        "golfwidget": {"homework": {"version": NOTEBOOK_VERSION, "sheet": sheet.code}},
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
    }
    cells = [cell | {"id": f"cell-{at}"} for at, cell in enumerate(cells)]
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return f"{json.dumps(notebook, indent=1, ensure_ascii=False)}\n"


@cache
def _picture(card: Card) -> object:
    return png_bundle(card_drawing(card), alt=card.name)[0]


def _escaped(text: str) -> str:
    """Write text so that neither Markdown, HTML nor MathJax acts on it."""
    plain = re.sub(r"[!-&(-+/:-@\[-`{-~]", lambda mark: f"&#{ord(mark[0])};", text)
    is_maths = "$" in text or "\\" in text
    return f'<span class="tex2jax_ignore mathjax_ignore">{plain}</span>' if is_maths else plain
