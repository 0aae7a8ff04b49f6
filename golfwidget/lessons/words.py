"""Reads an answer that is not a number: yes or no, a rank, a move in words, or any other word."""

import re
from contextlib import suppress
from numbers import Real
from typing import Final

import numpy as np

from golfwidget.engine.arguments import listed, lowercased, quoted
from golfwidget.engine.cards import RANKS, Card, read_rank
from golfwidget.engine.errors import GolfError
from golfwidget.engine.moves import read_option, write_option
from golfwidget.engine.position import Position
from golfwidget.lessons.reading import LONGEST, UnreadableError

_REASON: Final = re.compile(r"\b(because|since|instead|rather than|so that)\b.*")
_YES: Final = re.compile(r"(y|yes|yeah|yep|true)(,? (it|they|there|i|we) (is|are|do|does|would))?")
_NO: Final = re.compile(
    r"(n|no|nope|false)(,? (it|they|there|i|we) (is|are|do|does|would)( not|n.?t))?"
)
_AROUND_A_NAME: Final = re.compile(r"^(my|slot) |[♠♥♦♣]| of (spade|heart|diamond|club)s$")
# The first that fits is meant: "take a card from the stock" draws, "take it and put it" takes.
_ACTIONS: Final = {
    "draw": r"draw(ing)?|stock|deck|new",
    "take": r"tak(e|ing)|pick(ing)?|grab",
    "place": r"plac(e|ing)|replac(e|ing)|put(ting)?|swap(ping)?|keep(ing)?|^over",
    "dump": r"dump(ing)?|throw(ing)?|toss(ing)?|discard(ing)?",
    "flip": r"flip(ping)?|turn(ing)?",
    "peek": r"peek(ing)?|look",
    "knock": r"knock(ing)?",
    "pass": r"pass(ing)?",
    "golf": "golf",
}
_SLOT: Final = r"\b[a-z][1-9]\b"
# Besides actions, slots and ranks, a move may hold only these words. "Not" and "or" are not here.
_MOVE_WORD: Final = re.compile(
    "|".join([*_ACTIONS.values(), _SLOT])
    + "|i|you|d|ll|would|will|should|just|an?|the|my|your|it|this|that|top|card|slot|pile|call|up"
    "|face|down|away|out|and|then|at|for|from|in|into|of|on|onto|over|to|with|(spade|heart|diamond|club)s"
)


class WordReader:
    """Writes the answers to one exercise in one way, however they were typed.

    >>> [WordReader("yes").read(typed) for typed in ("Yes, it is.", "an ace", "The  Mean!")]
    ['yes', 'A', 'mean']
    >>> WordReader("draw").read("throw it away and turn over b2")
    'dump, flip B2'

    Args:
        right: the right answer. If it is a move, answers are read as moves.
        position: the cards, so that a card of your own may stand for its slot.
    """

    def __init__(self, right: object, position: Position | None = None) -> None:
        self._position = position
        self._ranks = position.rules.ranks if position and position.rules.cards else RANKS
        # Among number cards, -2 and 2 differ. Among ordinary ones, "the -2" is the two.
        self._words = re.compile(r"\w+" if self._ranks is RANKS else r"(?<!\w)-\d+|\w+")
        self.wants_move = bool(position or (isinstance(right, str) and _option(self._word(right))))

    def read(self, answer: object) -> str:
        """Return a rank, a word, or as much of a move as was said."""
        word = self._word(answer)
        if not (self.wants_move and isinstance(answer, str)) or _option(word):
            return word
        text = _without_reason(answer)
        said = [action for action, words in _ACTIONS.items() if re.search(rf"\b({words})\b", text)]
        if not said:
            return word
        action, slots, words = said[0], re.findall(_SLOT, text), self._words.findall(text)
        if slots[1:] or not all(_MOVE_WORD.fullmatch(one) or self._rank(one) for one in words):
            raise UnreadableError("Name just the one move that you would make, as in 'take B2'.")
        if self._position and action != "draw":
            action = "take" if self._position.stage == "turn" and action == "place" else action
            slots = slots or self._slot_given_up(text, self._position)
        if action == "dump" and slots:
            action = "dump flip" if "flip" in said else "place"
        return self._word(" ".join([action, *slots]))

    def as_kind_of(self, wanted: str, word: str) -> str:
        """Return a word as the same kind of answer as `wanted`, or else ask for that kind."""
        if wanted in ("yes", "no"):
            if word not in ("yes", "no"):
                raise UnreadableError("Answer yes or no.")
        elif _starts_with_action(wanted):
            return word if _starts_with_action(word) else self._only_move(word)
        elif wanted in self._ranks:
            if word not in self._ranks:
                raise UnreadableError("Answer with a rank, such as 7 or queen.")
        elif not re.search(r"[^\W\d]", word) and not re.search(r"\d", wanted):
            raise UnreadableError("Answer in words.")
        return word

    def _word(self, answer: object) -> str:
        if isinstance(answer, bool | np.bool_):
            return "yes" if answer else "no"
        if isinstance(answer, str) and len(answer) > LONGEST:
            raise UnreadableError(f"An answer may have at most {LONGEST} characters.")
        if known := answer.rank if isinstance(answer, Card) else _option(answer):
            return known
        if not isinstance(answer, str | Real):
            raise UnreadableError(f"Answer with text in quotes, not a {type(answer).__name__}.")
        text = _without_reason(answer if isinstance(answer, str) else quoted(answer))
        if _YES.fullmatch(text) or _NO.fullmatch(text):
            return "yes" if _YES.fullmatch(text) else "no"
        text = re.sub(r"^(the|an?) ", "", text)
        return self._rank(text if isinstance(answer, str) else answer) or text

    def _rank(self, word: object) -> str | None:
        with suppress(GolfError):
            return rank if (rank := read_rank(word)) in self._ranks else None
        return None

    def _only_move(self, word: str) -> str:
        """Return the one legal move that a slot or a rank picks out."""
        if (position := self._position) is None:
            raise UnreadableError("Answer with a move, such as 'draw' or 'take B2'.")
        named = self._word(_AROUND_A_NAME.sub("", word)).upper()
        slots = {named, *_slots_of(named, position)}
        moves = [option for option in position.options if slots & set(option.split())]
        if position.hand and position.hand.rank == named:
            moves = []  # Every move does something with the card in hand.
        elif position.stage == "turn" and position.pile and position.pile[-1].rank == named:
            moves.append("take")
        if moves[1:]:
            raise UnreadableError(f"Say which move you mean: {listed(map(repr, moves))}.")
        if not moves:
            raise UnreadableError("Answer with a move: say what you would do, and at which slot.")
        return moves[0]

    def _slot_given_up(self, text: str, position: Position) -> list[str]:
        """Find the slot of the card that a move gives up, as in "swap the ace for my 10"."""
        words = (word for word in self._words.findall(text) if word != "a")
        ranks = list(filter(None, map(self._rank, words)))
        held = position.hand or (position.pile[-1] if position.pile else None)
        if held and held.rank in ranks:
            ranks.remove(held.rank)
        if not ranks:
            return []
        slots = _slots_of(ranks[-1], position)
        gives_up = re.search(r"\b(for|replac\w+|place of|swap\w*|onto|on|over)\b", text)
        if not slots or not gives_up or len(set(ranks)) > 1:
            raise UnreadableError("That does not fit the cards. Name the slot, as in 'take B2'.")
        if slots[1:]:
            raise UnreadableError(f"Say which slot you mean: {listed(slots)}.")
        return slots


def _option(answer: object) -> str | None:
    """Return an answer in the game's notation, if it is an option."""
    with suppress(GolfError):
        return write_option(read_option(answer))
    return None


def _starts_with_action(word: str) -> bool:
    return re.split("[ ,]", word)[0] in _ACTIONS


def _slots_of(rank: str, position: Position) -> list[str]:
    grid = zip(position.rules.slots, position.grids[0], strict=True)
    return [name for name, slot in grid if slot.rank == rank]


def _without_reason(text: str) -> str:
    return _REASON.sub("", " ".join(lowercased(text).split())).rstrip(".!,; ")
