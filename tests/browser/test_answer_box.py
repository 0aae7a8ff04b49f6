"""The answer box and predictions in a real JupyterLab, which saves no widget's state."""

import json

from playwright.sync_api import expect

from golfwidget.lessons.exercise import ANSWER_TYPE
from tests.browser.pages import NOTEBOOK

CELLS = (
    "import golfwidget as gw\nfrom golfwidget.lessons import after, answer_box, ask, predict",
    'ask("1a")',
    'answer_box("2")',
    'gw.Sampler(lambda deck: deck.draw().rank == "K", exact="1/13", predict="How often?")',
    'after("How often?", lambda: gw.lessons.bars({"seen": 1}))',
)


def save(lab):
    lab.command("docmanager:save")
    path = lab.server.folder / lab.page.evaluate(f"{NOTEBOOK}.context.path")
    return json.loads(path.read_text(encoding="utf-8"))


def saved_answers(notebook):
    return notebook["metadata"]["golfwidget"]["answers"]


def test_typed_answers_are_marked_saved_and_outlast_a_restart(lab, axe):
    page = lab.open(*CELLS)
    marked, kept = (page.locator(".gw-answer").nth(at) for at in (0, 1))
    sampler, held_back = page.locator(".gw-sampler"), page.locator(".jp-Cell").nth(4)
    marked.get_by_role("textbox").click()
    cells = page.locator(".jp-Cell").count()
    for key in ("d", "d", "a", "0", "0", "Control+a", "Backspace", "ArrowUp", "Shift+Enter"):
        page.keyboard.press(key)
    page.keyboard.type("4/52*3/52\n")
    expect(marked.get_by_role("status")).to_contain_text("left the deck")
    assert (page.locator(".jp-Cell").count(), axe(marked)) == (cells, [])
    marked.get_by_role("textbox").fill("0,45 %")
    page.keyboard.press("Enter")
    expect(marked.get_by_role("status")).to_contain_text("Right")

    expect(held_back).to_contain_text("this will appear")
    sampler.get_by_role("textbox").fill("10%")
    page.keyboard.press("Enter")
    expect(held_back.locator(".gw-chart[data-drawn]")).to_contain_text("seen")
    sampler.get_by_role("button", name="Run 100", exact=True).click()
    expect(sampler.locator(".gw-sampler-count")).to_have_text("100 trials")
    estimate = sampler.locator(".gw-tiles > div").first.text_content()
    kept.get_by_role("textbox").fill("32,000")  # Enter is never pressed.
    expect(kept.get_by_role("status")).to_contain_text("Kept")
    with page.expect_response(
        lambda reply: reply.request.method == "PUT" and ".ipynb" in reply.url
    ):
        page.keyboard.press("Control+s")
    notebook = save(lab)
    assert saved_answers(notebook) == {"1a": "0,45 %", "2": "32,000"}
    shown = notebook["cells"][1]["outputs"][0]["data"]
    assert set(shown) == {"image/png", "text/plain", ANSWER_TYPE}
    assert shown[ANSWER_TYPE]["text"] == "0,45 %"
    assert "image/png" in notebook["cells"][4]["outputs"][0]["data"]

    lab.restart_kernel()
    kept.get_by_role("textbox").fill("3.2e4")  # No kernel knows this box now.
    lab.command("notebook:clear-all-cell-outputs")
    assert saved_answers(save(lab)) == {"1a": "0,45 %", "2": "3.2e4"}
    lab.run_all()
    expect(marked.get_by_role("status")).to_contain_text("Right")
    expect(kept.get_by_role("status")).to_contain_text("It reads as 32,000")
    expect(kept.get_by_role("textbox")).to_have_value("3.2e4")
    expect(held_back.locator(".gw-chart[data-drawn]")).to_contain_text("seen")
    expect(sampler).to_contain_text(estimate)
    expect(sampler).to_contain_text("Exact 7.692%")
    expect(sampler).to_contain_text("Your guess 10%")
    sampler.get_by_role("button", name="Repeats").click()
    sampler.get_by_role("button", name="5", exact=True).click()
    expect(sampler).to_contain_text("20 estimates")
    expect(sampler.locator(".gw-chart:visible")).to_contain_text("Estimate from 5 trials")
    assert axe(sampler) == []


def test_an_exact_line_waits_for_its_step_or_for_the_solution(lab, axe):
    page = lab.open(
        "import golfwidget as gw",
        'gw.Sampler(lambda deck: True, exact="7/17", exact_after="1.4").predict(0.5).run(1)',
        'gw.lessons.ask("1.4")',
    )
    sampler, box = page.locator(".gw-sampler"), page.locator(".gw-answer")
    expect(sampler).to_contain_text("Exact after 1.4")
    expect(box.get_by_role("button", name="Solution")).to_be_hidden()
    box.get_by_role("textbox").fill("6/13")
    page.keyboard.press("Enter")
    box.get_by_role("button", name="Solution").click()
    expect(box).to_contain_text("= 7/17. The complement agrees")
    expect(sampler).to_contain_text("Exact 41.18%")
    assert axe(box) == []
