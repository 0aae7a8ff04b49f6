"""Playing for the match."""

import re

import numpy as np
import pytest

import golfwidget as gw
from golfwidget import Position, Rules
from golfwidget.kernel.compiled.state import SCORES
from golfwidget.kernel.playouts import holes_led_by

GRIDS = ["K 9 4 / K 9 ?", "A 3 5 / 2 3 5"]


def ask(position, playouts=4000, **keywords):
    return gw.oracle(
        position, playouts, **{"seed": 1, "opponents": "house", "by": "match", **keywords}
    )


@pytest.mark.parametrize("totals", [(0, 0), (20, 17), (3, 30)])
def test_the_last_hole_is_decided_by_its_own_playouts(totals):
    position = Position(Rules.card_golf(), GRIDS, pile="Q", totals=totals, holes_left=0)
    advice = ask(position, keep_samples=True)
    wins = (advice.samples.net < totals[1] - totals[0]).groupby(advice.samples.option).mean()
    assert advice.table.set_index("option").match.to_dict() == pytest.approx(wins.to_dict())
    assert advice.table.match.diff().max() < 0.005  # Level chances are ranked by points.
    assert (advice.table.match_margin > 0).all()


def test_a_shared_lowest_total_is_no_win_and_every_opponent_counts():
    rules, grids = Rules.card_golf(players=3), ["K K A / K K 9", "2 3 4 / 2 3 4", "Q J 9 / 8 7 6"]

    def chance(totals):
        return ask(Position(rules, grids, taken="A", totals=totals, holes_left=0), 64).table.match[
            0
        ]

    assert [chance(t) for t in [(5, 6, 0), (5, 5, 0), (60, 70, 11), (60, 70, 10)]] == [1, 0, 1, 0]


@pytest.mark.parametrize(
    ("changes", "totals", "holes_left"),
    [
        ({}, (30, 22), 3),
        ({"players": 3}, (10, 0, 25), 2),
        ({"play_to": 60}, (35, 30), 98),
        ({"play_to": 60, "players": 3}, (20, 15, 40), 2),
        ({"play_to": 60}, (55, 57), 98),
    ],
)
def test_the_rest_of_the_match_is_played_as_the_rules_say(changes, totals, holes_left):
    rules = Rules.card_golf(**changes)
    grids = ["K K A / K K 9", "2 3 4 / 2 3 5", "Q J 9 / Q J 6"][: rules.players]
    best = ask(Position(rules, grids, taken="A", totals=totals, holes_left=holes_left)).table.iloc[
        0
    ]

    bots = ["math", *["house"] * (rules.players - 1)]
    standing = np.add(totals, [0, 9, 15][: rules.players]) + np.zeros((30_000, 1), int)
    for hole in range(1, min(holes_left, 20) + 1):
        scores = holes_led_by(hole % rules.players, rules, bots, hole, range(30_000))[SCORES:].T
        standing += scores * (standing.max(axis=1, keepdims=True) < (rules.play_to or 10**6))
    expected = (standing[:, 0] < standing[:, 1:].min(axis=1)).mean()
    assert best.option == "place C2"
    assert best.match == pytest.approx(expected, abs=best.match_margin + 0.006)
    assert best.match_margin < 0.02


def test_one_who_trails_in_the_last_hole_gambles_and_is_told_so():
    position = Position(Rules.card_golf(), GRIDS, pile="A", totals=(43, 40), holes_left=0)
    position = position.replace(grids=["K 9 4 / K 9 ?", "A 3 5 / 8 3 5"], totals=(48, 40))
    for_points = gw.oracle(position, seed=1)
    for_the_match = for_points.ranked("match")
    assert for_points.best == "take C2"
    assert for_the_match.best != for_points.best
    assert re.search(r"To win the match, .* is better: \S+% against", for_points.other_goals)
    assert for_the_match.best in [each.best for each in for_points.second_opinions]
    assert for_the_match.why.startswith("Wins the match")


def test_only_advice_for_the_match_has_its_column_and_threads_change_nothing():
    position = gw.Game(seed=1).position
    advice = ask(position, threads=1)
    assert advice.table.equals(ask(position, 999, threads=3).extend(3001).table)
    assert "match" not in advice.ranked("net").table
    assert advice.convergence.match.iloc[-1] == advice.table.match.iloc[-1]
    assert (advice.draws.chance * advice.draws.match).sum() == pytest.approx(
        advice.table.set_index("option").match["draw"]
    )
