"""The projector, whose link is all the leave that it needs."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.links import is_this_computer_only, qr_svg, site_url
from accounts.models import User
from battles.models import Projector
from battles.play.projectors import projectors_of, replace_link
from characters.art import character_art_response
from characters.models import Character, CharacterClass
from runner.projector import PROJECTOR, drawn, invitation_version
from workshops.access import facilitator
from workshops.views.scenes import scene_response


def _projector(token: str) -> Projector:
    screen = get_object_or_404(Projector.objects.select_related("workshop"), token=token)
    if screen.is_void:
        raise Http404
    return screen


def _of_party(screens: list[Projector], party: str) -> Projector:
    for screen in screens:
        if str(screen.party) == party:
            return screen
    raise Http404


def _invitation(request: HttpRequest, screen: Projector) -> dict[str, object]:
    workshop = screen.workshop
    return {
        "projector": screen,
        "private_version": invitation_version(workshop),
        # No phone could open the QR code, so the room is shown what it has to choose from.
        "classes": CharacterClass.objects.filter(retired=False) if is_this_computer_only(request) else None,
        "qr": qr_svg(site_url(request, workshop.join_path)),
        "address": site_url(request, reverse("join")).partition("://")[2].rstrip("/"),
    }


def _offer_new_link(request: HttpRequest) -> HttpResponse:
    """A room may be looking at this, so it says what happened and what to do."""
    places = request.user.memberships.facilitators() if isinstance(request.user, User) else None
    running = places.filter(workshop__archived=False).select_related("workshop") if places else []
    return render(request, "runner/projector_replaced.html", {"places": running}, status=404)


@require_safe
@never_cache
def projector(request: HttpRequest, token: str) -> HttpResponse:
    try:
        screen = _projector(token)
    except Http404:
        return _offer_new_link(request)
    context = _invitation(request, screen) | {"screen": drawn(screen).html}
    return render(request, "runner/projector.html", context)


@require_safe
def projector_stream(request: HttpRequest, token: str) -> HttpResponse:
    return PROJECTOR.stream(_projector(token).pk, token)


@require_safe
@never_cache
def projector_invitation(request: HttpRequest, token: str) -> HttpResponse:
    """It has a request of its own because the address in the QR code depends on how the site was reached."""
    return render(request, "runner/_invitation.html", _invitation(request, _projector(token)))


@require_safe
def projector_portrait(request: HttpRequest, token: str, membership_id: int) -> HttpResponse:
    characters = Character.objects.filter(membership__workshop=_projector(token).workshop_id)
    character = get_object_or_404(characters, membership__pk=membership_id)
    return character_art_response(character)


@require_safe
def projector_scene(request: HttpRequest, token: str, topic_id: int) -> HttpResponse:
    return scene_response(get_object_or_404(_projector(token).workshop.topics, pk=topic_id))


@login_required
def projector_open(request: HttpRequest, workshop_id: int) -> HttpResponse:
    screens = projectors_of(facilitator(request, workshop_id).workshop)
    return redirect(_of_party(screens, request.GET.get("party", "1")))


@login_required
def projector_links(request: HttpRequest, workshop_id: int) -> HttpResponse:
    # A link that has leaked must be replaceable whatever the state of the workshop.
    workshop = facilitator(request, workshop_id, even_if_archived=True).workshop
    screens = projectors_of(workshop)
    if request.method == "POST":
        replace_link(_of_party(screens, request.POST.get("party", "")))
        messages.success(request, "The old link no longer works. Open the new one on the projector.")
        return redirect("projector_links", workshop_id)
    links = [(screen, site_url(request, screen.get_absolute_url())) for screen in screens]
    return render(request, "runner/projector_links.html", {"workshop": workshop, "links": links})
