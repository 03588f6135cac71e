"""The preview of a merge, as a facilitator, an invited person or an admin comes to it."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts.details import confirm_if_own_address
from accounts.signing_in import signed_in_user
from characters.heroes import has_hero
from goblin_site.merging.places import claim, merge
from goblin_site.merging.plan import accounts_to_choose_from, heroes_to_choose_from, plan_merge
from goblin_site.merging.summary import summary_of
from goblin_site.merging.work import done_twice
from workshops import joining
from workshops.access import facilitator
from workshops.doubles import likely_doubles, tell_apart
from workshops.invitations import invitation_with
from workshops.models import Membership
from workshops.posted import number_in
from workshops.refusals import Refused
from workshops.views.joining import onward


@login_required
def merge_places(request: HttpRequest, workshop_id: int, membership_id: int) -> HttpResponse:
    workshop = facilitator(request, workshop_id).workshop
    people = reverse("workshop_people", args=[workshop_id])
    place = workshop.memberships.restorable().filter(pk=membership_id).first()
    if place is None:
        return _gone(request, people)
    return choose_and_merge(request, place, people)


def choose_and_merge(request: HttpRequest, place: Membership, back: str) -> HttpResponse:
    """Ask which other place is meant, show the two, and merge them. The caller has checked who is asking."""
    others = place.workshop.memberships.restorable().exclude(pk=place.pk).select_related("user", "invitation")
    context: dict[str, Any] = {"workshop": place.workshop, "place": place, "back": back}
    if "with" not in request.GET:
        pairs = [(first, second) for first, second, _ in likely_doubles(place.workshop)]
        context["likely"] = [each for pair in pairs if place in pair for each in pair if each != place]
        context["others"] = others.order_by(Lower("name"), "id")
        return render(request, "site/merge_with.html", context)
    other = others.filter(pk=number_in(request.GET["with"])).first()
    if other is None:
        return _gone(request, back)
    if "different" in request.POST:
        tell_apart(place, other)
        messages.success(request, f"{place.name} and {other.name} stay as two people.")
        return redirect(back)
    if _is_agreed(request, place, other):
        accounts = {str(each.user_id): each.user for each in (place, other)}
        try:
            account = accounts.get(request.POST.get("account", ""))
            merged = merge(place, other, _chosen_hero(request, place, other), account)
            messages.success(request, f"{merged.name} now has one place.")
            return redirect(back)
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect(request.get_full_path())
    return render(request, "site/merge.html", context | _preview(place, other))


@never_cache
@login_required
def merge_invitation(request: HttpRequest, token: str) -> HttpResponse:
    """Someone with a place has opened a personal link, and says that it is hers too."""
    user, invited = signed_in_user(request), invitation_with(token)
    own = joining.place_of(invited.membership.workshop, user) if invited else None
    if invited is None or own is None or invited.membership.user_id:
        return redirect("invitation", token)
    place = invited.membership
    try:
        joining.check_may_claim(place, user)
    except Refused:
        return redirect("invitation", token)
    if _is_agreed(request, own, place):
        try:
            merged = claim(place, user, _chosen_hero(request, own, place))
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect(request.path)
        confirm_if_own_address(user, invited.email if token == invited.mail_token else "")
        messages.success(request, "You now have one place, with everything from both.")
        return onward(merged)
    context = {"workshop": place.workshop, "is_own": True, "back": reverse("invitation", args=[token])}
    return render(request, "site/merge.html", context | _preview(own, place))


def _preview(first: Membership, second: Membership) -> dict[str, Any]:
    context: dict[str, Any] = {"summaries": [summary_of(first), summary_of(second)]}
    try:
        plan = plan_merge(first, second)
    except Refused as refusal:
        return context | {"refusal": refusal}
    return context | {
        "plan": plan,
        "seen": _state_of(first, second),
        "heroes": [plan.hero_of(place) for place in heroes_to_choose_from(first, second)],
        "accounts": accounts_to_choose_from(first, second),
        "done_twice": [piece for piece, _ in done_twice(first, second)],
        "paid_twice": [award for award in plan.paid_twice if not award.is_revoked],
    }


def _state_of(*places: Membership) -> str:
    """Changes when a place gains an account, a hero or a role that the preview did not show."""
    return "/".join(f"{place.user_id}-{has_hero(place)}-{place.role}" for place in places)


def _is_agreed(request: HttpRequest, first: Membership, second: Membership) -> bool:
    if request.method != "POST":
        return False
    if request.POST.get("seen") != _state_of(first, second):
        messages.warning(request, "These places have changed, so nothing was merged. Look at them again.")
        return False
    return True


def _chosen_hero(request: HttpRequest, *places: Membership) -> Membership | None:
    return next((place for place in places if str(place.pk) == request.POST.get("hero")), None)


def _gone(request: HttpRequest, back: str) -> HttpResponse:
    messages.info(request, "That place is no longer there. It may have been merged already.")
    return redirect(back)
