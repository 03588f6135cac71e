"""Fit to party: the search for foes that give the wanted chance of winning and length.

Health sets the length, and attack the danger. Small batches of battles steer both; then attack is held, and
larger batches settle the chance with health alone, which moves in finer steps. The search advances a
stage at a time and keeps all it knows in a small `Search`, so any server process can take the next stage.
"""

import math
from enum import StrEnum
from itertools import product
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
# The chance, as a normal deviate, falls by about this for each e-fold of damage or health.
STEEPNESS = 5.0
MOST_BULK = 9.0
NORMAL = NormalDist()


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
    # While settling: each batch's bulk, runs and wins, and the most bulk that the length allows.
    trials: tuple[tuple[float, int, int], ...] = ()
    most_bulk: float = MOST_BULK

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
    # A batch that was all won or all lost cannot say by how much.
    unseen = min(0.5 / tally.runs, (1 - goal.win_rate) / 3)
    rate = min(max(tally.win_rate, unseen), 1 - unseen)
    error = NORMAL.inv_cdf(rate) - NORMAL.inv_cdf(goal.win_rate)
    stride = search.stride
    if error * search.last_error < 0:
        stride = max(0.3, stride * 0.6)
    elif abs(error) > 0.25:
        stride = min(3.0, stride * 1.3)

    longer = _clamp(0.8 * math.log(goal.exchanges / max(1, tally.length())), 1.0)
    if tally.win_rate < 0.35:
        # A lost battle's length says how long the heroes last, and nothing of the foes' health.
        threat, longer = search.threat - max(longer, 0), min(longer, 0) - 0.1
    else:
        threat = search.threat - longer
    threat += _clamp(stride * error / STEEPNESS, 0.7)
    held = _held(lineup, threat)
    # If even an attack of 0 is too hard, health gives way too: better a short battle than a lost one.
    bulk = search.bulk + longer + min(0, threat - held)
    return replace(search, threat=held, bulk=_clamp(bulk, MOST_BULK), stride=stride, last_error=error)


def _settle(goal: Goal, search: Search, tally: Tally) -> Search:
    trials = (*search.trials, (search.bulk, tally.runs, tally.wins))
    most = search.most_bulk
    if tally.win_rate > 0.5:
        # Too easy a battle is not mended by making it overrun.
        most = search.bulk + math.log(goal.exchanges * (1 + 0.7 * LENGTH_TOLERANCE) / tally.length())
    bulk = _likeliest_bulk(trials, goal.win_rate)
    return replace(search, bulk=min(bulk, most), trials=trials, most_bulk=most)


def _likeliest_bulk(trials: tuple[tuple[float, int, int], ...], win_rate: float) -> float:
    """Fit a falling S-curve of unknown steepness to the trials, and read off where it gives `win_rate`."""
    wanted, last = NORMAL.inv_cdf(win_rate), trials[-1][0]

    def likelihood(curve: tuple[float, float]) -> float:
        root, steepness = curve
        # With little to go on, prefer a small step and the usual steepness.
        total = -(((root - last) / 0.15) ** 2) / 2 - math.log(steepness / STEEPNESS) ** 2
        for bulk, runs, wins in trials:
            chance = 0.001 + 0.998 * NORMAL.cdf(wanted + steepness * (root - bulk))
            total += wins * math.log(chance) + (runs - wins) * math.log(1 - chance)
        return total

    roots = [last + step * abs(step) / 2000 for step in range(-30, 31)]
    return max(product(roots, (1.5, 3, 5, 8, 13, 20, 35)), key=likelihood)[0]


def _attack_for(lineup: Lineup, threat: float) -> float:
    """The mean attack at which a blow does about e^threat: a lead of 0 does 4, and a large lead itself."""
    damage = math.exp(threat)
    return max(0.0, _party_defense(lineup) + damage - 16 / damage)


def _held(lineup: Lineup, threat: float) -> float:
    """Between an attack of 0 and one that would usually fell the sturdiest hero at a blow."""
    defense = _party_defense(lineup)
    least = (math.sqrt(defense**2 + 64) - defense) / 2
    most = max(4, *(0.8 * hero.full_health + hero.ratings.defense - defense for hero in lineup.heroes))
    return min(max(threat, math.log(least)), math.log(most))


def _party_defense(lineup: Lineup) -> float:
    return fmean(hero.ratings.defense for hero in lineup.heroes)


def _clamp(value: float, size: float) -> float:
    return max(-size, min(size, value))
