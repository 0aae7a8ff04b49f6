"""The teacher's key: the roster, every student's questions and answers, and their file."""

import json
import numbers
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Final, Self

import msgspec

from golfwidget.engine.errors import SaveError
from golfwidget.engine.files import to_json, write_file
from golfwidget.homework.roster import Roster

FOR_STUDENTS: Final = "for-students"
FOR_TEACHER: Final = "for-teacher"
KEY_FILE: Final = "key.json"

_FORMAT: Final = "golfwidget homework key"
_VERSION: Final = 2  # Version 1 had no roster and no source.

if TYPE_CHECKING:
    Number = Fraction | float
else:
    Number = numbers.Real  # msgspec cannot decode a union that has Fraction in it.


class SheetQuestion(msgspec.Struct):
    """One student's version of a question."""

    title: str  # the same for every student
    text: str  # with the student's own numbers in **bold**, which is its only markup
    answer: Number
    working: str  # how the answer is found
    mistakes: dict[str, Number]  # each likely mistake, named alike for everyone, and what it gives
    cards: str = ""  # shown with the text, as in "K♠ 10♦"
    lesson: str = ""

    @property
    def rounded(self) -> str:
        """The answer to two digits, which is the least that earns the mark."""
        return f"{float(self.answer):.1e}"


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


def _number(_: type, saved: str | float) -> Number:
    return saved if isinstance(saved, float) else Fraction(saved)
