"""The deck, the running estimates, and the sampler as Python and the page drive it."""

import json
from collections import Counter
from fractions import Fraction
from itertools import cycle, permutations
from math import isnan
from statistics import fmean, stdev

import numpy as np
import pytest

import golfwidget as gw
from golfwidget.lessons import Deck
from tests.widgets.hosts import ColabPage


def pairs(deck):
    """Does the column pair?"""
    top, bottom = deck.deal(2)
    return top.rank == bottom.rank


def replaying(*results):
    endless = cycle(results)
    return lambda deck: next(endless)


def press(sampler, **message):
    """Send a message as the page would, and return the refusal, if any."""
    replies = []
    sampler.send = replies.append
    sampler._handle_custom_msg(message, [])
    return replies[0]["refusal"]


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


def test_a_mean_and_its_margin_are_the_textbook_ones_once_there_are_many_trials():
    results = [1e9 + step for step in (3, -2, 10, 0.5, 7, 1, 1, 4, 9, 2, 6)]
    sampler = gw.Sampler(replaying(*results)).run(len(results))
    assert sampler.estimate == pytest.approx(fmean(results), abs=1e-6)
    assert sampler.margin > 2.228 * stdev(results) / 11**0.5  # Student's t
    sampler.run(11_000 - 11)
    assert sampler.margin == pytest.approx(1.96 * stdev(results * 1000) / 11_000**0.5, rel=1e-3)


def test_results_that_have_all_been_equal_give_no_margin_rather_than_zero():
    assert isnan(gw.Sampler(replaying(0)).run(100).margin)


def test_a_rate_that_has_never_happened_still_has_a_margin():
    sampler = gw.Sampler(lambda deck: np.False_).run(100)
    assert sampler.estimate == 0 < sampler.margin
    assert repr(sampler) == "<Sampler: 0.0% ± 3.7, 100 trials>"


def test_the_band_holds_the_truth_about_95_times_in_100():
    def value(deck):
        return deck.random.randint(1, 6)

    sampler, held = gw.Sampler(value, seed=1), 0
    for _ in range(400):
        press(sampler, type="clear")
        held += abs(sampler.run(100).estimate - 3.5) <= sampler.margin
    assert 368 <= held <= 392


def test_one_seed_gives_one_answer_however_the_trials_are_split():
    split = gw.Sampler(pairs, seed=7).run(1).run(99)
    press(split, type="run", trials=1)
    assert split._view == gw.Sampler(pairs, seed=7).run(101)._view


def test_trials_that_return_none_are_not_counted():
    sampler = gw.Sampler(replaying(None, 2, None, 4)).run(5)
    assert (sampler.trials, sampler.estimate, isnan(sampler.margin)) == (2, 3, True)
    assert (sampler._view["count"], sampler._view["result"]) == (
        "2 counted of 5 trials",
        "Not counted",
    )


def test_several_results_are_kept_by_name():
    trial = replaying({"a": 1, "b": 5}, {"b": 7, "a": 2})
    sampler = gw.Sampler(trial, exact={"b": 6}, predict=False).run(2)
    assert sampler.estimate == {"a": 1.5, "b": 6}
    assert [mark["label"] for mark in sampler._view["marks"]] == ["Exact: b"]


def test_the_page_gets_few_rows_and_plain_json_however_many_trials():
    sampler = gw.Sampler(replaying(1, 2), exact=Fraction(3, 2)).run(200_000)
    assert len(sampler._view["rows"]) < 400
    assert sampler._view["rows"][-1]["trials"] == 200_000
    json.dumps(sampler._view, allow_nan=False)


def test_the_exact_value_is_not_shown_before_the_first_trial():
    sampler = gw.Sampler(pairs, exact="1 in 17", guess="10%")
    assert (sampler._view["title"], sampler._view["marks"]) == ("Does the column pair?", [])
    assert isnan(sampler.estimate)
    assert [mark["text"] for mark in sampler.run(1)._view["marks"]] == ["5.882%", "10%"]
    assert [len(hand) for hand in sampler._view["hands"]] == [2]


@pytest.mark.parametrize(
    ("trial", "keywords", "note"),
    [
        (pairs, {"guess": 10}, "10 is not a chance"),
        (
            replaying(*[None] * 250, True),
            {"exact": {"pair": 0.1}, "guess": 0},
            "no result of that name",
        ),
        (lambda deck: None, {}, "Is a return missing?"),
    ],
)
def test_likely_slips_get_a_note(trial, keywords, note):
    assert note in gw.Sampler(trial, **keywords).run(100)._view["note"]


def test_a_slow_run_goes_on_where_the_kernel_only_answers_and_can_be_stopped(clock):
    def slow(deck):
        clock.time += 0.1
        return 1

    page = ColabPage(sampler := gw.Sampler(slow), clock)
    page.send(type="run", trials=100)
    assert sampler.trials == 3
    page.wait()
    assert page.state["_view"]["count"] == "100 trials"
    page.send(type="run", trials=100)
    page.send(type="clear")
    clock.run()
    assert (sampler.trials, page.state["_busy"]) == (0, False)


def test_a_failing_trial_is_shown_and_keeps_the_trials_before_it():
    divisors = iter([1, 1, 0])
    sampler = gw.Sampler(lambda deck: 1 / next(divisors))
    assert press(sampler, type="run", trials=100) is None
    assert not sampler._busy
    assert "ZeroDivisionError" in sampler._view["note"]
    assert sampler.trials == 2


@pytest.mark.parametrize(
    "message", [{"type": "run"}, {"type": "run", "trials": "9"}, {"type": "run", "trials": -1}]
)
def test_a_malformed_message_changes_nothing(message):
    sampler = gw.Sampler(pairs)
    assert press(sampler, **message)
    assert sampler.trials == 0


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: gw.Sampler(True), "without brackets"),
        (lambda: gw.Sampler(lambda: 1), "one argument"),
        (lambda: gw.Sampler(pairs, guess="lots"), "guess must be a number"),
        (lambda: gw.Sampler(pairs, exact={"pair": 0.1}), "a number, not a dict"),
        (lambda: gw.Sampler(replaying(None, {"keep": 1}), exact={"kep": 1}), "'kep', but.*'keep'"),
        (lambda: gw.Sampler(pairs).run(-1), "trials must be"),
        (lambda: gw.Sampler(lambda deck: deck.draw()).run(1), "must return True, False"),
        (lambda: gw.Sampler(replaying(float("nan"))).run(1), "not nan"),
        (lambda: gw.Sampler(replaying({"a": 1}, 2)).run(2), "same results as the first: 'a'"),
    ],
)
def test_refusals(make, message):
    with pytest.raises(gw.GolfError, match=message):
        make()
