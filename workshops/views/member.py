"""What a facilitator can do about one person."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts import limits, mail
from accounts.links import qr_svg, site_url
from workshops import members
from workshops.access import facilitator
from workshops.forms import InvitedPersonForm, RenameForm
from workshops.invitations import (
    correct_address,
    invitation_for,
    mark_unsent,
    replace_links,
    unused_invitations,
)
from workshops.models import Membership, Role
from workshops.refusals import Refused
from workshops.views.people import send_and_report
from workshops.voided_links import links_at_stake

READDRESSED = "The address is saved. Their slip still works, and any link that was mailed before does not."


def fetch_place(request: HttpRequest, workshop_id: int, membership_id: int) -> tuple[Membership, Membership]:
    """The facilitator who is asking, and the place that they ask about."""
    me = facilitator(request, workshop_id)
    return me, get_object_or_404(me.workshop.memberships.active().select_related("user"), pk=membership_id)


@login_required
def workshop_member(request: HttpRequest, workshop_id: int, membership_id: int) -> HttpResponse:
    me, place = fetch_place(request, workshop_id, membership_id)
    form_class = RenameForm if place.user else InvitedPersonForm
    initial = {"name": place.name, "email": place.address}
    form = form_class(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        try:
            has_address = "email" in form.fields and "email" in request.POST
            readdressed = has_address and correct_address(place, form.cleaned_data["email"])
        except Refused as refusal:
            form.add_error("email", str(refusal))
        else:
            members.rename(place, form.cleaned_data["name"])
            messages.success(request, READDRESSED if readdressed else "The name is saved.")
            return redirect("workshop_member", workshop_id, membership_id)
    context = {"place": place, "workshop": me.workshop, "form": form, "by_mail": mail.is_set_up()}
    if place.user and place.is_facilitator:
        context["at_stake"] = links_at_stake(place)
    if place.user is None:
        invitation = invitation_for(place)
        url = site_url(request, invitation.path)
        context |= {"invitation": invitation, "url": url, "qr": qr_svg(url)}
    return render(request, "workshops/member.html", context)


@login_required
@require_POST
def member_role(request: HttpRequest, workshop_id: int, membership_id: int) -> HttpResponse:
    me, place = fetch_place(request, workshop_id, membership_id)
    role = request.POST.get("role", "")
    if role not in Role.values:
        return HttpResponseBadRequest("The role is participant or facilitator.", content_type="text/plain")
    try:
        members.set_role(place, role)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("workshop_member", workshop_id, membership_id)
    messages.success(request, f"{place.name} is now a {role}.")
    return redirect(settings.WORKSHOP_HOME_URL if place == me else "workshop_people", workshop_id)


@login_required
@require_POST
def remove_member(request: HttpRequest, workshop_id: int, membership_id: int) -> HttpResponse:
    me = facilitator(request, workshop_id)
    place = get_object_or_404(me.workshop.memberships, pk=membership_id)
    try:
        members.remove_member(place)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("workshop_member", workshop_id, membership_id)
    messages.success(request, f"{place.name} is removed. Their work and crystals are kept.")
    return redirect(settings.LOGIN_REDIRECT_URL) if place == me else redirect("workshop_people", workshop_id)


@login_required
@require_POST
def restore_member(request: HttpRequest, workshop_id: int, membership_id: int) -> HttpResponse:
    places = facilitator(request, workshop_id).workshop.memberships
    place = get_object_or_404(places.restorable(), pk=membership_id)
    try:
        members.restore_member(place)
        messages.success(request, f"{place.name} is back.")
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("workshop_people", workshop_id)


@login_required
@require_POST
def renew_invitation(request: HttpRequest, workshop_id: int, membership_id: int) -> HttpResponse:
    """Mail the invitation again, or replace a link that has gone astray."""
    me, place = fetch_place(request, workshop_id, membership_id)
    theirs = unused_invitations(me.workshop).filter(membership=place)
    invitation = theirs.first()
    if invitation is None:
        messages.info(request, f"{place.name} has joined already.")
    elif "mail" in request.POST and invitation.email:
        try:
            limits.MAIL_BY_RECIPIENT.spend(invitation.email)
            mark_unsent(invitation)
            send_and_report(request, me, theirs)
        except limits.TooManyTries as refusal:
            messages.error(request, str(refusal))
    else:
        replace_links(invitation)
        messages.success(request, "Here is a new link. The old one no longer works.")
    return redirect("workshop_member", workshop_id, membership_id)
