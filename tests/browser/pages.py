"""Chromium, kept off the internet, and a notebook open in it."""

import os
import shutil
import textwrap
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path

import nbformat
from playwright.sync_api import Error, expect

from tests.browser.servers import PATIENCE

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
CHROMIUM_FLAGS = [
    # No name can be looked up. Unlike a Playwright route, this leaves the browser's cache on.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",  # Without a graphics card, one is emulated at some cost.
]
POLL_MS = 30  # Playwright's default is to look on every frame, which keeps the page drawing.
LAPTOP = {"width": 1440, "height": 900}

DEFAULTS = {"viewport": LAPTOP, "reduced_motion": "reduce"}  # Cards that stay still are quicker.

NOTEBOOK = "window.jupyterapp?.shell.currentWidget"
KERNEL = f"{NOTEBOOK}?.sessionContext?.session?.kernel"
NO_SPLASH = "!document.querySelector('#jupyterlab-splash')"

# Prints the functions that outlive their cells, which are patched into something or still running.
TIDY_KERNEL = """
    def tidy():
        import gc, os, types
        from ipywidgets import Widget

        cells = os.path.dirname(tidy.__code__.co_filename)
        Widget.close_all()
        get_ipython().reset()
        os.chdir({folder!r})
        gc.collect()
        functions = (each for each in gc.get_objects() if type(each) is types.FunctionType)
        left = [f.__qualname__ for f in functions if f.__code__.co_filename.startswith(cells)]
        print(*(name for name in left if not name.startswith(("tidy", "<module>"))))
        gc.freeze()  # so that the next search passes over all that exists now

    tidy()
"""
SKIP_HINTS = "localStorage.setItem('golfwidget-hints', 'oracle')"
CLOSE_DOCUMENTS = """() => {
    for (const each of [...jupyterapp.shell.widgets("main")]) if (each.context) each.dispose();
    for (const dialog of document.querySelectorAll(".jp-Dialog .jp-mod-reject")) dialog.click();
    delete globalThis.golfwidgetVega;
}"""


def find_chromium(playwright):
    """The path in GOLFWIDGET_CHROMIUM, else a browser on PATH, else Playwright's own, else None."""
    names = [os.environ.get("GOLFWIDGET_CHROMIUM"), "chromium", "chromium-browser", "google-chrome"]
    names.append(playwright.chromium.executable_path)
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


def new_offline_page(browser, **options):
    """A page that cannot reach the internet, and the list that its widgets' errors go to."""
    context = browser.new_context(**{"viewport": LAPTOP, **options})
    context.set_default_timeout(PATIENCE * 1000)
    expect.set_options(timeout=PATIENCE * 1000)
    errors = []

    def note(event):
        # Widgets are imported from blobs, which tells their errors from the host's own.
        if "blob:" in (event.error.stack or ""):
            errors.append(event.error.stack)

    context.on("weberror", note)
    return context.new_page(), errors


@contextmanager
def offline_page(browser, **options):
    """A page that cannot reach the internet, and fails if a widget's script throws."""
    page, errors = new_offline_page(browser, **options)
    try:
        yield page
    finally:
        page.context.close()
    assert errors == []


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

    uses_shared_kernel = True

    def __init__(self, page, server, app="lab", kernel=None):
        """`kernel` is the id of a running kernel for notebooks to use, rather than start one."""
        self.page, self.server, self.app, self.kernel = page, server, app, kernel

    def open(self, *cells):
        """Open a new notebook of these code cells and run them all. Returns the page."""
        return self.open_file(write_notebook(self.server.folder, cells))

    def open_file(self, name):
        """Open a notebook in the server's folder and run it. Returns the page."""
        if self.app == "lab":
            self.start_lab()
            self.page.evaluate(SKIP_HINTS)
            kernel = {"id": self.kernel} if self.kernel else {"name": "python3"}
            self.command("docmanager:open", path=name, kernel=kernel)
            self.wait_for(f"{NOTEBOOK}?.context?.path === {name!r}")
        else:
            self.page.goto(f"{self.server.url}/notebooks/{name}")
        self.wait_for_kernel()
        self.run_all()
        return self.page

    def start_lab(self):
        if self.lab_is_loaded():
            return
        # A workspace of its own keeps Lab from reopening the notebooks of earlier tests.
        self.page.goto(f"{self.server.url}/lab/workspaces/{uuid.uuid4().hex[:8]}")
        self.wait_for("!!window.jupyterapp")
        self.page.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")
        self.wait_for(NO_SPLASH)

    def wait_for(self, expression):
        self.page.wait_for_function(expression, polling=POLL_MS)

    def lab_is_loaded(self):
        return not self.page.is_closed() and self.page.url.startswith(f"{self.server.url}/lab")

    def use_new_kernel(self):
        """Call before `open`, in a test that needs nothing imported or changes a module's data."""
        self.kernel, self.uses_shared_kernel = None, False

    def notebook_7(self):
        """Notebook 7 in another tab, with a kernel of its own."""
        self.uses_shared_kernel = False
        return Jupyter(self.page.context.new_page(), self.server, "notebook")

    def tidy_kernel(self):
        """Empty the open notebook's kernel. Returns its id if another test can use it."""
        status = self.page.evaluate(f"{KERNEL}?.status")
        if status == "busy":
            self.page.evaluate(f"{KERNEL}.interrupt()")
        with suppress(Error):
            code = TIDY_KERNEL.format(folder=str(self.server.folder))
            if status in {"idle", "busy"} and not self.run(code):
                return self.page.evaluate(f"{KERNEL}.id")
        return None

    def tidy_page(self):
        for other in self.page.context.pages[1:]:
            other.close()
        if not self.lab_is_loaded():
            return
        self.page.evaluate(CLOSE_DOCUMENTS)
        self.page.evaluate("jupyterapp.shell.collapseLeft()")
        self.page.mouse.move(0, 0)
        if self.page.locator("body").get_attribute("data-jp-theme-light") == "false":
            self.use_theme("Light")

    def wait_for_kernel(self):
        self.wait_for(f"{KERNEL}?.connectionStatus === 'connected'")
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
        self.wait_for(f"document.body.dataset.jpThemeName === 'JupyterLab {theme}' && {NO_SPLASH}")


class SharedLab:
    """One JupyterLab and one kernel for test after test, since starting them takes most of a test.

    Either is replaced only if a test has left it in a state that cannot be undone.
    """

    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        self.page, self.errors, self.kernel, self.current = None, [], None, None

    @contextmanager
    def lend(self, **options):
        """`options` are those of a browser context. Most need a page of their own."""
        options = DEFAULTS | options
        is_shared = options.keys() == DEFAULTS.keys()
        if is_shared and self.page is None:
            self.page, self.errors = new_offline_page(self.browser, **options)
        page, errors = (
            (self.page, self.errors) if is_shared else new_offline_page(self.browser, **options)
        )
        page.set_viewport_size(options["viewport"])
        page.emulate_media(reduced_motion=options["reduced_motion"])
        self.current = lab = Jupyter(page, self.server, kernel=self.kernel)
        is_tidy = False
        try:
            yield lab
            thrown = errors.copy()
            if lab.lab_is_loaded() and lab.uses_shared_kernel:
                self.kernel = lab.tidy_kernel()
            lab.tidy_page()
            is_tidy = lab.lab_is_loaded() or page.url == "about:blank"
        finally:
            errors.clear()
            if not is_shared:
                page.context.close()
            elif not is_tidy:
                self.close_page()
            self.kernel = self.server.stop_kernels(but=self.kernel)
        assert not thrown, "\n".join(thrown)

    def close_page(self):
        if self.page:
            self.page.context.close()
        self.page = None
        self.server.forget_theme()
