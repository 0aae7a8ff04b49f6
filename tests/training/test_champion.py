"""The shipped weights, and learning other rules on first use."""

import re
import threading

import numpy as np
import pytest

import golfwidget as gw
from golfwidget.kernel.playouts import play_holes
from golfwidget.kernel.threads import StoppedError, stop_when
from golfwidget.policies.views import Views
from golfwidget.training import champion
from golfwidget.training.learning import net_points

RULES = gw.Rules.card_golf()
OTHER = RULES.replace(values={"Q": 15}, rounds=4)
SKYJO = gw.presets["skyjo"].replace(players=2)
MIDDLING, LEADING, TRAILING = (
    "4 0 ? ? / ? 6 ? ? / ? ? ? 7",
    "0 . 1 -1 / 2 . 0 ? / 1 . 3 ?",
    "10 4 7 ? / 3 6 5 ? / 8 9 ? ?",
)
OTHERS = ["5 10 ? ? / 4 ? ? ? / ? ? ? 6", "7 11 ? ? / 6 ? ? ? / ? ? 5 ?"]


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GOLFWIDGET_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(champion, "FIRST_USE_SHARE", 1e-4)
    champion._loaders.cache_clear()
    yield tmp_path / "cache"
    champion._loaders.cache_clear()


def test_the_weights_stay_under_5_mb():
    assert sum(path.stat().st_size for path in champion.SHIPPED) < 5_000_000


@pytest.mark.parametrize("path", champion.SHIPPED, ids=lambda path: path.stem)
def test_shipped_weights_end_their_holes_and_beat_house(path):
    rules = champion.SHIPPED[path]
    assert champion.is_learnt(rules.replace(holes=3))
    player = champion.player_for(rules)
    among_equals = play_holes(rules, [player] * rules.players, 1, 0, 64)
    assert among_equals.turns.max() < 40 * rules.players
    own, par = (
        net_points(play_holes(rules, [bot, *["house"] * (rules.players - 1)], 1, 0, 400).scores)
        for bot in (player, "house")
    )
    assert own[:, 0].mean() < par[:, 0].mean()


def test_it_beats_pro_and_knows_what_to_expect():
    player = champion.player_for(RULES)
    assert net_points(play_holes(RULES, [player, "pro"], 1, 0, 20_000).scores)[:, 0].mean() < -0.6
    last_card = gw.Position(RULES, ["K 9 3 / K Q 3", "5 A 2 / 5 4 2"], "J", drawn="9", ended_by=1)
    assert player(last_card) == "place B2"
    assert np.nanmin(player.values(last_card)) == pytest.approx(0 - 5, abs=1)


@pytest.mark.parametrize("name", ["six-card", "four-card pairs", "classic", "skyjo"])
def test_a_row_is_judged_alike_alone_and_in_a_batch(name):
    rules = gw.presets[name].replace(holes=2)
    player, game, positions = champion.player_for(rules), gw.Game(rules, seed=1), []
    while not game.hole_over:
        positions.append(game.position)
        game.play(player(game.position))
    views = Views.of(positions)
    np.testing.assert_array_equal(player.values(views), [player.values(p)[0] for p in positions])
    assert np.array_equal(np.isnan(player.values(views)), ~views.legal)
    assert [views.moves[move] for move in player.choose(views)] == list(map(player, positions))


def test_slots_are_judged_alike_only_if_their_cards_and_matches_are():
    def placing(rules, grid):
        position = gw.Position(rules, [grid, grid], "J", drawn="3")
        return champion.player_for(rules).values(position)[0, 2:]

    a1, b1, _, a2, b2, *_ = placing(RULES, "? 9 K / ? ? 4")
    assert (a1 == a2, b1 == b2) == (True, False)
    a1, _, _, a2, *_ = placing(gw.presets["nine-card"].replace(players=2), "? 3 3 / ? 9 K / 4 ? ?")
    assert a1 < a2 - 1


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize(
    ("grid", "rival", "top", "drawn", "wanted"),
    [
        ("12 1 ? ? / 12 ? ? ? / ? ? ? 3", MIDDLING, "12", None, "take"),
        ("12 1 ? ? / 12 ? ? ? / 2 ? ? 3", MIDDLING, "5", "12", "place A3"),
        ("8 1 ? ? / ? ? ? ? / ? ? ? 3", MIDDLING, "11", "8", "place A[23]"),
        ("-2 9 ? ? / -2 ? ? ? / ? ? ? 3", MIDDLING, "5", "-2", "place [BCD]."),
        (". 9 4 6 / . 2 5 1 / . 0 3 ?", LEADING, "8", "2", "place (?!D3).."),
        (". 0 -2 1 / . 2 -1 1 / . 0 1 ?", TRAILING, "8", "2", "place D3"),
    ],
    ids=["takes a third", "clears", "chases", "keeps -2s apart", "stays in", "goes out"],
)
def test_it_plays_skyjo_as_a_good_player_would(players, grid, rival, top, drawn, wanted):
    rules = SKYJO.replace(players=players)
    position = gw.Position(rules, [grid, rival, *OTHERS[: players - 2]], pile=top, drawn=drawn)
    assert re.fullmatch(wanted, gw.bots.champion(position))


def test_a_column_that_leaves_is_seen_on_top_of_the_pile():
    def clearing(rival):
        position = gw.Position(SKYJO, ["9 1 ? ? / 9 ? ? ? / 4 ? ? 3", rival], pile="5", drawn="9")
        return np.nanmin(gw.bots.champion.values(position))

    # The 4 is buried, so it is the rival's 9s that gain, though they count more than its 4s do.
    wants_nine, wants_four = "9 4 ? ? / 9 ? ? ? / ? ? ? 4", "4 9 ? ? / 4 ? ? ? / ? ? ? 9"
    assert clearing(wants_nine) > clearing(wants_four) + 2


def test_a_match_of_skyjo_is_played_to_its_end():
    game = gw.Game(SKYJO, ["champion", "champion"], seed=1)
    while not game.over:
        game.next_hole() if game.hole_over else game.play(gw.bots.champion(game.position))
    assert max(game.totals) >= 100


@pytest.mark.parametrize(
    ("rules", "closest"),
    [
        (SKYJO.replace(players=3, cards=dict.fromkeys(range(10), 9)), SKYJO.replace(players=4)),
        (RULES.replace(clear=True), RULES),
    ],
)
def test_new_rules_start_from_the_closest_champion(cache, rules, closest):
    assert champion.nearest(rules) is champion.player_for(closest)


def test_other_rules_are_learnt_once_and_kept(cache):
    assert not champion.is_learnt(OTHER)
    heard = []
    player = champion.player_for(OTHER, on_progress=heard.append)
    assert heard[-1] == 1
    champion._loaders.cache_clear()
    assert champion.is_learnt(OTHER.replace(holes=18))
    again = champion.player_for(OTHER.replace(holes=18), on_progress=pytest.fail)
    assert np.array_equal(again.weights, player.weights)


def test_a_stopped_run_and_a_damaged_file_both_give_the_same_champion(cache):
    stop = threading.Event()
    with stop_when(stop), pytest.raises(StoppedError):
        champion.player_for(OTHER, on_progress=lambda _: stop.set())
    assert not cache.exists()
    resumed = champion.player_for(OTHER)
    (file,) = cache.iterdir()
    whole = file.read_bytes()
    file.write_bytes(whole[:-9])
    champion._loaders.cache_clear()
    assert np.array_equal(champion.player_for(OTHER).weights, resumed.weights)
    assert file.read_bytes() == whole


def test_it_needs_no_folder_to_write_to(cache):
    cache.write_text("a file in the folder's place")
    assert champion.player_for(OTHER) is champion.player_for(OTHER)


def test_training_can_start_from_the_nearest_champion(cache):
    player = gw.train(OTHER, 32, start="Champion", seed=1, progress=False)
    moved = player.weights - champion.player_for(RULES).weights
    assert 0 < np.abs(moved).max() < 0.1
