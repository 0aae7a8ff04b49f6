"""JupyterLab, made to lose what Colab loses: all that a widget sends, but for its answers."""

from playwright.sync_api import expect

from tests.browser.table_page import TablePage

LIKE_COLAB = """
    import threading
    import golfwidget as gw

    def like_colab(widget):
        handling, send, handle = threading.local(), widget._send, widget._handle_custom_msg

        def handle_and_deliver(*message):
            handling.now = True
            try:
                handle(*message)
            finally:
                handling.now = False

        def send_if_handling(*message, **keywords):
            if getattr(handling, "now", False):
                send(*message, **keywords)

        widget._send, widget._handle_custom_msg = send_if_handling, handle_and_deliver
        return widget
"""


def test_bots_the_oracle_and_a_review_get_on(lab):
    golf = "gw.Golf(gw.Rules.card_golf(rounds=2), ['house', 'You'], seed=1, pace=0.05)"
    table = TablePage(lab.open(LIKE_COLAB, f"like_colab({golf})"))
    expect(table.line).to_contain_text("Your turn")
    table.ask_oracle()
    table.finish_hole()
    table.button("Review").click()
    expect(table.root.locator(".gw-shown-position .gw-seat").first).to_be_visible()


def test_the_tutor_speaks_up(lab):
    position = "gw.Position(gw.Rules.card_golf(), ['K 9 ? / ? ? ?', '5 ? ? / ? Q ?'], pile='J 9')"
    table = TablePage(lab.open(LIKE_COLAB, f"like_colab(gw.Golf({position}, pace=0))"))
    table.button("Review").click()
    table.root.get_by_role("switch", name="Tutor").click()
    table.ask_oracle()  # so that it has been compiled
    table.click("Discard pile", "A1")
    expect(table.root.get_by_role("group", name="The tutor")).to_contain_text("gives away")


def test_the_editor_and_the_sampler_get_on(lab):
    page = lab.open(
        LIKE_COLAB,
        "like_colab(gw.PositionEditor(seed=1))",
        "like_colab(gw.Sampler(lambda deck: deck.draw().rank == 'K'))",
    )
    expect(page.locator(".gw-editor .gw-chart .mark-rect path").first).to_be_attached()
    page.get_by_role("button", name="Run 10,000").click()
    expect(page.locator(".gw-sampler-count")).to_have_text("10,000 trials")
