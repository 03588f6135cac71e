"""What the website's activities pay."""

from datetime import timedelta

import pytest
from django.db import IntegrityError
from django.utils import timezone

from crystals import limits, progress
from crystals.activities import Activity
from crystals.amounts import Amounts
from crystals.models import Status
from tests.crystals.factories import AwardFactory, SubmissionFactory
from tests.workshops.factories import TopicFactory


@pytest.mark.parametrize(
    ("activity", "pays"),
    [
        ("video", Amounts(attack=1)),
        ("reading", Amounts(defense=1)),
        ("link", Amounts(magic=1)),
        ("evaluation", Amounts(speed=1)),
        ("blog", Amounts(1, 1, 1, 1)),
        ("challenge", Amounts(2, 2, 2, 2)),
    ],
)
def test_an_activity_pays_on_submission_and_a_double_click_pays_once(writer, activity, pays):
    first, second = writer.hand_in(activity), writer.hand_in(activity)
    assert writer.crystals == pays
    assert writer.membership.submissions.count() == 1
    assert first.url == second.url == writer.url("crystal_won", writer.work.award)


def test_a_topic_pays_sixteen_at_most_and_more_links_and_posts_are_welcome(writer):
    for activity in Activity.values:
        writer.hand_in(activity)
        writer.hand_in(activity, text="Something else.")
    assert writer.crystals == Amounts(4, 4, 4, 4)
    assert writer.membership.submissions.count() == 8


def test_each_topic_pays_again_and_late_work_counts_without_attendance(writer, cast):
    cast.session.starts_at = timezone.now() - timedelta(days=30)
    cast.session.save()
    writer.topic = TopicFactory(workshop=cast.workshop)
    writer.hand_in("video")
    writer.topic = cast.topic
    writer.hand_in("video")
    assert writer.crystals == Amounts(attack=2)


@pytest.mark.parametrize(("days", "pays"), [(None, 0), (1, 0), (-1, 1)])
def test_a_topic_pays_only_once_it_is_open(writer, cast, days, pays):
    opens_at = days and timezone.now() + timedelta(days=days)
    writer.topic = TopicFactory(workshop=cast.workshop, opened=False, opens_at=opens_at)
    writer.hand_in("video")
    writer.hand_in("evaluation")
    assert writer.crystals == Amounts(attack=pays, speed=pays)
    assert writer.topic.evaluation_tallies.count() == pays


def test_a_closed_topic_keeps_its_texts_and_gives_back_the_writers(writer, cast):
    writer.topic = TopicFactory(
        workshop=cast.workshop, opened=False, reading="Secret", reading_prompt="Secret"
    )
    refusal = writer.hand_in("reading", text="An hour of my thoughts")
    assert "is not open" in refusal.text and "An hour of my thoughts" in refusal.text
    assert "Secret" not in refusal.text + writer.get("topic", writer.topic).text
    assert writer.get("activity", writer.topic, "reading").url == writer.url("topic", writer.topic)


def test_a_topic_never_shows_participants_the_facilitators_part(writer, cast):
    topic = TopicFactory(workshop=cast.workshop, reading="To read", notes="Secret", story_win="Secret")
    page = writer.get("topic", topic).text
    assert "To read" in page and "Secret" not in page


def test_another_workshops_topic_is_not_found(writer):
    writer.topic = TopicFactory()
    assert writer.hand_in("video").status_code == 404


def test_a_facilitator_shares_links_unpaid_and_cannot_evaluate(guide, cast):
    guide.hand_in("link")
    assert guide.hand_in("evaluation").status_code == 422
    assert (guide.work.activity, guide.crystals) == ("link", Amounts())
    assert not progress.to_review(cast.workshop) and not cast.topic.evaluation_tallies.exists()


def test_the_database_refuses_a_double_award(cast):
    AwardFactory(membership=cast.participant, key="once")
    with pytest.raises(IntegrityError):
        AwardFactory(membership=cast.participant, key="once")


def test_extra_posts_have_a_limit(writer, monkeypatch):
    monkeypatch.setattr(limits, "POSTS_PER_TOPIC", 2)
    answers = [writer.hand_in("blog", text=f"Post {n}") for n in range(3)]
    assert [answer.status_code for answer in answers] == [302, 302, 422]


def test_the_next_crystal_is_returned_work_then_a_draft_then_the_first_undone(writer, guide, cast):
    TopicFactory(workshop=cast.workshop, opened=False)

    def next_up():
        [topic] = progress.still_open(cast.participant)
        return topic.to_do[0].activity

    assert next_up() == Activity.VIDEO
    writer.hand_in("video")
    assert next_up() == Activity.READING
    writer.post("draft_save", cast.topic, "blog", text="Half a thought")
    assert next_up() == Activity.BLOG
    guide.decide(writer.work, "return", "Say more.")
    assert next_up() == Activity.VIDEO


def test_of_several_links_the_best_status_counts(cast, django_assert_num_queries):
    for status in (Status.RETURNED, Status.DONE, Status.WAITING):
        SubmissionFactory(membership=cast.participant, topic=cast.topic, activity="link", status=status)
    with django_assert_num_queries(1):
        found = progress.statuses([cast.participant, cast.classmate])
    assert found == {(cast.participant.pk, cast.topic.pk, Activity.LINK): Status.DONE}
