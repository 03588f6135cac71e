"""A running battle's forecast. The simulating is done in a background process of low priority."""

from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET

from battles.forecast.report import Report
from battles.forecast.simulation import forecast
from battles.models import Battle
from battles.play.pace import pace_of
from battles.rules import ENGINE
from battles.wording.labels import TACTIC_LABELS
from tabletop import steps
from tabletop.background import FORECASTS
from workshops.access import facilitator

T = TypeVar("T")

# Under the 30 seconds after which a page gives up on a request.
PATIENCE = 25


@login_required
@require_GET
def battle_forecast(request: HttpRequest, workshop_id: int, battle_id: int) -> HttpResponse:
    workshop = facilitator(request, workshop_id).workshop
    battle = get_object_or_404(Battle.objects.real(), workshop=workshop, pk=battle_id)
    state, pace = ENGINE.load_state(steps.latest(battle.game_id).state), pace_of(workshop)
    try:
        if state.result:
            raise ValidationError("This battle is over, so there is nothing left to forecast.")
        report = Report(state, in_background(forecast, state, battle.foe_tactic), pace)
    except ValidationError as fault:
        return forecast_fault(request, fault)
    context = {
        "parties": [{"report": report}],
        "pace": pace,
        "tactic": TACTIC_LABELS[battle.foe_tactic],
        "under_way": True,
    }
    return render(request, "battles/_forecast.html", context)


def in_background(work: Callable[..., T], *args: object) -> T:
    future = FORECASTS.submit(work, *args)
    try:
        return future.result(PATIENCE)
    except (TimeoutError, BrokenProcessPool):
        future.cancel()
        raise ValidationError("The site is too busy to simulate this just now. Try again shortly.") from None


def forecast_fault(request: HttpRequest, fault: ValidationError) -> HttpResponse:
    return render(request, "battles/_forecast_fault.html", {"reason": fault.messages[0]})
