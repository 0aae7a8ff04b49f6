"""notebooks/variants.ipynb runs under any preset, and each claim holds by more than its margin."""

import re
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest

import golfwidget as gw

NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "variants.ipynb"

pytestmark = pytest.mark.slow


def sources():
    cells = nbformat.read(NOTEBOOK, as_version=4).cells
    return [cell.source for cell in cells if cell.cell_type == "code"]


@pytest.mark.parametrize("name", gw.presets)
def test_it_runs_to_its_end_under_any_preset(name):
    *cells, table = sources()
    code, found = re.subn(r"(?m)^rules = .*", f"rules = gw.presets[{name!r}]", "\n".join(cells))
    assert found == 1
    names = {}
    code = re.sub(r"n_holes=\d+_\d+", "n_holes=18", code.replace("n_holes=few", "n_holes=1"))
    exec(code + f"\ntable = {table}", names)
    assert names["table"].game.rules.extra is names["runs"]
    names["table"].close()


@pytest.fixture(scope="module")
def notebook():
    *experiments, _table = sources()
    names = {}
    exec("\n".join(experiments), names)
    return SimpleNamespace(**names)


def between(low, row, figure, high):
    margin = row["margin" if figure == "difference" else f"{figure}_margin"]
    return low < row[figure] - margin and row[figure] + margin < high


def test_going_first_helps_in_a_hole_but_hardly_in_a_match(notebook):
    first = notebook.equals.by_order.loc[0]
    assert between(-1, first, "net", -0.5)
    assert between(0.48, first, "match_win", 0.52)


def test_an_evening_has_its_length_and_its_comebacks(notebook):
    usual, to_100, dear_jacks = (notebook.evening[name].summary.loc[0] for name in notebook.endings)
    assert between(13, to_100, "match_holes", 14)
    assert between(11, dear_jacks, "match_holes", to_100.match_holes - to_100.match_holes_margin)
    assert all(between(0.22, row, "comeback", 0.3) for row in (usual, to_100, dear_jacks))


def test_the_better_player_pulls_away(notebook):
    leading = notebook.skill.leading.query("bot == 'Grandma'").set_index("holes")
    assert between(0.64, leading.loc[1], "share", 0.7)
    assert between(0.75, leading.loc[3], "share", 0.82)
    assert between(0.89, leading.loc[8], "share", 0.93)


def test_accidental_runs_lower_scores_a_little_and_favour_the_careful(notebook):
    change = notebook.blind.compare(notebook.runs, None)
    assert between(-0.3, change.loc["score"], "difference", 0)
    assert between(-0.02, change.loc["win"], "difference", 0)
    careful = notebook.blind.compare(notebook.runs, None, seat=1)
    assert between(-1.3, careful.loc["score"], "difference", -0.8)
    assert change.loc["turns", "difference"] == 0


def test_hunted_runs_pay_and_hardly_lengthen_a_hole(notebook):
    change = notebook.hunt.compare(notebook.runs, None)
    assert between(-3, change.loc["score"], "difference", -1)
    assert between(0, change.loc["win"], "difference", 1)
    assert between(-0.5, change.loc["turns"], "difference", 0.5)


def test_counting_cards_barely_pays(notebook):
    counter = notebook.duel.summary.loc[0]
    assert between(-0.33, counter, "net", -0.2)
    assert between(0.52, counter, "match_win", 0.54)


def test_the_forced_flip_helps_the_first_player(notebook):
    change = notebook.flip.compare(True, False, order=1)
    assert between(-1, notebook.flip[False].by_order.loc[0], "net", -0.5)
    assert between(-0.28, change.loc["net"], "difference", -0.15)
    assert between(-3, change.loc["turns"], "difference", -2)


def test_skyjos_rules_move_its_scores_and_its_length(notebook):
    for name, sign in [("no doubling", 1), ("twice the −2s", -1), ("columns never cancel", 1)]:
        change = notebook.boxed.compare(name, "Skyjo").loc[["score", "match_holes"]]
        assert (change.difference * [sign, -sign] > change.margin).all()


def test_four_cards_or_one_hole_give_a_beginner_a_chance(notebook):
    child = notebook.family.summary.query("seat == 0").set_index("variant")
    usual = child.loc["the usual game"]
    assert between(0, usual, "match_win", 0.01)
    assert between(0, child.loc["four cards"], "net", (usual.net - usual.net_margin) / 2)
    assert child.loc["just one hole"].net == usual.net
    assert between(0.1, child.loc["four cards"], "match_win", 1)
    assert between(0.1, child.loc["just one hole"], "match_win", 1)
