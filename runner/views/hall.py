"""The overview of every party, and what a facilitator does from it."""

from collections.abc import Callable, Sequence
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import ObjectDoesNotExist
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from battles.forms.console import UNREADABLE
from battles.models import Battle
from battles.play import changing_party, pausing, projectors, standing_in
from battles.play.enlisting import free_to_fight
from battles.play.timing import ALLOWANCES
from battles.play.twists import Order
from battles.screens.board import viewer_of
from battles.twists import TwistKind
from battles.views.battle_access import STALE
from characters.heroes import Hero, hero_of
from runner import hall_orders, overview
from runner.forms.hall import OrderForm, PersonForm
from runner.hall import Standing, battles_in_hall, standings
from tabletop.engine import IllegalMove
from tabletop.steps import StaleStep
from workshops.access import facilitator
from workshops.models import Membership

PLAIN_ORDERS = {
    "resume": hall_orders.resume,
    "pause": hall_orders.pause,
    "call_time": hall_orders.call_time,
    "discard": hall_orders.discard,
}


@login_required
def hall(request: HttpRequest, workshop_id: int) -> HttpResponse:
    workshop = facilitator(request, workshop_id).workshop
    context = overview.context(workshop_id)
    session = workshop.sessions.select_related("topic").filter(pk=context["session_id"]).first()
    return render(request, "runner/hall/page.html", context | {"workshop": workshop, "session": session})


@login_required
def hall_stream(request: HttpRequest, workshop_id: int) -> HttpResponse:
    return overview.OVERVIEW.stream(workshop_id, viewer_of(facilitator(request, workshop_id)))


@login_required
@require_POST
def hall_order(request: HttpRequest, workshop_id: int) -> HttpResponse:
    leader = facilitator(request, workshop_id)
    return _answer(request, workshop_id, lambda: _obey(leader, OrderForm(request.POST).read()))


@login_required
def hall_latecomers(request: HttpRequest, workshop_id: int) -> HttpResponse:
    members = facilitator(request, workshop_id).workshop.memberships.participants()
    spare = free_to_fight(members)
    return render(request, "runner/hall/_latecomers.html", {"workshop_id": workshop_id, "spare": spare})


@login_required
def hall_person(request: HttpRequest, workshop_id: int, membership_id: int) -> HttpResponse:
    members = facilitator(request, workshop_id).workshop.memberships.active()
    if (hero := hero_of(get_object_or_404(members, pk=membership_id))) is None:
        raise Http404
    parties = standings([battle for battle in battles_in_hall(workshop_id) if not battle.closed_at])
    own, player = next(
        ((party, each) for party in parties for each in party.players if each.membership.pk == membership_id),
        (None, None),
    )
    others = [party for party in parties if party.is_live and party is not own]
    if request.method == "POST":
        return _answer(
            request, workshop_id, lambda: _place(hero, own, others, PersonForm(request.POST).read())
        )
    context = {
        "workshop_id": workshop_id,
        "hero": hero,
        "own": own,
        "others": others,
        "allowances": ALLOWANCES,
        "allowance": own.timing.allowances.get(player.hero.id, 1) if own and player else None,
    }
    return render(request, "runner/hall/_person.html", context)


def _obey(leader: Membership, sent: dict[str, Any]) -> None:
    battles: Sequence[Battle] = battles_in_hall(leader.workshop_id)
    if sent["battle"] is not None and not (battles := [b for b in battles if b.pk == sent["battle"]]):
        raise StaleStep
    match sent:
        case {"order": order} if order in PLAIN_ORDERS:
            PLAIN_ORDERS[order](battles)
        case {"order": "close"}:
            hall_orders.close(battles, leader)
        case {"order": "play_for", "battle": int(), "step": int(step)}:
            standing_in.play_for(battles[0], step)
        case {"order": "pause_timer" | "resume_timer" as order}:
            hall_orders.pause_timer(battles, order == "pause_timer")
        case {"order": "show_hall" | "show_party" as order}:
            projectors.show_hall(leader.workshop, order == "show_hall")
        case {"twist": TwistKind() as kind, "cue": Order() as cue}:
            hall_orders.cue(battles, kind, cue)
        case {"turn_seconds": int(seconds)}:
            hall_orders.set_timer(battles, seconds)
        case _:
            raise IllegalMove(UNREADABLE)


def _place(hero: Hero, own: Standing | None, others: Sequence[Standing], sent: dict[str, Any]) -> None:
    if sent["has_left"]:
        if own:
            changing_party.take_out(hero, own.battle)
    elif own and sent["allowance"] is not None:
        pausing.allow(own.battle, hero.membership.pk, sent["allowance"])
    elif own is None or own.battle.pk != sent["move_to"]:
        target = next((party.battle for party in others if party.battle.pk == sent["move_to"]), None)
        if target is None:
            raise IllegalMove("That party is no longer fighting. Choose another.")
        hall_orders.move(hero, own.battle if own else None, target)


def _answer(request: HttpRequest, workshop_id: int, act: Callable[[], object]) -> HttpResponse:
    """Do it, and send back the overview as it now stands, with the reason if nothing was done."""
    status, reason = 200, ""
    try:
        act()
    except (StaleStep, ObjectDoesNotExist):
        status, reason = 409, STALE
    except IllegalMove as fault:
        status, reason = 422, str(fault)
    overview.OVERVIEW.publish(workshop_id)
    response = render(request, "runner/hall/_overview.html", overview.context(workshop_id), status=status)
    refusal = {"reason": reason, "target": "body"}
    return trigger_client_event(response, "battle:refused", refusal) if reason else response
