"""Puzzles and quizzes in a real JupyterLab."""

import json

import pytest
from playwright.sync_api import expect

START = """
    import golfwidget as gw
    position = gw.Position(gw.Rules.card_golf(), ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"], pile="J 9")
"""


def saved_output(lab):
    lab.command("docmanager:save")
    name = lab.page.evaluate("jupyterapp.shell.currentWidget.context.path")
    cells = json.loads((lab.server.folder / name).read_text(encoding="utf-8"))["cells"]
    return cells[-1]["outputs"][0]["data"]


@pytest.mark.parametrize("page", [{"viewport": {"width": 1366, "height": 641}}], indirect=True)
def test_the_answer_comes_after_the_move_and_is_saved_with_it(lab, axe):
    page = lab.open(START, "gw.Puzzle(position, 'Is a <b>9</b> worth taking?')")
    puzzle = page.locator(".gw-puzzle")
    expect(puzzle).to_contain_text("Is a <b>9</b> worth taking?")
    before = saved_output(lab)
    assert before["text/plain"] == ["<Puzzle: your move>"]
    assert "take B2" not in puzzle.inner_html()

    puzzle.locator("[data-move='take']").click()
    puzzle.locator("[data-move='place C1']").click()
    expect(puzzle.locator(".gw-verdict")).to_contain_text(
        "Better: take the 9 and place it over face-down B2"
    )
    expect(puzzle.locator(".gw-ranking .gw-chart[data-drawn]")).to_contain_text("(your move)")
    expect(puzzle.locator("[data-chosen]")).to_have_attribute("data-slot", "C1")
    expect(puzzle.locator("[data-move]")).to_have_count(0)
    assert puzzle.bounding_box()["height"] <= page.locator(".jp-Notebook").bounding_box()["height"]
    assert axe(puzzle) == []
    after = saved_output(lab)
    assert after["text/plain"] == ["<Puzzle: played take C1, blunder>"]
    assert after["image/png"] != before["image/png"]


@pytest.mark.parametrize("page", [{"viewport": {"width": 400, "height": 800}}], indirect=True)
def test_a_quiz_is_played_by_keyboard_on_a_narrow_page(lab, axe):
    page = lab.open(START, "gw.Quiz([position, position.replace(pile='9 J')])")
    quiz = page.locator(".gw-puzzle")
    quiz.locator("[data-move='take']").focus()
    page.keyboard.type("t5")
    expect(quiz).to_contain_text("Score: 1 of 1")
    page.keyboard.press("n")
    expect(quiz).to_contain_text("Puzzle 2 of 2")
    expect(quiz.locator(".gw-verdict")).to_be_hidden()
    page.keyboard.type("t1")
    expect(quiz).to_contain_text("Final score: 1 of 2")
    assert quiz.evaluate("quiz => quiz.scrollWidth <= quiz.clientWidth")
    assert axe(quiz) == []
