"""Each claim in notebooks/bots.ipynb holds by more than its margin."""

import math
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest

from tests.experiments.test_variants_notebook import between

NOTEBOOK = Path(__file__).parents[1] / "notebooks" / "bots.ipynb"

TUNED_HOUSE = "house(guess=7, takes_at=4)"

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def notebook():
    cells = nbformat.read(NOTEBOOK, as_version=4).cells
    *experiments, _table = (cell.source for cell in cells if cell.cell_type == "code")
    names = {}
    exec("\n".join(experiments), names)
    return SimpleNamespace(**names)


def test_thrifty_loses_with_any_limit_and_most_when_it_is_choosy(notebook):
    assert between(5, notebook.first_try.summary.loc[0], "net", 11)
    assert all(between(4, notebook.limits[keep].summary.loc[0], "net", 99) for keep in (4, 6, 8))
    assert between(3, notebook.limits.compare(0, 4).loc["net"], "difference", math.inf)
    assert not notebook.limits.compare(6, 4).loc["net", "clear"]


def test_a_warier_house_beats_the_house(notebook):
    assert between(-1, notebook.house[7, 4].summary.loc[0], "net", -0.5)


def test_the_bonus_beats_the_house(notebook):
    assert between(-0.8, notebook.bonuses[0].summary.loc[0], "net", 0.5)
    assert between(-3.5, notebook.bonuses[5].summary.loc[0], "net", -2.3)


def test_the_tournament_ends_as_it_is_told(notebook):
    games = notebook.league.summary.set_index(["bot", "opponent"])
    assert all(between(-math.inf, games.loc["eager", b], "net", 0) for b in ("house", TUNED_HOUSE))
    for stronger in ("pro", "trained", "champion"):
        assert between(0, games.loc["eager", stronger], "net", math.inf)
    assert between(-2, games.loc["trained", "pro"], "net", 1)
