"""The kernel's search for the best use of wild cards, against the engine's."""

import pytest

import golfwidget as gw
from golfwidget.kernel.compiled import state
from golfwidget.kernel.setup import Setup
from tests.kernel.journal import run_batch

WILD = gw.Rules.card_golf(wild=["2", "5", "8", "J"], ending="rounds", rounds=1)
SQUARES = {"sets": {4: -20}, "sets_in": "squares"}


@pytest.mark.parametrize(
    "changes",
    [
        {"columns": 5, **SQUARES},
        {"rows": 3, "matches": ["columns", "rows", "diagonals"], **SQUARES},
        # A second set of the same rank earns nothing, so the wild cards need several ranks.
        {"columns": 4, "sets": {2: -30}},
        # Here some matches and sets are best avoided.
        {"sets": {2: 15, 4: -40}, "sets_in": "anywhere", "pair_values": {"JK": 9, "K": 9, "Q": -9}},
        {"matches": ["anywhere"], "values": {"KH": -5, "QS": 20}, "sets": {4: -10}},
        {"matches": ["rows", "squares"], "values": {"7": -5}, "negative_pairs_keep": True},
    ],
    ids=str,
)
def test_wild_cards_make_the_lowest_score(changes):
    rules = WILD.replace(**changes)
    setup = Setup(rules, ["house"] * rules.players, seed=1)
    setup.begin_fresh(0)
    work, results = run_batch(setup)
    for lane in range(32):
        grids = work["hole"]["cells"][: rules.players, : len(rules.slots), lane] & state.KIND
        scores = [rules.scoring.grid([rules.kinds[code] for code in grid]) for grid in grids]
        assert list(results[state.SCORES :, lane]) == scores
