"""More time for the player whose turn it is, and resuming from the console."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from battles.play import pausing
from battles.views.battle_access import answer, console_visit, visit_to


@login_required
@require_POST
def battle_more_time(request: HttpRequest, workshop_id: int, battle_id: int) -> HttpResponse:
    visit = visit_to(request, workshop_id, battle_id)
    return answer(visit, lambda: pausing.take_more_time(visit.battle, visit.player))


@login_required
@require_POST
def battle_resume(request: HttpRequest, workshop_id: int, battle_id: int) -> HttpResponse:
    visit = console_visit(request, workshop_id, battle_id)
    return answer(visit, lambda: pausing.resume(visit.battle))
