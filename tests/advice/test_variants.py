"""The Oracle and the coach under every kind of rule."""

import re
from random import Random

import pytest

import golfwidget as gw
from golfwidget import Position, Rules
from golfwidget.advice.explanation import Narrator, describe
from tests.engine.rigged import shuffle_hidden_cards
from tests.strategies import play_randomly, random_rules

pytestmark = pytest.mark.slow  # They need every compiled form.


def corner_king(grid):
    return -20 * (grid[0][0] == "K")


def check_words(advice):
    narrators = Narrator(advice), Narrator(advice, discreet=True)
    for option in advice.rows:
        for text in (narrator.why(option) for narrator in narrators):
            assert 1 <= len(re.findall(r"\.(?: |$)", text)) <= 2, text
            assert not re.search(r"None|nan", text), text
        assert "None" not in describe(option, advice.position)


@pytest.mark.parametrize("name", gw.presets)
def test_following_the_oracle_is_faultless_under_each_preset(name):
    game = gw.Game(gw.presets[name].replace(players=2, holes=1), seed=1)
    while not game.hole_over:
        if game.turn == 0:
            check_words(advice := gw.oracle(game.position, 500, seed=0))
        game.play(advice.best if game.turn == 0 else gw.bots.house(game.position))
    assert set(gw.review(game, playouts=500).table.grade) == {"best"}


@pytest.mark.parametrize("case", range(24))
def test_every_option_is_ranked_and_explained_under_any_rules(case):
    random = Random(f"advice {case}")
    rules = random_rules(random, extra=case % 4 == 0)
    position = random.choice(list(play_randomly(gw.Game(rules, seed=case), random)))
    advice = gw.oracle(position, 128, seed=case, by=random.choice(["net", "win"]))
    assert sorted(advice.table.option) == sorted(position.options)
    assert set(advice.draws["rank"]) <= set(position.unseen)
    assert advice.chart().to_dict()
    check_words(advice)


@pytest.mark.parametrize("name", gw.presets)
def test_the_hidden_cards_change_no_advice(name):
    game = gw.Game(gw.presets[name], seed=1)
    for _ in range(10):
        game.play(game.position.moves[0])
    before = gw.oracle(game.position, 64, seed=1).table
    shuffle_hidden_cards(game, game.turn, 2)
    assert gw.oracle(game.position, 64, seed=1).table.equals(before)


def test_it_completes_a_row_and_says_so():
    rules = gw.presets["nine-card"]
    position = Position(rules, ["8 8 6 / 3 ? ? / ? ? ?", "4 ? ? / ? 5 ? / ? ? Q"], pile="8")
    advice = gw.oracle(position, 2000, seed=1)
    assert advice.best == "take C1"
    assert "The 8 completes your row 1" in advice.why


def test_only_true_mirror_images_are_merged():
    def mirrors(**changes):
        position = Position(Rules(**changes), ["? ? ? / ? ? ?"] * 2, taken="K")
        return list(gw.oracle(position, 64, seed=1).mirrors.values())

    assert len(mirrors()) == 1
    assert {"place B1", "place B2"} in map(set, mirrors(matches=["squares"]))
    assert len(mirrors(extra=corner_king)) == 6


def test_it_plays_for_an_extra_rule_that_the_bots_cannot_see():
    position = Position(Rules(extra=corner_king), ["3 9 Q / 3 9 ?", "A 3 5 / 2 3 5"], taken="K")
    advice = gw.oracle(position, 2000, seed=1)
    assert advice.best == "place A1"
    assert "extra rule" in advice.why
    earlier = gw.oracle(gw.Game(position.rules, seed=1).position, 64)
    assert "cannot see the extra rule" in Narrator(earlier).assumptions
    assert gw.oracle(position.replace(rules=Rules()), 2000, seed=1).best == "place C1"


@pytest.mark.parametrize(("may_tie", "risk", "score"), [(False, 1, 13), (True, 0, 4)])
def test_a_finisher_who_ties(may_tie, risk, score):
    rules = Rules(finisher_times=2, finisher_penalty=5, finisher_may_tie=may_tie, last_turn=False)
    position = Position(rules, ["K 9 A / K 9 ?", "A 7 K / 3 7 [K]"], taken="3")
    advice = gw.oracle(position, 2000, seed=1)
    assert advice.details.set_index("option").penalty["place C2"] == risk
    assert advice.table.set_index("option").score["place C2"] == score


def test_huge_scores_do_not_overflow_the_sums():
    rules = Rules(extra=lambda grid: 500 if grid[1][2] in "2468" else -500, finisher_times=5)
    position = Position(rules, ["K 9 4 / K 9 ?", "A 3 5 / 2 3 ?"], taken="4")
    advice = gw.oracle(position, 4096, seed=1, keep_samples=True)
    nets = advice.samples.query("option == 'place C2'").net
    margin = advice.table.set_index("option").net_margin["place C2"]
    assert margin == pytest.approx(1.96 * nets.sem(), rel=0.05)
