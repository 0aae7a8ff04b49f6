import pytest

import golfwidget as gw
from golfwidget import Rules
from golfwidget.engine.scoring import with_penalty

FOUR = Rules.card_golf(columns=2)
NINE = Rules.card_golf(rows=3)


def test_base_values():
    values = [FOUR.value(rank) for rank in ("JK", "K", "A", "2", "7", "10", "J", "Q")]
    assert values == [-2, 0, 1, 2, 7, 10, 10, 10]


def test_a_column_pair_scores_nothing():
    assert FOUR.score("9 5 / 9 3") == 8


def test_a_row_pair_and_equal_values_are_no_pair():
    assert FOUR.score("9 9 / 5 3") == 26
    assert FOUR.score("J K / Q K") == 20


def test_pairs_can_be_switched_off():
    assert Rules.classic().score("9 5 / 9 3") == 26


def test_a_negative_pair_cancels_unless_it_is_kept():
    assert FOUR.score("JK 9 / JK 9") == 0
    assert FOUR.replace(negative_pairs_keep=True).score("JK 9 / JK 9") == -4


def test_a_column_of_three_needs_all_three():
    assert NINE.score("9 5 K / 9 5 K / 9 3 K") == 13


def test_a_wild_card_completes_a_pair():
    assert FOUR.replace(wild=["JK"]).score("Q K / JK K") == 0


def test_a_wild_card_stands_for_a_lower_rank_when_that_beats_a_pair():
    rules = FOUR.replace(wild=["2"])
    assert rules.score("A K / 2 K") == -1
    assert rules.scoring.column(("A", "2")).ranks == ("A", "JK")


def test_a_wild_card_avoids_a_pair_that_would_cost_points():
    assert FOUR.replace(wild=["2"]).score("JK K / 2 K") == -2


def test_a_wild_card_stands_only_for_a_rank_in_the_deck_that_is_not_wild():
    assert Rules.classic(wild=["K"]).score("K 5 / 5 5") == 16


def test_only_the_one_eyed_jacks_are_wild():
    rules = FOUR.replace(wild=["one-eyed jacks"], jokers=0)
    assert rules.score("JH JD / 9 9") == 19
    with pytest.raises(gw.GolfError, match="needs its suit"):
        rules.score("J K / 9 9")


def test_a_score_needs_every_card():
    with pytest.raises(gw.GolfError, match="B2"):
        FOUR.score("9 5 / 9 ?")


@pytest.mark.parametrize(
    ("scores", "ended_by", "final"),
    [((3, 9), 0, (3, 9)), ((9, 9), 0, (19, 9)), ((3, 9), 1, (3, 19)), ((9, 3), None, (9, 3))],
)
def test_the_finisher_pays_unless_alone_the_lowest(scores, ended_by, final):
    assert with_penalty(scores, ended_by, 10) == final
