"""A facilitator's changes to what is asked of participants."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from crystals import assignments, syllabus
from crystals.forms.activities import ActivitiesForm
from crystals.forms.syllabus import SyllabusForm
from crystals.views import fetch
from crystals.views.answers import attempt
from workshops import access


@login_required
def topic_activities(request: HttpRequest, workshop_id: int, topic_id: int) -> HttpResponse:
    topic = fetch.topic_of(access.facilitator(request, workshop_id), topic_id)
    form = ActivitiesForm(request.POST if request.method == "POST" else None, topic)
    sessions = f"{reverse(settings.SESSIONS_URL, args=[workshop_id])}#topic-{topic.pk}"
    with attempt(form) as outcome:
        if form.is_valid():
            assignments.set_activities(topic, form.changes)
            messages.success(request, f"The activities of “{topic}” are saved.")
            return redirect(sessions)
    context = {"topic": topic, "form": form, "sessions_url": sessions}
    return render(request, "crystals/topic_activities.html", context, status=outcome.status)


@login_required
def workshop_syllabus(request: HttpRequest, workshop_id: int) -> HttpResponse:
    workshop = access.facilitator(request, workshop_id).workshop
    if request.method == "POST":
        with syllabus.changing(workshop_id) as stored:
            if (form := SyllabusForm(request.POST, instance=stored)).is_valid():
                syllabus.store(form.instance)
                messages.success(request, "The syllabus is saved.")
                return redirect("workshop_syllabus", workshop_id)
    else:
        form = SyllabusForm(instance=syllabus.syllabus_of(workshop_id))
    topics = list(workshop.topics.all())
    context = {
        "form": form,
        "sessions": len(topics),
        "activities": sum(len(assignments.offered_in(topic)) for topic in topics),
    }
    return render(request, "crystals/syllabus.html", context, status=422 if form.is_bound else 200)
