"""The kernel's memory, and the numbers that stand for cards and moves in it."""

from typing import Annotated, Final

from golfwidget.bots._pro_weights import ONE, SHARES
from golfwidget.bots.calling import SCALE
from golfwidget.kernel.simd.jit import Function, by_struct
from golfwidget.kernel.simd.lanes import Lanes
from golfwidget.kernel.simd.structs import (
    Array,
    ByLane,
    Elastic,
    HalfElastic,
    Small,
    StoredMask,
    Struct,
    Wide,
)

SEATS: Final = 8
SLOTS: Final = 10
COLUMNS: Final = 5
ROUNDS: Final = 50
OPTIONS: Final = 2 * SLOTS
WEIGHTS: Final = 14
SIGNS: Final = 8
FIGURES: Final = 12

# A card is its index in `rules.kinds`, which for a rank is also its height in a tie.
RANKS: Final = 14
KINDS: Final = 16
JACK: Final = 12
ONE_EYED_JACK: Final = 14
UNKNOWN: Final = 15  # Only the form for patterns has a kind with this number, so there it is:
NO_CARD: Final = 16

# A cell of a grid is a card plus flags. Each flag implies those before it.
KIND: Final = 15
FACE_DOWN: Final = 16
SECRET: Final = 32  # the other players do not know it
UNSEEN: Final = 64  # nor does its owner

NOBODY: Final = -1
NO_SLOT: Final = -1
EMPTY: Final = -128  # the stock is counted up from here, so that four decks fit 8 bits

RANDOM, GUESSER, MATH, PRO, BATCH = range(5)  # Play pauses at a batch seat.
DRAW, TAKE, KNOCK, GOLF, PLACE, DUMP, FLIP, PEEK, PASS, NO_ACTION = range(10)
OPENING, TURN, DRAWN, TAKEN, FLIP_DUE, NO_STAGE = range(6)
DEALT, CHOSEN, PEEKED = range(3)
ALL_UP, BY_ROUNDS, BY_CALL = range(3)
NEVER, MAY, MUST, ALWAYS = range(4)
IN_FIGURES, IN_TWOS, IN_GRID = range(3)

# `pro`'s weights.
REPLACE, PAIR, LONE_PAIR, TRIPLE, CASTOFF, GIFT = range(SHARES)
HARMLESS, TEMPO, CERTAINTY, BLANK, GO_OUT, FLIPPING, DRAWING, CALL = range(SHARES, WEIGHTS)

ONE_BITS: Final = ONE.bit_length() - 1
SCALE_BITS: Final = SCALE.bit_length() - 1

# The rows of an option's results; each seat's score follows, from SCORES on. Given more rows than
# that, the kernel fills them with each seat's cards, and leaves out the finisher's rules.
SHOWN, RIVAL, TURNS, ENDED_BY, SCORES = range(5)

# What a batch seat is shown beside the grids and the unseen cards.
TOP, HAND, STAGE, FINISHER, N_FACTS = range(5)

Grid = Annotated[Array[Small], SLOTS]
CountByKind = Annotated[Array[Small], KINDS]
ByKind = Annotated[Array[Lanes], KINDS]
PriceBySlot = Annotated[Array[Elastic], SLOTS]


class PatternSlots(Struct):
    """A `bots.patterns.Figure`."""

    size: int
    slots: Annotated[Array[int], COLUMNS]
    cancels: int
    saves: Small


class PatternsOfSlot(Struct):
    """The figures through one slot, and the slots that it can match with."""

    n_figures: int
    figures: Annotated[Array[int], FIGURES]
    # The same as bits: all of them, those that cancel, and those that count for sets.
    through: int
    matches: int
    sets: int
    n_mates: int
    mates: Annotated[Array[int], SLOTS]


class PatternData(Struct):
    """How grids score, in the form for patterns."""

    n_figures: int
    figures: Annotated[Array[PatternSlots], FIGURES]
    around: Annotated[Array[PatternsOfSlot], SLOTS]
    anywhere: int
    has_pair_values: int
    has_sets: int
    sets_in: int
    wild_kinds: int  # bits
    stand_ins: int
    rank_of: Annotated[ByLane, 8]
    cancelled: Annotated[ByLane, 8]  # how much of a kind's value goes when it is matched
    pair_values: Annotated[ByLane, 8]
    set_points: Small  # by size
    # Each `engine.scoring.Shape`: its cancelled slots, then 4 bits of groups, then its bonus.
    shapes: Annotated[Array[int], 1 << SLOTS]
    first_slot: Annotated[Array[int], 1 << SLOTS]  # of each set of slots


class RuleData(Struct):
    """A `Rules` value as numbers. Lanes here are tables, looked up by kind."""

    players: int
    rows: int
    columns: int
    slots: int
    n_kinds: int  # a form may loop over more
    opening: int
    face_up: int
    opening_slots: int  # bits, or 0 if any will do
    flip: int
    least_to_flip: int  # how many face-down cards a flip after a dump needs
    flip_turn: int
    knock: int
    ending: int
    round_limit: int
    last_turn: int
    judges_finisher: int
    finisher_penalty: int
    finisher_times: int
    finisher_bonus: int
    finisher_may_tie: int
    has_private_cards: int
    patient_rounds: int
    deck: Small
    wild: Small
    values: Small  # a wild card counts as the lowest rank, and an unknown one as 0
    # What a column scores less than its values, by how many of its cards are of one rank when
    # the rest are wild. The rows past a full column are 0.
    savings: Annotated[Array[Small], 6]
    all_wild_saving: int
    # `values` and `savings[2]` again, at the size at which loops over the kinds multiply by them.
    value_of: Annotated[ByLane, 16]
    pair_saving_of: Annotated[ByLane, 16]
    bit_of: Annotated[ByLane, 16]  # 1 << kind: few CPUs can shift each lane by its own amount
    call_scale: int
    own_card_guess: int
    rival_card_guess: Annotated[Array[int], ROUNDS]
    lead_to_call: Annotated[Array[int], ROUNDS]
    hopeless: Annotated[Array[int], ROUNDS]
    # The deck as `pro` measures it.
    spread: int
    typical_score: int
    score_spread: int
    excess: Lanes
    unwanted: Lanes
    match_points: Lanes
    patterns: PatternData


class SeatedBot(Struct):
    """The bot in a seat."""

    bot: int
    # If it counts no cards: its unit, its guess for an unknown card, and the gain that it takes.
    point: int
    guess: int
    takes_at: int
    tempo: int  # the points that `math` adds to the price of an unknown card
    weighs_finish: int
    picks_due: int


class Option(Struct):
    """A way for seat 0 to begin the playout. A draw or an opening pick shows a card first."""

    action: int
    slot: int
    # By the kind that is shown: whether to play on, where it goes, and a bit for each slot to pick.
    plays_on: Small
    places: Small
    picks: Lanes


class Plan(Struct):
    """What to deal, who plays, and which options to try."""

    keys: Annotated[Array[int], 4]
    players: Annotated[Array[SeatedBot], SEATS]
    first: int
    is_last_turn: int  # the hole ends with the option
    deals_top: int
    hand: int
    hand_is_taken: int
    n_options: int
    options: Annotated[Array[Option], OPTIONS]
    # The cells to deal, as seat * SLOTS + slot: first those filled before any reshuffle.
    n_places: int
    places: Annotated[Array[int], SEATS * SLOTS]
    recycled: Lanes
    recycle_at: int  # how many places are dealt before the recycled cards join the stock
    weights: Annotated[Array[Lanes], SEATS * SLOTS]  # for each place, by kind
    keeps_journal: int
    n_paused: int  # how many `PausedHole`s there are, if any seat is a batch bot
    pro_matrices: Annotated[Array[Annotated[Array[int], WEIGHTS * SIGNS]], SEATS]


class RandomStream(Struct):
    """A stream of random numbers in each lane."""

    counter: Annotated[ByLane, 32]
    step: Annotated[ByLane, 32]


class LaneHole(Struct):
    """One hole in each lane. `regrouping` has to copy and move every field."""

    seat: int
    round: int
    turn: int  # how many the live playouts have had
    is_in_order: int  # no playout has come from another batch
    live: StoredMask
    unwritten: StoredMask
    origin: Annotated[ByLane, 32]  # where in the results this playout belongs
    top: Small
    ended_by: Small
    turns: Lanes
    stock_random: (
        RandomStream  # apart from the bots' dice, so that every option meets the same stock
    )
    bot_random: RandomStream
    stock: CountByKind  # running totals from EMPTY: the cards of this kind or a lower one
    secret: CountByKind  # the cards in grids that not everyone knows
    face_down: Annotated[Array[Small], SEATS]
    cells: Annotated[Array[Grid], SEATS]


class PausedHole(Struct):
    """Holes that wait for a batch seat, and how far its turn has come in each."""

    hole: LaneHole
    stage: Small
    hand: Small


class LaneView(Struct):
    """What a batch seat is shown, and its answer. Its own grid comes first."""

    kinds: Annotated[Array[Annotated[ByLane, 8]], SEATS * SLOTS]
    seen: Annotated[Array[Annotated[ByLane, 8]], SEATS * SLOTS]
    unseen: Annotated[Array[Annotated[ByLane, 8]], KINDS]
    facts: Annotated[Array[Annotated[ByLane, 8]], N_FACTS]
    action: Annotated[ByLane, 8]
    slot: Annotated[ByLane, 8]


class SlotPrices(Struct):
    """What the seat to move makes of its grid; `pricing` explains the units."""

    counts_cards: int
    has_blank_column: int
    known: Grid  # its cards, as it knows them
    unseen: CountByKind
    n_unseen: Lanes
    n_wild: Lanes
    unseen_points: Lanes
    point: Elastic
    per_card: Elastic
    unknown_card: Elastic
    blank_savings: Elastic  # over all the ways to fill a blank column
    blank_saving: Elastic
    blank_remainder: Elastic
    blank_divisor: Elastic
    wild_saving: Annotated[Array[Elastic], 3]
    # A card's gain in a slot is `base`, less the card's own value, plus what it saves there.
    base: PriceBySlot
    wants: Annotated[Array[Lanes], SLOTS]  # the kind that matches the slot's mates
    # The gains of the card in hand, with its own value left out.
    gains: PriceBySlot
    guessed_gains: Annotated[Array[HalfElastic], SLOTS]
    # The tie-breaks; see `slots`.
    heights: Annotated[Array[HalfElastic], SLOTS]
    precedence: Grid
    # Only in the narrow form.
    mate: Grid
    sure_base: Grid  # the points that covering a slot sheds, with no hopes of a pair
    n_matching: Grid  # by column: the unseen cards that would pair its only known one
    beside_known: Lanes
    beside_unknown: Lanes
    column_ranks: Annotated[Array[Lanes], COLUMNS]  # a bit for each of its known ranks
    column_price: Annotated[Array[Lanes], COLUMNS]
    # Only in the wide form.
    match_saving: PriceBySlot
    saving_with_wild: PriceBySlot
    # Only in the form for patterns.
    odds: Lanes  # of one unseen card


class LaneGrid(Struct):
    """One grid, as the form for patterns sees it."""

    cards: Annotated[Array[Annotated[ByLane, 8]], SLOTS]  # NO_CARD if unknown
    ranks: Grid  # of natural cards, and of the wild ones that have chosen
    misfit: Grid
    cancellable: Grid
    made: Lanes  # the figures that are all of one rank
    # By slot: what its card adds and is priced at, and what a wild card or the one in hand adds.
    points: Annotated[Array[Lanes], SLOTS]
    prices: Annotated[Array[Lanes], SLOTS]
    wild_points: Annotated[Array[Lanes], SLOTS]
    new_points: Annotated[Array[Lanes], SLOTS]


class WildSearch(Struct):
    """The search for one lane's lowest score. `best` and `cost` are by subset of the wild slots."""

    points: Annotated[ByLane, 16]
    holds: Annotated[Array[int], RANKS]  # each rank's own slots
    best: Annotated[Array[int], 1 << SLOTS]
    cost: Annotated[Array[int], 1 << SLOTS]


class GoingOut(Struct):
    """The ways to finish a turn with one card face down, in the units of the bot's gains."""

    slot: Small  # that card's, or NO_SLOT
    worth: Wide  # of going out
    staying: Wide  # the greatest gain in another slot
    dumping: Wide
    gain: Wide  # the greatest of all, with no bonus for going out
    weighed: Elastic  # the same at the size of `math`'s gains
    cells: Grid


class ProTerms(Struct):
    """What `pro` adds to the prices of the seat to move, in sixteenths of a point."""

    weights: Annotated[Array[Wide], WEIGHTS]
    gifts: Annotated[Array[Wide], KINDS + 1]
    rival_best: ByKind
    castoffs: ByKind  # the chance to get each kind from the previous player
    chances: ByKind  # and from anywhere
    flip: Wide
    # What covering a slot is worth with any card, and what the cards around it can hope for.
    covering: Annotated[Array[Wide], SLOTS]
    mates_hope: Annotated[Array[Wide], SLOTS]
    low_mate: Grid
    high_mate: Grid
    exit: Small  # the slot that ends the hole, or NO_SLOT
    placing: Annotated[Array[Wide], SLOTS]  # the worth of the card being priced


class LoggedTurn(Struct):
    """One turn in the journal, which tests replay on the engine."""

    action: Small
    hand: Small
    slot: Small
    flip: Small


class KernelInput(Struct):
    """The part that Python fills in."""

    rules: RuleData
    plan: Plan
    start: LaneHole


class Workspace(Struct):
    """All that one thread works on. It begins like a `KernelInput`."""

    rules: RuleData
    plan: Plan
    start: LaneHole
    dealt: LaneHole
    hole: LaneHole
    prices: SlotPrices
    pro: ProTerms
    outcome: Annotated[Array[Annotated[ByLane, 16]], SCORES + SEATS * (1 + SLOTS)]
    uses_bot_random: int  # whether `bot_random` are of any use
    comes_from: Annotated[ByLane, 8]  # see `regrouping`
    waiting: Annotated[Array[LaneHole], ROUNDS + 1]  # by round, with 0 for after the option
    opened: Annotated[Array[Grid], SEATS]
    n_entries: int
    journal: Annotated[Array[LoggedTurn], SEATS * ROUNDS]
    going_out: GoingOut
    own_grid: LaneGrid
    other_grid: LaneGrid
    search: WildSearch
    batch_seat: LaneView


class PatternWorkspace(Workspace):
    """The same memory, for the form in which cards match outside their columns."""


def by_form(columns: Function, patterns: Function) -> Function:
    """Choose between two compiled functions by the form of their first argument, a work."""
    return by_struct(PatternWorkspace, columns, patterns)


Briefing = KernelInput  # MOVED
