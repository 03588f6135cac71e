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
from campaigns.forms.schedule import NewWorkshopForm
from campaigns.starting import start_workshop
from workshops.models import Workshop


def _creator(request: HttpRequest) -> User:
    user = signed_in_user(request)
    if not user.can_create_workshops:
        raise PermissionDenied("An admin of this site has to allow you to create workshops first.")
    return user


@transaction.atomic
def _create_once(user: User, form: NewWorkshopForm) -> Workshop:
    """A second click on the same form finds the workshop that the first one made."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    given = form.cleaned_data
    namesake = (
        Workshop.objects.filter(memberships__user=user, name=given["name"]).order_by("created_at").last()
    )
    if namesake and given.get("drawn_at") and namesake.created_at >= given["drawn_at"]:
        return namesake
    return start_workshop(
        user,
        given["name"],
        given["time_zone"],
        campaign=given.get("campaign"),
        first_session=form.first_session,
        place=given["place"],
    )


@login_required
def workshop_create(request: HttpRequest) -> HttpResponse:
    user = _creator(request)
    form = NewWorkshopForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        workshop = _create_once(user, form)
        messages.success(request, f"Your workshop is ready. People join it with the code {workshop.code}.")
        return redirect(settings.WORKSHOP_HOME_URL, workshop.pk)
    if campaign := request.GET.get("campaign"):
        form.initial["campaign"] = campaign
    return render(request, "campaigns/workshop_create.html", {"form": form, "starter": TITLE})
