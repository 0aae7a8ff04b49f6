"""Reads a class list as spreadsheets and learning platforms save it.

Only the names have to be found. The table itself is kept whole, to go back to the platform with a
column of scores, and every row that is not taken for a student is named in a note.
"""

import csv
import io
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Final, NamedTuple

import msgspec
from charset_normalizer import from_bytes

from golfwidget.engine.arguments import listed, name_key, quoted
from golfwidget.engine.errors import SaveError
from golfwidget.engine.files import MAX_BYTES, read_file, refused_with

_WORKBOOKS: Final = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")
# A few names are too few to tell Latin code pages apart, so only the usual one is tried.
_ENCODINGS: Final = ["cp1252", "cp1251", "cp932", "gb18030", "cp949"]
# Each is matched against a heading's `letters`.
_HEADINGS: Final = {
    "first": r"(student|legal)?(first|given|fore)(names?)?|fname|vorname|prenom|voornaam",
    "last": r"(student|legal)?(last|family|sur)(names?)?|lname|nachname|familienname|nomdefamille"
    r"|apellidos?|cognome|sobrenome|achternaam",
    "name": r"(students?|pupils?|learners?|participants?)(full)?(names?)?|nameofstudent|naam"
    r"|(full|display|sortable|vollstandiger)?names?|nom(bre|e)?(complet[eo]?)?"
    r"|(student)?(name)?(last(name)?first|first(name)?last)(name)?(mi?|middle)?",
    "id": r"(sis|student|pupil|user|local|orgdefined|s|numerode)?(user|login)?id(number|nummer)?"
    r"|(student|pupil)(number|no)|(student|school)?e?mail(add?resse?)?|username|login|identifier",
    "role": r"roles?|rol|rolle",
}
_NOT_A_STUDENT: Final = re.compile(
    r"(points( possible)?|manual posting|muted|test student|class average|average|mean|date|name"
    r"|(grand )?total|count)( students)?\s*(:.*|\d*)|\d+ (students|rows|records)"
    r"|(generated|exported|printed|created) (on|at|by)\b.*|page \d.*|end of .*|#\s.*|[\W\d_]*",
    re.IGNORECASE,
)
_STUDENT_ROLE: Final = re.compile(
    r"student(in|enrollment)?|learner|pupil|estudiante|alumn[oa]|etudiante?|teilnehmer(in)?"
)
_NAME_SUFFIX: Final = re.compile(r"[js]r\.?|i{2,3}|iv", re.IGNORECASE)
_NOT_A_NAME: Final = re.compile(r"\S+@\S+|\S*\d\S*")
_LOOKS_LIKE_AN_ID: Final = re.compile(r"\S+@\S+|#?[A-Za-z]*\d{5,}(\.0)?")


class RosterRow(msgspec.Struct):
    """A row's cells as they were given, and the code of its student's sheet, if it has one."""

    cells: list[str]
    sheet: str = ""


class Roster(msgspec.Struct):
    """A class list as it was given, and which of its columns hold the names."""

    headings: list[str]
    rows: list[RosterRow]
    name_columns: list[int]
    encoding: str = "utf-8-sig"


class Student(NamedTuple):
    """A name, ids and emails under their own headings, and the rows that list this student."""

    name: str
    ids: dict[str, str]
    rows: list[RosterRow]


def read_roster(
    path: Path, notes: list[str], name_columns: Sequence[str] = ()
) -> tuple[Roster, list[Student]]:
    """Read a CSV file or a plain list of names. What the teacher should know goes into `notes`."""
    with refused_with(f"Cannot read the roster {path}."):
        text = _decoded(data := read_file(path), notes)
        roster = _table(_split(text.strip("\ufeff\x1a"), name_columns), name_columns, notes)
        if not (students := _students(roster, notes)):
            raise SaveError("It lists no students.")
    if text.encode() == data:  # The platform wrote no byte-order mark, and may not expect one.
        roster.encoding = "utf-8"
    return roster, students


def letters(text: str) -> str:
    """Keep only the letters and digits, without case or accents.

    >>> letters(" Zoë O'Example ")
    'zoeoexample'
    """
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def plain_id(text: str) -> str:
    """Strip what platforms and spreadsheets add to an id. One too short to rely on gives "".

    >>> [plain_id(each) for each in ("#0731.0", "100,231", "Participant 711", "A@b.test", "12")]
    ['731', '100231', '711', 'a@b.test', '']
    """
    plain = re.sub(r"^#|^\D*[ /]\D*(?=\d+$)|(?<=\d)\.0$", "", name_key(text))
    plain = (letters(plain) if re.fullmatch(r"[\d ,.]+", plain) else plain).lstrip("0")
    return plain if len(plain) > 2 and letters(plain) not in ("none", "na", "nan", "null") else ""


def heading_kind(heading: str) -> str | None:
    """Say what a column holds: a "name", a "first" or "last" name, an "id" or a "role"."""
    plain = letters(re.sub(r"\(.*\)", "", heading))
    return next((kind for kind, form in _HEADINGS.items() if re.fullmatch(form, plain)), None)


def _decoded(data: bytes, notes: list[str]) -> str:
    if len(data) > MAX_BYTES:
        raise SaveError(f"It is over {MAX_BYTES // 10**6} MB, which no class list is.")
    if not data.startswith(_WORKBOOKS):
        with suppress(UnicodeDecodeError):  # Valid Unicode is never left to a guess.
            return data.decode(json.detect_encoding(data))
        if match := from_bytes(data, cp_isolation=_ENCODINGS).best():
            unsure = list(dict.fromkeys(re.findall(r"\w*[^\0-\x7f]\w*", str(match))))
            notes.append(
                f"The roster is not in UTF-8, so check these spellings: {', '.join(unsure[:8])}. "
                "If they are wrong, save it as CSV UTF-8 and start again in a new --folder."
            )
            return str(match)
    raise SaveError("It is not a text file. In your spreadsheet, save it as CSV UTF-8.")


def _split(text: str, name_columns: Sequence[str]) -> list[list[str]]:
    """Split by whichever delimiter finds the most headings, or else splits the most lines."""
    csv.field_size_limit(MAX_BYTES)  # Moodle's worksheet holds students' whole essays.
    text = re.sub(r'\A"?sep=."?\s*\n', "", text)

    def split(delimiter: str) -> list[list[str]]:
        lines, is_spaced = io.StringIO(text, newline=None), f'{delimiter} "' in text
        return list(csv.reader(lines, delimiter=delimiter, skipinitialspace=is_spaced))

    def fit(delimiter: str) -> tuple[int, int, bool]:
        rows = split(delimiter)
        wide = sum(len(row) > 1 for row in rows)
        known = max((_known_headings(row, name_columns) for row in rows[:30]), default=0)
        # A comma may be part of "Last, First", so it loses a tie unless nothing splits at all.
        return known, wide, (delimiter == ",") != bool(wide)

    rows = split(delimiter := max(",;\t|", key=fit))
    if any(len(cell.splitlines()) > 1 for row in rows for cell in row) and text.count('"') % 2:
        raise SaveError("A quotation mark is never closed, which would hide the names after it.")
    lines = [line for line in text.splitlines() if line.strip()]
    is_last_first = all(re.fullmatch(r'[^,"@\d]+, [^,"@\d]+', line) for line in lines)
    if delimiter == "," and is_last_first and not fit(delimiter)[0]:
        return [[line] for line in lines]
    # Some systems write ="007", to keep Excel from dropping the zeros.
    return [[re.sub(r'^="(.*)"$', r"\1", cell) for cell in row] for row in rows]


def _cleaned(cell: str) -> str:
    # The joiners are kept, because Persian and Indic names are spelt with them.
    kept = (c for c in cell if c.isprintable() or c.isspace() or c in "\u200c\u200d")
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())


def _filled(row: Sequence[str]) -> list[str]:
    return list(filter(None, map(_cleaned, row)))


def _known_headings(row: Sequence[str], name_columns: Sequence[str]) -> int:
    """Count the headings that a row holds, if they say where the names are."""
    if name_columns:
        return set(map(letters, name_columns)) <= set(map(letters, row))
    kinds = [kind for kind in map(heading_kind, row) if kind]
    # "First" or "Last" by itself may be somebody's name.
    return len(kinds) if "name" in kinds or (kinds[1:] and {"first", "last"} & {*kinds}) else 0


def _table(rows: list[list[str]], name_columns: Sequence[str], notes: list[str]) -> Roster:
    """Find the headings and the columns of names, and leave out any title."""
    has_title = [bool(_filled(row)) for row in rows[:4]] == [True, False, True, True]
    if not (rows := [row for row in rows if _filled(row)]):
        raise SaveError("It lists no students.")
    # A column of roles says "Student" on nearly every row, which makes that no heading.
    uses = Counter(cell for row in rows for cell in row)
    rare = [[cell for cell in row if uses[cell] <= max(1, len(rows) / 2)] for row in rows[:30]]
    fits = [(_known_headings(row, name_columns), len(_filled(row))) for row in rare]
    start = fits.index(max(fits)) if max(fits)[0] else int(has_title)
    notes += [f"Left out, as a title: {quoted(' '.join(_filled(row)))}." for row in rows[:start]]
    if not max(fits)[0]:
        if name_columns:
            raise SaveError(f"No row has the headings {listed(map(repr, name_columns), 'and')}.")
        return _without_known_headings(rows[start:], notes)

    headings, *body = rows[start:]
    plain = list(map(letters, headings))
    body = [row for row in body if list(map(letters, row)) != plain]  # Each page may repeat them.
    columns = [plain.index(letters(name)) for name in name_columns] or _name_columns(headings, body)
    if len(columns) == 1:
        body = [_rejoined(row, columns[0], len(headings)) for row in body]
    notes.append(f"The names are from {listed((quoted(headings[at]) for at in columns), 'and')}.")
    return _padded(headings, body, columns)


def _name_columns(headings: list[str], rows: list[list[str]]) -> list[int]:
    found: dict[str | None, int] = {}
    for at, heading in enumerate(headings):
        cells = _filled([row[at] for row in rows if at < len(row)])
        if len(headings) == 1 or not all(map(_NOT_A_NAME.fullmatch, cells)):
            found.setdefault(heading_kind(heading), at)
    # Beside "Vorname" or "Surname", a plain "Name" is the other part.
    parts = ("first", "last") if {"first", "last"} <= found.keys() else ("first", "name", "last")
    named = [at for at, heading in enumerate(headings) if heading_kind(heading) in parts]
    return [found[part] for part in parts if part in found] or named[:1]


def _rejoined(row: list[str], at: int, width: int) -> list[str]:
    """Mend a "Last, First" that was typed without quotes, and so spills into the next cell."""
    rest = _cleaned(row[at + 1]) if len(row) == width + 1 and row[-1] else ""
    if rest and not _NOT_A_NAME.fullmatch(rest):
        return [*row[:at], f"{row[at]}, {rest}", *row[at + 2 :]]
    return row


def _without_known_headings(rows: list[list[str]], notes: list[str]) -> Roster:
    """Tell names from ids by what most of a column's cells look like."""

    def mostly(at: int, form: str | re.Pattern[str]) -> bool:
        cells = (_cleaned(row[at]) for row in rows if at < len(row))
        return sum(bool(re.fullmatch(form, cell)) for cell in cells) > len(rows) / 2

    width = max(map(len, rows))
    used = [at for at in range(width) if mostly(at, ".+")]
    ids = [at for at in used if mostly(at, _NOT_A_NAME)]
    roles = [at for at in used if mostly(at, "(?i)student")]
    names = [at for at in used if at not in ids + roles] or ids[:1]
    has_headings = "id" in map(heading_kind, rows[0])
    if names and mostly(names[0], ".+ .+"):
        names = names[:1]
    elif has_headings or not 1 <= len(names) <= 2:
        raise SaveError(
            "It is not clear which column holds the names. Give its heading with --name-columns, "
            "or add a first row with 'Name', or 'First name' and 'Last name'."
        )
    over_ids = [_cleaned(cell) for at, cell in enumerate(rows[0]) if at in ids] or [""]
    if has_headings or all(plain_id(each) and not _NOT_A_NAME.fullmatch(each) for each in over_ids):
        notes.append(f"Took the first row for headings: {', '.join(_filled(rows[0]))}.")
        return _padded(rows[0], rows[1:], names)
    notes.append(f"The roster has no headings. Its first row is {', '.join(_filled(rows[0]))}.")
    made_up = {at: "Email" if mostly(at, ".+@.+") else "ID" for at in ids}
    made_up |= dict.fromkeys(roles, "Role")
    made_up |= zip(names, ["First name", "Last name"] if names[1:] else ["Name"], strict=True)
    return _padded([made_up.get(at, "") for at in range(width)], rows, names)


def _padded(headings: list[str], rows: list[list[str]], name_columns: list[int]) -> Roster:
    table = [headings, *rows]
    width = max(at + 1 for row in table for at, cell in enumerate(row) if cell)
    headings, *rows = [(row + [""] * width)[:width] for row in table]
    return Roster(headings, list(map(RosterRow, rows)), name_columns)


def _students(roster: Roster, notes: list[str]) -> list[Student]:
    table = [list(map(_cleaned, row.cells)) for row in roster.rows]
    id_columns: dict[str, int] = {}
    roles = [""] * len(table)
    for at, heading in enumerate(map(_cleaned, roster.headings)):
        column = [cells[at] for cells in table]
        if at not in roster.name_columns and _holds_ids(heading, list(filter(None, column))):
            id_columns.setdefault(heading, at)
        # Where no role is a word for a student that we know, the column decides nothing.
        if heading_kind(heading) == "role" and any(map(_is_student_role, column)):
            roles = column
    students: dict[object, Student] = {}
    for row, cells, role in zip(roster.rows, table, roles, strict=True):
        ids = {heading: cells[at] for heading, at in id_columns.items() if cells[at]}
        name = _spoken_order([cells[at] for at in roster.name_columns])
        name = name or next((each for each in ids.values() if "@" in each), "")
        same = (name, *ids.values()) if any(map(plain_id, ids.values())) else len(students)
        if _NOT_A_STUDENT.fullmatch(name):
            notes.append(f"No notebook for {quoted(name or ' '.join(_filled(cells)))}.")
        elif role and not _is_student_role(role):
            notes.append(f"No notebook for {name}, whose role is {role}.")
        elif same in students:
            notes.append(f"{name} is listed twice with the same id, and counts once.")
            students[same].rows.append(row)
        else:
            students[same] = Student(name, ids, [row])
    for name, count in Counter(student.name for student in students.values()).items():
        if count > 1:
            notes.append(f"{count} students are called {name}. Each gets a notebook.")
    return list(students.values())


def _is_student_role(cell: str) -> bool:
    return any(_STUDENT_ROLE.fullmatch(letters(role)) for role in cell.split(","))


def _holds_ids(heading: str, cells: list[str]) -> bool:
    """Go by the heading, or by emails and long numbers that differ from row to row."""
    if heading_kind(heading) == "id":
        return True
    is_own = not re.search("parent|guardian", letters(heading))
    return is_own and len(set(filter(_LOOKS_LIKE_AN_ID.fullmatch, cells))) > len(cells) / 2


def _spoken_order(parts: Sequence[str]) -> str:
    """Join the parts of a name, or turn "Last, First" round.

    >>> [_spoken_order(parts) for parts in (["Example, Jr., Al"], ["Al", "Al Example"])]
    ['Al Example Jr.', 'Al Example']
    """
    if len(filled := [part for part in parts if part]) > 1:
        short, *_, long = sorted(filled, key=len)
        if not {*short.split()} < {*re.split("[ ,]+", long)}:
            return " ".join(filled)
        filled = [long]
    whole = re.sub(r"^(\d+[.)]|[-*•]) ", "", "".join(filled))  # as in a list pasted from a page
    pieces = [piece.strip() for piece in whole.split(",") if piece.strip()]
    suffixes = [piece for piece in pieces[1:] if _NAME_SUFFIX.fullmatch(piece)]
    names = [piece for piece in pieces if piece not in suffixes]
    is_plain = len(names) <= 2 and re.fullmatch(r"[^=+@:<>]*", whole)
    return " ".join([*reversed(names), *suffixes]) if is_plain else whole
