import os

import httpx
import pytest
from playwright.sync_api import expect
from web.driving import NO_BROWSER, chromium, find_chromium, serving

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def address():
    with serving() as (url, _):
        yield url


@pytest.fixture
def api(address):
    with httpx.Client(base_url=f"{address}api/", timeout=60, trust_env=False) as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)
    with chromium() as launched:
        yield launched


@pytest.fixture
def page(browser, address):
    """A fresh tab, in which no script may fail and nothing may be fetched from elsewhere."""
    size = {"width": 1440, "height": 1000}
    with browser.new_context(base_url=address, viewport=size, reduced_motion="reduce") as context:
        faults = []
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("request", lambda sent: "://127.0.0.1:" in sent.url or faults.append(sent.url))
        yield context.new_page()
    assert faults == []


@pytest.fixture
def bench(page):
    """The workbench, with the figures of its example."""
    page.goto("/")
    expect(page.locator("#headline-ahead")).to_have_text("72.63%")
    return page
