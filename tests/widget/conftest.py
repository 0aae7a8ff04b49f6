import pytest

from tests.widget.sitting import Sitting


@pytest.fixture
def sit():
    """Takes the arguments of `Golf`; bots move at once unless a pace is given."""
    sittings = []

    def sit(*arguments, **keywords):
        sittings.append(Sitting(*arguments, **keywords))
        return sittings[-1]

    yield sit
    for sitting in sittings:
        sitting.table.close()
