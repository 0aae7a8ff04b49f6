import pytest

from golfwidget.lessons.boxes import SAMPLER_TARGETS
from golfwidget.widgets import saved_work


@pytest.fixture(autouse=True)
def nothing_is_answered_yet(monkeypatch):
    monkeypatch.setattr(saved_work, "_ANSWERED", set())
    monkeypatch.setattr(saved_work, "_WAITING", {})
    SAMPLER_TARGETS.clear()
