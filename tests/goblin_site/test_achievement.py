"""Completing, certificates, the confidence survey and the report."""

import csv
import io
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from crystals import confidence, submissions, syllabus
from crystals.activities import Activity
from crystals.models import Survey
from crystals.syllabus import SyllabusOutline
from tests.crystals.conftest import Visitor
from tests.crystals.factories import SubmissionFactory, answers
from tests.workshops.factories import MembershipFactory, SessionFactory


@pytest.fixture
def guide(cast):
    return Visitor(cast.facilitator, cast.topic)


@pytest.fixture
def learner(cast):
    return Visitor(cast.participant, cast.topic)


def hold(*sessions):
    for session in sessions:
        session.starts_at = timezone.now() - timedelta(days=1)
        session.save()


def rows_of(response):
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"))))[1:]


def figures(guide, **query):
    return {
        (row[0], row[2], row[3], row[4]): row[5:]
        for row in rows_of(guide.get("report_export", "csv", **query))
    }


def evaluate(topic, times, score, comment=""):
    for _ in range(times):
        submissions.hand_in_evaluation(
            MembershipFactory(workshop=topic.workshop), topic, answers(score, comment)
        )


def test_an_invitee_who_never_joined_has_no_certificate_but_a_walk_in_who_came_has(cast, guide):
    invitee, walk_in = MembershipFactory.create_batch(2, workshop=cast.workshop, user=None)
    cast.session.attendances.create(membership=walk_in)
    page = guide.get("print_certificates").text
    assert walk_in.name in page and invitee.name not in page
    assert invitee.name not in guide.get("print_certificates", only=invitee.pk).text


def test_someone_sees_how_near_they_are_and_then_fetches_their_own(cast, guide, learner):
    syllabus.add_syllabus(cast.workshop.pk, SyllabusOutline(sessions_to_complete=3, activities_to_complete=2))
    cast.session.attendances.create(membership=cast.participant)
    learner.hand_in("video")
    home = learner.get("workshop_home").text
    assert "Sessions attended: <b>1</b>, and you need 1" in home
    assert "Activities done: <b>1</b>, and you need 2" in home
    assert learner.get("my_certificate").status_code == 302
    assert guide.get("print_certificates").context["rows"] == []
    ticked = guide.get("print_certificates", only=cast.participant.pk).text
    assert "Certificate of participation" in ticked and "Certificate of completion" not in ticked

    learner.hand_in("reading")
    assert learner.url("my_certificate") in learner.get("workshop_home").text
    own = learner.get("my_certificate", only=cast.classmate.pk).text
    assert "Certificate of completion" in own and cast.classmate.name not in own
    completed = {row[0]: row[-1] for row in rows_of(guide.get("export", "progress", "csv"))}
    assert completed == {cast.participant.name: "Yes", cast.classmate.name: "No"}


def test_with_no_rule_a_certificate_waits_for_the_end(cast, learner):
    assert learner.get("my_certificate").status_code == 302
    hold(cast.session)
    assert learner.get("my_certificate").status_code == 200


def test_the_survey_is_asked_once_at_the_start_and_once_at_the_end(cast, learner):
    def invited_to():
        home = learner.get("workshop_home").text
        return [each for each in Survey.values if learner.url("confidence_survey", each) in home]

    second, third = SessionFactory.create_batch(2, workshop=cast.workshop)
    assert invited_to() == []
    syllabus.add_syllabus(cast.workshop.pk, syllabus.FOR_NEW_WORKSHOPS)
    ticks = dict.fromkeys(confidence.statements_of(cast.workshop.pk), 4)
    hold(cast.session)
    assert invited_to() == ["before"]
    for survey in ("after", "before", "before"):
        learner.post("confidence_survey", survey, **ticks)
    assert invited_to() == []
    assert [confidence.results(cast.workshop, each).sealed for each in Survey] == [1, 0]
    hold(second, third)
    assert invited_to() == ["after"]


def test_the_report_counts_and_names_nobody(cast, guide, learner):
    syllabus.add_syllabus(cast.workshop.pk, syllabus.FOR_NEW_WORKSHOPS)
    MembershipFactory(workshop=cast.workshop, user=None)
    cast.session.attendances.create(membership=cast.participant)
    learner.hand_in("link"), learner.hand_in("link", url="example.org/more")
    evaluate(cast.topic, 2, 5, "Ask Sample Maria."), evaluate(cast.topic, 1, 3)
    key, statement = next(iter(confidence.statements_of(cast.workshop.pk).items()))
    for person, score in zip(cast.workshop.memberships.participants(), (2, 3, 4), strict=False):
        confidence.answer(person, Survey.BEFORE, {key: score})
        confidence.answer(person, Survey.AFTER, {key: score + 1})
    found = {place[1:]: counts for place, counts in figures(guide).items()}
    title = f"1. {cast.topic.title}"
    assert found["In brief", "Joined, of those on the list", ""] == ["5", "6", "83"]
    assert found["In brief", "Completed", ""] == found["Attendance", title, ""] == ["1", "5", "20"]
    assert found["Work handed in", title, ""] == ["4", "30", "13"]
    assert found["Evaluations, by topic", title, ""] == ["8", "12", "67"]
    assert [found["Confidence, before and after", statement, when][0] for when in Survey.labels] == ["1", "2"]
    page = guide.get("workshop_report").text.partition("<main")[2]
    assert "Ask Sample" not in page and not any(each.name in page for each in cast.workshop.memberships.all())


def test_sealed_answers_stay_sealed_in_exports_and_side_by_side(cast, guide):
    other = SessionFactory()
    MembershipFactory(workshop=other.workshop, user=cast.facilitator.user, facilitator=True)

    def shown():
        both = figures(guide, **{"with": other.workshop_id})
        told = {place: counts for place, counts in both.items() if "valuation" in place[1] + place[2]}
        return told, rows_of(guide.get("export", "evaluations", "csv"))

    evaluate(cast.topic, 2, 5, "=Sealed"), evaluate(other.topic, 2, 1)
    assert shown() == ({}, [])
    evaluate(cast.topic, 1, 5)
    with_three = shown()
    assert {place[0] for place in with_three[0]} == {cast.workshop.name}
    assert with_three[1][0][2:4] == ["3", "3"] and with_three[1][-1][-1] == "'=Sealed"
    evaluate(cast.topic, 2, 1, "The fourth")
    assert shown() == with_three


def test_a_report_covers_only_workshops_that_its_reader_runs(cast, guide):
    user = cast.facilitator.user
    attended = MembershipFactory(user=user).workshop
    left = MembershipFactory(user=user, facilitator=True, removed_at=timezone.now()).workshop
    for other in (cast.outsider.workshop, attended, left):
        assert guide.get("workshop_report", **{"with": other.pk}).status_code == 404
        assert guide.get("report_export", "csv", **{"with": other.pk}).status_code == 404
    assert guide.get("workshop_report").context["others"] == []


@pytest.mark.slow
def test_three_hundred_people_take_as_many_queries_as_thirty(cast, guide, learner):
    syllabus.add_syllabus(cast.workshop.pk, syllabus.FOR_NEW_WORKSHOPS)
    cast.session.attendances.create(membership=cast.participant)
    pages = [
        *((guide, route) for route in ("workshop_report", "review_many", "print_certificates", "progress")),
        (guide, "crystal_grant_everyone"),
        (guide, "report_export", "xlsx"),
        (guide, "export", "evaluations", "csv"),
        (learner, "workshop_home"),
        (learner, "my_certificate"),
        (learner, "confidence_survey", "before"),
    ]

    def queries(visitor, *address):
        with CaptureQueriesContext(connection) as made:
            assert visitor.get(*address).status_code == 200
        return len(made)

    counts = []
    for more in (28, 270):
        for person in MembershipFactory.create_batch(more, workshop=cast.workshop, user=None):
            cast.session.attendances.create(membership=person)
            SubmissionFactory(membership=person, topic=cast.topic, activity=Activity.CHALLENGE)
        counts.append([queries(*page) for page in pages])
    assert counts[0] == counts[1]
