"""What is kept: a session's record, and a participant's portfolio."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from characters.heroes import heroes_of
from characters.views.progress import FORMATS
from crystals.views.answers import go_to
from discussions.keeping.exports import answers_table, record_as_text
from discussions.keeping.notes import GroupNoteForm, note_form, write_note
from discussions.keeping.portfolio import portfolio_of
from discussions.keeping.record import record_of
from runner.records import recorded_sessions
from workshops.access import facilitator, member
from workshops.downloads import download
from workshops.models import Membership, Session


@login_required
@require_safe
def session_record(request: HttpRequest, workshop_id: int, session_id: int) -> HttpResponse:
    me = member(request, workshop_id)
    session = _session(me, session_id)
    may_write = me.is_facilitator and not me.workshop.archived
    return _record_page(request, me, session, note_form(session) if may_write else None)


@login_required
@require_POST
def session_record_notes(request: HttpRequest, workshop_id: int, session_id: int) -> HttpResponse:
    me = facilitator(request, workshop_id)
    session = _session(me, session_id)
    form = write_note(session, request.POST)
    if form.errors:
        return _record_page(request, me, session, form)
    messages.success(request, "Your notes for the group are saved.")
    return go_to(request, reverse("session_record", args=[workshop_id, session_id]))


@login_required
@require_safe
def session_record_text(request: HttpRequest, workshop_id: int, session_id: int) -> HttpResponse:
    me = member(request, workshop_id)
    session = _session(me, session_id)
    if not (me.is_facilitator or _is_held(session)):
        raise Http404
    text = record_as_text(record_of(session))
    return download(f"{session} record", "txt", text.encode("utf-8-sig"), "text/plain; charset=utf-8")


@login_required
@require_safe
def session_answers(request: HttpRequest, workshop_id: int, session_id: int, extension: str) -> HttpResponse:
    session = _session(facilitator(request, workshop_id), session_id)
    if extension not in FORMATS:
        raise Http404
    write, content_type = FORMATS[extension]
    return download(f"{session} answers", extension, write(answers_table(session)), content_type)


@login_required
@require_safe
def portfolio(request: HttpRequest, workshop_id: int, membership_id: int) -> HttpResponse:
    """A facilitator can open it too, to print it for someone who has no account."""
    me = member(request, workshop_id)
    if not (me.is_facilitator or me.pk == membership_id):
        raise PermissionDenied("A portfolio is only for its writer and the workshop’s facilitators.")
    owner = get_object_or_404(me.workshop.memberships.participants(), pk=membership_id)
    context = {"owner": owner, "hero": heroes_of([owner]).get(owner.pk), "portfolio": portfolio_of(owner)}
    return render(request, "runner/portfolio.html", context)


def _session(me: Membership, session_id: int) -> Session:
    return get_object_or_404(me.workshop.sessions.select_related("topic"), pk=session_id)


def _is_held(session: Session) -> bool:
    return recorded_sessions(session.workshop_id).filter(pk=session.pk).exists()


def _record_page(
    request: HttpRequest, me: Membership, session: Session, form: GroupNoteForm | None
) -> HttpResponse:
    is_held = _is_held(session)
    record = record_of(session) if is_held or me.is_facilitator else None
    context = {"me": me, "session": session, "topic": session.topic, "is_held": is_held}
    status = 422 if form and form.errors else 200
    return render(request, "runner/record.html", context | {"record": record, "form": form}, status=status)
