"""Under rules whose score is not a sum of columns: full decks, and the limits."""

from fractions import Fraction

import pytest

import golfwidget as gw
from golfwidget.odds.counting import DealCounter, HiddenCards
from golfwidget.odds.scorers import ListingScorer, RankScorer
from tests.strategies import lopsided

NINE = gw.presets["nine-card"]
BLANK = "? ? ? / ? ? ? / ? ? ?"


def test_a_row_wants_its_third_card():
    position = gw.Position(NINE, ["8 8 ? / K A 3 / 4 5 6", BLANK])
    assert gw.odds.score_distribution(position)[19] == Fraction(6, 96)


def test_going_rank_by_rank_agrees_with_listing_the_deals():
    rules = NINE.replace(sets={3: -4, 5: 9}, pair_values={"8": -2})
    hidden = HiddenCards.of(gw.Position(rules, ["8 8 ? / K ? ? / 4 2 8", BLANK]))
    by_rank, listed = (
        DealCounter(hidden, scorer(rules)).scores(hidden, hidden.grids[0])
        for scorer in (RankScorer, ListingScorer)
    )
    assert by_rank.totals.tolist() == listed.totals.tolist()
    assert by_rank.deals.tolist() == listed.deals.tolist()


@pytest.mark.parametrize("name", gw.presets)
def test_every_preset_has_odds_from_its_first_turn(name):
    game = gw.Game(gw.presets[name], seed=1)
    while game.position.picks_due:
        game.play(game.position.moves[0])
    chances = gw.odds.score_distribution(game.position)
    assert chances.sum() == gw.odds.next_card(game.position).sum() == 1
    assert gw.odds.expected_score(game.position) == (chances * chances.index).sum()
    assert 0 < gw.odds.pair_chance(game.position) < 1


@pytest.mark.parametrize(
    ("rules", "why"),
    [
        (NINE.replace(wild=["2"]), "not a sum of columns"),
        (NINE.replace(extra=lopsided), "your own"),
    ],
)
def test_a_refusal_says_why(rules, why):
    with pytest.raises(gw.PositionError, match=f"Too many cards.*{why}"):
        gw.odds.expected_score(gw.Position(rules, [BLANK, BLANK]))


def test_a_column_has_no_score_where_rows_match():
    with pytest.raises(gw.ArgumentError, match="no score of its own"):
        gw.odds.expected_score(gw.Position(NINE, [BLANK, BLANK]), column="A")
