"""Bots that choose for many holes at once. Importing this does not import numpy."""

from __future__ import annotations

import inspect
from abc import abstractmethod
from collections.abc import Callable
from threading import RLock
from typing import TYPE_CHECKING, Any

from golfwidget.engine.arguments import shown
from golfwidget.engine.errors import ArgumentError
from golfwidget.engine.players import KernelBot, read_player
from golfwidget.engine.position import Position

if TYPE_CHECKING:
    import numpy.typing as npt

    from golfwidget.bots.views import Views


class BatchBot(KernelBot):
    """A bot for many holes at once. Given one `Position`, it is an ordinary bot.

    A subclass defines `choose`. Its `__name__`, if it has one, labels its seat.
    """

    likes_threads = True
    """Whether several threads can be in `choose` at once, so that experiments should use them."""

    @abstractmethod
    def choose(self, views: Views) -> npt.ArrayLike:
        """Return an index into `views.moves` for each row."""

    def __call__(self, position: Position) -> str:
        """Return the move for one position."""
        from golfwidget.bots.batch_runner import checked_moves
        from golfwidget.bots.views import Views

        given: object = position
        if isinstance(given, (Views, list)):
            raise ArgumentError(f"For many holes, call {self}.choose(views).")
        views = Views.of([position])
        return views.moves[checked_moves(self, views, lambda _: position).item()]


class _BatchFunction(BatchBot):
    """A user's function, which only one thread at a time is let into."""

    likes_threads = False

    def __init__(self, function: Callable[[Views], npt.ArrayLike]) -> None:
        self.function, self._lock = function, RLock()
        self.__name__, self.__doc__ = read_player(function).label, function.__doc__

    def choose(self, views: Views) -> npt.ArrayLike:
        import numpy as np

        with self._lock:
            moves = self.function(views)
            # It may answer in the same array every time.
            return moves.copy() if isinstance(moves, np.ndarray | list) else moves

    def __reduce__(self) -> tuple[object, ...]:
        function: Any = self.function
        if (
            getattr(inspect.getmodule(function), getattr(function, "__qualname__", ""), None)
            is self
        ):
            function.__qualname__ += ".function"  # As a decorator, this has taken its name.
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
    if not callable(given) or inspect.isclass(given):
        raise ArgumentError(f"batch takes a function of Views, not {shown(given)}.")
    return given if isinstance(given, BatchBot) else _BatchFunction(function)
