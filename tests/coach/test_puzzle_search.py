import pytest

import golfwidget as gw
from golfwidget.coach import puzzle_search
from golfwidget.coach.grading import cost_of


def test_a_seed_gives_one_quiz_however_many_threads_there_are(monkeypatch):
    def positions(seed, threads):
        monkeypatch.setenv("GOLFWIDGET_THREADS", threads)
        return [puzzle.position for puzzle in gw.puzzles(n=2, seed=seed)]

    assert positions("Ana", "1") == positions(" ana", "2") != positions("Ben", "1")


def test_a_theme_and_a_difficulty_can_be_asked_for():
    rules = gw.Rules.card_golf(players=3)
    for puzzle in gw.puzzles(rules, 2, seed=1, theme="Last-turn", difficulty="easy", by="win"):
        assert puzzle.position.ended_by is not None
        assert (puzzle.position.rules, puzzle.difficulty, puzzle.by) == (rules, "easy", "win")


def test_a_search_that_falls_short_says_what_to_do(monkeypatch):
    monkeypatch.setattr(puzzle_search, "_MOST_POSITIONS", 2)
    with pytest.raises(gw.GolfError, match=r"Found \d of 9 hard .* leave out difficulty"):
        gw.puzzles(n=9, seed=1, difficulty="hard")


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"rules": gw.Rules.card_golf(ending="rounds"), "theme": "going out"}, "nobody goes out"),
        ({"theme": "which to turn up"}, "no move turns up a card"),
        ({"theme": "matching a column"}, "no column leaves"),
        ({"theme": "pairs"}, "theme must be 'take or draw'"),
        ({"difficulty": 3}, "difficulty must be"),
        ({"n": 0}, "n must be"),
        ({"rules": 10}, "Expected rules"),
    ],
)
def test_refusals(keywords, message):
    with pytest.raises(gw.GolfError, match=message):
        gw.puzzles(**keywords)


@pytest.mark.parametrize(("opponents", "players"), [(None, "pro pro"), ("house", "math house")])
def test_the_answers_are_clear_often_not_obvious_and_hold_for_a_strong_player(opponents, players):
    quiz = gw.puzzles(n=5, seed="Ana Silva", opponents=opponents)
    assert [puzzle.difficulty for puzzle in quiz] == ["easy", "easy", "medium", "medium", "hard"]
    assert len({puzzle.theme for puzzle in quiz}) >= 3
    for puzzle in quiz:
        puzzle.play(gw.oracle(puzzle.position, 8000, you="pro", seed=1).best)
        advice = puzzle.advice
        answers = advice.mirrors[advice.best]
        assert " ".join([advice.you, *advice.opponents]) == players
        assert min(cost_of(advice, o).size for o in advice.rows if o not in answers) > 0.35
        obvious = puzzle_search._choice(gw.bots.house, puzzle.position)
        assert (obvious in answers) == (puzzle.difficulty == "easy")
    assert quiz.score == 5
