"""Chromium, kept off the internet, and a notebook open in it."""

import os
import re
import shutil
import textwrap
import uuid
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import expect

from tests.browser.servers import PATIENCE

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
BEYOND_LOOPBACK = re.compile(r"^https?://(?!127\.0\.0\.1[:/])")
LAPTOP = {"width": 1440, "height": 900}

NOTEBOOK = "window.jupyterapp?.shell.currentWidget"
KERNEL = f"{NOTEBOOK}?.sessionContext?.session?.kernel"


def find_chromium(playwright):
    """The path in GOLFWIDGET_CHROMIUM, else a browser on PATH, else Playwright's own, else None."""
    names = [os.environ.get("GOLFWIDGET_CHROMIUM"), "chromium", "chromium-browser", "google-chrome"]
    names.append(playwright.chromium.executable_path)
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


@contextmanager
def offline_page(browser, **options):
    """A page that cannot reach the internet, and fails if a widget's script throws."""
    context = browser.new_context(**{"viewport": LAPTOP, **options})
    context.set_default_timeout(PATIENCE * 1000)
    expect.set_options(timeout=PATIENCE * 1000)
    context.route(BEYOND_LOOPBACK, lambda route: route.abort())
    errors = []
    context.on("weberror", lambda event: errors.append(event.error.stack or ""))
    try:
        yield context.new_page()
    finally:
        context.close()
    # Widgets are imported from blobs, which tells their errors from the host's own.
    assert [stack for stack in errors if "blob:" in stack] == []


def write_notebook(folder, cells):
    """Save code cells under a fresh name, and return that name."""
    name = f"{uuid.uuid4().hex[:8]}.ipynb"
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(textwrap.dedent(cell).strip()) for cell in cells],
        metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
    )
    nbformat.write(notebook, folder / name)
    return name


def accessibility_violations(locator):
    """What axe-core finds wrong inside an element, as readable lines."""
    if not locator.page.evaluate("'axe' in window"):
        locator.page.evaluate(AXE.read_text(encoding="utf-8") + ";0")
    violations = locator.evaluate("async (element) => (await axe.run(element)).violations")
    return [
        f"{violation['id']}: {node['html'][:160]} {node['failureSummary']}"
        for violation in violations
        for node in violation["nodes"]
    ]


class Jupyter:
    """JupyterLab, or Notebook 7, in a page."""

    def __init__(self, page, server, app="lab"):
        self.page, self.server, self.app = page, server, app

    def open(self, *cells):
        """Open a new notebook of these code cells and run them all. Returns the page."""
        return self.open_file(write_notebook(self.server.folder, cells))

    def open_file(self, name):
        """Open a notebook in the server's folder and run it. Returns the page."""
        # A workspace of its own keeps Lab from reopening the notebooks of earlier tests.
        lab = f"lab/workspaces/{uuid.uuid4().hex[:8]}/tree"
        self.page.goto(f"{self.server.url}/{lab if self.app == 'lab' else 'notebooks'}/{name}")
        self.wait_for_kernel()
        if self.app == "lab":
            self.page.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")
        self.run_all()
        return self.page

    def wait_for_kernel(self):
        self.page.wait_for_function(f"{KERNEL}?.connectionStatus === 'connected'")
        self.page.evaluate(f"{KERNEL}.info.then(() => {NOTEBOOK}.context.ready)")

    def run_all(self):
        self.command("notebook:run-all-cells")
        cells = self.page.evaluate(f"{NOTEBOOK}.content.model.toJSON().cells")
        outputs = [output for cell in cells for output in cell.get("outputs", [])]
        assert [output for output in outputs if output["output_type"] == "error"] == []

    def command(self, name, **arguments):
        """Run one of the application's commands to its end."""
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }",
            [name, arguments],
        )

    def run(self, code):
        """Run code in the notebook's kernel, outside any cell, and return what it printed."""
        return self.page.evaluate(
            f"""async (code) => {{
                const future = {KERNEL}.requestExecute({{ code, store_history: false }});
                let printed = "";
                future.onIOPub = ({{ content }}) => {{
                    if (content.name === "stdout") printed += content.text;
                }};
                const {{ content }} = await future.done;
                if (content.status !== "ok") throw new Error(content.traceback?.join("\\n"));
                return printed.trim();
            }}""",
            textwrap.dedent(code),
        )

    def restart_kernel(self):
        self.page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
        self.wait_for_kernel()

    def use_theme(self, theme):
        """Switch to "Dark" or "Light"."""
        self.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        expect(self.page.locator("body")).to_have_attribute(
            "data-jp-theme-name", f"JupyterLab {theme}"
        )
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)
