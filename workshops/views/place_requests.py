"""Waiting for one's place to be confirmed, and confirming it."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.signing_in import signed_in_user
from workshops import joining
from workshops.access import facilitator, member
from workshops.models import Workshop
from workshops.place_requests import answer, open_requests, request_of
from workshops.refusals import Refused
from workshops.views.joining import onward


@never_cache
@login_required
def place_waiting(request: HttpRequest, workshop_id: int) -> HttpResponse:
    user = signed_in_user(request)
    asked = request_of(user, workshop_id)
    if request.htmx:  # type: ignore[attr-defined]
        return HttpResponse(status=204) if asked and not asked.declined else HttpResponseClientRefresh()
    if asked is None:
        try:
            return onward(member(request, workshop_id, even_if_archived=True))
        except Http404:
            # It names no workshop, since anyone can ask for this page.
            return render(request, "workshops/place_gone.html", status=404)
    place, workshop = asked.membership, asked.membership.workshop
    context: dict[str, Any] = {"workshop": workshop, "asked": asked}
    context["is_proven"] = (
        not asked.declined and user.email_confirmed and joining.needs_no_confirming(place, user)
    )
    try:
        joining.check_may_join(workshop, user)
        if request.method == "POST":
            return onward(joining.join(workshop, user))
    except Refused as refusal:
        context["refusal"] = refusal
    return render(request, "workshops/place_waiting.html", context)


def request_list(workshop: Workshop) -> dict[str, Any]:
    requests = [] if workshop.archived else list(open_requests(workshop))
    shown = "-".join(str(asked.pk) for asked in requests)
    return {"workshop": workshop, "requests": requests, "shown": shown, "in_place": True}


@login_required
@require_safe
def place_requests(request: HttpRequest, workshop_id: int) -> HttpResponse:
    context = request_list(facilitator(request, workshop_id).workshop)
    if context["shown"] == request.GET.get("shown"):
        return HttpResponse(status=204)
    return render(request, "workshops/_place_requests.html", context)


@login_required
@require_POST
def answer_place_request(request: HttpRequest, workshop_id: int, request_id: int) -> HttpResponse:
    workshop = facilitator(request, workshop_id).workshop
    if request.POST.get("answer") not in ("yes", "no"):
        return HttpResponseBadRequest("The answer is yes or no.", content_type="text/plain")
    try:
        asked = answer(workshop, request_id, request.POST["answer"] == "yes")
        if asked is None:
            outcome = "That has been answered already."
        elif asked.declined:
            outcome = f"{asked.user.name} has been told, and can join as someone new."
        else:
            outcome = f"{asked.user.name} is in, with everything that was waiting for them."
    except Refused as refusal:
        outcome = str(refusal)
    if request.htmx:  # type: ignore[attr-defined]
        context = request_list(workshop) | {"outcome": outcome}
        return render(request, "workshops/_place_requests.html", context)
    messages.info(request, outcome)
    return redirect("workshop_people", workshop_id)
