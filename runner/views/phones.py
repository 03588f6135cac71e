"""The one page that a participant keeps open, from attendance to the wrap-up."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from battles.models import Battle
from battles.screens.board import viewer_of
from battles.screens.phone import hero_context
from battles.screens.recap import gains
from battles.views.battle_access import board_or_404
from characters.heroes import hero_of
from discussions.screens import own_context as discussion_context
from runner.phones import SESSION, Moment, moment_of, session_context
from workshops.access import member
from workshops.models import Membership


@login_required
def battle_now(request: HttpRequest, workshop_id: int) -> HttpResponse:
    membership, moment = member(request, workshop_id), moment_of(workshop_id)
    own = _own_context(moment, membership)
    if "console" in own:
        return redirect(own["console"])
    return render(request, "runner/phone/page.html", session_context(moment) | own)


@login_required
def battle_now_stream(request: HttpRequest, workshop_id: int) -> HttpResponse:
    return SESSION.stream(workshop_id, viewer_of(member(request, workshop_id)))


@login_required
def battle_now_own(request: HttpRequest, workshop_id: int) -> HttpResponse:
    membership = member(request, workshop_id)
    return render(request, "runner/phone/_own.html", _own_context(moment_of(workshop_id), membership))


def _own_context(moment: Moment, membership: Membership) -> dict[str, Any]:
    own = moment.own_battles(membership=membership).get(membership.pk)
    context: dict[str, Any] = {
        "workshop_id": moment.workshop_id,
        "membership": membership,
        "moment": moment,
        "own_version": moment.own_version(own),
    }
    if own is None or (own.is_closed and moment.is_after_the_story):
        if moment.run and moment.is_discussing and not membership.is_facilitator:
            return context | discussion_context(moment.run.session, membership)
        return context | {"hero": hero_of(membership)}
    battle = get_object_or_404(Battle, pk=own.battle_id)
    board = board_or_404(battle)
    if own.is_closed:
        gain = next(gain for gain in gains(board) if gain.place.membership_id == membership.pk)
        return context | {"last": battle, "gain": gain}
    if membership.is_facilitator:
        # A facilitator's stream and answers are the console's, so their own hero is played from there.
        return context | {"console": battle.get_absolute_url()}
    return context | hero_context(board, membership) | {"battle_topic": battle.topic}
