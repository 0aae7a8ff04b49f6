"""A deck to deal from in experiments."""

from __future__ import annotations

from random import Random

from golfwidget.engine.arguments import whole_number
from golfwidget.engine.cards import Card
from golfwidget.engine.errors import ArgumentError
from golfwidget.engine.game import read_seed
from golfwidget.engine.notation import read_pile
from golfwidget.engine.position import Position
from golfwidget.engine.rules import Rules


class Deck:
    """Shuffled cards: the usual 52, those of some rules, a position's unseen ones, or a list.

    >>> deck = Deck("K Q 7", seed=1)
    >>> sorted(card.rank for card in deck.deal(3)), len(deck)
    (['7', 'K', 'Q'], 0)

    Attributes:
        cards: every card, dealt or not.
        random: the deck's `random.Random`, for chance that needs no cards.
    """

    def __init__(self, cards: object = None, seed: object = None) -> None:
        self.cards = _read_cards(cards)
        self.random = Random(read_seed(seed))
        self._order = list(self.cards)
        self._left = len(self.cards)

    def deal(self, count: int) -> list[Card]:
        """Deal cards, which stay out of the deck until it is shuffled."""
        if type(count) is not int or not 0 <= count <= self._left:
            count = whole_number("The number of cards to deal", count, 0, self._left)
        order, hand = self._order, []
        # Shuffling only the cards that are dealt is what makes 10,000 trials quick.
        for last in range(self._left - 1, self._left - 1 - count, -1):
            pick = self.random.randrange(last + 1)
            order[pick], order[last] = order[last], order[pick]
            hand.append(order[last])
        self._left -= count
        return hand

    def draw(self) -> Card:
        """Deal one card."""
        if not self._left:
            raise ArgumentError("The deck is empty. Put the cards back with deck.shuffle().")
        return self.deal(1)[0]

    def shuffle(self) -> None:
        """Put every card back."""
        self._left = len(self.cards)

    def __len__(self) -> int:
        return self._left

    def __repr__(self) -> str:
        return f"<Deck: {self._left} of {len(self.cards)} cards left>"


def unseen_cards(position: Position) -> list[Card]:
    """List the cards that a position's viewer has not seen. A typed K stands for any one king."""
    cards = list(position.rules.deck)
    for known in sorted(position.known_cards(), key=lambda card: card.suit is None):
        same_rank = (card for card in cards if card.rank == known.rank)
        cards.remove(known if known.suit else next(same_rank))
    return cards


def _read_cards(source: object) -> tuple[Card, ...]:
    if source is None:
        return Rules.classic().deck
    if isinstance(source, Rules):
        return source.deck
    return tuple(unseen_cards(source)) if isinstance(source, Position) else read_pile(source)
