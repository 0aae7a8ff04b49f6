"""The fields of `Rules`, and how they are read."""

import inspect
import pickle
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given

import golfwidget as gw
from golfwidget import Rules
from golfwidget.engine.rule_fields import FIELDS, NumberRule
from golfwidget.engine.rules import refuse_idle_changes, varied
from tests.strategies import any_rules


def test_card_golf_is_six_open_cards_over_nine_holes():
    rules = Rules.card_golf()
    assert (rules.players, rules.rows, rules.columns, rules.jokers, rules.holes) == (2, 2, 3, 2, 9)
    assert (rules.opening, rules.ending, rules.round_limit) == ("dealt", "all_up", 50)
    assert (rules.pairs, rules.face_up, rules.last_turn, rules.knock) == (True, True, True, False)


def test_classic_is_four_hidden_cards_over_nine_rounds():
    rules = Rules.classic()
    assert (rules.players, rules.rows, rules.columns, rules.jokers, rules.holes) == (4, 2, 2, 0, 1)
    assert (rules.opening, rules.ending, rules.round_limit) == ("peek", "rounds", 9)
    assert (rules.pairs, rules.face_up, rules.last_turn, rules.knock) == (False, False, False, True)


@pytest.mark.parametrize(
    ("fields", "decks"),
    [
        ({"columns": 2, "players": 8}, 1),
        ({"players": 3}, 1),
        ({"players": 4}, 2),
        ({"columns": 5, "modifier": "twos"}, 1),
        ({"columns": 5, "players": 8, "modifier": "twos"}, 4),
        ({"rows": 3, "players": 5}, 3),
        ({"decks": 3}, 3),
    ],
)
def test_grids_take_at_most_forty_percent_of_the_decks(fields, decks):
    rules = Rules.card_golf(**fields)
    assert len(rules.deck) == decks * (52 + rules.jokers)


def test_the_number_of_decks_follows_a_change_of_players():
    assert Rules.card_golf().replace(players=8).deck_count == 3


def test_the_modifier_switches_between_jokers_and_twos():
    twos = Rules.card_golf(modifier="twos")
    assert (twos.jokers, twos.value("2")) == (0, -2)
    assert twos.replace(modifier="jokers") == Rules.card_golf()


def test_values_merge_into_those_in_force_after_the_modifier():
    rules = Rules.card_golf(values={"J": 20}).replace(values={"2": -5}, modifier="twos")
    assert rules.values == {"2": -5, "J": 20}


def test_ending_all_up_turns_face_up_on():
    assert Rules.classic(ending="all_up").face_up
    assert Rules.classic().replace(ending="all_up").face_up


def test_play_to_without_holes_lifts_the_number_of_holes():
    assert Rules.card_golf(play_to=100).holes == 99
    assert Rules.card_golf(play_to=100, holes=9).replace(players=3).holes == 9


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        (
            {"columns": "4", "holes": 18.0, "players": np.int64(3)},
            {"columns": 4, "holes": 18, "players": 3},
        ),
        ({"ending": "All Up", "modifier": " Twos "}, {"modifier": "twos"}),
        ({"values": {2: "−2", "jack": 20}}, {"values": {"2": -2, "J": 20}}),
        ({"wild": "Jokers, twos"}, {"wild": ["2", "JK"]}),
        ({"wild": ["One‑Eyed Jacks", 2]}, {"wild": ["2", "one-eyed jacks"]}),
        ({"wild": {"2", "JK"}}, {"wild": ["2", "JK"]}),
        ({"wild": ["J", "one-eyed jacks"]}, {"wild": ["J"]}),
        ({"knock": np.True_, "values": {"K": 0}}, {"knock": True}),
    ],
)
def test_fields_are_read_as_people_type_them(typed, clean):
    assert Rules.card_golf(**typed) == Rules.card_golf(**clean)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"colums": 4}, "Did you mean 'columns'"),
        ({"players": 9}, "players must be a whole number from 2 to 8"),
        ({"players": True}, "players"),
        ({"columns": 2.5}, "columns"),
        ({"columns": float("nan")}, "columns"),
        ({"rows": 3, "columns": 5}, "columns can be at most 4 with 3 rows: .* up to 12 cards"),
        ({"columns": 7}, "columns must be a whole number from 2 to 6"),
        ({"rows": 4}, "rows must be a whole number from 2 to 3"),
        ({"cards": [1, 2]}, "cards must map numbers to how many"),
        ({"cards": {}}, "cards must have from 2 to 15 different numbers, not 0"),
        ({"cards": dict.fromkeys(range(16), 4)}, "from 2 to 15 different numbers, not 16"),
        ({"cards": {26: 20, 1: 20}}, "In cards, a card's number must be .* from -25 to 25"),
        ({"cards": {"K": 20, 1: 20}}, "In cards, a card's number"),
        ({"cards": {0: -1, 1: 20}}, "In cards, the count of 0 must be .* from 0 to 30"),
        ({"cards": {0: 10**9, 1: 20}}, "from 0 to 30"),
        ({"cards": {0: 20, "0": 21, 1: 20}}, "both"),
        ({"cards": {0: 20, 1: 20}, "decks": 2}, "at most 30 of a number, not 40 with 2 decks"),
        ({"cards": dict.fromkeys(range(15), 15)}, "cards can be at most 224 in all, not 225"),
        ({"cards": {0: 12, 1: 12}}, "cards must give at least 25 cards .* not 24"),
        ({"cards": {0: 20, 1: 20}, "jokers": 2}, "cards works only with jokers"),
        ({"cards": {0: 20, 1: 20}, "values": {"J": 3}}, "cards works only with values"),
        ({"cards": {0: 20, 1: 20}, "wild": ["J"]}, "wild has J, but the ranks are 0 and 1"),
        ({"cards": {0: 20, 1: 20}, "wild": [0, 1]}, "wild cannot be all ranks"),
        ({"pair_values": {11: 5}}, "pair_values has 11"),
        ({"values": {11: 5}}, "11 is not a rank"),
        ({"clear": True, "pairs": False}, "clear works only with pairs=True"),
        ({"clear": True, "matches": "columns rows"}, "clear works only with matches"),
        ({"clear": True, "wild": "JK"}, "clear works only with wild"),
        ({"clear": True, "sets": {4: -10}}, "clear works only with sets"),
        ({"clear": True, "ending": "call"}, "clear works only with ending"),
        ({"players": 7, "decks": 1}, "must give at least 55 cards"),
        ({"values": {"J": 26}}, "from -25 to 25"),
        ({"values": {"X": 1}}, "'X' is not a rank"),
        ({"values": {"J": 1, "jack": 2}}, "both"),
        ({"values": [1]}, "must map ranks"),
        ({"wild": "A 2 3 4 5 6 7 8 9 10 J Q K"}, "wild cannot be all ranks"),
        ({"opening_cards": 6}, "from 0 to 5"),
        ({"face_up": False}, "all_up"),
        ({"face_up": False, "ending": "rounds", "forced_flip": True}, "forced_flip"),
        ({"knock": "no"}, "True or False"),
        ({"ending": "never"}, "'all_up', 'rounds' or 'call'"),
        ({"rounds": 51}, "rounds"),
        ({"holes": 10**5000}, "holes must be"),
    ],
)
def test_a_refusal_names_its_cause(fields, cause):
    with pytest.raises(gw.GolfError, match=cause) as refused:
        Rules.card_golf(**fields)
    if "colums" not in fields:
        assert refused.value.field in FIELDS
        assert not {"=", "_"} & set(refused.value.plain) or "ending" in fields


def test_rules_cannot_be_changed():
    rules = Rules.card_golf(values={"J": 20})
    with pytest.raises(AttributeError):
        rules.columns = 4
    with pytest.raises(TypeError):
        rules.values["J"] = 0


@given(any_rules)
def test_rules_survive_pickle_repr_and_plain_data(rules):
    copies = [pickle.loads(pickle.dumps(rules)), eval(repr(rules)), Rules(**rules.as_dict())]
    assert {rules, *copies} == {rules}


def test_values_can_be_cleared():
    rules = Rules(values={"J": 20, "2": 5})
    assert rules.replace(values="standard") == Rules()
    assert rules.replace(values="standard", modifier="twos") == Rules(modifier="twos")
    assert rules.replace(values={}) == rules.replace(values=None) == rules


@pytest.mark.parametrize("make", [Rules, Rules.card_golf, Rules.classic])
def test_a_signature_shows_every_field_at_its_real_default(make):
    defaults = {name: each.default for name, each in inspect.signature(make).parameters.items()}
    assert list(defaults) == [*FIELDS, "forced_flip", "modifier"]
    assert {*make().as_dict(), "flip", "modifier"} == set(defaults)
    assert make(**defaults) == make()
    assert list(inspect.signature(make().replace).parameters) == list(defaults)


@pytest.mark.parametrize("name", [k for k, rule in FIELDS.items() if isinstance(rule, NumberRule)])
def test_a_number_out_of_range_is_refused_by_name_and_by_label(name):
    rule = FIELDS[name]
    for number in (rule.low - 1, rule.high + 1):
        with pytest.raises(gw.GolfError, match=f"^{name} must") as refused:
            Rules(**{name: number})
        assert refused.value.plain.startswith(f"“{rule.label}” must be a whole number")


def test_the_manual_lists_every_field():
    manual = (Path(__file__).parents[2] / "docs/rules.md").read_text(encoding="utf-8")
    assert [name for name in FIELDS if f"`{name}`" not in manual] == []


def test_forced_flip_is_still_read_and_written():
    rules = Rules(forced_flip=True)
    assert rules == Rules(flip="must") == Rules(**Rules().as_dict() | {"forced_flip": True})
    assert (rules.forced_flip, rules.as_dict()["forced_flip"]) == (True, True)
    assert rules.replace(forced_flip=False) == Rules(**rules.as_dict() | {"forced_flip": False})
    assert repr(rules) == "gw.Rules.card_golf(forced_flip=True)"


def test_another_number_of_opening_cards_frees_the_slots():
    rules = gw.presets["four-card"]
    assert rules.replace(opening_cards=2) == rules
    assert rules.replace(opening_cards=1).opening_slots is None


def test_cards_valued_by_suit_are_kinds_of_their_own():
    rules = Rules(values={"Red King": -1, "king of hearts": 5, "QS": 10})
    assert rules.kinds[14:] == ("red kings", "KH")
    assert [rules.value(card) for card in ("KH", "KD", "KS", "K")] == [5, -1, 0, 0]
    assert [rules.value(kind) for kind in rules.kinds[14:]] == [-1, 5]
    position = gw.Position(rules, ["KS ? ? / ? ? ?", "? ? ? / ? ? ?"])
    assert [position.unseen[kind] for kind in ("K", "red kings", "KH")] == [1, 1, 1]
    drawn = [str(position.after_drawing(kind).drawn) for kind in ("K", "red kings", "KH")]
    assert drawn == ["K♣", "K♦", "K♥"]
    with pytest.raises(gw.NotationError, match="K needs its suit"):
        position.replace(pile="K")
    both = Rules(values={"red kings": 13, "black kings": -1}, wild="one-eyed jacks", jokers=0)
    assert both.kinds[14:] == ("one-eyed jacks", "red kings")
    assert both.score("KH KS JH / 5 5 A") == 22
    assert Rules(values={"7S": 0, "2s": 0}).values == {"7S": 0, "2": 0}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"matches": ["diagonals"]}, "diagonals only on a 3 × 3 grid"),
        ({"rows": 3, "columns": 4, "matches": ["diagonals"]}, "diagonals only on a 3 × 3 grid"),
        ({"matches": ["anywhere", "rows"]}, "with other places"),
        ({"matches": []}, "at least one"),
        ({"matches": ["corners"]}, "'columns', 'rows'"),
        ({"sets": {7: -10}}, "a set of 7: a grid has only 6"),
        ({"sets": {1: -10}}, "from 2 to 12"),
        ({"sets": {4: -101}}, "from -100 to 100"),
        ({"sets": [4]}, "must map numbers of cards"),
        ({"pair_values": {"KH": 1}}, "not a rank"),
        ({"values": {"KH": 1, "KS": 2, "QS": 3}}, "at most 2"),
        ({"values": {"red queens": 1}}, "'red kings' or"),
        ({"opening_slots": ["D1"]}, "has D1, but the slots are"),
        ({"opening_slots": ["A1", "a1"]}, "twice"),
        ({"opening_slots": [3]}, "must be slots"),
        ({"opening_slots": Rules().slots}, "whole grid"),
        ({"opening_slots": ["A1"], "opening_cards": 2}, "names 1 slot"),
        ({"flip": "may", "forced_flip": True}, "Keep one"),
        ({"flip": "always", "face_up": False, "ending": "call"}, "lie face up"),
        ({"extra": "runs"}, "must be a function"),
        ({"extra": lambda: 0}, "one argument"),
    ],
)
def test_a_rule_that_cannot_apply_is_refused(fields, cause):
    with pytest.raises(gw.RulesError, match=cause):
        Rules(**fields)


def test_dropping_play_to_gives_nine_holes_unless_a_number_was_chosen():
    assert Rules(play_to=100).replace(play_to=None) == Rules()
    assert Rules(play_to=100, holes=18).replace(play_to=None).holes == 18
    assert Rules(holes=99).replace(play_to=None).holes == 99


@pytest.mark.parametrize(
    ("rules", "change"),
    [
        (Rules(holes=18).replace(play_to=100), {"play_to": None}),
        (Rules.classic().replace(ending="all_up"), {"ending": "rounds"}),
    ],
)
def test_equal_rules_stay_equal_after_the_same_change(rules, change):
    assert rules.replace(**change) == Rules(**rules.as_dict()).replace(**change)


@pytest.mark.parametrize(
    ("preset", "change", "remedy"),
    [
        ("six-card", {"values": {"JK": -5}}, {"jokers": 2}),
        ("six-card", {"wild": ["JK"]}, {"jokers": 2}),
        ("six-card", {"pair_values": {"JK": -5}}, {"jokers": 2}),
        ("classic", {"matches": ["rows"]}, {"pairs": True}),
        ("classic", {"pair_values": {"K": -5}}, {"pairs": True}),
        ("classic", {"sets": {4: -10}}, {"sets_in": "anywhere"}),
        ("classic", {"finisher_penalty": 5}, {"ending": "call"}),
        ("classic", {"last_turn": True}, {"ending": "call"}),
        ("card golf", {"sets_in": "squares"}, {"sets": {4: -10}}),
        ("card golf", {"jokers": 0, "negative_pairs_keep": True}, {"values": {"2": -2}}),
        ("card golf", {"opening": "peek", "opening_cards": 0}, {"opening_cards": 2}),
    ],
)
def test_a_change_that_can_have_no_effect_is_refused_with_what_to_add(preset, change, remedy):
    rules, ((field, value),) = gw.presets[preset], remedy.items()
    with pytest.raises(gw.RulesError, match="would have no effect") as refusal:
        rules.replace(**change)
    assert f"{field}={value!r}" in str(refusal.value)
    assert rules.replace(**change | remedy) != rules


@pytest.mark.parametrize(
    "change",
    [
        {"wild": ["2"], "values": {"2": -2}},
        {"wild": ["K"], "values": {"red kings": -2}},
        {"finisher_may_tie": True},
        {"play_to": 100, "holes": 1},
    ],
)
def test_the_named_games_refuse_such_a_change_too(change):
    with pytest.raises(gw.RulesError, match="would have no effect"):
        Rules.card_golf(**change)


def test_rules_with_an_idle_field_can_be_reached_changed_and_written():
    rules = gw.presets["eight-card"].replace(jokers=0).replace(players=3, values={"JK": -5})
    assert rules.values == {"JK": -5}
    assert eval(repr(rules), {"gw": gw}) == Rules(**rules.as_dict()) == rules


def test_a_sweep_s_change_needs_an_effect_in_only_one_variant():
    base = gw.presets["six-card"]
    without, with_jokers = (varied(base, {"jokers": n, "values": {"JK": -5}}) for n in (0, 2))
    refuse_idle_changes([(base, without), (base, with_jokers)])
    with pytest.raises(gw.RulesError, match="Add jokers=2"):
        refuse_idle_changes([(base, without), (base, base)])


@pytest.mark.parametrize("keyword", ["colours", "names", "hands", "progress", "rules"])
def test_an_unrelated_keyword_is_not_offered(keyword):
    with pytest.raises(TypeError, match=f"no keyword '{keyword}'. Use players"):
        Rules(**{keyword: 1})


def test_number_cards_take_the_place_of_the_ordinary_deck():
    rules = gw.presets["six-card"].replace(cards={"12": 10, "\u22125": 10.0, 0: 10, 7: 0})
    assert (rules.jokers, rules.values, rules.ranks) == (0, {}, ("-5", "0", "12"))
    assert rules.kind_counts == {"-5": 10, "0": 10, "12": 10}
    assert [rules.value(card) for card in (-5, "0", "Twelve", ".")] == [-5, 0, 12, 0]
    assert len(rules.replace(decks=3).deck) == 90
    assert rules.replace(cards=None).ranks == Rules().ranks


@pytest.mark.parametrize(
    ("preset", "card"),
    [("skyjo", "K"), ("skyjo", "7H"), ("skyjo", 13), ("classic", 1), ("classic", "-2")],
)
def test_a_card_of_another_deck_is_refused(preset, card):
    for read in (gw.presets[preset].read_card, gw.presets[preset].value):
        with pytest.raises(gw.NotationError, match="is not a card of this deck"):
            read(card)


def test_the_largest_table_needs_no_more_than_four_decks():
    assert Rules.card_golf(players=8, columns=6, jokers=0).deck_count == 4
