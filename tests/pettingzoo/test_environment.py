"""The PettingZoo environment."""

import sys
from functools import partial

import numpy as np
import pytest

import golfwidget as gw
from golfwidget.pettingzoo import env
from golfwidget.pettingzoo.observations import observation_parts
from tests.engine.rigged import finish_hole, shuffle_hidden_cards

checks = pytest.importorskip("pettingzoo.test")

GAMES = {name: rules.replace(play_to=None, holes=2) for name, rules in gw.presets.items()} | {
    "calls": gw.Rules.classic(ending="call", players=8),
    "to 30": gw.Rules(play_to=30, flip="may", flip_turn=True, values={"red kings": -5}),
}


def steps(table, seed):
    """Play a match with `math` in every seat, and yield each agent with what `last` gives it."""
    table.reset(seed=seed)
    for agent in table.agent_iter():
        last = table.last()
        yield agent, *last
        table.step(None if last[2] else table.moves.index(gw.bots.math(table.game.position)))


# It gives this advice about every game with an action mask, unless the game is one of its own.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent probably)")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("name", GAMES)
def test_pettingzoo_s_own_checks_pass(name):
    checks.api_test(env(GAMES[name]), num_cycles=300)
    checks.seed_test(partial(env, GAMES[name]), num_cycles=30)


def test_rewards_add_up_to_the_lead_in_the_game_of_that_seed():
    rules, earned = gw.Rules(players=3, holes=2), {}
    for agent, _, reward, *_ in steps(env(rules), seed=5):
        earned[agent] = earned.get(agent, 0) + reward
    game = finish_hole(gw.Game(rules, seed=5), gw.bots.math)
    game.next_hole()
    a, b, c = finish_hole(game, gw.bots.math).totals
    assert earned == {
        "player_0": (b + c) / 2 - a,
        "player_1": (a + c) / 2 - b,
        "player_2": (a + b) / 2 - c,
    }


@pytest.mark.parametrize("rules", [gw.Rules(holes=1), gw.Rules.classic(rounds=3)], ids=repr)
def test_no_observation_changes_with_the_cards_that_its_seat_cannot_see(rules):
    table = env(rules)
    for number, (agent, seen, _, is_over, *_) in enumerate(steps(table, seed=2)):
        if not is_over:
            shuffle_hidden_cards(table.game, table.game.turn, number)
            assert np.array_equal(table.observe(agent)["observation"], seen["observation"])


def test_only_the_mover_observes_the_card_that_it_drew():
    seen = []
    for top in (0, -1):
        table = env()
        table.reset(seed=1)
        stock = table.game.holes[-1].stock
        stock.append(stock.pop(top))
        table.step(table.moves.index("draw"))
        seen.append([table.observe(agent)["observation"].tolist() for agent in table.agents])
    assert (seen[0][0] == seen[1][0], seen[0][1] == seen[1][1]) == (False, True)
    assert not table.observe("player_1")["action_mask"].any()


def test_a_slot_that_has_left_is_face_up_and_has_no_card():
    grids = [". 4 ? ? / . 4 ? ? / . -2 ? ?", "5 ? ? ? / ? ? ? ? / ? ? ? 0"]
    position = gw.Position(gw.presets["skyjo"].replace(players=2), grids, pile="7 7 7")
    parts = observation_parts(position)
    is_gone = (parts["seen"][..., 0] == 1) & ~parts["cards"].any(axis=2)
    assert np.flatnonzero(is_gone).tolist() == [0, 4, 8]


def test_the_observations_of_earlier_games_keep_their_length():
    games = gw.Rules(), gw.Rules.classic(), gw.presets["nine-card"]
    lengths = [env(rules).observation_space("player_0")["observation"].shape for rules in games]
    assert lengths == [(273,), (334,), (360,)]


def test_a_seed_fixes_the_matches_that_follow_it():
    def three_deals():
        table = env(render_mode="ansi")
        return [table.reset(seed=seed) or table.render() for seed in (7, None, None)]

    assert three_deals() == three_deals()
    assert len(set(three_deals())) == 3


@pytest.mark.parametrize(
    ("action", "cause"), [(2, r"cannot play 2 \(place A1\) now. Play 0 \(draw\)"), (-1, "0 to 8")]
)
def test_an_illegal_action_is_refused_and_play_goes_on(action, cause):
    table = env()
    table.reset(seed=1)
    with pytest.raises(gw.GolfError, match=cause):
        table.step(action)
    table.step(np.array(0))
    assert table.game.position.drawn


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo.utils", None)
    with pytest.raises(gw.GolfError, match="pip install pettingzoo"):
        env()
