"""When a workshop's sessions are."""

from datetime import datetime, timedelta

from django.db import models, transaction

from workshops.models import Workshop
from workshops.timetable import move_session, set_opening


class Spacing(models.TextChoices):
    WEEKLY = "weekly", "One a week"
    FORTNIGHTLY = "fortnightly", "One every two weeks"
    DAILY = "daily", "One a day"
    SAME_DAY = "same-day", "All in one day, 15 minutes apart"


_DAYS_APART = {Spacing.WEEKLY: 7, Spacing.FORTNIGHTLY: 14, Spacing.DAILY: 1}
BREAK_MINUTES = 15


def schedule_weekly(workshop: Workshop, first: datetime, place: str = "") -> None:
    schedule_evenly(workshop, first, Spacing.WEEKLY, place)


@transaction.atomic
def schedule_evenly(workshop: Workshop, first: datetime, spacing: Spacing, place: str = "") -> None:
    """Days apart are by the local clock. Each topic opens as its session begins."""
    starts_at = first.astimezone(workshop.zone)
    for session in workshop.sessions.select_related("topic"):
        move_session(session, starts_at, place or session.place)
        set_opening(session.topic, starts_at)
        if spacing == Spacing.SAME_DAY:
            starts_at += timedelta(minutes=session.minutes + BREAK_MINUTES)
        else:
            starts_at += timedelta(days=_DAYS_APART[spacing])
