"""A choice as a player reads it: what it is called, and what to expect of it."""

from typing import Literal

import msgspec

from battles.rules.choices import ATTACK, END, is_chosen, targets_of
from battles.rules.odds import chance_to_beat, mean_damage, mean_healing
from battles.rules.scores import basic_attack, boon_amount, power, resistance
from battles.rules.sentences import listed
from battles.rules.state import Battle, Fighter
from characters.rules.abilities import Ability, Effect
from tabletop.engine import Choice, Move


class Prospect(msgspec.Struct, frozen=True):
    measure: Literal["damage", "healing", "freeze", "bonus"]
    # The mean damage or healing, the chance (0 to 1) of freezing, or the size of the bonus.
    value: float
    text: str


def ability_of(battle: Battle, choice: Choice | Move) -> Ability | None:
    """The skill that a choice uses, if it uses one."""
    return None if choice.kind in (ATTACK, END) else battle.fighters[battle.acting].actives[choice.args[0]]


def outlook(battle: Battle, choice: Choice) -> dict[int, Prospect]:
    """By the id of each fighter that the choice could affect. Empty where there is nothing to count."""
    if choice.kind == END:
        return {}
    ability = ability_of(battle, choice)
    if ability is None:
        ability, targets = basic_attack(choice.args[1]), [battle.fighters[choice.args[0]]]
    else:
        targets = targets_of(battle, ability, choice.move(choice.options))
    return {target.id: found for target in targets if (found := _prospect(battle, ability, target))}


def label(battle: Battle, move: Move) -> str:
    """A move in words, such as "Attack Goblin Scout 2 with 2 actions"."""
    if move.kind == END:
        return "End the turn"
    ability = ability_of(battle, move)
    if ability is None:
        target, actions = move.args
        return f"Attack {battle.fighters[target].name}" + (f" with {actions} actions" if actions > 1 else "")
    names = [target.name for target in targets_of(battle, ability, move)] if is_chosen(ability) else []
    return f"{ability.name} on {listed(names)}" if names else ability.name


def _prospect(battle: Battle, ability: Ability, target: Fighter) -> Prospect | None:
    actor = battle.fighters[battle.acting]
    match ability.effect:
        case Effect.STRIKE:
            damage = mean_damage(power(battle, actor, ability), resistance(battle, target, ability))
            return Prospect("damage", damage, f"about {damage:.0f} damage")
        case Effect.HEAL:
            healing = mean_healing(power(battle, actor, ability), target.full_health - target.health)
            return Prospect(
                "healing", healing, f"about {healing:.0f} health" if healing else "nothing to heal"
            )
        case Effect.FREEZE:
            chance = chance_to_beat(power(battle, actor, ability), resistance(battle, target, ability))
            text = {0.0: "will fail", 1.0: "will freeze"}.get(round(chance, 9), f"{chance:.0%} to freeze")
            return Prospect("freeze", chance, text)
        case Effect.BONUS:
            amount = boon_amount(actor, ability)
            return Prospect("bonus", amount, f"{amount:+} {ability.target_rating}".replace("-", "−"))
    return None
