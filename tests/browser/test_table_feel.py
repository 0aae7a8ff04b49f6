"""Keyboard, touch, screen readers, motion, themes and widths."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table_page import IMPORT, IN_VIEW, TablePage, open_table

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

# The words that are cut short: names, captions, last moves, and the longest choice of each list.
CUT_SHORT = """(table) => {
    const texts = [...table.querySelectorAll(".gw-name > span, .gw-caption, .gw-action")];
    const lists = [...table.querySelectorAll(".gw-new-game select")].filter((list) => {
        const free = list.cloneNode(true);
        free.style.cssText = "position: absolute; width: auto; max-width: none";
        list.after(free);
        const needed = free.offsetWidth;
        free.remove();
        return needed > list.offsetWidth + 1;
    });
    const cut = texts.filter((text) => text.scrollWidth > text.clientWidth);
    const moves = [...table.querySelectorAll(".gw-last-move")].filter(
        (move) => move.scrollHeight > move.clientHeight + 1
    );
    return [...cut, ...moves, ...lists].map((element) => element.textContent);
}"""
PHONE = {"width": 390, "height": 664}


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
    assert axe(table.root) == []
    table.button("Close the panel").click()
    table.click("Golf!")
    table.button("Explain").click()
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
        assert widths[0] >= widths[1] >= 24


@pytest.mark.parametrize("window", [(1440, 790), (1366, 660)])
def test_two_players_and_the_oracle_fit_a_laptop(lab, window):
    lab.page.set_viewport_size(dict(zip(["width", "height"], window, strict=True)))
    table = open_table(lab)
    lab.page.evaluate("jupyterapp.shell.activateById('filebrowser')")  # as JupyterLab first opens
    panel = table.ask_oracle()
    box, chart = table.root.bounding_box(), panel.locator(".gw-chart").first.bounding_box()
    assert box["height"] <= lab.page.locator(".jp-WindowedPanel-outer").bounding_box()["height"]
    assert chart["y"] + chart["height"] <= box["y"] + box["height"]


@pytest.mark.parametrize("rules", ["card_golf", "classic"])
@pytest.mark.parametrize("players", [3, 4, 8])
def test_any_table_is_whole_and_legible_on_a_laptop_and_its_tools_on_a_phone(lab, rules, players):
    lab.page.set_viewport_size({"width": 1366, "height": 641})
    lab.start_lab()
    lab.page.evaluate("jupyterapp.shell.activateById('filebrowser')")
    table = open_table(lab, f"gw.Rules.{rules}(players={players}, opening_cards=0), seed=3")
    table.expect_keyboard()  # An earlier click would keep the table from scrolling into view.
    table.take_turn()
    for _with_a_panel in range(2):
        table.expect_whole_in_view()
        assert table.root.evaluate(FITS)
        assert table.root.evaluate(CUT_SHORT) == []
        assert table.root.locator(".gw-toolbar").bounding_box()["height"] < 50
        table.button("How to play").click()
    avatars = table.root.locator(".gw-avatar").all_text_contents()
    assert len(set(avatars)) == players

    lab.page.evaluate("jupyterapp.shell.collapseLeft()")
    lab.page.set_viewport_size(PHONE)
    table.wait_until(f"(table) => table.clientWidth < 390 && ({FITS})(table)")
    assert table.root.evaluate(CUT_SHORT) == []
    table.button("New game").evaluate("(button) => button.scrollIntoView({block: 'end'})")
    for part in (table.line, table.button("🔮 Oracle"), table.root.locator(".gw-own")):
        assert part.evaluate(IN_VIEW)


@pytest.mark.parametrize(("rows", "players"), [(3, 2), (3, 8), (2, 8)])
def test_grids_of_twelve_are_whole_on_a_laptop_beside_a_panel_and_fit_a_phone(lab, rows, players):
    lab.page.set_viewport_size({"width": 1366, "height": 641})
    lab.start_lab()
    lab.page.evaluate("jupyterapp.shell.activateById('filebrowser')")
    changes = f"rows={rows}, columns={12 // rows}, players={players}, opening='dealt'"
    table = open_table(lab, f"gw.presets['skyjo'].replace({changes}), seed=3")
    table.expect_keyboard()
    for _with_a_panel in range(2):
        table.expect_whole_in_view()
        table.wait_until(FITS)
        table.button("How to play").click()
    lab.page.evaluate("jupyterapp.shell.collapseLeft()")
    lab.page.set_viewport_size(PHONE)
    table.wait_until(f"(table) => table.clientWidth < 390 && ({FITS})(table)")


GRIDS = ["1 7 ? ? / ? 7 ? ? / ? 9 ? 3", "-2 4 ? ? / ? ? ? ? / ? ? ? ?"]
THIRD_SEVEN = f"gw.Position(gw.presets['skyjo'], {GRIDS}, '5', drawn='7'), seed=1"
# Notes how many cards still lie in the gap when it is first drawn.
WATCH_THE_GAP = """(table) => new MutationObserver((_, observer) => {
    if (!table.querySelector("[data-lies=gone]")) return;
    window.lingering = table.querySelectorAll("[data-lies=gone] .gw-side").length;
    observer.disconnect();
}).observe(table, { subtree: true, attributes: true })"""


@pytest.mark.parametrize(
    ("page", "lingering"),
    [({"reduced_motion": "no-preference"}, 3), ({"reduced_motion": "reduce"}, 0)],
    indirect=["page"],
)
def test_a_column_is_seen_whole_then_leaves_a_gap_that_keys_pass_over(lab, axe, lingering):
    table = open_table(lab, THIRD_SEVEN)
    table.root.evaluate(WATCH_THE_GAP)
    table.key("0")
    assert lab.page.evaluate("lingering") == lingering
    expect(table.root.get_by_role("log")).to_contain_text("Column B matches, and goes to the")
    expect(table.root.locator("[data-lies=gone] .gw-side")).to_have_count(0)
    table.key("d")
    table.button("B1, empty").click(force=True)
    table.button("A1").press("ArrowRight")
    expect(table.button("C1")).to_be_focused()
    assert axe(table.root) == []
    for key in "-d=":
        table.key(key)
    plays = lab.run("print(*(p.option for p in table.game.holes[0].plays if p.seat == 0))")
    assert plays == "place B3 draw place C3 draw place D3"


def test_no_name_or_last_move_is_cut_or_covers_the_result_beside_a_panel(lab):
    lab.page.set_viewport_size({"width": 1100, "height": 641})
    rules = "gw.Rules.classic(opening_cards=0, rounds=1)"
    table = open_table(lab, f"{rules}, seats=['Grandma', 'house', 'math', 'house'], seed=3")
    table.take_turn()
    table.button("Explain").click()
    table.wait_until(f"(table) => ({CUT_SHORT})(table).length === 0")
    name = table.root.locator(".gw-own .gw-nameplate").bounding_box()
    result = table.root.get_by_role("group", name="Result").bounding_box()
    assert name["x"] + name["width"] <= result["x"] or name["y"] >= result["y"] + result["height"]


def test_a_notice_takes_no_room_from_the_cards(lab):
    lab.page.set_viewport_size({"width": 1366, "height": 641})
    table = open_table(lab, "seats=['You', 'huose'], seed=1")
    table.expect_whole_in_view()
    width = table.button("A1").bounding_box()["width"]
    table.button("Dismiss").click()
    expect(table.root.get_by_role("table", name="Scorecard")).to_be_visible()
    assert table.button("A1").bounding_box()["width"] == width


def test_the_form_cuts_no_choice_short_on_a_phone(lab):
    lab.page.set_viewport_size(PHONE)
    table = open_table(lab)
    table.button("New game").click()
    table.root.get_by_text("House rules").click()
    assert table.root.evaluate(CUT_SHORT) == []
    assert table.root.locator("form").evaluate("(form) => form.scrollWidth <= form.clientWidth")


def test_a_name_that_cannot_fit_keeps_its_number(lab):
    lab.page.set_viewport_size(PHONE)
    name = "Bartholomew Fotheringay"
    table = open_table(lab, f"seats=['You', '{name} 1', '{name} 2'], seed=1")
    assert set(table.root.evaluate(CUT_SHORT)) == {name}
    expect(table.root.locator(".gw-top .gw-name")).to_have_text([f"{name} 1", f"{name} 2"])


def test_a_crowded_scorecard_is_folded_to_its_totals(lab):
    table = open_table(lab, "gw.Rules.card_golf(players=8), seed=1")
    rows = table.root.get_by_role("table", name="Scorecard").get_by_role("rowheader")
    expect(rows).to_have_text(["Total"])
    table.button("Holes").press("Enter")
    expect(rows).to_have_count(8)
    expect(table.button("Holes")).to_be_focused()


def test_arrows_reach_the_cards_from_the_toolbar(lab):
    table = open_table(lab)
    table.button("Card counter").press("ArrowDown")
    expect(table.button("Draw pile")).to_be_focused()


def press_at_once(table, *presses):
    """Keys, or the names of cards to click, with no time for an answer in between."""
    table.root.evaluate(
        """(table, presses) => presses.forEach((key) => key.length > 1
            ? table.querySelector(`[aria-label^="${key}"]`).click()
            : table.dispatchEvent(new KeyboardEvent("keydown", { key })))""",
        presses,
    )


@pytest.mark.parametrize("presses", [("d", "2", "d"), ("Draw pile", "B1", "Draw pile")])
def test_a_quick_second_press_waits_for_the_first_but_is_not_made_for_the_next_player(lab, presses):
    table = open_table(lab, "seats=['Ana', 'Ben'], seed=1")
    press_at_once(table, *presses)
    expect(table.line).to_contain_text("Ben’s turn Draw a card")
    table.click("Discard pile")
    plays = lab.run("print(*(play.option for play in table.game.holes[0].plays))")
    assert plays == "draw place B1 take"


def test_a_table_and_a_sampler_share_no_style(lab):
    page = lab.open(IMPORT, "gw.Golf()", "gw.Sampler(lambda deck: 1)")
    assert TablePage(page).button("Undo").bounding_box()["width"] < 100
    assert page.locator(".gw-sampler").bounding_box()["height"] > 150
