"""The forecast panel's fragments. The simulating is done in a background process of low priority."""

from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

import msgspec
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET, require_POST

from battles.forecast import fitting, handover
from battles.forecast.pace import pace_of
from battles.forecast.report import USUAL_MINUTES, Preview, Report, changes
from battles.forecast.simulation import forecast, sensible_play
from battles.forms.fingerprints import fingerprint
from battles.forms.forecast import ForecastForm
from battles.forms.setup import read_lineups
from battles.models import Battle
from battles.rules import ENGINE, Lineup, start
from battles.wording.labels import TACTIC_LABELS
from tabletop import steps
from tabletop.background import FORECASTS
from workshops.access import facilitator

T = TypeVar("T")

# Under the 30 seconds after which a page gives up on a request.
PATIENCE = 25


class Progress(msgspec.Struct, array_like=True):
    """A fit under way. It travels with the page, which asks for one stage at a time."""

    question: str
    searches: list[fitting.Search]


@login_required
@require_POST
def setup_forecast(request: HttpRequest, workshop_id: int) -> HttpResponse:
    workshop = facilitator(request, workshop_id).workshop
    try:
        chosen, tactic = read_lineups(workshop, request.POST), _wishes(request)["tactic"]
        lineups, pace = handover.adjusted(chosen, request.POST), pace_of(workshop)
        battles = [start(lineup)[0] for lineup in lineups]
        reports = [Report(b, _think(forecast, b, tactic, len(battles)), pace) for b in battles]
    except ValidationError as fault:
        return _fault(request, fault)
    unfitted = handover.with_house_rule(chosen, request.POST)
    fit = handover.fit_in(unfitted, request.POST)
    context = {
        "parties": [
            {"report": report, "lifts": _lifts(before, after), "changes": fit and changes(before, after)}
            for report, before, after in zip(reports, chosen, lineups, strict=True)
        ],
        "pace": pace,
        "tactic": TACTIC_LABELS[tactic],
        "fitted": bool(fit),
        "party_changed": fit and fit.heroes != handover.heroes_fingerprint(unfitted),
        "foes_changed": not fit and request.POST.get("fitted"),
    }
    return render(request, "battles/_forecast.html", context)


@login_required
@require_POST
def setup_fit(request: HttpRequest, workshop_id: int) -> HttpResponse:
    """Take the next stage of a fit, and answer with its progress or, at the end, its preview."""
    workshop = facilitator(request, workshop_id).workshop
    try:
        lineups = handover.with_house_rule(read_lineups(workshop, request.POST), request.POST)
        wishes, pace = _wishes(request), pace_of(workshop)
        exchanges = pace.exchanges(wishes["fit_minutes"] or USUAL_MINUTES)
        goal = fitting.Goal(fitting.WIN_RATES[wishes["fit_difficulty"]], exchanges, wishes["tactic"])

        question = fingerprint((lineups, goal))
        progress = handover.unsealed(request.POST.get("fit_progress", ""), Progress)
        if progress is None or progress.question != question:
            return _progress(request, Progress(question, [fitting.begin(lineup, goal) for lineup in lineups]))
        for party, search in enumerate(progress.searches):
            if not search.done:
                progress.searches[party] = _think(fitting.advance, lineups[party], goal, search)
                return _progress(request, progress)

        fitted = list(map(fitting.proposal, lineups, progress.searches))
        previews = []
        for pair in zip(lineups, fitted, strict=True):
            before, after = (_think(sensible_play, start(one)[0], goal.tactic, len(lineups)) for one in pair)
            previews.append(Preview(goal, pace, changes(*pair), before, after))
    except ValidationError as fault:
        return _fault(request, fault)
    context = {
        "previews": previews,
        "reached": not any(preview.shortfall for preview in previews),
        "token": handover.fit_token(lineups, fitted),
    }
    return render(request, "battles/_fit_preview.html", context)


@login_required
@require_GET
def battle_forecast(request: HttpRequest, workshop_id: int, battle_id: int) -> HttpResponse:
    workshop = facilitator(request, workshop_id).workshop
    battle = get_object_or_404(Battle.objects.real(), workshop=workshop, pk=battle_id)
    state, pace = ENGINE.load_state(steps.latest(battle.game_id).state), pace_of(workshop)
    try:
        if state.result:
            raise ValidationError("This battle is over, so there is nothing left to forecast.")
        report = Report(state, _think(forecast, state, battle.foe_tactic), pace)
    except ValidationError as fault:
        return _fault(request, fault)
    context = {
        "parties": [{"report": report}],
        "pace": pace,
        "tactic": TACTIC_LABELS[battle.foe_tactic],
        "under_way": True,
    }
    return render(request, "battles/_forecast.html", context)


def _wishes(request: HttpRequest) -> dict[str, Any]:
    form = ForecastForm(request.POST)
    if not form.is_valid():
        raise ValidationError("Choose a tactic, a difficulty and a length from their lists.")
    return form.cleaned_data


def _think(work: Callable[..., T], *args: object) -> T:
    future = FORECASTS.submit(work, *args)
    try:
        return future.result(PATIENCE)
    except (TimeoutError, BrokenProcessPool):
        future.cancel()
        raise ValidationError("The site is too busy to simulate this just now. Try again shortly.") from None


def _lifts(before: Lineup, after: Lineup) -> list[tuple[str, int, int]]:
    pairs = zip(before.heroes, after.heroes, strict=True)
    return [(old.name, old.ratings.level, new.ratings.level) for old, new in pairs if old != new]


def _progress(request: HttpRequest, progress: Progress) -> HttpResponse:
    context = {
        "token": handover.sealed(progress),
        "done": sum(search.stage for search in progress.searches),
        # The last step is the preview's check.
        "steps": len(progress.searches) * fitting.STAGES + 1,
    }
    return render(request, "battles/_fit_progress.html", context)


def _fault(request: HttpRequest, fault: ValidationError) -> HttpResponse:
    return render(request, "battles/_forecast_fault.html", {"reason": fault.messages[0]})
