"""Running pieces of work on several threads."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Final, TypeVar

from golfwidget.engine.arguments import whole_number

MAX_THREADS: Final = 1024

Piece = TypeVar("Piece")
Result = TypeVar("Result")


def thread_count(threads: object = None) -> int:
    """Return `threads`, else `GOLFWIDGET_THREADS`, else the cores that this process may use."""
    if threads is not None:
        return whole_number("threads", threads, 1, MAX_THREADS)
    if setting := os.environ.get("GOLFWIDGET_THREADS", "").strip():
        return whole_number("GOLFWIDGET_THREADS", setting, 1, MAX_THREADS)
    allowed = getattr(os, "sched_getaffinity", None)  # not on macOS or Windows
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def map_on_threads(
    work: Callable[[Piece], Result], pieces: Sequence[Piece], threads: int
) -> list[Result]:
    """Do every piece, last first. An interrupt drops those not begun and leaves no thread behind.

    The calling thread works too: it starts at once, and notices an interrupt after each piece.
    """
    pending = list(enumerate(pieces))
    results: dict[int, Result] = {}

    def drain() -> None:
        while True:
            try:
                index, piece = pending.pop()
            except IndexError:
                return
            results[index] = work(piece)

    n_helpers = min(threads, len(pieces)) - 1
    with ThreadPoolExecutor(max(n_helpers, 1), thread_name_prefix="golfwidget-playouts") as pool:
        try:
            helpers = [pool.submit(drain) for _ in range(n_helpers)]
            drain()
        finally:
            pending.clear()
    for helper in helpers:
        helper.result()
    return [results[index] for index in range(len(pieces))]
