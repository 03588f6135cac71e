"""Reading the chance of winning off batches of battles that were played at different margins.

The chance is taken to rise with the margin along an S-curve of unknown steepness.
"""

import math
from itertools import product
from statistics import NormalDist

import msgspec

# The changes of margin that might move the chance by one normal deviate, each with the log of its weight.
SLOPES = {0.1: -0.5, 0.17: 0.0, 0.3: -0.7, 0.6: -2.0}
# How far a party's margin may be expected to lie from the usual one, and the furthest that is tried.
SPREAD, FURTHEST = 0.12, 0.5
NORMAL = NormalDist()


class Batch(msgspec.Struct):
    margin: float
    wins: int = 0
    lengths: list[int] = []

    @property
    def runs(self) -> int:
        return len(self.lengths)

    @property
    def win_rate(self) -> float:
        return self.wins / self.runs


def likeliest_margin(batches: list[Batch], win_rate: float, usual: float) -> float:
    deviate = NORMAL.inv_cdf(win_rate)
    margins = [round(usual + FURTHEST * step / 50, 3) for step in range(-50, 51)]

    def likelihood(curve: tuple[float, float]) -> float:
        margin, slope = curve
        return _likelihood(batches, margin, deviate, slope) - ((margin - usual) / SPREAD) ** 2 / 2

    return max(product(margins, SLOPES), key=likelihood)[0]


def chance_at(batches: list[Batch], margin: float) -> float:
    curves = product([step / 25 for step in range(-75, 76)], SLOPES)
    return _chance(max(curves, key=lambda curve: _likelihood(batches, margin, *curve))[0])


def _likelihood(batches: list[Batch], margin: float, deviate: float, slope: float) -> float:
    """Its logarithm, for these batches, if this margin gives the chance at this normal deviate."""
    total = SLOPES[slope]
    for batch in batches:
        chance = _chance(deviate + (batch.margin - margin) / slope)
        total += batch.wins * math.log(chance) + (batch.runs - batch.wins) * math.log(1 - chance)
    return total


def _chance(deviate: float) -> float:
    return 0.001 + 0.998 * NORMAL.cdf(deviate)
