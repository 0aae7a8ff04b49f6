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
    # Hands start at the deck's average and close in on the mean of its lowest cards.
    best = fmean(values[: rules.players * slots])
    progress = [slots / (slots + turns) for turns in range(1, rules.round_limit + 1)]
    # More opponents, a last turn for each and a penalty at stake all ask for a longer lead.
    caution = 0.5 + 0.4 * log(rules.players - 1) + 0.4 * rules.last_turn
    caution += min(0.4, rules.finisher_penalty / 50)
    spread = pstdev(values) * sqrt(slots)
    return Outlook(
        own_card=round(SCALE * average),
        rival_card=tuple(round(SCALE * (best + (average - best) * left)) for left in progress),
        lead=tuple(round(SCALE * caution * spread * left) for left in progress),
    )


def calls_golf(position: Position) -> bool:
    """Whether a built-in bot calls golf in place of this turn."""
    rules = position.rules
    if rules.ending != "call" or position.ended_by is not None:
        return False
    own_card, rival_card, lead = outlook(rules)
    own, *rivals = position.grids
    mine = GuessedPrices(rules, own, own_card, SCALE).total()
    guess = rival_card[position.round - 1]
    best_rival = min(GuessedPrices(rules, grid, guess, SCALE).total() for grid in rivals)
    return mine + lead[position.round - 1] <= best_rival
