"""The deck that experiments deal from."""

from collections import Counter
from itertools import permutations

import pytest

import golfwidget as gw
from golfwidget.lessons import Deck


def test_a_deck_deals_every_order_equally_often():
    deck, hands = Deck("K Q J", seed=1), Counter()
    for _ in range(6_000):
        deck.shuffle()
        hands[deck.draw().rank, *(card.rank for card in deck.deal(2))] += 1
    assert set(hands) == set(permutations("KQJ"))
    assert all(900 < count < 1_100 for count in hands.values())


def test_a_positions_deck_holds_its_unseen_cards():
    rules = gw.Rules.card_golf(wild=["one-eyed jacks"])
    position = gw.Position(rules, ["K K♠ ? / ? JH ?", "JK ? ? / ? Q ?"], pile="JD 4")
    assert Counter(map(rules.kind, Deck(position).cards)) == Counter(position.unseen)
    assert (len(Deck()), len(Deck(rules))) == (52, 54)


def test_a_deck_refuses_to_deal_cards_that_it_has_not_got():
    deck = Deck("K Q")
    with pytest.raises(gw.GolfError, match="from 0 to 2, not 3"):
        deck.deal(3)
    deck.deal(2)
    with pytest.raises(gw.GolfError, match="empty"):
        deck.draw()


def test_a_deck_of_number_cards_leaves_out_what_is_seen_but_not_a_column_that_left():
    rules = gw.presets["skyjo"]
    grids = [". -2 ? ? / . 0 ? ? / . ? ? ?", "12 ? ? ? / ? 7 ? ? / ? ? ? ?"]
    position = gw.Position(rules, grids, pile="9 7 7 7")
    assert Counter(card.rank for card in Deck(position).cards) == Counter(position.unseen)
    assert (len(Deck(rules)), len(Deck(position))) == (150, 142)


def test_a_deck_knows_whether_its_cards_are_numbers():
    sevens = gw.Rules(cards={7: 20, 8: 20})
    decks = [sevens, "-2 7", gw.presets["skyjo"], "7 8", None, gw.Rules.card_golf()]
    assert [Deck(cards).has_numbers for cards in decks] == [True] * 3 + [False] * 3
