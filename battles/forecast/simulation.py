"""Playing a battle out many times, on the engine that live play uses."""

import math
from collections import Counter

import msgspec

from battles.rules import BattleState, Result
from battles.rules.actions import play
from battles.rules.tactics import GANG_UP, Tactic, suggest
from tabletop.dice import RandomDice

# A battle that would outlast any session is given up, and counts as not won.
MOST_EXCHANGES = 2000
# A page's forecast stops after this much work, about a second's, so that a long battle is run fewer times.
WORK = 42_000
LEAST_RUNS, MOST_RUNS = 10, 2000
Z_95 = 1.96


class Tally(msgspec.Struct):
    runs: int = 0
    wins: int = 0
    unfinished: int = 0
    # Each run's exchanges, shortest first.
    lengths: list[int] = []
    # By a hero's id, the runs that it ended unconscious.
    falls: dict[int, int] = {}

    @property
    def win_rate(self) -> float:
        return self.wins / self.runs

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays honest when nearly every run is won or lost."""
        rate, spare = self.win_rate, Z_95**2 / self.runs
        centre = (rate + spare / 2) / (1 + spare)
        half = Z_95 * math.sqrt((rate * (1 - rate) + spare / 4) / self.runs) / (1 + spare)
        return max(0.0, centre - half), min(1.0, centre + half)

    @property
    def margin(self) -> float:
        low, high = self.interval
        return max(self.win_rate - low, high - self.win_rate)

    def length(self, share: float = 0.5) -> int:
        """The exchanges that this share of the runs stayed within."""
        return self.lengths[min(self.runs - 1, int(share * self.runs))]


class Forecast(msgspec.Struct, frozen=True):
    sensible: Tally
    # The same battle if every hero picks a target at random.
    scattered: Tally


def simulate(
    battle: BattleState,
    tactic: Tactic,
    runs: int,
    seed: int | str,
    *,
    gang_up: float = GANG_UP,
    work: float = math.inf,
    most_exchanges: int = MOST_EXCHANGES,
) -> Tally:
    """Play on from this state `runs` times, or fewer if the `work` runs out."""
    dice = RandomDice(seed)
    chance, tally = dice.random, Tally()
    heroes = [hero.id for hero in battle.side(True)]
    falls: Counter[int] = Counter()
    last = battle.exchanges + most_exchanges
    while tally.runs < runs and (work > 0 or tally.runs < LEAST_RUNS):
        trial = battle.copy()
        while not trial.result and trial.exchanges < last:
            play(trial, suggest(trial, tactic, chance, gang_up), dice)
        tally.runs += 1
        tally.wins += trial.result is Result.WON
        tally.unfinished += trial.result is None
        tally.lengths.append(trial.exchanges - battle.exchanges)
        falls.update([index for index in heroes if not trial.fighters[index].health])
        # Work is counted, not timed, so that the same question always gets the same answer.
        work -= tally.lengths[-1] * max(1, (len(trial.fighters) + 20) / 35)
    tally.lengths.sort()
    tally.falls = {index: falls[index] for index in heroes}
    return tally


def sensible_play(battle: BattleState, tactic: Tactic, parties: int = 1) -> Tally:
    return simulate(battle, tactic, MOST_RUNS, "forecast", work=_share(parties))


def forecast(battle: BattleState, tactic: Tactic, parties: int = 1) -> Forecast:
    scattered = simulate(battle, tactic, MOST_RUNS, "scattered", gang_up=0, work=_share(parties) / 3)
    return Forecast(sensible_play(battle, tactic, parties), scattered)


def _share(parties: int) -> float:
    """Many parties share two parties' work, so that the page still answers soon."""
    return WORK * min(1, 2 / parties)
