"""Summaries, against the same statistics worked out slowly from the holes."""

import math
import pickle
from itertools import count, pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import golfwidget as gw
from benchmarks.margins import SMALL_RUNS, small_run_coverage
from golfwidget.display.numbers import rate_margin, sample_margin
from golfwidget.experiments.measures import STATISTICS, hole_statistics
from golfwidget.experiments.totals import (
    GROUP_COUNTS,
    RunningTotals,
    combine,
    jump,
)
from golfwidget.kernel.playouts import Holes

RULES = {
    "card golf": gw.Rules.card_golf(),
    "three, to 60": gw.Rules.card_golf(players=3, columns=2, play_to=60, finisher_penalty=10),
    "classic": gw.Rules.classic(rounds=3),
    "six, four holes": gw.Rules.classic(players=6, rounds=3, holes=4),
    "skyjo": gw.presets["skyjo"].replace(players=3),
    "called": gw.Rules.classic(players=5, ending="call", wild=["2"], holes=4, play_to=50),
}


@pytest.fixture(scope="module", params=RULES.values(), ids=RULES)
def results(request):
    return gw.simulate(request.param, ["math", "house"], n_holes=241, seed=3)


def test_each_hole_follows_from_its_scores(results):
    players = results.rules.players
    for hole, rows in results.by_hole.groupby("hole"):
        assert rows.seat.tolist() == list(range(players))
        assert rows.seat[rows["first"]].tolist() == [(hole - 1) % players]
        assert rows.order[rows["first"]].tolist() == [1]
        if rows.turns.max() < players * results.rules.round_limit:
            assert rows.ended.sum() == 1
        elif results.rules.ending == "rounds":
            assert not rows.ended.any()
        scores = rows.score.tolist()
        for row in rows.itertuples():
            rivals = scores[: row.seat] + scores[row.seat + 1 :]
            assert row.net == row.score - min(rivals)
            assert row.net_vs_average == pytest.approx(row.score - np.mean(rivals))
            assert (row.win, row.shared_win) == (row.score < min(rivals), row.score == min(rivals))


@pytest.mark.parametrize(("table", "key"), [("summary", "seat"), ("by_order", "order")])
def test_summaries_are_the_means_of_the_holes(results, table, key):
    summary, holes = getattr(results, table).set_index(key), results.by_hole.groupby(key)
    for statistic in ["score", "net", "net_vs_average", "turns"]:
        np.testing.assert_allclose(summary[statistic], holes[statistic].mean(), atol=1e-12)
        # Student's t for 241 holes, and an allowance for rare events.
        margin = np.hypot(
            1.9699 * holes[statistic].sem(), 3.8415 * jump(statistic, results.rules) / 241
        )
        np.testing.assert_allclose(summary[f"{statistic}_margin"], margin, 1e-4)
    for statistic in ["win", "shared_win", "ended"]:
        np.testing.assert_allclose(summary[statistic], holes[statistic].mean())
        assert (summary[f"{statistic}_margin"] > 0).all()


def slow_matches(results):
    """Return each match's first hole, and its running totals by hole and seat."""
    rules, matches, current = results.rules, [], []
    scores = results.by_hole.pivot(index="hole", columns="seat", values="score").to_numpy()
    start = 0
    for number, hole in enumerate(scores):
        if number < start:
            continue
        current.append(hole)
        totals = sum(current)
        if len(current) == rules.holes or max(totals) >= (rules.play_to or math.inf):
            matches.append((start, np.cumsum(current, axis=0)))
            start += next(n for n in count(len(current)) if math.gcd(n, rules.players) == 1)
            current = []
    return matches


def leader(totals):
    lowest = np.flatnonzero(totals == totals.min())
    return lowest[0] if len(lowest) == 1 else None


def test_by_match_lists_each_match(results):
    expected = [
        (number, seat, len(running), total, seat == leader(running[-1]), total - min(others))
        for number, (_, running) in enumerate(slow_matches(results), 1)
        for seat, total in enumerate(running[-1])
        for others in [np.delete(running[-1], seat)]
    ]
    columns = ["match", "seat", "holes", "total", "win", "margin"]
    assert list(results.by_match[columns].itertuples(index=False, name=None)) == expected


def test_the_length_of_matches_and_their_comebacks(results):
    matches, comebacks = [running for _, running in slow_matches(results)], []
    for running in matches:
        winner, half = leader(running[-1]), running[len(running) // 2 - 1]
        is_decided = winner is not None and len(running) > 1
        comebacks.append(is_decided and half[winner] == half.max() > half.min())
    for summary in (results.summary, results.by_order):
        np.testing.assert_allclose(summary.comeback, np.mean(comebacks))
        np.testing.assert_allclose(summary.match_holes, np.mean(list(map(len, matches))))
        assert (summary.match_holes_margin == 0).all() == (results.rules.play_to is None)


def test_the_chance_of_leading_ends_at_the_chance_of_winning(results):
    matches = [running for _, running in slow_matches(results)]
    assert results.leading.holes.max() == max(map(len, matches))
    for row in results.leading.itertuples():
        led = [leader(running[: row.holes][-1]) == row.seat for running in matches]
        assert row.share == pytest.approx(np.mean(led))
    assert (
        results.leading.groupby("seat").share.last().tolist() == results.summary.match_win.tolist()
    )


def test_a_finisher_loses_among_the_holes_that_someone_ended():
    results = gw.simulate(gw.Rules(rounds=7), n_holes=3_000, seed=1)
    ended, found = results.by_hole.query("ended"), results.summary.loc[1]
    assert 100 < len(ended) < 2_900
    assert found.finisher_lost == pytest.approx((ended.net > 0).mean())
    assert found.finisher_lost_margin == pytest.approx(rate_margin(found.finisher_lost, len(ended)))
    assert gw.simulate(gw.Rules.classic(), n_holes=5).summary.finisher_lost.isna().all()


def test_matches_are_consecutive_holes(results):
    matches = [(ran[-1], np.roll(ran[-1], -start)) for start, ran in slow_matches(results)]
    for table, totals in zip(["summary", "by_order"], np.swapaxes(matches, 0, 1), strict=True):
        lowest = totals == totals.min(axis=1, keepdims=True)
        alone = lowest.sum(axis=1, keepdims=True) == 1
        summary = getattr(results, table)
        np.testing.assert_allclose(summary.match_win, (lowest & alone).mean(axis=0))
        np.testing.assert_allclose(summary.match_shared_win, (lowest & ~alone).mean(axis=0))


@pytest.mark.parametrize(
    "fields", [{"holes": 18}, {"players": 3, "holes": 9}, {"holes": 2, "play_to": 500}]
)
def test_a_strong_seat_is_not_mistaken_for_the_advantage_of_opening_a_match(fields):
    # Everyone has the first turn equally often in these matches, so opening one is worth nothing.
    results = gw.simulate(gw.Rules(**fields), ["math", "random"], n_holes=6_000, seed=1)
    assert results.summary.match_win[0] > 0.9
    assert np.ptp(results.by_order.match_win) < 0.1


@pytest.mark.parametrize("statistic", ["score", "net"])
def test_the_distribution_counts_every_hole(results, statistic):
    counted = (
        results.distribution(statistic).query("holes > 0").set_index(["seat", statistic]).holes
    )
    assert counted.to_dict() == results.by_hole.groupby(["seat", statistic]).size().to_dict()


def test_too_few_holes_for_a_statistic_give_nan_not_a_guess():
    results = gw.simulate(n_holes=1, seed=1)
    assert results.summary[["score_margin", "match_win"]].isna().all(axis=None)
    assert "nan" not in repr(results)


@given(st.sampled_from(list(RULES.values())), st.sets(st.integers(1, 4_999), max_size=5))
def test_the_size_of_the_batches_changes_nothing(rules, cuts):
    rng = np.random.default_rng(1)
    holes = Holes(
        rng.integers(-5, 30, (5_000, rules.players), np.int16),
        rng.integers(8, 30, 5_000, np.int16),
        np.arange(5_000, dtype=np.int16) % rules.players,
        rng.integers(-1, rules.players, 5_000, np.int16),
    )
    whole, pieces = RunningTotals(rules, 2039), RunningTotals(rules, 2039)
    whole.add(holes)
    for start, stop in pairwise([0, *sorted(cuts), 5_000]):
        pieces.add(Holes(*(field[start:stop] for field in holes)))
    both = (kept.estimates(STATISTICS, 1, in_turn_order=True).values() for kept in (whole, pieces))
    for expected, found in zip(*both, strict=True):
        np.testing.assert_array_equal(found[:2], expected[:2])
        np.testing.assert_array_equal(found.deviations, expected.deviations)
    np.testing.assert_array_equal(pieces.leads, whole.leads)


@pytest.mark.parametrize("groups", [GROUP_COUNTS[0], GROUP_COUNTS[-1]])
def test_paired_margins_hold_the_truth_19_times_in_20(groups):
    rng, count, held = np.random.default_rng(1), 3 * groups + 100, []
    rules = gw.Rules(cards={0: 20, 2: 20})  # No rare event can move a score by more than 2.
    for _ in range(1_000):
        deals = rng.integers(0, 40, count)
        trials = np.stack([deals + rng.integers(0, 5, count), deals + rng.integers(0, 3, count)])
        totals, zeros = RunningTotals(rules, groups), np.zeros(count, np.int16)
        totals.add(Holes(trials.T.astype(np.int16), zeros, zeros, zeros))
        sides = [totals.estimates(["score"], side)["score"] for side in (0, 1)]
        difference = combine(sides, [1, -1])
        held.append(abs(difference.value - 1) <= difference.margin)
    assert 0.93 <= np.mean(held) <= 0.97


def test_a_comparison_has_the_margin_of_the_differences_hole_by_hole():
    study = gw.sweep(vary={"forced_flip": [False, True]}, n_holes=300, seed=1)
    for place, rows in [({"seat": 1}, "seat == 1"), ({"order": 1}, "order == 1")]:
        nets = study.by_hole.query(rows).pivot(index="hole", columns="forced_flip", values="net")
        differences = nets[True] - nets[False]
        net = study.compare(True, False, **place).loc["net"]
        assert net.difference == pytest.approx(differences.mean())
        assert net.margin == pytest.approx(sample_margin(differences.var(), 300, jump=12))


@pytest.mark.parametrize("case", SMALL_RUNS, ids=lambda case: case.name)
def test_margins_hold_with_few_holes_or_rare_events(case):
    held, narrowest = small_run_coverage(case, seeds=150, true_holes=200_000)
    assert held >= 0.93
    assert narrowest > 0


def test_a_statistic_that_the_rules_fix_has_no_margin():
    summary = gw.simulate(gw.Rules.classic(rounds=3), n_holes=5, seed=1).summary
    assert (summary.turns[0], summary.turns_margin[0]) == (12, 0)


def test_a_large_experiment_keeps_fewer_groups_and_finds_the_same_means(monkeypatch):
    def compare():
        study = gw.sweep(vary={"columns": [2, 3]}, n_holes=3_000, seed=1)
        return study.compare(2, 3).loc[["score", "net"]], len(pickle.dumps(study))

    usual, usual_size = compare()
    monkeypatch.setattr("golfwidget.experiments.totals.MOST_BYTES", 0)
    lean, lean_size = compare()
    assert lean.difference.equals(usual.difference)
    np.testing.assert_allclose(lean.margin, usual.margin, rtol=0.3)
    assert lean_size < usual_size / 10


def test_a_seed_repeats_a_run_and_a_longer_run_extends_it():
    short = gw.simulate(seats=["easy", "random"], n_holes=20)
    long = gw.simulate(seats=["easy", "random"], n_holes=50, seed=short.seed)
    other = gw.simulate(seats=["easy", "random"], n_holes=20, seed=short.seed + 1)
    pd.testing.assert_frame_equal(long.by_hole.head(40), short.by_hole)
    assert not other.by_hole.equals(short.by_hole)


def test_math_has_its_known_edge_over_the_house():
    math_seat = gw.simulate(gw.Rules.card_golf(), ["math", "house"], 1_000_000, seed=1).summary.loc[
        0
    ]
    assert math_seat.net == pytest.approx(-0.27, abs=0.04)
    assert math_seat.turns == pytest.approx(15.3, abs=0.1)


def test_the_wildest_scores_do_not_overflow():
    scores, zero = np.array([[8_000] + [-1_000] * 7], np.int16), np.zeros(1, np.int16)
    measured = hole_statistics(Holes(scores, zero, zero, zero))
    assert measured["net_vs_average"][0, 0] == 63_000
