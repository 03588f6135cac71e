"""Running a session, from attendance to wrap-up."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.links import is_this_computer_only
from battles.models.encounters import with_foes
from battles.play.projectors import put_results_away
from battles.views.battle_access import go_to_page
from runner import agenda, running
from runner.agenda import ScenePage
from runner.likely_battle import prepare_likely_battle
from runner.models import Scene, SessionRun
from runner.slides import bodies_of, questions_of, slide_of
from workshops.access import facilitator
from workshops.models import Session
from workshops.topics import set_topic_open


def _own_session(request: HttpRequest, workshop_id: int, session_id: int) -> Session:
    workshop = facilitator(request, workshop_id).workshop
    return get_object_or_404(workshop.sessions.select_related("topic"), pk=session_id)


def _numbers(texts: list[str]) -> set[int]:
    return {int(text) for text in texts if text.isascii() and text.isdigit() and len(text) < 19}


def _roll(session: Session, after: int = 0) -> dict[str, Any]:
    roll = running.roll(session, after)
    return {"roll": roll, "newest_listed": max((person.pk for person, _ in roll), default=after)}


@login_required
def session_run(request: HttpRequest, workshop_id: int, session_id: int) -> HttpResponse:
    session = _own_session(request, workshop_id, session_id)
    topic = session.topic
    run = SessionRun.objects.under_way().filter(session=session).first()
    at = agenda.within(topic, ScenePage(Scene(run.scene), run.page) if run else ScenePage(Scene.ATTENDANCE))
    battles = running.battles_of(session)
    ending = running.ending_for(battles)
    context: dict[str, Any] = {
        "workshop": session.workshop,
        "session": session,
        "topic": topic,
        "run": run,
        "at": at,
        "slide": slide_of(session, *at),
        "back": agenda.before(topic, at, ending or Scene.BATTLE),
        "battles": battles,
        "ending": ending,
        "onward": agenda.after(topic, at),
        "endings": agenda.ENDINGS,
        "questions": bodies_of(topic, Scene.DISCUSSION) if at.scene == Scene.DISCUSSION else [],
    }
    if at.scene == Scene.ATTENDANCE:
        context |= _roll(session) | {
            "is_over": running.is_over(session),
            "ticks_saved_at": running.attendance_taken_at(session),
        }
        context["this_computer_only"] = is_this_computer_only(request)
    return render(request, "runner/session_run.html", context)


@login_required
def session_arrivals(request: HttpRequest, workshop_id: int, session_id: int) -> HttpResponse:
    """Those who have joined since the attendance list was drawn."""
    session = _own_session(request, workshop_id, session_id)
    roll = _roll(session, max(_numbers(request.GET.getlist("after")), default=0))
    if not roll["roll"]:
        return HttpResponse(status=204)
    return render(request, "runner/_roll.html", {"session": session, **roll})


@login_required
@require_POST
def session_step(request: HttpRequest, workshop_id: int, session_id: int) -> HttpResponse:
    session = _own_session(request, workshop_id, session_id)
    if listed := _numbers(request.POST.getlist("newest_listed")):
        running.take_attendance(session, _numbers(request.POST.getlist("present")), max(listed))
    match request.POST.get("to", ""):
        case "record":
            messages.success(request, "The attendance is saved.")
            return go_to_page(request, reverse(settings.SESSIONS_URL, args=[workshop_id]))
        case "lobby":
            put_results_away(session.workshop)
            return HttpResponse(status=204)
        case "open":
            set_topic_open(session.topic, True)
        case "clock":
            running.restart_clock(session)
        case "finish":
            running.finish(session)
            messages.success(request, f"The session on “{session}” is finished.")
            return go_to_page(request, reverse(settings.SESSIONS_URL, args=[workshop_id]))
        case "ending":
            # Asking for it in the middle of a battle is calling time.
            running.go_to(session, ScenePage(running.ending_for(running.battles_of(session)) or Scene.TIME))
        case text if at := ScenePage.parse(text):
            running.go_to(session, at)
            # At each page of the story too, since people are still choosing their heroes.
            if at.scene in (Scene.ATTENDANCE, Scene.OPENING):
                prepare_likely_battle(session)
            if at.scene == Scene.BATTLE and (url := _battle_url(session)):
                return go_to_page(request, url)
    return redirect("session_run", workshop_id, session_id)


def _battle_url(session: Session) -> str | None:
    """Set-up, or the one battle that is running. When there is a choice, the runner lists them."""
    if not (battles := running.battles_of(session)):
        return f"{reverse('battle_setup', args=[session.workshop_id])}?session={session.pk}"
    still_running = [battle for battle in battles if battle.closed_at is None]
    return still_running[0].get_absolute_url() if len(still_running) == 1 else None


@login_required
def run_sheet(request: HttpRequest, workshop_id: int, session_id: int) -> HttpResponse:
    session = _own_session(request, workshop_id, session_id)
    context = {
        "session": session,
        "topic": session.topic,
        "phases": agenda.PHASES,
        "encounters": with_foes(session.topic.encounters.all()),
        "questions": questions_of(session.topic),
        "people": session.workshop.memberships.participants(),
        "homework": slide_of(session, Scene.WRAP_UP, 1),
    }
    return render(request, "runner/run_sheet.html", context)
