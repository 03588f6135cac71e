"""A sensible move for whoever is acting: for foes in live play, and for both sides in a forecast."""

from collections.abc import Callable
from enum import StrEnum
from random import Random

from battles.rules.choices import ATTACK, END
from battles.rules.skill_sense import best_skill
from battles.rules.state import BattleState, Fighter
from battles.rules.targets import opponents
from tabletop.engine import Move

# How often a hero in a sensible group joins in on the weakest foe.
GANG_UP = 0.8


class Tactic(StrEnum):
    SPREAD = "spread"
    STRONGEST = "strongest"
    WEAKEST = "weakest"
    RANDOM = "random"
    STURDIEST = "sturdiest"


# Each blow goes to whoever would have most health left after it, so that nobody falls early.
DEFAULT_TACTIC = _STURDIEST = Tactic.STURDIEST


def _easiest(foe: Fighter) -> int:
    # A frozen foe takes about three times the damage, so it is that much nearer to falling.
    return foe.health if foe.frozen else 3 * foe.health


def _least_attacked(hero: Fighter) -> tuple[int, int]:
    return hero.times_targeted, -hero.health


def _highest_level(hero: Fighter) -> tuple[int, int]:
    return -hero.ratings.level, -hero.health


def _least_health(hero: Fighter) -> int:
    return hero.health


_FIRST: dict[Tactic, Callable[[Fighter], int | tuple[int, int]]] = {
    Tactic.SPREAD: _least_attacked,
    Tactic.STRONGEST: _highest_level,
    Tactic.WEAKEST: _least_health,
}


def suggest(battle: BattleState, tactic: Tactic, chance: Random, gang_up: float = GANG_UP) -> Move:
    """A foe follows the tactic. A hero joins in on the weakest foe as often as `gang_up` says.

    Either uses a skill when it is worth more than attacking, and never a manual one.
    """
    actor = battle.fighters[battle.acting]
    seen, drawing = opponents(battle, actor)
    first = (_easiest if chance.random() < gang_up else None) if actor.hero else _FIRST.get(tactic)
    if tactic is _STURDIEST and not actor.hero:
        seen.sort(key=lambda hero: -hero.health - hero.ratings.defense - battle.health_in_reserve(hero))
    elif first:
        seen.sort(key=first)
    else:
        turn = int(chance.random() * len(seen))
        seen = seen[turn:] + seen[:turn]
    if drawing:
        drawing = [fighter for fighter in seen if fighter in drawing]
    open_to_attack = drawing or seen
    if battle.attacked:
        open_to_attack = [fighter for fighter in open_to_attack if fighter.id not in battle.attacked]
    target = open_to_attack[0] if open_to_attack else None
    if actor.uses and actor.actives and (move := best_skill(battle, actor, seen, drawing, target)):
        return move
    return Move(ATTACK, (target.id, battle.actions_left)) if target else Move(END)
