"""When the built-in bots call golf: once they expect to lead every opponent by enough."""

from functools import lru_cache
from math import log, sqrt
from statistics import fmean, pstdev
from typing import Final, NamedTuple

from golfwidget.bots.prices import GuessedPrices
from golfwidget.engine.position import Position
from golfwidget.engine.rules import Rules

SCALE: Final = 16
"""Estimates are in sixteenths of a point, so that the kernel gets exactly the same ones."""


class Outlook(NamedTuple):
    """What an unknown card is taken to be worth, and the lead needed for a call, by round."""

    own_card: int
    rival_card: tuple[int, ...]
    lead: tuple[int, ...]


@lru_cache(maxsize=64)
def outlook(rules: Rules) -> Outlook:
    """Work out, from the deck alone, how hands improve as a hole goes on."""
    values = sorted(rules.scoring.face_value(rules.kind(card)) for card in rules.deck)
    slots, average = len(rules.slots), fmean(values)
    turns = range(1, rules.round_limit + 1)
    # Rivals' unknown cards start at the deck's average and close in on the mean of its lowest
    # cards. Where placed cards stay hidden they do so sooner, and each rival is a greater risk.
    best = fmean(values[: rules.players * slots])
    if rules.face_up:
        left = doubt = [slots / (slots + turn) for turn in turns]
        caution = 0.4
    else:
        left = [0.13 + 0.87 / turn for turn in turns]
        doubt = [3 * slots / (3 * slots + turn) for turn in turns]
        caution = 0.45 + 0.62 * log(rules.players - 1)
    # A last turn for each rival and a penalty at stake ask for a longer lead too.
    caution += 0.25 * rules.last_turn + min(0.4, rules.finisher_penalty / 50)
    spread = pstdev(values) * sqrt(slots)
    # Where the grids hold most of the deck, the low cards gather in a few hands for good.
    crowding = 2 * max(0, rules.players * slots / len(values) - 0.45)
    return Outlook(
        own_card=round(SCALE * average),
        rival_card=tuple(round(SCALE * (best + (average - best) * share)) for share in left),
        lead=tuple(round(SCALE * spread * (caution * share + crowding)) for share in doubt),
    )


def estimates(position: Position) -> tuple[int, int]:
    """Return what the viewer expects to score, and the best rival."""
    rules, (own, *rivals) = position.rules, position.grids
    own_card, rival_card, _ = outlook(rules)
    guess = rival_card[position.round - 1]
    best_rival = min(GuessedPrices(rules, grid, guess, SCALE).total() for grid in rivals)
    return GuessedPrices(rules, own, own_card, SCALE).total(), best_rival


def calls_golf(position: Position, boldness: int = 0) -> bool:
    """Whether a built-in bot calls golf in place of this turn; a bold one needs less of a lead."""
    if position.rules.ending != "call" or position.ended_by is not None:
        return False
    own, best_rival = estimates(position)
    return own + outlook(position.rules).lead[position.round - 1] - boldness <= best_rival
