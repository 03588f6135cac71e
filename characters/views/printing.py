from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters.card_faces import class_face, hero_face
from characters.grid import grid_of
from characters.heroes import heroes_of
from characters.models import CharacterClass
from characters.printing import pick, render_cards, render_on_paper
from characters.rules import ratings
from crystals.activities import Activity
from workshops.access import facilitator, member


@login_required
@require_safe
def print_heroes(request: HttpRequest, workshop_id: int) -> HttpResponse:
    me = member(request, workshop_id)
    heroes = heroes_of(me.workshop.memberships.active() if me.is_facilitator else [me])
    faces = {pk: hero_face(hero) for pk, hero in heroes.items()}
    return render_cards(request, "Hero cards", faces, "A hero has a card once its class is chosen.")


@login_required
@require_safe
def print_classes(request: HttpRequest, workshop_id: int) -> HttpResponse:
    member(request, workshop_id)
    faces = {each.pk: class_face(each) for each in CharacterClass.objects.offered()}
    return render_cards(request, "Class cards", faces, "An admin can add classes on the admin pages.")


@login_required
@require_safe
def print_rules(request: HttpRequest, workshop_id: int) -> HttpResponse:
    member(request, workshop_id)
    context = {"title": "Rules summary", "rules": ratings, "activities": list(Activity)}
    return render_on_paper(request, "characters/print/rules.html", context)


@login_required
@require_safe
def print_certificates(request: HttpRequest, workshop_id: int) -> HttpResponse:
    workshop = facilitator(request, workshop_id).workshop
    grid = grid_of(workshop)
    rows, options = pick(request, {row.membership.pk: (row.membership.name, row) for row in grid.rows})
    context = {
        "title": "Certificates",
        "workshop": workshop,
        "topics": grid.topics,
        "rows": rows,
        "options": options,
        "facilitators": list(workshop.memberships.facilitators()),
    }
    return render_on_paper(request, "characters/print/certificates.html", context)
