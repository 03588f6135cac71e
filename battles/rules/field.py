"""Who is on the field: entering it, the one order, waves, and the end of the battle."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from battles.rules.events import Changed, Ended, Event, WaveEntered, who
from battles.rules.lineup import Entrant
from battles.rules.state import BattleState, Fighter, Result
from characters.rules.abilities import UNLOCK_LEVEL, Ability, Aim, Effect, Slot


def enter(battle: BattleState, entrants: list[Entrant], hero: bool) -> list[Fighter]:
    """Bring them in. Whether one acts this round follows from its place in the order alone."""
    entered = []
    for entrant, name in zip(entrants, _names(battle, entrants), strict=True):
        ratings, health = entrant.ratings, entrant.full_health
        fighter = Fighter(
            id=len(battle.fighters),
            hero=hero,
            name=name,
            card_name=entrant.name,
            ratings=ratings,
            pace=ratings.speed,
            health=health,
            full_health=health,
            uses=max(0, ratings.uses - entrant.uses_spent),
            full_uses=ratings.uses,
            ref=entrant.ref,
            kind=entrant.kind,
            art=entrant.art,
            has_portrait=entrant.has_portrait,
            boss=entrant.boss,
        )
        if hero and not battle.skills_unlocked:
            fighter.locked = tuple(a for a in entrant.abilities if ratings.level < UNLOCK_LEVEL[a.slot])
        battle.fighters.append(fighter)
        grant(battle, fighter, (a for a in entrant.abilities if a not in fighter.locked))
        entered.append(fighter)
    sort_order(battle)
    return entered


def _names(battle: BattleState, entrants: list[Entrant]) -> list[str]:
    """Number those who share a name, counting only who has entered: a number must not hint at a wave."""
    taken = {fighter.name for fighter in battle.fighters}
    so_far = Counter(fighter.card_name for fighter in battle.fighters)
    in_all = so_far + Counter(entrant.name for entrant in entrants)
    names = []
    for entrant in entrants:
        so_far[entrant.name] += 1
        name = entrant.name if in_all[entrant.name] == 1 else f"{entrant.name} {so_far[entrant.name]}"
        while name in taken:
            so_far[entrant.name] += 1
            name = f"{entrant.name} {so_far[entrant.name]}"
        taken.add(name)
        names.append(name)
    return names


def grant(battle: BattleState, fighter: Fighter, abilities: Iterable[Ability]) -> None:
    for ability in abilities:
        if ability.slot is Slot.ACTIVE:
            fighter.actives += (ability,)
            continue
        fighter.traits += (ability,)
        if ability.aim is Aim.PARTY and fighter.id not in battle.auras:
            battle.auras += (fighter.id,)
        if ability.slot is Slot.PASSIVE and fighter.standing:
            if ability.effect is Effect.HIDE:
                fighter.hidden = max(fighter.hidden, ability.duration)
            elif ability.effect is Effect.DRAW and not (fighter.hero and battle.foes_have_acted):
                fighter.draws = ability.duration


def sort_order(battle: BattleState) -> None:
    places = sorted([(-fighter.pace, not fighter.hero, fighter.id) for fighter in battle.fighters])
    battle.order = tuple([place[2] for place in places])


def enter_wave(
    battle: BattleState, index: int, cause: Literal["start", "round", "clear", "called"], events: list[Event]
) -> None:
    wave = battle.waves[index]
    battle.waiting = tuple(other for other in battle.waiting if other != index)
    foes = enter(battle, [group.foe for group in wave.groups for _ in range(group.count)], hero=False)
    events.append(WaveEntered(tuple(map(who, foes)), wave.story, cause))


def survey(battle: BattleState, events: list[Event]) -> None:
    """After anyone has fallen, left or hidden: end the battle, bring on a wave, or let hiding lapse."""
    heroes, foes = battle.side(True), battle.side(False)
    while heroes and not foes and battle.waiting:
        enter_wave(battle, battle.waiting[0], "clear" if battle.acting >= 0 else "start", events)
        foes = battle.side(False)
    if not heroes or not foes:
        battle.result = Result.WON if heroes else Result.LOST
        events.append(Ended(battle.result))
        return
    for side in (heroes, foes):
        if side[0].hidden and all(fighter.hidden for fighter in side):
            for fighter in side:
                fighter.hidden = 0
                events.append(Changed(who(fighter), "seen"))
