"""Goblin Rush as people play it: a host on a laptop, a guest on a phone, and a projector."""

import random

from django.urls import reverse
from playwright.sync_api import expect

from goblin_rush.bots.simple import easy
from goblin_rush.rules import ENGINE
from tabletop.dice import RandomDice
from tabletop.models import Step, Table
from tabletop.tables import play
from tests.accounts.factories import UserFactory
from tests.browser.card_tables import button_for, present_state, sit_down
from tests.browser.looks import inspect
from tests.browser.sizes import PHONE, PROJECTOR
from tests.goblin_rush.positions import position
from tests.tabletop.factories import dealt_table


def lay_out(table, state):
    Step.objects.filter(game=table.game).update(state=ENGINE.dump_state(state))
    Table.objects.filter(pk=table.pk).update(decider=state.seat)


def click_move(page, number, move):
    hand = page.locator(f"#hand-{number}")
    if move.args:
        hand.locator(f'[data-open="plays-{move.args[0]}"]').first.click()
    button = hand.locator(button_for(move))
    if not button.is_visible() and move.args:
        hand.locator("dialog[open] details").filter(has=page.locator(f'[value^="{move.kind}"]')).click()
    button.click()
    expect(hand).to_have_count(0)


def test_a_whole_game_between_a_host_and_a_guest(screen, host, monkeypatch):
    monkeypatch.setattr(play, "RandomDice", lambda: RandomDice(4))
    laptop, phone, wall = screen(host), screen(size=PHONE), screen(size=PROJECTOR)
    laptop.goto(reverse("games"))
    laptop.get_by_role("region", name="Goblin Rush").get_by_role("button", name="Open a table").click()
    code = laptop.locator(".code").inner_text()
    wall.goto(laptop.get_by_role("link", name="Projector").get_attribute("href"))
    inspect(wall, "rush-projector-waiting", [PROJECTOR])

    phone.goto(reverse("games"))
    phone.get_by_label("Have a table code?").fill(code.lower())
    phone.get_by_role("button", name="Go to the table").click()
    sit_down(phone, laptop)
    inspect(laptop, "rush-waiting-host")
    laptop.get_by_role("button", name="Deal the cards").click()
    expect(phone.get_by_role("region", name="Your hand").get_by_role("listitem")).to_have_count(4)

    pages, chance = [laptop, phone], random.Random(1)
    for page in pages:
        page.on("dialog", lambda dialog: dialog.accept())
    number, state = present_state()
    while state.outcome is None:
        phone.evaluate("scrollTo(0, document.body.scrollHeight)")
        click_move(
            pages[state.seat], number, easy(ENGINE.view(state, state.seat), ENGINE.choices(state), chance)
        )
        number, state = present_state()
        if number == 5:
            phone.reload()

    winner, name = pages[state.outcome.winner], ["Sample Ada", "Pip <b>"][state.outcome.winner]
    expect(winner.locator("#result")).to_contain_text("You won!")
    expect(phone.locator("#result")).to_be_in_viewport()
    expect(wall.locator("#result")).to_contain_text(f"{name} won")
    expect(wall.get_by_role("region", name="Your hand")).to_have_count(0)
    inspect(winner, "rush-won")
    inspect(wall, "rush-projector-over", [PROJECTOR])

    phone.get_by_role("button", name="Rematch").click()
    laptop.get_by_role("link", name="Join the rematch").click()
    for page in (laptop, phone, wall):
        expect(page.locator(".rush-last")).to_contain_text("the first turn")


def test_a_bot_answers_and_the_game_survives_a_restart(screen, server, host):
    screen.expected += ["ERR_CONNECTION_REFUSED", "ERR_INCOMPLETE_CHUNKED_ENCODING", "ERR_CONNECTION_RESET"]
    page = screen(host, PHONE)
    page.goto(reverse("games"))
    page.get_by_role("region", name="Goblin Rush").get_by_role("button", name="Play the strong bot").click()
    expect(page.locator("#banner")).to_contain_text("Your turn")
    hand = page.get_by_role("region", name="Your hand").get_by_role("list").inner_text()

    server.stop()
    server.start()
    page.reload()
    assert page.get_by_role("region", name="Your hand").get_by_role("list").inner_text() == hand
    number, state = present_state()
    click_move(page, number, ENGINE.choices(state)[0].move())
    expect(page.locator(f"#log-{number + 2}")).to_contain_text("Snag (bot)")
    expect(page.locator("#announcer")).to_contain_text("Your turn")


def test_a_crowded_table_fits_and_can_be_played_by_keyboard(screen, host):
    table = dealt_table(host, UserFactory(name="Sample Maria-Aleksandra Wolfeschlegelsteinhausenberger"))
    state = position(
        "Trader, Spear-thrower, Digger, King",
        "First Goblin, Runt, Drummer",
        "General",
        "Brute, Bomber, Cook",
        "Spy, Digger, Spear-thrower, Piper",
        "Warden",
        discards="Jester, Archer, Captain, Archer",
    )
    state.sides[1].seen, state.sides[0].fresh = state.sides[1].hand[:2], state.sides[0].hand[:1]
    lay_out(table, state)
    page, wall = screen(host), screen(size=PROJECTOR)
    wall.goto(reverse("table_projector", args=[table.key]))
    inspect(wall, "rush-projector", [PROJECTOR])
    page.goto(table.get_absolute_url())
    inspect(page, "rush-crowded")

    page.keyboard.press("3")
    plays = page.get_by_role("dialog", name="Spear-thrower")
    expect(plays.get_by_role("button", name="Place it")).to_contain_text("Your power 14 → 20")
    inspect(page, "rush-plays")
    plays.get_by_role("button", name="Fight: Rival’s Piper").press("Enter")
    expect(page.locator("#log-1")).to_contain_text("You sent the Spear-thrower to fight")
    expect(page.locator("#banner")).to_be_focused()
