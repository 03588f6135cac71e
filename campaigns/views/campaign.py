"""The list of a workshop's sessions, and their timetable."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from battles.models import Encounter
from battles.models.encounters import with_foes
from campaigns.forms.length import LengthForm
from campaigns.forms.schedule import RefillForm, SessionForm, save_timetable
from campaigns.retreat import is_held_in_one_day, undo_shortening
from campaigns.schedule import change_length, schedule_evenly
from crystals.views.answers import go_to
from runner.running import next_session
from workshops.access import facilitator


@login_required
def campaign(request: HttpRequest, workshop_id: int) -> HttpResponse:
    workshop = facilitator(request, workshop_id).workshop
    encounters = Prefetch("topic__encounters", with_foes(Encounter.objects.all()))
    sessions = workshop.sessions.select_related("topic", "run").prefetch_related(encounters)
    context = {"workshop": workshop, "sessions": sessions, "next_session": next_session(workshop)}
    return render(request, "campaigns/campaign.html", context)


@login_required
def campaign_schedule(request: HttpRequest, workshop_id: int) -> HttpResponse:
    workshop = facilitator(request, workshop_id).workshop
    is_weekly = "weekly-first" in request.POST
    typed = request.POST if request.method == "POST" and not is_weekly else None
    sessions = list(workshop.sessions.select_related("topic"))
    rows = [SessionForm(typed, session, sessions) for session in sessions]
    weekly = RefillForm(request.POST if is_weekly else None, sessions, prefix="weekly")
    if weekly.is_valid():
        spacing = weekly.chosen_spacing
        with transaction.atomic():
            if is_held_in_one_day(workshop):
                undo_shortening(workshop)
            schedule_evenly(workshop, weekly.cleaned_data["first"], spacing, weekly.cleaned_data["place"])
        messages.success(request, "The dates are filled in. Change any of them below.")
        return redirect("campaign_schedule", workshop.pk)
    if typed is not None and all(row.is_valid() for row in rows):
        save_timetable(rows)
        messages.success(request, "The timetable is saved.")
        return go_to(request, reverse("campaign", args=[workshop.pk]))
    # A draft belongs to the timetable that it was typed over, or it would hide dates that were set since.
    context = {"workshop": workshop, "weekly": weekly, "rows": rows, "version": weekly.version}
    context["has_dates"] = any(row.session.starts_at for row in rows)
    context["is_one_day"] = is_held_in_one_day(workshop)
    status = 422 if request.method == "POST" else 200
    return render(request, "campaigns/campaign_schedule.html", context, status=status)


@login_required
def session_length(request: HttpRequest, workshop_id: int, topic_id: int) -> HttpResponse:
    workshop = facilitator(request, workshop_id).workshop
    session = get_object_or_404(workshop.sessions.select_related("topic"), topic=topic_id)
    form = LengthForm(request.POST if request.method == "POST" else None, session.parts)
    if form.is_valid():
        for each in workshop.sessions.all() if form.cleaned_data["every_session"] else [session]:
            change_length(each, form.parts)
        messages.success(request, f"Saved as {form.parts.total} minutes, with the parts below.")
        return redirect("session_length", workshop_id, topic_id)
    context = {"workshop": workshop, "topic": session.topic, "form": form}
    return render(request, "campaigns/session_length.html", context, status=422 if form.is_bound else 200)
