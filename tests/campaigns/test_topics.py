from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns import editing
from campaigns.outline import EncounterOutline
from campaigns.schedule import schedule_weekly
from crystals.models import Draft
from tests.crystals.factories import SubmissionFactory
from tests.workshops.factories import MembershipFactory, TopicFactory
from workshops.models import TEXT_LENGTH, Attendance, Topic
from workshops.refusals import Stale


def url(route, topic):
    return reverse(route, args=[topic.workshop_id, topic.pk])


def drawn(client, topic):
    """The form as a browser would send it back untouched."""
    form = client.get(url("topic_edit", topic)).context["form"]
    return {field.name: field.value().replace("\n", "\r\n") for field in form}


def titles(workshop):
    return [topic.title[:4] for topic in workshop.topics.all()]


def test_two_facilitators_editing_different_texts_both_keep_theirs(client, workshop):
    topic = workshop.topics.first()
    form = drawn(client, topic)
    client.post(url("topic_edit", topic), form | {"notes": "Bring\r\nbiscuits."})
    client.post(url("topic_edit", topic), form | {"title": "Ladders"})
    topic.refresh_from_db()
    assert (topic.title, topic.notes) == ("Ladders", "Bring\nbiscuits.")


def test_editing_the_same_text_shows_both_versions_before_replacing_one(client, workshop):
    topic = workshop.topics.first()
    form = drawn(client, topic)
    client.post(url("topic_edit", topic), form | {"notes": "Bring biscuits."})
    refusal = client.post(url("topic_edit", topic), form | {"notes": "Bring dice."})
    assert "Bring biscuits." in refusal.text and "Bring dice." in refusal.text
    assert workshop.topics.first().notes == "Bring biscuits."

    seen = refusal.context["form"]["seen"].value()
    client.post(url("topic_edit", topic), form | {"notes": "Bring dice.", "seen": seen})
    assert workshop.topics.first().notes == "Bring dice."


def test_a_save_that_loses_a_race_changes_nothing(db):
    topic = TopicFactory()
    Topic.objects.update(notes="First")
    with pytest.raises(Stale):
        editing.rewrite(topic, {"notes": "Second"})
    assert Topic.objects.get().notes == "First"


def test_an_encounter_is_not_added_to_a_topic_that_has_just_been_deleted(db):
    topic, outline = TopicFactory(), EncounterOutline("Ambush", ())
    editing.delete_topic(Topic.objects.get())
    with pytest.raises(Stale, match="deleted this topic"):
        editing.save_encounter(topic, None, outline, replacing=outline)


def test_a_text_over_the_limit_comes_back_whole(client, workshop):
    topic, text = workshop.topics.first(), "x" * (TEXT_LENGTH + 1)
    refusal = client.post(url("topic_edit", topic), drawn(client, topic) | {"reading": text})
    assert refusal.status_code == 422
    assert text in refusal.text and "the limit is 20,000" in refusal.text


def test_a_new_topic_comes_last_with_a_session_and_only_once(client, workshop):
    for _ in range(2):
        client.post(reverse("topic_add", args=[workshop.pk]), {"title": "Flow"})
    assert titles(workshop)[4:] == ["Gami", "Flow"]
    assert workshop.sessions.last().topic.title == "Flow"


def test_there_is_a_limit_to_topics(client, workshop, monkeypatch):
    monkeypatch.setattr(editing, "MAX_TOPICS", 5)
    refusal = client.post(reverse("topic_add", args=[workshop.pk]), {"title": "Flow", "notes": "Keep me"})
    assert "can have 5 topics" in refusal.text and "Keep me" in refusal.text


def test_moving_a_topic_leaves_the_coming_dates_in_order(client, workshop):
    schedule_weekly(workshop, timezone.now() + timedelta(days=1))
    dates = list(workshop.sessions.values_list("starts_at", "topic__opens_at"))
    failure = workshop.topics.get(position=3)
    for _ in range(2):
        client.post(url("topic_move", failure), {"number": 2})
    assert titles(workshop) == ["Scaf", "Over", "Team", "Game", "Gami"]
    assert list(workshop.sessions.values_list("starts_at", "topic__opens_at")) == dates


def test_moving_a_past_topic_neither_redates_nor_closes_it(client, workshop):
    schedule_weekly(workshop, timezone.now() - timedelta(days=1))
    held = workshop.sessions.first()
    client.post(url("topic_move", held.topic), {"number": 2})
    moved = workshop.sessions.all()[1]
    assert (moved, moved.starts_at, moved.topic.is_open) == (held, held.starts_at, True)


def test_a_topic_opens_and_closes_by_hand(client, workshop):
    topic = workshop.topics.first()
    client.post(url("topic_set_open", topic), {"open": "yes"})
    assert list(workshop.topics.open()) == [topic]
    client.post(url("topic_set_open", topic), {"open": "no"})
    assert not workshop.topics.open()


def test_an_unused_topic_is_deleted_with_its_session_and_encounter(client, workshop):
    client.post(url("topic_delete", workshop.topics.first()))
    assert (workshop.topics.count(), workshop.sessions.count(), workshop.encounters.count()) == (4, 4, 4)


@pytest.mark.parametrize(
    "leave_trace",
    [
        lambda member, topic: SubmissionFactory(membership=member, topic=topic),
        lambda member, topic: Draft.objects.create(membership=member, topic=topic, activity="blog"),
        lambda member, topic: Attendance.objects.create(membership=member, session=topic.session),
    ],
    ids=["work", "draft", "attendance"],
)
def test_a_topic_that_holds_something_of_a_participants_is_not_deleted(client, workshop, leave_trace):
    topic = workshop.topics.first()
    leave_trace(MembershipFactory(workshop=workshop), topic)
    assert "cannot be deleted" in client.post(url("topic_delete", topic), follow=True).text
    assert workshop.topics.count() == 5


def test_another_workshops_topic_cannot_be_reached_through_ones_own(client, workshop):
    assert client.post(reverse("topic_delete", args=[workshop.pk, TopicFactory().pk])).status_code == 404


def test_the_timetable_reads_local_times_and_saves_only_what_was_changed(client, workshop):
    first = workshop.sessions.first()
    workshop.sessions.update(place="Set meanwhile")
    form = {f"session-{first.pk}-starts_at": "2037-07-01T14:00", f"session-{first.pk}-place": ""}
    client.post(reverse("campaign_schedule", args=[workshop.pk]), form)
    first.refresh_from_db()
    assert (first.starts_at, first.place) == (datetime(2037, 7, 1, 13, tzinfo=UTC), "Set meanwhile")


def test_one_bad_date_saves_none_of_the_timetable_and_keeps_it_all(client, workshop):
    first, second, *_ = workshop.sessions.all()
    form = {f"session-{first.pk}-place": "Room 4", f"session-{second.pk}-opens_at": "0037-07-01T14:00"}
    page = client.post(reverse("campaign_schedule", args=[workshop.pk]), form).text
    assert "between 2000 and 2100" in page and "Room 4" in page
    assert workshop.sessions.first().place == ""


def test_a_second_topic_of_one_title_is_added_and_a_second_click_is_not(client, workshop):
    add = reverse("topic_add", args=[workshop.pk])
    for _ in range(2):
        form = {"title": "Spare", "newest_seen": client.get(add).context["newest_seen"]}
        client.post(add, form)
        client.post(add, form)
    assert workshop.topics.filter(title="Spare").count() == 2
