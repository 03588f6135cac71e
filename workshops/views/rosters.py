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
from workshops.refusals import Refused
from workshops.rosters.importing import import_people, known_addresses
from workshops.rosters.reading import MAX_BYTES, read_file, read_text
from workshops.rosters.roster import Person, RosterError
from workshops.views.people import send_and_report

ROWS_SHOWN = 500


@login_required
def roster_preview(request: HttpRequest, workshop_id: int) -> HttpResponse:
    workshop = facilitator(request, workshop_id).workshop
    form = RosterForm(request.POST, request.FILES) if request.method == "POST" else RosterForm()
    if not form.is_valid():
        return render(request, "workshops/roster.html", {"form": form})
    file = form.cleaned_data["file"]
    try:
        roster = read_file(file.read(MAX_BYTES + 1)) if file else read_text(form.cleaned_data["text"])
    except RosterError as error:
        form.add_error("file" if file else "text", str(error))
        return render(request, "workshops/roster.html", {"form": form})
    known = known_addresses(workshop)
    new = [person for person in roster.people if person.email not in known]
    context = {
        "form": form,
        "roster": roster,
        "rows": [(person, known.get(person.email)) for person in roster.people[:ROWS_SHOWN]],
        "more": max(0, len(roster.people) - ROWS_SHOWN),
        "new": len(new),
        # The preview travels in the form, so nothing is saved until it is accepted.
        "people": signing.dumps(new, salt=f"roster {workshop_id}", compress=True),
        "by_mail": mail.is_set_up(),
    }
    return render(request, "workshops/roster.html", context)


@login_required
@require_POST
def roster_import(request: HttpRequest, workshop_id: int) -> HttpResponse:
    me = facilitator(request, workshop_id)
    try:
        rows = signing.loads(request.POST.get("people", ""), salt=f"roster {workshop_id}")
        added = import_people(me.workshop, [Person(*row) for row in rows])
    except (signing.BadSignature, Refused) as error:
        messages.error(request, str(error) if isinstance(error, Refused) else "Preview the roster again.")
        return redirect("roster_preview", workshop_id)
    messages.success(request, f"{len(added):,} {pluralize(len(added), 'person,people')} added.")
    if added and "mail" in request.POST:
        send_and_report(request, me, unused_invitations(me.workshop).filter(membership__in=added))
    return redirect("workshop_people", workshop_id)
