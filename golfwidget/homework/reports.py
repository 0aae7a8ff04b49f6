"""What the teacher gets: the key and the report as pages, and the scores as two CSV files."""

import csv
import io
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path
from statistics import mean, median
from typing import Final

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup, escape

from golfwidget.engine.arguments import name_key
from golfwidget.engine.errors import ArgumentError
from golfwidget.engine.files import write_file
from golfwidget.homework.key import Key
from golfwidget.homework.marking import Marking
from golfwidget.homework.questions import LESSONS, VALUES_IN_WORDS
from golfwidget.homework.roster import Roster, RosterRow, heading_kind, letters
from golfwidget.lessons.reading import exact_and_decimal, written

# What Canvas and Brightspace add to an assignment's name in a heading.
_AFTER_A_TITLE: Final = re.compile(r" \(\d+\)$| points grade( <.*>)?$")


def write_reports(marking: Marking, folder: Path, column: str | None) -> list[str]:
    """Write the upload, the gradebook and the report, and return what to tell the teacher."""
    roster = marking.key.roster or _plain_roster(marking.key)
    table, heading = _upload(marking, roster, column or marking.key.title)
    upload = _save(folder / "upload.csv", _csv(table, roster.encoding))
    # With a byte-order mark, Excel reads accented names rightly.
    gradebook = _save(folder / "gradebook.csv", _csv(_gradebook(marking), "utf-8-sig"))
    write_file(folder / "report.html", _report_page(marking).encode(errors="replace"))
    return [
        f"Report:    {folder / 'report.html'}",
        f"Gradebook: {gradebook}",
        f"Upload:    {upload}",
        f"Its column '{heading}' has the scores, out of {marking.key.total}.",
    ]


def _plain_roster(key: Key) -> Roster:
    """List the names and ids. That is all that a key of version 1 kept of its roster."""
    ids = list(dict.fromkeys(heading for sheet in key.sheets for heading in sheet.ids))
    rows = [RosterRow([s.name, *(s.ids.get(each, "") for each in ids)], s.code) for s in key.sheets]
    return Roster(["Student", *ids], rows, [0])


def _gradebook(marking: Marking) -> Iterable[Sequence[object]]:
    """Give each student a row. Whoever has nothing marked has an empty score, not a zero."""
    roster, total = _plain_roster(marking.key), marking.key.total
    notes = defaultdict(list)
    for kind, sheet, text in marking.notes:
        notes[sheet.code if sheet else ""].append(f"{kind.title()}: {text}")
    questions = (f"Q{number + 1}" for number in range(total))
    yield [*roster.headings, "Score", "Out of", *questions, "File", "Notes"]
    for row in roster.rows:
        score, points, file = "", [""] * total, ""
        if copy := marking.counted.get(row.sheet):
            score, file = str(copy.score), str(copy.path)
            points = [str(int(mark.verdict == "right")) for mark in copy.marks]
        yield [*row.cells, score, total, *points, file, " | ".join(notes[row.sheet])]


def _upload(marking: Marking, roster: Roster, column: str) -> tuple[list[list[str]], str]:
    """Return the roster with scores in one column, and its heading. No other cell is emptied."""
    headings, *rows = table = [list(roster.headings), *(list(row.cells) for row in roster.rows)]
    is_brightspace = letters(headings[-1]) == "endoflineindicator"  # That column must stay last.
    spelt, wanted = list(map(name_key, headings)), name_key(column)
    if wanted not in spelt:
        spelt = [_AFTER_A_TITLE.sub("", heading) for heading in spelt]
    if spelt.count(wanted) > 1:
        raise ArgumentError(f"Several columns are called {column}. Give --column a whole heading.")
    at = spelt.index(wanted) if wanted in spelt else len(headings) - is_brightspace
    if wanted not in spelt:
        for cells in table:
            cells.insert(at, "")
        needs_ending = is_brightspace and " points grade" not in wanted
        headings[at] = f"{column} Points Grade" if needs_ending else column
    elif at in roster.name_columns or heading_kind(headings[at]):
        raise ArgumentError(f"{column} says who the students are. Give another --column.")
    for cells, row in zip(rows, roster.rows, strict=True):
        if row.sheet in marking.counted:
            cells[at] = str(marking.counted[row.sheet].score)
        if letters(cells[0]) == "pointspossible":  # Canvas takes the maximum from this row.
            cells[at] = str(marking.key.total)
        if is_brightspace:
            cells[-1] = "#"
    return table, headings[at]


def _csv(rows: Iterable[Sequence[object]], encoding: str) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_no_formula(str(cell)) for cell in row] for row in rows)
    return text.getvalue().encode(encoding, "replace")


def _no_formula(cell: str) -> str:
    """Keep a spreadsheet from running text. A number, or Moodle's "-" for nothing, is harmless.

    >>> [_no_formula(cell) for cell in ("=1+1", "-1.5", "-")]
    ["'=1+1", '-1.5', '-']
    """
    plain = unicodedata.normalize("NFKC", cell).strip()
    is_formula = plain.startswith(("=", "+", "-", "@")) and not re.fullmatch(
        r"[-+][\d .,%]*", plain
    )
    return f"'{cell}" if is_formula else cell


def _save(path: Path, data: bytes) -> str:
    """Write a table and say where it is, without losing either it or the one that was there."""

    def unused(label: str) -> Path:
        names = (path.with_stem(f"{path.stem}-{label}-{number}") for number in count(1))
        return next(name for name in names if not name.exists())

    try:
        if not path.exists():
            write_file(path, data)
        elif path.read_bytes() != data:
            earlier = path.rename(unused("earlier"))  # The teacher may have edited it.
            write_file(path, data)
            return f"{path} (the last is now {earlier.name})"
    except PermissionError:
        write_file(spare := unused("new"), data)
        return f"{spare}, because {path.name} is open in Excel or another program"
    return str(path)


def key_page(key: Key) -> str:
    """Show every student's questions, answers, working and likely mistakes."""
    return _template("key.html").render(key=key, values=VALUES_IN_WORDS)


def _report_page(marking: Marking) -> str:
    """Show the questions, most missed first, and then the notes and the students."""
    marked, questions = marking.counted.values(), []
    for at, example in enumerate(marking.key.sheets[0].questions):
        marks = [result.marks[at] for result in marked]
        verdicts = Counter(mark.verdict for mark in marks)
        remarks = Counter(mark.remark for mark in marks if mark.remark).most_common()
        questions.append((at + 1, example, verdicts, remarks))
    scores = [result.score for result in marked]
    return _template("report.html").render(
        key=marking.key,
        marking=marking,
        questions=sorted(questions, key=lambda question: question[2]["right"]),
        spread=[scores.count(score) for score in range(len(questions) + 1)],
        mean=mean(scores or [0]),
        median=median(scores or [0]),
    )


def _with_bold(text: str) -> Markup:
    return Markup(re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", str(escape(text))))


def _template(name: str) -> Template:
    templates = Environment(
        loader=PackageLoader("golfwidget.homework"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(exactly=exact_and_decimal, with_bold=_with_bold, written=written)
    return templates.get_template(name, globals={"lessons": LESSONS})
