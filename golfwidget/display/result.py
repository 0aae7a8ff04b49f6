"""The mixin by which a result shows itself, in Jupyter and in marimo."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from golfwidget.display.sheet import Columns, Words, sheet_html

if TYPE_CHECKING:
    import altair as alt

Shown: TypeAlias = "Words | Columns | alt.TopLevelMixin"


class Displayable:
    """A result that a cell shows as words and tables, with at most one chart among them.

    A subclass writes `_parts`, and `__repr__` for where only text can be shown.
    """

    def _parts(self) -> Sequence[Shown]:
        """Return what to show, from top to bottom."""
        raise NotImplementedError

    def _display_(self) -> Any:  # noqa: ANN401 - a ChartView, or HTML if there is no chart
        """Return the object to show. marimo calls this."""
        from IPython.display import HTML

        from golfwidget.display.widget import ChartView

        parts: Sequence[Any] = self._parts()
        for at, part in enumerate(parts):
            if not isinstance(part, Words | Columns):
                return ChartView(part, above=parts[:at], below=parts[at + 1 :], text=repr(self))
        return HTML(sheet_html(*parts))  # type: ignore[no-untyped-call]

    def _repr_mimebundle_(self, **_: object) -> Any:  # noqa: ANN401 - IPython's protocol
        view = self._display_()
        if hasattr(view, "_repr_mimebundle_"):
            return view._repr_mimebundle_()
        return {"text/html": view.data, "text/plain": repr(self)}, {}
