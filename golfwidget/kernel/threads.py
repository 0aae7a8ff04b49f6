"""Running work on threads, or on a user's processes or Dask cluster, and stopping it."""

import os
import pickle
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from functools import cache, partial
from typing import Any, Final, Protocol, TypeAlias, TypeVar, runtime_checkable

from golfwidget.engine.arguments import quoted, whole_number
from golfwidget.engine.errors import ArgumentError

MAX_THREADS: Final = 1024

Piece = TypeVar("Piece")
Result = TypeVar("Result")
Submit: TypeAlias = Callable[[Callable[[], Any]], Future[Any]]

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
    shared, results, ended = enumerate(pieces), {}, threading.Event()

    def take_pieces() -> None:
        try:
            for index, piece in shared:
                check_stop()
                results[index] = work(piece)
        except StoppedError:
            pass  # The cause is raised below: another piece's error, or the caller's own stop.
        except BaseException:
            ended.set()
            raise

    with stop_when(ended), ThreadPoolExecutor(threads - 1, "golfwidget-playouts") as pool:
        try:
            helpers = [pool.submit(copy_context().run, take_pieces) for _ in pieces[1:threads]]
            take_pieces()
            for helper in helpers:
                helper.result()
        finally:  # An interrupt can also come while the helpers are started or awaited.
            ended.set()
    check_stop()
    return [results[index] for index in range(len(pieces))]


@runtime_checkable
class DaskClient(Protocol):
    """The part of `distributed.Client` that is used, since Dask need not be installed."""

    def get_executor(self, *, pure: bool) -> Executor: ...  # noqa: D102
    def nthreads(self) -> Mapping[str, int]: ...  # noqa: D102


ExecutorLike: TypeAlias = Executor | DaskClient


def run_in_order(
    jobs: Iterable[Callable[[], Result]],
    executor: ExecutorLike | None,
    threads: int,
    at_once: int | None = None,
) -> Generator[Result]:
    """Yield each job's result. Closing the generator cancels the jobs that have not begun.

    Without an executor they run on `threads` threads, or with 1 on the caller's own, where they
    can be interrupted and debugged. The next job is taken only when fewer than `at_once` are
    unfinished, so it may depend on earlier results. By default that is enough to keep all busy.
    """
    pending: deque[Future[Result]] = deque()

    def oldest() -> Result:
        # Windows does not deliver Ctrl+C to a wait that has no timeout.
        while not wait([pending[0]], timeout=0.2).done:
            pass
        return pending.popleft().result()

    with _workers(executor, threads) as (submit, enough):
        try:
            for job in jobs:
                pending.append(submit(job))
                if len(pending) >= (at_once or enough):
                    yield oldest()
            while pending:
                yield oldest()
        finally:
            for future in pending:
                future.cancel()


@contextmanager
def _workers(executor: object, threads: int) -> Iterator[tuple[Submit, int]]:
    """Yield how to submit a job, and how many unfinished jobs keep every worker busy."""
    if executor is None and threads == 1:
        yield _run_now, 1
    elif executor is None:
        ended = threading.Event()  # so that an interrupt does not wait for the running jobs
        with ThreadPoolExecutor(threads, "golfwidget") as own:
            try:
                yield lambda job: own.submit(stop_when(ended)(job)), 2 * threads + 1
            finally:
                ended.set()
    elif isinstance(executor, Executor):
        enough = 2 * getattr(executor, "_max_workers", thread_count()) + 1
        is_local = isinstance(executor, ThreadPoolExecutor)
        yield executor.submit if is_local else partial(_submit_by_value, executor), enough
    elif isinstance(executor, DaskClient):
        # An adaptive cluster starts empty, and grows only if it sees work waiting.
        width = max(8, sum(executor.nthreads().values()))
        yield partial(_submit_by_value, executor.get_executor(pure=False)), 2 * width + 1
    else:
        raise ArgumentError(
            f"executor must be a concurrent.futures one or a Dask Client, not {quoted(executor)}."
        )


def _run_now(job: Callable[[], Result]) -> Future[Result]:
    future: Future[Result] = Future()
    future.set_result(job())
    return future


def _submit_by_value(executor: Executor, job: Callable[[], Result]) -> Future[Result]:
    """Send a job with cloudpickle, because another process cannot import a bot from a notebook."""
    import cloudpickle

    try:
        pickled = cloudpickle.dumps(job)
    except (pickle.PicklingError, TypeError) as error:
        raise ArgumentError(
            f"A bot, or the rules' extra, cannot be sent to another process: {error}. "
            "Let a function refer only to plain data and functions, or leave out executor."
        ) from error
    return executor.submit(_run_pickled, pickled)


def _run_pickled(job: bytes) -> Any:  # noqa: ANN401 - whatever the job returns
    return pickle.loads(job)()
