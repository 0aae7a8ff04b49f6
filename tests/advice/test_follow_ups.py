"""An option that hides a second choice in the same turn is worth the best of those choices."""

from random import Random

import numpy as np
import pytest

import golfwidget as gw
from golfwidget import Position, Rules
from golfwidget.advice.evaluation import Race
from golfwidget.kernel.compiled.state import RIVAL, SCORES

SLOW = pytest.mark.slow
RULES = [
    Rules.card_golf(),
    Rules.card_golf(columns=2, modifier="twos", negative_pairs_keep=True),
    Rules.card_golf(forced_flip=True),
    Rules.card_golf(players=3, finisher_penalty=10),
    Rules.card_golf(columns=4, last_turn=False),
    Rules.classic(players=2),
    Rules.classic(players=3, ending="call", pairs=True),
    pytest.param(Rules.card_golf(wild=["JK", "one-eyed jacks"]), marks=SLOW),
    pytest.param(Rules.card_golf(rows=3), marks=SLOW),
    *(pytest.param(gw.presets[name], marks=SLOW) for name in ("six-card", "four-card pairs")),
    pytest.param(Rules.card_golf(flip="always", flip_turn=True, values={"KH": -5}), marks=SLOW),
]


def a_turn(rules, seed):
    """The start of some turn in a hole between houses."""
    game, turns = gw.Game(rules, seed=seed), []
    while not game.hole_over:
        turns += [game.position] * (game.position.stage == "turn")
        game.play(gw.bots.house(game.position))
    return Random(seed).choice(turns)


def ask(position, playouts, seed):
    return gw.oracle(position, playouts, seed=seed, opponents="house")


def figure(advice, option, name="net"):
    return advice.table.set_index("option")[name][option]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("rules", RULES, ids=repr)
def test_a_draw_is_the_average_of_the_best_figure_with_each_rank_in_hand(rules, seed):
    position = a_turn(rules, seed)
    advice = ask(position, 65_000, seed)
    expected = wasted = 0
    for at, row in enumerate(advice.draws.itertuples()):
        held = ask(position.after_drawing(row.rank), 12_000, at)
        expected += row.chance * held.table.net[0]
        use = held.table.set_index("option").loc[row.best]
        assert row.net == pytest.approx(use.net, abs=2 * np.hypot(row.net_margin, use.net_margin))
        wasted += row.chance * use.gap
    assert wasted < 1.5 * figure(advice, "draw", "net_margin")
    assert figure(advice, "draw") == pytest.approx(expected, abs=0.15)


def test_it_does_not_take_the_queen():
    advice = gw.oracle(gw.Game(seed=32).position, seed=1)
    assert advice.best == "draw"
    assert advice.table.gap[1] == pytest.approx(0.75, abs=0.15)


def test_a_drawn_card_is_used_for_the_goal_that_is_ranked():
    # A king in C2 is sure to lose by 1. In C1 it costs more on average, but wins over a low card.
    position = Position(Rules.card_golf(), ["K 9 4 / K 9 ?", "A 3 2 / A 3 A"], pile="Q")
    for_points = gw.oracle(position, seed=1)
    for_a_win = for_points.ranked("win")
    uses = [advice.draws.set_index("rank").best for advice in (for_points, for_a_win)]
    assert (uses[0]["K"], uses[1]["K"]) == ("place C2", "place C1")
    assert figure(for_a_win, "draw", "win") > figure(for_points, "draw", "win") + 0.005
    assert figure(for_a_win, "draw") > figure(for_points, "draw")


def test_a_draw_is_not_flattered_by_choosing_between_equals():
    # Every use of a card is as good as any other here, so the luckiest would look best.
    rules = Rules.card_golf(columns=2, rounds=1, pairs=False, forced_flip=True)
    position = Position(rules, ["5 ? / ? ?", "? ? / ? ?"], pile="Q", first=1)
    exact = float(gw.odds.last_turn(position).set_index("option").net["draw"])
    errors = [figure(gw.oracle(position, 200, seed=seed), "draw") - exact for seed in range(150)]
    assert abs(np.mean(errors)) < 3 * np.std(errors) / np.sqrt(len(errors))


@pytest.mark.parametrize("opening", ["choose", "peek"])
@pytest.mark.parametrize("picks", [2, 3])
def test_an_opening_pick_is_worth_the_best_picks_after_it(opening, picks):
    rules = Rules.card_golf(opening=opening, opening_cards=picks)
    position = gw.Game(rules, seed=1).position
    expected = 0
    for at, (rank, count) in enumerate(position.unseen.items()):
        card = rank if opening == "choose" else f"({rank})"
        grids = [f"{card} ? ? / ? ? ?", "? ? ? / ? ? ?"]
        after = position.replace(grids=grids, picks_due=picks - 1)
        expected += count * ask(after, 12_000, at).table.net[0]
    expected /= sum(position.unseen.values())
    assert ask(position, 65_000, 1).table.net[0] == pytest.approx(expected, abs=0.15)


def test_a_race_drops_only_what_is_clearly_behind_and_keeps_its_contests_apart():
    noise = np.random.default_rng(1).integers(-9, 10, (3, 2000))
    contests = np.arange(2000, dtype=np.int16) % 2
    objectives = noise + np.array([[0, 5], [5, 0], [5, -5]])[:, contests]
    objectives[2, ::2] = objectives[1, ::2]
    results = np.zeros((3, max(SCORES, RIVAL) + 1, 2000), np.int16)
    race = Race.between(3, [True, True]).after(
        [(results, objectives.astype(np.int16, "C"), contests)], 9
    )
    assert race.entered.tolist() == [2, 1]
    assert (race.choices[0].tolist(), race.choices[1, 0]) == ([1, 2], 0)


def test_a_long_race_between_near_equals_keeps_only_the_four_that_lead():
    objectives = np.random.default_rng(1).integers(-30, 31, (12, 2048), np.int16)
    results = np.zeros((12, max(SCORES, RIVAL) + 1, 2048), np.int16)
    race = Race.between(12).after([(results, objectives, np.zeros(2048, np.int16))], 9)
    assert race.choices[0].tolist() == np.argsort(-objectives.sum(axis=1))[:4].tolist()


def test_cards_that_lose_however_they_are_played_do_not_widen_the_margin():
    grids = ["K 9 6 / K 9 8", "A 5 7 / 3 5 7"]
    position = gw.Position(gw.Rules.card_golf(modifier="twos"), grids, pile="3")
    by_win, by_net = (
        gw.oracle(position, by=by, seed=0).table.set_index("option").loc["draw"]
        for by in ("win", "net")
    )
    assert by_win.net == pytest.approx(by_net.net)
    assert by_win.net_margin < 2 * by_net.net_margin
