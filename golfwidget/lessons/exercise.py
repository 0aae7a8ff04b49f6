"""An exercise, which marks an answer and helps with a wrong one, and those of the lessons."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from html import escape
from importlib.resources import files
from typing import Final, Literal, NamedTuple, TypeAlias

from golfwidget.engine.arguments import lowercased, quoted
from golfwidget.engine.errors import ArgumentError, GolfError
from golfwidget.engine.position import Position, check_position
from golfwidget.engine.rules import Rules
from golfwidget.lessons.reading import (
    Answer,
    Number,
    Reading,
    UnreadableError,
    as_fraction,
    as_text,
    deciding_forms,
    read_answer,
    read_number,
    rounded,
    unwrapped,
    written,
)
from golfwidget.lessons.words import WordReader

Verdict: TypeAlias = Literal["unanswered", "right", "wrong"]

ANSWER_TYPE: Final = "application/vnd.golfwidget.answer+json"
"""The MIME type under which a cell's output records an answer's `version`, `name` and `text`."""
HEADINGS: Final[Mapping[Verdict, str]] = {
    "unanswered": "✎ Your turn.",
    "right": "✓ Right.",
    "wrong": "✗ Not yet.",
}

_FEWEST_DIGITS: Final = 2
_MOST_ROUGH_DIGITS: Final = 6
_ROUGH_ERROR: Final = Fraction(3, 100)  # Rounding along the way commonly costs up to this share.
_ONE_IN_ERROR: Final = Fraction(1, 5)  # A round "1 in 200" may be this far off, as a share.
_MORE_DIGITS: Final = "That is near, but too rough to tell. Please give more digits, or a fraction."
_TOO_ROUGH: Final = (
    "That is close, but too rough. If you rounded along the way, keep more digits until the end."
)


class Feedback(NamedTuple):
    """What an exercise says about an answer. It is true when the answer is right."""

    verdict: Verdict
    message: str
    hint: str = ""

    def __bool__(self) -> bool:
        return self.verdict == "right"

    def __repr__(self) -> str:
        hint = f"Hint: {self.hint}" if self.verdict == "wrong" and self.hint else ""
        return " ".join(filter(None, [HEADINGS[self.verdict], self.message, hint]))

    def _repr_html_(self) -> str:
        hint = self.hint and f"<div><b>Hint:</b> {escape(self.hint)}</div>"
        if self.hint and self.verdict != "wrong":
            # A sanitised export shows <details> as markup. It drops the style, so this is hidden.
            start = '<div class="lm-Widget lm-mod-hidden" style="display:block !important">'
            summary = '<summary style="cursor:pointer">Hint</summary>'
            hint = f"{start}<details>{summary}{escape(self.hint)}</details></div>"
        return note_html(self.verdict, HEADINGS[self.verdict], self.message, hint)


def note_html(tone: str, heading: str, message: str, more_html: str = "") -> str:
    """Write a line for a cell's output, with a border that is grey unless it is right or wrong."""
    colour = {"right": "#159a7a", "wrong": "#dd7226"}.get(tone, "#8b949a")
    style = f"max-width:640px;padding:6px 12px;line-height:1.5;border-left:4px solid {colour}"
    return f'<div style="{style}"><b>{escape(heading)}</b> {escape(message)}{more_html}</div>'


class Exercise:
    """A question's answer, a hint, and a reply to each usual mistake.

    A decimal is right when it is the answer rounded to the two or more significant digits that it
    shows. A fraction must be exact, and so must any answer to a question whose answer is a count.

    >>> exercise = Exercise("1/17", "Deal one card first.", mistakes={"1/13": "One is gone."})
    >>> exercise.check("5.9%")
    ✓ Right.
    >>> exercise.check("4 in 52")
    ✗ Not yet. One is gone. Hint: Deal one card first.

    Args:
        answer: a number, which is not rounded, or a word, rank or option.
        hint: folded away until the first wrong answer.
        solution: shown with a right answer.
        mistakes: what to say about particular wrong answers.
        within: how far off any number may be besides. 0 allows no rounding either.
        also: further right answers.
        position: the cards, so that a move may name them: "swap the ace for my 10".
    """

    def __init__(
        self,
        answer: Answer,
        hint: str = "",
        *,
        solution: str = "",
        mistakes: Mapping[Answer, str] | None = None,
        within: Answer | None = None,
        also: Answer | Collection[Answer] = (),
        position: Position | None = None,
    ) -> None:
        if not isinstance(mistakes, Mapping | None):
            raise ArgumentError(
                f"mistakes must be a dict of wrong answers and replies, not {quoted(mistakes)}."
            )
        self._words = WordReader(answer, None if position is None else check_position(position))
        others = also if isinstance(also, list | tuple | set | frozenset) else [also]
        self.answer = self._read_key(answer)
        self.answers = (self.answer, *map(self._read_key, others))
        self.hint, self.solution = str(hint or ""), as_text(solution)
        self.mistakes = {self._read_key(key): str(say) for key, say in (mistakes or {}).items()}
        self._within = None if within is None else read_number(within, "within")
        if self._within is not None and self._within < 0:
            raise ArgumentError(f"within is a distance, so it cannot be {quoted(within)}.")

    def check(self, answer: object, *more: object) -> Feedback:
        """Mark an answer. This never raises.

        The verdict is "unanswered" for `...`, None or a blank, and for anything not understood.
        `more` is whatever Python has cut off at a comma, as in `check(32,000)`.
        """
        answer = unwrapped((answer, *more))
        if not as_text(answer):
            return Feedback("unanswered", "Put your answer in place of the three dots.", self.hint)
        mark, mark_other_kind = self._mark_number, self._mark_word
        if isinstance(self.answer, str):
            mark, mark_other_kind = mark_other_kind, mark
        try:
            feedback = mark(answer)
        except UnreadableError as error:
            feedback = Feedback("unanswered", str(error), self.hint)
        except GolfError as error:
            feedback = Feedback("wrong", str(error), self.hint)
        has_both_kinds = len({isinstance(key, str) for key in (*self.answers, *self.mistakes)}) > 1
        if not feedback and has_both_kinds:
            with suppress(GolfError):
                other = mark_other_kind(answer)
                if other or other.message in filter(None, self.mistakes.values()):
                    return other
        return feedback

    def _read_key(self, answer: object) -> Number | str:
        """Read one of the teacher's answers. There, "two" is a rank and "3 cards" is a phrase."""
        if not (isinstance(answer, str) and re.fullmatch(r"[\w ]*[^\W\d]", answer.strip())):
            with suppress(UnreadableError):
                return read_number(answer)
        return self._words.read(unwrapped(answer))

    def _mark_word(self, answer: object) -> Feedback:
        word = self._words.read(answer)
        if isinstance(self.answer, str) and word not in (*self.answers, *self.mistakes):
            word = self._words.as_kind_of(self.answer, word)
        if word in self.answers:
            return Feedback("right", self.solution)
        is_begun = any(str(right).startswith((f"{word} ", f"{word},")) for right in self.answers)
        if self._words.wants_move and is_begun and word not in self.mistakes:
            raise UnreadableError("Say which slot, too: they go by column and row, as in B2.")
        return Feedback("wrong", self.mistakes.get(word, ""), self.hint)

    def _mark_number(self, answer: object) -> Feedback:
        meanings = read_answer(answer)
        given = [form for forms in meanings for form in deciding_forms(forms)]
        rights = [right for right in self.answers if not isinstance(right, str)]
        wrongs = {key: reply for key, reply in self.mistakes.items() if not isinstance(key, str)}
        pairs = [(form, right) for form in given for right in rights]
        for form, right in pairs:
            if form.is_within(right):
                return self._right(_rounding_remark(meanings[0], right))
        same = [key for key in wrongs if any(form.is_within(key) for form in given)]
        alike = same + [key for key in wrongs if any(_is_rounded(form, key) for form in given)]
        for form, right in pairs:
            # Python hands over 1/4 as 0.25, which must not pass as 25/102 rounded.
            is_worked_mistake = same and form.kind in ("float", "calculation")
            if self._within != 0 and _is_rounded(form, right) and not is_worked_mistake:
                doubt = "A common mistake rounds to the same figure, so check that you had {}."
                return self._right(doubt.format(_told_apart(right, alike)) if alike else "")
        distance = self._within or 0.0
        if not same and any(form.is_within(right, distance) for form, right in pairs):
            return self._right()
        near = [key for key in wrongs if any(form.is_within(key, distance) for form in given)]
        replies = [wrongs[key] for key in alike + near] + [_slip(*pair) for pair in pairs]
        return Feedback("wrong", next(filter(None, replies), ""), self.hint)

    def _right(self, remark: str = "") -> Feedback:
        return Feedback("right", f"{self.solution} {remark}".strip())


def _is_rounded(given: Reading, number: Number) -> bool:
    """Whether an answer is a number rounded to two or more digits. A count is never rounded."""
    if given.kind == "float" and given.digits == 1:  # Python has dropped the last zero of 0.40.
        given = given._replace(digits=_FEWEST_DIGITS)
    return number % 1 != 0 and _rounded_to(given, number) >= _FEWEST_DIGITS


def _rounded_to(given: Reading, number: Number) -> int:
    """Return the most significant digits to which an answer is a number rounded, or else 0."""
    most, whole = given.digits or 0, str(abs(int(given.value)))
    # The zeros of 38,000 may only hold places.
    is_whole = given.value.denominator == 1 and len(whole) == most
    possible = range(len(whole.rstrip("0") or "0") if is_whole else most, most + 1) if most else ()
    return max((n for n in possible if given._replace(digits=n).is_rounding_of(number)), default=0)


def _rounding_remark(forms: Sequence[Reading], right: Number) -> str:
    """Point out the last digit in an answer such as 10/91 = 0.109."""
    for form in forms:
        if form.is_truncation_of(right) and not form.is_rounding_of(right):
            return f"As a decimal, though, it rounds to {rounded(right, form.digits or 1):f}."
    return ""


def _slip(given: Reading, right: Number) -> str:
    """Name a slip that could be made in any exercise."""
    is_worked_out = given.kind == "calculation"
    if _rounded_to(given, right):
        if right % 1 == 0:
            return "That looks rounded. Give the exact number."
        return _TOO_ROUGH if is_worked_out else _MORE_DIGITS
    if right % 1 and given.is_truncation_of(right) and not is_worked_out:
        cut = "Nearly: round the last digit, rather than cut the rest off."
        return _MORE_DIGITS if given.digits == 1 else cut
    slips = {-right: "Check the sign."}
    if 0 < right < 1:
        slips[100 * right] = "That looks like a percentage. Add the % sign, or divide by 100."
        slips[1 - right] = "That looks like the chance of the opposite."
        slips[1 / right] = "That is upside down. A chance of 1 in 4 is 1/4."
    for slip, reply in slips.items():
        if given.is_within(slip) or _is_rounded(given, slip):
            return reply
    return _TOO_ROUGH if _is_rough(given, right) else ""


def _is_rough(given: Reading, right: Number) -> bool:
    """Whether rounding along the way could explain a miss, as it cannot for 1/222 or a miscount."""
    value = given.value
    if given.kind == "exact" and value.numerator == 1 and 0 < right < Fraction(1, 2):
        is_round = any(1 / value == rounded(1 / right, digits) for digits in range(1, 5))
        return is_round and given.is_within(right, _ONE_IN_ERROR * right)
    is_whole = value.denominator == 1
    if (is_whole and right % 1 == 0) or (given.kind == "exact" and not is_whole):
        return False
    is_short = given.kind == "calculation" or (given.digits or 0) <= _MOST_ROUGH_DIGITS
    return is_short and given.is_within(right, abs(_ROUGH_ERROR * as_fraction(right)))


def _told_apart(number: Number, others: Collection[Number]) -> str:
    """Write a number with enough digits to show that it is none of the others."""
    for digits in range(4, 13):
        if all(written(number, digits) != written(other, digits) for other in others):
            break
    return written(number, digits)


# The lessons' own exercises

_COURSE: Final = tomllib.loads((files("golfwidget.lessons") / "exercises.toml").read_text("utf-8"))
_POSITIONS: Final = {
    name: Position(Rules.card_golf(modifier=cards.pop("modifier")), **cards)
    for name, cards in _COURSE["positions"].items()
}

EXERCISES: Final[Mapping[str, Exercise]] = {
    name: Exercise(position=_POSITIONS.get(keys.pop("position", None)), **keys)
    for name, keys in _COURSE["exercises"].items()
}
EXACT: Final = {trial: read_number(value) for trial, value in _COURSE["exact"].items()}
"""The samplers' exact values, by the name of their trial. In a cell they would give the answer."""


def exercise_name(name: str) -> str:
    """Return the name of one of the lessons' exercises, as `EXERCISES` spells it."""
    if (known := lowercased(str(name))) not in EXERCISES:
        raise ArgumentError(f"There is no exercise {quoted(name)}. Name one like '1a' or '3.2'.")
    return known


def check(exercise: str, answer: object = ..., *more: object) -> Feedback:
    """Mark the answer to an exercise of the lessons.

    >>> check("1b", 1 / 13)
    ✗ Not yet. The top card cannot be dealt again. Hint: Deal the top card. ...
    """
    return EXERCISES[exercise_name(exercise)].check(answer, *more)
