"""A running battle's forecast. The simulating is done in a background process of low priority."""

from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET
from msgspec.structs import replace

from battles.forecast.report import Pace, Report
from battles.forecast.simulation import forecast
from battles.models import Battle
from battles.models.battles import Nudging
from battles.pacing import Plan, Terms, forecast_sentence
from battles.pacing.estimates import odds_from
from battles.play.log import standing_events
from battles.play.nudging import plan_of
from battles.play.pace import clock_of, pace_of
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
        plan = _plan_from_here(battle, pace)
        odds = in_background(odds_from, plan, state, standing_events(battle))
    except ValidationError as fault:
        return forecast_fault(request, fault)
    context = {
        "parties": [{"report": report}],
        "pace": pace,
        "tactic": TACTIC_LABELS[battle.foe_tactic],
        "under_way": True,
        "sentence": forecast_sentence(replace(plan, forecast=odds)),
        "nudged": plan.terms.nudged,
    }
    return render(request, "battles/_odds.html", context)


def _plan_from_here(battle: Battle, pace: Pace) -> Plan:
    """At the room's pace so far, and with the tactic and nudging that the console has now."""
    plan = plan_of(battle) or Plan(Terms(seconds_per_exchange=pace.seconds), margin=0)
    seconds, nudged = clock_of(battle, plan).seconds_per_exchange, battle.nudging != Nudging.OFF
    return replace(
        plan, terms=replace(plan.terms, seconds_per_exchange=seconds, tactic=battle.foe_tactic, nudged=nudged)
    )


def in_background(work: Callable[..., T], *args: object) -> T:
    future = FORECASTS.submit(work, *args)
    try:
        return future.result(PATIENCE)
    except (TimeoutError, BrokenProcessPool):
        future.cancel()
        raise ValidationError("The site is too busy to simulate this just now. Try again shortly.") from None


def forecast_fault(request: HttpRequest, fault: ValidationError) -> HttpResponse:
    return render(request, "battles/_forecast_fault.html", {"reason": fault.messages[0]})
