"""What a facilitator sends while the session is at its discussion."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from crystals.views.answers import attempt
from discussions import leading, moderating
from discussions.flow import Step
from discussions.forms import HandsForm, SpotQuestionForm, WrittenForm
from runner import running
from runner.agenda import ScenePage, last_page
from runner.models import Scene
from runner.views.sessions import after_a_step, draw_stage, own_session
from workshops.models import Session
from workshops.posted import number_in
from workshops.refusals import Refused, Stale


def _refused(
    request: HttpRequest, session: Session, status: int, name: str, form: forms.BaseForm
) -> HttpResponse:
    problem = " ".join(map(str, next(iter(form.errors.values()))))
    return draw_stage(request, session, status, problem=problem, **{name: form})


@login_required
@require_POST
def discussion_lead(request: HttpRequest, workshop_id: int, session_id: int) -> HttpResponse:
    session = own_session(request, workshop_id, session_id)
    move, seen = request.POST.get("move", ""), number_in(request.POST.get("step", ""))
    try:
        if move == "wrap_up":
            running.leave_discussion(session, ScenePage(Scene.WRAP_UP), seen)
        elif move == "ending":
            scene = running.ending_for(running.battles_of(session)) or Scene.BATTLE
            running.leave_discussion(session, ScenePage(scene, last_page(session.topic, scene)), seen)
        elif step := Step.parse(move):
            leading.lead(session, step, seen)
    except Stale:
        # A double press, or both facilitators at once. The page as it now stands says all there is to say.
        return draw_stage(request, session, 409)
    except Refused as refusal:
        return draw_stage(request, session, 422, problem=str(refusal))
    return after_a_step(request, session)


@login_required
@require_POST
def discussion_moderate(request: HttpRequest, workshop_id: int, session_id: int) -> HttpResponse:
    session, sent = own_session(request, workshop_id, session_id), request.POST
    if "hide" in sent:
        moderating.hide(session, number_in(sent.get("hide", "")))
    elif "show" in sent:
        moderating.show(session, [number_in(sent.get("show", ""))])
    elif "let_through" in sent:
        moderating.let_through(session, [number_in(pk) for pk in sent.get("let_through", "").split()[:500]])
    elif "spotlight" in sent:
        moderating.spotlight(session, number_in(sent.get("spotlight", "")))
    elif "page" in sent:
        moderating.turn_wall(session, number_in(sent.get("page", "")))
    elif "screened" in sent:
        moderating.screen_answers(session, sent["screened"] == "yes")
    return after_a_step(request, session)


@login_required
@require_POST
def discussion_point(request: HttpRequest, workshop_id: int, session_id: int) -> HttpResponse:
    session, form = own_session(request, workshop_id, session_id), WrittenForm(request.POST)
    asking = session.askings.filter(pk=number_in(request.POST.get("asking", ""))).first()
    with attempt(form) as outcome:
        if asking is None or asking.is_poll:
            raise Stale(moderating.CLEARED)
        if form.is_valid():
            moderating.add_point(asking, form.cleaned_data["text"])
            return after_a_step(request, session)
    return _refused(request, session, outcome.status, "point", form)


@login_required
@require_POST
def discussion_hands(request: HttpRequest, workshop_id: int, session_id: int) -> HttpResponse:
    session = own_session(request, workshop_id, session_id)
    asking = session.askings.filter(pk=number_in(request.POST.get("asking", ""))).first()
    if asking is None or not asking.is_poll:
        return draw_stage(request, session, 409, problem=moderating.CLEARED)
    form = HandsForm(request.POST, asking)
    with attempt(form) as outcome:
        if form.is_valid():
            moderating.count_hands(asking, form.hands)
            return after_a_step(request, session)
    return _refused(request, session, outcome.status, "hands", form)


@login_required
@require_POST
def discussion_ask(request: HttpRequest, workshop_id: int, session_id: int) -> HttpResponse:
    session, form = own_session(request, workshop_id, session_id), SpotQuestionForm(request.POST)
    with attempt(form) as outcome:
        if form.is_valid():
            leading.ask_on_the_spot(session, form.outline)
            return after_a_step(request, session)
    return _refused(request, session, outcome.status, "spot", form)
