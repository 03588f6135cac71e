"""A day of several sessions: which is to come, and moving the rest when the room runs late."""

from datetime import datetime, time, timedelta

from django.db import transaction
from django.utils import timezone

from battles.play.projectors import refresh
from runner.models import SessionRun
from runner.running import next_session
from workshops.locks import lock_workshop
from workshops.models import Session, Workshop
from workshops.refusals import Refused
from workshops.timetable import later_that_day, move_session, opening_after_move, set_opening


def still_to_come_today(workshop: Workshop) -> Session | None:
    """The next session that has not begun. It is None unless today has several."""
    today = datetime.combine(timezone.localdate(timezone=workshop.zone), time(), workshop.zone)
    todays = list(workshop.sessions.filter(starts_at__gte=today, starts_at__lt=today + timedelta(days=1)))
    if len(todays) < 2:
        return None
    run = SessionRun.objects.current(workshop)
    coming = next(iter(later_that_day(run.session)), None) if run else next_session(workshop)
    return coming if coming in todays else None


@transaction.atomic
def move_rest_of_day(session: Session, hour: time) -> Session:
    """Start it at this hour, and move the day's later sessions as far. Returns the day's last session."""
    lock_workshop(session.workshop_id)
    session.refresh_from_db(fields=["starts_at"])
    if session.starts_at is None:
        raise Refused(f"“{session}” has no date. Give it one in the timetable.")
    zone, rest = session.workshop.zone, [session, *later_that_day(session)]
    was = session.starts_at.astimezone(zone)
    delay = datetime.combine(was, hour, zone) - was
    before = session.workshop.sessions.filter(starts_at__lt=was).order_by("starts_at").last()
    if before and before.starts_at and was + delay <= before.starts_at:
        raise Refused(f"“{session}” cannot start at {hour:%H:%M}, because “{before}” comes before it.")
    # Such as 01:15 for 13:15. The day's homework would open, and no later move would close it again.
    if delay < timedelta() and was + delay + timedelta(minutes=session.minutes) <= timezone.now():
        raise Refused(f"“{session}” cannot start at {hour:%H:%M}, because it would be over already.")
    for each in rest:
        starts_at = each.starts_at and each.starts_at + delay
        if starts_at and starts_at.astimezone(zone).date() != was.date():
            raise Refused(f"Starting at {hour:%H:%M} would move “{each}” to another day.")
        set_opening(each.topic, opening_after_move(each, starts_at))
        move_session(each, starts_at, each.place)
    refresh(session.workshop)
    return rest[-1]
