"""The rules of one game of Golf, as a value."""

from __future__ import annotations

import inspect
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from itertools import chain
from typing import Any, Concatenate, Final, ParamSpec, TypeVar

from golfwidget.engine.arguments import listed, quoted
from golfwidget.engine.cards import (
    GONE,
    JOKER,
    KINDS,
    ONE_EYED_JACKS,
    RANKS,
    SUIT_GROUPS,
    SUITS,
    Card,
    CardLike,
    CardsLike,
    Grid,
    Slot,
    cards_in,
    read_card,
    read_grid,
)
from golfwidget.engine.errors import NotationError, PositionError, RulesError
from golfwidget.engine.rule_fields import (
    BASE_VALUES,
    CARD_GOLF,
    FIELDS,
    MAX_CARDS,
    MAX_COPIES,
    MAX_DECKS,
    MAX_ROUNDS,
    MAX_SLOTS,
    MAX_SUIT_GROUPS,
    SHORTHANDS,
    FrozenPoints,
    RuleFields,
    changed_fields,
    extra_name,
    made_of_rules,
)
from golfwidget.engine.scoring import COLUMN_LETTERS, ScorePart, Scoring

MIN_STOCK: Final = 12
CUSTOMARY_ROUNDS: Final = 9
GRID_SHARE_PERCENT: Final = 40  # By default there are enough decks that the grids hold no more.

CLASSIC: Final[Mapping[str, Any]] = {
    **CARD_GOLF,
    "players": 4,
    "columns": 2,
    "jokers": 0,
    "pairs": False,
    "opening": "peek",
    "face_up": False,
    "knock": True,
    "ending": "rounds",
    "last_turn": False,
    "holes": 1,
}
_NEED_A_FINISHER: Final = ("last_turn", *(name for name in FIELDS if name.startswith("finisher")))
# What a field needs of the others. Under these a column scores 0 whether or not it has left, and
# nobody is ever to move with an empty grid.
_NEEDS: Final[Mapping[str, Mapping[str, object]]] = {
    "cards": {"jokers": 0, "values": {}},
    "clear": {
        "pairs": True,
        "matches": ["columns"],
        "negative_pairs_keep": False,
        "pair_values": {},
        "sets": {},
        "extra": None,
        "wild": [],
        "ending": "all_up",
    },
}
_LEAST_DOWN_TO_FLIP: Final = {"may": 1, "must": 2, "always": 1}
_KEYWORDS_HELP: Final = "".join(
    [
        "\n\nKeywords:\n",
        *(f"    {name}: {rule.help}\n" for name, rule in FIELDS.items()),
        "    forced_flip: True is short for flip='must', and False for flip='never'.\n",
        "    modifier: 'jokers' or 'twos', for which of them count −2.",
    ]
)

Keywords = ParamSpec("Keywords")
First = TypeVar("First")
Result = TypeVar("Result")


class _Unchanged:
    def __repr__(self) -> str:
        return "<unchanged>"


def _takes(
    _fields: Callable[Keywords, object], preset: Mapping[str, object]
) -> Callable[
    [Callable[Concatenate[First, ...], Result]], Callable[Concatenate[First, Keywords], Result]
]:
    """Show a method's `**changes` as the fields, to type checkers and to Shift+Tab.

    Writing the keywords out would declare each field four more times.
    """

    def sign(method: Callable[..., Result]) -> Callable[..., Result]:
        first, _ = inspect.signature(method).parameters.values()
        keywords = [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default)
            for name, default in {**preset, **SHORTHANDS}.items()
        ]
        vars(method)["__signature__"] = inspect.Signature([first, *keywords])
        method.__doc__ = inspect.cleandoc(method.__doc__ or "") + _KEYWORDS_HELP
        return method

    return sign


@made_of_rules
class Rules(RuleFields):
    """An immutable, hashable set of rules. Start from a preset and change what differs.

    >>> rules = Rules.card_golf(columns=4, modifier="twos").replace(columns=3)
    >>> rules.score("K 5 7 / K 3 9")
    24
    >>> rules
    gw.Rules.card_golf(jokers=0, values={'2': -2})
    """

    @_takes(RuleFields, CARD_GOLF)
    def __init__(self, /, **changes: object) -> None:
        """Card Golf with these fields. Stored rules come this way, so one may have no effect."""
        _fill(self, CARD_GOLF, changes)

    def __init_subclass__(cls, **keywords: object) -> None:
        super().__init_subclass__(**keywords)
        if cls.score is not Rules.score:
            warnings.warn(
                f"{cls.__name__}.score is not used by games, bots or experiments. To change how "
                "grids score, pass a function of the grid: gw.Rules.card_golf(extra=my_rule).",
                stacklevel=2,
            )

    @classmethod
    @_takes(RuleFields, CARD_GOLF)
    def card_golf(cls, /, **changes: object) -> Rules:
        """Card Golf: six cards played in the open, where a column pair scores 0."""
        return _checked_change(cls, CARD_GOLF, changes)

    @classmethod
    @_takes(RuleFields, CLASSIC)
    def classic(cls, /, **changes: object) -> Rules:
        """Classic Golf: four face-down cards, and one look at two of them."""
        return _checked_change(cls, CLASSIC, changes)

    @_takes(RuleFields, dict.fromkeys(FIELDS, _Unchanged()))
    def replace(self, /, **changes: object) -> Rules:
        """Return these rules with some fields changed.

        `values` merges into those in force, and `values="standard"` clears them. A change that
        can have no effect is refused.
        """
        return _checked_change(Rules, vars(self), changes)

    def as_dict(self) -> dict[str, Any]:
        """Return every field as plain data, such that `Rules(**rules.as_dict()) == rules`.

        `flip` is written as `forced_flip` where that can say it. `extra` is the function itself.
        """
        fields: dict[str, Any] = {}
        for name in FIELDS:
            if name == "flip" and self.flip in ("never", "must"):
                fields["forced_flip"] = self.forced_flip
            else:
                fields[name] = _plain(getattr(self, name))
        return fields

    @cached_property
    def slots(self) -> tuple[str, ...]:
        """The slots' names in reading order: A1, B1 and so on."""
        letters = COLUMN_LETTERS[: self.columns]
        return tuple(f"{letter}{row + 1}" for row in range(self.rows) for letter in letters)

    @cached_property
    def opening_places(self) -> tuple[int, ...]:
        """The slots that may be shown or peeked at in the opening, as indices into `slots`."""
        allowed = self.opening_slots or self.slots
        return tuple(at for at, name in enumerate(self.slots) if name in allowed)

    @cached_property
    def deck_count(self) -> int:
        """How many decks are shuffled together."""
        if self.decks is not None:
            return self.decks
        if self.cards or len(self.slots) == 4:
            return 1
        dealt = self.players * len(self.slots)
        return min(-(-dealt * 100 // (GRID_SHARE_PERCENT * (52 + self.jokers))), MAX_DECKS)

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        """Every card in play."""
        if self.cards:
            numbers = Counter(self.cards).elements()
            return tuple(Card(str(number)) for number in numbers) * self.deck_count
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

    def flip_follows_dump(self, grid: Grid) -> bool:
        """Whether this grid's owner may or must flip a card after a dump."""
        least = _LEAST_DOWN_TO_FLIP.get(self.flip)
        return least is not None and sum(not slot.face_up for slot in grid) >= least

    def dump_forces_flip(self, grid: Grid) -> bool:
        """Whether this grid's owner must flip a card after a dump."""
        return self.flip != "may" and self.flip_follows_dump(grid)

    def leaving(self, grid: Sequence[Slot]) -> list[int]:
        """Return the slots that leave this grid when its owner's turn ends, column by column."""
        leaving: list[int] = []
        for column in self.scoring.column_slots if self.clear else ():
            showing = {grid[at].face_up and grid[at].rank for at in column}
            if len(showing) == 1 and showing.isdisjoint([False, GONE.rank]):
                leaving += column
        return leaving

    @cached_property
    def ranks(self) -> tuple[str, ...]:
        """The ordinary ranks from the joker to the queen, or else the numbers from the lowest."""
        return tuple(map(str, self.cards)) if self.cards else RANKS

    @cached_property
    def kinds(self) -> tuple[str, ...]:
        """What scoring tells apart: the ranks, then cards that are wild or valued by suit."""
        by_suit = (kind for kind in SUIT_GROUPS if kind in self._suit_kinds.values())
        return (*self.ranks, *by_suit)

    def kind(self, card: Card) -> str:
        """Return which of `kinds` a card is, such as `"7"` or `"red kings"`."""
        return self._suit_kinds.get(card, card.rank)

    @cached_property
    def kind_of(self) -> Mapping[Card, str]:
        """`kind` as a table, for code that asks at every move."""
        return {card: self.kind(card) for card in (*map(Card, self.ranks), *self.deck, GONE)}

    def value(self, card: CardLike) -> int:
        """Return what a card, or one of `kinds`, counts when it is neither wild nor paired."""
        value = self._values.get(card) if type(card) in (Card, str) else None
        if value is None:  # Bots ask at every move, so we only read a card that is not clean.
            self._check_rank(read := read_card(card))
            return self._values[read]
        return value

    @cached_property
    def _values(self) -> Mapping[object, int]:
        """Each card's value, and each kind's."""
        by_rank = {rank: int(rank) for rank in self.ranks} if self.cards else BASE_VALUES
        values: dict[Any, int] = {**by_rank, GONE.rank: 0, **self.values}
        values |= {card: values[card.rank] for card in self.kind_of}
        for group, value in self.values.items():
            values |= dict.fromkeys(SUIT_GROUPS.get(group, ()), value)
        return values | {kind: values[card] for card, kind in self._suit_kinds.items()}

    def read_card(self, card: CardLike) -> Card:
        """Read one card of this deck."""
        self.check_cards([read := read_card(card)])
        return read

    def read_grid(self, grid: CardsLike) -> Grid:
        """Read a grid of this size. Only `check_cards` says whether the deck has its cards."""
        slots = read_grid(grid, self.rows, self.columns)
        for letter, column in zip(COLUMN_LETTERS, self.scoring.column_slots, strict=False):
            n_gone = sum(slots[at].is_gone for at in column)
            if n_gone and not self.clear:
                raise NotationError("'.' is a slot whose column has left, which needs clear=True.")
            if 0 < n_gone < self.rows:
                raise NotationError(f"Column {letter} leaves whole: write . in all of its slots.")
        return slots

    def score(self, grid: CardsLike) -> int:
        """Return the score of a grid whose cards are all known."""
        slots = self.read_grid(grid)
        for name, slot in zip(self.slots, slots, strict=True):
            if slot.card is None:
                raise PositionError(f"The card in {name} is unknown; a score needs every card.")
        self.check_cards(cards_in(slots))
        return self.scoring.finished([self.kind(card) for card, _ in slots if card])

    def explain(self, grid: CardsLike) -> tuple[ScorePart, ...]:
        """Return the parts that add up to a grid's score. An unknown card counts 0.

        >>> parts = Rules.card_golf(sets={4: -10}).explain("8 8 3 / 8 8 A")
        >>> {part.label: part.points for part in parts}
        {'column A': 0, 'column B': 0, 'column C': 4, 'set of four 8s': -10}
        """
        slots = self.read_grid(grid)
        self.check_cards(cards_in(slots))
        return self.scoring.explain([card and self.kind(card) for card, _ in slots], finished=True)

    def check_cards(self, cards: Iterable[Card]) -> None:
        """Refuse cards that cannot all come from these rules' decks."""
        counts = Counter(cards)
        for card in counts:
            self._check_rank(card)
        if ONE_EYED_JACKS in self.wild and Card("J") in counts:
            raise NotationError(
                "One-eyed jacks are wild, so the card J needs its suit: JH or JS if it is wild, "
                "JD or JC if not."
            )
        for card, kind in self._suit_kinds.items():
            if Card(card.rank) in counts:
                raise NotationError(
                    f"These rules give {kind} a value apart, so the card {card.rank} needs its "
                    f"suit: {listed(card.rank + name[0].upper() for name in SUITS.values())}."
                )
        if not self.jokers and Card(JOKER) in counts:
            raise PositionError("These rules have no jokers, so the card JK cannot appear.")
        for card, count in (_by_rank(counts.elements()) | counts).items():
            if count > self._copies[card]:
                name = "" if self.cards else f" ({card.name})"
                raise PositionError(
                    f"The card {card}{name} appears {count} times, but there are only "
                    f"{self._copies[card]} in {self.deck_count} deck(s)."
                )

    def _check_rank(self, card: Card) -> None:
        if card not in self.kind_of or card == GONE:
            wanted = listed(self.ranks) if self.cards else "A, 2 to 10, J, Q, K or JK for a joker"
            raise NotationError(f"{str(card)!r} is not a card of this deck. Write {wanted}.")

    @cached_property
    def _copies(self) -> Counter[Card]:
        """How many there are of each card, and of each rank as a card without a suit."""
        return Counter(self.deck) | _by_rank(self.deck)

    @cached_property
    def kind_counts(self) -> Mapping[str, int]:
        """How many cards of each kind are in play."""
        counts = Counter(map(self.kind, self.deck))
        return {kind: counts[kind] for kind in self.kinds if kind in counts}

    @cached_property
    def scoring(self) -> Scoring:
        """Scores grids of card kinds."""
        return _scoring(self)

    @cached_property
    def _suit_kinds(self) -> Mapping[Card, str]:
        """The cards that count as something other than their rank."""
        kinds: dict[Card, str] = {}
        values = {**BASE_VALUES, **self.values}
        for group in self.values:
            for card in SUIT_GROUPS.get(group, ()):
                if values[group] == values[card.rank] or card.rank in self.wild:
                    kinds.pop(card, None)
                elif values[group] != values[kinds.get(card, card.rank)]:
                    kinds[card] = group
        if ONE_EYED_JACKS in self.wild:
            kinds |= dict.fromkeys(SUIT_GROUPS[ONE_EYED_JACKS], ONE_EYED_JACKS)
        for rank in {card.rank for card in kinds}:
            groups = [kinds.get(Card(rank, suit)) for suit in SUITS]
            if all(groups):  # The rank needs some cards, so its cheapest group takes its name.
                tame = (group for group in groups if group and group not in self.wild)
                cheapest = min(tame, key=values.__getitem__)
                kinds = {card: kind for card, kind in kinds.items() if kind != cheapest}
        return kinds

    @cached_property
    def _identity(self) -> frozenset[tuple[str, object]]:
        """The fields as a frozenset, which caches its hash: bots hash the rules at every move."""
        fields = ((name, getattr(self, name)) for name in FIELDS)
        identity = frozenset(
            (name, frozenset(value.items()) if isinstance(value, Mapping) else value)
            for name, value in fields
        )
        return _first_equal(identity)

    def __hash__(self) -> int:
        return hash(self._identity)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Rules) and type(other) is type(self):
            return self._identity is other._identity or self._identity == other._identity
        return NotImplemented

    def __reduce__(self) -> tuple[partial[Rules], tuple[()]]:
        return partial(Rules, **self.as_dict()), ()

    def __repr__(self) -> str:
        fields = self.as_dict()
        texts = {key: repr(value) for key, value in fields.items()}
        texts["extra"] = extra_name(self.extra)

        def call(name: str, preset: Mapping[str, Any]) -> str:
            usual = {**preset, "forced_flip": False}
            changed = {key for key in fields if getattr(self, key) != usual[key]}
            if self.opening_slots is not None:
                changed.discard("opening_cards")
            if self.cards:
                changed.discard("jokers")
            if self.play_to is not None:
                changed.add("holes")  # play_to alone would set it
            arguments = ", ".join(f"{key}={texts[key]}" for key in fields if key in changed)
            return f"gw.{name}({arguments})"

        starts = {"Rules.card_golf": CARD_GOLF, "Rules.classic": CLASSIC}
        calls = [call(*start) for start in starts.items() if not _idle_changes([(start[1], self)])]
        return min(calls, key=len) if calls else call("Rules", CARD_GOLF)


def _by_rank(cards: Iterable[Card]) -> Counter[Card]:
    return Counter(Card(card.rank) for card in cards)


@lru_cache(maxsize=8)
def _first_equal(identity: frozenset[tuple[str, object]]) -> frozenset[tuple[str, object]]:
    """Intern an identity, so that equal rules can be compared with `is`."""
    return identity


@lru_cache(maxsize=8)  # Equal rules share one, and so its caches.
def _scoring(rules: Rules) -> Scoring:
    rank_of = {k: SUIT_GROUPS[k][0].rank if k in SUIT_GROUPS else k for k in rules.kinds}
    split = {card.rank for key in rules.values for card in SUIT_GROUPS.get(key, ())}
    suited = {rules.kind(card): card for card in rules.deck if card.rank in split}
    natural = {k: rules.value(suited.get(k, k)) for k in rules.kind_counts if k not in rules.wild}
    return Scoring(rules, rank_of, natural)


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return list(value)
    return dict(value) if isinstance(value, Mapping) else value


def varied(rules: Rules, changes: Mapping[str, object]) -> Rules:
    """Do as `replace`, but allow a change that has no effect, as some rows of a sweep must."""
    return _fill(object.__new__(Rules), vars(rules), changes)


def refuse_idle_changes(pairs: Iterable[tuple[Rules, Rules]]) -> None:
    """Given rules before and after, refuse a change that has an effect in none of the pairs."""
    for refusal in _idle_changes((vars(before), after) for before, after in pairs):
        raise refusal


def _checked_change(
    cls: type[Rules], current: Mapping[str, Any], changes: Mapping[str, object]
) -> Rules:
    rules = _fill(object.__new__(cls), current, changes)
    for refusal in _idle_changes([(current, rules)]):
        raise refusal
    return rules


def _idle_changes(pairs: Iterable[tuple[Mapping[str, Any], Rules]]) -> list[RulesError]:
    lacks: dict[tuple[str, str], list[str | None]] = {}
    for before, after in pairs:
        for field, card, written in _new_settings(before, after):
            lack = _card_lacks(after, field, card) or _field_lacks(after, field)
            lacks.setdefault((field, written), []).append(lack)
    return [
        RulesError(f"{field}={written} would have no effect, because {reasons[0]}.", field)
        for (field, written), reasons in lacks.items()
        if all(reasons)
    ]


def _new_settings(before: Mapping[str, Any], after: Rules) -> Iterator[tuple[str, object, str]]:
    """Yield each field that has changed, or each new entry of one with its key, and its text."""
    for field in FIELDS:
        old, new = before[field], getattr(after, field)
        if field == "wild":
            yield from ((field, kind, repr([kind])) for kind in new if kind not in old)
        elif isinstance(new, FrozenPoints) and field != "cards":
            keys = (key for key in new if new[key] != old.get(key))
            yield from ((field, key, repr({key: new[key]})) for key in keys)
        elif new != old:
            yield field, None, repr(_plain(new))


def _card_lacks(rules: Rules, field: str, card: object) -> str | None:
    """Say why a field's entry for a rank, or for some of its suits, does nothing."""
    if card == JOKER and not rules.jokers:
        return "these rules have no jokers. Add jokers=2"
    rank = SUIT_GROUPS[card][0].rank if card in SUIT_GROUPS else card
    if field != "wild" and {card, rank} & set(rules.wild):
        return "a wild card counts as the rank that it stands for. Take it out of wild"
    return None


def _field_lacks(rules: Rules, field: str) -> str | None:
    """Say what the other fields lack for this one to do anything. Switching off needs nothing."""
    if getattr(rules, field) == (False if field == "last_turn" else CARD_GOLF[field]):
        return None
    match field:
        case "matches" | "negative_pairs_keep" | "pair_values" if not rules.pairs:
            return "no cards match under these rules. Add pairs=True"
        case "sets" if rules.sets_in == "matches" and not rules.pairs:
            return "a set counts matched cards. Add pairs=True, or sets_in='anywhere'"
        case "sets_in" if not rules.sets:
            return "these rules have no sets. Add some, such as sets={4: -10}"
        case "negative_pairs_keep" if min(rules.scoring.values.values()) >= 0:
            return "no card counts less than 0. Add one, such as values={'2': -2}"
        case _ if field in _NEED_A_FINISHER and rules.ending == "rounds":
            return "nobody ends a hole when the rounds run out. Add ending='call' or 'all_up'"
        case "finisher_may_tie" if not rules.scoring.judges_finisher:
            return "the finisher scores like everyone else. Add finisher_penalty or finisher_bonus"
        case "opening" if not rules.opening_cards:
            return "there are no opening cards. Add opening_cards=2"
        case "play_to" if rules.holes == 1:
            return "the match has only one hole. Raise holes, or leave it out"
    return None


def _fill(rules: Rules, current: Mapping[str, Any], changes: Mapping[str, object]) -> Rules:
    """Give new, empty rules their fields, and refuse any that cannot go together."""
    vars(rules).update(changed_fields(current, changes))
    if clash := next(_clashes(rules), None):
        raise clash
    return rules


def _clashes(rules: Rules) -> Iterator[RulesError]:
    """Yield a refusal for each pair of fields that cannot go together."""
    label = {name: f"“{rule.label}”" for name, rule in FIELDS.items()}
    for field, needs in _NEEDS.items():
        for other, needed in needs.items() if getattr(rules, field) else ():
            if _plain(getattr(rules, other)) != needed:
                yield RulesError(
                    f"{field} works only with {other}={needed!r}.",
                    field,
                    f"{label[field]} needs {label[other]} to be {FIELDS[other].in_form(needed)}.",
                )
    for field, fault in chain(_grid_faults(rules), _deck_faults(rules)):
        yield RulesError(f"{field} {fault}.", field, f"{label[field]} {fault}.")
    if not rules.face_up and rules.ending == "all_up":
        yield RulesError(
            "With face_up=False no grid would ever be all face up: "
            "change ending='all_up' to 'rounds' or 'call'.",
            "face_up",
            f"No grid would ever be all up. Tick {label['face_up']}, or change {label['ending']}.",
        )
    if not rules.face_up and rules.flip in ("must", "always"):
        name = "forced_flip, or flip='must'," if rules.forced_flip else "flip='always'"
        yield RulesError(
            f"{name} needs placed cards to lie face up: set face_up=True.",
            "face_up",
            f"A forced flip needs {label['face_up']}. Tick that, or do without the flip.",
        )


def _grid_faults(rules: Rules) -> Iterator[tuple[str, str]]:
    """Yield each field that asks for more than the grid has room for, and what is wrong."""
    slots, size, opening = rules.slots, len(rules.slots), rules.opening_slots
    if size > MAX_SLOTS:
        most = f"at most {MAX_SLOTS // rules.rows} with {rules.rows} rows"
        yield "columns", f"can be {most}: a grid holds up to {MAX_SLOTS} cards"
    if "diagonals" in rules.matches and (rules.rows, rules.columns) != (3, 3):
        yield "matches", "can have diagonals only on a 3 × 3 grid"
    if "anywhere" in rules.matches and len(rules.matches) > 1:
        yield "matches", "cannot have “anywhere” with other places: it takes them all in"
    if (largest := max(rules.sets, default=0)) > size:
        yield "sets", f"cannot have a set of {largest}: a grid has only {size} cards"
    if absent := [slot for slot in opening or () if slot not in slots]:
        yield "opening_slots", f"has {absent[0]}, but the slots are {listed(slots, 'and')}"
    if opening == slots:
        yield "opening_slots", "cannot be the whole grid: leave a card unknown"
    if opening is not None and len(opening) != rules.opening_cards:
        too_few = f"there cannot be {rules.opening_cards} opening cards"
        yield "opening_slots", f"names {len(opening)} slot(s), so {too_few}"
    if rules.opening_cards >= size:
        limits = f"from 0 to {size - 1} with {size} cards in a grid"
        yield "opening_cards", f"must be {limits}, not {rules.opening_cards}"


def _deck_faults(rules: Rules) -> Iterator[tuple[str, str]]:
    """Yield each field that makes the deck unplayable or names a card not in it, and the fault."""
    size, with_decks = len(rules.deck), f" with {rules.decks} decks" * (rules.deck_count > 1)
    if size > MAX_CARDS:
        yield "cards", f"can be at most {MAX_CARDS} in all, not {size}{with_decks}"
    if (copies := max(rules.kind_counts.values())) > MAX_COPIES:
        yield "cards", f"can have at most {MAX_COPIES} of a number, not {copies}{with_decks}"
    if size < (least := rules.players * len(rules.slots) + 1 + MIN_STOCK):
        grids = f"{rules.players} grids of {len(rules.slots)}"
        fault = f"must give at least {least} cards for {grids} and the piles, not {size}"
        yield "cards" if rules.cards else "decks", fault
    known = rules.ranks if rules.cards else KINDS
    for field in ("wild", "pair_values"):
        if absent := [rank for rank in getattr(rules, field) if rank not in known]:
            yield field, f"has {absent[0]}, but the ranks are {listed(rules.ranks, 'and')}"
    if set(rules.ranks) - {JOKER} <= set(rules.wild):
        yield "wild", "cannot be all ranks: leave at least one for wild cards to stand for"
    if len(groups := rules.kinds[len(rules.ranks) :]) > MAX_SUIT_GROUPS:
        limit = f"can set at most {MAX_SUIT_GROUPS} cards or groups apart from their ranks"
        limit += ", counting wild one-eyed jacks" * (ONE_EYED_JACKS in rules.wild)
        yield "values", f"{limit}, not {listed(groups, 'and')}"


def check_rules(rules: object) -> Rules:
    """Refuse anything but a `Rules` value."""
    if not isinstance(rules, Rules):
        raise RulesError(f"Expected rules, such as gw.presets['six-card'], not {quoted(rules)}.")
    return rules
