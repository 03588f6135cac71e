"""Who may see or run a battle, and the answer that every action gets."""

from collections.abc import Callable
from dataclasses import dataclass

from django.core.exceptions import ObjectDoesNotExist, PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event

from battles.models import Battle
from battles.play.record import BATTLE, reload
from battles.screens import console, phone
from battles.screens.board import Board, board_of
from tabletop.engine import IllegalMove
from tabletop.steps import StaleStep
from workshops.access import facilitator, member
from workshops.models import Membership

STALE = "The battle had already moved on, so that changed nothing. This is how it stands now."


@dataclass(frozen=True)
class Visit:
    membership: Membership
    battle: Battle

    @property
    def at_console(self) -> bool:
        return self.membership.is_facilitator and not self.battle.is_practice

    @property
    def player(self) -> int | None:
        """Whose hero they may act for. None is anyone's."""
        return None if self.at_console else self.membership.pk


def visit_to(request: HttpRequest, workshop_id: int, battle_id: int) -> Visit:
    """Any member may watch a real battle. A practice is its player's alone."""
    return _visit(member(request, workshop_id), battle_id)


def console_visit(request: HttpRequest, workshop_id: int, battle_id: int) -> Visit:
    visit = _visit(facilitator(request, workshop_id), battle_id)
    if not visit.at_console:
        raise PermissionDenied("A practice battle has no console.")
    return visit


def _visit(membership: Membership, battle_id: int) -> Visit:
    for battle in BATTLE.models(battle_id):
        if battle.workshop_id == membership.workshop_id and battle.practice_of_id in (None, membership.pk):
            battle.workshop = membership.workshop
            return Visit(membership, battle)
    raise Http404


def board_or_404(battle: Battle) -> Board:
    """A battle can be thrown away, or a practice replaced, between the reading of its row and of its step."""
    try:
        return board_of(battle)
    except ObjectDoesNotExist:
        raise Http404 from None


def answer(
    visit: Visit, act: Callable[[], object], then: Callable[[], HttpResponse] | None = None
) -> HttpResponse:
    """Do it, and send back the battle as it now stands, with the reason if nothing was done."""
    try:
        try:
            act()
        except StaleStep:
            return _refused(visit, 409, STALE)
        except IllegalMove as fault:
            return _refused(visit, 422, str(fault))
        return then() if then else HttpResponse(_parts(visit))
    except ObjectDoesNotExist:
        # It was discarded while this request was on its way.
        raise Http404 from None


def go_to_page(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)  # type: ignore[attr-defined]


def _refused(visit: Visit, status: int, reason: str) -> HttpResponse:
    reload(visit.battle)
    response = HttpResponse(_parts(visit), status=status)
    return trigger_client_event(response, "battle:refused", {"reason": reason, "target": "body"})


def _parts(visit: Visit) -> str:
    if visit.at_console:
        return console.parts(visit.battle)
    return phone.field_part(visit.battle) + phone.hero_parts(board_of(visit.battle), visit.membership)
