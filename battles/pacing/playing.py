"""Simulated battles, paced by the same advice as a live one."""

from collections.abc import Iterator
from random import Random

from battles.forecast.players import Player
from battles.pacing.advice import AUTOMATIC_EVERY, accept, automatic_offer
from battles.pacing.history import History, history_of
from battles.pacing.plan import Plan, clock_at
from battles.pacing.settling import Batch
from battles.rules import BattleState, Event, Result, bends
from battles.rules.actions import play
from battles.rules.tactics import suggest
from tabletop.dice import Dice, RandomDice

# A battle that lasts this many times its length is given up, and counts as not won.
LONGEST = 4
# In exchanges: a battle that is over at once still costs this much work to set up.
LEAST_WORK_A_BATTLE = 30


def steps(
    plan: Plan,
    opening: tuple[BattleState, list[Event]],
    player: Player,
    dice: Dice,
    chance: Random,
    seconds_per_exchange: float,
) -> Iterator[tuple[BattleState, History]]:
    """Play on from what `start` gave, stopping after every step. What it yields is changed by the next."""
    battle = opening[0].copy()
    return steps_from(
        plan, battle, history_of(battle, opening[1]), player, dice, chance, seconds_per_exchange
    )


def steps_from(
    plan: Plan,
    battle: BattleState,
    history: History,
    player: Player,
    dice: Dice,
    chance: Random,
    seconds_per_exchange: float,
) -> Iterator[tuple[BattleState, History]]:
    """`steps`, from any move of a battle. It changes the battle and the history that it is given."""
    tactic, nudged = plan.terms.tactic, plan.terms.nudged
    while not battle.result:
        is_hero = battle.fighters[battle.acting].hero
        move = player(battle, chance) if is_hero else suggest(battle, tactic, chance)
        history.add(battle, play(battle, move, dice))
        rising = _rising(battle) if battle.second_chances and not is_hero else ()
        # A defeat that a second chance undoes is not shown as a state of its own.
        if not (rising and battle.result):
            yield battle, history
        for hero in rising:
            battle, events = bends.get_up(battle, hero)
            history.add(battle, events)
            yield battle, history
        if nudged:
            clock = clock_at(plan, battle.exchanges, battle.exchanges * seconds_per_exchange)
            if offer := automatic_offer(plan, battle, history, clock):
                battle, events = accept(battle, offer)
                history.add(battle, events)
                yield battle, history


def is_between_moves(battle: BattleState) -> bool:
    """Whether no second chance or nudge can still follow the step that gave this state."""
    return bool(battle.exchanges % AUTOMATIC_EVERY) and not _rising(battle)


def _rising(battle: BattleState) -> list[int]:
    return [f.id for f in battle.fighters if not (f.health or f.withdrawn) and battle.health_in_reserve(f)]


def play_batch(
    plan: Plan, opening: tuple[BattleState, list[Event]], player: Player, dice: RandomDice, work: float
) -> Batch:
    """As many battles as come to `work` exchanges. Their lengths are counted from the opening."""
    batch, before, terms = Batch(plan.margin), opening[0].exchanges, plan.terms
    while work > 0:
        battle = opening[0]
        for battle, _ in steps(plan, opening, player, dice, dice.random, terms.seconds_per_exchange):
            if battle.exchanges - before > LONGEST * terms.exchanges:
                break
        batch.wins += battle.result is Result.WON
        batch.lengths.append(battle.exchanges - before)
        work -= max(battle.exchanges, LEAST_WORK_A_BATTLE)
    return batch
