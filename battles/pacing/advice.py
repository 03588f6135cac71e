"""The one thing to offer now, if there is anything: a hint, a nudge or a warning."""

from collections.abc import Mapping
from enum import StrEnum

import msgspec

from battles.pacing.bearing import Bearing, bearing_of
from battles.pacing.hints import fitting_hint
from battles.pacing.history import History
from battles.pacing.plan import GRACE, Clock, Plan
from battles.pacing.remedies import best_remedy, helping_up
from battles.rules import BattleState
from battles.rules.bends import Bent
from battles.rules.events import Hint
from battles.rules.nudges import MOST_NUDGES, Nudge, give_hint, nudge
from battles.rules.state import NudgeKind
from tabletop.engine import IllegalMove

# Each nudge waits for this much of the battle to have gone, so that some are kept for later.
NOT_BEFORE = (0.2, 0.36, 0.52, 0.66)
HINT_NOT_BEFORE = 0.12
# The finish belongs to the party and the dice: after this, only time and the fallen are looked after.
FINISH = 0.76
# Exchanges of quiet after a nudge or a refusal, and after a hint.
QUIET, QUIET_AFTER_HINT = 6, 3
# A nudge must mend this much straying to be worth the interruption, and this share of all that there is.
WORTHWHILE, WORTHWHILE_SHARE = 1.0, 0.3
# Automatic advice is looked for this many exchanges apart, which keeps the fit cheap.
AUTOMATIC_EVERY = 3
LONGEST_UNCONSCIOUS = 9 * 60
# A hero is left down for this long first, so that a fall still counts for something.
SHORTEST_UNCONSCIOUS = 4 * 60


class OfferKind(StrEnum):
    HINT = "hint"
    NUDGE = "nudge"
    WARNING = "warning"


class Reason(StrEnum):
    LATE = "late"
    EARLY = "early"
    DANGER = "danger"
    WALKOVER = "walkover"
    FALLEN = "fallen"


class Offer(msgspec.Struct, frozen=True, omit_defaults=True):
    kind: OfferKind
    reason: Reason
    # On its present course: the minutes that the battle still needs, and those that it has.
    minutes_needed: int
    minutes_left: int
    hint: Hint | None = None
    nudge: Nudge | None = None


# For each kind of offer, the battle's `exchanges` when the facilitator last turned one down.
Declined = Mapping[OfferKind, int]


def advise(
    plan: Plan,
    battle: BattleState,
    history: History,
    clock: Clock,
    declined: Declined | None = None,
    *,
    nudging: bool = True,
    automatic: bool = False,
) -> Offer | None:
    """Without `nudging` it gives only the warning. If nudges are `automatic`, it waits for them."""
    if battle.result or battle.round < 2:
        return None
    declined = declined or {}
    bearing = bearing_of(plan, battle, history, clock)
    can_nudge = (nudging or automatic) and len(battle.nudges) < MOST_NUDGES
    may_steer = nudging and can_nudge and not _is_quiet(battle, history, declined)
    if may_steer and (offer := _steering(battle, history, bearing, clock, declined)):
        return offer
    overrun = bearing.exchanges_to_any_end - bearing.allowed - GRACE * bearing.length
    # While nudges are left, they get their chance to mend it first.
    is_time_to_say = bearing.progress >= (NOT_BEFORE[-1] if can_nudge else NOT_BEFORE[1])
    if overrun > 0 and is_time_to_say and OfferKind.WARNING not in declined:
        return _offer(OfferKind.WARNING, Reason.LATE, bearing, clock)
    return None


def automatic_offer(plan: Plan, battle: BattleState, history: History, clock: Clock) -> Offer | None:
    """The hint or nudge to accept now, in a battle whose nudges are automatic. Ask after every move."""
    if battle.exchanges % AUTOMATIC_EVERY or battle.result or battle.round < 2:
        return None
    if len(battle.nudges) >= MOST_NUDGES or _is_quiet(battle, history, {}):
        return None
    return _steering(battle, history, bearing_of(plan, battle, history, clock), clock, {})


def accept(battle: BattleState, offer: Offer, story: str = "") -> Bent:
    if offer.nudge:
        return nudge(battle, offer.nudge, story)
    if offer.hint:
        return give_hint(battle, offer.hint)
    raise IllegalMove("A warning has nothing to accept.")


def _is_quiet(battle: BattleState, history: History, declined: Declined) -> bool:
    lulls = [
        (history.nudged_at, QUIET),
        (declined.get(OfferKind.NUDGE), QUIET),
        (history.hinted_at, QUIET_AFTER_HINT),
        (declined.get(OfferKind.HINT), QUIET_AFTER_HINT),
    ]
    # Someone who has just fallen with a second chance in hand is about to take it.
    fallen = [(battle.fighters[index], at) for index, at in history.fell_at.items() if battle.second_chances]
    lulls += [(at, QUIET) for hero, at in fallen if not hero.health and battle.health_in_reserve(hero)]
    return any(at is not None and 0 <= battle.exchanges - at < lull for at, lull in lulls)


def _steering(
    battle: BattleState, history: History, bearing: Bearing, clock: Clock, declined: Declined
) -> Offer | None:
    # A party that does not fight is told so, and is not carried.
    is_idle = 2 * history.idle_turns > history.turns
    if bearing.progress < HINT_NOT_BEFORE and not is_idle:
        return None
    heading = bearing.heading
    late, danger = bearing.lateness(heading.exchanges), bearing.danger(heading.margin)
    is_hinted = history.hinted_at is not None or OfferKind.HINT in declined
    found = None if is_idle else _needed_nudge(battle, history, bearing, clock, late, danger)
    if not is_hinted:
        is_struggling = bearing.progress < FINISH and max(late, danger) >= WORTHWHILE
        if found[0].kind.eases if found else is_struggling:
            reason = found[1] if found else Reason.LATE if late > danger else Reason.DANGER
            hint = fitting_hint(bearing.plan, battle, history, clock)
            return _offer(OfferKind.HINT, reason, bearing, clock, hint=hint)
    return _offer(OfferKind.NUDGE, found[1], bearing, clock, what=found[0]) if found else None


def _needed_nudge(
    battle: BattleState, history: History, bearing: Bearing, clock: Clock, late: float, danger: float
) -> tuple[Nudge, Reason] | None:
    if rescue := _rescue(battle, history, bearing, clock):
        return rescue, Reason.FALLEN
    straying = late**2 + danger**2
    if straying < WORTHWHILE or bearing.progress < NOT_BEFORE[len(battle.nudges)]:
        return None
    # A nudge cannot reach foes who are still to come, so the last one is kept for them.
    if battle.waiting and len(battle.nudges) == MOST_NUDGES - 1 and bearing.progress < FINISH:
        return None
    has_met_all = not battle.waiting and battle.exchanges - history.wave_at > AUTOMATIC_EVERY
    # In the finish, a battle that is being lost will end soon enough.
    if has_met_all and bearing.progress >= FINISH and (-1 < late < 1.5 or bearing.heading.margin < 0):
        return None
    remedy = best_remedy(battle, bearing)
    if remedy is None or straying - remedy[0] < max(WORTHWHILE, WORTHWHILE_SHARE * straying):
        return None
    what = remedy[1]
    if not what.kind.eases:
        return what, Reason.EARLY if late < danger and what.arriving else Reason.WALKOVER
    is_for_time = late > danger and what.kind in (NudgeKind.FLEES, NudgeKind.CRACKS)
    return what, Reason.LATE if is_for_time else Reason.DANGER


def _rescue(battle: BattleState, history: History, bearing: Bearing, clock: Clock) -> Nudge | None:
    """Help up the fallen, if one of them would otherwise sit out too much of the battle."""
    fallen = battle.fallen_heroes()
    if not fallen:
        return None
    down = battle.exchanges - min(history.fell_at.get(hero.id, battle.exchanges) for hero in fallen)
    waited, to_wait = (count * clock.seconds_per_exchange for count in (down, bearing.heading.exchanges))
    if waited < SHORTEST_UNCONSCIOUS or waited + to_wait < LONGEST_UNCONSCIOUS:
        return None
    return helping_up(battle, bearing, fallen)


def _offer(
    kind: OfferKind,
    reason: Reason,
    bearing: Bearing,
    clock: Clock,
    hint: Hint | None = None,
    what: Nudge | None = None,
) -> Offer:
    needed = max(1, round(bearing.heading.exchanges * clock.seconds_per_exchange / 60))
    return Offer(kind, reason, needed, max(0, round(clock.seconds_left / 60)), hint, what)
