"""Past games in a real JupyterLab, on a small laptop."""

from playwright.sync_api import expect

from tests.browser.table_page import TablePage

EVENINGS = """
    import tempfile
    import golfwidget as gw

    file = f"{tempfile.mkdtemp(dir='.')}/round.golf.json"
    for seed, holes in enumerate([1, 2]):
        rules = gw.Rules.card_golf(players=3, holes=holes)
        game = gw.Game(rules, ["Mum", "<i>Ben</i>", "Ana"], seed)
        while not game.hole_over:
            game.play(gw.bots.easy(game.position))
        game.save(file.replace("round", f"round-{holes}"))
    gw.Golf(autosave=file)
"""


def test_earlier_matches_are_found_compared_reviewed_and_resumed_by_clicks_alone(lab, axe):
    lab.page.set_viewport_size({"width": 1366, "height": 641})
    table = TablePage(lab.open(EVENINGS)).arrive()
    table.button("Past games").click()
    panel = table.root.get_by_role("group", name="Past games panel")
    expect(panel.get_by_role("listitem")).to_contain_text(["Unfinished, after 1 hole", "won"])
    assert axe(panel) == []

    panel.get_by_role("button", name="Wins").click()
    expect(panel.get_by_role("listitem").filter(has_text="<i>Ben</i>")).to_have_count(2)
    panel.get_by_role("button", name="Progress").click()
    expect(panel).to_contain_text("over 2 holes of 2 games")
    expect(panel.locator(".gw-chart[data-drawn]")).to_contain_text("Over time")

    panel.get_by_role("button", name="Matches").click()
    panel.get_by_role("button", name="Review").last.click()
    for name in ("Try again", "Practise"):
        expect(table.button(name)).to_be_in_viewport(ratio=1)
    table.button("‹ Past games").click()
    panel.get_by_role("button", name="Resume").click()
    table.click("Next hole")
    expect(table.root).to_contain_text("Hole 2 of 2")
