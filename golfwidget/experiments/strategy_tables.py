"""`strategy`: how a player plays, as three small tables that a person could follow."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import pairwise
from math import floor
from statistics import fmean, pstdev
from typing import TYPE_CHECKING, ClassVar, Final, NamedTuple

import numpy as np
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
from golfwidget.policies.views import DRAWN, NONE, TAKEN, TURN, Codes, Flags, Indices, Views

if TYPE_CHECKING:
    import altair as alt

FEWEST_DECISIONS: Final = 20
"""A cell with fewer is left blank in the charts."""
_MOST: Final = 4  # More unknown cards than this share its row.
_COUNTS: Final = (f"{_MOST}+", *map(str, range(_MOST - 1, -1, -1)))
_ROUNDS: Final = (1, 2, 3, 4, 5, 7, 10)  # where each row begins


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
    kinds = _decision_kinds(series.rules)
    counts = [np.zeros((len(k.rows), len(k.columns), len(k.choices)), np.int64) for k in kinds]
    teach_champion([series], progress=progress)
    with ProgressBar(n_holes, "holes", wanted=progress) as bar:
        for batch in series.decisions(n_holes):
            own = batch if against is None else batch.only(batch.views.seat == 0)
            for kind, count in zip(kinds, counts, strict=True):
                np.add.at(count, kind.classify(own), 1)
            bar.advance(len(batch.holes.turns))
    return Strategy(series, n_holes, list(zip(kinds, counts, strict=True)))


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

    def __init__(
        self, series: HoleSeries, n_holes: int, counts: Sequence[tuple[DecisionKind, Indices]]
    ) -> None:
        self.rules, self.n_holes, self.seed = series.rules, n_holes, series.seed
        player, rival = series.names[:2]
        self._heading = f"How {player} plays"
        self._caption = (
            f"Its usual choice, and how often it made it, in {n_holes:,} holes against "
            f"{'itself' if rival == player else rival}, with {deck_words([self.rules])}. "
            "A blank is too rare to say."
        )
        self._tables = {kind.name: (kind, _table(kind, count)) for kind, count in counts}
        self.taking, self.covering = self._tables["taking"][1], self._tables["covering"][1]
        self.going_out = self._tables["going_out"][1] if "going_out" in self._tables else None

    def chart(self, table: str | None = None) -> alt.TopLevelMixin:
        """Draw all the tables, or one of `"taking"`, `"covering"` and `"going_out"`."""
        from golfwidget.experiments.charts import strategy_chart, strategy_page

        names = list(self._tables) if table is None else [one_of("table", table, self._tables)]
        kinds = [self._tables[name][0] for name in names]
        charts = [
            strategy_chart(self._usual(k.name), k.title, k.note, k.across, k.choices) for k in kinds
        ]
        return strategy_page(charts, self._heading, self._caption)

    def _usual(self, name: str) -> pd.DataFrame:
        """Return the cells that are common enough to show, each with its usual choice."""
        kind, table = self._tables[name]
        table = table[table["decisions"] >= FEWEST_DECISIONS]
        shares = table[kind.choices].to_numpy()
        usual = np.array(kind.choices)[shares.argmax(axis=1)]
        share = shares.max(axis=1)
        return table.assign(usual=usual, share=share, text=[percent(each, 0) for each in share])

    def __repr__(self) -> str:
        blocks = [f"{self._heading}. {self._caption}"]
        for name, (kind, _) in self._tables.items():
            cells = self._usual(name)
            words = cells["usual"].astype(str) + " " + cells["text"].astype(str)
            wide = cells.assign(words=words).set_index(["situation", kind.column_name])["words"]
            text = wide.unstack(fill_value="").rename_axis(index=None, columns=None)
            body = text.to_string() if len(cells) else "Too rare to say."
            blocks.append(f"{kind.title}. Across: {kind.across.lower()}. {kind.note}\n{body}")
        return "\n\n".join(blocks)

    def _parts(self) -> list[alt.TopLevelMixin]:
        return [self.chart()]


def _table(kind: DecisionKind, counts: Indices) -> pd.DataFrame:
    totals = counts.sum(axis=2)
    rows, columns = np.nonzero(totals)
    shares = counts[rows, columns] / totals[rows, columns, None]
    return pd.DataFrame(
        {
            "situation": pd.Categorical.from_codes(rows, pd.Index(kind.rows), ordered=True),
            kind.column_name: pd.Categorical.from_codes(
                columns, pd.Index(kind.columns), ordered=True
            ),
            "decisions": totals[rows, columns],
            **dict(zip(kind.choices, shares.T, strict=True)),
        }
    )


class TableCells(NamedTuple):
    """For each decision that belongs in a table: its row, its column and what was chosen."""

    rows: Indices
    columns: Indices
    choices: Indices


class DecisionKind(ABC):
    """One kind of decision, with its table's headings. The last of `choices` is the passive one."""

    name: ClassVar[str]
    column_name: ClassVar[str] = "card"
    title: str
    note: str
    across: str
    rows: list[str]
    choices: list[str]

    def __init__(self, rules: Rules) -> None:
        self.rules, scoring = rules, rules.scoring
        values = [scoring.face_value(rules.kind(card)) for card in rules.deck]
        self.guess, self._spread = floor(fmean(values)), pstdev(values)
        self._hidden = "unknown" if rules.has_private_cards else "face down"
        self._hidden_card = f"{self._hidden.replace(' ', '-')} card"
        self._match = "match" if any(len(s) > 2 for s in scoring.patterns.values()) else "pair"
        # Cards that count alike share a column, the best first.
        worth = {k: (k not in rules.wild, scoring.face_value(k)) for k in rules.kind_counts}
        levels = sorted(set(worth.values()))
        self.columns = [
            ", ".join(kind for kind in worth if worth[kind] == level) if level[0] else "wild"
            for level in levels
        ]
        self._places = np.array([levels.index(worth.get(k, levels[0])) for k in rules.kinds])

    @abstractmethod
    def classify(self, batch: DecisionBatch) -> TableCells:
        """Pick out the decisions of this kind, and find each one's cell."""

    def _is_last_turn(self, views: Views) -> Flags:
        return np.asarray((views.ended_by != NONE) | (views.round == self.rules.round_limit))


class _TakingDecision(DecisionKind):
    """Whether to take the top discard."""

    name = "taking"

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.title, self.across = "When to take the discard", "The top discard"
        self.note = f"Below the first row, it makes no {self._match}." * rules.pairs
        counts = (f"You have {count} {self._hidden}" for count in _COUNTS)
        self.rows = [f"It makes a {self._match}", *counts, "Your last turn"]
        self.choices = ["take", "leave"]

    def classify(self, batch: DecisionBatch) -> TableCells:
        """Select each start of a turn, other than a call of golf."""
        calls = batch.views.move("golf") == batch.moves
        _, _, views, moves = batch.only((batch.views.raw.stage == TURN) & ~calls)
        rows = 1 + _count_row(_unknown(views))
        rows[self._is_last_turn(views)] = len(self.rows) - 1
        rows[views.matches.any(axis=1)] = 0
        choices = np.where(moves == views.move("take"), 0, 1)
        return TableCells(rows, self._places[views.raw.top], choices)


class _CoveringDecision(DecisionKind):
    """Where a drawn card goes."""

    name = "covering"

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.title = f"When to cover {'an' if rules.has_private_cards else 'a'} {self._hidden_card}"
        loose = f" and is in no {self._match}" * rules.pairs
        self.note = f"A high card is one of yours that counts {self.guess + 1} or more{loose}."
        self.across = "The card that you drew, before your last turn"
        self.rows = [f"It makes a {self._match}"] + [
            f"{count} {self._hidden}, {any_} high card" for count in _COUNTS for any_ in ("no", "a")
        ]
        self.choices = ["cover", "replace", self._match, "dump"]

    def classify(self, batch: DecisionBatch) -> TableCells:
        """Select each drawn card that could cover an unknown one without ending the hole."""
        views = batch.views
        can_cover = _unknown(views) > (self.rules.ending == "all_up")
        wanted = (views.raw.stage == DRAWN) & can_cover & ~self._is_last_turn(views)
        _, _, views, moves = batch.only(wanted)
        has_high = ((views.mine() > self.guess) & ~views.matched[:, 0]).any(axis=1)
        rows = np.where(
            views.matches.any(axis=1), 0, 1 + 2 * _count_row(_unknown(views)) + has_high
        )
        placed = moves[:, None] == views.moves.index("place A1") + np.arange(len(self.rules.slots))
        outcomes = [placed & views.matches, placed & np.isnan(views.mine()), placed]
        choices = np.select([each.any(axis=1) for each in outcomes], [2, 0, 1], 3)
        return TableCells(rows, self._places[views.raw.hand], choices)


class _EndingDecision(DecisionKind):
    """Whether to end the hole, by an estimate in points that anybody can add up."""

    name, column_name = "going_out", "points"

    def __init__(self, rules: Rules, bands: range, form: str) -> None:
        """Make a column for each band of points, open at both ends, and write them in `form`."""
        super().__init__(rules)
        self.note = f"Count each {self._hidden_card} as {self.guess}."
        step = max(1, round(self._spread * len(rules.slots) / 8))
        self._starts = starts = [band * step for band in bands]
        names = [
            f"{starts[0] - 1:{form}} or less",
            *(f"{a:{form}}" + f" to {b - 1:{form}}" * (step > 1) for a, b in pairwise(starts)),
            f"{starts[-1]:{form}} or more",
        ]
        self.columns = [name.replace("-", "−").replace("+0", "0") for name in names]

    def _column_of(self, points: Indices) -> Indices:
        return np.searchsorted(self._starts, points, side="right")

    def _estimates(self, grids: Codes) -> Indices:
        """Score `grids[..., slot]`, with the guess for each unknown card."""
        kinds, slots, score = (*self.rules.kinds, None), grids.shape[-1], self.rules.scoring.grid
        flat = np.ascontiguousarray(grids).view(f"V{slots}").ravel()
        distinct, back = np.unique(flat, return_inverse=True)
        cards = distinct.view(np.int8).reshape(-1, slots).tolist()
        known = np.array([score([kinds[kind] for kind in grid]) for grid in cards], np.int64)
        unknown = (grids == NONE).sum(axis=-1)
        return np.asarray(known[back].reshape(unknown.shape) + self.guess * unknown)


class _GoingOutDecision(_EndingDecision):
    """Whether to turn up the last card."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules, range(-2, 8), "+d")
        self.title = "When to go out"
        self.across = "Your lead, if the card in your hand covers your last face-down one"
        rival = "Rival" if rules.players == 2 else "Best rival"
        self.rows = [f"{rival} has {count} face down" for count in _COUNTS]
        self.choices = ["go out", "wait"]

    def classify(self, batch: DecisionBatch) -> TableCells:
        """Select each card in hand that could cover the last face-down one."""
        views, rules = batch.views, self.rules
        can_end = ((~views.face_up[:, 0]).sum(axis=1) == 1) & ~self._is_last_turn(views)
        start, holes, views, _ = batch.only(np.isin(views.raw.stage, (DRAWN, TAKEN)) & can_end)
        grids = views.raw.kinds.copy()
        grids[:, 0] = np.where(views.face_up[:, 0], grids[:, 0], views.raw.hand[:, None])
        points = self._estimates(grids)
        rival = np.arange(len(views)), 1 + points[:, 1:].argmin(axis=1)
        # A flip may end the hole too, so it is the turn that counts, and not this move.
        hole = views.hole - start
        is_own_last = (
            holes.turns[hole] <= views.round * rules.players + -views.first % rules.players
        )
        went_out = (holes.ended_by[hole] == views.seat) & is_own_last
        return TableCells(
            _count_row((~views.face_up[rival]).sum(axis=1)),
            self._column_of(points[rival] - points[:, 0]),
            np.where(went_out, 0, 1),
        )


class _CallingDecision(_EndingDecision):
    """Whether to call golf. Where the rivals' cards are secret, only one's own score counts."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules, *((range(-1, 9), "+d") if rules.face_up else (range(10), "d")))
        self.title, self.choices = "When to call golf", ["call", "wait"]
        self.across = "Your lead" if rules.face_up else "Your score"
        spans = (f"Rounds {a}–{b - 1}" if b > a + 1 else f"Round {a}" for a, b in pairwise(_ROUNDS))
        self.rows = [*spans, f"Rounds {_ROUNDS[-1]}+"]

    def classify(self, batch: DecisionBatch) -> TableCells:
        """Select each start of a turn before anybody has called, and any other call."""
        views = batch.views
        asked = (views.raw.stage == TURN) | (batch.moves == views.move("golf"))
        _, _, views, moves = batch.only(asked & (views.ended_by == NONE))
        points = self._estimates(views.raw.kinds[:, : None if self.rules.face_up else 1])
        measure = points[:, 1:].min(axis=1) - points[:, 0] if self.rules.face_up else points[:, 0]
        return TableCells(
            np.searchsorted(_ROUNDS, views.round, side="right") - 1,
            self._column_of(measure),
            np.where(moves == views.move("golf"), 0, 1),
        )


def _decision_kinds(rules: Rules) -> list[DecisionKind]:
    """Return the kinds of decision that these rules have. Nobody ends a hole of fixed rounds."""
    found = [_TakingDecision(rules), _CoveringDecision(rules)]
    if rules.ending != "rounds":
        found.append(
            _CallingDecision(rules) if rules.ending == "call" else _GoingOutDecision(rules)
        )
    return found


def _unknown(views: Views) -> Indices:
    return np.asarray((views.raw.kinds[:, 0] == NONE).sum(axis=1))


def _count_row(counts: Indices) -> Indices:
    return _MOST - np.minimum(counts, _MOST)
