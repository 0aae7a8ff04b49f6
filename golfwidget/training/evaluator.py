"""Evaluates every legal move by the position that it leaves, before any new card is seen.

`evaluate` prepares the arrays, and `_evaluate` and all below it are compiled.
"""

import threading
from typing import Any, Final, NamedTuple

import numpy as np
import numpy.typing as npt

from golfwidget.engine.cards import RANKS as RANK_NAMES
from golfwidget.engine.moves import read_option
from golfwidget.engine.rules import Rules
from golfwidget.kernel.compiled.state import (
    ALL_UP,
    DRAW,
    DUMP,
    FLIP,
    GOLF,
    MAY,
    PASS,
    PEEK,
    PLACE,
    RANKS,
    SLOTS,
    TAKE,
)
from golfwidget.kernel.rule_data import ACTIONS, KERNEL_INPUT, kernel_input
from golfwidget.kernel.simd.jit import entry_point, inlined, seldom
from golfwidget.kernel.simd.lanes import NARROW_BITS
from golfwidget.kernel.simd.structs import layout, viewer
from golfwidget.policies.views import BY_OWNER, NONE, OPENING, Indices, Points, Views, all_moves
from golfwidget.training.features import (
    HINTED,
    INPUTS,
    UNKNOWN,
    Candidate,
    RuleFeatureTables,
    StateFeatures,
    add_extra_gains,
    add_outcome_inputs,
    add_table_inputs,
    estimate_grid,
)
from golfwidget.training.floats import Floats, Matrix, read
from golfwidget.training.hole_rules import HoleRules, hole_rules, tabulate_extra
from golfwidget.training.network import (
    BIAS,
    DRAWS,
    DRAWS_LAST,
    ENDS,
    MODE,
    N_INPUTS,
    NOTES,
    NOTHING,
    OPENS,
    PLAIN,
    PLAYED_LAST,
    PLAYS_ON,
    REGRET,
    UNITS,
    correction,
)

Bytes = npt.NDArray[np.uint8]
Codes = npt.NDArray[np.int8]
Record = Any

TOP, HAND, IS_OPENING, ROUND, FIRST, ENDED_BY = range(6)  # the columns of `facts`
_HURRY: Final = 0.05  # in units, for each round past a player's patience
_MOST_NOISE: Final = 0.5  # in units: the most that an exploring move gives up

_RULES: Final = layout(RuleFeatureTables, NARROW_BITS)
_STATE: Final = layout(StateFeatures, NARROW_BITS)
_as_rules: Final = viewer(_RULES)
_as_state: Final = viewer(_STATE)

_MOST_CACHED: Final = 16
_CACHE: Final[dict[HoleRules, Bytes]] = {}
_CACHE_LOCK: Final = threading.RLock()


class Evaluation(NamedTuple):
    """The value of each move and the choice, by decision. The rest is only filled for learning."""

    values: Points
    choices: Indices
    notes: Points
    rows: npt.NDArray[np.int16]
    amounts: Matrix


def evaluate(
    rules: Rules, weights: Matrix, views: Views, noise: Indices | None = None
) -> Evaluation:
    """Evaluate some decisions. A learner passes `noise`: a seed to explore with, or 0, for each."""
    raw = views.raw
    noise = np.empty(0, np.int64) if noise is None else noise
    hidden = np.where(raw.seen == BY_OWNER, np.int8(HINTED), np.int8(UNKNOWN))
    facts = [raw.top, raw.hand, raw.stage == OPENING, raw.round, raw.first, raw.ended_by]
    evaluation = Evaluation(
        values=np.full(views.legal.shape, np.nan),
        choices=np.empty(len(views), np.int64),
        notes=np.empty((len(noise), NOTES)),
        rows=np.empty((len(noise), INPUTS), np.int16),
        amounts=np.empty((len(noise), INPUTS), np.float32),
    )
    _evaluate(
        _rule_features(rules),
        np.empty(_STATE.dtype.itemsize, np.uint8),
        weights,
        np.ascontiguousarray(np.where(raw.kinds == NONE, hidden, raw.kinds)),
        np.ascontiguousarray(views.face_up),
        np.stack(facts, axis=1, dtype=np.int8),
        np.ascontiguousarray(raw.unseen, np.int16),
        np.ascontiguousarray(views.legal),
        noise,
        *evaluation,
    )
    return evaluation


def point_unit(rules: Rules) -> float:
    """Return the points that the network counts as 1: about the spread of a hole's net points."""
    return max(2.5 * float(_deck_values(rules).std()), 5.0)


def _deck_values(rules: Rules) -> Points:
    return np.array([rules.scoring.face_value(rules.kind(card)) for card in rules.deck], float)


def _rule_features(rules: Rules) -> Bytes:
    """Return the memory of a `RuleFeatureTables`, which is shared and must not be changed."""
    key = hole_rules(rules)  # Not the rules: a worker gets a new copy of `extra` with every job.
    with _CACHE_LOCK:
        if key not in _CACHE:
            if len(_CACHE) == _MOST_CACHED:
                del _CACHE[next(iter(_CACHE))]
            _CACHE[key] = _written(rules)
        return _CACHE[key]


def _written(rules: Rules) -> Bytes:
    memory = np.zeros(_RULES.dtype.itemsize, np.uint8)
    record = memory.view(_RULES.dtype)[0]
    record["data"] = kernel_input(rules).view(KERNEL_INPUT)[0]["rules"]
    patience = 2 * len(rules.slots) + 8
    can_drag_on = rules.ending != "rounds" and rules.round_limit > patience + 10
    record["patience"] = patience if can_drag_on else rules.round_limit
    for at, name in enumerate(all_moves(rules)):
        (move,) = read_option(name)
        record["actions"][at] = ACTIONS[move.action]
        record["targets"][at] = rules.slots.index(move.slot) if move.slot else NOTHING
    _write_cards(record, rules)
    _write_matches(record, rules)
    if rules.extra is not None:
        _write_extra(record, rules)
    return memory


def _write_cards(record: Record, rules: Rules) -> None:
    scoring, n_kinds, values = rules.scoring, len(rules.kinds), _deck_values(rules)
    record["unit"] = point_unit(rules)
    record["secret_discount"] = np.abs(values - values.mean()).mean() / 2
    record["values"][:n_kinds] = [scoring.face_value(kind) for kind in rules.kinds]
    record["wild"][:n_kinds] = [kind not in scoring.values for kind in rules.kinds]
    record["rank_of"] = RANKS
    record["rank_of"][:n_kinds] = [RANK_NAMES.index(scoring.rank_of[kind]) for kind in rules.kinds]
    stand_ins = list(map(RANK_NAMES.index, scoring.stand_ins))
    record["n_stand_ins"], record["stand_ins"][: len(stand_ins)] = len(stand_ins), stand_ins


def _write_matches(record: Record, rules: Rules) -> None:
    scoring, patterns = rules.scoring, list(rules.scoring.patterns.values())
    record["n_patterns"] = len(patterns)
    for group, slots in zip(record["patterns"], patterns, strict=False):
        group["size"], group["slots"][: len(slots)] = len(slots), slots
    record["least_counted"] = 2 if {len(slots) for slots in patterns} == {2} else 1
    masks, bits = np.arange(1 << len(rules.slots)), 1 << np.arange(len(rules.slots))
    record["count"][masks] = np.bitwise_count(masks)
    record["lowest"][masks] = np.bitwise_count((masks & -masks) - 1)
    record["cancelled"][masks] = [scoring.shape(mask).cancelled for mask in masks.tolist()]
    for rank, value in scoring.stand_ins.items():
        code, more = RANK_NAMES.index(rank), masks[:, None] | bits
        points = np.array([scoring.rank_points(rank, mask) for mask in masks.tolist()])
        savings = np.where(more == masks[:, None], 0, points[:, None] + value - points[more])
        record["points"][code][masks] = points
        record["wanted"][code][masks] = (savings > 0) @ bits
        record["saving"][code][masks] = savings.max(axis=1)


def _write_extra(record: Record, rules: Rules) -> None:
    lines, start = tabulate_extra(rules), 0
    record["has_extra"], record["n_lines"] = True, len(lines)
    for group, (slots, points, savings) in zip(record["lines"], lines, strict=False):
        group["size"], group["slots"][: len(slots)], group["start"] = len(slots), slots, start
        record["line_points"][start : start + points.size] = points.ravel()
        record["line_savings"][start : start + points.size] = savings.ravel()
        start += points.size


@entry_point
def _evaluate(
    rule_memory: Bytes,
    state_memory: Bytes,
    weights: Matrix,
    faces: Codes,
    face_up: npt.NDArray[np.bool_],
    facts: Codes,
    unseen: npt.NDArray[np.int16],
    legal: npt.NDArray[np.bool_],
    noise: npt.NDArray[np.int64],
    values: Points,
    choices: npt.NDArray[np.int64],
    notes: Points,
    rows: npt.NDArray[np.int16],
    amounts: Matrix,
) -> None:
    """Fill in each decision's `values`, which start as NaN, and its choice.

    With `noise`, also fill in the `notes` and the inputs of the chosen candidate. Its mode is noted
    as NOTHING if the next decision only continues it, as `place` does after `take`.
    """
    rules, state = _as_rules(rule_memory), _as_state(state_memory)
    second = np.empty(UNITS, np.float32)
    for row in range(len(faces)):
        _read_facts(rules, state, facts, unseen, row)
        _read_grids(rules, state, faces, face_up, row)
        state.n_candidates = 0
        for move in range(legal.shape[1]):
            if legal[row, move]:
                _list_candidates(rules, state, move)
        add_table_inputs(rules, state)
        shared = state.n_inputs
        table = _summed(state, weights, read(weights, BIAS), 0)
        for index in range(state.n_candidates):
            candidate = state.candidates[index]
            plain = _apply(rules, state, candidate, shared)
            sums = _summed(state, weights, table, shared)
            candidate.value = plain + rules.unit * correction(weights, sums, state.mode, second)
            candidate.cost = candidate.value - _hurry_bonus(rules, state, candidate)
            if not values[row, candidate.move] < candidate.value:
                values[row, candidate.move] = candidate.value
        best = _pick(rules, state, 0)
        choices[row] = best.move
        if len(noise):
            chosen = _pick(rules, state, noise[row])
            choices[row] = chosen.move
            notes[row, REGRET] = (chosen.value - best.value) / rules.unit
            notes[row, PLAIN] = _apply(rules, state, chosen, shared) / rules.unit
            notes[row, MODE] = NOTHING if _continues(rules, state, chosen) else state.mode
            notes[row, N_INPUTS] = state.n_inputs
            for at in range(state.n_inputs):
                rows[row, at], amounts[row, at] = state.rows[at], state.amounts[at]


@inlined
def _read_facts(
    rules: RuleFeatureTables,
    state: StateFeatures,
    facts: Codes,
    unseen: npt.NDArray[np.int16],
    row: int,
) -> None:
    state.top, state.hand = facts[row, TOP], facts[row, HAND]
    state.is_opening, state.round = facts[row, IS_OPENING], facts[row, ROUND]
    state.first, state.ended_by = facts[row, FIRST], facts[row, ENDED_BY]
    n_unseen = 0
    for kind in range(rules.data.n_kinds):
        n_unseen += unseen[row, kind]
    for rank in range(RANKS):
        state.chances[rank] = 0.0
    each, state.mean = 1 / max(n_unseen, 1), 0.0
    for kind in range(rules.data.n_kinds):
        state.chances[rules.rank_of[kind]] += each * unseen[row, kind]
        state.mean += each * unseen[row, kind] * rules.values[kind]


@inlined
def _read_grids(
    rules: RuleFeatureTables,
    state: StateFeatures,
    faces: Codes,
    face_up: npt.NDArray[np.bool_],
    row: int,
) -> None:
    state.leader, state.fewest_down = 1, rules.data.slots
    for seat in range(rules.data.players):
        grid = state.grids[seat]
        grid.down = 0
        for slot in range(rules.data.slots):
            grid.faces[slot] = faces[row, seat, slot]
            grid.down |= (not face_up[row, seat, slot]) << slot
        if seat:
            estimate_grid(rules, state, grid, state.mean - rules.secret_discount)
            state.fewest_down = min(state.fewest_down, rules.count[grid.down])
            if grid.score < state.grids[state.leader].score:
                state.leader = seat
    add_extra_gains(rules, state.grids[1])


@inlined
def _list_candidates(rules: RuleFeatureTables, state: StateFeatures, move: int) -> None:
    """List the candidates that start with this move."""
    action, slot, own = rules.actions[move], rules.targets[move], state.grids[0]
    if action == TAKE:
        for at in range(rules.data.slots):
            _add_candidate(state, move, PLACE, at, state.top, own.faces[at])
    elif action == PLACE:
        _add_candidate(state, move, PLACE, slot, state.hand, own.faces[slot])
    elif action == DUMP:
        for at in range(rules.data.slots if _flips_after_dump(rules, state) else 0):
            if own.down >> at & 1:
                _add_candidate(state, move, FLIP, at, NOTHING, state.hand)
        if rules.data.flip == MAY or not _flips_after_dump(rules, state):
            _add_candidate(state, move, PASS, NOTHING, NOTHING, state.hand)
    else:  # After a draw the old top is buried, whatever comes.
        _add_candidate(state, move, action, slot, NOTHING, NOTHING if action == DRAW else state.top)


@inlined
def _flips_after_dump(rules: RuleFeatureTables, state: StateFeatures) -> bool:
    return rules.count[state.grids[0].down] >= rules.data.least_to_flip


@inlined
def _continues(rules: RuleFeatureTables, state: StateFeatures, candidate: Candidate) -> bool:
    action = rules.actions[candidate.move]
    return action == TAKE or (action == DUMP and _flips_after_dump(rules, state))


@inlined
def _add_candidate(
    state: StateFeatures, move: int, action: int, slot: int, card: int, top: int
) -> None:
    candidate = state.candidates[state.n_candidates]
    candidate.move, candidate.action, candidate.slot, candidate.card, candidate.top = (
        move,
        action,
        slot,
        card,
        top,
    )
    state.n_candidates += 1


@seldom
def _apply(
    rules: RuleFeatureTables, state: StateFeatures, candidate: Candidate, shared: int
) -> float:
    """Add a candidate's inputs after the `shared` ones. Return its score less the best rival's."""
    own, after = state.grids[0], state.after
    for slot in range(SLOTS):
        after.faces[slot] = own.faces[slot]
    after.down = own.down
    if candidate.action == PLACE:
        after.faces[candidate.slot] = candidate.card
        after.down = own.down & ~(1 << candidate.slot) | (not rules.data.face_up) << candidate.slot
    elif candidate.action == FLIP or candidate.action == PEEK:
        if own.faces[candidate.slot] == UNKNOWN:
            after.faces[candidate.slot] = HINTED
        after.down &= ~((candidate.action == FLIP) << candidate.slot)
    estimate_grid(rules, state, after, state.mean)
    state.mode, state.n_inputs = _mode(rules, state, candidate), shared
    add_outcome_inputs(rules, state, candidate.top)
    return after.score - state.grids[state.leader].score


@inlined
def _mode(rules: RuleFeatureTables, state: StateFeatures, candidate: Candidate) -> int:
    is_last = state.ended_by != NOTHING or state.round == rules.data.round_limit
    if state.is_opening:
        return OPENS
    if candidate.action == DRAW:
        return DRAWS_LAST if is_last else DRAWS
    is_out = rules.data.ending == ALL_UP and state.after.down == 0 and state.ended_by == NOTHING
    if is_out or candidate.action == GOLF:
        return ENDS
    return PLAYED_LAST if is_last else PLAYS_ON


@inlined
def _summed(state: StateFeatures, weights: Matrix, sums: Floats, start: int) -> Floats:
    for at in range(start, state.n_inputs):
        sums += read(weights, state.rows[at]) * state.amounts[at]
    return sums


@inlined
def _hurry_bonus(rules: RuleFeatureTables, state: StateFeatures, candidate: Candidate) -> float:
    """Return a growing bonus for ending a long hole, so that players do not wait for ever."""
    late = state.round - rules.patience
    if late <= 0 or state.ended_by != NOTHING:
        return 0.0
    covers = candidate.action == DRAW or state.after.down < state.grids[0].down
    return (
        _HURRY
        * rules.unit
        * late
        * (covers if rules.data.ending == ALL_UP else candidate.action == GOLF)
    )


@inlined
def _pick(rules: RuleFeatureTables, state: StateFeatures, noise: int) -> Candidate:
    """Return the best candidate, after adding random costs if the seed `noise` is not 0."""
    best, least = 0, np.inf
    for index in range(state.n_candidates):
        noise = noise * 48_271 & 0x7FFFFFFF
        cost = state.candidates[index].cost + _MOST_NOISE * rules.unit * noise / 2**31
        if cost < least:
            best, least = index, cost
    return state.candidates[best]
