import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitors import PATIENCE_MS, Visitor

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--mute-audio",
    "--disable-audio-output",
)


# Playwright keeps an event loop running in this thread, so it must stop before other tests start.
@pytest.fixture(scope="module")
def browser(bundle):
    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
    if not program:
        pytest.skip("no browser: run `sudo apt install chromium`, or set CHROMIUM to one's path")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture
def visit(browser, server):
    """`visit(path, signed_in=True, locale="fr")` opens a browser of its own.

    The test fails on a console error, and on a request to any other site.
    """
    visitors = []

    def open_page(path="/", *, signed_in=False, site=server.url, **context):
        visitors.append(visitor := Visitor(browser, site, **context))
        if signed_in:
            visitor.sign_up()
        if path:
            visitor.open(path)
        return visitor

    yield open_page
    faults = [fault for visitor in visitors for fault in visitor.leave()]
    assert faults == []
