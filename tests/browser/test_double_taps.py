"""No new button takes a tap that was meant for the old one, in any of the three games."""

from playwright.sync_api import expect

from tests.accounts.factories import UserFactory
from tests.battles.playing import give_heroes, start
from tests.browser.sizes import PHONE
from tests.characters.factories import FoeFactory
from tests.goblin_wars.stored import six_warlords, table_at
from tests.tabletop.factories import dealt_table


def stop_the_clock(page):
    """So that the next tap comes at once, however slow the machine is."""
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 3)


def middle_of(button):
    expect(button).to_be_in_viewport()
    box = button.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def button_that_takes_a_tap(page, spot):
    page.evaluate(
        "addEventListener('click', (e) => { window.taken = e.target.closest('button')?.innerText }, true)"
    )
    page.mouse.click(*spot)
    return page.evaluate("window.taken")


def test_a_second_tap_on_turn_a_card_lands_on_nothing_but_a_key_is_not_held_up(screen, host):
    # On a short phone the buttons stay at the foot of the screen, so one takes the other's very place.
    page = screen(host, PHONE | {"height": 600})
    page.clock.install()
    page.goto(table_at(host, six_warlords()).get_absolute_url())
    spot = middle_of(page.get_by_role("button", name="Turn a card"))
    stop_the_clock(page)
    page.mouse.click(*spot)
    nobody = page.get_by_role("button", name="Recruit nobody")
    expect(nobody).to_be_visible()
    box = nobody.bounding_box()
    assert 0 < spot[0] - box["x"] < box["width"] and 0 < spot[1] - box["y"] < box["height"]
    assert button_that_takes_a_tap(page, spot) is None
    nobody.press("Enter")
    expect(page.get_by_role("button", name="End turn")).to_be_visible()
    page.clock.resume()
    page.get_by_role("button", name="End turn").click()
    expect(page.locator("#banner")).to_contain_text("Waiting for Ben")


def test_a_second_tap_on_a_card_does_not_play_it_from_the_sheet_that_opens(screen, host):
    table = dealt_table(host, UserFactory())
    page = screen(table.deciding_seat.user, PHONE)
    page.clock.install()
    page.goto(table.get_absolute_url())
    card = page.locator(".rush-hand .card-pick")
    card.click()
    spot = middle_of(page.locator("dialog[open] .rush-play"))
    page.keyboard.press("Escape")
    # The card is put where the sheet's button will be, as it is on many phones.
    card.evaluate(
        "(card, [x, y]) => card.style = `position: fixed; left: ${x - 20}px; top: ${y - 20}px`", spot
    )
    stop_the_clock(page)
    page.mouse.click(*spot)
    expect(page.locator("dialog[open]")).to_be_visible()
    assert button_that_takes_a_tap(page, spot) is None


def test_the_console_does_not_play_the_next_hero_with_a_tap_meant_for_the_last(screen, cast):
    give_heroes(cast)
    battle = start(cast, foes=[(FoeFactory(name="Troll", speed=0, health=90), 1)], session=cast.session)
    console, phone = screen(cast.facilitator.user), screen(cast.participant.user, PHONE)
    console.clock.install()
    for page in (console, phone):
        page.goto(battle.get_absolute_url())
    target = console.locator(".target:visible")
    middle_of(target)
    stop_the_clock(console)
    phone.get_by_role("button", name="Troll").click()
    expect(console.locator("#whose-turn")).to_contain_text("Birch")
    expect(target).to_have_css("pointer-events", "none")
    expect(console.locator("#dice")).to_have_css("pointer-events", "auto")
    console.keyboard.press("1")
    expect(console.locator("#log")).to_contain_text("Birch attacks Troll")
