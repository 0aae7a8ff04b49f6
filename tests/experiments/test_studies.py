"""What `simulate`, `sweep` and `tournament` take, refuse and show."""

import json
import pickle

import numpy as np
import pandas as pd
import pytest

import golfwidget as gw


def always_draws(position):
    return "draw" if "draw" in position.moves else gw.bots.house(position)


def never_asked(position):
    raise AssertionError("a hole was played")


@pytest.fixture(scope="module")
def study():
    vary = {"modifier": ["jokers", "twos"], "players": [2, 4]}
    return gw.sweep(gw.Rules.card_golf(), ["math", "house"], 40, seed=1, vary=vary)


def test_a_sweep_plays_every_combination_and_repeats_the_last_seat(study):
    assert len(study) == 4
    rows = study.summary.query("modifier == 'twos' and players == 4")
    alone = gw.simulate(gw.Rules(modifier="twos", players=4), ["math", "house"], 40, seed=1)
    assert rows.bot.tolist() == ["math", "house", "house", "house"]
    assert rows.score.tolist() == alone.summary.score.tolist()


@pytest.mark.parametrize(
    "key", ["modifier=twos, players=4", ("twos", 4), {"players": 4, "modifier": "twos"}]
)
def test_a_variant_is_picked_by_label_values_or_settings(study, key):
    assert study[key].rules == gw.Rules(modifier="twos", players=4)


def test_a_variant_that_is_not_there_or_not_alone_lists_the_choices(study):
    with pytest.raises(gw.GolfError, match=r"not a variant.*'modifier=jokers, players=2'"):
        study["threes"]
    with pytest.raises(gw.GolfError, match="fits several"):
        study[{"players": 4}]


def test_named_rules_combine_with_settings_of_any_kind():
    vary = {"values": [{}, {"J": 20}], "wild": [["JK"]], "columns": np.array([2])}
    study = gw.sweep({"ours": gw.Rules(knock=True)}, n_holes=2, vary=vary)
    assert study["ours", {"J": 20}, ["JK"], 2].rules.values == {"J": 20}
    assert study.summary.groupby("values").size().to_dict() == {"{}": 2, "{J: 20}": 2}


def test_variants_share_deals():
    ours = gw.Rules(extra=lambda grid: grid[0].count("K"))  # The bots play just as they did.
    study = gw.sweep({"ours": ours, "usual": gw.Rules()}, n_holes=2_000, seed=1)
    score = study.compare("ours", "usual").loc["score"]
    assert score.difference > 0
    assert score.margin < study["usual"].summary.score_margin[0] / 5
    assert study.compare("usual", "usual").difference.eq(0).all()


def test_a_sweep_names_every_refused_variant_before_it_plays():
    vary = {"rows": [2, 3], "columns": [3, 4, 9]}
    with pytest.raises(gw.GolfError) as refusal:
        gw.sweep(seats=[never_asked], vary=vary)
    heading, *lines = str(refusal.value).splitlines()
    assert "3 of 6" in heading
    assert lines[0].startswith("- rows=2, columns=9; rows=3, columns=9: columns must be")
    assert lines[1].startswith("- rows=3, columns=4: With rows=3")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: gw.simulate(seats=["Ana", "house"]), "'Ana' is not a bot"),
        (lambda: gw.simulate(seats=[]), "seats is empty"),
        (lambda: gw.simulate(gw.Rules(), ["math"] * 3), "3 seats, but the rules are for 2"),
        (lambda: gw.simulate("classic"), "Expected rules"),
        (lambda: gw.simulate(n_holes=0), "n_holes must be"),
        (lambda: gw.simulate(n_holes=10**12), "1,000,000,000"),
        (lambda: gw.simulate(seed=-1), "seed must be"),
        (lambda: gw.simulate(executor=4), "Dask Client, not 4"),
        (lambda: gw.simulate(n_holes=1).chart("luck"), "'score' or 'net'"),
        (lambda: gw.simulate(seats=["hosue"]), "Did you mean 'house'"),
        (lambda: gw.sweep(), "something to compare"),
        (lambda: gw.sweep([gw.Rules(), gw.Rules()]), "something to compare"),
        (lambda: gw.sweep(vary={"modifier": "twos"}), "a list of values for 'modifier'"),
        (lambda: gw.sweep(vary={"colums": [2]}), "Did you mean 'columns'"),
        (lambda: gw.sweep(vary={"holes": range(99), "rounds": range(50)}), "at most 500"),
        (lambda: gw.sweep(vary={"play_to": range(10**12)}), "at most 500"),
        (lambda: gw.tournament(bots=["math"]), "2 to 20 bots"),
    ],
)
def test_bad_arguments_are_explained(call, cause):
    with pytest.raises(gw.GolfError, match=cause):
        call()


def test_arguments_are_read_as_people_type_them():
    typed = gw.simulate(seats=(" Math", gw.bots.house), n_holes=1e1, seed=np.int64(1))
    clean = gw.simulate(gw.Rules(), ["math", "house"], n_holes=10, seed=1)
    pd.testing.assert_frame_equal(typed.summary, clean.summary)


@pytest.mark.parametrize("fault", [lambda: 1 / 0, lambda: "take Z9", lambda: None])
def test_a_faulty_bot_is_named_with_a_position_to_paste_back(fault):
    given = []

    def shaky(position):
        given.append(position)
        return fault() if position.round == 3 else gw.bots.house(position)

    with pytest.raises(gw.GolfError, match="The bot shaky") as failure:
        gw.simulate(seats=["house", shaky], seed=1)
    assert eval(str(failure.value).splitlines()[-1], {"gw": gw}) == given[-1]


def test_a_faulty_bot_goes_by_the_name_that_it_was_given():
    with pytest.raises(gw.GolfError, match="The bot bold raised"):
        gw.tournament(bots={"shy": lambda p: gw.bots.house(p), "bold": lambda p: 1 / 0})


def test_a_two_player_tournament_is_a_mirror():
    bots = {"Ana's": always_draws, "house": "house", "random": "random"}
    event = gw.tournament(gw.Rules(), bots, n_holes=100, seed=1)
    nets = event.summary.pivot(index="bot", columns="opponent", values="net")
    np.testing.assert_array_equal(nets, -nets.T)
    assert event.standings.bot.tolist()[-1] == "random"
    assert event.standings.set_index("bot").net.to_dict() == pytest.approx(dict(nets.mean(axis=1)))
    assert (event.standings.match_win_margin > 0).all()


def test_in_a_larger_tournament_each_bot_faces_a_table_of_each_other():
    rules = gw.Rules.classic(rounds=3)
    event = gw.tournament(rules, ["house", "random"], n_holes=40, seed=1)
    for row in event.summary.itertuples():
        assert row.net == gw.simulate(rules, [row.bot, row.opponent], 40, seed=1).summary.net[0]


def test_bots_of_one_name_are_told_apart():
    event = gw.tournament(bots=[always_draws, always_draws], n_holes=2)
    assert set(event.standings.bot) == {"always_draws", "always_draws (2)"}


def test_renaming_entrants_changes_nothing():
    plain = gw.tournament(bots=["oracle", "random"], n_holes=2, seed=1).summary
    for names in [("A", "B"), ("random", "pro")]:
        bots = dict(zip(names, ["oracle", "random"], strict=True))
        renamed = gw.tournament(bots=bots, n_holes=2, seed=1).summary
        assert renamed.bot.tolist() == list(names)
        pd.testing.assert_frame_equal(renamed.iloc[:, 2:], plain.iloc[:, 2:])


def test_a_function_called_pro_is_not_the_built_in_bot():
    def pro(position):
        assert position.bots == (None, "house")
        return always_draws(position)

    mine, same = (
        gw.simulate(seats=[bot, "house"], n_holes=5, seed=1) for bot in (pro, always_draws)
    )
    assert mine.bots == ("pro", "house")
    assert mine.summary.score.equals(same.summary.score)


def test_closures_and_players_are_labelled_by_what_tells_them_apart():
    def picky(gain):
        def bot(position):
            return always_draws(position) if gain else gw.bots.house(position)

        return bot

    seats = [[picky(0), "math"], [picky(5), "math"], [gw.Player("Rex", "pro"), "math"]]
    study = gw.sweep(vary={"seats": seats}, n_holes=2)
    assert list(study) == ["picky(gain=0) vs math", "picky(gain=5) vs math", "Rex vs math"]
    assert study[seats[2]].bots == ("Rex", "math")


def test_a_studys_holes_are_its_variants_holes(study):
    for label in study:
        rows = study.by_hole.query("variant == @label").reset_index(drop=True)
        alone = study[label].by_hole
        pd.testing.assert_frame_equal(rows[alone.columns], alone, check_categorical=False)
        assert set(rows.players) == {study[label].rules.players}


def test_the_limit_on_rows_is_for_the_whole_table(monkeypatch):
    monkeypatch.setattr("golfwidget.experiments.results.MOST_ROWS_BY_HOLE", 30)
    study = gw.sweep(vary={"columns": [2, 3]}, n_holes=10)
    assert len(study[2].by_hole) == 20
    with pytest.raises(gw.GolfError, match="would have 40 rows"):
        _ = study.by_hole


def test_names_stay_text():
    name = "<img src=x onerror=alert(1)>"
    event = gw.tournament(bots={name: "house", "math": "math"}, n_holes=2)
    assert name in repr(event)
    assert "<img" not in event._repr_html_()


def test_charts_read_their_arguments_as_the_tables_do(study):
    results = study["twos", 2]
    assert results.distribution("Net").equals(results.distribution("net"))
    assert results.chart("Net").to_dict() == results.chart("net").to_dict()
    assert study.chart(order="1").to_dict() == study.chart(order=1).to_dict()


def test_results_can_be_pickled(study):
    pd.testing.assert_frame_equal(pickle.loads(pickle.dumps(study)).by_hole, study.by_hole)


def test_charts_draw_the_summaries(study):
    def rows(chart):
        datasets = json.loads(json.dumps(chart.to_dict(), allow_nan=False))["datasets"]
        return [row for dataset in datasets.values() for row in dataset]

    drawn = rows(study.chart("win", order=1))
    assert [row["value"] for row in drawn] == study.by_order.query("order == 1").win.tolist()
    shares = [row["share"] for row in rows(study["twos", 4].chart("net")) if "share" in row]
    assert sum(shares) == pytest.approx(4)
    unfinished = gw.tournament(bots=["house", "math", "easy"], n_holes=2).chart("match_win")
    assert [row["text"] for row in rows(unfinished)] == ["–"] * 6


@pytest.mark.parametrize("figure", ["net", "win"])
def test_the_round_robin_colours_the_stronger_bot_as_ahead(figure):
    chart = gw.tournament(bots=["random", "house", "pro"], n_holes=2_000, seed=1).chart(figure)
    ahead = chart.data.query("lead > 0")
    pairs = set(zip(ahead.bot, ahead.opponent, strict=True))
    assert pairs == {("pro", "house"), ("pro", "random"), ("house", "random")}
