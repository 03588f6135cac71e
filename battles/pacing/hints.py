"""The hint that fits what a party is doing wrong."""

from battles.pacing.history import History
from battles.pacing.plan import Clock, Plan
from battles.rules import BattleState
from battles.rules.events import Hint
from battles.rules.odds import plain_damage
from battles.rules.skill_sense import HEAL_BELOW
from characters.rules.abilities import Effect


def fitting_hint(plan: Plan, battle: BattleState, history: History, clock: Clock) -> Hint:
    """Each fault is measured so that 1 is worth mentioning, and the worst is the one that is."""
    turns, skilled, heroes = history.turns + 1, history.skill_turns, battle.side(True)
    can_heal = any(hero.uses and any(a.effect is Effect.HEAL for a in hero.actives) for hero in heroes)
    someone_is_hurt = any(hero.health <= HEAL_BELOW * hero.full_health for hero in heroes)
    has_uses = any(hero.uses and hero.actives for hero in heroes)
    unused = (history.able_turns - skilled.count) / (history.able_turns + 1)
    faults = {
        Hint.HOLD_ON: 1.0,
        Hint.ATTACK: history.idle_turns / turns / 0.15,
        Hint.GANG_UP: history.scatter / (history.aimed + 1) / 0.2,
        Hint.USE_SKILLS: has_uses * (unused - 0.6) / 0.15,
        Hint.HEAL: 1.5 * (can_heal and someone_is_hurt and not skilled.healing),
        Hint.MIND_ARMOUR: history.into_armour / turns / 0.2,
        Hint.COMBINE: _splitting_is_worse(battle) * history.split / turns / 0.3,
        Hint.PLAN_AHEAD: (clock.seconds_per_exchange / plan.terms.seconds_per_exchange - 1) / 0.2,
    }
    return max(faults, key=faults.__getitem__)


def _splitting_is_worse(battle: BattleState) -> bool:
    """It is not for a hero whose attack is far above the foes' defense, who adds it once for each blow."""
    attack = max(hero.ratings.attack for hero in battle.side(True))
    lead = attack - max(foe.ratings.defense for foe in battle.side(False))
    return plain_damage(2, lead) > 2 * plain_damage(1, lead)
