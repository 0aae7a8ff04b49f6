"""Marking functions for the compiler, and getting their machine code without waiting for it.

A marked function stays plain Python, which runs on numpy lanes. An entry point is the way into
machine code: that is compiled once, usually by another process, and kept on disk. Until it is
there, callers that can do the same work on numpy do so.
"""

from __future__ import annotations

import hashlib
import os
import pickle
import re
import sqlite3
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache, update_wrapper
from importlib.metadata import version
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, ClassVar, Final, Generic, ParamSpec, TypeVar, cast

import platformdirs

from golfwidget.engine.errors import ArgumentError, SaveError
from golfwidget.engine.files import write_file
from golfwidget.kernel.simd.lanes import CPU
from golfwidget.kernel.simd.structs import Layout
from golfwidget.kernel.threads import check_stop

Function = TypeVar("Function", bound=Callable[..., Any])
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Call = tuple["EntryPoint[..., Any]", tuple[object, ...]]
"""An entry point with sample arguments, of which only the types matter."""

_PACKAGE: Final = Path(__file__).parents[2]
_COMPILE_SECONDS: Final = 10  # roughly
_LONGEST_WAIT: Final = 300  # seconds; whoever holds a lock for longer is stuck

# Each marked function's inlining mode, or a function that picks its code by a struct's layout.
_MARKED: Final[dict[object, str | Callable[[Layout], object]]] = {}


def compiled(function: Function) -> Function:
    """Make a function callable from compiled code."""
    _MARKED[function] = "maybe"
    return function


def inlined(function: Function) -> Function:
    """Make a function callable from compiled code, and have it inlined there."""
    _MARKED[function] = "always"
    return function


def never_inlined(function: Function) -> Function:
    """Make a function callable from compiled code, and keep it to one copy, to compile sooner."""
    _MARKED[function] = "never"
    return function


def by_struct(declared: type, usual: Function, special: Function) -> Function:
    """Choose between two marked functions by their first argument: `special` is for this struct.

    Only the one that is chosen gets compiled.
    """

    def choose(struct: Layout) -> Function:
        return special if struct.name == declared.__name__ else usual

    def either(*arguments: Any) -> object:  # noqa: ANN401 - whatever the two functions take
        return choose(arguments[0].layout)(*arguments)

    _MARKED[either] = choose
    return cast("Function", either)


def compile_mode() -> str:
    """Return `GOLFWIDGET_COMPILE`: compile in the `background`, `wait` for it, or `never` do."""
    mode = os.environ.get("GOLFWIDGET_COMPILE", "").strip().lower() or "background"
    if mode not in ("background", "wait", "never"):
        raise ArgumentError(f"GOLFWIDGET_COMPILE must be background, wait or never, not {mode!r}.")
    return mode


class EntryPoint(Generic[Arguments, Result]):
    """A function that Python calls as machine code, without the GIL. A first call may compile."""

    numpy_seconds: ClassVar[float] = 0.0  # spent by this process in place of machine code

    def __init__(self, function: Callable[Arguments, Result]) -> None:
        update_wrapper(self, function)
        self.function, self.saved = function, SavedCode(function)
        self.request: threading.Thread | None = None  # alive while another process compiles
        self._machine_code: Callable[Arguments, Result] | None = None

    def __call__(self, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        """Run the machine code."""
        return (self._machine_code or self.load(arguments))(*arguments, **keywords)

    def __reduce__(self) -> tuple[object, ...]:
        return resolve_name, (f"{self.function.__module__}:{self.function.__qualname__}",)

    def load(self, arguments: Sequence[object]) -> Callable[Arguments, Result]:
        """Load the machine code for arguments of these types, or else compile and save it."""
        from golfwidget.kernel.simd import compiler

        saved = self.saved
        with _locked(saved.name, unless=saved.exists):
            code = compiler.machine_code(self.function, arguments, _MARKED, saved.read, saved.write)
        self._machine_code = code
        return code

    def is_due(self) -> bool:
        """Whether to call the machine code now, rather than go on with numpy.

        It is due when it exists. If no other process could compile it, it is also due once numpy
        has cost as much as compiling here would.
        """
        if (mode := compile_mode()) != "background" or self._machine_code:
            return mode != "never"
        has_failed = self.request is not None and not self.request.is_alive()
        return (has_failed and EntryPoint.numpy_seconds > _COMPILE_SECONDS) or self.saved.exists()

    def try_numpy(self, work: Callable[[], None]) -> bool:
        """Do the same work on numpy, and return True, unless the machine code is due."""
        if self.is_due():
            return False
        began = time.thread_time()
        work()
        EntryPoint.numpy_seconds += time.thread_time() - began
        return True


entry_point = EntryPoint


def compile_in_background(calls: Sequence[Call]) -> None:
    """Have another process compile those of these entry points that nobody has asked for yet."""
    calls = [call for call in calls if not call[0].request and not call[0].is_due()]
    if calls and compile_mode() == "background":
        request = threading.Thread(target=_run_compiler, args=[calls], daemon=True)
        with suppress(RuntimeError):  # No thread can be had, which counts as a failed compile.
            request.start()
        for entry, _ in calls:
            entry.request = request


def _run_compiler(calls: Sequence[Call]) -> None:
    """Run the compiling process, unless some other kernel's does the work first.

    It has a session of its own, so it outlives an interrupt or a short script, and then ends.
    """

    def is_done() -> bool:
        return all(entry.saved.exists() for entry, _ in calls)

    with _locked(f"{calls[0][0].saved.name}.process", unless=is_done), suppress(OSError):
        if _writable_folder() and not is_done():
            subprocess.run(
                [sys.executable, "-Pc", f"from {__name__} import compile_input; compile_input()"],
                input=pickle.dumps(calls),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
                start_new_session=True,
                check=False,
            )


def compile_input() -> None:
    """Be the compiling process, which reads its calls from standard input."""
    for entry, arguments in pickle.loads(sys.stdin.buffer.read()):
        if not entry.saved.exists():
            entry.load(arguments)


@contextmanager
def _locked(name: str, unless: Callable[[], bool]) -> Iterator[None]:
    """Wait for a lock that all processes share, unless the reason for taking it goes away.

    SQLite's is the standard library's one file lock that works everywhere and ends with its
    process. A lock only saves work, so where none can be had we go on without.
    """
    with ExitStack() as held:
        deadline = time.monotonic() + _LONGEST_WAIT
        while not unless() and (folder := _writable_folder()) and time.monotonic() < deadline:
            check_stop()
            try:
                lock = held.enter_context(closing(sqlite3.connect(folder / f"{name}.lock", 0.1)))
                lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
                break
            except sqlite3.Error as error:
                held.close()
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    break
        yield


class SavedCode:
    """An entry point's machine code on disk, in a file for each signature.

    A file's name has a hash of all that the code was compiled from, and its contents open with a
    checksum, so stale and damaged files are both passed over. numba's own cache would run a damaged
    one, and knows only of changes to the file that defines the function.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self.name = f"{function.__module__}.{function.__qualname__}"
        # Now, since the files may be upgraded while this process still runs the old ones.
        self._stem = f"{self.name}.{_source_hash(Path(function.__code__.co_filename))}"
        self._was_seen = False

    def exists(self) -> bool:
        """Whether there is code for any signature."""
        self._was_seen = self._was_seen or any(
            any(folder.glob(f"{self._stem}.*.nbc")) for folder in _folders()
        )
        return self._was_seen

    def read(self, signature: str) -> bytes:
        """Return the code for a signature, of which there must be a sound copy."""
        name = self._file_name(signature)
        for folder in _folders():
            with suppress(OSError):
                checksum, _, code = (folder / name).read_bytes().partition(b"\n")
                if checksum.decode(errors="replace") == _hash(name.encode() + code):
                    return code
        raise FileNotFoundError(name)

    def write(self, signature: str, code: bytes) -> None:
        """Save the code if that is possible, and delete what older sources left."""
        name = self._file_name(signature)
        if folder := _writable_folder():
            with suppress(OSError, SaveError):
                write_file(folder / name, f"{_hash(name.encode() + code)}\n".encode() + code)
                for path in folder.glob(f"{self.name}.*.nbc"):
                    if not path.name.startswith(self._stem):
                        path.unlink()

    def _file_name(self, signature: str) -> str:
        return f"{self._stem}.{_hash(signature.encode())}.nbc"


def _folders() -> list[Path]:
    """Return where code is looked for. An administrator may have filled one that is read-only."""
    own = f"machine-code-{_machine_hash()}"
    shared = f"{own}-{_hash(bytes(_PACKAGE))}"  # Other installations use these folders too.
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return [Path(chosen, shared)]
    return [_PACKAGE / "__pycache__" / own, platformdirs.user_cache_path("golfwidget") / shared]


def _writable_folder() -> Path | None:
    for folder in _folders():
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            if os.access(folder, os.W_OK):
                return folder
    return None


@cache
def _machine_hash() -> str:
    return _hash(f"{CPU} {sys.implementation.cache_tag} {sys.platform} {version('numba')}".encode())


@cache
def _source_hash(file: Path) -> str:
    return _hash(b"".join(path.read_bytes() for path in sorted(sources_of(file))))


def sources_of(file: Path) -> set[Path]:
    """Find the files that end up in a module's machine code: all that kernel code imports."""
    found, pending = set(Path(__file__).parent.glob("*.py")), [file]
    while pending:
        if (path := pending.pop()) not in found and path.is_file():
            found.add(path)
            text = path.read_text("utf-8")
            imports = re.findall(r"\nfrom golfwidget\.(\S+) import (\([^)]*|.*)", text)
            for module, names in imports if "kernel.simd" in text else ():
                base = _PACKAGE.joinpath(*module.split("."))
                inside = re.findall(r"\w+", names) if base.is_dir() else ()
                pending += [base.with_suffix(".py"), *(base / f"{name}.py" for name in inside)]
    return found


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
