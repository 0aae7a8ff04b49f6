import json
from unittest.mock import Mock

import altair as alt
import msgspec
import pytest

import golfwidget as gw
from golfwidget.widgets import scheduler
from golfwidget.widgets.puzzle import PuzzleState
from tests.widgets.hosts import ByHand, ColabPage
from tests.widgets.tables import LAST_HOLE, MEMORY_GAME, OPEN_GAME, settle


@pytest.fixture(autouse=True)
def by_hand(monkeypatch):
    monkeypatch.setattr(scheduler, "current", ByHand())


def step(posed, name, index=0, move=""):
    message = {"type": "step", "step": name, "index": index, "move": move}
    posed.widget._handle_custom_msg(message, [])


def click(posed, *moves, index=0):
    for move in moves:
        step(posed, "move", index, move)
    settle()
    return posed.widget._view


def pictured(posed):
    return " ".join(getattr(part, "text", "") for part in posed.widget._picture())


def test_the_oracle_is_not_even_asked_before_the_move(monkeypatch):
    oracle = Mock()
    monkeypatch.setattr("golfwidget.widgets.puzzle.answer", oracle)
    puzzle = gw.Puzzle(OPEN_GAME, "Is a 9 worth taking?", note="Pairs cancel.")
    view = click(puzzle, "take")
    assert (view["solution"], view["board"]["hand"]["card"]["rank"]) == (None, "9")
    assert view["goal"].endswith("Your opponent plays like the pro bot.")
    assert "Is a 9 worth taking?" in pictured(puzzle)
    assert "Pairs cancel" not in json.dumps(view) + pictured(puzzle) + repr(puzzle)
    assert (puzzle.played, puzzle.grade, puzzle.solved) == (None, None, None)
    with pytest.raises(gw.GolfError, match="Make your move first"):
        _ = puzzle.advice
    oracle.assert_not_called()


def test_the_move_is_marked_on_the_chart_and_kept_with_its_verdict():
    puzzle = gw.Puzzle(OPEN_GAME, note="Pairs cancel.")
    view = click(puzzle, "take", "place C2")
    solution, ranking = view["solution"], view["solution"]["ranking"]
    assert solution["headline"] == "Better: take the 9 and place it over face-down B2"
    assert solution["compared"] == "take C1"
    assert solution["assumptions"].endswith("play on like the pro bot.")
    assert [row["options"] for row in ranking["rows"] if row["is_played"]] == [
        ["take C1", "take C2"]
    ]
    alt.Root.validate(ranking["spec"])
    msgspec.convert(json.loads(json.dumps(view, allow_nan=False)), PuzzleState)
    for words in ("place it over face-down C2", "pairs your 9", "A blunder", "Pairs cancel."):
        assert words in pictured(puzzle)
    assert repr(puzzle.widget) == "<Puzzle: played take C2, blunder>"


@pytest.mark.parametrize(
    ("position", "keywords"),
    [(OPEN_GAME, {"playouts": 200}), (LAST_HOLE, {"by": "win", "you": "pro", "playouts": 2000})],
)
def test_every_move_is_graded_as_the_coach_grades_it(position, keywords):
    for option in position.options:
        game = gw.Game.from_position(position, seed=1)
        puzzle = gw.Puzzle(game.position, **keywords)
        game.play(option)
        puzzle.play(option)
        assert puzzle.grade == gw.review(game, **keywords).table["grade"][0]


def test_half_a_move_can_be_taken_back_but_a_whole_one_cannot():
    puzzle = gw.Puzzle(OPEN_GAME, playouts=500)
    assert click(puzzle, "take")["motions"]
    step(puzzle, "undo")
    assert click(puzzle, "draw", "take B2")["played"] == "draw"
    with pytest.raises(gw.GolfError, match="has been made"):
        puzzle.play("take B2")


@pytest.mark.parametrize(
    ("position", "moves", "option"),
    [
        (MEMORY_GAME, ["knock"], "knock"),
        (MEMORY_GAME.replace(rules=MEMORY_GAME.rules.replace(ending="call")), ["golf"], "golf"),
        (
            OPEN_GAME.replace(rules=gw.Rules.card_golf(flip="may"), drawn="Q"),
            ["dump", "pass"],
            "dump, pass",
        ),
    ],
)
def test_a_move_with_no_card_to_click_has_a_button(position, moves, option):
    puzzle = gw.Puzzle(position, playouts=500)
    assert moves[-1] in [call["move"] for call in click(puzzle, *moves[:-1])["buttons"]]
    assert click(puzzle, moves[-1])["solution"]
    assert puzzle.played == option


def test_the_verdict_reaches_a_page_that_hears_only_answers():
    page = ColabPage(gw.Puzzle(OPEN_GAME, playouts=500).widget, scheduler.current)
    page.send(type="step", step="move", index=0, move="take B2")
    page.wait()
    assert page.state["_view"]["solution"]["standing"] == "Right"


def test_a_quiz_keeps_the_score_of_its_puzzles_wherever_they_are_played():
    quiz = gw.Quiz([OPEN_GAME, gw.Puzzle(OPEN_GAME, playouts=500), OPEN_GAME])
    assert not any("widget" in vars(each) for each in (quiz, *quiz, quiz[1:]))
    view = click(quiz, "take B2")
    assert (view["score"], view["grades"]) == ("Score: 1 of 1", ["best", "", ""])
    click(quiz[1], "draw")
    assert quiz.widget._view["score"] == "Score: 1 of 2"
    quiz[2].play("Take b2")
    assert (quiz.widget._view["score"], quiz.score) == ("Final score: 2 of 3", 2)
    _, *each = pictured(quiz).split("Puzzle ")
    assert [text[:2] for text in each] == ["1.", "2.", "3."]
    assert ["Better: take the 9" in text for text in each] == [False, True, False]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: gw.Puzzle(gw.Game()), "Expected a Position"),
        (lambda: gw.Puzzle(OPEN_GAME.replace(turn=1)), "another player's turn"),
        (lambda: gw.Puzzle(OPEN_GAME, 3), "question must be text"),
        (lambda: gw.Puzzle(OPEN_GAME, by="luck"), "by must be"),
        (lambda: gw.Puzzle(OPEN_GAME).play("dump"), "not allowed"),
        (lambda: gw.Quiz([]), "at least one"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(gw.GolfError, match=message):
        call()


def test_a_move_comes_back_with_a_saved_notebook_until_the_puzzle_is_tried_again():
    first, second = (gw.Quiz([gw.Puzzle(OPEN_GAME, playouts=500), LAST_HOLE]) for _ in range(2))
    click(first, "take B2")
    second.widget._handle_custom_msg({"type": "restore", "work": first.widget._work}, [])
    view = click(second)
    assert (view["index"], view["grades"], second[0].played) == (1, ["best", ""], "take B2")
    step(second, "restart")
    assert (click(second)["solution"], second[0].played) == (None, None)
    assert set(second.widget._work["puzzles"].values()) == {None}
