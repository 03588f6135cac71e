"""Who is reminded of what, and when."""

import re
import threading
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.test import Client
from django.urls import reverse

from accounts.models import Letter, User
from campaigns.schedule import schedule_weekly
from crystals.activities import Activity
from crystals.activity_changes import ActivityChange
from crystals.assignments import set_activities
from crystals.models import Comment
from discussions.models import Asking
from goblin_site.postman import make_round
from goblin_site.reminders.choices import choose
from goblin_site.reminders.news import Kind, news_for
from goblin_site.reminders.sending import queue_reminders
from tests.characters.factories import CharacterFactory
from tests.crystals.factories import SubmissionFactory
from tests.routes import Cast
from tests.workshops.factories import MembershipFactory
from workshops.announcements import announce, take_down
from workshops.members import remove_member
from workshops.models import Invitation, Workshop
from workshops.timetable import move_session
from workshops.topics import set_topic_open

MONDAY = datetime(2037, 3, 2, 9, tzinfo=UTC)


@pytest.fixture
def clock():
    with time_machine.travel(MONDAY) as moved:
        yield lambda **length: moved.shift(timedelta(**length))


@pytest.fixture
def cast(db, clock, settings):
    """Only the participant's address is confirmed."""
    settings.SITE_URL, settings.EMAIL_HOST = "https://goblin.example.edu", "mail.example.edu"
    cast = Cast()
    Workshop.objects.update(time_zone="UTC")
    cast.workshop.refresh_from_db()
    User.objects.update(email_confirmed=False)
    User.objects.filter(pk=cast.participant.user_id).update(email_confirmed=True)
    set_topic_open(cast.topic, False)
    return cast


def mailed():
    """By address, the text of each reminder that is due now."""
    queue_reminders()
    letters = {letter.to: letter.text for letter in Letter.objects.all()}
    Letter.objects.all().delete()
    return letters


def test_only_confirmed_and_roster_addresses_are_written_to(cast):
    rostered = MembershipFactory(workshop=cast.workshop, user__email_confirmed=False)
    Invitation.objects.create(membership=rostered, email="roster@example.edu")
    set_topic_open(cast.topic, True)
    assert mailed().keys() == {cast.participant.user.email, "roster@example.edu"}


def test_later_news_of_the_day_waits_for_the_morning_and_is_gathered(cast, clock):
    set_topic_open(cast.topic, True)
    [first] = mailed().values()
    assert "is open" in first and mailed() == {}
    work = SubmissionFactory(membership=cast.participant, topic=cast.topic)
    Comment.objects.create(submission=work, membership=cast.classmate, text="Well put.")
    for hours in (5, 17):
        clock(hours=hours)
        assert mailed() == {}
    clock(hours=1)
    [second] = mailed().values()
    assert "commented on your work" in second and "is open" not in second


def test_an_announcement_goes_even_after_the_days_message_but_not_at_night(cast, clock):
    set_topic_open(cast.topic, True)
    mailed()
    clock(hours=2)
    announce(cast.facilitator, "Bring a <pencil>.")
    [text] = mailed().values()
    assert "Bring a <pencil>." in text and "is open" not in text and mailed() == {}
    clock(hours=10)
    announce(cast.facilitator, "Sleep well.")
    assert mailed() == {}
    clock(hours=11)
    [text] = mailed().values()
    assert "Sleep well." in text and "pencil" not in text


def test_an_announcement_to_someone_else_brings_no_second_message(cast, clock):
    set_topic_open(cast.topic, True)
    mailed()
    clock(hours=2)
    work = SubmissionFactory(membership=cast.participant, topic=cast.topic)
    Comment.objects.create(submission=work, membership=cast.classmate, text="Well put.")
    announce(cast.facilitator, "Can I help?", [cast.classmate])
    assert mailed() == {}


def test_the_day_before_a_session_tells_what_is_open_and_the_nearest_unlock(cast, clock):
    CharacterFactory(membership=cast.participant, name="Ash")
    schedule_weekly(cast.workshop, MONDAY + timedelta(days=3), "Room 4")
    cast.topic.refresh_from_db()
    set_topic_open(cast.topic, True)
    mailed()
    clock(days=1)
    assert mailed() == {}
    clock(days=1)
    [text] = mailed().values()
    assert "Thursday 5 March at 09:00" in text and "Where: Room 4" in text
    assert "You can still win crystals" in text and re.search(r"Ash needs \d+ more", text)


def test_a_facilitator_hears_of_new_work_once(cast, clock):
    User.objects.filter(pk=cast.facilitator.user_id).update(email_confirmed=True)
    SubmissionFactory(membership=cast.participant, topic=cast.topic)
    assert "One piece of work is waiting" in mailed()[cast.facilitator.user.email]
    clock(days=1)
    assert mailed() == {}


def test_switching_reminders_on_sends_nothing_about_the_past(cast, client):
    Workshop.objects.update(sends_reminders=False)
    set_topic_open(cast.topic, True)
    assert mailed() == {}
    client.force_login(cast.facilitator.user)
    form = {"name": "Spring", "time_zone": "UTC", "sends_reminders": "on"}
    client.post(reverse("workshop_settings", args=[cast.workshop.pk]), form)
    assert Workshop.objects.get(pk=cast.workshop.pk).sends_reminders and mailed() == {}


def test_one_click_unsubscribes_and_merely_opening_the_link_does_not(cast, clock):
    announce(cast.facilitator, "First.")
    queue_reminders()
    link = Letter.objects.get().headers["List-Unsubscribe"].strip("<>")
    program = Client(enforce_csrf_checks=True)
    path = link.removeprefix("https://goblin.example.edu")
    program.get(path)
    assert Letter.objects.exists()
    assert program.post(path + "x/", {"List-Unsubscribe": "One-Click"}).status_code == 404
    assert program.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    clock(days=1)
    announce(cast.facilitator, "Second.")
    assert mailed() == {}


def test_a_message_to_some_shows_on_their_home_alone_and_is_posted_once(cast, client):
    client.force_login(cast.facilitator.user)
    form = {"text": "Can I help?", "to": cast.classmate.pk}
    for _ in range(2):
        client.post(reverse("announce", args=[cast.workshop.pk], query={"to": "behind"}), form)
    shown = []
    for reader in (cast.participant, cast.classmate):
        client.force_login(reader.user)
        shown.append(client.get(reverse("workshop_home", args=[cast.workshop.pk])).text.count("Can I help?"))
    assert shown == [0, 1] and mailed() == {}


def test_too_long_a_message_comes_back_whole_and_is_never_cut_by_the_browser(cast, client):
    client.force_login(cast.facilitator.user)
    page = client.post(reverse("announce", args=[cast.workshop.pk]), {"text": "x" * 4001})
    assert page.status_code == 422 and "the limit is 4,000" in page.text
    assert "x" * 4001 in page.text and "maxlength" not in page.text


@pytest.mark.parametrize("wanted", [True, False])
def test_a_commitment_comes_back_after_a_month_even_from_an_archive(cast, clock, client, wanted):
    schedule_weekly(cast.workshop, MONDAY)
    Workshop.objects.update(returns_commitments=wanted, archived=True)
    asking = Asking.objects.create(session=cast.session, text="What will you try?", commitment=True)
    asking.answers.create(membership=cast.participant, text="A quiz with second chances.")
    clock(days=29)
    assert mailed() == {}
    clock(days=1, hours=1)
    assert ["A quiz with second chances." in text for text in mailed().values()] == [True] * wanted
    client.force_login(cast.participant.user)
    assert (
        "A quiz with second" in client.get(reverse("workshop_home", args=[cast.workshop.pk])).text
    ) == wanted


def work_the_queue():
    make_round(False, threading.Event())


@pytest.mark.parametrize(
    "correct",
    [
        lambda cast: remove_member(cast.participant),
        lambda cast: set_topic_open(cast.topic, False),
        lambda cast: Workshop.objects.update(sends_reminders=False),
        lambda cast: choose(cast.participant.user, [Kind.FEEDBACK]),
    ],
    ids=["removed", "closed", "switched off", "muted"],
)
def test_a_waiting_reminder_is_dropped_once_it_is_no_longer_true_or_wanted(cast, mailoutbox, correct):
    set_topic_open(cast.topic, True)
    queue_reminders()
    assert Letter.objects.count() == 1
    correct(cast)
    work_the_queue()
    assert mailoutbox == [] and not Letter.objects.exists()


def test_an_announcement_that_is_taken_down_stays_unsent_and_its_correction_goes_that_day(
    cast, clock, mailoutbox
):
    mistake = announce(cast.facilitator, "We meet in room 4.")
    queue_reminders()
    take_down(mistake)
    announce(cast.facilitator, "We meet in room 5.")
    for _ in range(3):
        work_the_queue()
        clock(minutes=10)
        queue_reminders()
    [message] = mailoutbox
    assert "room 5" in message.body and "room 4" not in message.body


def test_a_waiting_reminder_follows_its_session_and_is_not_sent_once_that_has_begun(cast, clock, mailoutbox):
    starts_at = MONDAY + timedelta(days=2)
    move_session(cast.session, starts_at, "Room 4")
    clock(days=1)
    queue_reminders()
    waiting = Letter.objects.get()
    move_session(cast.session, starts_at, "Room 5")
    work_the_queue()
    [message] = mailoutbox
    assert "Where: Room 5" in message.body
    clock(days=1, hours=1)
    assert news_for(cast.participant, waiting.news_since, waiting.news_until, []).items == {}


def test_a_comment_that_comes_while_a_reminder_waits_is_told_once(cast, clock, mailoutbox):
    set_topic_open(cast.topic, True)
    queue_reminders()
    clock(minutes=1)
    work = SubmissionFactory(membership=cast.participant, topic=cast.topic)
    Comment.objects.create(submission=work, membership=cast.classmate, text="Well put.")
    work_the_queue()
    clock(days=1)
    queue_reminders()
    work_the_queue()
    assert ["commented" in message.body for message in mailoutbox] == [False, True]


def test_a_topic_with_every_activity_off_has_no_homework_to_tell_of(cast):
    set_activities(cast.topic, [ActivityChange(key, on=False) for key in Activity.values])
    set_topic_open(cast.topic, True)
    assert mailed() == {}
