"""Where a cell's output is going, and the progress bar for long calls."""

from __future__ import annotations

import os
import sys
import threading
from time import monotonic
from typing import Any, Final, Literal, Self

PATIENCE_SECONDS: Final = 2.0

Host = Literal["notebook", "passing", "unwatched", "no kernel"]


def shell() -> Any:  # noqa: ANN401 - IPython need not be loaded
    """Return the running IPython, or None."""
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


def host() -> Host:
    """Say where the output that is being made now will go.

    "notebook" is a cell on a page. "passing" is a page that saves nothing of it: Voilà's, or the
    inside of a widget. "unwatched" is a file with no page, as under `nbconvert --execute`.
    """
    request = getattr(shell(), "parent_header", None)
    if not request:
        return "no kernel"
    if request["header"]["msg_type"] != "execute_request" or "VOILA_KERNEL_ID" in os.environ:
        return "passing"
    # A runner says that there is nobody to answer `input()`.
    return "notebook" if request["content"].get("allow_stdin", True) else "unwatched"


class ProgressBar:
    """Counts work, and shows a bar from when it has taken `delay` seconds until it ends.

    The delay is two seconds unless given. The bar appears during a call of `advance`, so a loop
    that is waiting should call `advance(0)`. Any thread may call it.

    >>> with ProgressBar(40, "decisions", "Reviewing") as bar:
    ...     bar.advance()
    """

    def __init__(
        self,
        total: int,
        unit: str,
        label: str = "",
        *,
        wanted: bool = True,
        delay: float | None = None,
    ) -> None:
        self._total, self._unit, self._label = total, unit, label
        self.done = 0
        delay = PATIENCE_SECONDS if delay is None else delay
        self._due = monotonic() + delay if wanted and host() != "unwatched" else float("inf")
        self._lock = threading.Lock()
        self._bar: Any = None
        self._output: Any = None

    def advance(self, steps: int = 1) -> None:
        """Count some more work as done."""
        with self._lock:
            self.done += steps
            if self._bar is not None:
                self._bar.update(steps)
            elif monotonic() >= self._due and self.done < self._total:
                self._open()

    def close(self) -> None:
        """Take the bar away."""
        self._due = float("inf")
        if self._bar is not None:
            self._bar.close()
        if self._output is not None:
            self._output.update({"text/plain": ""}, raw=True)

    def _open(self) -> None:
        # Not tqdm's own `delay`, with which every quick call would still create widgets.
        from tqdm.auto import tqdm

        class Bar(tqdm):  # type: ignore[type-arg]
            monitor_interval = 0  # tqdm's monitor thread would outlive the run.

        # We display a notebook's bar ourselves, so that `close` can empty that output. Otherwise
        # the notebook would be saved with a dead widget, and reopen with an error in its place.
        in_cell: dict[str, Any] = {} if host() == "no kernel" else {"display": False}
        self._bar = Bar(
            desc=self._label,
            total=self._total,
            initial=self.done,
            unit=f" {self._unit}",
            unit_scale=self._total >= 1000,
            miniters=0,
            leave=False,
            **in_cell,
        )
        if in_cell:
            from IPython.display import display

            self._output = display(self._bar.container, display_id=True)  # type: ignore[no-untyped-call]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()
