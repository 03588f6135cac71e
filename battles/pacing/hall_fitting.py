"""Fitting many parties to one encounter, with far fewer battles each than a lone party gets.

The steps are those of `fitting`. What an encounter does to every party alike is learnt from all of them
together: its course, how far the projection is out, and how other rooms fare. That leaves most of the work
for each party's own chance of winning, and the last of it goes to whichever party is most in doubt.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean, median
from typing import TypeVar

from msgspec.structs import replace

from battles.forecast.players import CARELESS, Player, practised
from battles.pacing.charting import chart
from battles.pacing.fitting import WIN_RATES, Fit, at_margin, forecast_of, resized, usual_margin
from battles.pacing.forking import play_forked
from battles.pacing.plan import Drift, Plan, Terms
from battles.pacing.playing import play_batch
from battles.pacing.settling import (
    Batch,
    Estimate,
    borrowing,
    chance_at,
    estimate,
    likeliest_margin,
    near_the_last,
    shifted,
)
from battles.pacing.sizing import Size, sized, suited
from battles.rules import Lineup, start
from tabletop.dice import RandomDice

T = TypeVar("T")

# Fewer parties than this are each fitted as a lone party is.
SMALLEST_HALL = 5
# In exchanges: a whole hall's work, and the most and the least that one of its parties gets.
HALL_WORK, MOST_WORK, LEAST_WORK = 315_000, 24_000, 6_300
# Parties are fitted in groups of about this much work, so that the first are soon ready.
GROUP_WORK = 125_000
# The share of a party's work that goes on each round of charting, with how far its own battles are then
# believed above the group's.
CHARTING = ((0.015, 0.3), (0.05, 0.7))
OWN_COURSE = 0.25
# The shares for its first battles, for each later batch, and for each other room.
FIRST, BATCH, OTHER_ROOMS = 0.14, 0.14, 0.02
# Every party gets this many batches. The rest of the work goes by doubt, up to a limit for any one party.
SURE_BATCHES, MOST_BATCHES = 4, 11
# How far a party's margin may be expected to lie from its group's.
SPREAD = 0.08


@dataclass
class Party:
    base: Lineup
    # What the projection alone suggests, and the best size so far.
    guess: Size
    size: Size
    course: tuple[Drift, ...] = ()
    batches: list[Batch] = field(default_factory=list)

    def fit_at(self, terms: Terms, margin: float) -> Fit:
        return at_margin(self.base, self.size, Plan(terms, margin, self.course))

    def try_at(self, terms: Terms, margin: float, dice: RandomDice, work: float) -> None:
        fit = self.fit_at(terms, margin)
        self.batches.append(play_forked(fit.plan, start(fit.lineup), dice, work))


def in_groups(parties: list[T]) -> list[list[T]]:
    """A hall's parties, in even groups to give to `fit_together`."""
    count = math.ceil(len(parties) * _work(len(parties)) / GROUP_WORK) if parties else 0
    return [parties[first::count] for first in range(count)]


def fit_together(lineups: Sequence[Lineup], terms: Terms, seed: int | str, parties: int) -> list[Fit]:
    """For some parties that meet the same foes. `parties` is how many are being fitted in all."""
    work, dice = _work(parties), RandomDice(seed)
    guesses = [suited(lineup, terms.exchanges, usual_margin(lineup, terms)) for lineup in lineups]
    group = [Party(base, size, size) for base, size in guesses]
    for share, trust in CHARTING:
        _chart(group, terms, dice, share * work, trust)
    margins = _settle(group, terms, dice, work)
    fits = [party.fit_at(terms, margin) for party, margin in zip(group, margins, strict=True)]
    chances = [chance_at(party.batches, margin) for party, margin in zip(group, margins, strict=True)]
    usual = fmean(chances)
    others = [_win_rate(fits, player, dice, OTHER_ROOMS * work, usual) for player in (CARELESS, practised)]
    found = []
    for party, fit, chance in zip(group, fits, chances, strict=True):
        careless, best = (shifted(chance, usual, other) for other in others)
        length = median([length for batch in party.batches[-3:] for length in batch.lengths])
        forecast = forecast_of(terms, chance, careless, best, length)
        found.append(Fit(fit.lineup, replace(fit.plan, forecast=forecast)))
    return found


def _work(parties: int) -> float:
    return min(MOST_WORK, max(LEAST_WORK, HALL_WORK / parties))


def _chart(group: list[Party], terms: Terms, dice: RandomDice, work: float, trust: float) -> None:
    charts = [chart(sized(party.base, party.size), terms, dice, work) for party in group]
    sizes = [resized(party.base, party.size, terms, own) for party, own in zip(group, charts, strict=True)]
    pairs = list(zip(group, sizes, strict=True))
    blows = _drawn_together([math.log(size.blow / party.guess.blow) for party, size in pairs], trust)
    bulks = _drawn_together([math.log(size.bulk / party.guess.bulk) for party, size in pairs], trust)
    stages = [
        zip(
            _drawn_together([drift.length_factor for drift in stage], OWN_COURSE),
            _drawn_together([drift.margin_gain for drift in stage], OWN_COURSE),
            strict=True,
        )
        for stage in zip(*(own.course for own in charts), strict=True)
    ]
    for party, blow, bulk, course in zip(group, blows, bulks, zip(*stages, strict=True), strict=True):
        party.size = Size(party.guess.blow * math.exp(blow), party.guess.bulk * math.exp(bulk))
        party.course = tuple(Drift(round(factor, 3), round(gain, 3)) for factor, gain in course)


def _drawn_together(values: list[float], trust: float) -> list[float]:
    mean = fmean(values)
    return [mean + trust * (value - mean) for value in values]


def _settle(group: list[Party], terms: Terms, dice: RandomDice, work: float) -> list[float]:
    """Each party's margin."""
    wanted, usual = WIN_RATES[terms.difficulty], usual_margin(group[0].base, terms)
    # Each party starts from where those before it have pointed.
    centre = usual
    for party in group:
        party.try_at(terms, centre, dice, FIRST * work)
        centre = likeliest_margin([batch for each in group for batch in each.batches], wanted, usual)

    def judged(party: Party) -> Estimate:
        return estimate(party.batches, wanted, centre, SPREAD)

    estimates = [judged(party) for party in group]

    def claim(place: int) -> tuple[bool, bool, float]:
        had = len(group[place].batches)
        return had < SURE_BATCHES, had < MOST_BATCHES, estimates[place].doubt

    share_left = 1 - sum(share for share, _ in CHARTING) - FIRST - 2 * OTHER_ROOMS
    for _ in range(int(len(group) * share_left / BATCH)):
        place = max(range(len(group)), key=claim)
        group[place].try_at(terms, estimates[place].margin, dice, BATCH * work)
        estimates[place] = judged(group[place])
    return [near_the_last(party.batches, own.margin) for party, own in zip(group, estimates, strict=True)]


def _win_rate(fits: list[Fit], player: Player, dice: RandomDice, work: float, ordinary: float) -> float:
    batches = [play_batch(fit.plan, start(fit.lineup), player, dice, work) for fit in fits]
    return borrowing(batches, ordinary)
