"""Running pieces of work on several threads, and stopping them."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from functools import cache
from typing import Final, TypeVar

from golfwidget.engine.arguments import whole_number

MAX_THREADS: Final = 1024

Piece = TypeVar("Piece")
Result = TypeVar("Result")

_stop_events: Final = ContextVar[tuple[threading.Event, ...]]("stop_events", default=())


class StoppedError(Exception):
    """The work is no longer wanted."""


@contextmanager
def stop_when(event: threading.Event | None) -> Iterator[None]:
    """Have the kernel's work in this block raise `StoppedError` soon after the event is set."""
    token = _stop_events.set((*_stop_events.get(), *filter(None, [event])))
    try:
        yield
    finally:
        _stop_events.reset(token)


def check_stop() -> None:
    """Raise `StoppedError` if the event of any `stop_when` around this call is set."""
    for event in _stop_events.get():
        if event.is_set():
            raise StoppedError


def thread_count(threads: int | None = None) -> int:
    """Return `threads`, else `GOLFWIDGET_THREADS`, else the cores that this process may use."""
    if threads is not None:
        return whole_number("threads", threads, 1, MAX_THREADS)
    if setting := os.environ.get("GOLFWIDGET_THREADS", "").strip():
        return whole_number("GOLFWIDGET_THREADS", setting, 1, MAX_THREADS)
    return _cores()


@cache
def _cores() -> int:
    import joblib  # It is slow to import, and knows of containers' quotas.

    return min(int(joblib.cpu_count()), MAX_THREADS)


def map_on_threads(
    work: Callable[[Piece], Result], pieces: Sequence[Piece], threads: int
) -> list[Result]:
    """Do every piece. An interrupt or an error stops the others, and leaves no thread behind.

    Unlike an executor, this has the calling thread work too, which saves a short job much time.
    """
    if threads == 1 or len(pieces) < 2:
        return [work(piece) for piece in pieces]
    pending = list(enumerate(pieces))[::-1]
    results: dict[int, Result] = {}
    failures: list[BaseException] = []
    failed = threading.Event()

    def drain() -> None:
        while not failures:
            try:
                index, piece = pending.pop()
            except IndexError:
                return
            try:
                results[index] = work(piece)
            except BaseException as error:  # noqa: BLE001 - raised again by the calling thread
                failures.append(error)
                failed.set()

    helpers = []
    with stop_when(failed):
        try:
            for _ in range(min(threads, len(pieces)) - 1):
                run = copy_context().run
                helpers.append(threading.Thread(None, run, "golfwidget-playouts", [drain]))
                helpers[-1].start()
            drain()
            for helper in helpers:
                helper.join()
        finally:  # An interrupt can also come while the helpers are started or awaited.
            pending.clear()
            failed.set()
            for helper in filter(threading.Thread.is_alive, helpers):
                helper.join()
    if failures:
        raise failures[0]
    return [results[index] for index in range(len(pieces))]
