from django.conf import settings
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.models import Campaign
from tests.browser.looks import inspect
from tests.campaigns.test_files import FORMAT_1
from tests.characters.factories import FoeFactory
from tests.routes.campaign import chapter


def test_a_topic_survives_a_reload_and_a_clash_with_another_facilitator(screen, cast):
    page = screen(cast.facilitator.user)
    page.goto(reverse("topic_edit", args=[cast.workshop.pk, cast.topic.pk]))
    page.get_by_label("Facilitator’s notes").fill("Bring dice.")
    cast.topic.notes, cast.topic.challenge = "Bring biscuits.", "Bake some."
    cast.topic.save()
    page.reload()
    expect(page.get_by_label("Facilitator’s notes")).to_have_value("Bring dice.")
    page.get_by_role("button", name="Save the topic").click()
    expect(page.locator("[data-problems]")).to_contain_text("Bring biscuits.")
    page.get_by_role("button", name="Save the topic").click()
    expect(page.get_by_text("is saved")).to_be_visible()
    cast.topic.refresh_from_db()
    assert (cast.topic.notes, cast.topic.challenge) == ("Bring dice.", "Bake some.")


def test_the_timetable_survives_an_expired_login_and_a_bad_date(screen, cast):
    page = screen(cast.facilitator.user)
    screen.expected += ["422"]
    page.goto(reverse("campaign_schedule", args=[cast.workshop.pk]))
    place, starts = page.get_by_label("Place").first, page.get_by_label("Starts")
    save = page.get_by_role("button", name="Save the timetable")
    place.fill("Room 4")
    starts.fill("1999-07-01T14:00")
    cookies = page.context.cookies()
    page.context.clear_cookies(name=settings.SESSION_COOKIE_NAME)
    save.click()
    expect(page.get_by_role("link", name="Sign in again")).to_be_visible()
    page.context.add_cookies(cookies)
    page.reload()
    save.click()
    expect(page.get_by_text("between 2000 and 2100")).to_be_visible()
    starts.fill("2037-07-01T14:00")
    save.click()
    expect(page.get_by_text("The timetable is saved")).to_be_visible()
    cast.session.refresh_from_db()
    assert (cast.session.place, cast.session.starts_at.year) == ("Room 4", 2037)


def test_an_unsaved_wave_survives_a_reload(screen, cast):
    encounter = chapter(cast).encounters.get()
    page = screen(cast.facilitator.user)
    page.goto(reverse("encounter_edit", args=[cast.workshop.pk, encounter.pk]))
    page.get_by_role("button", name="Add a wave").click()
    wave = page.get_by_role("region", name=f"Wave {encounter.waves.count() + 1}")
    expect(wave.get_by_label("Foe")).to_be_focused()
    wave.get_by_label("Foe").select_option(label="Cellar Rat")
    wave.get_by_label("Story").fill("Rats, naturally.")
    expect(wave.get_by_role("button", name="Remove Cellar Rat")).to_be_visible()
    page.reload()
    expect(wave.get_by_label("Story")).to_have_value("Rats, naturally.")
    wave.get_by_label("How many").fill("3")
    wave.get_by_label("How many").press("Enter")
    expect(page.get_by_text("is saved")).to_be_visible()
    last = encounter.waves.last()
    assert (last.story, str(last.foes.get())) == ("Rats, naturally.", "3 × Cellar Rat")


def test_an_admin_previews_a_file_imports_it_and_starts_a_workshop(screen, cast):
    FoeFactory(name="Margin Moth")
    page = screen(cast.admin)
    page.goto(reverse("campaign_import"))
    page.get_by_label("Campaign file").set_input_files(
        {"name": "sample.goblin", "mimeType": "application/octet-stream", "buffer": FORMAT_1}
    )
    page.get_by_label("Add the file’s as a copy").check()
    inspect(page, "campaign-import-preview")
    page.get_by_role("button", name="Import the campaign").click()
    page.get_by_role("link", name="Start a workshop from it").click()
    page.get_by_label("Name").fill("Moths")
    page.get_by_role("button", name="Create the workshop").click()
    expect(page.get_by_text("Your workshop is ready")).to_be_visible()
    assert Campaign.objects.get().foes.get().foe.appearances.count() == 2
