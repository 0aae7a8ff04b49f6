"""What a grid scores: columns, other matches, sets, values by suit and a user's `extra`."""

import json
from copy import deepcopy
from itertools import combinations, permutations, product
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import golfwidget as gw
from golfwidget import Rules
from golfwidget.engine.rule_fields import BASE_VALUES
from golfwidget.policies.basic import mirror_key
from tests.engine.games import state
from tests.strategies import LAYOUTS, any_rules, lopsided, random_rules

FOUR = Rules.card_golf(columns=2)

NINE = Rules.card_golf(rows=3)


def test_base_values():
    values = [FOUR.value(rank) for rank in ("JK", "K", "A", "2", "7", "10", "J", "Q")]
    assert values == [-2, 0, 1, 2, 7, 10, 10, 10]


def test_a_column_pair_scores_nothing():
    assert FOUR.score("9 5 / 9 3") == 8


def test_a_row_pair_and_equal_values_are_no_pair():
    assert FOUR.score("9 9 / 5 3") == 26
    assert FOUR.score("J K / Q K") == 20


def test_pairs_can_be_switched_off():
    assert Rules.classic().score("9 5 / 9 3") == 26


def test_a_negative_pair_cancels_unless_it_is_kept():
    assert FOUR.score("JK 9 / JK 9") == 0
    assert FOUR.replace(negative_pairs_keep=True).score("JK 9 / JK 9") == -4


def test_a_column_of_three_needs_all_three():
    assert NINE.score("9 5 K / 9 5 K / 9 3 K") == 13


def test_a_wild_card_completes_a_pair():
    assert FOUR.replace(wild=["JK"]).score("Q K / JK K") == 0


def test_a_wild_card_stands_for_a_lower_rank_when_that_beats_a_pair():
    rules = FOUR.replace(wild=["2"])
    assert rules.score("A K / 2 K") == -1
    assert rules.scoring.column(("A", "2")).ranks == ("A", "JK")


def test_a_wild_card_avoids_a_pair_that_would_cost_points():
    assert FOUR.replace(wild=["2"]).score("JK K / 2 K") == -2


def test_a_wild_card_stands_only_for_a_rank_in_the_deck_that_is_not_wild():
    assert Rules.classic(wild=["K"]).score("K 5 / 5 5") == 16


def test_only_the_one_eyed_jacks_are_wild():
    rules = FOUR.replace(wild=["one-eyed jacks"], jokers=0)
    assert rules.score("JH JD / 9 9") == 19
    with pytest.raises(gw.GolfError, match="needs its suit"):
        rules.score("J K / 9 9")


def test_a_score_needs_every_card():
    with pytest.raises(gw.GolfError, match="B2"):
        FOUR.score("9 5 / 9 ?")


@pytest.mark.parametrize(
    ("scores", "ended_by", "final"),
    [((3, 9), 0, (3, 9)), ((9, 9), 0, (19, 9)), ((3, 9), 1, (3, 19)), ((9, 3), None, (9, 3))],
)
def test_the_finisher_pays_unless_alone_the_lowest(scores, ended_by, final):
    assert Rules(finisher_penalty=10).scoring.final(scores, ended_by) == final


def test_a_score_is_explained_part_by_part():
    scoring = Rules(columns=4, wild=["2"], negative_pairs_keep=True).scoring
    assert scoring.explain(["9", "JK", "5", None, "2", "JK", None, None]) == (
        ("column A", (0, 4), 0, True, ("9", "9"), True),
        ("column B", (1, 5), -4, False, ("JK", "JK"), True),
        ("column C", (2, 6), 5, False, (), False),
        ("column D", (3, 7), 0, False, (), False),
    )


def test_only_rules_with_pairs_have_patterns():
    assert FOUR.scoring.patterns == {"column A": (0, 2), "column B": (1, 3)}
    assert Rules.classic().scoring.patterns == {}


@given(any_rules, st.randoms(use_true_random=False))
def test_what_scoring_promises_holds_under_any_rules(rules, random):
    scoring, size = rules.scoring, len(rules.slots)
    few = random.sample(list(rules.kind_counts), 2)
    kinds = [random.choice(few) for _ in range(size)]
    score, (low, high) = scoring.grid(kinds), scoring.bounds
    assert low <= score <= high
    assert score == sum(part.points for part in scoring.explain(kinds))
    if scoring.by_columns:
        assert score == sum(
            scoring.column(tuple(kinds[at] for at in group)).points for group in scoring.groups
        )
    other = random.sample(kinds, size)
    assert (
        scoring.symmetry_key(other) != scoring.symmetry_key(kinds) or scoring.grid(other) == score
    )


@pytest.mark.parametrize("pairs", [True, False])
@pytest.mark.parametrize("size", [1, 2])
def test_slots_share_a_key_only_if_a_rearrangement_swaps_them(pairs, size):
    scoring, contents = Rules(pairs=pairs).scoring, ["5", "?", "?", "?", "5", "?"]
    patterns = set(map(frozenset, scoring.patterns.values()))
    mirrors = [
        to
        for to in permutations(range(6))
        if [contents[at] for at in to] == contents
        and {frozenset(to[at] for at in slots) for slots in patterns} == patterns
    ]
    for one, other in combinations(combinations(range(6), size), 2):
        swapped = any({to[at] for at in one} == set(other) for to in mirrors)
        assert (
            scoring.symmetry_key(contents, one) == scoring.symmetry_key(contents, other)
        ) == swapped


@pytest.mark.parametrize("forced_flip", [True, False])
def test_a_forced_flip_makes_columns_matter_without_pairs(forced_flip):
    rules = FOUR.replace(pairs=False, forced_flip=forced_flip)
    position = gw.Position(rules, ["5 9 / ? ?", "? ? / ? ?"])
    assert (mirror_key(position, [2]) != mirror_key(position, [3])) == forced_flip


def test_code_that_adds_up_columns_is_stopped_by_any_other_pattern():
    scoring = FOUR.replace(matches=["columns", "rows"]).scoring
    with pytest.raises(NotImplementedError, match="not a sum of columns"):
        _ = scoring.groups


LINES = Rules(rows=3, modifier="twos", matches=["columns", "rows"])

ANYWHERE = Rules(columns=2, matches=["anywhere"])

SQUARE_SETS = Rules(sets={4: -10}, sets_in="squares")

EIGHT = gw.presets["eight-card"]

EVERY_WAY = Rules(rows=3, decks=3, matches="columns rows diagonals squares", wild=["2", "JK"])


@pytest.mark.parametrize(
    ("rules", "grid", "score"),
    [
        (LINES, "8 8 8 / 3 K 6 / A 2 5", 13),
        (LINES.replace(decks=2), "5 5 5 / 5 3 4 / 5 6 7", 20),
        (Rules(rows=3, matches=["squares"], sets={4: -25}), "8 8 6 / 8 8 3 / K 4 5", -7),
        (ANYWHERE, "9 9 / 3 K", 3),
        (ANYWHERE, "9 9 / 9 3", 12),
        (SQUARE_SETS, "8 8 3 / 8 8 A", -6),
        (SQUARE_SETS, "8 3 8 / 8 A 8", 4),
        (Rules(values={"JK": 2}, pair_values={"JK": -4}), "JK 5 K / JK 5 K", -4),
        (Rules(values={"one-eyed jacks": 0}), "JH 5 K / 4 5 K", 4),
        (EIGHT, "A 2 4 4 / 2 A 4 4", -4),
        (EIGHT, "JK JK 4 K / JK JK 4 K", -30),
        (EIGHT.replace(sets={4: -10, 6: -15, 8: -20}), "7 7 7 K / 7 7 7 A", -14),
        (Rules(rows=3, matches=["diagonals"]), "9 A K / K 9 K / K A 9", 2),
        (Rules(values={"red kings": -2}), "KH KD 3 / KS 5 3", 3),
        (ANYWHERE.replace(values={"QS": 25, "QH": 1}), "QS QD / QH K", 1),
        (Rules(pairs=False, sets={3: -20}, sets_in="anywhere"), "9 K 9 / K 9 A", 8),
        (Rules(pairs=False, sets={2: -20}, pair_values={9: -4}), "9 K K / 9 K A", 19),
        (EIGHT.replace(pair_values={"JK": -1}), "JK 5 4 K / JK 5 4 K", -1),
        (Rules(values={"KH": -25}, wild=["2"], jokers=0), "2 5 5 / A 5 5", 0),
        (EVERY_WAY.replace(sets={9: -50}), "2 2 2 / 2 2 2 / 2 2 2", -50),
        (EVERY_WAY.replace(values={"A": -3}), "2 2 2 / 2 2 2 / 2 2 2", -18),
    ],
)
def test_a_grid_scores_and_its_parts_add_up(rules, grid, score):
    assert rules.score(grid) == sum(part.points for part in rules.explain(grid)) == score


def test_the_parts_name_every_match_and_set():
    parts = LINES.replace(decks=2, sets={5: -9}).explain("5 5 5 / 5 3 4 / 5 6 ?")
    assert [(part.label, part.slots, part.points, part.matched) for part in parts] == [
        ("column A", (0, 3, 6), 0, True),
        ("column B", (1, 4, 7), 9, False),
        ("column C", (2, 5, 8), 4, False),
        ("row 1", (0, 1, 2), 0, True),
        ("set of five 5s", (0, 1, 2, 3, 6), -9, True),
    ]
    assert ANYWHERE.explain("Q 3 / 4 Q")[2][:4] == ("pair of queens", (0, 3), 0, True)


def plain_score(rules, cards):
    """The manual's rules word for word, for cards given as (rank, value)."""
    grid = np.arange(len(cards)).reshape(rules.rows, -1)
    corners = product(range(rules.rows - 1), range(rules.columns - 1))
    places = {
        "columns": grid.T,
        "rows": grid,
        "diagonals": [grid.diagonal(), np.fliplr(grid).diagonal()],
        "squares": [grid[r : r + 2, c : c + 2].ravel() for r, c in corners],
    }
    total = 0
    for rank in {rank for rank, _ in cards}:
        own = sorted((at for at in grid.flat if cards[at][0] == rank), key=lambda a: -cards[a][1])
        places["anywhere"] = [own[at - 1 : at + 1] for at in range(1, len(own), 2)]
        whole = {k: [set(g) for g in groups if set(g) <= set(own)] for k, groups in places.items()}
        groups = [group for where in rules.matches for group in whole[where] if rules.pairs]
        cancelled = set().union(*groups)
        keeps = rules.negative_pairs_keep and rank not in rules.pair_values
        total += sum(
            min(0, cards[at][1]) * keeps if at in cancelled else cards[at][1] for at in own
        )
        total += len(groups) * rules.pair_values.get(rank, 0)
        counted = {"matches": cancelled, "squares": set().union(*whole["squares"]), "anywhere": own}
        sizes = [size for size in rules.sets if size <= len(counted[rules.sets_in])]
        total += rules.sets[max(sizes)] if sizes else 0
    return total


def test_scores_are_the_lowest_that_any_ranks_for_the_wild_cards_give():
    random = Random(1)
    for _ in range(150):
        rules = random_rules(random)
        wilds = [card for card in rules.deck if rules.kind(card) in rules.wild]
        naturals = [card for card in rules.deck if rules.kind(card) not in rules.wild]
        ranks = {random.choice(naturals).rank, random.choice([*"KJ", naturals[0].rank])}
        cards = random.choices(
            [card for card in naturals if card.rank in ranks], k=len(rules.slots)
        )
        for at in random.sample(range(len(cards)), random.randint(1, 2) * bool(wilds)):
            cards[at] = random.choice(wilds)
        any_rank = {c.rank: rules.value(c) for c in naturals if rules.kind(c) == c.rank}
        choices = [any_rank.items() if c in wilds else [(c.rank, rules.value(c))] for c in cards]
        kinds, scoring = list(map(rules.kind, cards)), rules.scoring
        lowest = min(plain_score(rules, each) for each in product(*choices))
        assert scoring.grid(kinds) == lowest, (rules, cards)
        assert sum(part.points for part in scoring.explain(kinds)) == lowest
        assert scoring.bounds[0] <= lowest <= scoring.bounds[1]


@pytest.mark.parametrize(
    ("rules", "mirrors"),
    [
        (Rules(matches=["rows"]), 12),
        (SQUARE_SETS, 16),
        (SQUARE_SETS.replace(pairs=False), 16),
        (Rules(matches=["anywhere"]), 720),
        (Rules(pairs=False, extra=lopsided), 1),
    ],
)
def test_mirror_images_score_alike(rules, mirrors):
    scoring, random = rules.scoring, Random(1)
    key = scoring.symmetry_key("012345")
    ways = [way for way in permutations("012345") if scoring.symmetry_key(way) == key]
    assert min(mirrors, 4) <= len(ways) <= mirrors
    for way, _ in product(ways[:16], range(30)):
        kinds = random.choices(["8", "8", "3"], k=6)
        assert scoring.finished([kinds[int(at)] for at in way]) == scoring.finished(kinds)


def test_on_nine_cards_diagonals_set_the_middle_and_the_corners_apart():
    def classes(rules):
        return len({rules.scoring.symmetry_key("?" * 9, [at]) for at in range(9)})

    assert (classes(LINES), classes(LINES.replace(matches=["rows", "diagonals"]))) == (1, 4)


def test_the_most_extreme_scores_fit_sixteen_bits():
    rules = EVERY_WAY.replace(
        values={rank: 25 for rank in BASE_VALUES if rank not in EVERY_WAY.wild} | {"A": -25},
        pair_values={"K": 50, "A": -50},
        sets={2: 100, 3: -100},
        extra=lopsided,
        finisher_times=5,
        finisher_penalty=100,
        finisher_bonus=100,
    )
    low, high = rules.scoring.final_bounds
    assert (low, high) == (-1825, 8725)


@pytest.mark.parametrize(
    ("fields", "scores", "final"),
    [
        ({}, (12, 9), 29),
        ({}, (4, 4), 13),
        ({"finisher_may_tie": True}, (4, 4), 4),
        ({}, (-2, -3), 3),
        ({"finisher_bonus": 10}, (4, 5), -6),
        ({"finisher_bonus": 10}, (4, 4), 13),
        ({"finisher_bonus": 10, "finisher_may_tie": True}, (4, 4), -6),
    ],
)
def test_the_finishers_rules(fields, scores, final):
    scoring = Rules(finisher_times=2, finisher_penalty=5, **fields).scoring
    assert scoring.final(scores, 0) == (final, scores[1])
    many = scoring.finals(np.array([scores, scores[::-1], scores]).T, np.array([0, 1, -1]))
    assert many.T.tolist() == [[final, scores[1]], [scores[1], final], list(scores)]


def kings(grid):
    return -5 * grid[0].count("K")


def last_move(extra):
    rules = gw.Rules(columns=2, last_turn=False, extra=extra, finisher_times=2)
    position = gw.Position(rules, ["K 6 / 7 ?", "A 2 / 3 [4]"], pile="9")
    return gw.Game.from_position(position, seed=1)


def test_it_gets_rows_of_ranks_and_is_added_to_the_score():
    seen = []
    rules = gw.Rules(wild=["JK", "one-eyed jacks"], extra=lambda grid: seen.append(grid) or -15.0)
    assert rules.score("K JH 7 / K 3 JK") == -15
    assert seen == [(("K", "J", "7"), ("K", "3", "JK"))]


def test_it_is_a_part_of_a_whole_grid_only():
    rules = gw.Rules(columns=2, extra=kings)
    assert rules.explain("K 6 / 7 9")[-1][:3] == ("kings", (), -5)
    assert len(rules.explain("K 6 / 7 ?")) == 2
    assert rules.scoring.grid(["K", "6", "7", "9"]) == 22
    assert repr(rules) == "gw.Rules.card_golf(columns=2, extra=kings)"


def test_it_comes_before_the_finishers_rules():
    game = last_move(kings)
    game.play("take B2")
    assert game.scores == deepcopy(game).scores == [(34, 10)]


FAULTS = [
    (lambda: 1 // 0, "raised ZeroDivisionError"),
    (lambda: next(iter(())), "raised StopIteration"),
    (lambda: None, "returned None"),
    (lambda: 0.5, "returned 0.5"),
    (lambda: True, "returned True"),
    (lambda: "3", "returned '3'"),
    (lambda: -501, "returned -501. It must return a whole number from -500 to 500"),
]


@pytest.mark.parametrize(("fault", "cause"), FAULTS)
def test_a_fault_names_the_grid_and_loses_no_game(fault, cause, tmp_path):
    game = last_move(lambda grid: fault() if grid[1][1] == "9" else 0)
    before = deepcopy(state(game)[1:]), list(game.holes[-1].pile)
    with pytest.raises(gw.RulesError, match=f"K 6 / 7 9.* {cause}"):
        game.play("take B2")
    game.reseat(game.seats)  # The views are made afresh.
    assert (state(game)[1:], game.holes[-1].pile) == before
    game.save(tmp_path / "game.json")
    mended = gw.Game.load(tmp_path / "game.json", extra=kings)
    mended.play("take B2")
    assert mended.scores == [(34, 10)]
    game.play("take A1")
    assert game.turn == 1


@pytest.mark.parametrize(("rows", "columns"), LAYOUTS)
def test_many_grids_score_as_each_does(rows, columns):
    rules = gw.Rules(rows=rows, columns=columns, values={"KH": 3}, extra=lopsided)
    codes = np.random.default_rng(1).integers(0, 15, (2, 5000, rows * columns), np.int8)
    points = rules.scoring.extras(codes)
    for where in [(0, 0), (0, 77), (1, 4999)]:
        kinds = [rules.kinds[code] for code in codes[where]]
        assert points[where] == rules.scoring.finished(kinds) - rules.scoring.grid(kinds)


@pytest.mark.parametrize(("fault", "cause"), FAULTS)
def test_a_fault_among_many_grids_names_its_grid(fault, cause):
    rules = gw.Rules(columns=2, extra=lambda grid: fault() if "A" in grid[1] else np.int64(1))
    codes = np.ones((10_000, 4), np.int16)
    assert rules.scoring.extras(codes).sum() == 10_000
    codes[9_000, 3] = 2
    with pytest.raises(gw.RulesError, match=f"K K / K A.* {cause}"):
        rules.scoring.extras(codes)


def test_a_save_keeps_its_name_and_loading_asks_for_it(tmp_path):
    game, path = last_move(kings), tmp_path / "game.json"
    game.play("take B2")
    game.save(path)
    saved = json.loads(path.read_text())
    assert saved["rules"]["extra"] == "kings"
    assert state(gw.Game.load(path, extra=kings)) == state(game)
    with pytest.raises(gw.SaveError, match=r"'kings'.*extra="):
        gw.Game.load(path)
    with pytest.raises(gw.SaveError, match="scores is"):
        gw.Game.load(path, extra=lambda grid: 0)
    gw.Game().save(path)
    with pytest.raises(gw.SaveError, match="Leave extra out"):
        gw.Game.load(path, extra=kings)


def test_a_subclass_with_its_own_score_is_pointed_to_extra():
    with pytest.warns(UserWarning, match="Mine.score is not used.*extra="):

        class Mine(gw.Rules):
            def score(self, grid):
                return super().score(grid) + 1

    class Quiet(gw.Rules):
        def value(self, card):
            return 1 if card == "Q" else super().value(card)

    assert Mine(columns=2).score("K K / K K") == Quiet(columns=2).score("K K / K Q") == 1
