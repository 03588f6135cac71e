from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from characters.art import artwork_name, character_art_response, picture_response
from characters.models import Character
from workshops.access import member


@require_safe
def artwork(request: HttpRequest, digest: str) -> HttpResponse:
    """A class's or foe's portrait. Like an emblem, it is on the front page and the projector."""
    return picture_response(artwork_name(digest), "public, max-age=31536000, immutable")


@login_required
@require_safe
def character_portrait(request: HttpRequest, workshop_id: int, membership_id: int) -> HttpResponse:
    me = member(request, workshop_id)
    character = get_object_or_404(Character, membership__workshop=me.workshop, membership__pk=membership_id)
    return character_art_response(character)
