"""Which form plays which rules, and rules that replaying turns does not cover, such as `extra`."""

from random import Random

import numpy as np
import pytest

import golfwidget as gw
from golfwidget.kernel.compiled import state
from golfwidget.kernel.compiled.play import NARROW, PATTERNS
from golfwidget.kernel.inference import card_weights, past_turns
from golfwidget.kernel.playouts import deals, play_holes
from golfwidget.kernel.rule_data import form_of, playout_cost
from golfwidget.kernel.setup import Setup, option_records
from tests.kernel.journal import run_batch
from tests.strategies import lopsided, random_rules


@pytest.mark.parametrize("case", range(12))
def test_extra_is_added_before_the_finisher_is_judged(case):
    plain = random_rules(Random(f"extra {case}"))
    plain = plain.replace(finisher_penalty=7, ending="all_up", clear=False)
    rules, bots = plain.replace(extra=lopsided), ["house"] * plain.players
    seen, blind = Setup(rules, bots, case), Setup(plain, bots, case)
    seen.begin_fresh(0)
    blind.begin_fresh(0)
    results = seen.play(option_records(rules, [None]), range(700))[0]
    work, usual = run_batch(blind)
    assert results.shape[0] == usual.shape[0]
    for lane in range(32):
        cells = work["hole"]["cells"][: rules.players, : len(rules.slots), lane] & state.KIND
        scores = [rules.scoring.finished([rules.kinds[code] for code in grid]) for grid in cells]
        ended_by = int(usual[state.ENDED_BY, lane])
        final = rules.scoring.final(scores, None if ended_by < 0 else ended_by)
        assert tuple(results[state.SCORES :, lane]) == final
        assert results[state.RIVAL, lane] == min(final[1:])


def test_extra_meets_each_finished_grid_once():
    grids = []
    rules = gw.Rules.card_golf(extra=lambda grid: grids.append(grid) or 0)
    holes, usual = (play_holes(each, ["math", "house"], 1, 0, 301) for each in (rules, gw.Rules()))
    assert np.array_equal(holes.scores, usual.scores)
    assert sorted(map(gw.Rules().score, grids)) == sorted(usual.scores.flat)


def test_two_rows_of_pairs_stay_on_the_narrow_form():
    assert form_of(gw.presets["six-card"]) is NARROW
    assert form_of(gw.Rules.card_golf(decks=4, players=8, columns=6)) is NARROW
    assert form_of(gw.Rules.card_golf(pair_values={"JK": -10}, extra=lopsided)) is NARROW
    assert form_of(gw.Rules.card_golf(pair_values={"Q": -50})) is PATTERNS
    assert form_of(gw.presets["nine-card"]) is PATTERNS


def test_the_cost_of_a_playout_grows_with_the_work():
    six, nine = gw.Rules.card_golf(), gw.presets["nine-card"]
    assert playout_cost(six, ["math", "house(guess=7)"]) == pytest.approx(1, abs=0.25)
    costs = [
        playout_cost(six, ["math", "house"]),
        playout_cost(six, ["pro", "pro"]),
        playout_cost(nine, ["pro", "pro"]),
        playout_cost(nine.replace(wild=["2"]), ["pro", "pro"]),
        playout_cost(nine.replace(wild=["2", "3", "4"], players=8, decks=None), ["pro"] * 8),
    ]
    assert costs == sorted(set(costs))


def test_a_deal_has_every_card_and_the_fixed_opening():
    rules = gw.Rules.card_golf(values={"KH": -5, "QS": 20}, opening_slots=["A2", "C2"])
    for deal in deals(rules, seed=1, start=0, count=5):
        cards = [*(slot.card for grid in deal.grids for slot in grid), *deal.pile, *deal.stock]
        assert sorted(map(str, cards)) == sorted(map(str, rules.deck))
        assert all([slot.face_up for slot in grid] == [0, 0, 0, 1, 0, 1] for grid in deal.grids)


def test_a_flip_counts_as_a_turn_only_when_it_is_one():
    game = gw.Game(gw.Rules.card_golf(opening="choose", flip="may", flip_turn=True), seed=1)
    turns = ["flip C1", "flip C1", "draw", "dump, pass", "draw", "dump, flip A2"]
    for move in ["flip A1", "flip B1", "flip A1", "flip B1", *turns]:
        game.play(move)
    past = [(turn.round, turn.action.action) for turn in past_turns(game.position)]
    assert past == [(1, "flip"), (2, "draw")]


def test_a_card_kept_in_secret_is_inferred_under_patterns():
    rules = gw.Rules.classic(players=2, pairs=True, matches=["rows"], values={"QH": -5, "KS": 20})
    history = "1: draw; 1: place B1 [7]"
    position = gw.Position(rules, ["? ? / ? ?", "[9] * / ? ?"], pile="7", history=history, round=2)
    weights = card_weights(position, ["house", "house"], ())[1, 1]
    likely = {kind for kind, weight in zip(rules.kinds, weights, strict=True) if weight > 0.2}
    assert "9" in likely
    assert not likely & {"8", "Q", "KS"}
