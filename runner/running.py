"""Moving a session along."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max, Q
from django.utils import timezone

from battles.models import Battle
from battles.play.presence import confirm_presence
from battles.play.projectors import put_results_away, refresh
from battles.screens.endings import last_results, shared_result
from discussions import leading
from discussions.changes import RUNNER
from discussions.questions import follow_lines
from runner.agenda import ENDING_OF, ScenePage, within
from runner.models import IDLE, Scene, SessionRun
from workshops.locks import lock_workshop
from workshops.models import Attendance, Membership, Session, Workshop
from workshops.timetable import soonest
from workshops.topics import set_topic_open

# A session that begins this late still has to leave the room on time, so its clock runs from the timetable.
LATE_START = timedelta(minutes=30)


@transaction.atomic
def go_to(session: Session, place: ScenePage, *, resuming: bool = False) -> SessionRun:
    """Show this page of this scene, and start the clock if the session is not under way.

    The discussion's pages are its questions. `resuming` takes it up wherever it was left instead.
    """
    lock_workshop(session.workshop_id)
    now = timezone.now()
    run = SessionRun.objects.filter(session=session).first() or SessionRun(session=session)
    if run.pk is None or not run.is_under_way:
        is_late = session.starts_at and timedelta(0) <= now - session.starts_at <= LATE_START
        run.started_at = session.starts_at if session.starts_at and is_late else now
        if not is_over(session):
            leading.forget_rehearsal(session)
    if place.scene == Scene.DISCUSSION:
        # A program may have set the topic's text and nothing else, which was all that release 1.0 had.
        follow_lines(session.topic)
        leading.begin(session, None if resuming else within(session.topic, place).page)
    elif run.scene == Scene.DISCUSSION:
        leading.leave(session)
    run.scene, run.page = within(session.topic, place)
    run.moved_at, run.finished_at = now, None
    run.save()
    refresh(session.workshop)
    RUNNER.publish(session.pk)
    return run


@transaction.atomic
def leave_discussion(session: Session, place: ScenePage, seen: int) -> None:
    """Raises Stale if the discussion has moved on from the step that the facilitator had seen."""
    lock_workshop(session.workshop_id)
    leading.leave(session, seen)
    go_to(session, place)


def make_way_for_battle(workshop: Workshop, session: Session | None) -> None:
    """A battle has begun, so no slide may cover it."""
    if session:
        go_to(session, ScenePage(Scene.BATTLE))
    else:
        SessionRun.objects.under_way().filter(session__workshop=workshop).update(scene=Scene.BATTLE, page=1)


@transaction.atomic
def take_attendance(
    session: Session, present: Collection[int], newest_listed: int, seen: set[int] | None = None
) -> None:
    """Record who is here. Anyone who joined after the list was drawn has just scanned the code, so is too.

    Given those `seen` ticked when it was drawn, a tick that was left alone yields to what was saved since.
    """
    lock_workshop(session.workshop_id)
    if seen is not None and attendance_taken_at(session):
        recorded = {person.pk for person, is_here in roll(session) if is_here}
        present = (recorded - seen.difference(present)) | (set(present) - seen)
    if not (is_over(session) or SessionRun.objects.under_way().filter(session=session).exists()):
        go_to(session, ScenePage(Scene.ATTENDANCE))
    SessionRun.objects.filter(session=session).update(attendance_taken_at=timezone.now())
    participants = session.workshop.memberships.participants()
    here = [pk for pk in participants.values_list("pk", flat=True) if pk in present or pk > newest_listed]
    session.attendances.filter(membership__in=participants).exclude(membership__in=here).delete()
    Attendance.objects.bulk_create(
        (Attendance(session=session, membership_id=pk) for pk in here), ignore_conflicts=True
    )
    confirm_presence(session)


def attendance_taken_at(session: Session) -> datetime | None:
    return SessionRun.objects.filter(session=session).values_list("attendance_taken_at", flat=True).first()


def roll(session: Session, after: int = 0) -> list[tuple[Membership, bool]]:
    """Participants with an id above `after`, and whether each is here. Nobody is away until marked so."""
    present = set(session.attendances.values_list("membership", flat=True))
    is_record = is_over(session)
    taken_at = attendance_taken_at(session)

    def is_presumed_here(person: Membership) -> bool:
        return not is_record and (person.joined_at > taken_at if taken_at else not present)

    return [
        (person, person.pk in present or is_presumed_here(person))
        for person in session.workshop.memberships.participants().filter(pk__gt=after)
    ]


def is_over(session: Session) -> bool:
    """Its attendance is now a record: correcting that starts nothing, and later joiners were not there."""
    run = SessionRun.objects.held().filter(session=session).first()
    return run is not None and not run.is_under_way and session.attendances.exists()


@transaction.atomic
def open_homework(session: Session) -> None:
    """Phones that show the wrap-up are drawn again, so that they lead to it."""
    lock_workshop(session.workshop_id)
    set_topic_open(session.topic, True)
    refresh(session.workshop)


def restart_clock(session: Session) -> None:
    SessionRun.objects.under_way().filter(session=session).update(started_at=timezone.now())
    RUNNER.publish(session.pk)


@transaction.atomic
def finish(session: Session) -> None:
    lock_workshop(session.workshop_id)
    SessionRun.objects.filter(session=session, finished_at=None).update(finished_at=timezone.now())
    leading.leave(session)
    RUNNER.publish(session.pk)
    put_results_away(session.workshop)
    refresh(session.workshop)


def battles_of(session: Session) -> list[Battle]:
    """Newest first, and without those closed in a rehearsal on another day."""
    return list(session.battles.filter(Q(closed_at=None) | Q(closed_at__gt=timezone.now() - IDLE)))


def ending_for(battles: Sequence[Battle]) -> Scene | None:
    """The one that the parties share. None until every party has a result."""
    results = last_results(battles)
    return ENDING_OF[shared_result(battles)] if results and all(results) else None


def next_session(workshop: Workshop) -> Session | None:
    """The session that is under way, or else the soonest that has been neither held nor left behind."""
    if run := SessionRun.objects.current(workshop):
        return run.session
    held = Q(run__in=SessionRun.objects.held())
    past = Q(starts_at__lt=timezone.now() - IDLE)
    waiting = list(workshop.sessions.select_related("topic").exclude(held | past))
    # With several in a day, one whose time is over gives way as soon as a later one is due.
    latest_due = workshop.sessions.filter(starts_at__lte=timezone.now()).aggregate(at=Max("starts_at"))["at"]
    return soonest(
        each for each in waiting if not (latest_due and each.ends_at and each.ends_at <= latest_due)
    )
