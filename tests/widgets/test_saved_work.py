"""Work that is kept on hosts where the page cannot reach the notebook's metadata."""

import json
from types import SimpleNamespace

import pytest
from IPython import display
from IPython.core.events import EventManager, available_events

from golfwidget.lessons import ask
from golfwidget.lessons.exercise import ANSWER_TYPE
from golfwidget.widgets import saved_work


@pytest.fixture
def shell(monkeypatch):
    """A kernel whose host is not JupyterLab. `outputs` holds what it has displayed."""
    shell = SimpleNamespace(parent_header={"metadata": {}}, user_ns={}, outputs=[])
    shell.events = EventManager(shell, available_events)

    def show(data, raw, display_id):
        shell.outputs.append(output := {"data": data})
        return SimpleNamespace(update=lambda data, raw: output.update(data=data))

    monkeypatch.setattr(saved_work, "shell", lambda: shell)
    monkeypatch.setattr(saved_work, "host", lambda: "notebook")
    monkeypatch.setattr(saved_work, "_ANSWERED", set())
    monkeypatch.setattr(display, "display", show)
    saved_work._remembered.cache_clear()
    yield shell
    saved_work._remembered.cache_clear()


def run_cell(shell, box, work=None):
    box._repr_mimebundle_()
    shell.events.trigger("post_run_cell", None)
    box._handle_custom_msg({"type": "restore", "work": work}, [])
    return box


def test_the_kernel_remembers_work_when_its_cell_runs_again(shell):
    run_cell(shell, ask("1a")).enter("1/221")
    assert [run_cell(shell, ask(name)).text for name in ("1a", "1b")] == ["1/221", ""]


def test_a_second_output_takes_the_work_into_the_file_and_back(shell, tmp_path):
    run_cell(shell, ask("1a")).enter("1/221")
    (output,) = shell.outputs
    assert output["data"]["text/plain"].endswith("<Answer 1a: 1/221>")
    assert output["data"][ANSWER_TYPE]["text"] == "1/221"
    assert output["data"][saved_work.WORK_TYPE] == {
        "version": 1,
        "work": {"answers": {"1a": "1/221"}, "solutions": {"1a": None}},
    }
    path = tmp_path / "lesson.ipynb"
    path.write_text(json.dumps({"cells": [{}, {"outputs": [output]}]}))
    shell.user_ns["__vsc_ipynb_file__"] = str(path)
    saved_work._remembered.cache_clear()
    assert run_cell(shell, ask("1a")).text == "1/221"


def test_jupyterlab_gets_no_second_output(shell):
    shell.parent_header["metadata"]["deletedCells"] = []
    run_cell(shell, ask("1a"), work={})
    assert shell.outputs == []


@pytest.mark.parametrize("work", [{"answers": 3}, {"answers": {"1a": [1]}}, {"other": {}}])
def test_damaged_work_is_passed_over(shell, work):
    assert run_cell(shell, ask("1a"), work).text == ""
