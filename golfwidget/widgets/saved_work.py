"""Keeps what a student does in a widget through saving, reopening and running its cell again.

An output is wiped whenever its cell runs, and a widget's state is not saved at all. So in
JupyterLab and Notebook, js/saved_work.ts copies the work into the notebook's metadata, as
`metadata.golfwidget[section][name]`, and hands it back to the next widget that has the same name.

Other hosts give a widget no way to the metadata. There the kernel remembers the work, and a second
output, which Python keeps up to date, takes it into the saved file.
"""

from __future__ import annotations

import json
import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, Final, TypeAlias

import msgspec
import traitlets

from golfwidget.display.host import host, shell
from golfwidget.engine.errors import GolfError
from golfwidget.widgets.base import LiveWidget

Work: TypeAlias = dict[str, dict[str, Any]]
"""JSON values by section and name, as in `{"answers": {"1a": "1/221"}}`."""

WORK_TYPE: Final = "application/vnd.golfwidget.work+json"


class SavingWidget(LiveWidget):
    """A widget whose work is saved. A subclass calls `_save`, and writes `_restore`."""

    _work = traitlets.Dict().tag(sync=True)
    _second_output: Any = None

    def _save(self, section: str, name: str, value: object) -> None:
        """Note a piece of work as JSON, or as None while the student has done nothing."""
        pieces = self._work.get(section, {})
        if name in pieces and pieces[name] == value:
            return
        self._work = self._work | {section: pieces | {name: value}}
        if name in pieces:
            _remembered().setdefault(section, {})[name] = value
        if self._second_output:
            self._second_output.update(self._record(), raw=True)

    def _restore(self, section: str, name: str, value: object) -> None:
        """Take back a piece of work. This is called under the lock, and only while it is None."""
        raise NotImplementedError

    def _handle_custom_msg(self, content: object, buffers: object) -> None:
        match content:
            case {"type": "restore", "work": dict() | None as saved}:
                with self._lock:
                    self._restore_all(_remembered() if saved is None else saved)
            case _:
                super()._handle_custom_msg(content, buffers)

    def _restore_all(self, saved: Work) -> None:
        for section, name in [(key, name) for key, names in self._work.items() for name in names]:
            value = _at(saved, section, name)
            if value is not None and self._work[section][name] is None:
                with suppress(GolfError, msgspec.ValidationError):  # It no longer fits the cell.
                    self._restore(section, name, value)

    def _record(self) -> dict[str, object]:
        """Return the data of the second output."""
        is_begun = any(one is not None for each in self._work.values() for one in each.values())
        words = f"Kept in the notebook when you save: {self!r}" if is_begun else ""
        return {"text/plain": words, WORK_TYPE: {"version": 1, "work": self._work}}

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:  # noqa: ANN401 - IPython's protocol
        # Only JupyterLab and Notebook send "deletedCells" with a cell.
        if host() == "notebook" and "deletedCells" not in shell().parent_header["metadata"]:
            shell().events.register("post_run_cell", self._add_second_output)
        return super()._repr_mimebundle_(**kwargs)

    def _add_second_output(self, _result: object) -> None:
        from IPython.display import display

        shell().events.unregister("post_run_cell", self._add_second_output)
        self._second_output = display(self._record(), raw=True, display_id=True)  # type: ignore[no-untyped-call]


def digest(*facts: object) -> str:
    """Make a name for a piece of work that is the same each time its cell is run."""
    return sha256(repr(facts).encode()).hexdigest()[:8]


@cache
def _remembered() -> Work:
    """Return the work done in this kernel, with that in the saved file if the host names it."""
    work: Work = {}
    path = getattr(shell(), "user_ns", {}).get("__vsc_ipynb_file__", "")  # VS Code sets this.
    with suppress(OSError, ValueError, TypeError, msgspec.ValidationError):
        notebook = json.loads(Path(path).read_bytes())
        outputs = [one for cell in _at(notebook, "cells") for one in _at(cell, "outputs") or ()]
        records = [_at(output, "data", WORK_TYPE, "work") for output in outputs]
        for record in filter(None, [_at(notebook, "metadata", "golfwidget"), *records]):
            for section, pieces in msgspec.convert(record, Work).items():
                work.setdefault(section, {}).update(pieces)
    return work


def _at(value: Any, *keys: str) -> Any:  # noqa: ANN401 - any JSON
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


# A chart or an exact value can wait for a question in another cell to be answered.

_ANSWERED: set[str] = set()
_WAITING: dict[tuple[str, Hashable], Callable[[], object]] = {}
_WAITING_LOCK: Final = threading.Lock()


def mark_answered(question: str) -> bool:
    """Note that a question is answered, and run what waited for that. Say whether anything did."""
    with _WAITING_LOCK:
        _ANSWERED.add(question)
        actions = [_WAITING.pop(key) for key in list(_WAITING) if key[0] == question]
    for action in actions:
        with suppress(Exception):  # The answer must stand. Running the other cell shows its error.
            action()
    return bool(actions)


def is_answered(question: str) -> bool:
    """Whether a prediction is made, a puzzle played, or an exercise solved or given up."""
    return question in _ANSWERED


def when_answered(question: str, action: Callable[[], object], waiter: Hashable) -> None:
    """Run `action` once a question is answered, in place of the same waiter's earlier action."""
    with _WAITING_LOCK:
        _WAITING[question, waiter] = action
    if is_answered(question):
        mark_answered(question)
