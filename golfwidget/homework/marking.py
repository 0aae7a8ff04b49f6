"""Decides which hand-in counts for each student, and marks it against the key.

The code in a notebook says whose sheet it is, and an id or a name in its path says who sent it.
Where these rules do not decide, the score stays empty and the teacher gets a note.
"""

import os
import re
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Final, Literal, NamedTuple, get_args

from natsort import natsort_key, natsorted

from golfwidget.engine.arguments import listed, name_key
from golfwidget.engine.errors import SaveError
from golfwidget.homework.key import FOR_TEACHER, KEY_FILE, Key, Sheet, progress
from golfwidget.homework.notebooks import HandIn
from golfwidget.homework.questions import SheetQuestion
from golfwidget.homework.roster import letters, plain_id
from golfwidget.lessons.exercise import Exercise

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
    verdict: Literal["right", "mistake", "wrong", "unread", "blank"]
    remark: str = ""


class MarkedCopy:
    """A hand-in's mark for each question of a sheet. Each right answer scores a point."""

    def __init__(self, hand_in: HandIn, sheet: Sheet) -> None:
        self.hand_in, self.path, self.marks = hand_in, hand_in.path, []
        for number, question in enumerate(sheet.questions, 1):
            if typed := hand_in.answers.get(str(number)):
                self.marks.append(mark_answer(question, typed))
            elif edit := hand_in.edits.get(str(number)):
                self.marks.append(AnswerMark(edit, "unread", "Edited, but gives no answer"))
            else:
                self.marks.append(AnswerMark("", "blank"))
        self.score = sum(mark.verdict == "right" for mark in self.marks)

    def __str__(self) -> str:
        return f"{self.path} would score {self.score}"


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


class Marking:
    """Marks one hand-in for each student, and notes whatever is amiss.

    Attributes:
        counted: the copy that counts, if any does, by the code of its sheet.
        notes: what the teacher should look at, each with its kind and whom it concerns, if known.
    """

    def __init__(self, key: Key, hand_ins: Sequence[HandIn]) -> None:
        self.key = key
        self.counted: dict[str, MarkedCopy] = {}
        self.notes: list[tuple[NoteKind, Sheet | None, str]] = []
        ids = [(each, s) for s in key.sheets for each in {*map(plain_id, s.ids.values())} - {""}]
        names = [(name_key(sheet.name), sheet) for sheet in key.sheets]
        self._searches = [_search_for(tokens) for tokens in (ids, names) if tokens]
        copies = self._by_sheet(natsorted(hand_ins, key=lambda each: str(each.path)))
        explained = {sheet.code for _, sheet, _ in self.notes if sheet}
        for sheet in progress(key.sheets, "Marking"):
            if copies[sheet.code]:
                self._choose(sheet, [MarkedCopy(each, sheet) for each in copies[sheet.code]])
            elif sheet.code not in explained:
                self.notes.append(("missing", sheet, "Nothing was handed in."))
        self.notes.sort(key=lambda note: get_args(NoteKind).index(note[0]))

    def _by_sheet(self, hand_ins: Sequence[HandIn]) -> dict[str, list[HandIn]]:
        """Return the copies that may count for each sheet's code, and note all other files."""
        by_code, name_of = {sheet.code: sheet for sheet in self.key.sheets}, self.key.name_of
        copies: dict[str, list[HandIn]] = defaultdict(list)
        strays = []
        for each in hand_ins:
            owners = [by_code[code] for code in each.codes if code in by_code]
            owner, others = next(iter(owners), None), owners[1:]
            sender = self._sender(each, owner)
            if owner is None:
                strays += [] if each.is_checkpoint else [(each, sender)]
            elif sender and sender is not owner:
                whose = f"the notebook of {name_of(owner)}, sent by {name_of(sender)}"
                text = f"{MarkedCopy(each, owner)}, but does not count. It is {whose}."
                self.notes += [("check", sender, text), ("check", owner, text)]
            else:
                copies[owner.code].append(each)
                if others:
                    text = f"{each.path} also has cells of {listed(map(name_of, others), 'and')}."
                    self.notes.append(("check", owner, text))
        for each, sender in strays:
            is_notebook = re.search(r"\.(ipynb|zip)", each.path.name, re.IGNORECASE)
            if is_notebook or not (sender and copies[sender.code]):  # Otherwise it is a receipt.
                what = "belongs to another homework" if each.codes else "is not a homework notebook"
                text = f"{each.path} was not marked. {each.fault or f'It {what}.'}"
                kind: NoteKind = "damaged" if is_notebook and each.fault else "unknown"
                self.notes.append((kind, sender, text))
        return copies

    def _sender(self, hand_in: HandIn, owner: Sheet | None) -> Sheet | None:
        """Say who sent a file, by an id or else a full name in its path."""
        path = name_key(_TIME.sub("", str(hand_in.path)))  # A number in a date is nobody's id.
        if owner:  # The notebook's own file name stays the same, whoever sends it.
            words = re.findall(r"[^\W_]+", name_key(owner.file.removesuffix(".ipynb")))
            path = re.sub(r"(?:[^\w/]|_)*".join(words), "/", path)
        for pattern, sheet_of in self._searches:
            found = {sheet_of[t].code: sheet_of[t] for t in pattern.findall(path) if t in sheet_of}
            if owner and owner.code in found:
                return owner
            if len(found) == 1:
                return found.popitem()[1]
        return None

    def _choose(self, sheet: Sheet, copies: list[MarkedCopy]) -> None:
        """Count the latest copy that is not blank. Jupyter's own backups are a last resort."""

        def note(kind: NoteKind, text: str) -> None:
            self.notes.append((kind, sheet, text))

        rivals = [copy for copy in copies if copy.hand_in.answers] or copies
        rivals = [copy for copy in rivals if not copy.hand_in.is_checkpoint] or rivals
        # Times and copy numbers put in order only the attempts of one person.
        series, times = zip(*(_attempt(str(copy.path)) for copy in rivals), strict=True)
        if len(set(series)) == 1 or all(self._sender(c.hand_in, sheet) is sheet for c in rivals):
            rivals = [copy for copy, at in zip(rivals, times, strict=True) if at == max(times)]
        if len({copy.score for copy in rivals}) > 1:
            note("undecided", f"{listed(rivals, 'and')}. Keep only one, and mark again.")
            return
        chosen = self.counted[sheet.code] = rivals[-1]
        for at, (typed, verdict, remark) in enumerate(chosen.marks, 1):
            if verdict == "unread":
                note("unread", f"Question {at} got no mark. {remark or 'Not read'}: {typed[:200]}")
        if all(mark.verdict == "blank" for mark in chosen.marks):
            note("blank", f"{chosen.path} has no answers. It may not have been saved.")
        if chosen.hand_in.is_checkpoint:
            note("check", f"Marked Jupyter's own backup, {chosen.path}.")
        elif letters(sheet.file.removesuffix(".ipynb")) not in letters(chosen.path.stem):
            note("renamed", f"Marked {chosen.path}.")
        if others := [c for c in copies if c is not chosen and not c.hand_in.is_checkpoint]:
            note("duplicate", f"Marked {chosen.path}. {listed(others, 'and')}.")


def _search_for(tokens: Sequence[tuple[str, Sheet]]) -> tuple[re.Pattern[str], dict[str, Sheet]]:
    """Return a pattern that finds these ids or names whole, and whose each one is."""
    uses = Counter(token for token, _ in tokens)  # What two students share names neither.
    longest_first = "|".join(map(re.escape, sorted(uses, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![^\W_])0*({longest_first})(?![^\W_])")
    return pattern, {token: sheet for token, sheet in tokens if uses[token] == 1}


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
