"""Each kind of reason appears where it is true, and not where it is false."""

import re

import pytest

import golfwidget as gw
from golfwidget import Position, Rules
from golfwidget.advice.phrases import Voice
from golfwidget.advice.reasons import reasons, why
from golfwidget.engine.cards import rank_name

SEATS = ["Ana", "house"]


def ask(own, rival, rules=None, by="net", **keywords):
    position = Position(rules or Rules.card_golf(), [own, rival], seats=SEATS, **keywords)
    return gw.oracle(position, 8000, seed=1, by=by)


def kinds(advice, option=None):
    return [kind for kind, _ in reasons(advice, option, Voice(advice.position, None, False))]


def test_points_saved_now():
    advice = ask("K 9 Q / K 9 3", "A 3 5 / 2 3 5", taken="2")
    assert advice.why == (
        "The 2 saves 8 points in place of your queen; putting it in C2 would save 1."
    )
    assert "now" not in kinds(ask("K 3 5 / K 3 ?", "Q J 9 / ? ? ?", drawn="6"), "dump")


def test_a_pair():
    grids = "K 9 4 / A 7 ?", "A 3 ? / 2 ? ?"
    assert "The 9 pairs your 9 in column B, which saves 16 points" in ask(*grids, pile="9").why
    assert "pair" not in ask(*grids, Rules.card_golf(pairs=False), pile="9").why
    assert "pair" not in kinds(ask(*grids, pile="K"))


def test_a_gift_to_the_next_player():
    advice = ask("K 8 ? / K 7 ?", "A 9 ? / 2 5 ?", drawn="9")
    gift = "Dumping the 9 would pair the House’s 9 in column B, which is worth 14 points to it."
    assert gift.lower().removeprefix("dumping the 9") in why(advice, "dump").lower().replace(
        " also", ""
    )
    assert "gift" not in kinds(ask("K 8 ? / K 7 ?", "A 6 ? / 2 5 ?", drawn="9"), "dump")


def test_there_is_no_gift_to_a_player_who_has_no_turn_left():
    advice = ask("K Q 3 / K 7 ?", "A 9 4 / 2 5 4", drawn="9")
    assert kinds(advice, "dump") == ["now"]


def test_going_out_ahead():
    grids = "K 3 A / K 3 ?", "9 8 ? / 7 ? ?"
    assert re.search(
        r"You lead by about \d+, and this leaves the House only one more turn\.",
        why(ask(*grids, drawn="4"), "dump"),
    )
    sudden = why(ask(*grids, Rules.card_golf(last_turn=False), drawn="4"), "dump")
    assert "ends the hole at once" in sudden
    assert "one more turn" not in sudden
    assert "ends" not in kinds(ask("K 3 A / K ? ?", grids[1], drawn="4"), "dump")


def test_not_going_out_behind():
    advice = ask("Q 9 8 / J 7 ?", "K A ? / ? ? ?", drawn="3")
    assert "would end the hole while you trail by" in why(advice, "place C2")
    assert "plays on" not in kinds(advice, "dump")


def test_the_risk_of_a_penalty_is_the_playouts_own():
    grids = "3 4 5 / 4 3 ?", "K A 3 / K A ?"
    advice = ask(*grids, Rules.card_golf(finisher_penalty=25, modifier="twos"), drawn="5")
    assert "would cost you the 25-point penalty for certain" in why(advice, "place C2")
    advice = ask(grids[0], "K 4 3 / K A ?", advice.position.rules, drawn="5")
    risk = advice.details.set_index("option").penalty["place C2"]
    assert 0.5 < risk < 0.99
    assert f"would cost you the 25-point penalty {risk:.0%} of the time" in why(advice, "place C2")
    free = ask(*grids, drawn="5")
    assert not any("penalty" in why(free, option) for option in free.table.option)
    assert (free.details.penalty == 0).all()


def test_hurrying_the_hole_gives_the_turns_left():
    advice = ask("6 7 ? / 6 ? 4", "? ? 2 / ? A ?", drawn="7", pile="8")
    turns = (advice.details.set_index("option").turns - 1) / 2
    pace = f"({turns['place B2']:.1f} turns left, not {turns['dump']:.1f})"
    assert f"Turning up a card hurries the hole {pace}" in why(advice, "dump")
    fixed = ask("6 7 ? / 6 ? 4", "? ? 2 / ? A ?", Rules(ending="rounds"), drawn="7", pile="8")
    assert not any("turns left" in why(fixed, option) for option in fixed.table.option)


def test_a_card_kept_for_the_match_that_may_come():
    assert "bait" in kinds(ask("A ? 10 / ? 4 ?", "? ? ? / ? JK Q", pile="Q"), "draw")
    assert "bait" not in kinds(ask("A ? 10 / ? 4 ?", "? ? Q / ? JK Q", taken="Q"), "place A1")


def test_what_an_opening_pick_is_good_for():
    rules, blank = Rules.card_golf(opening="choose"), "? ? ? / ? ? ?"
    grids = "8 ? ? / ? ? ?", blank
    assert "Seeing B1 gives you one more card that a draw can pair" in (
        ask(*grids, rules, picks_due=1, pile="K").why
    )
    assert "pair" not in ask(*grids, rules.replace(pairs=False), picks_due=1, pile="K").why


def test_a_gamble_for_the_hole():
    grids = "K 9 4 / K 9 ?", "A 3 2 / A 3 A"
    advice = ask(*grids, by="win", taken="K")
    assert advice.best == "place C1"
    assert "This gamble costs" in why(advice, "place C2")
    assert "gamble" not in ask(*grids, taken="K").why


def test_options_that_are_level_or_alike():
    assert "level" not in kinds(ask("K 9 3 / K 9 A", "A 3 5 / 2 3 5", drawn="3"))
    assert kinds(ask("K 9 3 / K 9 3", "A 3 5 / 2 4 5", drawn="3"))[-1] == "level"
    assert gw.oracle(gw.Game(Rules.classic()).position, 64).why.startswith("Take your pick")


def test_a_tie_from_too_few_playouts_is_not_called_level():
    position = Position(Rules.card_golf(), ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"], pile="J 4")
    assert "more playouts to tell" in gw.oracle(position, 20, seed=1).why


def decisions(rules, seed):
    game = gw.Game(rules, seed=seed)
    while not game.hole_over:
        advice = gw.oracle(game.position, 1000, seed=seed)
        yield advice
        game.play(advice.best)


@pytest.mark.parametrize(
    "rules",
    [
        Rules.card_golf(players=3, finisher_penalty=10, forced_flip=True),
        Rules.card_golf(opening="peek", columns=2),
        Rules.classic(players=2, pairs=True),
        Rules.classic(players=3, ending="call", last_turn=True, rounds=6),
    ],
    ids=repr,
)
def test_a_reason_is_one_to_three_sentences_that_name_no_hidden_card(rules):
    for advice in decisions(rules, seed=1):
        position = advice.position
        showing = [slot.card for grid in position.grids for slot in grid if slot.face_up]
        public = {rank_name(card) for card in (*showing, *position.pile[-1:], position.taken)}
        for option in (None, *advice.mirrors):
            for discreet, held in ((True, set()), (False, {rank_name(position.hand)})):
                text = why(advice, option, discreet=discreet)
                named = re.findall(
                    r"(?:[Tt]he|[Yy]our|’s) (\d+|jack|queen|king|ace|joker)\b(?!-)", text
                )
                assert set(named) <= public | held, text
                assert 1 <= len(re.findall(r"\.(?: |$)", text)) <= 3, text
                assert not re.search(r"None|nan|[ (][-−]\d", text), text


def test_a_sacrifice_that_lures_the_opponent_into_the_penalty_is_called_that():
    rules = gw.Rules.card_golf(finisher_penalty=10)
    position = gw.Position(rules, ["K 9 A / K 9 ?", "5 JK 4 / 5 ? 3"], pile="8", drawn="J")
    advice = gw.oracle(position, seed=1)
    assert advice.best == "place C1"
    assert "to go out at once, and you then win 37% of the time, which costs" in advice.why


def test_a_small_gap_in_points_does_not_explain_a_large_one_in_wins():
    position = gw.Position(gw.Rules.card_golf(), ["K 9 6 / K 9 8", "A 5 7 / 3 5 7"], pile="3")
    assert "of the time, against 0%" in gw.oracle(position, by="win", seed=0).why
