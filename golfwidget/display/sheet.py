"""A sheet is words, tables and drawings, one under another. It is written as HTML, SVG or PNG.

A PNG is the one kind of picture that every place shows: a notebook that is not trusted, GitHub,
and an export whose HTML is sanitised. It has its own white paper, to suit dark pages too.
"""

from __future__ import annotations

import re
import textwrap
from collections.abc import Mapping, Sequence
from html import escape
from typing import Final, Literal, NamedTuple, TypeAlias

from golfwidget.engine.picture import Drawing as Drawing
from golfwidget.engine.picture import drawable as drawable
from golfwidget.engine.renderer import renderer

_PADDING: Final = 10
_NARROWEST: Final = 480
_LETTER: Final = 0.52
"""A generous width for a letter of size 1, since a picture cannot measure its text."""
_LOOKS: Final = {"heading": (15, 700), "plain": (13, 400), "small": (11, 400)}


class Words(NamedTuple):
    """A paragraph. An empty one takes no room."""

    text: str
    look: Literal["heading", "plain", "small"] = "plain"


class Columns(NamedTuple):
    """A table. Its cells are written as text."""

    headings: Sequence[object]
    rows: Sequence[Sequence[object]]


Part: TypeAlias = Words | Columns | Drawing


def sheet_html(*parts: Words | Columns) -> str:
    """Write parts in the few tags that JupyterLab's export does not turn into visible markup.

    >>> "a &lt; b" in sheet_html(Words("a < b"))
    True
    """
    inside = "".join(_words_html(p) if isinstance(p, Words) else _table_html(p) for p in parts)
    # The classes keep dollar signs in a name from being typeset as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{inside}</div>'


def _words_html(words: Words) -> str:
    text = escape(words.text.strip())
    size, weight = _LOOKS[words.look]
    text = f"<strong>{text}</strong>" if text and weight > 400 else text
    style = f"margin:4px 0;max-width:640px;line-height:1.45;font-size:{size / 13:.2f}em"
    return text and f'<div style="{style}">{text}</div>'


def _table_html(table: Columns) -> str:
    def line(cells: Sequence[str]) -> str:
        start = '<td style="text-align:left;white-space:nowrap;padding:4px 16px 4px 0">'
        return f"<tr>{''.join(f'{start}{cell}</td>' for cell in cells)}</tr>"

    head = line([f"<strong>{escape(str(cell))}</strong>" for cell in table.headings])
    body = "".join(line([escape(str(cell)) for cell in row]) for row in table.rows)
    return f'<table style="margin:8px 0;width:auto">{head}{body}</table>' if table.rows else ""


def chart_drawing(spec: Mapping[str, object]) -> Drawing | Words:
    """Draw a Vega-Lite spec, or say why it has no picture. Nothing is fetched."""
    sized = {**spec, "width": 600} if spec.get("width") == "container" else dict(spec)
    try:
        svg = renderer.call("vegalite_to_svg", drawable(sized), allowed_base_urls=[])
    except ValueError as error:
        return Words(f"There is no picture of this chart. {error}")
    width, height = (re.findall(rf' {side}="(\d+)', svg)[0] for side in ("width", "height"))
    return Drawing(svg, int(width), int(height))


def sheet_drawing(parts: Sequence[Part]) -> Drawing:
    """Lay parts out on white paper."""
    drawn = [_table_drawing(part) if isinstance(part, Columns) else part for part in parts]
    width = max([_NARROWEST, *(part.width for part in drawn if isinstance(part, Drawing))])
    y, layers = _PADDING, []
    for part in drawn:
        block = _words_drawing(part, width) if isinstance(part, Words) else part
        layers.append(f"<g transform='translate({_PADDING} {y})'>{block.svg}</g>")
        y += block.height and block.height + 6
    width, height = width + 2 * _PADDING, y + _PADDING - 6
    return Drawing(
        f"<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' "
        "color='#20242e' font-family='Helvetica, Arial, sans-serif'>"
        f"<rect width='{width}' height='{height}' fill='#fff'/>{''.join(layers)}</svg>",
        width,
        height,
    )


def _words_drawing(words: Words, width: int) -> Drawing:
    size, weight = _LOOKS[words.look]
    lines = textwrap.wrap(words.text, int(width / (size * _LETTER * (1.08 if weight > 400 else 1))))
    step, ink = size + 5, "#5b646b" if words.look == "small" else "currentColor"
    svg = "".join(_text(0, at * step + size, line, size, weight) for at, line in enumerate(lines))
    return Drawing(f"<g fill='{ink}'>{svg}</g>", width, len(lines) * step)


def _table_drawing(table: Columns) -> Drawing:
    if not table.rows:
        return Drawing("", 0, 0)
    x, cells = 0, []
    for column in zip(table.headings, *table.rows, strict=True):
        texts = list(map(str, column))
        cells += [_text(x, 16 + 20 * at, t, 12, 400 if at else 700) for at, t in enumerate(texts)]
        x += 7 * max(map(len, texts)) + 18
    rule = f"<path d='M0 21.5h{x}' stroke='#ccd'/>"
    return Drawing(f"<g fill='currentColor'>{''.join(cells)}{rule}</g>", x, 20 * len(texts) + 2)


def _text(x: int, y: int, text: str, size: int, weight: int) -> str:
    return f"<text x='{x}' y='{y}' font-size='{size}' font-weight='{weight}'>{escape(text)}</text>"
