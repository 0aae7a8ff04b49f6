"""How the presets, `replace` and `sweep` read their keywords."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, Final

from golfwidget.engine.arguments import (
    items,
    one_of,
    refuse_unknown,
    shown,
    switch,
    tidy,
    whole_number,
)
from golfwidget.engine.cards import JOKER, KINDS, ONE_EYED_JACKS, RANKS
from golfwidget.engine.errors import NotationError, RulesError
from golfwidget.engine.notation import read_rank

MAX_PLAYERS: Final = 8
MAX_ROUNDS: Final = 50
MAX_HOLES: Final = 99
MAX_VALUE: Final = 25

BASE_VALUES: Final = dict(zip(RANKS, (-2, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10), strict=True))


class Values(Mapping[str, int]):
    """The card values that differ from the base ones, by rank. Immutable and hashable."""

    def __init__(self, values: Mapping[str, int]) -> None:
        self._changed = {
            rank: values[rank]
            for rank, base in BASE_VALUES.items()
            if values.get(rank, base) != base
        }

    def __getitem__(self, rank: str) -> int:
        return self._changed[rank]

    def __iter__(self) -> Iterator[str]:
        return iter(self._changed)

    def __len__(self) -> int:
        return len(self._changed)

    def __hash__(self) -> int:
        return hash(tuple(self._changed.items()))

    def __repr__(self) -> str:
        return repr(self._changed)


CARD_GOLF: Final[Mapping[str, Any]] = {
    "players": 2,
    "rows": 2,
    "columns": 3,
    "decks": None,
    "jokers": 2,
    "values": Values({}),
    "pairs": True,
    "negative_pairs_keep": False,
    "wild": (),
    "opening": "dealt",
    "opening_cards": 2,
    "face_up": True,
    "forced_flip": False,
    "knock": False,
    "ending": "all_up",
    "rounds": None,
    "last_turn": True,
    "finisher_penalty": 0,
    "holes": 9,
    "play_to": None,
}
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
_MODIFIERS: Final = {"jokers": (2, {JOKER: -2, "2": 2}), "twos": (0, {"2": -2})}


def changed_fields(current: Mapping[str, Any], changes: Mapping[str, object]) -> dict[str, Any]:
    """Return `current` with `changes` read, checked one by one and applied."""
    refuse_unknown("Rules", changes, [*CARD_GOLF, "modifier"], RulesError)
    given = {name: _READERS[name](name, value) for name, value in changes.items()}
    fields = dict(current)
    values = dict(current["values"])
    if modifier := given.pop("modifier", None):
        fields["jokers"], modified = _MODIFIERS[modifier]
        values |= modified
    if given.get("ending") == "all_up":
        fields["face_up"] = True
    if given.get("play_to") is not None:
        fields["holes"] = MAX_HOLES
    return {**fields, **given, "values": Values(values | given.get("values", {}))}


def _rank(name: str, value: object) -> str:
    try:
        return read_rank(value)
    except NotationError as error:
        raise RulesError(f"In {name}: {error}") from None


def _read_values(name: str, value: object) -> dict[str, int]:
    if value is None:
        return {}
    if not isinstance(value, Mapping):
        raise RulesError(f"values must map ranks to points, like {{'J': 20}}, not {shown(value)}.")
    values: dict[str, int] = {}
    for key, number in value.items():
        rank = _rank(name, key)
        points = whole_number(f"The value of {rank}", number, -MAX_VALUE, MAX_VALUE, RulesError)
        if values.setdefault(rank, points) != points:
            raise RulesError(f"values gives {rank} both {values[rank]} and {points}. Keep one.")
    return values


def _read_wild(name: str, value: object) -> tuple[str, ...]:
    if value is None:
        return ()
    wild: set[str] = set()
    if isinstance(value, set | frozenset):  # Here the order does not matter.
        value = list(value)
    for entry in [value] if isinstance(value, str | int) else items(name, value, RulesError):
        if not isinstance(entry, str):
            wild.add(_rank(name, entry))
            continue
        rest, one_eyed = re.subn(r"one[\s_-]*eyed[\s_-]*jacks?", " ", tidy(entry))
        wild.update(_rank(name, word) for word in rest.replace(",", " ").split())
        if one_eyed:
            wild.add(ONE_EYED_JACKS)
    if "J" in wild:
        wild.discard(ONE_EYED_JACKS)
    return tuple(kind for kind in KINDS if kind in wild)


_Reader = Callable[[str, object], Any]


def _between(low: int, high: int) -> _Reader:
    return partial(whole_number, low=low, high=high, error=RulesError)


def _among(*choices: str) -> _Reader:
    return partial(one_of, choices=choices, error=RulesError)


def _optional(reader: _Reader) -> _Reader:
    return lambda name, value: None if value is None else reader(name, value)


_READERS: Final[Mapping[str, _Reader]] = {
    "players": _between(2, MAX_PLAYERS),
    "rows": _between(2, 3),
    "columns": _between(2, 5),
    "decks": _optional(_between(1, 4)),
    "jokers": _between(0, 4),
    "modifier": _optional(_among(*_MODIFIERS)),
    "values": _read_values,
    "wild": _read_wild,
    "opening": _among("dealt", "choose", "peek"),
    "opening_cards": _between(0, 9),
    "ending": _among("all_up", "rounds", "call"),
    "rounds": _optional(_between(1, MAX_ROUNDS)),
    "finisher_penalty": _between(0, 100),
    "holes": _between(1, MAX_HOLES),
    "play_to": _optional(_between(1, 100_000)),
    **dict.fromkeys(
        ("pairs", "negative_pairs_keep", "face_up", "forced_flip", "knock", "last_turn"),
        partial(switch, error=RulesError),
    ),
}
