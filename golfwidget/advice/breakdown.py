"""Splits the lead of the best move into parts that add up, and tells of the largest.

A sentence states only what the cards or the figures show, and never names a face-down card. Each
`_about_` method returns the first clause that is true of the two options, or "" if none is.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Final, NamedTuple

from golfwidget.display.numbers import fixed, percent
from golfwidget.engine.arguments import listed
from golfwidget.engine.cards import UNSEEN_SLOT, Card, Seen, Slot, rank_name
from golfwidget.engine.moves import read_option
from golfwidget.engine.position import trusted_copy
from golfwidget.engine.scoring import ScorePart
from golfwidget.policies.prices import CountedPrices, counted_prices

if TYPE_CHECKING:
    from golfwidget.advice.estimates import Estimates, OptionEstimate

_WORTH_A_SENTENCE: Final = 0.25  # points
_CHEAP: Final = 2  # A card of at most this many points gains little from a match.


class _Effect(NamedTuple):
    """What an option does to the cards at once."""

    figures: OptionEstimate
    action: str
    slot: int | None  # that it fills, turns up or looks at
    card: Card | None  # that it places
    match: ScorePart | None  # that this card completes
    clears: bool  # That match leaves the grid.
    saves: float  # points off the viewer's grid, as `math` prices it
    dropped: Slot  # the card that it gets rid of, or leaves on the pile
    ends: bool
    turns_left: float  # for each player


class Breakdown:
    """Compares the best option with others. `players` has each grid's name, as a sentence says it.

    If it is `discreet`, neither the parts nor the sentence hint at a private card.
    """

    def __init__(self, advice: Estimates, players: Sequence[str], discreet: bool) -> None:
        self._advice, self._players, self._discreet = advice, players, discreet
        self._position, self._rules = advice.position, advice.position.rules
        self._grid = advice.position.grids[0]
        self._improve = "match or replace" if self._rules.pairs else "replace"
        self.rival = players[1] if len(players) == 2 else "the best opponent"

    def against(self, option: str) -> tuple[dict[str, float], str]:
        """Return the parts of the lead over an option, and a clause on the largest."""
        best, other = self._effect(self._advice.best), self._effect(option)
        ours, theirs = best.figures, other.figures
        finisher = theirs.finisher_points - ours.finisher_points
        own = theirs.score - ours.score - finisher
        now = own if self._has_no_later_turn(best, other) else best.saves - other.saves
        parts: dict[str, tuple[float, Callable[[_Effect, _Effect], str]]] = {
            "your cards now": (now, self._about_cards),
            "your later turns": (own - now, self._about_later),
        }
        if self._discreet:
            parts = {"your own cards": (own, lambda *_: "it does more for your own cards")}
        parts["going out"] = finisher, self._about_going_out
        parts[f"{self.rival}’s score"] = ours.rival - theirs.rival, self._about_rivals

        sizes = {name: size for name, (size, _) in parts.items() if size}
        largest_first = sorted(sizes, key=lambda name: -sizes[name])
        gains = [name for name in largest_first if sizes[name] > 0]
        if not gains or (theirs.close and min(sizes.values()) > -_WORTH_A_SENTENCE):
            return sizes, ""
        if theirs.close:
            return sizes, f"what it gains on {gains[0]}, it gives back on {largest_first[-1]}"
        if best.ends and not other.ends and theirs.gap < 0:  # It is not best for points.
            return sizes, self._about_rivals(best, other)
        clauses = filter(None, (parts[name][1](best, other) for name in gains))
        scores = f"{fixed(ours.rival, 1)} on average, not {fixed(theirs.rival, 1)}"
        clause = next(clauses, f"{self.rival} ends on {scores}")
        # A penalty, or a match for the next player, is worth saying whatever counts most.
        also = self._about_a_gift(best, other) if theirs.rival < ours.rival else ""
        if other.ends and finisher >= _WORTH_A_SENTENCE:
            also = self._about_going_out(best, other)
        return sizes, "; ".join(dict.fromkeys(filter(None, [clause, also])))

    def is_plausible(self, option: str) -> bool:
        """Whether a player might think of an option: any card that it places improves the grid."""
        effect = self._effect(option)
        return not effect.card or effect.saves > 0

    def _about_a_match(self, best: _Effect, other: _Effect) -> str:
        """Tell of a match that one of the options completes or breaks."""
        card, value = rank_name(best.card), self._rules.value
        if other.card and other.match and other.match.cancelled and value(other.card) < 0:
            return f"a match would cancel {self._own(*self._mates(other.slot, other.card))} to 0"
        if best.match and not other.match:
            mates = self._own(*(at for at in best.match.slots if at != best.slot))
            if best.clears:
                return f"the {card} clears {mates} in {best.match.label}"
            if len(best.match.slots) == 2:
                return f"the {card} pairs {mates}"
            return f"the {card} completes your {best.match.label}"
        broken = other.card and not other.match and self._match(0, other.slot)
        if broken and not self._match(0, best.slot):
            where = f" in {broken.label}" * (broken.label in self._rules.scoring.patterns)
            return f"it keeps your match{where}"
        return ""

    def _about_cards(self, best: _Effect, other: _Effect) -> str:
        if clause := self._about_a_match(best, other) or self._about_a_chase(best, other):
            return clause
        if best.action == "draw":
            if not other.card:
                return "a draw can still improve your cards"
            return f"an average draw does more for your cards than the {rank_name(other.card)}"
        if other.action == "draw" and best.card:
            swap = f"the {rank_name(best.card)} in place of {self._own(best.slot)}"
            return f"{swap} does more for your cards than an average draw"
        if self._dropped_points(best) > self._dropped_points(other):
            goes, stays = self._dropped(best), self._dropped(other)
            counts = "counts" if best.dropped.card else "on average counts"
            usually = "" if other.dropped.card else " does on average"
            return f"it gets rid of {goes}, which {counts} more than {stays}{usually}"
        if self._rules.extra:
            return "your cards then score less, counting the extra rule"
        return self._about_slots(best, other)

    def _about_later(self, best: _Effect, other: _Effect) -> str:
        if other.ends and not best.ends:
            return "it keeps the hole going while your cards can still improve"
        if chase := self._about_a_chase(best, other):
            return chase
        if other.card and other.dropped.card and other.saves > best.saves:
            return f"{self._own(other.slot)} can wait: a later draw may {self._improve} it"
        if best.action == "draw" and other.card:
            draws = self._advice.draws
            share = percent(draws.chance[draws.net < other.figures.net].sum(), 0)
            return f"{share} of draws leave you better off than the {rank_name(other.card)} would"
        if _ends_sooner(other, best):
            return f"the hole lasts longer, so you have {_turns(best, other)}"
        if self._reveals(best) and not self._reveals(other):
            return f"a card that you know is easier to {self._improve} than an unknown one"
        return self._about_slots(best, other)

    def _about_a_chase(self, best: _Effect, other: _Effect) -> str:
        """Tell of cards of one rank that the best option gathers, or that the other would part."""
        joined, forgone = (self._mates(e.slot, e.card) if e.card else [] for e in (best, other))
        if best.card and not best.match and len(joined) > len(forgone) and self._is_dear(joined):
            joins = f"the {rank_name(best.card)} joins {self._own(*joined)}"
            return f"{joins}, {self._prospect(best.card)}"
        card = other.card and other.dropped.card
        parted = self._mates(other.slot, card) if card and not self._match(0, other.slot) else []
        if card and self._is_dear(parted) and best.slot not in parted:
            return f"it keeps {self._own(other.slot, *parted)} together, {self._prospect(card)}"
        return ""

    def _about_slots(self, best: _Effect, other: _Effect) -> str:
        """Tell why one slot is better to fill or to see than another."""
        here, there = ("" if e.slot is None else self._rules.slots[e.slot] for e in (best, other))
        ours, theirs = (self._mates(each.slot) * self._reveals(each) for each in (best, other))
        if other.card and self._is_dear(theirs):
            return f"it keeps {there} free for a card that matches {self._own(*theirs)}"
        if best.card and ours and not self._is_dear(ours):
            return f"there is little to gain from matching {self._own(*ours)}, so fill {here}"
        if not best.card and self._is_dear(ours):
            return f"seeing {here} shows whether it matches {self._own(*ours)}"
        if not best.card and self._reveals(best) and theirs and not ours:
            return f"seeing {here} gives you one more card that a draw can match"
        if other.card and other.dropped.card:
            return f"it keeps {self._own(other.slot)}, which a later draw may {self._improve}"
        if other.card:
            return f"it keeps {there} free for a later card"
        if best.card and self._rules.pairs:
            return f"the {rank_name(best.card)} may yet be matched{self._source_of(best.card)}"
        scores = [fixed(each.figures.score, 1) for each in (best, other)]
        is_lower = best.figures.score < other.figures.score
        return f"you end the hole on {scores[0]} on average, not {scores[1]}" * is_lower

    def _about_going_out(self, best: _Effect, other: _Effect) -> str:
        ours, theirs, rules = best.figures.penalty, other.figures.penalty, self._rules
        size = "finisher’s" if rules.finisher_times > 1 else f"{rules.finisher_penalty}-point"
        is_doubling = (rules.finisher_times, rules.finisher_penalty) == (2, 0)
        loss = "your score is doubled" if is_doubling else f"you pay the {size} penalty"
        if theirs > ours and other.ends and not best.ends:
            return f"if you go out now, {loss} {percent(theirs, 0)} of the time"
        if theirs > ours:
            return f"{loss} {percent(ours, 0)} of the time, against {percent(theirs, 0)}"
        if rules.finisher_bonus:
            return f"you more often go out lowest, for the {rules.finisher_bonus}-point bonus"
        return "the finisher’s penalty multiplies a lower score"

    def _about_rivals(self, best: _Effect, other: _Effect) -> str:
        ours, theirs, rules, player = best.figures, other.figures, self._rules, self._players[1]
        size, others = ours.rival - theirs.rival, player if rules.players == 2 else "the others"
        if best.ends and not other.ends:
            if rules.last_turn:
                return f"it ends the hole, which leaves {others} only one more turn"
            return f"it ends the hole before {others} can improve"
        # Holes that an opponent ended and still lost, in which that player pays any penalty.
        traps = [row.chance - row.ends + row.penalty for row in (ours, theirs)]
        penalty = rules.finisher_penalty + max(0, ours.rival) * (1 - 1 / rules.finisher_times)
        if self._advice.by != "match" and (traps[0] - traps[1]) * penalty > size / 2:
            return f"{self.rival} more often goes out behind you, and pays the penalty"
        is_sooner = _ends_sooner(best, other)
        if self._gift(other) - self._gift(best) < (size / 2 if is_sooner else _WORTH_A_SENTENCE):
            has = "has" if rules.players == 2 else "have"
            return f"the hole ends sooner, so {others} {has} {_turns(best, other)}" * is_sooner
        if discard := self._discard(other):
            plainly = f"otherwise {player} could take {discard} from the pile"
            return self._about_a_gift(best, other) or plainly
        if (discard := self._discard(best)) and not other.dropped.card:
            return f"{discard} is less use to {player} than an unknown discard"
        return f"it leaves {player} a less useful discard"

    def _about_a_gift(self, best: _Effect, other: _Effect) -> str:
        """Tell of a match that the other option would hand to the next player."""
        card, discard, grid = _top_of_pile(other), self._discard(other), self._position.grids[1]
        if not (card and discard) or self._gift(other) - self._gift(best) < 1:
            return ""
        slot = self._next_players_uses[self._rules.kind(card)][1]
        match = self._match(1, slot, card)
        if not match or not all(grid[at].face_up for at in match.slots if at != slot):
            return ""
        use = "for a pair" if len(match.slots) == 2 else "for a match"
        use = "and clear a column" if self._rules.clear else use
        return f"otherwise {self._players[1]} could take {discard} {use}"

    def _effect(self, option: str) -> _Effect:
        position, rules, moves = self._position, self._rules, read_option(option)
        action, grid, prices = moves[0].action, self._grid, self._prices[0]
        slot = rules.slots.index(moves[-1].slot) if moves[-1].slot else None
        in_play = position.hand or (position.pile or [None])[-1]
        card, match, saves, dropped = None, None, 0.0, Slot(in_play, Seen.FACE_UP)
        if action == "draw":
            saves, dropped = self._average(self._saved_by_drawing), UNSEEN_SLOT
        elif moves[-1].action == "place" and in_play and slot is not None:
            card, match, dropped = in_play, self._match(0, slot, in_play), grid[slot]
            saves = prices.gains(rules.kind(card))[slot] / prices.scale
        turns_up = slot is not None and (rules.face_up or moves[-1].action == "flip")
        face_down = [at for at, each in enumerate(grid) if not each.face_up]
        stay_down = set(face_down) - {slot} if turns_up else set(face_down)
        clears = bool(rules.clear and match and stay_down.isdisjoint(match.slots))
        goes_out = rules.ending == "all_up" and turns_up and face_down == [slot]
        ends = position.ended_by is None and (action == "golf" or goes_out)
        row = self._advice.rows[option]
        turns_left = (row.turns - 1) / rules.players
        return _Effect(row, action, slot, card, match, clears, saves, dropped, ends, turns_left)

    def _has_no_later_turn(self, best: _Effect, other: _Effect) -> bool:
        position = self._position
        is_last = position.ended_by is not None or position.round >= self._rules.round_limit
        return (is_last and position.stage != "opening") or (best.ends and other.ends)

    @cached_property
    def _prices(self) -> list[CountedPrices]:
        """The viewer's grid and the next player's, priced from what the viewer knows."""
        grids = self._position.grids
        views = (trusted_copy(self._position, grids=grids[at:] + grids[:at]) for at in (0, 1))
        return list(map(counted_prices, views))

    def _average(self, of_kind: Callable[[str], float]) -> float:
        """Average something over the unseen cards."""
        unseen = self._prices[0].unseen
        return sum(count * of_kind(kind) for kind, count in unseen.items()) / sum(unseen.values())

    def _saved_by_drawing(self, kind: str) -> float:
        use, prices = read_option(self._advice.best_uses[kind])[0], self._prices[0]
        saved = prices.gains(kind)[self._rules.slots.index(use.slot)] if use.slot else 0
        return saved / prices.scale

    def _dropped_points(self, effect: _Effect) -> float:
        """Return what the card that an option gets rid of counts, on average if it is unknown."""
        if effect.card and self._match(0, effect.slot):
            return 0
        value, card = self._rules.scoring.face_value, effect.dropped.card
        return value(self._rules.kind(card)) if card else self._average(value)

    @cached_property
    def _next_players_uses(self) -> dict[str, tuple[float, int | None]]:
        """By kind, the most that a card can be seen to save the next player, and in which slot."""
        prices, grid, uses = self._prices[1], self._position.grids[1], {}
        slots = [at for at, s in enumerate(grid) if s.seen is not Seen.BY_OWNER and not s.is_gone]
        for kind in self._rules.kind_counts:
            gains = prices.gains(kind)
            best = max(slots, key=gains.__getitem__, default=None)
            uses[kind] = 0.0 if best is None else max(0, gains[best]) / prices.scale, best
        return uses

    def _gift(self, effect: _Effect) -> float:
        """Return how much more the discard is worth to the next player than an average draw."""
        uses, card = self._next_players_uses, _top_of_pile(effect)
        draw = self._average(lambda kind: uses[kind][0])
        gifts = {kind: max(0, saved - draw) for kind, (saved, _) in uses.items()}
        gift = gifts[self._rules.kind(card)] if card else self._average(gifts.__getitem__)
        return gift if effect.turns_left else 0

    def _match(self, grid: int, slot: int | None, card: Card | None = None) -> ScorePart | None:
        """Return the match that a slot is part of, or would be with this card."""
        kinds = list(self._prices[grid].kinds)
        if card and slot is not None:
            kinds[slot] = self._rules.kind(card)
        parts = self._rules.scoring.explain(kinds)
        return next((part for part in parts if part.matched and slot in part.slots), None)

    def _mates(self, slot: int | None, card: Card | None = None) -> list[int]:
        """Return the viewer's known cards that this card, or else any, would match in a slot."""
        scoring, kinds, found = self._rules.scoring, self._prices[0].kinds, []
        for pattern in (each for each in scoring.patterns.values() if slot in each):
            known = {at: kind for at in pattern if at != slot and (kind := kinds[at])}
            if card:
                own = self._rules.kind(card)
                known = {at: kind for at, kind in known.items() if scoring.may_match([kind, own])}
            found.append(list(known) if scoring.may_match(known.values()) else [])
        return max(found, key=len, default=[])

    def _is_dear(self, mates: Sequence[int]) -> bool:
        """Whether some known cards of one rank count enough for a match to matter."""
        cards = filter(None, (self._grid[at].card for at in mates))
        return any(self._rules.value(card) > _CHEAP for card in cards)

    def _reveals(self, effect: _Effect) -> bool:
        """Whether an option shows or replaces a card that the viewer does not know."""
        return effect.slot is not None and not self._grid[effect.slot].card

    def _prospect(self, card: Card) -> str:
        goal = "clearing the column" if self._rules.clear else "a match"
        return f"on the way to {goal}{self._source_of(card)}"

    def _source_of(self, card: Card) -> str:
        """Say where another card of this rank could come from."""
        if any(s.face_up and s.rank == card.rank for s in self._position.grids[-1]):
            return f", and {self._players[-1]} holds one that may be discarded"
        unseen = self._position.unseen[self._rules.kind(card)]
        return f", with {unseen} more unseen" if unseen else ""

    def _own(self, *slots: int | None) -> str:
        """Name one of the viewer's cards, or several of a rank."""
        cards = {self._rules.slots[at]: self._grid[at] for at in slots if at is not None}
        first, plural = next(iter(cards.values())), "s" * (len(cards) > 1)
        if all(each.face_up and each.rank == first.rank for each in cards.values()):
            return f"your {rank_name(first.card)}{plural}"
        places = listed(sorted(cards), "and")
        return f"your card{plural} in {places}" if first.card else f"the unknown card in {places}"

    def _dropped(self, effect: _Effect) -> str:
        """Name the card that an option gets rid of."""
        if not effect.dropped.card:
            return "an unknown card"
        return self._own(effect.slot) if effect.card else f"the {rank_name(effect.dropped.card)}"

    def _discard(self, effect: _Effect) -> str:
        """Name the card that an option leaves on the pile, if it is known and may be spoken of."""
        is_in_hand = self._position.drawn and (effect.action == "dump" or effect.clears)
        if not _top_of_pile(effect) or (self._discreet and is_in_hand):
            return ""
        if effect.clears:
            return f"one of the cleared {rank_name(effect.card)}s"
        return self._dropped(effect) if effect.dropped.face_up or not self._discreet else ""


def _top_of_pile(effect: _Effect) -> Card | None:
    """A column that leaves goes on the pile above the turn's discard."""
    return effect.card if effect.clears else effect.dropped.card


def _ends_sooner(one: _Effect, other: _Effect) -> bool:
    """Whether the hole ends sooner after one option, by enough for a player to notice."""
    return other.turns_left - one.turns_left >= max(0.2, 0.05 * other.turns_left)


def _turns(best: _Effect, other: _Effect) -> str:
    return f"about {fixed(best.turns_left, 1)} turns left, not {fixed(other.turns_left, 1)}"
