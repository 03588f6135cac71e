"""How far a battle has strayed from its plan."""

import msgspec

from battles.pacing.history import History
from battles.pacing.plan import Clock, Drift, Plan
from battles.pacing.projection import Party, Position, Projection, position_of, project
from battles.rules import BattleState
from battles.rules.nudges import MOST_NUDGES

# A battle is left alone while it is on course to end within these shares of its length, early and late.
EARLY, LATE = 0.14, 0.08
# A slow room has fewer exchanges in which to make up time. At half the planned pace, LATE is this much less.
SLOW_ALLOWANCE = 0.2
# At the start it may seem this much earlier still, since a quick opening says little.
EARLY_DOUBT = 0.1
# Beyond that, this share of its length counts as one unit of straying.
EARLY_UNIT, LATE_UNIT = 0.10, 0.055
# So that better play always ends safer, a party that is tested keeps this much more than the plan's margin,
# and one that is helped is brought to a little less than it, by how often it has been helped. Its last
# nudge is not stinted.
KEPT, OWED = 0.4, (0, 0.025, 0.035, 0, 0)
# One unit of straying in the margin: short of the plan, beyond it, taken by a nudge, and given by one.
SHORT_UNIT, SPARE_UNIT, TAKEN_UNIT, GIVEN_UNIT = 0.2, 0.25, 0.06, 0.15
# A room is quick or slow beyond these shares of the planned seconds an exchange. Its nudges are then for the
# clock, and not for its play: a quick one may be given more foes now and its breath back later.
QUICK, SLOW, CREDIT = 0.8, 1.2, 0.38
# A party that spends its skills at once opens strongly and then fades, so it is not tested on its opening.
HARDEN_NOT_BEFORE = 0.45
# The margin that is taken off a projection for each of the habits in `_doubt`.
DOUBT = 0.045


class Bearing(msgspec.Struct, gc=False):
    plan: Plan
    position: Position
    drift: Drift
    # The share of the battle that has gone, by its course or by the clock, whichever is further on.
    progress: float
    # In exchanges at this room's pace: the battle's planned length, and what is left of it.
    length: float
    allowed: float
    # Its seconds an exchange, as a share of those that were planned.
    slowness: float
    # The margin that a nudge may take because a later one can give it back.
    credit: float
    # The margin below which the party is helped.
    least_margin: float
    # As it stands, corrected by the plan's course.
    heading: Projection

    @property
    def may_harden(self) -> bool:
        return self.slowness < QUICK or self.progress >= HARDEN_NOT_BEFORE

    @property
    def exchanges_to_any_end(self) -> float:
        """A party that is going to lose will do so before it could have won."""
        party = self.position.party
        health = party.health / party.full_health
        return self.heading.exchanges * health / (health - min(0.0, self.heading.margin))

    def corrected(self, position: Position) -> Projection:
        return _corrected(project(position), self.drift)

    def lateness(self, exchanges: float) -> float:
        """In units of straying. It is below 0 for a battle that will end early."""
        over = (exchanges - self.allowed) / self.length
        late = over - LATE + SLOW_ALLOWANCE * min(1.0, max(0.0, self.slowness - 1))
        if late > 0:
            return late / LATE_UNIT
        return min(0.0, over + EARLY + EARLY_DOUBT * max(0.0, 1 - 1.5 * self.progress)) / EARLY_UNIT

    def danger(self, margin: float) -> float:
        """In units of straying. It is below 0 for a walkover."""
        # The less there is to come, the less chance has to mend a gap unaided.
        to_come = max(0.2, 1 - self.progress)
        if margin < self.least_margin:
            return (self.least_margin - margin) / (SHORT_UNIT * to_come)
        return min(0.0, self.plan.margin + KEPT - margin) / (SPARE_UNIT * to_come)

    def straying(self, exchanges: float, margin: float) -> float:
        """Of the battle as a nudge would leave it. Taking what was earned counts, and so does giving more."""
        now = self.heading.margin
        if margin < now:
            margin = min(now, margin + self.credit)
        taken = max(0.0, min(now, self.plan.margin + KEPT) - margin) / TAKEN_UNIT
        given = max(0.0, margin - max(now, self.least_margin)) / GIVEN_UNIT * (self.slowness < SLOW)
        return self.lateness(exchanges) ** 2 + self.danger(margin) ** 2 + taken**2 + given**2


def bearing_of(plan: Plan, battle: BattleState, history: History, clock: Clock) -> Bearing:
    position = position_of(battle, history)
    projected = project(position)
    progress = battle.exchanges / (battle.exchanges + projected.exchanges)
    drift = plan.drift_at(progress)
    drift = Drift(drift.length_factor, drift.margin_gain - _doubt(position.party, history))
    slowness = clock.seconds_per_exchange / plan.terms.seconds_per_exchange
    length = plan.terms.exchanges / slowness
    allowed = clock.seconds_left / clock.seconds_per_exchange
    progress = max(progress, 1 - allowed / length)
    if slowness < QUICK:
        least_margin, credit = plan.margin + KEPT / 3, CREDIT * (len(battle.nudges) < MOST_NUDGES - 1)
    else:
        least_margin, credit = plan.margin - OWED[len([kind for kind in battle.nudges if kind.eases])], 0.0
    heading = _corrected(projected, drift)
    return Bearing(plan, position, drift, progress, length, allowed, slowness, credit, least_margin, heading)


def _doubt(party: Party, history: History) -> float:
    """The course was charted for an ordinary room. Two habits make a party finish worse than it suggests."""
    # Leaving every foe standing costs more the more foes there are, and so the larger the party is.
    spares_the_weak = min(1.0, max(0.0, (party.scatter - 0.55) / 0.25)) * max(0, party.heroes - 3) / 3.5
    skills_unused = max(0.0, 1 - (history.skill_turns.count + 1) / (0.15 * history.able_turns + 1))
    return DOUBT * (spares_the_weak + 1.5 * skills_unused)


def _corrected(projected: Projection, drift: Drift) -> Projection:
    return Projection(projected.exchanges * drift.length_factor, projected.margin + drift.margin_gain)
