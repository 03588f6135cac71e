"""The list of a workshop's sessions, and their timetable."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from battles.campaigns.copying import with_foes
from battles.campaigns.schedule import next_session, schedule_weekly
from battles.forms.fingerprints import fingerprint
from battles.forms.schedule import SessionForm, WeeklyForm
from battles.models import Encounter
from crystals.views.answers import go_to
from workshops.access import facilitator


@login_required
def campaign(request: HttpRequest, workshop_id: int) -> HttpResponse:
    workshop = facilitator(request, workshop_id).workshop
    encounters = Prefetch("topic__encounters", with_foes(Encounter.objects.all()))
    sessions = workshop.sessions.select_related("topic", "run").prefetch_related(encounters)
    context = {"workshop": workshop, "sessions": sessions, "next_session": next_session(workshop)}
    return render(request, "battles/campaign.html", context)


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
        with transaction.atomic():
            for row in rows:
                row.save()
        messages.success(request, "The timetable is saved.")
        return go_to(request, reverse("campaign", args=[workshop.pk]))
    # A draft belongs to the timetable that it was typed over, or it would hide dates that were set since.
    version = fingerprint([row.initial for row in rows])
    context = {"workshop": workshop, "weekly": weekly, "rows": rows, "version": version}
    status = 422 if request.method == "POST" else 200
    return render(request, "battles/campaign_schedule.html", context, status=status)
