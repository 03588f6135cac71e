"""A forecast in the facilitator's terms: percentages, minutes, and the bars of a chart."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from battles.forecast.fitting import WIN_RATES, WIN_TOLERANCE, Difficulty, Goal
from battles.forecast.scaling import groups
from battles.forecast.simulation import Forecast, Tally
from battles.rules import BattleState, Fighter, Group, Lineup

ASSUMED_SECONDS = 30.0
USUAL_MINUTES = 35
TOO_LONG_MINUTES = 50
LIKELY_LOST = 0.45
MOST_BARS = 12
BAR_MINUTES = (1, 2, 5, 10, 15, 30, 60, 120, 240, 480)


class Pace(NamedTuple):
    seconds: float = ASSUMED_SECONDS
    # How many of the workshop's battles it was measured from. None were, if it is the assumed one.
    battles: int = 0

    def minutes(self, exchanges: float) -> int:
        return round(exchanges * self.seconds / 60)

    def exchanges(self, minutes: int) -> int:
        return max(1, round(minutes * 60 / self.seconds))


class Bar(NamedTuple):
    start: int
    end: int
    percent: int
    # Against the tallest bar.
    height: int
    holds_median: bool

    @property
    def span(self) -> str:
        return f"{self.start} to {self.end}" if self.end > self.start else str(self.start)


class Risk(NamedTuple):
    hero: Fighter
    percent: int


class Change(NamedTuple):
    wave: int
    before: Group
    after: Group

    @property
    def numbers(self) -> list[tuple[int, int]]:
        """Each rating and then health, before and after."""
        old, new = ((*g.foe.ratings.as_tuple(), g.foe.full_health) for g in (self.before, self.after))
        return list(zip(old, new, strict=True))


@dataclass(frozen=True)
class Report:
    battle: BattleState
    forecast: Forecast
    pace: Pace

    @property
    def runs(self) -> int:
        return self.forecast.sensible.runs

    @property
    def win(self) -> int:
        return round(100 * self.forecast.sensible.win_rate)

    @property
    def margin(self) -> int:
        return math.ceil(100 * self.forecast.sensible.margin)

    @property
    def scattered_win(self) -> int:
        return round(100 * self.forecast.scattered.win_rate)

    @property
    def unfinished(self) -> int:
        return math.ceil(100 * self.forecast.sensible.unfinished / self.runs)

    @property
    def verdict(self) -> tuple[str, str]:
        """A word for the difficulty, and the tone of its badge."""
        rate = self.forecast.sensible.win_rate
        if rate >= 0.99:
            return "A walkover", "info"
        if rate > WIN_RATES[Difficulty.STANDARD] + WIN_TOLERANCE:
            return "Easy", "success"
        if rate >= 0.73:
            return "Standard", "success"
        return ("Hard", "warning") if rate >= LIKELY_LOST else ("Likely lost", "error")

    @property
    def trouble(self) -> str:
        """What would spoil the session, if anything is likely to."""
        if self.forecast.sensible.win_rate < LIKELY_LOST:
            return "This party will probably lose."
        return "This battle will leave little time for discussion." if self.minutes > TOO_LONG_MINUTES else ""

    @property
    def minutes(self) -> int:
        return self._minutes(0.5)

    @property
    def usual_minutes(self) -> tuple[int, int]:
        """Eight battles in ten end between these."""
        return self._minutes(0.1), self._minutes(0.9)

    @property
    def bars(self) -> list[Bar]:
        """The rarest lengths at either end are counted in the end bars."""
        least, most = self._minutes(0.005), self._minutes(0.995)
        step = next((s for s in BAR_MINUTES if most // s - least // s < MOST_BARS), BAR_MINUTES[-1])
        counts = Counter(
            min(most, max(least, self.pace.minutes(length))) // step
            for length in self.forecast.sensible.lengths
        )
        tallest = max(counts.values())
        return [
            Bar(
                start=place * step,
                end=(place + 1) * step - 1,
                percent=round(100 * counts[place] / self.runs),
                height=math.ceil(100 * counts[place] / tallest),
                holds_median=place == self.minutes // step,
            )
            for place in range(least // step, most // step + 1)
        ]

    @property
    def risks(self) -> list[Risk]:
        falls = self.forecast.sensible.falls
        found = [Risk(self.battle.fighters[hero], round(100 * n / self.runs)) for hero, n in falls.items()]
        return sorted(found, key=lambda risk: -risk.percent)

    def _minutes(self, share: float) -> int:
        return self.pace.minutes(self.forecast.sensible.length(share))


@dataclass(frozen=True)
class Preview:
    """A fit, beside what it would replace."""

    goal: Goal
    pace: Pace
    changes: list[Change]
    before: Tally
    after: Tally

    @property
    def outcomes(self) -> list[tuple[int, int]]:
        """The percentage won and the minutes, before and after."""
        return [(round(100 * t.win_rate), self.pace.minutes(t.length())) for t in (self.before, self.after)]

    @property
    def shortfall(self) -> str:
        """Why this is only the nearest fit, or nothing if it got there."""
        (win, minutes), wanted = self.outcomes[1], self.pace.minutes(self.goal.exchanges)
        if not self.goal.chance_is_met(self.after):
            advice = (
                "Add foes, or allow more time"
                if self.after.win_rate > self.goal.win_rate
                else "Try fewer foes"
            )
            return f"The nearest is won {win}% of the time, not {self.goal.win_rate:.0%}. {advice}."
        if not self.goal.length_is_met(self.after):
            advice = "Try fewer foes, or more parties" if minutes > wanted else "Try other foes"
            return f"The nearest lasts about {minutes} minutes, not {wanted}. {advice}."
        return ""


def changes(before: Lineup, after: Lineup) -> list[Change]:
    waves = [number for number, wave in enumerate(before.waves, 1) for _ in wave.groups]
    return [Change(*row) for row in zip(waves, groups(before), groups(after), strict=True)]
