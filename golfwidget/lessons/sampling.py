"""The deck that experiments deal from, their trials, and the running estimates that those give."""

from __future__ import annotations

import ast
import inspect
import linecache
import textwrap
import traceback
from array import array
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from math import inf, isfinite, nan
from numbers import Real
from random import Random
from types import FunctionType
from typing import Any, Final, NamedTuple, TypeAlias

import numpy as np

from golfwidget.display.numbers import rate_margin, sample_margin
from golfwidget.engine.arguments import Seed, listed, read_seed, shown, whole_number
from golfwidget.engine.cards import Card, CardsLike, read_pile
from golfwidget.engine.errors import ArgumentError, GolfError
from golfwidget.engine.position import Position
from golfwidget.engine.rules import Rules

DeckSource: TypeAlias = "Rules | Position | CardsLike | None"
Trial: TypeAlias = Callable[["Deck"], object]
"""Deals from a deck, and returns True or False, a number, a dict of those, or None to not count."""

UNNAMED: Final = ""
"""The name of the result of a trial that has only one."""
MOST_KEPT: Final = 200_000
"""How many of the first results are kept for histograms."""

_MOST_RESULTS: Final = 6
_FEWEST_FOR_A_MARGIN: Final = 10
_GROWTH: Final = 1.04  # A few hundred points are enough to draw millions of trials on a log scale.
_FILL_IN: Final = "Your turn: replace the ... in {}, and run the cell again."
_NO_RETURN: Final = "Your turn: {} returns nothing yet. End it with return, and run the cell again."


class Deck:
    """Shuffled cards: the usual 52, those of some rules, a position's unseen ones, or a list.

    >>> deck = Deck("K Q 7", seed=1)
    >>> sorted(card.rank for card in deck.deal(3)), len(deck)
    (['7', 'K', 'Q'], 0)

    Attributes:
        cards: every card, dealt or not.
        random: the deck's `random.Random`, for chance that needs no cards.
    """

    def __init__(self, cards: DeckSource = None, seed: Seed = None) -> None:
        self.cards = _read_cards(cards)
        self.random = Random(read_seed(seed))
        self._order = list(self.cards)
        self._left = len(self.cards)

    def deal(self, count: int) -> list[Card]:
        """Deal cards, which stay out of the deck until it is shuffled."""
        if type(count) is not int or not 0 <= count <= self._left:
            count = whole_number("The number of cards to deal", count, 0, self._left)
        order, hand = self._order, []
        # Shuffling only the cards that are dealt is what makes 10,000 trials quick.
        for last in range(self._left - 1, self._left - 1 - count, -1):
            pick = self.random.randrange(last + 1)
            order[pick], order[last] = order[last], order[pick]
            hand.append(order[last])
        self._left -= count
        return hand

    def draw(self) -> Card:
        """Deal one card."""
        if not self._left:
            raise ArgumentError("The deck is empty. Put the cards back with deck.shuffle().")
        return self.deal(1)[0]

    def shuffle(self) -> None:
        """Put every card back."""
        self._left = len(self.cards)

    def __len__(self) -> int:
        return self._left

    def __repr__(self) -> str:
        return f"<Deck: {self._left} of {len(self.cards)} cards left>"


def _unseen_cards(position: Position) -> list[Card]:
    """List the cards that a position's viewer has not seen. A typed K stands for any one king."""
    cards = list(position.rules.deck)
    for known in sorted(position.known_cards(), key=lambda card: card.suit is None):
        same_rank = (card for card in cards if card.rank == known.rank)
        cards.remove(known if known.suit else next(same_rank))
    return cards


def _read_cards(source: DeckSource) -> tuple[Card, ...]:
    if source is None:
        return Rules.classic().deck
    if isinstance(source, Rules):
        return source.deck
    return tuple(_unseen_cards(source)) if isinstance(source, Position) else read_pile(source)


class RunningEstimate(NamedTuple):
    """An estimate and its 95% margin, which is NaN while it is too early to tell."""

    trials: int
    estimate: float
    margin: float


class RunningMean:
    """The running mean of one result, and the path that it has taken."""

    def __init__(self) -> None:
        self.is_rate = True
        self._has_booleans = False
        self.kept = array("d")
        self._count = 0
        self._mean = 0.0
        self._squares = 0.0
        self._lowest, self._highest = inf, -inf
        self._path: list[RunningEstimate] = []

    def add(self, result: bool | float) -> None:
        """Count one result, by Welford's method, which large sums do not upset."""
        self.is_rate &= isinstance(result, bool)
        self._has_booleans |= isinstance(result, bool)
        self._count += 1
        if self._count <= MOST_KEPT:
            self.kept.append(result)
        self._lowest, self._highest = min(self._lowest, result), max(self._highest, result)
        step = result - self._mean
        self._mean += step / self._count
        self._squares += step * (result - self._mean)
        if not self._path or self._count >= self._path[-1].trials * _GROWTH:
            self._path.append(self.latest)

    @property
    def is_mixed(self) -> bool:
        """Whether some results were True or False, and others were numbers that no chance is."""
        return self._has_booleans and (self._lowest < 0 or self._highest > 1)

    @property
    def latest(self) -> RunningEstimate:
        """The estimate from every trial so far."""
        count, mean = self._count, self._mean
        if self.is_rate:
            return RunningEstimate(count, mean, float(rate_margin(mean, count)))
        if count < _FEWEST_FOR_A_MARGIN or self._lowest == self._highest:
            return RunningEstimate(count, mean, nan)
        # The furthest result so far is the only guide to how far a rare one could be.
        jump = max(mean - self._lowest, self._highest - mean)
        return RunningEstimate(
            count, mean, float(sample_margin(self._squares / (count - 1), count, jump))
        )

    @property
    def path(self) -> list[RunningEstimate]:
        """The estimate at ever wider steps, and as it stands."""
        return [point for point in self._path if point.trials < self._count] + [self.latest]


class _WatchedDeck(Deck):
    """Remembers what one trial dealt, so that the page can show it."""

    hands: list[list[Card]]

    def deal(self, count: int) -> list[Card]:
        self.hands.append(super().deal(count))
        return self.hands[-1].copy()


class Sample:
    """The trials so far. Memory stops growing after `MOST_KEPT` of them."""

    def __init__(self, trial: Trial, cards: DeckSource, seed: Seed) -> None:
        self.trial, self.cards = trial, cards
        self.restart(seed)

    def restart(self, seed: Seed) -> None:
        """Forget every trial. The same seed deals the same trials, which is how they are saved."""
        self.seed = read_seed(seed)
        self.deck = _WatchedDeck(self.cards, self.seed)
        self.series: dict[str, RunningMean] = {}
        self.counted = self.skipped = 0
        self.last_hands: list[list[Card]] = []
        self.last_results: dict[str, bool | float] = {}

    @property
    def is_rate(self) -> bool:
        """Whether there are results, and all have been True or False."""
        return bool(self.series) and all(one.is_rate for one in self.series.values())

    def run_one(self) -> None:
        """Run a trial on a freshly shuffled deck. One that fails changes no estimate."""
        self.deck.shuffle()
        self.deck.hands = []
        results = _read_results(self.trial(self.deck))
        if results and self.series and results.keys() != self.series.keys():
            names = listed(repr(name) if name else "a single result" for name in self.series)
            raise ArgumentError(f"Every trial must return the same results as the first: {names}.")
        for name, result in results.items():
            if name not in self.series:
                self.series[name] = RunningMean()
            self.series[name].add(result)
        self.counted += bool(results)
        self.skipped += not results
        self.last_hands, self.last_results = self.deck.hands, results


def _read_results(returned: object) -> dict[str, bool | float]:
    if returned is None:
        return {}
    if not isinstance(returned, Mapping):
        return {UNNAMED: _read_result(returned)}
    if not 0 < len(returned) <= _MOST_RESULTS:
        raise ArgumentError(
            f"A trial's dict holds 1 to {_MOST_RESULTS} results, not {len(returned)}."
        )
    return {str(name): _read_result(result) for name, result in returned.items()}


def _read_result(result: object) -> bool | float:
    if isinstance(result, bool | np.bool_):
        return bool(result)
    if isinstance(result, Real) and isfinite(result):
        return float(result)
    if result is ...:
        raise UnfinishedError(_FILL_IN.format("the trial"))
    raise ArgumentError(
        f"A trial must return True, False, a number, a dict of those or None, not {shown(result)}."
    )


# Telling a student that their trial is unfinished, or has failed


class UnfinishedError(ArgumentError):
    """A trial returned the three dots that stand for the student's work."""


def check_function(name: str, function: Any, *arguments: str) -> None:  # noqa: ANN401
    """Refuse anything but a function that takes these arguments."""
    try:
        with suppress(ValueError):  # Some built-in functions do not say what they take.
            inspect.signature(function).bind(*arguments)
    except TypeError:
        raise ArgumentError(
            f"{name} must be a function, such as lambda {', '.join(arguments)}: ..., not "
            f"{shown(function)}. If it has a name, pass that without brackets."
        ) from None


def left_to_write(trial: object) -> str:
    """Say what is left to write in a trial, or in a function of the student's that it uses.

    Running it would not tell: `card.rank == ...` is simply False.
    """
    for function in _with_helpers(trial, set()):
        nodes = _nodes(function)
        deliberate = {part for node in nodes for part in _deliberate_dots(node)}
        ends = any(
            isinstance(node, ast.Raise) or (isinstance(node, ast.Return) and node.value)
            for node in nodes
        )
        if any(_is_dots(node) and node not in deliberate for node in nodes):
            return _FILL_IN.format(function.__name__)
        if function is trial and nodes and not ends:
            return _NO_RETURN.format(function.__name__)
    return ""


def trial_source(trial: Trial) -> list[str]:
    """Return the code of a trial and of the student's functions that it uses, without comments."""
    nodes = (node for function in _with_helpers(trial, set()) for node in _nodes(function))
    return [ast.unparse(node) for node in nodes if isinstance(node, ast.stmt)]


def explain_failure(error: BaseException, trial: object) -> str:
    """Say what went wrong, and at which of the student's own lines."""
    own = getattr(trial, "__globals__", None)
    frames = [at for at in traceback.walk_tb(error.__traceback__) if at[0].f_globals is own]
    what = str(error) if isinstance(error, GolfError) else f"{type(error).__name__}: {error}"
    if not frames:
        return what if isinstance(error, GolfError) else f"The trial stopped. {what}"
    frame, number = frames[-1]
    line = linecache.getline(frame.f_code.co_filename, number).strip()
    where = f"line {number}, “{line}”" if line else f"line {number}"
    return f"The trial stopped at {where}. {what.rstrip('.')}. Mend that, and run the cell again."


def _with_helpers(function: object, seen: set[object]) -> Iterator[FunctionType]:
    if isinstance(function, FunctionType) and function not in seen:
        seen.add(function)
        yield function
        for node in _nodes(function):
            helper = function.__globals__.get(node.id) if isinstance(node, ast.Name) else None
            if getattr(helper, "__globals__", None) is function.__globals__:
                yield from _with_helpers(helper, seen)


def _nodes(function: FunctionType) -> list[ast.AST]:
    """The parts of a function's body. A lambda has none, as its source is a whole line."""
    if function.__name__ == "<lambda>":
        return []
    try:
        definition = ast.parse(textwrap.dedent(inspect.getsource(function.__code__))).body[0]
    except (OSError, SyntaxError, IndexError):
        return []
    return [node for line in getattr(definition, "body", []) for node in ast.walk(line)]


def _is_dots(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and node.value is ...


def _deliberate_dots(node: ast.AST) -> list[ast.expr]:
    """Finished code has dots too: `array[..., 0]`, `guess is ...` and `except KeyError: ...`."""
    match node:
        case ast.Subscript(slice=ast.Tuple(parts)) | ast.Compare(
            _, [ast.Is() | ast.IsNot()], parts
        ):
            return parts
        case ast.ExceptHandler(body=[ast.Expr(part)]):
            return [part]
    return []
