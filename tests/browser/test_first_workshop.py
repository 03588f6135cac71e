"""From an empty site to a new skill used in the second battle, all through the pages."""

import re

from django.urls import reverse
from playwright.sync_api import expect

from accounts.first_admin import setup_path
from tests.accounts.factories import PASSWORD
from tests.browser.sizes import PHONE
from workshops.models import Workshop


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=isinstance(name, str)).first.click()


def make_account(page, name):
    page.get_by_label("Your name").fill(name)
    page.locator("[name=email]").first.fill(f"{name.split()[-1].lower()}@example.org")
    page.locator("[name=password]").first.fill(PASSWORD)
    page.keyboard.press("Enter")


def start_against(console, foe):
    console.get_by_text("More", exact=True).click()
    follow(console, "Battles")
    follow(console, "Set up a battle")
    console.get_by_text("Change the foes").click()
    console.get_by_label("Encounter").select_option(label="Pick foes by hand")
    console.get_by_label(foe).fill("1")
    press(console, "Start the battle")
    expect(console.locator("#whose-turn")).to_be_visible()


def test_an_empty_site_reaches_a_new_skill_in_the_second_battle(
    screen, starter_content, forecasts_in_a_thread
):
    console = screen()
    console.on("dialog", lambda question: question.accept())
    console.goto(setup_path())
    make_account(console, "Sample Guide")
    expect(console.get_by_label("Name")).to_be_focused()
    console.get_by_label("Name").fill("Sample workshop")
    press(console, "Create the workshop")
    follow(console, "Sessions")
    press(console, re.compile("^Open"))
    workshop = Workshop.objects.get()

    phones = {}
    for name, kind in [("Sample Ada", "Rogue"), ("Sample Ben", "Barbarian")]:
        phone = phones[kind] = screen(size=PHONE)
        phone.goto(reverse("join"))
        phone.get_by_label("Workshop code").fill(workshop.code)
        press(phone, "Continue")
        make_account(phone, name)
        press(phone, f"Choose {kind}")
    rogue, barbarian = phones.values()

    follow(rogue, "Topics")
    follow(rogue, re.compile("Scaffolding"))
    follow(rogue, re.compile("Watch"))
    rogue.get_by_label("Your reflection").fill("The first level teaches by letting you try.")
    press(rogue, "Hand in")
    expect(rogue.get_by_text("reached level 21")).to_be_visible()
    for phone in phones.values():
        follow(phone, "Battle")

    start_against(console, "Straw Dummy")
    expect(console.get_by_role("radio")).to_have_count(1)
    while console.locator("#turn").is_visible():
        step = console.locator("#seen").input_value()
        console.keyboard.press("1")
        expect(console.locator("#seen")).not_to_have_value(step)
    press(console, "Close the battle and pay")
    expect(console.get_by_text("New: Frost Arrow")).to_be_visible()
    expect(rogue.get_by_text("New: Frost Arrow")).to_be_visible()
    # The Barbarian only attended, so it is the crystal of choice that opens his skill.
    press(barbarian, "Attack")
    expect(barbarian.get_by_role("heading", name="Shield Bash")).to_be_visible()
    follow(barbarian, "Battle")

    start_against(console, "Bridge Troll")
    for phone, skill in [(rogue, "Frost Arrow"), (barbarian, "Shield Bash")]:
        while "Troll" in console.locator("#whose-turn").inner_text():
            step = console.locator("#seen").input_value()
            console.keyboard.press("e")
            expect(console.locator("#seen")).not_to_have_value(step)
        phone.get_by_role("radio", name=skill).check()
        press(phone, "Bridge Troll")
        expect(console.locator("#log")).to_contain_text(f"uses {skill} on Bridge Troll")
        expect(phone.locator("#me")).to_contain_text("2 uses")
