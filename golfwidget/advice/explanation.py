"""Puts advice into words: what a move is called, and why the best one beats another.

The lead of the best move is split into parts that add up, and one sentence tells of the largest.
A sentence states only what the cards or the figures show, and never names a face-down card.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Final, NamedTuple

from golfwidget.advice.estimates import Estimates, OptionEstimate
from golfwidget.advice.question import STRONG_BOT
from golfwidget.display.numbers import estimate_text, fixed, percent, rounded
from golfwidget.engine.arguments import listed
from golfwidget.engine.cards import SECRET_SLOT, Card, Seen, Slot, rank_name
from golfwidget.engine.moves import read_option
from golfwidget.engine.players import distinct_names
from golfwidget.engine.position import Position, trusted_copy
from golfwidget.engine.scoring import ScorePart
from golfwidget.policies.basic import house
from golfwidget.policies.prices import CountedPrices, counted_prices

_WORTH_A_SENTENCE: Final = 0.25  # points
_CHANGE_OF_PACE: Final = 0.2  # turns for each player
_CHEAP: Final = 2  # A card of at most this many points gains little from a match.
_ROUGH: Final = 0.25  # A margin of this many points is written out.
_PRIZES: Final = {"win": "the hole", "match": "the match"}
_PURPOSES: Final = {"net": "For points", "win": "To win this hole", "match": "To win the match"}

# Each action as an order and as a gerund, in the words of the table.
_VERBS: Final = {
    "draw": ("draw a card", "drawing"),
    "take": ("take {card} and place it", "taking {card} to place"),
    "place": ("place {card}", "placing {card}"),
    "dump": ("discard {card}", "discarding {card}"),
    "flip": ("turn up", "turning up"),
    "pass": ("turn up nothing", "turning up nothing"),
    "peek": ("look at", "looking at"),
    "knock": ("knock, and keep your cards", "knocking"),
    "golf": ("call golf", "calling golf"),
    "knock to end": ("knock to end the hole", "knocking to end the hole"),
}


def describe(option: str, position: Position, *, gerund: bool = False, card: str = "") -> str:
    """Say an option as one player would to another. `card` replaces the name of the one in play.

    >>> from golfwidget import Rules
    >>> position = Position(Rules.card_golf(), ["K Q ? / ? ? ?", "5 ? ? / ? Q ?"], pile="J 4")
    >>> describe("take B1", position)
    'Take the 4 and place it over the queen (B1)'
    >>> describe("dump, flip C2", position.replace(drawn="9"), gerund=True)
    'discarding the 9 and turning up C2'
    """
    first, *rest = read_option(option)
    action = "knock to end" if first.action == "golf" and position.rules.last_turn else first.action
    card = card or f"the {rank_name(position.hand or (position.pile or [None])[-1])}"
    words = _VERBS[action][gerund].format(card=card)
    for move in (first, *rest):
        if move is not first and first.action == "dump":
            words += f" and {_VERBS[move.action][gerund]}"
        if move.slot:
            is_placed = move.action == "place"
            words += f" {_over(position, [move.slot], rank_name) if is_placed else move.slot}"
    return words if gerund else capitalised(words)


def label(options: Sequence[str], position: Position) -> str:
    """Name a set of mirror images briefly, for a row of a chart.

    >>> from golfwidget import Rules
    >>> position = Position(Rules.card_golf(), ["K Q ? / ? ? ?", "5 ? ? / ? Q ?"], pile="J 4")
    >>> label(["take B1"], position), label(["place C1", "place C2"], position)
    ('Take, over the Q (B1)', 'Over face-down C1 or C2')
    """
    first, last = (moves := read_option(options[0]))[0], moves[-1]
    slots = [read_option(option)[-1].slot or "" for option in options]
    if last.action == "place":
        words = _over(position, slots, lambda card: "joker" if card.rank == "JK" else card.rank)
    elif last.slot:
        words = f"{_VERBS[last.action][0]} {listed(slots)}"
    else:
        brief = {"draw": "draw", "dump": "discard", "knock": "knock"}
        words = brief.get(last.action) or describe(str(last), position).lower()
    start = "" if first is last else "take, " if first.action == "take" else "discard, "
    return capitalised(start + words)


def points(size: float, margin: float = 0.0) -> str:
    """Write points as all advice does: to one decimal, with a margin only if that is rough.

    >>> points(4.66, 0.07), points(1, 0.42)
    ('4.7', '1.0 ± 0.4')
    """
    return estimate_text(size, margin, decimals=1) if margin >= _ROUGH else fixed(size, 1)


def _over(position: Position, slots: Sequence[str], name: Callable[[Card], str]) -> str:
    target = position.grids[0][position.rules.slots.index(slots[0])]
    if target.face_up and target.card:
        return f"over the {name(target.card)} ({listed(slots)})"
    return f"over face-down {listed(slots)}"


def capitalised(words: str) -> str:
    """Begin with a capital, and leave any slots and names as they are."""
    return words[:1].upper() + words[1:]


class Reason(NamedTuple):
    """The best move against another `option`. The `parts` add up to its lead in net points."""

    option: str
    lead: str
    parts: dict[str, float]
    sentence: str


class _Effect(NamedTuple):
    """What an option does to the cards at once."""

    figures: OptionEstimate
    action: str
    slot: int | None  # that it fills, turns up or looks at
    card: Card | None  # that it places
    saves: float  # points off the viewer's grid, as `math` prices it
    discard: Slot  # the top of the pile afterwards, as it lay before
    ends: bool


class Narrator:
    """Speaks to the viewer of some advice. `names` go by seat.

    `discreet` is for a page on which players must remember their own cards, or that another player
    may see. It then hints at no private card, not even by a figure.
    """

    def __init__(
        self, advice: Estimates, names: Sequence[str] | None = None, discreet: bool = False
    ) -> None:
        self._advice, self._discreet = advice, discreet
        self._position, self._rules = advice.position, advice.position.rules
        self._names = names or distinct_names(advice.position.seats or ())
        self._best = advice.rows[advice.best]
        self._is_hand_private = discreet and advice.position.drawn is not None

    def describe(self, option: str, gerund: bool = False, card: str = "") -> str:
        """Say an option, without naming a card that is private."""
        card = card or ("the card" if self._is_hand_private else "")
        return describe(option, self._position, gerund=gerund, card=card)

    @cached_property
    def obvious(self) -> str | None:
        """The option to compare with: `house`'s if that is clearly worse, or else the runner-up."""
        advice, position = self._advice, self._position
        move = house(position)
        if move == "take":
            top, pile = position.pile[-1], position.pile[:-1]
            move = f"take {house(trusted_copy(position, taken=top, pile=pile)).split()[-1]}"
        others = list(advice.mirrors.values())[1:]
        usual = [same[0] for same in others if any(name.startswith(move) for name in same)]
        if usual and not advice.rows[usual[0]].close and not advice.best.startswith(move):
            return usual[0]
        return others[0][0] if others else None

    def why(self, option: str | None = None) -> str:
        """Say in at most two sentences why the best option beats this one, or the obvious one."""
        reason = self.reason(option)
        return f"{reason.lead} {reason.sentence}".rstrip()

    def reason(self, option: str | None = None) -> Reason:
        """Compare the best option with this one, or with the obvious one."""
        advice = self._advice
        if option is None or option in advice.mirrors[advice.best]:
            option = self.obvious
        if option is None:
            lead = (
                "It makes no difference which you pick"
                if advice.rows.keys() - {advice.best}
                else ""
            )
            return Reason(advice.best, f"{lead or 'There is no other move'}.", {}, "")
        best, other = self._effect(advice.best), self._effect(option)
        parts = self._parts(best, other)
        shown = {name: size for name, (size, _) in parts.items()}
        gains, loses = (pick(shown, key=shown.__getitem__) for pick in (max, min))
        sentence, row = "", other.figures
        if shown[gains] >= _WORTH_A_SENTENCE and not row.close:
            sentence = parts[gains][1](best, other)
            if row.rival < self._best.rival and (gift := self._about_a_gift(best, other)):
                sentence = gift if sentence in ("", gift) else f"{sentence}; {gift}"
        elif shown[gains] >= _WORTH_A_SENTENCE and shown[loses] < 0:
            sentence = f"what it gains on {gains}, it gives back on {loses}"
        if not row.by_points and row.gap <= -0.1:
            cost = f"it costs {points(-row.gap)} points on average"
            sentence = f"{sentence}, though {cost}" if sentence else cost
        return Reason(option, self._lead(other), shown, sentence and f"{capitalised(sentence)}.")

    @property
    def assumptions(self) -> str:
        """Say in a line who plays the rest of the hole."""
        advice, lineup = self._advice, self._advice.question.lineup
        if all(row.turns <= 1 for row in advice.rows.values()) and not advice.plays_later_holes:
            return "No turn follows this one."
        groups: dict[str, list[str]] = {}
        for grid, (bot, player) in enumerate(zip(lineup.names, lineup.bots, strict=True)):
            name = self._player(grid)
            is_itself = name.removeprefix("the ").lower().startswith(player.label.lower())
            manner = "as usual" if is_itself and grid else f"like the {bot} bot"
            groups.setdefault(manner, []).append(name)
        last = list(groups)[-1]
        if len(groups[last]) > 2:
            groups[last] = ["the others" if len(groups) > 1 else "you all"]
        clauses = [
            f"{listed(names, 'and')}{'' if at else ' play on'} {manner}"
            for at, (manner, names) in enumerate(groups.items())
        ]
        return " ".join([f"Assumes {', and '.join(clauses)}.", *self._limits()])

    @property
    def rivals(self) -> str:
        """Name the player whose score the viewer's is set against."""
        return self._player(1) if self._rules.players == 2 else "the best opponent"

    def sound_move(self, against_pro: Estimates) -> str:
        """Warn that the best move relies on a simple bot's habits, and name a sound one."""
        whose = f"{self.rivals}’s" if self._rules.players == 2 else "these bots’"
        sound = self.describe(against_pro.best, gerund=True, card=self._same_card)
        return (
            f"This relies on {whose} habits. Against a strong player, {sound} is "
            f"{self._margin_over(against_pro)}."
        )

    def other_goal(self, other: Estimates) -> str:
        """Name the better move for another goal, if there clearly is one."""
        row = other.rows[self._advice.best]
        # A quarter more than the margin, and enough to show in the figures that are printed.
        if row.behind <= max(1.25 * row.behind_margin, 0.1 if other.by == "net" else 0.005):
            return ""
        better = self.describe(other.best, gerund=True, card=self._same_card)
        return f"{_PURPOSES[other.by]}, {better} is {self._margin_over(other)}."

    def _margin_over(self, other: Estimates) -> str:
        best, ours = other.rows[other.best], other.rows[self._advice.best]
        if other.by == "net" or ours.by_points:
            return f"{points(ours.gap)} points better"
        return f"better: {percent(best.chance)} against {percent(ours.chance)}"

    def _limits(self) -> list[str]:
        """Say where a slow bot does not play after all, and what the bots cannot see."""
        advice, lineup = self._advice, self._advice.question.lineup
        infers = advice.question.options.infer
        secrets = [infers and SECRET_SLOT in grid for grid in self._position.grids]
        later = [advice.plays_later_holes] * self._rules.players
        said = []
        for bots, matters, where in [
            (lineup.in_inference, secrets, "in guessing at private cards"),
            (lineup.in_later_holes, later, "in the match’s later holes"),
        ]:
            pairs = zip(lineup.names, lineup.bots, bots, matters, strict=True)
            if slow := {name: 1 for name, own, used, does in pairs if does and used is not own}:
                said.append(f"The {STRONG_BOT} bot stands in for {listed(slow, 'and')} {where}.")
        if self._rules.extra and lineup.route == "compiled":
            said.append("The bots cannot see the extra rule.")
        return said

    def _lead(self, other: _Effect) -> str:
        row, best, by = other.figures, self._best, self._advice.by
        instead = self._instead(other)
        lead = f"{points(row.gap, row.gap_margin)} points better than {instead}"
        if row.close:
            is_rough = row.gap_margin >= _ROUGH
            lead = f"too close to call against {instead}" if is_rough else f"level with {instead}"
        if by == "net":
            return f"{capitalised(lead)}."
        prize, ours = _PRIZES[by], percent(best.chance)
        if not row.by_points:
            return f"Wins {prize} {ours} of the time, against {percent(row.chance)} for {instead}."
        standing = f"either way you win {prize} about {percent(best.chance, 0)} of the time"
        if best.chance >= 0.995 or best.chance < 0.005:
            standing = f"{prize} is {'safe' if best.chance > 0.5 else 'all but lost'} either way"
        return f"{capitalised(standing)}, so points decide: {lead}."

    def _parts(
        self, best: _Effect, other: _Effect
    ) -> dict[str, tuple[float, Callable[[_Effect, _Effect], str]]]:
        """Split the lead. What the cards now and the finisher's rules leave is made later."""
        ours, theirs, position = best.figures, other.figures, self._position
        finisher = theirs.finisher_points - ours.finisher_points
        own = theirs.score - ours.score - finisher
        is_last = position.ended_by is not None or position.round >= self._rules.round_limit
        is_last = (is_last and position.stage != "opening") or (best.ends and other.ends)
        now = own if is_last else best.saves - other.saves
        parts = {
            "your cards now": (now, self._about_cards),
            "your later turns": (own - now, self._about_later),
        }
        if self._discreet:
            parts = {"your own cards": (own, lambda *_: "it does more for your own cards")}
        parts["going out"] = finisher, self._about_going_out
        parts[f"{self.rivals}’s score"] = ours.rival - theirs.rival, self._about_rivals
        return {name: part for name, part in parts.items() if part[0]} or {
            "your own cards": (0.0, self._about_cards)
        }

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
            counts = "counts" if best.discard.card and other.discard.card else "on average counts"
            return f"it gets rid of {goes}, which {counts} more than {stays}"
        if self._rules.extra:
            return "your cards then score less, counting the extra rule"
        return self._about_matches(best, other)

    def _about_later(self, best: _Effect, other: _Effect) -> str:
        if other.ends and not best.ends:
            return f"{self._instead(other)} would end the hole while your cards can still improve"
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
        scores = [points(each.figures.score) for each in (best, other)]
        return f"you end the hole on {scores[0]} on average, not {scores[1]}"

    def _source_of(self, card: Card) -> str:
        """Say where another card of this rank could come from."""
        previous = self._rules.players - 1
        if any(s.face_up and s.rank == card.rank for s in self._position.grids[previous]):
            return f", and {self._player(previous)} holds one that may be discarded"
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
        ours, theirs, rules, player = best.figures, other.figures, self._rules, self._player(1)
        size, others = ours.rival - theirs.rival, player if rules.players == 2 else "the others"
        if best.ends and not other.ends:
            if rules.last_turn:
                return f"it ends the hole, which leaves {others} only one more turn"
            return f"it ends the hole before {others} can improve"
        # Holes that an opponent ended and still lost, in which that player pays any penalty.
        traps = [row.chance - row.ends + row.penalty for row in (ours, theirs)]
        if self._advice.by != "match" and (traps[0] - traps[1]) * rules.finisher_penalty > size / 2:
            return f"{self.rivals} more often goes out behind you, and pays the penalty"
        gift = self._gift(other) - self._gift(best)
        is_sooner = self._pace(other) - self._pace(best) >= _CHANGE_OF_PACE
        if gift >= (size / 2 if is_sooner else _WORTH_A_SENTENCE):
            return self._about_a_gift(best, other) or self._about_discards(best, other)
        if is_sooner:
            has = "has" if rules.players == 2 else "have"
            return f"the hole ends sooner, so {others} {has} {self._turns(best, other)}"
        return f"{self.rivals} ends on {points(ours.rival)} on average, not {points(theirs.rival)}"

    def _about_a_gift(self, best: _Effect, other: _Effect) -> str:
        """Tell of a match that the other option would hand to the next player, if it would."""
        card, grid = self._named_discard(other), self._position.grids[1]
        if card is None or self._gift(other) - self._gift(best) < 1:
            return ""
        slot = self._best_use(self._rules.kind(card))[1]
        match = self._match(1, slot, card)
        if not match or not all(grid[at].face_up for at in match.slots if at != slot):
            return ""
        takes = f"{self._player(1)} could take {self._leaving(other)}"
        return f"otherwise {takes} for a {'pair' if len(match.slots) == 2 else 'match'}"

    def _about_discards(self, best: _Effect, other: _Effect) -> str:
        player = self._player(1)
        if self._named_discard(other):
            return f"otherwise {player} could take {self._leaving(other)} from the pile"
        if self._named_discard(best) and not other.discard.card:
            return f"{self._leaving(best)} is less use to {player} than an unknown discard"
        return f"it leaves {player} a less useful discard"

    def _named_discard(self, effect: _Effect) -> Card | None:
        """Return the card that an option leaves on the pile, if it may be spoken of."""
        is_private = (
            self._is_hand_private if effect.action == "dump" else not effect.discard.face_up
        )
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
        found = []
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

    def _instead(self, other: _Effect) -> str:
        """Name the other option, leaving out what it shares with the best."""
        option, best = other.figures.option, self._advice.best
        if other.action == best.split()[0].rstrip(",") and len(read_option(option)) > 1:
            option = str(read_option(option)[-1])
        elif option == next((name for name in self._advice.rows if name.startswith("take")), None):
            return f"taking the {rank_name(other.card)}"  # for its best slot, which goes unsaid
        return self.describe(option, gerund=True, card=self._same_card)

    @property
    def _same_card(self) -> str:
        """A pronoun for the card in play, if the best move has just named it."""
        return "it" if self._position.hand or self._advice.best.startswith("take") else ""

    @property
    def _improve(self) -> str:
        return "match or replace" if self._rules.pairs else "replace"

    def _pace(self, effect: _Effect) -> float:
        return (effect.figures.turns - 1) / self._rules.players

    def _turns(self, best: _Effect, other: _Effect) -> str:
        ours, theirs = (fixed(self._pace(each), 1) for each in (best, other))
        return f"about {ours} turns left, not {theirs}"

    def _player(self, grid: int) -> str:
        """Name the player of a grid."""
        lineup, players = self._advice.question.lineup, self._rules.players
        if not grid:
            return "you"
        name = self._names[(self._position.seat + grid) % players] if self._names else ""
        if not name and lineup.meant[grid].is_function:
            name = lineup.meant[grid].label
        if name.lower() not in ("", "you", "opponent", "<lambda>"):
            return "the House" if name.lower() == "house" else name
        if players == 2:
            return "your opponent"
        return "the next player" if grid == 1 else f"opponent {grid}"


def rounded_parts(parts: dict[str, float]) -> dict[str, float]:
    """Round the parts of a lead to one decimal, so that they add up to the lead as it is shown.

    >>> rounded_parts({"now": 1.24, "later": 1.23, "rival": 0.01})
    {'now': 1.3, 'later': 1.2}
    """
    tenths = {name: round(10 * rounded(size, 1)) for name, size in parts.items()}
    while missing := round(10 * rounded(sum(parts.values()), 1)) - sum(tenths.values()):
        step = 1 if missing > 0 else -1
        tenths[max(parts, key=lambda name: step * (10 * parts[name] - tenths[name]))] += step
    return {name: count / 10 for name, count in tenths.items() if count}
