"""Moving a hero from one party's battle to another's, and taking that back."""

from django.db import transaction
from msgspec.structs import replace

from battles.models import Battle
from battles.play import bending, projectors
from battles.play.lineup import hero_entrants
from battles.play.log import Action, entries
from battles.play.pausing import allow
from battles.play.record import Seen, changing
from battles.play.timing import Timing, timing_of
from battles.rules import ENGINE, BattleState, Fighter, bends
from characters.heroes import Hero, heroes_of
from tabletop import steps
from tabletop.engine import IllegalMove
from tabletop.models.log import Game


@transaction.atomic
def move_hero(hero: Hero, source: Battle, target: Battle) -> None:
    """They keep their wounds and skill uses. If either party's battle refuses, neither is changed."""
    _lock(source, target)
    member = hero.membership.pk
    leaving = _fighter(_state(source), member)
    if leaving is None:
        raise IllegalMove(f"{hero.membership.name} has already left that party.")
    _leave(source, leaving, target)
    _arrive(target, hero, leaving, source, timing_of(source))
    projectors.refresh(target.workshop)


def take_out(hero: Hero, battle: Battle) -> None:
    with changing(battle, None) as step:
        if leaving := _fighter(ENGINE.load_state(step.state), hero.membership.pk):
            bending.bend_held(battle, step, lambda state: bends.withdraw(state, leaving.id))


@transaction.atomic
def undo(battle: Battle, seen: Seen) -> None:
    """`bending.undo`. If that takes back half of a move, the other party's half is taken back too."""
    last = next(entry for entry in entries(battle) if not entry.undone and entry.action.kind != "undo")
    other = Battle.objects.filter(pk=last.action.args[0]).first() if _is_half_a_move(last.action) else None
    if other is None:
        bending.undo(battle, seen)
        return
    _lock(battle, other)
    # The log was read before the lock was held.
    with steps.locked(battle.game_id, battle.last_step):
        before, theirs = _state(battle), _state(other)
    member = before.fighters[last.action.args[1]].ref or 0
    here, there = _fighter(before, member), _fighter(theirs, member)
    if (mover := here or there) and theirs.result:
        raise IllegalMove(f"{mover.name}’s move cannot be undone, because {other.party} has finished.")
    if there:
        _leave(other, there, battle)
    timing = timing_of(battle)
    bending.undo(battle, seen)
    if here and (hero := heroes_of(battle.workshop.memberships.active().filter(pk=member)).get(member)):
        _arrive(other, hero, here, battle, timing)
    projectors.refresh(battle.workshop)


def _is_half_a_move(action: Action) -> bool:
    """Such a bend stores the other battle's id, and the hero's id in this one."""
    return action.kind == "bend" and bool(action.args)


def _lock(*battles: Battle) -> None:
    """In one order, so that two moves in opposite directions cannot deadlock."""
    games = Game.objects.filter(pk__in=[battle.game_id for battle in battles])
    list(games.select_for_update().order_by("pk"))


def _leave(source: Battle, leaving: Fighter, target: Battle) -> None:
    with changing(source, None) as step:
        bending.bend_held(
            source, step, lambda state: bends.withdraw(state, leaving.id), args=(target.pk, leaving.id)
        )


def _arrive(target: Battle, hero: Hero, left: Fighter, source: Battle, timing: Timing) -> None:
    """`timing` is the source's, from while the hero was still in it."""
    [entrant] = hero_entrants([hero])
    entrant = replace(entrant, uses_spent=max(0, left.full_uses - left.uses))
    with changing(target, None) as step:
        fighters = ENGINE.load_state(step.state).fighters
        place = next((f.id for f in fighters if f.hero and f.ref == left.ref), len(fighters))
        bending.bend_held(
            target,
            step,
            lambda state: bends.add_hero(state, entrant),
            lambda state: _as_left(state, left),
            args=(source.pk, place),
        )
    if (allowance := timing.allowances.get(left.id)) is not None:
        allow(target, hero.membership.pk, allowance)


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
