"""What a batch bot is given: one player's view of each of many holes, as arrays."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Any, Final, NamedTuple

import numpy as np
import numpy.typing as npt

from golfwidget.engine.arguments import items, listed, shown
from golfwidget.engine.cards import Card, Seen, Slot
from golfwidget.engine.errors import ArgumentError
from golfwidget.engine.moves import read_option
from golfwidget.engine.position import Position, trusted_position
from golfwidget.engine.rules import Rules
from golfwidget.policies.basic import check_to_move
from golfwidget.policies.prices import average_draw, gains

Codes = npt.NDArray[np.int8]
Indices = npt.NDArray[np.int64]
Flags = npt.NDArray[np.bool_]
Points = npt.NDArray[np.float64]
Words = npt.NDArray[np.str_]

NONE: Final = -1
"""No card, an unknown card, or nobody. As an index it finds the last entry of a table."""

SEEN: Final = (Seen.FACE_UP, Seen.BY_ALL, Seen.BY_OWNER, Seen.BY_NOBODY)
FACE_UP, BY_ALL, BY_OWNER, BY_NOBODY = range(len(SEEN))
_WILD: Final = -2

STAGES: Final = ("opening", "turn", "drawn", "taken", "flip")
OPENING, TURN, DRAWN, TAKEN, FLIP_DUE = range(len(STAGES))


class RawViews(NamedTuple):
    """Positions as small integers, a row each, as the kernel writes them.

    A card is its index in `rules.kinds`, and grid 0 is that of the player to move.
    """

    kinds: Codes  # n x players x slots
    seen: Codes  # n x players x slots, as indices into SEEN
    unseen: Codes  # n x kinds
    top: Codes  # NONE once it has been taken
    hand: Codes
    stage: Codes  # as indices into STAGES
    ended_by: Codes
    round: Codes
    first: Codes
    picks_due: Codes
    seat: Codes
    hole: Indices
    totals: Indices  # n x players
    holes_left: Indices


class Pricer:
    """Works out `math`'s gains a position at a time. The kernel's views bring a quicker one."""

    def __init__(self, rules: Rules, raw: RawViews) -> None:
        self.rules, self.raw = rules, raw

    def gains(self) -> Points:
        """Return n × slots for the card on offer."""
        table = np.full(self.raw.kinds[:, 0].shape, np.nan)
        for row in np.flatnonzero(on_offer(self.raw) != NONE).tolist():
            table[row] = list(gains(position_of(self.rules, self.raw, row)).values())
        return table

    def average_draw(self) -> Points:
        """Return what a draw gains on average."""
        positions = (position_of(self.rules, self.raw, row) for row in range(len(self.raw.top)))
        return np.array(list(map(average_draw, positions)), np.float64)


class Views:
    """A row for each of n holes in which a bot is to move. Grid 0 is the bot's own.

    Each array is made from `raw` when it is first asked for.

    >>> import golfwidget as gw
    >>> views = Views.of([gw.Position(gw.Rules(), ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"], pile="4")])
    >>> views.top, views.dearest()
    (array([4.]), array([1]))
    >>> views.moves[views.prefer(views.move("take", when=views.top <= 3), "draw")[0]]
    'draw'
    """

    def __init__(self, rules: Rules, raw: RawViews, pricer: type[Pricer] = Pricer) -> None:
        self.rules, self.raw, self._pricer = rules, raw, pricer

    @staticmethod
    def of(positions: Position | Iterable[Position]) -> Views:
        """Make a row of each position. They share their rules, and the viewer is to move."""
        given: Any = [positions] if isinstance(positions, Position) else positions
        given = items("positions", given)
        for position in given:
            check_to_move(position)
        if len({position.rules for position in given}) != 1:
            raise ArgumentError("Views are made of one or more positions with the same rules.")
        return Views(given[0].rules, raw_views(given[0].rules, given))

    def __len__(self) -> int:
        return len(self.raw.stage)

    def __getitem__(self, rows: slice | npt.ArrayLike) -> Views:
        """Return some rows, chosen by a slice, a mask or their numbers."""
        chosen = np.atleast_1d(np.arange(len(self))[rows])  # type: ignore[index]
        raw = RawViews._make(each.take(chosen, axis=0) for each in self.raw)
        return Views(self.rules, raw, self._pricer)

    def __repr__(self) -> str:
        return f"<Views of {len(self):,} hole(s) under {self.rules!r}>"

    def position(self, row: int) -> Position:
        """Return a row as a `Position`, with made-up suits and no history."""
        return position_of(self.rules, self.raw, row)

    @property
    def moves(self) -> tuple[str, ...]:
        """The names of all moves that the rules allow. A bot returns indices into these."""
        return all_moves(self.rules)

    @cached_property
    def legal(self) -> Flags:
        """N × moves: which may be played now."""
        return legal_moves(self.rules, self.raw)

    @cached_property
    def stage(self) -> Words:
        """What is to be decided: "opening", "turn", "drawn", "taken" or "flip"."""
        return np.array(STAGES).take(self.raw.stage)

    @cached_property
    def values(self) -> Points:
        """N × players × slots: what each card counts alone, or NaN if the bot does not know it."""
        return self._values_of(self.raw.kinds)

    @cached_property
    def ranks(self) -> Words:
        """N × players × slots: each card's rank, such as "K" or "10", or "?"."""
        return self._ranks_of(self.raw.kinds, "?")

    @cached_property
    def face_up(self) -> Flags:
        """N × players × slots: which cards are showing."""
        return np.equal(self.raw.seen, FACE_UP)

    @cached_property
    def top(self) -> Points:
        """The value of the top discard, or NaN once the bot has taken it."""
        return self._values_of(self.raw.top)

    @cached_property
    def hand(self) -> Points:
        """The value of the card in hand, or NaN."""
        return self._values_of(self.raw.hand)

    @cached_property
    def top_rank(self) -> Words:
        """The rank of the top discard, or ""."""
        return self._ranks_of(self.raw.top, "")

    @cached_property
    def hand_rank(self) -> Words:
        """The rank of the card in hand, or ""."""
        return self._ranks_of(self.raw.hand, "")

    @cached_property
    def unseen(self) -> Indices:
        """N × `rules.kinds`: how many cards of each kind the bot has not seen."""
        return self.raw.unseen.astype(np.int64)

    @cached_property
    def stock_size(self) -> Indices:
        """How many cards are left to draw."""
        return np.asarray(self.unseen.sum(axis=1) - (self.raw.kinds == NONE).sum(axis=(1, 2)))

    @cached_property
    def round(self) -> Indices:
        """The round being played, from 1."""
        return self.raw.round.astype(np.int64)

    @cached_property
    def first(self) -> Indices:
        """The grid that had the first turn."""
        return self.raw.first.astype(np.int64)

    @cached_property
    def ended_by(self) -> Indices:
        """The grid that has ended the hole, or −1."""
        return self.raw.ended_by.astype(np.int64)

    @cached_property
    def picks_due(self) -> Indices:
        """How many opening picks the bot still has to make."""
        return self.raw.picks_due.astype(np.int64)

    @cached_property
    def seat(self) -> Indices:
        """The bot's seat."""
        return self.raw.seat.astype(np.int64)

    @property
    def hole(self) -> Indices:
        """The number of the hole or playout; for views made of positions, that of the row."""
        return self.raw.hole

    @property
    def totals(self) -> Indices:
        """N × players: each grid's total before this hole."""
        return self.raw.totals

    @property
    def holes_left(self) -> Indices:
        """The most holes that the match has after this one."""
        return self.raw.holes_left

    @cached_property
    def matched(self) -> Flags:
        """N × players × slots: which cards the bot knows to be in a pair, or another match."""
        return matched(self.rules, self.raw.kinds)

    @cached_property
    def matches(self) -> Flags:
        """N × slots: where the card in hand, or else the top discard, would make a new match."""
        return new_matches(self.rules, self.raw.kinds[:, 0], on_offer(self.raw))

    @cached_property
    def gains(self) -> Points:
        """N × slots: what the card in hand, or else the top discard, gains at `math`'s prices."""
        return self._pricer(self.rules, self.raw).gains()

    @cached_property
    def average_draw(self) -> Points:
        """What a draw gains on average at `math`'s prices."""
        return self._pricer(self.rules, self.raw).average_draw()

    def mine(self, unknown: float = np.nan) -> Points:
        """Return n × slots: the values of the bot's own cards, with this for an unknown one."""
        return self._values_of(self.raw.kinds[:, 0], unknown)

    def dearest(self, unknown: float = 5.5) -> Indices:
        """Return the slot of the bot's highest card, counting an unknown one as this."""
        return np.asarray(self.mine(unknown).argmax(axis=1))

    def move(
        self, name: str, slot: npt.ArrayLike | None = None, *, when: npt.ArrayLike = True
    ) -> Indices:
        """Return a move's index in each row, for `prefer`: −1 where it is not wanted.

        `name` is one of `moves`, or it is "place", "flip" or "peek" and `slot` has each row's
        slot, from 0, or is an n × slots mask of which the first true one is wanted. A move that
        only other rules allow is never wanted.
        """
        is_wanted = np.broadcast_to(when, len(self))
        if slot is None or isinstance(slot, str):
            return np.where(is_wanted, self._index(f"{name} {slot or ''}"), NONE)
        indices = np.array([self._index(f"{name} {each}") for each in self.rules.slots])
        slots = np.asarray(slot)
        if slots.ndim == 2 and slots.dtype == np.bool_:
            slots, is_wanted = slots.argmax(axis=1), np.logical_and(is_wanted, slots.any(axis=1))
        slots = _as_indices(len(indices), slots, "A slot is a name, numbers or an n × slots mask")
        return np.where(is_wanted & (slots != NONE), indices[slots], NONE)

    def prefer(self, *wishes: str | npt.ArrayLike) -> Indices:
        """Return in each row the first wish that is legal, or failing all, the first legal move.

        A wish is a move's name, an array of names, or what `move` returns.
        """
        chosen = np.full(len(self), NONE)
        starts = np.arange(len(self)) * len(self.moves)
        for wish in map(np.asarray, reversed(wishes)):
            moves = wish
            if wish.dtype.kind == "U":
                names, places = np.unique(wish, return_inverse=True)
                moves = np.array(list(map(self._index, names.tolist())))[places]
            moves = _as_indices(len(self.moves), moves, "A wish is a name, or move(name, when=...)")
            chosen = np.where((moves != NONE) & self.legal.take(starts + moves), moves, chosen)
        left = np.flatnonzero(chosen == NONE)
        chosen[left] = self.legal[left].argmax(axis=1)
        return chosen

    def _index(self, name: str) -> int:
        move, *more = read_option(name.strip())
        if more or (move.slot and move.slot not in self.rules.slots):
            moves = listed(map(repr, self.moves))
            raise ArgumentError(f"{shown(name.strip())} is not a single move. Use {moves}.")
        return self.moves.index(str(move)) if str(move) in self.moves else NONE

    def _values_of(self, kinds: Codes, unknown: float = np.nan) -> Points:
        return _looked_up(kinds, _face_values(self.rules), unknown, np.float64)

    def _ranks_of(self, kinds: Codes, unknown: str) -> Words:
        return _looked_up(kinds, tuple(self.rules.scoring.rank_of.values()), unknown, "U2")


def _as_indices(limit: int, numbers: npt.NDArray[Any], what: str) -> Indices:
    """Return a row of indices below `limit`, or NONE, and refuse anything else."""
    if numbers.ndim > 1 or numbers.dtype.kind not in "iu":
        raise ArgumentError(f"{what}, not {numbers.dtype} values of shape {numbers.shape}.")
    if numbers.size and not NONE <= numbers.min() <= numbers.max() < limit:
        raise ArgumentError(f"{what}. Its number must be from 0 to {limit - 1}, or −1 for none.")
    return numbers.astype(np.int64, copy=False)


@lru_cache(maxsize=64)
def _face_values(rules: Rules) -> tuple[int, ...]:
    return tuple(map(rules.scoring.face_value, rules.kinds))


def _looked_up(
    kinds: Codes, by_kind: Sequence[object], unknown: object, dtype: npt.DTypeLike
) -> npt.NDArray[Any]:
    table = np.full(256, unknown, dtype)
    table[: len(by_kind)] = by_kind
    return table.take(kinds.view(np.uint8))  # A negative index would take twice as long.


@lru_cache(maxsize=64)
def all_moves(rules: Rules) -> tuple[str, ...]:
    """Name every move that these rules ever allow."""
    picks = rules.opening if rules.opening_cards else "dealt"
    flips = rules.flip != "never" or rules.flip_turn or picks == "choose"
    return (
        "draw",
        "take",
        *["knock"] * rules.knock,
        *(f"place {slot}" for slot in rules.slots),
        "dump",
        *(f"flip {slot}" for slot in rules.slots if flips),
        *(f"peek {slot}" for slot in rules.slots if picks == "peek"),
        *["pass"] * (rules.flip == "may"),
        *["golf"] * (rules.ending == "call"),
    )


def legal_moves(rules: Rules, raw: RawViews) -> Flags:
    """Return which of `all_moves` each row allows. Golf is only called in place of a turn."""
    moves, legal = all_moves(rules), _legal_by_stage(rules).take(raw.stage, axis=0)
    legal[:, moves.index("take")] &= raw.top != NONE
    if "golf" in moves:
        legal[:, moves.index("golf")] &= raw.ended_by == NONE
    for action, least_hidden in (("flip", BY_ALL), ("peek", BY_NOBODY)):
        for at, slot in enumerate(rules.slots if f"{action} A1" in moves else ()):
            legal[:, moves.index(f"{action} {slot}")] &= raw.seen[:, 0, at] >= least_hidden
    return legal


@lru_cache(maxsize=64)
def _legal_by_stage(rules: Rules) -> Flags:
    places, flips = ([f"{action} {slot}" for slot in rules.slots] for action in ("place", "flip"))
    pick = "peek" if rules.opening == "peek" else "flip"
    allowed = {
        "opening": [f"{pick} {rules.slots[at]}" for at in rules.opening_places],
        "turn": ["draw", "take", "knock", "golf", *flips * rules.flip_turn],
        "drawn": [*places, "dump"],
        "taken": places,
        "flip": [*flips, "pass"],
    }
    return np.array([[move in allowed[stage] for move in all_moves(rules)] for stage in STAGES])


def raw_views(rules: Rules, positions: Sequence[Position]) -> RawViews:
    """Encode positions in which the viewer is to move."""

    def code(card: Card | None) -> int:
        return rules.kinds.index(rules.kind(card)) if card else NONE

    rows = [
        (
            [[code(slot.card) for slot in grid] for grid in each.grids],
            [[SEEN.index(slot.seen) for slot in grid] for grid in each.grids],
            list((dict.fromkeys(rules.kinds, 0) | each.unseen).values()),
            code(each.pile[-1] if each.pile and each.stage != "taken" else None),
            code(each.hand),
            STAGES.index(each.stage),
            NONE if each.ended_by is None else each.ended_by,
            each.round,
            each.first,
            each.picks_due,
            each.seat,
        )
        for each in positions
    ]
    return RawViews._make(
        [
            *(np.array(column, np.int8) for column in zip(*rows, strict=True)),
            np.arange(len(positions)),
            np.array([each.totals for each in positions]),
            np.array([each.holes_left for each in positions]),
        ]
    )


def position_of(rules: Rules, raw: RawViews, row: int) -> Position:
    """Decode a row. Suits, and the order of the pile below its top, are made up."""
    spare: dict[str, list[Card]] = {kind: [] for kind in rules.kinds}
    for each in rules.deck:
        spare[rules.kind(each)].append(each)

    def card(code: int) -> Card | None:
        return None if code == NONE else spare[rules.kinds[code]].pop()

    grids = tuple(
        tuple(Slot(card(code), SEEN[seen]) for code, seen in zip(*grid, strict=True))
        for grid in zip(raw.kinds[row].tolist(), raw.seen[row].tolist(), strict=True)
    )
    hand, top = card(raw.hand[row]), card(raw.top[row])
    unseen = dict(zip(rules.kinds, raw.unseen[row].tolist(), strict=True))
    buried = [each for kind, cards in spare.items() for each in cards[unseen[kind] :]]
    fields = {
        "rules": rules,
        "grids": grids,
        "pile": (*buried, top) if top else tuple(buried),
        "stage": STAGES[raw.stage[row]],
        "hand": hand,
        "picks_due": int(raw.picks_due[row]),
        "round": int(raw.round[row]),
        "first": int(raw.first[row]),
        "turn": 0,
        "ended_by": None if raw.ended_by[row] == NONE else int(raw.ended_by[row]),
        "recycled": None,
        "history": (),
        "seat": int(raw.seat[row]),
        "seats": None,
        "bots": None,
        "totals": tuple(raw.totals[row].tolist()),
        "holes_left": int(raw.holes_left[row]),
    }
    return trusted_position(fields)


def on_offer(raw: RawViews) -> Codes:
    """Return the card in hand, or else the top discard."""
    return np.where(raw.hand == NONE, raw.top, raw.hand)


def matched(rules: Rules, kinds: Codes) -> Flags:
    """Return which cards of `kinds[..., slot]` are in a match. A wild card may be in several.

    Where cards match anywhere, the last of an odd number is left out, and so are wild cards.
    """
    scoring = rules.scoring
    codes = [_WILD if k in rules.wild else rules.kinds.index(r) for k, r in scoring.rank_of.items()]
    ranks = np.array([*codes, NONE], np.int8).take(np.moveaxis(kinds, -1, 0))
    found = np.zeros(ranks.shape, np.bool_)
    for slots in map(list, scoring.patterns.values()):
        cards = ranks[slots]
        alike = (cards == cards.max(axis=0)) | (cards == _WILD)
        found[slots] |= (alike & (cards != NONE)).all(axis=0)
    for slot in range(len(ranks) if scoring.anywhere else 0):
        alike = (ranks == ranks[slot]) & (ranks >= 0)
        found[slot] = alike[slot] & (alike[: slot + 1].sum(axis=0) <= alike.sum(axis=0) // 2 * 2)
    return np.moveaxis(found, 0, -1)


def new_matches(rules: Rules, grids: Codes, cards: Codes) -> Flags:
    """Return n × slots: where each row's card would leave more of its grid's cards matched."""
    slots = grids.shape[1]
    placed = np.where(np.eye(slots, dtype=np.bool_), cards[:, None, None], grids[:, None])
    return np.asarray(matched(rules, placed).sum(-1) > matched(rules, grids).sum(-1)[:, None])
