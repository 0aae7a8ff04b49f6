"""An exercise that checks an answer, and helps with a wrong one."""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from html import escape
from typing import Final, Literal, NamedTuple

from golfwidget.display.numerals import read_number
from golfwidget.engine.arguments import shown
from golfwidget.engine.errors import ArgumentError, GolfError
from golfwidget.engine.position import Position, check_position
from golfwidget.lessons._reading import Figure, read_figures, unwrapped
from golfwidget.lessons._rounding import (
    is_cut_short,
    is_rough,
    is_rounded,
    is_too_short,
    is_within,
    told_apart,
)
from golfwidget.lessons._words import as_wanted, is_move, read_move, read_word

Verdict = Literal["unanswered", "right", "wrong"]
Answer = Fraction | float | str

LOOKS: Final[Mapping[Verdict, tuple[str, str]]] = {
    "unanswered": ("✎ Your turn.", "#8b949a"),
    "right": ("✓ Right.", "#159a7a"),
    "wrong": ("✗ Not yet.", "#dd7226"),
}
MORE_DIGITS: Final = "That is near, but too rough to tell. Please give more digits, or a fraction."
TOO_ROUGH: Final = (
    "That is close, but too rough. If you rounded along the way, keep more digits until the end."
)
ROUNDS_ALIKE: Final = "A common mistake rounds to the same figure, so check that you had {}."


class Feedback(NamedTuple):
    """What an exercise says about an answer. It is true when the answer is right."""

    verdict: Verdict
    message: str
    hint: str = ""

    def __bool__(self) -> bool:
        return self.verdict == "right"

    def __repr__(self) -> str:
        hint = f"Hint: {self.hint}" if self.verdict == "wrong" and self.hint else ""
        return " ".join(filter(None, [LOOKS[self.verdict][0], self.message, hint]))

    def _repr_html_(self) -> str:
        heading, colour = LOOKS[self.verdict]
        hint = self.hint and f"<div><b>Hint:</b> {escape(self.hint)}</div>"
        if self.hint and self.verdict != "wrong":
            # A sanitised export shows <details> as markup. It drops the style, so this is hidden.
            start = '<div class="lm-Widget lm-mod-hidden" style="display:block !important">'
            summary = '<summary style="cursor:pointer">Hint</summary>'
            hint = f"{start}<details>{summary}{escape(self.hint)}</details></div>"
        style = f"max-width:640px;padding:6px 12px;line-height:1.5;border-left:4px solid {colour}"
        return f'<div style="{style}"><b>{heading}</b> {escape(self.message)}{hint}</div>'


class Exercise:
    """A question's answer, a hint, and a reply to each usual mistake.

    A decimal is right when it is the answer rounded to the two or more significant digits that it
    shows. A fraction, a sum or an unrounded figure must be exact.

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
        answer: object,
        hint: str = "",
        *,
        solution: str = "",
        mistakes: Mapping[object, str] | None = None,
        within: object = None,
        also: object = (),
        position: Position | None = None,
    ) -> None:
        if not isinstance(mistakes, Mapping | None):
            raise ArgumentError(
                f"mistakes must be a dict of wrong answers and replies, not {shown(mistakes)}."
            )
        self._position = None if position is None else check_position(position)
        self.answer = _read(answer)
        self._wants_move = position is not None or is_move(str(self.answer))
        self.answer = self._read(answer)
        others = also if isinstance(also, list | tuple | set | frozenset) else [also]
        self.answers = (self.answer, *map(self._read, others))
        self.hint, self.solution = _text(hint), _text(solution)
        self.mistakes = {self._read(key): _text(reply) for key, reply in (mistakes or {}).items()}
        self._within = None if within is None else read_number("within", within)
        if self._within is not None and self._within < 0:
            raise ArgumentError(f"within is a distance, so it cannot be {shown(within)}.")

    def check(self, answer: object, *more: object) -> Feedback:
        """Judge an answer. It never raises, and `...`, None or a blank is no answer yet.

        Nor are words that cannot be read as the yes or no, move or rank that is wanted.
        `more` is whatever Python has cut off at a comma, as in `check(32,000)`.
        """
        answer = unwrapped((answer, *more))
        if answer is None or answer is ... or (isinstance(answer, str) and not answer.strip()):
            return Feedback("unanswered", "Put your answer in place of the three dots.", self.hint)
        wants_word = isinstance(self.answer, str)
        judges = [self._judge_word, self._judge_number][:: 1 if wants_word else -1]
        try:
            feedback = judges[0](answer)
        except GolfError as error:
            feedback = Feedback("unanswered" if wants_word else "wrong", str(error), self.hint)
        if not feedback:
            # A further answer, or a mistake, may be of the other kind.
            with suppress(GolfError):
                other = judges[1](answer)
                if other or other.message in filter(None, self.mistakes.values()):
                    return other
        return feedback

    def _read(self, answer: object) -> Answer:
        read = _read(answer)
        return self._word(answer) if isinstance(read, str) else read

    def _word(self, answer: object) -> str:
        return read_move(answer, self._position) if self._wants_move else read_word(answer)

    def _judge_word(self, answer: object) -> Feedback:
        word = self._word(answer)
        if isinstance(self.answer, str) and word not in (*self.answers, *self.mistakes):
            word = as_wanted(word, self.answer, self._position)
        if word in self.answers:
            return Feedback("right", self.solution)
        is_begun = any(str(right).startswith((f"{word} ", f"{word},")) for right in self.answers)
        if self._wants_move and is_begun and word not in self.mistakes:
            raise ArgumentError("Say which slot, too: they go by column and row, as in B2.")
        return Feedback("wrong", self.mistakes.get(word, ""), self.hint)

    def _judge_number(self, answer: object) -> Feedback:
        figures = read_figures(answer)
        rights = [right for right in self.answers if not isinstance(right, str)]
        wrongs = {key: reply for key, reply in self.mistakes.items() if not isinstance(key, str)}
        pairs = [(figure, right) for figure in figures for right in rights]
        if any(is_within(*pair) for pair in pairs):
            return Feedback("right", self.solution)
        exactly = [key for key in wrongs if any(is_within(one, key) for one in figures)]
        rounded = [key for key in wrongs if any(is_rounded(one, key) for one in figures)]
        for figure, right in pairs:
            # Python hands over 1/4 as 0.25, which must not pass as 25/102 rounded.
            may_be_a_sum = exactly and figure.form == "float"
            if self._within != 0 and is_rounded(figure, right) and not may_be_a_sum:
                alike = exactly + rounded
                doubt = ROUNDS_ALIKE.format(told_apart(right, alike)) if alike else ""
                return Feedback("right", f"{self.solution} {doubt}".strip())
        if not exactly and any(self._agree(*pair) for pair in pairs):
            return Feedback("right", self.solution)
        nearly = [key for key in wrongs if any(self._agree(one, key) for one in figures)]
        replies = [wrongs[key] for key in exactly + rounded + nearly]
        replies += [self._nudge(*pair) for pair in pairs]
        return Feedback("wrong", next(filter(None, replies), ""), self.hint)

    def _agree(self, figure: Figure, wanted: Fraction | float) -> bool:
        return is_within(figure, wanted, self._within or 0.0)

    def _nudge(self, figure: Figure, right: Fraction | float) -> str:
        """Name a slip that could be made in any exercise."""
        if is_too_short(figure, right):
            return MORE_DIGITS
        if is_cut_short(figure, right):
            return "Nearly: round the last digit, rather than cut the rest off."
        slips = {-right: "Check the sign."}
        if 0 < right < 1:
            slips[100 * right] = "That looks like a percentage. Add the % sign, or divide by 100."
            slips[1 - right] = "That looks like the chance of the opposite."
            slips[1 / right] = "That is upside down. A chance of 1 in 4 is 1/4."
        found = (
            s for slip, s in slips.items() if is_within(figure, slip) or is_rounded(figure, slip)
        )
        return next(found, TOO_ROUGH if is_rough(figure, right) else "")


def _text(said: object) -> str:
    return "" if said is None else str(said)


def _read(answer: object) -> Answer:
    """Read a teacher's answer, in which a word beside a number is no mere unit."""
    answer = unwrapped(answer)
    with suppress(GolfError):
        return read_number("answer", answer)
    if isinstance(answer, str) and not re.search(r"[^\W\d]", re.sub(r"\w+\(|\de", "", answer)):
        with suppress(GolfError):
            figure = read_figures(answer)[0]
            return float(figure.value) if figure.form == "float" else figure.value
    return read_word(answer)
