"""Players that the fit knows nothing of. Each attacks, or uses a skill, on every turn."""

from random import Random

from battles.forecast.players import CARELESS, Beginner, Player, practised
from battles.rules import ENGINE, BattleState
from battles.rules.choices import ATTACK, END, HELP, SKILL
from battles.rules.odds import plain_damage
from tabletop.engine import Choice, Move


def _attacks(battle: BattleState) -> list[Choice]:
    """Those with every action that is left or, if there are none, whatever comes first."""
    choices = ENGINE.choices(battle)
    return [c for c in choices if c.kind == ATTACK and c.args[1] == battle.actions_left]


def first_choice(battle: BattleState, chance: Random) -> Move:
    return ENGINE.choices(battle)[0].random_move(chance)


def biggest_foe(battle: BattleState, chance: Random) -> Move:
    return max(_attacks(battle), key=lambda choice: battle.fighters[choice.args[0]].health).move()


def newest_foe(battle: BattleState, chance: Random) -> Move:
    return _attacks(battle)[-1].move()


def takes_turns_on_foes(battle: BattleState, chance: Random) -> Move:
    return min(_attacks(battle), key=lambda choice: battle.fighters[choice.args[0]].times_targeted).move()


def skills_first(battle: BattleState, chance: Random) -> Move:
    skills = [choice for choice in ENGINE.choices(battle) if choice.kind == SKILL]
    return chance.choice(skills or _attacks(battle)).random_move(chance)


def any_attack_or_skill(battle: BattleState, chance: Random) -> Move:
    choices = ENGINE.choices(battle)
    return chance.choice([c for c in choices if c.kind not in (HELP, END)] or choices).random_move(chance)


def tactician(battle: BattleState, chance: Random) -> Move:
    """As a practised player, but goes for the foe that does most harm for the trouble of felling it."""
    move = practised(battle, chance)
    if move.kind != ATTACK:
        return move
    hero = battle.fighters[battle.acting].ratings

    def worth(choice: Choice) -> float:
        foe = battle.fighters[choice.args[0]]
        harm = plain_damage(foe.ratings.actions, foe.ratings.attack - hero.defense)
        blow = plain_damage(choice.args[1], hero.attack - foe.ratings.defense) * (2 if foe.frozen else 1)
        return harm * min(1, blow / foe.health)

    return max(_attacks(battle), key=worth).move()


def only_ends_turns(battle: BattleState, chance: Random) -> Move:
    return Move(END)


# Their results were watched while the pacing was tuned.
TUNED: dict[str, Player] = {
    "Careless": CARELESS,
    "Practised": practised,
    "Gangs up, no skills": Beginner(gangs_up=1, uses_skill=0),
    "Always the first choice": first_choice,
    "Biggest foe first": biggest_foe,
}
# Theirs were not looked at until the tuning was over.
HELD_OUT: dict[str, Player] = {
    "Newest foe first": newest_foe,
    "Each foe in turn": takes_turns_on_foes,
    "Every skill at once": skills_first,
    "Any attack or skill": any_attack_or_skill,
    "Tactician": tactician,
}
