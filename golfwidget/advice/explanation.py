"""Puts advice into words: what a move is called, its lead, and who is assumed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Final, NamedTuple

from golfwidget.advice.breakdown import Breakdown
from golfwidget.advice.question import STRONG_BOT
from golfwidget.display.numbers import estimate_text, fixed, percent
from golfwidget.engine.arguments import listed
from golfwidget.engine.cards import SECRET_SLOT, Card, rank_name
from golfwidget.engine.moves import read_option
from golfwidget.engine.players import distinct_names
from golfwidget.engine.position import Position, trusted_copy
from golfwidget.policies.basic import house

if TYPE_CHECKING:
    from golfwidget.advice.estimates import Estimates, OptionEstimate

ROUGH_MARGIN: Final = 0.25  # A margin of this many points is written out.
_MOST_LISTED: Final = 3  # slots in a label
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
        words = _over(position, slots, _initial)
    elif last.slot:
        words = f"{_VERBS[last.action][0]} {_any_of(slots)}"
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
        return f"over the {name(target.card)} ({_any_of(slots)})"
    return f"over face-down {_any_of(slots)}"


def _initial(card: Card) -> str:
    return card.rank if card.rank in ("K", "A", "J", "Q") else rank_name(card)


def _any_of(slots: Sequence[str]) -> str:
    return listed(slots) if len(slots) <= _MOST_LISTED else f"{slots[0]} or {len(slots) - 1} others"


def capitalised(words: str) -> str:
    """Begin with a capital, and leave any slots and names as they are."""
    return words[:1].upper() + words[1:]


class Reason(NamedTuple):
    """The best move against another. The `parts` add up to its lead in net points."""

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

    def compared(self, option: str | None = None) -> str:
        """Return the option that the best is compared with, as a key of `mirrors`.

        Unless another is given, it is `house`'s if that is clearly worse, and otherwise the next
        best of those that a player might think of.
        """
        advice, position = self._advice, self._position
        first_of = {name: first for first, same in advice.mirrors.items() for name in same}
        if option and first_of[option] != advice.best:
            return first_of[option]
        move = house(position)
        if move == "take":
            top, pile = position.pile[-1], position.pile[:-1]
            move = f"take {house(trusted_copy(position, taken=top, pile=pile)).split()[-1]}"
        obvious = next((first_of[name] for name in advice.rows if name.startswith(move)), None)
        if obvious and not advice.rows[obvious].close:
            return obvious
        others = list(advice.mirrors)[1:] or [advice.best]
        if advice.best.startswith("dump"):  # Why not keep the card, more than which to turn up?
            others = [option for option in others if option.startswith("place")] or others
        return next(filter(self._breakdown.is_plausible, others), others[0])

    def why(self, option: str | None = None) -> str:
        """Say in at most two sentences why the best option beats this one, or the obvious one."""
        reason = self.reason(option)
        return f"{reason.lead} {reason.sentence}".rstrip()

    def reason(self, option: str | None = None) -> Reason:
        """Compare the best option with this one, or with the obvious one."""
        if (option := self.compared(option)) == self._best.option:
            is_only = len(self._advice.rows) == 1
            lead = "There is no other move." if is_only else "Any of the slots is as good."
            return Reason(lead, {}, "")
        row, (parts, clause) = self._advice.rows[option], self._breakdown.against(option)
        if not row.by_points and row.gap <= -0.1:
            cost = f"it costs {points(-row.gap)} points on average"
            clause = f"{clause}, though {cost}" if clause else cost
        return Reason(self._lead(row), parts, clause and f"{capitalised(clause)}.")

    @property
    def assumptions(self) -> str:
        """Say in a line who plays the rest of the hole."""
        advice, lineup = self._advice, self._advice.question.lineup
        if advice.is_last_turn and not advice.plays_later_holes:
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

    def note(self, opinion: Estimates) -> str:
        """Name the better move of a second opinion: against `pro`, or for another goal."""
        best, ours = opinion.rows[opinion.best], opinion.rows[self._advice.best]
        move = self.describe(opinion.best, gerund=True, card=self._same_card)
        lead = f"better: {percent(best.chance)} against {percent(ours.chance)}"
        if ours.by_points:
            lead = f"{points(ours.gap)} points better"
        if opinion.by != self._advice.by:
            return f"{_PURPOSES[opinion.by]}, {move} is {lead}."
        whose = f"{self.rivals}’s" if self._rules.players == 2 else "these bots’"
        return f"This relies on {whose} habits. Against a strong player, {move} is {lead}."

    def _limits(self) -> list[str]:
        """Say where a slow bot does not play after all, and what the bots cannot see."""
        advice, lineup = self._advice, self._advice.question.lineup
        secrets = [advice.question.options.infer and SECRET_SLOT in g for g in self._position.grids]
        later, said = [advice.plays_later_holes] * self._rules.players, []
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
        # Against a draw, the question is whether to take the card at all.
        return words.partition(" to place over")[0] if is_best_take else words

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
