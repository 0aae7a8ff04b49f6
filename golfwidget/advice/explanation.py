"""Puts advice into words: what a move is called, its lead, and who is assumed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Final, NamedTuple

from golfwidget.advice.breakdown import Breakdown
from golfwidget.advice.estimates import Estimates, OptionEstimate
from golfwidget.advice.question import STRONG_BOT
from golfwidget.display.numbers import estimate_text, fixed, percent, rounded
from golfwidget.engine.arguments import listed
from golfwidget.engine.cards import SECRET_SLOT, Card, rank_name
from golfwidget.engine.moves import read_option
from golfwidget.engine.players import distinct_names
from golfwidget.engine.position import Position, trusted_copy
from golfwidget.policies.basic import house

ROUGH_MARGIN: Final = 0.25  # A margin of this many points is written out.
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
    # After "take", there is no room on the line to say that a card lies face down.
    return capitalised(start + words.replace("face-down ", "") if start else words)


def points(size: float, margin: float = 0.0) -> str:
    """Write points as all advice does: to one decimal, with a margin only if that is rough.

    >>> points(4.66, 0.07), points(1, 0.42)
    ('4.7', '1.0 ± 0.4')
    """
    return estimate_text(size, margin, decimals=1) if margin >= ROUGH_MARGIN else fixed(size, 1)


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


class Narrator:
    """Speaks to the viewer of some advice. `names` go by seat.

    `discreet` is for a page on which players must remember their own cards, or that another player
    may see. It then hints at no private card, not even by a figure.
    """

    def __init__(
        self, advice: Estimates, names: Sequence[str] | None = None, discreet: bool = False
    ) -> None:
        self._advice = advice
        self._position, self._rules = advice.position, advice.position.rules
        self._names = names or distinct_names(advice.position.seats or ())
        self._best = advice.rows[advice.best]
        self._is_hand_private = discreet and advice.position.drawn is not None
        players = list(map(self._player, range(self._rules.players)))
        self._breakdown = Breakdown(advice, players, discreet)
        self.rivals = self._breakdown.rival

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
            is_only = len(advice.rows) == 1
            lead = "There is no other move." if is_only else "Any of the slots is as good."
            return Reason(advice.best, lead, {}, "")
        row, (parts, clause) = advice.rows[option], self._breakdown.against(option)
        if not row.by_points and row.gap <= -0.1:
            cost = f"it costs {points(-row.gap)} points on average"
            clause = f"{clause}, though {cost}" if clause else cost
        return Reason(option, self._lead(row), parts, clause and f"{capitalised(clause)}.")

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

    def _lead(self, row: OptionEstimate) -> str:
        best, by, instead = self._best, self._advice.by, self._instead(row.option)
        lead = f"{points(row.gap, row.gap_margin)} points better than {instead}"
        if row.close:
            is_rough = row.gap_margin >= ROUGH_MARGIN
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

    def _instead(self, option: str) -> str:
        """Name the other option, leaving out what it shares with the best."""
        first, *rest = read_option(option)
        if rest and first == read_option(self._advice.best)[0]:
            option = str(rest[-1])
        words = self.describe(option, gerund=True, card=self._same_card)
        is_best_take = option == next((o for o in self._advice.rows if o.startswith("take")), None)
        # Which face-down card the discard would cover hardly matters to the comparison.
        return words.partition(" to place over face-down")[0] if is_best_take else words

    @property
    def _same_card(self) -> str:
        """A pronoun for the card in play, if the best move has just named it."""
        return "it" if self._position.hand or self._advice.best.startswith("take") else ""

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
