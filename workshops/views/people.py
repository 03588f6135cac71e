"""The facilitator's list of people, and the ways of adding to it."""

from functools import partial

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts import mail
from accounts.links import is_this_computer_only, qr_svg, site_url
from workshops.access import facilitator
from workshops.forms import InviteForm, WalkInForm
from workshops.invitations import mail_invitations, unsent_invitations, unused_invitations
from workshops.members import add_place, mark_links_handed_out
from workshops.models import Invitation, Membership
from workshops.refusals import Refused

PEOPLE_A_PAGE = 100
SLIPS_A_PAGE = 40
# Long enough to report a wrong address or setting. The queue does the rest.
SECONDS_TO_WAIT = 3


def send_and_report(request: HttpRequest, me: Membership, invitations: QuerySet[Invitation]) -> None:
    if not mail.is_set_up():
        messages.error(request, "This site sends no mail. Hand out the links or the printed slips.")
        return
    delivery = mail_invitations(invitations, me, partial(site_url, request), SECONDS_TO_WAIT)
    messages.add_message(request, messages.WARNING if delivery.causes else messages.SUCCESS, str(delivery))


@login_required
def workshop_people(request: HttpRequest, workshop_id: int) -> HttpResponse:
    workshop = facilitator(request, workshop_id).workshop
    form = WalkInForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            place = add_place(workshop, form.cleaned_data["name"])
            query = {"for": str(place.pk)} | ({"next": request.GET["next"]} if "next" in request.GET else {})
            return redirect(reverse(settings.NEW_PARTICIPANT_URL, args=[workshop_id], query=query))
        except Refused as refusal:
            form.add_error("name", str(refusal))
    places = workshop.memberships.select_related("user", "invitation").order_by("role", Lower("name"), "id")
    join_url = site_url(request, workshop.join_path)
    context = {
        "workshop": workshop,
        "form": form,
        "page": Paginator(places.active(), PEOPLE_A_PAGE).get_page(request.GET.get("page")),
        "participants": places.participants().count(),
        "removed": places.restorable().exclude(removed_at=None),
        "unused": unused_invitations(workshop).count(),
        "unsent": unsent_invitations(workshop).exclude(letter__cause="").count() if mail.is_set_up() else 0,
        "queued": unsent_invitations(workshop).filter(letter__cause="").count(),
        "join_url": join_url,
        "code_url": site_url(request, reverse("join")),
        "qr": qr_svg(join_url),
        "this_computer_only": is_this_computer_only(request),
    }
    return render(request, "workshops/people.html", context)


@login_required
def invite_person(request: HttpRequest, workshop_id: int) -> HttpResponse:
    me = facilitator(request, workshop_id)
    form = InviteForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            place = add_place(me.workshop, **form.cleaned_data)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            if mail.is_set_up() and form.cleaned_data["email"]:
                send_and_report(request, me, unused_invitations(me.workshop).filter(membership=place))
            return redirect("workshop_member", workshop_id, place.pk)
    return render(request, "workshops/invite.html", {"form": form, "by_mail": mail.is_set_up()})


@login_required
@require_POST
def send_invitations(request: HttpRequest, workshop_id: int) -> HttpResponse:
    me = facilitator(request, workshop_id)
    send_and_report(request, me, unused_invitations(me.workshop))
    return redirect("workshop_people", workshop_id)


@login_required
def invitation_slips(request: HttpRequest, workshop_id: int) -> HttpResponse:
    workshop = facilitator(request, workshop_id).workshop
    invitations = unused_invitations(workshop).order_by(Lower("membership__name"), "id")
    page = Paginator(invitations, SLIPS_A_PAGE).get_page(request.GET.get("page"))
    links = [(invitation.membership, site_url(request, invitation.path)) for invitation in page]
    slips = [{"place": place, "url": url, "qr": qr_svg(url)} for place, url in links]
    return render(request, "workshops/slips.html", {"workshop": workshop, "page": page, "slips": slips})


@login_required
@require_POST
def links_handed_out(request: HttpRequest, workshop_id: int) -> HttpResponse:
    mark_links_handed_out(facilitator(request, workshop_id).workshop)
    return redirect(settings.WORKSHOP_HOME_URL, workshop_id)
