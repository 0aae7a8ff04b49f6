"""Fixtures for browser tests. Without a browser they skip, except in CI, where they fail."""

import os

import pytest
from playwright.sync_api import sync_playwright

from tests.browser import pages, servers


def unavailable(reason):
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


# Playwright keeps an event loop running, which must be gone before other packages' tests start.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        path = pages.find_chromium(playwright)
        if path is None:
            unavailable("no browser: install Chromium, or give its path in GOLFWIDGET_CHROMIUM")
        chromium = playwright.chromium.launch(executable_path=path)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser, request):
    """Cards stay still, which is quicker. Parametrize indirectly to give other context options."""
    options = {"reduced_motion": "reduce"} | getattr(request, "param", {})
    with pages.offline_page(browser, **options) as page:
        yield page


@pytest.fixture(scope="package")
def jupyter_server(browser, tmp_path_factory):
    with servers.jupyter_server(tmp_path_factory.mktemp("jupyter")) as server:
        yield server


@pytest.fixture
def lab(page, jupyter_server):
    """JupyterLab: `page = lab.open("import golfwidget as gw", "gw.Golf()")`."""
    yield pages.Jupyter(page, jupyter_server)
    page.close()
    jupyter_server.stop_kernels()
    # A theme is saved on the server, where the next test would inherit it.
    settings = jupyter_server.folder.parent / "settings"
    for saved in settings.rglob("themes.jupyterlab-settings"):
        saved.unlink()


@pytest.fixture
def axe():
    """A function from a locator to the accessibility violations inside it."""
    if not pages.AXE.exists():
        unavailable("axe-core is not installed: run `npm ci`")
    return pages.accessibility_violations
