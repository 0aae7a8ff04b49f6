"""What opponents' public moves say about the cards that only they have seen.

Each such card gets a likelihood, or weight, for each kind: how well that kind explains its owner's
moves. The turns are gone through in order. For each, the owner's compiled bot is asked what it
would have done with every kind of that card, while its other secret cards are drawn by their
weights so far. The kernel then deals by these weights, with Metropolis swaps. Each card is weighed
alone, so what a move says about several cards together is only approximated.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Final, NamedTuple

import numpy as np
import numpy.typing as npt

from golfwidget.engine.cards import GONE_SLOT, UNSEEN_SLOT, Card, Grid, Seen, Slot
from golfwidget.engine.hole import unknown_places
from golfwidget.engine.moves import Move
from golfwidget.engine.players import BotLike, read_bot
from golfwidget.engine.position import Position
from golfwidget.kernel.compiled import state
from golfwidget.kernel.compiled.cards import MAX_WEIGHT, STOCK, Swaps
from golfwidget.kernel.rule_data import (
    ACTIONS,
    by_kind,
    card_code,
    kind_counts,
)
from golfwidget.kernel.setup import NO_SWAPS, Setup

Place = tuple[int, int]
Pile = list[Card | None]
Weights = npt.NDArray[np.float64]

BOT_ERROR_RATE: Final = 0.002
PERSON_ERROR_RATE: Final = 0.15
"""The weight left to cards with which the bot would have made another choice."""

SWEEPS: Final = 48
"""How many swaps each weighted card is offered."""

_GUESSES: Final = 256  # at the other private cards, for each rank of the one being weighed
# Evenly spaced quantiles, in another fixed order for each slot and for the card in hand.
_QUANTILES: Final = np.random.default_rng(0).permuted(
    np.tile((np.arange(_GUESSES) + 0.5) / _GUESSES, (state.SLOTS + 1, 1)), axis=1
)


class PastTurn(NamedTuple):
    """What a player faced, and what they did.

    A card that is None is still unknown, and still in the same slot; so is a `hand` that was
    placed. `ending` is the `place` or `dump` that followed `action`, if there was one.
    """

    grid: int
    round: int
    grids: tuple[Grid, ...]
    pile: tuple[Card | None, ...]
    ended_by: int | None
    action: Move
    ending: Move | None
    hand: Card | None


def card_weights(
    position: Position, bots: Sequence[BotLike], doubted: Collection[int]
) -> dict[Place, Weights]:
    """Weigh each kind for every `*` card, supposing that `bots` made each grid's moves.

    The `doubted` grids, such as those of people, often move otherwise than their bots would.
    """
    slots, n_kinds = position.rules.slots, len(position.rules.kinds)
    in_history = {(grid, slots.index(move.slot)) for grid, move, _ in position.history if move.slot}
    weights = {
        (grid, at): np.ones(n_kinds) if (grid, at) in in_history else kept_weights(position, bot)
        for grid, bot in enumerate(bots)
        for at, slot in enumerate(position.grids[grid])
        if slot.card is None and slot.seen is Seen.BY_OWNER and read_bot(bot).bot_name != "random"
    }
    setup = Setup(position.rules, bots, seed=0)
    unseen = by_kind(position.rules, position.unseen)
    for turn in past_turns(position) if weights else ():
        places = _secret_places(position, turn, weights)
        if places:
            beliefs = {row: unseen * weights[place] for row, place in places.items()}
            error_rate = PERSON_ERROR_RATE if turn.grid in doubted else BOT_ERROR_RATE
            likelihoods = _likelihoods(setup, turn, beliefs, error_rate)
            for place, likelihood in zip(places.values(), likelihoods, strict=True):
                weight = weights[place] * likelihood * (unseen > 0)
                weights[place] = weight / weight.max()
    return weights


def kept_weights(position: Position, bot: BotLike) -> Weights:
    """Weigh a card of which nothing is known but that a bot chose to keep it."""
    rules = position.rules
    grids = ((UNSEEN_SLOT,) * len(rules.slots),) * rules.players
    turn = PastTurn(0, 1, grids, (), None, Move("draw"), None, None)
    beliefs = {len(rules.slots): np.ones(len(rules.kinds))}
    _, slots = _choices(Setup(rules, [bot], seed=0), turn, beliefs)
    return np.where(slots[0, :, 0] == state.NO_SLOT, PERSON_ERROR_RATE, 1.0)


def _secret_places(
    position: Position, turn: PastTurn, weighed: Collection[Place]
) -> dict[int, Place]:
    """Map the rows of a guess (the slots, then the hand) to the cards that are still secret."""
    grid = turn.grids[turn.grid]
    rows = {at: at for at, (card, seen) in enumerate(grid) if not card and seen is Seen.BY_OWNER}
    if turn.ending and turn.ending.slot and turn.hand is None:
        rows[len(grid)] = position.rules.slots.index(turn.ending.slot)
    return {row: (turn.grid, at) for row, at in rows.items() if (turn.grid, at) in weighed}


def _likelihoods(
    setup: Setup, turn: PastTurn, beliefs: dict[int, Weights], error_rate: float
) -> Weights:
    """Return, by [secret card, kind], how likely the turn was if that card is of that kind."""
    actions, slots = _choices(setup, turn, beliefs)
    # Each part of the turn counts alone, so that one odd choice does not void the others.
    action = turn.action.action
    errors = ((actions == state.GOLF) != (action == "golf")).astype(int)
    if action != "golf" and turn.pile and turn.pile[-1]:
        errors += (actions == state.TAKE) != (ACTIONS[action] == state.TAKE)
    if turn.ending and turn.ending.slot:  # A dump errs twice: in the card, and in the slot.
        errors += (slots == state.NO_SLOT).astype(int)
        errors += slots != setup.rules.slots.index(turn.ending.slot)
    elif turn.ending:
        errors += slots != state.NO_SLOT
    return np.asarray((error_rate ** np.arange(5))[errors].mean(axis=2))  # at most four errors


def _choices(setup: Setup, turn: PastTurn, beliefs: dict[int, Weights]) -> npt.NDArray[np.int16]:
    """Return the bot's action and slot by [secret card, its kind, a draw of the other cards]."""
    rules, start = setup.rules, setup.start
    public = [slot.card for grid in turn.grids for slot in grid if slot.seen.is_public]
    setup.set_grids(turn.grids)
    start["seat"], start["round"] = turn.grid, turn.round
    start["top"] = card_code(rules, turn.pile[-1] if turn.pile else None)
    start["ended_by"] = state.NOBODY if turn.ended_by is None else turn.ended_by
    deck = by_kind(rules, rules.kind_counts)
    secret = np.maximum(0, deck - kind_counts(rules, [*public, *turn.pile]))
    start["secret"][: len(secret)] = secret[:, None]
    setup.plan["hand_is_taken"] = turn.action.action == "take"

    known = [card_code(rules, slot.card) for slot in turn.grids[turn.grid]]
    guesses = np.empty((len(known) + 1, len(beliefs), len(deck), _GUESSES), np.int16)
    guesses.T[...] = [*known, card_code(rules, turn.hand)]
    for index, (row, belief) in enumerate(beliefs.items()):
        guesses[row] = np.searchsorted(belief.cumsum(), _QUANTILES[row] * belief.sum())
        guesses[row, index] = np.arange(len(deck))[:, None]
    return setup.choices(guesses.reshape(len(guesses), -1)).reshape(2, *guesses.shape[1:])


def plan_swaps(setup: Setup, position: Position, weights: Mapping[Place, Weights]) -> Swaps:
    """Give the setup its weights and its order of dealing, and return the swaps to try.

    Dealing slot by slot with weights would favour the first slots when good cards are scarce;
    swaps do not. All playouts try the same ones, with random numbers of their own.
    """
    places = unknown_places(position)
    n_old = len(places) - len(position.recycled.slots) if position.recycled else 0
    order: list[Place] = []
    swaps = [NO_SWAPS]
    # Cards from before a reshuffle mix only with each other. In each pool the weighted cards
    # settle first, and the rest are dealt evenly from what they leave.
    for pool, n_stock in ((places[:n_old], 0), (places[n_old:], position.stock_size)):
        weighted = [place for place in pool if place in weights]
        indices = range(len(order), len(order) + len(weighted))
        swaps.append(_schedule(indices, n_left=len(pool) - len(weighted) + n_stock))
        order += weighted + [place for place in pool if place not in weights]
    setup.set_places(order)
    for place, weight in weights.items():
        scaled = np.maximum(1, np.rint(MAX_WEIGHT * weight / weight.max()))
        setup.plan["weights"][order.index(place), : len(scaled)] = scaled
    return np.concatenate(swaps)


def _schedule(indices: range, n_left: int) -> Swaps:
    """Offer each of these places its swaps: with the others, and with the cards left over."""
    if not indices or len(indices) + n_left < 2:
        return NO_SWAPS
    random = np.random.default_rng(0)
    swaps = np.full((SWEEPS, len(indices), 3), indices.stop, np.int16)
    swaps[..., 1] = indices
    for column, index in enumerate(indices):
        partners = [other for other in indices if other != index] + [STOCK] * n_left
        swaps[:, column, 2] = np.resize(random.permutation(partners), SWEEPS)
    return swaps.reshape(-1, 3)


def past_turns(position: Position) -> Iterator[PastTurn]:
    """Yield the opponents' turns so far, with every card filled in that has since been seen."""
    rules, history, starts = position.rules, position.history, _turn_starts(position)
    grids, pile, hands = _rewound(position)
    ended_by, is_taken = None, False
    for index, (grid, move, shown) in enumerate(history):
        if index in starts:
            in_grids = sum(not slot.is_gone for each in grids for slot in each)
            pile = pile[-1:] if len(pile) + in_grids >= len(rules.deck) else pile  # a reshuffle
        if index in starts and grid != 0:
            turns_since = sum(at >= index and history[at].grid == grid for at in starts)
            round_ = max(1, position.round + (0 < position.first <= grid) - turns_since)
            ending = history[index + 1].move if index + 1 in hands else None
            faced = tuple(map(tuple, grids)), tuple(pile), ended_by
            yield PastTurn(grid, round_, *faced, move, ending, hands.get(index + 1))
        if move.action == "golf":
            ended_by = grid
        elif move.action == "take":
            del pile[-1:]
        elif index in hands:
            pile.append(shown.card if shown else None)
        if move.slot:
            slots, at = grids[grid], rules.slots.index(move.slot)
            seen = Seen.BY_ALL if is_taken else Seen.BY_OWNER
            is_up = move.action == "flip" or (move.action == "place" and rules.face_up)
            slots[at] = Slot(hands.get(index, slots[at].card), Seen.FACE_UP if is_up else seen)
            for at in rules.leaving(slots):
                pile.append(slots[at].card)
                slots[at] = GONE_SLOT
        is_taken = move.action == "take"


def _turn_starts(position: Position) -> set[int]:
    """Return where in the history turns begin. A flip may also follow a dump, or open the hole."""
    rules, history, starts = position.rules, position.history, set[int]()
    picks_left = [rules.opening_cards * (rules.opening == "choose")] * rules.players
    for index, (grid, move, _) in enumerate(history):
        if move.action in ("draw", "take", "knock", "golf"):
            starts.add(index)
        elif move.action == "flip" and picks_left[grid] and not starts:
            picks_left[grid] -= 1
        elif move.action == "flip" and rules.flip_turn:
            before = history[index - 1]
            if not (index and before.grid == grid and before.move.action == "dump"):
                starts.add(index)
    return starts


def _rewound(position: Position) -> tuple[list[list[Slot]], Pile, dict[int, Card | None]]:
    """Return the grids and pile before the history, and the card of each `place` and `dump`.

    The pile's one card may have been lost in a reshuffle.
    """
    rules, grids, hands = position.rules, [list(grid) for grid in position.grids], {}
    pile: Pile = list(position.pile)
    for index, (grid, move, shown) in reversed(list(enumerate(position.history))):
        card, slots = shown.card if shown else None, grids[grid]
        at = rules.slots.index(move.slot) if move.slot else None
        if at is not None and slots[at].is_gone:  # The last move in a column made it leave.
            left = Slot(pile[-1] if pile else None, Seen.FACE_UP)
            slots[at % rules.columns :: rules.columns] = [left] * rules.rows
            del pile[-rules.rows :]
        if move.action == "take":
            pile.append(card)
        elif move.action in ("place", "dump"):
            hands[index] = card if at is None else slots[at].card
            del pile[-1:]
        if at is not None:
            was_up = move.action == "place" and shown is not None and shown.face_up
            slots[at] = Slot(card or slots[at].card, Seen.FACE_UP if was_up else Seen.BY_NOBODY)
    return grids, pile or [None], hands
