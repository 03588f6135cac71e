"""What follows when a session's date, or the workshop's time zone, is changed."""

from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from icalendar import Calendar

from campaigns.schedule import schedule_weekly
from runner.models import Scene
from runner.running import next_session
from runner.slides import slide_of

# 14:00 in London, on the Wednesday before its clocks go forward.
FIRST = datetime(2037, 3, 25, 14, tzinfo=UTC)


@pytest.fixture
def first(workshop):
    schedule_weekly(workshop, FIRST)
    return workshop.sessions.first()


def retime(client, session, **fields):
    """Each field is what the page was drawn with, and what was typed."""
    form = {}
    for name, (drawn, typed) in fields.items():
        form |= {f"initial-session-{session.pk}-{name}": drawn, f"session-{session.pk}-{name}": typed}
    response = client.post(reverse("campaign_schedule", args=[session.workshop_id]), form)
    session.refresh_from_db()
    return response


def postpone(client, session):
    return retime(client, session, starts_at=("2037-03-25 14:00", "2037-04-03T10:00"))


def clock_times(workshop):
    workshop.refresh_from_db()
    pairs = workshop.sessions.values_list("starts_at", "topic__opens_at")
    return [f"{moment.astimezone(workshop.zone):%H:%M}" for pair in pairs[:2] for moment in pair]


def test_a_session_postponed_past_the_second_is_no_longer_next(client, workshop, first):
    postpone(client, first)
    second, third = workshop.sessions.all()[1:3]
    assert next_session(workshop) == second
    assert [slide_of(each, Scene.WRAP_UP, 1).following for each in (second, first)] == [first, third]


def test_homework_keeps_its_distance_from_a_session_that_moves(client, first):
    retime(client, first, opens_at=("2037-03-25 14:00", "2037-03-24T09:00"))
    postpone(client, first)
    assert first.topic.opens_at == datetime(2037, 4, 2, 4, tzinfo=UTC), "29 hours before, by the clock"


def test_a_homework_date_that_is_typed_outranks_the_move(client, first):
    moved, typed = ("2037-03-25 14:00", "2037-04-03T10:00"), ("2037-03-25 14:00", "2037-03-26T08:00")
    retime(client, first, starts_at=moved, opens_at=typed)
    assert first.topic.opens_at == datetime(2037, 3, 26, 8, tzinfo=UTC)


def test_filling_in_the_dates_closes_no_homework(workshop):
    schedule_weekly(workshop, timezone.now() - timedelta(days=8))
    schedule_weekly(workshop, FIRST)
    assert [topic.is_open for topic in workshop.topics.all()] == [True, True, False, False, False]


def test_a_date_that_was_changed_in_another_tab_is_not_overwritten_unseen(client, first):
    postpone(client, first)
    refused = retime(client, first, starts_at=("2037-03-25 14:00", "2037-03-26T14:00"))
    assert "changed after you opened the page" in refused.text and first.starts_at.day == 3
    assert 'value="2037-04-03 10:00:00"' in refused.text
    retime(client, first, starts_at=("2037-04-03 10:00:00", "2037-03-26T14:00"))
    assert first.starts_at.day == 26


@pytest.mark.parametrize(
    ("answer", "times"), [("keep", ["14:00"] * 4), ("move", ["10:00"] * 2 + ["09:00"] * 2)]
)
def test_a_new_time_zone_asks_whether_to_keep_the_clock_times(client, workshop, first, answer, times):
    url = reverse("workshop_settings", args=[workshop.pk])
    form = {"name": "Spring", "time_zone": "America/New_York", "clock_times": ""}
    assert "which is 10:00 in the new time zone" in client.post(url, form).text
    assert clock_times(workshop) == ["14:00"] * 4 and workshop.time_zone == "Europe/London"
    client.post(url, form | {"clock_times": answer})
    assert clock_times(workshop) == times and workshop.time_zone == "America/New_York"


def test_a_workshop_with_no_dates_is_not_asked(client, workshop):
    form = {"name": "Spring", "time_zone": "Asia/Tokyo", "clock_times": ""}
    assert client.post(reverse("workshop_settings", args=[workshop.pk]), form).status_code == 302


def test_facilitators_are_offered_the_calendar_and_a_move_raises_its_sequence(client, workshop, first):
    url = reverse("workshop_calendar", args=[workshop.pk])
    for page in ("workshop_home", "campaign_schedule"):
        assert url in client.get(reverse(page, args=[workshop.pk])).text

    def sequences():
        return [event["sequence"] for event in Calendar.from_ical(client.get(url).content).events[:2]]

    assert sequences() == [1, 1]
    postpone(client, first)
    assert sequences() == [2, 1]
