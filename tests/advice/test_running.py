"""Seeds, threads, streaming and stopping."""

import _thread
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import golfwidget as gw
from golfwidget.advice.oracle import stream
from golfwidget.kernel.threads import MAX_THREADS, cpu_quota, map_on_threads, thread_count
from tests.engine.rigged import play

OPEN = gw.Game(seed=1).position
HIDDEN = play(
    gw.Game(gw.Rules.classic(players=2), seed=1),
    *("peek A1", "peek B1") * 2,
    *("knock", "draw", "place A2"),
).position
PLAYOUTS = 20_001


@pytest.fixture(params=[OPEN, HIDDEN], ids=["open", "hidden"])
def position(request):
    return request.param


def table(position, **keywords):
    return gw.oracle(position, PLAYOUTS, **{"seed": 1, **keywords}).table


def playout_threads():
    return [thread for thread in threading.enumerate() if "playouts" in thread.name]


def test_one_seed_gives_one_answer_on_any_number_of_threads(position):
    assert table(position, threads=1).equals(table(position, threads=2))
    assert table(position, threads=1).equals(table(position, threads=7))
    assert not table(position).equals(table(position, seed=2))


def test_several_oracles_at_once_do_not_disturb_each_other(position):
    with ThreadPoolExecutor(4) as pool:
        tables = list(pool.map(lambda seed: table(position, seed=seed), [1, 2, 1, 2]))
    assert tables[0].equals(table(position))
    assert tables[1].equals(tables[3])


def test_a_stream_sharpens_and_ends_on_the_same_answer(position):
    steps = list(stream(position, PLAYOUTS, seed=1))
    margins = [advice.table.net_margin.mean() for advice in steps]
    assert len(steps) > 1
    assert margins == sorted(margins, reverse=True)
    assert steps[-1].table.equals(table(position))


def test_extending_equals_asking_for_more_and_leaves_the_first_advice_alone(position):
    first = gw.oracle(position, 777, seed=1)
    assert first.extend(PLAYOUTS - 777).table.equals(table(position))
    assert first.table.equals(gw.oracle(position, 777, seed=1).table)


def test_the_convergence_holds_what_fewer_playouts_would_have_said():
    trail = gw.oracle(OPEN, PLAYOUTS, seed=1).convergence.query("option == 'draw'")
    early = gw.oracle(OPEN, 512, seed=1).table.set_index("option")
    assert trail.set_index("playouts").net[512] == early.net["draw"]
    assert trail.playouts.iloc[-1] == PLAYOUTS


def test_a_stopped_stream_ends():
    stop = threading.Event()
    steps = stream(OPEN, 10**9, stop=stop)
    next(steps)
    stop.set()
    assert list(steps) == []


def test_an_interrupt_stops_the_run_and_leaves_no_thread():
    def interrupt_once_running():
        while not playout_threads():
            time.sleep(0.01)
        _thread.interrupt_main()

    interrupter = threading.Thread(target=interrupt_once_running)
    interrupter.start()
    with pytest.raises(KeyboardInterrupt):
        gw.oracle(OPEN, 10**9, threads=2)
    interrupter.join()
    # An interrupt can land while a thread is starting; that one ends after its first batch.
    deadline = time.monotonic() + 60
    while playout_threads() and time.monotonic() < deadline:
        time.sleep(0.01)
    assert playout_threads() == []


def test_the_environment_sets_the_default_threads(monkeypatch):
    monkeypatch.setenv("GOLFWIDGET_THREADS", " 3 ")
    assert (thread_count(), thread_count(5)) == (3, 5)
    monkeypatch.setenv("GOLFWIDGET_THREADS", "many")
    with pytest.raises(gw.GolfError, match="GOLFWIDGET_THREADS"):
        thread_count()


@pytest.mark.parametrize(
    ("files", "cores"),
    [
        ({}, MAX_THREADS),
        ({"cpu.max": "max 100000"}, MAX_THREADS),
        ({"cpu.max": "150000 100000"}, 2),
        ({"hub/cpu.max": "50000 100000", "hub/ana/cpu.max": "max 100000"}, 1),
        ({"cpu/cpu.cfs_quota_us": "300000", "cpu/cpu.cfs_period_us": "100000"}, 3),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, MAX_THREADS),
    ],
)
def test_a_containers_quota_is_read(tmp_path, files, cores):
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in {"proc/self/cgroup": "0::/hub/ana", **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    assert cpu_quota(tmp_path) == cores


def test_a_quota_limits_the_default_threads(monkeypatch):
    monkeypatch.delenv("GOLFWIDGET_THREADS", raising=False)
    monkeypatch.setattr("golfwidget.kernel.threads.cpu_quota", lambda: 1)
    assert (thread_count(), thread_count(4)) == (1, 4)


def test_an_error_on_any_thread_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        map_on_threads(lambda piece: 1 / piece, [3, 2, 1, 0, 4], threads=3)


@pytest.mark.slow
def test_another_cpu_without_a_writable_cache_gives_the_same_answer(tmp_path):
    """A generic CPU has half the lanes, and none of the special instructions."""
    (tmp_path / "file").touch()
    settings = {
        "NUMBA_CPU_NAME": "generic",
        "NUMBA_CACHE_DIR": str(tmp_path / "file" / "cache"),
        "NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator",
    }
    code = f"import golfwidget as gw; print(gw.oracle({OPEN!r}, {PLAYOUTS}, seed=1).table.to_csv())"
    printed = subprocess.check_output(
        [sys.executable, "-c", code], env=os.environ | settings, text=True
    )
    assert printed.split() == table(OPEN).to_csv().split()
