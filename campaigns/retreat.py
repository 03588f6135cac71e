"""Reshaping a workshop so that it is held in one day."""

from collections.abc import Sequence
from datetime import timedelta

import msgspec
from django.db import models, transaction
from django.utils import timezone

from campaigns.day_plan import Slot
from campaigns.schedule import change_length
from crystals.activities import Activity
from crystals.activity_changes import ActivityChange, Reward
from crystals.assignments import changes_in, set_activities
from runner.models import SessionRun
from workshops.locks import lock_workshop
from workshops.models import Attendance, Session, Topic, Workshop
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


def keeps_its_homework(topic: Topic) -> bool:
    """Once work is in, other activities on top of it would pay more than a topic's crystals."""
    return homework_of(topic) is None or topic.submissions.exists()


def sessions_begun(workshop: Workshop) -> list[Session]:
    """Those that have been held or are under way. A rehearsal before the session's date does not count."""
    runs = models.Q(run__in=SessionRun.objects.held()) | models.Q(run__in=SessionRun.objects.under_way())
    # Nor does one with nobody there, long after a date that was mistyped.
    is_late = models.Q(run__started_at__gt=models.F("starts_at") + timedelta(days=1))
    is_attended = models.Exists(Attendance.objects.filter(session=models.OuterRef("pk")))
    begun = workshop.sessions.filter(runs, ~is_late | is_attended, starts_at__lte=timezone.now())
    return list(begun.order_by("starts_at"))


def is_held_in_one_day(workshop: Workshop) -> bool:
    """Either all its sessions are on one day, or all that are left."""
    sessions, begun = list(workshop.sessions.all()), sessions_begun(workshop)
    left = [each for each in sessions if each not in begun]
    starts = [each.starts_at for each in (left if len(left) > 1 else sessions)]
    days = {moment and timezone.localdate(moment, workshop.zone) for moment in starts}
    return len(starts) > 1 and len(days) == 1 and None not in days


@transaction.atomic
def hold_in_one_day(workshop: Workshop, slots: Sequence[Slot], place: str, homework: Homework) -> None:
    lock_workshop(workshop.pk)
    for slot in slots:
        session, parts = slot.session, _parts_for(slot.session, slot.minutes)
        change_length(session, parts)
        move_session(session, slot.starts_at, place or session.place)
        # Not at the session's start, or in a break that runs late people would be offered the wrong topic.
        set_opening(session.topic, slot.ends_at - timedelta(minutes=parts.wrap_up))
        _set_homework(session.topic, homework)


@transaction.atomic
def undo_shortening(workshop: Workshop) -> None:
    """Give back the length and the homework that holding it in one day took from the sessions."""
    lock_workshop(workshop.pk)
    begun = sessions_begun(workshop)
    for session in workshop.sessions.select_related("topic"):
        if session not in begun:
            change_length(session, _parts_for(session, Session.MINUTES))
            _set_homework(session.topic, Homework.USUAL)


def _set_homework(topic: Topic, homework: Homework) -> None:
    if not keeps_its_homework(topic):
        set_activities(topic, CHANGES[homework])


def _parts_for(session: Session, minutes: int) -> Parts:
    """In the usual proportions, so that planning twice loses nothing. A part that is left out stays out."""
    has_every_part = all(msgspec.structs.astuple(session.parts))
    return (Parts() if has_every_part else session.parts).stretched_to(minutes)
