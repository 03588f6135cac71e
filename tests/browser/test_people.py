from django.urls import reverse
from playwright.sync_api import expect

from tests.accounts.factories import PASSWORD
from tests.browser.looks import inspect
from tests.browser.sizes import PHONE


def test_a_phone_joins_by_code(screen, cast):
    phone = screen(size=PHONE)
    phone.goto(reverse("join"))
    phone.get_by_label("Workshop code").fill(cast.workshop.code.lower())
    phone.keyboard.press("Enter")
    phone.get_by_label("Your name").fill("Ada Okafor")
    phone.get_by_label("Email address").fill("ada@example.edu")
    phone.get_by_label("Password", exact=True).fill(PASSWORD)
    phone.get_by_label("Show password").check()
    expect(phone.get_by_label("Password", exact=True)).to_have_attribute("type", "text")
    phone.get_by_role("button", name="Join").click()
    expect(phone).to_have_url(screen.server.url + reverse("class_gallery", args=[cast.workshop.pk]))


def test_a_facilitator_picks_a_rosters_columns_and_rows(screen, cast):
    desk = screen(cast.facilitator.user)
    desk.goto(reverse("roster_preview", args=[cast.workshop.pk]))
    rows = "Name,Home email,Office email\nAda Okafor,a@example.org,a@example.edu\n"
    rows += "Mei Lin,m@example.org,m@example.edu"
    desk.get_by_label("A file").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": rows.encode()}
    )
    desk.get_by_role("button", name="Preview").click()
    desk.get_by_label("Email address").select_option(label="Office email")
    desk.get_by_role("checkbox", name="Ada Okafor").uncheck()
    desk.get_by_role("button", name="Add 1 person").click()
    expect(desk.locator("main")).to_contain_text("m@example.edu")
    expect(desk.locator("main")).not_to_contain_text("Ada Okafor")


def test_a_facilitator_imports_a_roster_and_helps_someone_back_in(screen, cast):
    desk = screen(cast.facilitator.user)
    desk.goto(reverse("workshop_people", args=[cast.workshop.pk]))
    desk.get_by_role("button", name="Show large").click()
    inspect(desk, "join-poster")
    desk.keyboard.press("Escape")
    desk.get_by_role("link", name="Import a roster").click()
    rows = f"Ada Okafor,ada.okafor@history.example.edu\nMei Lin,mei\nBo,{cast.classmate.user.email}"
    desk.get_by_label("Or paste a list").fill(rows)
    desk.get_by_role("button", name="Preview").click()
    expect(desk.locator("main")).to_contain_text("Line 2")
    inspect(desk, "roster-preview")
    desk.get_by_role("button", name="Add 1 person").click()
    expect(desk.get_by_role("link", name="Ada Okafor")).to_be_visible()

    desk.get_by_role("link", name=cast.participant.name).click()
    desk.get_by_role("button", name="Make a pass").click()
    link = desk.locator(".address").inner_text()
    inspect(desk, "issued-pass")
    phone = screen(size=PHONE)
    phone.goto(link)
    phone.get_by_role("button", name="Let me back in").click()
    phone.get_by_role("link", name="Account").click()
    expect(phone.get_by_role("heading", name="You are here on a pass")).to_be_visible()
    inspect(phone, "held-pass")
