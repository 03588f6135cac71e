"""A facilitator reshapes a topic, approves its work, hears back, and prints the report."""

import re

from django.urls import reverse
from playwright.sync_api import expect

from crystals import syllabus
from tests.browser.sizes import PHONE
from tests.routes import Cast
from tests.routes.shaping import COMMENT


def test_her_own_activity_leads_to_a_certificate_and_a_report(screen):
    cast = Cast()
    syllabus.add_syllabus(cast.workshop.pk, syllabus.SyllabusOutline(40, 0, 1, saved_comments=(COMMENT,)))
    home = reverse("workshop_home", args=[cast.workshop.pk])
    desk, phone = screen(cast.facilitator.user), screen(cast.participant.user, PHONE)

    desk.goto(reverse("topic_activities", args=[cast.workshop.pk, cast.topic.pk]))
    desk.get_by_label("Video reflection").uncheck()
    desk.get_by_text("Add a written activity").click()
    desk.locator("details").get_by_label("Name").fill("Interview a student")
    desk.get_by_role("button", name="Save the activities").click()
    expect(desk.get_by_role("status")).to_contain_text("are saved")

    phone.goto(home)
    expect(phone.get_by_role("link", name="Watch and reflect")).to_have_count(0)
    phone.get_by_role("link", name="Interview a student").click()
    phone.get_by_label("Your work").fill("x")
    phone.get_by_role("button", name="Hand in").click()
    expect(phone.get_by_text("at least 40 characters")).to_be_visible()
    phone.get_by_label("Your work").fill("She said that the first week was by far the hardest.")
    phone.get_by_role("button", name="Hand in").click()
    phone.wait_for_url("**/hero/crystals/*/")

    desk.goto(reverse("review_many", args=[cast.workshop.pk]))
    desk.get_by_label("Tick all").check()
    desk.get_by_role("button", name=COMMENT, exact=True).click()
    desk.get_by_role("button", name="Approve those ticked").click()
    expect(desk.get_by_text("Nothing is waiting")).to_be_visible()

    phone.goto(home)
    phone.get_by_role("link", name="New feedback").click()
    expect(phone.get_by_text(COMMENT)).to_be_visible()
    phone.get_by_role("link", name="Reply to the feedback").click()
    phone.get_by_label("Your reply").fill("With my first years.")
    phone.get_by_role("button", name="Send the reply").click()
    expect(phone.get_by_text("Your reply is sent")).to_be_visible()
    phone.goto(home)
    phone.get_by_role("link", name="You have earned your certificate").click()
    expect(phone.get_by_role("heading", name="Certificate of completion")).to_be_visible()

    desk.goto(reverse("review_queue", args=[cast.workshop.pk]))
    expect(desk.get_by_text("With my first years.")).to_be_visible()
    desk.goto(home)
    desk.get_by_text("More", exact=True).click()
    desk.get_by_role("link", name="Report", exact=True).click()
    expect(desk.get_by_role("row", name="Completed 50% 1 of 2")).to_be_visible()
    assert len(re.findall(rb"/Type\s*/Page\b", desk.pdf())) == 1
