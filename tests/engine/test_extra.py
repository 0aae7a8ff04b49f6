"""A scoring function of one's own."""

import json
from copy import deepcopy

import numpy as np
import pytest

import golfwidget as gw
from tests.engine.saving.games import state
from tests.strategies import LAYOUTS, lopsided


def kings(grid):
    return -5 * grid[0].count("K")


def last_move(extra):
    rules = gw.Rules(columns=2, last_turn=False, extra=extra, finisher_times=2)
    position = gw.Position(rules, ["K 6 / 7 ?", "A 2 / 3 [4]"], pile="9")
    return gw.Game.from_position(position, seed=1)


def test_it_gets_rows_of_ranks_and_is_added_to_the_score():
    seen = []
    rules = gw.Rules(wild=["JK", "one-eyed jacks"], extra=lambda grid: seen.append(grid) or -15.0)
    assert rules.score("K JH 7 / K 3 JK") == -15
    assert seen == [(("K", "J", "7"), ("K", "3", "JK"))]


def test_it_is_a_part_of_a_whole_grid_only():
    rules = gw.Rules(columns=2, extra=kings)
    assert rules.explain("K 6 / 7 9")[-1][:3] == ("kings", (), -5)
    assert len(rules.explain("K 6 / 7 ?")) == 2
    assert rules.scoring.grid(["K", "6", "7", "9"]) == 22
    assert repr(rules) == "gw.Rules.card_golf(columns=2, extra=kings)"


def test_it_comes_before_the_finishers_rules():
    game = last_move(kings)
    game.play("take B2")
    assert game.scores == deepcopy(game).scores == [(34, 10)]


FAULTS = [
    (lambda: 1 // 0, "raised ZeroDivisionError"),
    (lambda: next(iter(())), "raised StopIteration"),
    (lambda: None, "returned None"),
    (lambda: 0.5, "returned 0.5"),
    (lambda: True, "returned True"),
    (lambda: "3", "returned '3'"),
    (lambda: -501, "returned -501. It must return a whole number from -500 to 500"),
]


@pytest.mark.parametrize(("fault", "cause"), FAULTS)
def test_a_fault_names_the_grid_and_loses_no_game(fault, cause, tmp_path):
    game = last_move(lambda grid: fault() if grid[1][1] == "9" else 0)
    before = deepcopy(state(game)[1:]), list(game.holes[-1].pile)
    with pytest.raises(gw.RulesError, match=f"K 6 / 7 9.* {cause}"):
        game.play("take B2")
    game.reseat(game.seats)  # The views are made afresh.
    assert (state(game)[1:], game.holes[-1].pile) == before
    game.save(tmp_path / "game.json")
    mended = gw.Game.load(tmp_path / "game.json", extra=kings)
    mended.play("take B2")
    assert mended.scores == [(34, 10)]
    game.play("take A1")
    assert game.turn == 1


@pytest.mark.parametrize(("rows", "columns"), LAYOUTS)
def test_many_grids_score_as_each_does(rows, columns):
    rules = gw.Rules(rows=rows, columns=columns, values={"KH": 3}, extra=lopsided)
    codes = np.random.default_rng(1).integers(0, 15, (2, 5000, rows * columns), np.int8)
    points = rules.scoring.extras(codes)
    for where in [(0, 0), (0, 77), (1, 4999)]:
        kinds = [rules.kinds[code] for code in codes[where]]
        assert points[where] == rules.scoring.finished(kinds) - rules.scoring.grid(kinds)


@pytest.mark.parametrize(("fault", "cause"), FAULTS)
def test_a_fault_among_many_grids_names_its_grid(fault, cause):
    rules = gw.Rules(columns=2, extra=lambda grid: fault() if "A" in grid[1] else np.int64(1))
    codes = np.ones((10_000, 4), np.int16)
    assert rules.scoring.extras(codes).sum() == 10_000
    codes[9_000, 3] = 2
    with pytest.raises(gw.RulesError, match=f"K K / K A.* {cause}"):
        rules.scoring.extras(codes)


def test_a_save_keeps_its_name_and_loading_asks_for_it(tmp_path):
    game, path = last_move(kings), tmp_path / "game.json"
    game.play("take B2")
    game.save(path)
    saved = json.loads(path.read_text())
    assert (saved["format"], saved["rules"]["extra"]) == (2, "kings")
    assert state(gw.Game.load(path, extra=kings)) == state(game)
    with pytest.raises(gw.SaveError, match=r"'kings'.*extra="):
        gw.Game.load(path)
    with pytest.raises(gw.SaveError, match="scores is"):
        gw.Game.load(path, extra=lambda grid: 0)
    gw.Game().save(path)
    with pytest.raises(gw.SaveError, match="Leave extra out"):
        gw.Game.load(path, extra=kings)


def test_a_subclass_with_its_own_score_is_pointed_to_extra():
    with pytest.warns(UserWarning, match="Mine.score is not used.*extra="):

        class Mine(gw.Rules):
            def score(self, grid):
                return super().score(grid) + 1

    class Quiet(gw.Rules):
        def value(self, card):
            return 1 if card == "Q" else super().value(card)

    assert Mine(columns=2).score("K K / K K") == Quiet(columns=2).score("K K / K Q") == 1
