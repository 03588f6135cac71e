"""The list of a workshop's sessions, and their timetable."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from battles.models import Encounter
from battles.models.encounters import with_foes
from campaigns.forms.schedule import SessionForm, WeeklyForm, save_timetable
from campaigns.schedule import schedule_weekly
from crystals.views.answers import go_to
from runner.running import next_session
from workshops.access import facilitator
from workshops.fingerprints import fingerprint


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
    weekly = WeeklyForm(request.POST if is_weekly else None, prefix="weekly")
    typed = request.POST if request.method == "POST" and not is_weekly else None
    rows = [SessionForm(typed, session) for session in workshop.sessions.select_related("topic")]
    if weekly.is_valid():
        schedule_weekly(workshop, weekly.cleaned_data["first"], weekly.cleaned_data["place"])
        messages.success(request, "The sessions are now a week apart. Change any of them below.")
        return redirect("campaign_schedule", workshop.pk)
    if typed is not None and all(row.is_valid() for row in rows):
        save_timetable(rows)
        messages.success(request, "The timetable is saved.")
        return go_to(request, reverse("campaign", args=[workshop.pk]))
    # A draft belongs to the timetable that it was typed over, or it would hide dates that were set since.
    version = fingerprint([row.initial for row in rows])
    context = {"workshop": workshop, "weekly": weekly, "rows": rows, "version": version}
    context["has_dates"] = any(row.session.starts_at for row in rows)
    status = 422 if request.method == "POST" else 200
    return render(request, "campaigns/campaign_schedule.html", context, status=status)
