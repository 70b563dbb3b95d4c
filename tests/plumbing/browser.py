import os
import re
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.plumbing import HOST, PASSWORD

LAPTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
LAUNCH_OPTIONS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    # No test looks at pixels, so none are kept. Pages are still laid out, animated and hit by taps.
    "--force-gpu-mem-available-mb=1",
    "--log-level=3",  # Or it warns of that for each frame.
    "--disable-site-isolation-trials",  # A page keeps its process, and its compiled scripts.
    "--js-flags=--max-opt=1",  # No page lives long enough to repay the optimising compilers.
]


class Screens:
    """Opens pages that share no cookies, and gathers their errors and CSP violations."""

    def __init__(self, browser):
        self.browser = browser
        self.errors = []
        # A busy machine outlasts a stream's first, brief try. The page then tries again.
        self.expected = ["htmx:sse:error: signal is aborted"]

    def laptop(self, **options):
        return self._open(LAPTOP | options)

    def phone(self, **options):
        return self._open(PHONE | options)

    def allow(self, pattern):
        """Expects console errors that match, such as `net::ERR_` while the server restarts."""
        self.expected.append(pattern)

    def unexpected(self):
        return [e for e in self.errors if not any(re.search(p, e) for p in self.expected)]

    def _open(self, options):
        context = self.browser.new_context(**options)
        context.set_default_timeout(15_000)
        context.on("console", self._hear)
        context.on("weberror", lambda problem: self.errors.append(str(problem.error)))
        return context.new_page()

    def _hear(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} ({message.location['url']})")


@pytest.fixture(scope="session")
def chromium():
    # The headless shell has no windows of its own to draw, and takes half the time.
    usual = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    names = [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else usual
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        pytest.skip("Install Chromium (apt install chromium-headless-shell), or set CHROMIUM.")
    return found


@pytest.fixture(scope="module")
def browser(chromium):
    # Not one for the whole run: while Playwright's event loop runs, Django refuses to query.
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=LAUNCH_OPTIONS)
        yield launched
        launched.close()


@pytest.fixture
def screens(browser):
    screens = Screens(browser)
    yield screens
    for context in browser.contexts:
        context.close()
    assert screens.unexpected() == []


@pytest.fixture
def laptop(screens):
    return screens.laptop()


@pytest.fixture
def phone(screens):
    return screens.phone()


def become_owner(page, site):
    """Follows the link of the first start, and ends on the front page."""
    page.goto(site.owner_link)
    page.get_by_label("Your name").fill("Gwen")
    page.get_by_label("Username").fill("gwen")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    page.get_by_role("button", name="Make my account").click()
    page.wait_for_url(f"{site.url}/")


def create_campaign(page, system, name="The Long Road"):
    """From the front page. Returns the players' invitation link, and ends on the People page."""
    page.get_by_role("link", name="New campaign").click()
    page.get_by_label("Campaign name").fill(name)
    page.locator(f"[name=system][value={system}]").check()
    page.get_by_role("button", name="Create campaign").click()
    page.get_by_role("navigation").get_by_role("link", name="People").click()
    return page.get_by_label("Players’ invitation link").input_value()


def join(page, link, name):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Join").click()
    page.wait_for_url("**/c/**")
