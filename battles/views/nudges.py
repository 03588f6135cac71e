"""The facilitator's answer to a nudge, and their choice of how nudges come."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from battles.models.battles import Nudging
from battles.play import nudging
from battles.views.battle_access import answer, console_visit


@login_required
@require_POST
def battle_nudge(request: HttpRequest, workshop_id: int, battle_id: int) -> HttpResponse:
    visit, data = console_visit(request, workshop_id, battle_id), request.POST
    if (mode := data.get("nudging", "")) in Nudging.values:
        return answer(visit, lambda: nudging.set_nudging(visit.battle, Nudging(mode)))
    accepted = data.get("answer") == "accept"
    return answer(visit, lambda: nudging.answer_offer(visit.battle, data.get("offer", ""), accepted))
