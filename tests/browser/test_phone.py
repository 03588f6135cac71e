"""A participant's phone, from attendance to the wrap-up."""

import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from battles.play import bending, closing, moves
from battles.rules import bends
from battles.screens.phone import update as phone_update
from crystals.amounts import Amounts
from crystals.ledger import pay
from runner.agenda import ScenePage
from runner.models import Scene
from runner.running import finish, go_to, open_homework
from tabletop.engine import Move
from tests.battles.playing import declare, give_heroes, start, state_of
from tests.browser.looks import inspect
from tests.browser.sizes import PROJECTOR
from tests.characters.factories import FoeFactory
from workshops.topics import set_topic_open

SMALL_PHONE = {"width": 360, "height": 640}
ASH, BIRCH, RAT_1, RAT_2 = range(4)
WAKE_LOCK = """
    window.awake = false;
    navigator.wakeLock.request = async () => {
        const lock = Object.assign(new EventTarget(), {
            release() { window.awake = false; lock.dispatchEvent(new Event("release")); },
        });
        window.awake = true;
        return lock;
    };
"""


def phone_of(screen, member):
    phone = screen(member.user, SMALL_PHONE)
    phone.add_init_script(WAKE_LOCK)
    phone.goto(reverse("battle_now", args=[member.workshop_id]))
    return phone


def foe(phone, name):
    return phone.get_by_role("button", name=re.compile(f"^{name}"))


def fell(battle, fighter):
    bending.bend(battle, None, lambda state: bends.set_health(state, fighter, 0))


def assert_buttons_lie_on_their_foes(phone):
    for button, tile in zip(
        phone.locator(".aim:visible").all(), phone.locator("#foes li").all(), strict=True
    ):
        assert button.get_attribute("aria-describedby") == tile.get_attribute("id")
        assert button.bounding_box() == pytest.approx(tile.bounding_box(), abs=4)


def test_one_page_follows_the_whole_session_without_reloading(screen, cast):
    give_heroes(cast)
    topic, session = cast.topic, cast.session
    topic.story_opening, topic.story_middle, topic.story_loss = "A bell is gone.", "Tea is served.", "Alas."
    topic.save()
    phone = phone_of(screen, cast.participant)
    menu = phone.get_by_role("navigation", name="Workshop")
    expect(phone.get_by_role("heading", name="Ash is ready")).to_be_visible()
    expect(menu).to_be_visible()
    assert phone.evaluate("window.neverReloaded = true; awake") is False

    go_to(session, ScenePage(Scene.OPENING))
    expect(phone.get_by_role("heading", name=topic.title)).to_be_visible()
    assert phone.evaluate("awake") is True
    go_to(session, ScenePage(Scene.OPENING, 2))
    expect(phone.get_by_text("A bell is gone.")).to_be_in_viewport()
    inspect(phone, "phone-story", [SMALL_PHONE])

    battle = start(cast, session=session)
    expect(phone.get_by_role("heading", name="Your turn!")).to_be_in_viewport()
    expect(menu).to_be_hidden()
    go_to(session, ScenePage(Scene.MIDDLE))
    expect(phone.get_by_text("Tea is served.")).to_be_in_viewport()
    # The story does not take the battle away.
    foe(phone, "Rat 1").click()
    expect(phone.locator(".exchange-title")).to_have_text("Ash attacks Rat 1")

    go_to(session, ScenePage(Scene.BATTLE))
    declare(battle, "lost")
    expect(phone.get_by_role("heading", name="Defeat")).to_be_in_viewport()
    closing.close(battle, None)
    expect(phone.get_by_role("link", name="Read the recap")).to_be_visible()
    go_to(session, ScenePage(Scene.LOSS))
    expect(phone.get_by_text("Alas.")).to_be_in_viewport()

    go_to(session, ScenePage(Scene.DISCUSSION))
    expect(phone.get_by_role("heading", name="Defeat")).to_have_count(0)
    set_topic_open(topic, False)
    go_to(session, ScenePage(Scene.WRAP_UP))
    expect(phone.get_by_text("These are not open yet.")).to_be_visible()
    expect(phone.get_by_role("link", name="Win your next crystal")).to_have_count(0)
    open_homework(session)
    expect(phone.get_by_role("link", name="Win your next crystal")).to_be_visible()
    finish(session)
    expect(menu).to_be_visible()
    expect(phone.get_by_role("link", name="Win your next crystal")).to_be_visible()
    assert phone.evaluate("[neverReloaded, awake]") == [True, False]


def test_the_welcome_to_a_new_hero_goes_when_the_page_turns(screen, cast, starter_content):
    go_to(cast.session, ScenePage(Scene.ATTENDANCE))
    phone = screen(cast.participant.user, SMALL_PHONE)
    phone.goto(reverse("class_gallery", args=[cast.workshop.pk]))
    phone.get_by_role("button", name="Choose Rogue").click()
    expect(phone.locator(".following")).to_be_visible()
    expect(phone.locator(".messages")).to_contain_text("your Rogue")
    start(cast, session=cast.session)
    expect(phone.locator("#controller")).to_be_visible()
    expect(phone.locator(".messages")).to_have_count(0)


@pytest.mark.parametrize("foes", [1, 5, 14])
def test_a_turn_fits_a_small_phone_and_each_button_lies_on_its_foe(screen, cast, foes):
    give_heroes(cast)
    pay(cast.participant, Amounts(speed=10), "Work", "work")
    battle = start(cast, foes=[(FoeFactory(name="Goblin Shieldbearer", speed=0), foes)])
    while state_of(battle).round == 1:
        strikes = state_of(battle).acting == RAT_1
        moves.play(battle, None, Move("attack", (ASH, 1)) if strikes else Move("end"))
    phone = phone_of(screen, cast.participant)
    expect(phone.locator(".aim:visible")).to_have_count(foes)
    assert phone.locator("#controller").bounding_box()["height"] == 640
    assert_buttons_lie_on_their_foes(phone)
    expect(phone.get_by_role("button", name="End turn")).not_to_be_in_viewport()
    inspect(phone, f"phone-turn-{foes}", [SMALL_PHONE])


def test_a_plan_is_seen_by_all_survives_a_reload_and_is_thrown_with_one_tap(screen, cast):
    battle = start(cast, foes=[(FoeFactory(name="Rat", speed=0, health=90), 3)])
    ash, birch = phone_of(screen, cast.participant), phone_of(screen, cast.classmate)
    wall = screen(size=PROJECTOR)
    wall.goto(battle.projector.get_absolute_url())

    foe(birch, "Rat 1").click()
    for tile in (ash.locator(f"#foe-{RAT_1}"), wall.locator(f"#place-{RAT_1}")):
        expect(tile.get_by_alt_text("Birch plans to aim here.")).to_be_visible()
    birch.reload()
    expect(birch.locator("#plan")).to_contain_text("Attack Rat 1")
    inspect(birch, "phone-plan", [SMALL_PHONE])

    fell(battle, RAT_1)
    expect(birch.locator("#trouble")).to_have_text("Your plan is off, because Rat 1 has fallen.")
    expect(wall.locator(".marks")).to_have_count(0)
    foe(birch, "Rat 2").click()
    expect(ash.locator(f"#foe-{RAT_2} .marks")).to_be_visible()
    foe(ash, "Rat 2").click()

    birch.emulate_media(reduced_motion="no-preference")
    birch.get_by_role("button", name="Throw your die").click()
    expect(ash.locator(".exchange-title")).to_have_text("Birch attacks Rat 2")
    expect(birch.locator("#moment .thrown .die")).to_have_text(
        ash.locator(".exchange .die").first.inner_text()
    )
    expect(ash.locator(".marks")).to_have_count(0)
    expect(ash.locator("#moment > *")).to_have_count(0)


def test_a_waiting_phone_keeps_its_buttons_on_the_foes_as_they_fall_without_fetching(screen, cast):
    battle = start(cast, foes=[(FoeFactory(name="Rat", speed=0, health=1), 4)])
    moves.play(battle, None, Move("end"))
    ash = phone_of(screen, cast.participant)
    expect(ash.locator(".aim:visible")).to_have_count(4)
    version = ash.locator("#hero-panel").get_attribute("data-private-version")
    moves.play(battle, None, Move("attack", (RAT_1, 1)))
    expect(ash.locator(".aim:visible")).to_have_count(3)
    assert_buttons_lie_on_their_foes(ash)
    assert phone_update(battle.pk).private_versions[str(cast.participant.pk)] == version


def test_a_blow_against_you_is_plain_and_once_fallen_you_can_point(screen, cast):
    battle = start(cast, foes=[(FoeFactory(name="Rat", speed=9), 2)])
    ash, birch = phone_of(screen, cast.participant), phone_of(screen, cast.classmate)
    moves.play(battle, None, Move("attack", (ASH, 1)))
    damage = 40 - state_of(battle).fighters[ASH].health
    expect(ash.locator("#moment .struck")).to_contain_text(f"{damage} damage")
    # With reduced motion, these two are what is seen.
    expect(ash.locator(".blow[data-local-hit]")).to_be_visible()
    expect(ash.get_by_text(f"Rat 1 hit you for {damage}")).to_be_in_viewport()
    expect(birch.locator(".exchange-title")).to_have_text("Rat 1 attacks Ash")
    expect(birch.locator("[data-local-hit], .wound, .struck")).to_have_count(0)
    inspect(ash, "phone-hit", [SMALL_PHONE])

    fell(battle, ASH)
    expect(ash.get_by_text("You are down.")).to_be_visible()
    foe(ash, "Rat 2").click()
    expect(birch.locator(f"#foe-{RAT_2}").get_by_alt_text("Ash points here.")).to_be_visible()
    assert state_of(battle).exchanges == 1
