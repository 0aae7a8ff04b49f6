"""Users' files: read within a limit, written all or nothing, and refused with a `SaveError`."""

import json
import os
import secrets
import shutil
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, Final, NamedTuple, TypeAlias, TypeVar, overload

import msgspec

from golfwidget.engine.arguments import quoted
from golfwidget.engine.errors import GolfError, SaveError

MAX_BYTES: Final = 16_000_000
_SPACE_AND_ENCODING: Final = b" \t\r\n\0\xef\xbb\xbf\xfe\xff"  # with what UTF-16 and a BOM add

FilePath: TypeAlias = str | os.PathLike[str]
Document = TypeVar("Document")


class FileKind(NamedTuple):
    """A kind of file that we write: what users call it, how it starts, and what reads it."""

    name: str
    start: bytes  # without white space
    read: Callable[[bytes], object]

    def save(self, path: Path, data: bytes) -> None:
        """Write a file in place of an empty one or one of this kind. A damaged one is kept too."""
        old = read_file(path) if os.path.isfile(path) else b""  # noqa: PTH113 - Path's can raise
        try:
            if old.strip():
                self.read(old)
        except SaveError as error:
            self.check_start(old)
            with _os_errors():
                kept = shutil.copyfile(path, claim_numbered_name(path))
            news = f"The old {path.name} could not be read. {error} It is kept as {kept.name}."
            warnings.warn(news, stacklevel=3)
        write_file(path, data)

    def check_start(self, data: bytes) -> None:
        """Refuse a file that was never of this kind, unlike one that is cut short or damaged."""
        head = data.translate(None, _SPACE_AND_ENCODING)
        if not self.start.startswith(head[: len(self.start)]):
            raise SaveError(
                f"That file is not {self.name}, so it is left as it is. Choose another name."
            )


def as_path(path: FilePath, example: str = "round.golf.json") -> Path:
    """Return a file's path, with `~` expanded. A refusal shows the `example`."""
    name = os.fspath(path) if isinstance(path, str | os.PathLike) else None
    if not isinstance(name, str) or not _names_a_file(name):
        raise SaveError(f"Expected a file name, such as {example!r}, not {quoted(path)}.")
    return Path(os.path.expanduser(name))  # noqa: PTH111 - Path.expanduser raises on "~name.json"


def read_file(path: Path) -> bytes:
    """Return a file's bytes, or just enough of them to show that there are too many."""
    with _os_errors():
        if not path.is_file():
            raise SaveError("That is not a file." if path.exists() else "There is no such file.")
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)


def write_file(path: Path, data: bytes) -> None:
    """Replace a file in one step, so that a crash or a full disk leaves the old one whole."""
    target = Path(os.path.realpath(path))  # Write through a link instead of replacing it.
    draft = target.parent / f".golf-{secrets.token_hex(6)}.tmp"
    try:
        with _os_errors():
            _check_target(target)
            with draft.open("xb") as file:
                with suppress(OSError):  # A new file, or a network drive, has no permissions.
                    shutil.copymode(target, draft)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def claim_numbered_name(path: Path) -> Path:
    """Create an empty sibling such as round-1.golf.json, so that nothing else takes that name."""
    stem, dot, suffixes = path.name.partition(".")
    numbers = count(1)
    while True:
        sibling = path.with_name(f"{stem}-{next(numbers)}{dot}{suffixes}")
        with _os_errors(), suppress(FileExistsError):
            sibling.touch(exist_ok=False)
            return sibling


def to_json(document: object) -> bytes:
    """Write plain data or msgspec structs as indented JSON in ASCII, which no editor garbles."""
    return f"{json.dumps(msgspec.to_builtins(document), indent=2)}\n".encode("ascii")


@overload
def from_json(data: bytes) -> Any: ...  # noqa: ANN401 - any JSON
@overload
def from_json(data: bytes, schema: type[Document]) -> Document: ...
def from_json(data: bytes, schema: Any = Any) -> Any:
    """Read JSON in UTF-8, UTF-16 or UTF-32, and check it against a type that msgspec knows."""
    if len(data) > MAX_BYTES:
        raise SaveError(f"It is over {MAX_BYTES // 10**6} MB, which is the limit.")
    try:
        document = json.loads(data, object_pairs_hook=_without_repeats)
    except UnicodeDecodeError:
        raise SaveError(
            "It is not readable as text. If you edited it, save it again as UTF-8."
        ) from None
    except json.JSONDecodeError as error:
        raise SaveError(_syntax_fault(error)) from None
    except SaveError:
        raise
    except (RecursionError, ValueError):
        raise SaveError("Its JSON is nested too deeply, or has far too long a number.") from None
    return converted(document, schema)


def converted(document: object, schema: type[Document]) -> Document:
    """Check plain data against a type. Some editors write 3 as 3.0, so that is allowed."""
    try:
        return msgspec.convert(document, schema, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise SaveError(f"It is damaged. {error}.") from None


@contextmanager
def refused_with(preface: str) -> Iterator[None]:
    """Turn any refusal into a `SaveError` that starts by saying where it arose."""
    try:
        yield
    except GolfError as error:
        raise SaveError(f"{preface} {error}") from error.__cause__


@contextmanager
def _os_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SaveError(f"{error.strerror or error}.") from error


def _names_a_file(name: str) -> bool:
    if not name.strip() or name.endswith(("/", os.sep)):  # Path would drop a folder's last slash.
        return False
    try:
        return b"\0" not in os.fsencode(name)
    except UnicodeError:
        return False


def _check_target(target: Path) -> None:
    if not target.parent.is_dir():
        raise SaveError(f"There is no folder {target.parent}. Create it first.")
    if target.exists() and not target.is_file():
        raise SaveError("That is not a file. Give a file's name.")
    if target.exists() and not os.access(target, os.W_OK):
        raise SaveError("The file is read-only. Choose another name.")


def _syntax_fault(error: json.JSONDecodeError) -> str:
    text = error.doc.strip()
    if not text.startswith("{"):
        return f"It is not JSON: it starts with {quoted(text[:20])}." if text else "It is empty."
    if not error.doc[error.pos :].strip() or error.msg.startswith("Unterminated"):
        return f"It is cut short at line {error.lineno}."
    fault = error.msg.removesuffix(" at")
    return f"Its JSON is damaged at line {error.lineno}, column {error.colno}: {fault}."


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members = dict(pairs)
    if len(members) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise SaveError(f"The key {quoted(key)} appears twice in one place. Keep one.")
    return members
