"""What the acting fighter may do, and to whom."""

from battles.rules.state import Battle, Fighter
from characters.rules.abilities import Ability, Aim, Effect
from tabletop.engine import Choice, Move

ATTACK, SKILL, END = "attack", "skill", "end"
_OPPONENTS, _ALLIES, _SELF, _FREEZE = Aim.OPPONENTS, Aim.ALLIES, Aim.SELF, Effect.FREEZE


def choices(battle: Battle) -> list[Choice]:
    if battle.result:
        return []
    actor = battle.fighters[battle.acting]
    seen, drawing = opponents(battle, actor)
    found = [
        Choice(ATTACK, (target.id, actions))
        for target in drawing or seen
        if target.id not in battle.attacked
        for actions in range(battle.actions_left, 0, -1)
    ]
    if actor.uses:
        for index, ability in enumerate(actor.actives):
            found += _skill_choices(battle, actor, index, ability, seen, drawing)
    return [*found, Choice(END)]


def opponents(battle: Battle, actor: Fighter) -> tuple[list[Fighter], list[Fighter]]:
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


def candidates(battle: Battle, actor: Fighter, ability: Ability, seen: list[Fighter]) -> list[Fighter]:
    """Those on whom a skill could work."""
    if ability.aim is _OPPONENTS:
        return [f for f in seen if not f.frozen] if ability.effect is _FREEZE else seen
    return [actor] if ability.aim is _SELF else battle.side(actor.hero)


def is_chosen(ability: Ability) -> bool:
    return ability.aim is _OPPONENTS or ability.aim is _ALLIES


def targets_of(battle: Battle, ability: Ability, move: Move) -> list[Fighter]:
    """Everyone whom a skill's move works on."""
    if is_chosen(ability):
        return [battle.fighters[index] for index in move.args[1:] + move.picked]
    return candidates(battle, battle.fighters[battle.acting], ability, [])


def _skill_choices(
    battle: Battle, actor: Fighter, index: int, ability: Ability, seen: list[Fighter], drawing: list[Fighter]
) -> list[Choice]:
    if drawing and ability.aim is not _OPPONENTS:
        return []
    if not is_chosen(ability):
        return [Choice(SKILL, (index,))]
    options = tuple(fighter.id for fighter in candidates(battle, actor, ability, seen))
    count = min(ability.targets, len(options))
    if not drawing:
        return [Choice(SKILL, (index,), options, count, count)] if count else []
    return [
        Choice(SKILL, (index, must.id), _without(options, must.id) if count > 1 else (), count - 1, count - 1)
        for must in drawing
        if must.id in options
    ]


def _without(options: tuple[int, ...], taken: int) -> tuple[int, ...]:
    return tuple(option for option in options if option != taken)
