"""Each kind of reason appears where it is true, and the parts of a lead add up."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import golfwidget as gw
from golfwidget import Position, Rules
from golfwidget.advice import evaluation
from golfwidget.advice.explanation import Narrator, describe, label
from golfwidget.advice.presenter import present, rounded_parts
from golfwidget.display.numbers import rounded
from golfwidget.engine.cards import rank_name

SEATS = ["Ana", "house"]


def ask(own, rival, rules=None, by="net", seats=SEATS, **keywords):
    position = Position(rules or Rules.card_golf(), [own, rival], seats=seats, **keywords)
    return gw.oracle(position, 8000, seed=1, by=by)


def why(advice, option=None):
    return Narrator(advice).why(option)


def parts(advice, option=None):
    return dict(advice.breakdown(option).to_numpy())


def test_a_last_turn_is_all_about_the_cards_now():
    advice = ask("K 9 Q / K 9 3", "A 3 5 / 2 3 5", taken="2")
    assert advice.why == (
        "7.0 points better than placing it over the 3 (C2). "
        "It gets rid of your queen, which counts more than your 3."
    )
    assert parts(advice) == {"your cards now": 7}
    assert Narrator(advice).assumptions == "No turn follows this one."


def test_a_pair_that_is_made_or_kept():
    grids = "K 9 4 / A 7 ?", "A 3 ? / 2 ? ?"
    assert "The 9 pairs your 9." in ask(*grids, pile="9").why
    assert "pair" not in ask(*grids, Rules.card_golf(pairs=False), pile="9").why
    kept = ask("K 9 4 / A 9 ?", grids[1], drawn="3")
    assert "It keeps your match in column B." in why(kept, "place B1")


def test_the_obvious_move_is_the_one_compared_with_and_its_gift_is_named():
    rules, grids = Rules.card_golf(modifier="twos"), ("K A 3 / K 2 ?", "Q 5 ? / ? 5 ?")
    advice = ask(*grids, rules, seats=["Ana", "Ben"], pile="8", drawn="Q")
    assert list(advice.mirrors)[1] != "dump"
    assert "better than discarding it." in advice.why
    assert "otherwise Ben could take the queen for a pair." in advice.why
    assert "could take" not in why(ask("K 8 ? / K 7 ?", "A 6 ? / 2 5 ?", drawn="J"), "dump")


def test_the_runner_up_is_compared_with_when_the_obvious_move_is_best():
    advice = ask("K 9 ? / ? ? ?", "5 ? ? / ? Q ?", pile="9")
    assert (advice.best, Narrator(advice).compared()) == ("take B2", list(advice.mirrors)[1])


def test_there_is_no_gift_to_a_player_who_has_no_turn_left():
    advice = ask("K Q 3 / K 7 ?", "A 9 4 / 2 5 4", drawn="9")
    assert list(parts(advice, "dump")) == ["your cards now"]
    assert "could take" not in why(advice, "dump")


def test_going_out_ahead():
    grids = "K 3 A / K 3 ?", "9 8 ? / 7 ? ?"
    advice = ask(*grids, drawn="4")
    assert "It ends the hole, which leaves the House only one more turn" in why(advice, "dump")
    sudden = ask(*grids, Rules.card_golf(last_turn=False), drawn="4")
    assert "It ends the hole before the House can improve" in why(sudden, "dump")
    assert "ends the hole" not in why(ask("K 3 A / K ? ?", grids[1], drawn="4"), "dump")


def test_not_going_out_behind():
    advice = ask("Q 9 8 / J 7 ?", "K A ? / ? ? ?", drawn="3")
    assert "keeps the hole going while your cards can still improve" in why(advice, "place C2")


def test_the_finishers_rules_have_a_row_only_where_they_apply():
    grids = "3 4 5 / 4 3 ?", "K 4 3 / K A ?"
    advice = ask(*grids, Rules.card_golf(finisher_penalty=25, modifier="twos"), drawn="5")
    risks = advice.details.set_index("option").penalty
    assert 0.5 < risks["place C2"] < 0.99
    expected = 25 * (risks["place C2"] - risks[advice.best])
    assert parts(advice, "place C2")["going out"] == pytest.approx(expected)
    assert "If you go out now, you pay the 25-point penalty" in why(advice, "place C2")
    assert "going out" not in parts(ask(*grids, drawn="5"), "place C2")


def test_a_doubled_score_is_the_finishers_row_exactly():
    rules = Rules.card_golf(finisher_times=2, last_turn=False)
    row = ask("K 9 4 / K 9 ?", "K A ? / K 3 ?", rules, taken="6").rows["place C2"]
    assert 0 < row.penalty < 1
    assert row.score - row.finisher_points == pytest.approx(10)


def test_hurrying_the_hole_gives_the_turns_left():
    advice = ask("? 4 A / ? 4 K", "5 ? 3 / ? ? A", drawn="4", pile="8", round=5)
    turns = (advice.details.set_index("option").turns - 1) / 2
    pace = f"about {turns[advice.best]:.1f} turns left, not {turns['dump']:.1f}"
    assert f"The hole ends sooner, so the House has {pace}." in why(advice, "dump")
    fixed = ask("6 7 ? / 6 ? 4", "? ? 2 / ? A ?", Rules(ending="rounds"), drawn="7", pile="8")
    assert not any("turns left" in why(fixed, option) for option in fixed.rows)


def test_what_an_opening_pick_is_good_for():
    rules, grids = Rules.card_golf(opening="choose"), ("8 ? ? / ? ? ?", "? ? ? / ? ? ?")
    advice = ask(*grids, rules, picks_due=1, pile="K")
    assert "Seeing B1 gives you one more card that a draw can match" in advice.why
    assert "match" not in ask(*grids, rules.replace(pairs=False), picks_due=1, pile="K").why


def test_playing_to_win_gives_both_chances_and_the_cost_in_points():
    advice = ask("K 9 4 / K 9 ?", "A 3 2 / A 3 A", by="win", taken="K")
    assert advice.best == "place C1"
    assert re.fullmatch(
        r"Wins the hole \d+\.\d% of the time, against 0\.0% for placing it over face-down C2\. "
        r"It costs \d\.\d points on average\.",
        why(advice, "place C2"),
    )


def test_a_settled_match_is_ranked_and_explained_by_points():
    grids, pile = ("K 7 2 / ? 7 K", "A ? K / ? K ?"), "8 9 Q 6 4 Q 9 Q 8 5 A"
    late = {"pile": pile, "round": 8, "totals": [26, 78], "holes_left": 2}
    advice, by_points = ask(*grids, by="match", **late), ask(*grids, **late)
    assert list(advice.rows) == list(by_points.rows)
    assert why(advice, "take C1").startswith("The match is safe either way, so points decide: 4.")
    assert advice.rows["draw"].net == pytest.approx(by_points.rows["draw"].net, abs=0.1)
    assert advice.table.net_margin.max() < 1.1 * by_points.table.net_margin.max()
    assert advice.table.win_margin.max() < 0.02


def test_options_that_are_level_or_alike():
    assert ask("K 9 3 / K 9 3", "A 3 5 / 2 4 5", drawn="3").why.startswith("Level with")
    assert gw.oracle(gw.Game(Rules.classic()).position, 64).why.startswith("Any of the slots")
    position = Position(Rules.card_golf(), ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"], pile="J 4")
    assert gw.oracle(position, 20, seed=1).why.startswith("Too close to call")


def test_a_move_that_relies_on_the_house_says_so_and_names_the_sound_one():
    advice = ask("3 2 ? / 4 ? A", "A 7 3 / A ? K", pile="8 Q 10 J 5 J 7", drawn="7", round=5)
    against_pro = gw.oracle(advice.position, 8000, seed=1, opponents="pro")
    assert (advice.best, advice.sound_move) == ("place A2", against_pro.best)
    assert advice.notes()[0].startswith("This relies on the House’s habits. Against a strong")
    assert against_pro.sound_move is None
    assert ask("K 9 ? / ? ? ?", "5 ? ? / ? Q ?", pile="9").sound_move is None


def test_no_second_opinion_is_played_on_a_last_turn(monkeypatch):
    advice = ask("K 9 Q / K 9 3", "A 3 5 / 2 3 5", taken="2")
    monkeypatch.setattr(evaluation.Evaluator, "finish", None)
    assert advice.sound_move is None


def test_a_second_opinion_on_the_match_simulates_no_later_holes_of_its_own(monkeypatch):
    advice = ask("K 9 ? / ? ? ?", "5 ? ? / ? Q ?", by="match", pile="9", holes_left=2)
    monkeypatch.setattr(evaluation, "holes_led_by", None)
    assert advice.sound_move is None


def test_moves_are_named_in_the_tables_words_and_by_the_card_that_goes():
    grids = ["K 9 Q / 3 ? ?", "5 ? ? / ? Q ?"]
    held = Position(Rules.card_golf(forced_flip=True), grids, drawn="8")
    assert describe("place C1", held) == "Place the 8 over the queen (C1)"
    assert describe("dump, flip B2", held) == "Discard the 8 and turn up B2"
    assert label(["place C1"], held) == "Over the Q (C1)"
    assert label(["dump, flip B2", "dump, flip C2"], held) == "Discard, turn up B2 or C2"


def test_discarding_is_preferred_to_swapping_a_card_for_its_equal():
    table = ask("JK 6 J / 9 6 ?", "K 3 ? / Q 3 ?", pile="Q", drawn="9").table.set_index("option")
    assert table["net"]["dump"] == table["net"]["place A2"]
    assert list(table.index).index("dump") < list(table.index).index("place A2")


@given(st.lists(st.floats(-30, 30), min_size=1, max_size=4))
def test_rounded_parts_add_up_to_the_rounded_lead(sizes):
    shown = rounded_parts(dict(enumerate(sizes)))
    assert sum(shown.values()) == pytest.approx(rounded(sum(sizes), 1))
    assert all(abs(size - sizes[at]) < 0.1 for at, size in shown.items())


def decisions(rules, seed):
    game = gw.Game(rules, seed=seed)
    while not game.hole_over:
        advice = gw.oracle(game.position, 500, seed=seed, opponents="house")
        yield advice
        game.play(advice.best)


@pytest.mark.parametrize(
    "rules",
    [
        Rules.card_golf(players=3, finisher_penalty=10, forced_flip=True),
        Rules.card_golf(opening="peek", columns=2),
        Rules.classic(players=2, pairs=True),
        Rules.card_golf(cards={-2: 6, 0: 9, 4: 9, 11: 9}, columns=2, rows=3, clear=True),
        Rules.classic(players=3, ending="call", last_turn=True, rounds=6),
    ],
    ids=repr,
)
def test_a_reason_adds_up_in_two_sentences_that_name_no_hidden_card(rules):
    for advice in decisions(rules, seed=1):
        position = advice.position
        showing = [slot.card for grid in position.grids for slot in grid if slot.face_up]
        public = {rank_name(card) for card in (*showing, *position.pile[-1:], position.taken)}
        for discreet, held in ((True, set()), (False, {rank_name(position.hand)})):
            narrator = Narrator(advice, discreet=discreet)
            for option in advice.mirrors:
                reason, text = narrator.reason(option), narrator.why(option)
                gap = advice.rows[narrator.compared(option)].gap
                assert sum(reason.parts.values()) == pytest.approx(gap)
                assert not (discreet and "your cards now" in reason.parts)
                named = re.findall(
                    r"(?:[Tt]he|[Yy]our) (−?\d+|jack|queen|king|ace|joker)\b(?!-)", text
                )
                assert set(named) <= public | held, text
                assert 1 <= len(re.findall(r"\.(?: |$)", text)) <= 2, text
                assert not re.search(r"None|nan", text), text
                for ours, theirs in re.findall(
                    r"hole on ([\d.]+) on average, not ([\d.]+\d)", text
                ):
                    assert float(ours) <= float(theirs), text


def test_the_rows_that_are_shown_add_up_to_the_lead_that_is_shown():
    for option in present(ask("K 9 ? / ? ? ?", "5 ? ? / ? Q ?", pile="9"))["options"]:
        reason = option["reason"]
        total = sum(float(part["text"].replace("−", "-")) for part in reason["parts"])
        assert reason["lead"].startswith(f"{total:.1f} ")


def test_going_out_to_win_the_match_is_named_as_the_reason():
    grids = ["0 . 1 1 / -1 . 0 2 / 0 . -2 ?", "8 7 2 ? / 5 9 ? 1 / 2 3 10 ?"]
    position = gw.Position(gw.presets["skyjo"], grids, pile="6 6 6 3", totals=[95, 60])
    advice = gw.oracle(position, 10_000, by="match", seed=1)
    assert advice.best == "take D3"
    assert "It ends the hole" in advice.why
