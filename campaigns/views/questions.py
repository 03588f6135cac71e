"""A facilitator's changes to a topic's questions."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.views.topics import own_topic
from crystals.views.answers import attempt
from discussions import leading, questions
from discussions.forms import QuestionForm
from discussions.models import Question
from discussions.results import answer_count
from workshops.access import facilitator
from workshops.models import Topic
from workshops.posted import number_in

STILL_AS_ASKED = (
    "People are already answering this question, so the room still has it as it was. "
    "To ask it in its new form, choose Clear on the session’s page."
)


def _own_question(request: HttpRequest, workshop_id: int, question_id: int) -> Question:
    ours = Question.objects.filter(topic__workshop=facilitator(request, workshop_id).workshop)
    return get_object_or_404(ours.select_related("topic__workshop"), pk=question_id)


def _back_to_questions(topic: Topic, question: Question | None = None) -> HttpResponse:
    url = reverse("question_list", args=[topic.workshop_id, topic.pk])
    return redirect(f"{url}#question-{question.pk}" if question else url)


@login_required
def question_list(request: HttpRequest, workshop_id: int, topic_id: int) -> HttpResponse:
    topic = own_topic(request, workshop_id, topic_id)
    listed = list(topic.discussion_questions.all())
    context = {
        "workshop": topic.workshop,
        "topic": topic,
        "questions": listed,
        "planned": sum(question.minutes for question in listed if not question.spare),
        "allowed": topic.session.parts.discussion,
        "answers": answer_count(topic),
    }
    return render(request, "campaigns/question_list.html", context)


@login_required
def question_add(request: HttpRequest, workshop_id: int, topic_id: int) -> HttpResponse:
    topic = own_topic(request, workshop_id, topic_id)
    form = QuestionForm(request.POST if request.method == "POST" else None)
    with attempt(form) as outcome:
        if form.is_valid():
            return _back_to_questions(topic, questions.add_question(topic, form.outline))
    context = {"workshop": topic.workshop, "topic": topic, "form": form}
    return render(request, "campaigns/question_edit.html", context, status=outcome.status)


@login_required
def question_edit(request: HttpRequest, workshop_id: int, question_id: int) -> HttpResponse:
    question = _own_question(request, workshop_id, question_id)
    opened_as = questions.outline_question(question)
    form = QuestionForm(request.POST if request.method == "POST" else None, instance=question)
    with attempt(form) as outcome:
        if form.is_valid():
            questions.change_question(question, form.outline, replacing=opened_as)
            if not leading.follow_edit(question):
                messages.warning(request, STILL_AS_ASKED)
            return _back_to_questions(question.topic, question)
    context = {
        "workshop": question.topic.workshop,
        "topic": question.topic,
        "question": question,
        "form": form,
    }
    return render(request, "campaigns/question_edit.html", context, status=outcome.status)


@login_required
@require_POST
def question_move(request: HttpRequest, workshop_id: int, question_id: int) -> HttpResponse:
    question = _own_question(request, workshop_id, question_id)
    if number := number_in(request.POST.get("number", "")):
        questions.move_question(question, number)
    return _back_to_questions(question.topic, question)


@login_required
@require_POST
def question_delete(request: HttpRequest, workshop_id: int, question_id: int) -> HttpResponse:
    question = _own_question(request, workshop_id, question_id)
    questions.delete_question(question)
    messages.success(request, "The question is deleted.")
    return _back_to_questions(question.topic)


@login_required
@require_POST
def answers_clear(request: HttpRequest, workshop_id: int, topic_id: int) -> HttpResponse:
    topic = own_topic(request, workshop_id, topic_id)
    leading.clear_answers(topic.session)
    messages.success(request, "The answers are cleared.")
    return _back_to_questions(topic)
