"""Take the README's picture of the table, in a real JupyterLab: `python -m scripts.screenshot`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser import pages, servers
from tests.browser.table_page import TablePage

PICTURE = Path(__file__).parent.parent / "docs" / "images" / "table.png"

# Bots play both sides up to the middle of the fifth hole, with the first seat to move.
CELL = """
import golfwidget as gw

game = gw.Game(seed=257)
while (game.hole, game.position.round, game.turn) != (5, 4, 0):
    if game.hole_over:
        game.next_hole()
    else:
        game.play((gw.bots.math, gw.bots.house)[game.turn](game.position))
gw.Golf(game)
"""


def main() -> None:
    """Draw a card, ask the Oracle and save the picture."""
    with (
        TemporaryDirectory() as home,
        servers.jupyter_server(Path(home)) as server,
        sync_playwright() as playwright,
    ):
        path = pages.find_chromium(playwright)
        browser = playwright.chromium.launch(executable_path=path, args=pages.CHROMIUM_FLAGS)
        window = {"width": 1360, "height": 930}
        with pages.offline_page(
            browser, viewport=window, device_scale_factor=1.5, reduced_motion="reduce"
        ) as page:
            table = TablePage(pages.Jupyter(page, server).open(CELL))
            table.click("Draw pile")
            table.root.evaluate("(table) => table.scrollIntoView({ block: 'center' })")
            table.ask_oracle()
            table.root.locator("[data-lit]").first.wait_for()
            page.screenshot(path=PICTURE, clip=table.root.bounding_box())
    print(f"Wrote {PICTURE}")


if __name__ == "__main__":
    main()
