"""A position as plain data, which js/board draws for the table, review, puzzle and editor."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple, TypeAlias, TypedDict

from golfwidget.display.numbers import signed
from golfwidget.engine.cards import SUIT_GROUPS, Card, Grid, Slot
from golfwidget.engine.errors import RulesError
from golfwidget.engine.moves import Event
from golfwidget.engine.players import distinct_names
from golfwidget.engine.position import Position
from golfwidget.engine.rules import Rules
from golfwidget.engine.scoring import ScorePart
from golfwidget.widgets.wording import cards_of, is_you, table_names, whole

Suit: TypeAlias = Literal["S", "H", "D", "C"]
Motion: TypeAlias = tuple[str, str]
"""Where a card moves from and to: "stock", "pile", "hand", or a grid and slot like "0:B2"."""

_SUITS: dict[str | None, Suit] = {"♠": "S", "♥": "H", "♦": "D", "♣": "C"}


class CardView(TypedDict):
    """A card. Jokers and number cards have no suit, and a typed card need not have one."""

    rank: str
    suit: Suit | None
    is_number: bool
    name: str  # for a screen reader


class SlotView(TypedDict):
    """A place in a grid."""

    slot: str
    card: CardView | None  # None for a face-down card that the viewer is not being shown
    lies: Literal["up", "down", "peeked", "remembered", "gone"]
    stands_for: str | None  # the rank that a wild card was scored as
    move: str | None  # the move that a click makes, if there is a legal one


class PartView(TypedDict):
    """One term of a score: a column, another match, a set, or what the end of the hole adds."""

    label: str
    points: int | None  # None while none of its cards is known, and for a column that has left
    slots: list[int]
    match: str  # a word for its cards if they match, such as "pair", "row" or "set"


class MomentView(TypedDict):
    """A word or two that is shown briefly over a player's cards, such as "Pair!"."""

    text: str
    tone: Literal["match", "ending", "penalty", "win"]
    slots: list[int]  # the cards that it is about; none for the whole grid


class GridView(TypedDict):
    """A player's cards, and what they make."""

    slots: list[SlotView]
    parts: list[PartView]  # The columns come first.


class SeatView(GridView):
    """A player and their grid."""

    seat: int
    name: str
    to_move: bool
    won: bool
    points: int | None  # None while none of the cards is known
    points_label: str
    sum: str  # how the score adds up, once the hole is over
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
    def finish(self) -> dict[str, int]:
        """`for_finishing` as up to two steps, such as "×2" and "+5", with what each adds."""
        added = min(self.for_finishing, self.rules.finisher_penalty)
        steps = {
            f"×{self.rules.finisher_times}": self.for_finishing - added,
            signed(added, 0): added,
        }
        return {step: points for step, points in steps.items() if points}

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
        for step, points in self.finish.items():
            if step.startswith("×"):
                text = f"({text}) × {self.rules.finisher_times}"
            else:
                text += f"{_plus_or_minus(points)} {'bonus' if points < 0 else 'penalty'}"
        return f"{text} = {whole(self.total)}"


def is_scored(position: Position) -> bool:
    """Whether the hole is over with every card shown, as it may not be in a game from notes."""
    return position.hole_over and all(slot.card for grid in position.grids for slot in grid)


def grid_scores(position: Position) -> list[GridScore]:
    """Return each grid's score: that of its known cards, until the hole is over."""
    rules = position.rules
    parts = [score_parts(rules, grid, is_scored(position)) for grid in position.grids]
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
    rules, is_over = position.rules, is_scored(position)
    names = names or _default_names(position)
    moves = position.moves if playable else []
    scores = grid_scores(position)
    seats: list[SeatView] = []
    for at, (grid, score) in enumerate(zip(position.grids, scores, strict=True)):
        seat = (position.seat + at) % rules.players
        remembers = any(slot.card and not slot.face_up for slot in grid)
        seats.append(
            SeatView(
                **grid_view(grid, score, moves if at == 0 else ()),
                seat=seat,
                name=names[seat],
                to_move=at == position.turn and not position.hole_over,
                won=is_over and score.total == min(each.total for each in scores),
                points=score.total if any(slot.card for slot in grid) else None,
                points_label="this hole" if is_over else "known" if remembers else "showing",
                sum=str(score) if is_over else "",
                note="",
                moment=None,
            )
        )
    pile = [card_view(card, bool(rules.cards)) for card in position.pile]
    return {
        "rows": rules.rows,
        "columns": rules.columns,
        "seats": seats,
        "stock": {"count": position.stock_size, "move": _offered(moves, "draw")},
        "pile": {"cards": pile, "move": _offered(moves, "take", "dump")},
        "hand": _hand(position, seats[position.turn]["name"]),
    }


def grid_view(grid: Grid, score: GridScore, moves: Collection[str] = ()) -> GridView:
    """Return one grid as plain data, with the moves that its cards offer."""
    rules = score.rules
    wild_ranks = {
        at: rank
        for part in score.parts
        for at, rank in zip(part.slots, part.ranks, strict=False)
        if (card := grid[at].card) and rules.kind(card) in rules.wild
    }
    slots = [
        SlotView(
            slot=name,
            card=card_view(slot.card, bool(rules.cards))
            if slot.card and not slot.is_gone
            else None,
            lies=_lies(slot),
            stands_for=wild_ranks.get(at),
            move=_offered(moves, f"place {name}", f"flip {name}", f"peek {name}"),
        )
        for at, (name, slot) in enumerate(zip(rules.slots, grid, strict=True))
    ]
    finish = [
        PartView(label=f"{step} for ending the hole", points=points, slots=[], match="")
        for step, points in score.finish.items()
    ]
    return {"slots": slots, "parts": [_part(grid, part) for part in score.parts] + finish}


def card_view(card: Card, is_number: bool = False) -> CardView:
    """Return a card as js/cards takes it. A 7 is drawn another way in a deck of numbers."""
    suit = _SUITS.get(card.suit)
    return {"rank": card.rank, "suit": suit, "is_number": is_number, "name": card.name}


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
        MoveButton(move="pass", label="Turn up nothing", key="k", hint="End your turn."),
        MoveButton(move="knock", label=knock, key="k", hint="Pass your turn."),
        call_button(position.rules),
    ]
    return [button for button in buttons if button["move"] in position.moves]


def call_button(rules: Rules) -> MoveButton:
    """Return the button that ends the hole."""
    if rules.last_turn:
        hint = "Everyone else has one more turn, and then the hole ends."
        return MoveButton(move="golf", label="Knock to end", key="g", hint=hint)
    hint = "Calling golf ends the hole at once, and shows every card."
    return MoveButton(move="golf", label="Golf!", key="g", hint=hint)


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


def score_parts(rules: Rules, grid: Grid, finished: bool = False) -> Sequence[ScorePart]:
    """Return the parts of a grid's score, as far as its cards are known."""
    kinds = [slot.card and rules.kind(slot.card) for slot in grid]
    with suppress(RulesError):  # A user's function that fails must not keep the cards off the page.
        return rules.scoring.explain(kinds, finished)
    return rules.scoring.explain(kinds)


def _part(grid: Grid, part: ScorePart) -> PartView:
    slots, name = [grid[at] for at in part.slots], part_name(part)
    view = PartView(label=part.label, points=part.points, slots=list(part.slots), match="")
    if any(slot.is_gone for slot in slots):
        return view | {"label": f"{part.label} has left", "points": None}
    if part.matched:
        match = name if name != "column" else "pair" if len(slots) == 2 else "trio"
        label = part.label if name in ("set", "pair") else f"{part.label} matches"
        return view | {"label": label, "match": match}
    return view | {"points": None} if slots and not any(slot.card for slot in slots) else view


def _lies(slot: Slot) -> Literal["up", "down", "remembered", "gone"]:
    if slot.face_up:
        return "gone" if slot.is_gone else "up"
    return "remembered" if slot.card else "down"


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
    return cards[0].rank.replace("-", "−") + "".join(card.suit or "" for card in cards)


def _hand(position: Position, holder: str) -> HandView | None:
    if position.stage not in ("drawn", "taken"):
        return None
    label = "You hold" if is_you(holder) else f"{holder} holds"
    card = position.hand and card_view(position.hand, bool(position.rules.cards))
    return {"card": card, "label": label}
