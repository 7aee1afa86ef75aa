"""Pages in headless Chromium. Every test that opens one also shows that it asks for nothing and logs no error."""

import shutil

import pytest
from support.browser import DESKTOP, SPY_ON_TEXTS
from support.pictures import drawn

QUIET = "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update"


@pytest.fixture(scope="module")
def browser():
    """Not for the session, since Playwright holds an event loop that the screens' tests would meet."""
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or pytest.skip("Chromium is not installed")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=[*QUIET.split(), "--disable-sync"])


@pytest.fixture
def open_page(browser, tmp_path):
    file, pages, requests, complaints = tmp_path / "page.html", [], [], []

    def opened(*words, stdin=None, on=DESKTOP, address=""):
        file.write_bytes(drawn(*words, kind="html", stdin=stdin))
        page = browser.new_page(offline=True, **on)
        pages.append(page)
        page.set_default_timeout(20_000)
        page.add_init_script(SPY_ON_TEXTS)
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(error))
        page.on("dialog", lambda dialog: complaints.append(dialog))
        page.goto(file.as_uri() + address)
        page.wait_for_selector("body.ready")
        return page

    yield opened
    for page in pages:
        page.close()
    assert all(url.startswith(tmp_path.as_uri()) and url.endswith(".html") for url in requests) and complaints == []
