"""The list of everything that prints, and the homework for those who do it on paper."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from crystals import evaluations
from crystals.assignments import offered_in
from crystals.views.fetch import topic_of
from workshops.access import facilitator, member


@login_required
@require_safe
def print_menu(request: HttpRequest, workshop_id: int) -> HttpResponse:
    me = member(request, workshop_id)
    sessions = me.workshop.sessions.select_related("topic").prefetch_related("topic__encounters")
    return render(request, "runner/print_menu.html", {"me": me, "sessions": sessions})


@login_required
@require_safe
def homework_sheet(request: HttpRequest, workshop_id: int, topic_id: int) -> HttpResponse:
    topic = topic_of(facilitator(request, workshop_id), topic_id)
    context = {
        "topic": topic,
        "tasks": [(activity, activity.prompt_in(topic)) for activity in offered_in(topic)],
        "statements": evaluations.statements_of(workshop_id).values(),
        "scale": evaluations.SCALE,
        "questions": evaluations.QUESTIONS.values(),
    }
    return render(request, "runner/homework_sheet.html", context)
