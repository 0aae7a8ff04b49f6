import threading

import pytest

import golfwidget as gw
from golfwidget.kernel import threads
from golfwidget.kernel.threads import (
    StoppedError,
    check_stop,
    map_on_threads,
    run_in_order,
    stop_when,
)


def until_stopped():
    for _ in range(6000):
        check_stop()
        threading.Event().wait(0.01)
    pytest.fail("Nothing stopped this thread.")


def test_results_come_in_the_order_of_the_pieces():
    assert map_on_threads(str, range(99), threads=3) == list(map(str, range(99)))


def test_the_default_threads_are_the_environments_or_else_the_cores(monkeypatch):
    monkeypatch.setattr("joblib.cpu_count", lambda: 5)
    monkeypatch.setattr(threads, "_cores", threads._cores.__wrapped__)
    monkeypatch.setenv("GOLFWIDGET_THREADS", " 3")
    assert [threads.thread_count(), threads.thread_count(2)] == [3, 2]
    monkeypatch.setenv("GOLFWIDGET_THREADS", "")
    assert threads.thread_count() == 5
    monkeypatch.setenv("GOLFWIDGET_THREADS", "many")
    with pytest.raises(gw.GolfError, match="GOLFWIDGET_THREADS"):
        threads.thread_count()


@pytest.mark.parametrize("error", [ZeroDivisionError, KeyboardInterrupt])
def test_an_error_in_one_piece_stops_the_others_and_is_raised(error):
    begun, before = threading.Barrier(3), set(threading.enumerate())

    def work(piece):
        begun.wait()
        if piece == 1:
            raise error
        until_stopped()

    with pytest.raises(error):
        map_on_threads(work, range(9), threads=3)
    assert set(threading.enumerate()) <= before
    check_stop()


def test_a_stop_reaches_every_thread_but_only_within_its_block():
    stop = threading.Event()
    begun = threading.Barrier(3, stop.set)
    with stop_when(stop), stop_when(None), pytest.raises(StoppedError):
        map_on_threads(lambda _: (begun.wait(), until_stopped()), range(3), threads=3)
    check_stop()


def test_closing_a_series_of_jobs_stops_those_that_are_running():
    begun, stopped = threading.Event(), []

    def long_job():
        begun.set()
        with pytest.raises(StoppedError) as raised:
            until_stopped()
        stopped.append(raised)

    results = run_in_order([begun.wait, long_job], executor=None, threads=2)
    assert next(results)
    results.close()
    assert stopped
