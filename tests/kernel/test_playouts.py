"""Starting with nothing compiled, moving to machine code, and stopping."""

import os
import subprocess
import sys
import threading

import pytest

import golfwidget as gw
from golfwidget.kernel import playouts, setup
from golfwidget.kernel.compiled.play import NARROW
from golfwidget.kernel.playouts import Playouts, option_records
from golfwidget.kernel.simd import jit
from golfwidget.kernel.simd.lanes import WIDTH
from golfwidget.kernel.threads import StoppedError, stop_when

HIDDEN = gw.Position(
    gw.Rules.classic(players=2), ["(Q) (K) / ? ?", "* * / ? ?"], pile="3", holes_left=1
)


def play(deals=range(300)):
    options = option_records(HIDDEN.rules, HIDDEN.options)
    return Playouts(HIDDEN, ["math", "house"], seed=1).run(options, deals)


@pytest.fixture
def requested(monkeypatch, tmp_path):
    """Pretend that nothing is compiled, and collect what another process would be asked for."""
    calls = []
    monkeypatch.setenv("GOLFWIDGET_COMPILE", "background")
    monkeypatch.setattr(jit.EntryPoint, "numpy_seconds", 0)
    monkeypatch.setattr(jit.SavedCode, "exists", lambda _: False)
    monkeypatch.setattr(NARROW.play, "_machine_code", None)
    for module in (playouts, setup):
        monkeypatch.setattr(module, "compile_in_background", calls.extend)
    return calls


def test_advice_and_holes_need_no_numba_while_nothing_is_compiled(tmp_path):
    script = f"""if True:
        import sys, golfwidget as gw
        from golfwidget.kernel import playouts
        sys.executable = "no compiler"
        playouts.warm_up(gw.Rules.classic())
        gw.oracle({HIDDEN!r}, 100, by="match", opponents="house").table
        playouts.deals(gw.Rules.classic(), 1, 0, 1)
        print(sorted({{"numba", "llvmlite"}} & set(sys.modules)))
    """
    cold = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path), "GOLFWIDGET_COMPILE": "background"}
    assert subprocess.check_output([sys.executable, "-c", script], env=cold).split() == [b"[]"]


def test_what_is_compiled_ahead_is_what_advice_calls():
    calls = playouts._oracle_calls(NARROW, True)
    dispatchers = [entry.load(arguments) for entry, arguments in calls]
    before = [set(each.signatures) for each in dispatchers]
    for by in ("net", "win", "match"):
        gw.oracle(HIDDEN, 5000, by=by)
    assert [set(each.signatures) for each in dispatchers] == before


def test_the_launcher_asks_for_all_that_the_oracle_needs_with_the_usual_rules_first(requested):
    playouts.start_compiling()
    everything = [entry for entry, _ in requested]
    assert everything[0] is NARROW.play
    for rules in (*gw.presets.values(), gw.Rules.classic(wild=["2"], sets={4: -1}, pairs=True)):
        playouts.warm_up(rules)
    assert {entry for entry, _ in requested} == set(everything)


def test_a_short_series_asks_for_the_compile_and_does_not_wait_for_it(requested):
    playouts.play_holes(HIDDEN.rules, ["house"] * 2, 1, 0, 10)
    assert [entry for entry, _ in requested[:1]] == [NARROW.play]
    assert NARROW.play._machine_code is None


def test_a_series_that_is_known_to_be_long_compiles_here_at_once(requested):
    playouts.prepare_holes(HIDDEN.rules, ["house"] * 2, 10_000)
    assert NARROW.play._machine_code is None
    playouts.prepare_holes(HIDDEN.rules, ["house"] * 2, 10_000_000)
    assert NARROW.play._machine_code
    assert (requested, jit.EntryPoint.numpy_seconds) == ([], 0)


def test_a_stop_acts_within_a_turn_on_numpy(monkeypatch):
    stop, begun, play_turn = threading.Event(), [], setup.play_turn
    monkeypatch.setenv("GOLFWIDGET_COMPILE", "never")
    monkeypatch.setattr(
        setup, "play_turn", lambda work: (begun.append(stop.set()), play_turn(work))
    )
    with stop_when(stop), pytest.raises(StoppedError):
        play()
    assert len(begun) == 1


def test_and_after_one_vector_of_the_slowest_playouts_in_machine_code(monkeypatch):
    stop, sizes = threading.Event(), []

    def machine_code(*arguments):
        sizes.append(arguments[-1][:, 0].size)
        stop.set()

    monkeypatch.setattr(NARROW.play, "_machine_code", machine_code)
    monkeypatch.setattr(setup, "playout_cost", lambda *_: 10_000)
    with stop_when(stop), pytest.raises(StoppedError):
        play(range(9999))
    assert sizes == [WIDTH]
