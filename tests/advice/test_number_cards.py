"""Advice where number cards are played, and matched columns leave."""

import pytest

import golfwidget as gw
from golfwidget.advice.charts import draws_rows, ranking_rows
from golfwidget.advice.explanation import Narrator, describe, label

pytestmark = pytest.mark.slow  # They need the kernel's second form.

RIVAL = "3 1 ? ? / 0 ? ? ? / 2 ? ? 4"


def position(own, rival=RIVAL, **keywords):
    seats = ["Ana", "Ben"]
    return gw.Position(gw.presets["skyjo"], [own, rival], seats=seats, round=8, **keywords)


def ask(*grids, **keywords):
    return gw.oracle(position(*grids, **keywords), 2000, seed=1)


def why(advice, option):
    return Narrator(advice).why(option)


def test_it_clears_a_column():
    advice = ask("9 1 ? ? / 9 ? ? ? / ? 2 ? 3", pile="9")
    assert advice.best == "take A3"
    assert advice.why.endswith("better than drawing. The 9 clears your 9s in column A.")


def test_it_gathers_a_high_rank_and_keeps_it_together():
    joined = ask("9 1 ? ? / ? 6 ? ? / ? 2 ? 3", drawn="9")
    chase = "on the way to clearing the column, with 8 more unseen."
    assert joined.best == "place A2"
    assert why(joined, "place C1").endswith(f"The 9 joins your 9, {chase}")
    kept = ask("9 1 ? ? / 9 8 ? ? / ? 2 ? 3", drawn="2")
    assert why(kept, "place A1").endswith(f"It keeps your 9s together, {chase}")


def test_it_leaves_negative_cards_unmatched():
    advice = ask("-2 1 ? ? / -2 8 ? ? / ? 2 ? 3", drawn="-2")
    assert advice.rows["place A3"].gap > 6
    assert why(advice, "place A3").endswith("A match would cancel your −2s to 0.")


def test_it_worsens_a_card_sooner_than_go_out_into_a_doubled_score():
    advice = ask("5 1 4 0 / 3 6 2 7 / 4 2 ? 3", "3 1 0 0 / 0 2 -1 1 / 2 ? ? 4", drawn="8")
    assert advice.best == "place D2"
    assert "than discarding it and turning up C3. If you go out now, your score is" in advice.why


def test_it_keeps_a_card_that_would_clear_the_next_players_column():
    advice = ask("0 1 ? ? / 3 ? 0 ? / ? 2 ? 3", "11 1 ? ? / 11 ? ? ? / 2 ? ? 0", drawn="11")
    assert advice.best.startswith("place")
    assert "Ben could take the 11 and clear a column." in why(advice, "dump, flip C1")


def test_a_cleared_column_lies_above_the_card_that_was_replaced():
    advice = ask("3 12 . 0 / 3 9 . 1 / 0 ? . ?", "3 1 ? ? / 3 ? 11 ? / 12 ? ? 0", drawn="3")
    assert "Ben could take one of the cleared 3s and clear a column." in why(advice, "place A3")


def test_a_discard_is_compared_with_keeping_the_card_and_not_with_another_flip():
    advice = ask("6 2 -2 1 / -1 0 ? -1 / 6 ? ? ?", drawn="12")
    assert advice.best.startswith("dump")
    assert "better than placing it" in advice.why


def test_slots_that_have_left_are_no_options_and_all_fifteen_ranks_can_be_drawn():
    advice = ask(". 1 ? 5 / . ? ? 7 / . 2 ? 3", pile="4 4 4")
    assert not any("A" in option for option in (*advice.rows, *advice.best_uses.values()))
    assert [row["rank"] for row in draws_rows(advice)] == ["−2", "−1", *map(str, range(13))]
    assert max(len(line) for row in ranking_rows(advice) for line in row["lines"]) <= 22


def test_negative_cards_and_large_sets_of_slots_are_named_briefly():
    held = position("-2 11 ? ? / ? ? ? ? / ? ? ? ?", drawn="-1")
    assert describe("place A1", held) == "Place the −1 over the −2 (A1)"
    assert label(["place A1"], held) == "Over the −2 (A1)"
    blank = [f"place {column}{row}" for column in "CD" for row in "123"]
    assert label(blank, held) == "Over face-down C1 or 5 others"
