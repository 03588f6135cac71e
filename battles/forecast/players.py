"""Ways of playing a hero, from careless to practised."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from battles.rules import BattleState, Fighter
from battles.rules.choices import ACTION_KINDS, ATTACK, END, HELP, SKILL
from battles.rules.odds import plain_damage
from battles.rules.tactics import DEFAULT_TACTIC, suggest
from battles.rules.targets import opponents
from tabletop.engine import Move

# Gives a legal move for the acting hero.
Player = Callable[[BattleState, Random], Move]
# What Help adds to an attack that gets through: the higher of two d20 averages this much more than one.
HELP_WORTH = 3.3


@dataclass(frozen=True)
class Beginner:
    """A player who weighs nothing up. Each number is how often they do that thing."""

    gangs_up: float
    uses_skill: float
    helps: float = 0.0
    splits: float = 0.0

    def __call__(self, battle: BattleState, chance: Random) -> Move:
        actor = battle.fighters[battle.acting]
        seen, drawing = opponents(battle, actor)
        whim = chance.random()
        kind = SKILL if whim < self.uses_skill else HELP if whim > 1 - self.helps else None
        if kind and (offered := ACTION_KINDS[kind].offer(battle, actor, seen, drawing)):
            return chance.choice(offered).random_move(chance)
        targets = [foe for foe in drawing or seen if foe.id not in battle.attacked]
        if not targets:
            offered = ACTION_KINDS[SKILL].offer(battle, actor, seen, drawing)
            return offered[0].random_move(chance) if offered else Move(END)
        target = min(targets, key=_health) if chance.random() < self.gangs_up else chance.choice(targets)
        splits = self.splits and len(targets) > 1 and chance.random() < self.splits
        return Move(ATTACK, (target.id, 1 if splits else battle.actions_left))


def practised(battle: BattleState, chance: Random) -> Move:
    """Always gangs up, uses a skill when it beats attacking, and helps when a blow would bounce off."""
    move = suggest(battle, DEFAULT_TACTIC, chance, gang_up=1)
    if move.kind != ATTACK or not battle.help_allowed:
        return move
    actor, target = battle.fighters[battle.acting], battle.fighters[move.args[0]]
    blow = plain_damage(move.args[1], actor.ratings.attack - target.ratings.defense)
    if blow < min(target.health, HELP_WORTH / 2) and not target.frozen:
        for choice in ACTION_KINDS[HELP].offer(battle, actor, *opponents(battle, actor)):
            return choice.move([max(choice.options, key=lambda ally: battle.fighters[ally].ratings.attack)])
    return move


def _health(fighter: Fighter) -> int:
    return fighter.health


CARELESS = Beginner(gangs_up=0.0, uses_skill=0.15, helps=0.08, splits=0.3)
# The room that battles are fitted to.
ORDINARY = Beginner(gangs_up=0.5, uses_skill=0.35, helps=0.03)
