"""Losing and regaining health, and what follows: being bloodied, and falling."""

from battles.rules.events import Changed, Event, Mend, who
from battles.rules.state import BattleState, Fighter
from characters.rules.abilities import Effect, Slot
from characters.rules.ratings import BLOODIED_HEALTH


def lower_health(battle: BattleState, fighter: Fighter, health: int, events: list[Event]) -> None:
    fighter.health = health
    if not health:
        clear_conditions(fighter)
        fighter.bloodied = False
        events.append(Changed(who(fighter), "fell"))
    elif health <= BLOODIED_HEALTH and not fighter.bloodied:
        _bloody(battle, fighter, events)


def mend(fighter: Fighter, amount: int) -> Mend:
    applied = max(0, min(amount, fighter.full_health - fighter.health))
    fighter.health += applied
    return Mend(who(fighter), applied, fighter.health)


def end_bloodied(fighters: list[Fighter], events: list[Event]) -> None:
    for fighter in fighters:
        if fighter.bloodied and fighter.health > BLOODIED_HEALTH:
            fighter.bloodied = False
            events.append(Changed(who(fighter), "recovered"))


def clear_conditions(fighter: Fighter) -> None:
    fighter.frozen = fighter.hidden = fighter.taunting = fighter.draws = 0
    fighter.boons, fighter.helped = (), False


def _bloody(battle: BattleState, fighter: Fighter, events: list[Event]) -> None:
    fighter.bloodied = True
    gained = [trait for trait in fighter.traits if trait.slot is Slot.BLOODIED]
    events.append(Changed(who(fighter), "bloodied", " and ".join([trait.name for trait in gained])))
    for trait in gained:
        if trait.effect is Effect.HIDE and not fighter.slipped_away and not fighter.frozen:
            fighter.slipped_away = True
            fighter.hidden = max(fighter.hidden, battle.own_turns(fighter, trait.duration))
            events.append(Changed(who(fighter), "hid", trait.name))
