"""The running estimates, and the sampler as Python and the page drive it."""

import json
from fractions import Fraction
from itertools import cycle
from math import isnan
from pathlib import Path
from statistics import fmean, stdev

import numpy as np
import pytest

import golfwidget as gw
from golfwidget.lessons import after, ask
from golfwidget.widgets.board import card_view
from golfwidget.widgets.saved_work import when_answered
from tests.lessons.notebooks import puzzle
from tests.lessons.page import on_the_page, press, reopen
from tests.widgets.hosts import ColabPage


def pairs(deck):
    """Does the column pair?"""
    top, bottom = deck.deal(2)
    return top.rank == bottom.rank


def replaying(*results):
    endless = cycle(results)
    return lambda deck: next(endless)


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


def test_number_cards_are_dealt_and_drawn_as_numbers():
    rules = gw.presets["skyjo"]
    sampler = gw.Sampler(lambda deck: rules.value(deck.draw()), cards=rules, seed=1).run(5_000)
    assert abs(sampler.estimate - 760 / 150) < sampler.margin
    ((card,),) = sampler._view["hands"]
    assert card == card_view(rules.read_card(sampler._view["result"]), is_number=True)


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
    assert len(paths := sampler._view["chart"]["rows"]["paths"]) < 400
    assert paths[-1]["trials"] == 200_000
    json.dumps(sampler._view, allow_nan=False)


def test_the_exact_value_is_not_shown_before_the_first_trial():
    sampler = gw.Sampler(pairs, exact="1 in 17").predict("10%")
    assert (sampler._view["title"], sampler._view["marks"]) == ("Does the column pair?", [])
    assert isnan(sampler.estimate)
    assert [mark["text"] for mark in sampler.run(1)._view["marks"]] == ["5.882%", "10%"]
    assert [len(hand) for hand in sampler._view["hands"]] == [2]


@pytest.mark.parametrize(
    ("trial", "keywords", "note"),
    [
        (pairs, {"exact": {"pair": 0.1}}, "a number, not a dict"),
        (replaying(None, {"keep": 1}), {"exact": {"kep": 1}}, "'kep', but the trial's results are"),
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
        (lambda: gw.Sampler(lambda: 1), "lambda deck"),
        (lambda: gw.Sampler(pairs).predict("lots"), "guess must be a number"),
        (lambda: gw.Sampler(pairs).run(-1), "trials must be"),
        (lambda: gw.Sampler(lambda deck: deck.draw()).run(1), "must return True, False"),
        (lambda: gw.Sampler(lambda deck: {"a": ...}).run(1), "must return True, False"),
        (lambda: gw.Sampler(replaying(float("nan"))).run(1), "not nan"),
        (lambda: gw.Sampler(replaying({"a": 1}, 2)).run(2), "same results as the first: 'a'"),
    ],
)
def test_refusals(make, message):
    with pytest.raises(gw.GolfError, match=message):
        make()


@pytest.mark.parametrize(
    ("results", "exact", "is_noted"),
    [
        ((7, False), "7/17", True),
        (({"a": True}, {"a": -2}), {"a": 0.4}, True),
        ((True, 0), "7/17", False),
        ((7, 0), 0.5, False),
        ((7, False), 3.5, False),
    ],
)
def test_a_chance_that_is_fed_other_numbers_is_noted(results, exact, is_noted):
    sampler = gw.Sampler(replaying(*results), exact=exact).run(10)
    assert ("True or False every time" in sampler._view["note"]) == is_noted


@pytest.mark.parametrize("view", ["estimate", "outcomes", "repeats"])
def test_the_exact_value_stays_in_the_kernel_until_there_is_a_prediction(view):
    sampler = gw.Sampler(replaying(0, 1), exact=0.4321, view=view).run(100)
    assert "4321" not in on_the_page(sampler) + repr(sampler._picture())
    press(sampler, type="enter", text="1/2")
    assert [mark["text"] for mark in sampler._view["marks"]] == ["0.4321", "0.5"]
    assert "0.4321" in repr(sampler._picture())
    assert "stands" in press(sampler, type="enter", text="0.43")


def test_a_prediction_must_be_a_chance_and_may_change_until_the_first_trial():
    sampler = gw.Sampler(pairs, exact="1/17", predict="How often?")
    press(sampler, type="run", trials=1)
    assert "must be a number" in press(sampler, type="enter", text="rarely")
    assert "10 is not a chance" in press(sampler, type="enter", text="10")
    assert (sampler.trials, sampler._view["waits_for"]) == (0, "prediction")
    assert after("How often?", 7) != 7
    for text in ("10%", "6%"):
        assert press(sampler, type="enter", text=text) is None
    assert [mark["text"] for mark in sampler.run(1)._view["marks"]] == ["5.882%", "6%"]
    assert "stands" in press(sampler, type="enter", text="7%")


@pytest.mark.parametrize("way", [{"type": "enter", "text": "3/51"}, {"type": "solution"}])
def test_an_exact_value_that_an_exercise_asks_for_waits_for_it(way):
    sampler = gw.Sampler(pairs, exact="1/17", exact_after="1.2", seed=1).predict(0.1).run(100)
    box = ask("1.2").enter("1/13")
    assert "5.882%" not in on_the_page(sampler)
    assert sampler._view["chart"]["rows"]["marks"] == [{"key": "Your guess", "value": 0.1}]
    assert "Exact after 1.2" in repr(sampler._picture())
    press(box, **way)
    assert [tile["text"] for tile in sampler._view["marks"]] == ["5.882%", "10%"]


@pytest.mark.parametrize("copied", ["5.9%", "0.059", "5.88 %", "about 0.0588", "5.9% = 0.059"])
@pytest.mark.parametrize("worked", ["156/2652", "1 - 0.941", "1/17 = 5.9%", "0.0588235"])
def test_a_figure_that_could_be_the_samplers_estimate_is_asked_for_as_a_calculation(copied, worked):
    sampler = gw.Sampler(pairs, exact="1/17", exact_after="1.2", predict=False).run(1)
    box = ask("1.2").enter(copied)
    assert (box.feedback.verdict, sampler._view["marks"][0]["text"]) == ("unanswered", "after 1.2")
    assert "fraction or calculation" in box._entry["message"]
    assert box.enter(worked).feedback
    assert sampler._view["marks"][0]["text"] == "5.882%"


def test_a_step_that_goes_on_from_the_estimate_takes_a_decimal():
    gw.Sampler(pairs, exact=gw.lessons.EXACT["caught"], exact_after="11.5")
    assert ask("11.5").enter("0.56").feedback


def test_a_chart_that_waits_for_the_prediction_does_not_seal_it():
    sampler = gw.Sampler(pairs, predict="How often?")
    when_answered("How often?", list, "a chart")
    assert sampler.predict("10%").predict("6%").text == "6%"


def test_the_prediction_trials_and_open_chart_come_back(clock):
    first = gw.Sampler(pairs, predict="How often?").predict("10%").run(50)
    press(first, type="clear")
    press(first, type="run", trials=100)
    press(first, type="show", tab="repeats", batch=5)
    again = reopen(first, gw.Sampler(pairs, predict="How often?"))
    assert (again.trials, again._view, again._entry) == (100, first._view, first._entry)


def test_work_saved_in_the_first_format_deals_the_same_trials_again(clock):
    work = json.loads((Path(__file__).parent / "samples/work-version-1.json").read_bytes())
    sampler = reopen(work, gw.Sampler(pairs, exact="1/17", exact_after="1.2", predict="How often?"))
    assert "1/17" in reopen(work, ask("1.2"))._entry["solution"]
    assert (sampler.trials, sampler.estimate) == (500, pytest.approx(0.044))
    assert [mark["text"] for mark in sampler._view["marks"]] == ["5.882%", "10%"]


def test_a_puzzle_and_a_position_saved_in_the_first_format_come_back(clock):
    work = json.loads((Path(__file__).parent / "samples/work-version-1.json").read_bytes())
    rules = gw.Rules.card_golf(modifier="twos")
    start = gw.Position(rules, ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"], pile="J")
    editor = reopen(work, gw.PositionEditor(start, playouts=2000, seed=1))
    assert editor.position.pile[-1].rank == "9"
    reopen(work, (played := puzzle(2)).widget)
    assert played.played == "place A2"


def test_a_trial_whose_code_has_changed_keeps_its_prediction_but_starts_again():
    first = gw.Sampler(pairs, predict="How often?").predict("10%").run(50)

    def changed(deck):
        """Does the column pair?"""
        return deck.draw().rank == "K"

    changed.__name__ = "pairs"
    again = reopen(first, gw.Sampler(changed, predict="How often?"))
    assert (again.trials, again._entry["text"]) == (0, "10%")


def test_a_prediction_that_proves_no_chance_once_the_trial_is_written_is_asked_for_again():
    first = gw.Sampler(compares_with_dots, predict="How often?").predict("10")
    again = reopen(first, gw.Sampler(pairs, predict="How often?"))
    assert again._view["note"].startswith("Please predict again. 10 is not a chance.")


@pytest.mark.parametrize(("results", "step"), [((0, 3), 1), ((0, 0.5), 0)])
def test_only_whole_numbers_are_labelled_on_a_histogram_of_counts(results, step):
    sampler = gw.Sampler(replaying(*results), view="outcomes").run(10)
    bars, *_ = sampler._view["chart"]["spec"]["layer"]
    assert bars["encoding"]["x"]["axis"]["tickMinStep"] == step


def test_a_guess_with_a_comma_is_one_number():
    assert gw.Sampler(replaying(1)).predict((5, 000)).run(1)._view["marks"][0]["text"] == "5,000"


def test_outcomes_get_a_bar_each():
    histogram = gw.Sampler(replaying(-2, 0, 0, 3), view="outcomes").run(400)._view["chart"]
    bars = {
        round((bar["value"] + bar["end"]) / 2, 6): bar["share"] for bar in histogram["rows"]["bars"]
    }
    assert bars == {-2: 0.25, -1: 0, 0: 0.5, 1: 0, 2: 0, 3: 0.25}


def test_repeats_are_the_means_of_batches_and_spread_by_the_standard_error():
    results = []

    def die(deck):
        results.append(deck.random.randint(1, 6))
        return results[-1]

    sampler = gw.Sampler(die, seed=1).run(10_050)
    press(sampler, type="show", tab="repeats", batch=100)
    histogram = sampler._view["chart"]
    seen, expected = (float(tile["text"]) for tile in histogram["tiles"])
    means = [fmean(results[at : at + 100]) for at in range(0, 10_000, 100)]
    assert seen == pytest.approx(stdev(means), abs=0.0005)
    assert expected == pytest.approx((35 / 12) ** 0.5 / 10, rel=0.02)
    assert sum(bar["share"] for bar in histogram["rows"]["bars"]) == pytest.approx(1)


@pytest.mark.parametrize("view", ["outcomes", "repeats"])
@pytest.mark.parametrize("results", [[0], [0.1234567], [True], [1e9, 1e9 + 0.5], [1e-7, 3e-7, 1e6]])
@pytest.mark.parametrize("trials", [0, 1, 25, 99])
def test_any_results_make_a_histogram_that_holds_them_all(view, results, trials):
    endless = cycle(results)
    histogram = gw.Sampler(lambda deck: next(endless), view=view).run(trials)._view["chart"]
    json.dumps(histogram, allow_nan=False)
    is_due = trials >= (25 if view == "repeats" else 1)
    assert sum(bar["share"] for bar in histogram["rows"]["bars"]) == pytest.approx(float(is_due))


def compares_with_dots(deck):
    return deck.draw().rank == ...


def loops_over_dots(deck):
    total = 0
    for _ in deck.deal(2):
        ...
    return total


def uses_an_unfinished_helper(deck):
    return not compares_with_dots(deck)


@pytest.mark.parametrize(
    ("trial", "said"),
    [
        (compares_with_dots, "replace the ... in compares_with_dots"),
        (loops_over_dots, "replace the ... in loops_over_dots"),
        (uses_an_unfinished_helper, "replace the ... in compares_with_dots"),
    ],
)
def test_an_unfinished_trial_gets_a_sentence(trial, said):
    sampler = gw.Sampler(trial, exact={"a": 1}).run(100)
    assert said in sampler._view["note"]
    assert (sampler.trials, sampler._view["waits_for"]) == (0, "trial")


def test_finished_code_may_have_dots():
    def finished(deck, guess=...):
        return guess is ... and np.ones((1, 1))[..., 0].sum() == 1

    assert gw.Sampler(finished).run(3).estimate == 1


def test_in_a_notebook_a_failing_trial_names_its_line_and_raises_nothing(monkeypatch):
    def broken(deck):
        return deck.draw().points

    monkeypatch.setattr("golfwidget.lessons.sampler.host", lambda: "notebook")
    note = gw.Sampler(broken).run(10)._view["note"]
    assert "“return deck.draw().points”. AttributeError" in note
