import pytest

import golfwidget as gw
from golfwidget.coach.charts import timeline_rows
from tests.widgets.tables import LAST_HOLE, OPEN_GAME, finished_game


@pytest.mark.parametrize("setting", [{}, {"you": "pro", "opponents": "easy"}])
def test_a_loss_is_the_oracles_gap_on_shared_deals_once_that_clears_its_margin(setting):
    review = gw.review(finished_game(holes=3, seed=4), playouts=300, **setting)
    ties = overlaps = 0
    for position, row in zip(review.positions, review.table.itertuples(), strict=True):
        advice = gw.oracle(position, playouts=300, seed=0, **setting)
        played = advice.table.set_index("option").loc[row.played]
        assert (row.best, row.loss_margin) == (advice.best, played["gap_margin"])
        if played["gap"] <= played["gap_margin"]:
            ties += played["gap"] > 0
            assert (row.loss, row.grade) == (0, "best")
        else:
            overlaps += played["gap"] < played["net_margin"] + advice.table["net_margin"][0]
            assert row.loss == played["gap"]
    assert ties > 0
    assert overlaps > 0


def test_the_defaults_are_the_oracles_so_its_advice_is_never_marked_down():
    position = OPEN_GAME.replace(pile="J 4")
    game = gw.Game.from_position(position, seed=1)
    advice = gw.oracle(game.position, seed=0)
    game.play(advice.best)
    row = gw.review(game).table.iloc[0]
    assert (row["grade"], row["expected"]) == ("best", advice.table["net"][0])


def test_a_grade_does_not_depend_on_the_hidden_cards():
    tables = []
    for seed in (1, 2):
        game = gw.Game.from_position(OPEN_GAME, seed=seed)
        game.play("take A1")
        tables.append(gw.review(game).table)
    assert tables[0].equals(tables[1])
    assert tables[0][["played", "best", "grade"]].to_numpy().tolist() == [
        ["take A1", "take B2", "blunder"]
    ]


@pytest.mark.parametrize(
    "rules",
    [
        gw.Rules.card_golf(forced_flip=True),
        gw.Rules.classic(players=3, ending="call", holes=2, finisher_penalty=5),
    ],
)
def test_deal_luck_and_decisions_add_up_to_the_result(rules):
    game = finished_game(holes=2, rules=rules)
    review = gw.review(game, seat=1, playouts=1000)
    nets = [scores[1] - min(scores[:1] + scores[2:]) for scores in game.scores]
    summary = review.summary
    assert list(summary["net"]) == nets
    assert list(summary["deal"] + summary["luck"] + summary["decisions"]) == pytest.approx(nets)
    ends = [row for row in timeline_rows(review.table) if row["decision"] is None]
    assert [row["net"] for row in ends] == pytest.approx(nets)
    assert "facet" in review.chart().to_dict()
    assert "layer" in review.chart(hole=2).to_dict()


def test_a_cells_output_lists_the_costliest_decision_and_says_why():
    game = gw.Game.from_position(OPEN_GAME, seed=1)
    game.play("take A1")
    review = gw.review(game, playouts=2000)
    listing, why, offer = review._display_()._around[1]
    assert listing["rows"][0][3:6] == ["take A1", "take B2", "blunder"]
    assert review.table["why"][0] in why["text"]
    assert "your 9" in why["text"]
    assert ".puzzles()" in offer["text"]


def test_a_review_says_wherever_it_is_shown_that_a_bot_stood_in():
    review = gw.review(finished_game(seats=["Ana", "Ben"]), playouts=100)
    note = "The house bot stands in for Ben."
    assert note in repr(review)
    assert note in review._display_()._around[1][-1]["text"]
    assert review.chart().to_dict()["title"]["text"] == [note]
    assert gw.review(finished_game(), playouts=100).stand_ins == ""


def test_playing_to_win_marks_down_a_move_that_is_better_on_points():
    game = gw.Game.from_position(LAST_HOLE, seed=1)
    game.play("draw")
    assert gw.review(game).table["grade"][0] == "best"
    row = gw.review(game, by="win").table.iloc[0]
    assert (row["best"], row["loss"], row["grade"]) == ("take C2", 0, "fine")


def test_an_unfinished_hole_has_no_result_yet():
    game = gw.Game(seats=["Ana", "Ben"], seed=1)
    game.play("draw")
    review = gw.review(game, seat="Ana")
    assert review.table["luck"].isna().all()
    assert review.summary.empty
    assert review._display_()._around[0][1]["text"].startswith("Grades: best")


def test_a_game_with_no_move_has_an_empty_review():
    review = gw.review(gw.Game(seed=1))
    assert {"hole", "played", "best", "loss", "grade"} <= set(review.table)
    assert (len(review.table), review._repr_mimebundle_()) == (0, None)
    with pytest.raises(gw.GolfError, match="no decision yet"):
        review.chart()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda game: gw.review(game.position), "Expected a Game"),
        (lambda game: gw.review(game, seat=2), "seat must be"),
        (lambda game: gw.review(game, seat="Nobody"), "No single seat"),
        (lambda game: gw.review(game, playouts=0), "playouts must be"),
        (lambda game: gw.review(game, playouts=100).chart(hole=4), "Hole 4 has no decision"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(gw.GolfError, match=message):
        call(finished_game())
