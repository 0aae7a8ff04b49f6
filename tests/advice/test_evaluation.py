"""Seeds, threads, streaming and stopping."""

import _thread
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import golfwidget as gw
from golfwidget.advice.oracle import stream
from golfwidget.advice.question import OracleOptions, Question
from golfwidget.display.host import ProgressBar
from golfwidget.kernel.threads import StoppedError, stop_when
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
    steps = list(stream(Question(position, OracleOptions(PLAYOUTS, seed=1))))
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
    stop, steps = threading.Event(), stream(Question(OPEN, OracleOptions(10**9)))
    with stop_when(stop):
        next(steps)
        stop.set()
        with pytest.raises(StoppedError):
            next(steps)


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


def test_a_long_call_shows_its_progress(monkeypatch):
    counted = []
    monkeypatch.setattr(ProgressBar, "advance", lambda bar, steps=1: counted.append(steps))
    gw.oracle(OPEN.replace(drawn="4"), PLAYOUTS)
    assert len(counted) > 1
    assert sum(counted) == PLAYOUTS
