"""Fixtures for browser tests. Without a browser they skip, except in CI, where they fail."""

import os

import pytest
from playwright.sync_api import sync_playwright

from tests.browser import pages, servers
from tests.browser.firefox import find_firefox, firefox_tab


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
        chromium = playwright.chromium.launch(executable_path=path, args=pages.CHROMIUM_FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture(scope="package")
def jupyter_server(browser, tmp_path_factory):
    with servers.jupyter_server(tmp_path_factory.mktemp("jupyter")) as server:
        yield server


@pytest.fixture(scope="package")
def shared_lab(browser, jupyter_server):
    shared = pages.SharedLab(browser, jupyter_server)
    yield shared
    shared.close_page()


@pytest.fixture
def page(browser, request):
    """A page, which is `lab`'s if there is one. Parametrize indirectly to give context options."""
    options = getattr(request, "param", {})
    if "lab" in request.fixturenames:
        with request.getfixturevalue("shared_lab").lend(**options) as lab:
            yield lab.page
    else:
        with pages.offline_page(browser, **pages.DEFAULTS | options) as page:
            yield page


@pytest.fixture
def lab(shared_lab, page):
    """JupyterLab: `page = lab.open("import golfwidget as gw", "gw.Golf()")`."""
    return shared_lab.current


@pytest.fixture
def firefox(tmp_path):
    if find_firefox() is None:
        unavailable("no Firefox: install firefox-esr")
    with firefox_tab(tmp_path) as tab:
        yield tab


@pytest.fixture
def axe():
    """A function from a locator to the accessibility violations inside it."""
    if not pages.AXE.exists():
        unavailable("axe-core is not installed: run `npm ci`")
    return pages.accessibility_violations
