"""The host's controls, which both card games share."""

from playwright.sync_api import expect

from tests.accounts.factories import UserFactory
from tests.browser.sizes import PHONE
from tests.tabletop.factories import waiting_table


def test_a_host_sets_a_table_up_covers_for_a_guest_and_calls_time(screen):
    user = UserFactory(name="Sample Ada")
    table = waiting_table(user, slug="wars")
    host, guest = screen(user), screen(size=PHONE)
    for page in (host, guest):
        page.goto(table.get_absolute_url())

    guest.get_by_label("Your nickname").fill("Pip")
    host.get_by_role("button", name="Add a bot").click()
    expect(guest.locator("#seat-list")).to_contain_text("Snag (bot)")
    expect(guest.get_by_label("Your nickname")).to_have_value("Pip")
    guest.get_by_role("button", name="Sit down").click()
    truce = host.get_by_role("switch", name="First-turn truce")
    truce.click()
    expect(truce).to_be_checked()
    expect(host.locator("#seat-list")).to_contain_text("Pip")
    host.get_by_role("button", name="Deal the cards").click()

    host.get_by_text("Players and table controls").click()
    pips_row = host.locator("#players li", has_text="Pip")
    pips_row.get_by_role("button", name="Hand to a bot").click()
    guest.locator("#banner").get_by_role("button", name="Take my seat back").click()
    expect(pips_row.get_by_role("button", name="Hand to a bot")).to_be_visible()

    host.once("dialog", lambda dialog: dialog.accept())
    host.get_by_role("button", name="Call time").click()
    expect(guest.get_by_role("button", name="Rematch")).to_be_visible()
