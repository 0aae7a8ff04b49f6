"""Each field of `Rules`, declared once, and how a change to them is read.

To add a rule, start with a line in `RuleFields` below. Its check, its place in
signatures, `repr` and saved games, and its control in the New game form all follow from that.
docs/architecture.md lists where to apply it.
"""

import re
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import InitVar, dataclass
from inspect import signature
from typing import TYPE_CHECKING, Any, Final, Generic, Literal, TypeVar, dataclass_transform

from golfwidget.engine.arguments import (
    items,
    lowercased,
    one_of,
    quoted,
    refuse_unknown,
    switch,
    whole_number,
)
from golfwidget.engine.cards import (
    ALL_RANKS,
    JOKER,
    MAX_VALUE,
    ONE_EYED_JACKS,
    RANKS,
    SUIT_GROUPS,
    read_card,
    read_rank,
)
from golfwidget.engine.errors import NotationError, RulesError
from golfwidget.engine.players import function_name

MAX_PLAYERS: Final = 8
MAX_SLOTS: Final = 12
MAX_DECKS: Final = 4
MAX_ROUNDS: Final = 50
MAX_HOLES: Final = 99
MAX_SUIT_GROUPS: Final = 2  # With the ranks that makes 16 kinds, as the kernel's four bits allow.
MAX_NUMBERS: Final = 15  # The kernel's sixteenth code is for an unknown card.
MAX_COPIES: Final = 30  # The ways to draw three of a rank must fit the kernel's 16 bits.
MAX_CARDS: Final = 224  # as many as four ordinary decks with all their jokers
MAX_EXTRA: Final = 500  # Every score must fit the kernel's 16 bits.

BASE_VALUES: Final = dict(zip(RANKS, (-2, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10), strict=True))

Rows = tuple[tuple[str, ...], ...]
Extra = Callable[[Rows], int]
"""A user's scoring function, which is given a finished grid as rows of ranks."""

Key = TypeVar("Key")
Held = TypeVar("Held")
Given = TypeVar("Given")
Section = Literal["Table", "Play", "Ending", "Pairs", "Bonuses", "Card values", "Wild cards"]


class FrozenPoints(Mapping[Key, int]):
    """Points or copies by card, rank or number. Immutable and hashable."""

    def __init__(self, points: Mapping[Key, int]) -> None:
        self._points = dict(points)

    def __getitem__(self, key: Key) -> int:
        return self._points[key]

    def __iter__(self) -> Iterator[Key]:
        return iter(self._points)

    def __len__(self) -> int:
        return len(self._points)

    def __hash__(self) -> int:
        return hash(frozenset(self._points.items()))

    def __repr__(self) -> str:
        return repr(self._points)


def extra_name(extra: object) -> str:
    """Return what a scoring function is called in saves, tables and messages."""
    name = function_name(extra)
    return "extra" if name == "<lambda>" else name[:100]


@dataclass(frozen=True, eq=False)
class Rule(Generic[Held, Given]):
    """A field of `Rules`: its value in Card Golf, and its place and words in the New game form.

    To a type checker, the keyword takes a `Given` and the attribute is a `Held`.
    """

    default: Held
    section: Section
    label: str
    help: str

    def read(self, name: str, value: object) -> object:
        """Return a given value as the field holds it, or refuse it under this name."""
        raise NotImplementedError

    def in_form(self, value: object) -> str:
        """Say how the New game form shows a value."""
        if isinstance(value, bool):
            return "ticked" if value else "unticked"
        words, choices = value if isinstance(value, list) else [value], getattr(self, "choices", {})
        chosen = [f"“{text}”" for word, text in choices.items() if word in words]
        return " and ".join(chosen) or ("0" if value == 0 else "left as usual")

    if TYPE_CHECKING:

        def __get__(self, rules: object, owner: object = None) -> Held: ...
        def __set__(self, rules: object, value: Given) -> None: ...


@dataclass(frozen=True, eq=False)
class NumberRule(Rule[Held, Held]):
    """A whole number. If it may be None, `blank` says what that means."""

    low: int
    high: int
    blank: str | None = None

    def read(self, name: str, value: object) -> int | None:
        """Read a number in the range."""
        if value is None and self.blank:
            return None
        return whole_number(name, value, self.low, self.high, RulesError)


class SwitchRule(Rule[bool, bool]):
    """On or off."""

    def read(self, name: str, value: object) -> bool:
        """Read True or False."""
        return switch(name, value, RulesError)


@dataclass(frozen=True, eq=False)
class ChoiceRule(Rule[Held, str]):
    """One of some words, each with its label."""

    choices: Mapping[str, str]

    def read(self, name: str, value: object) -> str:
        """Read one of the words."""
        return one_of(name, value, self.choices, RulesError)


@dataclass(frozen=True, eq=False)
class ChoicesRule(Rule[tuple[str, ...], Iterable[str]]):
    """One or more of some words, each with its label."""

    choices: Mapping[str, str]

    def read(self, name: str, value: object) -> tuple[str, ...]:
        """Read the words, in any order."""
        words = {one_of(name, word, self.choices, RulesError) for word in _words(name, value)}
        if not words:
            raise RulesError(f"{name} needs at least one choice. For none, switch pairs off.")
        return tuple(word for word in self.choices if word in words)


class SlotsRule(Rule[tuple[str, ...] | None, Iterable[str] | None]):
    """Some slots of the grid, or None."""

    def read(self, name: str, value: object) -> tuple[str, ...] | None:
        """Read slots, in any order."""
        if value is None:
            return None
        slots = [
            lowercased(word).upper() if isinstance(word, str) else word
            for word in _words(name, value)
        ]
        for slot in slots:
            if not isinstance(slot, str) or not re.fullmatch("[A-Z][0-9]", slot):
                raise RulesError(f"{name} must be slots, such as A2 and B2, not {quoted(slot)}.")
            if slots.count(slot) > 1:
                raise RulesError(f"{name} has {slot} twice. Keep one.")
        return tuple(sorted(map(str, slots), key=lambda slot: slot[::-1]))


@dataclass(frozen=True, eq=False)
class PointsRule(Rule[Mapping[Key, int], Mapping[Any, int] | None]):
    """Points of up to `most` either way, for any of `keys`: ranks, or numbers of cards."""

    keys: Collection[Key]
    most: int

    def read(self, name: str, value: object) -> FrozenPoints[Key]:
        """Read a whole mapping, which takes the place of the one in force."""
        if "K" in self.keys:
            wanted, read_key = "ranks to points, like {'JK': -4}", _rank
        else:
            wanted, read_key = "numbers of cards to points, like {4: -10}", _set_size  # type: ignore[assignment]
        points = _points(name, value, wanted, read_key, -self.most, self.most)
        return FrozenPoints({key: points[key] for key in self.keys if key in points})


class ValuesRule(Rule[Mapping[str, int], Mapping[Any, int] | Literal["standard"] | None]):
    """Points by rank, or for some of a rank's suits."""

    def read(self, name: str, value: object) -> dict[str, int]:
        """Read the cards to change; "standard" changes every one back."""
        if isinstance(value, str) and lowercased(value) == "standard":
            return dict(BASE_VALUES)
        wanted = "ranks to points, like {'J': 20}, or be 'standard'"
        return _points(name, value, wanted, _rank_or_suits, -MAX_VALUE, MAX_VALUE, "the value of")


class DeckRule(Rule[Mapping[int, int] | None, Mapping[int, int] | None]):
    """How many cards there are of each number, or None for ordinary cards."""

    def read(self, name: str, value: object) -> FrozenPoints[int] | None:
        """Read the numbers in any order, and leave out those of which there are none."""
        if value is None:
            return None
        wanted = "numbers to how many there are of each, like {-2: 5, 0: 15}"
        counts = _points(name, value, wanted, _card_number, 0, MAX_COPIES, "the count of")
        deck = {number: counts[number] for number in sorted(counts) if counts[number]}
        if not 2 <= len(deck) <= MAX_NUMBERS:
            raise RulesError(
                f"{name} must have from 2 to {MAX_NUMBERS} different numbers, not {len(deck)}."
            )
        return FrozenPoints(deck)


class FunctionRule(Rule[Extra | None, Extra | None]):
    """A user's function of a grid, or None. No form can ask for one."""

    def read(self, name: str, value: object) -> object:
        """Refuse what could not be called with a grid, or be part of a hashable value."""
        if value is None:
            return None
        if not callable(value) or not isinstance(value, Hashable):
            raise RulesError(f"{name} must be a function of a grid, not {quoted(value)}.")
        try:
            with suppress(ValueError):  # Some built-in functions have no signature.
                signature(value).bind(())
        except TypeError:
            raise RulesError(
                f"{name} is given one argument, the grid, which {extra_name(value)} does not take."
            ) from None
        return value


class KindsRule(Rule[tuple[str, ...], Iterable[str | int] | int | None]):
    """Some kinds of card."""

    def read(self, name: str, value: object) -> tuple[str, ...]:
        """Read ranks and "one-eyed jacks", in any order."""
        if value is None:
            return ()
        if isinstance(value, set | frozenset):  # Here the order does not matter.
            value = list(value)
        kinds: set[str] = set()
        for entry in [value] if isinstance(value, str | int) else items(name, value, RulesError):
            if not isinstance(entry, str):
                kinds.add(_rank(name, entry))
                continue
            rest, one_eyed = re.subn(r"one[\s_-]*eyed[\s_-]*jacks?", " ", lowercased(entry))
            kinds.update(_rank(name, word) for word in rest.replace(",", " ").split())
            if one_eyed:
                kinds.add(ONE_EYED_JACKS)
        if "J" in kinds:
            kinds.discard(ONE_EYED_JACKS)
        return tuple(kind for kind in (*ALL_RANKS, ONE_EYED_JACKS) if kind in kinds)


def _words(name: str, value: object) -> list[object]:
    if isinstance(value, str):
        return list(value.replace(",", " ").split())
    return list(value) if isinstance(value, set | frozenset) else items(name, value, RulesError)


def _points(
    name: str,
    value: object,
    wanted: str,
    read_key: Callable[[str, object], Any],
    low: int,
    high: int,
    what: str = "the score for",
) -> dict[Any, int]:
    if value is None:
        return {}
    if not isinstance(value, Mapping):
        raise RulesError(f"{name} must map {wanted}, not {quoted(value)}.")
    read: dict[object, int] = {}
    for given, number in value.items():
        key = read_key(name, given)
        points = whole_number(f"In {name}, {what} {key}", number, low, high, RulesError)
        if read.setdefault(key, points) != points:
            raise RulesError(f"{name} gives {key} both {read[key]} and {points}. Keep one.")
    return read


def _set_size(name: str, value: object) -> int:
    return whole_number(f"In {name}, a number of cards", value, 2, MAX_SLOTS, RulesError)


def _card_number(name: str, value: object) -> int:
    return whole_number(f"In {name}, a card's number", value, -MAX_VALUE, MAX_VALUE, RulesError)


def _rank_or_suits(name: str, value: object) -> str:
    if isinstance(value, str) and value in SUIT_GROUPS:  # "2S" is a spade, and "2s" the twos.
        return value
    with suppress(NotationError):
        if (rank := read_rank(value)) in RANKS:
            return rank
    letters = re.sub(r"[\s_-]", "", lowercased(str(value))).removesuffix("s")
    for group, cards in SUIT_GROUPS.items():
        with suppress(NotationError):
            if f"{letters}s" == re.sub("[ -]", "", group) or cards == (read_card(value),):
                return group
    raise RulesError(
        f"In {name}: {quoted(value)} is not a rank or a card. Write A, 2 to 10, J, Q, K or JK, "
        "a card such as KH, 'one-eyed jacks', 'red kings' or 'black kings'. "
        "Number cards always count as printed."
    )


def _rank(name: str, value: object) -> str:
    try:
        return read_rank(value)
    except NotationError as error:
        raise RulesError(f"In {name}: {error}") from None


# Type checkers are not told that it is frozen, as mypy would then ignore `Rule.__get__`.
@dataclass_transform(kw_only_default=True)
def made_of_rules(cls: type[Held]) -> type[Held]:
    """Make an immutable, hashable value of a class whose fields are each a `Rule`."""
    return dataclass(frozen=True, init=False, repr=False)(cls)


# fmt: off
@made_of_rules
class RuleFields:
    """The fields. A new one's default must change nothing, since older saves lack it."""

    players: NumberRule[int] = NumberRule(
        2, "Table", "Players", "How many play.", 2, MAX_PLAYERS)
    rows: NumberRule[int] = NumberRule(
        2, "Table", "Rows", "Rows in a grid.", 2, 3)
    columns: NumberRule[int] = NumberRule(
        3, "Table", "Columns", f"Columns in a grid, which holds up to {MAX_SLOTS} cards.",
        2, MAX_SLOTS // 2)
    decks: NumberRule[int | None] = NumberRule(
        None, "Play", "Decks", "Decks shuffled together; by default enough for the table.",
        1, MAX_DECKS, blank="automatic")
    jokers: NumberRule[int] = NumberRule(
        2, "Play", "Jokers per deck", "Jokers added to each deck.", 0, 4)
    cards: DeckRule = DeckRule(
        None, "Card values", "Number cards",
        f"A deck of up to {MAX_NUMBERS} numbers in place of ordinary cards: how many of each.")
    values: ValuesRule = ValuesRule(
        FrozenPoints({}), "Card values", "Card values",
        "Points from −25 to 25, by rank, and for up to two single cards or groups by suit.")
    pairs: SwitchRule = SwitchRule(
        True, "Pairs", "Matching cards score 0", "Cards of one rank cancel, usually in a column.")
    matches: ChoicesRule = ChoicesRule(
        ("columns",), "Pairs", "Cards match in", "Where cards of one rank cancel.",
        {"columns": "Columns", "rows": "Rows", "diagonals": "Diagonals",
         "squares": "Squares of four", "anywhere": "Twos, anywhere"})
    negative_pairs_keep: SwitchRule = SwitchRule(
        False, "Pairs", "Negative pairs keep their value", "A matched card keeps a value below 0.")
    clear: SwitchRule = SwitchRule(
        False, "Pairs", "A matched column leaves",
        "A column of equal face-up cards goes on the discard pile at the end of the turn.")
    pair_values: PointsRule[str] = PointsRule(
        FrozenPoints({}), "Bonuses", "What a match scores",
        "By rank, what each match scores in place of 0, from −50 to 50.", ALL_RANKS, 50)
    sets: PointsRule[int] = PointsRule(
        FrozenPoints({}), "Bonuses", "Sets of one rank",
        "Points for so many cards of one rank, from −100 to 100. A rank scores its largest set.",
        range(2, MAX_SLOTS + 1), 100)
    sets_in: ChoiceRule[Literal["matches", "squares", "anywhere"]] = ChoiceRule(
        "matches", "Bonuses", "A set’s cards must be", "Which of a rank’s cards count for a set.",
        {"matches": "Matched", "squares": "In a square of four", "anywhere": "Anywhere"})
    extra: FunctionRule = FunctionRule(
        None, "Bonuses", "Your own scoring",
        f"A function of a finished grid’s rows of ranks. It adds from −{MAX_EXTRA} to {MAX_EXTRA}.")
    wild: KindsRule = KindsRule(
        (), "Wild cards", "Wild cards", "Cards that stand for whichever rank scores lowest.")
    opening: ChoiceRule[Literal["dealt", "choose", "peek"]] = ChoiceRule(
        "dealt", "Play", "Opening", "How you come to know your first cards.",
        {"dealt": "Dealt face up", "choose": "Turn up your choice", "peek": "Peek, once"})
    opening_cards: NumberRule[int] = NumberRule(
        2, "Play", "Opening cards", "How many cards you know at the start: not all of them.",
        0, MAX_SLOTS - 1)
    opening_slots: SlotsRule = SlotsRule(
        None, "Play", "Opening slots",
        "The slots that everyone shows or peeks at, such as A2 B2; by default any.")
    face_up: SwitchRule = SwitchRule(
        True, "Play", "Placed cards lie face up", "Everyone sees the cards that you place.")
    flip: ChoiceRule[Literal["never", "may", "must", "always"]] = ChoiceRule(
        "never", "Play", "After discarding a drawn card",
        "Whether you turn up one of your cards when you discard what you drew.",
        {"never": "Turn up nothing", "may": "You may turn one up",
         "must": "Turn one up, but not your last", "always": "Turn one up, even your last"})
    flip_turn: SwitchRule = SwitchRule(
        False, "Play", "A turn may be just turning up a card",
        "You may turn up one of your cards instead of drawing.")
    knock: SwitchRule = SwitchRule(
        False, "Play", "A player may knock to pass", "A turn may be passed.")
    ending: ChoiceRule[Literal["all_up", "rounds", "call"]] = ChoiceRule(
        "all_up", "Ending", "A hole ends when", "What ends a hole.",
        {"all_up": "A grid is all up", "rounds": "Rounds run out", "call": "Golf is called"})
    rounds: NumberRule[int | None] = NumberRule(
        None, "Ending", "Most rounds in a hole",
        "The most turns each; by default 9 where the rounds end a hole, and otherwise 50.",
        1, MAX_ROUNDS, blank="usual")
    last_turn: SwitchRule = SwitchRule(
        True, "Ending", "The others have a last turn",
        "Once someone ends the hole, everyone else plays once more.")
    finisher_penalty: NumberRule[int] = NumberRule(
        0, "Ending", "Finisher’s penalty",
        "Points added for whoever ended the hole, unless they alone are lowest.", 0, 100)
    finisher_times: NumberRule[int] = NumberRule(
        1, "Ending", "Losing finisher’s score, times",
        "Multiplies a losing finisher’s score, if it is above 0, before any penalty.", 1, 5)
    finisher_bonus: NumberRule[int] = NumberRule(
        0, "Ending", "Finisher’s bonus", "Points off for a finisher who is lowest.", 0, 100)
    finisher_may_tie: SwitchRule = SwitchRule(
        False, "Ending", "A finisher who ties counts as lowest",
        "Sharing the lowest score escapes the penalty and earns the bonus.")
    holes: NumberRule[int] = NumberRule(
        9, "Ending", "Most holes in the match", "The match ends after this many holes.",
        1, MAX_HOLES)
    play_to: NumberRule[int | None] = NumberRule(
        None, "Ending", "Play to a score of",
        "The match also ends after the hole in which a total reaches this.",
        1, 100_000, blank="no limit")

    if TYPE_CHECKING:  # Keywords that are short for others, and are not kept.
        forced_flip: Rule[bool, bool | None] = Rule(False, "Play", "", "")
        modifier: InitVar[str | None] = None
    else:
        forced_flip = property(lambda self: self.flip == "must", doc="Whether flip is 'must'.")
# fmt: on


FIELDS: Final[Mapping[str, Rule[Any, Any]]] = {
    name: rule for name, rule in vars(RuleFields).items() if isinstance(rule, Rule)
}
CARD_GOLF: Final[Mapping[str, Any]] = {name: rule.default for name, rule in FIELDS.items()}
_MODIFIERS: Final = {"jokers": (2, {JOKER: -2, "2": 2}), "twos": (0, {"2": -2})}
SHORTHANDS: Final = {"forced_flip": None, "modifier": None}


def changed_fields(current: Mapping[str, Any], changes: Mapping[str, object]) -> dict[str, Any]:
    """Return `current` with `changes` read, checked one by one and applied."""
    refuse_unknown("Rules", changes, (*FIELDS, *SHORTHANDS))
    given = {name: _read(name, value) for name, value in changes.items() if name in FIELDS}
    if changes.get("forced_flip") is not None:
        is_forced = switch("forced_flip", changes["forced_flip"], RulesError)
        if given.setdefault("flip", "must" if is_forced else "never") != "must" and is_forced:
            raise RulesError(
                f"forced_flip=True means flip='must', not flip={given['flip']!r}. Keep one.", "flip"
            )
    fields = {name: current[name] for name in FIELDS} | _side_effects(current, given) | given
    values, wanted = {} if given.get("cards") else dict(current["values"]), given.get("values", {})
    if isinstance(changes.get("values"), str):  # Cleared, but a modifier still counts.
        values, wanted = {}, {}
    if changes.get("modifier") is not None:
        modifier = one_of("modifier", changes["modifier"], _MODIFIERS, RulesError)
        jokers, modified = _MODIFIERS[modifier]
        fields["jokers"] = given.get("jokers", jokers)
        values |= modified
    values = BASE_VALUES | values | wanted
    unusual = [key for key in (*RANKS, *SUIT_GROUPS) if values.get(key) != BASE_VALUES.get(key)]
    return fields | {"values": FrozenPoints({key: values[key] for key in unusual})}


def _read(name: str, value: object) -> Any:  # noqa: ANN401 - each field has its own type
    try:
        return FIELDS[name].read(name, value)
    except RulesError as error:
        plain = re.sub(rf"^(In )?{name}\b", rf"\1“{FIELDS[name].label}”", str(error))
        raise RulesError(str(error), name, plain) from None


def _side_effects(current: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, object]:
    """Return what a change does to the fields that it does not name."""
    effects: dict[str, object] = {}
    if given.get("play_to") is not None:
        effects["holes"] = MAX_HOLES
    elif "play_to" in given and current["play_to"] and current["holes"] == MAX_HOLES:
        effects["holes"] = CARD_GOLF["holes"]
    if given.get("cards"):
        effects["jokers"] = 0
    if given.get("ending") == "all_up":
        effects["face_up"] = True
    if (slots := given.get("opening_slots", current["opening_slots"])) is not None:
        effects["opening_cards"] = len(slots)
        if given.get("opening_cards", len(slots)) != len(slots):
            effects["opening_slots"] = None
    return effects
