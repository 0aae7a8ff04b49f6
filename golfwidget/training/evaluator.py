"""Evaluates every legal move by the position that it leaves, before any new card is seen.

`evaluate` prepares the arrays, and `_evaluate` and all below it are compiled.
"""

import threading
from functools import lru_cache
from typing import Final, NamedTuple

import numpy as np
import numpy.typing as npt

from golfwidget.engine.rules import Rules
from golfwidget.kernel.batch_play import move_codes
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
    TAKE,
)
from golfwidget.kernel.rule_data import KERNEL_INPUT, Record, kernel_input
from golfwidget.kernel.simd.jit import entry_point, inlined
from golfwidget.kernel.simd.structs import Memory, allocate, layout, viewer
from golfwidget.policies.views import (
    BY_OWNER,
    FACE_UP,
    NONE,
    OPENING,
    Codes,
    Flags,
    Indices,
    Points,
    Views,
)
from golfwidget.training import network
from golfwidget.training.features import (
    GONE,
    GONE_RANK,
    HINTED,
    INPUTS,
    NOTHING,
    RANKS,
    UNKNOWN,
    UNKNOWN_RANK,
    WILD_RANK,
    Candidate,
    RuleFeatureTables,
    StateFeatures,
    add_extra_gains,
    add_outcome_inputs,
    add_table_inputs,
    estimate_grid,
)
from golfwidget.training.floats import Floats, Matrix, read
from golfwidget.training.hole_rules import HoleRules, tabulate_extra

Facts = tuple[Codes, Codes, Codes, Codes, Codes, Codes]
"""By decision: the top discard, hand, stage, round, first player and finisher."""

_MOST_PATIENCE: Final = 28  # rounds, so that even grids of twelve finish well before the limit
_HURRY: Final = 0.05  # in units, times the square of the rounds past a player's patience
_MOST_NOISE: Final = 0.5  # in units: the most that an exploring move gives up

_RULES: Final = layout(RuleFeatureTables)
_STATE: Final = layout(StateFeatures)
_as_rules: Final = viewer(_RULES)
_as_state: Final = viewer(_STATE)
_TABLES_LOCK: Final = threading.Lock()  # so that one thread writes them while the others wait


class Evaluation(NamedTuple):
    """The choices, each move's value if that was asked for, and the rest if learning."""

    values: Points
    choices: Indices  # as from `BatchBot.choose_ahead`
    notes: Points
    rows: npt.NDArray[np.int16]
    amounts: Matrix


def evaluate(
    key: HoleRules,
    weights: Matrix,
    views: Views,
    noise: Indices | None = None,
    *,
    with_values: bool = False,
) -> Evaluation:
    """Evaluate some decisions. A learner passes `noise`: a seed to explore with, or 0, for each."""
    raw = views.raw
    noise = np.empty(0, np.int64) if noise is None else noise
    evaluation = Evaluation(
        values=np.full((len(views) * with_values, len(views.moves)), np.nan),
        choices=np.empty((2, len(views)), np.int64),
        notes=np.empty((len(noise), network.NOTES)),
        rows=np.empty((len(noise), INPUTS), np.int16),
        amounts=np.empty((len(noise), INPUTS), np.float32),
    )
    with _TABLES_LOCK:
        tables = _rule_tables(key)
    _evaluate(
        tables,
        allocate(_STATE),
        weights,
        np.ascontiguousarray(raw.kinds.transpose(1, 2, 0)),
        np.ascontiguousarray(raw.seen.transpose(1, 2, 0)),
        (raw.top, raw.hand, raw.stage, raw.round, raw.first, raw.ended_by),
        np.ascontiguousarray(raw.unseen.T),
        np.ascontiguousarray(views.legal.T),
        noise,
        *evaluation,
    )
    return evaluation


def point_unit(rules: Rules) -> float:
    """Return the points that the network counts as 1: about the spread of a hole's net points."""
    return max(2.5 * float(_deck_values(rules).std()), 5.0)


def _deck_values(rules: Rules) -> Points:
    return np.array([rules.scoring.face_value(rules.kind(card)) for card in rules.deck], float)


@lru_cache(maxsize=16)
def _rule_tables(key: HoleRules) -> Memory:
    """Return the memory of a `RuleFeatureTables`, which threads share."""
    rules = key.given
    memory = allocate(_RULES)
    memory[:] = 0
    record = memory.view(_RULES.dtype)[0]
    record["data"] = kernel_input(rules).view(KERNEL_INPUT)[0]["rules"]
    patience = min(2 * len(rules.slots) + 8, _MOST_PATIENCE)
    can_drag_on = rules.ending != "rounds" and rules.round_limit > patience + 10
    record["patience"] = patience if can_drag_on else rules.round_limit
    actions, targets = move_codes(rules)[:-1].T
    record["actions"][: len(actions)], record["targets"][: len(actions)] = actions, targets
    present, firsts = np.unique(actions, return_index=True)
    record["first_moves"][present] = firsts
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
    record["n_ranks"] = record["rank_of"] = n_ranks = len(rules.ranks)
    record["usual_mean"] = (record["values"][:n_ranks] / n_ranks).cumsum()[-1]
    record["sorts_as"], record["sorts_as"][GONE] = UNKNOWN_RANK, GONE_RANK
    for code, kind in enumerate(rules.kinds):
        record["rank_of"][code] = rank = rules.kinds.index(scoring.rank_of[kind])
        record["sorts_as"][code] = rank if kind in scoring.values else WILD_RANK


def _write_matches(record: Record, rules: Rules) -> None:
    scoring, patterns = rules.scoring, list(rules.scoring.patterns.values())
    record["n_patterns"] = len(patterns)
    record["least_counted"] = 2 if {len(slots) for slots in patterns} == {2} else 1
    # Elsewhere the order of the cards can change a grid's inputs, so no slot is another's mirror.
    is_plain = not (rules.extra or rules.wild) and all(len(slots) == 2 for slots in patterns)
    reach = len(rules.slots) if is_plain else rules.columns if rules.clear else 0
    groups = *patterns, rules.opening_places
    roles = [[at in slots for slots in groups] for at in range(len(rules.slots))]
    for at, role in enumerate(roles):
        record["mirrors"][at] = roles.index(role, max(at - reach, 0))
    masks, bits = np.arange(1 << len(rules.slots)), 1 << np.arange(len(rules.slots))
    record["count"][masks] = np.bitwise_count(masks)
    record["lowest"][masks] = np.bitwise_count((masks & -masks) - 1)
    record["cancelled"][masks] = [scoring.shape(mask).cancelled for mask in masks.tolist()]
    for rank, value in scoring.stand_ins.items():
        code, more = rules.kinds.index(rank), masks[:, None] | bits
        points = np.array([scoring.rank_points(rank, mask) for mask in masks.tolist()])
        savings = np.where(more == masks[:, None], 0, points[:, None] + value - points[more])
        record["points"][masks, code] = points
        record["adjustment"][masks, code] = points - record["count"][masks] * record["values"][code]
        record["wanted"][masks, code] = (savings > 0) @ bits
        record["saving"][masks, code] = savings.max(axis=1)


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
    rule_memory: Memory,
    state_memory: Memory,
    weights: Matrix,
    kinds: Codes,
    seen: Codes,
    facts: Facts,
    unseen: Codes,
    legal: Flags,
    noise: Indices,
    values: Points,
    choices: Indices,
    notes: Points,
    rows: npt.NDArray[np.int16],
    amounts: Matrix,
) -> None:
    """Fill in the choices, and the `values` if they have rows. The views have their rows last.

    With `noise`, also fill in the `notes` and the inputs of the chosen candidate.
    """
    rules, state = _as_rules(rule_memory), _as_state(state_memory)
    state.costs = rules.values
    for row in range(choices.shape[1]):
        _read_facts(rules, state, facts, unseen, row)
        _read_grids(rules, state, kinds, seen, row)
        state.n_candidates = state.is_own_estimated = 0
        for move in range(len(legal)):
            if legal[move, row]:
                _list_candidates(rules, state, move)
        add_table_inputs(rules, state)
        shared, candidates = state.n_inputs, state.candidates
        # In two loops, so that the CPU need not wait for one step's results to start the next.
        for index in range(state.n_candidates):
            _apply(rules, state, candidates[index])
        table = _summed(state, weights, read(weights, network.BIAS), 0, shared)
        for index in range(state.n_candidates):
            each = candidates[index]
            sums = _summed(state, weights, table, each.inputs_start, each.inputs_end)
            each.value = each.plain + rules.unit * network.forward(weights, sums, each.mode)[0]
        if len(values):
            _write_values(rules, state, legal, values, row)
        chosen = best = _pick(rules, state, 0)
        if len(noise):
            chosen = _pick(rules, state, noise[row])
            notes[row, network.REGRET] = (chosen.value - best.value) / rules.unit
            notes[row, network.PLAIN] = chosen.plain / rules.unit
            notes[row, network.MODE] = chosen.mode
            n_inputs = shared + chosen.inputs_end - chosen.inputs_start
            notes[row, network.N_INPUTS] = n_inputs
            for at in range(n_inputs):
                source = at if at < shared else at - shared + chosen.inputs_start
                rows[row, at], amounts[row, at] = state.rows[source], state.amounts[source]
        last = rules.first_moves[chosen.action] + max(chosen.slot, 0)
        choices[0, row], choices[1, row] = chosen.move, NONE if last == chosen.move else last


@inlined
def _write_values(
    rules: RuleFeatureTables, state: StateFeatures, legal: Flags, values: Points, row: int
) -> None:
    for index in range(state.n_candidates):
        each = state.candidates[index]
        values[row, each.move] = np.fmin(values[row, each.move], each.value)
    for move in range(len(legal)):
        slot = rules.targets[move]
        if legal[move, row] and slot != NOTHING and state.repeats >> slot & 1:
            values[row, move] = values[row, move - slot + rules.mirrors[slot]]


@inlined
def _read_facts(
    rules: RuleFeatureTables, state: StateFeatures, facts: Facts, unseen: Codes, row: int
) -> None:
    top, hand, stage, round_, first, ended_by = facts
    state.top, state.hand, state.is_opening = top[row], hand[row], stage[row] == OPENING
    state.round, state.first, state.ended_by = round_[row], first[row], ended_by[row]
    n_unseen = 0
    for kind in range(rules.data.n_kinds):
        n_unseen += unseen[kind, row]
    for rank in range(RANKS):
        state.chances[rank] = 0.0
    each, mean = 1 / max(n_unseen, 1), 0.0
    for kind in range(rules.data.n_kinds):
        chance = each * unseen[kind, row]
        state.chances[rules.rank_of[kind]] += chance
        mean += chance * rules.values[kind]
    state.mean = state.costs[UNKNOWN] = mean


@inlined
def _read_grids(
    rules: RuleFeatureTables, state: StateFeatures, kinds: Codes, seen: Codes, row: int
) -> None:
    state.leader, state.fewest_down, at = 1, rules.data.slots, row
    for seat in range(rules.data.players):
        grid, down = state.grids[seat], 0
        for slot in range(rules.data.slots):
            kind, seen_by, at = int(kinds.flat[at]), seen.flat[at], at + kinds.shape[2]
            hidden = HINTED if seen_by == BY_OWNER else UNKNOWN
            no_kind = hidden if kind == NONE else GONE
            grid.faces[slot] = kind + (kind < 0) * (no_kind - kind)  # A branch would be slower.
            down |= (seen_by != FACE_UP) << slot
        grid.down = down
        if seat:
            estimate_grid(rules, state, grid, state.mean - rules.secret_discount)
            state.fewest_down = min(state.fewest_down, rules.count[grid.down])
            if grid.score < state.grids[state.leader].score:
                state.leader = seat
    add_extra_gains(rules, state.grids[1])
    own, state.repeats = state.grids[0], 0
    for slot in range(rules.data.slots):
        mirror = rules.mirrors[slot]
        is_alike = (own.faces[slot] == own.faces[mirror]) & ~(own.down >> slot ^ own.down >> mirror)
        state.repeats |= (is_alike & (mirror != slot)) << slot


@inlined
def _list_candidates(rules: RuleFeatureTables, state: StateFeatures, move: int) -> None:
    """List the candidates that start with this move."""
    action, slot, own = rules.actions[move], rules.targets[move], state.grids[0]
    if action == TAKE:
        for at in range(rules.data.slots):
            if own.faces[at] != GONE:
                _add_candidate(state, move, PLACE, at, state.top, own.faces[at])
    elif action == PLACE:
        _add_candidate(state, move, PLACE, slot, state.hand, own.faces[slot])
    elif action == DUMP and rules.count[own.down] >= rules.data.least_to_flip:
        for at in range(rules.data.slots):
            if own.down >> at & 1:
                _add_candidate(state, move, FLIP, at, NOTHING, state.hand)
        if rules.data.flip == MAY:
            _add_candidate(state, move, PASS, NOTHING, NOTHING, state.hand)
    elif action == DUMP:
        _add_candidate(state, move, DUMP, NOTHING, NOTHING, state.hand)
    else:  # After a draw the old top is buried, whatever comes.
        _add_candidate(state, move, action, slot, NOTHING, NOTHING if action == DRAW else state.top)


@inlined
def _add_candidate(
    state: StateFeatures, move: int, action: int, slot: int, card: int, top: int
) -> None:
    candidate = state.candidates[state.n_candidates]
    candidate.move, candidate.action, candidate.slot = move, action, slot
    candidate.card, candidate.top = card, top
    state.n_candidates += slot == NOTHING or not state.repeats >> slot & 1


@inlined
def _apply(rules: RuleFeatureTables, state: StateFeatures, candidate: Candidate) -> None:
    """Carry out a candidate, and note all that is known of it without the network."""
    own, after = state.grids[0], state.after
    after.faces, after.down = own.faces, own.down
    if candidate.action == PLACE:
        after.faces[candidate.slot] = candidate.card
        after.down = own.down & ~(1 << candidate.slot) | (not rules.data.face_up) << candidate.slot
    elif candidate.action == FLIP or candidate.action == PEEK:
        if own.faces[candidate.slot] == UNKNOWN:
            after.faces[candidate.slot] = HINTED
        after.down &= ~((candidate.action == FLIP) << candidate.slot)
    ends_turn = candidate.action != DRAW and not state.is_opening
    cleared = rules.data.clear != 0 and ends_turn and _clear_columns(rules, state, candidate)
    # Candidates that leave the cards as they are share one estimate.
    keeps_cards = candidate.action != PLACE and not cleared
    if not (keeps_cards and state.is_own_estimated):
        estimate_grid(rules, state, after, state.mean)
    state.is_own_estimated = keeps_cards
    candidate.plain = after.score - state.grids[state.leader].score
    candidate.bonus = _hurry_bonus(rules, state, candidate)
    candidate.mode, candidate.inputs_start = _mode(rules, state, candidate), state.n_inputs
    add_outcome_inputs(rules, state, candidate.mode, candidate.top)
    candidate.inputs_end = state.n_inputs


@inlined
def _clear_columns(rules: RuleFeatureTables, state: StateFeatures, candidate: Candidate) -> bool:
    """Move the matched, face-up columns from the grid to the pile, and say if there were any."""
    grid, cleared = state.after, False
    for index in range(rules.n_patterns):
        column = rules.data.pattern_rules.patterns[index]
        rank = rules.sorts_as[grid.faces[column.slots[0]]]
        leaves = (rank < RANKS) & (grid.down & column.bits == 0)
        for at in range(1, column.size):
            leaves &= rules.sorts_as[grid.faces[column.slots[at]]] == rank
        if leaves:
            cleared = True
            for at in range(column.size):
                candidate.top, grid.faces[column.slots[at]] = grid.faces[column.slots[at]], GONE
    return cleared


@inlined
def _mode(rules: RuleFeatureTables, state: StateFeatures, candidate: Candidate) -> int:
    is_last = state.ended_by != NOTHING or state.round == rules.data.round_limit
    if state.is_opening:
        return network.OPENS
    if candidate.action == DRAW:
        return network.DRAWS_LAST if is_last else network.DRAWS
    is_out = rules.data.ending == ALL_UP and state.after.down == 0 and state.ended_by == NOTHING
    if is_out or candidate.action == GOLF:
        return network.ENDS
    return network.PLAYED_LAST if is_last else network.PLAYS_ON


@inlined
def _summed(state: StateFeatures, weights: Matrix, sums: Floats, start: int, end: int) -> Floats:
    for at in range(start, end):
        sums += read(weights, state.rows[at]) * state.amounts[at]
    return sums


@inlined
def _hurry_bonus(rules: RuleFeatureTables, state: StateFeatures, candidate: Candidate) -> float:
    """Return a growing bonus for ending a long hole, so that players do not wait for ever.

    It has to outgrow the finisher's penalty, which two close players would both rather avoid.
    """
    late = state.round - rules.patience
    if late <= 0 or state.ended_by != NOTHING:
        return 0.0
    covers = candidate.action == DRAW or state.after.down < state.grids[0].down
    hurries = covers if rules.data.ending == ALL_UP else candidate.action == GOLF
    return _HURRY * rules.unit * late * late * hurries


@inlined
def _pick(rules: RuleFeatureTables, state: StateFeatures, noise: int) -> Candidate:
    """Return the best candidate, after adding random costs if the seed `noise` is not 0."""
    best, least = 0, np.inf
    for index in range(state.n_candidates):
        noise = noise * 48_271 & 0x7FFFFFFF
        cost = state.candidates[index].value - state.candidates[index].bonus
        cost += _MOST_NOISE * rules.unit * noise / 2**31
        if cost < least:
            best, least = index, cost
    return state.candidates[best]
