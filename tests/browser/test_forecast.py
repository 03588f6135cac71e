import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from battles.models import Battle
from battles.rules import ENGINE
from characters.models import CharacterClass
from tabletop import steps
from tabletop.background import FORECASTS
from tests.browser.looks import inspect
from tests.characters.factories import CharacterFactory
from tests.workshops.factories import MembershipFactory


@pytest.fixture(autouse=True)
def forecasts_in_a_thread(monkeypatch):
    """A process of low priority would starve on a busy test machine."""
    with ThreadPoolExecutor(1) as pool:
        monkeypatch.setattr(FORECASTS, "submit", pool.submit)
        yield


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

    page.get_by_role("button", name="Fit the foes").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("#fit")).to_be_empty()

    page.locator("[name=fit_difficulty]").select_option("hard")
    page.get_by_role("button", name="Fit to party").click()
    expect(page.get_by_role("heading", name="Here is a fit")).to_be_focused(timeout=120_000)
    inspect(page, "fit-preview")
    promised = page.locator(".fit-preview .forecast-figures b").first.inner_text()
    health = int(page.get_by_role("row", name=re.compile("Bog Lurker")).locator("td b").last.inner_text())
    forecast.get_by_text("What this assumes").click()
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
