"""Running a session, from attendance to wrap-up."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.links import is_this_computer_only, site_url
from battles.models.encounters import with_foes
from battles.play.projectors import put_results_away
from battles.screens.board import viewer_of
from battles.views.battle_access import go_to_page
from runner import agenda, hall_orders, party_scenes, running
from runner.agenda import ScenePage
from runner.likely_battle import prepare_likely_battle
from runner.models import Scene
from runner.slides import slide_of
from runner.stage import STAGE, roll_context, stage_context
from workshops.access import facilitator
from workshops.models import Session


def own_session(request: HttpRequest, workshop_id: int, session_id: int) -> Session:
    workshop = facilitator(request, workshop_id).workshop
    return get_object_or_404(workshop.sessions.select_related("topic"), pk=session_id)


def _numbers(texts: list[str]) -> set[int]:
    return {int(text) for text in texts if text.isascii() and text.isdigit() and len(text) < 19}


def _context(request: HttpRequest, session: Session) -> dict[str, Any]:
    return stage_context(session) | {
        "this_computer_only": is_this_computer_only(request),
        "join_url": site_url(request, session.workshop.join_path),
    }


def draw_stage(request: HttpRequest, session: Session, status: int = 200, **more: Any) -> HttpResponse:
    """The whole page, or only its live part if that is what asked."""
    context = _context(request, session) | more
    template = "runner/_runner.html" if _is_from_the_stage(request) else "runner/session_run.html"
    return render(request, template, context, status=status)


def after_a_step(request: HttpRequest, session: Session) -> HttpResponse:
    if _is_from_the_stage(request):
        return draw_stage(request, session)
    return redirect("session_run", session.workshop_id, session.pk)


def _is_from_the_stage(request: HttpRequest) -> bool:
    return request.headers.get("HX-Target") == "runner"


@login_required
def session_run(request: HttpRequest, workshop_id: int, session_id: int) -> HttpResponse:
    return draw_stage(request, own_session(request, workshop_id, session_id))


@login_required
def session_stage(request: HttpRequest, workshop_id: int, session_id: int) -> HttpResponse:
    session = own_session(request, workshop_id, session_id)
    return render(request, "runner/_runner.html", _context(request, session))


@login_required
def session_stream(request: HttpRequest, workshop_id: int, session_id: int) -> HttpResponse:
    session = own_session(request, workshop_id, session_id)
    return STAGE.stream(session.pk, viewer_of(request.membership))  # type: ignore[attr-defined]


@login_required
def session_arrivals(request: HttpRequest, workshop_id: int, session_id: int) -> HttpResponse:
    """Those who have joined since the attendance list was drawn."""
    session = own_session(request, workshop_id, session_id)
    roll = roll_context(session, max(_numbers(request.GET.getlist("after")), default=0))
    if not roll["roll"]:
        return HttpResponse(status=204)
    return render(request, "runner/_roll.html", {"session": session, **roll})


@login_required
@require_POST
def session_step(request: HttpRequest, workshop_id: int, session_id: int) -> HttpResponse:
    session = own_session(request, workshop_id, session_id)
    if listed := _numbers(request.POST.getlist("newest_listed")):
        seen = _numbers(" ".join(request.POST.getlist("seen")).split()) if "seen" in request.POST else None
        running.take_attendance(session, _numbers(request.POST.getlist("present")), max(listed), seen)
    party = party_scenes.asking_party(session, request.POST.get("battle", ""))
    to = request.POST.get("to", "")
    if to in ("ending", Scene.DISCUSSION, Scene.WRAP_UP):
        party_scenes.leave_battle(session)
    match to:
        case "record":
            messages.success(request, "The attendance is saved.")
            return go_to_page(request, reverse(settings.SESSIONS_URL, args=[workshop_id]))
        case "lobby":
            put_results_away(session.workshop)
            return HttpResponse(status=204)
        case "open":
            running.open_homework(session)
        case "clock":
            running.restart_clock(session)
        case "finish":
            # One that was left open would come back to the projector, and keep its heroes from the next.
            hall_orders.close(session.battles.filter(closed_at=None), facilitator(request, workshop_id))
            running.finish(session)
            messages.success(request, f"The session on “{session}” is finished.")
            # After the last one, Home offers the certificates.
            onward = (
                settings.SESSIONS_URL
                if running.next_session(session.workshop)
                else settings.WORKSHOP_HOME_URL
            )
            return go_to_page(request, reverse(onward, args=[workshop_id]))
        case "ending":
            party_scenes.read_ending(session, party)
        case Scene.MIDDLE if party_scenes.still_fighting(session):
            party_scenes.tell_middle(session, party)
            if party:
                return go_to_page(request, party.get_absolute_url())
            messages.success(request, "Every party that is still fighting now has the mid-battle story.")
            return go_to_page(request, reverse("hall", args=[workshop_id]))
        case Scene.DISCUSSION:
            running.go_to(session, ScenePage(Scene.DISCUSSION), resuming=True)
        case text if at := ScenePage.parse(text):
            running.go_to(session, at)
            # At each page of the story too, since people are still choosing their heroes.
            if at.scene in (Scene.ATTENDANCE, Scene.OPENING):
                prepare_likely_battle(session)
            if at.scene == Scene.BATTLE and (url := _battle_url(session)):
                return go_to_page(request, url)
    return after_a_step(request, session)


def _battle_url(session: Session) -> str | None:
    """Set-up, the one battle that is running, or the overview. Once all are closed, the runner lists them."""
    if not (battles := running.battles_of(session)):
        return f"{reverse('battle_setup', args=[session.workshop_id])}?session={session.pk}"
    still_running = [battle for battle in battles if battle.closed_at is None]
    if any(battle.party_number for battle in still_running):
        return reverse("hall", args=[session.workshop_id])
    return still_running[0].get_absolute_url() if len(still_running) == 1 else None


@login_required
def run_sheet(request: HttpRequest, workshop_id: int, session_id: int) -> HttpResponse:
    session = own_session(request, workshop_id, session_id)
    context = {
        "session": session,
        "topic": session.topic,
        "phases": agenda.phases_of(session.parts),
        "encounters": with_foes(session.topic.encounters.all()),
        "questions": session.topic.discussion_questions.all(),
        "people": session.workshop.memberships.participants(),
        "homework": slide_of(session, Scene.WRAP_UP, 1),
    }
    return render(request, "runner/run_sheet.html", context)
