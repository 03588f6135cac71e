"""Reshaping a workshop so that it is held in one day."""

from collections.abc import Sequence
from datetime import timedelta

import msgspec
from django.db import models, transaction

from campaigns.day_plan import Slot
from campaigns.schedule import change_length
from crystals.activities import Activity
from crystals.activity_changes import ActivityChange, Reward
from crystals.assignments import changes_in, set_activities
from workshops.locks import lock_workshop
from workshops.models import Session, Topic, Workshop
from workshops.session_parts import Parts
from workshops.timetable import move_session, set_opening


class Homework(models.TextChoices):
    BREAKS = "breaks", "Homework for the breaks: a short reading, a link and the evaluation"
    NONE = "none", "No homework: only the evaluation, which is a few ticks"
    USUAL = "usual", "The usual six activities"


def _only(**each_crystal: int) -> tuple[ActivityChange, ...]:
    return tuple(
        ActivityChange(key, reward=Reward(*[each_crystal[key]] * 4))
        if key in each_crystal
        else ActivityChange(key, on=False)
        for key in Activity.values
    )


# Each pays what all six would, so heroes reach their skills as usual.
CHANGES = {
    Homework.BREAKS: _only(reading=2, link=1, evaluation=1),
    Homework.NONE: _only(evaluation=4),
    Homework.USUAL: (),
}


def homework_of(topic: Topic) -> Homework | None:
    """None if a facilitator has changed its activities by hand."""
    return next((kind for kind, changes in CHANGES.items() if changes == changes_in(topic)), None)


@transaction.atomic
def hold_in_one_day(workshop: Workshop, slots: Sequence[Slot], place: str, homework: Homework) -> None:
    lock_workshop(workshop.pk)
    for slot in slots:
        session, parts = slot.session, _parts_for(slot.session, slot.minutes)
        change_length(session, parts)
        move_session(session, slot.starts_at, place or session.place)
        # Not at the session's start, or in a break that runs late people would be offered the wrong topic.
        set_opening(session.topic, slot.ends_at - timedelta(minutes=parts.wrap_up))
        if homework_of(session.topic):
            set_activities(session.topic, CHANGES[homework])


def _parts_for(session: Session, minutes: int) -> Parts:
    """In the usual proportions, so that planning twice loses nothing. A part that is left out stays out."""
    has_every_part = all(msgspec.structs.astuple(session.parts))
    return (Parts() if has_every_part else session.parts).stretched_to(minutes)
