"""Granting, revoking and assigning crystals."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from crystals import catch_up, ledger, review
from crystals.amounts import RATINGS
from crystals.forms.facilitation import GrantForm, ReasonForm
from crystals.models import Award, AwardKind
from crystals.views import fetch
from crystals.views.answers import attempt, next_path
from workshops import access
from workshops.models import Membership
from workshops.posted import number_in
from workshops.refusals import Refused


@login_required
@require_POST
def crystal_assign(request: HttpRequest, workshop_id: int, membership_id: int) -> HttpResponse:
    chooser = access.member(request, workshop_id)
    member = get_object_or_404(chooser.workshop.memberships.active(), pk=membership_id)
    if member != chooser and not chooser.is_facilitator:
        raise PermissionDenied("Only its owner or a facilitator can assign a crystal.")
    back = next_path(request, _sheet(member))
    rating, key = request.POST.get("rating", ""), request.POST.get("crystal")
    if rating not in RATINGS or not (key or "").isprintable():
        messages.error(request, "Choose attack, defense, magic or speed.")
        return redirect(back)
    award = ledger.assign(member, rating, None if member == chooser else chooser, key)
    if award is None:
        messages.info(request, "There is no crystal left to assign.")
    elif member == chooser and not request.POST.get("next"):
        return redirect(settings.AFTER_AWARD_URL, workshop_id, award.pk)
    else:
        messages.success(request, f"{member.name} gains {award.amounts}.")
    return redirect(back)


@login_required
def crystal_grant(request: HttpRequest, workshop_id: int, membership_id: int) -> HttpResponse:
    giver = access.facilitator(request, workshop_id)
    member = fetch.participant_of(giver, membership_id)
    form = GrantForm(request.POST if request.method == "POST" else None)
    with attempt(form) as outcome:
        if form.is_valid():
            award = ledger.pay(
                member, form.amounts, form.cleaned_data["reason"], form.award_key, giver, AwardKind.GRANT
            )
            messages.success(request, f"{member.name} gains {award.amounts}.")
            return redirect(_sheet(member))
    return render(request, "crystals/grant.html", {"member": member, "form": form}, status=outcome.status)


@never_cache
@login_required
def crystal_grant_everyone(request: HttpRequest, workshop_id: int) -> HttpResponse:
    giver = access.facilitator(request, workshop_id)
    people = giver.workshop.memberships.participants()
    usual = dict.fromkeys(RATINGS, 1) | {"reason": "For the whole party"}
    form = GrantForm(request.POST if request.method == "POST" else None, initial=usual)
    if form.is_valid():
        ledger.grant_each(people, form.amounts, form.cleaned_data["reason"], form.award_key, giver)
        messages.success(request, f"Everyone gains {form.amounts}.")
        return redirect(settings.WORKSHOP_HOME_URL, workshop_id)
    context = {"form": form, "people": people.count()}
    return render(request, "crystals/grant_everyone.html", context, status=422 if form.is_bound else 200)


@login_required
def award_revoke(request: HttpRequest, workshop_id: int, award_id: int) -> HttpResponse:
    reviewer = access.facilitator(request, workshop_id)
    award = _award(reviewer, award_id)
    form = ReasonForm(request.POST if request.method == "POST" else None)
    with attempt(form) as outcome:
        if form.is_valid():
            review.revoke_award(award, form.cleaned_data["reason"], reviewer)
            messages.success(request, f"Revoked from {award.membership.name}: {award.amounts}.")
            return redirect(_sheet(award.membership))
    return render(request, "crystals/revoke.html", {"award": award, "form": form}, status=outcome.status)


@login_required
@require_POST
def award_restore(request: HttpRequest, workshop_id: int, award_id: int) -> HttpResponse:
    reviewer = access.facilitator(request, workshop_id)
    award = _award(reviewer, award_id)
    try:
        review.restore_award(award, reviewer)
        messages.success(request, f"Restored to {award.membership.name}: {award.amounts}.")
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect(_sheet(award.membership))


@login_required
@require_POST
def revocation_dismiss(request: HttpRequest, workshop_id: int, award_id: int) -> HttpResponse:
    owner = access.member(request, workshop_id)
    ledger.mark_revocation_read(get_object_or_404(owner.awards, pk=award_id))
    return redirect(settings.WORKSHOP_HOME_URL, workshop_id)


@login_required
def crystal_catch_up(request: HttpRequest, workshop_id: int) -> HttpResponse:
    giver = access.facilitator(request, workshop_id)
    if request.method == "POST":
        member = fetch.participant_of(giver, number_in(request.POST.get("member")))
        if award := catch_up.grant_catch_up(member, giver):
            messages.success(request, f"{member.name} gains {award.amounts}.")
        else:
            messages.info(request, f"{member.name} has already caught up.")
        return redirect(request.path)
    return render(request, "crystals/catch_up.html", {"gaps": catch_up.gaps(giver.workshop)})


def _award(reviewer: Membership, award_id: int) -> Award:
    """A crystal of choice stands or falls with the award that it came with, so it is not found here."""
    people = reviewer.workshop.memberships.active()
    return get_object_or_404(Award, pk=award_id, membership__in=people, chosen_from=None)


def _sheet(member: Membership) -> str:
    return reverse(settings.MEMBER_LEDGER_URL, args=[member.workshop_id, member.pk])
