"""How the Oracle deals the cards that it cannot see."""

from itertools import product

import numpy as np
import pytest

import golfwidget as gw
from golfwidget import Position, Rules
from golfwidget.kernel.compiled.state import SCORES
from golfwidget.kernel.inference import card_weights, past_turns
from golfwidget.kernel.playouts import Playouts
from golfwidget.kernel.setup import option_records
from tests.engine.rigged import ranks

RULES = Rules.classic(players=2, ending="call")
MINE = "(K) (K) / (K) (K)"
DECK_AVERAGE = 300 / 48


def rival_score(position, **keywords):
    """A call stops play at once, so the rival's score is that of the cards as dealt."""
    table = gw.oracle(
        position, 40_000, **{"seed": 1, "opponents": "house", **keywords}
    ).table.set_index("option")
    return table.rival["golf"]


def likely_ranks(position, slot, bot="house"):
    weights = card_weights(position, ["math", bot], doubted=())[1, position.rules.slots.index(slot)]
    return " ".join(
        kind for kind, weight in zip(RULES.kinds, weights, strict=False) if weight > 0.2
    )


def test_without_inference_the_deal_is_uniform():
    position = Position(RULES, [MINE, "* * / * ?"])
    assert rival_score(position, infer=False) == pytest.approx(4 * DECK_AVERAGE, abs=0.1)


def test_without_a_history_a_secret_card_is_one_that_its_owner_kept():
    assert rival_score(Position(RULES, [MINE, "* * / * ?"])) < 4 * DECK_AVERAGE - 6


def test_a_peek_says_nothing_and_nor_do_a_random_bots_moves():
    peeked = Position(RULES, [MINE, "* * / ? ?"], history="1: peek A1; 1: peek B1")
    assert rival_score(peeked) == pytest.approx(4 * DECK_AVERAGE, abs=0.1)
    kept = peeked.replace(history=None)
    assert rival_score(kept, opponents="random") == rival_score(kept, infer=False)


def test_an_open_game_always_deals_uniformly():
    position = Position(Rules.card_golf(columns=2, ending="call"), ["K K / K K", "* * / ? ?"])
    assert rival_score(position) == rival_score(position, infer=False)


def test_a_card_kept_in_place_of_an_unknown_one_is_low_and_its_neighbours_are_not_high():
    history = "1: peek A1; 1: peek B1; 0: knock; 1: draw; 1: place A2 [8]"
    rules = Rules.classic(players=2)
    position = Position(rules, [MINE, "* * / * ?"], pile="Q 8", history=history, round=2)
    assert likely_ranks(position, "A2") == "A 2 3 4"
    assert set(likely_ranks(position, "A1").split()) <= {"A", "2", "3", "4", "5"}


def test_a_card_kept_in_place_of_a_known_queen_may_be_high():
    history = "1: peek A1; 1: peek B1; 0: knock; 1: draw; 1: place A1 [Q]"
    position = Position(RULES, [MINE, "* * / ? ?"], pile="J Q", history=history, round=2)
    assert likely_ranks(position, "A1") == "A 2 3 4 5 6 7 8 9"


def test_the_deal_follows_the_exact_posterior_when_good_cards_are_scarce():
    position = Position(RULES, [MINE, "* * / * ?"], pile="A A A 2 2 2 3 3 3 4 4")
    cards = [kind for kind, count in position.unseen.items() for _ in range(count)]
    weight = card_weights(position, ["math", "house"], doubted=())[1, 0]
    values = np.array([RULES.value(kind) for kind in cards])
    weights = np.array([weight[RULES.kinds.index(kind)] for kind in cards])
    hands = np.array([hand for hand in product(range(len(cards)), repeat=3) if len(set(hand)) == 3])
    kept = values[hands].sum(axis=1)
    scores = kept + (values.sum() - kept) / (len(cards) - 3)
    exact = np.average(scores, weights=weights[hands].prod(axis=1))
    assert rival_score(position) == pytest.approx(exact, abs=0.1)


def test_a_person_who_plays_like_no_bot_still_gets_a_sensible_deal():
    game = gw.Game(RULES, seats=["You", "Ben"], seed=3)
    for move in ("peek A1", "peek B1", "peek B2", "peek A2"):
        game.play(move)
    for moves in (["draw", "place B1"], ["knock"], ["take A1"], ["draw", "place A1"]):
        for move in ("knock", *moves):
            game.play(move)
    uniform = rival_score(game.position, infer=False)
    assert 6 < rival_score(game.position, opponents=None) < uniform


@pytest.mark.slow
@pytest.mark.parametrize("own", ["? ? / (9) (2)", "(K) (4) / (2) (2)"])
def test_it_does_not_take_a_high_card_as_bait_for_a_wrong_knock(own):
    rules = gw.presets["four-card pairs"].replace(players=2)
    history = "0: peek A2; 0: peek B2; 1: peek A2; 1: peek B2"
    position = Position(rules, [own, "? ? / * *"], pile="Q", history=history, round=3)
    assert not gw.oracle(position, 2000, seed=1).best.startswith("take")


def test_recycled_cards_stay_out_of_older_slots_and_fill_the_newer_ones():
    rest = [card for card in RULES.deck if card.rank != "K"]
    queens = [card for card in rest if card.rank == "Q"][:3]
    pile = [card for card in rest if card not in queens and card.rank != "A"]
    recycled = ("A A A A", ["1:A1"])
    position = Position(RULES, [MINE, "* ? / ? ?"], pile=pile, recycled=recycled)
    assert rival_score(position) == rival_score(position, infer=False) == 31


def test_past_turns_are_what_the_opponents_really_faced():
    game, faced = gw.Game(Rules.classic(players=8), seed=1), []
    while (game.turn, game.position.round) != (0, 6):
        position = game.position
        if game.turn and position.stage == "turn":
            faced.append(position)
        game.play(gw.bots.house(position))
    turns = list(past_turns(game.position))
    assert game.position.recycled
    for turn, position in zip(turns[1:], faced[1:], strict=True):
        assert (turn.grid, turn.round) == (position.seat, position.round)
        assert (len(turn.pile), ranks(turn.pile[-1:])) == (
            len(position.pile),
            ranks(position.pile[-1:]),
        )
        for slot, real in zip(turn.grids[turn.grid], position.grids[0], strict=True):
            assert slot.seen is real.seen
            assert None in (slot.card, real.card) or slot.card == real.card


def test_unseen_slots_are_dealt_alike_whatever_the_secret_ones_take():
    rules = Rules.classic(players=8, ending="call")
    position = Position(rules, ["? ? / ? ?"] * 2 + ["* * / * *"] * 6, recycled=rules.deck[-20:])
    job = Playouts(position, ["house"] * 8, seed=1, infer=True)
    results = job.run(option_records(rules, ["golf"]), range(20_480))
    scores = results[0, SCORES:].mean(axis=1)
    assert scores[0] == pytest.approx(scores[1], abs=0.15)
    assert scores[2:] == pytest.approx(scores[2:].mean(), abs=0.15)
    assert scores[0] > scores[2] + 2
