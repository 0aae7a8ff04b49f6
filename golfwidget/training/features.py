"""What the network is told about a decision. This is compiled code.

First each grid's score is estimated. Then the position becomes a short list of inputs, each a row
of the weights with an amount. All columns share their rows, as do all other lines and all rivals
but the next, so what is learnt of one holds for the others. Rows mean the same under all rules, so
weights can be carried over. A change here changes what saved weights mean: see `player.FORMAT`.

A set of slots is a bit mask. Points are floats, because an unknown card counts as its mean. The
loops avoid branching on cards, since a CPU cannot predict them.
"""

from typing import Annotated, Final

from golfwidget.kernel.compiled.state import NO_ACTION, PatternSlots, RuleData
from golfwidget.kernel.simd.jit import inlined, never_inlined
from golfwidget.kernel.simd.structs import Array, Struct
from golfwidget.training.network import ENDS, FIRST_INPUT, MODES

# The most that the weights have rows for. Saved players depend on these, so they are our own.
SEATS: Final = 8
SLOTS: Final = 12
RANKS: Final = 15
KINDS: Final = 16

MASKS: Final = 1 << SLOTS
MOVES: Final = 3 * SLOTS + 6
LINES: Final = 12
LINE_CODES: Final = 400_000
INPUTS: Final = 180

NOTHING: Final = -1  # no card, slot or player

# A face is a card's kind, or one of these.
UNKNOWN: Final = KINDS
HINTED: Final = KINDS + 1  # a rival's card, which that rival knows; or one's own, about to be seen
FACES: Final = KINDS + 2
GONE: Final = FACES  # a slot that has left. Its column has one row, so the face needs none.

# A grid's slots are sorted by rank, and these come after the ranks.
UNKNOWN_RANK, WILD_RANK, GONE_RANK = range(RANKS, RANKS + 3)

BySlot = Annotated[Array[int], SLOTS]
IntsByMask = Annotated[Array[int], MASKS]
IntsByRank = Annotated[Array[int], RANKS]
PointsByRank = Annotated[Array[float], RANKS]
IntsByFace = Annotated[Array[int], GONE + 1]
PointsByFace = Annotated[Array[float], GONE + 1]


class ExtraLine(Struct):
    """A line of slots for which `extra` has been tabulated."""

    size: int
    slots: BySlot
    start: int  # where its entries begin in `line_points` and `line_savings`


class RuleFeatureTables(Struct):
    """The kernel's rule data, and the tables that estimate a grid with unknown cards."""

    data: RuleData
    patience: int  # the rounds after which a player hurries
    least_counted: int  # the cards of one rank that are worth an input
    unit: float  # the points that the network counts as 1
    usual_mean: float  # of the ranks' values
    secret_discount: float  # how much better than average a card is that a rival has kept
    # By move: its action and its slot.
    actions: Annotated[Array[int], MOVES]
    targets: Annotated[Array[int], MOVES]
    first_moves: Annotated[Array[int], NO_ACTION]  # by action, the first move that has it
    n_ranks: int
    values: PointsByFace
    rank_of: IntsByFace  # `n_ranks` for an unknown card
    sorts_as: IntsByFace  # the rank, or one of UNKNOWN_RANK, WILD_RANK and GONE_RANK
    n_patterns: int  # the kernel's first patterns, which are those whose cards can match
    rows_of_three: Annotated[Array[int], (GONE + 1) ** 3]  # a cache of `_pattern_row`, by faces
    mirrors: BySlot  # an earlier slot that the rules treat just like this one, or else itself
    # By set of slots: its size, its first slot, and those that cancel if all have one rank.
    count: IntsByMask
    lowest: IntsByMask
    cancelled: IntsByMask
    # By set of slots and their rank: their points, what matching adds to the cards' values,
    # where one more would match, and its saving.
    points: Annotated[Array[PointsByRank], MASKS]
    adjustment: Annotated[Array[PointsByRank], MASKS]
    wanted: Annotated[Array[IntsByRank], MASKS]
    saving: Annotated[Array[PointsByRank], MASKS]
    has_extra: int
    n_lines: int
    lines: Annotated[Array[ExtraLine], LINES]
    line_points: Annotated[Array[float], LINE_CODES]
    line_savings: Annotated[Array[float], LINE_CODES]


class GridFeatures(Struct):
    """A grid's cards, and what `estimate_grid` makes of them."""

    faces: BySlot
    down: int  # the face-down slots
    unknown: int  # the slots whose cards the player does not know
    score: float  # expected, were the hole to end now
    next_saving: float  # what the next card is expected to save by matching
    dearest: float  # the highest of `costs`
    costs: Annotated[Array[float], SLOTS]  # each card's points, or 0 once it is matched
    n_held: int
    held: Annotated[Array[int], SLOTS + 1]  # the ranks in it
    masks: Annotated[Array[int], GONE_RANK + 1]  # by rank, the slots that hold it
    gains: PointsByRank  # what a card would save by matching
    codes: Annotated[Array[int], LINES]  # each line's entry in `line_points`


class Candidate(Struct):
    """The moves of one turn as far as the next unknown card, such as `take` and `place A1`."""

    move: int  # the first move, as an index into `Views.moves`
    action: int  # what the last move does
    slot: int
    card: int  # the one that it puts in the slot
    top: int  # the discard that it leaves
    mode: int
    inputs_start: int  # in the decision's list
    inputs_end: int
    plain: float  # the expected score that it leaves, less the best rival's
    bonus: float  # for hurrying
    value: float  # the expected net points


class StateFeatures(Struct):
    """One decision: what the player sees, the candidates, and the inputs."""

    top: int
    hand: int
    is_opening: int
    round: int
    first: int
    ended_by: int
    chances: PointsByRank
    mean: float  # of an unseen card
    costs: PointsByFace  # what each face counts
    grids: Annotated[Array[GridFeatures], SEATS]
    leader: int  # the rival with the lowest expected score
    fewest_down: int  # among the rivals
    n_candidates: int
    candidates: Annotated[Array[Candidate], MOVES]
    repeats: int  # the mover's slots that are just like their mirrors, and so need no candidate
    after: GridFeatures  # the mover's, once a candidate is carried out
    offered: PointsByRank  # its value, if the previous player holds it unmatched
    coveted: PointsByRank  # its value, times the next player's gain from it
    is_own_estimated: int  # whether the last candidate left its cards as they are
    n_inputs: int  # First come those that all candidates share, and then each one's own.
    rows: Annotated[Array[int], MOVES * INPUTS]
    amounts: Annotated[Array[float], MOVES * INPUTS]


_KNOTS: Final = 13  # A quantity is interpolated between the nearest two of this many rows.
_COUNTS: Final = SLOTS + 1
_FEW: Final = 6  # In an input for two counts together, larger counts share the last row.


class _RowCounter:
    """Hands out row numbers."""

    def __init__(self, start: int) -> None:
        self.end = start

    def take(self, count: int = 1) -> int:
        self.end += count
        return self.end - count


# First come the rows for one grid, counted from its first.
_grid = _RowCounter(0)
_TWO_CARDS: Final = _grid.take(FACES * FACES)
_NEARLY_MATCHED: Final = _grid.take(KINDS * FACES)
_UNMATCHED: Final = _grid.take(FACES * 4)
_HELD: Final = _grid.take(RANKS * 4 * 3)
_IN_SLOT: Final = _grid.take(SLOTS * FACES)
_LINE: Final = _grid.take(5 * 2)
_SUMMARY: Final = _grid.take(3 + 2 * _COUNTS)
_GONE_COLUMN: Final = _grid.take()

# All the rows: the player's own grid, the next player's, and then the rest of the table.
_all = _RowCounter(FIRST_INPUT)
_OWN: Final = _all.take(_grid.end)
_NEXT: Final = _all.take(_grid.end)
_LEADER: Final = _all.take(3 + 2 * _COUNTS)
_LEADER_SITS: Final = _all.take(SEATS * 2)
_OTHER_RIVAL: Final = _all.take(_FEW * _KNOTS)
_DECK: Final = _all.take(3)
_ROUND: Final = _all.take(_KNOTS)
_ROUNDS_LEFT: Final = _all.take(10)
_FIRST: Final = _all.take(SEATS * 2)
_ENDED_BY: Final = _all.take(SEATS)
_MODE: Final = _all.take(MODES)
_FACE_DOWN: Final = _all.take(_FEW * _FEW)
_LEAD: Final = _all.take(2 * _KNOTS)
_SHARED_RANKS: Final = _all.take(2)
_TOP: Final = _all.take(FACES)
_TOP_GAIN: Final = _all.take(2)
_AT_STAKE: Final = _all.take(2 * _KNOTS)
N_ROWS: Final = _all.end


@never_inlined
def estimate_grid(
    rules: RuleFeatureTables, state: StateFeatures, grid: GridFeatures, hinted: float
) -> None:
    """Estimate a grid's score from its faces, for the network to correct.

    A HINTED card counts `hinted` points.
    """
    state.costs[HINTED] = hinted
    _sort_by_rank(rules, state, grid)
    score, cancelled, dearest = 0.0, 0, -100.0
    for at in range(grid.n_held):
        rank = grid.held[at]
        score += rules.adjustment[grid.masks[rank]][rank]
        cancelled |= rules.cancelled[grid.masks[rank]]
    for slot in range(rules.data.slots):
        score += grid.costs[slot]
        grid.costs[slot] = cost = 0.0 if cancelled >> slot & 1 else grid.costs[slot]
        dearest = max(dearest, cost)
    grid.score, grid.dearest = score, dearest
    _add_match_gains(rules, state, grid)
    for index in range(rules.n_lines):
        line, code = rules.lines[index], 0
        for at in range(line.size):
            code = code * (rules.n_ranks + 1) + rules.rank_of[grid.faces[line.slots[at]]]
        grid.codes[index] = line.start + code
        grid.score += rules.line_points[line.start + code]


@inlined
def add_extra_gains(rules: RuleFeatureTables, grid: GridFeatures) -> None:
    """Add to a grid's gains the cards that `extra` would reward there."""
    for index in range(rules.n_lines):
        line, code, step = rules.lines[index], grid.codes[index], 1
        for at in range(line.size - 1, -1, -1):
            slot = line.slots[at]
            emptied = code - step * rules.rank_of[grid.faces[slot]]
            for rank in range(rules.n_ranks):
                saving = rules.line_points[code] - rules.line_points[emptied + step * rank]
                if saving > 0:
                    gain = saving + grid.costs[slot] - rules.values[rank]
                    grid.gains[rank] = max(grid.gains[rank], gain)
            step *= rules.n_ranks + 1


@inlined
def _sort_by_rank(rules: RuleFeatureTables, state: StateFeatures, grid: GridFeatures) -> None:
    for rank in range(RANKS):
        grid.masks[rank], grid.gains[rank] = 0, 0.0
    # Not being empty, these never count as held.
    grid.masks[UNKNOWN_RANK] = grid.masks[WILD_RANK] = grid.masks[GONE_RANK] = MASKS
    n_held = 0
    for slot in range(rules.data.slots):
        face = grid.faces[slot]
        grid.costs[slot] = state.costs[face]
        n_held = _add_rank(grid, n_held, rules.sorts_as[face], slot)
    wild = grid.masks[WILD_RANK] - MASKS
    while wild:
        slot = rules.lowest[wild]
        wild &= wild - 1
        rank = _best_stand_in(rules, grid, slot)
        grid.costs[slot] = rules.values[rank]
        n_held = _add_rank(grid, n_held, rank, slot)
    grid.n_held, grid.unknown = n_held, grid.masks[UNKNOWN_RANK] - MASKS


@inlined
def _add_rank(grid: GridFeatures, n_held: int, rank: int, slot: int) -> int:
    mask = grid.masks[rank]
    grid.held[n_held], grid.masks[rank] = rank, mask | 1 << slot
    return n_held + (mask == 0)


@inlined
def _best_stand_in(rules: RuleFeatureTables, grid: GridFeatures, slot: int) -> int:
    best, least = 0, 1e9
    for rank in range(rules.n_ranks):
        mask = grid.masks[rank]
        added = rules.points[mask | 1 << slot][rank] - rules.points[mask][rank]
        if added < least and rules.data.pattern_rules.stand_ins >> rank & 1:
            best, least = rank, added
    return best


@inlined
def _add_match_gains(rules: RuleFeatureTables, state: StateFeatures, grid: GridFeatures) -> None:
    score, next_saving = grid.score, 0.0
    for at in range(grid.n_held):
        rank = grid.held[at]
        mask = grid.masks[rank]
        wanted, saving = rules.wanted[mask][rank], rules.saving[mask][rank]
        score -= state.chances[rank] * saving * rules.count[wanted & grid.unknown]
        dearest, others = grid.costs[rules.lowest[wanted]], wanted
        while others := others & others - 1:
            dearest = max(dearest, grid.costs[rules.lowest[others]])
        grid.gains[rank] = gain = max(saving + dearest - rules.values[rank], 0.0) * (wanted != 0)
        next_saving += state.chances[rank] * gain
    grid.score, grid.next_saving = score, next_saving


@inlined
def add_table_inputs(rules: RuleFeatureTables, state: StateFeatures) -> None:
    """Start the inputs with those that are the same for every candidate."""
    state.n_inputs = 0
    _add_grid(rules, state, state.grids[1], _NEXT)
    if rules.data.players > 2:
        _add_rivals(rules, state)
    low, previous = 0.0, state.grids[rules.data.players - 1]
    for rank in range(RANKS):
        theirs, value = previous.masks[rank], max(rules.values[rank], 0.0)
        state.offered[rank] = value * (theirs != rules.cancelled[theirs])
        state.coveted[rank] = state.grids[1].gains[rank] * value
        low += state.chances[rank] * max(state.mean - rules.values[rank], 0.0)
    _add_input(state, _DECK, 10 * (state.mean - rules.usual_mean) / rules.unit - 0.5)
    _add_input(state, _DECK + 1, 20 * low / rules.unit - 3)
    _add_interpolated(state, _ROUND, 2 * (state.round**0.5 - 1), 1.0)
    left = rules.data.round_limit - state.round
    if left < 10:
        _add_input(state, _ROUNDS_LEFT + left, 1.0)
        _add_input(state, _FIRST + SEATS * (left == 0) + state.first, 1.0)
    if state.ended_by != NOTHING:
        _add_input(state, _ENDED_BY + state.ended_by, 1.0)


@inlined
def add_outcome_inputs(rules: RuleFeatureTables, state: StateFeatures, mode: int, top: int) -> None:
    """Add the mover's grid as a candidate leaves it, and the top discard if that matters."""
    own, following = state.after, state.grids[1]
    _add_grid(rules, state, own, _OWN)
    _add_input(state, _MODE + mode, 1.0)
    race = min(rules.count[own.down], _FEW - 1) * _FEW + min(state.fewest_down, _FEW - 1)
    _add_input(state, _FACE_DOWN + race, 1.0)
    lead = (own.score - state.grids[state.leader].score) / rules.unit
    squeezed = lead / (1 + abs(lead))  # Close races get the most knots.
    knot, side = (1 + squeezed) * (_KNOTS - 1) / 2, _KNOTS * (mode == ENDS)
    _add_interpolated(state, _LEAD + side, knot, 1.0)
    if mode == ENDS or state.ended_by != NOTHING:
        finisher = own if mode == ENDS else state.grids[state.ended_by]
        _add_interpolated(state, _AT_STAKE + side, knot, _at_stake(rules, finisher) / rules.unit)
    # Unmatched ranks that a neighbour holds too: the previous player may discard one that we
    # want, and we may be keeping back one that the next player wants.
    may_get = kept_back = 0.0
    for at in range(own.n_held):
        rank = own.held[at]
        may_get += own.gains[rank] * state.offered[rank]
        kept_back += state.coveted[rank] * (own.masks[rank] != rules.cancelled[own.masks[rank]])
    _add_input(state, _SHARED_RANKS, may_get / rules.unit**2)
    _add_input(state, _SHARED_RANKS + 1, kept_back / rules.unit**2)
    if top == NOTHING:
        return
    _add_input(state, _TOP + top, 1.0)
    if top < UNKNOWN:
        plain = max(following.dearest - rules.values[top], 0.0)
        _add_input(state, _TOP_GAIN, plain / rules.unit)
        by_matching = max(following.gains[rules.rank_of[top]] - plain, 0.0)
        _add_input(state, _TOP_GAIN + 1, by_matching / rules.unit)


@inlined
def _at_stake(rules: RuleFeatureTables, finisher: GridFeatures) -> float:
    """Return how much more the finisher scores if it is not the lowest."""
    multiplied = max(finisher.score, 0.0) * (rules.data.finisher_times - 1)
    return multiplied + rules.data.finisher_penalty + rules.data.finisher_bonus


@inlined
def _add_rivals(rules: RuleFeatureTables, state: StateFeatures) -> None:
    leader = state.grids[state.leader]
    _add_summary(rules, state, leader, _LEADER)
    is_done = state.ended_by != NOTHING and state.leader >= state.ended_by
    _add_input(state, _LEADER_SITS + SEATS * is_done + state.leader, 1.0)
    for seat in range(1, rules.data.players):
        if seat != state.leader:
            grid = state.grids[seat]
            rows = _OTHER_RIVAL + _KNOTS * min(rules.count[grid.down], _FEW - 1)
            behind = (grid.score - leader.score) / rules.unit
            _add_interpolated(state, rows, 2 * min(behind, 3.0), 1.0)


@never_inlined
def _add_grid(
    rules: RuleFeatureTables, state: StateFeatures, grid: GridFeatures, start: int
) -> None:
    for index in range(rules.n_patterns):
        pattern = rules.data.pattern_rules.patterns[index]
        _add_input(state, start + _cached_pattern_row(rules, grid, pattern), 1.0)
    n_repeated = rules.data.slots - rules.count[grid.unknown] - grid.n_held
    for at in range(grid.n_held if n_repeated + 1 >= rules.least_counted else 0):
        rank = grid.held[at]
        mask = grid.masks[rank]
        matching = max(2 * (rules.cancelled[mask] != 0), int(rules.wanted[mask][rank] != 0))
        row = _HELD + (rank * 4 + min(rules.count[mask], 4) - 1) * 3 + matching
        _add_input(state, start + row, rules.count[mask] >= rules.least_counted)
    for slot in range(rules.data.slots if rules.has_extra else 0):
        _add_input(state, start + _IN_SLOT + slot * FACES + grid.faces[slot], 1.0)
    for index in range(rules.n_lines):
        line, unknown = rules.lines[index], 0
        for at in range(line.size):
            unknown += grid.unknown >> line.slots[at] & 1
        rows = start + _LINE + 2 * unknown
        _add_input(state, rows, rules.line_points[grid.codes[index]] / rules.unit)
        _add_input(state, rows + 1, 4 * rules.line_savings[grid.codes[index]] / rules.unit)
    _add_summary(rules, state, grid, start + _SUMMARY)


@inlined
def _add_summary(
    rules: RuleFeatureTables, state: StateFeatures, grid: GridFeatures, start: int
) -> None:
    _add_input(state, start, (grid.score - rules.data.slots * state.mean / 2) / rules.unit)
    _add_input(state, start + 1, 4 * grid.next_saving / rules.unit)
    _add_input(state, start + 2, 2 * (grid.dearest - state.mean) / rules.unit)
    _add_input(state, start + 3 + rules.count[grid.down], 1.0)
    if grid.unknown != grid.down or not rules.data.face_up:
        untouched = 0
        for slot in range(rules.data.slots):
            untouched += grid.faces[slot] == UNKNOWN
        _add_input(state, start + 3 + _COUNTS + untouched, 1.0)


@inlined
def _cached_pattern_row(rules: RuleFeatureTables, grid: GridFeatures, pattern: PatternSlots) -> int:
    if pattern.size != 3:
        return _pattern_row(rules, grid, pattern)
    faces, slots, base = grid.faces, pattern.slots, GONE + 1
    code = (faces[slots[0]] * base + faces[slots[1]]) * base + faces[slots[2]]
    if not rules.rows_of_three[code]:  # Threads that race here write the same number.
        rules.rows_of_three[code] = _pattern_row(rules, grid, pattern)
    return rules.rows_of_three[code]


@inlined
def _pattern_row(rules: RuleFeatureTables, grid: GridFeatures, pattern: PatternSlots) -> int:
    """Return a pattern's row: by both its cards, or by the odd one out, or else by its dearest."""
    first, second = grid.faces[pattern.slots[0]], grid.faces[pattern.slots[1]]
    if first == GONE:
        return _GONE_COLUMN
    if pattern.size == 2:
        return _TWO_CARDS + min(first, second) * FACES + max(first, second)
    for face in (first, second):
        alike, odd = 0, face
        for at in range(pattern.size):
            other = grid.faces[pattern.slots[at]]
            alike += other == face
            odd = odd if other == face else other
        if face < UNKNOWN and alike >= pattern.size - 1:
            return _NEARLY_MATCHED + face * FACES + odd
    dearest, unknown, is_hinted = UNKNOWN, 0, False
    for at in range(pattern.size):
        face = grid.faces[pattern.slots[at]]
        unknown += face >= UNKNOWN
        is_hinted |= face == HINTED
        if face < UNKNOWN and (dearest == UNKNOWN or rules.values[face] > rules.values[dearest]):
            dearest = face
    return _UNMATCHED + dearest * 4 + (3 if is_hinted else min(unknown, 2))


@inlined
def _add_input(state: StateFeatures, row: int, amount: float) -> None:
    at = state.n_inputs
    state.rows[at], state.amounts[at], state.n_inputs = row, amount, at + (amount != 0)


@inlined
def _add_interpolated(state: StateFeatures, start: int, place: float, amount: float) -> None:
    below = min(int(place), _KNOTS - 2)
    _add_input(state, start + below, amount * (1 - (place - below)))
    _add_input(state, start + below + 1, amount * (place - below))
