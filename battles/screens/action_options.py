"""The legal choices, grouped as a player thinks of them: first a way to act, then whom."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from battles import rules
from battles.rules.choices import ATTACK, END, HELP, SKILL
from battles.rules.expected_results import expected_results
from battles.rules.view import FighterView
from battles.wording.moves import expectation
from characters.rules.abilities import describe
from tabletop.engine import Choice

TARGET_KEYS = "1234567890qwrtyi"
ATTACK_KEYS = "azxc"

Fighters = dict[int, FighterView]


@dataclass(frozen=True)
class Target:
    fighter: FighterView
    # The form field that choosing it sends.
    field: str
    value: str
    expect: str
    key: str


@dataclass(frozen=True)
class ActionOption:
    name: str
    meaning: str
    key: str
    targets: list[Target]
    # Set when the targets are picked for one choice, and are not each a choice themselves.
    choice: Choice | None = None

    @property
    def ticks(self) -> int:
        """How many targets to tick. With 0, one click on a target makes the move."""
        return self.choice.most if self.choice and self.choice.most > 1 else 0


def action_options(
    state: rules.BattleState, view: rules.BattleView, show_expected: bool = True
) -> list[ActionOption]:
    choices = rules.ENGINE.choices(state)
    fighters = {fighter.id: fighter for fighter in view.order}
    options = [
        option
        for kind in dict.fromkeys(choice.kind for choice in choices)
        for option in OPTIONS[kind](state, fighters, [choice for choice in choices if choice.kind == kind])
    ]
    return options if show_expected else [_without_expected(option) for option in options]


def _without_expected(option: ActionOption) -> ActionOption:
    return replace(option, targets=[replace(target, expect="") for target in option.targets])


def _attacks(state: rules.BattleState, fighters: Fighters, choices: list[Choice]) -> list[ActionOption]:
    options = []
    for place, actions in enumerate(range(state.actions_left, 0, -1)):
        attacks = [choice for choice in choices if choice.args[1] == actions]
        targets = [
            Target(
                fighters[choice.args[0]],
                "choice",
                choice.key,
                expectation(expected_results(state, choice)[choice.args[0]]),
                _key(TARGET_KEYS, index),
            )
            for index, choice in enumerate(attacks)
        ]
        if targets:
            options.append(
                ActionOption(*_attack_words(actions, state.actions_left), _key(ATTACK_KEYS, place), targets)
            )
    return options


def _skills(state: rules.BattleState, fighters: Fighters, choices: list[Choice]) -> list[ActionOption]:
    """The rules offer a skill once for each foe that draws attacks. Here those are one way's targets."""
    ways: dict[object, ActionOption] = {}
    for choice in choices:
        option = _skill(state, fighters, choice, _key("s", len(ways)))
        place = choice.key if option.choice else choice.args[0]
        if first := ways.get(place):
            another = replace(option.targets[0], key=_key(TARGET_KEYS, len(first.targets)))
            option = replace(first, targets=[*first.targets, another])
        ways[place] = option
    return list(ways.values())


def _key(keys: Sequence[str], place: int) -> str:
    return keys[place] if place < len(keys) else ""


def _attack_words(actions: int, left: int) -> tuple[str, str]:
    if left == 1:
        return "Attack", "Roll a d20 and add attack, against their d20 and defense."
    if actions == left:
        return f"Attack with {actions} actions", f"Roll {actions} dice at one target, who defends with one."
    dice = "one die" if actions == 1 else f"{actions} dice"
    return (
        f"Split: use {actions}",
        f"Roll {dice} now, and keep {left - actions} for another target or a skill.",
    )


def _skill(state: rules.BattleState, fighters: Fighters, choice: Choice, key: str) -> ActionOption:
    ability = state.fighters[state.acting].actives[choice.args[0]]
    expected = {index: expectation(result) for index, result in expected_results(state, choice).items()}
    forced = fighters[choice.args[1]] if len(choice.args) > 1 else None
    if not choice.options:
        only = forced or fighters[state.acting]
        expect = f"Use it: {expected[only.id]}" if len(expected) == 1 and only.id in expected else "Use it"
        return ActionOption(
            ability.name, describe(ability), key, [Target(only, "choice", choice.key, expect, "1")]
        )
    name = f"{ability.name} on {forced.name} and…" if forced else ability.name
    return ActionOption(name, describe(ability), key, _to_pick(fighters, choice, expected), choice)


def _help(state: rules.BattleState, fighters: Fighters, choices: list[Choice]) -> list[ActionOption]:
    [choice] = choices
    expected = {index: expectation(result) for index, result in expected_results(state, choice).items()}
    meaning = "Spend an action. An ally’s next attack rolls one of its dice twice, and keeps the higher."
    return [ActionOption("Help", meaning, "h", _to_pick(fighters, choice, expected), choice)]


def _to_pick(fighters: Fighters, choice: Choice, expected: dict[int, str]) -> list[Target]:
    return [
        Target(fighters[option], "picked", str(option), expected.get(option, ""), _key(TARGET_KEYS, index))
        for index, option in enumerate(choice.options)
    ]


OPTIONS: dict[str, Callable[[rules.BattleState, Fighters, list[Choice]], list[ActionOption]]] = {
    ATTACK: _attacks,
    SKILL: _skills,
    HELP: _help,
    # Ending the turn has a button of its own.
    END: lambda *_: [],
}
