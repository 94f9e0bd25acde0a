import shutil

import pytest
from playwright.sync_api import Error, sync_playwright


@pytest.fixture(scope="session")
def browser():
    on_path = shutil.which("chromium") or shutil.which("chromium-browser")
    ways = [{"executable_path": on_path}] if on_path else [{"channel": "chrome"}, {"channel": "msedge"}, {}]
    with sync_playwright() as playwright:
        for way in ways:
            try:
                launched = playwright.chromium.launch(**way)
            except Error:
                continue
            yield launched
            launched.close()
            return
    pytest.skip("Install Chromium, Chrome or Edge to run the browser tests.")


@pytest.fixture
def new_page(browser):
    """Each page is another person's browser. An uncaught error in any of them fails the test."""
    contexts, errors = [], []

    def make(**options):
        contexts.append(
            browser.new_context(**{"viewport": {"width": 1366, "height": 768}, "locale": "en-GB"} | options)
        )
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        return page

    yield make
    for context in contexts:
        context.close()
    assert errors == []
