from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from characters.access import player
from characters.card_faces import hero_face
from characters.choosing import restyle
from characters.forms import CharacterForm
from characters.growth import growth_of
from characters.heroes import hero_of
from characters.models import Character
from workshops.models import Membership


def redirect_to_sheet(me: Membership, owner: Membership) -> HttpResponse:
    if owner == me:
        return redirect("my_character", me.workshop_id)
    return redirect("character_sheet", me.workshop_id, owner.pk)


@login_required
@require_safe
def character_sheet(request: HttpRequest, workshop_id: int, membership_id: int | None = None) -> HttpResponse:
    me, owner = player(request, workshop_id, membership_id)
    hero = hero_of(owner)
    if hero is None and owner == me:
        return redirect("class_gallery", workshop_id)
    context = {
        "me": me,
        "owner": owner,
        "is_mine": owner == me,
        "hero": hero,
        "face": hero and hero_face(hero),
        "growth": hero and growth_of([hero]),
    }
    return render(request, "characters/sheet.html", context)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def character_edit(request: HttpRequest, workshop_id: int, membership_id: int) -> HttpResponse:
    me, owner = player(request, workshop_id, membership_id)
    character = get_object_or_404(Character, membership=owner)
    form = CharacterForm(character, *((request.POST, request.FILES) if request.method == "POST" else ()))
    if form.is_valid():
        restyle(character, **form.look)
        messages.success(request, "Saved.")
        return redirect_to_sheet(me, owner)
    return render(request, "characters/edit.html", {"character": character, "form": form})
