"""Rules and cards as the numbers that the kernel reads."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, Final

import numpy as np
import numpy.typing as npt

from golfwidget.bots import _pro_weights, calling, patterns
from golfwidget.engine.cards import KINDS, UNSEEN_SLOT, Card, Seen
from golfwidget.engine.rules import Rules
from golfwidget.kernel.compiled import state
from golfwidget.kernel.compiled.play import NARROW, PATTERNS, WIDE, Form, Memory, Numbers
from golfwidget.kernel.simd.lanes import NARROW_BITS, WIDTH
from golfwidget.kernel.simd.structs import layout

Record = Any
Counts = npt.NDArray[np.int64]

FLAGS: Final = {
    Seen.FACE_UP: 0,
    Seen.BY_ALL: state.FACE_DOWN,
    Seen.BY_OWNER: state.FACE_DOWN | state.SECRET,
    Seen.BY_NOBODY: state.FACE_DOWN | state.SECRET | state.UNSEEN,
}
ACTIONS: Final = {
    "draw": state.DRAW,
    "take": state.TAKE,
    "knock": state.KNOCK,
    "golf": state.GOLF,
    "place": state.PLACE,
    "dump": state.DUMP,
    "flip": state.FLIP,
    "peek": state.PEEK,
    "pass": state.PASS,
}
KERNEL_INPUT: Final = layout(state.KernelInput, NARROW_BITS).dtype
# Leaves room, within 16 bits, for the number that marks a slot as unusable.
_MAX_NARROW_GAIN: Final = 8_000
_MAX_NARROW_POINTS: Final = 50  # a pair's saving, so that gains by guess fit 8 bits
_TURN_COST: Final = {"math": 2, "pro": 16}  # as multiples of a turn by `house`


@lru_cache(maxsize=256)
def form_of(rules: Rules) -> Form:
    """Return the fastest form that can play these rules."""
    return PATTERNS if patterns.has_patterns(rules) else NARROW if is_narrow(rules) else WIDE


@lru_cache(maxsize=256)
def is_narrow(rules: Rules) -> bool:
    """Whether these rules have two rows, no wild cards or patterns, and prices within 16 bits."""
    if rules.rows != 2 or rules.wild or patterns.has_patterns(rules):
        return False
    scoring = rules.scoring
    columns = [0, *(2 * value for value in scoring.values.values()), *scoring.pair_values.values()]
    fits_gains = 2 * len(rules.deck) * (max(columns) - min(columns)) <= _MAX_NARROW_GAIN
    savings = {rank: abs(_saving(rules, rank, rank)) for rank in rules.kind_counts}
    pair_ways = sum(savings[rank] * n * (n - 1) for rank, n in rules.kind_counts.items())
    return fits_gains and pair_ways < 2**15 and max(savings.values()) <= _MAX_NARROW_POINTS


def playout_cost(rules: Rules, bots: Sequence[str]) -> float:
    """Estimate the time of one playout from the start of a hole, with a built-in bot in each seat.

    Card Golf with `math` against `house` costs about 1. `benchmarks/variants.py` shows how close
    the estimates come.
    """
    slots = len(rules.slots)
    rounds = min(rules.round_limit, 1.3 * slots if rules.ending != "rounds" else rules.round_limit)
    turn = sum(_TURN_COST.get(bot.partition("(")[0], 1) for bot in bots)
    form = 1 if is_narrow(rules) else 2.5
    if rules.scoring.has_patterns:
        form = 3 * (1 + 5 * len(rules.wild))
    return form * turn * rounds * slots / 140


def coded_kinds(rules: Rules) -> tuple[str, ...]:
    """Return the kinds in the order of the kernel's numbers."""
    return rules.kinds if form_of(rules) is PATTERNS else KINDS


def card_code(rules: Rules, card: Card | None) -> int:
    """Return the kernel's number for a card."""
    if card:
        return rules.kinds.index(rules.kind(card))
    return state.NO_CARD if form_of(rules) is PATTERNS else state.UNKNOWN


def kind_counts(rules: Rules, cards: Iterable[Card | None]) -> Counts:
    """Count cards by the kernel's numbers."""
    codes = np.array([card_code(rules, card) for card in cards if card], np.intp)
    return np.bincount(codes, minlength=len(coded_kinds(rules)))


def by_kind(rules: Rules, amounts: Mapping[str, int]) -> Counts:
    """Arrange amounts for some kinds by the kernel's numbers."""
    return np.array([amounts.get(kind, 0) for kind in coded_kinds(rules)])


def numbers(*shape: int) -> Numbers:
    """Return an array for the kernel to fill, with its last axis padded to whole vectors."""
    return np.empty((*shape[:-1], shape[-1] + -shape[-1] % WIDTH), np.int16)


def padded(counts: Counts) -> Counts:
    """Add a 0 for each kind that these rules lack."""
    return np.concatenate([counts, np.zeros(state.KINDS - len(counts), int)])


def _bits(places: Iterable[int]) -> int:
    return sum(1 << place for place in places)


@lru_cache(maxsize=64)
def kernel_input(rules: Rules) -> Memory:
    """Return a `KernelInput` that holds only the rules. It is shared, so copy it."""
    memory = np.zeros(KERNEL_INPUT.itemsize, np.uint8)
    record = memory.view(KERNEL_INPUT)[0]
    record["start"]["live"], record["start"]["ended_by"] = -1, state.NOBODY
    record["start"]["stock"] = state.EMPTY
    data = record["rules"]
    same_names = "players rows columns face_up knock round_limit last_turn"
    finisher = [f"finisher_{name}" for name in ("penalty", "times", "bonus", "may_tie")]
    for name in (*same_names.split(), "flip_turn", "has_private_cards", *finisher):
        data[name] = getattr(rules, name)
    data["slots"], data["judges_finisher"] = len(rules.slots), rules.scoring.judges_finisher
    data["n_kinds"] = len(rules.kinds)
    data["opening_slots"] = _bits(rules.opening_places if rules.opening_slots else ())
    data["flip"] = ("never", "may", "must", "always").index(rules.flip)
    sizes = range(1, state.SLOTS + 1)
    flipping = (n for n in sizes if rules.flip_follows_dump((UNSEEN_SLOT,) * n))
    data["least_to_flip"] = next(flipping, sizes.stop)
    data["opening"] = ("dealt", "choose", "peek").index(rules.opening)
    data["ending"] = ("all_up", "rounds", "call").index(rules.ending)
    is_endless = rules.ending == "all_up"
    data["patient_rounds"] = (
        calling.PATIENCE * len(rules.slots) if is_endless else rules.round_limit
    )
    _write_kinds(data, rules)
    (_write_patterns if patterns.has_patterns(rules) else _write_savings)(data, rules)
    outlook = calling.outlook(rules)
    data["call_scale"], data["own_card_guess"] = calling.SCALE, outlook.own_card
    data["rival_card_guess"][: rules.round_limit] = outlook.rival_card
    data["lead_to_call"][: rules.round_limit] = outlook.lead
    data["hopeless"][: rules.round_limit] = outlook.hopeless
    return memory


def _write_table(table: Counts, rules: Rules, amounts: Mapping[str, int]) -> None:
    table[: state.KINDS] = padded(by_kind(rules, amounts))


def _write_kinds(data: Record, rules: Rules) -> None:
    deck, values = _pro_weights.measures(rules), rules.scoring.face_value
    data["bit_of"][: state.UNKNOWN] = 1 << np.arange(state.UNKNOWN)
    _write_table(data["deck"], rules, rules.kind_counts)
    _write_table(data["values"], rules, {kind: values(kind) for kind in rules.kind_counts})
    _write_table(data["wild"], rules, {kind: kind in rules.wild for kind in rules.kind_counts})
    data["value_of"] = data["values"]
    for name in ("spread", "typical_score", "score_spread"):
        data[name] = getattr(deck, name)
    for name in ("excess", "unwanted", "match_points"):
        _write_table(data[name], rules, getattr(deck, name))


def _saving(rules: Rules, *naturals: str) -> int:
    """Return what a column of these cards and wild ones saves, by the engine's own scoring."""
    column = (*naturals, *["wild"] * (rules.rows - len(naturals)))
    return sum(map(rules.scoring.face_value, column)) - rules.scoring.column(column).points


def _write_savings(data: Record, rules: Rules) -> None:
    data["all_wild_saving"] = _saving(rules)
    for n_natural in range(1, rules.rows + 1):
        savings = {rank: _saving(rules, *[rank] * n_natural) for rank in rules.scoring.values}
        _write_table(data["savings"][n_natural], rules, savings)
    data["pair_saving_of"] = data["savings"][2]


def _write_patterns(data: Record, rules: Rules) -> None:
    data, scoring, code = data["patterns"], rules.scoring, rules.kinds.index
    data["anywhere"] = scoring.anywhere
    data["has_sets"], data["has_pair_values"] = bool(rules.sets), bool(scoring.pair_values)
    in_matches = state.IN_TWOS if scoring.anywhere else state.IN_FIGURES
    places = {"matches": in_matches, "squares": state.IN_FIGURES, "anywhere": state.IN_GRID}
    data["sets_in"], sizes = places[rules.sets_in], range(state.KINDS)
    data["set_points"][: len(sizes)] = [patterns.set_points(rules, size) for size in sizes]
    data["wild_kinds"] = _bits(code(kind) for kind in rules.kind_counts if kind in rules.wild)
    data["stand_ins"] = _bits(map(code, scoring.stand_ins))
    cancelled = {kind: patterns.cancelled_points(rules, kind) for kind in rules.kind_counts}
    _write_table(data["cancelled"], rules, cancelled)
    _write_table(data["rank_of"], rules, {k: code(rank) for k, rank in scoring.rank_of.items()})
    _write_table(data["pair_values"], rules, scoring.pair_values)
    for slots in range(1 << len(rules.slots) if data["wild_kinds"] else 0):
        matched, groups, bonus = scoring.shape(slots)
        data["shapes"][slots] = matched | (groups | bonus << 4) << state.SLOTS
        data["first_slot"][slots] = (slots & -slots).bit_length() - 1
    _write_figures(data, rules)


def _write_figures(data: Record, rules: Rules) -> None:
    figures = patterns.figures(rules)
    data["n_figures"] = len(figures)
    for record, figure in zip(data["figures"], figures, strict=False):
        record["size"], record["slots"][: len(figure.slots)] = len(figure.slots), figure.slots
        record["cancels"] = figure.cancels
        _write_table(record["saves"], rules, figure.saves)
    for slot, record in enumerate(data["around"][: len(rules.slots)]):
        through = {index: each for index, each in enumerate(figures) if slot in each.slots}
        mates = {at for each in through.values() if each.cancels for at in each.slots} - {slot}
        record["n_figures"], record["figures"][: len(through)] = len(through), list(through)
        record["n_mates"], record["mates"][: len(mates)] = len(mates), sorted(mates)
        record["through"] = _bits(through)
        record["matches"] = _bits(index for index, each in through.items() if each.cancels)
        record["sets"] = _bits(index for index, each in through.items() if each.makes_set)


BRIEFING = KERNEL_INPUT  # MOVED
briefing = kernel_input  # MOVED
