"""Splits the lead of the best move into parts that add up, and tells of the largest.

A sentence states only what the cards or the figures show, and never names a face-down card.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Final, NamedTuple

from golfwidget.advice.estimates import Estimates, OptionEstimate
from golfwidget.display.numbers import fixed, percent
from golfwidget.engine.cards import Card, Seen, Slot, rank_name
from golfwidget.engine.moves import read_option
from golfwidget.engine.position import trusted_copy
from golfwidget.engine.scoring import ScorePart
from golfwidget.policies.prices import CountedPrices, counted_prices

_WORTH_A_SENTENCE: Final = 0.25  # points
_CHANGE_OF_PACE: Final = 0.2  # turns for each player
_CHEAP: Final = 2  # A card of at most this many points gains little from a match.


class _Effect(NamedTuple):
    """What an option does to the cards at once."""

    figures: OptionEstimate
    action: str
    slot: int | None  # that it fills, turns up or looks at
    card: Card | None  # that it places
    saves: float  # points off the viewer's grid, as `math` prices it
    discard: Slot  # the top of the pile afterwards, as it lay before
    ends: bool


_Part = tuple[float, Callable[[_Effect, _Effect], str]]
"""Its points, and how to tell of it. The clause is empty if the cards show no cause."""


class Breakdown:
    """Compares the best option with others. `players` has each grid's name, as a sentence says it.

    If it is `discreet`, neither the parts nor the sentence hint at a private card.
    """

    def __init__(self, advice: Estimates, players: Sequence[str], discreet: bool) -> None:
        self._advice, self._players, self._discreet = advice, players, discreet
        self._position, self._rules = advice.position, advice.position.rules
        self.rival = players[1] if len(players) == 2 else "the best opponent"

    def against(self, option: str) -> tuple[dict[str, float], str]:
        """Return the parts of the lead over an option, and a clause on the largest."""
        best, other = self._effect(self._advice.best), self._effect(option)
        parts, row = self._parts(best, other), other.figures
        sizes = {name: size for name, (size, _) in parts.items() if size}
        gains = sorted((name for name in sizes if sizes[name] > 0), key=lambda name: -sizes[name])
        if row.close:
            losses = [name for name in sizes if sizes[name] <= -_WORTH_A_SENTENCE]
            if not (gains and losses):
                return sizes, ""
            loss = min(losses, key=sizes.__getitem__)
            return sizes, f"what it gains on {gains[0]}, it gives back on {loss}"
        clause = next(filter(None, (parts[name][1](best, other) for name in gains)), "")
        if gains and not clause:
            scores = fixed(best.figures.rival, 1), fixed(row.rival, 1)
            clause = f"{self.rival} ends on {scores[0]} on average, not {scores[1]}"
        # A pair for the next player is what a player would ask about, whatever counts most.
        gift = self._about_a_gift(best, other) if row.rival < best.figures.rival else ""
        return sizes, "; ".join(dict.fromkeys(filter(None, [clause, gift])))

    def _parts(self, best: _Effect, other: _Effect) -> dict[str, _Part]:
        """Split the lead. What the cards now and the finisher's rules leave is made later."""
        ours, theirs, position = best.figures, other.figures, self._position
        finisher = theirs.finisher_points - ours.finisher_points
        own = theirs.score - ours.score - finisher
        is_last = position.ended_by is not None or position.round >= self._rules.round_limit
        is_last = (is_last and position.stage != "opening") or (best.ends and other.ends)
        now = own if is_last else best.saves - other.saves
        parts: dict[str, _Part] = {
            "your cards now": (now, self._about_cards),
            "your later turns": (own - now, self._about_later),
        }
        if self._discreet:
            parts = {"your own cards": (own, lambda *_: "it does more for your own cards")}
        parts["going out"] = finisher, self._about_going_out
        parts[f"{self.rival}’s score"] = ours.rival - theirs.rival, self._about_rivals
        return parts

    def _about_cards(self, best: _Effect, other: _Effect) -> str:
        ours, theirs = (
            each.card and self._match(0, each.slot, each.card) for each in (best, other)
        )
        if ours and not theirs:
            return f"the {rank_name(best.card)} {self._completes(best.slot, ours)}"
        broken = other.card and not theirs and self._match(0, other.slot)
        if broken and not self._match(0, best.slot):
            return f"it keeps your match{self._where(broken)}"
        if best.action == "draw":
            if not other.card:
                return "a draw can still improve your cards"
            return f"an average draw does more for your cards than the {rank_name(other.card)}"
        if other.action == "draw" and best.card:
            swap = f"the {rank_name(best.card)} in place of {self._own(best.slot)}"
            return f"{swap} does more for your cards than an average draw"
        if self._cost(best) > self._cost(other):
            goes, stays = self._leaving(best), self._leaving(other)
            counts = "counts" if best.discard.card else "on average counts"
            usually = "" if other.discard.card else " does on average"
            return f"it gets rid of {goes}, which {counts} more than {stays}{usually}"
        if self._rules.extra:
            return "your cards then score less, counting the extra rule"
        return self._about_matches(best, other)

    def _about_later(self, best: _Effect, other: _Effect) -> str:
        if other.ends and not best.ends:
            return "it keeps the hole going while your cards can still improve"
        if other.card and other.discard.card and other.saves > best.saves:
            return f"{self._own(other.slot)} can wait: a later draw may {self._improve} it"
        if self._pace(best) - self._pace(other) >= _CHANGE_OF_PACE:
            return f"the hole lasts longer, so you have {self._turns(best, other)}"
        if self._reveals(best) and not self._reveals(other):
            return f"a card that you know is easier to {self._improve} than an unknown one"
        return self._about_matches(best, other)

    def _about_matches(self, best: _Effect, other: _Effect) -> str:
        """Tell which match the best move works towards, or keeps open."""
        here, there = (
            "" if at is None else self._rules.slots[at] for at in (best.slot, other.slot)
        )
        if best.card and (mates := self._mates(best.slot, best.card)):
            return f"the {rank_name(best.card)} joins {self._own(mates[0])}, on the way to a match"
        ours, theirs = (self._mates(each.slot) * self._reveals(each) for each in (best, other))
        if other.card and theirs and self._is_dear(theirs[0]):
            return f"it keeps {there} free for a card that matches {self._own(theirs[0])}"
        if best.card and ours and not self._is_dear(ours[0]):
            return f"{self._own(ours[0])} has little to gain from a match, so fill {here}"
        if not best.card and self._reveals(best) and self._rules.pairs:
            if ours:
                return f"seeing {here} shows whether it matches {self._own(ours[0])}"
            return f"seeing {here} gives you one more card that a draw can match"
        if other.card and other.discard.card:
            return f"it keeps {self._own(other.slot)}, which a later draw may {self._improve}"
        if other.card:
            return f"it keeps {there} free for a later card"
        if best.card and self._rules.pairs:
            return f"the {rank_name(best.card)} may yet be matched{self._source_of(best.card)}"
        if best.figures.score >= other.figures.score:
            return ""
        scores = [fixed(each.figures.score, 1) for each in (best, other)]
        return f"you end the hole on {scores[0]} on average, not {scores[1]}"

    def _source_of(self, card: Card) -> str:
        """Say where another card of this rank could come from."""
        previous = self._rules.players - 1
        if any(s.face_up and s.rank == card.rank for s in self._position.grids[previous]):
            return f", and {self._players[previous]} holds one that may be discarded"
        unseen = self._prices[0].unseen.get(self._rules.kind(card), 0)
        return f", with {unseen} more unseen" if unseen else ""

    def _about_going_out(self, best: _Effect, other: _Effect) -> str:
        ours, theirs, rules = best.figures, other.figures, self._rules
        if theirs.penalty > ours.penalty:
            size = "finisher’s" if rules.finisher_times > 1 else f"{rules.finisher_penalty}-point"
            risks = f"{percent(ours.penalty, 0)} of the time, against {percent(theirs.penalty, 0)}"
            return f"you pay the {size} penalty {risks}"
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
        if self._advice.by != "match" and (traps[0] - traps[1]) * rules.finisher_penalty > size / 2:
            return f"{self.rival} more often goes out behind you, and pays the penalty"
        gift = self._gift(other) - self._gift(best)
        is_sooner = self._pace(other) - self._pace(best) >= _CHANGE_OF_PACE
        if gift >= (size / 2 if is_sooner else _WORTH_A_SENTENCE):
            return self._about_a_gift(best, other) or self._about_discards(best, other)
        if is_sooner:
            has = "has" if rules.players == 2 else "have"
            return f"the hole ends sooner, so {others} {has} {self._turns(best, other)}"
        return ""

    def _about_a_gift(self, best: _Effect, other: _Effect) -> str:
        """Tell of a match that the other option would hand to the next player, if it would."""
        card, grid = self._named_discard(other), self._position.grids[1]
        if card is None or self._gift(other) - self._gift(best) < 1:
            return ""
        slot = self._best_use(self._rules.kind(card))[1]
        match = self._match(1, slot, card)
        if not match or not all(grid[at].face_up for at in match.slots if at != slot):
            return ""
        takes = f"{self._players[1]} could take {self._leaving(other)}"
        return f"otherwise {takes} for a {'pair' if len(match.slots) == 2 else 'match'}"

    def _about_discards(self, best: _Effect, other: _Effect) -> str:
        player = self._players[1]
        if self._named_discard(other):
            return f"otherwise {player} could take {self._leaving(other)} from the pile"
        if self._named_discard(best) and not other.discard.card:
            return f"{self._leaving(best)} is less use to {player} than an unknown discard"
        return f"it leaves {player} a less useful discard"

    def _named_discard(self, effect: _Effect) -> Card | None:
        """Return the card that an option leaves on the pile, if it may be spoken of."""
        is_drawn = effect.action == "dump" and self._position.drawn is not None
        is_private = is_drawn or not effect.discard.face_up
        return None if is_private and self._discreet else effect.discard.card

    def _effect(self, option: str) -> _Effect:
        position, rules, moves = self._position, self._rules, read_option(option)
        action, grid, prices = moves[0].action, position.grids[0], self._prices[0]
        slot = rules.slots.index(moves[-1].slot) if moves[-1].slot else None
        in_play = position.hand or (position.pile or [None])[-1]
        card, saves, discard = None, 0.0, Slot(in_play, Seen.FACE_UP)
        if action == "draw":
            placed = [(kind, use.split()) for kind, use in self._advice.best_uses.items()]
            total = sum(
                prices.unseen[kind] * prices.gains(kind)[rules.slots.index(use[1])]
                for kind, use in placed
                if use[0] == "place"
            )
            saves, discard = total / sum(prices.unseen.values()), Slot(None, Seen.BY_NOBODY)
        elif moves[-1].action == "place" and in_play and slot is not None:
            card, saves, discard = in_play, prices.gains(rules.kind(in_play))[slot], grid[slot]
        turns_up = slot is not None and (rules.face_up or moves[-1].action == "flip")
        face_down = [at for at, each in enumerate(grid) if not each.face_up]
        goes_out = rules.ending == "all_up" and turns_up and face_down == [slot]
        ends = position.ended_by is None and (action == "golf" or goes_out)
        row = self._advice.rows[option]
        return _Effect(row, action, slot, card, saves / prices.scale, discard, ends)

    @cached_property
    def _prices(self) -> list[CountedPrices]:
        """The viewer's grid and the next player's, priced from what the viewer knows."""
        grids = self._position.grids
        views = (trusted_copy(self._position, grids=grids[at:] + grids[:at]) for at in (0, 1))
        return list(map(counted_prices, views))

    def _cost(self, effect: _Effect) -> float:
        """Return what the card that an option gets rid of counts, on average if it is unknown."""
        if effect.card and self._match(0, effect.slot):
            return 0
        value, unseen = self._rules.scoring.face_value, self._prices[0].unseen
        if effect.discard.card:
            return value(self._rules.kind(effect.discard.card))
        return sum(value(kind) * count for kind, count in unseen.items()) / sum(unseen.values())

    def _best_use(self, kind: str) -> tuple[float, int | None]:
        """Return the most that a card can be seen to save the next player, and in which slot."""
        prices, grid = self._prices[1], self._position.grids[1]
        gains = enumerate(prices.gains(kind))
        uses = [
            (gain / prices.scale, at) for at, gain in gains if grid[at].seen is not Seen.BY_OWNER
        ]
        return max([(0.0, None), *uses], key=lambda use: use[0])

    def _gift(self, effect: _Effect) -> float:
        """Return how much more the discard is worth to the next player than an average draw."""
        gifts, unseen = self._gifts, self._prices[0].unseen
        if effect.figures.turns <= 1:
            return 0
        if effect.discard.card:
            return gifts[self._rules.kind(effect.discard.card)]
        return sum(count * gifts[kind] for kind, count in unseen.items()) / sum(unseen.values())

    @cached_property
    def _gifts(self) -> dict[str, float]:
        saved = {kind: self._best_use(kind)[0] for kind in self._rules.scoring.kinds}
        unseen = self._prices[0].unseen
        draw = sum(count * saved[kind] for kind, count in unseen.items()) / sum(unseen.values())
        return {kind: max(0.0, points - draw) for kind, points in saved.items()}

    def _match(self, grid: int, slot: int | None, card: Card | None = None) -> ScorePart | None:
        """Return the match that a slot is part of, or would be with this card."""
        kinds = list(self._prices[grid].kinds)
        if card and slot is not None:
            kinds[slot] = self._rules.kind(card)
        parts = self._rules.scoring.explain(kinds)
        return next((part for part in parts if part.matched and slot in part.slots), None)

    def _mates(self, slot: int | None, card: Card | None = None) -> list[int]:
        """Return the viewer's known cards that a slot could still match, with this card or any."""
        scoring, grid = self._rules.scoring, self._position.grids[0]
        found: list[int] = []
        for pattern in scoring.patterns.values():
            known = {at: own for at in pattern if at != slot and (own := grid[at].card)}
            kinds = [self._rules.kind(each) for each in (*known.values(), card) if each]
            if slot in pattern and scoring.may_match(kinds):
                found += known
        return found

    def _reveals(self, effect: _Effect) -> bool:
        """Whether an option shows or replaces a card that the viewer does not know."""
        return effect.slot is not None and not self._position.grids[0][effect.slot].card

    def _is_dear(self, slot: int) -> bool:
        """Whether a known card counts enough for a match to matter."""
        return self._rules.scoring.face_value(self._prices[0].kinds[slot] or "") > _CHEAP

    def _where(self, match: ScorePart) -> str:
        return f" in {match.label}" if match.label in self._rules.scoring.patterns else ""

    def _completes(self, slot: int | None, match: ScorePart) -> str:
        mate, *more = (at for at in match.slots if at != slot)
        return f"completes your {match.label}" if more else f"pairs {self._own(mate)}"

    def _own(self, slot: int | None) -> str:
        assert slot is not None, "only a move that fills a slot is spoken of so"
        card, name = self._position.grids[0][slot], self._rules.slots[slot]
        if card.face_up:
            return f"your {rank_name(card.card)}"
        return f"your card in {name}" if card.card else f"the unknown card in {name}"

    def _leaving(self, effect: _Effect) -> str:
        """Name the card that an option leaves on the pile."""
        if not effect.discard.card:
            return "an unknown card"
        return self._own(effect.slot) if effect.card else f"the {rank_name(effect.discard.card)}"

    @property
    def _improve(self) -> str:
        return "match or replace" if self._rules.pairs else "replace"

    def _pace(self, effect: _Effect) -> float:
        return (effect.figures.turns - 1) / self._rules.players

    def _turns(self, best: _Effect, other: _Effect) -> str:
        ours, theirs = (fixed(self._pace(each), 1) for each in (best, other))
        return f"about {ours} turns left, not {theirs}"
