"""One player's view of a hole: all that bots, the Oracle and the page are given."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import Any, Final

from golfwidget.engine import picture
from golfwidget.engine.arguments import listed, quoted
from golfwidget.engine.cards import Card, Seen, write_cards, write_grid
from golfwidget.engine.errors import ArgumentError, IllegalMoveError, PositionError
from golfwidget.engine.files import FilePath
from golfwidget.engine.moves import (
    DRAW,
    DUMP,
    GOLF,
    KNOCK,
    PASS,
    TAKE,
    Move,
    MoveLike,
    at_each_slot,
    names_of,
    read_option,
    write_option,
)
from golfwidget.engine.players import read_player
from golfwidget.engine.position_fields import PositionFields, Stage
from golfwidget.engine.rules import check_rules

KEYWORDS: Final = PositionFields.__init__.__kwdefaults__ or {}
"""The keywords of a `Position`, each with its default."""

_SITUATIONS: dict[Stage, str] = {
    "opening": "during the opening",
    "turn": "at the start of a turn",
    "drawn": "with a drawn card in hand",
    "taken": "with the taken discard in hand, which must be placed",
    "flip": "while a flip is due",
}


@dataclass(frozen=True, init=False, repr=False)
class Position(PositionFields):
    """What one player knows. Grid 0 is the viewer's, and the others follow in turn order.

    >>> import golfwidget as gw
    >>> position = Position(gw.Rules.card_golf(), ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"], pile="J 4")
    >>> position.moves
    ['draw', 'take']
    >>> position.grids[0][1].rank, position.unseen["K"]
    ('9', 3)

    Keywords:
        drawn, taken: the card in hand; `drawn="*"` when another player holds it.
        flip_due, picks_due: the flip after a dump, or this many opening picks, comes now.
        round, first: the round being played, and the grid that had the first turn.
        ended_by: the grid that ended the hole; under `all_up`, one that is all face up.
        recycled: the cards that were shuffled back and have not been seen since, or a pair of
            those and the unknown slots filled since, such as `("Q 9 4", ["1:A2"])`.
        history: the hole's public moves, such as `"1: draw; 1: place A2 [Q]"`.
        turn, hole_over: the grid to move, and whether play has stopped.
        seat, seats: the viewer's seat, and the label of each seat.
        bots: the built-in bot in each seat, or None; by default those that `seats` names.
        totals, holes_left: each grid's total before this hole, and the most holes after it.
    """

    @property
    def moves(self) -> list[str]:
        """The viewer's legal moves."""
        return list(names_of(self._legal))

    @property
    def options(self) -> list[str]:
        """The choices that the Oracle compares: the moves, with `take` and `dump` spelt out."""
        if self.turn != 0:
            return []
        moves = [move for move in self._legal if move.action != "golf" or self.stage == "turn"]
        options = []
        for move in moves:
            pairs = [write_option((move, second)) for second in self._follow_ups(move)]
            options += pairs or [str(move)]
        return options

    def check(self, option: MoveLike) -> tuple[Move, ...]:
        """Return the moves of an option, or say why the viewer may not play it."""
        moves = read_option(option)
        if moves[0] in self._legal and (len(moves) == 1 or moves[1] in self._follow_ups(moves[0])):
            return moves
        for move in moves:
            if move.slot and move.slot not in self.rules.slots:
                slots = listed(self.rules.slots, "and")
                raise IllegalMoveError(f"There is no slot {move.slot}; the slots are {slots}.")
            if move.slot and self.grids[0][self.rules.slots.index(move.slot)].is_gone:
                raise IllegalMoveError(f"{move.slot} is empty: its column has left the grid.")
        raise IllegalMoveError(f"{write_option(moves)!r} is not allowed {self._situation()}.")

    def after_drawing(self, kind: str) -> Position:
        """Return what the viewer would know after drawing a card that is a key of `unseen`."""
        if DRAW not in self._legal:
            self.check("draw")
        if not self.unseen.get(kind):
            raise PositionError(f"{quoted(kind)} cannot be drawn: position.unseen has none.")
        rules, recycled = self.rules, self.recycled
        card, ranks = Card(kind), rules.scoring.rank_of
        if recycled and (same := [old for old in recycled.cards if rules.kind(old) == kind]):
            card, cards = same[0], list(recycled.cards)
            cards.remove(card)
            recycled = recycled._replace(cards=tuple(cards))
        elif list(ranks.values()).count(ranks[kind]) > 1:  # The suit matters.
            left = Counter(rules.deck) - Counter(self.known_cards())
            card = next(each for each in left if rules.kind(each) == kind)
        return trusted_copy(self, stage="drawn", hand=card, recycled=recycled)

    def replace(self, **changes: Any) -> Position:  # noqa: ANN401 - those of `Position`
        """Return a copy with any argument of `Position` changed, such as `drawn="9"`."""
        fields = {"rules": self.rules, **self.as_dict()}
        if check_rules(changes.get("rules", self.rules)).players != self.rules.players:
            fields["totals"] = None
        if "seats" in changes:
            fields["bots"] = None
        return Position(**{**fields, **changes})

    def as_dict(self) -> dict[str, Any]:
        """Return plain data such that `Position(position.rules, **data) == position`."""
        named = tuple(map(_bot_named, self.seats or ()))
        keywords = {
            "drawn": str(self.hand or "*") if self.stage == "drawn" else None,
            "taken": self.taken and str(self.taken),
            "recycled": self.recycled and self.recycled.as_text(self.rules),
            "history": "; ".join(map(str, self.history)) or None,
            "seats": self.seats and list(self.seats),
            "bots": list(self.bots) if self.bots and self.bots != named else None,
            "totals": list(self.totals),
        }
        defaults = KEYWORDS | {
            "totals": [0] * self.rules.players,
            "holes_left": self.rules.holes - 1,
        }
        values = {name: keywords.get(name, getattr(self, name)) for name in KEYWORDS}
        return {
            "grids": [write_grid(grid, self.rules.columns) for grid in self.grids],
            "pile": write_cards(self.pile),
            **{name: value for name, value in values.items() if value != defaults[name]},
        }

    def save(self, path: FilePath) -> None:
        """Save a picture of the position, as .svg or .png."""
        picture.save_position(self, path)

    @property
    def _legal(self) -> tuple[Move, ...]:
        rules, stage = self.rules, self.stage
        moves = self._turn_moves() if self.turn == 0 else ()
        if rules.ending != "call" or self.ended_by is not None:
            return moves
        if rules.last_turn:
            moment_to_call = self.turn == 0 and stage == "turn"
        else:
            moment_to_call = stage not in ("opening", "over")
        return (*moves, GOLF) if moment_to_call else moves

    def _turn_moves(self) -> tuple[Move, ...]:
        rules = self.rules
        match self.stage:
            case "turn":
                moves: tuple[Move, ...] = (DRAW, TAKE) if self.pile else (DRAW,)
                if rules.knock:
                    moves = (*moves, KNOCK)
                return moves + self._flips() if rules.flip_turn else moves
            case "drawn":
                return (*self._placings(), DUMP)
            case "taken":
                return self._placings()
            case "flip":
                return self._after_dump()
            case "opening":
                grid, places = self.grids[0], rules.opening_places
                if rules.opening == "peek":
                    peeks = at_each_slot("peek", rules.slots)
                    return tuple([peeks[at] for at in places if grid[at].seen is Seen.BY_NOBODY])
                flips = at_each_slot("flip", rules.slots)
                return tuple(flips[at] for at in places if not grid[at].face_up)
            case "over":
                return ()

    def _placings(self) -> tuple[Move, ...]:
        moves, grid = at_each_slot("place", self.rules.slots), self.grids[0]
        if self.rules.clear:
            return tuple(move for move, slot in zip(moves, grid, strict=True) if not slot.is_gone)
        return moves

    def _flips(self) -> tuple[Move, ...]:
        flips = zip(at_each_slot("flip", self.rules.slots), self.grids[0], strict=True)
        return tuple([flip for flip, slot in flips if not slot.face_up])

    def _after_dump(self) -> tuple[Move, ...]:
        return self._flips() + (PASS,) * (self.rules.flip == "may")

    def _follow_ups(self, move: Move) -> tuple[Move, ...]:
        """Return the moves of which one has to follow `move`, with nothing learnt in between."""
        if move == TAKE:
            return self._placings()
        if move == DUMP and self.rules.flip_follows_dump(self.grids[0]):
            return self._after_dump()
        return ()

    def _situation(self) -> str:
        if self.hole_over:
            return "now: the hole is over"
        if self.turn != 0:
            return "in another player's turn"
        return f"{_SITUATIONS[self.stage]}. Play {listed(map(repr, self.options))}"

    def _repr_mimebundle_(self, **_: object) -> picture.Bundle:
        return picture.position_bundle(self)

    def _mime_(self) -> tuple[str, str]:  # for marimo
        return "text/html", picture.position_html(self)

    def __repr__(self) -> str:
        fields = self.as_dict()
        grids = fields.pop("grids")
        keywords = ", ".join(f"{name}={value!r}" for name, value in fields.items())
        return f"gw.Position({self.rules!r}, {grids!r}, {keywords})"


def _bot_named(label: str) -> str | None:
    """Return the bot that `seats` alone would be read as, so that `bots` can be left out."""
    try:
        return read_player(label).built_in
    except ArgumentError:  # A person is called something like "house(guess=me)".
        return "?"


def trusted_position(fields: dict[str, object]) -> Position:
    """Build a position from fields that are already clean, without reading or checking."""
    position = object.__new__(Position)
    object.__setattr__(position, "__dict__", fields)
    return position


def trusted_copy(position: Position, **changes: object) -> Position:
    """Copy a position with some fields changed, without reading or checking."""
    return trusted_position(vars(position) | changes)


def check_position(position: object) -> Position:
    """Refuse anything but a `Position`."""
    if not isinstance(position, Position):
        raise PositionError(f"Expected a Position, such as game.position, not {quoted(position)}.")
    return position
