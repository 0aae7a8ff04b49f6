"""Background work for widgets: bots' moves, playouts, and pauses.

A widget has one `Jobs`, and asks it for a `Worker` for each kind of work. Each call of
`Worker.start` makes a `Job`. All of them run on the `current` scheduler, which tests replace.
"""

from __future__ import annotations

import logging
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import partial
from typing import TypeAlias, TypeVarTuple

from golfwidget.engine.errors import GolfError
from golfwidget.engine.rules import Rules
from golfwidget.kernel.threads import StoppedError, stop_when

Arguments = TypeVarTuple("Arguments")
Action: TypeAlias = Callable[[], None]
Lock: TypeAlias = AbstractContextManager[object]


class Scheduler:
    """A clock, and a way to run something later. An idle widget has no thread."""

    def now(self) -> float:
        """Return the seconds since some fixed moment."""
        return time.monotonic()

    def call(self, action: Action, after: float = 0, *, must_finish: bool = False) -> Action:
        """Run `action` on a new thread in `after` seconds, and return a way to cancel that.

        With `must_finish`, Python does not exit while it runs.
        """
        timer = threading.Timer(after, action)
        timer.name, timer.daemon = "golfwidget job", not must_finish
        timer.start()
        return timer.cancel


current = Scheduler()
"""What new widgets use. A test, or a host without threads, puts its own here."""


class Jobs:
    """All of one widget's jobs. `on_busy` is told, under `lock`, whether any is unfinished."""

    def __init__(self, lock: Lock, on_busy: Callable[[bool], None] = lambda _: None) -> None:
        self.lock, self.scheduler = lock, current
        self._on_busy = on_busy
        self._unfinished: set[Job] = set()

    def worker(self, name: str, on_failure: Callable[[str], None]) -> Worker:
        """Return a new worker. `name` completes "The ... failed"."""
        return Worker(self, name, on_failure)

    def warm_up(self, rules: Rules) -> None:
        """Have the kernel's code for `rules` loaded or compiled, before anyone asks for advice."""
        # A thread that is cut off inside LLVM can crash the exit.
        self.scheduler.call(partial(_warm_up, rules), must_finish=True)

    def cancel(self) -> None:
        """Drop every worker's job."""
        for job in list(self._unfinished):
            job.cancel()

    def track(self, job: Job) -> None:
        """Record that a job has begun or ended."""
        (self._unfinished.discard if job.stop.is_set() else self._unfinished.add)(job)
        self._on_busy(bool(self._unfinished))


class Job:
    """One piece of slow work. `stop` is set once it has ended, or is no longer wanted."""

    def __init__(self, jobs: Jobs) -> None:
        self.stop = threading.Event()
        self._jobs = jobs
        self._drop: Action = lambda: None
        self._last_frame = jobs.scheduler.now()

    def report(self, change: Callable[[*Arguments], None], *arguments: *Arguments) -> None:
        """Call `change` under the widget's lock, unless the job has been cancelled by then."""
        with self._jobs.lock:
            if not self.stop.is_set():
                change(*arguments)

    def frame_is_due(self, seconds: float = 0.1) -> bool:
        """Whether it is time to show progress again. True at most once in `seconds`."""
        now = self._jobs.scheduler.now()
        if is_due := now >= self._last_frame + seconds:
            self._last_frame = now
        return is_due

    def then(self, action: Action, after: float = 0) -> None:
        """Schedule the job's next step, which runs without the lock."""
        self._drop = self._jobs.scheduler.call(action, after)

    def cancel(self) -> None:
        """Ask the job to stop, and ignore whatever it still reports."""
        with self._jobs.lock:
            self.stop.set()
            self._drop()
            self._drop = lambda: None
            self._jobs.track(self)


class Worker:
    """Runs one job at a time: a new one cancels the last. Call it with the widget's lock held."""

    def __init__(self, jobs: Jobs, name: str, on_failure: Callable[[str], None]) -> None:
        self._jobs, self._name, self._on_failure = jobs, name, on_failure
        self._job: Job | None = None

    @property
    def busy(self) -> bool:
        """Whether a job has yet to end."""
        return self._job is not None and not self._job.stop.is_set()

    def start(self, work: Callable[[Job], Action | None], pause: float = 0) -> None:
        """Run `work` in the background, without the lock.

        It may return a function, which is called under the lock, no sooner than `pause` seconds
        from now. Any playouts in it break off as soon as the job is cancelled.
        """
        job = Job(self._jobs)
        self._jobs.track(job)
        self.cancel()
        self._job = job
        job.then(partial(self._run, job, work, self._jobs.scheduler.now() + pause))

    def cancel(self) -> None:
        """Drop the job in progress."""
        if self._job is not None:
            self._job.cancel()

    def _run(self, job: Job, work: Callable[[Job], Action | None], due: float) -> None:
        try:
            with stop_when(job.stop):
                ending = None if job.stop.is_set() else work(job)
        except StoppedError:
            ending = None
        except GolfError as error:
            ending = partial(self._on_failure, str(error))
        except BaseException as error:  # A user's function may even call `sys.exit()`.
            logging.getLogger(__name__).exception("The %s failed", self._name)
            ending = partial(self._on_failure, f"The {self._name} failed: {error!r}")
        end = partial(job.report, self._end, job, ending)
        if (wait := due - self._jobs.scheduler.now()) > 0:
            job.report(job.then, end, wait)
        else:
            end()

    def _end(self, job: Job, ending: Action | None) -> None:
        job.stop.set()
        try:
            if ending:
                ending()
        finally:
            job.cancel()  # Only now, so that the widget stays busy if `ending` starts more work.


def _warm_up(rules: Rules) -> None:
    from golfwidget.kernel.playouts import warm_up

    # A failure here comes up again, where it can be shown, when the Oracle is asked.
    with suppress(Exception):
        warm_up(rules)
