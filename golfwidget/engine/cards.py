"""Cards, grids and piles, and their notation: written one way, read however people type it."""

import re
from collections.abc import Iterable, Sequence
from enum import Enum
from numbers import Real
from typing import Final, NamedTuple, TypeAlias

from golfwidget.engine.arguments import as_int, items, lowercased, quoted
from golfwidget.engine.errors import NotationError

JOKER: Final = "JK"
ONE_EYED_JACKS: Final = "one-eyed jacks"

RANKS: Final = (JOKER, "K", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q")
"""The ordinary ranks, from the best card to the worst at the usual values."""

MAX_VALUE: Final = 25

ALL_RANKS: Final = (JOKER, "K", "A", *map(str, range(-MAX_VALUE, MAX_VALUE + 1)), "J", "Q")
"""The ranks of any deck, in the same order. A number card's rank is its number."""

KINDS: Final = (*RANKS, ONE_EYED_JACKS)
"""All that can be wild. A kind is a rank, or some suits of a rank that rules treat apart."""

SUITS: Final = {"♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs"}
RANK_NAMES: Final = {JOKER: "joker", "K": "king", "A": "ace", "J": "jack", "Q": "queen"}


class Card(NamedTuple):
    """A playing card. Jokers and number cards have no suit, and a typed card need not have one.

    >>> card = Card("K", "♠")
    >>> str(card), card.name
    ('K♠', 'king of spades')
    """

    rank: str
    suit: str | None = None

    @property
    def name(self) -> str:
        """The card as it is said aloud."""
        rank = RANK_NAMES.get(self.rank, self.rank.replace("-", "−"))
        return f"{rank} of {SUITS[self.suit]}" if self.suit else rank

    def may_be(self, other: "Card") -> bool:
        """Whether two cards can be the same one, since a card without a suit may have any."""
        return self == other or (self.rank == other.rank and None in (self.suit, other.suit))

    def __str__(self) -> str:
        return self.rank + (self.suit or "")


GONE: Final = Card(".")
"""What a slot holds once its column has left the grid. It counts 0, and is in no deck."""


def take_cards(pack: list[Card], cards: Iterable[Card]) -> dict[int, Card]:
    """Take cards out of a pack, as far as it has them. The keys are their places in `cards`."""
    taken = {}
    for at, card in sorted(enumerate(cards), key=lambda pair: pair[1].suit is None):
        if found := card if card.suit and card in pack else next(filter(card.may_be, pack), None):
            pack.remove(found)
            taken[at] = found
    return taken


def rank_name(card: Card | None) -> str:
    """Return a card's rank as it is said aloud."""
    return Card(card.rank).name if card else "card"


SUIT_GROUPS: Final = {
    ONE_EYED_JACKS: (Card("J", "♥"), Card("J", "♠")),
    "red kings": (Card("K", "♥"), Card("K", "♦")),
    "black kings": (Card("K", "♠"), Card("K", "♣")),
} | {
    rank + name[0].upper(): (Card(rank, suit),)
    for rank in RANKS[1:]
    for suit, name in SUITS.items()
}
"""The cards that can have a value apart from their rank's, by name. A later one overrides."""


class Seen(Enum):
    """Who knows a card in a grid. All but the first lie face down."""

    FACE_UP = "face up"
    BY_ALL = "by all"
    BY_OWNER = "by its owner"
    BY_NOBODY = "by nobody"

    __hash__ = object.__hash__  # Enum's own hash is slow, and every view hashes many of these.

    @property
    def is_public(self) -> bool:
        """Whether every player knows the card."""
        return self is Seen.FACE_UP or self is Seen.BY_ALL


_FACE_UP: Final = Seen.FACE_UP  # Looking up an enum's member is slow.


class Slot(NamedTuple):
    """One place in a grid. In a player's view, `card` is None unless that player knows it."""

    card: Card | None
    seen: Seen

    @property
    def rank(self) -> str | None:
        """The card's rank, if it is known."""
        return self.card.rank if self.card else None

    @property
    def suit(self) -> str | None:
        """The card's suit, if it is known."""
        return self.card.suit if self.card else None

    @property
    def face_up(self) -> bool:
        """Whether the card is showing."""
        return self.seen is _FACE_UP

    @property
    def is_gone(self) -> bool:
        """Whether the slot's column has left the grid. It then counts as face up."""
        return self == GONE_SLOT

    def __str__(self) -> str:
        if self.card is None:
            return "*" if self.seen is Seen.BY_OWNER else "?"
        if self.seen is Seen.BY_OWNER:
            return f"({self.card})"
        return f"[{self.card}]" if self.seen is Seen.BY_ALL else str(self.card)


Grid = tuple[Slot, ...]
"""A player's slots in reading order."""

UNSEEN_SLOT: Final = Slot(None, Seen.BY_NOBODY)
SECRET_SLOT: Final = Slot(None, Seen.BY_OWNER)
GONE_SLOT: Final = Slot(GONE, Seen.FACE_UP)


def cards_in(slots: Iterable[Slot]) -> list[Card]:
    """Return the known cards that lie in some slots."""
    return [slot.card for slot in slots if slot.card and slot != GONE_SLOT]


CardLike: TypeAlias = Card | Slot | str | int
"""A card as users give it, such as `"JH"`, `"jack of hearts"` or `7`."""

CardsLike: TypeAlias = CardLike | Iterable["CardsLike | None"]
"""A grid or a pile as users give it: text such as `"K 5 ? / ? 5 ?"`, a list, or a list of rows."""

NUMBER_WORDS = "two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_RANK_WORDS = {
    **{rank.lower(): rank for rank in ALL_RANKS},
    **{name: rank for rank, name in RANK_NAMES.items()},
    **{word: str(number) for number, word in enumerate(NUMBER_WORDS, start=2)},
    "t": "10",
    "deuce": "2",
    "🃏": JOKER,
}
_SUIT_WORDS = {
    word: suit
    for (suit, name), outline in zip(SUITS.items(), "♤♡♢♧", strict=True)
    for word in (suit, outline, name, name[:-1], name[0])
} | {"❤": "♥"}


def _any_of(words: Iterable[str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


_CARD = re.compile(
    rf"(?P<rank>{_any_of(_RANK_WORDS)})(?: ?(?:of )?(?P<suit>{_any_of(_SUIT_WORDS)}))?(?!\w)"
)
_WORD = re.compile(rf"\([^()]*\)|\[[^\[\]]*\]|[?*]|{_CARD.pattern}(?=[ ?*(\[]|$)|[^ ]+")
_ROW_BREAK = re.compile("[/|;\n\r\v\f\x85\u2028\u2029\u2044\u2215]")
_MARKS = {"?": UNSEEN_SLOT, "*": SECRET_SLOT, ".": GONE_SLOT}
_BRACKETS = {"()": Seen.BY_OWNER, "[]": Seen.BY_ALL}


def read_rank(value: object) -> str:
    """Read a rank, in the singular or the plural.

    >>> read_rank("Jacks"), read_rank(2), read_rank("t")
    ('J', '2', '10')
    """
    word = _text(value)
    for singular in (word, word.removesuffix("'s"), word.removesuffix("es")):
        if singular in _RANK_WORDS:
            return _RANK_WORDS[singular]
    # "JS" is the jack of spades, so a single letter has no plural.
    if word.endswith("s") and word[:-1] in _RANK_WORDS and not re.fullmatch("[a-z]s", word):
        return _RANK_WORDS[word[:-1]]
    raise NotationError(f"{quoted(value)} is not a rank. Write A, 2 to 10, J, Q, K or JK.")


def read_card(value: object) -> Card:
    """Read one known card.

    >>> str(read_card("jack of hearts")), str(read_card("Td"))
    ('J♥', '10♦')
    """
    match = _CARD.fullmatch(_text(value))
    if match is None:
        raise NotationError(
            f"{quoted(value)} is not a card. Write A, 2 to 10, J, Q, K or JK for a joker, "
            "with a suit if you like (JH or J♥), and a space between cards. "
            "In a deck of number cards, write the number. A face-down card in a grid is ?, "
            "and a slot whose column has left is a full stop."
        )
    card = Card(_RANK_WORDS[match["rank"]], _SUIT_WORDS.get(match["suit"]))
    if card.suit and card.rank not in RANKS[1:]:
        what = "a joker" if card.rank == JOKER else "a number card"
        raise NotationError(
            f"{quoted(value)} is not a card: {what} has no suit. Write {card.rank}."
        )
    return card


def read_slot(value: object) -> Slot:
    """Read a card that lies in a grid: `7`, `(7)`, `[7]`, `?`, `*` or `.`."""
    if isinstance(value, Slot):
        value = str(value)
    word = "?" if value is None else _text(value)
    if word in _MARKS:
        return _MARKS[word]
    if seen := _BRACKETS.get(word[:1] + word[-1:]):
        return Slot(read_card(word[1:-1]), seen)
    return Slot(read_card(value), Seen.FACE_UP)


def read_pile(value: object) -> tuple[Card, ...]:
    """Read cards that are listed from the bottom of a pile to its top."""
    if value is None:
        return ()
    return tuple(read_card(word) for row in _rows(value) for word in row)


def read_grid(value: object, rows: int, columns: int) -> Grid:
    """Read a grid: rows from the top, or all of its cards in reading order.

    >>> write_grid(read_grid(["king, 5, ?", "? (t) ?"], rows=2, columns=3), columns=3)
    'K 5 ? / ? (10) ?'
    """
    lines = [[read_slot(word) for word in row] for row in _rows(value)]
    slots = tuple(slot for line in lines for slot in line)
    if len(lines) == 1 and len(slots) == rows * columns:
        return slots
    if len(lines) != rows:
        raise NotationError(
            f"{quoted(value)} has {len(slots)} card(s) in {len(lines)} row(s), but a grid has "
            f"{rows} rows of {columns}, with / between the rows."
        )
    for number, line in enumerate(lines, start=1):
        if len(line) != columns:
            raise NotationError(
                f"Row {number} ({quoted(write_cards(line))}) has {len(line)} card(s), "
                f"but each row needs {columns}."
            )
    return slots


def is_cards(text: str) -> bool:
    """Whether text starts as a grid or a row does, whatever may be wrong with the rest."""
    return bool(re.match(rf"[(\[]? ?(?:[?*.]|{_CARD.pattern})", lowercased(text)))


def write_cards(cards: Iterable[Card | Slot]) -> str:
    """Write a pile or a row."""
    return " ".join(map(str, cards))


def write_grid(grid: Sequence[Card | Slot], columns: int) -> str:
    """Write a grid, rows from the top."""
    return " / ".join(write_cards(grid[at : at + columns]) for at in range(0, len(grid), columns))


def _text(value: object) -> str:
    if (number := as_int(value)) is not None:
        return quoted(number)
    if isinstance(value, str | Card | Slot):
        return " ".join(lowercased(str(value)).split())
    raise NotationError(f"{quoted(value)} is not a card. Write cards as text, such as 'K' or '7'.")


def _is_single(value: object) -> bool:
    return value is None or isinstance(value, Real | Card | Slot)


def _text_rows(text: str) -> list[list[object]]:
    lines = (
        " ".join(line.replace(",", " ").split()) for line in _ROW_BREAK.split(lowercased(text))
    )
    return [[word[0].upper() for word in _WORD.finditer(line)] for line in lines if line]


def _row(value: object) -> list[object]:
    if isinstance(value, str):
        return [word for row in _text_rows(value) for word in row]
    return [value] if _is_single(value) else items("A row of cards", value, NotationError)


def _rows(value: object) -> list[list[object]]:
    """Split text, a list of cards or a list of rows into rows of unread cards."""
    if isinstance(value, str):
        return _text_rows(value)
    parts = [value] if _is_single(value) else items("Cards", value, NotationError)
    rows = [row for part in parts if (row := _row(part))]
    return [[row[0] for row in rows]] if all(len(row) == 1 for row in rows) else rows
