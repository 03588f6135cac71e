"""The front door: a welcome for visitors, and one's workshops for everyone else."""

from typing import cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.first_admin import has_admin
from accounts.models import User
from characters.heroes import heroes_of
from characters.models import CharacterClass


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, User):
        context = {
            "classes": CharacterClass.objects.filter(retired=False)[:4],
            "has_admin": has_admin(),
        }
        return render(request, "site/welcome.html", context)
    current = request.user.memberships.active().filter(workshop__archived=False)
    is_waiting = request.user.place_requests.filter(declined=False, membership__workshop__archived=False)
    if len(workshop_ids := current.values_list("workshop", flat=True)) == 1 and not is_waiting:
        return redirect("workshop_home", workshop_ids[0])
    return my_workshops(request)


@login_required
@require_safe
def my_workshops(request: HttpRequest) -> HttpResponse:
    places = cast(User, request.user).memberships.active().select_related("workshop")
    places = places.order_by("workshop__archived", "-joined_at", "-id")
    heroes = heroes_of(places)
    asked = cast(User, request.user).place_requests.filter(
        declined=False, membership__workshop__archived=False
    )
    context = {
        "places": [(place, heroes.get(place.pk)) for place in places],
        "waiting": [each.membership.workshop for each in asked.select_related("membership__workshop")],
    }
    return render(request, "site/my_workshops.html", context)
