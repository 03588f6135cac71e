"""Sessions of other lengths, several in a day, and carrying a reshaped workshop into the next."""

import io
import json
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.copying import outline_topic
from campaigns.editing import foe_key
from campaigns.exporting import export_campaign
from campaigns.file_format import CampaignFileError
from campaigns.importing import import_campaign
from campaigns.reading import read_campaign
from campaigns.repeating import run_again
from campaigns.schedule import Spacing, schedule_evenly
from campaigns.starting import start_workshop
from crystals import syllabus
from crystals.activity_changes import ActivityChange, Reward
from crystals.assignments import set_activities
from runner import agenda
from runner.agenda import ScenePage
from runner.likely_battle import likely_setup
from runner.models import Scene
from runner.running import next_session
from tests.accounts.factories import UserFactory
from tests.workshops.factories import MembershipFactory, SessionFactory
from workshops.calendar import calendar_file
from workshops.models import Workshop
from workshops.session_parts import LONGEST_SESSION, SHORTEST_SESSION, Parts
from workshops.templatetags.places import linked_place, short_place
from workshops.timetable import move_session, set_parts

LONDON = ZoneInfo("Europe/London")
USUAL = {"minutes": 90, "attendance": 5, "story": 5, "battle": 40, "discussion": 35, "wrap_up": 5}
OWN = syllabus.SyllabusOutline(120, 2, 4, ("It was fair.",), True, ("I can.",), ("Well put.",))


def set_length(cast, client, **typed):
    client.force_login(cast.facilitator.user)
    address = reverse("session_length", args=[cast.workshop.pk, cast.topic.pk])
    response = client.post(address, client.get(address).context["form"].initial | typed)
    cast.session.refresh_from_db()
    return response


def test_every_length_can_be_shared_out():
    for minutes in range(SHORTEST_SESSION, LONGEST_SESSION + 1):
        assert Parts().stretched_to(minutes).total == minutes
    assert Parts().stretched_to(90) == Parts()


def test_the_calendar_the_run_sheet_and_the_battle_follow_the_length(cast, client):
    other = SessionFactory(workshop=cast.workshop)
    set_length(cast, client, minutes=60, every_session="on")
    other.refresh_from_db()
    assert cast.session.parts == other.parts == Parts(3, 3, 25, 26, 3)
    schedule_evenly(cast.workshop, datetime(2031, 3, 3, 9, tzinfo=LONDON), Spacing.DAILY)
    assert [f"{each.ends_at:%d %H:%M}" for each in cast.workshop.sessions.all()] == ["03 10:00", "04 10:00"]
    assert b"DURATION:PT1H\r\n" in calendar_file(cast.workshop, "https://example.org/")
    assert (
        "<b>Battle</b> 6–31 min" in client.get(reverse("run_sheet", args=[cast.workshop.pk, other.pk])).text
    )
    assert likely_setup(cast.workshop, cast.session)["minutes"] == 20


def test_on_a_day_of_several_sessions_the_next_is_the_one_that_is_due(cast):
    second = SessionFactory(workshop=cast.workshop)
    for minutes_ago, expected in ((100, cast.session), (110, second)):
        move_session(cast.session, timezone.now() - timedelta(minutes=minutes_ago), "")
        move_session(second, cast.session.ends_at + timedelta(minutes=15), "")
        assert next_session(cast.workshop) == expected


def test_a_part_with_no_minutes_is_passed_over(cast, client):
    set_length(cast, client, battle=0)
    assert cast.session.minutes == 50
    topic = cast.session.topic
    assert agenda.after(topic, ScenePage(Scene.OPENING)).scene == Scene.DISCUSSION
    assert agenda.before(topic, ScenePage(Scene.DISCUSSION), Scene.BATTLE).scene == Scene.OPENING
    set_length(cast, client, story=0, battle=40)
    assert agenda.first_kept(cast.session.topic, Scene.OPENING) == Scene.BATTLE


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"minutes": 60, "battle": 30}, "The parts add up to 80 minutes, and the length is 60."),
        ({"battle": 5}, "A battle needs at least 15 minutes"),
        ({"wrap_up": 0}, "at least a minute"),
        ({"battle": 480}, "from 15 to 480"),
    ],
)
def test_impossible_parts_are_refused_with_the_cause(cast, client, typed, cause):
    assert cause in set_length(cast, client, **typed).text
    assert cast.session.parts == Parts()


def test_a_meetings_address_is_a_link_and_nothing_else_is():
    address = "https://meet.example.org/l/19%3am%2Fx%40v2/0?context=%7b%22T%22%7d&pwd=1"
    assert linked_place(f"<b>Room 2</b> ({address}).") == (
        "&lt;b&gt;Room 2&lt;/b&gt; "
        f'(<a href="{address.replace("&", "&amp;")}" rel="noreferrer">meet.example.org</a>).'
    )
    assert linked_place("javascript:alert(1)") == "javascript:alert(1)"
    assert short_place(f"Room 2 or {address}") == "Room 2 or meet.example.org"


@pytest.fixture
def reshaped(starter_content):
    owner = UserFactory(may_create_workshops=True)
    first = datetime(2031, 3, 3, 14, tzinfo=LONDON)
    workshop = start_workshop(
        owner, "Spring", "Europe/London", first_session=first, place="Room 2", syllabus=OWN
    )
    changes = [
        ActivityChange("link", on=False),
        ActivityChange("extra-1", name="Ask", reward=Reward(speed=2)),
    ]
    set_activities(workshop.topics.first(), changes)
    set_parts(workshop.sessions.all(), Parts(battle=20))
    return owner, workshop


def content_of(workshop):
    return [outline_topic(each, foe_key) for each in workshop.topics.all()], syllabus.outline_syllabus(
        workshop.pk
    )


def test_running_it_again_keeps_the_content_and_leaves_the_people(reshaped, client):
    owner, source = reshaped
    MembershipFactory(workshop=source)
    source.topics.update(opened=True)
    Workshop.objects.update(
        archived=True, needs_approval=True, sends_reminders=False, returns_commitments=True
    )
    client.force_login(owner)
    url = reverse("workshop_run_again", args=[source.pk])
    form = {"name": "Autumn", "time_zone": "Europe/London", "day": "2031-10-14", "hour": "10:00"}
    form["drawn_at"] = client.get(url).context["form"]["drawn_at"].value()
    client.post(url, form), client.post(url, form)
    new = Workshop.objects.get(name="Autumn")
    assert content_of(new) == content_of(source) and content_of(new)[1] == OWN
    assert (new.needs_approval, new.archived, new.memberships.get().user) == (True, False, owner)
    assert (new.sends_reminders, new.returns_commitments) == (False, True)
    assert not new.topics.open()
    # The clocks change between the second session and the third.
    assert [(each.starts_at, each.topic.opens_at, each.place) for each in new.sessions.all()] == [
        (moment := datetime(2031, 10, 14, 10, tzinfo=LONDON) + timedelta(weeks=week), moment, "Room 2")
        for week in range(5)
    ]


@pytest.mark.parametrize("comments", [[], ["Well put."]])
def test_running_a_workshop_of_the_first_release_again_gives_it_the_usual_syllabus(cast, comments):
    for comment in comments:
        syllabus.save_comment(cast.workshop.pk, comment)
    new = syllabus.syllabus_of(run_again(cast.workshop, cast.facilitator.user, "Autumn", "UTC", None).pk)
    assert (new.least_length, new.sessions_to_complete, new.saved_comments) == (40, 3, comments)
    assert syllabus.syllabus_of(cast.workshop.pk).least_length == 0


def test_a_campaign_file_carries_activities_parts_and_the_syllabus(reshaped):
    owner, source = reshaped
    campaign = import_campaign(read_campaign(io.BytesIO(export_campaign(source))), ())
    campaign.refresh_from_db()
    new = start_workshop(owner, "Elsewhere", "UTC", campaign=campaign, syllabus=syllabus.FOR_NEW_WORKSHOPS)
    assert content_of(new) == content_of(source)
    assert new.sessions.first().minutes == 70 and len(new.topics.first().activity_changes) == 2


@pytest.mark.parametrize(
    ("topic", "rest", "cause"),
    [
        ({"activities": [{"activity": "quiz"}]}, {}, "must be one of video"),
        ({"activities": [{"activity": "extra-1"}]}, {}, "needs a name"),
        ({"activities": [{"activity": "blog"}] * 2}, {}, "lists one activity twice"),
        ({"activities": [{"activity": "blog", "reward": {}}]}, {}, "at least one crystal"),
        ({"parts": {"battle": -1}}, {}, "parts.battle"),
        ({}, {"syllabus": {"evaluation_statements": [" "]}}, "evaluation_statements"),
    ],
)
def test_a_file_with_impossible_settings_is_refused(topic, rest, cause):
    contents = {
        "kind": "goblin-campaign",
        "format": 2,
        "title": "T",
        "topics": [{"title": "A"} | topic],
    } | rest
    with pytest.raises(CampaignFileError, match=cause):
        read_campaign(io.BytesIO(json.dumps(contents).encode()))


def test_only_a_workshop_made_on_the_site_gets_the_new_defaults(starter_content, client):
    owner = UserFactory(may_create_workshops=True)
    client.force_login(owner)
    client.post(reverse("workshop_create"), {"name": "By hand", "time_zone": "UTC"})
    assert syllabus.outline_syllabus(Workshop.objects.get().pk) == syllabus.FOR_NEW_WORKSHOPS
    assert syllabus.outline_syllabus(start_workshop(owner, "By a program", "UTC").pk) is None
