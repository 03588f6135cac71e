"""Fit to party: the search for foes that give the wanted chance of winning and length.

Health sets the length, and attack the danger. Small batches of battles steer both; then attack is held, and
larger batches settle the chance with health alone, which moves in finer steps. The search advances a
stage at a time and keeps all it knows in a small `Search`, so any server process can take the next stage.
"""

import math
from enum import StrEnum
from statistics import NormalDist, fmean

import msgspec
from msgspec.structs import replace

from battles.forecast.scaling import matched, scaled
from battles.forecast.simulation import MOST_RUNS, Tally, simulate
from battles.rules import Lineup, start
from battles.rules.tactics import Tactic


class Difficulty(StrEnum):
    EASY = "easy"
    STANDARD = "standard"
    HARD = "hard"


WIN_RATES = {Difficulty.EASY: 0.95, Difficulty.STANDARD: 0.85, Difficulty.HARD: 0.60}
# A fit has got there if it is this near in chance, and in length (5 minutes in 35).
WIN_TOLERANCE = 0.07
LENGTH_TOLERANCE = 1 / 7

# The work in each batch of each stage. A stage takes about half a second.
STEERING = ((1500,) * 12, (3000,) * 6, (6000,) * 3, (9000,) * 2)
SETTLING = ((4000,) * 5, (7000,) * 3, (12_000,) * 2, (24_000,))
STAGES = len(STEERING) + len(SETTLING)
# Measured: the chance, as a normal deviate, falls by about this for each e-fold of damage or health.
STEEPNESS = 5.0


class Goal(msgspec.Struct, frozen=True):
    win_rate: float
    exchanges: int
    tactic: Tactic = Tactic.SPREAD

    def chance_is_met(self, tally: Tally) -> bool:
        return abs(tally.win_rate - self.win_rate) <= WIN_TOLERANCE

    def length_is_met(self, tally: Tally) -> bool:
        return abs(tally.length() - self.exchanges) <= self.exchanges * LENGTH_TOLERANCE


# 35 minutes at 30 seconds an exchange.
STANDARD_GOAL = Goal(WIN_RATES[Difficulty.STANDARD], exchanges=70)


class Search(msgspec.Struct, frozen=True, array_like=True):
    # The logarithms of a foe's usual damage, and of the factor on the foes' health.
    threat: float
    bulk: float = 0.0
    stage: int = 0
    batches: int = 0
    # Steps grow while the error keeps its sign, and shrink when it turns.
    stride: float = 1.0
    last_error: float = 0.0
    # The runs behind the present value of `bulk`, once settling.
    evidence: float = 0.0

    @property
    def done(self) -> bool:
        return self.stage == STAGES


def begin(lineup: Lineup, goal: Goal) -> Search:
    """A first guess: the foes, taking a third of the exchanges, must wear most of the party down."""
    health = sum(hero.full_health for hero in lineup.heroes)
    return Search(_held(lineup, math.log(0.7 * health / (goal.exchanges / 3))))


def advance(lineup: Lineup, goal: Goal, search: Search, seed: int | str = "fit") -> Search:
    steering = search.stage < len(STEERING)
    for work in (STEERING + SETTLING)[search.stage]:
        battle, _ = start(proposal(lineup, search))
        tally = simulate(
            battle,
            goal.tactic,
            MOST_RUNS,
            f"{seed} {search.batches}",
            work=work,
            most_exchanges=4 * goal.exchanges,
        )
        search = _steer(lineup, goal, search, tally) if steering else _settle(goal, search, tally)
        search = replace(search, batches=search.batches + 1)
    if search.stage + 1 == len(STEERING):
        search = replace(search, stride=1.0, last_error=0.0)
    return replace(search, stage=search.stage + 1)


def proposal(lineup: Lineup, search: Search) -> Lineup:
    """The line-up that the search stands at."""
    return scaled(matched(lineup), _attack_for(lineup, search.threat), math.exp(search.bulk))


def fit(lineup: Lineup, goal: Goal, seed: int | str = "fit") -> Lineup:
    search = begin(lineup, goal)
    while not search.done:
        search = advance(lineup, goal, search, seed)
    return proposal(lineup, search)


def _steer(lineup: Lineup, goal: Goal, search: Search, tally: Tally) -> Search:
    error = _too_easy_by(goal, tally)
    stride = _next_stride(search, error)
    longer = _clamp(0.8 * math.log(goal.exchanges / max(1, tally.length())), 1.0)
    if tally.win_rate < 0.35:
        # A lost battle's length says how long the heroes last, and nothing of the foes' health.
        threat, longer = search.threat - max(longer, 0), min(longer, 0) - 0.1
    else:
        threat = search.threat - longer
    threat += _clamp(stride * error / STEEPNESS, 0.7)
    held = _held(lineup, threat)
    # Where attack can go no further, health has to make up the chance, at the cost of the length.
    bulk = search.bulk + longer + (threat - held)
    return replace(search, threat=held, bulk=_clamp(bulk, 9), stride=stride, last_error=error)


def _settle(goal: Goal, search: Search, tally: Tally) -> Search:
    error = _too_easy_by(goal, tally)
    if abs(error) > 4.5 / math.sqrt(tally.runs):
        # An error far beyond chance: the earlier runs say nothing about here.
        stride, evidence, weight = _next_stride(search, error), float(tally.runs), 1.0
    else:
        stride, evidence = search.stride, (search.evidence or tally.runs) + tally.runs
        weight = tally.runs / evidence
    bulk = search.bulk + _clamp(stride * weight * error / STEEPNESS, 1.0)
    return replace(search, bulk=bulk, stride=stride, last_error=error, evidence=evidence)


def _next_stride(search: Search, error: float) -> float:
    if error * search.last_error < 0:
        return max(0.3, search.stride * 0.5)
    return min(3.0, search.stride * 1.5) if abs(error) > 0.25 else search.stride


def _too_easy_by(goal: Goal, tally: Tally) -> float:
    deviate = NormalDist().inv_cdf
    return deviate((tally.wins + goal.win_rate / 2) / (tally.runs + 0.5)) - deviate(goal.win_rate)


def _attack_for(lineup: Lineup, threat: float) -> float:
    """The mean attack at which a blow does about e^threat: a lead of 0 does 4, and a large lead itself."""
    damage = math.exp(threat)
    return max(0.0, _party_defense(lineup) + damage - 16 / damage)


def _held(lineup: Lineup, threat: float) -> float:
    """Between an attack of 0 and one that fells any hero at a blow."""
    defense = _party_defense(lineup)
    least = (math.sqrt(defense**2 + 64) - defense) / 2
    most = max(hero.full_health + hero.ratings.defense for hero in lineup.heroes) - defense + 10
    return min(max(threat, math.log(least)), math.log(most))


def _party_defense(lineup: Lineup) -> float:
    return fmean(hero.ratings.defense for hero in lineup.heroes)


def _clamp(value: float, size: float) -> float:
    return max(-size, min(size, value))
