"""When run.py installs, and what it runs. CI itself runs it for real."""

import pytest

import run


@pytest.fixture
def commands(tmp_path, monkeypatch):
    """What the environment's Python is asked to run, in a clone whose environment works."""
    asked = []
    (tmp_path / "pyproject.toml").write_text("first")
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "VENV", tmp_path)
    monkeypatch.setattr(run, "create_environment", lambda: None)
    monkeypatch.setattr(run, "python", lambda *arguments: asked.append(arguments[1:]) or 0)
    return asked


def test_it_installs_once_and_again_when_the_requirements_change(commands, tmp_path):
    run.main(["test"])
    run.main(["test", "-x"])
    (tmp_path / "pyproject.toml").write_text("second")
    run.main(["test"])
    assert [command[0] for command in commands] == ["pip", "pytest", "pytest", "pip", "pytest"]
    assert commands[2] == ("pytest", "-x")


def test_a_failed_installation_is_tried_again(commands, monkeypatch):
    with monkeypatch.context() as offline:
        offline.setattr(run, "python", lambda *arguments: 1)
        with pytest.raises(SystemExit, match="did not finish"):
            run.main([])
    run.main([])
    assert [command[0] for command in commands] == ["pip", "golfwidget"]


def test_an_unknown_command_installs_nothing(commands):
    with pytest.raises(SystemExit, match="no command 'tests'"):
        run.main(["tests"])
    assert commands == []
