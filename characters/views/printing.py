from datetime import date
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_safe

from characters.card_faces import class_face, hero_face
from characters.completion import Requirement, has_joined
from characters.grid import Row, grid_of
from characters.heroes import heroes_of
from characters.models import CharacterClass
from characters.printing import pick, render_cards, render_on_paper
from characters.rules import ratings
from crystals.assignments import offered_in, usual_in
from crystals.syllabus import syllabus_of
from workshops.access import facilitator, member
from workshops.models import Topic, Workshop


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
    topics = list(member(request, workshop_id).workshop.topics.all())
    usual = usual_in(topics)
    varies = any(len(offered_in(topic)) > len(usual) for topic in topics)
    context = {"title": "Rules summary", "rules": ratings, "activities": usual, "activities_vary": varies}
    return render_on_paper(request, "characters/print/rules.html", context)


@login_required
@require_safe
def print_certificates(request: HttpRequest, workshop_id: int) -> HttpResponse:
    workshop = facilitator(request, workshop_id).workshop
    grid = grid_of(workshop)
    required = Requirement.of(syllabus_of(workshop_id), grid.topics)
    joined = {row.membership.pk: (_label(row, required), row) for row in grid.rows if has_joined(row)}
    rows, options = pick(request, joined)
    if not any(option.picked for option in options):
        rows = [row for row in rows if required.is_met_by(row)]
    context = {"options": options, "short": sum(not required.is_met_by(row) for _, row in joined.values())}
    return render_certificates(request, workshop, grid.topics, rows, context)


def render_certificates(
    request: HttpRequest, workshop: Workshop, topics: list[Topic], rows: list[Row], more: dict[str, Any]
) -> HttpResponse:
    """Only those who have completed get one that says so."""
    required = Requirement.of(syllabus_of(workshop.pk), topics)
    context = {
        "title": "Certificates",
        "workshop": workshop,
        "topics": topics,
        "rows": rows,
        "required": required,
        "completed": {row.membership.pk for row in rows if required.is_met_by(row)},
        "facilitators": list(workshop.memberships.facilitators()),
        "dated": _date_of_certificates(workshop),
    }
    return render_on_paper(request, "characters/print/certificates.html", context | more)


def _date_of_certificates(workshop: Workshop) -> date:
    """That of the last session, so that a copy printed next year is the same. Until then it is today."""
    now = timezone.now()
    starts = [moment or now for moment in workshop.sessions.values_list("starts_at", flat=True)]
    return timezone.localdate(min(now, max(starts, default=now)), workshop.zone)


def _label(row: Row, required: Requirement) -> str:
    return row.membership.name if required.is_met_by(row) else f"{row.membership.name} (has not completed)"
