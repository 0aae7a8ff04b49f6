"""A position as a picture of cards on the felt, in SVG, and any such drawing as a PNG."""

import json
import re
from base64 import b64encode
from collections.abc import Sequence
from copy import copy
from functools import cache
from html import escape
from io import BytesIO
from math import sqrt
from os import PathLike
from pathlib import Path
from typing import Any, Final, NamedTuple, TypeAlias
from urllib.parse import quote

from golfwidget.engine.arguments import quoted
from golfwidget.engine.cards import UNSEEN_SLOT, Card, Seen, Slot, write_cards, write_grid
from golfwidget.engine.errors import ArgumentError, GolfError
from golfwidget.engine.files import FilePath
from golfwidget.engine.players import distinct_names
from golfwidget.engine.position_fields import PositionFields
from golfwidget.engine.renderer import renderer

_CARD_ART: Final = Path(__file__).parent.parent / "static" / "cards.json"
_NOT_XML: Final = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_TRANSPARENT: Final = 255  # its place in a PNG's palette
_WIDEST_PNG: Final = 2400
_MOST_PIXELS: Final = 8_000_000

_WIDE: Final = 45
_TALL: Final = 63
_GAP: Final = 5
_HEADING: Final = 24
_MARGIN: Final = 28
_WIDEST_ROW: Final = 700
_LETTER_WIDTH: Final = 6.6
"""A generous width for one letter, since a picture cannot measure its text."""

_STYLE: Final = (
    ".felt{font-family:system-ui,sans-serif;font-size:11px;text-anchor:middle}"
    ".felt .p{fill:#cfe3d6}.felt .n{font-size:13px;font-weight:700;fill:#f4f1e2}"
    ".felt .t{font-size:9px;font-weight:700;fill:#20242e}"
)
_PAPER: Final = "<rect id='paper' width='100' height='140' rx='8' fill='#fffdf7'/>"
_BACK: Final = "<use href='#back'/>"
_EMPTY: Final = f"<rect width='{_WIDE}' height='{_TALL}' rx='4' fill='none' stroke='#fff3'/>"

Bundle: TypeAlias = tuple[dict[str, object], dict[str, object]]
"""An output's data and metadata."""


class Drawing(NamedTuple):
    """An SVG element, and its size."""

    svg: str
    width: int
    height: int


class _Block(NamedTuple):
    width: int
    svg: str


def position_bundle(position: PositionFields) -> Bundle:
    """Return a position as a cell's output. It has no HTML, which an export would spoil."""
    return png_bundle(position_drawing(position), alt=_in_words(position))


def save_position(position: PositionFields, path: FilePath) -> None:
    """Write a position's picture to a .svg or .png file."""
    file = Path(path) if isinstance(path, str | PathLike) else Path()
    if (kind := file.suffix.lower()) not in (".svg", ".png"):
        raise ArgumentError(
            f"A position is saved as a picture, so the file's name must end in .svg or .png, "
            f"unlike {quoted(path)}. To keep it as text, use repr(position)."
        )
    drawing = position_drawing(position)
    try:
        file.write_bytes(drawing.svg.encode() if kind == ".svg" else png(drawing, scale=3))
    except OSError as error:
        raise ArgumentError(f"Cannot write {str(file)!r}: {error.strerror}.") from error


def public_drawing(position: PositionFields, names: Sequence[str]) -> Drawing:
    """Draw what someone walking past the table would see. `names` go by seat."""
    grids = [[slot if slot.face_up else UNSEEN_SLOT for slot in grid] for grid in position.grids]
    hand = position.taken  # A drawn card is its holder's secret.
    public = copy(position)
    vars(public).update(grids=grids, hand=hand, seats=tuple(names))
    return position_drawing(public)


def position_html(position: PositionFields) -> str:
    """Return an <img> of the position for marimo, with the same in words as its alternative."""
    source = quote(position_drawing(position).svg, safe=" '=:/;,()!*{}")
    return f'<img alt="{escape(_in_words(position))}" src="data:image/svg+xml,{source}">'


def card_drawing(card: Card, is_number: bool = False) -> Drawing:
    """Draw one card, with an edge that shows on white paper."""
    edge = f"<rect width='{_WIDE}' height='{_TALL}' rx='3.6' fill='none' stroke='#9aa3a9'/>"
    width, height, face = _WIDE + 2, _TALL + 2, _moved(1, 1, _card(card, is_number) + edge)
    svg = (
        f"<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' "
        "font-family='system-ui,sans-serif' text-anchor='middle' stroke-linecap='round' "
        f"stroke-linejoin='round'><defs>{_PAPER}</defs>{face}</svg>"
    )
    return Drawing(svg, width, height)


@cache
def _sprites() -> dict[str, str]:
    """The table's own small cards, written out by js/sprites.mjs. A number card is like "#7"."""
    sprites: dict[str, str] = json.loads(_CARD_ART.read_bytes())
    return sprites


def position_drawing(position: PositionFields) -> Drawing:
    """Draw all that a position knows."""
    own, *others = (_grid(position, at) for at in range(position.rules.players))
    rows = _wrapped([own, _piles(position), *others])
    notes = [note for note in (_status(position), _pile_note(position)) if note]
    row_height = _HEADING + position.rules.rows * (_TALL + _GAP) + 16
    width = (
        max(*map(_row_width, rows), *(int(len(note) * _LETTER_WIDTH) for note in notes))
        + 2 * _MARGIN
    )
    bottom = 10 + len(rows) * row_height
    height = bottom + 16 * len(notes) + 10
    parts = [f"<rect width='{width}' height='{height}' rx='14' fill='#135c43'/>"]
    for number, row in enumerate(rows):
        x = (width - _row_width(row)) // 2
        for block in row:
            parts.append(_moved(x, 10 + number * row_height, block.svg))
            x += block.width + _MARGIN
    parts += [_text(width / 2, bottom + 12 + 16 * at, note) for at, note in enumerate(notes)]
    svg = (
        f"<svg xmlns='http://www.w3.org/2000/svg' class='felt' width='{width}' height='{height}' "
        f"viewBox='0 0 {width} {height}' stroke-linecap='round' stroke-linejoin='round'>"
        f"<title>{escape(_in_words(position))}</title>"
        f"<style>{_STYLE}</style><defs>{_PAPER}<g id='back' transform='scale({_WIDE / 100})'>"
        f"<use href='#paper'/>{_sprites()['back']}</g></defs>{''.join(parts)}</svg>"
    )
    return Drawing(svg, width, height)


def _wrapped(blocks: list[_Block]) -> list[list[_Block]]:
    rows: list[list[_Block]] = [[]]
    for block in blocks:
        if _row_width([*rows[-1], block]) > _WIDEST_ROW:
            rows.append([])
        rows[-1].append(block)
    return rows


def _row_width(row: list[_Block]) -> int:
    return sum(block.width + _MARGIN for block in row) - _MARGIN


def _grid(position: PositionFields, index: int) -> _Block:
    rules = position.rules
    width = rules.columns * (_WIDE + _GAP) - _GAP
    parts = [_text(width / 2, 15, _clipped(_names(position)[index], width // 8), "n")]
    for at, slot in enumerate(position.grids[index]):
        row, column = divmod(at, rules.columns)
        x, y = column * (_WIDE + _GAP), _HEADING + row * (_TALL + _GAP)
        parts.append(_moved(x, y, _slot(slot, bool(rules.cards))))
        letter, number = rules.slots[at][0], str(row + 1)
        if index == 0 and column == 0:
            parts.append(_text(-10, y + _TALL // 2 + 4, number))
        if index == 0 and row == rules.rows - 1:
            parts.append(_text(x + _WIDE / 2, y + _TALL + 14, letter))
    return _Block(width, "".join(parts))


def _piles(position: PositionFields) -> _Block:
    is_number = bool(position.rules.cards)
    places = [
        (f"Draw · {position.stock_size}", _BACK if position.stock_size else _EMPTY),
        ("Discard", _card(position.pile[-1], is_number) if position.pile else _EMPTY),
    ]
    if position.stage in ("drawn", "taken"):
        places.append((position.stage.title(), _card(position.hand, is_number)))
    step, top = _WIDE + 14, _HEADING + (position.rules.rows - 1) * (_TALL + _GAP) // 2 - 8
    width = len(places) * step + 14
    tray = f"<rect y='-12' width='{width}' height='{_TALL + 36}' rx='16' fill='#04231950'/>"
    cards = (
        _moved(14 + at * step, 0, card + _text(_WIDE / 2, _TALL + 15, label))
        for at, (label, card) in enumerate(places)
    )
    return _Block(width, _moved(0, top, tray + "".join(cards)))


def _slot(slot: Slot, is_number: bool) -> str:
    """A card face up or face down. One that is remembered shows faintly, as at the table."""
    if slot.is_gone:
        return _EMPTY
    if slot.face_up or slot.seen is Seen.BY_NOBODY:
        return _card(slot.card, is_number)
    faint = f"<g opacity='.75'>{_card(slot.card, is_number)}</g>" if slot.card else ""
    who = "all know" if slot.seen is Seen.BY_ALL else "you saw" if slot.card else "they saw"
    tag = f"<rect x='-1' y='{_TALL - 9}' width='{_WIDE + 2}' height='12' rx='6' fill='#f3c65b'/>"
    return _BACK + faint + tag + _text(_WIDE / 2, _TALL, who, "t")


def _card(card: Card | None, is_number: bool) -> str:
    if card is None:
        return _BACK
    art = _sprites()[f"#{card}" if is_number else str(card)]
    return f"<g transform='scale({_WIDE / 100})'><use href='#paper'/>{art}</g>"


def _moved(x: int, y: int, svg: str) -> str:
    return f"<g transform='translate({x} {y})'>{svg}</g>"


def _text(x: float, y: int, text: str, style: str = "p") -> str:
    return f"<text x='{x:g}' y='{y}' class='{style}'>{escape(text)}</text>"


def _clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def _names(position: PositionFields) -> list[str]:
    players = position.rules.players
    if position.seats is None:
        others = ["Opponent"] if players == 2 else [f"Grid {at}" for at in range(1, players)]
        return ["You", *others]
    # XML has no way to write a control character.
    printable = ("".join(filter(str.isprintable, name)) for name in distinct_names(position.seats))
    names = [_clipped(name, 24) for name in printable]
    return names[position.seat :] + names[: position.seat]


def _status(position: PositionFields) -> str:
    names = _names(position)
    doing = {"opening": "to pick", "flip": "to flip"}.get(position.stage, "to move")
    doing += " or pass" * (position.flip_due and position.rules.flip == "may")
    parts = [
        f"Round {position.round}" if position.round > 1 else "",
        "" if position.ended_by is None else f"{names[position.ended_by]} ended the hole",
        "Play has stopped" if position.hole_over else f"{names[position.turn]} {doing}",
    ]
    return " · ".join(filter(None, parts))


def _pile_note(position: PositionFields) -> str:
    beneath, most = position.pile[-2::-1], 12
    more = f" and {len(beneath) - most} more" if len(beneath) > most else ""
    return f"Under the discard: {write_cards(beneath[:most])}{more}" if beneath else ""


def _in_words(position: PositionFields) -> str:
    grids = (
        f"{name}: {write_grid(grid, position.rules.columns)}"
        for name, grid in zip(_names(position), position.grids, strict=True)
    )
    pile = f"Discard pile, bottom to top: {write_cards(position.pile) or 'empty'}"
    hand = [f"In hand: {position.hand.name}"] if position.hand else []
    return ". ".join([*grids, pile, *hand, _status(position)])


def drawable(value: Any) -> Any:  # noqa: ANN401 - any JSON
    """Take out of all text the characters that XML lacks, which vl-convert cannot draw."""
    if isinstance(value, dict):
        return {drawable(key): drawable(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(drawable, value))
    return _NOT_XML.sub("", value) if isinstance(value, str) else value


def png(drawing: Drawing, scale: float = 2) -> bytes:
    """Turn a drawing into pixels, `scale` to the unit."""
    return render("svg_to_png", drawable(drawing.svg), scale)  # type: ignore[no-any-return]


def render(function: str, *arguments: object, **keywords: object) -> Any:  # noqa: ANN401
    """Call a function of `vl_convert`. If it fails, or even aborts, raise a GolfError."""
    try:
        return renderer.call(function, *arguments, **keywords)
    except ValueError as error:
        raise GolfError(f"The picture could not be made. {error}") from None


def png_bundle(drawing: Drawing, alt: str) -> Bundle:
    """Return a drawing as an output: sharp, yet small enough to save, or empty if that fails."""
    scale = min(2, _WIDEST_PNG / drawing.width, sqrt(_MOST_PIXELS / drawing.width / drawing.height))
    try:
        text = b64encode(_with_palette(png(drawing, scale))).decode()
    except GolfError:
        return {}, {}
    return {"image/png": text}, {"image/png": {"width": drawing.width, "alt": alt}}


def _with_palette(image: bytes) -> bytes:
    """Keep 255 of a PNG's colours and a clear one, which cuts the file to a seventh."""
    from PIL import Image

    full, smaller = Image.open(BytesIO(image)), BytesIO()
    indexed = full.convert("RGB").quantize(_TRANSPARENT, Image.Quantize.MAXCOVERAGE)
    indexed.putpalette([*(indexed.getpalette() or ()), *[0] * 768][:768])
    indexed.paste(_TRANSPARENT, mask=full.getchannel("A").point(lambda alpha: 255 * (alpha < 128)))
    indexed.save(smaller, "png", transparency=_TRANSPARENT)
    return smaller.getvalue()
