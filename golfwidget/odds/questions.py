"""The questions that `gw.odds` answers: about the next card, a grid, and the hole's last turn."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, NamedTuple

import pandas as pd

from golfwidget.engine.arguments import listed, one_of, shown, tidy, whole_number
from golfwidget.engine.errors import ArgumentError, PositionError
from golfwidget.engine.moves import read_option
from golfwidget.engine.position import Position
from golfwidget.odds.counting import DealCounter, Group, HiddenCards, draws, matches
from golfwidget.odds.grids import GridCounter
from golfwidget.policies.basic import check_to_move


def next_card(position: Position) -> "pd.Series[Any]":
    """Return the chance of each rank on top of the draw pile, by the keys of `position.unseen`.

    >>> import golfwidget as gw
    >>> position = gw.Position(gw.Rules.card_golf(), ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"], "J 4")
    >>> next_card(position)["K"]
    Fraction(1, 16)
    """
    possible = list(draws(position))
    chances = dict.fromkeys(position.unseen, Fraction(0))
    for chance, kind, _ in possible:
        chances[kind] += chance
    return pd.Series(chances, name="chance", dtype=object).rename_axis("rank")


def draw_helps(position: Position) -> Fraction:
    """Return the chance that the next card lowers the viewer's expected score in some slot.

    >>> import golfwidget as gw
    >>> position = gw.Position(gw.Rules.card_golf(), ["K 9 4 / K 9 A", "5 ? ? / ? Q ?"])
    >>> draw_helps(position)  # a joker, king, ace, 2, 3 or 4
    Fraction(9, 23)
    """
    hidden = HiddenCards.of(position)
    grids = GridCounter(hidden)
    chances: dict[str, Fraction] = defaultdict(Fraction)
    # The player sees the card but not the pool that it came from, so gains add up by kind.
    gains: dict[tuple[str, int], Fraction] = defaultdict(Fraction)
    for chance, kind, rest in draws(position):
        chances[kind] += chance
        now = grids.mean(rest, 0)
        for slot in range(len(rest.rules.slots)):
            after = grids.mean(rest.placed(kind, slot), 0)
            gains[kind, slot] += chance * (now - after)
    helpful = {kind for (kind, _), gain in gains.items() if gain > 0}
    return sum((chances[kind] for kind in helpful), Fraction(0))


def pair_chance(position: Position, grid: int = 0, *, column: str | None = None) -> Fraction:
    """Return the chance that a column pairs; with no `column`, that at least one does.

    A column pairs when its cards all have one rank. A wild card matches any.

    >>> import golfwidget as gw
    >>> position = gw.Position(gw.Rules.card_golf(modifier="twos"), ["? ? ? / ? ? ?"] * 2)
    >>> pair_chance(position, column="A"), pair_chance(position)
    (Fraction(1, 17), Fraction(9567, 57575))
    """
    hidden = HiddenCards.of(position)
    columns = hidden.columns(*_read_place(hidden, grid, column))
    deals = DealCounter(hidden, matches(hidden)).sums(hidden, columns)
    return 1 - Fraction(deals[0], deals.total())


def expected_score(position: Position, grid: int = 0, *, column: str | None = None) -> Fraction:
    """Return the mean score of a grid, or of one of its columns, if it were turned up now.

    >>> import golfwidget as gw
    >>> rules = gw.Rules.card_golf(modifier="twos")
    >>> expected_score(gw.Position(rules, ["K ? ? / ? ? ?", "? ? ? / ? ? ?"]), column="A")
    Fraction(284, 51)
    """
    hidden = HiddenCards.of(position)
    return GridCounter(hidden).mean(hidden, *_read_place(hidden, grid, column))


def score_distribution(
    position: Position, grid: int = 0, *, column: str | None = None
) -> "pd.Series[Any]":
    """Return the chance of each score of a grid, or of one column, if it were turned up now.

    >>> import golfwidget as gw
    >>> position = gw.Position(gw.Rules.card_golf(), ["K 9 4 / K 9 ?", "5 ? ? / ? Q ?"])
    >>> score_distribution(position)[0]  # only another 4 will do
    Fraction(3, 47)
    """
    hidden = HiddenCards.of(position)
    deals = GridCounter(hidden).scores(hidden, *_read_place(hidden, grid, column))
    whole = deals.total()
    chances = {score: Fraction(deals[score], whole) for score in sorted(deals)}
    return pd.Series(chances, name="chance", dtype=object).rename_axis("score")


def _read_place(hidden: HiddenCards, grid: object, column: object) -> tuple[int, int | None]:
    """Return the index of a grid, and that of a column if its letter is given."""
    index = whole_number("grid", grid, 0, hidden.rules.players - 1)
    letters = [slot[0] for slot in hidden.rules.slots[: hidden.rules.columns]]
    letter = tidy(column).upper() if isinstance(column, str) else None
    if column is not None and letter not in letters:
        raise ArgumentError(f"column must be {listed(map(repr, letters))}, not {shown(column)}.")
    return index, letters.index(letter) if letter else None


class OptionValue(NamedTuple):
    """The viewer's mean net points, chance to win and mean score."""

    net: Fraction
    win: Fraction
    score: Fraction


def last_turn(position: Position, *, by: Literal["net", "win"] = "net") -> pd.DataFrame:
    """Return each option's exact `net`, `win`, `score` and `gap` in net to the best, best first.

    The hole must end with the viewer's turn. `by` is the goal: the lowest `"net"`, or the most
    chances to `"win"`, with the other to break ties. `draw` is the average, over the ranks that
    may come, of the best option for that goal with the card in hand.

    >>> import golfwidget as gw
    >>> grids = ["K 9 4 / K 9 ?", "A 3 5 / 2 3 5"]
    >>> table = last_turn(gw.Position(gw.Rules.card_golf(), grids, pile="4"))
    >>> table.loc[0, ["option", "net", "win"]].tolist()
    ['take C2', Fraction(-3, 1), Fraction(1, 1)]
    """
    _check_last(position)
    solver = _LastTurn(position, one_of("by", by, ("net", "win")))
    values = {option: solver.value(option) for option in position.options}
    ranked = sorted(values, key=lambda option: solver.rank(values[option]))
    rows = [(option, *values[option]) for option in ranked]
    table = pd.DataFrame(rows, columns=["option", *OptionValue._fields])
    return table.assign(gap=table["net"] - table["net"].iloc[0])


def _check_last(position: Position) -> None:
    check_to_move(position)
    out_of_rounds = position.round == position.rules.round_limit and position.first == 1
    if position.stage == "opening" or not (position.ended_by == 1 or out_of_rounds):
        raise PositionError(
            "This is not the hole's last turn. That needs the next player to have ended the hole "
            f"(ended_by=1), or the last round's last turn (round={position.rules.round_limit}, "
            "first=1). For any other moment, simulate with gw.oracle(position)."
        )


@dataclass(frozen=True)
class _RivalScores:
    """A `RivalSummary`: of the rivals' scores, it keeps only what can change the result."""

    finisher: int | None  # None too if the rules treat a finisher like anyone else.
    penalty: int

    def __call__(self, scores: tuple[int, ...]) -> tuple[int, Group]:
        """Return the lowest score, and relative to it the best rival's and a leading finisher's."""
        lowest = min(scores)
        if not self.finisher or scores[self.finisher - 1] > lowest:
            return lowest, (0,)
        # A rival further behind than the penalty cannot come first, however far it is.
        others = [score - lowest for grid, score in enumerate(scores, 1) if grid != self.finisher]
        return lowest, (min([self.penalty or 1, *others]), 0)


class _LastTurn:
    def __init__(self, position: Position, by: str) -> None:
        self._position, self._rules, self._by = position, position.rules, by
        self._hidden = HiddenCards.of(position)
        self._grids = GridCounter(self._hidden)
        self._count = self._grids.count
        self._solved: dict[object, OptionValue] = {}
        # The net and the viewer's penalty, by the rivals and then the lead before any penalty.
        self._endings: dict[object, dict[int, tuple[int, int]]] = defaultdict(dict)

    def rank(self, value: OptionValue) -> tuple[Fraction, ...]:
        """Lower is better."""
        net, win, _ = value
        return (net, -win) if self._by == "net" else (-win, net)

    def value(self, option: str) -> OptionValue:
        if option != "draw":
            return self._after(self._position, self._hidden, option)
        # The player sees the card but not the pool that it came from, so one choice serves both.
        by_kind: dict[str, list[tuple[Fraction, HiddenCards]]] = defaultdict(list)
        for chance, kind, rest in draws(self._position):
            by_kind[kind].append((chance, rest))
        best = []
        for kind, tables in by_kind.items():
            drawn = self._position.after_drawing(kind)
            shares = [
                _sum([(chance, self._after(drawn, rest, choice)) for chance, rest in tables])
                for choice in drawn.options
            ]
            best.append((Fraction(1), min(shares, key=self.rank)))
        return _sum(best)

    def _after(self, position: Position, hidden: HiddenCards, option: str) -> OptionValue:
        """Finish the turn. A flip changes no grid, though the last one may make a finisher."""
        rules, ended_by, move = self._rules, position.ended_by, read_option(option)[-1]
        face_down = {at for at, slot in enumerate(position.grids[0]) if not slot.face_up}
        if move.action == "place":
            slot = rules.slots.index(move.slot)
            hidden = hidden.placed(rules.kind(position.hand or position.pile[-1]), slot)
        if move.slot:
            face_down.discard(rules.slots.index(move.slot))
        all_up = rules.ending == "all_up" and not face_down
        if ended_by is None and (move.action == "golf" or all_up):
            ended_by = 0
        # Options that leave mirror images of one grid are solved once.
        own = rules.scoring.symmetry_key([repr(place) for place in hidden.grids[0]])
        table = own, repr(hidden.pools), ended_by
        self._count.spend(40_000)
        if table not in self._solved:
            # Counting follows only the differences between scores, and those cannot be multiplied.
            countable = self._grids.by_columns and (ended_by is None or rules.finisher_times == 1)
            self._solved[table] = (self._counted if countable else self._listed)(hidden, ended_by)
        return self._solved[table]

    def _listed(self, hidden: HiddenCards, ended_by: int | None) -> OptionValue:
        outcomes = self._grids.outcomes(hidden, hidden.grids)
        nets = wins = scores = 0
        for sums, deals in outcomes.items():
            own, *others = self._rules.scoring.final(sums, ended_by)
            nets += deals * (own - min(others))
            wins += deals * (own < min(others))
            scores += deals * own
        return OptionValue(*(Fraction(part, outcomes.total()) for part in (nets, wins, scores)))

    def _counted(self, hidden: HiddenCards, ended_by: int | None) -> OptionValue:
        scoring = self._rules.scoring
        judged = ended_by if scoring.judges_finisher else None
        rivals = _RivalScores(judged or None, self._rules.finisher_penalty if judged else 0)
        grids = [hidden.columns(grid) for grid in range(self._rules.players)]
        whole = nets = wins = penalties = 0
        certain, groups = self._count.leads(hidden, grids, rivals)
        for scores, leads in groups.items():
            finisher = 0 if judged == 0 else 2 if len(scores) == 2 else None
            endings = self._endings[scores, finisher]
            self._count.spend(280 * len(leads))
            for rest, deals in leads.items():
                if (lead := certain + rest) not in endings:
                    self._count.spend(1_000)
                    own, *others = scoring.final([lead, *scores], finisher)
                    endings[lead] = own - min(others), own - lead
                net, paid = endings[lead]
                whole += deals
                nets += deals * net
                wins += deals * (net < 0)
                penalties += deals * paid
        score = self._grids.mean(hidden, 0) + Fraction(penalties, whole)
        return OptionValue(Fraction(nets, whole), Fraction(wins, whole), score)


def _sum(parts: Sequence[tuple[Fraction, OptionValue]]) -> OptionValue:
    weighted = ([chance * part for part in value] for chance, value in parts)
    return OptionValue(*(sum(parts, Fraction(0)) for parts in zip(*weighted, strict=True)))
