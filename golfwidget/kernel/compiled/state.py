"""The kernel's memory, and the codes that stand for cards and moves in it."""

from typing import Annotated, Final

from golfwidget.kernel.simd.jit import Function, by_struct
from golfwidget.kernel.simd.lanes import Lanes
from golfwidget.kernel.simd.structs import Array, ByLane, Small, StoredMask, Struct, Wide
from golfwidget.policies.ending import SCALE
from golfwidget.policies.pro import ONE, HoleFeatures, ProWeights

# The most that any rules need.
SEATS: Final = 8
SLOTS: Final = 12
COLUMNS: Final = 6
ROUNDS: Final = 50
OPTIONS: Final = 2 * SLOTS
MAX_PATTERNS: Final = 13

# A card's code is its index in `rules.kinds`: first the ranks, then the kinds that have a suit.
RANKS: Final = 14  # of ordinary cards. A deck of numbers can have 15.
KINDS: Final = 16
UNKNOWN: Final = 15  # In the pattern form this can be a real kind, so there we use NO_CARD.
NO_CARD: Final = 16

# A cell of a grid is a card's code plus flags. Each flag implies those before it.
KIND: Final = 15  # the bits that hold the code
FACE_DOWN: Final = 16
SECRET: Final = 32  # the other players do not know the card
UNSEEN: Final = 64  # nor does its owner
# A column that has left stays in its cells, where it scores 0 as any match does, with this flag.
GONE: Final = -128

NOBODY: Final = -1
NO_SLOT: Final = -1
EMPTY: Final = -128  # The stock is counted up from here, so that four decks fit in 8 bits.

RANDOM, GUESSER, MATH, PRO, BATCH = range(5)  # kinds of bot; `easy` and `house` are guessers
DRAW, TAKE, KNOCK, GOLF, PLACE, DUMP, FLIP, PEEK, PASS, NO_ACTION = range(10)
OPENING, TURN, DRAWN, TAKEN, FLIP_DUE, NO_STAGE = range(6)  # stages of a turn
DEALT, CHOSEN, PEEKED = range(3)  # `Rules.opening`
ALL_UP, BY_ROUNDS, BY_CALL = range(3)  # `Rules.ending`
NEVER, MAY, MUST, ALWAYS = range(4)  # `Rules.flip`
IN_PATTERNS, IN_TWOS, IN_GRID = range(3)  # which cards of a rank count towards a set

# The rows of an option's results: the card that it showed, the best rival's score, the turns
# played, who ended the hole, and then each seat's score. If there are more rows than that, they
# get each seat's cards, and the finisher's rules are left to Python.
SHOWN, RIVAL, TURNS, ENDED_BY, SCORES = range(5)

WEIGHTS: Final = len(ProWeights._fields)
FEATURES: Final = len(HoleFeatures._fields)
WEIGHT: Final = ProWeights._make(range(WEIGHTS))  # the index of each of `pro`'s weights
ONE_BITS: Final = ONE.bit_length() - 1
SCALE_BITS: Final = SCALE.bit_length() - 1

SmallBySlot = Annotated[Array[Small], SLOTS]
LanesBySlot = Annotated[Array[Lanes], SLOTS]
SmallByKind = Annotated[Array[Small], KINDS]
LanesByKind = Annotated[Array[Lanes], KINDS]


class PatternSlots(Struct):
    """A line or square of slots, as in `policies.patterns.Pattern`."""

    size: int
    slots: Annotated[Array[int], COLUMNS]
    bits: int  # the same slots, with a bit for each
    cancels: int
    makes_set: int
    saves: Small


class PatternList(Struct):
    """Some patterns, by their indexes."""

    count: int
    indexes: Annotated[Array[int], MAX_PATTERNS]


class PatternRules(Struct):
    """How grids score in the pattern form."""

    patterns: Annotated[Array[PatternSlots], MAX_PATTERNS]
    every: PatternList
    through: Annotated[Array[PatternList], SLOTS]  # the patterns that include each slot
    anywhere: int  # whether any two cards of a rank match
    counts_whole_grid: int  # whether that is so, or any cards of a rank make a set
    by_columns: int  # whether each column scores on its own
    is_plain: int  # whether that is so, with no wild cards and no values by suit
    chases_columns: int  # see `policies.patterns.chases_columns`
    best_chance: int
    has_pair_values: int
    has_sets: int
    sets_in: int
    has_wild: int
    wild_value: int
    stand_ins: int  # a bit for each rank that a wild card can stand for
    n_suited: int
    suited: Annotated[Array[int], KINDS - RANKS]  # the kinds whose suit changes their value
    rank_of: Small
    rank_bit: Lanes  # 1 << rank, or 0 for a wild card
    no_cheaper: Lanes  # by rank, a bit for each rank that scores no less, matched or not
    cancelled: Small  # how much of a kind's value goes when it is matched
    pair_values: Small
    set_points: Small  # by the size of the set


class RuleData(Struct):
    """A `Rules` value as numbers. The lanes here are tables, looked up by kind unless noted."""

    players: int
    rows: int
    columns: int
    slots: int
    mates: Annotated[Array[Annotated[Array[int], 2]], SLOTS]  # the next two slots down, wrapping
    n_kinds: int
    n_cards: int
    opening: int
    face_up: int
    opening_slots: int  # a bit for each, or 0 if any will do
    flip: int
    least_to_flip: int  # how many face-down cards a flip after a dump needs
    flip_turn: int
    knock: int
    clear: int
    ending: int
    round_limit: int
    last_turn: int
    judges_finisher: int
    finisher_penalty: int
    finisher_times: int
    finisher_bonus: int
    finisher_may_tie: int
    has_private_cards: int
    patient_rounds: int  # after these, the bots fill face-down slots to end the hole
    deck: Small
    wild: Small
    values: Small  # A wild card counts as the lowest rank, and an unknown card as 0.
    column_saving: Small  # how much less than its values a column of one rank scores
    # Those two again, in the 16 bits at which loops over the kinds multiply.
    value_of: Annotated[ByLane, 16]
    column_saving_of: Annotated[ByLane, 16]
    bit_of: Lanes  # 1 << kind, since few CPUs can shift each lane by its own amount
    # These come from `policies.ending.Outlook`.
    own_card_guess: int
    rival_card_guess: Annotated[Array[int], ROUNDS]
    lead_to_call: Annotated[Array[int], ROUNDS]
    hopeless: Annotated[Array[int], ROUNDS]
    # These come from `policies.pro.DeckMeasures`.
    spread: int
    typical_score: int
    score_spread: int
    excess: Lanes
    unwanted: Lanes
    # By a number of slots: `ONE` divided by it, and its share of the grid.
    one_over: Small
    share_of_grid: Small
    pattern_rules: PatternRules


class SeatedBot(Struct):
    """The bot in a seat."""

    bot: int
    # For a guesser: how many units make a point, its guess for an unknown card, and the least gain
    # for which it takes the discard.
    point: int
    guess: int
    takes_at: int
    tempo: int  # the points that `math` adds to the price of an unknown card
    weighs_finish: int  # whether it takes the finisher's rules into account
    picks_due: int  # how many cards it has yet to flip or peek at in the opening


class Option(Struct):
    """The move with which seat 0 begins a playout."""

    action: int
    slot: int
    # A draw or an opening pick shows a card. By that card's kind, these say whether to play on,
    # where to place the card, and which slots to flip or peek at, with a bit for each.
    plays_on: Small
    places: Small
    picks: Lanes


class Plan(Struct):
    """What to deal, who plays, and which options to try."""

    keys: Annotated[Array[int], 4]  # the seed of the random numbers
    players: Annotated[Array[SeatedBot], SEATS]
    first: int
    is_last_turn: int  # whether the hole ends with the option
    deals_top: int
    hand: int
    hand_is_taken: int
    n_options: int
    options: Annotated[Array[Option], OPTIONS]
    # The cells to deal, as seat * SLOTS + slot. Those filled before any reshuffle come first.
    n_places: int
    places: Annotated[Array[int], SEATS * SLOTS]
    recycled: Lanes  # running totals by kind of the cards that a reshuffle put back
    recycle_at: int  # how many places are dealt before those cards join the stock
    weights: Annotated[Array[Lanes], SEATS * SLOTS]  # for each place, how likely each kind is
    keeps_journal: int
    n_paused: int  # how many `PausedHole`s there are, if any seat is a batch bot
    pro_matrices: Annotated[Array[Annotated[Array[int], WEIGHTS * FEATURES]], SEATS]


class RandomStream(Struct):
    """A sequence of random numbers in each lane."""

    counter: Annotated[ByLane, 32]
    step: Annotated[ByLane, 32]


class LaneHole(Struct):
    """One hole in each lane. A new field must be added to `copy_hole` and `move_playouts`."""

    seat: int
    round: int
    turn: int  # how many turns the live playouts have had
    is_in_order: int  # whether every playout is still in the lane in which it began
    live: StoredMask
    unwritten: StoredMask  # whose results have yet to be written
    origin: Annotated[ByLane, 32]  # where in the results each playout belongs
    top: Small
    ended_by: Small
    turns: Lanes
    stock_random: RandomStream  # apart from the bots', so that every option meets the same stock
    bot_random: RandomStream
    stock: SmallByKind  # running totals from EMPTY: the cards of this kind or a lower one
    secret: SmallByKind  # the cards in grids that not everyone knows
    face_down: Annotated[Array[Small], SEATS]
    cells: Annotated[Array[SmallBySlot], SEATS]
    # A cache of each seat's public cards: what they score, and how many of its cards are not
    # public. `scored_seats` has a bit for each seat whose entries are up to date.
    scored_seats: int
    public_points: Annotated[Array[Lanes], SEATS]
    n_private: Annotated[Array[Small], SEATS]


class PausedHole(Struct):
    """Holes that wait for a batch bot, and how far its turn has come in each."""

    hole: LaneHole
    stage: Small
    hand: Small


class BatchMove(Struct):
    """The move that a batch bot has answered with."""

    action: Annotated[ByLane, 8]
    slot: Annotated[ByLane, 8]


class SlotPrices(Struct):
    """What the seat to move makes of its grid. The modules for prices explain the units."""

    unseen: SmallByKind
    n_unseen: Lanes
    unseen_points: Lanes
    odds: Lanes  # the chance of drawing one particular card
    point: Lanes  # the units in a point
    gains: LanesBySlot  # of the card being priced; the narrow form leaves its own value out
    # Only in the pattern form.
    counts_cards: int
    has_hopes: int  # whether matches that are not yet made count for anything
    rank_and_side: SmallBySlot  # twice a card's rank, plus 1 if it lies face down
    # Only in the narrow form. A slot's mate is the other slot of its column.
    known: SmallBySlot  # its cards, as far as it knows them
    mate: SmallBySlot
    wants: LanesBySlot  # `mate` in 16 bits
    guessed_gains: SmallBySlot  # a guesser's `gains`
    unknown_card: Lanes  # its price
    has_blank_column: int  # whether, in any lane, a column has no known card
    blank_total: Lanes  # what pairing saves, summed over all the pairs of unseen cards
    blank_mean: Lanes  # the mean, rounded, and the remainder and divisor of that division
    blank_remainder: Lanes
    blank_divisor: Lanes
    # A card's gain in a slot is `base`, less the card's own value, plus what it saves there.
    base: LanesBySlot
    known_points: SmallBySlot  # the points that covering a slot removes, not counting likely pairs
    n_matching: SmallBySlot  # by column, the unseen cards that would pair its only known card
    draw_gains: LanesByKind  # each kind's best gain, or 0
    beside_known: Lanes  # the greatest `base` of the slots whose mate is known
    beside_unknown: Lanes
    column_ranks: Annotated[Array[Lanes], COLUMNS]  # a bit for each of its known ranks
    column_price: Annotated[Array[Lanes], COLUMNS]
    tie_ranks: SmallBySlot
    tie_order: SmallBySlot


class PatternGrid(Struct):
    """One grid, as the pattern form reads it. A set of slots or ranks has a bit for each."""

    cards: SmallBySlot  # NO_CARD if unknown
    rank_bits: LanesBySlot  # 0 for an unknown card or a free wild one
    unknown: Lanes  # a set of slots
    free: Lanes  # the slots of the wild cards that stand for no rank yet
    suited: Annotated[Array[Lanes], KINDS - RANKS]  # the slots of each of `PatternRules.suited`
    complete: Annotated[Array[Lanes], MAX_PATTERNS]  # its slots if they hold one rank, or else 0
    complete_ranks: Lanes  # the ranks of those patterns, or all if `counts_whole_grid`
    set_ranks: Lanes  # the ranks of the complete patterns that count towards sets
    # By slot, for each pattern through it: the ranks of the pattern's other cards.
    others: Annotated[Array[Annotated[Array[Lanes], MAX_PATTERNS]], SLOTS]
    chances: LanesBySlot  # of drawing the rank of its card
    # By slot, where bots chase columns: the ranks that would make two of a kind with its mates,
    # the mates' total value, and if they are two of a kind already, the chance of drawing a third.
    mate_ranks: LanesBySlot
    mate_values: SmallBySlot
    mate_chances: LanesBySlot
    # By slot: the slots that are matched, and that are in sets, without its help.
    matched_anyway: LanesBySlot
    in_sets_anyway: LanesBySlot
    # By slot: what its card adds, its price, and what a wild card or the one in hand would add.
    points: LanesBySlot
    prices: LanesBySlot
    wild_points: LanesBySlot
    new_points: LanesBySlot


class WildSearch(Struct):
    """The search for the best use of wild cards. Both arrays go by subset of those cards."""

    cost: Annotated[Array[Lanes], 1 << SLOTS]  # what the subset adds as the rank being tried
    least: Annotated[Array[Lanes], 1 << SLOTS]  # the least that it adds as the ranks tried so far


class LastCard(Struct):
    """The choices of a player with one card face down, in the units of its gains."""

    slot: Small  # that card's, or NO_SLOT
    going_out: Wide  # the gain of covering it, with the finisher's rules
    staying: Wide  # the greatest gain in another slot
    dumping: Wide
    gain: Wide  # the greatest gain in any slot, with no bonus for going out
    cells: SmallBySlot  # a copy of the grid, while we try the card in it


class ProTerms(Struct):
    """What `pro` adds to the prices of the seat to move, in sixteenths of a point."""

    weights: Annotated[Array[Lanes], WEIGHTS]
    rival_best: LanesByKind  # the next player's best gain from each kind
    gifts: LanesByKind  # the cost of leaving a kind on the pile for that player
    mean_gift: Lanes
    removing: LanesBySlot  # the part of `covering` that a draw does not change
    flip: Lanes  # the worth of the flip after a dump
    covering: LanesBySlot  # the worth of covering a slot, with whatever card
    exit: Small  # the slot that would end the hole, or NO_SLOT
    # Only in the narrow form.
    loose_cards: SmallBySlot  # the previous player's unmatched cards
    castoffs: LanesBySlot  # the chance that this player discards a match for the slot's card
    n_alike: SmallBySlot  # the unseen cards that would match it
    mates_hope: LanesBySlot  # the hope of the other card in its column
    placing: Annotated[Array[Wide], SLOTS]  # the worth of the card being priced
    # A slot's worth for a card that pairs its mate, and for any other.
    paired: LanesBySlot
    unpaired: LanesBySlot


class LoggedTurn(Struct):
    """One turn in the journal, a record from which Python can replay a hole."""

    action: Small
    hand: Small
    slot: Small
    flip: Small


class KernelInput(Struct):
    """The part of a `Workspace` that Python fills in."""

    rules: RuleData
    plan: Plan
    start: LaneHole


class Workspace(KernelInput):
    """All the memory that one thread works on."""

    dealt: LaneHole  # a copy of the deal, from which each option starts
    hole: LaneHole
    prices: SlotPrices
    pro: ProTerms
    outcome: Annotated[Array[Annotated[ByLane, 16]], SCORES + SEATS * (1 + SLOTS)]
    uses_bot_random: int
    comes_from: Annotated[ByLane, 8]  # the old lane of each playout that is being moved
    waiting: Annotated[Array[LaneHole], ROUNDS + 1]  # by round, with 0 for just after the option
    opened: Annotated[Array[SmallBySlot], SEATS]  # the cells when the journal begins
    n_entries: int
    journal: Annotated[Array[LoggedTurn], SEATS * ROUNDS]
    last_card: LastCard
    own_grid: PatternGrid
    other_grid: PatternGrid
    batch_seat: BatchMove
    search: WildSearch


class PatternWorkspace(Workspace):
    """The same memory, for the pattern form."""


def by_form(narrow: Function, patterns: Function) -> Function:
    """Choose the second function in the pattern form, and the first in the narrow one."""
    return by_struct(PatternWorkspace, narrow, patterns)
