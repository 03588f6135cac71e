"""Twenty people in four parties, with one facilitator."""

import pytest
from playwright.sync_api import expect

from battles.play import plans, timing
from battles.play.projectors import projector_of
from crystals.models import Award
from tabletop.engine import Move
from tests.battles.playing import declare
from tests.browser.sizes import PHONE, PROJECTOR
from tests.routes import Cast
from tests.runner.halls import Hall, people_of

NAMES = ("Red Foxes", "Blue Herons", "Green Newts", "Back row")


def card(page, name):
    return page.get_by_role("region", name=name, exact=True)


def phone_of(screen, hall, person):
    phone = screen(person.user, PHONE)
    phone.goto(hall.url("battle_now"))
    return phone


@pytest.mark.parametrize("closed_first", ["Red Foxes", "Blue Herons"])
def test_one_facilitator_runs_four_parties(screen, transactional_db, monkeypatch, closed_first):
    monkeypatch.setattr("runner.fits._ask_for", lambda *_: None)
    hall = Hall(Cast(), people=20)
    desk, wall = screen(hall.cast.facilitator.user), screen(size=PROJECTOR)
    desk.on("dialog", lambda dialog: dialog.accept())
    wall.goto(projector_of(hall.workshop).get_absolute_url())

    # Two people swap places, a party is renamed, and the list copies out.
    desk.goto(hall.url("battle_setup"))
    mover, swapped = hall.people[1], hall.people[0]
    shown = desk.locator("[name=seating_shown]").get_attribute("value")
    card(desk, "Party 2").get_by_role("button", name=mover.name).click()
    card(desk, "Party 1").get_by_role("button", name=swapped.name).click()
    expect(desk.locator("[name=seating_shown]")).not_to_have_value(shown)
    desk.get_by_label("Name of party 4").fill("Back row")
    desk.context.grant_permissions(["clipboard-read", "clipboard-write"])
    desk.get_by_role("button", name="Copy the list").click()
    expect(desk.locator("#toast")).to_have_text("Copied.")
    lines = desk.evaluate("navigator.clipboard.readText()").splitlines()
    assert [line.partition(":")[0] for line in lines] == [f"{n}. {name}" for n, name in enumerate(NAMES, 1)]
    assert mover.name in lines[0] and swapped.name in lines[1]

    # Everyone is told where to sit.
    desk.get_by_role("button", name="Seat the parties").click()
    expect(wall.locator(".party-card")).to_contain_text([mover.name, swapped.name, "Green Newts", "Back row"])
    phone = phone_of(screen, hall, mover)
    expect(phone.get_by_role("heading", name="Red Foxes")).to_be_visible()
    desk.get_by_role("button", name="Start them all").click()
    red, blue, green, _ = hall.battles
    expect(card(desk, "Red Foxes")).to_contain_text(f"Waiting for {mover.name}")

    # A hero strikes a blow for one party, and is moved to another. His phone follows.
    phone.get_by_role("button", name="Rat 1").click()
    expect(card(desk, "Red Foxes")).to_contain_text(f"Waiting for {people_of(red)[1].name}")
    card(desk, "Red Foxes").get_by_role("button", name=mover.name).click()
    desk.get_by_role("dialog").get_by_role("button", name="Blue Herons").click()
    expect(card(desk, "Blue Herons")).to_contain_text(mover.name)
    expect(phone.locator(".party-tag")).to_have_text("Blue Herons")

    # Someone drops off the call, and is brought back.
    dropped = people_of(blue)[1]
    card(desk, "Blue Herons").get_by_role("button", name=dropped.name).click()
    desk.get_by_role("button", name="Take them out").click()
    expect(card(desk, "Blue Herons")).not_to_contain_text(dropped.name)
    desk.get_by_role("button", name="Add a latecomer").click()
    desk.get_by_role("dialog").get_by_role("button", name=dropped.name).click()
    desk.get_by_role("dialog").get_by_role("button", name="Blue Herons").click()
    expect(card(desk, "Blue Herons")).to_contain_text(dropped.name)

    # An idle player's plan is played for her, once her time has run out.
    idle, patient = people_of(green)[:2]
    plans.set_plan(green, idle.pk, Move("attack", (6, 1)))
    neighbour = phone_of(screen, hall, patient)
    card(desk, "Green Newts").get_by_role("button", name=patient.name).click()
    desk.get_by_role("button", name="No limit").click()
    desk.get_by_label("Turn timer").select_option("120")
    expect(neighbour.get_by_role("timer")).to_be_visible()
    green.refresh_from_db()
    with timing.retimed(green) as hurried:
        hurried.turn_seconds = 1
    green.save(update_fields=["timing"])
    expect(neighbour.get_by_text(f"the site played {idle.character.name}’s plan").last).to_be_visible()
    expect(neighbour.get_by_role("heading", name="Your turn")).to_be_visible()
    desk.get_by_role("button", name="Pause them all").click()
    expect(neighbour.locator("#paused")).to_be_visible()
    desk.get_by_role("button", name="Resume them all").click()

    # Two parties finish early, and get their own ending while the others fight on.
    declare(red), declare(blue)
    expect(phone.get_by_text("The rats bow low.")).to_be_visible()
    expect(phone.get_by_text("Talk it over while you wait")).to_be_visible()
    for name in sorted(NAMES[:2], key=lambda name: name != closed_first):
        card(desk, name).get_by_role("button", name="Close and pay").click()
        expect(card(desk, name)).to_contain_text(f"Closed, and {4 if name == 'Red Foxes' else 6} paid")
    assert [award.reason for award in Award.objects.filter(membership=mover)] == [f"Won the battle “{blue}”"]
    hall.step("ending", battle=red.pk)
    expect(wall.locator(".party-card")).to_contain_text(["Victory", "Victory", patient.name])
    expect(neighbour.get_by_role("heading", name="Your turn")).to_be_in_viewport()
    expect(neighbour.locator(".session.has-slide")).to_be_attached()
    expect(neighbour.locator(".handset")).to_have_css("margin-top", "0px")

    desk.get_by_role("button", name="Call time on them all").click()
    desk.get_by_role("button", name="Close them all").click()
    desk.get_by_role("button", name="Read the ending").click()
    expect(wall.get_by_text("The rats bow low.")).to_be_visible()
    expect(neighbour.get_by_text("The bell rings.")).to_be_visible()
    expect(neighbour.get_by_text("The rats bow low.")).to_be_hidden()
    assert Award.objects.count() == 10
