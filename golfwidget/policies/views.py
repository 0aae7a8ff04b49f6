"""What a batch bot is given: one player's view of each of many holes, as arrays.

In memory the rows' axis comes last where it can. numpy's inner loops then run over thousands of
rows, and not over a few slots, which is many times faster.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Any, Final, NamedTuple

import numpy as np
import numpy.typing as npt

from golfwidget.engine.arguments import items, listed, quoted
from golfwidget.engine.cards import GONE_SLOT, Card, Seen, Slot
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

# Beside the cards' codes. As indices, these find the last two entries of a table by kind.
GONE: Final = -2  # a slot that has left
NONE: Final = -1  # no card, an unknown card, or nobody

SEEN: Final = (Seen.FACE_UP, Seen.BY_ALL, Seen.BY_OWNER, Seen.BY_NOBODY)
FACE_UP, BY_ALL, BY_OWNER, BY_NOBODY = range(len(SEEN))
_WILD: Final = -3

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


def _as_int64(field: str, description: str) -> cached_property[Indices]:
    """Make a property of a raw field, in a type in which a bot's sums do not overflow."""

    def widened(views: Views) -> Indices:
        return np.array(getattr(views.raw, field), np.int64)

    widened.__doc__ = description
    return cached_property(widened)


class Views:
    """A row for each of n holes in which a bot is to move. Grid 0 is the bot's own.

    Each array is made from `raw` when it is first asked for.

    >>> import golfwidget as gw
    >>> views = Views.of([gw.Position(gw.Rules(), ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"], pile="4")])
    >>> views.top, views.dearest()
    (array([4.]), array([1]))
    >>> views.moves[views.prefer(views.move("take", when=views.top <= 3), "draw")[0]]
    'draw'

    Attributes:
        moves: The names of all moves that the rules allow. A bot returns indices into these.
    """

    unseen = _as_int64("unseen", "N × `rules.kinds`: how many of each the bot has not seen.")
    round = _as_int64("round", "The round being played, from 1.")
    first = _as_int64("first", "The grid that had the first turn.")
    ended_by = _as_int64("ended_by", "The grid that has ended the hole, or −1.")
    picks_due = _as_int64("picks_due", "How many opening picks the bot still has to make.")
    seat = _as_int64("seat", "The bot's seat.")
    hole = _as_int64("hole", "The number of the hole or playout; for positions, that of the row.")
    totals = _as_int64("totals", "N × players: each grid's total before this hole.")
    holes_left = _as_int64("holes_left", "The most holes that the match has after this one.")

    def __init__(self, rules: Rules, raw: RawViews) -> None:
        self.rules, self.raw = rules, raw
        self.moves, self._stages, self._values, self._ranks = _tables(rules)

    @staticmethod
    def of(positions: Position | Iterable[Position]) -> Views:
        """Make a row of each position. They share their rules, and the viewer is to move."""
        given: Any = [positions] if isinstance(positions, Position) else positions
        given = items("positions", given)
        for position in given:
            check_to_move(position)
        if len({position.rules for position in given}) != 1:
            raise ArgumentError("Views are made of one or more positions with the same rules.")
        return Views(given[0].rules, _raw_views(given[0].rules, given))

    def __len__(self) -> int:
        return len(self.raw.stage)

    def __getitem__(self, rows: slice | npt.ArrayLike) -> Views:
        """Return some rows, chosen by a slice, a mask or their numbers."""
        chosen = np.atleast_1d(np.arange(len(self))[rows])  # type: ignore[index]
        raw = RawViews._make(each.take(chosen, axis=0) for each in self.raw)
        return type(self)(self.rules, raw)

    def __repr__(self) -> str:
        return f"<Views of {len(self):,} hole(s) under {self.rules!r}>"

    def position(self, row: int) -> Position:
        """Return a row as a `Position`, with no history. Suits and the pile's order are made up."""
        rules, raw = self.rules, self.raw
        spare: dict[str, list[Card]] = {kind: [] for kind in rules.kinds}
        for each in rules.deck:
            spare[rules.kind(each)].append(each)

        def card(code: int) -> Card | None:
            if code == GONE:
                return GONE_SLOT.card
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

    @cached_property
    def legal(self) -> Flags:
        """N × moves: which may be played now. Golf is only called in place of a turn."""
        raw, moves = self.raw, self.moves
        legal = (self._stages & (1 << raw.stage)) != 0
        legal[moves.index("take")] &= raw.top != NONE
        if "golf" in moves:
            legal[moves.index("golf")] &= raw.ended_by == NONE
        if self.rules.clear:
            legal[moves.index("place A1") : moves.index("dump")] &= raw.kinds[:, 0].T != GONE
        for first, least_hidden in (("flip A1", BY_ALL), ("peek A1", BY_NOBODY)):
            if first in moves:
                is_hidden = np.greater_equal(raw.seen[:, 0].T, least_hidden)
                legal[moves.index(first) :][: len(is_hidden)] &= is_hidden
        return np.asarray(legal.T)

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
        """N × players × slots: each card's rank, such as "K" or "10", or "?" or "."."""
        return self._ranks_of(self.raw.kinds, "?")

    @cached_property
    def face_up(self) -> Flags:
        """N × players × slots: which cards are showing."""
        return np.equal(self.raw.seen, FACE_UP)

    @cached_property
    def gone(self) -> Flags:
        """N × players × slots: which have left. They are face up and matched, and count 0."""
        return np.equal(self.raw.kinds, GONE)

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
    def stock_size(self) -> Indices:
        """How many cards are left to draw."""
        return np.asarray(self.unseen.sum(axis=1) - (self.raw.kinds == NONE).sum(axis=(1, 2)))

    @cached_property
    def matched(self) -> Flags:
        """N × players × slots: which cards the bot knows to be in a pair, or another match."""
        return _matched(self.rules, _looked_up(self.raw.kinds.T, self._ranks)).T

    @cached_property
    def matches(self) -> Flags:
        """N × slots: where the card in hand, or else the top discard, would make a new match."""
        grid = _looked_up(self.raw.kinds[:, 0].T, self._ranks)
        slots = np.arange(len(grid))
        tried = grid[:, None].repeat(len(slots) + 1, axis=1)  # The last is the grid as it is.
        tried[slots, slots] = _looked_up(self._on_offer, self._ranks)
        counts = _matched(self.rules, tried).view(np.int8).sum(axis=0, dtype=np.int8)
        return np.asarray(counts[:-1] > counts[-1]).T

    @cached_property
    def gains(self) -> Points:
        """N × slots: what the card in hand, or else the top discard, gains at `math`'s prices.

        A slot that has left has −inf, so that it is never the best.
        """
        table = np.full(self.raw.kinds[:, 0].shape, np.nan)
        for row in np.flatnonzero(self._on_offer != NONE).tolist():
            by_slot = gains(self.position(row))
            table[row] = [by_slot.get(slot, -np.inf) for slot in self.rules.slots]
        return table

    @cached_property
    def average_draw(self) -> Points:
        """What a draw gains on average at `math`'s prices."""
        return np.array([average_draw(self.position(row)) for row in range(len(self))], np.float64)

    def mine(self, unknown: float = np.nan) -> Points:
        """Return n × slots: the values of the bot's own cards, with this for an unknown one."""
        return self._values_of(self.raw.kinds[:, 0], unknown)

    def dearest(self, unknown: float = 5.5) -> Indices:
        """Return the slot of the bot's highest card, counting an unknown one as this."""
        values = np.array([*self._values, -np.inf, unknown])
        order = np.sort(values).searchsorted(values).astype(np.int8)
        heights = _looked_up(self.raw.kinds[:, 0].T, order)
        return _first_true(heights == heights.max(axis=0)).astype(np.int64)

    def move(
        self, name: str, slot: npt.ArrayLike | None = None, *, when: npt.ArrayLike = True
    ) -> Indices:
        """Return a move's index in each row, for `prefer`: −1 where it is not wanted.

        `name` is one of `moves`, or it is "place", "flip" or "peek" and `slot` has each row's
        slot, from 0, or is an n × slots mask of which the first true one is wanted. A move that
        only other rules allow is never wanted.
        """
        is_wanted = np.logical_and(when, True, out=np.empty(len(self), np.bool_))
        if slot is None or isinstance(slot, str):
            return is_wanted * np.int64(self._index(f"{name} {slot or ''}") - NONE) + NONE
        indices = [*(self._index(f"{name} {each}") for each in self.rules.slots), NONE]
        slots = np.asarray(slot)
        if slots.ndim == 2 and slots.dtype == np.bool_:
            slots = _first_true(slots.T)
        what = "A slot is a name, numbers or an n × slots mask"
        slots = _as_indices(len(self.rules.slots), slots, what)
        moves = _looked_up(slots, np.array(indices, np.int8))
        return np.asarray(is_wanted * (moves - NONE) + NONE, np.int64)

    def prefer(self, *wishes: str | npt.ArrayLike) -> Indices:
        """Return in each row the first wish that is legal, or failing all, the first legal move.

        A wish is a move's name, an array of names, or what `move` returns.
        """
        legal, every = self.legal.T, np.arange(len(self.moves), dtype=np.int8)[:, None]
        chosen = _first_true(legal)
        for wish in reversed(wishes):
            moves = np.asarray(self._index(wish) if isinstance(wish, str) else wish)
            if moves.dtype.kind == "U":
                names, places = np.unique(moves, return_inverse=True)
                moves = np.array(list(map(self._index, names.tolist())))[places]
            moves = _as_indices(len(self.moves), moves, "A wish is a name, or move(name, when=...)")
            chosen += (legal & (every == moves)).any(axis=0) * (moves - chosen)
        return chosen.astype(np.int64)

    @property
    def _on_offer(self) -> Codes:
        """The card in hand, or else the top discard. `np.where` would be slower."""
        return np.asarray(self.raw.hand + (self.raw.hand == NONE) * (self.raw.top - NONE))

    def _index(self, name: str) -> int:
        if (name := name.strip()) not in self.moves:
            move, *more = read_option(name)
            if more or (move.slot and move.slot not in self.rules.slots):
                moves = listed(map(repr, self.moves))
                raise ArgumentError(f"{quoted(name)} is not a single move. Use {moves}.")
            name = str(move)
        return self.moves.index(name) if name in self.moves else NONE

    def _values_of(self, kinds: Codes, unknown: float = np.nan) -> Points:
        return _looked_up(kinds, np.array([*self._values, 0, unknown], np.float64))

    def _ranks_of(self, kinds: Codes, unknown: str) -> Words:
        return _looked_up(kinds, np.array([*self.rules.scoring.rank_of.values(), ".", unknown]))


def _first_true(flags: Flags) -> Codes:
    """Return `flags.argmax(axis=0)`, or NONE where none is true, but far faster."""
    from_last = (flags * np.arange(len(flags), 0, -1, dtype=np.int8)[:, None]).max(axis=0)
    return np.asarray((len(flags) + 1 - from_last) * (from_last > 0) + NONE)


def _as_indices(limit: int, numbers: npt.NDArray[Any], what: str) -> Codes:
    """Return a row of indices below `limit`, or NONE, and refuse anything else."""
    if numbers.ndim > 1 or numbers.dtype.kind not in "iu":
        raise ArgumentError(f"{what}, not {numbers.dtype} values of shape {numbers.shape}.")
    if numbers.size and not NONE <= numbers.min() <= numbers.max() < limit:
        raise ArgumentError(f"{what}. Its number must be from 0 to {limit - 1}, or −1 for none.")
    return numbers.astype(np.int8)


def _looked_up(codes: Codes, entries: npt.NDArray[Any]) -> npt.NDArray[Any]:
    """Return `entries[codes]`, in half the time that numpy takes with negative indices."""
    table = np.empty(256, entries.dtype)
    table[: len(entries)] = table[-len(entries) :] = entries
    if table.itemsize == 1:  # This is faster again, since numpy would widen the codes first.
        return np.frombuffer(codes.tobytes().translate(table.data), np.int8).reshape(codes.shape)
    return table.take(codes.view(np.uint8).T).T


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


class _RuleTables(NamedTuple):
    """What views need of the rules."""

    moves: tuple[str, ...]
    stages: Codes  # moves × 1, with a bit for each stage that allows the move
    values: tuple[int, ...]  # by kind
    ranks: Codes  # by kind, the same for cards that match, or _WILD; and lastly GONE and NONE


@lru_cache(maxsize=64)
def _tables(rules: Rules) -> _RuleTables:
    moves, scoring = all_moves(rules), rules.scoring
    places, flips = ([f"{action} {slot}" for slot in rules.slots] for action in ("place", "flip"))
    pick = "peek" if rules.opening == "peek" else "flip"
    allowed = {
        "opening": [f"{pick} {rules.slots[at]}" for at in rules.opening_places],
        "turn": ["draw", "take", "knock", "golf", *flips * rules.flip_turn],
        "drawn": [*places, "dump"],
        "taken": places,
        "flip": [*flips, "pass"],
    }
    stages = [sum((move in allowed[s]) << at for at, s in enumerate(STAGES)) for move in moves]
    ranks = [_WILD if k in rules.wild else rules.kinds.index(r) for k, r in scoring.rank_of.items()]
    values = tuple(map(scoring.face_value, rules.kinds))
    rank_codes = np.array([*ranks, GONE, NONE], np.int8)
    return _RuleTables(moves, np.array(stages, np.int8)[:, None], values, rank_codes)


def _raw_views(rules: Rules, positions: Sequence[Position]) -> RawViews:
    """Encode positions in which the viewer is to move."""
    codes = {kind: code for code, kind in enumerate(rules.kinds)} | {".": GONE}

    def code(card: Card | None) -> int:
        return codes[rules.kind(card)] if card else NONE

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


def _matched(rules: Rules, ranks: Codes) -> Flags:
    """Return which cards of `ranks[slot, ...]` are in a match. A wild card may be in several.

    Where cards match anywhere, the last of an odd number is left out, and so are wild cards.
    """
    scoring, found = rules.scoring, np.zeros(ranks.shape, np.bool_)
    for slots in map(list, scoring.patterns.values()):
        cards = ranks[slots]
        alike = (cards == cards.max(axis=0)) | (cards == _WILD)
        found[slots] |= (alike & (cards != NONE)).all(axis=0)
    for slot in range(len(ranks) if scoring.anywhere else 0):
        alike = (ranks == ranks[slot]) & (ranks >= 0)
        found[slot] = alike[slot] & (alike[: slot + 1].sum(axis=0) <= alike.sum(axis=0) // 2 * 2)
    return found
