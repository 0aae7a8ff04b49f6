"""Moves and their notation. An option is a move, or two with nothing learnt in between."""

import re
from contextlib import suppress
from functools import cache, lru_cache
from typing import Literal, NamedTuple, TypeAlias, cast, get_args

from golfwidget.engine.arguments import items, lowercased, quoted
from golfwidget.engine.cards import UNSEEN_SLOT, Card, Seen, Slot, read_slot
from golfwidget.engine.errors import NotationError

Action = Literal["draw", "take", "place", "dump", "flip", "peek", "pass", "knock", "golf"]

_SLOT = re.compile(r"\b([a-z] ?[0-9])\b")
_ACTION = re.compile(rf"\b({'|'.join(get_args(Action))})(?:e?s\b)?")
_OPTIONS = (("take", "place"), ("dump", "flip"), ("dump", "pass"))
_FILLER = re.compile(r"[,.!;]|\b(?:the discard|the|then|and|in|into|at|to|on|over|call)\b")


class Move(NamedTuple):
    """One step of a turn, and the slot that it concerns."""

    action: Action
    slot: str | None = None

    def __str__(self) -> str:
        return f"{self.action} {self.slot}" if self.slot else self.action


MoveLike: TypeAlias = str | Move
"""A move, or an option of two moves such as `"take B2"`, as users give it."""

DRAW, TAKE, KNOCK, GOLF = Move("draw"), Move("take"), Move("knock"), Move("golf")
DUMP, PASS = Move("dump"), Move("pass")


@cache
def at_each_slot(action: Action, slots: tuple[str, ...]) -> tuple[Move, ...]:
    """Return the moves that do one thing to each of these slots."""
    return tuple(Move(action, slot) for slot in slots)


@lru_cache(maxsize=1024)
def names_of(moves: tuple[Move, ...]) -> tuple[str, ...]:
    """Write each move."""
    return tuple(map(str, moves))


class Event(NamedTuple):
    """A move as the whole table saw it.

    `card` is the card taken, dumped or flipped. For `place` it is the card that was replaced,
    in square brackets if it lay face down.
    """

    grid: int
    move: Move
    card: Slot | None = None

    def __str__(self) -> str:
        return f"{self.grid}: {self.move}" + (f" {self.card}" if self.card else "")


class NotedMove(NamedTuple):
    """A move, with what notes say of the card in hand and of the card that lay in its slot."""

    move: Move
    held: Card | None = None
    under: Slot = UNSEEN_SLOT


def starts_with_move(text: str) -> bool:
    """Whether the first word that matters is an action."""
    return bool(_ACTION.match(_words(text)))


def read_turn(text: str) -> list[NotedMove]:
    """Read moves with their cards. The card in hand comes before a slot, and the slot's after it.

    >>> [(str(move), str(held), str(under)) for move, held, under in read_turn("take 4 to b1 [7]")]
    [('take', '4', '?'), ('place B1', 'None', '[7]')]
    """
    if not starts_with_move(text):
        raise NotationError(
            "That is not a move. Write 'draw 4, place B1 [7]', 'draw 4, dump', 'take B1 [7]', "
            "'flip A1 [6]', pass, knock or golf."
        )
    moves, (_, *parts) = [], _ACTION.split(_words(text))
    for action, rest in zip(parts[::2], parts[1::2], strict=True):
        first, *others = _SLOT.split(rest, maxsplit=1)
        slot, second = others or ("", "")
        slot = slot.replace(" ", "").upper()
        before, after = (read_slot(words.strip().upper() or "?") for words in (first, second))
        if action == "take" and slot:
            moves += [NotedMove(TAKE, before.card), NotedMove(Move("place", slot), None, after)]
        elif bool(slot) != (action in ("place", "flip", "peek")):
            raise NotationError(f"{action} takes {'no slot' if slot else 'a slot, such as B1'}.")
        elif before.card and action not in ("draw", "take", "place", "dump"):
            raise NotationError(f"No card is in hand to {action}, so {before} is out of place.")
        else:
            moves.append(NotedMove(Move(cast("Action", action), slot or None), before.card, after))
    return moves


def read_option(text: object) -> tuple[Move, ...]:
    """Read a move, or an option that is two moves in one.

    >>> [str(move) for move in read_option("Take b2")]
    ['take', 'place B2']
    """
    if isinstance(text, (str, Move)) and (moves := _read_moves(str(text))):
        return moves
    raise NotationError(
        f"{quoted(text)} is not a move. Write draw, take, take B2, place B2, dump, "
        "'dump, flip A1', flip A1, peek A1, pass, knock or golf."
    )


@lru_cache(maxsize=256)
def write_option(moves: tuple[Move, ...]) -> str:
    """Write what `read_option` reads."""
    if len(moves) == 2 and moves[0].action == "take":
        return f"take {moves[1].slot}"
    return ", ".join(map(str, moves))


def read_history(value: object) -> tuple[Event, ...]:
    """Read public moves: a list, or text with `;` or a new line between them.

    >>> [str(event) for event in read_history("1: draw; 1: place a2 [q]")]
    ['1: draw', '1: place A2 [Q]']
    """
    if value is None:
        return ()
    entries = re.split("[;\n]", value) if isinstance(value, str) else items("history", value)
    return tuple(_read_event(str(entry)) for entry in entries if lowercased(str(entry)))


@lru_cache(maxsize=256)
def _read_moves(text: str) -> tuple[Move, ...]:
    with suppress(NotationError):
        noted = read_turn(text)
        moves = tuple(each.move for each in noted)
        is_option = len(moves) == 1 or tuple(move.action for move in moves) in _OPTIONS
        if is_option and noted == list(map(NotedMove, moves)):  # It names no card.
            return moves
    return ()


@lru_cache(maxsize=1024)
def _read_event(text: str) -> Event:
    with suppress(NotationError):
        grid, _, rest = lowercased(text).partition(":")
        (move, held, under), *more = read_turn(rest)
        card = Slot(held, Seen.FACE_UP) if held else under if under.card else None
        shown_cards = (move in (TAKE, DUMP), move.action in ("place", "flip"))
        if (
            re.fullmatch("[0-9] *", grid)
            and not more
            and (bool(held), bool(under.card)) == shown_cards
        ):
            return Event(int(grid), move, card)
    raise NotationError(
        f"{quoted(text)} is not a public move. Write the grid, the move and the card that it "
        "showed, such as '1: draw', '1: take 4', '1: dump 9' or '1: place A2 [Q]'."
    )


def _words(text: str) -> str:
    # The table says "discard" where the notation says "dump".
    return " ".join(_FILLER.sub(" ", lowercased(text)).replace("discard", "dump").split())
