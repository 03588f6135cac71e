"""Measuring the chance of winning with less work, by playing a close battle's end more than once.

Nudges even out a battle's first two thirds, so nearly all the doubt lies in its last. A battle therefore
forks each time that the party's health falls below another level, and each branch counts for half. The
chance of winning comes out the same as from whole battles, for about two thirds of the work.
"""

from statistics import fmean

from battles.forecast.players import ORDINARY
from battles.pacing.history import History, history_of
from battles.pacing.plan import Plan
from battles.pacing.playing import LEAST_WORK_A_BATTLE, LONGEST, is_between_moves, steps_from
from battles.pacing.settling import Batch
from battles.rules import BattleState, Event, Result
from tabletop.dice import RandomDice

# Shares of the health that the party began with.
FORKS = (0.58, 0.3, 0.15)
# One battle with all its branches says as much about the chance of winning as this many whole ones.
WORTH = 2.8


def play_forked(plan: Plan, opening: tuple[BattleState, list[Event]], dice: RandomDice, work: float) -> Batch:
    """An ordinary room's battles, as many as come to `work` exchanges over all their branches."""
    first, terms = opening[0], plan.terms
    batch, heroes = Batch(plan.margin, worth=WORTH), len([f for f in first.fighters if f.hero])

    def health(battle: BattleState) -> int:
        return sum([hero.health + battle.health_in_reserve(hero) for hero in battle.fighters[:heroes]])

    def play_on(start: BattleState, history: History, levels: list[float]) -> tuple[float, float]:
        """The share of its branches that are won, and their mean length."""
        nonlocal work
        battle, began, ends = start, start.exchanges, []
        pace = terms.seconds_per_exchange
        for battle, so_far in steps_from(plan, start, history, ORDINARY, dice, dice.random, pace):
            if battle.result or battle.exchanges > LONGEST * terms.exchanges:
                break
            if levels and health(battle) < levels[0] and is_between_moves(battle):
                ends = [play_on(battle.copy(), so_far.copy(), levels[1:]) for _ in range(2)]
                break
        work -= battle.exchanges - began
        ends = ends or [(battle.result is Result.WON, battle.exchanges)]
        return fmean([won for won, _ in ends]), fmean([length for _, length in ends])

    while work > 0:
        most_left, battle = work - LEAST_WORK_A_BATTLE, first.copy()
        won, length = play_on(battle, history_of(battle, opening[1]), [f * health(first) for f in FORKS])
        batch.wins += won
        batch.lengths.append(round(length))
        work = min(work, most_left)
    return batch
