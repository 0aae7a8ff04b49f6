"""What is found out about a user's `extra` by calling it."""

import pytest

import golfwidget as gw
from golfwidget.training.hole_rules import tabulate_extra

RULES = gw.Rules.card_golf()
ORDER = ["A", *map(str, range(2, 11)), "J", "Q", "K"]


def runs(grid):
    rows = (sorted(ORDER.index(rank) for rank in row) for row in grid if "JK" not in row)
    return -15 * sum(row == list(range(row[0], row[0] + 3)) for row in rows)


def test_a_rule_of_rows_is_found_exactly():
    top, bottom = tabulate_extra(RULES.replace(extra=runs))
    assert (top.slots, bottom.slots) == ((0, 1, 2), (3, 4, 5))
    five, six, seven, unknown = 6, 7, 8, 14
    assert top.points[seven, five, six] == -15
    assert top.points[five, five, six] == 0
    assert top.points[five, six, unknown] == pytest.approx(-15 * 8 / 54)


def test_extra_is_shown_only_grids_that_can_be_dealt():
    def most_alike(grid):
        cards = sum(grid, ())
        assert cards.count("JK") <= 2
        return {1: 0, 2: -1, 3: -5, 4: -20}[max(map(cards.count, cards))]

    assert gw.train(RULES.replace(rounds=3, extra=most_alike), 32, progress=False).n_holes == 32
