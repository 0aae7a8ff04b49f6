import pytest

from golfwidget.lessons.boxes import ESTIMATED
from golfwidget.widgets import saved_work


@pytest.fixture(autouse=True)
def nothing_is_answered_yet(monkeypatch):
    monkeypatch.setattr(saved_work, "_ANSWERED", set())
    monkeypatch.setattr(saved_work, "_WAITING", {})
    ESTIMATED.clear()
