"""Slips at the facilitator's keyboard."""

from django.urls import reverse
from playwright.sync_api import expect

from battles.models import Battle
from characters.models import CharacterClass
from runner.agenda import ScenePage
from runner.models import Scene
from runner.running import go_to
from tests.battles.playing import give_heroes, start
from tests.browser.looks import inspect
from tests.characters.factories import CharacterFactory


def test_unticks_outlast_a_walk_in_and_are_saved_by_pressing_story(screen, cast, starter_content):
    laptop = screen(cast.facilitator.user)
    attendance = reverse("session_run", args=[cast.workshop.pk, cast.session.pk])
    laptop.goto(attendance)
    laptop.get_by_label(cast.classmate.name).uncheck()
    laptop.get_by_label("Someone without a phone?").fill("Sample Walker")
    laptop.get_by_role("button", name="Add", exact=True).click()
    expect(laptop.get_by_label("Sample Walker")).to_be_checked()
    expect(laptop.get_by_label(cast.classmate.name)).not_to_be_checked()
    laptop.get_by_role("button", name="Story", exact=True).click()
    expect(laptop.locator("[aria-current=step]")).to_have_text("Story")
    present = {each.membership.name for each in cast.session.attendances.all()}
    assert present == {cast.participant.name, "Sample Walker"}


def test_unticks_that_one_facilitator_saves_reach_anothers_open_list(screen, cast, starter_content):
    go_to(cast.session, ScenePage(Scene.ATTENDANCE))
    first, second = screen(cast.facilitator.user), screen(cast.facilitator.user)
    for page in (first, second):
        page.goto(reverse("session_run", args=[cast.workshop.pk, cast.session.pk]))
    first.get_by_label(cast.classmate.name).uncheck()
    first.get_by_role("button", name="Save attendance").click()
    expect(second.get_by_label(cast.classmate.name)).not_to_be_checked()


def test_s_then_enter_throws_a_bolt_that_has_just_enough_targets(screen, cast, starter_content):
    mage = CharacterClass.objects.get(active_skill__name="Lightning Bolt")
    CharacterFactory(membership=cast.participant, character_class=mage)
    battle = start(cast, [cast.participant], skills_unlocked=True)
    laptop = screen(cast.facilitator.user)
    laptop.goto(battle.get_absolute_url())
    laptop.keyboard.press("s")
    laptop.keyboard.press("Enter")
    expect(laptop.locator("#log")).to_contain_text("uses Lightning Bolt on Rat 1 and Rat 2")


def test_trying_a_practice_after_finishing_one_offers_a_new_one(screen, cast):
    give_heroes(cast)
    phone = screen(cast.participant.user)
    practice = reverse("practice", args=[cast.workshop.pk])
    phone.goto(practice)
    phone.get_by_role("button", name="Start practising").click()
    expect(phone.get_by_text("Your turn").first).to_be_visible()
    Battle.objects.update(result="won")
    phone.goto(practice)
    expect(phone.get_by_role("button", name="Start practising")).to_be_visible()


def test_the_consoles_buttons_keep_to_one_row_on_a_small_laptop(screen, cast):
    size = {"width": 1280, "height": 720}
    desk = screen(cast.facilitator.user, size)
    desk.goto(start(cast, session=cast.session).get_absolute_url())
    desk.locator(".round").evaluate("round => round.textContent = 'Round 12'")
    buttons = desk.locator(":is(.controls, .desk-tools) .button:visible").all()
    boxes = [button.bounding_box() for button in buttons]
    assert len(boxes) == 6
    assert max(box["y"] for box in boxes) < min(box["y"] + box["height"] for box in boxes)
    inspect(desk, "console-small-laptop", [size])
