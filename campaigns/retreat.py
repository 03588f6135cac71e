"""Reshaping a workshop so that it is held in one day."""

from collections.abc import Sequence
from datetime import timedelta

import msgspec
from django.db import transaction

from campaigns.day_plan import Slot
from campaigns.schedule import change_length
from crystals.activities import Activity
from crystals.activity_changes import ActivityChange, Reward
from crystals.assignments import changes_in, set_activities
from workshops.locks import lock_workshop
from workshops.models import Session, Topic, Workshop
from workshops.session_parts import Parts
from workshops.timetable import move_session, set_opening

# What can be done on a phone in a break. It pays what all six would, so heroes reach their skills as usual.
QUICK_HOMEWORK = (
    ActivityChange(Activity.VIDEO.value, on=False),
    ActivityChange(Activity.READING.value, reward=Reward(2, 2, 2, 2)),
    ActivityChange(Activity.LINK.value, reward=Reward(1, 1, 1, 1)),
    ActivityChange(Activity.EVALUATION.value, reward=Reward(1, 1, 1, 1)),
    ActivityChange(Activity.BLOG.value, on=False),
    ActivityChange(Activity.CHALLENGE.value, on=False),
)


def has_own_activities(topic: Topic) -> bool:
    """A facilitator has changed them by hand, so they are left as they are."""
    return changes_in(topic) not in ((), QUICK_HOMEWORK)


@transaction.atomic
def hold_in_one_day(workshop: Workshop, slots: Sequence[Slot], place: str, quick_homework: bool) -> None:
    lock_workshop(workshop.pk)
    for slot in slots:
        session, parts = slot.session, _parts_for(slot.session, slot.minutes)
        change_length(session, parts)
        move_session(session, slot.starts_at, place or session.place)
        # Not at the session's start, or in a break that runs late people would be offered the wrong topic.
        set_opening(session.topic, slot.ends_at - timedelta(minutes=parts.wrap_up))
        if not has_own_activities(session.topic):
            set_activities(session.topic, QUICK_HOMEWORK if quick_homework else ())


def _parts_for(session: Session, minutes: int) -> Parts:
    """In the usual proportions, so that planning twice loses nothing. A part that is left out stays out."""
    has_every_part = all(msgspec.structs.astuple(session.parts))
    return (Parts() if has_every_part else session.parts).stretched_to(minutes)
