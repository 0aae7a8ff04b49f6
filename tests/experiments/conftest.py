import pytest

import golfwidget as gw


@pytest.fixture(scope="module")
def study():
    vary = {"modifier": ["jokers", "twos"], "players": [2, 4]}
    return gw.sweep(gw.Rules.card_golf(), ["math", "house"], 40, seed=1, vary=vary)
