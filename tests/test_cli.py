"""The `golfwidget` command."""

import io
import itertools
import os
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from jupyterlab.labapp import LabApp
from jupyterlab_server.settings_utils import _get_overrides
from jupyterlab_server.workspaces_handler import WorkspacesManager

from golfwidget import cli
from golfwidget.cli import RECEIPT, copy_notebooks
from golfwidget.kernel import playouts
from tests.homework.classroom import filled, hand_in, set_homework


def publish(path, code):
    answer = nbformat.v4.new_output("stream", text="the answer")
    cell = nbformat.v4.new_code_cell(code, outputs=[answer], execution_count=1)
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), path)


def only_cell(path):
    (cell,) = nbformat.read(path, as_version=4).cells
    return cell


@pytest.fixture
def source(tmp_path, monkeypatch):
    source = tmp_path / "package"
    for name in ["play.ipynb", "lessons/1.ipynb", ".ipynb_checkpoints/x.ipynb", "my.golf.json"]:
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        publish(source / name, "first edition")
    monkeypatch.setattr(cli, "originals", lambda: source)
    monkeypatch.chdir(tmp_path)
    return source


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "golf-notebooks"


def test_notebooks_and_lessons_are_copied_and_nothing_else(source, folder):
    assert copy_notebooks(source, folder) == {"lessons/1.ipynb": "copied", "play.ipynb": "copied"}
    assert only_cell(folder / "lessons/1.ipynb").source == "first edition"
    assert set(copy_notebooks(source, folder).values()) == {"current"}


def test_copies_come_without_outputs(source, folder):
    copy_notebooks(source, folder)
    assert only_cell(folder / "lessons/1.ipynb").outputs == []


def test_an_upgrade_renews_an_untouched_notebook_and_keeps_an_edited_one(source, folder):
    copy_notebooks(source, folder)
    (folder / "play.ipynb").write_text("my notes")
    for edition in ["second edition", "third edition"]:
        for original in source.rglob("*.ipynb"):
            publish(original, edition)
        outcomes = copy_notebooks(source, folder)
        assert outcomes == {"lessons/1.ipynb": "updated", "play.ipynb": "kept"}
        assert (folder / "play.ipynb").read_text() == "my notes"
        assert only_cell(folder / "lessons/1.ipynb").source == edition


@pytest.mark.parametrize("receipt", ["", "[]", '{"play.ipynb": 3}'])
def test_with_a_damaged_receipt_nothing_is_replaced(source, folder, receipt):
    copy_notebooks(source, folder)
    (folder / RECEIPT).write_text(receipt)
    publish(source / "play.ipynb", "second edition")
    assert copy_notebooks(source, folder)["play.ipynb"] == "kept"


@pytest.mark.parametrize("typed", ["--no-browser --port=8890", "--port 8890 --no-browser", ""])
def test_the_bare_command_opens_jupyterlab_on_the_copies(source, folder, monkeypatch, typed):
    launches = []
    monkeypatch.setattr(LabApp, "launch_instance", launches.append)
    monkeypatch.setattr(playouts, "start_compiling", lambda: launches.append("compile"))
    monkeypatch.setattr(os, "environ", os.environ.copy())
    cli.main(typed.split())
    first, options = launches
    assert first == "compile"
    assert (folder / "play.ipynb").exists()
    assert f"--ServerApp.root_dir={folder.resolve()}" in options
    assert " ".join(options).endswith(typed)


def test_jupyterlab_starts_with_no_news_and_no_file_browser(source, folder, monkeypatch):
    def launch(_options):
        (overrides, _), layouts = (
            _get_overrides(str(folder)),
            os.environ["JUPYTERLAB_WORKSPACES_DIR"],
        )
        seen.extend([overrides, WorkspacesManager(layouts).load("default")["data"], Path(layouts)])

    seen = []
    monkeypatch.setattr(LabApp, "launch_instance", launch)
    monkeypatch.setattr(playouts, "start_compiling", lambda: None)
    monkeypatch.setattr(os, "environ", os.environ.copy())
    cli.main([])
    overrides, layout, temporary = seen
    assert overrides["@jupyterlab/apputils-extension:notification"] == {"fetchNews": "false"}
    assert layout["layout-restorer:data"]["left"]["collapsed"]
    assert not temporary.exists()


def test_inside_the_notebook_folder_no_second_one_is_made(source, folder, monkeypatch):
    cli.main(["copy"])
    monkeypatch.chdir(folder)
    cli.main(["copy"])
    assert not (folder / "golf-notebooks").exists()


def test_a_folder_that_cannot_be_written_gets_a_sentence(source, folder):
    folder.write_text("a file is in the way")
    with pytest.raises(SystemExit, match=r"Could not copy the notebooks.*--folder"):
        cli.main(["copy"])


def test_a_stray_option_is_refused(source, capsys):
    with pytest.raises(SystemExit):
        cli.main(["copy", "--port=8890"])
    assert "copy does not take --port=8890" in capsys.readouterr().err


def test_the_source_is_written_into_the_copies_and_outlasts_an_upgrade(source, folder):
    publish(source / "play.ipynb", 'SOURCE = ""')
    cli.main(["copy", "--source", "https://example.org/golf.whl"])
    publish(source / "play.ipynb", 'SOURCE = ""  # new')
    cli.main(["copy"])
    assert (
        only_cell(folder / "play.ipynb").source == 'SOURCE = "https://example.org/golf.whl"  # new'
    )


@pytest.mark.parametrize("typed", ["golfwidget", "golfwidget==1.0", 'https://example.org/"; ls'])
def test_a_source_is_a_url_or_a_wheel_and_never_a_name_on_pypi(source, capsys, typed):
    with pytest.raises(SystemExit):
        cli.main(["copy", "--source", typed])
    assert "give a git URL" in capsys.readouterr().err


def test_compile_compiles_everything_and_then_says_so(monkeypatch, capsys):
    monkeypatch.setattr(playouts, "compile_everything", lambda: sys.stdout.write("at work\n"))
    cli.main(["compile"])
    assert "at work\nReady after" in capsys.readouterr().out


def test_any_name_prints_on_a_cp1252_console(source, monkeypatch):
    monkeypatch.setattr(sys, "stdout", console := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    al, *_ = set_homework(["Al Example", "Zoë Łoś"]).sheets
    hand_in(al.file, filled(al))
    cli.main(["mark", "in"])
    assert r"Zoë \u0141o\u015b: Nothing was handed in." in console.buffer.getvalue().decode(
        "cp1252"
    )


def test_homework_and_mark_import_nothing_heavy(source):
    (al,) = set_homework(["Al Example"]).sheets
    hand_in(al.file, filled(al))
    script = """
import sys
from golfwidget.cli import main
main(["mark", "in"])
main(["homework", "roster.csv", "--lessons", "1", "--folder", "again"])
assert not {"altair", "numba", "pandas"} & {*sys.modules}
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_long_work_shows_its_progress_on_a_terminal(source, monkeypatch):
    monkeypatch.setattr("tqdm.std.time", itertools.count().__next__)  # Each step takes a second.
    monkeypatch.setattr(sys, "stderr", terminal := io.StringIO())
    terminal.isatty = lambda: True
    al, _ = set_homework(["Al Example", "Bo Sample"]).sheets
    hand_in(al.file, filled(al))
    cli.main(["mark", "in"])
    assert all(step in terminal.getvalue() for step in ("Dealing", "Writing", "Reading", "Marking"))
