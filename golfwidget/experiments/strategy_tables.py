"""`strategy`: how a player plays, as three small tables that a person could follow."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import floor
from statistics import fmean, pstdev
from typing import TYPE_CHECKING, Final, NamedTuple

import numpy as np
import numpy.typing as npt
import pandas as pd

from golfwidget.display.host import ProgressBar
from golfwidget.display.numbers import percent
from golfwidget.display.result import Displayable
from golfwidget.engine.arguments import Seed, one_of, read_seed
from golfwidget.engine.errors import ArgumentError
from golfwidget.engine.players import BotLike
from golfwidget.engine.rules import Rules
from golfwidget.experiments.results import deck_words
from golfwidget.experiments.series import DecisionBatch, HoleSeries, read_holes, teach_champion
from golfwidget.policies.views import DRAWN, NONE, TAKEN, TURN, Codes, Flags, Indices, Views, Words

if TYPE_CHECKING:
    import altair as alt

FEWEST_DECISIONS: Final = 20
"""A cell with fewer is left blank in the charts."""

# Where each row of a table begins.
_UNKNOWN_CARDS: Final = (0, 1, 2, 3, 4)
_MANY_UNKNOWN_CARDS: Final = 7  # one more row, for grids of ten cards or more
_ROUNDS: Final = (1, 2, 3, 4, 5, 7, 10)

Cases = Mapping[str, npt.ArrayLike]
"""Labels in their order, each with the decisions that it fits. The first that fits is taken."""


def strategy(
    player: BotLike,
    rules: Rules | None = None,
    n_holes: int | None = None,
    *,
    against: BotLike | None = None,
    seed: Seed = None,
    progress: bool = True,
) -> Strategy:
    """Watch any player, and chart when it takes the discard, covers a card and goes out.

    Args:
        player: A bot's name, a function, or a batch or trained bot.
        rules: The game. Left out, it is Card Golf for two.
        n_holes: How many holes to watch. Left out: 20,000 with two players, or 2,000 with a
            Python bot, and fewer with more players.
        against: The bot in the other seats. Left out, the player meets itself.
        seed: The same seed gives the same tables.
        progress: Whether a long run shows a progress bar.

    >>> taking = strategy("house", n_holes=500, seed=1).taking.set_index(["situation", "card"])
    >>> float(taking.loc[("You have 4+ face down", "K"), "take"])
    1.0
    """
    if isinstance(player, Rules):
        raise ArgumentError("The player comes first, as in gw.strategy('pro', rules).")
    seats = [player] if against is None else [player, against]
    series = HoleSeries.seated(rules, seats, read_seed(seed))
    n_holes = read_holes(n_holes, (40_000 if series.in_kernel else 4_000) // series.rules.players)
    counter, tables = _DecisionCounter(series.rules), dict[str, _Table]()
    teach_champion([series], progress=progress)
    with ProgressBar(n_holes, "holes", wanted=progress) as bar:
        for batch in series.decisions(n_holes):
            own = batch if against is None else batch.only(batch.views.seat == 0)
            for name, table in counter.tables(own).items():
                earlier = tables[name].counts if name in tables else 0
                tables[name] = table._replace(counts=table.counts + earlier)
            bar.advance(len(batch.holes.turns))
    return Strategy(series, n_holes, tables)


class _Table(NamedTuple):
    """One kind of decision: a chart's words, and how often each choice was made in each cell."""

    title: str
    note: str
    across: str
    counts: pd.DataFrame

    def shares(self, fewest: int = 1) -> pd.DataFrame:
        """Return the cells that have enough decisions, with the share of each choice."""
        decisions = self.counts.sum(axis=1)
        shares = self.counts.div(decisions, axis=0)
        shares.insert(0, "decisions", decisions)
        return shares[decisions >= fewest].reset_index()

    def usual_choices(self) -> pd.DataFrame:
        """Return the cells that are common enough to show, each with its usual choice."""
        cells = self.shares(FEWEST_DECISIONS)
        shares = cells[self.counts.columns]
        share, usual = shares.max(axis=1), self.counts.columns[shares.to_numpy().argmax(axis=1)]
        return cells.assign(usual=usual, share=share, text=[percent(each, 0) for each in share])

    def __str__(self) -> str:
        cells = self.usual_choices().set_index(self.counts.index.names)
        words = cells["usual"].astype(str) + " " + cells["text"].astype(str)
        text = words.unstack(fill_value="").rename_axis(index=None, columns=None)
        body = text.to_string() if len(cells) else "Too rare to say."
        return f"{self.title}. Across: {self.across.lower()}. {self.note}\n{body}"


class Strategy(Displayable):
    """What `strategy` saw. A table has a row for each cell, with the share of each choice.

    Attributes:
        taking: By the top discard: whether it was taken.
        covering: By the card drawn: where it went.
        going_out: By the lead: whether the player ended the hole. None if the rules have no way to.
        rules: The rules that were played.
        n_holes: The number of holes watched.
        seed: The seed that repeats the run, also where none was given.
    """

    def __init__(self, series: HoleSeries, n_holes: int, tables: Mapping[str, _Table]) -> None:
        self.rules, self.n_holes, self.seed = series.rules, n_holes, series.seed
        player, rival = series.names[:2]
        self._heading = f"How {player} plays"
        self._caption = (
            f"Its usual choice, and how often it made it, in {n_holes:,} holes against "
            f"{'itself' if rival == player else rival}, with {deck_words([self.rules])}. "
            "A blank is too rare to say."
        )
        self._tables = tables
        self.taking, self.covering = tables["taking"].shares(), tables["covering"].shares()
        self.going_out = tables["going_out"].shares() if "going_out" in tables else None

    def chart(self, table: str | None = None) -> alt.TopLevelMixin:
        """Draw all the tables, or one of `"taking"`, `"covering"` and `"going_out"`."""
        from golfwidget.experiments.charts import strategy_chart, strategy_page

        names = list(self._tables) if table is None else [one_of("table", table, self._tables)]
        charts = [
            strategy_chart(each.usual_choices(), each.title, each.note, each.across, [*each.counts])
            for each in (self._tables[name] for name in names)
        ]
        return strategy_page(charts, self._heading, self._caption)

    def __repr__(self) -> str:
        return "\n\n".join([f"{self._heading}. {self._caption}", *map(str, self._tables.values())])

    def _parts(self) -> list[alt.TopLevelMixin]:
        return [self.chart()]


class _DecisionCounter:
    """Sorts decisions into tables. In each, the last choice is the passive one."""

    def __init__(self, rules: Rules) -> None:
        self._rules, values = rules, [rules.scoring.face_value(rules.kind(c)) for c in rules.deck]
        self._guess = floor(fmean(values))  # for an unknown card
        self._step = max(1, round(pstdev(values) * min(len(rules.slots), 8) / 8))
        self._hidden = "unknown" if rules.has_private_cards else "face down"
        self._hidden_card = f"{self._hidden.replace(' ', '-')} card"
        self._guess_note = f"Count each {self._hidden_card} as {self._guess}."
        self._long_patterns = [[*each] for each in rules.scoring.patterns.values() if len(each) > 2]
        self._match = "match" if self._long_patterns else "pair"

    def tables(self, batch: DecisionBatch) -> dict[str, _Table]:
        """Count each kind of decision that the rules have. Nobody ends a hole of fixed rounds."""
        tables = {"taking": self._taking(batch), "covering": self._covering(batch)}
        if ending := {"all_up": self._going_out, "call": self._calling}.get(self._rules.ending):
            tables["going_out"] = ending(batch)
        return tables

    def _taking(self, batch: DecisionBatch) -> _Table:
        """Count each start of a turn, other than a call of golf."""
        calls = batch.views.move("golf") == batch.moves
        _, _, views, moves = batch.only((batch.views.raw.stage == TURN) & ~calls)
        goes_on, by_count = ~self._is_last_turn(views), self._by_count(_unknown(views))
        one_short = self._one_short(views, views.top_rank)
        rows = {
            f"It makes a {self._match}": views.matches.any(axis=1),
            "It is one short of a match": one_short.any(axis=1) & goes_on,
            **{f"You have {n} {self._hidden}": fits & goes_on for n, fits in by_count.items()},
            "Your last turn": True,
        }
        choices = {"take": moves == views.move("take"), "leave": True}
        note = f"Below the first row, it makes no {self._match}." * self._rules.pairs
        counts = _counts(rows, "card", self._by_card(views.raw.top), choices)
        return _Table("When to take the discard", note, "The top discard", counts)

    def _covering(self, batch: DecisionBatch) -> _Table:
        """Count each drawn card that could cover an unknown one without ending the hole."""
        rules, views = self._rules, batch.views
        can_cover = (_unknown(views) > (rules.ending == "all_up")) & ~self._is_last_turn(views)
        _, _, views, moves = batch.only((views.raw.stage == DRAWN) & can_cover)
        has_high = ((views.mine() > self._guess) & ~views.matched[:, 0]).any(axis=1)
        one_short = self._one_short(views, views.hand_rank)
        rows = {
            f"It makes a {self._match}": views.matches.any(axis=1),
            "It is one short of a match": one_short.any(axis=1),
        }
        for count, fits in self._by_count(_unknown(views)).items():
            rows[f"{count} {self._hidden}, no high card"] = fits & ~has_high
            rows[f"{count} {self._hidden}, a high card"] = fits & has_high
        placed = moves[:, None] == views.moves.index("place A1") + np.arange(len(rules.slots))
        apart = placed & ~views.matches & ~one_short
        choices = {
            "cover": (apart & np.isnan(views.mine())).any(axis=1),
            "replace": apart.any(axis=1),
            self._match: (placed & views.matches).any(axis=1),
            **({"chase": placed.any(axis=1)} if self._long_patterns else {}),
            "dump": True,
        }
        loose = f" and is in no {self._match}" * rules.pairs
        return _Table(
            f"When to cover {'an' if rules.has_private_cards else 'a'} {self._hidden_card}",
            f"A high card is one of yours that counts {self._guess + 1} or more{loose}.",
            "The card that you drew, before your last turn",
            _counts(rows, "card", self._by_card(views.raw.hand), choices),
        )

    def _going_out(self, batch: DecisionBatch) -> _Table:
        """Count each card in hand that could cover the last face-down one."""
        views, players = batch.views, self._rules.players
        can_end = ((~views.face_up[:, 0]).sum(axis=1) == 1) & ~self._is_last_turn(views)
        start, holes, views, _ = batch.only(np.isin(views.raw.stage, (DRAWN, TAKEN)) & can_end)
        grids = views.raw.kinds.copy()
        grids[:, 0] = np.where(views.face_up[:, 0], grids[:, 0], views.raw.hand[:, None])
        points = self._estimates(grids)
        rival = np.arange(len(views)), 1 + points[:, 1:].argmin(axis=1)
        by_count = self._by_count((~views.face_up[rival]).sum(axis=1))
        who = "Rival" if players == 2 else "Best rival"
        rows = {f"{who} has {count} face down": fits for count, fits in by_count.items()}
        leads = self._by_points(points[rival] - points[:, 0], range(-2, 8), "+d")
        # A flip may end the hole too, so it is the turn that counts, and not this move.
        hole = views.hole - start
        is_own_last = holes.turns[hole] <= views.round * players + -views.first % players
        choices = {"go out": (holes.ended_by[hole] == views.seat) & is_own_last, "wait": True}
        across = "Your lead, if the card in your hand covers your last face-down one"
        counts = _counts(rows, "points", leads, choices)
        return _Table("When to go out", self._guess_note, across, counts)

    def _calling(self, batch: DecisionBatch) -> _Table:
        """Count each start of a turn before anybody has called, and any other call."""
        views = batch.views
        asked = (views.raw.stage == TURN) | (batch.moves == views.move("golf"))
        _, _, views, moves = batch.only(asked & (views.ended_by == NONE))
        if self._rules.face_up:
            points = self._estimates(views.raw.kinds)
            leads = points[:, 1:].min(axis=1) - points[:, 0]
            across, columns = "Your lead", self._by_points(leads, range(-1, 9), "+d")
        else:  # The rivals' cards are secret.
            own = self._estimates(views.raw.kinds[:, 0])
            across, columns = "Your score", self._by_points(own, range(10), "d")
        by_round = _by_span(views.round, _ROUNDS).items()
        rows = {f"Round{'s' * (len(span) > 1)} {span}": fits for span, fits in by_round}
        choices = {"call": moves == views.move("golf"), "wait": True}
        counts = _counts(rows, "points", columns, choices)
        return _Table("When to call golf", self._guess_note, across, counts)

    def _is_last_turn(self, views: Views) -> Flags:
        return np.asarray((views.ended_by != NONE) | (views.round == self._rules.round_limit))

    def _one_short(self, views: Views, ranks: Words) -> Flags:
        """Return the slots in which these ranks would leave a match of three or more one short."""
        alike = views.ranks[:, 0] == ranks[:, None]
        found = np.zeros_like(alike)
        for slots in self._long_patterns:
            found[:, slots] |= alike[:, slots].sum(axis=1, keepdims=True) == len(slots) - 2
        return np.asarray(found & ~alike)

    def _by_count(self, unknown: Indices) -> dict[str, Flags]:
        starts = [*_UNKNOWN_CARDS, *[_MANY_UNKNOWN_CARDS] * (len(self._rules.slots) >= 10)]
        return dict(reversed(_by_span(unknown, starts).items()))

    def _by_card(self, cards: Codes) -> Cases:
        """Give cards that count alike one label, and put the best first."""
        rules, groups = self._rules, dict[float, list[str]]()
        for kind in rules.kind_counts:
            groups.setdefault(-np.inf if kind in rules.wild else rules.value(kind), []).append(kind)
        held = np.take(rules.kinds, cards)
        return {
            "wild" if value == -np.inf else ", ".join(kinds): np.isin(held, kinds)
            for value, kinds in sorted(groups.items())
        }

    def _by_points(self, points: Indices, bands: range, form: str) -> Cases:
        """Make bands of points, open at both ends, and write their limits in `form`."""
        starts = [band * self._step for band in bands]
        cases = {f"{starts[0] - 1:{form}} or less": points < starts[0]}
        for start, end in pairwise(starts):
            cases[f"{start:{form}}" + f" to {end - 1:{form}}" * (self._step > 1)] = points < end
        cases[f"{starts[-1]:{form}} or more"] = points >= starts[-1]
        return {name.replace("-", "−").replace("+0", "0"): fits for name, fits in cases.items()}

    def _estimates(self, grids: Codes) -> Indices:
        """Score `grids[..., slot]`, with the guess for each unknown card."""
        kinds, slots = (*self._rules.kinds, ".", None), grids.shape[-1]
        flat = np.ascontiguousarray(grids).view(f"V{slots}").ravel()
        distinct, back = np.unique(flat, return_inverse=True)
        cards = distinct.view(np.int8).reshape(-1, slots).tolist()
        scores = [self._rules.scoring.grid([kinds[kind] for kind in grid]) for grid in cards]
        known = np.array(scores, np.int64)[back].reshape(grids.shape[:-1])
        return np.asarray(known + self._guess * (grids == NONE).sum(axis=-1))


def _counts(situations: Cases, column_name: str, columns: Cases, choices: Cases) -> pd.DataFrame:
    """Count how often each choice was made in each cell of a table."""
    cases = situations, columns, choices
    counts = np.zeros(tuple(map(len, cases)), np.int64)
    np.add.at(counts, tuple(np.argmax(np.broadcast_arrays(*c.values()), axis=0) for c in cases), 1)
    labels = [pd.CategoricalIndex([*each], [*each], ordered=True) for each in cases[:2]]
    cells = pd.MultiIndex.from_product(labels, names=["situation", column_name])
    return pd.DataFrame(counts.reshape(len(cells), -1), cells, [*choices])


def _by_span(numbers: Indices, starts: Sequence[int]) -> dict[str, Flags]:
    """Label numbers by spans such as "3", "4–6" and "7+"."""
    names = [f"{a}–{b - 1}" if b > a + 1 else str(a) for a, b in pairwise(starts)]
    spans = np.searchsorted(starts, numbers, side="right") - 1
    return {name: spans == at for at, name in enumerate([*names, f"{starts[-1]}+"])}


def _unknown(views: Views) -> Indices:
    return np.asarray((views.raw.kinds[:, 0] == NONE).sum(axis=1))
