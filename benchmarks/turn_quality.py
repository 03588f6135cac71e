"""What a hero's turn has to offer: choices that really differ, and something worth doing."""

from battles.rules import ENGINE, BattleState
from battles.rules.choices import ATTACK, SKILL
from battles.rules.expected_results import expected_results

# Blows between equals average under 4 damage, and Help adds 3.
WORTH_DOING = 5


def options(battle: BattleState) -> dict[tuple[str, str], float]:
    """The worth in damage or health of each different option of the acting hero.

    An option is a kind of action and a kind of foe, so three identical scouts are one. Splitting an attack
    and ending the turn do not count. A frost that will probably work is worth one more plain attack.
    """
    found: dict[tuple[str, str], float] = {}
    for choice in ENGINE.choices(battle):
        if choice.kind == ATTACK and choice.args[1] < battle.actions_left:
            continue
        for index, result in expected_results(battle, choice).items():
            target, worth = battle.fighters[index], abs(result.value)
            if result.measure == "freeze":
                worth = max(found.values(), default=0) * (result.value > 0.5)
            elif choice.kind == SKILL:
                # It costs one action, where an attack takes them all.
                worth *= battle.actions_left
            option = choice.kind, "" if target.hero else target.card_name
            found[option] = max(found.get(option, 0), worth)
    return found


def has_real_choice(battle: BattleState) -> bool:
    """Two or more options are worth at least half as much as the best."""
    worths = options(battle).values()
    return sum(2 * worth >= max(worths) for worth in worths) > 1


def has_something_worth_doing(battle: BattleState) -> bool:
    return max(options(battle).values()) >= WORTH_DOING
