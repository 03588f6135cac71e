"""A session's record, and a participant's portfolio."""

import csv
import io
import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from battles.models import Battle
from discussions.keeping.portfolio import portfolio_of
from discussions.models import Answer, Asking, GroupNote, Question
from runner.agenda import ScenePage
from runner.models import Scene
from runner.running import go_to
from tests.crystals.factories import SubmissionFactory
from tests.discussions.held import hold
from tests.goblin_site.test_backups import RELEASED
from tests.workshops.factories import MembershipFactory
from workshops.models import Attendance


def client_of(member):
    client = Client()
    client.force_login(member.user)
    return client


def get(member, route, *args):
    return client_of(member).get(reverse(route, args=[member.workshop_id, *args]))


def test_an_absentee_is_led_from_home_and_the_topic_to_all_that_the_room_saw(cast):
    session, absentee = hold(cast), MembershipFactory(workshop=cast.workshop)
    Question.objects.create(topic=cast.topic, position=1, text="One that was never reached")
    Question.objects.create(topic=cast.topic, position=2, text="A spare one", spare=True)
    link = reverse("session_record", args=[cast.workshop.pk, session.pk])
    for page in (get(absentee, "workshop_home"), get(absentee, "topic", cast.topic.pk)):
        assert link in page.text
        assert "You missed this" in page.text
    assert "You missed this" not in get(cast.participant, "workshop_home").text

    for route in ("session_record", "session_record_text"):
        page = get(absentee, route, session.pk).text
        shown = (
            "A bell is gone.",
            "They won.",
            "Plan help",
            "Victory",
            "Said aloud",
            "Gang up",
            "never reached",
        )
        assert [words for words in shown if words not in page] == []
        withheld = ("They lost.", "Mrs Thrupp", "Something rude", "In round two", "A spare one")
        assert [words for words in withheld if words in page] == []


def test_answers_stay_text_and_a_poll_has_both_its_votes(cast):
    session = hold(cast)
    assert "&lt;i&gt;Gang up" in get(cast.classmate, "session_record", session.pk).text
    text = get(cast.classmate, "session_record_text", session.pk).text
    assert "- Yes: 3, then 0\n- No: 0, then 1" in text
    assert "Blows that bounced off: 1 of 2." in text


def test_a_rehearsal_does_not_give_the_story_away(cast):
    cast.topic.story_opening = "A bell is gone."
    cast.topic.save()
    cast.session.starts_at = timezone.now() + timedelta(days=2)
    cast.session.save()
    go_to(cast.session, ScenePage(Scene.WRAP_UP))
    assert "A bell is gone." in get(cast.facilitator, "session_record", cast.session.pk).text
    assert "A bell is gone." not in get(cast.participant, "session_record", cast.session.pk).text
    assert get(cast.participant, "session_record_text", cast.session.pk).status_code == 404


def test_a_session_that_was_held_on_paper_has_a_record_once_its_time_is_over(cast):
    cast.session.starts_at = timezone.now() - timedelta(hours=2)
    cast.session.save()
    assert "not been held" in get(cast.classmate, "session_record", cast.session.pk).text
    Attendance.objects.create(session=cast.session, membership=cast.participant)
    assert "not been held" not in get(cast.classmate, "session_record", cast.session.pk).text


def test_the_spreadsheet_has_every_answer_as_text_and_says_which_were_shown(cast):
    content = get(cast.facilitator, "session_answers", hold(cast).pk, "csv").content
    rows = {row["Answer"]: row for row in csv.DictReader(io.StringIO(content.decode("utf-8-sig")))}
    named, secret = rows["'=1+1 <i>Gang up</i>"], rows["In round two"]
    assert (named["Name"], named["Upvotes"], named["Shown to the room"]) == (
        cast.participant.name,
        "1",
        "Yes",
    )
    assert (secret["Name"], secret["Shown to the room"]) == ("Anonymous", "No")
    assert rows["Something rude"]["Shown to the room"] == "No"
    assert (rows["No"]["Vote"], rows["No"]["Count"]) == ("2", "1")


def test_notes_reach_the_group_and_a_stale_tab_does_not_overwrite_them(cast):
    session, client = hold(cast), client_of(cast.facilitator)
    stamp = re.search(
        r'name="opened_as" value="([^"]*)"', get(cast.facilitator, "session_record", session.pk).text
    )

    def save(text):
        url = reverse("session_record_notes", args=[cast.workshop.pk, session.pk])
        return client.post(url, {"text": text, "opened_as": stamp[1]})

    assert [save("Bring **dice**.").status_code for _ in range(2)] == [302, 302]
    assert "Bring <strong>dice</strong>." in get(cast.classmate, "session_record", session.pk).text
    for typed, cause in (("Bring tea.", "Nothing was saved"), ("x" * 20_001, "the limit is 20,000")):
        page = save(typed).text
        assert cause in page
        assert typed in page and "maxlength" not in page
    assert GroupNote.objects.get().text == "Bring **dice**."


def test_the_record_costs_no_more_queries_with_more_answers(cast):
    session, counts = hold(cast), []
    wall, client = Asking.objects.get(text="What did you learn?"), client_of(cast.classmate)
    for more in (0, 0, 12):
        for member in MembershipFactory.create_batch(more, workshop=cast.workshop):
            Answer.objects.create(asking=wall, membership=member, text="More")
        with CaptureQueriesContext(connection) as queries:
            client.get(reverse("session_record", args=[cast.workshop.pk, session.pk]))
        counts.append(len(queries))
    assert counts[1] == counts[2]


def test_a_portfolio_has_only_its_owners_words_and_closes_with_the_commitment(cast):
    hold(cast)
    own = {"membership": cast.participant, "topic": cast.topic}
    SubmissionFactory(**own, activity="challenge", text="My level one")
    SubmissionFactory(**own, activity="reading", text="My reflection")
    SubmissionFactory(**own, text="Misfiled paper", entered_by=cast.facilitator, status="revoked")
    SubmissionFactory(membership=cast.classmate, topic=cast.topic, text="Not mine", shared=True)
    page = get(cast.participant, "portfolio", cast.participant.pk).text
    order = (
        "My level one",
        "Gang up",
        "At first",
        "After talking",
        "My reflection",
        "My commitment",
        "week six",
    )
    places = [page.index(words) for words in order]
    assert places == sorted(places)
    assert [each for each in ("Misfiled", "Not mine", "In round two", "Said aloud") if each in page] == []


def test_a_challenge_leads_to_the_portfolio_and_a_held_session_to_its_record(cast):
    cast.topic.opened = True
    session = hold(cast)
    link = reverse("portfolio", args=[cast.workshop.pk, cast.participant.pk])
    assert link in get(cast.participant, "activity", cast.topic.pk, "challenge").text
    assert link not in get(cast.participant, "activity", cast.topic.pk, "video").text
    record = reverse("session_record", args=[cast.workshop.pk, session.pk])
    assert record in get(cast.facilitator, "campaign").text


def test_a_commitment_is_told_by_its_field_and_not_by_its_words(cast):
    hold(cast)
    Asking.objects.filter(commitment=True).update(commitment=False, text="Your closing commitment")
    assert portfolio_of(cast.participant).commitments == []


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_battle_of_the_first_release_has_its_chart():
    call_command("restore", RELEASED)
    battle = Battle.objects.real().filter(exchanges__gt=0).exclude(session=None).first()
    page = get(battle.workshop.memberships.facilitators().first(), "session_record", battle.session_id).text
    points = re.search(r'<polyline class="line of-foes" points="([^"]*)"', page)[1].split()
    assert len({point.split(",")[1] for point in points}) > 1
    assert "The party faced" in page
