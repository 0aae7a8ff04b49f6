"""Answers in words: yes or no, ranks and moves."""

import pytest

import golfwidget as gw
from golfwidget.lessons import Exercise, check


@pytest.mark.parametrize(
    ("wanted", "typed", "said"),
    [
        *[("yes", typed, "yes or no") for typed in ("independent", "yes or no", "yesterday", 0.3)],
        *[
            ("no", typed, "yes or no")
            for typed in ("not necessarily", "no, I mean yes", "no way to tell")
        ],
        ("draw", "no idea what to draw", "one move"),
        ("take C2", "the best one", "a move"),
        ("take C2", "take or draw", "one move"),
        ("K", "a high one", "a rank"),
        ("median", "5.5", "in words"),
    ],
)
def test_words_of_the_wrong_kind_are_asked_for_again_and_not_marked(wanted, typed, said):
    feedback = Exercise(wanted, "A hint.").check(typed)
    assert feedback.verdict == "unanswered"
    assert said in feedback.message
    assert "A hint." not in repr(feedback)


def test_a_word_of_the_right_kind_or_a_named_one_is_marked():
    for wanted, typed in [("yes", "no"), ("take C2", "draw"), ("K", "7"), ("median", "mean")]:
        assert Exercise(wanted).check(typed).verdict == "wrong"
    exercise = Exercise("yes", also=["reject"], mistakes={"accept": "Look again.", 5: "Not five."})
    assert exercise.check("Reject")
    assert exercise.check("accept")[:2] == ("wrong", "Look again.")
    assert exercise.check("5.0")[:2] == ("wrong", "Not five.")


@pytest.mark.parametrize(
    ("name", "typed", "verdict"),
    [
        *[("8b", typed, "right") for typed in ("ace", "the ace", "A♠", "C2", "my ten", "10")],
        *[("5.3", typed, "right") for typed in ("C2", "c2", "slot C2")],
        *[("5.3", typed, "wrong") for typed in ("B1", "the 8")],
        *[("8b", typed, "unanswered") for typed in ("king", "queen", "Z9")],
        ("5.3", "4", "unanswered"),
        ("5.3", "Over face-down C2", "right"),
        ("5.3", "Over the 8 (B1)", "wrong"),
        ("5.3", "Discard", "wrong"),
        ("8b", "Take, over the 10 (C2)", "right"),
        ("8.2", "ace", "right"),
        ("8.3", "A1", "right"),
        ("8b", "draw a -2", "wrong"),
    ],
)
def test_a_card_or_slot_that_picks_out_one_move_is_that_move(name, typed, verdict):
    assert check(name, typed).verdict == verdict


def test_several_answers_may_be_right_and_of_different_kinds():
    exercise = Exercise(1, also=["A", "1/2 + 1/4"])
    assert all(map(exercise.check, (1, "an ace", "Aces", "75%")))
    assert not any(map(exercise.check, (2, "king")))


ENDING = gw.Position(gw.Rules.card_golf(), ["K 9 4 / K 9 10", "A 6 7 / 3 6 7"], pile="A")


@pytest.mark.parametrize(
    ("typed", "is_right"),
    [
        *[(typed, True) for typed in ("take the ace", "Take", "take the discard", "take it to c2")],
        ("I'd swap the ace for my ten", True),
        ("pick up the ace instead of drawing", True),
        *[(typed, False) for typed in ("take the king", "take the ace for the 4", "take A1")],
        *[(typed, False) for typed in ("draw", "take from the deck", "don't take the ace")],
        ("take or draw", False),
    ],
)
def test_a_move_in_words(typed, is_right):
    assert bool(Exercise("take C2", also=["take"], position=ENDING).check(typed)) == is_right


def test_the_lessons_own_ending_takes_the_move_in_words():
    assert [bool(check("8b", typed)) for typed in ("take the ace", "draw a card")] == [True, False]


def test_a_move_that_is_only_begun_is_asked_to_be_finished():
    assert "which slot" in Exercise("take C2").check("take the ace").message
    assert "A1 or A2" in Exercise("take A1", position=ENDING).check("take it for a king").message


SKYJO = gw.Position(
    gw.presets["skyjo"],
    [". 2 12 ? / . -2 0 ? / . 11 ? 1", "5 ? ? ? / ? 6 ? ? / ? ? ? ?"],
    pile="7 7 7 -1",
)


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        *[(typed, "right") for typed in ("take C1", "swap the -1 for my 12", "my 12", "twelve")],
        *[(typed, "right") for typed in ("take the −1 and put it on the 12", 12)],
        *[(typed, "wrong") for typed in ("swap it for the 11", "take D3", "my 0", "draw")],
        *[(typed, "unanswered") for typed in ("swap the -1 for my king", "A1", "the 7", ".")],
    ],
)
def test_a_move_may_name_number_cards(typed, verdict):
    assert Exercise("take C1", position=SKYJO).check(typed).verdict == verdict


def test_a_minus_sign_tells_two_number_cards_apart():
    moves = ("swap it for my 2", "swap it for my -2", "swap it for my 1")
    found = [
        [bool(Exercise(f"take {slot}", position=SKYJO).check(move)) for move in moves]
        for slot in ("B1", "B2", "D3")
    ]
    assert found == [[True, False, False], [False, True, False], [False, False, True]]


def test_a_number_that_is_no_ordinary_rank_is_asked_for_again():
    assert [Exercise("K").check(typed).verdict for typed in ("11", "0", "eleven")] == [
        "unanswered"
    ] * 3
