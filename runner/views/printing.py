"""The list of everything that prints."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from workshops.access import member


@login_required
@require_safe
def print_menu(request: HttpRequest, workshop_id: int) -> HttpResponse:
    me = member(request, workshop_id)
    sessions = me.workshop.sessions.select_related("topic").prefetch_related("topic__encounters")
    return render(request, "runner/print_menu.html", {"me": me, "sessions": sessions})
