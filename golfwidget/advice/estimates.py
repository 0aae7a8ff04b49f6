"""Turns the sums of a question's playouts into ranked estimates, each with its 95% margin."""

from __future__ import annotations

from functools import cached_property
from typing import Final, NamedTuple

import numpy as np
import numpy.typing as npt
import pandas as pd

from golfwidget.advice.evaluation import SIMULATED_MATCHES, PlayoutSums
from golfwidget.advice.question import SAME_CHANCE, Goal, Question, dumps_first
from golfwidget.display.numbers import mean_margin, points_jump, rate_margin, sample_margin
from golfwidget.engine.errors import ArgumentError
from golfwidget.engine.moves import write_option
from golfwidget.engine.position import Position
from golfwidget.kernel import tally
from golfwidget.kernel.playouts import largest_net
from golfwidget.kernel.tally import FINISHES, Sums

Column = npt.NDArray[np.float64]

_FEW_PLAYOUTS: Final = 1000
_SMALLEST_GAP: Final = 0.05  # Less would be shown as 0.0 points.
_DETAILS: Final = ("behind", "behind_margin", "turns", "ends", "penalty")


class OptionEstimate(NamedTuple):
    """One option's row of `table` and `details`, for code that has no use for a DataFrame."""

    option: str
    net: float
    net_margin: float
    chance: float  # of winning the match if that is the goal, and otherwise the hole
    chance_margin: float
    score: float
    rival: float
    gap: float
    gap_margin: float
    behind: float
    behind_margin: float
    turns: float
    ends: float
    penalty: float
    finisher_points: float  # what the finisher's rules add to `score`
    by_points: bool  # Net points decide its rank, since the goal does not tell it from the best.
    close: bool  # It is not clearly worse than the best.


class Estimates:
    """The numbers of an `Advice`, from which its words and charts are made."""

    def __init__(self, question: Question, sums: PlayoutSums) -> None:
        self.question, self._sums, self._tally = question, sums, sums.tally
        self.position: Position = question.position
        self.playouts: int = sums.tally.playouts
        self.by: Goal = question.by
        self.plays_later_holes = self.by == "match" and self.position.holes_left > 0
        lineup = question.lineup
        self.you, self.opponents = lineup.names[0], lineup.names[1:]
        self.stand_ins = {grid: lineup.names[grid] for grid in lineup.replaced_in(lineup.bots)}

        totals = self._tally.sums
        shortfall = np.zeros(len(totals))  # in the chance of the goal, where that is clear
        if self.by != "net":
            leader = int(totals[:, tally.OBJECTIVE].argmax())
            behind, margin = self._behind(np.arange(len(totals)), leader)
            shortfall = np.where((behind <= margin) | (behind < SAME_CHANCE), 0, behind)
        keys = list(zip(shortfall, totals[:, tally.NET], -totals[:, tally.WINS], strict=True))
        row = {name: at for at, same in enumerate(question.mirrors.values()) for name in same}
        self._options = sorted(dumps_first(row), key=lambda option: keys[row[option]])
        self._rows = np.array([row[option] for option in self._options])
        self._by_points = shortfall[self._rows] == 0
        self.best: str = self._options[0]

    @property
    def mirrors(self) -> dict[str, list[str]]:
        """The options in sets of mirror images, best first, each under its first option."""
        sets = self.question.mirrors
        return {option: list(sets[option]) for option in self._options if option in sets}

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each option, best first, with each figure's 95% margin.

        `net` is your score less `rival`, the lowest opposing `score`. `gap` is the net's distance
        from the best option's on the same deals. `tied` says that the two nets' intervals overlap.
        """
        net, margin = self._table["net"], self._table["net_margin"]
        tied = abs(net - net[0]) <= margin + margin[0]
        tied[0] = tied[1:].any()
        return pd.DataFrame({"option": self._options, **self._table, "tied": tied}, copy=False)

    @cached_property
    def details(self) -> pd.DataFrame:
        """More on each row of `table`.

        `behind` is how far an option trails the best in the figure ranked by, on the same deals.
        `turns` are those left in the hole, this one included. `ends` is the chance that you end
        it, and `penalty` that you then pay the finisher's penalty.
        """
        return pd.DataFrame(self.rows.values())[["option", *_DETAILS]]

    @cached_property
    def rows(self) -> dict[str, OptionEstimate]:
        """Each option's estimates, best first."""
        table, rules = self._table, self.position.rules
        behind, margin = table["gap"], table["gap_margin"]
        if self.by != "net":
            behind, margin = self._behind(self._rows, self._rows[0])
        means = self._tally.sums[self._rows].T / self.playouts
        ends, beaten = means[tally.ENDED], means[tally.ENDED_AND_BEATEN]
        multiplied = means[tally.BEATEN_SCORE] * (1 - 1 / rules.finisher_times)
        finisher = multiplied + beaten * rules.finisher_penalty
        chance = "match" if self.by == "match" else "win"
        columns = table | {
            "chance": table[chance],
            "chance_margin": table[f"{chance}_margin"],
            "behind": behind,
            "behind_margin": margin,
            "turns": means[tally.TURNS_PLAYED],
            "ends": ends,
            "penalty": beaten * (rules.finisher_penalty > 0 or rules.finisher_times > 1),
            "finisher_points": finisher - (ends - beaten) * rules.finisher_bonus,
            "by_points": self._by_points,
            "close": self._by_points & (table["gap"] <= table["gap_margin"].clip(_SMALLEST_GAP)),
        }
        values = (columns[name].tolist() for name in OptionEstimate._fields[1:])
        return {row[0]: OptionEstimate(*row) for row in zip(self._options, *values, strict=True)}

    @cached_property
    def convergence(self) -> pd.DataFrame:
        """Each option's figures as they stood after fewer playouts, and now."""
        history = [*self._sums.history, self._tally.sums]
        sums = np.stack([sums[self._rows] for sums in history], axis=1).reshape(-1, tally.N_SUMS)
        options = np.repeat(self._options, len(history))
        counts = sums[:, tally.COUNT]
        return pd.DataFrame({"option": options, "playouts": counts, **self._outcomes(sums)})

    @cached_property
    def distribution(self) -> pd.DataFrame:
        """The share of each option's playouts that ended on each net score."""
        rows = [(name, *each) for name in self._options for each in self.net_shares(name).items()]
        return pd.DataFrame(rows, columns=["option", "net", "share"])

    def net_shares(self, option: str) -> dict[int, float]:
        """Return one option's part of `distribution`."""
        counts = self._tally.nets[self._rows[self._options.index(option)]]
        (bins,) = counts.nonzero()
        nets, shares = bins - len(counts) // 2, counts[bins] / self.playouts
        return dict(zip(nets.tolist(), shares.tolist(), strict=True))

    @cached_property
    def best_uses(self) -> dict[str, str]:
        """What to do with each kind of card that a draw can bring, if `draw` is an option."""
        if (race := self._sums.races.get("draw")) is None:
            return {}
        leaders = zip(self.position.rules.kinds, race.choices[:, 0], strict=True)
        uses, unseen = self.question.follow_ups["draw"], self.position.unseen
        return {kind: write_option(uses[at]) for kind, at in leaders if unseen.get(kind)}

    @cached_property
    def draws(self) -> pd.DataFrame:
        """For each rank that a draw can bring: its share of the playouts, and how they ended.

        `best` is what to do with it. There are no rows unless `draw` is an option.
        """
        (drawn,) = (self._tally.draws[:, tally.COUNT] * bool(self.best_uses)).nonzero()
        sums, ranks = self._tally.draws[drawn], np.array(self.position.rules.kinds)[drawn]
        shares, uses = sums[:, tally.COUNT] / self.playouts, [self.best_uses[r] for r in ranks]
        return pd.DataFrame({"rank": ranks, "chance": shares, **self._outcomes(sums), "best": uses})

    @cached_property
    def samples(self) -> pd.DataFrame:
        """Every playout of every option. Rows with the same `playout` had the same deal."""
        if not self.question.options.keep_samples:
            raise ArgumentError(
                "The playouts were not kept. Ask with gw.oracle(..., keep_samples=True)."
            )
        scores = np.concatenate(self._sums.samples, axis=2)[self._rows].astype(np.int64)
        own, rival = scores[:, 0].ravel(), scores[:, 1].ravel()
        codes = np.repeat(np.arange(len(self._options)), self.playouts)
        return pd.DataFrame(
            {
                "option": pd.Categorical.from_codes(codes, pd.Index(self._options)),
                "playout": np.tile(np.arange(self.playouts), len(self._options)),
                "net": own - rival,
                "win": own < rival,
                "score": own,
                "rival": rival,
            }
        )

    @property
    def is_last_turn(self) -> bool:
        """Whether the hole ends with this turn, so that no bot plays in it."""
        return all(row.turns <= 1 for row in self.rows.values())

    @cached_property
    def _table(self) -> dict[str, Column]:
        sums = self._tally.sums[self._rows]
        gaps, gap_squares = self._differences(self._rows, self._rows[0], objective=False)
        totals = np.array([*sums.T[[tally.NET, tally.OWN, tally.RIVALS]], gaps])
        squares = sums.T[[tally.NET_SQUARES, tally.OWN_SQUARES, tally.RIVALS_SQUARES]]
        means, margins = self._points(totals, np.array([*squares, gap_squares]), self.playouts)
        margins[3, self._rows == self._rows[0]] = 0
        chances = self._chances(sums, self.playouts)
        # Where the goal is settled, points chose the follow-ups, and the race leaves no doubt.
        is_open = not self._by_points.all()
        if self.by == "net" or (self.by == "match" and is_open):
            doubts = self._follow_up_margins(tally.WINS)
            chances["win_margin"] = np.hypot(chances["win_margin"], doubts)
        if is_open:
            doubts = self._follow_up_margins(tally.NET)
            of_gaps = np.hypot(doubts, doubts[0]) * (self._rows != self._rows[0])
            margins[[0, 3]] = np.hypot(margins[[0, 3]], [doubts, of_gaps])
        net, score, rival, gap = (
            {name: means[at], f"{name}_margin": margins[at]}
            for at, name in enumerate(("net", "score", "rival", "gap"))
        )
        return net | chances | score | gap | rival

    def _behind(self, rows: Sums, best: int) -> tuple[Column, Column]:
        """Return how far the rows' chances of the goal trail that of `best`, and the margins."""
        total, squares = self._differences(rows, best, objective=True)
        behind, variance = _moments(-total, squares, self.playouts)
        unit = FINISHES if self.by == "match" else 1
        margin = sample_margin(variance, self.playouts, unit * (rows != best)) / unit
        if self.plays_later_holes:  # Their noise scales a gap, and does not shift it.
            margin = np.hypot(margin, mean_margin((behind / unit) ** 2, SIMULATED_MATCHES))
        return behind / unit, margin

    def _differences(self, rows: Sums, best: int, objective: bool) -> tuple[Sums, Sums]:
        """Sum the rows' differences from `best` on each deal, and the squares of those."""
        sums = self._tally.sums[:, tally.OBJECTIVE if objective else tally.NET]
        products = self._tally.products[int(objective)]
        squares = products[rows, rows] - 2 * products[rows, best] + products[best, best]
        return sums[rows] - sums[best], squares

    def _follow_up_margins(self, column: int) -> Column:
        """Return how far each option's mean could move, if a close race had gone the other way."""
        races = self._sums.races
        shares = self._tally.draws[: len(self.position.rules.kinds), tally.COUNT] / self.playouts
        doubts = {o: np.linalg.norm(races[o].winner_uncertainty(column) * shares) for o in races}
        return np.take([doubts.get(option, 0.0) for option in self.question.mirrors], self._rows)

    def _outcomes(self, sums: Sums) -> dict[str, Column]:
        count = sums[:, tally.COUNT].astype(float)
        net, margin = self._points(sums[:, tally.NET], sums[:, tally.NET_SQUARES], count)
        return {"net": net, "net_margin": margin, **self._chances(sums, count)}

    def _chances(self, sums: Sums, count: Column | int) -> dict[str, Column]:
        win = sums[:, tally.WINS] / count
        chances = {"win": win, "win_margin": rate_margin(win, count)}
        if self.by != "match":
            return chances
        mean, variance = _moments(sums[:, tally.OBJECTIVE], sums[:, tally.OBJECTIVE_SQUARES], count)
        chance = mean / FINISHES
        margin = rate_margin(chance, count)
        if self.plays_later_holes:
            of_playouts = sample_margin(variance / FINISHES**2, count, jump=0.5)
            margin = np.hypot(of_playouts, rate_margin(chance, SIMULATED_MATCHES))
        return chances | {"match": chance, "match_margin": margin}

    def _points(self, total: Sums, squares: Sums, count: Column | int) -> tuple[Column, Column]:
        """Return means of scores, and their margins."""
        rules, (mean, variance) = self.position.rules, _moments(total, squares, count)
        # A few playouts may have missed any card, and many a rare penalty or bonus.
        has_rare = rules.scoring.judges_finisher or bool(rules.sets or rules.extra)
        may_miss = (count < _FEW_PLAYOUTS) | (has_rare & (variance > 0))
        margin = sample_margin(variance, count, np.where(may_miss, points_jump(rules), 0.0))
        # One playout says nothing of the spread, so its margin is the widest there can be.
        return mean, np.where(count > 1, margin, largest_net(rules))


def _moments(total: Sums, squares: Sums, count: Column | int) -> tuple[Column, Column]:
    mean = total / count
    return mean, np.maximum(squares - total * mean, 0) / np.maximum(count - 1, 1)
