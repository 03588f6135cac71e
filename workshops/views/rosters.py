"""Importing a roster. It travels in the preview's form, so nothing is saved until it is accepted."""

import base64
from dataclasses import fields
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from accounts import mail
from workshops.access import facilitator
from workshops.forms import RosterForm
from workshops.invitations import unused_invitations
from workshops.models import Workshop
from workshops.refusals import Refused
from workshops.rosters import previews
from workshops.rosters.importing import import_people, known_addresses
from workshops.rosters.previews import ROWS_SHOWN
from workshops.rosters.reading import MAX_BYTES, preview
from workshops.rosters.roster import Choices, Person, RosterError, each_once
from workshops.views.people import send_and_report

PAGE = "workshops/roster.html"


@login_required
def roster_preview(request: HttpRequest, workshop_id: int) -> HttpResponse:
    workshop = facilitator(request, workshop_id).workshop
    if "source" in request.POST:
        return _preview_again(request, workshop)
    form = RosterForm(request.POST, request.FILES) if request.method == "POST" else RosterForm()
    if form.is_valid():
        file = form.cleaned_data["file"]
        source = file.read(MAX_BYTES + 1) if file else form.cleaned_data["text"]
        try:
            return render(request, PAGE, {"form": form, **_preview(workshop, source, Choices(), {})})
        except RosterError as error:
            form.add_error("file" if file else "text", str(error))
    return render(request, PAGE, {"form": form})


def _preview_again(request: HttpRequest, workshop: Workshop) -> HttpResponse:
    """With the sender's choices of columns and rows."""
    try:
        source, is_pasted = _unsigned(request, "source", workshop)
        shown = _unsigned(request, "shown", workshop)
    except signing.BadSignature:
        messages.error(request, "Preview the roster again.")
        return redirect("roster_preview", workshop.pk)
    picked = {field.name: request.POST.get(field.name, "") for field in fields(Choices)}
    ticked = set(request.POST.getlist("row"))
    ticks = {key: key in ticked for key in shown["rows"]}
    if picked["sheet"] != shown["pickers"].get("sheet", ""):
        picked, ticks = {"sheet": picked["sheet"]}, {}
    form = RosterForm(initial={"text": source if is_pasted else ""})
    try:
        context = _preview(
            workshop, source if is_pasted else base64.b64decode(source), Choices(**picked), ticks
        )
    except RosterError as error:
        context = {"fault": str(error)}
    return render(request, PAGE, {"form": form, **context})


def _preview(
    workshop: Workshop, source: bytes | str, choices: Choices, ticks: dict[str, bool]
) -> dict[str, Any]:
    roster = preview(source, choices)
    pickers = previews.pickers(roster, choices)
    lines = previews.lines(roster, known_addresses(workshop), ticks)
    new = [line.person for line in lines if line.is_ticked]
    shown = {
        "pickers": {picker.field: picker.value for picker in pickers},
        "rows": {line.key: line.person for line in lines[:ROWS_SHOWN] if line.person},
    }
    carried = [source, True] if isinstance(source, str) else [base64.b64encode(source).decode(), False]
    return {
        "roster": roster,
        "pickers": pickers,
        "headings": previews.headings(roster),
        "rows": lines[:ROWS_SHOWN],
        "more": len(lines[ROWS_SHOWN:]),
        "new": len(new),
        "has_ticks": bool(new or shown["rows"]),
        "people": _signed(new, "people", workshop),
        "shown": _signed(shown, "shown", workshop),
        "source": _signed(carried, "source", workshop),
        "by_mail": mail.is_set_up(),
    }


@login_required
@require_POST
def roster_import(request: HttpRequest, workshop_id: int) -> HttpResponse:
    me = facilitator(request, workshop_id)
    try:
        people = [Person(*row) for row in _unsigned(request, "people", me.workshop)]
        if "shown" in request.POST:
            shown = _unsigned(request, "shown", me.workshop)
            if any(request.POST.get(field, "") != value for field, value in shown["pickers"].items()):
                messages.warning(request, "Nobody was added yet. Check the list with your new choices.")
                return _preview_again(request, me.workshop)
            people = _ticked(people, shown["rows"], set(request.POST.getlist("row")))
        added = import_people(me.workshop, people)
    except signing.BadSignature:
        messages.error(request, "Preview the roster again.")
        return redirect("roster_preview", workshop_id)
    except Refused as refusal:
        messages.error(request, str(refusal))
        if "source" in request.POST:
            return _preview_again(request, me.workshop)
        return redirect("roster_preview", workshop_id)
    messages.success(request, f"{len(added):,} {pluralize(len(added), 'person,people')} added.")
    if added and "mail" in request.POST:
        send_and_report(request, me, unused_invitations(me.workshop).filter(membership__in=added))
    return redirect("workshop_people", workshop_id)


def _ticked(people: list[Person], rows: dict[str, list[str]], ticked: set[str]) -> list[Person]:
    """Those ticked, and then those too far down to be shown."""
    shown = {email for _, email in rows.values()}
    chosen = [Person(*row) for key, row in rows.items() if key in ticked]
    return each_once([*chosen, *(person for person in people if person.email not in shown)])


def _salt(field: str, workshop: Workshop) -> str:
    return f"roster {workshop.pk}" if field == "people" else f"roster {workshop.pk} {field}"


def _signed(value: object, field: str, workshop: Workshop) -> str:
    return signing.dumps(value, salt=_salt(field, workshop), compress=True)


def _unsigned(request: HttpRequest, field: str, workshop: Workshop) -> Any:
    return signing.loads(request.POST.get(field, ""), salt=_salt(field, workshop))
