"""Decides which hand-in counts for each student, and marks it against the key.

The code in a notebook says whose sheet it is, and an id or a name in its path says who sent it.
Where these rules do not decide, the score stays empty and the teacher gets a note.
"""

import os
import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Final, Literal, NamedTuple, TypeVar, get_args

from natsort import natsort_key, natsorted
from tqdm.auto import tqdm

from golfwidget.engine.arguments import folded, listed
from golfwidget.engine.errors import SaveError
from golfwidget.homework.hand_ins import HandIn
from golfwidget.homework.key import FOR_TEACHER, KEY_FILE, Key, Sheet, SheetQuestion
from golfwidget.homework.roster import letters, plain_id
from golfwidget.lessons.exercise import Exercise

Item = TypeVar("Item")
SenderFinder = Callable[[HandIn, Sheet | None], Sheet | None]
Verdict = Literal["right", "mistake", "wrong", "unread", "blank"]
# The most urgent comes first.
NoteKind = Literal[
    "undecided", "missing", "damaged", "unknown", "blank", "unread", "check", "duplicate", "renamed"
]

# Browsers add " (1)" to a second download, and Canvas "-1" to a second upload.
_COPY_NUMBERS: Final = re.compile(r"(?: ?\(\d+\)|-\d+)+(?=\.ipynb$)")
# Blackboard writes 2026-09-08-17-40-11 into the path, and Brightspace "Sep 8, 2026 540 PM".
_TIME: Final = re.compile(r"\d{4}(?:-\d\d){5}|(\w{3} \d\d?, \d{4} \d\d?)\D?(\d\d [AP]M)")


class AnswerMark(NamedTuple):
    """What was typed for a question, the verdict, and the known mistake or another remark."""

    typed: str
    verdict: Verdict
    remark: str = ""


class MarkingNote(NamedTuple):
    """Something for the teacher to look at, and whom it concerns, if that is known."""

    kind: NoteKind
    sheet: Sheet | None
    text: str


class MarkedSheet(NamedTuple):
    """A student's marks, of which there are none if no hand-in counts."""

    sheet: Sheet
    file: str = ""
    marks: Sequence[AnswerMark] = ()

    @property
    def score(self) -> int:
        """A point for each right answer."""
        return sum(mark.verdict == "right" for mark in self.marks)


class Marking(NamedTuple):
    """A result for each sheet of the key, and the notes."""

    key: Key
    results: Sequence[MarkedSheet]
    notes: Sequence[MarkingNote]

    @property
    def marked(self) -> list[MarkedSheet]:
        """The results of those who have a score."""
        return [result for result in self.results if result.marks]


def progress(items: Iterable[Item], doing: str) -> Iterable[Item]:
    """Show a progress bar on a terminal, once the work has taken a second."""
    return tqdm(items, doing, leave=False, disable=None, unit="", delay=1)


def find_key(given: Path | None, place: Path, hand_ins: Sequence[HandIn]) -> tuple[Path, Key]:
    """Open the key that most hand-ins fit, looking where the teacher said, or else nearby."""
    here, there = Path.cwd(), place.resolve()
    nearby = [here, here.parent, there, there.parent, *here.glob("*/"), *there.parent.glob("*/")]
    paths = [folder / FOR_TEACHER / KEY_FILE for folder in ([given] if given else nearby)]
    paths += [given / KEY_FILE, given.resolve().with_suffix(".json")] if given else []
    keys, faults = {}, [f"{each.path}: {each.fault}" for each in hand_ins[:20] if each.fault]
    for path in filter(os.path.isfile, dict.fromkeys(paths)):
        try:
            keys[path] = Key.read(path)
        except SaveError as error:
            faults.append(str(error))
    codes = {code for each in hand_ins for code in each.codes}
    fits = Counter(path for path in keys for sheet in keys[path].sheets if sheet.code in codes)
    if not fits:
        fault = f"Found no key for the notebooks in {place}. Say where it is, as in --key week-1."
        raise SaveError("\n".join([fault if codes else f"{place} has no homework in it.", *faults]))
    path = max(fits, key=fits.__getitem__)
    return path, keys[path]


def mark_answer(question: SheetQuestion, typed: str) -> AnswerMark:
    """Judge one answer by the same rules as the lessons' exercises."""
    replies: dict[Any, str] = {number: name for name, number in question.mistakes.items()}
    feedback = Exercise(question.answer, mistakes=replies).check(typed)
    if feedback:
        return AnswerMark(typed, "right")
    if feedback.verdict == "unanswered":
        return AnswerMark(typed, "unread")
    if feedback.message in question.mistakes:
        return AnswerMark(typed, "mistake", feedback.message)
    return AnswerMark(typed, "wrong", feedback.message and f"The marker says: “{feedback.message}”")


def _mark_sheet(sheet: Sheet, hand_in: HandIn) -> MarkedSheet:
    marks = []
    for number, question in enumerate(sheet.questions, 1):
        if typed := hand_in.answers.get(str(number)):
            marks.append(mark_answer(question, typed))
        elif edit := hand_in.edits.get(str(number)):
            marks.append(AnswerMark(edit, "unread", "Edited, but gives no answer"))
        else:
            marks.append(AnswerMark("", "blank"))
    return MarkedSheet(sheet, str(hand_in.path), marks)


def _sender_finder(sheets: Sequence[Sheet]) -> SenderFinder:
    """Make a function that says who sent a file, by an id or else a full name in its path."""
    ids = [(each, s) for s in sheets for each in {*map(plain_id, s.ids.values())} - {""}]
    searches = []
    for pairs in filter(None, [ids, [(folded(sheet.name), sheet) for sheet in sheets]]):
        uses = Counter(token for token, _ in pairs)  # What two students share names neither.
        longest_first = "|".join(map(re.escape, sorted(uses, key=len, reverse=True)))
        whole_token = re.compile(rf"(?<![^\W_])0*({longest_first})(?![^\W_])")
        searches.append((whole_token, {token: s for token, s in pairs if uses[token] == 1}))

    def sender(hand_in: HandIn, owner: Sheet | None) -> Sheet | None:
        path = folded(_TIME.sub("", str(hand_in.path)))  # A number in a date is nobody's id.
        if owner:  # The notebook's own file name stays the same, whoever sends it.
            words = re.findall(r"[^\W_]+", folded(owner.file.removesuffix(".ipynb")))
            path = re.sub(r"(?:[^\w/]|_)*".join(words), "/", path)
        for pattern, sheet_of in searches:
            found = {sheet_of[t].code: sheet_of[t] for t in pattern.findall(path) if t in sheet_of}
            if owner and owner.code in found:
                return owner
            if len(found) == 1:
                return found.popitem()[1]
        return None

    return sender


def mark(key: Key, hand_ins: Sequence[HandIn]) -> Marking:
    """Mark one hand-in for each student, and note whatever is amiss."""
    by_code, sender_of = {sheet.code: sheet for sheet in key.sheets}, _sender_finder(key.sheets)
    copies: dict[str, list[HandIn]] = defaultdict(list)
    notes, strays = [], []
    for each in natsorted(hand_ins, key=lambda each: str(each.path)):
        owners = [by_code[code] for code in each.codes if code in by_code]
        owner, others = next(iter(owners), None), owners[1:]
        sender = sender_of(each, owner)
        if owner is None:
            strays += [] if each.is_checkpoint else [(each, sender)]
        elif sender and sender is not owner:
            whose = f"the notebook of {key.name_of(owner)}, sent by {key.name_of(sender)}"
            score = _mark_sheet(owner, each).score
            text = f"{each.path} is {whose}. It would score {score}, but this copy does not count."
            notes += [MarkingNote("check", sheet, text) for sheet in (sender, owner)]
        else:
            copies[owner.code].append(each)
            if others:
                text = f"{each.path} also has cells of {listed(map(key.name_of, others), 'and')}."
                notes.append(MarkingNote("check", owner, text))
    sheets = progress(key.sheets, "Marking")
    results = [_mark_student(sheet, copies[sheet.code], sender_of, notes) for sheet in sheets]
    for each, sender in strays:
        is_notebook = re.search(r"\.(ipynb|zip)", each.path.name, re.IGNORECASE)
        if is_notebook or not (sender and copies[sender.code]):  # Otherwise it is a receipt.
            what = "belongs to another homework" if each.codes else "is not a homework notebook"
            text = f"{each.path} was not marked. {each.fault or f'It {what}.'}"
            kind: NoteKind = "damaged" if is_notebook and each.fault else "unknown"
            notes.append(MarkingNote(kind, sender, text))
    explained = {note.sheet.code for note in notes if note.sheet}
    absent = (each.sheet for each in results if not each.marks and each.sheet.code not in explained)
    notes += [MarkingNote("missing", sheet, "Nothing was handed in.") for sheet in absent]
    return Marking(key, results, sorted(notes, key=lambda n: get_args(NoteKind).index(n.kind)))


def _mark_student(
    sheet: Sheet, copies: list[HandIn], sender_of: SenderFinder, notes: list[MarkingNote]
) -> MarkedSheet:
    """Mark the latest copy that is not blank. Jupyter's own backups are a last resort."""
    if not copies:
        return MarkedSheet(sheet)

    def note(kind: NoteKind, text: str) -> None:
        notes.append(MarkingNote(kind, sheet, text))

    results = {id(copy): _mark_sheet(sheet, copy) for copy in copies}
    scores = {at: result.score for at, result in results.items()}
    rivals = [copy for copy in copies if copy.answers] or copies
    rivals = [copy for copy in rivals if not copy.is_checkpoint] or rivals
    # Times and copy numbers put in order only the attempts of one person.
    series, attempts = zip(*(_attempt(str(copy.path)) for copy in rivals), strict=True)
    if len(set(series)) == 1 or all(sender_of(copy, sheet) is sheet for copy in rivals):
        rivals = [copy for copy, at in zip(rivals, attempts, strict=True) if at == max(attempts)]
    if len({scores[id(copy)] for copy in rivals}) > 1:
        both = listed((f"{copy.path} would score {scores[id(copy)]}" for copy in rivals), "and")
        note("undecided", f"{both}. Remove what should not count, and mark again.")
        return MarkedSheet(sheet)

    chosen = rivals[-1]
    result = results[id(chosen)]
    unread = ((at, mark) for at, mark in enumerate(result.marks, 1) if mark.verdict == "unread")
    for number, (typed, _, remark) in unread:
        note("unread", f"Question {number} got no mark. {remark or 'Not read'}: {typed[:200]}")
    if all(mark.verdict == "blank" for mark in result.marks):
        note("blank", f"{chosen.path} has no answers. It may not have been saved.")
    if chosen.is_checkpoint:
        note("check", f"Marked Jupyter's own backup, {chosen.path}.")
    elif letters(sheet.file.removesuffix(".ipynb")) not in letters(chosen.path.stem):
        note("renamed", f"Marked {chosen.path}.")
    for copy in (copy for copy in copies if copy is not chosen and not copy.is_checkpoint):
        note("duplicate", f"Marked {chosen.path}. {copy.path} would score {scores[id(copy)]}.")
    return result


def _attempt(path: str) -> tuple[str, object]:
    """Split a path into what stays the same between attempts, and what puts them in order.

    A file's own time is no guide, since a download resets it.
    """
    sent = match[0] if (match := _TIME.search(path)) else ""
    if match and match[1]:
        with suppress(ValueError):
            when = time.strptime(f"{match[1]}:{match[2]}", "%b %d, %Y %I:%M %p")
            sent = time.strftime("%Y-%m-%d-%H-%M", when)
    numbers = re.findall(r"\d+", "".join(_COPY_NUMBERS.findall(path)))
    return _COPY_NUMBERS.sub("", _TIME.sub("", path)), (sent, natsort_key(" ".join(numbers)))
