"""The review and the tutor in a real JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table_page import open_table

POSITION = """gw.Position(gw.Rules.card_golf(), ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"], pile="J 9")"""

PLAY_TWO_HOLES = """
    with gw.engine.game.hooks(table.game).lock:
        for hole in range(2):
            if hole:
                table.game.next_hole()
            while not table.game.hole_over:
                table.game.play(gw.bots.house(table.game.position))
"""
HISTORY = "print([hole.plays for hole in table.game.holes])"


def open_review(lab, seats=("Ana", "house")):
    table = open_table(lab, f"seats={seats!r}, seed=3", PLAY_TWO_HOLES)
    expect(table.button("Next hole")).to_be_visible()
    table.button("Review").click()
    panel = table.root.get_by_role("group", name="Review panel")
    expect(panel.locator(".gw-chart[data-drawn]")).to_be_visible()
    return table, panel


def test_picking_a_point_shows_its_position_and_trying_again_leaves_the_game_alone(lab):
    table, panel = open_review(lab)
    before = lab.run(HISTORY)
    past = table.root.get_by_role("group", name="Reviewed position")
    panel.get_by_role("button", name="Hole 1").click()
    expect(past).to_contain_text("Hole 1")
    expect(panel.locator(".gw-chart .mark-symbol.role-mark path")).to_have_count(
        int(lab.run("print(sum(gw.review(table.game, playouts=1).table.hole == 1) + 1)"))
    )
    strip = panel.locator(".gw-chart .mark-rule.role-mark").last.locator("line").first
    strip.dispatch_event("click")
    expect(past).to_contain_text("Hole 1, round 1")

    panel.get_by_role("button", name="Try again").click()
    expect(panel).to_contain_text("Find the best move")
    expect(past.locator("[data-lit]")).to_have_count(0)
    table.page.keyboard.press("t")
    expect(panel).to_contain_text("Now pick a card")
    past.get_by_role("button", name=re.compile("^B2")).click()
    expect(panel).to_contain_text(re.compile(r"Your try · blunder.*over the 9 \(B2\)"))

    table.button("Undo").click()
    expect(panel).to_contain_text("Find the best move")
    expect(table.button("Undo")).to_be_disabled()
    table.page.keyboard.press("u")

    first = "gw.review(table.game, playouts=1).positions[0]"
    table.button("Copy position").click()
    expect(table.root.locator(".gw-notice code:visible")).to_have_text(lab.run(f"print({first})"))
    table.button("Card counter").click()
    counts = table.root.get_by_role("group", name="Unseen cards").locator("b")
    expect(counts).to_have_text(lab.run(f"print(*{first}.unseen.values())").split())
    counts.first.hover()  # which fails if the reviewed position lies over it

    past.get_by_role("button", name="Back to the game").click()
    expect(past).to_have_count(0)
    assert lab.run(HISTORY) == before
    table.click("Next hole")


def test_the_tutor_offers_to_take_a_blunder_back_in_sight_even_on_a_phone(lab, axe):
    lab.page.set_viewport_size({"width": 390, "height": 700})
    table = open_table(lab, POSITION, "gw.oracle(table.game.position, playouts=1);")
    table.button("Review").click()
    table.root.get_by_role("switch", name="Tutor").click()
    expect(table.root.get_by_role("switch", name="Tutor")).to_be_checked()
    table.click("Discard pile", "A1")
    tutor = table.root.get_by_role("group", name="The tutor")
    expect(tutor).to_contain_text("over the king (A1)")
    expect(tutor).to_be_in_viewport(ratio=0.99)
    assert axe(tutor) == []
    tutor.get_by_role("button", name="What’s better?").click()
    expect(tutor).to_contain_text("over face-down B2")
    tutor.get_by_role("button", name="Take it back").click()
    expect(table.button("A1, king")).to_be_in_viewport()
    expect(tutor).to_be_hidden()


@pytest.mark.parametrize(("theme", "width"), [("Light", 1440), ("Dark", 390)])
def test_a_review_fits_and_has_no_accessibility_violation(lab, axe, theme, width):
    table, panel = open_review(lab, seats=("<i>Ana</i>", "house"))
    lab.use_theme(theme)
    table.page.set_viewport_size({"width": width, "height": 900})
    for section in panel.locator("summary").all():
        section.click()
    expect(panel.get_by_label("Player").locator("option")).to_have_text(["<i>Ana</i>", "House"])
    assert axe(table.root) == []
    assert panel.locator(".gw-coach").evaluate("(root) => root.scrollWidth <= root.clientWidth")


def test_on_a_phone_the_review_chart_keeps_its_width(lab):
    table, panel = open_review(lab)
    table.page.set_viewport_size({"width": 390, "height": 900})
    table.page.wait_for_function(
        """(chart) => {
            const width = (selector) => chart.querySelector(selector).getBBox().width;
            return width("svg") < 320 && width(".mark-line.role-mark") > width("svg") / 2;
        }""",
        arg=panel.locator(".gw-chart").element_handle(),
    )
    expect(panel.locator(".gw-chart")).to_contain_text("decisions")
