"""One seed gives one answer, whether the kernel runs on numpy or as machine code."""

import os
from random import Random

import numpy as np
import pytest

import golfwidget as gw
from golfwidget.kernel import playouts, setup, tally
from golfwidget.kernel.compiled import state
from golfwidget.kernel.playouts import Playouts, option_records
from tests.strategies import play_randomly, random_rules

CASES = range(int(os.environ.get("GOLFWIDGET_KERNEL_CASES", "12")))
BOTS = ["random", "easy", "house", "math", "pro"]


@pytest.fixture
def on_both(monkeypatch):
    """Call a function on numpy, and then with machine code."""

    def call(function):
        for mode in ("never", "wait"):
            monkeypatch.setenv("GOLFWIDGET_COMPILE", mode)
            yield function()

    return call


def random_options(position, random):
    """Some options, with a random place for a drawn card, and some playouts dropped."""
    names = random.choices(position.options, k=3)
    records = option_records(position.rules, names)
    for record, name in zip(records, names, strict=True):
        if name == "draw":
            slots = [at for at, slot in enumerate(position.grids[0]) if not slot.is_gone]
            record["places"][: state.KINDS] = random.choices(slots, k=state.KINDS)
            record["plays_on"][: state.KINDS] = random.choices([0, 1, 1], k=state.KINDS)
    return records


@pytest.mark.parametrize("case", CASES)
def test_playouts_are_the_same_from_any_position(case, on_both):
    random = Random(f"numpy {case}")
    rules = random_rules(random)
    position = random.choice(list(play_randomly(gw.Game(rules, seed=case), random)))
    bots, options = random.choices(BOTS, k=rules.players), random_options(position, random)

    def played():
        these = Playouts(position, bots, case, infer=True)
        return these.run(options, range(5, 505)), these.dealt_kinds(range(3))

    np.testing.assert_equal(*on_both(played))


@pytest.mark.parametrize("bot", ["math", "pro"])
@pytest.mark.parametrize("preset", gw.presets)
def test_whole_holes_are_the_same_under_every_preset(preset, bot, on_both):
    rules = gw.presets[preset].replace(players=2)
    np.testing.assert_equal(
        *on_both(lambda: playouts.holes_led_by(1, rules, [bot, "house"], 1, range(-9, 999, 2)))
    )


def test_deals_and_an_extra_rule_are_the_same(on_both):
    rules = gw.Rules.card_golf(extra=lambda grid: -3 * (grid[0][0] == grid[0][1]))
    on_numpy, compiled = on_both(lambda: playouts.deals(rules, 1, 7, 3))
    assert on_numpy == compiled
    np.testing.assert_equal(*on_both(lambda: playouts.play_holes(rules, ["easy"] * 2, 1, 0, 50)))


def test_splitting_the_work_changes_nothing(on_both, monkeypatch):
    position = gw.Position(gw.Rules.card_golf(), ["K 9 4 / K ? ?", "A 3 5 / 2 ? ?"], pile="J 4")
    options = option_records(position.rules, position.options[:3])

    def played():
        return Playouts(position, ["math", "house"], 1).run(options, range(0, 600, 2))

    whole = played()
    monkeypatch.setattr(setup, "_COST_OF_A_CALL", 1)
    monkeypatch.setattr(setup, "_MOST_NUMPY_LANES", 256)
    np.testing.assert_equal(list(on_both(played)), [whole, whole])


@pytest.mark.parametrize("may_tie", [False, True])
def test_the_sums_are_the_same(may_tie, on_both):
    random = np.random.default_rng(0)
    results = random.integers(-90, 90, (3, state.SCORES + 3, 256), np.int16)
    results[:, state.SHOWN] %= state.KINDS
    results[:, state.ENDED_BY] %= 3
    objectives = results[:, state.RIVAL] - results[:, state.SCORES]
    finishes = random.integers(0, 150, (4, 3, 100), np.int32).cumsum(axis=0, dtype=np.int32)
    contests, entered = results[0, state.SHOWN, :200], random.integers(1, 4, state.KINDS)

    def sums():
        raced = np.zeros((state.KINDS, 3, tally.OBJECTIVE + 1), int), np.zeros((16, 3, 3), int)
        tally.add_contests(results, objectives, contests, entered, *raced)
        added = tally.Tally.of(results, objectives, 200, 180, may_tie=may_tie, penalty=10)
        return *raced, *added, tally.match_wins(results, 2**30, finishes, 300)

    on_numpy, compiled = on_both(sums)
    np.testing.assert_equal(on_numpy, compiled)
    assert all(each.any() for each in compiled)


@pytest.mark.parametrize("by", ["net", "match"])
def test_the_advice_is_the_same(by, on_both):
    rules = gw.Rules.classic(players=2, holes=2)
    *_, position = (
        each
        for each in play_randomly(gw.Game(rules, seed=2), Random(2))
        if each.round == 2 and each.holes_left
    )
    on_numpy, compiled = on_both(lambda: gw.oracle(position, 300, seed=1, by=by).table)
    assert on_numpy.equals(compiled)
