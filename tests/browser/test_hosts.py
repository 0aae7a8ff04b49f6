"""The table in each notebook host, and through the accidents of notebook life."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import pages, servers
from tests.browser.table_page import IMPORT, IN_VIEW, TablePage, open_table

PLAY = Path(__file__).parents[2] / "notebooks" / "play.ipynb"
# A pace above 0 has the bots' moves arrive from a background thread, as they do in real use.
ONE_CELL = f"{IMPORT}\ngw.Golf(seed=1, pace=0.05)"
# What browsers gained after Safari 16.4 and Firefox 121, and a table or its panels might reach for.
# AbortSignal.any is spared, because anywidget cannot show any widget without it.
TAKE_AWAY_NEWER_FEATURES = """
    delete Element.prototype.checkVisibility;
    delete Element.prototype.computedStyleMap;
    delete Element.prototype.scrollIntoViewIfNeeded;
    delete HTMLElement.prototype.showPopover;
    delete Document.prototype.startViewTransition;
    delete Promise.withResolvers;
    delete Object.groupBy;
    delete Map.groupBy;
    delete Set.prototype.union;
    delete Set.prototype.difference;
    delete URL.canParse;
    delete window.requestIdleCallback;
    delete window.scheduler;
    for (const name of ["map", "filter", "some", "toArray"]) delete Iterator.prototype[name];
"""


def play_and_ask(table):
    table.take_turn()
    expect(table.line).to_contain_text("Your turn")
    expect(table.ask_oracle()).to_contain_text("50,000")
    table.button("Draw pile").focus()
    table.key("d")
    expect(table.hand).to_have_accessible_name(re.compile("^You hold"))


def test_the_play_notebook_in_jupyterlab(lab):
    shutil.copy(PLAY, lab.server.folder)
    play_and_ask(TablePage(lab.open_file(PLAY.name)))
    assert (lab.server.folder / "round.golf.json").exists()


def test_notebook_7(lab):
    play_and_ask(TablePage(lab.notebook_7().open(ONE_CELL)))


def test_voila(page, tmp_path):
    with servers.voila_server(tmp_path) as server:
        page.goto(f"{server.url}/voila/render/{pages.write_notebook(server.folder, [ONE_CELL])}")
        play_and_ask(TablePage(page))


def test_marimo(page, tmp_path):
    with servers.marimo_server(tmp_path, ONE_CELL) as server:
        page.goto(server.url)
        play_and_ask(TablePage(page))


def test_a_hole_with_the_oracle_in_firefox(firefox, jupyter_server):
    name = pages.write_notebook(jupyter_server.folder, [f"{IMPORT}\ngw.Golf(seed=1, pace=0)"])
    firefox.goto(
        f"{jupyter_server.url}/lab/workspaces/firefox/tree/{name}", {"width": 1366, "height": 641}
    )
    firefox.wait_for(f"{pages.KERNEL}?.connectionStatus === 'connected'")
    firefox.evaluate(f"{pages.KERNEL}.info.then(() => jupyterapp.restored).then(() => true)")
    firefox.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    table = "document.querySelector('.gw-table')"
    firefox.wait_for(f"document.activeElement === {table}")
    line = f"{table}.querySelector('.gw-prompt').textContent"

    while "Next hole" not in firefox.wait_for(f"/Draw a card|Next hole/.test({line}) && {line}"):
        firefox.press("d")
        firefox.wait_for(f"{line}.includes('Place the')")
        firefox.press("o")
        firefox.wait_for(f"!!{table}.querySelector('.gw-oracle[data-status=ready] .mark-rect')")
        assert firefox.evaluate(f"({IN_VIEW})({table})")
        firefox.click(".gw-own [data-move][data-lies=down]")
        firefox.wait_for(f"!{line}.includes('Place the')")
    assert firefox.evaluate(f"{table}.querySelectorAll('.gw-seat [data-lies=up]').length") == 12
    assert "=" in firefox.evaluate(f"{table}.querySelector('.gw-own .gw-last-move').textContent")


# Another context option has the page thrown away afterwards.
@pytest.mark.parametrize("page", [{"locale": "en-GB"}], indirect=True)
def test_a_hole_and_its_review_need_nothing_that_an_older_safari_lacks(lab):
    lab.start_lab()
    lab.page.evaluate(TAKE_AWAY_NEWER_FEATURES)
    table = open_table(lab, "gw.Rules.card_golf(ending='rounds', rounds=2), seed=1")
    play_and_ask(table)
    table.key("x")
    table.button("Review").click()
    panel = table.root.get_by_role("group", name="Review panel")
    panel.get_by_role("button", name="Try again").click()
    table.button("Back to the game").click()
    table.click("Next hole")
    table.expect_keyboard()


def test_a_table_that_is_taken_over_by_a_second_tab_says_so(lab):
    open_table(lab)
    # To the kernel, a second tab is a request to run the same cell that this page did not send.
    lab.page.evaluate(f"""{pages.KERNEL}.requestExecute(
        {{ code: "gw.Golf()" }}, true, {{ cellId: {pages.NOTEBOOK}.content.widgets[0].model.id }}
    ).done.then(() => true)""")
    expect(lab.page.get_by_text("run again in another tab")).to_be_visible()
    lab.run_all()
    TablePage(lab.page).click("Draw pile")
    expect(lab.page.get_by_text("run again in another tab")).to_have_count(0)


def test_two_views_agree_and_two_tables_do_not(lab):
    first = open_table(lab, "seed=1", "table", "gw.Golf(seed=1)")
    second, other = TablePage(lab.page, 1), TablePage(lab.page, 2)
    first.click("Draw pile")
    expect(second.line).to_contain_text("Place the")
    second.click("A1")
    first.rest()
    expect(first.button("A1")).to_have_accessible_name(
        second.button("A1").get_attribute("aria-label")
    )
    expect(other.root).to_have_attribute("data-version", "0")


def test_a_page_reload_carries_on(lab):
    table = open_table(lab)
    table.click("Draw pile")
    held = table.hand.get_attribute("aria-label")
    table.ask_oracle()
    lab.command("docmanager:save")
    lab.page.reload()
    table = TablePage(lab.page)
    expect(table.hand).to_have_accessible_name(held)
    expect(table.root.locator(".gw-chart .mark-rect path").first).to_be_attached()
    table.click("Discard pile")
    expect(table.line).to_contain_text("Draw a card")


def test_a_dead_kernel_is_announced_and_the_autosave_resumes(lab, tmp_path):
    table = open_table(lab, f"seed=1, autosave={str(tmp_path / 'round.golf.json')!r}")
    table.take_turn()
    table.click("Draw pile")
    held = table.hand.get_attribute("aria-label")
    lab.restart_kernel()
    table.button("A1").click()
    expect(table.root.get_by_role("alert").first).to_contain_text("kernel is not answering")

    lab.run_all()
    table = TablePage(lab.page)
    expect(table.root).not_to_contain_text("kernel is not answering")
    expect(table.hand).to_have_accessible_name(held)


def test_running_the_cell_many_times_leaves_one_table(lab):
    lab.use_new_kernel()
    # The bot's long pause would leave a thread for each table that was not stopped.
    open_table(lab, "seats=['house', 'You'], pace=10")
    # Out would keep every cell's result, whatever it was.
    lab.run("get_ipython().displayhook.cache_size = 0; Out.clear()")
    for _ in range(12):
        lab.command("notebook:run-all-cells")
    left = lab.run("""
        import gc, threading
        from ipywidgets.widgets.widget import _instances

        def jobs():
            return [each for each in threading.enumerate() if each.name == "golfwidget job"]

        for job in jobs():
            if job.interval == 0:  # A bot may still be thinking, or the Oracle loading.
                job.join()
        pauses = sum(job.interval > 0 and not job.finished.is_set() for job in jobs())
        gc.collect()
        tables = sum(type(thing).__name__ == "Golf" for thing in gc.get_objects())
        print(tables, len(_instances), pauses)
    """)
    tables, widgets, pauses = map(int, left.split())
    assert tables <= 5  # IPython holds on to the last few results.
    assert widgets == 2  # The table and its layout.
    assert pauses <= 1
    expect(lab.page.locator(".gw-table")).to_have_count(1)


def test_a_table_whose_cell_is_run_again_comes_back_with_its_game(lab):
    table = TablePage(
        lab.open(f"{IMPORT}\ntable = globals().get('table') or gw.Golf(seed=1, pace=0)\ntable")
    )
    table.click("Draw pile")
    lab.run_all()
    TablePage(lab.page).click("Discard pile")
    assert lab.run("print(table.game.position.round)") == "2"


# anywidget's two seconds are over at once, as on a laptop that is busy for longer.
NO_PATIENCE = """() => {
    window.timeout = AbortSignal.timeout;
    AbortSignal.timeout = (ms) => window.timeout.call(AbortSignal, ms === 2000 ? 0 : ms);
    window.hush = (event) => /Failed to initialize/.test(event.reason) && event.preventDefault();
    addEventListener("unhandledrejection", window.hush);
}"""
PATIENCE = """() => {
    AbortSignal.timeout = window.timeout;
    removeEventListener("unhandledrejection", window.hush);
}"""


def test_widgets_that_anywidget_gave_up_on_are_drawn_and_answer(lab):
    page = lab.open(
        "import golfwidget as gw\ngw.lessons.ask(gw.lessons.Exercise(5))",
        "gw.Golf(seed=1)",
        "gw.Sampler(lambda deck: deck.draw().rank == 'K')",
        "gw.PositionEditor(gw.Game(seed=1).position, playouts=1000)",
        "gw.Puzzle(gw.Game(seed=1).position, playouts=1000)",
    )
    page.evaluate(NO_PATIENCE)
    try:
        lab.run_all()
        box = page.locator(".gw-answer")
        box.locator("input").fill("5")
        box.locator("input").press("Enter")
        expect(box).to_contain_text("Right")
        expect(page.locator(".gw-table .gw-line")).to_contain_text("Your turn")
        expect(page.locator(".gw-tool")).to_have_count(4)
    finally:
        page.evaluate(PATIENCE)
