"""Bots that choose for many holes at once, and the checks on their answers.

numpy is imported only when one moves, since `import golfwidget` needs this module.
"""

from __future__ import annotations

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from threading import RLock
from typing import TYPE_CHECKING, Any, Final

from golfwidget.engine.arguments import listed, quoted
from golfwidget.engine.errors import ArgumentError, BotError
from golfwidget.engine.players import bot_error, function_label, function_name
from golfwidget.engine.position import Position

if TYPE_CHECKING:
    import numpy.typing as npt

    from golfwidget.policies.views import Indices, Views


class BatchBot(ABC):
    """A bot for many holes at once. Given one `Position`, it is an ordinary bot.

    A subclass defines `choose`. Its `__name__`, if it has one, labels its seat.
    """

    is_batch: Final = True
    """How a `Player` knows that the kernel can seat this bot."""

    likes_threads = True
    """Whether several threads can be in `choose` at once, so that experiments should use them."""

    @abstractmethod
    def choose(self, views: Views) -> npt.ArrayLike:
        """Return an index into `views.moves` for each row."""

    def choose_ahead(self, views: Views) -> Indices:
        """Return checked moves as `moves[step, row]`, which is how the kernel asks.

        A bot that knows how it will follow a `take` or a `dump` may add a step, with −1 elsewhere.
        """
        return checked_moves(self, views)[None]

    def with_arguments(self, /, *arguments: object, **keywords: object) -> BatchBot:
        """Return the batch bot that a `functools.partial` of this one stands for."""
        choose: Callable[..., npt.ArrayLike] = self.choose
        bot = _BatchFunction(partial(choose, *arguments, **keywords))
        bot.__name__ = str(self)
        return bot

    def __call__(self, position: Position, **keywords: object) -> str:
        """Return the move for one position."""
        from golfwidget.policies.views import Views

        given: object = position
        if isinstance(given, (Views, list)):
            raise ArgumentError(f"For many holes, call {self}.choose(views).")
        bot, views = self.with_arguments(**keywords) if keywords else self, Views.of([position])
        return views.moves[checked_moves(bot, views, lambda _: position).item()]

    def __str__(self) -> str:
        return function_name(self)


class _BatchFunction(BatchBot):
    """A user's function as a batch bot. It may not be thread-safe, so it runs under a lock."""

    likes_threads = False

    def __init__(self, function: Callable[..., npt.ArrayLike]) -> None:
        self.function, self._lock = function, RLock()
        self.__name__, self.__doc__ = function_label(function), function.__doc__

    def choose(self, views: Views) -> npt.ArrayLike:
        import numpy as np

        with self._lock:
            moves = self.function(views)
            # It may reuse one array for all of its answers.
            return moves.copy() if isinstance(moves, np.ndarray | list) else moves

    def with_arguments(self, /, *arguments: object, **keywords: object) -> BatchBot:
        bot = _BatchFunction(partial(self.function, *arguments, **keywords))
        bot._lock = self._lock
        return bot

    def __reduce__(self) -> tuple[object, ...]:
        function: Any = self.function
        name = getattr(function, "__qualname__", "")
        # Pickle finds a function by its name, which a decorator has given to this object instead.
        if getattr(inspect.getmodule(function), name, None) is self:
            function.__qualname__ += ".function"
        return batch, (function,)

    def __repr__(self) -> str:
        return f"gw.bots.batch({self})"


def batch(function: Callable[[Views], npt.ArrayLike]) -> BatchBot:
    """Make a bot of a function that takes `Views` and returns a move's index for each row.

    >>> import golfwidget as gw
    >>> @batch
    ... def thrifty(views):
    ...     keep = views.move("place", views.dearest(), when=views.hand <= 4)
    ...     return views.prefer(keep, "dump", "draw")
    >>> thrifty(gw.Position(gw.Rules(), ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"], pile="J", drawn="3"))
    'place B1'
    """
    given: object = function
    if isinstance(given, partial) and isinstance(given.func, BatchBot):
        return given.func.with_arguments(*given.args, **given.keywords)
    if not callable(given) or inspect.isclass(given):
        raise ArgumentError(f"batch takes a function of Views, not {quoted(given)}.")
    return given if isinstance(given, BatchBot) else _BatchFunction(function)


def checked_moves(
    bot: BatchBot, views: Views, position: Callable[[int], Position] | None = None
) -> Indices:
    """Ask a batch bot. Whatever goes wrong is a `BotError` with a position that shows it.

    `position` gives a row's position, where more is known of it than the views hold.
    """
    import numpy as np

    def failure(what: str, row: int = 0) -> BotError:
        return bot_error(str(bot), what, (position or views.position)(row))

    legal, count = views.legal.T.copy(), len(views)  # A bot could alter views.legal.
    try:
        answer = bot.choose(views)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        what, row = f"raised {type(error).__name__}: {error}", _failing_row(bot, views)
        if row is None:
            what += f"\nThat was with {count:,} rows at once; one row alone may not repeat it."
        raise failure(what, row or 0) from error
    if fault := _fault(answer, count):
        raise failure(f"returned {fault}. It must return an index into views.moves for each row.")
    moves = np.ascontiguousarray(answer, np.int64)
    if (is_outside := moves.view(np.uint64) >= len(legal)).any():  # Negative ones are too.
        row = int(is_outside.argmax())
        what = f"returned {moves[row]}, but views.moves has indices from 0 to {len(legal) - 1}."
        raise failure(what, row)
    is_legal = legal.take(moves * count + np.arange(count))
    if not is_legal[row := int(is_legal.argmin())]:
        allowed = listed(repr(views.moves[at]) for at in np.flatnonzero(legal[:, row]))
        move = views.moves[moves[row]]
        raise failure(f"chose an illegal move: {move!r} is not allowed now. Play {allowed}.", row)
    return moves


def _fault(answer: object, count: int) -> str | None:
    """Say what is wrong with the form of an answer."""
    import numpy as np

    try:
        moves = np.asarray(answer)
    except (TypeError, ValueError, RuntimeError):
        return quoted(answer)
    if moves.ndim == 0:
        return quoted(moves.item())
    if moves.shape != (count,):
        return f"an array of shape {moves.shape} for {count:,} row(s)"
    if moves.dtype.kind not in "iu":
        return f"values such as {quoted(moves.tolist()[0])}, which are not of a whole-number type"
    return None


def _failing_row(bot: BatchBot, views: Views) -> int | None:
    """Find by bisection a row that is enough to make the bot raise, if there is one."""

    def raises(start: int, stop: int) -> bool:
        try:
            bot.choose(views[start:stop])
        except (Exception, SystemExit):  # noqa: BLE001 - the first failure is the one reported
            return True
        return False

    low, high = 0, len(views)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if raises(low, middle) else (middle, high)
    return low if len(views) == 1 or raises(low, high) else None
