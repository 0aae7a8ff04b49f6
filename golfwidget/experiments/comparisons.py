"""Comparisons on the same deals: `sweep` for variants of the rules, and `tournament` for bots."""

from __future__ import annotations

import inspect
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import combinations, islice, permutations, product
from types import EllipsisType
from typing import TYPE_CHECKING, Any, Final, NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from golfwidget.display.numbers import deck_text, fixed
from golfwidget.engine.arguments import (
    Seed,
    items,
    listed,
    lowercased,
    misspelling_of,
    one_of,
    quoted,
    read_seed,
    refuse_unknown,
    whole_number,
)
from golfwidget.engine.errors import ArgumentError, GolfError
from golfwidget.engine.players import (
    MAX_NAME_LENGTH,
    SETTING_RANGES,
    Bot,
    BotLike,
    Player,
    distinct_names,
    read_bot,
    read_player,
    read_seats,
)
from golfwidget.engine.rule_fields import FIELDS, extra_name
from golfwidget.engine.rules import Rules, refuse_idle_changes, varied
from golfwidget.experiments.measures import OUTCOMES, STATISTICS, centred_net
from golfwidget.experiments.results import (
    DEFAULT_SEATS,
    Report,
    Results,
    SeriesRun,
    deck_words,
    long_table,
    readable,
    run_experiment,
    summary_tables,
)
from golfwidget.experiments.series import HoleSeries, read_rules
from golfwidget.experiments.totals import Estimate, as_columns, combine
from golfwidget.kernel.threads import ExecutorLike

if TYPE_CHECKING:
    import altair as alt

VariantKey: TypeAlias = str | float | Bot | Player | Iterable[Any] | None
"""A variant's label, a mapping of its settings, or their values. A lone value needs no tuple."""

MOST_VARIANTS: Final = 500
MOST_CURVES: Final = 8  # as many as there are colours
MAX_ENTRANTS: Final = 20
_MOST_UNSORTED: Final = 5
STANDINGS: Final = ("net_vs_average", "win", "match_win", "score")
_TABLE_KEYS: Final = {"seats", *inspect.signature(Rules.replace).parameters}


def sweep(
    rules: Rules | Mapping[str, Rules] | None = None,
    seats: Sequence[BotLike] = DEFAULT_SEATS,
    n_holes: int | None = None,
    *,
    vary: Mapping[str, Iterable[Any]] | None = None,
    seed: Seed = None,
    executor: ExecutorLike | None = None,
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
    variants = _variants(rules, read_seats(seats, bots_only=True), vary, read_seed(seed))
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

    def __init__(self, variants: Sequence[Variant], runs: Sequence[SeriesRun]) -> None:
        super().__init__(runs, "holes a variant")
        self._variants = variants
        self._runs = {variant.label: run for variant, run in zip(variants, runs, strict=True)}
        self._results = {label: Results(run) for label, run in self._runs.items()}

    def __getitem__(self, variant: VariantKey) -> Results:
        return self._results[self._label(variant)]

    def __iter__(self) -> Iterator[str]:
        return iter(self._results)

    def __len__(self) -> int:
        return len(self._results)

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row per variant and seat, with a column for each setting that was varied."""
        return self._stack([results.summary for results in self._results.values()])

    @cached_property
    def by_order(self) -> pd.DataFrame:
        """A row per variant and place in the turn order: `order` 1 has the first turn."""
        return self._stack([results.by_order for results in self._results.values()])

    @cached_property
    def by_hole(self) -> pd.DataFrame:
        """A row per variant, hole and seat."""
        return self._labelled(*long_table(list(self._runs.values()), "hole"))

    @cached_property
    def by_match(self) -> pd.DataFrame:
        """A row per variant, match and seat."""
        return self._labelled(*long_table(list(self._runs.values()), "match"))

    def compare(
        self, a: VariantKey, b: VariantKey, *, seat: int | None = None, order: int | None = None
    ) -> pd.DataFrame:
        """Variant `a` minus variant `b`, a row per statistic, with margins paired hole by hole.

        The statistics are seat 0's, unless another `seat` is given, or a place in the turn `order`
        (1 for whoever has the first turn). The first two columns have the variants' labels, and
        `clear` says that a difference exceeds its margin.
        """
        labels = self._label(a), self._label(b)
        rows = {}
        for statistic, pair in self._estimates(labels, OUTCOMES, seat, order).items():
            change, margin, *_ = combine(pair, [1, -1])
            rows[statistic] = (pair[0].value, pair[1].value, change, margin, abs(change) > margin)
        own = ("difference", "margin", "clear")  # A variant could be called one of these.
        columns = pd.Index([*distinct_names([*labels, *own])[:2], *own], name="statistic")
        return pd.DataFrame(list(rows.values()), index=list(rows), columns=columns)

    def chart(
        self,
        *statistics: str,
        seat: int | None = None,
        order: int | None = None,
        baseline: VariantKey | EllipsisType = ...,
    ) -> alt.TopLevelMixin:
        """Draw the variants side by side: a panel per statistic, by default score, net and win.

        Each margin is that of the variant's difference from `baseline`, as in `compare`. The
        baseline is the first variant unless you give another. The statistics are seat 0's, unless
        another `seat` or a place in the turn `order` is given. Where only a bot's settings vary,
        they are curves of net and win, and the baseline is the best setting.
        """
        from golfwidget.experiments import charts

        axes, most = self._curve_settings(), max(len(v.series.players) for v in self._variants)
        usual = [centred_net(most), "win"]
        if not axes:
            usual.insert(most > 2, "score")
        names = [one_of("The statistic", each, OUTCOMES) for each in statistics or usual]
        estimates = self._estimates(list(self), names, seat, order)
        base = None if baseline is ... else list(self).index(self._label(baseline))
        player = _read_place(seat, order, most)
        who = self._who(player) if order is None else f"whoever goes {charts.PLACES[player]}"
        if axes:
            settings = self.summary.loc[self.summary["seat"] == 0, ["variant", *axes]]
            return charts.settings_chart(estimates, settings, base, who, self._caption)
        # Adding a player can add a deck, which the reader should see beside the rule.
        decks = [deck_words([variant.series.rules]) for variant in self._variants]
        tell_decks = len(set(decks)) > 1 and "decks" not in self._variants[0].settings
        pairs = zip(self._variants, decks, strict=True)
        labels = distinct_names([v.in_words() + f" ({deck})" * tell_decks for v, deck in pairs])
        # The steps of a single number are in order already.
        is_scale = all(re.fullmatch(r"\w+=-?\d+", label) for label in self)
        sort = len(self) > _MOST_UNSORTED and not is_scale
        return charts.variants_chart(estimates, labels, base or 0, who, self._caption, sort=sort)

    def _estimates(
        self, labels: Sequence[str], statistics: Sequence[str], seat: object, order: object
    ) -> dict[str, list[Estimate]]:
        """By statistic, return one player's estimate in each of these variants."""
        runs = [self._runs[label] for label in labels]
        player = _read_place(seat, order, min(run.rules.players for run in runs))
        found = [run.estimates(statistics, player, in_turn_order=order is not None) for run in runs]
        return {name: [each[name] for each in found] for name in statistics}

    def _who(self, seat: int) -> str:
        """Name a seat's player, and the rivals too if they are the same in every variant."""
        tables = [list(results.bots) for results in self._results.values()]
        own = {table.pop(seat) for table in tables}
        rivals = {listed(dict.fromkeys(table), "and") for table in tables}
        # A bot's settings follow its name, in brackets.
        name, *others = own if len(own) == 1 else {bot.partition("(")[0] for bot in own}
        if others:
            return f"player {seat + 1} of each line-up"
        against = "itself" if own == rivals else min(rivals)
        return f"{name} against {against}" if len(rivals) == 1 else name

    def _curve_settings(self) -> list[str]:
        """Return the bot's settings to draw curves by: one for the x axis, and any for colour."""
        first, table = self._variants[0], self.summary
        if first.name is not None or any(f"{key} setting" in table for key in first.settings):
            return []
        counts = {key: table[key].astype(str).nunique() for key in first.settings}
        keys = sorted((key for key in counts if counts[key] > 1), key=lambda key: -counts[key])
        if len(keys) not in (1, 2) or _TABLE_KEYS & set(keys):
            return []
        fits = table[keys[0]].dtype.kind in "if" and counts[keys[0]] > 2
        return keys if fits and all(counts[key] <= MOST_CURVES for key in keys[1:]) else []

    def _label(self, key: object) -> str:
        if isinstance(key, str) and key in self._results:
            return key
        matches = [variant.label for variant in self._variants if variant.is_named_by(key)]
        if len(matches) == 1:
            return matches[0]
        problem = "fits several variants" if matches else "is not a variant of this study"
        choices = ", ".join(map(repr, matches or self._results))
        raise ArgumentError(f"{key!r} {problem}. Choose from {choices}.")

    def _stack(self, parts: Sequence[pd.DataFrame]) -> pd.DataFrame:
        return self._labelled(pd.concat(parts, ignore_index=True), [len(part) for part in parts])

    def _labelled(self, table: pd.DataFrame, rows: Sequence[int]) -> pd.DataFrame:
        """Put each variant's label and settings before its `rows` of a table."""
        labels = pd.concat(
            pd.DataFrame({"variant": [variant.label]}).assign(**variant.cells())
            for variant in self._variants
        )
        for place, name in enumerate(labels):
            column = f"{name} setting" if name in table else str(name)  # A bot's may be "score".
            table.insert(place, column, labels[name].array.repeat(np.array(rows)))
        return table

    def _tables(self) -> list[pd.DataFrame]:
        return summary_tables(self.summary, "variant")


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

    def in_words(self) -> str:
        """Describe the variant for a chart, with a line for its name and for each setting."""
        lines = (
            rule_words(self.series.rules, key, value)
            if key in _TABLE_KEYS - {"seats"}
            else _label(None, {key: value})
            for key, value in self.settings.items()
        )
        return "\n".join(filter(None, [self.name, *lines]))

    def is_named_by(self, key: object) -> bool:
        """Whether `key` is this variant's label, its settings, or just their values."""
        if isinstance(key, Mapping) and key and key.keys() <= self.settings.keys():
            return all(_written(key[field]) == _written(self.settings[field]) for field in key)
        values = [*([] if self.name is None else [self.name]), *self.settings.values()]
        if _written(key) in {self.label, _written(values)}:
            return True
        return len(values) == 1 and _written(key) == _written(values[0])


def _variants(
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
    total = len(named) * math.prod(map(len, choices.values()))
    if total > MOST_VARIANTS:
        raise ArgumentError(f"A sweep takes at most {MOST_VARIANTS} variants. Vary fewer values.")

    cases, refusals = [], defaultdict(list)
    for name, values in product(named, product(*choices.values())):
        settings = dict(zip(choices, values, strict=True))
        try:
            cases.append((name, settings, _series(named[name], players, settings, seed)))
        except GolfError as error:
            refusals[str(error)].append(_label(name, settings))
    if refusals:
        lines = [f"- {'; '.join(labels)}: {reason}" for reason, labels in refusals.items()]
        heading = f"Nothing was played. Refused: {total - len(cases)} of {total} variants."
        raise ArgumentError("\n".join([heading, *lines]))
    refuse_idle_changes((read_rules(named[name], len(s.players)), s.rules) for name, _, s in cases)
    labels = distinct_names([_label(name, settings, s.rules.cards) for name, settings, s in cases])
    return [Variant(label, *case) for label, case in zip(labels, cases, strict=True)]


def _choices(vary: object) -> dict[str, list[object]]:
    if not isinstance(vary, Mapping):
        raise ArgumentError(f'vary must be like {{"columns": [2, 3]}}, not {quoted(vary)}.')
    choices = {}
    for field, values in vary.items():
        is_list = isinstance(values, Iterable) and not isinstance(values, str | Mapping)
        choices[str(field)] = list(islice(values, MOST_VARIANTS + 1)) if is_list else []
        if not choices[str(field)]:
            raise ArgumentError(f"vary needs a list of values for {field!r}, not {quoted(values)}.")
    return choices


def _series(
    base: Rules | None, players: Sequence[Player], settings: Mapping[str, Any], seed: int
) -> HoleSeries:
    changes = dict(settings)
    if "seats" in changes:
        players = read_seats(changes.pop("seats"), bots_only=True)
    tuning = {key: changes.pop(key) for key in list(changes) if _is_setting(key, players[0])}
    series = HoleSeries.seated(varied(read_rules(base, len(players)), changes), players, seed)
    first, *others = series.players
    return replace(series, players=(_tuned(first, tuning), *others)) if tuning else series


def _label(
    name: str | None, settings: Mapping[str, object], deck: Mapping[int, int] | None = None
) -> str:
    if deck and "cards" in settings:
        settings = {**settings, "cards": f"({deck_text(deck)})"}
    parts = [
        _written(value, between=" vs ").removeprefix("[").removesuffix("]")
        if field == "seats"
        else f"{field}={_written(value)}"
        for field, value in settings.items()
    ]
    return ", ".join(parts if name is None else [name, *parts])


def rule_words(rules: Rules, field: str, given: object) -> str:
    """Say how a keyword of `Rules` is set, in the words of the New game form.

    >>> rule_words(Rules(values={"red kings": -2}), "values", None)
    'Card values: red kings −2'
    """
    if field == "forced_flip":
        return "Forced flip" if rules.forced_flip else "No forced flip"
    if field == "modifier":
        return f"{lowercased(str(given)).capitalize()} count −2" if given else "The usual cards"
    if field == "cards":
        deck = deck_text(rules.cards) if rules.cards else "ordinary"
        return "Cards: " + re.sub("(?<!,) ", "\u00a0", deck)  # A line may break only at a comma.
    rule, value = FIELDS[field], getattr(rules, field)
    if isinstance(value, bool):
        parts = ["yes" if value else "no"]
    elif isinstance(value, Mapping):
        parts = [f"{key} {fixed(points, 0)}" for key, points in value.items()]
    elif callable(value):
        parts = [extra_name(value)]
    else:
        choices = {key: words.lower() for key, words in getattr(rule, "choices", {}).items()}
        values = value if isinstance(value, tuple) else [value]
        parts = [choices.get(each, str(each)) for each in values if each is not None]
    blank = "standard" if field == "values" else getattr(rule, "blank", "none")
    return f"{rule.label}: {', '.join(parts) or blank}"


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


def _is_setting(key: str, player: Player) -> bool:
    """Whether a key of `vary`, even a misspelt one, is meant for a bot and not for the rules."""
    if key in _TABLE_KEYS:
        return False
    own = [*SETTING_RANGES, *_settings(player)]
    return misspelling_of(key, [*own, *_TABLE_KEYS]) in own


def _tuned(player: Player, settings: Mapping[str, object]) -> Player:
    """Return the player with these settings. A label that the user chose is kept."""
    if player.built_in:
        return player.with_settings(settings)
    assert player.bot, "only bots play in experiments"
    refuse_unknown(f"The bot {player.label}", settings, _settings(player))
    tuned = read_bot(partial(player.bot, **settings))
    return tuned if player.label == read_bot(player.bot).label else Player(player.label, tuned)


def _settings(player: Player) -> list[str]:
    """Return the names of a built-in bot's settings, or of a function's keywords."""
    if player.built_in:
        return list(player.defaults)
    function: Any = getattr(player.bot, "function", player.bot) if player.is_batch else player.bot
    try:
        keywords = list(inspect.signature(function).parameters.values())[1:]
    except ValueError:  # Some of Python's own callables have no signature.
        return []
    named = (inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.KEYWORD_ONLY)
    return [each.name for each in keywords if each.kind in named and each.name != "rng"]


def tournament(
    rules: Rules | None = None,
    bots: Sequence[BotLike] | Mapping[str, BotLike] = ("easy", "house", "math"),
    n_holes: int | None = None,
    *,
    seed: Seed = None,
    executor: ExecutorLike | None = None,
    progress: bool = True,
) -> Tournament:
    """Play a round robin of `n_holes` a pairing.

    `bots` is a list, or a mapping that gives them names. With more than two players, each bot in
    turn sits alone at a table full of each other one. The other arguments are those of `simulate`.

    >>> tournament(bots=["random", "house"], n_holes=200, seed=1).standings["bot"].tolist()
    ['house', 'random']
    """
    game = read_rules(rules)
    entrants = _read_entrants(bots)
    shared_seed = read_seed(seed)
    # With two players, one series gives both bots' results.
    pairings = combinations(entrants, 2) if game.players == 2 else permutations(entrants, 2)
    all_series = [HoleSeries.seated(game, pairing, shared_seed) for pairing in pairings]
    return run_experiment(
        all_series, Tournament, n_holes=n_holes, executor=executor, progress=progress
    )


class Tournament(Report):
    """What `tournament` found.

    Attributes:
        rules: The rules that were played.
        n_holes: The number of holes played in each pairing.
        seed: The seed that repeats the tournament, also where none was given.
    """

    def __init__(self, runs: Sequence[SeriesRun]) -> None:
        super().__init__(runs, "holes a pairing")
        self.rules = runs[0].rules
        # By bot, opponent and statistic.
        self._records: dict[str, dict[str, dict[str, Estimate]]] = {}
        for run in runs:
            for seat in range(2 if self.rules.players == 2 else 1):
                bot, opponent = run.series.names[seat], run.series.names[1 - seat]
                self._records.setdefault(bot, {})[opponent] = run.estimates(OUTCOMES, seat)

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row per bot and opponent, with the bot's statistics."""
        return pd.DataFrame(
            {"bot": bot, "opponent": opponent, **as_columns(record)}
            for bot, records in self._records.items()
            for opponent, record in records.items()
        )

    @cached_property
    def standings(self) -> pd.DataFrame:
        """A row per bot with its mean over all opponents, the lowest `net_vs_average` first."""
        rows = []
        for bot, records in self._records.items():
            means = {name: _mean(name, records.values()) for name in OUTCOMES}
            rows.append({"bot": bot, **as_columns(means)})
        return pd.DataFrame(rows).sort_values("net_vs_average", kind="stable", ignore_index=True)

    def chart(self, statistic: str | None = None) -> alt.TopLevelMixin:
        """Draw the table of the round robin, the strongest bot first.

        It shows `"net"` for two players and `"net_vs_average"` for more, unless one of those,
        `"score"`, `"win"` or `"match_win"` is asked for.
        """
        from golfwidget.experiments.charts import round_robin_chart

        statistic = statistic or centred_net(self.rules.players)
        statistic = one_of("The statistic", statistic, ["net", *STANDINGS])
        ranking = self.standings["bot"].tolist()
        return round_robin_chart(self.summary, ranking, statistic, self._caption)

    def _tables(self) -> list[pd.DataFrame]:
        return [readable(self.standings, ["bot"], STANDINGS)]


def _read_entrants(bots: Sequence[BotLike] | Mapping[str, BotLike]) -> list[Player]:
    """Return a tournament's players, each under a label of its own."""
    given: list[Any] = list(bots.values()) if isinstance(bots, Mapping) else items("bots", bots)
    if not 2 <= len(given) <= MAX_ENTRANTS:
        raise ArgumentError(f"A tournament needs 2 to {MAX_ENTRANTS} bots, not {len(given)}.")
    keys = players = list(map(read_bot, given))
    if isinstance(bots, Mapping):
        keys = [read_player(key if callable(key) else str(key)) for key in bots]
    labels = [key.label for key in keys]
    room = MAX_NAME_LENGTH - len(" 20")  # A name that repeats is given a number.
    labels = [label[:room] if labels.count(label) > 1 else label for label in labels]
    return list(map(Player, distinct_names(labels), players))


def _mean(statistic: str, records: Iterable[Mapping[str, Estimate]]) -> Estimate:
    estimates = [record[statistic] for record in records]
    if len(estimates) == 1:
        return estimates[0]
    mean = combine(estimates, [1 / len(estimates)] * len(estimates))
    is_rate = STATISTICS[statistic].unit == "rate"
    return mean._replace(margin=min(mean.margin, 1.0)) if is_rate else mean
