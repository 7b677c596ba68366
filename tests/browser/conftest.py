import os
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE_MS = (
    int(os.environ.get("TABLESIDE_TEST_PATIENCE_S", 120)) * 1000
)  # Only a busy machine ever waits this long.
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--no-proxy-server",
]


@pytest.fixture
def launch(chromium):
    """Start Chromium, and give a function that opens a page as a device of its own. No page may throw."""
    errors = []
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright, ExitStack() as browsers:

        def launch(*flags):
            browser = playwright.chromium.launch(executable_path=chromium, args=[*QUIET, *flags])
            browsers.enter_context(browser)

            def device(url, **options):
                page = browser.new_page(**options)
                page.set_default_timeout(PATIENCE_MS)
                page.on("pageerror", lambda error: errors.append(error))
                page.goto(url)
                return page

            return device

        yield launch
    assert errors == []
