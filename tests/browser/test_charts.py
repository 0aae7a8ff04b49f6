"""Charts in cells, in a real JupyterLab with no internet."""

import re
import textwrap

from playwright.sync_api import expect

from tests.browser import servers
from tests.browser.pages import write_notebook

DRAWN = ".gw-chart[data-drawn]"
BARS = """
    import altair as alt, ipywidgets, pandas as pd
    import golfwidget as gw

    def bars(count, width=300):
        rows = pd.DataFrame({"name": list("abcdef")[:count], "size": range(1, count + 1)})
        return alt.Chart(rows, width=width).mark_bar().encode(x="size", y="name")
"""
ADVICE = """
    import golfwidget as gw

    position = gw.Position(gw.Rules.card_golf(), ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"], pile="J 4")
    advice = gw.oracle(position, playouts=4000, seed=1, you="math", opponents="house")
"""
RECORD_MESSAGES = """
    import anywidget
    from golfwidget.display.widget import ChartView

    def record(widget, message, **more):
        sent.append(message["type"])
        anywidget.AnyWidget.send(widget, message, **more)

    sent, ChartView.send = [], record
"""


def test_any_chart_shows_offline_and_vega_is_sent_once(lab):
    page = lab.open(BARS, RECORD_MESSAGES, "gw.show(bars(3))")
    expect(page.locator(f"{DRAWN} .mark-rect path")).to_have_count(3)
    assert "vega" in lab.run("print(*sent)")
    lab.run_all()
    expect(page.locator(f"{DRAWN} .mark-rect path")).to_have_count(3)
    assert "vega" not in lab.run("print(*sent)")


def test_text_follows_the_theme(lab):
    page = lab.open(BARS, "gw.show(bars(2))")
    label = page.locator(f"{DRAWN} .role-axis-label text").first
    brightness = "(text) => Number(getComputedStyle(text).fill.match(/\\d+/)[0])"
    assert label.evaluate(brightness) < 80
    lab.use_theme("Dark")
    page.wait_for_function(f"(text) => ({brightness})(text) > 200", arg=label.element_handle())


def test_a_wide_chart_is_narrowed_rather_than_scaled(lab):
    page = lab.open(BARS, "gw.show(bars(2, width=3000))")
    chart = page.locator(DRAWN)
    room = chart.bounding_box()["width"]
    assert room - 10 < float(chart.locator("svg").get_attribute("width")) < room + 2


def test_a_chart_that_vega_refuses_says_so(lab):
    page = lab.open(BARS, "gw.show(bars(2).transform_filter('nonsense('))")
    expect(page.locator(".gw-chart")).to_contain_text("This chart could not be drawn")


def test_our_charts_display_by_themselves_and_under_interact(lab):
    page = lab.open(
        ADVICE,
        "advice.chart()",
        "advice.convergence_chart()",
        """
        import ipywidgets

        @ipywidgets.interact(option=["draw", "take A1"])
        def distribution(option):
            return advice.distribution_chart(option)
        """,
    )
    expect(page.locator(DRAWN)).to_have_count(3)
    page.locator(".widget-interact select").select_option("take A1")
    expect(page.locator(f".widget-interact {DRAWN}")).to_contain_text("over the king (A1)")


def test_charts_advice_reviews_and_positions_display_in_marimo(page, tmp_path):
    code = """
        import marimo as mo

        game = gw.Game(seed=1)
        game.play("draw")
        mo.vstack([advice.chart(), advice, gw.review(game, playouts=500), position])
    """
    with servers.marimo_server(tmp_path, "".join(map(textwrap.dedent, (ADVICE, code)))) as server:
        page.goto(server.url)
        expect(page.locator(DRAWN)).to_have_count(3)
        expect(page.locator(DRAWN).first).to_contain_text("Draw")
        expect(page.get_by_role("img", name="You: K 9 ? / ? ? ?")).to_be_visible()


def test_a_chart_is_live_in_voila(page, tmp_path):
    with servers.voila_server(tmp_path) as server:
        name = write_notebook(server.folder, [BARS, "gw.show(bars(3))"])
        page.goto(f"{server.url}/voila/render/{name}")
        expect(page.locator(f"{DRAWN} .mark-rect path")).to_have_count(3)


def test_our_charts_can_be_combined(lab):
    both = "(advice.chart() & advice.chart()) & advice.convergence_chart('draw')"
    page = lab.open(ADVICE, both)
    expect(page.locator(f"{DRAWN} .mark-line path")).to_have_attribute("stroke", "#2f7fd1")
    expect(page.locator(f"{DRAWN} .mark-rect path[fill='#8b949a']")).to_have_count(32)


def test_advice_is_its_words_over_a_live_chart(lab):
    page = lab.open(ADVICE, "advice")
    expect(page.locator(DRAWN)).to_contain_text("Draw")
    expect(page.locator(".gw-output")).to_contain_text(lab.run("print(advice.why)"))
    expect(page.locator(".jp-RenderedImage")).to_have_count(0)


def test_a_progress_bar_shows_in_its_cell_and_leaves_nothing_behind(lab):
    page = lab.open(
        """
        from golfwidget.display.host import ProgressBar

        bar = ProgressBar(40, "decisions", "Reviewing", delay=0)
        bar.advance(10)
        """
    )
    expect(page.locator(".jp-OutputArea")).to_contain_text(re.compile(r"Reviewing.*10/40"))
    lab.run("bar.close()")
    expect(page.locator(".jp-OutputArea")).to_have_text("")
    expect(page.locator(".jp-OutputArea .jupyter-widgets")).to_have_count(0)
