"""The built-in bots by their public names: `oracle`, and tuned bots wherever a bot can play."""

import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context

import numpy as np
import pytest
from hypothesis import given, settings

import golfwidget as gw
from golfwidget import Position, Rules
from golfwidget.bots import oracle, pro
from golfwidget.engine.players import BUILT_IN_BOTS
from tests.engine.rigged import shuffle_hidden_cards
from tests.strategies import games_in_progress, seeds

SIX = Rules.card_golf()

TWOS = Rules.card_golf(modifier="twos")


def seeded_oracle(position, seed=1):
    return oracle(position, np.random.default_rng(seed))


@settings(max_examples=12)
@given(games_in_progress(), seeds)
def test_the_strong_bots_move_legally_whatever_the_hidden_cards(game, seed):
    before = pro(game.position), seeded_oracle(game.position)
    assert all(game.position.check(option) for option in before)
    shuffle_hidden_cards(game, game.turn, seed)
    assert (pro(game.position), seeded_oracle(game.position)) == before


@pytest.mark.parametrize("stage", [{"pile": "9"}, {"pile": "Q"}, {"drawn": "4"}, {"drawn": "J"}])
def test_the_oracle_bot_finds_the_exact_best_option_of_a_last_turn(stage):
    position = Position(SIX, ["K 9 ? / 4 ? 7", "A 3 5 / 8 3 J"], **stage)
    exact = gw.odds.last_turn(position).set_index("option")
    assert exact.loc[seeded_oracle(position), "gap"] == 0


def test_the_oracle_bot_needs_no_generator():
    assert oracle(Position(SIX, ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"], pile="9")) == "take B2"


def test_a_seed_repeats_the_oracle_bots_holes_on_any_executor():
    def scores(**keywords):
        return gw.simulate(TWOS, ["oracle", "math"], 3, seed=1, **keywords).by_hole

    with ThreadPoolExecutor(2) as pool:
        assert scores(executor=pool).equals(scores())


def test_the_bots_load_and_pro_moves_without_numba_or_pandas():
    code = (
        "import sys, golfwidget as gw; gw.bots.oracle; gw.bots.pro(gw.Game(gw.Rules()).position);"
        "print(sorted({'numba', 'pandas'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@pytest.mark.parametrize("name", BUILT_IN_BOTS)
def test_a_bot_refuses_a_view_in_which_it_is_not_to_move(name):
    with pytest.raises(gw.GolfError, match="another player's turn"):
        getattr(gw.bots, name)(gw.Game(seed=1).view(1))


FEW = {"n_holes": 400, "seed": 1}


def test_a_sweep_tunes_seat_0_alone_and_marks_the_best():
    study = gw.sweep(seats="house", vary={"guess": [1, 5, 7], "takes_at": [3, 9]}, **FEW)
    assert list(study[7, 3].summary["bot"]) == ["house(guess=7, takes_at=3)", "house"]
    alone = gw.simulate(seats=["house(guess=7)", "house"], **FEW)
    assert list(study[7, 3].summary["net"]) == list(alone.summary["net"])
    best = study.summary.query("seat == 0").sort_values("net")["variant"].iloc[0]
    assert study.chart().to_dict()["concat"][0]["title"]["text"].startswith(f"Best: {best},")


def keeper(position, limit=4):
    is_kept = position.drawn and position.rules.value(position.drawn) <= limit
    return "place A1" if is_kept else position.moves[-1 if position.drawn else 0]


@gw.bots.batch
def batch_keeper(views, limit=4):
    return views.prefer(views.move("place A1", when=views.hand <= limit), "dump", "draw")


def test_a_sweep_varies_the_keywords_of_a_function_beside_the_rules():
    vary = {"limit": [0, 9], "rounds": [3]}
    plain, fast = (
        gw.sweep(seats=[bot, "math"], vary=vary, n_holes=30, seed=1).summary
        for bot in (keeper, batch_keeper)
    )
    assert list(plain["bot"]) == ["keeper(limit=0)", "math", "keeper(limit=9)", "math"]
    assert list(plain["score"]) == list(fast["score"])
    assert plain["score"][0] != plain["score"][2]


@pytest.mark.parametrize(
    ("bot", "key", "cause"),
    [
        ("math", "guess", "The bot math has no keyword 'guess'. Use tempo"),
        (keeper, "limt", "Did you mean 'limit'"),
        ("pro", "tempo", "pro has no settings"),
        ("house", "colums", "Did you mean 'columns'"),
    ],
)
def test_a_sweep_names_a_setting_that_the_bot_lacks(bot, key, cause):
    with pytest.raises(gw.GolfError, match=cause):
        gw.sweep(seats=[bot], vary={key: [2, 3]})


def test_a_keyword_may_have_a_figure_s_name():
    study = gw.sweep(
        seats=lambda position, score=0: position.moves[0], vary={"score": [1, 2, 3]}, n_holes=2
    )
    assert list(study.summary["score setting"]) == [1, 1, 2, 2, 3, 3]
    assert "Best" not in study.chart().to_json()


def test_too_few_holes_for_a_match_have_no_best():
    study = gw.sweep(seats="math", vary={"tempo": range(3)}, n_holes=2)
    assert "Best" not in study.chart("match_win").to_json()


def test_the_oracle_plays_a_tuned_bot_and_a_position_remembers_one():
    position = gw.Game(seats=["You", "house(guess=12)"], seed=1).position
    assert eval(repr(position)) == position
    ask = partial(gw.oracle, position, playouts=256, seed=1)
    assert ask().table.equals(ask(opponents="house(guess=12)").table)
    assert not ask().table.equals(ask(opponents="house").table)


@pytest.mark.slow
def test_another_process_plays_a_tuned_bot():
    run = partial(gw.simulate, seats=["math(tempo=3)", "house"], **FEW)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert run(executor=pool).summary.equals(run().summary)


def test_a_tuned_bot_sits_at_a_table_that_saves_itself(tmp_path):
    path = tmp_path / "tuned.golf.json"
    table = gw.Golf(seats=["You", "house(guess=7)"], seed=1, autosave=path)
    table.game.play("take A1")
    table.close()
    again = gw.Golf(autosave=path)
    assert [player.built_in for player in again.game.players] == [None, "house(guess=7)"]
    again.close()


def test_a_saved_game_given_to_load_is_pointed_to_the_right_function(tmp_path):
    gw.Game(seed=1).save(tmp_path / "round.golf.json")
    with pytest.raises(gw.SaveError, match=r"gw\.Game\.load"):
        gw.bots.load(tmp_path / "round.golf.json")
