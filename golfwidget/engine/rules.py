"""The rules of one game of Golf, as a value."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Final, Literal

from golfwidget.engine.arguments import shown
from golfwidget.engine.cards import (
    JOKER,
    KINDS,
    ONE_EYED_JACKS,
    ONE_EYED_SUITS,
    RANKS,
    SUITS,
    Card,
    Grid,
)
from golfwidget.engine.errors import NotationError, PositionError, RulesError
from golfwidget.engine.notation import read_card, read_grid
from golfwidget.engine.rule_fields import (
    BASE_VALUES,
    CARD_GOLF,
    CLASSIC,
    MAX_ROUNDS,
    changed_fields,
)
from golfwidget.engine.scoring import Scoring

MIN_STOCK: Final = 12
CUSTOMARY_ROUNDS: Final = 9
GRID_SHARE_PERCENT: Final = 40


@dataclass(frozen=True, init=False, repr=False)
class Rules:
    """An immutable, hashable set of rules. Start from a preset and change what differs.

    >>> rules = Rules.card_golf(columns=4, modifier="twos").replace(columns=3)
    >>> rules.score("K 5 7 / K 3 9")
    24
    >>> rules
    gw.Rules.card_golf(jokers=0, values={'2': -2})
    """

    players: int
    rows: int
    columns: int
    decks: int | None
    jokers: int
    values: Mapping[str, int]
    pairs: bool
    negative_pairs_keep: bool
    wild: tuple[str, ...]
    opening: Literal["dealt", "choose", "peek"]
    opening_cards: int
    face_up: bool
    forced_flip: bool
    knock: bool
    ending: Literal["all_up", "rounds", "call"]
    rounds: int | None
    last_turn: bool
    finisher_penalty: int
    holes: int
    play_to: int | None

    def __init__(self, /, **changes: object) -> None:
        vars(self).update(changed_fields(CARD_GOLF, changes))
        self._refuse_clashes()

    @classmethod
    def card_golf(cls, /, **changes: object) -> Rules:
        """Card Golf: six cards played in the open, where a column pair scores 0."""
        return cls(**changes)

    @classmethod
    def classic(cls, /, **changes: object) -> Rules:
        """Classic Golf: four face-down cards, and one look at two of them."""
        return cls(**changed_fields(CLASSIC, changes))

    def replace(self, /, **changes: object) -> Rules:
        """Return these rules with some fields changed; `values` merges into those in force."""
        return Rules(**changed_fields(self.as_dict(), changes))

    def as_dict(self) -> dict[str, Any]:
        """Return every field as plain data, such that `Rules(**rules.as_dict()) == rules`."""
        fields = {name: getattr(self, name) for name in CARD_GOLF}
        return {**fields, "values": dict(self.values), "wild": list(self.wild)}

    @cached_property
    def slots(self) -> tuple[str, ...]:
        """The slots' names in reading order: A1, B1 and so on."""
        letters = "ABCDE"[: self.columns]
        return tuple(f"{letter}{row + 1}" for row in range(self.rows) for letter in letters)

    @cached_property
    def deck_count(self) -> int:
        """How many decks are shuffled together."""
        if self.decks is not None:
            return self.decks
        if len(self.slots) == 4:
            return 1
        dealt = self.players * len(self.slots)
        return -(-dealt * 100 // (GRID_SHARE_PERCENT * (52 + self.jokers)))

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        """Every card in play."""
        suited = tuple(Card(rank, suit) for rank in RANKS[1:] for suit in SUITS)
        return ((Card(JOKER),) * self.jokers + suited) * self.deck_count

    @property
    def round_limit(self) -> int:
        """The most turns that a player has in a hole."""
        return self.rounds or (CUSTOMARY_ROUNDS if self.ending == "rounds" else MAX_ROUNDS)

    @property
    def has_private_cards(self) -> bool:
        """Whether a player can know a card in their grid that the others do not."""
        return not self.face_up or (self.opening == "peek" and self.opening_cards > 0)

    def dump_forces_flip(self, grid: Grid) -> bool:
        """Whether this grid's owner must flip after a dump; a last face-down card is exempt."""
        return self.forced_flip and sum(not slot.face_up for slot in grid) > 1

    def kind(self, card: Card) -> str:
        """Return what a card counts as: its rank, or `"one-eyed jacks"` where those are wild."""
        if card.rank == "J" and card.suit in ONE_EYED_SUITS and ONE_EYED_JACKS in self.wild:
            return ONE_EYED_JACKS
        return card.rank

    def value(self, card: object) -> int:
        """Return what a card counts when it is neither wild nor paired."""
        rank = read_card(card).rank
        return self.values.get(rank, BASE_VALUES[rank])

    def score(self, grid: object) -> int:
        """Return the score of a grid whose cards are all known."""
        slots = read_grid(grid, self.rows, self.columns)
        cards = [slot.card for slot in slots if slot.card]
        for name, slot in zip(self.slots, slots, strict=True):
            if slot.card is None:
                raise PositionError(f"The card in {name} is unknown; a score needs every card.")
        self.check_cards(cards)
        return self.scoring.grid([self.kind(card) for card in cards])

    def check_cards(self, cards: Iterable[Card]) -> None:
        """Refuse cards that cannot all come from these rules' decks."""
        counts = Counter(cards)
        if ONE_EYED_JACKS in self.wild and Card("J") in counts:
            raise NotationError(
                "One-eyed jacks are wild, so the card J needs its suit: JH or JS if it is wild, "
                "JD or JC if not."
            )
        if not self.jokers and Card(JOKER) in counts:
            raise PositionError("These rules have no jokers, so the card JK cannot appear.")
        ranks = Counter(Card(card.rank) for card in counts.elements())
        for card, count in (ranks | counts).items():
            copies = self.jokers if card.rank == JOKER else 1 if card.suit else len(SUITS)
            if count > copies * self.deck_count:
                raise PositionError(
                    f"The card {card} ({card.name}) appears {count} times, but there are only "
                    f"{copies * self.deck_count} in {self.deck_count} deck(s)."
                )

    @cached_property
    def kind_counts(self) -> Mapping[str, int]:
        """How many cards of each kind are in play."""
        counts = Counter(map(self.kind, self.deck))
        return {kind: counts[kind] for kind in KINDS if kind in counts}

    @cached_property
    def scoring(self) -> Scoring:
        """Scores columns and grids of card kinds."""
        natural = {kind: self.value(kind) for kind in self.kind_counts if kind not in self.wild}
        return Scoring(natural, self.columns, self.pairs, self.negative_pairs_keep)

    def _refuse_clashes(self) -> None:
        if self.rows == 3 and self.columns != 3:
            raise RulesError(f"With rows=3 the grid is 3 x 3: set columns=3, not {self.columns}.")
        if self.opening_cards >= len(self.slots):
            raise RulesError(
                f"opening_cards must be from 0 to {len(self.slots) - 1} with "
                f"{len(self.slots)} cards in a grid, not {self.opening_cards}."
            )
        if not self.face_up and self.ending == "all_up":
            raise RulesError(
                "With face_up=False no grid would ever be all face up: "
                "change ending='all_up' to 'rounds' or 'call'."
            )
        if not self.face_up and self.forced_flip:
            raise RulesError("forced_flip needs placed cards to lie face up: set face_up=True.")
        if set(RANKS[1:]) <= set(self.wild):
            raise RulesError("All ranks are wild: leave at least one for wild cards to stand for.")
        if len(self.deck) - self.players * len(self.slots) - 1 < MIN_STOCK:
            raise RulesError(
                f"With decks={self.decks}, {self.players} grids of {len(self.slots)} cards leave "
                f"fewer than {MIN_STOCK} in the stock. Use more decks, or decks=None."
            )

    def __reduce__(self) -> tuple[partial[Rules], tuple[()]]:
        return partial(Rules, **self.as_dict()), ()

    def __repr__(self) -> str:
        fields = self.as_dict()

        def call(name: str, preset: Mapping[str, Any]) -> str:
            changed = {key for key in fields if getattr(self, key) != preset[key]}
            if self.play_to is not None:
                changed.add("holes")  # play_to alone would set it
            arguments = ", ".join(f"{key}={fields[key]!r}" for key in fields if key in changed)
            return f"gw.Rules.{name}({arguments})"

        return min(call("card_golf", CARD_GOLF), call("classic", CLASSIC), key=len)


def check_rules(rules: object) -> Rules:
    """Refuse anything but a `Rules` value."""
    if not isinstance(rules, Rules):
        raise RulesError(f"Expected rules, such as gw.Rules.card_golf(), not {shown(rules)}.")
    return rules
