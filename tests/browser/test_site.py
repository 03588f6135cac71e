from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.looks import inspect


def test_one_key_shortcuts_can_be_switched_off(screen):
    page = screen()
    page.goto(reverse("help", args=["participants"]))
    give_key = "document.querySelector('[data-switch-theme]').dataset.key = 't'"
    page.evaluate(give_key)
    page.keyboard.press("t")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.get_by_label("one-key shortcuts").uncheck()
    page.reload()
    page.evaluate(give_key)
    page.keyboard.press("t")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_the_error_page_is_accessible(screen):
    screen.expected.append("status of 404")
    page = screen()
    assert page.goto("/no/such/page/").status == 404
    inspect(page, "not-found")
