"""The hole's last turn, solved by counting: the figures that the Oracle estimates."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

import pandas as pd

from golfwidget.bots.routine import check_to_move
from golfwidget.engine.arguments import one_of
from golfwidget.engine.errors import PositionError
from golfwidget.engine.moves import read_option
from golfwidget.engine.position import Position
from golfwidget.odds.counting import Group
from golfwidget.odds.grids import Grids
from golfwidget.odds.hidden import Hidden, draws


class Prospect(NamedTuple):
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
    prospects = {option: solver.prospect(option) for option in position.options}
    ranked = sorted(prospects, key=lambda option: solver.rank(prospects[option]))
    rows = [(option, *prospects[option]) for option in ranked]
    table = pd.DataFrame(rows, columns=["option", *Prospect._fields])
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
class _Rivals:
    """Keeps of the opponents' scores only what can change the result, if one of them finished."""

    finisher: int | None  # None too if the rules treat a finisher like anyone else.
    penalty: int

    def __call__(self, scores: tuple[int, ...]) -> tuple[int, Group]:
        """Return the lowest score, and from it the best rival's and a leading finisher's."""
        lowest = min(scores)
        if not self.finisher or scores[self.finisher - 1] > lowest:
            return lowest, (0,)
        # A rival further behind than the penalty cannot come first, however far it is.
        others = [score - lowest for grid, score in enumerate(scores, 1) if grid != self.finisher]
        return lowest, (min([self.penalty or 1, *others]), 0)


class _LastTurn:
    def __init__(self, position: Position, by: str) -> None:
        self._position, self._rules, self._by = position, position.rules, by
        self._hidden = Hidden.of(position)
        self._grids = Grids(self._hidden)
        self._count = self._grids.count
        self._solved: dict[object, Prospect] = {}
        # The net and the viewer's penalty, by the rivals and then the lead before any penalty.
        self._endings: dict[object, dict[int, tuple[int, int]]] = defaultdict(dict)

    def rank(self, prospect: Prospect) -> tuple[Fraction, ...]:
        """Lower is better."""
        net, win, _ = prospect
        return (net, -win) if self._by == "net" else (-win, net)

    def prospect(self, option: str) -> Prospect:
        if option != "draw":
            return self._after(self._position, self._hidden, option)
        # The player sees the card but not the pool that it came from, so one choice serves both.
        by_kind: dict[str, list[tuple[Fraction, Hidden]]] = defaultdict(list)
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

    def _after(self, position: Position, hidden: Hidden, option: str) -> Prospect:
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

    def _listed(self, hidden: Hidden, ended_by: int | None) -> Prospect:
        outcomes = self._grids.outcomes(hidden, hidden.grids)
        nets = wins = scores = 0
        for sums, deals in outcomes.items():
            own, *others = self._rules.scoring.final(sums, ended_by)
            nets += deals * (own - min(others))
            wins += deals * (own < min(others))
            scores += deals * own
        return Prospect(*(Fraction(figure, outcomes.total()) for figure in (nets, wins, scores)))

    def _counted(self, hidden: Hidden, ended_by: int | None) -> Prospect:
        scoring = self._rules.scoring
        judged = ended_by if scoring.judges_finisher else None
        rivals = _Rivals(judged or None, self._rules.finisher_penalty if judged else 0)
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
        score = self._count.mean(hidden, grids[0]) + Fraction(penalties, whole)
        return Prospect(Fraction(nets, whole), Fraction(wins, whole), score)


def _sum(parts: Sequence[tuple[Fraction, Prospect]]) -> Prospect:
    weighted = ([chance * figure for figure in prospect] for chance, prospect in parts)
    return Prospect(*(sum(figures, Fraction(0)) for figures in zip(*weighted, strict=True)))
