"""The first minute: from the start command to playing, with JupyterLab's own settings."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser import pages, servers
from tests.browser.table_page import IMPORT, IN_VIEW, TablePage, open_table

SCROLLED = "document.querySelector('.jp-WindowedPanel-outer').scrollTop"
FAR_DOWN = "print('\\n' * 80)"
COVERS_THE_GAME = """(hint) => {
    const a = hint.getBoundingClientRect();
    return [...hint.closest(".gw-table").querySelectorAll(".gw-spot, .gw-line")].some((part) => {
        const b = part.getBoundingClientRect();
        return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    });
}"""


def run_all_from_the_menu(page):
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu [data-command='runmenu:run-all']").click()
    expect(page.locator(".gw-table:not([data-old])")).to_have_count(1)
    return TablePage(page).arrive()


def expect_ready_to_play(table):
    table.expect_keyboard()
    table.expect_whole_in_view()


# Before version 4.5, JupyterLab's default was to leave out the cells that are out of view.
@pytest.mark.parametrize(("height", "windowing"), [(641, None), (768, "full")])
def test_one_action_after_the_start_command_deals_a_whole_table(page, tmp_path, height, windowing):
    if windowing:
        file = tmp_path / "settings/@jupyterlab/notebook-extension/tracker.jupyterlab-settings"
        file.parent.mkdir(parents=True)
        file.write_text(json.dumps({"windowingMode": windowing}))
    page.set_viewport_size({"width": 1366, "height": height})
    with servers.start_command(tmp_path) as server:
        page.goto(server.url)
        lab = pages.Jupyter(page, server)
        lab.wait_for_kernel()
        table = run_all_from_the_menu(page)
        expect_ready_to_play(table)
        expect(table.root.get_by_role("note", name="Hint")).to_contain_text("lowest score wins")
        table.key("d")
        page.keyboard.press("d")
        page.keyboard.press("o")
        expect(table.root.get_by_role("group", name="Oracle panel")).to_contain_text("50,000")
        expect_ready_to_play(table)
        expect(page.locator(".jp-Notebook .jp-CodeCell")).to_have_count(1)

        table.button("New game").click()
        table.button("Add a player").click()
        table.click("Deal")
        expect_ready_to_play(table)
        table.key("d")
        held = table.hand.get_attribute("aria-label")

        lab.command("docmanager:save")
        server.stop_kernels()
        page.reload()
        lab.wait_for_kernel()
        table = run_all_from_the_menu(page)
        expect_ready_to_play(table)
        expect(table.hand).to_have_accessible_name(held)
        lab.run("""
            while not table.game.hole_over:
                with table._lock:
                    table.game.play(gw.bots.house(table.game.position))
        """)
        expect(table.button("Next hole")).to_be_visible()
        expect_ready_to_play(table)
        table.key("n")
        assert table.line.evaluate(IN_VIEW)


def test_a_table_gives_way_to_someone_who_is_typing(lab):
    page = lab.open(FAR_DOWN, "", "if 'go' in globals(): display(gw.Golf())")
    lab.run(f"{IMPORT}; go = True")
    page.locator(".jp-Cell").nth(2).locator(".jp-InputPrompt").click()
    editor = page.locator(".jp-Cell").nth(1).locator(".cm-content")
    editor.evaluate("""(editor) => {
        void jupyterapp.commands.execute("notebook:run-cell");
        editor.focus();
    }""")
    before = page.evaluate(SCROLLED)
    TablePage(page).arrive()
    page.keyboard.type("dd")
    expect(editor).to_have_text("dd")
    assert page.evaluate(SCROLLED) == before


def test_several_tables_stay_put_and_keys_on_a_selected_cell_go_to_its_table(lab):
    page = lab.open(IMPORT, "table = gw.Golf(seed=1); table", FAR_DOWN, "gw.Golf(seed=2)")
    first, second = TablePage(page).arrive(), TablePage(page, 1).arrive()
    expect(page.locator(".gw-table:focus-within")).to_have_count(0)
    assert not first.root.evaluate(IN_VIEW)

    beside = page.locator(".jp-Cell").nth(1).locator(".jp-InputPrompt")
    beside.click()
    first.key("d")
    page.keyboard.press("d")
    expect(first.hand).to_have_accessible_name(re.compile("^You hold"))
    expect_ready_to_play(first)
    expect(second.root).to_have_attribute("data-version", "0")
    # To JupyterLab these would cut the cell, make text of it, and leave it for the next.
    for key in ["x", "m", "r", "c", "1", "ArrowDown"]:
        beside.click()
        page.keyboard.press(key)
        first.expect_keyboard()
    assert lab.run("print(table.game.holes[0].plays[1].option)") == "dump"
    expect(page.locator(".jp-Notebook .jp-CodeCell")).to_have_count(4)

    page.locator(".jp-Cell").first.locator(".jp-InputPrompt").click()
    for _ in range(2):
        page.keyboard.press("ArrowDown")
    expect(page.locator(".jp-Cell.jp-mod-active")).to_contain_text("print(")


def test_shift_enter_gets_past_a_table(lab):
    table = open_table(lab, "seed=1", "'next'", "'last'")
    table.expect_keyboard()
    table.root.evaluate("(table) => table.dataset.old = ''")
    lab.page.keyboard.press("Shift+Enter")
    expect(lab.page.locator(".gw-table:not([data-old])")).to_have_count(1)
    TablePage(lab.page).arrive()
    expect(lab.page.locator(".jp-Cell.jp-mod-active")).to_contain_text("'next'")
    expect(lab.page.get_by_text("run again in another tab")).to_have_count(0)


def open_as_a_newcomer(lab, arguments):
    open_table(lab, arguments).root.evaluate("(table) => table.dataset.old = ''")
    lab.page.evaluate("localStorage.removeItem('golfwidget-hints')")
    return run_all_from_the_menu(lab.page)


def test_hints_teach_the_first_hole_offer_the_oracle_and_do_not_come_back(lab, axe):
    table = open_as_a_newcomer(lab, "seed=1")
    hint = table.root.get_by_role("note", name="Hint")
    table.expect_keyboard()
    lessons = ["Click the draw pile", "swap it in", "You end the hole", "column"]
    for words, key in zip(lessons, "d1d2", strict=True):
        expect(hint).to_contain_text(words)
        assert not hint.evaluate(COVERS_THE_GAME)
        table.key(key)
    expect(table.root.get_by_role("log")).to_contain_text("Not sure? The Oracle")
    assert axe(hint) == []
    hint.get_by_role("button", name="Ask the Oracle").click()
    expect(table.root.get_by_role("group", name="Oracle panel")).to_be_visible()
    expect(hint).to_be_hidden()
    table.expect_keyboard()

    table.root.evaluate("(table) => table.dataset.old = ''")
    expect(run_all_from_the_menu(lab.page).root.locator(".gw-hint")).to_be_hidden()


def test_hints_can_be_stopped(lab):
    table = open_as_a_newcomer(lab, "gw.Rules.classic(), seed=1")
    expect(table.root.locator(".gw-hint")).to_contain_text("to look at")
    table.button("No more hints").click()
    table.click("A1", "B1", "Got it")
    expect(table.root.locator(".gw-hint")).to_be_hidden()
