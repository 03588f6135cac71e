"""A move that is chosen ahead of its turn: whether it would work now, and if not, why."""

from enum import Enum, auto
from typing import NamedTuple

from battles.rules.choices import ATTACK, HELP, SKILL, ability_of, choices
from battles.rules.state import BattleState, Fighter
from battles.rules.targets import opponents
from characters.rules.abilities import Effect
from characters.rules.ratings import STEP
from tabletop.engine import Choice, Move


class Cause(Enum):
    FALLEN = auto()
    LEFT = auto()
    HIDDEN = auto()
    DRAWS = auto()
    FROZEN = auto()
    HELPED = auto()
    NO_USES = auto()
    CHANGED = auto()


class Obstacle(NamedTuple):
    cause: Cause
    # Whom it is about. With a cause that is about nobody else, it is the planner.
    fighter: Fighter


def at_turn_of(battle: BattleState, hero: int) -> BattleState:
    """The battle as it would be if this hero's turn began now, or as it is if that turn is under way."""
    if battle.acting == hero:
        return battle
    imagined = battle.copy()
    actor = imagined.fighters[hero]
    # Frost takes a turn away, so the next one that they get is played thawed.
    actor.frozen = 0
    imagined.acting, imagined.actions_left = hero, 1 + actor.pace // STEP
    imagined.has_acted, imagined.attacked, imagined.drawn_to = False, (), None
    return imagined


def aimed_at(move: Move) -> tuple[int, ...]:
    """The ids of the fighters whom a move names."""
    return move.args[:1] if move.kind == ATTACK else move.args[1:] + move.picked


def carried_out(battle: BattleState, plan: Move) -> Move | None:
    """The legal move that does what the acting fighter planned, if there is one."""
    return next(filter(None, (_answer(battle, choice, plan) for choice in choices(battle))), None)


def obstacle_to(battle: BattleState, plan: Move) -> Obstacle:
    """Why the acting fighter's plan cannot be carried out."""
    actor = battle.fighters[battle.acting]
    # An undone step may have taken a whole wave back out of the battle.
    targets = [battle.fighters[index] for index in aimed_at(plan) if index < len(battle.fighters)]
    seen, drawing = opponents(battle, actor)
    has_skill = plan.kind == SKILL and plan.args[0] < len(actor.actives)
    ability = ability_of(battle, plan) if has_skill else None
    suspects = {
        Cause.LEFT: [f for f in targets if f.withdrawn],
        Cause.FALLEN: [f for f in targets if not f.health],
        Cause.NO_USES: [actor] if plan.kind == SKILL and not actor.uses else [],
        Cause.HIDDEN: [f for f in targets if f.hero is not actor.hero and f not in seen],
        Cause.DRAWS: [] if any(f in drawing for f in targets) else drawing,
        Cause.FROZEN: [f for f in targets if f.frozen and ability and ability.effect is Effect.FREEZE],
        Cause.HELPED: [f for f in targets if f.helped and plan.kind == HELP],
    }
    found = (Obstacle(cause, fighters[0]) for cause, fighters in suspects.items() if fighters)
    return next(found, Obstacle(Cause.CHANGED, actor))


def _answer(battle: BattleState, choice: Choice, plan: Move) -> Move | None:
    if choice.kind != plan.kind or choice.args[:1] != plan.args[:1]:
        return None
    if plan.kind == ATTACK:
        # A hero who has been slowed puts in all the actions that they have left.
        return choice.move() if choice.args[1] == min(plan.args[1], battle.actions_left) else None
    # A target who draws attacks is named by the choice, and any others are picked.
    named, wanted = choice.args[1:], aimed_at(plan)
    picked = [index for index in wanted if index not in named]
    fits = set(named) <= set(wanted) and set(picked) <= set(choice.options)
    return choice.move(picked) if fits and choice.least <= len(picked) <= choice.most else None
