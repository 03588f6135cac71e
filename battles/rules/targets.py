"""Whom the acting fighter can aim at."""

from battles.rules.state import BattleState, Fighter
from characters.rules.abilities import Ability, Aim, Effect
from tabletop.engine import Move

_OPPONENTS, _ALLIES, _SELF, _FREEZE = Aim.OPPONENTS, Aim.ALLIES, Aim.SELF, Effect.FREEZE


def opponents(battle: BattleState, actor: Fighter) -> tuple[list[Fighter], list[Fighter]]:
    """Those whom the actor can see, and those among them of whom it must aim at one."""
    seen, drawing = [], []
    for fighter in battle.fighters:
        if fighter.hero is not actor.hero and fighter.health and not fighter.withdrawn:
            if fighter.draws or fighter.taunting:
                seen.append(fighter)
                if battle.drawn_to in (None, fighter.id):
                    drawing.append(fighter)
            elif not fighter.hidden or fighter.frozen:
                seen.append(fighter)
    return seen, drawing


def candidates(battle: BattleState, actor: Fighter, ability: Ability, seen: list[Fighter]) -> list[Fighter]:
    """Those on whom a skill could work."""
    if ability.aim is _OPPONENTS:
        return [f for f in seen if not f.frozen] if ability.effect is _FREEZE else seen
    return [actor] if ability.aim is _SELF else battle.side(actor.hero)


def is_chosen(ability: Ability) -> bool:
    return ability.aim is _OPPONENTS or ability.aim is _ALLIES


def targets_of(battle: BattleState, ability: Ability, move: Move) -> list[Fighter]:
    """Everyone whom a skill's move works on."""
    if is_chosen(ability):
        return [battle.fighters[index] for index in move.args[1:] + move.picked]
    return candidates(battle, battle.fighters[battle.acting], ability, [])
