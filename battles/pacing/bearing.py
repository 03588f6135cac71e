"""How far a battle has strayed from its plan."""

import msgspec

from battles.pacing.history import History
from battles.pacing.plan import Clock, Drift, Plan
from battles.pacing.projection import Position, Projection, position_of, project
from battles.rules import BattleState

# A battle is left alone while it is on course to end within these shares of its length, early and late.
EARLY, LATE = 0.12, 0.05
# Beyond that, this share of its length counts as one unit of straying.
EARLY_UNIT, LATE_UNIT = 0.10, 0.055
# Likewise for the margin. A party that is helped is brought only to the plan's margin, and one that is
# tested keeps more than that, so better play always ends safer.
KEPT = 0.22
SHORT_UNIT, SPARE_UNIT, TAKEN_UNIT = 0.2, 0.25, 0.06


class Bearing(msgspec.Struct, gc=False):
    plan: Plan
    position: Position
    drift: Drift
    # The share of the battle that has gone, by its course or by the clock, whichever is further on.
    progress: float
    # In exchanges at this room's pace: the battle's planned length, and what is left of it.
    length: float
    allowed: float
    # As it stands, corrected by the plan's course.
    heading: Projection

    def corrected(self, position: Position) -> Projection:
        return _corrected(project(position), self.drift)

    def lateness(self, exchanges: float) -> float:
        """In units of straying. It is below 0 for a battle that will end early."""
        over = (exchanges - self.allowed) / self.length
        return (over - LATE) / LATE_UNIT if over > LATE else min(0.0, over + EARLY) / EARLY_UNIT

    def danger(self, margin: float) -> float:
        """In units of straying. It is below 0 for a walkover."""
        short = self.plan.margin - margin
        # The less there is to come, the less chance has to mend a gap unaided.
        to_come = max(0.2, 1 - self.progress)
        return (
            short / (SHORT_UNIT * to_come) if short > 0 else min(0.0, short + KEPT) / (SPARE_UNIT * to_come)
        )

    def straying(self, exchanges: float, margin: float) -> float:
        """Of the battle as a nudge would leave it. Eating into what good play has earned counts too."""
        earned = min(self.heading.margin, self.plan.margin + KEPT)
        return (
            self.lateness(exchanges) ** 2
            + self.danger(margin) ** 2
            + (max(0, earned - margin) / TAKEN_UNIT) ** 2
        )


def bearing_of(plan: Plan, battle: BattleState, history: History, clock: Clock) -> Bearing:
    position = position_of(battle, history)
    projected = project(position)
    progress = battle.exchanges / (battle.exchanges + projected.exchanges)
    drift = plan.drift_at(progress)
    length = plan.terms.exchanges * plan.terms.seconds_per_exchange / clock.seconds_per_exchange
    allowed = clock.seconds_left / clock.seconds_per_exchange
    return Bearing(
        plan,
        position,
        drift,
        max(progress, 1 - allowed / length),
        length,
        allowed,
        _corrected(projected, drift),
    )


def _corrected(projected: Projection, drift: Drift) -> Projection:
    return Projection(projected.exchanges * drift.length_factor, projected.margin + drift.margin_gain)
