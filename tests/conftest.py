"""Settings and fixtures shared by all tests.

Property tests are seeded and quick. `pytest --hypothesis-profile=thorough` searches further, from
a new seed each time.
"""

import pytest
from hypothesis import HealthCheck, settings

import golfwidget as gw
from golfwidget.widgets import scheduler
from tests.widgets.hosts import ByHand
from tests.widgets.table.sitting import Sitting

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=50,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile(
    "thorough", settings.get_profile("quick"), derandomize=False, max_examples=2_000
)
settings.load_profile("quick")


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(scheduler, "current", ByHand())
    return scheduler.current


@pytest.fixture
def golf(clock):
    """Makes tables at which nothing happens until `settle`, and closes them afterwards."""
    tables = []

    def make(*arguments, **keywords):
        tables.append(gw.Golf(*arguments, **{"pace": 0} | keywords))
        return tables[-1]

    yield make
    for table in tables:
        table.close()


@pytest.fixture
def sit(clock):
    """Takes the arguments of `Golf`. Bots move at once, or with a pace not until `settle`."""
    sittings = []

    def sit(*arguments, **keywords):
        sittings.append(Sitting(clock, *arguments, **keywords))
        return sittings[-1]

    yield sit
    for sitting in sittings:
        sitting.table.close()
