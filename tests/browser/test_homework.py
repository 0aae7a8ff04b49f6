"""A homework, from the roster to the gradebook, by way of a real JupyterLab."""

from playwright.sync_api import expect

from golfwidget.cli import main
from tests.browser.pages import NOTEBOOK
from tests.homework.classroom import gradebook, set_homework

NAME = "Al *$1 and $2* <b>Example</b>"


def test_a_homework_is_answered_saved_and_marked(lab, axe, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = lab.server.folder / tmp_path.name
    (sheet,) = set_homework([NAME], folder=folder).sheets
    pair, at_least_one = sheet.questions
    mistake = at_least_one.mistakes["Put the first card back"]

    lab.page.set_viewport_size({"width": 1366, "height": 1400})  # Lab hides cells out of view.
    page = lab.open_file(f"{folder.name}/for-students/{sheet.file}")
    expect(page.locator(".jp-RenderedMarkdown h1")).to_contain_text(f"Homework for {NAME}")
    card = page.get_by_role("img", name=pair.cards.split()[0], exact=True)
    expect(card).to_have_js_property("naturalWidth", 94)
    for number, answer in {1: f'"{float(pair.answer):.2%}"', 2: "p"}.items():
        call = f'answer_box("{number}", answer='
        cell = page.locator(".jp-CodeCell").filter(has_text=call).get_by_role("textbox")
        cell.fill(f"from golfwidget.lessons import answer_box\np = {mistake}\n{call}{answer})")
    lab.run_all()
    expect(page.locator(".jp-OutputArea-output")).to_have_count(2)
    page.evaluate(f"{NOTEBOOK}.context.save()")

    main(["mark", str(folder / "for-students"), "--key", str(folder)])
    (row,) = gradebook(folder / "for-teacher")
    assert (row["Student"], row["Q1"], row["Q2"], row["Notes"]) == (NAME, "1", "0", "")
    with page.context.new_page() as report:
        report.set_content((folder / "for-teacher" / "report.html").read_text(encoding="utf-8"))
        expect(report.locator("summary").first).to_contain_text("1 Put the first card back")
        assert axe(report.locator("main")) == []
