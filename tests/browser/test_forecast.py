import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from battles.models import Battle
from battles.rules import ENGINE
from characters.models import CharacterClass
from tabletop import steps
from tests.browser.looks import inspect
from tests.characters.factories import CharacterFactory
from tests.workshops.factories import MembershipFactory

pytestmark = pytest.mark.usefixtures("forecasts_in_a_thread")


def health_in(row):
    return int(row.get_by_role("cell").last.inner_text().split()[0])


def test_a_facilitator_fits_the_foes_starts_the_battle_and_asks_the_odds(screen, cast, starter_content):
    people = [cast.participant, cast.classmate, *MembershipFactory.create_batch(3, workshop=cast.workshop)]
    for person, character_class in zip(people, CharacterClass.objects.all(), strict=False):
        CharacterFactory(membership=person, character_class=character_class)
    page = screen(cast.facilitator.user)
    page.goto(reverse("battle_setup", args=[cast.workshop.pk]))
    forecast = page.locator("#forecast")
    page.get_by_role("button", name="Everyone").click()
    page.locator("[name=encounter]").select_option("")
    page.get_by_label("Goblin Slinger").fill("12")
    page.get_by_label("Bog Lurker").fill("1")
    page.get_by_label("Bog Lurker").blur()
    expect(forecast).to_contain_text("This party will probably lose")

    forecast.get_by_text("What this assumes").click()
    forecast.get_by_role("button", name="Fit the foes").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("#fit")).to_be_empty()

    page.locator("[name=fit_difficulty]").select_option("hard")
    page.get_by_role("button", name="Fit to party").click()
    expect(page.get_by_role("heading", name="Here is a fit")).to_be_focused(timeout=120_000)
    inspect(page, "fit-preview")
    promised = page.locator(".fit-preview .forecast-figures b").first.inner_text()
    health = health_in(page.get_by_role("row", name=re.compile("Bog Lurker")))
    page.get_by_role("button", name="Use these foes").click()
    expect(forecast).to_contain_text("The foes are fitted")
    expect(forecast.locator(".forecast-figures b").first).to_have_text(promised)
    expect(forecast.get_by_text("Manual skills are left out")).to_be_visible()

    page.get_by_role("button", name="Start the battle").click()
    page.get_by_role("button", name="Odds").click()
    expect(page.locator("#forecast-dialog .forecast-figures b").first).to_have_text(promised)
    inspect(page, "forecast-mid-battle")
    state = ENGINE.load_state(steps.latest(Battle.objects.get().game_id).state)
    assert [foe.health for foe in state.side(False) if foe.name == "Bog Lurker"] == [health]


@pytest.fixture
def hopeless(screen, cast, starter_content):
    """The set-up page, with one hero against three trolls."""
    CharacterFactory(membership=cast.participant, character_class=CharacterClass.objects.first())
    screen.expected += ["htmx:afterRequest", "htmx:sendAbort"]
    page = screen(cast.facilitator.user)
    page.goto(reverse("battle_setup", args=[cast.workshop.pk]))
    page.locator("[name=encounter]").select_option("")
    page.get_by_label("Bridge Troll").fill("3")
    return page


def test_starting_a_hopeless_battle_asks_first_even_before_the_forecast_is_in(hopeless):
    hopeless.get_by_role("button", name="Start the battle").click()
    expect(hopeless.get_by_role("dialog")).to_contain_text("This party will probably lose")
    inspect(hopeless, "start-check")
    assert not Battle.objects.exists()

    hopeless.get_by_role("button", name="Start anyway").click()
    expect(hopeless.get_by_role("list", name="Order of play")).to_contain_text("Bridge Troll 3")


def test_starting_uses_the_fit_on_show_even_after_the_dice_are_changed(hopeless):
    hopeless.get_by_role("button", name="Start the battle").click()
    hopeless.get_by_role("button", name="Fit the foes first").click()
    troll = hopeless.locator(".fit-preview").get_by_role("row", name=re.compile("Bridge Troll"))
    expect(troll).to_be_in_viewport(timeout=120_000)
    health = health_in(troll)
    hopeless.get_by_label("We type in real d20s").check()

    hopeless.get_by_role("button", name="Start the battle with this fit").click()
    expect(hopeless.get_by_role("list", name="Order of play")).to_be_visible()
    state = ENGINE.load_state(steps.latest(Battle.objects.get().game_id).state)
    assert {foe.health for foe in state.side(False)} == {health}
