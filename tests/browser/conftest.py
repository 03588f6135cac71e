"""A real server and a real browser.

    def test_something(screen, cast):
        phone = screen(cast.participant.user, PHONE)      # a signed-in Playwright page
        phone.goto(reverse("home"))

A test fails if any of its screens logs an error or loads from another site.
"""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.conf import settings
from django.test import Client
from playwright.sync_api import expect, sync_playwright

from goblin_rush import starter as rush_starter
from goblin_wars import starter as wars_starter
from tabletop.background import FORECASTS
from tests.accounts.factories import UserFactory
from tests.browser.sizes import LAPTOP

# The headless shell draws pages alike, but builds no window and toolbar for each screen.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
USUAL_PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
PATIENCE_MS = 30_000


@pytest.fixture(scope="session")
def browser():
    places = (*map(shutil.which, NAMES), *USUAL_PLACES)
    program = next((place for place in places if place and Path(place).exists()), None)
    if program is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("The browser tests did not run: there is no Chromium or Chrome on PATH.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])


class Screens:
    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        self.contexts, self.faults = [], []
        # Parts of messages that a test brings about on purpose, such as "ERR_INTERNET_DISCONNECTED".
        self.expected = ["status of 409", "status of 422"]

    def __call__(self, user=None, size=LAPTOP, theme="light"):
        context = self.browser.new_context(
            base_url=self.server.url, viewport=size, color_scheme=theme, reduced_motion="reduce"
        )
        context.set_default_timeout(PATIENCE_MS)
        self.contexts.append(context)
        if user:
            client = Client()
            client.force_login(user)
            name = settings.SESSION_COOKIE_NAME
            context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": self.server.url}])
        context.on("console", lambda message: message.type == "error" and self.faults.append(message.text))
        context.on("weberror", lambda error: self.faults.append(str(error.error)))
        context.on("request", self.check_origin)
        return context.new_page()

    def check_origin(self, request):
        if not request.is_navigation_request() and not request.url.startswith((self.server.url, "data:")):
            self.faults.append(f"loaded from another site: {request.url}")


@pytest.fixture
def screen(browser, server):
    screens = Screens(browser, server)
    yield screens
    faults = [fault for fault in screens.faults if not any(part in fault for part in screens.expected)]
    for context in screens.contexts:
        context.close()
    assert faults == []


@pytest.fixture
def host(transactional_db):
    """Someone to open a card table, on a site that has both decks."""
    rush_starter.install()
    wars_starter.install()
    return UserFactory(name="Sample Ada")


@pytest.fixture
def forecasts_in_a_thread(monkeypatch):
    """A process of low priority would starve on a busy test machine."""
    with ThreadPoolExecutor(1) as pool:
        monkeypatch.setattr(FORECASTS, "submit", pool.submit)
        yield
