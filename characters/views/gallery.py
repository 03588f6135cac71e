from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from characters.access import player
from characters.card_faces import class_face
from characters.choosing import ClassIsSettled, choose_class
from characters.models import Character, CharacterClass
from characters.views.sheet import redirect_to_sheet
from crystals.views.answers import next_path
from workshops.models import Membership


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def class_gallery(request: HttpRequest, workshop_id: int) -> HttpResponse:
    me, owner = player(request, workshop_id, _asked_for(request))
    classes = {str(each.pk): each for each in CharacterClass.objects.offered()}
    character = Character.objects.filter(membership=owner).select_related("character_class").first()
    if request.method == "POST":
        chosen = classes.get(request.POST.get("class", ""))
        if chosen is None:
            messages.error(request, "That class is no longer offered. Choose one of these.")
        elif response := _choose(request, me, owner, chosen, is_first=character is None):
            return response
    context = {
        "owner": owner,
        "is_mine": owner == me,
        "character": character,
        "may_choose": not me.workshop.archived
        and (me.is_facilitator or not (character and character.has_fought)),
        "cards": [(each, class_face(each)) for each in classes.values()],
    }
    return render(request, "characters/gallery.html", context)


def _asked_for(request: HttpRequest) -> int | None:
    try:
        return int(request.GET["for"]) if "for" in request.GET else None
    except ValueError:
        raise Http404 from None


def _choose(
    request: HttpRequest, me: Membership, owner: Membership, chosen: CharacterClass, is_first: bool
) -> HttpResponse | None:
    try:
        character = choose_class(owner, chosen, by_facilitator=me.is_facilitator)
    except ClassIsSettled:
        messages.error(request, "Your hero has fought a battle, so the class was not changed.")
        return None
    if is_first:
        whose = "your" if owner == me else f"{owner.name}’s"
        messages.success(request, f"Meet {character.name}, {whose} {chosen.name}. You can change the name.")
    else:
        messages.success(request, f"{character.name} is now the {chosen.name}, and keeps every crystal.")
    back = next_path(request, otherwise="")
    return HttpResponseRedirect(back) if back else redirect_to_sheet(me, owner)
