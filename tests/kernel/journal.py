"""Runs one batch of the kernel with its journal on, and replays each lane on the engine."""

from collections import Counter
from itertools import combinations

from golfwidget.engine.cards import Seen, Slot
from golfwidget.engine.hole import Deal, Hole
from golfwidget.engine.moves import read_option
from golfwidget.engine.players import BUILT_IN_BOTS, Player, read_bot
from golfwidget.kernel.compiled import state
from golfwidget.kernel.rule_data import ACTIONS, FLAGS, numbers
from golfwidget.kernel.setup import (
    NO_SWAPS,
    NOT_PAUSED,
    follow_up_code,
    option_records,
)

COMPILED_BOTS = tuple(name for name, bot in BUILT_IN_BOTS.items() if bot.is_compiled)
WORDS = {code: word for word, code in ACTIONS.items()}
SEEN = {flags: seen for seen, flags in FLAGS.items()}


def play_and_inspect(setup, options, deals):
    """Return the kernel's memory after playing these options, and the results."""
    setup.plan["n_options"], setup.plan["options"][: len(options)] = len(options), options
    results = numbers(len(options), state.SCORES + setup.rules.players, deals)
    memory, results[:] = setup.memory(), -9999
    setup.form.play(memory, 0, 1, NO_SWAPS, NOT_PAUSED, results)
    return memory.view(setup.form.workspace.dtype)[0], results


def run_batch(setup, option=None):
    """Play one batch of one option, or of whole holes, with the journal on."""
    setup.plan["keeps_journal"] = True
    records = option_records(setup.rules, [None]) if option is None else option
    work, results = play_and_inspect(setup, records, 1)
    return work, results[0]


def with_random_follow_ups(position, option, random):
    """Return an option for the kernel, and the moves that follow it for each kind shown."""
    record = option_records(position.rules, [option])
    choices = [()]
    if position.picks_due > 1:
        others = [read_option(other)[0] for other in position.options if other != option]
        choices = list(combinations(others, position.picks_due - 1))
    elif option == "draw":
        held = position.after_drawing(next(kind for kind, n in position.unseen.items() if n))
        choices = list(map(read_option, held.options))
    follow_ups = [random.choice(choices) for _ in position.rules.kinds]
    for kind, moves in enumerate(follow_ups):
        record["places"][0, kind], record["picks"][0, kind] = follow_up_code(position.rules, moves)
    return record, follow_ups


def dealt_grids(work, rules, lane):
    """The kinds that the kernel dealt, by seat."""
    cells = work["dealt"]["cells"][: rules.players, : len(rules.slots), lane]
    return [[rules.kinds[cell & state.KIND] for cell in grid] for grid in cells]


def fresh_hole(work, rules, lane):
    """An engine hole with the lane's grids and first discard."""
    deck = list(rules.deck)
    opened = work["opened"][:, :, lane] < state.FACE_DOWN
    grids = tuple(
        tuple(
            Slot(pick(rules, deck, kind), Seen.FACE_UP if dealt_up else Seen.BY_NOBODY)
            for kind, dealt_up in zip(
                kinds, opened[seat] & (rules.opening == "dealt"), strict=False
            )
        )
        for seat, kinds in enumerate(dealt_grids(work, rules, lane))
    )
    pile = (pick(rules, deck, rules.kinds[work["dealt"]["top"][lane]]),)
    return hole_of(rules, Deal(grids, pile, tuple(deck)), int(work["plan"]["first"]))


def resumed_hole(work, position, lane):
    """An engine hole at the position, with the hidden cards that the lane was dealt."""
    rules, position = position.rules, position.replace(seat=0)
    deck = list((Counter(rules.deck) - Counter(position.known_cards())).elements())
    grids = tuple(
        tuple(
            Slot(slot.card or pick(rules, deck, kind), slot.seen)
            for slot, kind in zip(grid, kinds, strict=True)
        )
        for grid, kinds in zip(position.grids, dealt_grids(work, rules, lane), strict=True)
    )
    return hole_of(rules, Deal(grids, position.pile, tuple(deck), position), position.first)


def hole_of(rules, deal, first):
    return Hole(rules, [Player("seat")] * rules.players, deal, first, lambda number, cards: cards)


def pick(rules, cards, kind):
    """Take a card of this kind out of the list; the kernel must not have invented it."""
    matches = [card for card in cards if rules.kind(card) == kind]
    assert matches, f"the kernel used a {kind} that is not there"
    cards.remove(matches[0])
    return matches[0]


def replay(hole, work, results, lane, bots):
    """Make the lane's moves on the engine, checking each against the Python bot's."""
    rules = hole.rules

    def play(move):
        position = hole.view(hole.turn)
        if bots[hole.turn] != "random":
            assert move == read_bot(bots[hole.turn]).move(position), position
        hole.play(move, hole.turn)

    while hole.stage == "opening":
        cells = work["opened"][hole.turn, : len(rules.slots), lane]
        opened = [SEEN[cell & ~state.KIND] for cell in cells]
        slots = zip(rules.slots, hole.grids[hole.turn], opened, strict=True)
        slot = next(name for name, now, later in slots if now.seen is not later)
        play(f"{'peek' if rules.opening == 'peek' else 'flip'} {slot}")

    for entry in work["journal"][: work["n_entries"]]:
        action, hand, slot, flip = (
            entry[name][lane] for name in ("action", "hand", "slot", "flip")
        )
        assert hole.over == (action == state.NO_ACTION)
        if hole.over:
            break
        if action == state.DRAW:
            hole.stock.append(pick(rules, hole.stock, rules.kinds[hand]))
        if action == state.FLIP:
            play(f"flip {rules.slots[flip]}")
            continue
        play(WORDS[action])
        if action in (state.DRAW, state.TAKE):
            play("dump" if slot == state.NO_SLOT else f"place {rules.slots[slot]}")
        assert hole.stage == "flip" or flip == state.NO_SLOT
        if hole.stage == "flip":
            play("pass" if flip == state.NO_SLOT else f"flip {rules.slots[flip]}")

    assert hole.over
    assert tuple(results[state.SCORES :, lane]) == hole.scores
    assert results[state.RIVAL, lane] == min(hole.scores[1:])
    assert results[state.TURNS, lane] == hole.turns_played
    assert results[state.ENDED_BY, lane] == (-1 if hole.ended_by is None else hole.ended_by)
