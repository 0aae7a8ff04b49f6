"""Executors, progress and interrupts."""

import multiprocessing
import pickle
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import nbclient
import nbformat
import pandas as pd
import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import golfwidget as gw
from golfwidget.display import host


@pytest.fixture(scope="module")
def processes():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        yield pool


@pytest.fixture
def threads():
    with ThreadPoolExecutor(3) as pool:
        yield pool


@pytest.mark.parametrize("executor", ["threads", pytest.param("processes", marks=pytest.mark.slow)])
def test_one_seed_gives_the_same_numbers_on_any_executor(executor, request):
    def moody(position, rng):
        return gw.bots.house(position) if rng.random() < 0.9 else rng.choice(position.moves)

    def run(executor):
        seats = [[moody, "easy"], ["math", "easy"]]
        return gw.sweep(vary={"seats": seats}, n_holes=60, seed=1, executor=executor)

    here, there = run(None), run(request.getfixturevalue(executor))
    pd.testing.assert_frame_equal(there.summary, here.summary, check_exact=True)
    pd.testing.assert_frame_equal(there.by_hole, here.by_hole)


@pytest.mark.slow
def test_a_fault_in_another_process_comes_back_with_the_position(processes):
    with pytest.raises(gw.GolfError, match=r"(?s)<lambda> raised ZeroDivisionError.*gw\.Position"):
        gw.simulate(seats=[lambda position: 1 / 0], executor=processes)


def test_a_bot_that_cannot_be_sent_is_explained(processes):
    lock = threading.Lock()
    with pytest.raises(gw.GolfError, match="cannot be sent to another process"):
        gw.simulate(seats=[lambda position: lock], executor=processes)


CLUSTER_NOTEBOOK = """
import os
from pathlib import Path

import golfwidget as gw
from distributed import Client, LocalCluster

notebook_process, crashed = os.getpid(), Path("crashed").resolve()

def fragile(position, rng):
    if os.getpid() != notebook_process and rng.bit_generator.seed_seq.entropy[0] == 50:
        if not crashed.exists():
            crashed.touch()
            os._exit(1)
    return gw.bots.house(position) if rng.random() < 0.9 else rng.choice(position.moves)

def study(executor):
    vary = {"seats": [[fragile, "house"], ["math", "house"]]}
    return gw.sweep(vary=vary, n_holes=100, seed=1, executor=executor)

@gw.bots.batch
def thrifty(views):
    return views.prefer(views.move("place", views.dearest(), when=views.hand <= 4), "dump")

def batched(executor):
    return gw.simulate(seats=[thrifty, "house"], n_holes=3_000, seed=1, executor=executor)

def kings(grid):
    return -5 * grid[0].count("K")

def variants(executor):
    games = {name: gw.presets[name] for name in ("eight-card", "nine-card")}
    return gw.sweep(games, vary={"extra": [None, kings]}, n_holes=500, seed=1, executor=executor)

cluster = LocalCluster(
    n_workers=2,
    threads_per_worker=1,
    processes=True,
    host="127.0.0.1",
    dashboard_address=None,
    scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
)
with cluster, Client(cluster, timeout=120) as client:
    there, invented, in_batches = study(client), variants(client), batched(client)
    try:
        gw.simulate(gw.Rules(extra=lambda grid: 1 // 0), executor=client)
    except gw.RulesError as error:
        fault = str(error)
    try:
        gw.simulate(seats=[lambda position: "fore!"], executor=client)
    except gw.GolfError as error:
        refusal = str(error)

assert crashed.exists()
assert there.by_hole.equals(study(None).by_hole)
assert in_batches.by_hole.equals(batched(None).by_hole)
assert invented.summary.equals(variants(None).summary)
assert "gw.Position(" in refusal
assert "On the grid" in fault
print("the same numbers")
"""


@pytest.mark.slow
def test_a_dask_cluster_runs_a_notebooks_bot_and_survives_losing_a_worker(tmp_path):
    cell = nbformat.v4.new_code_cell(CLUSTER_NOTEBOOK)
    notebook = nbformat.v4.new_notebook(cells=[cell])
    folder = {"metadata": {"path": str(tmp_path)}}
    nbclient.NotebookClient(notebook, timeout=600, resources=folder).execute()
    assert "the same numbers" in "".join(output.get("text", "") for output in cell.outputs)


def test_an_interrupt_stops_the_run_and_keeps_the_finished_holes():
    moves = iter(range(3_000))

    def impatient(position):
        if next(moves, None) is None:
            raise KeyboardInterrupt
        return gw.bots.house(position)

    def sweep(bot, n_holes):
        return gw.sweep(seats=[bot, "house"], vary={"columns": [2, 3]}, n_holes=n_holes, seed=1)

    with pytest.raises(KeyboardInterrupt, match=r"Stopped after \d+ of 1,000,000") as interrupt:
        sweep(impatient, 1_000_000)
    partial = interrupt.value.results
    finished = sweep(lambda position: gw.bots.house(position), partial.n_holes)
    assert partial.summary.score.tolist() == finished.summary.score.tolist()


@pytest.mark.parametrize(("moves", "line"), [(0, "Stopped before"), (500, "Stopped after")])
def test_a_notebook_shows_an_interrupt_as_one_line(moves, line, capsys, monkeypatch):
    left = iter(range(moves))

    def impatient(position):
        if next(left, None) is None:
            raise KeyboardInterrupt
        return gw.bots.house(position)

    for name in ("last_type", "last_value", "last_traceback"):
        monkeypatch.setattr(sys, name, None, raising=False)
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # The shell takes it.
    shell = InteractiveShell(config=Config(HistoryManager={"enabled": False}))
    shell.push({"gw": gw, "impatient": impatient})
    shell.run_cell("gw.simulate(seats=[impatient], seed=1, progress=False)")
    (shown,) = capsys.readouterr().out.splitlines()
    assert shown.startswith(line)
    assert type(sys.last_value) is KeyboardInterrupt
    assert hasattr(sys.last_value, "results") == bool(moves)


@pytest.mark.parametrize(("patience", "wanted"), [(0, True), (0, False), (3600, True)])
def test_only_a_long_run_shows_a_bar(monkeypatch, capsys, patience, wanted):
    monkeypatch.setattr(host, "PATIENCE_SECONDS", patience)
    before = set(threading.enumerate())
    gw.simulate(seats=[lambda position: gw.bots.house(position)], n_holes=20, progress=wanted)
    assert ("holes/s" in capsys.readouterr().err) == (wanted and patience == 0)
    assert set(threading.enumerate()) <= before


@pytest.mark.parametrize(
    "rules",
    [
        gw.Rules.card_golf(forced_flip=True, finisher_penalty=5, decks=2),
        gw.Rules.classic(players=3, ending="call", wild=["one-eyed jacks"], decks=2),
        gw.presets["skyjo"],
    ],
)
def test_a_bot_plays_the_same_holes_in_python_and_compiled(rules):
    compiled = gw.simulate(rules, ["math", "house"], 40, seed=1)
    in_python = gw.simulate(rules, [lambda position: gw.bots.math(position), "house"], 40, seed=1)
    pd.testing.assert_frame_equal(*(r.by_hole.drop(columns="bot") for r in (compiled, in_python)))


@pytest.mark.slow
def test_compiled_runs_agree_on_any_number_of_threads_or_processes(processes, monkeypatch):
    def summary(threads, executor=None):
        monkeypatch.setenv("GOLFWIDGET_THREADS", str(threads))
        return gw.simulate(gw.Rules(play_to=50), n_holes=70_001, seed=1, executor=executor).summary

    assert summary(1).equals(summary(7))
    assert summary(1).equals(summary(1, processes))


def test_a_compiled_run_keeps_no_holes():
    short, long = (pickle.dumps(gw.simulate(n_holes=n, seed=1)) for n in (9_000, 180_000))
    assert len(long) < 1.01 * len(short)  # A longer run meets a few more extreme scores.


def test_an_interrupted_compiled_run_leaves_no_thread(monkeypatch):
    def interrupt(bar, holes):
        raise KeyboardInterrupt

    monkeypatch.setattr(host.ProgressBar, "advance", interrupt)
    before = set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt):
        gw.simulate(n_holes=1_000_000_000)
    assert set(threading.enumerate()) <= before


def test_champion_says_what_it_must_learn_before_any_hole_is_played(monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("GOLFWIDGET_CACHE", str(tmp_path))
    learnt = []

    def learn(rules, *, on_progress):
        learnt.append((rules.finisher_penalty, capsys.readouterr().err))
        on_progress(1)
        if len(learnt) == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr("golfwidget.training.champion.player_for", learn)
    with pytest.raises(KeyboardInterrupt, match="before there were any results"):
        gw.sweep(seats=["champion"], vary={"finisher_penalty": [0, 71, 72], "holes": [1, 9]})
    assert [penalty for penalty, _ in learnt] == [71, 72]
    assert "champion must first learn 2 variants" in learnt[0][1]
