"""A participant's answers and upvotes. Each is answered with that person's part of the page."""

from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from crystals.views.answers import attempt
from discussions import answering
from discussions.forms import PollForm, WrittenForm
from discussions.models import Asking
from discussions.screens import own_context
from workshops.access import member
from workshops.models import Membership, Session
from workshops.posted import number_in
from workshops.refusals import Refused


def _participant(request: HttpRequest, workshop_id: int, session_id: int) -> tuple[Membership, Session]:
    membership = member(request, workshop_id)
    if membership.is_facilitator:
        raise PermissionDenied(
            "Only participants answer. You can type the room’s points as you run the session."
        )
    return membership, get_object_or_404(membership.workshop.sessions, pk=session_id)


def _asking(request: HttpRequest, session: Session) -> Asking | None:
    return session.askings.filter(pk=number_in(request.POST.get("asking", ""))).first()


def _own_part(
    request: HttpRequest, membership: Membership, session: Session, status: int = 200, **more: Any
) -> HttpResponse:
    if status == 200 and request.method == "POST" and not request.htmx:  # type: ignore[attr-defined]
        return redirect(settings.SESSION_PAGE_URL, membership.workshop_id)
    page = number_in(request.POST.get("page") or request.GET.get("page", "")) or 1
    context = own_context(session, membership, page) | more
    return render(request, "discussions/_own.html", context, status=status)


@login_required
@require_POST
@sensitive_post_parameters()
def discussion_answer(request: HttpRequest, workshop_id: int, session_id: int) -> HttpResponse:
    membership, session = _participant(request, workshop_id, session_id)
    asking = _asking(request, session)
    form = PollForm(request.POST, asking) if asking and asking.is_poll else WrittenForm(request.POST)
    refused = {"typed": request.POST.get("text", "").replace("\x00", "")}
    if asking is None:
        return _own_part(request, membership, session, 409, problem=answering.CLOSED, **refused)
    with attempt(form) as outcome:
        if form.is_valid():
            answering.answer(asking, membership, **form.cleaned_data)
            return _own_part(request, membership, session)
    problem = next(iter(form.errors.values()))[0]
    return _own_part(
        request,
        membership,
        session,
        outcome.status,
        problem=problem,
        is_fixable=not outcome.was_stale,
        **refused,
    )


@login_required
@require_POST
def discussion_upvote(request: HttpRequest, workshop_id: int, session_id: int) -> HttpResponse:
    membership, session = _participant(request, workshop_id, session_id)
    is_up = "up" in request.POST
    try:
        if asking := _asking(request, session):
            answering.upvote(
                asking, number_in(request.POST.get("up" if is_up else "down", "")), membership, is_up
            )
    except Refused as refusal:
        return _own_part(request, membership, session, 409, problem=str(refusal))
    return _own_part(request, membership, session)


@login_required
@require_safe
def discussion_wall(request: HttpRequest, workshop_id: int, session_id: int) -> HttpResponse:
    """Another page of the wall."""
    return _own_part(request, *_participant(request, workshop_id, session_id))
