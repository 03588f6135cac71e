"""Moves, plans and dice, from a phone or the console."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from battles.play import moves, plans
from battles.rules.scores import D20
from battles.views.battle_access import answer, visit_to
from tabletop.engine import IllegalMove, read_move

FACES = {str(face): face for face in range(1, D20 + 1)}


@login_required
@require_POST
def battle_move(request: HttpRequest, workshop_id: int, battle_id: int) -> HttpResponse:
    visit = visit_to(request, workshop_id, battle_id)

    def act() -> None:
        choice = request.POST.get("choice", "")
        move = None if choice == "suggested" else read_move(choice, request.POST.getlist("picked"))
        moves.play(visit.battle, request.POST.get("step", ""), move, visit.player)

    return answer(visit, act)


@login_required
@require_POST
def battle_plan(request: HttpRequest, workshop_id: int, battle_id: int) -> HttpResponse:
    visit, sent = visit_to(request, workshop_id, battle_id), request.POST

    def act() -> None:
        plan = None if "clear" in sent else read_move(sent.get("choice", ""), sent.getlist("picked"))
        plans.set_plan(visit.battle, visit.membership.pk, plan)

    return answer(visit, act)


@login_required
@require_POST
def battle_die(request: HttpRequest, workshop_id: int, battle_id: int) -> HttpResponse:
    visit = visit_to(request, workshop_id, battle_id)
    asked, instead = request.POST.get("asked", ""), request.POST.get("instead")

    def act() -> None:
        if instead == "choose":
            moves.choose_again(visit.battle, asked, visit.player)
        elif instead == "roll":
            moves.give_die(visit.battle, asked, None, visit.player)
        elif face := FACES.get(request.POST.get("face", "").strip().lstrip("0")):
            moves.give_die(visit.battle, asked, face, visit.player)
        else:
            raise IllegalMove(
                f"A d20 shows a whole number from 1 to {D20}. Nothing was spent: type it again."
            )

    return answer(visit, act)
