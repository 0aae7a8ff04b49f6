"""The bots `random`, `easy`, `house` and `math`, and the turn that they share with `pro`.

They differ only in how they price a grid and in when they take the discard. They open with the
first slots in reading order, never knock, and cannot see a rule's `extra`.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeVar

from golfwidget.engine.cards import Card
from golfwidget.engine.errors import PositionError
from golfwidget.engine.players import read_setting
from golfwidget.engine.position import Position, check_position
from golfwidget.policies.ending import (
    PATIENCE,
    SCALE,
    calls_golf,
    cost_of_going_out,
    estimates,
    spare_lead,
)
from golfwidget.policies.prices import HOUSE_GUESS, counted_prices, guessed_prices

if TYPE_CHECKING:
    import numpy as np


class TieBreak(NamedTuple):
    """What decides between slots of equal gain, in order. After these, reading order does."""

    rank: int  # of the card there, in the order of `rules.ranks` and then unknown
    mate_ranks: tuple[int, ...]  # of the other cards in its column, highest first
    face_down: bool
    mates_down: tuple[bool, ...]


class SlotGains(Protocol):
    """What `choose_move` needs of a bot's prices."""

    scale: int  # how many of its units make a point

    def gains(self, kind: str) -> list[int]:
        """Return, slot by slot, how much better it is to place a card than to dump it."""


BotPrices = TypeVar("BotPrices", bound=SlotGains)


def random(position: Position, rng: np.random.Generator | None = None) -> str:
    """Pick any legal move with equal chance; golf is only called in place of a turn."""
    import numpy as np

    check_to_move(position)
    moves = turn_moves(position)
    return moves[np.random.default_rng(rng).integers(len(moves))]


def easy(position: Position, *, guess: int = 2, takes_at: int = 6) -> str:
    """Hope that every unknown card is a 2, and overlook a discard that gains less than 6."""
    return _guessers_move(position, guess, takes_at, weighs_finish=False)


def house(position: Position, *, guess: int = HOUSE_GUESS, takes_at: int = 3) -> str:
    """Count an unknown card as 5, and take the discard when it gains 3 or more."""
    return _guessers_move(position, guess, takes_at, weighs_finish=True)


def _guessers_move(position: Position, guess: int, takes_at: int, *, weighs_finish: bool) -> str:
    guess, takes_at = read_setting("guess", guess), read_setting("takes_at", takes_at)
    return choose_move(
        position,
        pricing=lambda view: guessed_prices(view, guess),
        takes=lambda prices, _, gain: gain >= takes_at * prices.scale,
        weighs_finish=weighs_finish,
    )


def math(position: Position, *, tempo: int = 0) -> str:
    """Count the cards that are still unseen, and take the discard if it beats the average draw.

    `tempo` is a bonus, in points, for covering a card that it does not know.
    """
    tempo = read_setting("tempo", tempo)
    return choose_move(
        position,
        pricing=lambda view: counted_prices(view, tempo),
        takes=lambda prices, _, gain: gain > 0 and prices.beats_draw(gain),
    )


def choose_move(
    position: Position,
    pricing: Callable[[Position], BotPrices],
    takes: Callable[[BotPrices, str, int], bool],
    calls: Callable[[Position], bool] = calls_golf,
    weighs_finish: bool = True,
) -> str:
    """Play one step of the turn that all built-in bots share, but for `random`.

    `pricing` values the grid. `takes` decides on the top discard, given its kind and its best
    gain. `calls` decides on calling golf. With `weighs_finish`, a bot counts what the finisher's
    rules would cost before it goes out.
    """
    check_to_move(position)
    rules, stage = position.rules, position.stage
    if stage == "opening":
        return position.moves[0]
    if stage == "flip":
        return _flip_or_pass(position)
    if position.hand is None and calls(position):
        return "golf"
    prices = pricing(position)
    way_out = exit_slot(position) if weighs_finish and rules.scoring.judges_finisher else None
    if position.hand is not None:
        return _place_or_dump(position, position.hand, prices, way_out)
    if position.pile and not (way_out is None and _is_hurried(position)):
        top = position.pile[-1]
        gains = prices.gains(kind := rules.kind_of[top])
        if way_out is not None:  # A bonus is no reason to take: a draw may earn it too.
            gains[way_out] -= max(0, _exit_cost(position, way_out, top)) * prices.scale
        if takes(prices, kind, max(gains)):
            return "take"
    return _flip_out(position) or "draw"


def _place_or_dump(position: Position, card: Card, prices: SlotGains, way_out: int | None) -> str:
    """Put the card in hand where it gains most. Covering the slot `way_out` ends the hole."""
    rules, is_drawn = position.rules, position.stage == "drawn"
    gains, dumping = prices.gains(rules.kind_of[card]), 0
    slots, best = list(range(len(gains))), max(gains)
    if way_out is not None:
        slots.remove(way_out)
        best = max(gains[at] for at in slots)
        if rules.flip == "always":
            dumping = -cost_of_going_out(position, estimates(position)[0]) * prices.scale
        staying = max(best, dumping) if is_drawn else best
        if gains[way_out] - _exit_cost(position, way_out, card) * prices.scale > staying:
            return f"place {rules.slots[way_out]}"
    elif is_drawn and _is_hurried(position):
        return f"place {rules.slots[_best_slot(position, gains, face_down_slots(position))]}"
    if is_drawn and best <= dumping:
        return "dump"
    return f"place {rules.slots[_best_slot(position, gains, slots)]}"


def exit_slot(position: Position) -> int | None:
    """Return the slot that would end the hole if it were turned up."""
    if position.rules.ending != "all_up" or position.ended_by is not None:
        return None
    face_down = face_down_slots(position)
    return face_down[0] if len(face_down) == 1 else None


def _exit_cost(position: Position, slot: int, card: Card) -> int:
    rules = position.rules
    cards = [card if at == slot else each.card for at, each in enumerate(position.grids[0])]
    score = rules.scoring.grid([each and rules.kind(each) for each in cards])
    return cost_of_going_out(position, SCALE * score)


def _flip_or_pass(position: Position) -> str:
    """Flip, unless a pass is allowed and the flip would teach nothing or end the hole too soon."""
    rules, slots = position.rules, face_down_slots(position)
    if rules.flip == "may" and rules.ending != "all_up":
        slots = [at for at in slots if position.grids[0][at].card is None]
    elif rules.flip == "may" and exit_slot(position) is not None and spare_lead(position) < 0:
        slots = []
    return f"flip {rules.slots[_slot_to_flip(position, slots)]}" if slots else "pass"


def _flip_out(position: Position) -> str | None:
    """With a lead, go out by a turn that is only a flip, unless a draw and a flip would do."""
    rules = position.rules
    slot = exit_slot(position) if rules.flip_turn and rules.flip in ("never", "must") else None
    return f"flip {rules.slots[slot]}" if slot is not None and spare_lead(position) >= 0 else None


def check_to_move(position: Position) -> None:
    """Refuse a position in which the viewer has no decision to make."""
    if check_position(position).stage == "over":
        raise PositionError("The hole is over, so there is no move to choose.")
    if position.turn != 0:
        raise PositionError("It is another player's turn. Use the view of the player to move.")


def turn_moves(position: Position) -> list[str]:
    """Return the legal moves, with golf only where it would take the place of a turn."""
    return [move for move in position.moves if move != "golf" or position.stage == "turn"]


def face_down_slots(position: Position) -> list[int]:
    """Return the viewer's face-down slots."""
    return [at for at, slot in enumerate(position.grids[0]) if not slot.face_up]


def _is_hurried(position: Position) -> bool:
    """Whether it is so late that the bot must cover a face-down card, lest the hole never end."""
    rules = position.rules
    patient = rules.ending != "all_up" or position.round <= PATIENCE * len(rules.slots)
    return not patient and bool(face_down_slots(position))


def _best_slot(position: Position, gains: Sequence[int], slots: Sequence[int]) -> int:
    """Return the slot with the greatest gain. Ties are broken so that mirror images agree."""
    best = max(map(gains.__getitem__, slots))
    tied = [at for at in slots if gains[at] == best]
    return tied[0] if len(tied) == 1 else max(tied, key=partial(_tie_break, position))


def _slot_to_flip(position: Position, slots: Iterable[int]) -> int:
    """Return the one of these slots whose column-mates rank highest."""

    def priority(at: int) -> tuple[object, ...]:
        rank, mate_ranks, face_down, mates_down = _tie_break(position, at)
        return mate_ranks, rank, face_down, mates_down

    return max(slots, key=priority)


def mirror_key(position: Position, slots: Collection[int]) -> Hashable:
    """Describe some of the viewer's slots so that only their mirror images are described alike."""
    rules = position.rules
    contents = [f"{card and rules.kind(card)} {seen.value}" for card, seen in position.grids[0]]
    # The bots choose a flip by its column, so columns then matter even if none can match.
    return rules.scoring.symmetry_key(contents, slots, keep_columns=rules.flip != "never")


def _tie_break(position: Position, at: int) -> TieBreak:
    rules, grid = position.rules, position.grids[0]
    (row, column), order = divmod(at, rules.columns), (*rules.ranks, None)
    cards = [(order.index(slot.rank), not slot.face_up) for slot in grid[column :: rules.columns]]
    rank, face_down = cards.pop(row)
    mate_ranks, mates_down = zip(*sorted(cards, reverse=True), strict=True)
    return TieBreak(rank, mate_ranks, face_down, mates_down)
