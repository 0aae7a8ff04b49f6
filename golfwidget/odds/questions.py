"""The questions that `gw.odds` answers: about the next card, a grid, and the hole's last turn."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from golfwidget.engine.arguments import listed, lowercased, one_of, quoted, whole_number
from golfwidget.engine.cards import GONE
from golfwidget.engine.errors import ArgumentError, PositionError
from golfwidget.engine.moves import read_option
from golfwidget.engine.position import Position
from golfwidget.odds.counting import DealCounter, HiddenCards, Outcomes, draws
from golfwidget.odds.scorers import RECYCLED, ColumnScorer, MatchScorer, Places, scorer_for
from golfwidget.policies.basic import check_to_move

OptionValue = NDArray[np.object_]
"""The mean net points (own score less the best rival's), chance to win and mean score."""


def next_card(position: Position) -> "pd.Series[Any]":
    """Return the chance of each rank on top of the draw pile, by the keys of `position.unseen`.

    >>> import golfwidget as gw
    >>> position = gw.Position(gw.Rules.card_golf(), ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"], "J 4")
    >>> next_card(position)["K"]
    Fraction(1, 16)
    """
    found = draws(position)
    chances = {kind: _sum(chance for chance, _ in found.get(kind, [])) for kind in position.unseen}
    return pd.Series(chances, name="chance", dtype=object).rename_axis("rank")


def draw_helps(position: Position) -> Fraction:
    """Return the chance that the next card lowers the viewer's expected score in some slot.

    >>> import golfwidget as gw
    >>> position = gw.Position(gw.Rules.card_golf(), ["K 9 4 / K 9 A", "5 ? ? / ? Q ?"])
    >>> draw_helps(position)  # a joker, king, ace, 2, 3 or 4
    Fraction(9, 23)
    """
    counter, helpful = _counter(HiddenCards.of(position)), []
    slots = [at for at, slot in enumerate(position.grids[0]) if not slot.is_gone]
    for kind, by_pool in draws(position).items():
        # The player cannot tell a reshuffled card from a fresh one, so picks one slot for both.
        now = _sum(chance * counter.mean(rest, rest.grids[0]) for chance, rest in by_pool)
        placed = (
            _sum(c * counter.mean(rest, rest.placed(kind, slot).grids[0]) for c, rest in by_pool)
            for slot in slots
        )
        if any(after < now for after in placed):
            helpful += [chance for chance, _ in by_pool]
    return _sum(helpful)


def pair_chance(position: Position, grid: int = 0, *, column: str | None = None) -> Fraction:
    """Return the chance that a column pairs; with no `column`, that at least one does.

    A column pairs when its cards all have one rank. A wild card matches any. Columns that have
    left the grid do not count.

    >>> import golfwidget as gw
    >>> position = gw.Position(gw.Rules.card_golf(modifier="twos"), ["? ? ? / ? ? ?"] * 2)
    >>> pair_chance(position, column="A"), pair_chance(position)
    (Fraction(1, 17), Fraction(9567, 57575))
    """
    hidden = HiddenCards.of(position)
    places = _read_places(hidden, grid, column)
    if column is not None and GONE.rank in places:
        raise PositionError(f"Column {quoted(column)} has matched and left the grid already.")
    matches = DealCounter(hidden, MatchScorer(hidden.rules)).scores(hidden, places)
    return matches.mean(matches.totals[0] > 0)


def expected_score(position: Position, grid: int = 0, *, column: str | None = None) -> Fraction:
    """Return the mean score of a grid, or of one of its columns, if it were turned up now.

    >>> import golfwidget as gw
    >>> rules = gw.Rules.card_golf(modifier="twos")
    >>> expected_score(gw.Position(rules, ["K ? ? / ? ? ?", "? ? ? / ? ? ?"]), column="A")
    Fraction(284, 51)
    """
    scores = _scores(position, grid, column)
    return scores.mean(scores.totals[0])


def score_distribution(
    position: Position, grid: int = 0, *, column: str | None = None
) -> "pd.Series[Any]":
    """Return the chance of each score of a grid, or of one column, if it were turned up now.

    >>> import golfwidget as gw
    >>> position = gw.Position(gw.Rules.card_golf(), ["K 9 4 / K 9 ?", "5 ? ? / ? Q ?"])
    >>> score_distribution(position)[0]  # only another 4 will do
    Fraction(3, 47)
    """
    scores = _scores(position, grid, column)
    totals = scores.totals[0]
    chances = {score: scores.mean(totals == score) for score in np.unique(totals).tolist()}
    return pd.Series(chances, name="chance", dtype=object).rename_axis("score")


def _counter(hidden: HiddenCards) -> DealCounter:
    return DealCounter(hidden, scorer_for(hidden.rules, has_recycled=bool(hidden.pools[RECYCLED])))


def _scores(position: Position, grid: object, column: object) -> Outcomes:
    hidden = HiddenCards.of(position)
    places = _read_places(hidden, grid, column)
    if column is None:
        return _counter(hidden).scores(hidden, places)
    if not hidden.rules.scoring.by_columns:
        raise ArgumentError(
            "Under these rules a match or a set can reach across columns, so a column has no "
            "score of its own. Leave column out, and ask about the whole grid."
        )
    return DealCounter(hidden, ColumnScorer(hidden.rules)).scores(hidden, places)


def _read_places(hidden: HiddenCards, grid: object, column: object) -> Places:
    """Return a grid, or one of its columns if that one's letter is given."""
    rules = hidden.rules
    places = hidden.grids[whole_number("grid", grid, 0, rules.players - 1)]
    letters = [slot[0] for slot in rules.slots[: rules.columns]]
    letter = lowercased(column).upper() if isinstance(column, str) else None
    if column is not None and letter not in letters:
        raise ArgumentError(f"column must be {listed(map(repr, letters))}, not {quoted(column)}.")
    return places[letters.index(letter) :: rules.columns] if letter else places


def _sum(fractions: Iterable[Fraction]) -> Fraction:
    return sum(fractions, Fraction(0))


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
    table = pd.DataFrame(rows, columns=["option", "net", "win", "score"])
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


class _LastTurn:
    def __init__(self, position: Position, by: str) -> None:
        self._position, self._rules, self._by = position, position.rules, by
        self._hidden = HiddenCards.of(position)
        self._counter = _counter(self._hidden)
        self._solved: dict[object, OptionValue] = {}

    def rank(self, value: OptionValue) -> tuple[Fraction, ...]:
        """Lower is better."""
        net, win, _ = value
        return (net, -win) if self._by == "net" else (-win, net)

    def value(self, option: str) -> OptionValue:
        """Return what an option is worth. A drawn card is put to its best use."""
        if option != "draw":
            return self._after(self._position, self._hidden, option)
        total = np.zeros(3, object)
        for kind, by_pool in draws(self._position).items():
            drawn = self._position.after_drawing(kind)
            # As in `draw_helps`, the choice is the same for a reshuffled card and a fresh one.
            shares = [
                np.sum([chance * self._after(drawn, rest, use) for chance, rest in by_pool], axis=0)
                for use in drawn.options
            ]
            total += min(shares, key=self.rank)
        return total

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
        key = rules.scoring.symmetry_key(hidden.grids[0]), repr(hidden.pools), ended_by
        if key not in self._solved:
            self._solved[key] = self._solve(hidden, ended_by)
        return self._solved[key]

    def _solve(self, hidden: HiddenCards, ended_by: int | None) -> OptionValue:
        scoring = self._rules.scoring
        # Differences between scores are quicker to count, but `finisher_times` needs the scores.
        relative = ended_by is None or self._rules.finisher_times == 1
        outcomes = self._counter.joint_scores(hidden, relative=relative)
        totals = outcomes.totals
        if relative:  # Any scores with these differences will do, if they are within bounds.
            totals = totals - totals.min(axis=0) + scoring.bounds[0]
        finisher = np.array([-1 if ended_by is None else ended_by])
        finals = scoring.finals(totals.astype(np.int16), finisher)
        net = finals[0] - finals[1:].min(axis=0)
        score = self._counter.mean(hidden, hidden.grids[0]) + outcomes.mean(finals[0] - totals[0])
        return np.array([outcomes.mean(net), outcomes.mean(net < 0), score], object)
