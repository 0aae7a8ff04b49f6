"""What `sweep` and `tournament` take, refuse and show, and the arguments that all share."""

import pickle

import numpy as np
import pandas as pd
import pytest

import golfwidget as gw


def always_draws(position):
    return "draw" if "draw" in position.moves else gw.bots.house(position)


def never_asked(position):
    raise AssertionError("a hole was played")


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
    vary = {"rows": [2, 3], "columns": [3, 5, 9]}
    with pytest.raises(gw.GolfError) as refusal:
        gw.sweep(seats=[never_asked], vary=vary)
    heading, *lines = str(refusal.value).splitlines()
    assert "3 of 6" in heading
    assert lines[0].startswith("- rows=2, columns=9; rows=3, columns=9: columns must be")
    assert lines[1].startswith("- rows=3, columns=5: columns can be at most 4")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: gw.simulate(seats=["Ana", "house"]), "'Ana' is not a bot"),
        (lambda: gw.simulate(seats=[]), "seats is empty"),
        (lambda: gw.simulate(gw.Rules(), ["math"] * 3), "for 2 players, but there are 3 seats"),
        (lambda: gw.simulate("classic"), "Expected rules"),
        (lambda: gw.simulate(n_holes=0), "n_holes must be"),
        (lambda: gw.simulate(n_holes=10**12), "1,000,000,000"),
        (lambda: gw.simulate(seed=-1), "seed must be"),
        (lambda: gw.simulate(executor=4), "Dask Client, not 4"),
        (lambda: gw.simulate(n_holes=1).chart("luck"), "'net', 'holes' or 'order'"),
        (lambda: gw.simulate(n_holes=8).chart("holes"), "No match was finished"),
        (
            lambda: gw.sweep(vary={"values": [{}, {"JK": -5}]}, rules=gw.presets["six-card"]),
            "Add jokers=2",
        ),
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
    assert set(event.standings.bot) == {"always_draws 1", "always_draws 2"}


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


def test_a_setting_needs_an_effect_in_only_some_variants():
    vary = {"jokers": [0, 2], "values": [{}, {"JK": -5}]}
    assert len(gw.sweep(gw.presets["six-card"], n_holes=2, vary=vary)) == 4


def test_a_comparison_names_its_columns_for_the_variants():
    study = gw.sweep({"ours": gw.Rules(knock=True), "margin": gw.Rules()}, n_holes=2)
    columns = ["ours", "margin 1", "difference", "margin", "clear"]
    assert list(study.compare("ours", "margin")) == columns


def test_results_say_how_many_decks_were_used(study):
    assert study.summary.groupby("players").deck_count.max().to_dict() == {2: 1, 4: 2}
    assert "1 or 2 decks" in repr(study)
    assert "with 2 decks" in repr(study["twos", 4])
    assert "with 1 deck" in repr(gw.strategy("house", n_holes=2))


@pytest.mark.parametrize("table", ["by_hole", "by_match"])
def test_a_studys_rows_are_its_variants_rows(study, table):
    for label in study:
        rows = getattr(study, table).query("variant == @label").reset_index(drop=True)
        alone = getattr(study[label], table)
        pd.testing.assert_frame_equal(rows[alone.columns], alone, check_categorical=False)
        assert set(rows.players) == {study[label].rules.players}


def test_the_limit_on_rows_is_for_the_whole_table(monkeypatch):
    monkeypatch.setattr("golfwidget.experiments.results.MOST_ROWS", 30)
    study = gw.sweep(vary={"columns": [2, 3]}, n_holes=10)
    assert len(study[2].by_hole) == 20
    with pytest.raises(gw.GolfError, match="would have 40 rows"):
        _ = study.by_hole


def test_names_stay_text():
    name = "<img src=x onerror=alert(1)>"
    event = gw.tournament(bots={name: "house", "math": "math"}, n_holes=2)
    assert name in repr(event)
    assert "<img" not in event._repr_mimebundle_()[0]["text/html"]


def test_results_can_be_pickled(study):
    pd.testing.assert_frame_equal(pickle.loads(pickle.dumps(study)).by_hole, study.by_hole)


def kings(grid):
    return -5 * grid[0].count("K")


def test_the_presets_are_swept_by_name():
    study = gw.sweep(gw.presets, n_holes=200, seed=1)
    assert list(study) == list(gw.presets)
    assert study.compare("ten-card", "six-card").loc["turns", "clear"]
    assert "cannot see" not in repr(study)


@pytest.mark.parametrize(
    ("field", "usual", "other"),
    [
        ("values", {}, {"red kings": 9}),
        ("matches", ["columns"], ["columns", "rows"]),
        ("pair_values", {}, {"7": -9}),
        ("sets", {4: -10}, {2: -9}),
        ("sets_in", "matches", "anywhere"),
        ("extra", None, kings),
        ("flip", "never", "always"),
        ("flip_turn", False, True),
        ("opening_slots", None, ["A1", "A2"]),
        ("finisher_times", 1, 3),
        ("finisher_bonus", 0, 9),
        ("finisher_may_tie", False, True),
        ("cards", None, {-2: 10, 0: 20, 9: 20}),
    ],
)
def test_every_later_field_can_be_varied(field, usual, other):
    rules = gw.Rules(sets={4: -10}, finisher_penalty=5)
    study = gw.sweep(rules, ["random", "house"], 2_000, vary={field: [usual, other]}, seed=1)
    assert study[other].rules == rules.replace(**{field: other})
    assert study.summary[field].nunique(dropna=False) == 2
    assert not study[other].by_hole.equals(study[usual].by_hole)


def test_skyjo_is_swept_over_its_deck_and_its_columns():
    skyjo = gw.presets["skyjo"]
    dear = {**skyjo.cards, 12: 25}
    vary = {"cards": [skyjo.cards, dear], "clear": [True, False]}
    study = gw.sweep(skyjo, "math", 2_000, vary=vary, seed=1)
    assert study[dear, False].rules == skyjo.replace(cards=dear, clear=False)
    assert next(iter(study)) == "cards=(5 of −2, 10 of −1, 15 of 0, 10 each of 1 to 12), clear=True"
    dearer = study.compare((dear, True), (skyjo.cards, True))
    assert dearer.difference["score"] > dearer.margin["score"]
    matches = study[dear, True].by_match.groupby("match").total.max()
    assert len(matches) > 100
    assert matches.min() >= 100


def test_results_say_who_cannot_see_the_rule():
    rules, few = gw.Rules(extra=kings), {"n_holes": 4, "seed": 1}
    reports = [
        gw.simulate(rules, **few),
        gw.sweep(vary={"extra": [None, kings]}, **few),
        gw.tournament(rules, ["math", "house"], **few),
    ]
    for report in reports:
        for shown in (
            repr(report),
            report._repr_mimebundle_()[0]["text/html"],
            report.chart().to_json(),
        ):
            assert "math and house cannot see the rule kings" in shown
    assert "cannot see" not in repr(gw.simulate(rules, [lambda view: gw.bots.house(view)], **few))


@pytest.mark.parametrize("bot", ["house", lambda position: gw.bots.house(position)])
def test_the_rule_is_added_to_scores_and_its_fault_stops_the_run(bot):
    study = gw.sweep(seats=[bot], vary={"extra": [None, lambda grid: 7]}, n_holes=10, seed=1)
    usual, more = (study[label].by_hole["score"] for label in study)
    assert set(more - usual) == {7}
    with pytest.raises(gw.RulesError, match=r"On the grid .* / .* returned 'seven'"):
        gw.simulate(gw.Rules(extra=lambda grid: "seven"), [bot], 10)
