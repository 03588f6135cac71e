"""The foes' cards, for printing."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from battles.models import Foe
from battles.models.encounters import with_foes
from characters.card_faces import Face, ability_lines
from characters.printing import render_cards
from characters.rules.ratings import Ratings
from workshops.access import facilitator


@login_required
@require_safe
def print_foes(request: HttpRequest, workshop_id: int) -> HttpResponse:
    """Every foe on offer, or with `?encounter=` that encounter's, with its adjusted numbers."""
    workshop = facilitator(request, workshop_id).workshop
    if "encounter" not in request.GET:
        faces = {foe.pk: _face(foe, foe.ratings, foe.full_health) for foe in Foe.objects.offered()}
        return render_cards(request, "Foe cards", faces, "An admin can add foes on the admin pages.")
    encounters = {str(each.pk): each for each in with_foes(workshop.encounters.all())}
    encounter = encounters.get(request.GET["encounter"])
    if encounter is None:
        raise Http404
    faces = {}
    for wave in encounter.waves.all():
        for group in wave.foes.all():
            if (face := _face(group.foe, group.ratings, group.full_health)) not in faces.values():
                faces[group.pk] = face
    return render_cards(request, f"Foe cards: {encounter.name}", faces, "Add foes to the encounter first.")


def _face(foe: Foe, ratings: Ratings, health: int) -> Face:
    lines = ability_lines(foe.abilities, ratings, is_foe=True)
    return Face(foe.name, foe.get_rank_display(), foe.blurb, foe.art_url, ratings, health, lines, is_foe=True)
