"""One simulated battle, paced by the same advice as a live one."""

from collections.abc import Iterator
from random import Random

from battles.forecast.players import Player
from battles.pacing.advice import accept, automatic_offer
from battles.pacing.history import History, history_of
from battles.pacing.plan import Plan, clock_at
from battles.rules import BattleState, Event, bends
from battles.rules.actions import play
from battles.rules.tactics import suggest
from tabletop.dice import Dice


def steps(
    plan: Plan,
    opening: tuple[BattleState, list[Event]],
    player: Player,
    dice: Dice,
    chance: Random,
    seconds_per_exchange: float,
) -> Iterator[tuple[BattleState, History]]:
    """Play on from what `start` gave, stopping after every step. What it yields is changed by the next."""
    battle, tactic, nudged = opening[0].copy(), plan.terms.tactic, plan.terms.nudged
    history = history_of(battle, opening[1])
    while not battle.result:
        is_hero = battle.fighters[battle.acting].hero
        history.add(
            battle, play(battle, player(battle, chance) if is_hero else suggest(battle, tactic, chance), dice)
        )
        yield battle, history
        if battle.second_chances and not is_hero and not battle.result:
            for hero in battle.fighters:
                if not hero.health and battle.health_in_reserve(hero):
                    battle, events = bends.get_up(battle, hero.id)
                    history.add(battle, events)
                    yield battle, history
        if nudged:
            clock = clock_at(plan, battle.exchanges, battle.exchanges * seconds_per_exchange)
            if offer := automatic_offer(plan, battle, history, clock):
                battle, events = accept(battle, offer)
                history.add(battle, events)
                yield battle, history
