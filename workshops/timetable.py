"""When sessions are, and what follows when one of them moves."""

from collections.abc import Iterable
from datetime import datetime, time
from zoneinfo import ZoneInfo

import msgspec
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from workshops.models import Session, Topic, Workshop
from workshops.session_parts import Parts


def soonest(sessions: Iterable[Session]) -> Session | None:
    """Dates outrank the topics' order. A session with no date keeps its place in that order."""
    listed = list(sessions)
    if not listed or listed[0].starts_at is None:
        return next(iter(listed), None)
    dated = [(each.starts_at, each) for each in listed if each.starts_at]
    return min(dated, key=lambda pair: pair[0])[1]


def session_after(session: Session) -> Session | None:
    def is_later(other: Session) -> bool:
        if other.starts_at and session.starts_at and other.starts_at != session.starts_at:
            return other.starts_at > session.starts_at
        return other.topic.position > session.topic.position

    sessions = Session.objects.filter(workshop=session.workshop_id).select_related("topic", "workshop")
    return soonest(filter(is_later, sessions))


def later_that_day(session: Session) -> list[Session]:
    """The sessions that follow it on its own date, by the workshop's clock, soonest first."""
    if session.starts_at is None:
        return []
    zone = session.workshop.zone
    midnight = datetime.combine(session.starts_at.astimezone(zone), time.max, zone)
    later = session.workshop.sessions.filter(starts_at__gt=session.starts_at, starts_at__lte=midnight)
    return list(later.select_related("topic").order_by("starts_at"))


def first_overlap(session: Session, others: Iterable[Session]) -> Session | None:
    """Another session that begins while this one is still going."""
    if not (session.starts_at and session.ends_at):
        return None
    begins, ends = session.starts_at, session.ends_at
    return soonest(
        each for each in others if each != session and each.starts_at and begins <= each.starts_at < ends
    )


def move_session(session: Session, starts_at: datetime | None, place: str) -> None:
    if (starts_at, place) != (session.starts_at, session.place):
        session.starts_at, session.place = starts_at, place
        Session.objects.filter(pk=session.pk).update(
            starts_at=starts_at, place=place, sequence=F("sequence") + 1
        )


def set_parts(sessions: QuerySet[Session], parts: Parts) -> None:
    sessions.update(part_minutes=msgspec.to_builtins(parts), sequence=F("sequence") + 1)


def set_opening(topic: Topic, opens_at: datetime | None) -> None:
    """A new date never closes homework that is open. Only closing it by hand does."""
    was_open = topic.is_open
    if was_open and not (topic.opened_at or topic.opened):
        topic.opened_at = topic.opens_at
    topic.opens_at = opens_at
    topic.opened = topic.opened or (was_open and not topic.is_open)
    topic.save(update_fields=["opens_at", "opened", "opened_at"])


def opening_after_move(session: Session, starts_at: datetime | None) -> datetime | None:
    """Homework that has yet to open keeps its distance from its session, by the workshop's clock."""
    opens_at, zone = session.topic.opens_at, session.workshop.zone
    if opens_at is None or session.starts_at is None or opens_at <= timezone.now():
        return opens_at
    lead = opens_at.astimezone(zone) - session.starts_at.astimezone(zone)
    return starts_at and starts_at.astimezone(zone) + lead


@transaction.atomic
def keep_clock_times(workshop: Workshop, old_zone: ZoneInfo) -> None:
    """After a change of time zone: what was at 14:00 in the old one is at 14:00 in the new."""

    def moved(moment: datetime | None) -> datetime | None:
        return moment and moment.astimezone(old_zone).replace(tzinfo=workshop.zone)

    for session in workshop.sessions.select_related("topic"):
        move_session(session, moved(session.starts_at), session.place)
        set_opening(session.topic, moved(session.topic.opens_at))
