"""The Oracle's table, and its arguments."""

import numpy as np
import pytest
from hypothesis import given, settings

import golfwidget as gw
from golfwidget import Position, Rules
from tests.engine.rigged import shuffle_hidden_cards
from tests.strategies import games_in_progress, seeds

RULES = Rules.card_golf()
GRIDS = ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"]
POSITION = Position(RULES, GRIDS, pile="J 4")
SLOTS = set(RULES.slots)


def ask(position=POSITION, playouts=2000, **keywords):
    return gw.oracle(position, playouts, **{"seed": 1, "opponents": "house", **keywords})


@pytest.mark.parametrize(
    ("changes", "keywords", "options"),
    [
        ({}, {}, {"draw"} | {f"take {slot}" for slot in SLOTS}),
        ({"knock": True, "ending": "call"}, {"pile": ""}, {"draw", "knock", "golf"}),
        ({}, {"drawn": "3"}, {"dump"} | {f"place {slot}" for slot in SLOTS}),
        ({}, {"taken": "3"}, {f"place {slot}" for slot in SLOTS}),
        (
            {"forced_flip": True},
            {"drawn": "3"},
            {f"place {slot}" for slot in SLOTS} | {f"dump, flip {s}" for s in SLOTS - {"A1", "B1"}},
        ),
        ({"forced_flip": True}, {"flip_due": True}, {f"flip {s}" for s in SLOTS - {"A1", "B1"}}),
        ({"opening": "peek"}, {"picks_due": 1}, {f"peek {s}" for s in SLOTS - {"A1", "B1"}}),
    ],
)
def test_the_options_at_each_moment(changes, keywords, options):
    position = POSITION.replace(rules=RULES.replace(**changes), **keywords)
    assert set(ask(position, 64).table.option) == options


def test_every_figure_is_what_the_samples_say():
    advice = ask(keep_samples=True).extend(500)
    table, samples = advice.table.set_index("option"), advice.samples
    best = samples[samples.option == advice.best].net.to_numpy()
    for option, rows in samples.groupby("option"):
        figures = {
            "net": rows.net,
            "score": rows.score,
            "rival": rows.rival,
            "gap": rows.net - best,
        }
        for name, values in figures.items():
            assert table.loc[option, name] == pytest.approx(values.mean())
            assert table.loc[option, f"{name}_margin"] == pytest.approx(
                1.96 * values.sem(), rel=1e-3
            )
        assert table.loc[option, "win"] == pytest.approx((rows.net < 0).mean())
        shares = advice.distribution.query("option == @option").set_index("net").share
        assert shares.to_dict() == rows.net.value_counts(normalize=True).to_dict()


def test_options_rank_by_net_or_by_win_rate():
    assert ask().table.net.is_monotonic_increasing
    assert ask(by="win").table.win.diff().max() < 0.01  # Level chances are ranked by points.
    assert ask().ranked("win").table.equals(ask(by="win").table)


def test_tied_means_that_the_net_intervals_overlap():
    table = ask(playouts=300).table
    overlaps = table.net - table.net_margin <= table.net[0] + table.net_margin[0]
    assert list(table.tied) == [overlaps[1:].any(), *overlaps[1:]]
    assert table.tied.any()
    assert not ask(POSITION.replace(pile="9")).table.tied.any()


def test_mirror_images_show_the_same_figures():
    table = ask().table.set_index("option")
    assert table.loc["take C1"].equals(table.loc["take C2"].rename("take C1"))
    assert table.net["take A2"] != table.net["take C2"]


def test_shared_deals_sharpen_the_gap():
    best, *_, worst = ask().table.itertuples()
    assert worst.gap_margin < np.hypot(best.net_margin, worst.net_margin)


def test_a_certain_result_has_no_net_margin_but_a_rate_always_has_one():
    grids = ["K K A / K K 9", "Q J 9 / 8 7 6"]
    best = ask(Position(RULES, grids, taken="A")).table.iloc[0]
    assert (best.option, best.net, best.net_margin, best.win) == ("place C2", -50, 0, 1)
    assert best.win_margin == pytest.approx(1.96**2 / (2000 + 1.96**2), rel=1e-3)


def test_the_draws_add_up_to_the_draw_option():
    advice = ask(playouts=20_000)
    draws, net = advice.draws.set_index("rank"), advice.table.set_index("option").net["draw"]
    assert (draws.chance * draws.net).sum() == pytest.approx(net)
    assert draws.chance["JK"] == pytest.approx(2 / 48, abs=0.005)
    assert ask(POSITION.replace(drawn="3")).draws.empty


def test_the_widest_scores_do_not_overflow_a_batch():
    values = {"K": -25, "A": -25, "Q": 25, "J": 25}
    rules = Rules.card_golf(columns=5, decks=3, pairs=False, values=values, finisher_penalty=100)
    grids = ["Q Q Q Q Q / Q Q Q Q ?", "K K K K K / K K K K ?"]
    advice = ask(Position(rules, grids, taken="J"), 4096, keep_samples=True)
    nets = advice.samples.query("option == 'place E2'").net
    row = advice.table.set_index("option").loc["place E2"]
    assert row.net == pytest.approx(nets.mean())
    assert row.net > 550
    assert row.net_margin == pytest.approx(1.96 * nets.sem(), rel=0.1)


def test_a_single_playout_gives_finite_figures():
    assert np.isfinite(ask(playouts=1).table.select_dtypes("number")).all(axis=None)


def test_opponents_are_the_games_own_seats_with_stand_ins_named():
    seats = ["easy", "Ana", "oracle", "Ben", lambda position: "draw"]
    advice = ask(gw.Game(seats=seats, seed=1).position, 64, opponents=None)
    assert advice.opponents == ("pro",) * 4
    assert set(advice.stand_ins) == {1, 2, 3, 4}
    game = gw.Game(seats=["easy", "Ana", "math"], seed=1)
    game.play("take A1")
    assert ask(game.position, 64, opponents=None).opponents == ("math", "easy")


def test_the_bots_matter():
    nets = [ask(opponents=bot, you="math").table.net[0] for bot in ("random", "house", "pro")]
    assert nets == sorted(nets)
    assert ask(you="pro").table.net[0] < nets[1] < ask(you="random").table.net[0]


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"playouts": 0}, "playouts"),
        ({"playouts": 10**10}, "playouts"),
        ({"playouts": 10**7, "keep_samples": True}, "5,000,000"),
        ({"opponents": "hosue"}, "'hosue'"),
        ({"opponents": ["house", "math"]}, "1 opponent"),
        ({"you": "oracle"}, "you must be"),
        ({"by": "score"}, "'net', 'win' or 'match'"),
        ({"threads": 0}, "threads"),
        ({"seed": -1}, "seed"),
        ({"position": gw.Game()}, "game.position"),
        ({"position": POSITION.replace(turn=1)}, "another player's turn"),
        ({"position": POSITION.replace(hole_over=True)}, "over"),
    ],
)
def test_a_refusal_names_its_cause(keywords, cause):
    with pytest.raises(gw.GolfError, match=cause):
        ask(**keywords)


def test_playing_on_with_fewer_options_gives_those_the_same_figures():
    kept = ["draw", "take C1", "take C2"]
    narrowed = ask().only(kept[:2]).extend(3000).table.set_index("option")
    assert sorted(narrowed.index) == kept
    assert (
        narrowed.net.to_dict() == ask(playouts=5000).table.set_index("option").net[kept].to_dict()
    )


def test_samples_must_be_asked_for():
    with pytest.raises(gw.GolfError, match="keep_samples=True"):
        _ = ask().samples


@settings(max_examples=30)
@given(games_in_progress(released=True), seeds)
def test_the_hidden_cards_change_no_advice(game, seed):
    before = ask(game.position, 64).table
    shuffle_hidden_cards(game, game.turn, seed)
    assert ask(game.position, 64).table.equals(before)
    assert sorted(before.option) == sorted(game.position.options)
