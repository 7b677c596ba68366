import os
import shutil
from contextlib import ExitStack
from functools import cache, partial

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


@pytest.fixture(scope="session")
def browser_with(chromium):
    """Gives the Chromium that has these flags, and starts it the first time.

    With none it is the headless shell, if that is installed. It builds no window for a page, but it cannot
    keep a camera's ID through a reload.
    """
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright, ExitStack() as browsers:

        @cache
        def browser_with(*flags):
            program = chromium if flags else shutil.which("chromium-headless-shell") or chromium
            browser = playwright.chromium.launch(executable_path=program, args=[*QUIET, *flags])
            return browsers.enter_context(browser)

        yield browser_with


@pytest.fixture
def launch(browser_with):
    """Takes Chromium's flags, and gives a function that opens a page as a new device. No page may throw."""
    errors = []
    with ExitStack() as devices:

        def device(flags, url, **options):
            page = devices.enter_context(browser_with(*flags).new_context(**options)).new_page()
            page.set_default_timeout(PATIENCE_MS)
            page.on("pageerror", lambda error: errors.append(error))
            page.goto(url)
            return page

        yield lambda *flags: partial(device, flags)
    assert errors == []
