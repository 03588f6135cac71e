"""A move as a player reads it: what it is called, and what to expect of it."""

from collections.abc import Callable

from battles.rules.choices import ATTACK, END, HELP, SKILL
from battles.rules.expected_results import ExpectedResult
from battles.rules.state import BattleState
from battles.rules.targets import is_chosen, targets_of
from battles.wording.labels import bonus_label
from battles.wording.sentences import listed
from tabletop.engine import Move


def label(battle: BattleState, move: Move) -> str:
    """A move in words, such as "Attack Goblin Scout 2 with 2 actions"."""
    return MOVE_LABELS[move.kind](battle, move)


def expectation(result: ExpectedResult) -> str:
    value = result.value
    match result.measure:
        case "damage":
            return f"about {value:.0f} damage"
        case "healing":
            return f"about {value:.0f} health" if value else "nothing to heal"
        case "freeze":
            return {0.0: "will fail", 1.0: "will freeze"}.get(round(value, 9), f"{value:.0%} to freeze")
        case "bonus":
            return bonus_label(value, result.rating)
        case "help":
            return f"about {value:.0f} more damage"


def _attack(battle: BattleState, move: Move) -> str:
    target, actions = move.args
    name = battle.fighters[target].name
    return f"Attack {name} with {actions} actions" if actions > 1 else f"Attack {name}"


def _skill(battle: BattleState, move: Move) -> str:
    ability = battle.fighters[battle.acting].actives[move.args[0]]
    names = [target.name for target in targets_of(battle, ability, move)] if is_chosen(ability) else []
    return f"{ability.name} on {listed(names)}" if names else ability.name


MOVE_LABELS: dict[str, Callable[[BattleState, Move], str]] = {
    ATTACK: _attack,
    SKILL: _skill,
    HELP: lambda battle, move: f"Help {battle.fighters[move.picked[0]].name}",
    END: lambda *_: "End the turn",
}
