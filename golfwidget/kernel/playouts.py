"""What the rest of the package asks of the kernel: a position's playouts, and whole holes.

Playouts and holes are numbered, and each one's cards depend only on the seed and its number. So
any thread or process can play any of them, on numpy or as machine code, with the same result.
"""

import itertools
from collections.abc import Collection, Iterable, Sequence
from functools import cache, partial
from random import Random
from typing import Final, NamedTuple

import numpy as np

from golfwidget.engine.cards import Card, Slot
from golfwidget.engine.hole import Deal, Shuffler, unknown_places
from golfwidget.engine.players import BotLike
from golfwidget.engine.position import Position
from golfwidget.engine.rules import Rules
from golfwidget.kernel import tally
from golfwidget.kernel.batch_play import NO_SWAPS, Decided, RecordedPlay
from golfwidget.kernel.compiled import state
from golfwidget.kernel.compiled.cards import RANDOM_BITS
from golfwidget.kernel.compiled.play import NARROW, PATTERNS, Form, Numbers
from golfwidget.kernel.inference import card_weights, plan_swaps
from golfwidget.kernel.rule_data import FLAGS, Record, form_of
from golfwidget.kernel.setup import SHOW_DEALS_CALL, Setup, judge_call, play_call, random_keys
from golfwidget.kernel.setup import follow_up_code as follow_up_code
from golfwidget.kernel.setup import option_records as option_records
from golfwidget.kernel.simd.jit import Call, EntryPoint, compile_in_background, compile_mode

_MOST_COST_ON_NUMPY: Final = 200_000  # about two seconds, in the units of `playout_cost`
_SEEN: Final = {flags: seen for seen, flags in FLAGS.items()}

# Once glibc has freed a block this large, it keeps smaller ones for the next batch's arrays.
# Otherwise page faults take up to a third of the time of short playouts and of batch bots.
np.empty(16 << 20, np.uint8)


class Playouts:
    """Plays a position's options out on numbered deals.

    `bots` has a compiled or batch bot for each grid. With `infer`, private cards are dealt by how
    well they explain the public moves, had the compiled `judges` (by default the bots) made them.
    The `doubted` grids often move otherwise.
    """

    def __init__(
        self,
        position: Position,
        bots: Sequence[BotLike],
        seed: int,
        infer: bool = False,
        doubted: Collection[int] = (),
        judges: Sequence[BotLike] | None = None,
    ) -> None:
        rules = position.rules
        self._position, self._setup, self._swaps = position, Setup(rules, bots, seed), NO_SWAPS
        compile_in_background(_oracle_calls(self._setup.form, rules.has_private_cards))
        self._setup.begin_at(position)
        self.is_last_turn = bool(self._setup.plan["is_last_turn"])
        if infer and rules.has_private_cards:
            weights = card_weights(position, judges or bots, doubted)
            self._swaps = plan_swaps(self._setup, position, weights)
        # Large enough to make Python's part negligible, and small enough to report often.
        is_quick = self._setup.form is NARROW and rules.players <= 4
        self.batch_size = 4096 if is_quick and not self._setup.paused_play else 1024

    @property
    def wants_threads(self) -> bool:
        """Whether threads would help. numpy holds the GIL, and a last turn is over too soon."""
        return not self.is_last_turn and self._setup.form.play.is_due()

    def run(self, options: Record, deals: range) -> Numbers:
        """Return `results[option, row, deal]` for some `option_records`, padded at the end."""
        return self._setup.play(options, deals, self._swaps)

    def dealt_kinds(self, deals: range) -> Numbers:
        """Return `kinds[row, deal]`: the `unknown_places`, and then the stock from its top."""
        size, cells = len(self._position.rules.slots), self._setup.dealt_cells(deals, self._swaps)
        rows = [grid * size + at for grid, at in unknown_places(self._position)]
        stock = range(size * self._position.rules.players + 1, len(cells))
        return cells[[*rows, *stock]] & state.KIND


def largest_net(rules: Rules) -> int:
    """Return a bound on the difference between two players' scores for a hole."""
    lowest, highest = rules.scoring.final_bounds
    return highest - lowest


class Holes(NamedTuple):
    """How some holes ended. `scores` has a column for each seat; `ended_by` is -1 for nobody."""

    scores: Numbers
    turns: Numbers
    first: Numbers
    ended_by: Numbers


def play_holes(rules: Rules, bots: Sequence[BotLike], seed: int, start: int, count: int) -> Holes:
    """Play `count` holes from number `start`. Seat `k % players` goes first in hole `k`."""
    return _holes(Setup(rules, bots, seed), start, count)


def prepare_holes(rules: Rules, bots: Sequence[BotLike], n_holes: int) -> None:
    """Compile what a series of holes needs, unless numpy would finish the series sooner."""
    setup = Setup(rules, bots, seed=0)
    if setup.paused_play:
        _led_by(0, setup, range(1))
    elif n_holes * setup.cost > _MOST_COST_ON_NUMPY and compile_mode() != "never":
        EntryPoint.load(*play_call(setup.form))


def watch_holes(
    rules: Rules, bots: Sequence[BotLike], seed: int, start: int, count: int
) -> tuple[Holes, list[Decided]]:
    """Do as `play_holes`, and also return the decisions, each hole's in their order."""
    decided: list[Decided] = []
    setup = Setup(rules, bots, seed)
    setup.paused_play = partial(RecordedPlay, decided.append)
    return _holes(setup, start, count), decided


def _holes(setup: Setup, start: int, count: int) -> Holes:
    players = setup.rules.players
    rows = np.empty((state.SCORES + players, count), np.int16)
    first = np.empty(count, np.int16)
    # Lanes move in step, so the holes with the same first player are played together.
    for offset in range(min(players, count)):
        first[offset::players] = seat = (start + offset) % players
        numbered = range(start + offset, start + count, players)
        rows[:, offset::players] = _led_by(seat, setup, numbered)
    return Holes(rows[state.SCORES :].T, rows[state.TURNS], first, rows[state.ENDED_BY])


def holes_led_by(
    first: int, rules: Rules, bots: Sequence[BotLike], seed: int, numbered: range
) -> Numbers:
    """Return the kernel's rows of results for holes in which one seat goes first."""
    return _led_by(first, Setup(rules, bots, seed), numbered)


def _led_by(first: int, setup: Setup, numbered: range) -> Numbers:
    setup.begin_fresh(first)
    return setup.play(option_records(setup.rules, [None]), numbered)[0, :, : len(numbered)]


def deals(rules: Rules, seed: int, start: int, count: int) -> list[Deal]:
    """Return the same holes' cards for the engine, so that Python bots can meet them too."""
    setup = Setup(rules, ["house"] * rules.players, seed)
    setup.begin_fresh(0)
    if rules.opening != "dealt":
        setup.plan["players"]["picks_due"] = 0
    cells = setup.dealt_cells(range(start, start + count)).T.tolist()
    return [
        as_deal(rules, each, Random(f"{seed} {number} suits"))
        for number, each in enumerate(cells, start)
    ]


def shuffler(rules: Rules, seed: int, hole: int) -> Shuffler:
    """Return what reshuffles the pile for the engine, into the order that the kernel would draw."""
    keys = random_keys(seed).tolist()
    start, step = (_mixed(_mixed(hole ^ keys[at]) + keys[at + 1]) for at in (0, 2))
    # Each card of the deck has used one random number by the time that the stock runs out.
    randoms = (_mixed(start + (step | 1) * n) for n in itertools.count(len(rules.deck) + 1))

    def reshuffled(_: int, cards: list[Card]) -> list[Card]:
        left = sorted(cards, key=lambda card: rules.kinds.index(rules.kind(card)))
        picks = (next(randoms) >> 32 - RANDOM_BITS for _ in cards)
        return [left.pop(pick * len(left) >> RANDOM_BITS) for pick in picks][::-1]

    return reshuffled


def _mixed(value: int) -> int:
    """Hash as `compiled.cards` does."""
    for shift, multiplier in ((16, 0x21F0AAAD), (15, 0x735A2D97)):
        value %= 2**32
        value = (value ^ value >> shift) * multiplier
    return value % 2**32


def as_deal(rules: Rules, cells: Iterable[int], random: Random) -> Deal:
    """Give suits to the kernel's cards: the grids, the top discard, then the stock from its top."""
    kinds, kind_of = rules.kinds, rules.kind_of
    by_kind: dict[str, list[Card]] = {kind: [] for kind in kinds}
    for card in random.sample(rules.deck, len(rules.deck)):
        by_kind[kind_of[card]].append(card)
    codes, size = list(cells), len(rules.slots)
    cards = [by_kind[kinds[code & state.KIND]].pop() for code in codes]
    n_cells = rules.players * size
    slots = [Slot(cards[at], _SEEN[codes[at] & ~state.KIND]) for at in range(n_cells)]
    grids = tuple(tuple(slots[at : at + size]) for at in range(0, n_cells, size))
    return Deal(grids, (cards[n_cells],), tuple(cards[:n_cells:-1]))


def start_compiling() -> None:
    """Have another process compile the Oracle for all rules, the usual ones first."""
    compile_in_background(_all_calls())


def warm_up(rules: Rules) -> None:
    """Get ready to advise under these rules: load the machine code, or have it compiled."""
    calls = _oracle_calls(form_of(rules), rules.has_private_cards)
    compile_in_background(calls)
    for entry, arguments in calls:
        if entry.saved.exists() and entry.is_due():
            entry.load(arguments)


def compile_everything() -> None:
    """Compile the Oracle for all rules in this process."""
    for entry, arguments in _all_calls():
        entry.load(arguments)


@cache
def _oracle_calls(form: Form, infers: bool) -> list[Call]:
    return [play_call(form), *[judge_call(form)] * infers, *tally.CALLS]


def _all_calls() -> list[Call]:
    calls = [call for form in (NARROW, PATTERNS) for call in _oracle_calls(form, True)]
    return list(dict([*calls, SHOW_DEALS_CALL]).items())
