from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.links import site_url
from workshops import joining
from workshops.access import facilitator, member
from workshops.calendar import calendar_file
from workshops.downloads import download
from workshops.editing import set_archived, set_joining_open
from workshops.forms import SettingsPageForm
from workshops.models import Workshop


@login_required
def workshop_settings(request: HttpRequest, workshop_id: int) -> HttpResponse:
    workshop = facilitator(request, workshop_id).workshop
    # A copy, so that a refused name does not show in the page's menu.
    edited = Workshop.objects.get(pk=workshop.pk)
    form = SettingsPageForm(request.POST if request.method == "POST" else None, instance=edited)
    if form.is_valid():
        form.store()
        messages.success(request, "The settings are saved.")
        return redirect("workshop_settings", workshop_id)
    return render(request, "workshops/settings.html", {"form": form, "workshop": workshop})


@login_required
@require_POST
def set_joining(request: HttpRequest, workshop_id: int) -> HttpResponse:
    workshop = facilitator(request, workshop_id).workshop
    set_joining_open(workshop, "open" in request.POST)
    return redirect("workshop_people", workshop_id)


@login_required
@require_POST
def replace_code(request: HttpRequest, workshop_id: int) -> HttpResponse:
    workshop = facilitator(request, workshop_id).workshop
    joining.replace_code(workshop)
    messages.success(
        request,
        f"The code is now {workshop.code}. The old code and link no longer work. "
        "The projector shows the new one, so replace its link too if that has got out.",
    )
    return redirect("workshop_settings", workshop_id)


@login_required
@require_POST
def archive_workshop(request: HttpRequest, workshop_id: int) -> HttpResponse:
    workshop = facilitator(request, workshop_id, even_if_archived=True).workshop
    set_archived(workshop, "reopen" not in request.POST)
    messages.success(request, f"{workshop.name} is {'archived' if workshop.archived else 'running again'}.")
    return redirect("workshop_settings", workshop_id)


@login_required
def workshop_calendar(request: HttpRequest, workshop_id: int) -> HttpResponse:
    workshop = member(request, workshop_id).workshop
    home = reverse(settings.WORKSHOP_HOME_URL, args=[workshop_id])
    content = calendar_file(workshop, site_url(request, home))
    if content is None:
        messages.info(request, "No session has a date yet, so there is nothing to put in a calendar.")
        return redirect(home)
    return download(workshop.name, "ics", content, "text/calendar; charset=utf-8")
