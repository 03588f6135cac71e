"""The front door: a welcome for visitors, and one's workshops for everyone else."""

from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.first_admin import has_admin
from accounts.models import User
from accounts.signing_in import signed_in_user
from characters.heroes import heroes_of
from characters.models import CharacterClass
from workshops.models import PlaceRequest, Workshop


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, User):
        context = {
            "classes": CharacterClass.objects.filter(retired=False)[:4],
            "has_admin": has_admin(),
        }
        return render(request, "site/welcome.html", context)
    current = request.user.memberships.active().filter(workshop__archived=False)
    workshop_ids = current.values_list("workshop", flat=True)
    if len(workshop_ids) == 1 and not _awaited_places(request.user):
        return redirect("workshop_home", workshop_ids[0])
    if request.user.can_create_workshops and not Workshop.objects.exists():
        return redirect("workshop_create")
    return my_workshops(request)


@login_required
@require_safe
def my_workshops(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    places = user.memberships.active().select_related("workshop")
    places = places.order_by("workshop__archived", "-joined_at", "-id")
    heroes = heroes_of(places)
    context = {
        "places": [(place, heroes.get(place.pk)) for place in places],
        "waiting": [each.membership.workshop for each in _awaited_places(user)],
    }
    return render(request, "site/my_workshops.html", context)


def _awaited_places(user: User) -> QuerySet[PlaceRequest]:
    asked = user.place_requests.filter(declined=False, membership__workshop__archived=False)
    return asked.select_related("membership__workshop")
