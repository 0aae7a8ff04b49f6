import pytest

from tests.homework.classroom import set_homework


@pytest.fixture(autouse=True)
def in_a_teachers_folder(tmp_path, monkeypatch):
    (tmp_path / "course").mkdir()
    monkeypatch.chdir(tmp_path / "course")


@pytest.fixture
def pupils():
    return set_homework(["Al Example", "Bo Sample", "Al Example Jr."]).sheets
