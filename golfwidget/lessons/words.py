"""Reads an answer that is not a number: yes or no, a rank, a move in words, or any other word."""

import re
from contextlib import suppress
from numbers import Real
from typing import Final

import numpy as np

from golfwidget.engine.arguments import listed, shown, tidy
from golfwidget.engine.cards import Card, read_rank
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


def read_word(answer: object) -> str:
    """Write a rank, an option or any other word in one way, however it was typed.

    >>> [read_word(typed) for typed in ("Yes, it is.", "an ace", "Take c2", "The  Mean!")]
    ['yes', 'A', 'take C2', 'mean']
    """
    if isinstance(answer, bool | np.bool_):
        return "yes" if answer else "no"
    if isinstance(answer, str) and len(answer) > LONGEST:
        raise UnreadableError(f"An answer may have at most {LONGEST} characters.")
    with suppress(GolfError):
        return write_option(read_option(answer))
    if isinstance(answer, Card):
        return answer.rank
    if not isinstance(answer, str | Real):
        raise UnreadableError(f"The answer must be text in quotes, not a {type(answer).__name__}.")
    text = _without_reason(answer if isinstance(answer, str) else shown(answer))
    if _YES.fullmatch(text) or _NO.fullmatch(text):
        return "yes" if _YES.fullmatch(text) else "no"
    text = re.sub(r"^(the|an?) ", "", text)
    return _rank(text if isinstance(answer, str) else answer) or text


def is_move(word: str) -> bool:
    """Whether a word is an option in the game's notation."""
    with suppress(GolfError):
        return bool(read_option(word))
    return False


def read_move(answer: object, position: Position | None) -> str:
    """Write a move that was given in words as an option, or as much of one as was said.

    With a position, a card of your own stands for its slot.

    >>> read_move("I'd pick up the ace", None), read_move("throw it away and turn over b2", None)
    ('take', 'dump, flip B2')
    """
    if is_move(word := read_word(answer)) or not isinstance(answer, str):
        return word
    text = _without_reason(answer)
    said = [action for action, words in _ACTIONS.items() if re.search(rf"\b({words})\b", text)]
    if not said:
        return word
    slots = re.findall(_SLOT, text)
    is_known = all(_MOVE_WORD.fullmatch(one) or _rank(one) for one in re.findall(r"\w+", text))
    if not is_known or slots[1:]:
        raise UnreadableError("Name just the one move that you would make, as in 'take B2'.")
    action = said[0]
    if position is not None and action != "draw":
        if position.stage == "turn" and action == "place":
            action = "take"
        slots = slots or _slot_of_named_card(text, position)
    if action == "dump" and slots:
        action = "dump flip" if "flip" in said else "place"
    return read_word(" ".join([action, *slots]))


def as_kind_of(wanted: str, word: str, position: Position | None) -> str:
    """Return a word as the same kind of answer as `wanted`, or else ask for that kind."""
    if wanted in ("yes", "no"):
        if word not in ("yes", "no"):
            raise UnreadableError("Answer yes or no.")
    elif _starts_with_action(wanted):
        return word if _starts_with_action(word) else _only_move(word, position)
    elif _rank(wanted) == wanted:
        if _rank(word) != word:
            raise UnreadableError("Answer with a rank, such as 7 or queen.")
    elif not re.search(r"[^\W\d]", word) and not re.search(r"\d", wanted):
        raise UnreadableError("Answer in words.")
    return word


def _starts_with_action(word: str) -> bool:
    return re.split("[ ,]", word)[0] in _ACTIONS


def _rank(word: object) -> str | None:
    with suppress(GolfError):
        return read_rank(word)
    return None


def _only_move(word: str, position: Position | None) -> str:
    """Return the one legal move that a slot or a rank picks out."""
    if position is None:
        raise UnreadableError("Answer with a move, such as 'draw' or 'take B2'.")
    grid = zip(position.rules.slots, position.grids[0], strict=True)
    named = read_word(_AROUND_A_NAME.sub("", word)).upper()
    slots = {name for name, slot in grid if named in (name, slot.rank)}
    moves = [option for option in position.options if slots & set(re.findall(r"\w+", option))]
    if position.hand and position.hand.rank == named:
        moves = []  # Every move does something with the card in hand.
    elif position.stage == "turn" and position.pile and position.pile[-1].rank == named:
        moves.append("take")
    if len(moves) == 1:
        return moves[0]
    if moves:
        raise UnreadableError(f"Say which move you mean: {listed(map(repr, moves))}.")
    raise UnreadableError("Answer with a move: say what you would do, and at which slot.")


def _slot_of_named_card(text: str, position: Position) -> list[str]:
    """Find the slot of the card that a move gives up, as in "swap the ace for my 10"."""
    words = (word for word in re.findall(r"\w+", text) if word != "a")
    ranks = list(filter(None, map(_rank, words)))
    held = position.hand or (position.pile[-1] if position.pile else None)
    if held and held.rank in ranks:
        ranks.remove(held.rank)
    if not ranks:
        return []
    grid = zip(position.rules.slots, position.grids[0], strict=True)
    slots = [name for name, slot in grid if slot.rank == ranks[-1]]
    gives_up = re.search(r"\b(for|replac\w+|place of|swap\w*|onto|on|over)\b", text)
    if not slots or not gives_up or len(set(ranks)) > 1:
        raise UnreadableError("I cannot match that to the cards. Name the slot, as in 'take B2'.")
    if slots[1:]:
        raise UnreadableError(f"Say which slot you mean: {listed(slots)}.")
    return slots


def _without_reason(text: str) -> str:
    return _REASON.sub("", " ".join(tidy(text).split())).rstrip(".!,; ")
