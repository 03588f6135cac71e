from datetime import UTC, datetime, timedelta
from urllib.parse import unquote

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from icalendar import Calendar

from compatibility.retired.places import release_places
from goblin_site.personal_data.deletion import delete_account
from tests.accounts.visits import signed_in, told
from tests.workshops.factories import MembershipFactory, SessionFactory, TopicFactory
from workshops import members
from workshops.models import Role
from workshops.topics import set_topic_open


@pytest.fixture
def ask(cast):
    client = signed_in(cast.facilitator.user)

    def ask(route, *places, method="post", **form):
        url = reverse(route, args=[cast.workshop.pk, *(place.pk for place in places)])
        return getattr(client, method)(url, form)

    return ask


def test_a_removed_member_is_an_outsider_until_brought_back(cast, ask):
    client, url = signed_in(cast.participant.user), reverse("class_gallery", args=[cast.workshop.pk])
    ask("remove_member", cast.participant)
    assert client.get(url).status_code == 404
    ask("restore_member", cast.participant)
    assert client.get(url).status_code == 200


def test_the_last_facilitator_cannot_go_until_there_is_another(cast, ask):
    members.add_place(cast.workshop, "Only invited", role=Role.FACILITATOR)
    assert "needs a facilitator" in told(ask("remove_member", cast.facilitator))
    ask("member_role", cast.facilitator, role="participant")
    assert members.sole_facilitator_of(cast.facilitator.user) == [cast.workshop]
    ask("member_role", cast.participant, role="facilitator")
    ask("remove_member", cast.facilitator)
    assert cast.workshop.memberships.facilitators().exclude(user=None).get() == cast.participant


def test_a_dismissed_facilitator_keeps_no_working_link(cast, ask, client):
    dismissed = MembershipFactory(workshop=cast.workshop, facilitator=True)
    walk_in = members.add_place(cast.workshop, "Walk-in").invitation
    helper = members.add_place(cast.workshop, "Me again", "mine@example.edu", Role.FACILITATOR).invitation
    ask("remove_member", dismissed)
    for token in (walk_in.token, helper.token, helper.mail_token):
        assert client.get(reverse("invitation", args=[token])).status_code == 404


@pytest.mark.parametrize("going", ["removed", "demoted", "deleted"])
def test_a_facilitators_going_is_warned_of_and_the_new_links_are_offered(cast, ask, going):
    helper = MembershipFactory(workshop=cast.workshop, facilitator=True)
    members.add_place(cast.workshop, "Walk-in")
    if going == "deleted":
        warning = signed_in(helper.user).get(reverse("account_delete")).text
        delete_account(helper.user)
    else:
        warning = ask("workshop_member", helper, method="get").text
        ask("remove_member" if going == "removed" else "member_role", helper, role="participant")
    assert "1 unused personal link" in warning and "The projector’s link" in warning
    for route in ("workshop_home", "workshop_people"):
        page = ask(route, method="get").text
        assert "Print 1 new slip" in page and reverse("projector_links", args=[cast.workshop.pk]) in page
    ask("links_handed_out")
    assert "A facilitator left" not in ask("workshop_home", method="get").text


def test_a_projector_that_has_lost_its_link_says_so_and_offers_the_new_one(cast, ask, client):
    old = ask("projector_open", method="get").url
    ask("remove_member", MembershipFactory(workshop=cast.workshop, facilitator=True))
    offer = reverse("projector_open", args=[cast.workshop.pk])
    room = client.get(old)
    assert room.status_code == 404 and "needs its new link" in room.text and offer not in room.text
    assert offer in signed_in(cast.facilitator.user).get(old).text
    assert client.get(ask("projector_open", method="get").url).status_code == 200


def test_a_deleted_accounts_place_cannot_be_handed_to_anyone(cast, ask):
    release_places(cast.participant.user)
    assert ask("restore_member", cast.participant).status_code == 404
    assert cast.participant.name not in ask("workshop_people", method="get").text


def test_an_archived_workshop_is_read_only_until_reopened(cast, ask):
    ask("archive_workshop")
    assert ask("workshop_people", method="get").status_code == 200
    assert ask("workshop_people", name="Late").status_code == 403
    ask("archive_workshop", reopen="")
    assert ask("workshop_people", name="Late").status_code == 302


def test_settings_are_saved_and_an_unknown_zone_is_refused(cast, ask):
    assert "not a time zone" in ask("workshop_settings", name="Spring", time_zone="Mars/Olympus").text
    ask("workshop_settings", name="Spring", time_zone="Asia/Tokyo", needs_approval="on")
    workshop = cast.workshop
    workshop.refresh_from_db()
    assert (workshop.time_zone, workshop.needs_approval, workshop.joining_open) == ("Asia/Tokyo", True, False)


def test_a_replaced_code_or_invitation_stops_working(cast, ask, client):
    place = members.add_place(cast.workshop, "Ada")
    old = [cast.workshop.join_path, place.invitation.path]
    ask("replace_code"), ask("renew_invitation", place)
    assert [client.get(path).status_code for path in old] == [404, 404]


def test_the_join_link_carries_the_address_that_phones_reach(cast, ask, settings):
    settings.SITE_URL = "http://192.0.2.5:8000"
    assert f"http://192.0.2.5:8000/join/{cast.workshop.code}/" in ask("workshop_people", method="get").text


@pytest.mark.parametrize("route", ["workshop_people", "invitation_slips"])
def test_queries_do_not_grow_with_the_people(cast, ask, route):
    counts = []
    for batch in range(2):
        for number in range(1 + 8 * batch):
            members.add_place(cast.workshop, "Invited", f"p{batch}{number}@example.edu")
            members.remove_member(MembershipFactory.create_batch(2, workshop=cast.workshop)[0])
        with CaptureQueriesContext(connection) as queries:
            ask(route, method="get")
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize("days, keeps_date", [(-1, False), (1, True)])
def test_closing_a_topic_by_hand_closes_it_whatever_its_date(db, days, keeps_date):
    topic = TopicFactory(opens_at=timezone.now() + timedelta(days=days))
    set_topic_open(topic, False)
    topic.refresh_from_db()
    assert not topic.is_open and bool(topic.opens_at) == keeps_date


def test_the_calendar_is_named_after_its_workshop_in_any_script(cast, ask):
    cast.workshop.name = "Ομάδα"
    cast.workshop.save()
    SessionFactory(workshop=cast.workshop, starts_at=datetime(2027, 3, 24, 14, tzinfo=UTC))
    assert unquote(ask("workshop_calendar", method="get")["Content-Disposition"]).endswith("ομάδα.ics")


def test_the_calendar_keeps_local_time_across_a_clock_change(cast, ask):
    assert "No session has a date" in told(ask("workshop_calendar", method="get"))
    cast.workshop.time_zone = "Europe/London"
    cast.workshop.save()
    for day, hour in ((24, 14), (31, 13)):
        starts_at = datetime(2027, 3, day, hour, tzinfo=UTC)
        SessionFactory(workshop=cast.workshop, starts_at=starts_at, place="Room 1; east,\nEND:VEVENT")
    text = ask("workshop_calendar", method="get").text
    for day in (24, 31):
        assert f"DTSTART;TZID=Europe/London:202703{day}T140000" in text
    calendar = Calendar.from_ical(text)
    assert [zone["TZID"] for zone in calendar.timezones] == ["Europe/London"]
    assert [(event["LOCATION"], event.end - event.start) for event in calendar.events] == [
        ("Room 1; east, END:VEVENT", timedelta(minutes=90))
    ] * 2
