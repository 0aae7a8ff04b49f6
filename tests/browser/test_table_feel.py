"""Keyboard, touch, screen readers, motion, themes and widths."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table_page import open_table

COUNT_ANIMATIONS = """() => {
    window.animations = 0;
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...args) {
        if (this.closest(".gw-table")) window.animations++;
        return animate.apply(this, args);
    };
}"""

# No card is off the felt or on top of another, and nothing sticks out of the table.
FITS = """(table) => {
    const felt = table.querySelector(".gw-board").getBoundingClientRect();
    const boxes = [...table.querySelectorAll(".gw-spot")].map((s) => s.getBoundingClientRect());
    const overlap = (a, b) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return (
        boxes.every((box) => box.left >= felt.left && box.right <= felt.right) &&
        boxes.every((a, i) => !boxes.slice(0, i).some((b) => overlap(a, b))) &&
        table.scrollWidth <= table.clientWidth
    );
}"""


def test_a_hole_by_keyboard_leaks_no_key_to_the_notebook(lab):
    table = open_table(lab, "seed=1", "'a second cell'")
    keyboard = lab.page.keyboard
    table.button("Draw pile").focus()
    table.key("d")
    # To JupyterLab these would delete, cut, insert and convert cells.
    for key in "ddabmy":
        keyboard.press(key)
    table.key("x")
    table.key("t")
    keyboard.press("ArrowDown")
    keyboard.press("ArrowRight")
    expect(table.button("B1")).to_be_focused()
    table.key("Enter")
    table.key("u")
    for slot in "123456":
        if not table.hole_is_over():
            table.key("d")
            table.key(slot)
    table.button("Next hole").focus()
    table.key("Enter")
    table.key("d")
    expect(table.root.locator(".gw-title")).to_contain_text("Hole 2")

    keyboard.press("?")
    expect(table.root.get_by_role("heading", name="Keys")).to_be_visible()
    keyboard.press("Escape")
    expect(table.button("How to play")).to_be_focused()
    expect(lab.page.locator(".jp-Notebook .jp-CodeCell")).to_have_count(2)
    expect(lab.page.locator(".jp-Notebook .jp-Cell")).to_have_count(2)


@pytest.mark.parametrize("page", [{"has_touch": True}], indirect=True)
def test_a_turn_by_touch_is_announced(lab):
    table = open_table(lab)
    table.answered(table.button("Draw pile").tap)
    table.answered(table.button("C2").tap)
    log = table.root.get_by_role("log")
    expect(log).to_contain_text(
        re.compile("You placed it at C2 and discarded the .*House .*Your turn")
    )


@pytest.mark.parametrize(
    ("page", "moves"),
    [({"reduced_motion": "no-preference"}, True), ({"reduced_motion": "reduce"}, False)],
    indirect=["page"],
)
def test_cards_move_unless_motion_is_reduced(lab, moves):
    table = open_table(lab, "gw.Rules.classic(players=2, opening_cards=0), seed=1")
    lab.page.evaluate(COUNT_ANIMATIONS)
    table.take_turn()
    assert (lab.page.evaluate("animations") > 0) == moves
    expect(table.root.locator(".gw-own .gw-card-full")).to_have_count(0)


@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_axe_finds_no_violation_in_any_state(lab, axe, theme):
    rules = "gw.Rules.classic(players=3, ending='call', pairs=True, wild=list('23456'))"
    table = open_table(lab, f"{rules}, seats=['Ana', 'Ben', 'house'], seed=1")
    if theme == "Dark":
        lab.use_theme(theme)
    expect(table.root).to_have_attribute("data-theme", theme.lower())
    assert axe(table.root) == []
    table.click("I am Ana", "A1", "B1")
    assert axe(table.root) == []
    table.click("Got it", "I am Ben", "A1", "B1", "Got it", "I am Ana", "Draw pile")
    table.ask_oracle()
    assert axe(table.root) == []
    for name in ["Card counter", "Copy position", "Discards", "How to play"]:
        table.button(name).click()
    assert axe(table.root) == []
    table.button("Gather up").click()
    table.button("New game").click()
    table.root.get_by_text("House rules").click()
    table.click("Golf!")
    assert axe(table.root) == []


@pytest.mark.parametrize("layout", ["players=2", "players=8, columns=5", "players=5, rows=3"])
def test_every_card_fits_at_every_width(lab, layout):
    table = open_table(lab, f"gw.Rules.card_golf({layout}), seed=1")
    for width in [1440, 1024, 768, 480, 360]:
        lab.page.set_viewport_size({"width": width, "height": 800})
        lab.page.wait_for_function(
            f"(table) => table.clientWidth < {width} && ({FITS})(table)",
            arg=table.root.element_handle(),
        )
        widths = table.root.evaluate("""(table) => [".gw-own", ".gw-top"].map(
            (seat) => table.querySelector(`${seat} .gw-spot`).clientWidth
        )""")
        assert widths[0] > widths[1] >= 24


@pytest.mark.parametrize("window", [(1440, 790), (1366, 660)])
def test_two_players_and_the_oracle_fit_a_laptop(lab, window):
    lab.page.set_viewport_size(dict(zip(["width", "height"], window, strict=True)))
    table = open_table(lab)
    lab.command("filebrowser:toggle-main")  # as JupyterLab first opens
    panel = table.ask_oracle()
    box, chart = table.root.bounding_box(), panel.locator(".gw-chart").first.bounding_box()
    assert box["height"] <= lab.page.locator(".jp-WindowedPanel-outer").bounding_box()["height"]
    assert chart["y"] + chart["height"] <= box["y"] + box["height"]
