"""Moving a hero from one party's battle to another's."""

from django.db import transaction
from msgspec.structs import replace

from battles.models import Battle
from battles.play import projectors
from battles.play.bending import bend
from battles.play.lineup import hero_entrants
from battles.play.pausing import allow
from battles.play.timing import timing_of
from battles.rules import ENGINE, BattleState, Fighter, bends
from characters.heroes import Hero
from tabletop import steps
from tabletop.engine import IllegalMove
from tabletop.models.log import Game


@transaction.atomic
def move_hero(hero: Hero, source: Battle, target: Battle) -> None:
    """They keep their wounds and skill uses. If either party's battle refuses, neither is changed."""
    # Locked in one order, so that two moves in opposite directions cannot deadlock.
    list(Game.objects.filter(pk__in=[source.game_id, target.game_id]).select_for_update().order_by("pk"))
    member = hero.membership.pk
    leaving = _fighter(_state(source), member)
    if leaving is None:
        raise IllegalMove(f"{hero.membership.name} has already left that party.")
    bend(source, None, lambda state: bends.withdraw(state, leaving.id))
    [entrant] = hero_entrants([hero])
    entrant = replace(entrant, uses_spent=max(0, leaving.full_uses - leaving.uses))
    bend(target, None, lambda state: bends.add_hero(state, entrant), lambda state: _as_left(state, leaving))
    if (allowance := timing_of(source).allowances.get(leaving.id)) is not None:
        allow(target, member, allowance)
    projectors.refresh(target.workshop)


def _as_left(state: BattleState, left: Fighter) -> bends.Bent:
    state = state.copy()
    arrived = _fighter(state, left.ref)
    assert arrived is not None
    arrived.got_up = left.got_up
    if left.actives:
        arrived.uses = left.uses
    health = max(1, arrived.full_health - (left.full_health - left.health)) if left.health else 0
    return (state, []) if health == arrived.health else bends.set_health(state, arrived.id, health)


def _state(battle: Battle) -> BattleState:
    return ENGINE.load_state(steps.latest(battle.game_id).state)


def _fighter(state: BattleState, membership_id: int | None) -> Fighter | None:
    return next((f for f in state.fighters if f.hero and f.ref == membership_id and not f.withdrawn), None)
