"""What only the console can do: bend the rules, undo, change the options, and close."""

from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from battles.forms.console import UNREADABLE, AddFoesForm, FighterForm, LatecomerForm, OptionsForm, PayForm
from battles.models import Battle
from battles.play import bending, changing_party, closing, moves, starting
from battles.play.enlisting import free_to_fight
from battles.play.lineup import foe_entrant
from battles.rules import Result, bends
from battles.views.battle_access import answer, board_or_404, console_visit, go_to_page
from characters.heroes import Hero, heroes_of
from characters.rules.abilities import describe
from tabletop.engine import IllegalMove

PLAIN_BENDS: dict[str, bending.Bend] = {
    "skip": bends.skip_turn,
    "unlock": bends.unlock_skills,
    "rest": bends.grant_rest,
    **{result: partial(bends.declare, result=result) for result in Result},
}
# Each is sent with the number of its fighter or wave, as in "withdraw:3".
NUMBERED_BENDS = {
    "withdraw": bends.withdraw,
    "clear": bends.clear_effects,
    "call": bends.call_wave,
    "cancel": bends.cancel_wave,
}


@login_required
def battle_bend(request: HttpRequest, workshop_id: int, battle_id: int) -> HttpResponse:
    visit = console_visit(request, workshop_id, battle_id)
    if request.method == "POST":
        return answer(visit, lambda: _bend(visit.battle, request.POST))
    context = {
        "board": board_or_404(visit.battle),
        "form": AddFoesForm(),
        "latecomer": LatecomerForm(auto_id="latecomer-%s"),
        "spare": _spare_heroes(visit.battle),
    }
    return render(request, "battles/_bends.html", context | {"battle": visit.battle})


@login_required
def battle_fighter(request: HttpRequest, workshop_id: int, battle_id: int, fighter_id: int) -> HttpResponse:
    visit = console_visit(request, workshop_id, battle_id)
    if request.method == "POST":
        form, seen = FighterForm(request.POST), request.POST.get("step", "")
        return answer(visit, lambda: bending.bend(visit.battle, seen, *form.changes(fighter_id)))
    fighters = board_or_404(visit.battle).state.fighters
    if fighter_id >= len(fighters):
        raise Http404
    fighter = fighters[fighter_id]
    context = {
        "battle": visit.battle,
        "fighter": fighter,
        "form": FighterForm.of(fighter),
        "abilities": [(ability, describe(ability)) for ability in (*fighter.actives, *fighter.traits)],
    }
    return render(request, "battles/_fighter_form.html", context)


@login_required
@require_POST
def battle_undo(request: HttpRequest, workshop_id: int, battle_id: int) -> HttpResponse:
    visit = console_visit(request, workshop_id, battle_id)
    if asked := request.POST.get("asked"):
        # In mid-roll, the last action is the move whose dice are being typed.
        return answer(visit, lambda: moves.choose_again(visit.battle, asked))
    return answer(visit, lambda: changing_party.undo(visit.battle, request.POST.get("step", "")))


@login_required
@require_POST
def battle_options(request: HttpRequest, workshop_id: int, battle_id: int) -> HttpResponse:
    visit = console_visit(request, workshop_id, battle_id)
    return answer(visit, lambda: moves.set_options(visit.battle, **OptionsForm(request.POST).read()))


@login_required
@require_POST
def battle_close(request: HttpRequest, workshop_id: int, battle_id: int) -> HttpResponse:
    visit = console_visit(request, workshop_id, battle_id)
    battle, data = visit.battle, request.POST

    def close() -> None:
        fought = battle.heroes.values_list("membership", flat=True)
        paid = {pk for pk in fought if str(pk) in data.getlist("paid")}
        closing.close(battle, data.get("step", ""), visit.membership, PayForm(data).amounts(), paid)

    response = answer(visit, close)
    return go_to_page(request, battle.get_absolute_url()) if battle.closed_at else response


@login_required
@require_POST
def battle_discard(request: HttpRequest, workshop_id: int, battle_id: int) -> HttpResponse:
    visit = console_visit(request, workshop_id, battle_id)

    def leave() -> HttpResponse:
        messages.success(request, "The battle was thrown away.")
        return go_to_page(request, reverse("battle_list", args=[workshop_id]))

    return answer(visit, lambda: starting.discard(visit.battle, request.POST.get("step", "")), leave)


def _bend(battle: Battle, data: QueryDict) -> None:
    name, _, number = data.get("bend", "").partition(":")
    seen = data.get("step", "")
    if name in PLAIN_BENDS:
        bending.bend(battle, seen, PLAIN_BENDS[name])
    elif name in NUMBERED_BENDS and number.isdecimal() and len(number) < 5:
        bending.bend(battle, seen, lambda state: NUMBERED_BENDS[name](state, int(number)))
    elif name == "foes":
        chosen = AddFoesForm(data).read()
        bending.bend(
            battle, seen, partial(bends.add_foes, foe=foe_entrant(chosen["foe"]), count=chosen["count"])
        )
    elif name == "hero":
        hero = next((h for h in _spare_heroes(battle) if str(h.membership.pk) == data.get("member")), None)
        if hero is None:
            raise IllegalMove("That hero is already in a battle, or has left the workshop.")
        bending.add_hero(battle, seen, hero)
    elif name == "walk_in":
        bending.add_latecomer(battle, seen, **LatecomerForm(data).read())
    else:
        raise IllegalMove(UNREADABLE)


def _spare_heroes(battle: Battle) -> list[Hero]:
    return list(heroes_of(free_to_fight(battle.workshop.memberships.active())).values())
