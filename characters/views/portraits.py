from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST, require_safe

from characters.art import artwork_name, character_art_response, picture_response
from characters.choosing import set_portrait_hidden
from characters.models import Character
from characters.views.sheet import redirect_to_sheet
from workshops.access import facilitator, member


@require_safe
def artwork(request: HttpRequest, digest: str) -> HttpResponse:
    """A class's or foe's portrait. Like an emblem, it is on the front page and the projector."""
    return picture_response(artwork_name(digest), "public, max-age=31536000, immutable")


@login_required
@require_safe
def character_portrait(request: HttpRequest, workshop_id: int, membership_id: int) -> HttpResponse:
    me = member(request, workshop_id)
    character = get_object_or_404(Character, membership__workshop=me.workshop, membership__pk=membership_id)
    # A facilitator has to see a hidden portrait to decide whether to show it again.
    if "review" in request.GET and character.portrait and me.is_facilitator:
        return picture_response(str(character.portrait), "no-store")
    return character_art_response(character)


@login_required
@require_POST
def portrait_hide(request: HttpRequest, workshop_id: int, membership_id: int) -> HttpResponse:
    me = facilitator(request, workshop_id)
    members = me.workshop.memberships.active()
    character = get_object_or_404(Character, membership__in=members, membership__pk=membership_id)
    set_portrait_hidden(character, "show" not in request.POST)
    outcome = "hidden, and the class’s picture is shown" if character.portrait_hidden else "shown again"
    messages.success(request, f"The portrait is {outcome}.")
    return redirect_to_sheet(me, character.membership)
