"""When a workshop's sessions are, and how long."""

from datetime import datetime, timedelta

from django.db import models, transaction

from discussions.fitting import fit_questions
from workshops.models import Session, Workshop
from workshops.session_parts import Parts
from workshops.timetable import move_session, set_opening, set_parts


class Spacing(models.TextChoices):
    WEEKLY = "weekly", "One a week"
    FORTNIGHTLY = "fortnightly", "One every two weeks"
    DAILY = "daily", "One a day"


_DAYS_APART = {Spacing.WEEKLY: 7, Spacing.FORTNIGHTLY: 14, Spacing.DAILY: 1}


def schedule_weekly(workshop: Workshop, first: datetime, place: str = "") -> None:
    schedule_evenly(workshop, first, Spacing.WEEKLY, place)


@transaction.atomic
def schedule_evenly(workshop: Workshop, first: datetime, spacing: Spacing, place: str = "") -> None:
    """Each topic opens as its session begins."""
    sessions = list(workshop.sessions.select_related("topic"))
    starts = spaced_out(first.astimezone(workshop.zone), spacing, len(sessions))
    for session, starts_at in zip(sessions, starts, strict=True):
        move_session(session, starts_at, place or session.place)
        set_opening(session.topic, starts_at)


def spaced_out(first: datetime, spacing: Spacing, count: int) -> list[datetime]:
    """Days apart are by the clock of `first`'s time zone."""
    return [first + timedelta(days=_DAYS_APART[spacing] * number) for number in range(count)]


@transaction.atomic
def change_length(session: Session, parts: Parts) -> None:
    """Its questions follow, so that the right arrow still reaches the last of them in time."""
    if parts != session.parts:
        fit_questions(session.topic, session.parts.discussion, parts.discussion)
        set_parts(Session.objects.filter(pk=session.pk), parts)
