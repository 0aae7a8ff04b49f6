"""The teacher's key: the roster, and every student's questions and answers.

Late students can be added to a key. A sheet that has been dealt never changes.
"""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import count, islice
from pathlib import Path
from random import Random
from typing import Annotated, Final, Self, TypeVar

import msgspec
from pathvalidate import sanitize_filename
from tqdm.auto import tqdm

from golfwidget.engine.arguments import listed, lowercased, name_key, quoted
from golfwidget.engine.errors import ArgumentError, SaveError
from golfwidget.engine.files import to_json, write_file
from golfwidget.homework.questions import LESSONS, Number, SheetQuestion
from golfwidget.homework.roster import Roster, RosterRow, Student, heading_kind, plain_id

Item = TypeVar("Item")
Identity = tuple[str, dict[str, str]]  # a name and ids, spelt so that they can be compared

FOR_STUDENTS: Final = "for-students"
FOR_TEACHER: Final = "for-teacher"
KEY_FILE: Final = "key.json"

_FORMAT: Final = "golfwidget homework key"
_VERSION: Final = 2  # Version 1 had no roster and no source.
_ANOTHER: Final = "To set another homework, name a new folder with --folder."
_CODE_LETTERS: Final = "BCDFGHJKMNPQRSTVWXZ"  # With no vowels, a code spells nothing.
_TRIES: Final = 40  # for an answer that no classmate has


class Sheet(msgspec.Struct):
    """One student's homework. Its code is random, and tells nothing of the questions."""

    code: str
    name: str
    ids: dict[str, str]
    file: Annotated[str, msgspec.Meta(pattern=r"^[^/\\]+\.ipynb$")]
    questions: list[SheetQuestion]


class Key(msgspec.Struct):
    """A homework. It holds the questions in full, so a later release marks it as it was set."""

    title: str
    lessons: list[str]
    sheets: list[Sheet]
    roster: Roster | None = None
    source: str = ""

    @property
    def total(self) -> int:
        """How many questions each student has."""
        return len(self.sheets[0].questions)

    def name_of(self, sheet: Sheet) -> str:
        """Name a sheet's student, with an id if the class has two of that name."""
        if sum(other.name == sheet.name for other in self.sheets) == 1:
            return sheet.name
        return f"{sheet.name} ({next(iter(sheet.ids.values()), sheet.code)})"

    def write(self, path: Path) -> None:
        """Save the key, with each fraction as text."""
        fields = msgspec.to_builtins(self, enc_hook=str)
        write_file(path, to_json({"format": _FORMAT, "version": _VERSION, **fields}))

    @classmethod
    def read(cls, path: Path) -> Self:
        """Open a key, or say what is wrong with it."""
        fault = f"It is damaged, or is not the {KEY_FILE} that `golfwidget homework` wrote."
        try:
            document = json.loads(path.read_bytes())
            if document["format"] == _FORMAT and document["version"] > _VERSION:
                fault = "It needs a newer golfwidget."
            else:
                key = msgspec.convert(document, cls, dec_hook=_number)
                if len({len(sheet.questions) for sheet in key.sheets}) == 1:
                    return key
        except OSError as error:
            fault = f"{error.strerror}."
        except (ValueError, LookupError, TypeError, ZeroDivisionError, msgspec.ValidationError):
            pass
        raise SaveError(f"Cannot read the key {path}. {fault}")

    def link(self, students: Sequence[Student], notes: list[str]) -> list[Student]:
        """Link each student's rows to the sheet that they have, and return the newcomers."""
        left = {at: _identity(student) for at, student in enumerate(students)}
        unclaimed = {at: _identity(sheet) for at, sheet in enumerate(self.sheets)}
        for wanted in ("name and id", "name", "id"):  # The surest evidence goes first.
            for at, who in list(left.items()):
                matches = (n for n, old in unclaimed.items() if _evidence(who, old) == wanted)
                if (match := next(matches, None)) is not None:
                    student, sheet = students[at], self.sheets[match]
                    del left[at], unclaimed[match]
                    sheet.ids = student.ids | sheet.ids
                    for row in student.rows:
                        row.sheet = sheet.code
                    if wanted == "id":
                        notes.append(f"{student.name} has the id of {sheet.name}, and that sheet.")
        return [students[at] for at in left]

    def use_roster(self, roster: Roster) -> None:
        """Make this the roster that scores are uploaded in, with a row for anyone it lacks."""
        old, present = self.roster or roster, {row.sheet for row in roster.rows}
        old_cells = {row.sheet: zip(old.headings, row.cells, strict=True) for row in old.rows}
        for sheet in self.sheets:
            if sheet.code not in present:
                known = sheet.ids | dict(old_cells.get(sheet.code, ()))
                cells = [known.get(heading, "") for heading in roster.headings]
                if not any(cells[at] for at in roster.name_columns):
                    cells[roster.name_columns[0]] = sheet.name
                roster.rows.append(RosterRow(cells, sheet.code))
        self.roster = roster

    def add(self, roster: Roster, students: Sequence[Student], notes: list[str]) -> None:
        """Deal a sheet to each student who has none."""
        before, files = len(self.sheets), {name_key(sheet.file) for sheet in self.sheets}
        newcomers, dealer = self.link(students, notes), deal(self, random := Random())
        namesakes = Counter(who.name for group in (self.sheets, newcomers) for who in group)
        for student in progress(newcomers, "Dealing"):
            code = "-".join("".join(random.choices(_CODE_LETTERS, k=4)) for _ in range(2))
            # Only an id in the file's name tells the teacher which of two namesakes should get it.
            own_id = next(iter(student.ids.values()), "") * (namesakes[student.name] > 1)
            file = _file_name(f"{student.name} {own_id}", self.title, files)
            files.add(name_key(file))
            self.sheets.append(Sheet(code, student.name, student.ids, file, next(dealer)))
            for row in student.rows:
                row.sheet = code
        if before:
            notes.append(f"This homework was already set for {before}, whose questions stay.")
            notes += [f"Added {new.name}." for new in newcomers] or [f"Nobody is new. {_ANOTHER}"]
        # A list of latecomers adds rows to the class's roster. A fresh export takes its place.
        if self.roster and len(students) - len(newcomers) <= before / 2:
            self.roster, roster = roster, self.roster
        self.use_roster(roster)


def progress(items: Iterable[Item], doing: str) -> Iterable[Item]:
    """Show a progress bar on a terminal, once the work has taken a second."""
    return tqdm(items, doing, leave=False, disable=None, unit="", delay=1)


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


def read_lessons(text: str) -> list[str]:
    """Read a choice of lessons, and return them in the course's order.

    >>> read_lessons("Bayes, 2-4")
    ['2', '3', '4', '7']
    """
    order, typed = list(LESSONS), lowercased(text)
    for name, lesson in LESSONS.items():
        typed = re.sub(lesson.topic.replace(" ", "[ -]"), name, typed)
    chosen: set[str] = set()
    for part in re.split(r"[,;\s]+", re.sub(r"\s*-\s*", "-", typed).strip(",; ")):
        ends = [order.index(end) if end in order else -1 for end in part.split("-")]
        if min(ends) < 0 or ends != sorted(ends):
            known = listed((f"{name} ({lesson.topic})" for name, lesson in LESSONS.items()), "and")
            raise ArgumentError(
                f"{quoted(part)} is not a lesson, or a range such as 1-3. The lessons are {known}."
            )
        chosen.update(order[ends[0] : ends[-1] + 1])
    return [name for name in order if name in chosen]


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
    return next(file for file in files if name_key(file) not in taken)


def _identity(who: Student | Sheet) -> Identity:
    return name_key(who.name), {name_key(k): plain_id(v) for k, v in who.ids.items() if plain_id(v)}


def _evidence(one: Identity, other: Identity) -> str:
    """Say what shows that two rosters' entries are one person, if anything does."""
    (name, ids), (other_name, other_ids) = one, other
    if name != other_name:  # Only a student number will do, as siblings share an email or a phone.
        shared = (each for k, each in ids.items() & other_ids.items() if heading_kind(k) == "id")
        return "id" if any(re.fullmatch(r"\w*\d\w*", each) for each in shared) else ""
    if {*ids.values()} & {*other_ids.values()}:
        return "name and id"
    return "" if ids.keys() & other_ids.keys() else "name"  # Namesakes have different ids.


def _number(_: type, saved: str | float) -> Number:
    return saved if isinstance(saved, float) else Fraction(saved)
