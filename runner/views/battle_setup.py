"""Setting a battle up."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from statistics import fmean, median
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from battles.limits import PARTY_NAME_LENGTH
from battles.models import Battle
from battles.pacing import Fit, forecast_sentence, forecast_trouble
from battles.play.current import running_battles
from battles.play.enlisting import AlreadyFighting
from characters.heroes import Hero, heroes_of
from crystals.amounts import RATINGS
from runner import fits
from runner.forms.setup import SetupForm
from runner.likely_battle import likely_setup
from runner.parties import LARGEST_HALL
from runner.running import next_session
from runner.starting import assign_before_battle, start_as_set_up
from tabletop.engine import IllegalMove
from workshops.access import facilitator
from workshops.fingerprints import fingerprint
from workshops.models import Session, Workshop


@login_required
def battle_setup(request: HttpRequest, workshop_id: int) -> HttpResponse:
    membership = facilitator(request, workshop_id)
    workshop = membership.workshop
    session = _session(workshop, request.GET.get("session"))
    if request.method != "POST":
        form = SetupForm(workshop, initial=likely_setup(workshop, session))
    elif (form := SetupForm(workshop, request.POST)).is_valid():
        try:
            battles = start_as_set_up(form)
        except AlreadyFighting as busy:
            # Most often a second click on Start, whose place is the console that the first one opened.
            if busy.is_repeat:
                messages.info(request, "These heroes are already in this battle.")
                return _to_battle(form, busy.battle)
            form.add_error(None, str(busy))
        except IllegalMove as fault:
            form.add_error(None, str(fault))
        else:
            return _to_battle(form, battles[0])
    context = {
        "workshop": workshop,
        "form": form,
        "session": session,
        "largest_hall": LARGEST_HALL,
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
    wishes = form.wishes() if form.is_valid() else []
    is_wanted = wishes and form.is_paced and not workshop.archived
    found = fits.prepare(workshop.pk, wishes) if is_wanted else [None] * len(wishes)
    parties = [
        {
            "lineup": fit.lineup if fit else wish.lineup,
            "forecast": fit and forecast_sentence(fit.plan),
            "trouble": fit and forecast_trouble(fit.plan),
            "fitted": wish.fitted,
            "table": table,
        }
        for wish, fit, table in zip_longest(wishes, found, form.tables if wishes else ())
    ]
    seating = fingerprint([(table.number, [person.pk for person in table.people]) for table in form.tables])
    context = {
        "form": form,
        "parties": parties,
        "name_length": PARTY_NAME_LENGTH,
        "waiting": is_wanted and not all(found),
        "hall_forecast": _hall_forecast(found),
        # The parties are drawn again only when they change, so that a name that is being typed is left alone.
        "seating": seating if wishes and seating != request.POST.get("seating_shown") else "",
    }
    return render(request, "runner/_preview.html", context)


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


def _hall_forecast(found: Sequence[Fit | None]) -> dict[str, int] | None:
    forecasts = [fit.plan.forecast for fit in found if fit and fit.plan.forecast]
    if not forecasts:
        return None
    return {
        "ready": len(forecasts),
        "in_ten": round(10 * fmean(forecast.ordinary for forecast in forecasts)),
        "minutes": round(median(forecast.minutes for forecast in forecasts)),
    }


def _to_battle(form: SetupForm, battle: Battle) -> HttpResponse:
    return redirect("hall", battle.workshop_id) if form.is_run_from_overview else redirect(battle)


def _unassigned(heroes: Iterable[Hero]) -> dict[str, Any]:
    return {"unassigned": [hero for hero in heroes if hero.crystals.unassigned], "ratings": RATINGS}


def _session(workshop: Workshop, asked_for: str | None) -> Session | None:
    sessions = workshop.sessions.select_related("topic")
    named = next((session for session in sessions if str(session.pk) == asked_for), None)
    return named or next_session(workshop)
