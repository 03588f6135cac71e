import msgspec
import pytest
from django.urls import reverse

from battles.models import Encounter
from battles.play.twist_record import twists_to_play
from battles.twists import Moment, Question, Twist, TwistKind
from campaigns.checks import encounter_faults
from campaigns.content import starter_topics
from tests.campaigns import test_encounters


def fields_of(response):
    typed = {field.html_name: field.value() for form in response.context["editor"].twists for field in form}
    sent = {name: value for name, value in typed.items() if value not in (None, False)}
    return test_encounters.fields_of(response) | sent | {"has_twists": "true"}


def editor_of(workshop, chapter):
    encounter = workshop.encounters.all()[chapter - 1]
    return encounter.pk, reverse("encounter_edit", args=[workshop.pk, encounter.pk])


def saved(pk):
    return twists_to_play(Encounter.objects.get(pk=pk))


@pytest.mark.parametrize("chapter", range(1, 6))
def test_saving_a_chapter_untouched_keeps_its_twists(client, workshop, chapter):
    pk, url = editor_of(workshop, chapter)
    client.post(url, fields_of(client.get(url)) | {"name": "Renamed"})
    assert Encounter.objects.get(pk=pk).name == "Renamed"
    assert saved(pk) == starter_topics()[chapter - 1].encounters[0].twists != ()


def test_a_twist_is_added_and_another_removed(client, workshop):
    pk, url = editor_of(workshop, 2)
    form = fields_of(client.get(url))
    for command in ("remove-twist 1", "add-twist"):
        form = fields_of(client.post(url, form | {"command": command}))
    quiz = {
        "t1-kind": "quiz",
        "t1-starts_wave": 2,
        "t1-ends_word": "on",
        "t1-questions": "\n2 + 2? |4| 5 |\r\n",
    }
    client.post(url, form | quiz)
    asked = (Question("2 + 2?", "4", ("5",)),)
    assert saved(pk)[1:] == (Twist(TwistKind.QUIZ, Moment(wave=2), Moment(word=True), questions=asked),)


def test_a_question_with_no_wrong_answer_is_named_and_kept(client, workshop):
    _, url = editor_of(workshop, 4)
    page = client.post(url, fields_of(client.get(url)) | {"t2-questions": "Why? | Because"}).text
    assert "“Why?” needs its right answer and a wrong one" in page
    assert "Why? | Because" in page


def test_a_twist_follows_its_wave_when_that_moves(client, workshop):
    pk, url = editor_of(workshop, 1)
    client.post(url, fields_of(client.post(url, fields_of(client.get(url)) | {"command": "remove-wave 1"})))
    assert (saved(pk)[2].kind, saved(pk)[2].starts.wave) == (TwistKind.NO_EXPECTED, 2)


@pytest.mark.parametrize(
    ("twist", "fault"),
    [
        (Twist(TwistKind.FOG, Moment(wave=9)), "names wave 9, and there is no such wave"),
        (Twist(TwistKind.FOG, Moment(round=3), Moment(round=3)), "ends before it has begun"),
        (Twist(TwistKind.FOG, ends=Moment(note="Over")), "but nothing ends it"),
        (Twist(TwistKind.HUDDLE, seconds=0), "has 0 for seconds, which must be from 5 to 600"),
        (Twist(TwistKind.HUDDLE, ends=Moment(word=True)), "a huddle ends when its time is up"),
        (Twist(TwistKind.NOTE), "has neither words nor the story"),
        (Twist(TwistKind.QUIZ), "has no questions"),
        (
            Twist(TwistKind.QUIZ, questions=(Question("Q", "A", ("A",)),)),
            "the same answer twice in question 1",
        ),
    ],
)
def test_an_unusable_twist_is_named(twist, fault):
    encounter = msgspec.structs.replace(starter_topics()[0].encounters[0], twists=(twist,))
    [found] = encounter_faults(encounter)
    assert "has a twist (number 1" in found
    assert found.endswith(fault)
