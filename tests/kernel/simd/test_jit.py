"""Saved machine code and the compiling process, tried with a tiny entry point."""

import ast
import importlib.util
import os
import shutil
import subprocess
import sys
import threading
import time
from itertools import count
from pathlib import Path

import pytest

import golfwidget as gw
from golfwidget.kernel.compiled import play
from golfwidget.kernel.simd import jit
from golfwidget.kernel.simd.lanes import any_lane, mask
from golfwidget.kernel.threads import StoppedError, stop_when

BLOCK = 4096
SOURCE = """
import os, pathlib, time
from golfwidget.kernel.simd.jit import compile_in_background, entry_point

here = pathlib.Path(__file__).parent
with open(here / "imported", "a") as log:
    print(os.getpid(), file=log)
while (here / "hold").exists() and os.environ.get("IS_PARENT") != str(os.getpid()):
    time.sleep(0.01)

@entry_point
def triple(number):
    return 3 * number
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "tiny.py").write_text(SOURCE)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("GOLFWIDGET_COMPILE", "background")
    monkeypatch.setenv("IS_PARENT", str(os.getpid()))
    monkeypatch.setattr(jit.EntryPoint, "numpy_seconds", 0)
    yield tmp_path
    (tmp_path / "hold").unlink(missing_ok=True)


@pytest.fixture
def fresh(folder, monkeypatch):
    """Import the entry point as a new process would."""

    def entry():
        jit._source_hash.cache_clear()
        spec = importlib.util.spec_from_file_location("tiny", folder / "tiny.py")
        monkeypatch.setitem(sys.modules, "tiny", importlib.util.module_from_spec(spec))
        spec.loader.exec_module(sys.modules["tiny"])
        return sys.modules["tiny"].triple

    return entry


@pytest.fixture
def was_saved(fresh):
    """Call the entry point as a new process would, and say whether it came from the disk."""

    def call(number=14):
        triple = fresh()
        assert triple(number) == 3 * number
        return not triple._machine_code.stats.cache_misses

    return call


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def ask_a_mask():
    return any_lane(mask(False))


def other_processes(folder):
    return set((folder / "imported").read_text().split()) - {str(os.getpid())}


def test_a_change_to_the_source_replaces_the_code(folder, was_saved):
    assert [was_saved(), was_saved()] == [False, True]
    (folder / "tiny.py").write_text(SOURCE + "\n")
    assert [was_saved(), was_saved()] == [False, True]
    assert len(list(folder.rglob("*.nbc"))) == 1


def test_the_sources_include_all_that_the_kernel_imports():
    sources = jit.sources_of(Path(play.__file__))
    kernel = [path for path in sources if path.parent.name == "compiled"]
    nodes = [node for path in kernel for node in ast.parse(path.read_text("utf-8")).body]
    names = {
        name
        for node in nodes
        if isinstance(node, ast.ImportFrom) and node.module.startswith("golfwidget")
        for name in (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))
    }
    files = {Path(sys.modules[name].__file__) for name in names & sys.modules.keys()}
    assert sources >= {file for file in files if file.name != "__init__.py"}
    assert {"compiler.py", "pro.py", "state.py"} <= {path.name for path in sources}


def test_another_numba_compiles_again(was_saved, monkeypatch):
    was_saved()
    monkeypatch.setattr(jit, "version", lambda _: "0.1")
    monkeypatch.setattr(jit, "_machine_hash", jit._machine_hash.__wrapped__)
    assert not was_saved()


def test_a_damaged_file_is_compiled_again(folder, was_saved):
    was_saved()
    (path,) = folder.rglob("*.nbc")
    whole = path.read_bytes()
    assert len(whole) > BLOCK
    zeroed = [whole[:at] + bytes(BLOCK) + whole[at + BLOCK :] for at in range(0, len(whole), BLOCK)]
    one_bit = whole[:1000] + bytes([whole[1000] ^ 1]) + whole[1001:]
    for damaged in (*zeroed, one_bit, whole[:20], whole[:-1], b""):
        path.write_bytes(damaged)
        assert [was_saved(), was_saved()] == [False, True]


def test_one_signatures_code_is_never_run_for_another(folder, was_saved):
    assert [was_saved(14), was_saved(0.5), was_saved(14)] == [False, False, True]
    first, second = folder.rglob("*.nbc")
    contents = first.read_bytes(), second.read_bytes()
    second.write_bytes(contents[0])
    first.write_bytes(contents[1])
    assert [was_saved(14), was_saved(0.5)] == [False, False]


def test_files_that_cannot_be_read_or_replaced_stop_nothing(folder, was_saved):
    was_saved()
    (code,), (lock,) = folder.rglob("*.nbc"), folder.rglob("*.lock")
    code.unlink()
    lock.write_bytes(b"not a lock" * 99)
    assert not was_saved()
    code.unlink()
    code.mkdir()
    assert not was_saved()
    assert set(code.parent.iterdir()) == {code, lock}


def test_a_user_with_a_cache_of_their_own_also_reads_the_installed_one(
    folder, was_saved, monkeypatch
):
    monkeypatch.delenv("NUMBA_CACHE_DIR")
    monkeypatch.setattr(jit, "_PACKAGE", folder)
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: folder / "own")
    was_saved()
    monkeypatch.setattr(jit.os, "access", lambda path, _: "__pycache__" not in path.parts)
    assert [was_saved(14), was_saved(0.5), was_saved(0.5)] == [True, False, True]
    assert len(list((folder / "own").rglob("*.nbc"))) == 1


def test_of_thirty_kernels_one_compiles_and_all_move_to_its_code(folder, fresh):
    (folder / "hold").touch()
    entries = []
    for _ in range(30):
        entries.append(fresh())
        jit.compile_in_background([(entries[-1], (0,))])
    wait_until(lambda: other_processes(folder))
    assert entries[0].try_numpy(ask_a_mask)

    (folder / "hold").unlink()
    wait_until(lambda: not entries[0].try_numpy(ask_a_mask))
    wait_until(lambda: not any(entry.request.is_alive() for entry in entries))
    assert len(other_processes(folder)) == 1
    assert all(entry.is_due() for entry in entries)
    assert entries[-1](14) == 42
    assert not entries[-1]._machine_code.stats.cache_misses


def test_python_exits_at_once_and_the_compile_still_finishes(folder, fresh):
    (folder / "hold").touch()
    script = """if True:
        import os, sys, time
        os.environ["IS_PARENT"] = str(os.getpid())
        import tiny
        tiny.compile_in_background([(tiny.triple, (0,))])
        while len((tiny.here / "imported").read_text().split()) < 2:
            time.sleep(0.01)
    """
    ended = subprocess.run(  # noqa: PLW1510
        [sys.executable, "-Xdev", "-c", script], cwd=folder, capture_output=True, timeout=120
    )
    assert (ended.returncode, ended.stdout, ended.stderr) == (0, b"", b"")
    entry = fresh()
    assert not entry.is_due()
    (folder / "hold").unlink()
    wait_until(entry.is_due)


@pytest.mark.parametrize("fault", ["no python", "it crashes", "no folder"])
def test_without_a_compiling_process_numpy_serves_until_it_has_cost_a_compile(
    fault, folder, fresh, monkeypatch
):
    if fault == "no folder":
        monkeypatch.setenv("NUMBA_CACHE_DIR", str(folder / "tiny.py" / "cache"))
    else:
        crashing = shutil.which("false") if fault == "it crashes" else None
        monkeypatch.setattr(sys, "executable", crashing or str(folder / "missing"))
    entry = fresh()
    jit.compile_in_background([(entry, (0,))])
    entry.request.join()
    assert entry.try_numpy(ask_a_mask)
    monkeypatch.setattr(time, "thread_time", count().__next__)
    assert [entry.try_numpy(ask_a_mask) for _ in range(12)].count(True) == jit._COMPILE_SECONDS
    assert entry(14) == 42


def test_waiting_for_another_compile_can_be_stopped(fresh):
    entry, stop = fresh(), threading.Event()
    threading.Timer(0.2, stop.set).start()
    with jit._locked(entry.saved.name, unless=bool), stop_when(stop), pytest.raises(StoppedError):
        entry(14)


def test_a_misspelt_setting_is_refused(monkeypatch):
    monkeypatch.setenv("GOLFWIDGET_COMPILE", "no")
    with pytest.raises(gw.GolfError, match="must be background, wait or never"):
        gw.oracle(gw.Game().position)
