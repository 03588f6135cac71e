"""Debian's WebKitGTK, which is Safari's engine. Playwright drives only its own build, so this is Selenium."""

import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.common import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.conftest import PATIENCE_MS
from tests.browser.sizes import PHONE


class Phone:
    """Finds things by their words, and waits for them."""

    def __init__(self, driver):
        self.driver = driver
        passing = [StaleElementReferenceException, ElementClickInterceptedException]
        self.until = WebDriverWait(driver, PATIENCE_MS / 1000, 0.1, passing).until

    def find(self, path, act=lambda element: None):
        def attempt(driver):
            for element in driver.find_elements("xpath", path):
                if element.is_displayed() and element.is_enabled():
                    act(element)
                    return True
            return False

        self.until(attempt, f"nothing like {path} is showing")

    def see(self, words):
        self.until(lambda driver: words in driver.execute_script("return document.body.innerText"), words)

    def fill(self, label, words):
        self.find(f"//*[@id=//label[contains(., '{label}')]/@for]", lambda field: field.send_keys(words))

    def press(self, words):
        def click(button):
            self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", button)
            button.click()

        self.find(f"//button[contains(., '{words}')]", click)


@pytest.fixture
def webkit(tmp_path):
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("The check in WebKit did not run: it needs Debian's webkit2gtk-driver and xvfb.")
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as display:
        try:
            environment = os.environ | {
                "DISPLAY": f":{display.stdout.readline().strip()}",
                "GDK_BACKEND": "x11",
                "HOME": str(tmp_path),
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            }
            with webdriver.WebKitGTK(service=webdriver.WebKitGTKService(env=environment)) as driver:
                driver.set_window_size(PHONE["width"], PHONE["height"])
                yield Phone(driver)
        finally:
            display.terminate()
