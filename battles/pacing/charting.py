"""Charting a plan's course: how an ordinary room's unsteered battles depart from what is projected."""

from statistics import fmean, median
from typing import NamedTuple

from msgspec.structs import replace

from battles.forecast.players import ORDINARY
from battles.pacing.plan import Drift, Plan, Terms
from battles.pacing.playing import LEAST_WORK_A_BATTLE, LONGEST, steps
from battles.pacing.projection import Projection, position_of, project
from battles.rules import BattleState, Event, Lineup, Result, start
from tabletop.dice import RandomDice

STAGES = 6
# Each stage is looked at this far into it.
INTO_A_STAGE = 0.4
# One rout would otherwise outweigh many ordinary battles.
WORST_MARGIN = -0.5


class Chart(NamedTuple):
    course: tuple[Drift, ...]
    # The mean margin at the last stage, and the median length in exchanges.
    margin: float
    length: float


class Look(NamedTuple):
    exchange: int
    projected: Projection


def chart(lineup: Lineup, terms: Terms, dice: RandomDice, work: float) -> Chart:
    opening, plan = start(lineup), Plan(replace(terms, nudged=False), 0)
    battles: list[tuple[list[Look], float]] = []
    won = []
    while work > 0:
        looks, end = _watch(plan, opening, dice)
        work -= max(end.exchanges, LEAST_WORK_A_BATTLE)
        # A lost battle counts at the length that winning it would have taken.
        last = looks[-1]
        length = end.exchanges if end.result is Result.WON else last.exchange + last.projected.exchanges
        battles.append((looks, length))
        if end.result is Result.WON:
            won.append(battles[-1])
    margins = [
        fmean(max(WORST_MARGIN, looks[stage].projected.margin) for looks, _ in battles)
        for stage in range(STAGES)
    ]
    # That is only a guess, so it is left out if enough were won.
    timed = won if 3 * len(won) > len(battles) else battles
    course = []
    for stage, margin in enumerate(margins):
        real = sum(length - looks[stage].exchange for looks, length in timed)
        factor = real / sum(looks[stage].projected.exchanges for looks, _ in timed)
        course.append(Drift(round(min(2, max(0.5, factor)), 3), round(margins[-1] - margin, 3)))
    return Chart(tuple(course), margins[-1], median(length for _, length in timed))


def _watch(
    plan: Plan, opening: tuple[BattleState, list[Event]], dice: RandomDice
) -> tuple[list[Look], BattleState]:
    """One battle's look at each stage, and its last state."""
    looks: list[Look] = []
    next_look = 0.0
    for battle, history in steps(plan, opening, ORDINARY, dice, dice.random, plan.terms.seconds_per_exchange):
        if battle.result or battle.exchanges > LONGEST * plan.terms.exchanges:
            break
        if battle.exchanges < next_look or len(looks) == STAGES:
            continue
        position = position_of(battle, history)
        look = Look(battle.exchanges, project(position))
        stage_length = (battle.exchanges + look.projected.exchanges) / STAGES
        if 2 * len(position.party.swings) <= position.party.heroes:
            # A battle that is being lost is read no further, since it drags on without its heroes.
            looks += [look] * (STAGES - len(looks))
        elif not looks or battle.exchanges >= stage_length * (len(looks) + INTO_A_STAGE):
            looks.append(look)
        next_look = max(battle.exchanges + 2, int(stage_length * (len(looks) + INTO_A_STAGE)))
    looks = looks or [Look(0, Projection(1, 1 if battle.result is Result.WON else -1))]
    return looks + looks[-1:] * (STAGES - len(looks)), battle
