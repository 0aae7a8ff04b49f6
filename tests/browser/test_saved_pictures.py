"""What was on screen is still there once a notebook has been saved, reopened or exported."""

import base64
import re
import shutil

import nbformat
from playwright.sync_api import expect

from tests.browser.pages import NOTEBOOK, Jupyter

CELLS = (
    """
    import ipywidgets
    import golfwidget as gw

    def pairs(deck):
        "Does it pair?"
        return deck.draw().rank == deck.draw().rank

    table = gw.Golf(seed=1, pace=0)
    position = table.game.position
    table
    """,
    "sampler = gw.Sampler(pairs, exact=1 / 17, seed=1); sampler",
    "editor = gw.PositionEditor(position, playouts=500, seed=1); editor",
    "position",
    "gw.oracle(position, 500, seed=1)",
    "game = gw.Game(seed=1); game.play('draw'); gw.review(game, playouts=500)",
    "gw.lessons.bars({1: 0.25, 2: 0.75})",
    "ipywidgets.interact(lambda n: gw.lessons.bars({n: 1}), n=(1, 9));",
    "gw.simulate(gw.Rules.card_golf(), ['house', 'math'], n_holes=100, seed=1)",
    "gw.lessons.check('1a', ...)",
    "gw.lessons.check('1a', 0.5)",
)
PICTURES = 8
SAMPLER = ".gw-sampler"


def save(lab):
    path = lab.page.evaluate(f"{NOTEBOOK}.context.save().then(() => {NOTEBOOK}.context.path)")
    return lab.server.folder / path


def outputs(path):
    return [cell.outputs[0] for cell in nbformat.read(path, 4).cells]


def run_trials(page, label, count):
    page.get_by_role("button", name=label, exact=True).click()
    expect(page.locator(".gw-sampler-count")).to_have_text(count)


def expect_pictures(page, count=PICTURES):
    pictures = page.locator(".jp-OutputArea .jp-RenderedImage img")
    expect(pictures).to_have_count(count)
    for picture in pictures.all():
        expect(picture).to_have_js_property("complete", True)
        assert picture.evaluate("(image) => image.naturalWidth") > 900
    text = " ".join(page.locator(".jp-OutputArea").all_inner_texts())
    assert not re.search(r"Error|Loading widget|<\w", text), text


def test_the_latest_state_is_saved_exported_and_shown_without_a_kernel(lab):
    page = lab.open(*CELLS)
    expect(page.locator(".gw-editor .gw-verdict-why")).not_to_be_empty()
    before = outputs(save(lab))
    lab.run("table.game.play('draw'); editor.position = position.replace(drawn='K')")
    expect(page.locator(".gw-editor .gw-chart[data-drawn]")).to_contain_text("Discard")
    run_trials(page, "Run 100", "100 trials")

    # Exporting saves first, and so must not wait for the sampler to have been still.
    page.evaluate("void jupyterapp.commands.execute('notebook:export-to-format', {format: 'html'})")
    expect(page.locator(".jp-Dialog input[type=checkbox]")).to_be_checked()
    page.evaluate("() => { window.open = (url) => { window.download = url; }; }")
    page.locator(".jp-Dialog .jp-mod-accept").click()
    download = page.wait_for_function("window.download").json_value()
    assert "sanitize_html=true" in download
    exported = lab.server.folder / "exported.html"
    exported.write_bytes(lab.server.request(download.removeprefix(lab.server.url)))

    path = lab.server.folder / page.evaluate(f"{NOTEBOOK}.context.path")
    after = outputs(path)
    assert "100 trials" in after[1].data["text/plain"]
    changed = [old.data != new.data for old, new in zip(before, after, strict=True)]
    assert changed == [True] * 3 + [False] * 8
    assert "vnd.jupyter.widget" not in path.read_text(encoding="utf-8")
    assert all(len(base64.b64decode(one.data.get("image/png", ""))) < 90_000 for one in after)
    expect(page.get_by_role("button", name="Run 100", exact=True)).to_be_focused()

    handed_in = nbformat.read(path, 4)
    handed_in.cells[0].source += "\n# No longer trusted."
    nbformat.write(handed_in, path.with_name("untrusted.ipynb"))
    shutil.copy(path, path.with_name("trusted.ipynb"))
    other = page.context.new_page()
    for name, is_trusted in [("trusted", True), ("untrusted", False)]:
        other.goto(f"{lab.server.url}/notebooks/{name}.ipynb")
        Jupyter(other, lab.server, "notebook").wait_for_kernel()
        expect_pictures(other)
        assert other.evaluate(f"{NOTEBOOK}.content.model.cells.get(0).trusted") is is_trusted
    other.goto(exported.as_uri())
    expect_pictures(other)
    assert after[1].data["image/png"].strip() in exported.read_text(encoding="utf-8")
    other.close()


def test_pictures_come_alive_on_a_reload_and_outlast_a_restart(lab):
    notebook = lab.notebook_7()
    page = notebook.open(CELLS[0].rpartition("table\n")[0], CELLS[1], CELLS[7])
    run_trials(page, "Run 1", "1 trial")
    view = page.locator(SAMPLER).element_handle()
    save(notebook)
    assert view.evaluate("(sampler) => sampler.isConnected")

    page.reload()
    notebook.wait_for_kernel()
    expect(page.locator(".widget-interact .gw-chart[data-drawn]")).to_be_visible()
    run_trials(page, "Run 100", "101 trials")
    page.wait_for_function(f"JSON.stringify({NOTEBOOK}.context.model).includes('101 trials')")
    notebook.restart_kernel()
    save(notebook)

    page.reload()
    notebook.wait_for_kernel()
    expect_pictures(page, 2)
    assert "101 trials" in page.evaluate(f"{NOTEBOOK}.context.model.toString()")
