"""Answer boxes and predictions, and what the sampler holds back, shows and explains."""

import json
from itertools import cycle
from pathlib import Path
from statistics import fmean, stdev

import pytest

import golfwidget as gw
from golfwidget.lessons import Exercise, after, answer_box, ask, predict
from golfwidget.lessons._saved import ANSWER_TYPE, saved_answers
from tests.widgets.sampler.test_sampler import pairs, press, replaying

SAMPLE = Path(__file__).parent / "samples/answers-version-1.ipynb.json"


def on_the_page(widget):
    return json.dumps(
        widget.get_state(["_entry", "_view"] if hasattr(widget, "_view") else "_entry")
    )


def test_a_box_sends_the_solution_only_once_it_is_earned():
    box = ask(Exercise("1/221", "Count.", solution="Six of 1,326."), "Two kings?")
    press(box, type="enter", text="1/222")
    assert box._entry["tone"] == "wrong"
    assert "221" not in on_the_page(box)
    assert "Six" not in on_the_page(box)
    press(box, type="enter", text="0,0045")
    assert (box._entry["tone"], box._entry["message"]) == ("right", "Six of 1,326.")


@pytest.mark.parametrize(
    ("typed", "said"),
    [("6.8%", "reads as 0.068."), ("0.3", "give more digits"), ("5 or 6", "cannot read")],
)
def test_a_box_with_no_answer_keeps_anything_and_says_how_it_reads(typed, said):
    box = answer_box("3").enter(typed)
    assert (box.text, box.feedback) == (typed, None)
    assert said in box._entry["message"]


def test_what_was_kept_does_not_replace_a_newer_answer():
    box = answer_box("3")
    press(box, type="restore", text="1")
    press(box, type="restore", text="2")
    assert box.text == "1"


def test_saved_answers_come_from_outputs_and_metadata_and_pass_over_damage():
    outputs = [{"data": answer_box(name, answer="old")._picture_bundle()[0]} for name in "ab"]
    cells = [None, {"outputs": 3}, {"outputs": [*outputs, {"data": {ANSWER_TYPE: [1]}}]}]
    notebook = {"cells": cells, "metadata": {"golfwidget": {"answers": {"b": "new", "c": 3}}}}
    assert saved_answers(notebook) == {"a": "old", "b": "new"}
    assert saved_answers([]) == {}


def test_a_notebook_saved_in_the_first_format_still_gives_its_answers():
    notebook = json.loads(SAMPLE.read_text("utf-8"))
    assert saved_answers(notebook) == {"1a": "1/221", "1b": "6,8 %", "1c": "3/51 × 2/50"}


def test_a_box_still_writes_the_first_format():
    saved = json.loads(SAMPLE.read_text("utf-8"))["cells"][0]["outputs"][0]["data"]
    assert ask("1a", answer="1/221")._picture_bundle()[0][ANSWER_TYPE] == saved[ANSWER_TYPE]


def test_words_that_cannot_be_read_are_asked_for_again_and_reveal_nothing():
    box = ask(Exercise("yes"), "Independent?").enter("maybe")
    assert (box._entry["tone"], box._entry["message"]) == ("unanswered", "Answer yes or no.")
    assert after("Independent?", 7) != 7
    box.enter("no")
    assert after("Independent?", 7) == 7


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


def test_a_prediction_reveals_and_then_stands():
    guess = predict("Take or draw?", choices=["Take", "Draw"], reveal="It is close.")
    assert "close" not in on_the_page(guess)
    assert "Choose" in press(guess, type="enter", text="knock")
    assert after("Take or draw?", 7) != 7
    press(guess, type="enter", text="draw")
    assert (guess.text, guess._entry["message"]) == ("Draw", "It is close.")
    assert after("Take or draw?", 7) == 7
    assert "stands" in press(guess, type="enter", text="Take")


@pytest.mark.parametrize("view", ["estimate", "outcomes", "repeats"])
def test_the_exact_value_stays_in_the_kernel_until_there_is_a_prediction(view):
    sampler = gw.Sampler(replaying(0, 1), exact=0.4321, view=view).run(100)
    assert "4321" not in on_the_page(sampler) + repr(sampler._picture())
    press(sampler, type="enter", text="1/2")
    assert [mark["text"] for mark in sampler._view["marks"]] == ["0.4321", "0.5"]
    assert "0.4321" in repr(sampler._picture())
    assert "stands" in press(sampler, type="enter", text="0.43")


def test_a_question_holds_the_buttons_and_a_guess_that_is_no_chance_can_be_mended():
    sampler = gw.Sampler(pairs, exact="1/17", predict="How often?")
    press(sampler, type="run", trials=1)
    assert sampler.trials == 0
    assert "cannot read" in press(sampler, type="enter", text="rarely")
    press(sampler, type="enter", text="6")
    press(sampler, type="run", trials=1)
    assert (sampler._view["marks"], "not a chance" in sampler._view["note"]) == ([], True)
    assert [mark["text"] for mark in sampler.predict("6%")._view["marks"]] == ["5.882%", "6%"]


def test_a_guess_with_a_comma_is_one_number():
    assert gw.Sampler(replaying(1), guess=(5, 000)).run(1)._view["marks"][0]["value"] == 5000


def test_outcomes_get_a_bar_each():
    spread = gw.Sampler(replaying(-2, 0, 0, 3), view="outcomes").run(400)._view["spread"]
    bars = {round((bar["start"] + bar["end"]) / 2, 6): bar["share"] for bar in spread["bars"]}
    assert bars == {-2: 0.25, 0: 0.5, 3: 0.25}


def test_repeats_are_the_means_of_batches_and_spread_by_the_standard_error():
    results = []

    def die(deck):
        results.append(deck.random.randint(1, 6))
        return results[-1]

    sampler = gw.Sampler(die, seed=1).run(10_050)
    press(sampler, type="show", tab="repeats", batch=100)
    spread = sampler._view["spread"]
    seen, expected = (float(tile["text"]) for tile in spread["tiles"])
    means = [fmean(results[at : at + 100]) for at in range(0, 10_000, 100)]
    assert seen == pytest.approx(stdev(means), abs=0.0005)
    assert expected == pytest.approx((35 / 12) ** 0.5 / 10, rel=0.02)
    assert sum(bar["share"] for bar in spread["bars"]) == pytest.approx(1)


@pytest.mark.parametrize("view", ["outcomes", "repeats"])
@pytest.mark.parametrize("results", [[0], [0.1234567], [True], [1e9, 1e9 + 0.5], [1e-7, 3e-7, 1e6]])
@pytest.mark.parametrize("trials", [0, 1, 25, 99])
def test_any_results_make_a_histogram_that_holds_them_all(view, results, trials):
    endless = cycle(results)
    spread = gw.Sampler(lambda deck: next(endless), view=view).run(trials)._view["spread"]
    json.dumps(spread, allow_nan=False)
    is_due = trials >= (25 if view == "repeats" else 1)
    assert sum(bar["share"] for bar in spread["bars"]) == pytest.approx(float(is_due))


def compares_with_dots(deck):
    return deck.draw().rank == ...


def loops_over_dots(deck):
    total = 0
    for _ in deck.deal(2):
        ...
    return total


def uses_an_unfinished_helper(deck):
    return not compares_with_dots(deck)


def returns_nothing(deck):
    deck.deal(2)


@pytest.mark.parametrize(
    ("trial", "said"),
    [
        (compares_with_dots, "replace the ... in compares_with_dots"),
        (loops_over_dots, "replace the ... in loops_over_dots"),
        (uses_an_unfinished_helper, "replace the ... in compares_with_dots"),
        (lambda deck: {"a": ...}, "replace the ..."),
        (returns_nothing, "returns nothing yet"),
    ],
)
def test_an_unfinished_trial_gets_a_sentence(trial, said):
    sampler = gw.Sampler(trial, exact={"a": 1}).run(100)
    assert said in sampler._view["note"]
    assert (sampler.trials, sampler._view["waits_for"]) == (0, "trial")


def test_in_a_notebook_a_failing_trial_names_its_line_and_raises_nothing(monkeypatch):
    def broken(deck):
        return deck.draw().points

    monkeypatch.setattr("golfwidget.widgets.sampler.widget.host", lambda: "notebook")
    note = gw.Sampler(broken).run(10)._view["note"]
    assert "“return deck.draw().points”. AttributeError" in note
