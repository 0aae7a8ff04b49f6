"""Every exact answer equals a count of every deal, under rules from across the whole space."""

from collections import defaultdict
from fractions import Fraction

import pytest

import golfwidget as gw
from tests.odds import brute_force
from tests.odds.brute_force import kinds, mean, shares


@pytest.fixture(scope="module", params=range(30 + 2 * len(brute_force.LATER)))
def case(request):
    later = brute_force.LATER[(request.param - 30) // 2] if request.param >= 30 else {}
    position = brute_force.last_turn_position(request.param, **later)
    return position, list(brute_force.every_deal(position))


def test_next_card(case):
    position, deals = case
    chances = gw.odds.next_card(position)
    assert list(chances.index) == list(position.unseen)
    assert dict(chances[chances > 0]) == shares(position.rules.kind(d.stock[-1]) for d in deals)


def test_scores_of_each_grid(case):
    position, deals = case
    rules = position.rules
    for grid in range(rules.players):
        scores = [rules.scoring.finished(kinds(rules, deal.grids[grid])) for deal in deals]
        assert dict(gw.odds.score_distribution(position, grid)) == shares(scores)
        assert gw.odds.expected_score(position, grid) == mean(scores)


def test_pairs_of_each_grid(case):
    position, deals = case
    rules = position.rules
    for grid in range(rules.players):
        paired = [
            [
                len({card.rank for card, _ in column if rules.kind(card) not in rules.wild}) < 2
                for column in (deal.grids[grid][at :: rules.columns] for at in range(rules.columns))
            ]
            for deal in deals
        ]
        left = [at for at in range(rules.columns) if not position.grids[grid][at].is_gone]
        anywhere = mean(any(row[at] for at in left) for row in paired)
        assert gw.odds.pair_chance(position, grid) == anywhere
        for at in left:
            chance = gw.odds.pair_chance(position, grid, column="ABCDEF"[at])
            assert chance == mean(row[at] for row in paired)


def test_draw_helps(case):
    position, deals = case
    rules = position.rules
    gains = defaultdict(int)
    for deal in deals:
        grid, card = deal.grids[0], deal.stock[-1]
        now = rules.scoring.finished(kinds(rules, grid))
        for at in (at for at, slot in enumerate(grid) if not slot.is_gone):
            after = rules.scoring.finished(kinds(rules, brute_force.with_card(grid, at, card)))
            gains[rules.kind(card), at] += now - after
    helpful = {kind for (kind, _), gain in gains.items() if gain > 0}
    assert gw.odds.draw_helps(position) == mean(rules.kind(d.stock[-1]) in helpful for d in deals)


GOALS = {"net": lambda net, win, *_: (net, -win), "win": lambda net, win, *_: (-win, net)}


def test_last_turn(case):
    position, deals = case
    choices = {option: brute_force.choices(position, deals, option) for option in position.options}
    for by, goal in GOALS.items():
        table = gw.odds.last_turn(position, by=by).set_index("option")
        assert sorted(table.index) == sorted(position.options)
        for option, exact in table.iterrows():
            best = [min(ways, key=lambda totals: goal(*totals)) for ways in choices[option]]
            expected = [Fraction(sum(figure), len(deals)) for figure in zip(*best, strict=True)]
            assert exact[["net", "win", "score"]].tolist() == expected
            assert exact["gap"] == exact["net"] - table["net"].iloc[0]
        order = list(map(goal, table["net"], table["win"]))
        assert order == sorted(order)
