"""Rules and cards as the numbers that the kernel reads, and which form of it can play them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from operator import le
from typing import Any, Final

import numpy as np
import numpy.typing as npt

from golfwidget.engine.cards import GONE, UNSEEN_SLOT, Card, Seen, Slot
from golfwidget.engine.rules import Rules
from golfwidget.kernel.compiled import state
from golfwidget.kernel.compiled.play import NARROW, PATTERNS, Form, Numbers
from golfwidget.kernel.simd.lanes import WIDTH
from golfwidget.kernel.simd.structs import Memory, layout
from golfwidget.policies import ending, patterns, pro
from golfwidget.policies.prices import column_savings, is_narrow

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
KERNEL_INPUT: Final = layout(state.KernelInput).dtype
_TURN_COST: Final = {"math": 2.5, "pro": 9}  # as multiples of a turn by `house`
_FORM_COST: Final = {NARROW: 1, PATTERNS: 2.5}


def form_of(rules: Rules) -> Form:
    """Return the form of the kernel that plays these rules."""
    return NARROW if is_narrow(rules) else PATTERNS


def playout_cost(rules: Rules, bots: Sequence[str]) -> float:
    """Estimate the time of one playout from the start of a hole, with a built-in bot in each seat.

    Card Golf with `math` against `house` costs about 1. The numbers here were fitted to timings
    under random rules, and `benchmarks/variants.py` holds them against the presets.
    """
    names, slots = [bot.partition("(")[0] for bot in bots], len(rules.slots)
    face_down = slots if rules.opening == "peek" else slots - rules.opening_cards
    until_call = 2 if "random" in names else 3 * rules.players**1.5
    rounds = {"all_up": 1.5 * face_down + 3, "call": until_call, "rounds": rules.round_limit}
    n_rounds = min(rounds[rules.ending], rules.round_limit) + 0.5  # The deal costs half a round.
    form = form_of(rules)
    cost = (
        _FORM_COST[form] * sum(_TURN_COST.get(name, 1) for name in names) * n_rounds * slots / 180
    )
    n_wild = slots * _wild_share(rules)
    if form is not PATTERNS or not n_wild:
        return cost
    # Each wild card in a grid multiplies the work of scoring it. Some bots score grids every turn.
    all_score = rules.ending == "call" or rules.scoring.judges_finisher
    n_scored = rules.players + n_rounds * (rules.players if all_score else names.count("pro"))
    return 3.5 * cost + n_scored * float(7.5**n_wild) / 200


def _wild_share(rules: Rules) -> float:
    return sum(rules.kind_counts.get(kind, 0) for kind in rules.wild) / len(rules.deck)


def card_code(rules: Rules, card: Card | None) -> int:
    """Return the kernel's code for a card."""
    if card:
        return state.GONE if card == GONE else rules.kinds.index(rules.kind(card))
    return state.UNKNOWN if is_narrow(rules) else state.NO_CARD


def cell_code(rules: Rules, slot: Slot) -> int:
    """Return the kernel's code for a slot of a grid."""
    return (card_code(rules, slot.card) if slot.card else state.UNKNOWN) | FLAGS[slot.seen]


def kind_counts(rules: Rules, cards: Iterable[Card | None]) -> Counts:
    """Count cards by the kernel's codes."""
    codes = np.array([card_code(rules, card) for card in cards if card], np.intp)
    return np.bincount(codes[codes != state.GONE], minlength=len(rules.kinds))


def by_kind(rules: Rules, amounts: Mapping[str, int]) -> Counts:
    """Arrange amounts for some kinds by the kernel's codes."""
    return np.array([amounts.get(kind, 0) for kind in rules.kinds])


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
    same_names = "players rows columns face_up knock clear round_limit last_turn"
    finisher = [f"finisher_{name}" for name in ("penalty", "times", "bonus", "may_tie")]
    for name in (*same_names.split(), "flip_turn", "has_private_cards", *finisher):
        data[name] = getattr(rules, name)
    data["slots"], data["judges_finisher"] = len(rules.slots), rules.scoring.judges_finisher
    data["n_kinds"], data["n_cards"] = len(rules.kinds), len(rules.deck)
    steps_down = rules.columns, 2 * rules.columns
    data["mates"] = np.add.outer(range(state.SLOTS), steps_down) % len(rules.slots)
    counts = np.arange(len(rules.slots) + 1)
    data["one_over"][counts] = pro.ONE // np.maximum(1, counts)
    data["share_of_grid"][counts] = pro.ONE * counts // len(rules.slots)
    data["opening_slots"] = _bits(rules.opening_places if rules.opening_slots else ())
    data["flip"] = ("never", "may", "must", "always").index(rules.flip)
    sizes = range(1, state.SLOTS + 1)
    flipping = (n for n in sizes if rules.flip_follows_dump((UNSEEN_SLOT,) * n))
    data["least_to_flip"] = next(flipping, sizes.stop)
    data["opening"] = ("dealt", "choose", "peek").index(rules.opening)
    data["ending"] = ("all_up", "rounds", "call").index(rules.ending)
    is_endless = rules.ending == "all_up"
    data["patient_rounds"] = ending.PATIENCE * len(rules.slots) if is_endless else rules.round_limit
    _write_kinds(data, rules)
    _write_pattern_rules(data["pattern_rules"], rules)
    outlook = ending.outlook(rules)
    data["own_card_guess"] = outlook.own_card
    data["rival_card_guess"][: rules.round_limit] = outlook.rival_card
    data["lead_to_call"][: rules.round_limit] = outlook.lead
    data["hopeless"][: rules.round_limit] = outlook.hopeless
    return memory


def _write_table(table: Counts, rules: Rules, amounts: Mapping[str, int]) -> None:
    table[: state.KINDS] = padded(by_kind(rules, amounts))


def _write_kinds(data: Record, rules: Rules) -> None:
    deck, values = pro.measures(rules), rules.scoring.face_value
    data["bit_of"][: state.UNKNOWN] = 1 << np.arange(state.UNKNOWN)
    _write_table(data["deck"], rules, rules.kind_counts)
    _write_table(data["values"], rules, {kind: values(kind) for kind in rules.kind_counts})
    _write_table(data["wild"], rules, {kind: kind in rules.wild for kind in rules.kind_counts})
    _write_table(data["column_saving"], rules, column_savings(rules))
    data["value_of"], data["column_saving_of"] = data["values"], data["column_saving"]
    for name in ("spread", "typical_score", "score_spread"):
        data[name] = getattr(deck, name)
    for name in ("excess", "unwanted"):
        _write_table(data[name], rules, getattr(deck, name))


def _write_pattern_rules(data: Record, rules: Rules) -> None:
    scoring, code = rules.scoring, rules.kinds.index
    data["anywhere"], data["has_wild"] = scoring.anywhere, _wild_share(rules) > 0
    data["counts_whole_grid"] = scoring.anywhere or bool(rules.sets and rules.sets_in == "anywhere")
    data["by_columns"], data["chases_columns"] = scoring.by_columns, patterns.chases_columns(rules)
    data["is_plain"] = not (scoring.has_patterns or rules.wild)
    data["best_chance"] = patterns.best_chance(rules)
    data["has_sets"], data["has_pair_values"] = bool(rules.sets), bool(scoring.pair_values)
    in_matches = state.IN_TWOS if scoring.anywhere else state.IN_PATTERNS
    places = {"matches": in_matches, "squares": state.IN_PATTERNS, "anywhere": state.IN_GRID}
    data["sets_in"], sizes = places[rules.sets_in], range(state.KINDS)
    data["set_points"][sizes] = [patterns.set_points(rules, size) for size in sizes]
    data["wild_value"] = min(scoring.stand_ins.values())
    data["stand_ins"] = _bits(map(code, scoring.stand_ins))
    suited = [code(kind) for kind in scoring.values if kind not in scoring.stand_ins]
    data["n_suited"], data["suited"][: len(suited)] = len(suited), suited
    ranks = {kind: code(rank) for kind, rank in scoring.rank_of.items()}
    cancelled = {kind: patterns.cancelled_points(rules, kind) for kind in scoring.values}
    # What a rank scores alone and when matched, and what its match adds.
    points = {
        rank: (value, value - cancelled[rank], scoring.pair_values.get(rank, 0))
        for rank, value in scoring.stand_ins.items()
    }
    no_cheaper = {
        rank: _bits(code(other) for other in points if all(map(le, points[rank], points[other])))
        for rank in points
    }
    _write_table(data["rank_of"], rules, ranks)
    _write_table(data["rank_bit"], rules, {kind: 1 << ranks[kind] for kind in scoring.values})
    _write_table(data["no_cheaper"], rules, no_cheaper)
    _write_table(data["cancelled"], rules, cancelled)
    _write_table(data["pair_values"], rules, scoring.pair_values)
    _write_patterns(data, rules)


def _write_patterns(data: Record, rules: Rules) -> None:
    found = patterns.patterns_of(rules)
    for record, (slots, cancels, makes_set, saves) in zip(data["patterns"], found, strict=False):
        record["size"], record["slots"][: len(slots)] = len(slots), slots
        record["bits"], record["cancels"], record["makes_set"] = _bits(slots), cancels, makes_set
        _write_table(record["saves"], rules, saves)
    data["every"]["count"], data["every"]["indexes"] = len(found), range(state.MAX_PATTERNS)
    for slot, record in enumerate(data["through"]):
        indexes = [index for index, pattern in enumerate(found) if slot in pattern.slots]
        record["count"], record["indexes"][: len(indexes)] = len(indexes), indexes
