"""A console, a projector and two phones play one battle."""

import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from battles.models import Battle
from battles.play.projectors import projector_of
from crystals.amounts import Amounts
from crystals.ledger import pay, totals
from tests.battles.playing import give_heroes, start, state_of
from tests.browser.looks import inspect
from tests.browser.sizes import LAPTOP, PHONE, PROJECTOR
from tests.characters.factories import CharacterFactory, FoeFactory
from tests.workshops.factories import MembershipFactory


def press(page, name):
    page.get_by_role("button", name=name).click()


def tap(phone, face):
    phone.get_by_role("button", name=str(face), exact=True).click()


def type_die(console, whose, face):
    expect(console.get_by_label(f"Roll a d20 for {whose}")).to_be_focused()
    console.keyboard.type(f"{face}\n")


def spoken(page):
    return page.locator("#announcer")


@pytest.mark.postgres_too
def test_a_room_plays_a_battle_with_both_kinds_of_dice_and_a_reconnection(screen, server, cast):
    screen.expected += ["ERR_INTERNET_DISCONNECTED", "ERR_CONNECTION", "ERR_INCOMPLETE", "ERR_EMPTY_RESPONSE"]
    give_heroes(cast)
    FoeFactory(name="Troll", speed=0, health=90)
    console, wall = screen(cast.facilitator.user), screen(size=PROJECTOR)
    ash, birch = screen(cast.participant.user, PHONE), screen(cast.classmate.user, PHONE)
    wall.goto(projector_of(cast.workshop).get_absolute_url())
    expect(wall.get_by_text(cast.workshop.code)).to_be_visible()
    for phone in (ash, birch):
        phone.goto(reverse("battle_now", args=[cast.workshop.pk]))

    console.goto(reverse("battle_setup", args=[cast.workshop.pk]))
    console.get_by_label("Troll").fill("1")
    # Whatever the forecast says.
    console.on("dialog", lambda question: question.accept())
    press(console, "Start the battle")

    # The site rolls. Every screen comes to the battle by itself, and sees the same blow.
    expect(ash.get_by_role("heading", name="Your turn!")).to_be_visible()
    expect(birch.locator("#next")).to_have_text("You are next.")
    press(ash, re.compile("Troll about 4 damage"))
    for page in (console, wall, ash, birch):
        expect(page.locator(".exchange-title, .sum-title")).to_have_text("Ash attacks Troll")
    damage = 90 - state_of(Battle.objects.get()).fighters[2].health
    expect(wall.locator(".sum-verdict b")).to_have_text(f"{damage} damage")
    expect(spoken(birch)).to_contain_text(re.compile(f"Ash attacks Troll: .* {damage} damage"))
    expect(spoken(birch)).to_contain_text("Your turn.")

    # Real dice: each is asked of its owner, and a bad one is refused.
    console.keyboard.press("d")
    expect(console.get_by_role("button", name="Real dice")).to_have_attribute("aria-pressed", "true")
    press(birch, "Troll")
    expect(wall.get_by_text("Birch’s attack")).to_be_visible()
    tap(birch, 14)
    type_die(console, "Troll’s defense", 21)
    expect(console.locator("#toast")).to_contain_text("from 1 to 20")
    type_die(console, "Troll’s defense", 6)
    expect(console.locator("#log")).to_contain_text("Birch attacks Troll: 14 + 5 against 6 + 5: 8 damage.")
    expect(console.locator("#log")).to_contain_text(
        "Typed in: 14 for Birch’s attack and 6 for Troll’s defense."
    )

    # Birch's phone loses its network and says so, while the Troll attacks and Ash defends.
    birch.context.set_offline(True)
    expect(birch.get_by_text("Offline.")).to_be_visible()
    console.keyboard.press("Enter")
    type_die(console, "Troll’s attack", 17)
    expect(ash.get_by_role("heading", name="Roll your defense")).to_be_visible()
    tap(ash, 7)
    expect(ash.locator("#me")).to_contain_text("30/40")
    expect(birch.locator(".exchange-title")).to_have_text("Birch attacks Troll")
    birch.context.set_offline(False)
    expect(birch.locator(".exchange-title")).to_have_text("Troll attacks Ash")
    expect(birch.get_by_text("Offline.")).to_be_hidden()

    # The server restarts, and the battle goes on from where it was.
    server.stop()
    expect(wall.get_by_text("Offline.")).to_be_visible()
    server.start()
    expect(wall.get_by_text("Offline.")).to_be_hidden()

    # By keyboard alone, the facilitator weakens the Troll and strikes the last blow for Ash.
    console.locator("#place-2 button").press("Enter")
    expect(console.get_by_label("Health (of 90)")).to_be_focused()
    inspect(console, "battle-fighter-sheet", [LAPTOP])
    console.keyboard.type("1\n")
    expect(console.locator("#sheet")).to_be_hidden()
    console.keyboard.press("d")
    expect(console.get_by_role("button", name="Real dice")).to_have_attribute("aria-pressed", "false")
    console.keyboard.press("1")
    expect(wall.locator("#result")).to_have_text("Victory!")
    console.get_by_role("button", name="Close the battle and pay").press("Enter")

    for page in (console, wall, ash, birch):
        expect(page.locator(".gain-level").first).to_contain_text(re.compile("Level 20 .*24"))
    assert list(totals([cast.participant, cast.classmate]).values()) == [Amounts(1, 1, 1, 1, 1)] * 2


@pytest.mark.parametrize("heroes", [4, 13])
def test_fourteen_combatants_fit_a_laptop_and_a_projector(screen, cast, heroes):
    party = MembershipFactory.create_batch(heroes, workshop=cast.workshop)
    for member in party:
        CharacterFactory(membership=member)
        pay(member, Amounts(speed=25), "Work", "work")
    foe = FoeFactory(name="Goblin Shieldbearer", speed=0 if heroes == 4 else 40)
    battle = start(cast, party, [(foe, 14 - heroes)], session=cast.session)
    # What is left of a laptop's screen under a browser's own bars.
    console = screen(cast.facilitator.user, LAPTOP | {"height": 660})
    console.goto(battle.get_absolute_url())
    wall = screen(size=PROJECTOR)
    wall.goto(battle.projector.get_absolute_url())
    for page, selector, count in [
        (console, "#order li", 14),
        (console, ".target:visible", max(heroes, 14 - heroes)),
        (wall, ".arena-side li", 14),
    ]:
        expect(page.locator(selector)).to_have_count(count)
        for each in page.locator(selector).all():
            expect(each).to_be_in_viewport(ratio=0.99)


def test_an_update_keeps_a_half_made_choice_and_a_double_click_acts_once(screen, cast):
    give_heroes(cast)
    skill = cast.participant.character.character_class.active_skill
    skill.targets = 2
    skill.save()
    battle = start(cast, foes=[(FoeFactory(name="Rat", speed=0), 3)], skills_unlocked=True)
    console, ash = screen(cast.facilitator.user), screen(cast.participant.user, PHONE)
    for page in (console, ash):
        page.goto(battle.get_absolute_url())
    ash.get_by_role("radio", name=skill.name).check()
    ash.get_by_role("checkbox", name="Rat 3").check()
    console.keyboard.press("b")
    press(console, "Grant a rest")
    expect(ash.locator("#seen")).to_have_value("1")
    expect(ash.get_by_role("checkbox", name="Rat 3")).to_be_checked()
    ash.get_by_role("checkbox", name="Rat 1").check()
    press(ash, f"Use {skill.name}")
    expect(console.locator("#log")).to_contain_text(f"Ash uses {skill.name} on Rat 1 and Rat 3")

    # The second half of a slow double click lands on the next fighter's choices.
    console.locator(".target:visible").first.click()
    expect(console.locator("#seen")).to_have_value("3")
    console.locator(".target:visible").first.dispatch_event("click", {"detail": 2})
    console.keyboard.press("u")
    expect(console.locator("#whose-turn")).to_contain_text("Birch’s turn")
    assert state_of(battle).exchanges == 1


def test_a_practice_is_fought_to_its_end_against_foes_that_play_themselves(screen, cast, monkeypatch):
    monkeypatch.setattr("battles.play.timing.FOE_SECONDS", 0)
    give_heroes(cast)
    phone = screen(cast.participant.user, PHONE)
    phone.goto(reverse("practice", args=[cast.workshop.pk]))
    press(phone, "Start practising")
    expect(phone.locator("#coach")).to_contain_text("fastest first")
    again = phone.get_by_role("button", name="Practise again")
    while not again.is_visible():
        step = phone.locator("#seen").input_value()
        phone.locator(".aim:visible").first.click()
        expect(phone.locator("#seen")).not_to_have_value(step)
        expect(phone.locator(".call").or_(again)).to_be_visible()
        expect(phone.locator("#coach")).to_contain_text("Ash rolled")
    again.click()
    expect(phone.locator("#coach")).to_contain_text("fastest first")
