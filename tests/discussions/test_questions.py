import io
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse
from msgspec.structs import replace

from campaigns import editing
from campaigns.checks import topic_faults
from campaigns.exporting import export_campaign
from campaigns.importing import import_campaign
from campaigns.outline import TopicOutline
from campaigns.reading import read_campaign
from campaigns.starting import start_workshop
from discussions.kinds import AnswerForm, Evidence
from discussions.models import Question
from discussions.moderating import count_hands
from discussions.outline import QuestionOutline
from discussions.questions import fill_topic, outline_question
from discussions.results import results_of
from tests.campaigns.test_files import FORMAT_1
from tests.discussions.room import CHOICE, NAMED, SCALE, SPARE, TALK, Sitting
from tests.workshops.factories import TopicFactory
from workshops.models import Topic
from workshops.refusals import Refused


def outlines(topic):
    return [outline_question(question) for question in topic.discussion_questions.all()]


def copy_of(file, cast):
    campaign = import_campaign(read_campaign(io.BytesIO(file)), ())
    return start_workshop(cast.facilitator.user, "Copy", "UTC", campaign=campaign).topics.get()


@pytest.fixture
def send(client, cast):
    client.force_login(cast.facilitator.user)
    return lambda route, row, **fields: client.post(reverse(route, args=[cast.workshop.pk, row.pk]), fields)


def test_the_migration_makes_each_line_a_talking_question_in_order(db):
    long = "Why? " * 200 + "Why?"
    topic = TopicFactory(questions=f"1. Who read it?\r\n\r\n- Who *used* it?\n- \n{long}")
    empty = TopicFactory(questions="")
    migration = import_module("discussions.migrations.0002_talking_questions")
    migration.make_talking_questions(apps, SimpleNamespace(connection=connection))
    assert outlines(topic) == [QuestionOutline(text) for text in ("Who read it?", "Who *used* it?", long)]
    assert outlines(empty) == []


def test_a_format_1_files_questions_become_talking_questions(cast):
    assert outlines(copy_of(FORMAT_1, cast)) == [
        QuestionOutline("Who read it?"),
        QuestionOutline("Who used it?"),
    ]


def test_questions_travel_in_a_campaign_file_and_answers_do_not(cast):
    questions = [
        replace(NAMED, commitment=True, in_pairs=True),
        replace(CHOICE, ask_twice=True, minutes=9, evidence=Evidence.TARGETS),
        replace(SCALE, options=("Rigged", "Fair")),
        SPARE,
    ]
    Sitting(cast, *questions).answer(cast.participant, text="Less talk")
    copy = copy_of(export_campaign(cast.workshop), cast)
    assert outlines(copy) == questions and not copy.session.askings.exists()


@pytest.mark.parametrize(
    ("question", "fault"),
    [
        (replace(TALK, text=" "), "has no text"),
        (replace(TALK, minutes=0), "has 0 for its minutes"),
        (replace(CHOICE, options=("Yes",)), "is a choice, so it needs from 2 to 8 options"),
        (replace(CHOICE, options=("Yes", "Yes")), "has the same option twice"),
        (replace(SCALE, options=("Low",)), "is a scale, so it takes words for its 2 ends"),
        (replace(NAMED, commitment=True, anonymous=True), "is the closing commitment"),
    ],
)
def test_a_file_with_an_unusable_question_is_told_which(question, fault):
    (found,) = topic_faults(TopicOutline("Flow", discussion=(TALK, question)))
    assert f"Question 2 {fault}" in found


def test_the_topics_text_moves_rewords_adds_and_deletes_questions_and_they_keep_their_forms(cast):
    fill_topic(cast.topic, [CHOICE, NAMED, SPARE])
    editing.rewrite(cast.topic, {"questions": f"1. {NAMED.text}\n2. When did the help end?\n3. Tea?"})
    assert outlines(cast.topic) == [
        NAMED,
        replace(CHOICE, text="When did the help end?"),
        QuestionOutline("Tea?"),
    ]


def test_a_question_is_added_once_edited_moved_and_deleted_and_the_topics_text_follows(send, cast):
    fill_topic(cast.topic, [TALK])
    for _ in range(2):
        send("question_add", cast.topic, text="Tea?", form="written", minutes=3, options="Left\nover")
    tea = Question.objects.get(text="Tea?")
    send("question_edit", tea, text="Coffee?", form="choice", minutes=4, options="Yes\nNo", spare="on")
    send("question_move", tea, number=1)
    assert outlines(cast.topic) == [
        QuestionOutline("Coffee?", AnswerForm.CHOICE, 4, True, options=("Yes", "No")),
        TALK,
    ]
    assert Topic.objects.get(pk=cast.topic.pk).questions == f"Coffee?\n{TALK.text}"
    send("question_delete", tea)
    assert Topic.objects.get(pk=cast.topic.pk).questions == TALK.text


def test_a_stale_form_undoes_nobodys_change(client, send, cast):
    fill_topic(cast.topic, [CHOICE])
    question = Question.objects.get()
    form = client.get(reverse("question_edit", args=[cast.workshop.pk, question.pk])).context["form"]
    opened = {name: form[name].value() for name in ("text", "form", "options", "minutes", "opened_as")}
    send("question_edit", question, **opened | {"options": "Yes\nNo"})
    refusal = send("question_edit", question, **opened | {"minutes": 9})
    assert refusal.status_code == 422 and "Yes\nNo" in refusal.text
    assert outlines(cast.topic) == [replace(CHOICE, options=("Yes", "No"))]


def test_editing_or_deleting_a_question_spoils_no_result(send, cast):
    sitting = Sitting(cast, CHOICE)
    sitting.answer(cast.participant, choice=2)
    sitting.move("reveal")
    send("question_edit", Question.objects.get(), text="Tea?", form="choice", minutes=4, options="Yes\nNo")
    send("question_delete", Question.objects.get())
    (result,) = results_of(cast.session)
    assert [(label, bars[0].count) for label, bars in result.rows][2] == ("Too late", 1)
    assert sitting.right_arrow() == "Wrap up"


def test_a_topic_with_answers_is_deleted_only_once_they_are_cleared(send, cast):
    Sitting(cast, NAMED).answer(cast.participant, text="Less talk")
    with pytest.raises(Refused, match="has answers"):
        editing.delete_topic(cast.topic)
    send("answers_clear", cast.topic)
    editing.delete_topic(cast.topic)
    assert not Question.objects.exists()


def test_a_show_of_hands_counts_as_answers_to_keep_or_to_clear(cast):
    sitting = Sitting(cast, CHOICE)
    count_hands(sitting.asking, [2, 0, 1])
    questions = reverse("question_list", args=[cast.workshop.pk, cast.topic.pk])
    assert "Clear 3 answers" in sitting.client(cast.facilitator).get(questions).text
    with pytest.raises(Refused, match="has answers"):
        editing.delete_topic(cast.topic)
