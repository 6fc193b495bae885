"""Each page, from the server and as the static site, once in Firefox and in WebKit, Safari's engine.

Playwright drives only its own builds of these and not Debian's, so here Selenium does the clicking.
`.ci/run` installs the browsers.
"""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager

import pytest
from selenium import webdriver
from selenium.common.exceptions import NoSuchElementException, StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import (
    element_to_be_clickable,
    presence_of_element_located,
)
from selenium.webdriver.support.ui import Select, WebDriverWait
from web.driving import hosting
from web.test_pages import REAL

from wagerlab.betting.links import Link


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"This needs {names[0]} on PATH. .ci/run shows how to install it."
    return found


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("ui.prefersReducedMotion", 1)
    options.set_preference("network.dns.disabled", True)  # so that it can reach nothing but the app
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as browser:
        yield browser


@contextmanager
def webkit():
    driver, screen = program("WebKitWebDriver"), [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with ExitStack() as stack:
        display = stack.enter_context(subprocess.Popen(screen, stdout=subprocess.PIPE, text=True))
        stack.callback(display.terminate)
        environment = {**os.environ, "DISPLAY": f":{display.stdout.readline().strip()}"}
        service = webdriver.WebKitGTKService(driver, env=environment)
        yield stack.enter_context(webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service))


class Page:
    """Finds things by CSS selector, waiting for them."""

    def __init__(self, browser):
        self.browser = browser
        not_yet = (NoSuchElementException, StaleElementReferenceException)
        self.wait = WebDriverWait(browser, 180, 0.05, not_yet)

    def find(self, selector, hidden=False):
        is_there = presence_of_element_located if hidden else element_to_be_clickable
        return self.wait.until(is_there((By.CSS_SELECTOR, selector)), selector)

    def enter(self, selector, text):
        self.find(selector).clear()  # as the drivers differ in where they put the caret
        self.find(selector).send_keys(text, Keys.ENTER)

    def shows(self, selector, text):
        self.wait.until(lambda browser: text in browser.find_element(By.CSS_SELECTOR, selector).text, text)


@pytest.fixture(params=["server", "static"])
def home(request):
    if request.param == "server":
        yield request.getfixturevalue("address")
    else:
        with hosting(request.getfixturevalue("site")) as address:
            yield address


@pytest.mark.filterwarnings("ignore::DeprecationWarning:selenium")
@pytest.mark.parametrize("start", [firefox, webkit])
def test_each_page_works(start, home):
    with start() as browser:
        page = Page(browser)
        browser.set_window_size(1280, 1000)
        browser.get(home)
        page.shows("#headline-ahead", "72.63%")
        Select(page.find("#field-when_short")).select_by_value("all-in")
        page.shows("[data-figure=goal]", "79.60%")
        page.find("#pin").click()
        browser.refresh()
        page.shows("#pins", "79.60%")
        page.find("#system-file", hidden=True).send_keys(str(REAL / "slow_new_high.toml"))
        page.shows("#method", "Simulated")
        page.enter("#field-bankroll", "20000")
        page.enter("#field-rounds", "2000")
        page.shows("#method", "sessions so far")
        page.enter("#field-rounds", "2")  # which replaces that work
        page.shows("#method", "Exact")

        browser.get(home + Link({"bets": {"pass": 5}}, {"rounds": "1"}, "craps-table").fragment())
        page.find('[data-bet="field"]').click()
        page.shows('[data-chip="field"]', "1")
        page.find("#watch-toggle").click()
        page.shows("#watch-next", "5 on pass and 1 on field")
        page.find('li[data-pocket="4"]').click()
        page.shows("#watch-roll-out", "5 on pass (4)")

        browser.get(f"{home}roulette.html?seed=1")
        ActionChains(browser).click(page.find('.felt [data-bet="17"] rect')).perform()
        page.shows("#stake", "1")
        ActionChains(browser).double_click(page.find("[data-do=double]")).perform()
        page.find("[data-do=spin]").click()
        page.shows("#result", "17 black. You win 70.")

        browser.get(f"{home}cards.html?seed=7")
        page.find("#cards").clear()
        page.find("#cards").send_keys("1", Keys.ENTER)
        page.find("#higher").click()
        page.find("#ask-review").click()
        page.shows("#review", "higher 10")
