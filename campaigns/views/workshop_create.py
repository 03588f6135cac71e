from collections.abc import Callable

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.models import User
from accounts.signing_in import signed_in_user
from campaigns.content import TITLE
from campaigns.forms.schedule import NewWorkshopForm, RunAgainForm
from campaigns.repeating import run_again
from campaigns.starting import start_workshop
from crystals.syllabus import FOR_NEW_WORKSHOPS
from workshops.access import facilitator
from workshops.models import Workshop

SUGGESTED_NAME = "Teaching with games"


def _creator(request: HttpRequest) -> User:
    user = signed_in_user(request)
    if not user.can_create_workshops:
        raise PermissionDenied("An admin of this site has to allow you to create workshops first.")
    return user


@transaction.atomic
def _create_once(user: User, form: NewWorkshopForm, create: Callable[[], Workshop]) -> Workshop:
    """A second click on the same form finds the workshop that the first one made."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    given = form.cleaned_data
    namesake = (
        Workshop.objects.filter(memberships__user=user, name=given["name"]).order_by("created_at").last()
    )
    if namesake and given.get("drawn_at") and namesake.created_at >= given["drawn_at"]:
        return namesake
    return create()


def _start(user: User, form: NewWorkshopForm) -> Workshop:
    given = form.cleaned_data
    return start_workshop(
        user,
        given["name"],
        given["time_zone"],
        campaign=given.get("campaign"),
        first_session=form.first_session,
        place=given["place"],
        syllabus=FOR_NEW_WORKSHOPS,
    )


def _open(request: HttpRequest, form: NewWorkshopForm, workshop: Workshop) -> HttpResponse:
    # Back can bring up the very form that made the workshop, which is then taken for a second click.
    starts = list(workshop.sessions.values_list("starts_at", flat=True))
    if starts and form.first_session and form.first_session not in starts:
        messages.warning(
            request, f"“{workshop}” exists already, so these dates were not saved. Set them here."
        )
        return redirect("campaign_schedule", workshop.pk)
    messages.success(request, "Your workshop is ready.")
    return redirect(settings.WORKSHOP_HOME_URL, workshop.pk)


@login_required
def workshop_create(request: HttpRequest) -> HttpResponse:
    user = _creator(request)
    form = NewWorkshopForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return _open(request, form, _create_once(user, form, lambda: _start(user, form)))
    form.initial["name"] = SUGGESTED_NAME
    if campaign := request.GET.get("campaign"):
        form.initial["campaign"] = campaign
    return render(request, "campaigns/workshop_create.html", {"form": form, "starter": TITLE})


@login_required
def workshop_run_again(request: HttpRequest, workshop_id: int) -> HttpResponse:
    source = facilitator(request, workshop_id, even_if_archived=True).workshop
    user = _creator(request)
    form = RunAgainForm(request.POST if request.method == "POST" else None, source)
    if form.is_valid():
        given = form.cleaned_data
        terms = given["name"], given["time_zone"], form.first_session, given["place"]
        return _open(request, form, _create_once(user, form, lambda: run_again(source, user, *terms)))
    return render(request, "campaigns/run_again.html", {"form": form, "workshop": source})
