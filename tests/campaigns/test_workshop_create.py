from datetime import UTC, datetime

import pytest
from django.urls import reverse

from battles.models import Foe
from tests.accounts.factories import UserFactory
from workshops.models import Workshop


@pytest.fixture
def create(client, db):
    client.force_login(UserFactory(may_create_workshops=True))
    drawn_at = client.get(reverse("workshop_create")).context["form"]["drawn_at"].value()
    form = {"name": "Spring", "time_zone": "Europe/London", "drawn_at": drawn_at}
    return lambda **fields: client.post(reverse("workshop_create"), form | fields)


def test_a_new_workshop_is_a_closed_copy_of_the_starter_campaign(create):
    response = create()
    workshop = Workshop.objects.get()
    assert response.url == reverse("workshop_home", args=[workshop.pk])
    assert workshop.memberships.get().is_facilitator
    assert (workshop.sessions.count(), workshop.encounters.count(), workshop.topics.open().count()) == (
        5,
        5,
        0,
    )
    assert [wave.round for wave in workshop.encounters.last().waves.all()] == [1, 2, None]


def test_weekly_sessions_keep_their_hour_when_the_clocks_change(create):
    create(day="2037-03-23", hour="14:00", place="Room 4")
    first, second, *_ = Workshop.objects.get().sessions.all()
    assert first.starts_at == datetime(2037, 3, 23, 14, tzinfo=UTC)
    assert second.starts_at == second.topic.opens_at == datetime(2037, 3, 30, 13, tzinfo=UTC)
    assert second.place == "Room 4"


def test_a_date_without_a_time_is_refused_and_the_form_kept(create):
    page = create(day="2037-03-23").text
    assert "Give both a date and a time" in page and 'value="Spring"' in page
    assert not Workshop.objects.exists()


def test_a_repeated_click_makes_one_workshop_but_a_fresh_form_makes_another(create):
    assert create().url == create().url
    again = datetime.now(UTC).isoformat()
    assert create(drawn_at=again).url == create(drawn_at=again).url
    assert Workshop.objects.count() == 2


def test_going_back_to_add_dates_says_that_they_were_not_saved(create, client):
    create()
    onward = create(day="2037-03-23", hour="10:00").url
    assert onward == reverse("campaign_schedule", args=[Workshop.objects.get().pk])
    assert "these dates were not saved" in client.get(onward).text


def test_a_repeated_click_with_dates_is_no_cause_for_a_warning(create):
    urls = {create(day="2037-03-23", hour="10:00").url for _ in range(2)}
    assert urls == {reverse("workshop_home", args=[Workshop.objects.get().pk])}


def test_a_renamed_starter_foe_is_still_the_one_in_the_story(starter_content, create):
    Foe.objects.filter(key="straw-dummy").update(name="Scarecrow")
    create()
    assert Workshop.objects.get().encounters.first().waves.first().foes.get().foe.name == "Scarecrow"
