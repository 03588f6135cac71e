"""A term, with a moved clock and a real mail server. The served site works the queue by itself."""

import re
import time
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.starting import start_workshop
from crystals.models import Submission
from goblin_site import postman
from runner import running
from runner.agenda import ScenePage
from runner.models import Scene
from tests.accounts.factories import PASSWORD, UserFactory
from tests.accounts.smtp import smtp  # noqa: F401
from tests.browser.looks import inspect
from tests.browser.sizes import PHONE

START = datetime(2037, 3, 2, 9, tzinfo=UTC)
FIRST_SESSION = START + timedelta(days=3, hours=5)
ROSTER = "name,email\n" + "".join(f"Sample Person {n},person{n}@example.edu\n" for n in range(5))


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(postman, "ROUND_SECONDS", 0.3)
    monkeypatch.setattr(postman, "ROUNDS_BETWEEN_LOOKS", 1)
    with time_machine.travel(START) as moved:
        yield moved


def wait_for(mail_server, address, words):
    """The text of the message to this address that has these words."""
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        texts = [message.get_content() for message in mail_server.messages if message["To"] == address]
        if found := [text for text in texts if words in text]:
            return found[-1]
        time.sleep(0.05)
    raise AssertionError(f"{address} got nothing that says “{words}”: {texts}")


def link(text, part):
    return re.search(rf"http\S*{part}\S*", text)[0]


def test_a_workshop_keeps_in_touch_through_a_term(clock, smtp, screen, server, settings, starter_content):  # noqa: F811
    settings.SITE_URL, settings.MAIL_PER_MINUTE = server.url, 3
    guide, ada = UserFactory(name="Sample Guide", email_confirmed=True), "person0@example.edu"
    workshop = start_workshop(guide, "Sample term", "UTC", first_session=FIRST_SESSION, place="Room 4")
    first = workshop.sessions.first()

    # One press invites everyone, at the set rate, and a restart in between loses and doubles nothing.
    laptop = screen(guide)
    laptop.goto(reverse("roster_preview", args=[workshop.pk]))
    laptop.get_by_label("Or paste a list").fill(ROSTER)
    laptop.get_by_role("button", name="Preview").click()
    laptop.get_by_role("button", name=re.compile("^Add")).click()
    expect(laptop.get_by_text("in its queue")).to_be_visible()
    laptop.goto("about:blank")
    server.stop()
    server.start()
    clock.shift(timedelta(minutes=2))
    wait_for(smtp, "person4@example.edu", "invites you")
    assert sorted(message["To"] for message in smtp.messages) == [f"person{n}@example.edu" for n in range(5)]

    phone = screen(size=PHONE)
    phone.goto(link(wait_for(smtp, ada, "invites you"), "invitation"))
    phone.locator("[name=password]").first.fill(PASSWORD)
    phone.keyboard.press("Enter")
    phone.get_by_role("button", name="Choose Rogue").click()
    phone.wait_for_url(lambda url: "classes" not in url)
    phone.goto("about:blank")

    clock.move_to(FIRST_SESSION - timedelta(days=1))
    assert "Where: Room 4" in wait_for(smtp, ada, "Thursday 5 March at 14:00")

    # The session is held, and its homework opens.
    clock.move_to(FIRST_SESSION + timedelta(minutes=1))
    running.take_attendance(first, set(workshop.memberships.values_list("pk", flat=True)), 0)
    running.go_to(first, ScenePage(Scene.DISCUSSION))
    running.finish(first)
    phone.goto(link(wait_for(smtp, ada, "The homework for"), "topics"))
    phone.goto(reverse("activity", args=[workshop.pk, first.topic_id, "video"]))
    phone.get_by_label("Your reflection").fill("A sample reflection on giving help and taking it away. " * 8)
    phone.get_by_role("button", name="Hand in").click()
    phone.wait_for_url(lambda url: "activities" not in url)
    wait_for(smtp, guide.email, "One piece of work is waiting")

    # Feedback and an announcement come on the day of her last message, so they wait for the morning.
    laptop.goto(reverse("submission_review", args=[workshop.pk, Submission.objects.get().pk]))
    laptop.locator("[name=feedback]").fill("A good start.")
    laptop.locator("[data-key=a]").click()
    laptop.wait_for_url(lambda url: url.endswith("/review/"))
    laptop.goto(reverse("workshop_home", args=[workshop.pk]))
    laptop.get_by_text("More", exact=True).click()
    laptop.get_by_role("link", name="Announce").click()
    laptop.get_by_label("Your message").fill("Bring a pencil next week.")
    laptop.get_by_role("button", name="Post the message").click()
    expect(laptop.get_by_text("Your message is posted")).to_be_visible()
    inspect(laptop, "announce")
    phone.goto(reverse("workshop_home", args=[workshop.pk]))
    expect(phone.get_by_text("Bring a pencil next week.")).to_be_visible()
    inspect(phone, "home-with-news")
    clock.shift(timedelta(hours=19))
    assert "There is feedback on your work" in wait_for(smtp, ada, "Bring a pencil")

    # The second topic's message tells the story so far, and its last line stops the reminders.
    clock.move_to(FIRST_SESSION + timedelta(weeks=1, minutes=1))
    phone.goto(link(wait_for(smtp, ada, "The story so far"), "unsubscribe"))
    inspect(phone, "mail-choices")
    phone.get_by_role("button", name="Stop them all").click()
    expect(phone.get_by_text("You will get no more reminders")).to_be_visible()
    count = sum(message["To"] == ada for message in smtp.messages)
    clock.move_to(FIRST_SESSION + timedelta(days=13))
    wait_for(smtp, guide.email, "Thursday 19 March")
    assert sum(message["To"] == ada for message in smtp.messages) == count
