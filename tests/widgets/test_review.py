import pytest

import golfwidget as gw
from golfwidget.coach.charts import timeline_rows
from tests.engine.test_notes import CALLED, FOUR
from tests.widgets.tables import LAST_HOLE, OPEN_GAME, finish_hole, finished_game

AS_HOUSE = {"you": "math", "opponents": "house"}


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


@pytest.mark.parametrize("seat", [0, 1])
def test_no_grade_or_result_rests_on_a_card_that_notes_never_show(seat):
    games = (gw.Game.from_notes(CALLED, FOUR, seed) for seed in (1, 2))
    one, other = (gw.review(game, seat, playouts=300, progress=False) for game in games)
    assert one.table.equals(other.table)
    assert one.summary.equals(other.summary)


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
    assert list(review.table.groupby("hole")["luck"].sum()) == pytest.approx(list(summary["luck"]))
    ends = [timeline_rows(hole)[-1] for hole in review.holes]
    assert [row["net"] for row in ends] == pytest.approx(nets)
    assert "facet" in review.chart().to_dict()
    assert "layer" in review.chart(hole=2).to_dict()


def test_playing_to_win_marks_down_a_move_that_is_better_on_points():
    game = gw.Game.from_position(LAST_HOLE, seed=1)
    game.play("draw")
    assert gw.review(game, **AS_HOUSE).table["grade"][0] == "best"
    row = gw.review(game, by="win", **AS_HOUSE).table.iloc[0]
    assert (row["best"], row["loss"], row["grade"]) == ("take C2", 0, "fine")


def test_an_unfinished_hole_has_no_result_yet():
    game = gw.Game(seats=["Ana", "Ben"], seed=1)
    game.play("draw")
    review = gw.review(game, seat="Ana")
    assert review.table["luck"].isna().all()
    assert review.summary.empty
    assert review._parts()[1].text.startswith("Grades: best")


def test_a_game_with_no_move_has_an_empty_review():
    review = gw.review(gw.Game(seed=1))
    assert {"hole", "played", "best", "loss", "grade"} <= set(review.table)
    assert review.table.empty
    assert "no decision yet" in review._repr_mimebundle_()[0]["text/html"]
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


def test_several_games_are_their_own_reviews_end_to_end():
    games = [finished_game(holes=2, seed=1), finished_game(seed=2)]
    progress = gw.review(games, playouts=300)
    alone = [gw.review(game, playouts=300).table for game in games]
    assert list(progress.table["loss"]) == [*alone[0]["loss"], *alone[1]["loss"]]
    assert len(progress.positions) == len(progress.table)
    assert progress.summary[["game", "hole"]].to_numpy().tolist() == [
        ["game 1", 1],
        ["game 1", 2],
        ["game 2", 1],
    ]
    lost = progress.summary["decisions"].mean()
    assert progress.themes["loss_a_hole"].sum() == pytest.approx(lost)
    assert progress.themes["decisions"].sum() == len(progress.table)
    assert f"cost {lost:.1f} net points a hole, over 3 holes of 2 games" in repr(progress)
    assert len(progress.chart().to_dict()["vconcat"]) == 2


def test_mistakes_become_puzzles_that_are_judged_as_the_review_was():
    game = gw.Game.from_position(OPEN_GAME, seed=1)
    game.play("take A1")
    progress = gw.review([finished_game(), finish_hole(game)], you="pro", playouts=300)
    worst = progress.table.sort_values("loss", ascending=False).head(2)
    quiz = progress.puzzles(2)
    assert [puzzle.position for puzzle in quiz] == [progress.positions[at] for at in worst.index]
    row = worst.iloc[0]
    quiz[0].play(row["played"])
    assert (quiz[0].solution.graded.cost.loss, quiz[0].theme) == (row["loss"], row["theme"])
    assert quiz[0].note.startswith(f"In {row['game']} (hole 1, round {row['round']}) you chose to")

    faultless = gw.Game.from_position(OPEN_GAME, seed=1)
    faultless.play("take B2")
    with pytest.raises(gw.GolfError, match="no mistake to practise"):
        gw.review(faultless, playouts=300).puzzles()


def test_a_cells_output_lists_the_costliest_decision_in_words_and_says_why():
    game = gw.Game.from_position(OPEN_GAME, seed=1)
    game.play("take A1")
    review = gw.review(game)
    *_, listing, why, offer = review._parts()
    assert listing.rows[0][3:5] == ["Take, over the K (A1)", "Take, over B2"]
    assert listing.rows[0][6] == "blunder"
    assert review.table["why"][0] in why.text
    assert f"{listing.rows[0][5]} points better" in why.text
    assert ".puzzles()" in offer.text


@pytest.mark.parametrize(
    ("opponent", "words"),
    [
        ("Ben", "you and Ben play on like the pro bot"),
        ("house", "math bot, and the House as usual"),
    ],
)
def test_a_review_says_wherever_it_is_shown_who_is_assumed_to_play_on(opponent, words):
    game = finished_game(seats=["Ana", opponent])
    for review in (gw.review(game, playouts=100), gw.review([game], playouts=100)):
        assert words in repr(review)
        assert words in " ".join(review.chart().to_dict()["title"]["text"])
