"""Running batches of holes on threads, processes or a Dask cluster, with the results in order."""

from __future__ import annotations

import pickle
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import Any, Protocol, TypeAlias, TypeVar, runtime_checkable

import cloudpickle

from golfwidget.engine.arguments import shown
from golfwidget.engine.errors import ArgumentError
from golfwidget.kernel.threads import stop_when, thread_count

Outcome = TypeVar("Outcome")
Submit: TypeAlias = Callable[[Callable[[], Any]], Future[Any]]


@runtime_checkable
class DaskClient(Protocol):
    """The part of `distributed.Client` that is used, since Dask need not be installed."""

    def get_executor(self, *, pure: bool) -> Executor: ...  # noqa: D102
    def nthreads(self) -> Mapping[str, int]: ...  # noqa: D102


ExecutorLike: TypeAlias = Executor | DaskClient


def run_in_order(
    jobs: Iterable[Callable[[], Outcome]],
    executor: ExecutorLike | None,
    threads: int,
    at_once: int | None = None,
) -> Generator[Outcome]:
    """Yield each job's result. Closing the generator cancels the jobs that have not begun.

    Without an executor they run on `threads` threads, or with 1 on the caller's own, where they
    can be interrupted and debugged. The next job is taken only when fewer than `at_once` are
    unfinished, so it may depend on earlier results. By default that is enough to keep all busy.
    """
    pending: deque[Future[Outcome]] = deque()

    def oldest() -> Outcome:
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
        yield executor.submit if is_local else _by_value(executor), enough
    elif isinstance(executor, DaskClient):
        # An adaptive cluster starts empty, and grows only if it sees work waiting.
        width = max(8, sum(executor.nthreads().values()))
        yield _by_value(executor.get_executor(pure=False)), 2 * width + 1
    else:
        raise ArgumentError(
            f"executor must be a concurrent.futures one or a Dask Client, not {shown(executor)}."
        )


def _run_now(job: Callable[[], Outcome]) -> Future[Outcome]:
    future: Future[Outcome] = Future()
    future.set_result(job())
    return future


def _by_value(executor: Executor) -> Submit:
    """Send jobs with cloudpickle, because another process cannot import a bot from a notebook."""

    def submit(job: Callable[[], Outcome]) -> Future[Outcome]:
        try:
            pickled = cloudpickle.dumps(job)
        except (pickle.PicklingError, TypeError) as error:
            raise ArgumentError(
                f"A bot, or the rules' extra, cannot be sent to another process: {error}. "
                "Let a function refer only to plain data and functions, or leave out executor."
            ) from error
        return executor.submit(_run_pickled, pickled)

    return submit


def _run_pickled(job: bytes) -> Any:  # noqa: ANN401 - whatever the job returns
    return pickle.loads(job)()
