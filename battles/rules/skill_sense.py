"""When a skill helps. Every option is valued in points of damage, dealt or spared."""

from collections.abc import Callable
from operator import itemgetter

from battles.rules.choices import SKILL
from battles.rules.odds import chance_to_beat, mean_damage, mean_healing
from battles.rules.scores import Stance, basic_attack, boon_amount, power, rating_of
from battles.rules.state import BattleState, Fighter
from battles.rules.targets import candidates, is_chosen
from characters.rules.abilities import Ability, Aim, Effect
from characters.rules.ratings import STEP
from tabletop.engine import Move

# Uses are few, so a skill must be clearly better than attacking.
THRIFT = 1.1
# A heal waits until someone is down to this share of their health.
HEAL_BELOW = 0.6
# About this share of a bonus shows up as damage, since a blow that fails still does 1.
BONUS_YIELD = 0.75
MEAN_DIE = 10.5

_STRIKE, _OPPONENTS = Effect.STRIKE, Aim.OPPONENTS
_WORTH, _ID = itemgetter(0), itemgetter(1)

# What the skill is worth on each of some fighters, with that fighter's id.
Values = list[tuple[float, int]]


def best_skill(
    battle: BattleState, actor: Fighter, seen: list[Fighter], drawing: list[Fighter], target: Fighter | None
) -> Move | None:
    """The best use of a skill, if it beats putting that action into an attack on `target`.

    `seen` and `drawing` come in the order in which the actor would like to hit them.
    """
    best, bar = None, None
    for index, ability in enumerate(actor.actives):
        value = _VALUERS.get(ability.effect)
        if value is None or (drawing and ability.aim is not _OPPONENTS):
            continue
        pool, forced = candidates(battle, actor, ability, seen), 0
        if drawing:
            must = [fighter for fighter in drawing if fighter in pool]
            if not must:
                continue
            pool, forced = [must[0], *[fighter for fighter in pool if fighter is not must[0]]], 1
        chosen = is_chosen(ability)
        # A strike follows the actor's choice of targets. Any other skill goes where it does most.
        values = value(battle, actor, ability, pool[: ability.targets] if ability.effect is _STRIKE else pool)
        if chosen and len(values) > ability.targets:
            values = (values[:forced] + sorted(values[forced:], key=_WORTH, reverse=True))[: ability.targets]
        if not (worth := sum(map(_WORTH, values))):
            continue
        if bar is None:
            bar = THRIFT * _last_action_worth(battle, actor, target) if target else 0.0
        if worth > bar:
            ids = tuple(map(_ID, values)) if chosen else ()
            best, bar = Move(SKILL, (index, *ids[:forced]), ids[forced:]), worth
    return best


def _guard(target: Fighter, ability: Ability) -> Stance:
    """A target's resistance as a player would size it up: its rating, and whether it is frozen."""
    if target.frozen and not target.keeps_rating:
        return Stance(0, "", 0)
    rating = ability.target_rating
    return Stance(0 if target.frozen else ability.target_dice, rating, rating_of(target, rating))


def _last_action_worth(battle: BattleState, actor: Fighter, target: Fighter) -> float:
    attack = basic_attack(battle.actions_left)
    swing, guard = power(battle, actor, attack), _guard(target, attack)
    with_all = min(target.health, mean_damage(swing, guard))
    if battle.actions_left == 1:
        return with_all
    swing.dice -= 1
    return max(with_all - min(target.health, mean_damage(swing, guard)), with_all / battle.actions_left)


def _strike(battle: BattleState, actor: Fighter, ability: Ability, pool: list[Fighter]) -> Values:
    swing = power(battle, actor, ability)
    return [(min(f.health, mean_damage(swing, _guard(f, ability))), f.id) for f in pool]


def _heal(battle: BattleState, actor: Fighter, ability: Ability, pool: list[Fighter]) -> Values:
    if not [f for f in pool if f.health <= HEAL_BELOW * f.full_health]:
        return []
    care = power(battle, actor, ability)
    # Among those who can take the whole heal, the nearest to falling comes first.
    return [(mean_healing(care, f.full_health - f.health) + 1 / f.health, f.id) for f in pool]


def _freeze(battle: BattleState, actor: Fighter, ability: Ability, pool: list[Fighter]) -> Values:
    """The blow that the target does not strike, and a couple that it cannot parry."""
    frost, values = power(battle, actor, ability), []
    for target in pool:
        worth = chance_to_beat(frost, _guard(target, ability))
        if worth:
            spared = max(
                3.0, target.ratings.attack - actor.ratings.defense + MEAN_DIE * (target.pace // STEP)
            )
            opened = MEAN_DIE + (0 if ability.keeps_rating else target.ratings.defense)
            worth *= ability.duration * (spared + min(target.health / 2, 2 * BONUS_YIELD * opened))
        values.append((worth, target.id))
    return values


def _draw(battle: BattleState, actor: Fighter, ability: Ability, pool: list[Fighter]) -> Values:
    if actor.taunting or all(ally.health >= actor.health for ally in battle.side(actor.hero)):
        return []
    return [(_a_turn(battle, actor), actor.id)]


def _hide(battle: BattleState, actor: Fighter, ability: Ability, pool: list[Fighter]) -> Values:
    worth = _a_turn(battle, actor) if len(battle.side(actor.hero)) > 1 else 0
    return [(worth if 3 * f.health < f.full_health and not f.hidden else 0, f.id) for f in pool]


def _a_turn(battle: BattleState, actor: Fighter) -> float:
    """Moving blows about has no fair price in damage, so it is valued at a good attack."""
    softest = min([fighter.ratings.defense for fighter in battle.side(not actor.hero)])
    return MEAN_DIE + max(0, actor.ratings.attack - softest)


def _boon(battle: BattleState, actor: Fighter, ability: Ability, pool: list[Fighter]) -> Values:
    if ability.effect is Effect.DEFEND_WITH:
        points: float = max(0, rating_of(actor, ability.rating) - actor.ratings.defense)
    else:
        points = abs(boon_amount(actor, ability)) / (4 if ability.effect is Effect.REROLL else 1)
        points /= 1 if ability.target_rating in ("attack", "defense") else 4
    worth = BONUS_YIELD * ability.duration * points
    # Among equals, the hardest hitter makes the most difference.
    return [
        (0 if f.boons and ability in [b.ability for b in f.boons] else worth + f.ratings.attack / 1000, f.id)
        for f in pool
    ]


_VALUERS: dict[Effect, Callable[[BattleState, Fighter, Ability, list[Fighter]], Values]] = {
    Effect.STRIKE: _strike,
    Effect.HEAL: _heal,
    Effect.FREEZE: _freeze,
    Effect.DRAW: _draw,
    Effect.HIDE: _hide,
    Effect.REROLL: _boon,
    Effect.BONUS: _boon,
    Effect.DEFEND_WITH: _boon,
}
