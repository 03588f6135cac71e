"""What a battle is meant to be, and the time that it has. Both are small enough to store as JSON."""

import msgspec

from battles.forecast.fitting import Difficulty
from battles.forecast.report import ASSUMED_SECONDS, USUAL_MINUTES
from battles.rules.tactics import DEFAULT_TACTIC, Tactic

# A battle is still on time if it runs over by this share of its length: 5 minutes in 35.
GRACE = 1 / 7
# The pace that was planned for counts as this many exchanges, so that a slow first turn misleads nobody.
ASSUMED_EXCHANGES = 4
# Only a rehearsal is quicker than this. Pacing one by its real speed would flood it with foes.
FASTEST_SECONDS = 10


class Terms(msgspec.Struct, frozen=True, omit_defaults=True):
    """What the facilitator asks of a battle."""

    difficulty: Difficulty = Difficulty.STANDARD
    minutes: int = USUAL_MINUTES
    seconds_per_exchange: float = ASSUMED_SECONDS
    # Part of `minutes` in which nobody moves, such as a huddle.
    pause_seconds: int = 0
    tactic: Tactic = DEFAULT_TACTIC
    # Whether nudges will be taken. Without them the fit and the forecast play the battle unsteered.
    nudged: bool = True

    @property
    def exchanges(self) -> float:
        return max(1.0, (self.minutes * 60 - self.pause_seconds) / self.seconds_per_exchange)


class RoomForecast(msgspec.Struct, frozen=True):
    """Each chance of winning is from 0 to 1. `minutes` is an ordinary room's median."""

    ordinary: float
    careless: float
    practised: float
    minutes: int


class Drift(msgspec.Struct, frozen=True, array_like=True):
    """How an ordinary room's battle goes on to differ from the projection made at some stage of it."""

    length_factor: float = 1.0
    margin_gain: float = 0.0


class Plan(msgspec.Struct, frozen=True):
    terms: Terms
    # The share of its health that the party should be on course to have left at the end.
    margin: float
    # One for each equal stage of the battle.
    course: tuple[Drift, ...] = (Drift(),)
    forecast: RoomForecast | None = None

    def drift_at(self, progress: float) -> Drift:
        return self.course[min(len(self.course) - 1, int(progress * len(self.course)))]


class Clock(msgspec.Struct, frozen=True):
    seconds_per_exchange: float
    # For moves, until the planned length is up. It is below 0 after that.
    seconds_left: float


def clock_at(plan: Plan, exchanges: int, played_seconds: float, paused_seconds: float = 0) -> Clock:
    """`played_seconds` is the time that those exchanges took, and `paused_seconds` the time in huddles."""
    terms = plan.terms
    pace = (played_seconds + ASSUMED_EXCHANGES * terms.seconds_per_exchange) / (exchanges + ASSUMED_EXCHANGES)
    if played_seconds < FASTEST_SECONDS * exchanges:
        pace, played_seconds = terms.seconds_per_exchange, exchanges * terms.seconds_per_exchange
    return Clock(pace, terms.minutes * 60 - max(terms.pause_seconds, paused_seconds) - played_seconds)
