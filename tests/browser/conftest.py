import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitor import Visitor

PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}
# The headless shell comes first, because it opens a page in a fraction of the time.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")


@pytest.fixture(scope="package")  # Playwright runs an event loop, which later tests must not find
def browser():
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if not path:
        message = "no browser: put chromium on PATH, or name one in CHROMIUM"
        (pytest.fail if os.environ.get("WUZI_TESTS_NEED_PROGRAMS") else pytest.skip)(message)
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=["--disable-quic", "--disable-gpu"]
        )


@pytest.fixture
def visit(browser):
    """Opens a site in a browser of its own. No page may raise an error or break its policy."""
    visitors = []

    def open_site(site, path="/", phone=False, login=None, **options):
        # Without a graphics card, drawing animations takes much of the tests' time.
        defaults = {"base_url": site.url, "reduced_motion": "reduce"} | (PHONE if phone else {})
        context = browser.new_context(**defaults | options)
        if login:
            token = login.cookies["wuzi_login"]
            context.add_cookies([{"name": "wuzi_login", "value": token, "url": site.url}])
        visitors.append(Visitor(context, phone))
        visitors[-1].page.goto(path)
        return visitors[-1]

    yield open_site
    for visitor in visitors:
        visitor.page.context.close()
    assert [error for visitor in visitors for error in visitor.errors] == []
