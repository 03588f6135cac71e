"""What a phone shows between battles, and the call that takes it into the next one."""

from django.template.loader import render_to_string

from battles.models import Battle, BattleHero
from battles.screens.board import viewers_of
from tabletop.live import Update


def update(workshop_id: int) -> Update:
    running = list(Battle.objects.running().filter(workshop=workshop_id).order_by("id"))
    fighting = BattleHero.objects.filter(battle__in=running, withdrawn=False)
    context = {
        "workshop_id": workshop_id,
        "running": running,
        "called": fighting.values_list("membership", flat=True),
    }
    # It shows no steps, so there is no order to keep.
    return Update(
        0, render_to_string("battles/_call_to_battle.html", context), viewers=viewers_of(workshop_id)
    )
