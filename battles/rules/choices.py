"""The kinds of action, and which of them are open to the acting fighter."""

from collections.abc import Callable
from dataclasses import dataclass

from battles.rules.scores import HELPING, basic_attack
from battles.rules.state import BattleState, Fighter
from battles.rules.targets import candidates, is_chosen, opponents, targets_of
from characters.rules.abilities import Ability, Aim
from tabletop.engine import Choice, Move

ATTACK, SKILL, HELP, END = "attack", "skill", "help", "end"
_OPPONENTS = Aim.OPPONENTS


@dataclass(frozen=True)
class ActionKind:
    # Given the actor, the opponents that it can see, and those of whom it must aim at one.
    offer: Callable[[BattleState, Fighter, list[Fighter], list[Fighter]], list[Choice]]
    # The ability that a move of this kind sets to work, and on whom. None for a kind that does nothing.
    aim: Callable[[BattleState, Move], tuple[Ability, list[Fighter]] | None]
    # Takes the move's price from the turn and the actor.
    spend: Callable[[BattleState, Move], None]
    # A turn ends by itself when none of the choices that are left holds it open.
    holds_turn_open: bool = True


def choices(battle: BattleState) -> list[Choice]:
    if battle.result:
        return []
    actor = battle.fighters[battle.acting]
    seen, drawing = opponents(battle, actor)
    return [choice for kind in ACTION_KINDS.values() for choice in kind.offer(battle, actor, seen, drawing)]


def ability_of(battle: BattleState, choice: Choice | Move) -> Ability | None:
    """The skill that a choice uses, if it uses one."""
    return battle.fighters[battle.acting].actives[choice.args[0]] if choice.kind == SKILL else None


def _offer_attacks(
    battle: BattleState, actor: Fighter, seen: list[Fighter], drawing: list[Fighter]
) -> list[Choice]:
    return [
        Choice(ATTACK, (target.id, actions))
        for target in drawing or seen
        if target.id not in battle.attacked
        for actions in range(battle.actions_left, 0, -1)
    ]


def _aim_attack(battle: BattleState, move: Move) -> tuple[Ability, list[Fighter]]:
    target, actions = move.args
    return basic_attack(actions), [battle.fighters[target]]


def _spend_on_attack(battle: BattleState, move: Move) -> None:
    target, actions = move.args
    battle.actions_left -= actions
    battle.attacked += (target,)


def _offer_skills(
    battle: BattleState, actor: Fighter, seen: list[Fighter], drawing: list[Fighter]
) -> list[Choice]:
    return [
        choice
        for index, ability in enumerate(actor.actives if actor.uses else ())
        for choice in _choices_for_skill(battle, actor, index, ability, seen, drawing)
    ]


def _choices_for_skill(
    battle: BattleState,
    actor: Fighter,
    index: int,
    ability: Ability,
    seen: list[Fighter],
    drawing: list[Fighter],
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


def _aim_skill(battle: BattleState, move: Move) -> tuple[Ability, list[Fighter]]:
    ability = battle.fighters[battle.acting].actives[move.args[0]]
    return ability, targets_of(battle, ability, move)


def _spend_on_skill(battle: BattleState, move: Move) -> None:
    battle.actions_left -= 1
    battle.fighters[battle.acting].uses -= 1


def _offer_help(
    battle: BattleState, actor: Fighter, seen: list[Fighter], drawing: list[Fighter]
) -> list[Choice]:
    if not (battle.help_allowed and actor.hero) or drawing:
        return []
    allies = tuple([ally.id for ally in battle.side(True) if ally is not actor and not ally.helped])
    return [Choice(HELP, (), allies, 1, 1)] if allies else []


def _aim_help(battle: BattleState, move: Move) -> tuple[Ability, list[Fighter]]:
    return HELPING, [battle.fighters[ally] for ally in move.picked]


def _spend_on_help(battle: BattleState, move: Move) -> None:
    battle.actions_left -= 1


# By a move's `kind`, which stored steps keep, in the order in which they are offered.
ACTION_KINDS = {
    ATTACK: ActionKind(_offer_attacks, _aim_attack, _spend_on_attack),
    SKILL: ActionKind(_offer_skills, _aim_skill, _spend_on_skill),
    HELP: ActionKind(_offer_help, _aim_help, _spend_on_help),
    END: ActionKind(lambda *_: [Choice(END)], lambda *_: None, lambda *_: None, holds_turn_open=False),
}
