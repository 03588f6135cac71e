"""A participant's certificate and confidence survey, and a facilitator's report."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.views.printing import render_certificates
from characters.views.progress import FORMATS, spreadsheet_response
from crystals import confidence
from crystals.forms.work import StatementsForm
from crystals.models import Survey
from goblin_site.achievement.report import Report, report_on, report_table, side_by_side
from goblin_site.achievement.standing import standing_of
from workshops.access import facilitator, member
from workshops.models import Membership, Workshop

MOST_SIDE_BY_SIDE = 6


def _participant(request: HttpRequest, workshop_id: int) -> Membership:
    me = member(request, workshop_id)
    if me.is_facilitator:
        raise PermissionDenied("This page is for participants.")
    return me


@login_required
@require_safe
def my_certificate(request: HttpRequest, workshop_id: int) -> HttpResponse:
    me = _participant(request, workshop_id)
    standing = standing_of(me)
    if not standing.has_certificate:
        messages.info(request, "Your certificate will be here once you have completed the workshop.")
        return redirect("workshop_home", workshop_id)
    return render_certificates(
        request, me.workshop, standing.topics, [standing.row], {"title": "Your certificate"}
    )


@never_cache
@login_required
def confidence_survey(request: HttpRequest, workshop_id: int, survey: str) -> HttpResponse:
    me = _participant(request, workshop_id)
    if survey not in Survey.values:
        raise Http404
    standing, home = standing_of(me), reverse("workshop_home", args=[workshop_id])
    if standing.survey != survey:
        messages.info(request, "That survey is not open now.")
        return redirect(home)
    if standing.has_answered:
        messages.success(request, "Thank you. Your first answers are stored, without your name.")
        return redirect(home)
    statements = confidence.statements_of(workshop_id)
    form = StatementsForm(request.POST if request.method == "POST" else None, statements=statements)
    if form.is_valid():
        confidence.answer(me, Survey(survey), form.cleaned_data)
        messages.success(request, "Thank you. Your answers are stored, without your name.")
        return redirect(home)
    context = {"form": form, "survey": survey}
    return render(request, "site/confidence_survey.html", context, status=422 if form.is_bound else 200)


def _others_run_by(reader: Membership) -> QuerySet[Workshop]:
    places = Membership.objects.facilitators().filter(user=reader.user).exclude(pk=reader.pk)
    return Workshop.objects.filter(pk__in=places.values("workshop"))


def _reports(request: HttpRequest, reader: Membership) -> list[Report]:
    """This workshop and those named by `?with=`, oldest first."""
    asked = set(request.GET.getlist("with")) - {str(reader.workshop_id)}
    others = [workshop for workshop in _others_run_by(reader) if str(workshop.pk) in asked]
    if len(others) < len(asked):
        raise Http404
    if len(others) >= MOST_SIDE_BY_SIDE:
        messages.warning(
            request, f"A report holds {MOST_SIDE_BY_SIDE} workshops, so the oldest are left out."
        )
    workshops = [reader.workshop, *others[: MOST_SIDE_BY_SIDE - 1]]
    return [report_on(each) for each in sorted(workshops, key=lambda each: each.created_at)]


@login_required
@require_safe
def workshop_report(request: HttpRequest, workshop_id: int) -> HttpResponse:
    reader = facilitator(request, workshop_id)
    reports = _reports(request, reader)
    shown = [report.workshop for report in reports]
    context = {
        "workshop": reader.workshop,
        "reports": reports,
        "sections": side_by_side(reports).items(),
        "others": [(each, each in shown) for each in _others_run_by(reader)],
    }
    return render(request, "site/report.html", context)


@login_required
@require_safe
def report_export(request: HttpRequest, workshop_id: int, extension: str) -> HttpResponse:
    reader = facilitator(request, workshop_id)
    if extension not in FORMATS:
        raise Http404
    table = report_table(_reports(request, reader))
    return spreadsheet_response(table, f"{reader.workshop.name[:50]} report", extension)
