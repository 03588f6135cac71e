"""A retreat: fitting the workshop into a day, and running late."""

from contextlib import contextmanager
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.urls import reverse

from battles.play.projectors import projector_of
from campaigns.schedule import change_length, schedule_weekly
from campaigns.starting import start_workshop
from crystals.activity_changes import ActivityChange
from crystals.assignments import offered_in, set_activities
from crystals.syllabus import FOR_NEW_WORKSHOPS, add_syllabus
from runner.agenda import ScenePage
from runner.models import Scene
from runner.projector import drawn
from runner.running import finish, go_to
from tests.accounts.factories import UserFactory
from tests.workshops.factories import MembershipFactory
from workshops.models import Attendance
from workshops.session_parts import Parts

LONDON = ZoneInfo("Europe/London")
DAY = {"day": "2031-06-03", "starts": "09:00", "ends": "17:00", "pause": 20, "lunch": 60}
PLANNED = ["09:00", "10:25", "11:50", "13:55", "15:20"]


@pytest.fixture
def workshop(starter_content, client):
    with time_machine.travel(datetime(2031, 6, 3, 8, tzinfo=LONDON)):
        owner = UserFactory(may_create_workshops=True)
        client.force_login(owner)
        yield start_workshop(owner, "Retreat", "Europe/London")


def plan(client, workshop, **changes):
    return client.post(reverse("one_day", args=[workshop.pk]), DAY | {"homework": "breaks"} | changes)


def hours(workshop):
    return [f"{each.starts_at.astimezone(LONDON):%H:%M}" for each in workshop.sessions.all()]


@contextmanager
def after_holding(workshop, count):
    for session in workshop.sessions.all()[:count]:
        with time_machine.travel(session.ends_at):
            go_to(session, ScenePage(Scene.WRAP_UP))
            finish(session)
    with time_machine.travel(session.ends_at):
        yield


def offered_day(client, workshop):
    form = client.get(reverse("one_day", args=[workshop.pk])).context["day"]
    return [(f"{slot.starts_at:%H:%M}", slot.minutes) for slot in form.slots]


def asked(topic):
    return list(topic.discussion_questions.filter(spare=False))


def test_the_sessions_their_questions_and_their_homework_fit_the_day(client, workshop):
    plan(client, workshop)
    assert hours(workshop) == PLANNED
    for session in workshop.sessions.all():
        assert session.minutes == 65 and session.starts_at < session.topic.opens_at < session.ends_at
        assert 0 < sum(each.minutes for each in asked(session.topic)) < session.parts.discussion
        assert [each.reward.total for each in offered_in(session.topic)] == [8, 4, 4]
    assert asked(workshop.topics.last())[-1].commitment


def test_a_longer_session_takes_its_questions_back(client, workshop):
    before = [asked(topic) for topic in workshop.topics.all()]
    plan(client, workshop, ends="15:00")
    assert [asked(topic) for topic in workshop.topics.all()] != before
    for session in workshop.sessions.all():
        change_length(session, Parts())
    assert [asked(topic) for topic in workshop.topics.all()] == before


def test_the_form_comes_back_as_the_day_was_planned(client, workshop):
    plan(client, workshop, starts="08:30", pause=10, lunch=45, homework="none")
    before = hours(workshop)
    form = client.get(reverse("one_day", args=[workshop.pk])).context["day"]
    assert [f"{slot.starts_at:%H:%M}" for slot in form.slots] == before
    assert form.cleaned_data["homework"] == "none"
    assert [each.reward.total for each in offered_in(workshop.topics.first())] == [16]


def test_the_usual_homework_can_be_restored_and_a_facilitators_own_is_left(client, workshop):
    set_activities(workshop.topics.first(), [ActivityChange("link", on=False)])
    plan(client, workshop)
    plan(client, workshop, homework="usual")
    assert [len(offered_in(topic)) for topic in workshop.topics.all()] == [5, 6, 6, 6, 6]


@pytest.mark.parametrize(("ends", "cause"), [("12:00", "less than 40 minutes"), ("05:00", "end after it")])
def test_a_day_that_is_too_short_is_refused(client, workshop, ends, cause):
    assert cause in plan(client, workshop, ends=ends).text
    assert not workshop.sessions.exclude(starts_at=None).exists()


def test_a_date_that_has_passed_is_refused_and_opens_no_homework(client, workshop):
    answer = plan(client, workshop, day="2031-03-06")
    assert not workshop.topics.open().exists() and "That date has passed" in answer.text


def test_planning_again_leaves_a_held_session_and_plans_the_rest(client, workshop):
    plan(client, workshop)
    for session in workshop.sessions.all()[:2]:
        with time_machine.travel(session.ends_at):
            go_to(session, ScenePage(Scene.WRAP_UP))
            finish(session)
    with time_machine.travel(datetime(2031, 6, 3, 11, 40, tzinfo=LONDON)):
        form = client.get(reverse("one_day", args=[workshop.pk])).context["day"]
        assert [f"{slot.starts_at:%H:%M}" for slot in form.slots] == PLANNED[2:]
        assert "has begun already" in plan(client, workshop, ends="16:00").text
        plan(client, workshop, starts="11:50", ends="16:00", homework="none")
    assert hours(workshop) == ["09:00", "10:25", "11:50", "13:40", "14:50"]
    assert [each.minutes for each in workshop.sessions.all()] == [65, 65, 50, 50, 50]
    assert [len(offered_in(topic)) for topic in workshop.topics.all()] == [3, 3, 1, 1, 1]


def test_planning_again_at_noon_keeps_the_lunch_that_is_still_to_come(client, workshop):
    plan(client, workshop, ends="17:30")
    with after_holding(workshop, 2):
        assert offered_day(client, workshop) == [("12:00", 70), ("14:10", 70), ("15:40", 70)]


def test_the_last_session_of_a_day_comes_back_as_it_was_planned(client, workshop):
    plan(client, workshop, starts="13:00", ends="20:00")
    with after_holding(workshop, 4):
        assert offered_day(client, workshop) == [("18:20", 60)]


def test_the_rest_of_a_weekly_workshop_is_offered_a_whole_day(client, workshop):
    schedule_weekly(workshop, datetime(2031, 6, 3, 16, tzinfo=LONDON))
    with after_holding(workshop, 1):
        assert offered_day(client, workshop)[0] == ("09:00", 90)


def test_a_plan_that_is_sent_after_the_last_session_is_not_said_to_be_saved(client, workshop):
    plan(client, workshop)
    with after_holding(workshop, 5):
        assert "no sessions left to plan" in plan(client, workshop).text


def test_weekly_dates_also_undo_a_day_that_was_planned_for_the_rest(client, workshop):
    plan(client, workshop)
    with after_holding(workshop, 2):
        plan(client, workshop, day="2031-06-04", ends="13:00")
        client.post(reverse("campaign_schedule", args=[workshop.pk]), {"weekly-first": "2031-06-03T09:00"})
    given = [(each.minutes, len(offered_in(each.topic))) for each in workshop.sessions.all()]
    assert given == [(65, 3)] * 2 + [(90, 6)] * 3


def test_a_rehearsed_session_is_still_planned(client, workshop):
    first = workshop.sessions.first()
    go_to(first, ScenePage(Scene.WRAP_UP))
    finish(first)
    plan(client, workshop)
    assert hours(workshop) == PLANNED


@pytest.mark.parametrize(("is_attended", "month"), [(False, 6), (True, 3)])
def test_a_session_rehearsed_under_a_mistyped_date_is_still_planned(client, workshop, is_attended, month):
    schedule_weekly(workshop, datetime(2031, 3, 6, 9, tzinfo=LONDON))
    first = workshop.sessions.first()
    go_to(first, ScenePage(Scene.WRAP_UP))
    finish(first)
    if is_attended:
        Attendance.objects.create(session=first, membership=MembershipFactory(workshop=workshop))
    plan(client, workshop)
    assert [each.starts_at.month for each in workshop.sessions.all()] == [month, 6, 6, 6, 6]


def test_a_topic_with_work_in_keeps_its_homework_so_that_it_pays_no_more_than_sixteen(client, workshop):
    plan(client, workshop)
    person = MembershipFactory(workshop=workshop)
    workshop.topics.first().submissions.create(membership=person, activity="reading", text="A sample.")
    plan(client, workshop, homework="none")
    assert [len(offered_in(topic)) for topic in workshop.topics.all()] == [3, 1, 1, 1, 1]


def test_going_back_to_weekly_gives_back_the_usual_length_and_homework(client, workshop):
    plan(client, workshop)
    client.post(reverse("campaign_schedule", args=[workshop.pk]), {"weekly-first": "2031-06-03T09:00"})
    assert {(each.minutes, len(offered_in(each.topic))) for each in workshop.sessions.all()} == {(90, 6)}


def test_new_weekly_dates_leave_the_lengths_of_a_weekly_workshop(client, workshop):
    change_length(workshop.sessions.first(), Parts().stretched_to(60))
    for first in ("2031-06-03T09:00", "2031-06-10T09:00"):
        client.post(reverse("campaign_schedule", args=[workshop.pk]), {"weekly-first": first})
    assert [each.minutes for each in workshop.sessions.all()] == [60, 90, 90, 90, 90]


def postpone(client, session, hour):
    url = reverse("session_postpone", args=[session.workshop_id, session.pk])
    return client.post(url, {"hour": hour}, follow=True).text


def test_running_late_moves_the_rest_of_the_day_and_its_homework(client, workshop):
    plan(client, workshop)
    first, second, *_ = workshop.sessions.all()
    go_to(first, ScenePage(Scene.WRAP_UP))
    finish(first)
    assert "Start Team learning at" in client.get(reverse("campaign", args=[workshop.pk])).text
    assert "the last session ends at 16:40" in postpone(client, second, "10:40")
    assert hours(workshop) == ["09:00", "10:40", "12:05", "14:10", "15:35"]
    assert f"{workshop.topics.last().opens_at.astimezone(LONDON):%H:%M}" == "16:36"
    postpone(client, second, "10:25")
    assert hours(workshop) == PLANNED


@pytest.mark.parametrize(
    ("hour", "cause"), [("08:00", "comes before it"), ("22:40", "to another day"), ("", "such as 10:30")]
)
def test_a_mistyped_hour_moves_nothing(client, workshop, hour, cause):
    plan(client, workshop)
    assert cause in postpone(client, workshop.sessions.all()[1], hour)
    assert hours(workshop) == PLANNED


def test_a_morning_hour_for_an_afternoon_moves_nothing_and_opens_no_homework(client, workshop):
    plan(client, workshop, starts="13:00", ends="20:00")
    before, first = hours(workshop), workshop.sessions.first()
    with time_machine.travel(datetime(2031, 6, 3, 13, 20, tzinfo=LONDON)):
        answer = postpone(client, first, "01:15")
        assert hours(workshop) == before and not workshop.topics.open().exists()
        assert "would be over already" in answer
        assert "now starts at 13:15" in postpone(client, first, "13:15")


def test_weekly_dates_do_not_replace_unseen_a_day_that_starts_at_the_same_hour(client, workshop):
    url = reverse("campaign_schedule", args=[workshop.pk])
    form = {"weekly-first": "2031-06-03T09:00", "weekly-seen": client.get(url).context["version"]}
    plan(client, workshop)
    assert "changed after you opened" in client.post(url, form).text
    assert hours(workshop) == PLANNED


def test_the_wrap_up_and_then_the_projector_say_when_the_break_ends(client, workshop):
    plan(client, workshop)
    first, second, *_ = workshop.sessions.all()
    go_to(first, ScenePage(Scene.WRAP_UP))
    postpone(client, second, "10:40")
    desk = client.get(reverse("session_run", args=[workshop.pk, first.pk])).text
    assert "In the break" in desk and "Back at <b>10:40</b>" in desk and "Running late?" in desk
    finish(first)
    assert "Team learning at 10:40" in drawn(projector_of(workshop)).html


def test_a_phone_offers_the_survey_at_a_wrap_up_and_the_certificate_at_the_last(client, workshop):
    add_syllabus(workshop.pk, FOR_NEW_WORKSHOPS)
    plan(client, workshop)
    person = MembershipFactory(workshop=workshop)
    client.force_login(person.user)
    offered = []
    for session in workshop.sessions.all():
        Attendance.objects.create(session=session, membership=person)
        with time_machine.travel(session.ends_at):
            go_to(session, ScenePage(Scene.WRAP_UP))
            phone = client.get(reverse("battle_now", args=[workshop.pk])).text
        offered.append([each for each in ("as we begin", "it is over", "your certificate") if each in phone])
    assert offered == [["as we begin"], [], [], [], ["it is over", "your certificate"]]


def test_finishing_the_last_session_leads_to_the_certificates(client, workshop):
    plan(client, workshop)
    led = []
    for session in workshop.sessions.all():
        url = reverse("session_step", args=[workshop.pk, session.pk])
        with time_machine.travel(session.ends_at):
            go_to(session, ScenePage(Scene.WRAP_UP))
            led.append("Print certificates" in client.post(url, {"to": "finish"}, follow=True).text)
    assert led == [False, False, False, False, True]
