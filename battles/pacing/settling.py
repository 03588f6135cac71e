"""Reading the chance of winning off batches of battles that were played at different margins.

The chance is taken to rise with the margin along an S-curve of unknown steepness.
"""

import math
from itertools import product
from statistics import NormalDist, fmean
from typing import NamedTuple

import msgspec

# The changes of margin that might move the chance by one normal deviate, each with the log of its weight.
SLOPES = {0.1: -0.5, 0.17: 0.0, 0.3: -0.7, 0.6: -2.0}
# How far a party's margin may be expected to lie from the usual one, and the furthest that is tried.
SPREAD, FURTHEST = 0.12, 0.5
LAST_STEP = 0.06
BORROWED_RUNS = 6
NORMAL = NormalDist()


class Batch(msgspec.Struct):
    margin: float
    # A forked battle counts as the share of its branches that were won, and is worth several whole ones.
    wins: float = 0
    lengths: list[int] = []
    worth: float = 1

    @property
    def runs(self) -> int:
        return len(self.lengths)

    @property
    def win_rate(self) -> float:
        return self.wins / self.runs


class Estimate(NamedTuple):
    margin: float
    # How far the chance at that margin may be from the one wanted, in normal deviates.
    doubt: float


def likeliest_margin(batches: list[Batch], win_rate: float, usual: float) -> float:
    deviate = NORMAL.inv_cdf(win_rate)
    margins = [round(usual + FURTHEST * step / 50, 3) for step in range(-50, 51)]

    def likelihood(curve: tuple[float, float]) -> float:
        margin, slope = curve
        return _likelihood(batches, margin, deviate, slope) - ((margin - usual) / SPREAD) ** 2 / 2

    return max(product(margins, SLOPES), key=likelihood)[0]


def estimate(batches: list[Batch], win_rate: float, centre: float, spread: float) -> Estimate:
    """The mean of the margins that might give this win rate, if they lie about `spread` from `centre`."""
    deviate, last = NORMAL.inv_cdf(win_rate), batches[-1].margin
    margins = [last + step / 80 for step in range(-16, 17) if abs(last + step / 80 - centre) <= FURTHEST]
    curves = list(product(margins, SLOPES))
    # A few parties are far from the rest, so the prior has heavy tails.
    logs = [
        _likelihood(batches, margin, deviate, slope) - 3 * math.log1p(((margin - centre) / spread) ** 2 / 5)
        for margin, slope in curves
    ]
    most = max(logs)
    weights = [math.exp(log - most) for log in logs]
    mean = fmean([margin for margin, _ in curves], weights)
    doubt = math.sqrt(fmean([((margin - mean) / slope) ** 2 for margin, slope in curves], weights))
    return Estimate(round(mean, 3), doubt)


def near_the_last(batches: list[Batch], margin: float) -> float:
    """A forecast may not count on a step that no battle has tried."""
    last = batches[-1].margin
    return min(last + LAST_STEP, max(last - LAST_STEP, margin))


def borrowing(batches: list[Batch], ordinary: float) -> float:
    """Another room's win rate. A handful of battles must not give a wild one, so it starts from ordinary."""
    wins, runs = sum(batch.wins for batch in batches), sum(batch.runs for batch in batches)
    return (wins + BORROWED_RUNS * ordinary) / (runs + BORROWED_RUNS)


def shifted(chance: float, before: float, after: float) -> float:
    """This chance, moved as far along the S-curve as it is from `before` to `after`."""
    return NORMAL.cdf(NORMAL.inv_cdf(chance) + NORMAL.inv_cdf(after) - NORMAL.inv_cdf(before))


def chance_at(batches: list[Batch], margin: float) -> float:
    curves = product([step / 25 for step in range(-75, 76)], SLOPES)
    return _chance(max(curves, key=lambda curve: _likelihood(batches, margin, *curve))[0])


def _likelihood(batches: list[Batch], margin: float, deviate: float, slope: float) -> float:
    """Its logarithm, for these batches, if this margin gives the chance at this normal deviate."""
    total = SLOPES[slope]
    for batch in batches:
        chance = _chance(deviate + (batch.margin - margin) / slope)
        losses = batch.runs - batch.wins
        total += batch.worth * (batch.wins * math.log(chance) + losses * math.log(1 - chance))
    return total


def _chance(deviate: float) -> float:
    return 0.001 + 0.998 * NORMAL.cdf(deviate)
