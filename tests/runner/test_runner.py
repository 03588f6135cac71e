from datetime import timedelta

import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from battles.models import Battle
from battles.play.lineup import encounter_waves, hero_entrants
from battles.play.projectors import projector_of
from battles.rules import Lineup
from campaigns import editing
from characters.heroes import heroes_of
from runner.models import Scene, SessionRun
from runner.running import next_session
from runner.slides import slide_of
from runner.starting import start_battles
from tests.characters.factories import CharacterFactory
from tests.workshops.factories import MembershipFactory


@pytest.fixture
def session(workshop):
    return workshop.sessions.first()


@pytest.fixture
def step(client, session):
    url = reverse("session_step", args=[session.workshop_id, session.pk])
    return lambda to, **fields: client.post(url, {"to": to, **fields})


def page_url(session, route="session_run"):
    return reverse(route, args=[session.workshop_id, session.pk])


def current_slide(workshop):
    run = SessionRun.objects.current(workshop)
    return slide_of(run.session, Scene(run.scene), run.page) if run else None


def fight(session, parties=1):
    waves = encounter_waves(session.topic.encounters.get())
    members = [CharacterFactory(membership__workshop=session.workshop).membership for _ in range(parties)]
    lineups = [Lineup(hero_entrants(heroes_of([member]).values()), waves) for member in members]
    return start_battles(session.workshop, lineups, session=session)


def test_looking_at_a_session_starts_nothing(client, session):
    client.get(page_url(session))
    assert not SessionRun.objects.exists()


def test_attendance_counts_the_ticked_and_those_who_joined_after_the_list_was_drawn(step, session):
    here, away, late = MembershipFactory.create_batch(3, workshop=session.workshop)
    step("opening", present=[here.pk, away.pk, MembershipFactory().pk], newest_listed=away.pk)
    step("opening", present=[here.pk], newest_listed=away.pk)
    assert {attendance.membership for attendance in session.attendances.all()} == {here, late}


def test_two_facilitators_taking_attendance_keep_each_others_unticks(client, step, session):
    here, away, also_away = MembershipFactory.create_batch(3, workshop=session.workshop)
    drawn = {"seen": f"{here.pk} {away.pk} {also_away.pk} ", "newest_listed": also_away.pk}
    assert f'name="seen" value="{drawn["seen"]}"' in client.get(page_url(session)).text
    step("attendance", present=[here.pk, also_away.pk], **drawn)
    step("opening", present=[here.pk, away.pk], **drawn)
    assert [attendance.membership for attendance in session.attendances.all()] == [here]


def test_someone_marked_away_stays_unticked_and_a_newcomer_is_ticked(client, step, session):
    here, away = MembershipFactory.create_batch(2, workshop=session.workshop)
    step("attendance", present=[here.pk], newest_listed=away.pk)
    newcomer = MembershipFactory(workshop=session.workshop)
    assert dict(client.get(page_url(session)).context["roll"]) == {here: True, away: False, newcomer: True}


def test_the_projector_follows_and_a_repeated_click_turns_one_page(step, workshop):
    projector = projector_of(workshop)
    step("opening")
    assert current_slide(workshop).chapter == 1
    step("opening/2"), step("opening/2")
    assert "Much Pondering" in current_slide(workshop).body
    assert "pictures/bell" in current_slide(workshop).picture
    assert current_slide(workshop).page == 2
    assert projector_of(workshop).revision > projector.revision


def test_one_question_is_shown_at_a_time_without_its_pasted_number(step, session):
    session.topic.questions = "1. Why?\n\n2) Why not?"
    session.topic.save()
    step("discussion/2")
    slide = current_slide(session.workshop)
    assert (slide.body, slide.pages) == ('<p dir="auto">Why not?</p>', 2)


@pytest.mark.parametrize("scene", Scene.values)
def test_no_slide_carries_the_notes(step, session, scene):
    session.topic.notes = "A secret."
    session.topic.save()
    step(scene)
    slide = current_slide(session.workshop)
    assert (slide is None) == (scene in ("attendance", "battle"))
    assert "A secret." not in render_to_string("runner/_slide.html", {"slide": slide})


def test_the_last_slide_names_the_next_session_in_the_workshops_time(step, workshop):
    workshop.sessions.filter(topic__position=2).update(starts_at="2037-07-01T13:00Z")
    step("wrap_up")
    with timezone.override("UTC"):
        slide = render_to_string("runner/_slide.html", {"slide": current_slide(workshop)})
    assert "Team learning" in slide and "1 July, 14:00" in slide


def test_a_text_shortened_while_it_is_shown_falls_back_to_its_last_page(step, session):
    step("opening/4")
    session.topic.story_opening = "Short."
    session.topic.save()
    assert "Short." in current_slide(session.workshop).body


def test_the_battle_phase_leads_to_set_up_and_later_back_to_the_console(step, session):
    assert step("battle").url == f"{reverse('battle_setup', args=[session.workshop_id])}?session={session.pk}"
    (battle,) = fight(session)
    step("middle")
    assert step("battle").url == battle.get_absolute_url()


def test_a_battle_takes_the_projector_from_the_story(step, session):
    step("opening")
    fight(session)
    assert current_slide(session.workshop) is None


@pytest.mark.parametrize(
    ("results", "ending"),
    [
        (["won"], Scene.WIN),
        (["lost"], Scene.LOSS),
        (["time"], Scene.TIME),
        ([""], Scene.TIME),
        (["lost", "won"], Scene.WIN),
        (["lost", "time"], Scene.TIME),
    ],
)
def test_the_ending_fits_the_result(step, session, results, ending):
    for battle, result in zip(fight(session, len(results)), results, strict=True):
        Battle.objects.filter(pk=battle.pk).update(result=result)
    step("ending")
    assert current_slide(session.workshop).scene == ending


def test_a_battle_left_open_is_pointed_out_in_the_discussion(client, step, session):
    fight(session)
    step("discussion")
    assert "has paid no crystals" in client.get(page_url(session)).text


def test_a_late_start_is_clocked_from_the_timetable(step, session):
    session.starts_at = timezone.now() - timedelta(minutes=7)
    session.save()
    step("opening")
    assert SessionRun.objects.get().started_at == session.starts_at


def test_yesterdays_rehearsal_leaves_the_projector_and_the_clock(client, step, session):
    step("opening/3")
    yesterday = timezone.now() - timedelta(days=1)
    SessionRun.objects.update(started_at=yesterday, moved_at=yesterday)
    assert current_slide(session.workshop) is None
    assert "Who is here?" in client.get(page_url(session)).text
    step("opening")
    assert SessionRun.objects.get().started_at > yesterday + timedelta(hours=23)


def test_finishing_clears_the_projector_and_makes_way_for_the_next_session(step, workshop, session):
    step("wrap_up"), step("open")
    assert next_session(workshop) == session
    step("finish")
    assert current_slide(workshop) is None
    assert list(workshop.topics.open()) == [session.topic]
    assert next_session(workshop).topic.title == "Team learning"


def test_correcting_a_held_sessions_attendance_neither_restarts_it_nor_ticks_later_joiners(
    client, step, workshop, session
):
    here, missed = MembershipFactory.create_batch(2, workshop=workshop)
    step("opening", present=[here.pk], newest_listed=missed.pk), step("finish")
    joiner = MembershipFactory(workshop=workshop)
    assert dict(client.get(page_url(session)).context["roll"]) == {here: True, missed: False, joiner: False}
    assert 'value="record"' in client.get(page_url(session)).text
    step("record", present=[here.pk, missed.pk], newest_listed=joiner.pk)
    assert "attendance is saved" in client.get(reverse("campaign", args=[workshop.pk])).text
    assert session.attendances.count() == 2
    assert SessionRun.objects.current(workshop) is None
    assert next_session(workshop).topic.title == "Team learning"


def test_a_session_rehearsed_to_its_end_before_its_date_is_still_the_next(step, workshop, session):
    session.starts_at = timezone.now() + timedelta(days=1)
    session.save()
    step("wrap_up"), step("finish")
    assert next_session(workshop) == session
    session.attendances.create(membership=MembershipFactory(workshop=workshop))
    assert next_session(workshop).topic.title == "Team learning"

    SessionRun.objects.update(moved_at=timezone.now() - timedelta(days=1))
    workshop.sessions.filter(pk=session.pk).update(starts_at=timezone.now() + timedelta(minutes=10))
    assert next_session(workshop) == session


@pytest.mark.parametrize(
    "change", [lambda topic: editing.rewrite(topic, {"questions": "Why?"}), editing.delete_topic]
)
def test_a_change_to_a_topic_redraws_the_projector(step, workshop, session, change):
    step("discussion")
    before = projector_of(workshop).revision
    change(session.topic)
    assert projector_of(workshop).revision > before


@pytest.mark.parametrize("route", ["session_run", "run_sheet"])
def test_queries_do_not_grow_with_the_participants(client, session, route):
    counts = []
    for more in (2, 20):
        MembershipFactory.create_batch(more, workshop=session.workshop, user=None)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(page_url(session, route)).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]
