"""The sampler, the position editor, a position's picture and the lessons, in a real JupyterLab."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

LESSONS = Path(__file__).parents[2] / "notebooks" / "lessons"

SAMPLER = """
    import golfwidget as gw

    def pairs(deck):
        "<b>Does it pair?</b>"
        top, bottom = deck.deal(2)
        return top.rank == bottom.rank

    sampler = gw.Sampler(pairs, exact=1 / 17, seed=1).predict(0.1)
    sampler
"""
EDITOR = """
    import golfwidget as gw

    start = gw.Position(gw.Rules.card_golf(), ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"], pile="J")
    editor = gw.PositionEditor(start, playouts=5_000, seed=1)
    editor
"""


def press(tool, name):
    tool.get_by_role("button", name=name, exact=True).click()


@pytest.mark.parametrize("page", [{"reduced_motion": "no-preference"}], indirect=True)
def test_the_sampler_runs_trials_and_draws_them(lab, axe):
    tool = lab.open(SAMPLER).locator(".gw-sampler")
    expect(tool).to_contain_text("<b>Does it pair?</b>")
    press(tool, "Run 1")
    expect(tool.get_by_role("img", name=re.compile(" of "))).to_have_count(2)
    press(tool, "Run 100")
    press(tool, "Run 10,000")
    expect(tool.locator(".gw-sampler-count")).to_have_text("10,101 trials")

    estimate = lab.run("print(f'{sampler.estimate:.2%} ± {100 * sampler.margin:.2f}')")
    expect(tool.locator(".gw-tiles")).to_contain_text(estimate)
    chart = tool.locator(".gw-chart[data-drawn]")
    expect(chart.locator(".mark-area path")).to_have_count(1)
    expect(chart).to_contain_text("Exact")
    expect(chart).to_contain_text("Your guess")
    assert axe(tool) == []
    lab.use_theme("Dark")
    expect(tool).to_have_attribute("data-theme", "dark")
    assert axe(tool) == []

    press(tool, "Start again")
    expect(tool.locator(".gw-sampler-count")).to_have_text("no trials yet")
    expect(chart.locator(".mark-area path")).to_have_count(0)


def test_a_sampler_that_starts_with_trials_draws_its_line_inside_the_chart(lab):
    page = lab.open("import golfwidget as gw\ngw.Sampler(lambda deck: 50 + len(deck)).run(20)")
    chart = page.locator(".gw-chart[data-drawn]")
    line, plot = (chart.locator(part).first for part in (".mark-line path", "svg"))
    expect(line).to_be_attached()
    assert 0 < line.bounding_box()["y"] - plot.bounding_box()["y"] < 220


def test_a_slow_sampler_can_be_stopped_and_a_broken_one_says_why(lab):
    page = lab.open(
        "import time; import golfwidget as gw",
        "slow = gw.Sampler(lambda deck: time.sleep(0.1) or 1); slow",
        "gw.Sampler(lambda deck: deck.draw().points)",
    )
    slow, broken = page.locator(".gw-sampler").nth(0), page.locator(".gw-sampler").nth(1)
    press(slow, "Run 10,000")
    expect(slow.locator(".gw-sampler-count")).to_have_text(re.compile(r"^\d{2,} trials"))
    press(slow, "Start again")
    expect(slow.locator(".gw-sampler-count")).to_have_text("no trials yet")

    press(broken, "Run 1")
    expect(broken.get_by_role("alert")).to_contain_text("no attribute 'points'")
    assert lab.run("print(slow.trials)") == "0"

    lab.restart_kernel()
    press(slow, "Run 1")
    expect(slow.get_by_role("alert")).to_contain_text("run this cell again")


def test_the_editor_sets_cards_and_the_oracle_follows(lab, axe):
    tool = lab.open(EDITOR).locator(".gw-editor")
    verdict = tool.locator(".gw-verdict")
    expect(verdict).to_contain_text("Best move")

    press(tool, "Top discard, jack")
    assert axe(tool) == []
    press(tool, "9s, 3 left")
    expect(verdict).to_contain_text("Take the 9 and place it over face-down B2")
    expect(tool.get_by_role("progressbar")).to_be_hidden()
    expect(tool).to_contain_text("The 9 pairs your 9.")
    assert lab.run("print(editor.position.pile[-1].rank, editor.advice.best)") == "9 take B2"

    tool.get_by_role("slider").press("Home")
    expect(tool.get_by_role("slider")).to_have_attribute("aria-valuetext", "100")
    expect(tool.get_by_role("progressbar")).to_be_hidden()
    lead = lab.run("print(gw.oracle(editor.position, 100, seed=1).why.partition(' better')[0])")
    expect(tool).to_contain_text(lead)
    assert lab.run("print(editor.playouts)") == "100"

    lab.run("editor.position = start.replace(drawn='K')")
    expect(tool.get_by_role("button", name="In hand, king")).to_be_visible()
    expect(tool.locator(".gw-chart[data-drawn]")).to_contain_text("Discard")
    lab.use_theme("Dark")
    expect(tool).to_have_attribute("data-theme", "dark")
    assert axe(tool) == []


@pytest.mark.parametrize("page", [{"viewport": {"width": 480, "height": 900}}], indirect=True)
def test_the_editor_works_by_keyboard_on_a_narrow_page(lab):
    page = lab.open(EDITOR)
    tool = page.locator(".gw-editor")
    tool.get_by_role("button", name="C1, face down", exact=True).press("Enter")
    expect(tool.get_by_role("button", name="jokers, 2 left")).to_be_focused()
    assert tool.evaluate("tool => tool.scrollWidth <= tool.clientWidth")
    cells = page.locator(".jp-Cell").count()
    for key in ("d", "d", "b", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(tool.get_by_role("button", name=re.compile("^C1, king of"))).to_be_focused()
    assert page.locator(".jp-Cell").count() == cells


def test_a_lesson_run_whole_waits_for_a_prediction_and_then_follows_a_slider(lab):
    shutil.copy(LESSONS / "10-confidence.ipynb", lab.server.folder)
    page = lab.open_file("10-confidence.ipynb")
    reminder = page.get_by_text("above, and this will appear")
    expect(reminder).to_be_visible()
    expect(page.locator(".widget-interact")).to_have_count(0)

    press(page, "About as many")
    under_interact = page.locator(".widget-interact .gw-chart[data-drawn]")
    expect(under_interact).to_contain_text("of 100 intervals miss")
    expect(reminder).to_have_count(0)

    before = under_interact.inner_text()
    page.locator(".widget-interact .widget-readout").fill("1000")
    page.keyboard.press("Enter")
    expect(under_interact).not_to_have_text(before, use_inner_text=True)
