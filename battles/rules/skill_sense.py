"""When a skill helps. Every option is valued in points of damage, dealt or spared."""

from operator import itemgetter

from battles.rules.choices import SKILL, candidates, is_chosen
from battles.rules.odds import chance_to_beat, mean_damage, mean_healing
from battles.rules.scores import basic_attack, boon_amount, power, rating_of, resistance
from battles.rules.state import Battle, Fighter
from characters.rules.abilities import Ability, Aim, Effect
from characters.rules.ratings import STEP
from tabletop.engine import Move

# Uses are few, so a skill must be clearly better than attacking.
THRIFT = 1.1
# About this share of a bonus shows up as damage, since a blow that fails still does 1.
BONUS_YIELD = 0.75
MEAN_DIE = 10.5


def best_skill(
    battle: Battle, actor: Fighter, seen: list[Fighter], drawing: list[Fighter], target: Fighter | None
) -> Move | None:
    """The best use of a skill, if it beats putting that action into an attack on `target`.

    `seen` and `drawing` come in the order in which the actor would like to hit them.
    """
    best, bar = None, None
    for index, ability in enumerate(actor.actives):
        if ability.effect is Effect.MANUAL or (drawing and ability.aim is not Aim.OPPONENTS):
            continue
        pool = candidates(battle, actor, ability, seen)
        must = [fighter for fighter in drawing if fighter in pool][:1]
        if drawing and not must:
            continue
        others = [fighter for fighter in pool if fighter is not must[0]] if must else pool
        count = ability.targets - len(must) if is_chosen(ability) else len(pool)
        if ability.effect is Effect.STRIKE:
            others = others[:count]
        valued = [(_worth(battle, actor, ability, fighter), fighter.id) for fighter in others]
        valued = sorted(valued, key=itemgetter(0), reverse=True)[:count]
        worth = sum([value for value, _ in valued] + [_worth(battle, actor, ability, f) for f in must])
        if not worth:
            continue
        if bar is None:
            bar = THRIFT * _last_action_worth(battle, actor, target) if target else 0.0
        if worth > bar:
            picked = tuple([fighter_id for _, fighter_id in valued]) if is_chosen(ability) else ()
            best, bar = Move(SKILL, (index, *[fighter.id for fighter in must]), picked), worth
    return best


def _last_action_worth(battle: Battle, actor: Fighter, target: Fighter) -> float:
    attack = basic_attack(battle.actions_left)
    swing, guard = power(battle, actor, attack), resistance(battle, target, attack)
    with_all = min(target.health, mean_damage(swing, guard))
    if battle.actions_left == 1:
        return with_all
    swing.dice -= 1
    return max(with_all - min(target.health, mean_damage(swing, guard)), with_all / battle.actions_left)


def _worth(battle: Battle, actor: Fighter, ability: Ability, target: Fighter) -> float:
    effect = ability.effect
    if effect is Effect.STRIKE:
        return min(
            target.health, mean_damage(power(battle, actor, ability), resistance(battle, target, ability))
        )
    if effect is Effect.HEAL:
        if 5 * target.health > 3 * target.full_health:
            return 0
        return mean_healing(power(battle, actor, ability), target.full_health - target.health)
    if effect is Effect.FREEZE:
        chance = chance_to_beat(power(battle, actor, ability), resistance(battle, target, ability))
        return chance and chance * ability.duration * _frost_worth(actor, ability, target)
    if effect is Effect.DRAW:
        frailer = any(ally.health < actor.health for ally in battle.side(actor.hero))
        return MEAN_DIE if frailer and not actor.taunting else 0
    if effect is Effect.HIDE:
        in_danger = 3 * target.health < target.full_health and len(battle.side(actor.hero)) > 1
        return MEAN_DIE if in_danger and not target.hidden else 0
    if any(boon.ability == ability for boon in target.boons):
        return 0
    return BONUS_YIELD * ability.duration * _boon_points(actor, ability, target)


def _frost_worth(actor: Fighter, ability: Ability, target: Fighter) -> float:
    """The blow that the target does not strike, and a couple that it cannot parry."""
    spared = max(3.0, target.ratings.attack - actor.ratings.defense + MEAN_DIE * (target.pace // STEP))
    opened = MEAN_DIE + (0 if ability.keeps_rating else target.ratings.defense)
    return spared + min(target.health / 2, 2 * BONUS_YIELD * opened)


def _boon_points(actor: Fighter, ability: Ability, target: Fighter) -> float:
    if ability.effect is Effect.DEFEND_WITH:
        return max(0, rating_of(target, ability.rating) - target.ratings.defense)
    size = abs(boon_amount(actor, ability))
    points = size / 4 if ability.effect is Effect.REROLL else size
    if ability.target_rating == "attack":
        # Among equals, the hardest hitter makes the most of it. The user's own turn is already spent.
        return (points + target.ratings.attack / 100) * (0.9 if target is actor else 1)
    return points if ability.target_rating == "defense" else points / 4
