"""Cards, and what is known of one that lies in a grid."""

from enum import Enum
from typing import Final, NamedTuple

JOKER: Final = "JK"
ONE_EYED_JACKS: Final = "one-eyed jacks"

RANKS: Final = (JOKER, "K", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q")
"""Every rank, from the best card to the worst at the usual values."""

KINDS: Final = (*RANKS, ONE_EYED_JACKS)
"""What can be wild. `Rules.kinds` has what one set of rules tells apart."""

SUITS: Final = {"♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs"}
RANK_NAMES: Final = {JOKER: "joker", "K": "king", "A": "ace", "J": "jack", "Q": "queen"}


class Card(NamedTuple):
    """A playing card. Jokers have no suit, and a typed card need not have one.

    >>> card = Card("K", "♠")
    >>> str(card), card.name
    ('K♠', 'king of spades')
    """

    rank: str
    suit: str | None = None

    @property
    def name(self) -> str:
        """The card as it is said aloud."""
        rank = RANK_NAMES.get(self.rank, self.rank)
        return f"{rank} of {SUITS[self.suit]}" if self.suit else rank

    def __str__(self) -> str:
        return self.rank + (self.suit or "")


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

    __hash__ = object.__hash__  # Enum's own is written in Python, and every view needs many

    @property
    def is_public(self) -> bool:
        """Whether every player knows the card."""
        return self is Seen.FACE_UP or self is Seen.BY_ALL


_FACE_UP: Final = Seen.FACE_UP  # Looking a member up takes longer than the rest of `face_up`.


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
