from types import SimpleNamespace

import pandas as pd

import golfwidget as gw
from golfwidget.advice.words import dissent, stand_ins, verdict

OPEN_GAME = gw.Position(gw.Rules.card_golf(), ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"], pile="J 9")


def advised(*options, by="net"):
    """Options as (name, net, win), with gaps of ± 0.05 points or ± 0.5%. Equal ones are mirrors."""
    table = pd.DataFrame(options, columns=["option", "net", "win"])
    table = table.assign(gap=table["net"] - table["net"][0], gap_margin=0.05)
    behind, margin = (
        (table["gap"], 0.05) if by == "net" else (table["win"][0] - table["win"], 0.005)
    )
    details = table[["option"]].assign(behind=behind, behind_margin=margin)
    sets = table.groupby(["net", "win"], sort=False)["option"].agg(list)
    mirrors = {same[0]: same for same in sets}
    figures = {"table": table, "details": details, "mirrors": mirrors, "best": options[0][0]}
    return SimpleNamespace(by=by, position=OPEN_GAME, **figures)


def said(*options, by="net"):
    return verdict(advised(*options, by=by))


def test_a_clear_best_is_named_with_its_lead():
    assert said(("take B1", -3, 0.6), ("draw", -1, 0.5)) == (
        "Best move",
        "Take the 9 for your 9 in B1",
        "2.00 ± 0.05 points ahead of “draw”.",
    )
    words = said(("take B1", -2, 0.65), ("draw", -3, 0.55), by="win")
    assert (words.standing, words.lead) == (
        "Best for this hole",
        "65.0%, against 55.0% for “draw”.",
    )


def test_a_tie_is_said_in_words():
    words = said(("draw", -3, 0.6), ("take B1", -2.97, 0.6), ("take A1", 0, 0.5))
    assert words.standing == "Too close to call"
    assert words.lead == "Level with “take B1”, within the margin."


def test_a_clear_gap_on_the_same_deals_is_no_tie():
    words = said(("draw", -3, 0.6), ("take B1", -2.85, 0.6))
    assert (words.standing, words.lead) == ("Best move", "0.15 ± 0.05 points ahead of “take B1”.")


def test_many_ties_are_counted():
    others = [(f"take {slot}", -2.99, win) for slot, win in (("A1", 0.5), ("A2", 0.6), ("B1", 0.7))]
    assert "“take A1” and 2 more" in said(("draw", -3, 0.6), *others).lead


def test_mirror_images_are_not_rivals():
    words = said(("take C1", -3, 0.6), ("take C2", -3, 0.6), ("draw", 0, 0.5))
    assert words.lead.endswith("ahead of “draw”.")
    assert said(("take C1", -3, 0.6), ("take C2", -3, 0.6)).lead.startswith("All options")


def test_it_says_where_another_goal_clearly_has_another_best_option():
    draw, take = ("draw", -3, 0.55), ("take B1", -2, 0.65)
    assert dissent("draw", [advised(take, draw, by="win")]) == (
        "To win this hole, “take B1” is better: 65.0%, against 55.0%."
    )
    assert dissent("take B1", [advised(draw, take)]) == "For points, “draw” is better, by 1.00."
    assert dissent("draw", [advised(("take B1", -2, 0.555), draw, by="win")]) == ""


def test_discarding_is_preferred_to_swapping_a_card_for_its_equal():
    grids = ["JK 6 J / 9 6 ?", "K 3 ? / Q 3 ?"]
    position = gw.Position(gw.Rules.card_golf(), grids, pile="Q", drawn="9")
    table = gw.oracle(position, playouts=500, seed=1).table.set_index("option")
    assert table["net"]["dump"] == table["net"]["place A2"]
    assert list(table.index).index("dump") < list(table.index).index("place A2")


def test_a_stand_in_is_named_for_a_function_too():
    advice = gw.oracle(OPEN_GAME, playouts=100, opponents=lambda position: "draw")
    assert stand_ins(advice) == "The house bot stands in for opponent 1."
    assert stand_ins(gw.oracle(OPEN_GAME, playouts=100, opponents="math")) == ""
