"""A position as plain data, which js/board draws for the table, review, puzzle and editor."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Final, Literal, NamedTuple, TypeAlias, TypedDict

from golfwidget.display.numbers import signed
from golfwidget.engine.cards import SUIT_GROUPS, Card, Grid
from golfwidget.engine.errors import RulesError
from golfwidget.engine.moves import Event
from golfwidget.engine.players import distinct_names
from golfwidget.engine.position import Position
from golfwidget.engine.rules import Rules
from golfwidget.engine.scoring import ScorePart
from golfwidget.widgets.wording import cards_of, counted, is_you, table_names, whole

Suit: TypeAlias = Literal["S", "H", "D", "C"]
Motion: TypeAlias = tuple[str, str]
"""Where a card moves from and to: "stock", "pile", "hand", or a grid and slot like "0:B2"."""

_SUITS: dict[str | None, Suit] = {"♠": "S", "♥": "H", "♦": "D", "♣": "C"}
_CALL: Final = "Calling golf ends the hole at once, and shows every card."
_KNOCK_TO_END: Final = "Everyone else has one more turn, and then the hole ends."
_NO_FLIP: Final = "End your turn without turning up a card."


class CardView(TypedDict):
    """A card. Jokers and typed cards may have no suit."""

    rank: str
    suit: Suit | None


class SlotView(TypedDict):
    """A place in a grid."""

    slot: str
    card: CardView | None  # None for a face-down card that the viewer is not being shown
    lies: Literal["up", "down", "peeked", "remembered"]
    stands_for: str | None  # the rank that a wild card was scored as
    move: str | None  # the move that a click makes, if there is a legal one


class ColumnView(TypedDict):
    """The points under a column."""

    label: str
    points: int | None
    match: str  # a word for its cards if they match


class RingView(TypedDict):
    """Cards that make a match or a set. A column's has no tag, since its points are under it."""

    slots: list[int]  # in reading order
    tag: str
    said: str  # for a screen reader
    is_set: bool  # A set may take in whole matches, so its ring goes outside theirs.


class TermView(TypedDict):
    """One line in the explanation of a score."""

    label: str
    points: int
    slots: list[int]  # the cards that it is about


class MomentView(TypedDict):
    """A word or two that is shown briefly over a player's cards, such as "Pair!"."""

    text: str
    tone: Literal["match", "ending", "penalty", "win"]
    slots: list[int]  # the cards that it is about; none for the whole grid


class GridView(TypedDict):
    """A player's cards, and what they make."""

    slots: list[SlotView]
    columns: list[ColumnView]
    rings: list[RingView]


class SeatView(GridView):
    """A player and their grid."""

    seat: int
    name: str
    to_move: bool
    won: bool
    points: int | None  # None while none of the cards is known
    points_label: str
    sum: str  # how the score adds up, once the hole is over
    terms: list[TermView]  # the same, term by term
    note: str  # what this player last did
    moment: MomentView | None


class StockView(TypedDict):
    """The draw pile."""

    count: int
    move: str | None


class PileView(TypedDict):
    """The discards, with the top one last."""

    cards: list[CardView]
    move: str | None


class HandView(TypedDict):
    """The card that is being held."""

    card: CardView | None
    label: str  # who holds it, for a screen reader


class BoardView(TypedDict):
    """All that lies on the felt. The viewer's seat is first, then the others in turn order."""

    rows: int
    columns: int
    seats: list[SeatView]
    stock: StockView
    pile: PileView
    hand: HandView | None


class Unseen(TypedDict):
    """How many cards of one kind the viewer has not seen."""

    kind: str
    label: str
    said: str  # for a screen reader
    count: int
    of: int


class MoveButton(TypedDict):
    """A button for a move that has no card to click."""

    move: str
    label: str
    key: str
    hint: str


class GridScore(NamedTuple):
    """The parts of a grid's score, and its total with any penalty or bonus for ending the hole."""

    rules: Rules
    parts: Sequence[ScorePart]
    total: int

    @property
    def for_finishing(self) -> int:
        """What ending the hole added to the score."""
        return self.total - sum(part.points for part in self.parts)

    @property
    def terms(self) -> list[TermView]:
        """The lines that add up to the total."""
        multiplied, added = self._finish
        finish = [
            (f"finisher’s score × {self.rules.finisher_times}", multiplied),
            (f"finisher’s {'bonus' if added < 0 else 'penalty'}", added),
        ]
        return [_term(part) for part in self.parts] + [
            TermView(label=label, points=points, slots=[]) for label, points in finish if points
        ]

    def __str__(self) -> str:
        """Write the sum, with a word for each term that is not a column.

        >>> rules = Rules.card_golf(sets={4: -10}, finisher_times=2, finisher_penalty=5)
        >>> print(GridScore(rules, rules.explain("8 8 Q / 8 8 2"), 9))
        (0 + 0 + 12 − 10 set) × 2 + 5 penalty = 9
        """
        first, *columns = self.parts[: self.rules.columns]
        text = whole(first.points) + "".join(_plus_or_minus(part.points) for part in columns)
        for part in self.parts[self.rules.columns :]:
            text += f"{_plus_or_minus(part.points)} {part_name(part)}" if part.points else ""
        multiplied, added = self._finish
        if multiplied:
            text = f"({text}) × {self.rules.finisher_times}"
        if added:
            text += f"{_plus_or_minus(added)} {'bonus' if added < 0 else 'penalty'}"
        return f"{text} = {whole(self.total)}"

    @property
    def _finish(self) -> tuple[int, int]:
        """`for_finishing`, split into what multiplying added and the penalty or bonus."""
        added = min(self.for_finishing, self.rules.finisher_penalty)
        return self.for_finishing - added, added


def is_scored(position: Position) -> bool:
    """Whether the hole is over with every card shown, as it may not be in a game from notes."""
    return position.hole_over and all(slot.card for grid in position.grids for slot in grid)


def grid_scores(position: Position) -> list[GridScore]:
    """Return each grid's score: that of its known cards, until the hole is over."""
    rules = position.rules
    parts = [_score_parts(rules, grid, is_scored(position)) for grid in position.grids]
    totals: Sequence[int] = [sum(part.points for part in grid) for grid in parts]
    if is_scored(position):
        totals = rules.scoring.final(totals, position.ended_by)
    return [GridScore(rules, *each) for each in zip(parts, totals, strict=True)]


def board_view(
    position: Position, names: Sequence[str] | None = None, *, playable: bool = False
) -> BoardView:
    """Return everything in `position` as plain data. `names` go by seat.

    >>> position = Position(Rules.card_golf(), ["5 9 ? / 5 ? ?", "? ? ? / ? ? ?"], pile="4")
    >>> view = board_view(position, playable=True)
    >>> view["seats"][0]["points"], view["pile"]["move"]
    (9, 'take')
    """
    players = position.rules.players
    names = names or _default_names(position)
    by_grid = [names[(position.seat + grid) % players] for grid in range(players)]
    moves = position.moves if playable else []
    scored, is_over = grid_scores(position), is_scored(position)
    lowest = min(score.total for score in scored)
    seats: list[SeatView] = [
        {
            "seat": (position.seat + grid) % players,
            "name": name,
            "to_move": grid == position.turn and not position.hole_over,
            "won": is_over and score.total == lowest,
            "points": score.total if any(slot.card for slot in position.grids[grid]) else None,
            "points_label": _points_label(position, grid),
            "sum": str(score) if is_over else "",
            "terms": score.terms if is_over else [],
            "note": "",
            "moment": None,
            **grid_view(position.rules, position.grids[grid], moves if grid == 0 else ()),
        }
        for grid, (name, score) in enumerate(zip(by_grid, scored, strict=True))
    ]
    return {
        "rows": position.rules.rows,
        "columns": position.rules.columns,
        "seats": seats,
        "stock": {"count": position.stock_size, "move": _offered(moves, "draw")},
        "pile": {
            "cards": [card_view(card) for card in position.pile],
            "move": _offered(moves, "take", "dump"),
        },
        "hand": _hand(position, by_grid[position.turn]),
    }


def grid_view(rules: Rules, grid: Grid, moves: Collection[str] = ()) -> GridView:
    """Return one grid as plain data, with the moves that its cards offer."""
    parts = _score_parts(rules, grid)
    return {
        "slots": _slots(rules, grid, parts, moves),
        "columns": [_column(rules, grid, part) for part in parts[: rules.columns]],
        "rings": [_ring(part, at < rules.columns) for at, part in enumerate(parts) if part.matched],
    }


def card_view(card: Card) -> CardView:
    """Return a card as js/cards takes it, with the initial of its suit."""
    return {"rank": card.rank, "suit": _SUITS.get(card.suit)}


def unseen_view(position: Position) -> list[Unseen]:
    """Return the card counter."""
    return [
        {
            "kind": kind,
            "label": _symbols(kind),
            "said": cards_of(kind),
            "count": count,
            "of": position.rules.kind_counts[kind],
        }
        for kind, count in position.unseen.items()
    ]


def move_buttons(position: Position) -> list[MoveButton]:
    """Return the buttons for those of `pass`, `knock` and `golf` that are legal."""
    has_two_knocks = position.rules.ending == "call" and position.rules.last_turn
    knock = "Knock to pass" if has_two_knocks else "Knock"
    buttons = [
        MoveButton(move="pass", label="Turn up nothing", key="k", hint=_NO_FLIP),
        MoveButton(move="knock", label=knock, key="k", hint="Pass your turn."),
        call_button(position.rules),
    ]
    return [button for button in buttons if button["move"] in position.moves]


def call_button(rules: Rules) -> MoveButton:
    """Return the button that ends the hole."""
    if rules.last_turn:
        return MoveButton(move="golf", label="Knock to end", key="g", hint=_KNOCK_TO_END)
    return MoveButton(move="golf", label="Golf!", key="g", hint=_CALL)


def motions(event: Event) -> list[Motion]:
    """Return how the cards moved in a move."""
    slot = f"{event.grid}:{event.move.slot}"
    return {
        "draw": [("stock", "hand")],
        "take": [("pile", "hand")],
        "place": [("hand", slot), (slot, "pile")],
        "dump": [("hand", "pile")],
    }.get(event.move.action, [])


def deal_motions(rules: Rules) -> list[Motion]:
    """Return how the cards move in a deal, one card to each player in turn."""
    slots = [f"{grid}:{slot}" for slot in rules.slots for grid in range(rules.players)]
    return [("stock", place) for place in (*slots, "pile")]


def part_name(part: ScorePart) -> str:
    """Return what sort of part this is: "row", "set" and so on, or the name of `extra`."""
    return part.label.partition(" ")[0] if part.slots else part.label


def _score_parts(rules: Rules, grid: Grid, finished: bool = False) -> Sequence[ScorePart]:
    """Return the parts of a grid's score."""
    kinds = [slot.card and rules.kind(slot.card) for slot in grid]
    with suppress(RulesError):  # A user's function that fails must not keep the cards off the page.
        return rules.scoring.explain(kinds, finished)
    return rules.scoring.explain(kinds)


def _term(part: ScorePart) -> TermView:
    is_place = part_name(part) not in ("set", "pair")
    label = f"{part.label} matches" if part.matched and is_place else part.label
    return {"label": label, "points": part.points, "slots": list(part.slots)}


def _plus_or_minus(points: int) -> str:
    return f" {'−' if points < 0 else '+'} {abs(points)}"


def _default_names(position: Position) -> Sequence[str]:
    if position.players:
        return table_names(position.players)
    seats = range(position.rules.players)
    return distinct_names(["You" if seat == position.seat else "Opponent" for seat in seats])


def _offered(moves: Collection[str], *candidates: str) -> str | None:
    return next((move for move in candidates if move in moves), None)


def _symbols(kind: str) -> str:
    cards = SUIT_GROUPS.get(kind, [Card(kind)])
    return cards[0].rank + "".join(card.suit or "" for card in cards)


def _column(rules: Rules, grid: Grid, part: ScorePart) -> ColumnView:
    return {
        "label": rules.slots[part.slots[0]][0],
        "points": part.points if any(grid[at].card for at in part.slots) else None,
        "match": ("pair" if rules.rows == 2 else "trio") if part.matched else "",
    }


def _ring(part: ScorePart, is_column: bool) -> RingView:
    word, points = part_name(part), signed(part.points, 0)
    worth = counted(part.points, "point") if part.points else "matched"
    return {
        "slots": list(part.slots),
        "tag": "" if is_column else f"{word} {points}" if part.points else word,
        "said": f"{part.label}: {'cancelled' if part.cancelled else worth}",
        "is_set": word == "set",
    }


def _points_label(position: Position, grid: int) -> str:
    if is_scored(position):
        return "this hole"
    remembered = any(slot.card and not slot.face_up for slot in position.grids[grid])
    return "known" if remembered else "showing"


def _slots(
    rules: Rules, grid: Grid, parts: Sequence[ScorePart], moves: Collection[str]
) -> list[SlotView]:
    wild_ranks = {
        at: rank
        for part in parts
        for at, rank in zip(part.slots, part.ranks, strict=False)
        if (card := grid[at].card) and rules.kind(card) in rules.wild
    }
    return [
        {
            "slot": name,
            "card": card_view(slot.card) if slot.card else None,
            "lies": "up" if slot.face_up else "remembered" if slot.card else "down",
            "stands_for": wild_ranks.get(at),
            "move": _offered(moves, f"place {name}", f"flip {name}", f"peek {name}"),
        }
        for at, (name, slot) in enumerate(zip(rules.slots, grid, strict=True))
    ]


def _hand(position: Position, holder: str) -> HandView | None:
    if position.stage not in ("drawn", "taken"):
        return None
    label = "You hold" if is_you(holder) else f"{holder} holds"
    return {"card": card_view(position.hand) if position.hand else None, "label": label}
