"""`sweep`: variants of the rules, or of the bots, side by side on the same deals."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice, product
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd

from golfwidget.engine.arguments import read_seed, shown, whole_number
from golfwidget.engine.errors import ArgumentError, GolfError
from golfwidget.engine.players import Player, read_player
from golfwidget.engine.rules import Rules
from golfwidget.experiments.experiment import (
    DEFAULT_SEATS,
    HEADLINE_FIGURES,
    Entrant,
    Played,
    Report,
    caption,
    read_rules,
    read_seats,
    readable,
    run_experiment,
    unique,
)
from golfwidget.experiments.figures import OUTCOMES, read_figure
from golfwidget.experiments.ledger import combine
from golfwidget.experiments.results import Results, hole_rows, hole_table
from golfwidget.experiments.series import HoleSeries
from golfwidget.experiments.tuning import is_setting, tuned

if TYPE_CHECKING:
    import altair as alt

MOST_VARIANTS = 500
MOST_CURVES = 8  # as many as there are colours


def sweep(
    rules: Rules | Mapping[str, Rules] | None = None,
    seats: Sequence[Entrant] = DEFAULT_SEATS,
    n_holes: int | None = None,
    *,
    vary: Mapping[str, Iterable[Any]] | None = None,
    seed: int | str | None = None,
    executor: object = None,
    progress: bool = True,
) -> Study:
    """Simulate several variants from one seed, so that they share deals where they can.

    `rules` is the game to start from, or several by name. `vary` lists values to try for keywords
    of `Rules`, for `"seats"`, or for the settings of the bot in seat 0, such as `house`'s `guess`
    or a keyword of your function. Every combination is checked, and then played for `n_holes`. The
    other arguments are those of `simulate`.

    >>> study = sweep(vary={"columns": [2, 4]}, n_holes=200, seed=1)
    >>> list(study)
    ['columns=2', 'columns=4']
    >>> turns = study.compare(4, 2).loc["turns"]
    >>> bool(turns.difference > turns.margin)
    True
    """
    variants = _spell_out(rules, read_seats(seats), vary, read_seed(seed))
    return run_experiment(
        [variant.series for variant in variants],
        lambda runs: Study(variants, runs),
        n_holes=n_holes,
        executor=executor,
        progress=progress,
    )


class Study(Report):
    """What `sweep` found. `study[variant]` is one variant's `Results`; iterating gives the labels.

    A variant is picked by its label (`"modifier=twos, players=4"`), by its settings
    (`{"modifier": "twos", "players": 4}`) or by their values (`("twos", 4)`).

    Attributes:
        n_holes: The number of holes played in each variant.
        seed: The seed that repeats the sweep, also where none was given.
    """

    def __init__(self, variants: Sequence[Variant], runs: Sequence[Played]) -> None:
        self._variants = variants
        self._runs = {variant.label: run for variant, run in zip(variants, runs, strict=True)}
        self._results = {label: Results(run) for label, run in self._runs.items()}
        self.n_holes = runs[0].ledger.holes.count
        self.seed = runs[0].series.seed

    def __getitem__(self, variant: object) -> Results:
        return self._results[self._label(variant)]

    def __iter__(self) -> Iterator[str]:
        return iter(self._results)

    def __len__(self) -> int:
        return len(self._results)

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row per variant and seat, with a column for each setting that was varied."""
        return self._stack(results.summary for results in self._results.values())

    @cached_property
    def by_order(self) -> pd.DataFrame:
        """A row per variant and place in the turn order: `order` 1 has the first turn."""
        return self._stack(results.by_order for results in self._results.values())

    @cached_property
    def by_hole(self) -> pd.DataFrame:
        """A row per variant, hole and seat."""
        runs = list(self._runs.values())
        return self._labelled(hole_table(runs), [hole_rows(run) for run in runs])

    def compare(
        self, a: object, b: object, *, seat: int | None = None, order: int | None = None
    ) -> pd.DataFrame:
        """Variant `a` minus variant `b`, a row per figure, with margins paired hole by hole.

        The figures are seat 0's, unless another `seat` is given, or a place in the turn `order`
        (1 for whoever has the first turn). `clear` says that a difference exceeds its margin.
        """
        labels = self._label(a), self._label(b)
        ledgers = [self._runs[label].ledger for label in labels]
        player = _read_place(seat, order, min(ledger.rules.players for ledger in ledgers))
        rows = {}
        for figure in OUTCOMES:
            pair = [t.estimate(figure, player, in_turn_order=order is not None) for t in ledgers]
            difference = combine(pair, [1, -1])
            margin = difference.margin
            clear = abs(difference.value) > margin
            rows[figure] = (pair[0].value, pair[1].value, difference.value, margin, clear)
        columns = pd.Index(["a", "b", "difference", "margin", "clear"], name="figure")
        return pd.DataFrame(list(rows.values()), index=list(rows), columns=columns)

    def chart(
        self, *figures: str, seat: int | None = None, order: int | None = None
    ) -> alt.TopLevelMixin:
        """Draw the variants side by side: a panel per figure, by default score, net and win.

        The figures are seat 0's, unless another `seat` or a place in the turn `order` is given.
        Where only a bot's settings vary, they are curves of net and win, with the best marked.
        """
        from golfwidget.experiments.charts import curves_chart, variants_chart

        figures = tuple(read_figure(figure, OUTCOMES) for figure in figures)
        fewest = min(results.rules.players for results in self._results.values())
        player = _read_place(seat, order, fewest)
        if order is None:
            rows = self.summary[self.summary["seat"] == player]
            bots = rows["bot"].unique()
            who = f"{bots[0]} in seat {player}" if len(bots) == 1 else f"Seat {player}"
        else:
            order = player + 1
            rows = self.by_order[self.by_order["order"] == order]
            who = "The first player" if order == 1 else f"Player {order} in the turn order"
        if axes := self._axes():
            name = rows["bot"].iloc[0].partition("(")[0]
            who = f"{name} in seat {player}" if order is None else who
            return curves_chart(rows, axes, figures or ("net", "win"), who, self._caption())
        return variants_chart(rows, figures or ("score", "net", "win"), who, self._caption())

    def _axes(self) -> list[str]:
        """The bot's settings that make curves: one along them, and any that tells them apart."""
        first, table = self._variants[0], self.summary
        counts = {key: table[key].astype(str).nunique() for key in first.settings}
        varied = sorted((key for key in counts if counts[key] > 1), key=lambda key: -counts[key])
        is_tuning = all(is_setting(key, first.series.players[0]) for key in varied)
        if first.name is not None or not is_tuning or len(varied) not in (1, 2):
            return []
        if any(f"{key} setting" in table for key in varied):
            return []
        fits = table[varied[0]].dtype.kind in "if" and counts[varied[0]] > 2
        return varied if fits and all(counts[key] <= MOST_CURVES for key in varied[1:]) else []

    def _label(self, key: object) -> str:
        if isinstance(key, str) and key in self._results:
            return key
        matches = [variant.label for variant in self._variants if variant.answers_to(key)]
        if len(matches) == 1:
            return matches[0]
        problem = "fits several variants" if matches else "is not a variant of this study"
        choices = ", ".join(map(repr, matches or self._results))
        raise ArgumentError(f"{key!r} {problem}. Choose from {choices}.")

    def _stack(self, frames: Iterable[pd.DataFrame]) -> pd.DataFrame:
        parts = list(frames)
        return self._labelled(pd.concat(parts, ignore_index=True), [len(part) for part in parts])

    def _labelled(self, table: pd.DataFrame, rows: Sequence[int]) -> pd.DataFrame:
        """Begin a table, of which each variant has so many rows, with its label and settings."""
        labels = pd.concat(
            pd.DataFrame({"variant": [variant.label]}).assign(**variant.cells())
            for variant in self._variants
        )
        for place, name in enumerate(labels):
            column = f"{name} setting" if name in table else str(name)  # A bot's may be "score".
            table.insert(place, column, labels[name].array.repeat(np.array(rows)))
        return table

    def _caption(self) -> str:
        return caption(f"{self.n_holes:,} holes a variant", self._runs.values())

    def _readable(self) -> pd.DataFrame:
        return readable(self.summary, ["variant", "seat", "bot"], HEADLINE_FIGURES)


class Variant(NamedTuple):
    """One row of a sweep."""

    label: str
    name: str | None  # Of its rules, where they were given by name.
    settings: Mapping[str, object]  # Its value for each key of `vary`.
    series: HoleSeries

    def cells(self) -> dict[str, Any]:
        """The settings as they go into a DataFrame: a list, a mapping or a bot becomes text."""
        return {
            field: _written(value)
            if isinstance(value, Iterable | Player) or callable(value)
            else value
            for field, value in self.settings.items()
        }

    def answers_to(self, key: object) -> bool:
        """Whether `key` is this variant's label, its settings, or just their values."""
        if isinstance(key, Mapping) and key and key.keys() <= self.settings.keys():
            return all(_written(key[field]) == _written(self.settings[field]) for field in key)
        values = [*([] if self.name is None else [self.name]), *self.settings.values()]
        if _written(key) in {self.label, _written(values)}:
            return True
        return len(values) == 1 and _written(key) == _written(values[0])


def _spell_out(
    rules: Rules | Mapping[str, Rules] | None,
    players: Sequence[Player],
    vary: Mapping[str, Iterable[Any]] | None,
    seed: int,
) -> list[Variant]:
    """Every combination of the named rules and the varied settings."""
    named: dict[str | None, Rules | None] = (
        {str(name): each for name, each in rules.items()}
        if isinstance(rules, Mapping)
        else {None: rules}
    )
    choices = _choices({} if vary is None else vary)
    if not named or (None in named and not choices):
        raise ArgumentError(
            'A sweep needs something to compare: vary={"columns": [2, 3]}, or rules by name, as in '
            '{"ours": rules, "usual": Rules.card_golf()}.'
        )
    count = len(named) * math.prod(map(len, choices.values()))
    if count > MOST_VARIANTS:
        raise ArgumentError(f"A sweep takes at most {MOST_VARIANTS} variants. Vary fewer values.")

    variants: dict[str, Variant] = {}
    refusals: dict[str, list[str]] = {}
    for name, values in product(named, product(*choices.values())):
        settings = dict(zip(choices, values, strict=True))
        label = _label(name, settings, repeats_of=variants)
        try:
            variants[label] = Variant(
                label, name, settings, _series(named[name], players, settings, seed)
            )
        except GolfError as error:
            refusals.setdefault(str(error), []).append(label)
    if refusals:
        lines = [f"- {'; '.join(labels)}: {reason}" for reason, labels in refusals.items()]
        heading = f"Nothing was played. Refused: {count - len(variants)} of {count} variants."
        raise ArgumentError("\n".join([heading, *lines]))
    return list(variants.values())


def _choices(vary: object) -> dict[str, list[object]]:
    if not isinstance(vary, Mapping):
        raise ArgumentError(f'vary must be like {{"columns": [2, 3]}}, not {shown(vary)}.')
    choices = {}
    for field, values in vary.items():
        is_list = isinstance(values, Iterable) and not isinstance(values, str | Mapping)
        choices[str(field)] = list(islice(values, MOST_VARIANTS + 1)) if is_list else []
        if not choices[str(field)]:
            raise ArgumentError(f"vary needs a list of values for {field!r}, not {shown(values)}.")
    return choices


def _series(
    base: Rules | None, players: Sequence[Player], settings: Mapping[str, Any], seed: int
) -> HoleSeries:
    changes = dict(settings)
    if "seats" in changes:
        players = read_seats(changes.pop("seats"))
    tuning = {key: changes.pop(key) for key in list(changes) if is_setting(key, players[0])}
    series = HoleSeries.seated(read_rules(base, len(players)).replace(**changes), players, seed)
    first, *others = series.players
    return replace(series, players=(tuned(first, tuning), *others)) if tuning else series


def _label(
    name: str | None, settings: Mapping[str, object], repeats_of: Mapping[str, Variant]
) -> str:
    parts = [
        _written(value, between=" vs ").removeprefix("[").removesuffix("]")
        if field == "seats"
        else f"{field}={_written(value)}"
        for field, value in settings.items()
    ]
    label = ", ".join(parts if name is None else [name, *parts])
    return unique(label, repeats_of)


def _written(value: object, between: str = ", ") -> str:
    if callable(value) or isinstance(value, Player):
        return read_player(value).label
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key}: {item}" for key, item in value.items()) + "}"
    if isinstance(value, Iterable) and not isinstance(value, str):
        return "[" + between.join(map(_written, value)) + "]"
    return str(value)


def _read_place(seat: object, order: object, players: int) -> int:
    """Return the seat, or the place in the turn order counted from 0; by default seat 0."""
    if order is None:
        return 0 if seat is None else whole_number("seat", seat, 0, players - 1)
    if seat is not None:
        raise ArgumentError("Give seat or order, not both: the first turn moves between seats.")
    return whole_number("order", order, 1, players) - 1
