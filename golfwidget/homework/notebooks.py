"""Writes each student's notebook, and reads those that come back without running them."""

import ast
import json
import re
import warnings
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, partial
from io import BytesIO
from lzma import LZMAError
from pathlib import Path, PurePosixPath
from typing import IO, Any, Final
from zipfile import BadZipFile, ZipFile

import msgspec

from golfwidget.engine.cards import SUITS, Card
from golfwidget.engine.errors import SaveError
from golfwidget.engine.files import write_file
from golfwidget.engine.picture import card_drawing, png_bundle
from golfwidget.homework.key import FOR_STUDENTS, FOR_TEACHER, Key, Sheet, progress
from golfwidget.homework.questions import VALUES_IN_WORDS
from golfwidget.lessons.exercise import ANSWER_TYPE

_VERSION: Final = 2  # In version 1, answers were typed into widgets.
# The lessons start with the same cell. It never names the project, which is not on PyPI.
INSTALL_CELL: Final = """\
import importlib.util

SOURCE = ""  # A git URL or a wheel to install golfwidget from, where it is missing, as in Colab.
if not importlib.util.find_spec("golfwidget"):
    if not any(sign in SOURCE for sign in ("://", ".whl")):
        raise ImportError("golfwidget is not installed. Ask your teacher for the SOURCE above.")
    %pip install --quiet "{SOURCE}\""""
_INSTRUCTIONS: Final = f"""\
1. In Colab, first run the cell below, which installs golfwidget.
2. Under each question, type your answer between the quotes, as in `answer="2/7"`. Run the cell to \
see how your answer is read.
3. **Save** the notebook, and hand in this file.

Give a fraction, a calculation such as `2/7 * 1/6`, or a decimal or percentage rounded to three \
significant digits. Round only at the end. Add cells for your working if you like.

The cards and numbers here are yours alone. A full deck has 52 cards. {VALUES_IN_WORDS}"""
_MARKDOWN: Final[dict[str, object]] = {"cell_type": "markdown", "metadata": {}}
_CODE: Final = _MARKDOWN | {"cell_type": "code", "execution_count": None, "outputs": []}
_LAST_WORDS: Final = "---\n**Save, and hand in this file.**"

_MOST_BYTES: Final = 25_000_000
_LONGEST_CELL: Final = 20_000  # characters: the syntax tree of a longer one could fill the memory
_DEEPEST_ZIP: Final = 3
_CHECKPOINTS: Final = ".ipynb_checkpoints"
# What operating systems and learning platforms add. Hidden files are passed over too.
_CLUTTER: Final = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", FOR_TEACHER}
_CLUTTER.update({"index.html", "submission_metadata.yml", "metadata.yml"})
_UNREADABLE = (BadZipFile, zlib.error, LZMAError, EOFError, RuntimeError, OSError, ValueError)
_SHEET_CODE: Final = re.compile(r"\b[Ss]heet ([A-Z]{4}-[A-Z]{4})\b")
_QUESTION: Final = re.compile(r"### (\d+)\. ")
# What the cells under a question held when they were handed out.
_AS_HANDED_OUT: Final = re.compile(
    r'from golfwidget\.lessons import answer_box|answer_box\("\d+"(, answer="")?\)|# sheet \S+'
    rf"|{re.escape(_LAST_WORDS)}.*"
)
# For a cell that is not valid Python, as with answer=6.8% or curly quotes.
_CALL_AS_TEXT: Final = re.compile(
    r"^[^#\n]*?\banswer_box\(\W{0,9}(\d+)\W?\s?,\s*answer ?=([^#\n]*)\)", re.MULTILINE
)


def write_notebooks(key: Key, folder: Path) -> list[Sheet]:
    """Write whichever notebooks are missing, and return their sheets."""
    folder.mkdir(exist_ok=True)
    missing = [sheet for sheet in key.sheets if not (folder / sheet.file).exists()]
    for sheet in progress(missing, "Writing"):
        write_file(folder / sheet.file, _notebook(key, sheet).encode())
    return missing


def _notebook(key: Key, sheet: Sheet) -> str:
    """Write a sheet's questions, and nothing of their answers. nbformat would double the time."""
    heading = f"# Homework for {_escaped(sheet.name)}\n\n{_escaped(key.title)} · sheet {sheet.code}"
    install = INSTALL_CELL.replace('SOURCE = ""', f'SOURCE = "{key.source}"')
    cells = [_MARKDOWN | {"source": f"{heading}\n\n{_INSTRUCTIONS}"}, _CODE | {"source": install}]
    for number, question in enumerate(sheet.questions, 1):
        text = f"### {number}. {question.title}\n\n*Lesson {question.lesson}.* {question.text}"
        cards = [Card(card[:-1], card[-1]) for card in question.cards.split()]
        files = {f"{card.rank}-{SUITS[str(card.suit)]}.png": card for card in cards}
        if cards:  # They are also given as text, for a host that drops attachments.
            images = (f'<img src="attachment:{f}" alt="{c}" width="47">' for f, c in files.items())
            text += f"\n\n{' '.join(images)}\n\nThe {len(cards)} cards: {question.cards}"
        pictures = {file: _picture(card) for file, card in files.items()}
        cells.append(_MARKDOWN | {"source": text, "attachments": pictures})
        # Each answer's cell runs alone, and takes the sheet's code along if it is pasted elsewhere.
        call = f'answer_box("{number}", answer="")  # sheet {sheet.code}'
        cells.append(_CODE | {"source": f"from golfwidget.lessons import answer_box\n{call}"})
    cells.append(_MARKDOWN | {"source": _LAST_WORDS})
    metadata = {
        "golfwidget": {"homework": {"version": _VERSION, "sheet": sheet.code}},
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
    }
    cells = [cell | {"id": f"cell-{at}"} for at, cell in enumerate(cells)]
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return f"{json.dumps(notebook, indent=1, ensure_ascii=False)}\n"


@cache
def _picture(card: Card) -> object:
    return png_bundle(card_drawing(card), alt=card.name)[0]


def _escaped(text: str) -> str:
    """Write text so that neither Markdown, HTML nor MathJax acts on it."""
    plain = re.sub(r"[!-&(-+/:-@\[-`{-~]", lambda mark: f"&#{ord(mark[0])};", text)
    is_maths = "$" in text or "\\" in text
    return f'<span class="tex2jax_ignore mathjax_ignore">{plain}</span>' if is_maths else plain


class HandIn(msgspec.Struct):
    """A file that was handed in, and what it holds."""

    path: PurePosixPath
    fault: str = ""  # why it could not be read as a notebook
    codes: list[str] = []  # of the sheets that its cells come from, its own first
    answers: dict[str, str] = {}  # by question number
    edits: dict[str, str] = {}  # whatever else was written under each question

    @property
    def is_checkpoint(self) -> bool:
        """Whether this is a copy that Jupyter made for itself."""
        return _CHECKPOINTS in self.path.parts or self.path.stem.endswith("-checkpoint")


def collect(place: Path) -> Iterator[HandIn]:
    """Read every file in a folder or a zip. Nothing is unpacked to disk, and no file stops it."""
    if not place.exists():
        raise SaveError(f"There is no folder or zip file called {place}.")
    for file in filter(Path.is_file, place.rglob("*") if place.is_dir() else [place]):
        path = PurePosixPath(file.relative_to(place if place.is_dir() else place.parent).as_posix())
        for each in _read(path, lambda: file.open("rb"), depth=0):  # noqa: B023 - used at once
            if each.path != path and file == place:  # The class's zip is no part of a file's name.
                each.path = each.path.relative_to(path)
            # A teacher may point at the whole homework, with the blank notebooks still in it.
            if FOR_STUDENTS not in each.path.parts or each.fault or each.answers or each.edits:
                yield each


def _read(path: PurePosixPath, open_it: Callable[[], IO[bytes]], depth: int) -> Iterator[HandIn]:
    """Read a file, or each member of a zip. `depth` counts the zips that it is inside."""
    hidden = {part for part in path.parts if part.startswith(".")} - {"..", _CHECKPOINTS}
    if hidden or not _CLUTTER.isdisjoint(path.parts):
        return
    is_zip = path.suffix.lower() == ".zip" and depth < _DEEPEST_ZIP
    try:
        with open_it() as stream:
            # A zip on disk is read member by member, so a class's has no limit of its own.
            data = b"" if is_zip and not depth else stream.read(_MOST_BYTES + 1)
            if len(data) > _MOST_BYTES:
                remedy = "Unpack it first." if is_zip else "Ask for it without its outputs."
                yield HandIn(path, f"It is over {_MOST_BYTES // 10**6} MB. {remedy}")
            elif not is_zip:
                yield _read_notebook(path, data)
            else:
                archive = ZipFile(BytesIO(data) if depth else stream)
                for member in archive.infolist():
                    if not (name := member.filename.replace("\\", "/")).endswith("/"):
                        inner = path / name.lstrip("/")
                        yield from _read(inner, partial(archive.open, member), depth + 1)
    except _UNREADABLE:
        yield HandIn(path, "It is damaged, or locked.")


def _read_notebook(path: PurePosixPath, data: bytes) -> HandIn:
    """Read a notebook as plain JSON: nbformat is far slower, and refuses what an editor bent."""
    try:
        notebook = json.loads(data)
        cells = [cell for cell in notebook["cells"] if isinstance(cell, dict)]
        sources = ["".join(cell.get("source") or "")[:_LONGEST_CELL] for cell in cells]
    except (ValueError, LookupError, TypeError, RecursionError):
        return HandIn(path, "It is not a notebook, or is cut short." if data else "It is empty.")
    own = _dict(notebook, "metadata", "golfwidget", "homework")
    if isinstance(own.get("version"), int) and own["version"] > _VERSION:
        return HandIn(path, "It needs a newer golfwidget.")
    codes = [str(own["sheet"])] if "sheet" in own else []
    codes += _SHEET_CODE.findall("\n".join(sources))

    edits: dict[str, str] = {}
    question = ""
    for source in sources:
        if heading := _QUESTION.match(source):
            question = heading[1]
        elif question and (added := _AS_HANDED_OUT.sub("", source).strip()):
            edits.setdefault(question, added)
    code_cells = [s for s, c in zip(sources, cells, strict=True) if c.get("cell_type") == "code"]
    return HandIn(path, "", [*dict.fromkeys(codes)], _answers(notebook, cells, code_cells), edits)


def _answers(notebook: object, cells: list[Any], sources: list[str]) -> dict[str, str]:
    """Take each answer from its cell. Homework of version 1 has three other places for it."""
    outputs = [o for c in cells if isinstance(c.get("outputs"), list) for o in c["outputs"]]
    shown = _texts([_dict(output, "data", ANSWER_TYPE) for output in outputs])
    typed = _dict(notebook, "metadata", "golfwidget", "answers")
    typed = _texts([{"name": name, "text": text} for name, text in typed.items()])
    in_widgets = _texts(_saved_widgets(notebook, outputs))

    in_cells: dict[str, list[str]] = defaultdict(list)
    for name, text in (call for code in sources if "answer_box" in code for call in _calls(code)):
        in_cells[name].append((shown | in_widgets).get(name, "") if text is None else text.strip())
    answers = {name: text for name, text in shown.items() if name not in in_cells}
    answers |= in_widgets | typed
    for name, texts in in_cells.items():
        was_typed_over = name in typed and typed[name] == shown.get(name)
        if any(texts) and not was_typed_over:
            # Of two cells that differ, the reader of answers picks neither.
            answers[name] = " or ".join(dict.fromkeys(filter(None, texts)))
    return answers


def _saved_widgets(notebook: object, outputs: list[Any]) -> list[dict[str, Any]]:
    """Return the state of each answer box that Colab saved, with those on show last."""
    models = _dict(notebook, "metadata", "widgets", "application/vnd.jupyter.widget-state+json")
    models = _dict(models, "state") or models  # JupyterLab nests them one level deeper.
    views = (_dict(each, "data", "application/vnd.jupyter.widget-view+json") for each in outputs)
    on_show = {str(view.get("model_id")) for view in views}
    return [_dict(models, at, "state", "_entry") for at in sorted(models, key=on_show.__contains__)]


def _calls(source: str) -> Iterator[tuple[str, str | None]]:
    """Yield the name and answer of each `answer_box` call. None means: see what the cell showed."""
    python = re.sub(r"(?m)^(\s*)[%!].*", r"\1pass", source).strip()  # IPython's magics
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(python)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        for name, text in _CALL_AS_TEXT.findall(source):
            yield name, text.strip(" ,\"'“”‘’")
        return
    for call in ast.walk(tree):
        match call:
            case ast.Call(ast.Name("answer_box") | ast.Attribute(attr="answer_box")):
                given = dict(zip(("name", "answer"), call.args, strict=False))
                given |= {str(keyword.arg): keyword.value for keyword in call.keywords}
                if isinstance(name := given.get("name"), ast.Constant):
                    yield str(name.value), _literal(given.get("answer"), python)


def _literal(node: ast.expr | None, source: str) -> str | None:
    """Return a text, or plain arithmetic as it was typed, so that the cell need not have run."""
    match node:
        case None:
            return None
        case ast.Constant(str(text)):
            return text
        case ast.Constant(value) if value in (None, ...):
            return ""
    text = " ".join((ast.get_source_segment(source, node) or "").split())
    return text if re.fullmatch(r"[-+*/^()\d.e ]*\d[.) ]*", text) and "//" not in text else None


def _texts(boxes: list[dict[str, Any]]) -> dict[str, str]:
    pairs = ((str(box.get("name")), box.get("text")) for box in boxes)
    return {name: text.strip() for name, text in pairs if isinstance(text, str) and text.strip()}


def _dict(value: object, *keys: str) -> dict[str, Any]:
    """Look up a nested dictionary. One that is missing or damaged is empty."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}
