"""Sharing one day among several sessions, their breaks and lunch. Nothing here writes."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta

from workshops.models import Session
from workshops.refusals import Refused

# Any shorter, and a battle leaves no time to talk about it.
SHORTEST_MINUTES = 40
# A day that starts before the first of these and ends after the last has a lunch.
NOON, USUAL_LUNCH, EARLY_AFTERNOON = time(12), time(12, 30), time(14)


@dataclass(frozen=True)
class Slot:
    """A session and the pause after it. The last pause is for the survey and the certificates."""

    session: Session
    starts_at: datetime
    minutes: int
    pause: int
    is_before_lunch: bool = False

    @property
    def ends_at(self) -> datetime:
        return self.starts_at + timedelta(minutes=self.minutes)

    @property
    def pause_ends_at(self) -> datetime:
        return self.ends_at + timedelta(minutes=self.pause)


def plan_day(
    sessions: Sequence[Session],
    starts_at: datetime,
    ends_at: datetime,
    pause: int,
    lunch: int,
    is_resumed: bool = False,
) -> list[Slot]:
    """The sessions are as long as the day allows, up to the usual length.

    Lunch replaces the break that is nearest to half past twelve. A morning or an afternoon has none.
    """
    count, day = len(sessions), (ends_at - starts_at) // timedelta(minutes=1)

    def laid_out(lunch_after: int | None) -> list[Slot]:
        pauses = [lunch if number == lunch_after else pause for number in range(count)]
        minutes = min(Session.MINUTES, (day - sum(pauses)) // count // 5 * 5)
        slots: list[Slot] = []
        for number, session in enumerate(sessions):
            start = slots[-1].pause_ends_at if slots else starts_at
            slots.append(Slot(session, start, minutes, pauses[number], number == lunch_after))
        return slots

    slots = laid_out(None)
    # People who arrive at noon have eaten, but those who have been here all morning have not.
    is_lunch_ahead = starts_at.time() < (USUAL_LUNCH if is_resumed else NOON)
    if lunch and count > 1 and is_lunch_ahead and ends_at.time() > EARLY_AFTERNOON:
        usual = datetime.combine(starts_at.date(), USUAL_LUNCH, starts_at.tzinfo)
        before = min(laid_out(count - 1)[:-1], key=lambda slot: abs(slot.ends_at - usual))
        slots = laid_out(sessions.index(before.session))
    if slots[0].minutes < SHORTEST_MINUTES:
        raise Refused(
            f"That leaves less than {SHORTEST_MINUTES} minutes for each session. "
            "Shorten the breaks, end later, or delete a topic under Sessions."
        )
    return slots
