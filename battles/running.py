"""Moving a session along."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from battles.agenda import Place, within
from battles.campaigns.editing import lock
from battles.models import Scene, SessionRun
from workshops.models import Attendance, Session, Workshop

# A session that begins this late still has to leave the room on time, so its clock runs from the timetable.
LATE_START = timedelta(minutes=30)


@transaction.atomic
def go_to(session: Session, place: Place) -> SessionRun:
    """Show this page of this scene, and start the clock if the session is not under way."""
    lock(session.workshop_id)
    now = timezone.now()
    run = SessionRun.objects.filter(session=session).first() or SessionRun(session=session)
    if run.pk is None or not run.is_under_way:
        is_late = session.starts_at and timedelta(0) <= now - session.starts_at <= LATE_START
        run.started_at = session.starts_at if session.starts_at and is_late else now
    run.scene, run.page = within(session.topic, place)
    run.moved_at, run.finished_at = now, None
    run.save()
    return run


def make_way_for_battle(workshop: Workshop, session: Session | None) -> None:
    """A battle has begun, so no slide may cover it."""
    if session:
        go_to(session, Place(Scene.BATTLE))
    else:
        SessionRun.objects.under_way().filter(session__workshop=workshop).update(scene=Scene.BATTLE, page=1)


@transaction.atomic
def take_attendance(session: Session, present: Collection[int], newest_listed: int) -> None:
    """Record who is here. Anyone who joined after the list was drawn has just scanned the code, so is too."""
    lock(session.workshop_id)
    participants = session.workshop.memberships.participants()
    here = [pk for pk in participants.values_list("pk", flat=True) if pk in present or pk > newest_listed]
    session.attendances.filter(membership__in=participants).exclude(membership__in=here).delete()
    Attendance.objects.bulk_create(
        (Attendance(session=session, membership_id=pk) for pk in here), ignore_conflicts=True
    )


def restart_clock(session: Session) -> None:
    SessionRun.objects.under_way().filter(session=session).update(started_at=timezone.now())


def finish(session: Session) -> None:
    SessionRun.objects.filter(session=session, finished_at=None).update(finished_at=timezone.now())
