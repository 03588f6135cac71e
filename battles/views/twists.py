"""Twists: the facilitator's word on them, and what a player says for their own hero."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from battles.forms.console import UNREADABLE
from battles.forms.twists import DirectionForm, SayingForm
from battles.play import twists
from battles.play.twists import Order
from battles.screens.switches import switches_context
from battles.twists.record import Guess
from battles.views.battle_access import answer, board_or_404, console_visit, visit_to
from tabletop.engine import IllegalMove


@login_required
def battle_twists(request: HttpRequest, workshop_id: int, battle_id: int) -> HttpResponse:
    visit = console_visit(request, workshop_id, battle_id)
    if request.method != "POST":
        return render(request, "battles/twists/_switches.html", switches_context(board_or_404(visit.battle)))

    def act() -> None:
        match DirectionForm(request.POST).read():
            case {"order": Order() as order, "twist": int(index)}:
                twists.direct(visit.battle, index, order)
            case {"leave": int(hero)}:
                twists.leave_lying(visit.battle, hero)
            case {"unattended": bool(unattended)}:
                twists.set_unattended(visit.battle, unattended)
            case _:
                raise IllegalMove(UNREADABLE)

    return answer(visit, act)


@login_required
@require_POST
def battle_say(request: HttpRequest, workshop_id: int, battle_id: int) -> HttpResponse:
    visit = visit_to(request, workshop_id, battle_id)

    def act() -> None:
        match SayingForm(request.POST).read():
            case {"guess": Guess() as guess, "hero": int(hero)}:
                twists.predict(visit.battle, hero, guess, visit.player)
            case {"asked": int(asked), "answer": given}:
                twists.answer_quiz(visit.battle, asked, given, visit.player)
            case {"gets_up": int(), "words": "", "aloud": False}:
                raise IllegalMove("First type what you would do differently, or say it aloud.")
            case {"gets_up": int(hero), "words": words}:
                twists.get_up(visit.battle, hero, words, visit.player)
            case _:
                raise IllegalMove(UNREADABLE)

    return answer(visit, act)
