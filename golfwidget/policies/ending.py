"""When the built-in bots end a hole: what lead a call needs, and what going out may cost.

A bot calls golf in place of a turn, once it expects to lead everyone by enough. It counts its own
unknown cards at the deck's average, and assumes that its rivals' get lower as the rounds pass.
"""

from functools import lru_cache
from math import log, sqrt
from statistics import fmean, pstdev
from typing import Final, NamedTuple

from golfwidget.engine.cards import Grid
from golfwidget.engine.position import Position
from golfwidget.engine.rules import Rules

SCALE: Final = 16
"""Estimates are in sixteenths of a point, so that the kernel gets exactly the same ones."""

PATIENCE: Final = 2
"""Under `all_up`, a bot stops waiting for good cards after this many turns for each slot."""

EVEN: Final = 8
"""An even chance, in sixteenths: that of losing, for a finisher who expects to tie."""

OVERDUE: Final = -1000
"""The cost of going out for a bot that has waited long enough: so low that it always does."""

DEAREST_LOSS: Final = 400
"""The highest score that `finisher_times` is applied to, so that the kernel needs only 16 bits."""

_LEAD_FADES: Final = range(20, 40)  # the rounds over which the lead for a call falls to 0


class Outlook(NamedTuple):
    """What a bot assumes about a hole, in sixteenths of a point. The tuples go by round."""

    own_card: int  # the value of one of its own unknown cards
    rival_card: tuple[int, ...]  # the value of a rival's unknown card
    lead: tuple[int, ...]  # the lead that it needs to call golf
    hopeless: tuple[int, ...]  # how far behind it must be for going out to be a sure loss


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
        left = [0.13 + 0.87 * 3 / (3 + turn) for turn in turns]
        doubt = [3 * slots / (3 * slots + turn) for turn in turns]
        caution = 0.45 + 0.62 * log(rules.players - 1)
    # A last turn for each rival and a penalty at stake ask for a longer lead too.
    spread = pstdev(values) * sqrt(slots)
    at_stake = rules.finisher_penalty + (rules.finisher_times - 1) * spread
    caution += 0.25 * rules.last_turn + min(0.4, at_stake / 50)
    # Where the grids hold most of the deck, the low cards gather in a few hands for good.
    crowding = 2 * max(0, rules.players * slots / len(values) - 0.45)
    leads = [SCALE * spread * (caution * share + crowding) for share in doubt]
    if not rules.face_up and 2 * rules.players * slots > len(values):
        # Hands soon stop improving, and nobody may ever look far enough ahead. So the lead fades,
        # and the best hand is the first to have enough. Under a penalty it must still look best.
        fading = (min(1, (_LEAD_FADES.stop - turn) / len(_LEAD_FADES)) for turn in turns)
        leads = [lead * share for lead, share in zip(leads, fading, strict=True)]
        leads = [max(1, lead) for lead in leads] if at_stake else leads
    # Where any two cards of a rank cancel, a hidden hand scores less than its cards add up to.
    unmatched = 0.8 if rules.pairs and "anywhere" in rules.matches and not rules.face_up else 1
    rival_card = tuple(round(SCALE * unmatched * (best + (average - best) * s)) for s in left)
    usual_swing = round(2 * SCALE * pstdev(values))
    return Outlook(
        own_card=round(SCALE * average),
        rival_card=rival_card,
        lead=tuple(map(round, leads)),
        hopeless=tuple(max(1, min(SCALE * values[-1] - each, usual_swing)) for each in rival_card),
    )


def estimates(position: Position) -> tuple[int, int]:
    """Return the scores that the viewer expects for itself and for its best rival."""
    rules, (own, *rivals) = position.rules, position.grids
    guess = outlook(rules).rival_card[position.round - 1]
    best_rival = min(_estimate(rules, grid, guess) for grid in rivals)
    return _estimate(rules, own, outlook(rules).own_card), best_rival


def _estimate(rules: Rules, grid: Grid, guess: int) -> int:
    kinds = [slot.card and rules.kind(slot.card) for slot in grid]
    return SCALE * rules.scoring.grid(kinds) + guess * kinds.count(None)


def spare_lead(position: Position) -> int:
    """Return by how much the viewer leads, beyond what a call needs.

    Where hands are hidden, a high card that a rival was seen to take is no reason to call: it may
    have made a pair, or be bait.
    """
    (own, best_rival), rules, round_at = estimates(position), position.rules, position.round - 1
    if not rules.face_up:
        best_rival = min(best_rival, len(rules.slots) * outlook(rules).rival_card[round_at])
    return best_rival - own - outlook(rules).lead[round_at]


def calls_golf(position: Position, boldness: int = 0) -> bool:
    """Whether a built-in bot calls golf in place of this turn; a bold one needs less of a lead."""
    if position.rules.ending != "call" or position.ended_by is not None:
        return False
    return spare_lead(position) + boldness >= 0


def cost_of_going_out(position: Position, own: int) -> int:
    """Return the whole points that the finisher's rules are expected to add to the score `own`.

    The chance of losing is a half for a bot that expects to tie, and rises to certainty once it
    trails the best rival by more than that rival's hidden card could make up.
    """
    rules, hopeless = position.rules, outlook(position.rules).hopeless[position.round - 1]
    behind = own - estimates(position)[1] - SCALE * rules.finisher_may_tie
    losing = EVEN + EVEN * max(-hopeless, min(behind, hopeless)) // hopeless
    # Someone has to go out, so each late round accepts worse odds, but never a sure loss.
    overdue = position.round - PATIENCE * len(rules.slots)
    if overdue > 0 and losing < EVEN + min(overdue, EVEN):
        return OVERDUE
    multiplied = max(0, min(own // SCALE, DEAREST_LOSS))
    loss = rules.finisher_penalty + (rules.finisher_times - 1) * multiplied
    return (losing * loss - (2 * EVEN - losing) * rules.finisher_bonus) // (2 * EVEN)
