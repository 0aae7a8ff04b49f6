"""The format of a saved game: the cards that were dealt and the moves that were made, as JSON.

Loading plays every move again through the engine, so a file cannot describe an illegal game.
Only the newest format is written, and `_migrate` brings every older file up to it.
docs/saving.md describes the keys.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Final, Self

from msgspec import UNSET, Meta, Struct, UnsetType

from golfwidget.engine.arguments import as_int, lowercased, quoted, refuse_unknown, whole_number
from golfwidget.engine.cards import (
    SUITS,
    Card,
    Seen,
    Slot,
    read_pile,
    write_cards,
    write_grid,
)
from golfwidget.engine.errors import SaveError
from golfwidget.engine.files import FileKind, converted, from_json, refused_with
from golfwidget.engine.hole import Deal, Hole, HoleRecord
from golfwidget.engine.players import Player, missing_function
from golfwidget.engine.position import KEYWORDS, Position
from golfwidget.engine.rule_fields import MAX_HOLES, MAX_PLAYERS, Extra, extra_name
from golfwidget.engine.rules import Rules

APP: Final = "golfwidget"
FORMAT: Final = 4

_BOTS_OF_FORMAT_1: Final = ("random", "easy", "house", "math", "pro", "oracle")
_SUIT_LETTERS: Final = str.maketrans({suit: name[0].upper() for suit, name in SUITS.items()})
_PLAY: Final = re.compile(r"([0-9])\s*:(.*)")

# The limits are above what the longest possible match needs, and keep a refusal quick.
_FEW: Final = Meta(max_length=100)
Line = Annotated[str, Meta(max_length=1_000)]
BySeat = Annotated[list[Line], Meta(max_length=MAX_PLAYERS)]
Scalar = bool | int | float | Line | None
RuleValue = Scalar | Annotated[list[Scalar], _FEW] | Annotated[dict[str, Scalar], _FEW]
StartValue = (
    Annotated[str, Meta(max_length=50_000)]
    | bool
    | int
    | float
    | Annotated[list[Scalar | Annotated[list[Scalar], _FEW]], _FEW]
    | None
)


class _Saved(Struct, forbid_unknown_fields=True, omit_defaults=True):
    pass


class SavedSeat(_Saved):
    """A player. Of a user's function only the name is kept."""

    name: Line
    function: bool = False
    bot: Line | UnsetType | None = UNSET  # None for a person

    @classmethod
    def of(cls, player: Player) -> Self:
        """Describe a player."""
        if player.is_function:
            return cls(player.label, function=True)
        return cls(player.label, bot=player.built_in)

    def player(self) -> Player:
        """Return the player."""
        return Player(self.name, missing_function if self.function else self.bot or None)


class SavedHole(_Saved, kw_only=True):
    """A deal and its moves. A fresh deal has `face_up`, and one from a position has `start`."""

    grids: BySeat
    start: dict[str, StartValue] | None = None
    face_up: BySeat | None = None
    first: int | None = None
    pile: Line
    stock: Line
    moves: Annotated[list[Line], Meta(max_length=2_000)]  # Eight players can make 1,272.
    reshuffles: Annotated[list[Line], _FEW] = []
    scores: Annotated[list[int], _FEW] | None = None
    marks: Annotated[list[Line], Meta(max_length=500)] = []

    @classmethod
    def of(cls, hole: Hole) -> Self:
        """Describe a hole as it stands."""
        deal, rules = hole.deal, hole.rules
        cards = [[card for card, _ in grid if card] for grid in deal.grids]
        face_up = [
            " ".join(name for name, slot in zip(rules.slots, grid, strict=True) if slot.face_up)
            for grid in deal.grids
        ]
        return cls(
            grids=[_in_ascii(write_grid(grid, rules.columns)) for grid in cards],
            start=_write_start(deal.start) if deal.start else None,
            face_up=None if deal.start else face_up,
            first=deal.first,
            pile=_write_pile(deal.pile),
            stock=_write_pile(deal.stock),
            moves=[f"{seat}: {option}" for seat, option in hole.plays],
            reshuffles=list(map(_write_pile, hole.reshuffles)),
            scores=list(hole.scores) if hole.over else None,
            marks=sorted(hole.marks),
        )

    def as_dealt(self, rules: Rules) -> HoleRecord:
        """Return the hole before its first move."""
        start = None if self.start is None else _read_start(self.start, rules)
        if start and self.face_up is None:
            by_seat = start.grids[-start.seat :] + start.grids[: -start.seat]
            seen = [[slot.seen for slot in grid] for grid in by_seat]
        elif self.face_up is not None and not start:
            seen = [_read_face_up(text, rules) for text in self.face_up]
        else:
            raise SaveError("A hole must have either face_up or start.")
        if not len(self.grids) == len(seen) == rules.players:
            raise SaveError(f"grids and face_up need {rules.players} entries, one for each seat.")
        cards = [rules.read_grid(text) for text in self.grids]
        grids = tuple(
            tuple(map(Slot, (slot.card for slot in grid), states))
            for grid, states in zip(cards, seen, strict=True)
        )
        first = self.first and whole_number("first", self.first, 0, rules.players - 1)
        deal = Deal(grids, read_pile(self.pile), read_pile(self.stock), start, first)
        deal.check(rules)
        return HoleRecord(deal, (), tuple(map(read_pile, self.reshuffles)), frozenset(self.marks))

    def replay(self, hole: Hole) -> None:
        """Make the moves in a hole that was just dealt, and check what came of them."""
        for number, text in enumerate(self.moves, start=1):
            with refused_with(f"Move {number}, {quoted(text)}, cannot be played:"):
                play = _PLAY.fullmatch(lowercased(text))
                if play is None:
                    raise SaveError("Write the seat and then its move, such as '0: draw'.")
                hole.play(play[2], whole_number("The seat", play[1], 0, hole.rules.players - 1))
        if hole.reshuffles != list(map(read_pile, self.reshuffles)):
            raise SaveError(
                "reshuffles must list each new stock that the moves made from the pile."
            )
        if self.scores is not None and (not hole.over or self.scores != list(hole.scores)):
            outcome = f"give {list(hole.scores)}" if hole.over else "do not finish the hole"
            raise SaveError(f"scores is {quoted(self.scores)}, but the cards and moves {outcome}.")


class SavedGame(_Saved):
    """A whole file."""

    app: str
    format: int
    rules: dict[str, RuleValue]
    seats: Annotated[list[SavedSeat], Meta(max_length=MAX_PLAYERS)]
    seed: Line | int  # written as text, because some editors round large numbers
    holes: Annotated[list[SavedHole], Meta(min_length=1, max_length=MAX_HOLES)]

    @classmethod
    def of(cls, players: Iterable[Player], seed: int, holes: Sequence[Hole]) -> Self:
        """Describe a game as it stands."""
        rules = holes[0].rules
        fields = rules.as_dict() | {
            "extra": None if rules.extra is None else extra_name(rules.extra)
        }
        seats = list(map(SavedSeat.of, players))
        return cls(APP, FORMAT, fields, seats, str(seed), list(map(SavedHole.of, holes)))

    @classmethod
    def read(cls, data: bytes) -> "SavedGame":
        """Read a file's contents, in any format so far."""
        document = from_json(data)
        _check_format(document)
        return _migrate(converted(document, cls))

    def read_rules(self, extra: Extra | None) -> Rules:
        """Return the rules. One that an older file lacks takes its default, which never changes."""
        name = self.rules.get("extra")
        if name is not None and extra is None:
            raise SaveError(
                f"It is scored with a function, {quoted(name)}, which a file cannot keep. "
                "Pass it in again: gw.Game.load(path, extra=...)."
            )
        if name is None and extra is not None:
            raise SaveError("It was played without a scoring function of yours. Leave extra out.")
        fields: dict[str, Any] = self.rules | {"extra": extra}
        with refused_with("Its rules are refused:"):
            return Rules(**fields)


SAVED_GAME: Final = FileKind("a saved game", b'{"app":"%b"' % APP.encode(), SavedGame.read)


def _check_format(document: object) -> None:
    """Check this before all else, because a newer format may differ in everything."""
    if not isinstance(document, dict) or "format" not in document or document.get("app") != APP:
        raise SaveError(f'It is not a saved game, which has "app": "{APP}" and a "format" number.')
    number, written = as_int(document["format"]), quoted(document["format"])
    if number is None or number < 1:
        raise SaveError(f"Its format must be the number 1 or more, not {written}.")
    if number > FORMAT:
        raise SaveError(
            f"It is in format {written}, from a newer golfwidget; this one reads up to {FORMAT}. "
            "Upgrade golfwidget to open it."
        )


def _migrate(saved: SavedGame) -> SavedGame:
    """Say who plays each seat, where an older file left that to the name.

    Only the bots of format 1 were ever meant, so a person keeps a name that a later bot has too.
    """

    def bot_named(name: object) -> str | None:
        word = str(name).strip().lower()
        return word if word in _BOTS_OF_FORMAT_1 else None

    for seat in saved.seats:
        if seat.bot is UNSET:
            seat.bot = bot_named(seat.name)
    if (start := saved.holes[0].start) and isinstance(names := start.get("seats"), list):
        start.setdefault("bots", list(map(bot_named, names)))
    return saved


def _write_start(start: Position) -> dict[str, Any]:
    fields = {key: _in_ascii(value) for key, value in start.as_dict().items()}
    return fields | ({"seats": start.seats, "bots": start.bots} if start.seats else {})


def _read_start(fields: dict[str, Any], rules: Rules) -> Position:
    refuse_unknown("start", fields, ["grids", "pile", *KEYWORDS])
    if "grids" not in fields:
        raise SaveError("start lacks its grids.")
    return Position(rules, **fields)


def _read_face_up(text: str, rules: Rules) -> list[Seen]:
    showing = set(lowercased(text).upper().replace(",", " ").split())
    if not showing <= set(rules.slots):
        raise SaveError(f"face_up must name slots, such as 'A1 B2', not {quoted(text)}.")
    return [Seen.FACE_UP if slot in showing else Seen.BY_NOBODY for slot in rules.slots]


def _write_pile(cards: Iterable[Card]) -> str:
    return write_cards(cards).translate(_SUIT_LETTERS)


def _in_ascii(value: Any) -> Any:  # noqa: ANN401 - any JSON
    """Write the suits in some notation as letters, which are easier to read than escapes."""
    if isinstance(value, list):
        return list(map(_in_ascii, value))
    return value.translate(_SUIT_LETTERS) if isinstance(value, str) else value
