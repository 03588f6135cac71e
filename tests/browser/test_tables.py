"""What both card games share: the host's controls, taps and cards."""

from django.urls import reverse
from playwright.sync_api import expect

from tabletop.tables.people import host_is_gone
from tests.accounts.factories import UserFactory
from tests.browser.card_tables import sit_down
from tests.browser.sizes import PHONE
from tests.browser.words import broken_words
from tests.tabletop.factories import reloaded, waiting_table
from tests.tabletop.test_tables import leave_alone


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


def test_closing_a_table_takes_everyone_to_the_lobby(screen, host):
    screen.expected.append("status of 404")
    table = waiting_table(host)
    laptop, phone = screen(host), screen(size=PHONE)
    for page in (laptop, phone):
        page.goto(table.get_absolute_url())
    sit_down(phone, laptop)
    laptop.once("dialog", lambda dialog: dialog.accept())
    laptop.get_by_role("button", name="Close the table").click()
    for page in (laptop, phone):
        expect(page.get_by_role("heading", name="Card games")).to_be_visible()
    expect(phone.get_by_text("The table has been closed.")).to_be_visible()


def test_an_open_page_keeps_telling_the_table_that_its_host_is_there(screen, host):
    table, page = waiting_table(host), screen(host)
    page.clock.install()
    page.goto(table.get_absolute_url())
    leave_alone(table, minutes=10)
    assert host_is_gone(reloaded(table))
    with page.expect_response("**/host-here/"):
        page.clock.fast_forward("00:31")
    assert not host_is_gone(reloaded(table))


def test_no_name_breaks_inside_a_word_on_a_phone(screen, host, cast, starter_content):
    page = screen(cast.participant.user, PHONE)
    page.goto(reverse("class_gallery", args=[cast.workshop.pk]))
    assert broken_words(page) == []
    page = screen(host, PHONE)
    for slug, width in (("wars", "3.06em"), ("rush", "3.75em")):
        page.goto(reverse("deck_print", args=[slug]))
        assert broken_words(page) == []
        page.add_style_tag(
            content=f":root {{ --mini-width: {width} }} .playing-card-text {{ display: none }}"
        )
        page.locator(".playing-card").evaluate_all(
            "cards => cards.forEach(card => card.classList.add('mini'))"
        )
        assert broken_words(page) == []
