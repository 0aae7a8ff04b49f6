"""The New game form keeps what was typed, and changes nothing that was not asked for."""

import pytest
from playwright.sync_api import expect

import golfwidget as gw
from tests.browser.table_page import open_table


def open_form(table):
    table.button("New game").click()
    form = table.root.locator("form")
    form.get_by_text("House rules").click()
    return form


def test_changing_a_control_back_leaves_the_other_rules_as_they_were(lab):
    table = open_table(lab, "gw.Rules.classic(players=2, jokers=3), seed=1")
    form = open_form(table)
    ending, holes = form.get_by_label("A hole ends when"), form.get_by_label("Most holes")
    for label in ["A grid is all up", "Someone knocks", "Rounds run out"]:
        ending.select_option(label=label)
    for label in ["Twos count −2", "Custom"]:
        form.get_by_label("Deck", exact=True).select_option(label=label)
    form.get_by_label("Play to a score of").press_sequentially("100")
    expect(holes).to_have_value("99")
    form.get_by_label("Play to a score of").fill("")
    expect(holes).to_have_value("1")

    form.get_by_label("Play to a score of").fill("100")
    table.button("Deal").click()
    expect(form).to_be_hidden()
    wanted = "gw.Rules.classic(players=2, jokers=3, play_to=100)"
    assert lab.run(f"print(table.game.rules == {wanted}, table.game.rules.holes)") == "True 99"


def test_a_draft_outlasts_enter_a_look_at_the_rules_and_a_refusal(lab):
    table = open_table(lab)
    form = open_form(table)
    name = form.get_by_label("Name of player 1")
    name.fill("Ana")
    name.press("Enter")
    form.get_by_label("Decks").fill("2")
    form.get_by_label("Decks").press("Enter")
    table.button("How to play").click()
    table.button("New game").click()
    expect(name).to_have_value("Ana")
    expect(form.get_by_label("Decks")).to_have_value("2")

    form.get_by_label("Decks").fill("9")
    form.get_by_text("House rules").click()
    table.button("Deal").click()
    expect(form.get_by_role("alert")).to_contain_text("“Decks” must be a whole number from 1 to 4")
    expect(form.get_by_label("Decks")).to_be_focused()
    assert lab.run("print(table.game.seats, table.game.seed)") == "('You', 'house') 1"


@pytest.mark.parametrize("page", [{"viewport": {"width": 1366, "height": 641}}], indirect=True)
def test_every_game_and_deal_are_in_view_on_a_small_laptop(lab, page, axe):
    table = open_table(lab, "gw.Rules.card_golf(players=8, extra=len), seed=1")
    table.rest()
    table.button("New game").click()
    page.keyboard.press("d")  # The cards are out of sight, and so out of play.
    games = table.root.locator(".gw-preset")
    expect(games).to_have_count(len(gw.presets))
    for button in [*games.all(), table.button("Deal")]:
        expect(button).to_be_in_viewport(ratio=0.99)
    assert lab.run("print(table.game.position.stage)") == "turn"

    table.button("Nine-card").click()
    table.root.get_by_label("Holes", exact=True).select_option(label="3")
    expect(table.button("Nine-card")).to_have_attribute("aria-pressed", "true")
    table.root.get_by_text("House rules").click()
    expect(table.root.get_by_label("A hole ends when")).to_be_in_viewport(ratio=0.99)
    assert axe(table.root) == []
    table.click("Deal")
    wanted = "gw.presets['nine-card'].replace(players=8, holes=3, extra=len)"
    assert lab.run(f"print(table.game.rules == {wanted})") == "True"
