"""Running pieces of work on several threads."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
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
    """Do every piece. On an interrupt, drop those not begun and leave no thread behind."""
    if threads == 1 or len(pieces) == 1:
        return [work(piece) for piece in pieces]
    pool = ThreadPoolExecutor(min(threads, len(pieces)), thread_name_prefix="golfwidget-playouts")
    try:
        futures = [pool.submit(work, piece) for piece in pieces]
        while wait(futures, timeout=0.1).not_done:
            pass  # on Windows an interrupt is only noticed between waits
        return [future.result() for future in futures]
    finally:
        pool.shutdown(cancel_futures=True)
