import pytest

import golfwidget as gw


@pytest.fixture
def golf():
    """Makes tables whose bots move at once, and closes them afterwards."""
    tables = []

    def make(*arguments, **keywords):
        tables.append(gw.Golf(*arguments, **{"pace": 0} | keywords))
        return tables[-1]

    yield make
    for table in tables:
        table.close()
