"""The deck that trials deal from, their results, and what is wrong with a student's trial."""

from __future__ import annotations

import ast
import inspect
import linecache
import textwrap
import traceback
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from math import isfinite, nan
from numbers import Real
from random import Random
from types import FunctionType
from typing import Any, Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from golfwidget.display.numbers import rate_margin, sample_margin
from golfwidget.engine.arguments import Seed, listed, quoted, read_seed, whole_number
from golfwidget.engine.cards import RANKS, Card, CardsLike, read_pile, take_cards
from golfwidget.engine.errors import ArgumentError, GolfError
from golfwidget.engine.position import Position
from golfwidget.engine.rules import Rules

DeckSource: TypeAlias = "Rules | Position | CardsLike | None"
Trial: TypeAlias = Callable[["Deck"], object]
"""Deals from a deck, and returns True or False, a number, a dict of those, or None to not count."""
Results: TypeAlias = NDArray[Any]
"""One result of each counted trial. They are booleans if the trial estimates a chance."""
_Code: TypeAlias = dict[FunctionType, list[ast.AST]]

UNNAMED: Final = ""
"""The name of the result of a trial that has only one."""

_MOST_RESULTS: Final = 6
_MOST_HANDS: Final = 20
_FEWEST_FOR_A_MARGIN: Final = 10


class Deck:
    """Shuffled cards: the usual 52, those of some rules, a position's unseen ones, or a list.

    >>> deck = Deck("K Q 7", seed=1)
    >>> sorted(card.rank for card in deck.deal(3)), len(deck)
    (['7', 'K', 'Q'], 0)

    Attributes:
        cards: every card, dealt or not.
        has_numbers: whether they are number cards, as in Skyjo.
        hands: what the latest calls of `deal` gave.
        random: the deck's `random.Random`, for chance that needs no cards.
    """

    def __init__(self, cards: DeckSource = None, seed: Seed = None) -> None:
        source = Rules.classic() if cards is None else cards
        rules = source.rules if isinstance(source, Position) else source
        self._order = list(rules.deck if isinstance(rules, Rules) else read_pile(rules))
        # In a list, a 7 could be either sort of card, but a 0 or a 12 could not.
        has_other_ranks = any(card.rank not in RANKS for card in self._order)
        self.has_numbers = has_other_ranks or (isinstance(rules, Rules) and bool(rules.cards))
        if isinstance(source, Position):
            take_cards(self._order, source.known_cards())
        self.cards, self._left = tuple(self._order), len(self._order)
        self.hands: deque[tuple[Card, ...]] = deque(maxlen=_MOST_HANDS)
        self.random = Random(read_seed(seed))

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
        self.hands.append(tuple(hand))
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


class Sample:
    """The trials so far. The same seed deals the same trials, which is how they are saved."""

    def __init__(self, trial: Trial, cards: DeckSource, seed: Seed) -> None:
        self.trial, self.cards, self.seed = trial, cards, read_seed(seed)
        self.deck = Deck(cards, self.seed)
        self.results: dict[str, list[bool | float]] = {}
        self.latest: dict[str, bool | float] = {}
        self.counted = self.tried = 0

    def run_one(self) -> None:
        """Run a trial on a freshly shuffled deck. One that fails changes no estimate."""
        self.deck.shuffle()
        self.deck.hands.clear()
        self.latest = {}
        latest = _read_results(self.trial(self.deck))
        if latest and self.results and latest.keys() != self.results.keys():
            names = listed(repr(name) if name else "a single result" for name in self.results)
            raise ArgumentError(f"Every trial must return the same results as the first: {names}.")
        for name, result in latest.items():
            self.results.setdefault(name, []).append(result)
        self.latest = latest
        self.counted += bool(latest)
        self.tried += 1

    def arrays(self) -> dict[str, Results]:
        """Return the results by name."""
        return {name: np.array(results) for name, results in self.results.items()}


def are_rates(*results: Results) -> bool:
    """Whether there are results, and all are True or False."""
    return {one.dtype.kind for one in results} == {"b"}


def mean_and_margin(results: Results) -> tuple[float, float]:
    """Return an estimate and its 95% margin, which is NaN while it is too early to tell."""
    count, mean = len(results), float(results.mean())
    if are_rates(results):
        return mean, rate_margin(mean, count)
    low, high = float(results.min()), float(results.max())
    if count < _FEWEST_FOR_A_MARGIN or low == high:
        return mean, nan
    # The furthest result so far is the only guide to how far a rare one could be.
    return mean, sample_margin(float(results.var(ddof=1)), count, max(mean - low, high - mean))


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
    raise ArgumentError(
        f"A trial must return True, False, a number, a dict of those or None, not {quoted(result)}."
    )


# Telling a student that their trial is unfinished, or has failed


def check_function(name: str, function: Any, *arguments: str) -> None:  # noqa: ANN401
    """Refuse anything but a function that takes these arguments."""
    try:
        with suppress(ValueError):  # Some built-in functions do not say what they take.
            inspect.signature(function).bind(*arguments)
    except TypeError:
        raise ArgumentError(
            f"{name} must be a function, such as lambda {', '.join(arguments)}: ..., not "
            f"{quoted(function)}. If it has a name, pass that without brackets."
        ) from None


def left_to_write(trial: object) -> str:
    """Say what is left to write in a trial, or in a function of the student's that it uses.

    Running it would not tell: `card.rank == ...` is simply False.
    """
    for function, nodes in _code(trial, {}).items():
        dots = {node for node in nodes if isinstance(node, ast.Constant) and node.value is ...}
        if dots.difference(*map(_deliberate_dots, nodes)):
            return f"Your turn: replace the ... in {function.__name__}, and run the cell again."
    return ""


def trial_source(trial: Trial) -> list[str]:
    """Return the code of a trial and of the student's functions that it uses, without comments."""
    nodes = (node for nodes in _code(trial, {}).values() for node in nodes)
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


def _code(function: object, found: _Code) -> _Code:
    """Add the parts of a function's body, and of the student's functions that it uses."""
    if not isinstance(function, FunctionType) or function in found:
        return found
    with suppress(OSError, SyntaxError):
        match ast.parse(textwrap.dedent(inspect.getsource(function.__code__))).body:
            # A lambda's source is the whole line that it is on.
            case [ast.FunctionDef(body=body)] if function.__name__ != "<lambda>":
                found[function] = [node for line in body for node in ast.walk(line)]
    for node in found.get(function, ()):
        helper = function.__globals__.get(node.id) if isinstance(node, ast.Name) else None
        if getattr(helper, "__globals__", None) is function.__globals__:
            _code(helper, found)
    return found


def _deliberate_dots(node: ast.AST) -> list[ast.expr]:
    """Finished code has dots too: `array[..., 0]`, `guess is ...` and `except KeyError: ...`."""
    match node:
        case ast.Subscript(slice=ast.Tuple(parts)):
            return parts
        case ast.Compare(_, [ast.Is() | ast.IsNot()], parts):
            return parts
        case ast.ExceptHandler(body=[ast.Expr(part)]):
            return [part]
    return []
