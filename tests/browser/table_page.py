"""The table as a player meets it: by the names of its buttons."""

import re

from playwright.sync_api import expect

from tests.browser.pages import POLL_MS
from tests.browser.servers import PATIENCE

IMPORT = "import golfwidget as gw"
DESCRIBE = "(table) => table.dataset.version + table.querySelector('.gw-line').textContent"
AT_REST = "(table) => !table.matches('[data-pending], :has(.gw-prompt[data-waiting])')"
IN_VIEW = """(element) => {
    const box = element.getBoundingClientRect();
    const view = element.closest(".jp-WindowedPanel-outer").getBoundingClientRect();
    return box.height > 0 && box.top >= view.top - 1 && box.bottom <= view.bottom + 1;
}"""


class TablePage:
    def __init__(self, page, nth=0):
        self.page = page
        self.root = page.locator(".gw-table").nth(nth)
        self.line = self.root.locator(".gw-line")
        self.prompt = self.root.locator(".gw-prompt")
        self.hand = self.root.locator(".gw-hand .gw-spot").first
        self.wait_until("(table) => table.querySelector('.gw-who').textContent")

    def button(self, name):
        """The first button whose accessible name starts with `name`."""
        return self.root.get_by_role("button", name=re.compile(f"^{re.escape(name)}")).first

    def click(self, *names):
        """Press buttons that change the prompt or the game, waiting for each answer."""
        for name in names:
            self.answered(self.button(name).click)

    def key(self, key):
        self.answered(lambda: self.page.keyboard.press(key))

    def answered(self, act):
        """Do something, then wait until the table has changed and come to rest."""
        before = self.root.evaluate(DESCRIBE)
        act()
        self.wait_until(
            f"(table, before) => ({DESCRIBE})(table) !== before && ({AT_REST})(table)", before
        )

    def rest(self):
        """Wait until every request has its answer, and no bot is about to move."""
        self.wait_until(AT_REST)

    def wait_until(self, test, argument=None):
        """Wait for a function of the table to be true. `expect` may sleep a second a try."""
        self.root.evaluate(
            f"""async (table, argument) => {{
                const deadline = Date.now() + {PATIENCE * 1000};
                while (!({test})(table, argument)) {{
                    if (Date.now() > deadline) throw new Error(`Gave up on: ${{table.innerText}}`);
                    await new Promise((resolve) => setTimeout(resolve, {POLL_MS}));
                }}
            }}""",
            argument,
        )

    def arrive(self):
        """Wait until the table has decided whether to take the keyboard and scroll into view."""
        self.wait_until("(table) => 'arrived' in table.dataset")
        return self

    def expect_whole_in_view(self):
        self.wait_until(IN_VIEW)

    def expect_keyboard(self):
        self.wait_until("(table) => table.contains(document.activeElement)")

    def hole_is_over(self):
        return self.root.get_by_role("button", name=re.compile("^(Next hole|Rematch)$")).count() > 0

    def take_turn(self):
        """Draw, and replace a face-down card if there is one."""
        self.click("Draw pile")
        own = self.root.locator(".gw-own [data-move]")
        face_down = own.and_(self.root.locator("[data-lies=down]"))
        self.answered((face_down if face_down.count() else own).first.click)

    def finish_hole(self):
        self.rest()
        while not self.hole_is_over():
            self.take_turn()

    def ask_oracle(self):
        """Ask, and wait for the finished answer and its bars. Returns the panel."""
        self.button("🔮 Oracle").click()
        panel = self.root.get_by_role("group", name="Oracle panel")
        oracle = panel.locator(".gw-oracle")
        expect(oracle).to_have_attribute("data-status", re.compile("ready|failed"))
        assert oracle.get_attribute("data-status") == "ready", oracle.inner_text()
        expect(panel.locator(".gw-chart .mark-rect path").first).to_be_attached()
        return panel

    def hole_scores(self):
        """The scores on the name plates, the viewer's first."""
        seats = self.root.locator(".gw-own, .gw-top > .gw-seat").all()
        texts = [seat.locator(".gw-points b").inner_text() for seat in [seats[-1], *seats[:-1]]]
        return tuple(int(text.replace("−", "-")) for text in texts)


def open_table(host, arguments="seed=1", *more_cells):
    """Show `table = gw.Golf(arguments)`, with bots that move at once unless a pace is given."""
    pace = "" if "pace=" in arguments else ", pace=0"
    page = host.open(f"{IMPORT}\ntable = gw.Golf({arguments}{pace})\ntable", *more_cells)
    return TablePage(page).arrive()
