"""Setting a battle up."""

from collections.abc import Iterable
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from battles.models import BattleHero
from battles.play.current import running_battles
from battles.play.enlisting import AlreadyFighting
from characters.heroes import Hero, heroes_of
from crystals.amounts import RATINGS
from runner.accepted_fit import adjusted
from runner.forms.setup import SetupForm
from runner.running import next_session, roll
from runner.starting import assign_before_battle, start_battles
from tabletop.engine import IllegalMove
from workshops.access import facilitator
from workshops.models import Session, Workshop


@login_required
def battle_setup(request: HttpRequest, workshop_id: int) -> HttpResponse:
    membership = facilitator(request, workshop_id)
    workshop = membership.workshop
    session = _session(workshop, request.GET.get("session"))
    if request.method != "POST":
        form = SetupForm(workshop, initial=_likely(workshop, session))
    elif (form := SetupForm(workshop, request.POST)).is_valid():
        chosen = form.cleaned_data
        try:
            battles = start_battles(
                workshop,
                adjusted(form.lineups, request.POST),
                session=chosen["session"],
                encounter=chosen["encounter"],
                typed_dice=chosen["dice"] == "typed",
                tactic=chosen["tactic"],
                foes_play_themselves=chosen["foes_play_themselves"],
            )
        except AlreadyFighting as busy:
            # Most often a second click on Start, whose place is the console that the first one opened.
            if busy.is_repeat:
                messages.info(request, "These heroes are already in this battle.")
                return redirect(busy.battle)
            form.add_error(None, str(busy))
        except IllegalMove as fault:
            form.add_error(None, str(fault))
        else:
            return redirect(battles[0])
    context = {
        "workshop": workshop,
        "form": form,
        "session": session,
        "running": running_battles(membership),
        **_unassigned(form.all_heroes.values()),
        "heroless": [m for m in form.members if m.pk not in form.all_heroes and not m.is_facilitator],
    }
    return render(request, "runner/setup.html", context, status=422 if form.errors else 200)


@login_required
@require_POST
def battle_setup_preview(request: HttpRequest, workshop_id: int) -> HttpResponse:
    workshop = facilitator(request, workshop_id, even_if_archived=True).workshop
    form = SetupForm(workshop, request.POST)
    lineups = adjusted(form.lineups, request.POST) if form.is_valid() else []
    return render(request, "runner/_lineups.html", {"form": form, "lineups": lineups})


@login_required
@require_POST
def battle_setup_crystal(request: HttpRequest, workshop_id: int, membership_id: int) -> HttpResponse:
    """Assign someone's crystal of choice without leaving a half-filled set-up."""
    chooser = facilitator(request, workshop_id)
    members = chooser.workshop.memberships.active()
    owner = get_object_or_404(members, pk=membership_id, character__isnull=False)
    if (rating := request.POST.get("rating", "")) in RATINGS:
        assign_before_battle(owner, rating, chooser, request.POST.get("left", ""))
    heroes = heroes_of(members)
    context = {"workshop": chooser.workshop, "assigning": True, "hero": heroes.get(owner.pk)}
    return render(request, "runner/_unassigned.html", context | _unassigned(heroes.values()))


def _unassigned(heroes: Iterable[Hero]) -> dict[str, Any]:
    return {"unassigned": [hero for hero in heroes if hero.crystals.unassigned], "ratings": RATINGS}


def _session(workshop: Workshop, asked_for: str | None) -> Session | None:
    sessions = workshop.sessions.select_related("topic")
    named = next((session for session in sessions if str(session.pk) == asked_for), None)
    return named or next_session(workshop)


def _likely(workshop: Workshop, session: Session | None) -> dict[str, Any]:
    """Those who are here, latecomers too, or else everyone, against the session's next unfought encounter."""
    fighting = BattleHero.objects.fighting().values("membership")
    free = workshop.memberships.participants().exclude(pk__in=fighting)
    if session is None:
        return {"heroes": list(free.values_list("pk", flat=True))}
    if session.attendances.exists():
        free = free.filter(pk__in=[person.pk for person, is_here in roll(session) if is_here])
    encounters = session.topic.encounters
    return {
        "session": session,
        "heroes": list(free.values_list("pk", flat=True)),
        "encounter": encounters.filter(battles=None).first() or encounters.first(),
    }
