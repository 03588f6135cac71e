"""Two routes that forecast and fit a battle for a party that plays well. No page uses them."""

from typing import Any

import msgspec
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from battles.forecast import fitting
from battles.forecast.report import USUAL_MINUTES, Preview, Report, changes
from battles.forecast.simulation import forecast, sensible_play
from battles.play.pace import pace_of
from battles.rules import Lineup, start
from battles.views.forecast import forecast_fault, in_background
from battles.wording.labels import TACTIC_LABELS
from compatibility.retired.fit_form import ForecastForm
from runner import accepted_fit
from runner.forms.setup import read_lineups
from workshops.access import facilitator
from workshops.fingerprints import fingerprint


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
        lineups, pace = accepted_fit.adjusted(chosen, request.POST), pace_of(workshop)
        battles = [start(lineup)[0] for lineup in lineups]
        reports = [Report(b, in_background(forecast, b, tactic, len(battles)), pace) for b in battles]
    except ValidationError as fault:
        return forecast_fault(request, fault)
    unfitted = accepted_fit.with_house_rule(chosen, request.POST)
    fit = accepted_fit.fit_in(unfitted, request.POST)
    context = {
        "parties": [
            {"report": report, "lifts": _lifts(before, after), "changes": fit and changes(before, after)}
            for report, before, after in zip(reports, chosen, lineups, strict=True)
        ],
        "pace": pace,
        "tactic": TACTIC_LABELS[tactic],
        "fitted": bool(fit),
        "party_changed": fit and fit.heroes != accepted_fit.heroes_fingerprint(unfitted),
        "foes_changed": not fit and request.POST.get("fitted"),
    }
    return render(request, "retired/_forecast.html", context)


@login_required
@require_POST
def setup_fit(request: HttpRequest, workshop_id: int) -> HttpResponse:
    """Take the next stage of a fit, and answer with its progress or, at the end, its preview."""
    workshop = facilitator(request, workshop_id).workshop
    try:
        lineups = accepted_fit.with_house_rule(read_lineups(workshop, request.POST), request.POST)
        wishes, pace = _wishes(request), pace_of(workshop)
        exchanges = pace.exchanges(wishes["fit_minutes"] or USUAL_MINUTES)
        goal = fitting.Goal(fitting.WIN_RATES[wishes["fit_difficulty"]], exchanges, wishes["tactic"])

        question = fingerprint((lineups, goal))
        progress = accepted_fit.unsealed(request.POST.get("fit_progress", ""), Progress)
        if progress is None or progress.question != question:
            return _progress(request, Progress(question, [fitting.begin(lineup, goal) for lineup in lineups]))
        for party, search in enumerate(progress.searches):
            if not search.done:
                progress.searches[party] = in_background(fitting.advance, lineups[party], goal, search)
                return _progress(request, progress)

        fitted = list(map(fitting.proposal, lineups, progress.searches))
        previews = []
        for pair in zip(lineups, fitted, strict=True):
            before, after = (
                in_background(sensible_play, start(one)[0], goal.tactic, len(lineups)) for one in pair
            )
            previews.append(Preview(goal, pace, changes(*pair), before, after))
    except ValidationError as fault:
        return forecast_fault(request, fault)
    context = {
        "previews": previews,
        "reached": not any(preview.shortfall for preview in previews),
        "token": accepted_fit.fit_token(lineups, fitted),
    }
    return render(request, "retired/_fit_preview.html", context)


def _wishes(request: HttpRequest) -> dict[str, Any]:
    form = ForecastForm(request.POST)
    if not form.is_valid():
        raise ValidationError("Choose a tactic, a difficulty and a length from their lists.")
    return form.cleaned_data


def _lifts(before: Lineup, after: Lineup) -> list[tuple[str, int, int]]:
    pairs = zip(before.heroes, after.heroes, strict=True)
    return [(old.name, old.ratings.level, new.ratings.level) for old, new in pairs if old != new]


def _progress(request: HttpRequest, progress: Progress) -> HttpResponse:
    context = {
        "token": accepted_fit.sealed(progress),
        "done": sum(search.stage for search in progress.searches),
        # The last step is the preview's check.
        "steps": len(progress.searches) * fitting.STAGES + 1,
    }
    return render(request, "retired/_fit_progress.html", context)
