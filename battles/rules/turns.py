"""Rounds and turns."""

from msgspec.structs import replace

from battles.rules.choices import ACTION_KINDS, choices
from battles.rules.events import Changed, Event, Recovered, RoundBegan, who
from battles.rules.field import enter, enter_wave, sort_order, survey
from battles.rules.health import end_bloodied, mend
from battles.rules.lineup import Lineup
from battles.rules.state import BattleState, Fighter
from characters.rules.abilities import Aim, Effect, Slot
from characters.rules.ratings import STEP
from tabletop.engine import IllegalMove

_HEAL = Effect.HEAL


def start(lineup: Lineup) -> tuple[BattleState, list[Event]]:
    if fault := lineup.fault():
        raise IllegalMove(fault)
    battle = BattleState([], lineup.waves, tuple(range(len(lineup.waves))), lineup.skills_unlocked)
    battle.help_allowed, battle.second_chances = lineup.help_allowed, lineup.second_chances
    events: list[Event] = []
    enter(battle, list(lineup.heroes), hero=True)
    _begin_round(battle, events)
    survey(battle, events)
    _begin_turn(battle, 0, events)
    return battle, events


def decider(battle: BattleState) -> int | None:
    return None if battle.result else battle.acting


def carry_on(battle: BattleState, events: list[Event]) -> None:
    """End the turn if the acting fighter can do nothing more with it."""
    if battle.result:
        return
    actor = battle.fighters[battle.acting]
    if not battle.actions_left or actor.frozen or not actor.standing or _is_stuck(battle, actor):
        end_turn(battle, events)


def _is_stuck(battle: BattleState, actor: Fighter) -> bool:
    # Someone who has yet to attack always has a target.
    return bool(battle.attacked) and not any(ACTION_KINDS[c.kind].holds_turn_open for c in choices(battle))


def end_turn(battle: BattleState, events: list[Event]) -> None:
    actor = battle.fighters[battle.acting]
    if battle.has_acted:
        battle.foes_have_acted |= not actor.hero
        for fighter in battle.fighters:
            if fighter.draws and fighter.hero is not actor.hero and fighter.id < battle.present:
                fighter.draws -= 1
    _count_down(actor, events)
    _begin_turn(battle, battle.order.index(actor.id) + 1, events)


def _begin_turn(battle: BattleState, place: int, events: list[Event]) -> None:
    """Give the turn to the first who can take it, from this place in the order on."""
    while True:
        if place == len(battle.order):
            _begin_round(battle, events)
            place = 0
        fighter = battle.fighters[battle.order[place]]
        place += 1
        if fighter.health and not fighter.withdrawn:
            if not fighter.frozen:
                break
            events.append(Changed(who(fighter), "lost_turn"))
            _count_down(fighter, events)
    battle.acting = fighter.id
    battle.actions_left = 1 + fighter.pace // STEP
    battle.has_acted, battle.attacked, battle.drawn_to = False, (), None
    for trait in fighter.traits:
        if trait.effect is _HEAL and (fighter.bloodied or trait.slot is Slot.PASSIVE):
            side = battle.side(fighter.hero) if trait.aim is Aim.PARTY else [fighter]
            if hurt := [ally for ally in side if ally.health < ally.full_health]:
                mends = tuple([mend(ally, trait.amount) for ally in hurt])
                events.append(Recovered(who(fighter), trait.name, mends))
                end_bloodied(hurt, events)


def _begin_round(battle: BattleState, events: list[Event]) -> None:
    battle.round += 1
    events.append(RoundBegan(battle.round))
    for fighter in battle.fighters:
        if fighter.pace != fighter.ratings.speed:
            fighter.pace = fighter.ratings.speed
            sort_order(battle)
    for index in battle.waiting:
        due = battle.waves[index].round
        if due is not None and due <= battle.round:
            enter_wave(battle, index, "start" if battle.round == 1 else "round", events)


def _count_down(fighter: Fighter, events: list[Event]) -> None:
    if fighter.frozen:
        fighter.frozen -= 1
        if not fighter.frozen:
            events.append(Changed(who(fighter), "thawed"))
    if fighter.hidden:
        fighter.hidden -= 1
        if not fighter.hidden:
            events.append(Changed(who(fighter), "seen"))
    if fighter.taunting:
        fighter.taunting -= 1
    if fighter.boons:
        fighter.boons = tuple(
            [replace(boon, turns=boon.turns - 1) for boon in fighter.boons if boon.turns > 1]
        )
