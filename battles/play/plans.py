"""What waiting heroes mean to do next. A plan is no step, so it makes no form stale and delays no foe."""

import msgspec

from battles.models import Battle
from battles.play import channels
from battles.play.record import reload
from battles.play.twist_record import twisting_of
from battles.rules import ENGINE, BattleState, Fighter
from battles.rules.choices import ATTACK, END
from battles.rules.planning import at_turn_of, carried_out
from battles.twists import TwistKind
from tabletop import steps
from tabletop.engine import IllegalMove, Move, check_move


def plans_of(battle: Battle) -> dict[int, Move]:
    """By fighter id, whether or not they still work. A fallen hero's is the foe that they point at."""
    return msgspec.convert(battle.planned_moves, dict[int, Move], str_keys=True)


def planned_move(battle: Battle, state: BattleState, hero: int) -> Move | None:
    """This hero's plan as a move that would be legal if it were their turn now, or None."""
    plan = plans_of(battle).get(hero)
    if plan is None or not state.fighters[hero].standing or twisting_of(battle).has(TwistKind.FOG):
        return None
    return carried_out(at_turn_of(state, hero), plan)


def set_plan(battle: Battle, player: int, plan: Move | None) -> None:
    """Keep the plan of the hero whose membership id is `player`, or with None drop it."""
    with steps.locked(battle.game_id, None) as step:
        reload(battle)
        state = ENGINE.load_state(step.state)
        hero = next((f for f in state.fighters if f.hero and f.ref == player and not f.withdrawn), None)
        if hero is None:
            raise IllegalMove("You have no hero in this battle.")
        plans = plans_of(battle)
        if plan is None:
            plans.pop(hero.id, None)
        else:
            _check(battle, state, hero, plan)
            plans[hero.id] = plan
        if plans != plans_of(battle):
            _keep(battle, plans)
            battle.save(update_fields=["planned_moves", "planning_revision"])
            channels.publish_plans(battle)


def use_up_plan(battle: Battle, hero: int) -> Move | None:
    """The hero has moved, so their plan is done with. The caller holds the battle, and saves it."""
    plans = plans_of(battle)
    if plan := plans.pop(hero, None):
        _keep(battle, plans)
    return plan


def give_back_plan(battle: Battle, hero: int, plan: Move) -> None:
    """Their move is undone. A plan that they have made since is newer, and stays."""
    _keep(battle, {hero: plan} | plans_of(battle))


def drop_plans(battle: Battle, heroes: set[int]) -> None:
    plans = plans_of(battle)
    if heroes & plans.keys():
        _keep(battle, {hero: plan for hero, plan in plans.items() if hero not in heroes})


def _keep(battle: Battle, plans: dict[int, Move]) -> None:
    battle.planned_moves = msgspec.to_builtins(plans, str_keys=True)
    battle.planning_revision += 1


def _check(battle: Battle, state: BattleState, hero: Fighter, plan: Move) -> None:
    if state.result or battle.closed_at:
        raise IllegalMove("This battle is over.")
    if twisting_of(battle).has(TwistKind.FOG):
        raise IllegalMove("Nobody can make plans in the fog.")
    if hero.standing:
        open_to_them = ENGINE.choices(at_turn_of(state, hero.id))
        check_move([choice for choice in open_to_them if choice.kind != END], plan)
    elif plan not in [pointing_at(foe.id) for foe in state.side(hero=False)]:
        raise IllegalMove("A fallen hero can only point at a foe that is still standing.")


def pointing_at(foe: int) -> Move:
    """It is kept as an attack, which is what it becomes if they get up."""
    return Move(ATTACK, (foe, 1))
