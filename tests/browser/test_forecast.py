"""Setting up a fitted battle, and steering it from the console."""

from random import Random

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from battles.forecast.players import ORDINARY
from battles.models import Battle
from battles.play import bending, moves, nudging
from battles.play.projectors import projector_of
from battles.rules import bends
from campaigns.starting import start_workshop
from characters.models import CharacterClass
from tests.accounts.factories import UserFactory
from tests.battles.playing import state_of
from tests.browser.looks import inspect
from tests.browser.sizes import LAPTOP, PROJECTOR
from tests.characters.factories import CharacterFactory

pytestmark = pytest.mark.usefixtures("forecasts_in_a_thread")


@pytest.fixture
def set_up(screen, starter_content):
    """The first chapter's set-up page, with five heroes."""
    facilitator = UserFactory()
    workshop = start_workshop(facilitator, "Spring", "UTC")
    for kind in CharacterClass.objects.all()[:5]:
        CharacterFactory(membership__workshop=workshop, character_class=kind)
    screen.expected += ["htmx:afterRequest", "htmx:sendAbort"]
    page = screen(facilitator)
    page.goto(reverse("battle_setup", args=[workshop.pk]))
    return page


def play_until_offered(battle, chance):
    """Foes are kept at a great deal of health, so that the battle is bound to stray from its plan."""
    for foe in state_of(battle).side(False):
        bending.bend(battle, None, lambda state, foe=foe: bends.set_health(state, foe.id, 150))
    while not nudging.on_offer(Battle.objects.get(), state := state_of(battle)):
        assert not state.result
        moves.play(battle, None, ORDINARY(state, chance) if state.fighters[state.acting].hero else None)
        nudging.LOOKOUT.pool.submit(lambda: None).result()


def test_start_is_one_click_and_one_key_takes_what_the_site_offers(screen, set_up):
    console = set_up
    expect(console.locator("#forecast")).to_contain_text("An ordinary room wins this about", timeout=120_000)
    expect(console.get_by_label("Difficulty")).to_be_hidden()
    inspect(console, "set-up")
    console.get_by_role("button", name="Start the battle").click()
    console.get_by_role("button", name="Odds").click()
    expect(console.locator(".forecast-sentence")).to_contain_text("room", timeout=120_000)
    inspect(console, "odds")
    console.keyboard.press("Escape")

    battle = Battle.objects.get()
    assert nudging.plan_of(battle).forecast
    projector = screen(size=PROJECTOR)
    projector.goto(projector_of(battle.workshop).get_absolute_url())
    play_until_offered(battle, Random(1))
    _, words = nudging.on_offer(Battle.objects.get(), state_of(battle))
    expect(console.locator(".offer")).to_contain_text(words.reason)
    inspect(console, "offer", [LAPTOP])
    console.keyboard.press("g")
    expect(projector.locator("body")).to_contain_text(words.story[-20:])
    expect(console.locator(".offer")).to_have_count(0)


def test_starting_a_hopeless_battle_asks_first(set_up):
    page, questions = set_up, []
    page.get_by_text("Change the foes").click()
    page.get_by_label("Encounter").select_option("")
    page.get_by_label("Hoard Dragon").fill("9")
    page.get_by_label("Hoard Dragon").blur()
    expect(page.locator("#forecast")).to_contain_text("This party will probably lose", timeout=120_000)
    inspect(page, "set-up-unfolded")
    page.once("dialog", lambda question: (questions.append(question.message), question.dismiss()))
    page.get_by_role("button", name="Start the battle").click()
    assert "Start anyway?" in questions[0] and not Battle.objects.exists()

    page.once("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Start the battle").click()
    expect(page.get_by_role("list", name="Order of play")).to_contain_text("Hoard Dragon 9")
