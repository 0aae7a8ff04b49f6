"""The Oracle's panel in a real JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table_page import open_table

POSITION = (
    'gw.Position(gw.Rules.card_golf(), ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"], pile="J 9"), seed=1'
)
TOOLTIP = "#vg-tooltip-element"
BARS = ".gw-ranking .gw-chart[data-drawn]"
COLLISIONS = """(chart) => {
    const texts = [...chart.querySelectorAll("text")].filter((text) => text.textContent);
    const touch = (a, b) => a.right + 3 > b.left && a.left < b.left
        && a.bottom - 3 > b.top && b.bottom - 3 > a.top;
    return texts.flatMap((a) => texts
        .filter((b) => touch(a.getBoundingClientRect(), b.getBoundingClientRect()))
        .map((b) => `${a.textContent} | ${b.textContent}`));
}"""


def label(panel, words):
    return panel.locator(f"{BARS} text").filter(has_text=re.compile(words))


def drawn_order(panel):
    return panel.locator(f"{BARS} text").evaluate_all(
        """(texts) => texts.filter((text) => /^(Draw|Take)/.test(text.textContent))
            .sort((a, b) => a.getBoundingClientRect().y - b.getBoundingClientRect().y)
            .map((text) => text.textContent.match(/[A-C]\\d|Draw/)[0])"""
    )


def figures(panel):
    return panel.get_by_role("table", name="The Oracle’s figures")


def test_it_names_and_lights_the_best_move_and_a_bar_lights_its_own(lab):
    table = open_table(lab, POSITION)
    panel = table.ask_oracle()
    expect(panel).to_contain_text("Take the 9 and place it over face-down B2")
    expect(panel).to_contain_text("50,000 playouts a move")
    expect(panel.locator(".gw-verdict .gw-verdict-why")).to_contain_text("pairs your 9")
    ranking = lab.run("print(*(o.split()[-1].title() for o in table.advice.mirrors))").split()
    expect(figures(panel).get_by_role("rowheader")).to_contain_text(ranking)
    net = figures(panel).get_by_role("cell").first.text_content()
    expect(panel.locator(BARS)).to_contain_text(net)
    assert drawn_order(panel) == ranking

    lit = table.root.locator(".gw-own [data-lit]")
    expect(lit).to_have_attribute("data-slot", "B2")
    label(panel, "A2").hover()
    expect(lit).to_have_attribute("data-slot", "A2")
    label(panel, "C1").hover()
    expect(lit).to_have_count(2)
    assert [slot.get_attribute("data-slot") for slot in lit.all()] == ["C1", "C2"]
    table.line.hover()
    expect(lit).to_have_count(1)

    label(panel, "C1").click()
    expect(panel.locator(".gw-lead")).to_contain_text("than placing it over face-down C1")
    panel.get_by_text("How the hole could end").click()
    expect(panel.get_by_label("Your move")).to_have_value("take C1")
    expect(panel.get_by_text("← win")).to_be_visible()
    assert lab.run("print(len(table.game.holes[0].plays))") == "0"


def test_advice_goes_with_its_position_and_always_on_follows(lab):
    table = open_table(lab, POSITION)
    panel = table.ask_oracle()
    table.root.focus()
    label(panel, "Draw").hover()
    expect(table.page.locator(TOOLTIP)).to_be_visible()
    table.key("d")
    expect(table.page.locator(TOOLTIP)).to_be_hidden()
    expect(table.page.locator(TOOLTIP)).to_be_empty()
    expect(panel.get_by_role("button", name="Ask for advice")).to_be_visible()
    expect(panel.locator(BARS)).to_have_count(0)
    expect(panel).not_to_contain_text("face-down B2")

    panel.get_by_role("switch", name="Always on").click()
    expect(label(panel, "Discard")).to_be_visible()
    table.click("Discard pile")
    expect(label(panel, "Draw")).to_be_visible()
    expect(label(panel, "Discard")).to_have_count(0)


def test_sharpen_updates_the_bars_in_place_and_the_setting_asks_again(lab):
    panel = open_table(lab, POSITION).ask_oracle()
    text = label(panel, "Draw").element_handle()
    panel.get_by_role("button", name="Sharpen").click()
    expect(panel).to_contain_text("200,000 playouts a move")
    net = figures(panel).get_by_role("cell").first.text_content()
    expect(panel.locator(BARS)).to_contain_text(net)
    assert text.evaluate("(text) => text.isConnected")

    panel.get_by_role("button", name="The match").click()
    expect(panel.locator(BARS)).to_contain_text("Match win")
    panel.get_by_text("Who plays the hole out").click()
    panel.get_by_label("Opponents play like").select_option("easy")
    expect(panel.locator(BARS)).to_be_visible()
    panel.page.wait_for_function(
        "(root) => root.dataset.status === 'ready'",
        arg=panel.locator(".gw-oracle").element_handle(),
    )
    assert lab.run("print(table.advice.by, *table.advice.opponents)") == "match easy"


def test_closing_the_panel_by_key_takes_its_tooltip_along(lab):
    table = open_table(lab, POSITION)
    label(table.ask_oracle(), "Draw").hover()
    expect(table.page.locator(TOOLTIP)).to_be_visible()
    table.page.keyboard.press("Escape")
    expect(table.page.locator(TOOLTIP)).to_be_hidden()


def test_in_classic_a_copy_says_what_it_drops_and_no_odds_stay_on_the_pass_screen(lab):
    position = 'gw.Position(gw.Rules.classic(players=2), ["(Q) (K) / ? ?", "* * / ? ?"], pile="3")'
    table = open_table(lab, f"{position}, ['Ana', 'Ben'], seed=1")
    table.click("I am Ana")
    table.button("Copy position").click()
    expect(table.root).to_contain_text("It leaves out the cards that you have seen")
    label(table.ask_oracle(), "Draw").hover()
    expect(table.page.locator(TOOLTIP)).to_be_visible()
    table.key("k")
    expect(table.button("I am Ben")).to_be_visible()
    expect(table.page.locator(TOOLTIP)).to_be_empty()


def test_verdict_why_and_ranking_are_in_view_on_a_small_laptop(lab):
    lab.page.set_viewport_size({"width": 1366, "height": 641})
    panel = open_table(lab, "seed=32").ask_oracle()
    expect(panel.locator(".gw-verdict")).to_be_in_viewport(ratio=1)
    expect(panel.locator(BARS)).to_be_in_viewport(ratio=0.99)
    expect(panel.get_by_text("Assumes you play on")).to_be_in_viewport(ratio=1)


def test_many_moves_are_folded_until_asked_for(lab):
    lab.page.set_viewport_size({"width": 1366, "height": 641})
    grids = ["-2 -1 9 12 / ? 5 9 12 / ? ? ? 3", "6 3 5 . / 8 ? 5 . / ? ? ? ."]
    position = f'gw.Position(gw.presets["skyjo"], {grids}, pile="4 4 4 11", drawn="9"), seed=1'
    panel = open_table(lab, position).ask_oracle()
    expect(panel).to_contain_text("The 9 clears your 9s in column C.")
    expect(figures(panel).get_by_role("rowheader")).to_have_count(5)
    more = panel.get_by_role("button", name="Show all 12 moves")
    expect(more).to_be_in_viewport(ratio=0.99)
    more.click()
    expect(label(panel, "Over the −2")).to_be_visible()
    assert panel.locator(BARS).evaluate(COLLISIONS) == []


def test_the_keyboard_points_and_explains(lab):
    table = open_table(lab, POSITION)
    panel = table.ask_oracle()
    panel.get_by_role("group", name="The moves").focus()
    worst = lab.run("print(table.advice.table.option.iloc[-1].split()[-1])")
    for _ in figures(panel).get_by_role("rowheader").all():
        table.page.keyboard.press("ArrowDown")
    expect(table.root.locator(".gw-own [data-lit]")).to_have_attribute("data-slot", worst)
    table.page.keyboard.press("Enter")
    expect(panel.locator(".gw-lead")).to_contain_text(worst)


@pytest.mark.parametrize(("theme", "width"), [("Light", 1440), ("Dark", 390)])
def test_every_section_fits_and_has_no_accessibility_violation(lab, axe, theme, width):
    table = open_table(lab, POSITION)
    panel = table.ask_oracle()
    lab.use_theme(theme)
    table.page.set_viewport_size({"width": width, "height": 900})
    for section in panel.locator("summary").all():
        section.click()
    expect(panel.locator(".gw-chart[data-drawn]")).to_have_count(4)
    assert axe(panel) == []
    assert panel.locator(".gw-oracle").evaluate("(root) => root.scrollWidth <= root.clientWidth")
    assert panel.locator(BARS).evaluate(COLLISIONS) == []
