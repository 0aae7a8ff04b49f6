"""The base class of every widget, and how it exchanges messages with its page (js/link.ts).

State goes down to the page in synced traits, as TypedDicts. Requests come up as subclasses of
`Request`. A widget declares both in Python, and scripts/write_messages.py writes the same types in
TypeScript.
"""

from __future__ import annotations

import threading
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal, TypedDict, TypeVar
from weakref import WeakKeyDictionary

import msgspec
import traitlets
from ipywidgets import Layout

from golfwidget.display.host import shell
from golfwidget.display.widget import PicturedWidget
from golfwidget.engine.errors import ArgumentError, GolfError
from golfwidget.widgets.scheduler import Jobs, Lock

if TYPE_CHECKING:
    from typing_extensions import TypeForm

_Declared = TypeVar("_Declared")


class Request(msgspec.Struct, tag_field="type"):
    """A message from the page. Each subclass has a `tag`, which the page sends as its "type"."""


class Reply(TypedDict):
    """The answer to any request, sent after the state that it changed."""

    type: Literal["answer"]
    ticket: str | None
    refusal: str | None
    result: object


def read_request(message: object, declared: TypeForm[_Declared]) -> _Declared:
    """Return a message from the page as one of the declared requests, or refuse it."""
    try:
        return msgspec.convert(message, declared)  # type: ignore[no-any-return]
    except msgspec.ValidationError as error:
        raise ArgumentError(
            f"The page sent a request that this widget does not know ({error}). Reload the page."
        ) from None


class LiveWidget(PicturedWidget):
    """A widget that answers every request, works in the background, and can be freed.

    A subclass sets its synced traits while it holds `_lock`, does slow work through `_jobs`, and
    writes `_handle` and `_picture`.

    Colab delivers only what is sent in answer to the page. So the page polls while `_busy` is
    true, and state that was sent at any other time is sent again with the next answer.
    """

    _busy = traitlets.Bool().tag(sync=True)

    _is_put_away = False
    _is_answering = False
    _unconfirmed: frozenset[str] = frozenset()

    def __init__(self, lock: Lock | None = None, **traits: object) -> None:
        self._lock = lock or threading.RLock()
        self._jobs = Jobs(self._lock, lambda busy: self.set_trait("_busy", busy))
        super().__init__(**traits)
        self.on_msg(self._receive)

    def _handle(self, message: Mapping[str, object]) -> object:
        """Act on a request, under the lock. The page is sent the result, or a `GolfError`."""
        raise NotImplementedError

    def _rest(self) -> None:
        """Called under the lock when the widget leaves the page, with its jobs cancelled."""

    def _wake(self) -> None:
        """Called under the lock when the widget comes back to the page after `_rest`."""

    @property
    def model_id(self) -> str:
        """The widget's identity in the page. Asking for it brings back one that was put away."""
        if self._is_put_away:
            with self._lock:
                self._is_put_away, self.layout = False, Layout()
                self.open()
                self._wake()
        return str(self.comm.comm_id)

    def close(self) -> None:
        """Stop all work, and take the widget off the page for good."""
        self._put_away()
        self._is_put_away = False

    def _put_away(self) -> None:
        """Disconnect from the page until displayed again, so that Python can free the widget."""
        if self.comm is None:  # Also true of a widget that was refused its arguments.
            return
        with self._lock:
            self._jobs.cancel()
            self._rest()
            super().close()
            self.layout.close()
            self._is_put_away, self._model_id = True, None
            self.__dict__.pop("_repr_mimebundle_", None)  # Closing hid the method behind a None.

    def _receive(self, _widget: object, message: object, _buffers: object) -> None:
        if not isinstance(message, dict) or self.comm is None:
            return
        ticket, refusal, result = message.get("ticket"), None, None
        with self._lock:
            self._is_answering = True
            try:
                if message.get("type") != "poll":
                    result = msgspec.to_builtins(self._handle(message))
            except GolfError as error:
                refusal = str(error)
            finally:
                self._is_answering = False
            unconfirmed, self._unconfirmed = self._unconfirmed, frozenset()
            if unconfirmed:
                self.send_state(sorted(unconfirmed))
            ticket = ticket if isinstance(ticket, str) else None
            self.send(Reply(type="answer", ticket=ticket, refusal=refusal, result=result))

    def notify_change(self, change: Any) -> None:  # noqa: ANN401 - ipywidgets has no types
        """Send a trait's new value, and note whether the page is sure to get it."""
        if self.comm is not None and (name := change["name"]) in self.keys:
            names = self._unconfirmed
            self._unconfirmed = names - {name} if self._is_answering else names | {name}
        super().notify_change(change)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:  # noqa: ANN401 - IPython's protocol
        if self.comm is None and not self._is_put_away:
            return None
        _OUTPUTS.note_display(self)
        return super()._repr_mimebundle_(**kwargs)


class _OutputTracker:
    """Puts a widget away once every cell that shows it has been run again.

    Jupyter keeps every widget that was ever made, in the kernel and the page, until it is closed.
    """

    def __init__(self) -> None:
        self._showing: WeakKeyDictionary[LiveWidget, set[str | None]] = WeakKeyDictionary()
        self._shell: Any = None

    def note_display(self, widget: LiveWidget) -> None:
        """Record that the running cell, if that is known, has put `widget` in its output."""
        if (running := shell()) and running is not self._shell:
            self._shell = running
            running.events.register("pre_run_cell", self._before_cell)
        request = getattr(self._shell, "parent_header", None) or {}
        self._showing.setdefault(widget, set()).add(request.get("metadata", {}).get("cellId"))

    def _before_cell(self, info: object) -> None:
        if (cell := getattr(info, "cell_id", None)) is None:
            return
        for widget, cells in list(self._showing.items()):
            cells.discard(cell)
            if not cells:
                del self._showing[widget]
                widget._put_away()  # noqa: SLF001 - kept out of a widget's public methods


_OUTPUTS = _OutputTracker()
