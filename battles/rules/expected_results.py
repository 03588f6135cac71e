"""What to expect of a choice, in numbers."""

from typing import Literal

import msgspec

from battles.rules.choices import ACTION_KINDS
from battles.rules.odds import chance_to_beat, mean_damage, mean_healing
from battles.rules.scores import HELPING, basic_attack, boon_amount, power, resistance
from battles.rules.state import BattleState, Fighter
from characters.rules.abilities import Ability, Effect
from tabletop.engine import Choice


class ExpectedResult(msgspec.Struct, frozen=True):
    measure: Literal["damage", "healing", "freeze", "bonus", "help"]
    # The mean damage or healing, the chance (0 to 1) of freezing, the size of the bonus, or the mean damage
    # that Help adds.
    value: float
    # The rating that a bonus changes.
    rating: str = ""


def expected_results(battle: BattleState, choice: Choice) -> dict[int, ExpectedResult]:
    """By the id of each fighter that the choice could affect. Empty where there is nothing to count."""
    aimed = ACTION_KINDS[choice.kind].aim(battle, choice.move(choice.options))
    if aimed is None:
        return {}
    ability, targets = aimed
    return {target.id: found for target in targets if (found := _expected(battle, ability, target))}


def _expected(battle: BattleState, ability: Ability, target: Fighter) -> ExpectedResult | None:
    actor = battle.fighters[battle.acting]
    if ability is HELPING:
        return ExpectedResult("help", _gain_from_help(battle, target))
    match ability.effect:
        case Effect.STRIKE:
            damage = mean_damage(power(battle, actor, ability), resistance(battle, target, ability))
            return ExpectedResult("damage", damage)
        case Effect.HEAL:
            healing = mean_healing(power(battle, actor, ability), target.full_health - target.health)
            return ExpectedResult("healing", healing)
        case Effect.FREEZE:
            chance = chance_to_beat(power(battle, actor, ability), resistance(battle, target, ability))
            return ExpectedResult("freeze", chance)
        case Effect.BONUS:
            return ExpectedResult("bonus", boon_amount(actor, ability), ability.target_rating)
    return None


def _gain_from_help(battle: BattleState, ally: Fighter) -> float:
    """If the ally puts a whole turn into attacking the foe with the least defense."""
    attack = basic_attack(ally.ratings.actions)
    softest = min(battle.side(not ally.hero), key=lambda foe: foe.ratings.defense)
    swing, guard = power(battle, ally, attack), resistance(battle, softest, attack)
    alone = mean_damage(swing, guard)
    swing.helped = not swing.frozen
    return mean_damage(swing, guard) - alone
