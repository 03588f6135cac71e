"""When a workshop's sessions are."""

from datetime import datetime, timedelta

from django.db import transaction

from workshops.models import Workshop
from workshops.timetable import move_session, set_opening


@transaction.atomic
def schedule_weekly(workshop: Workshop, first: datetime, place: str = "") -> None:
    """A session a week, at the same time by the local clock. Each topic opens as its session begins."""
    local = first.astimezone(workshop.zone)
    for week, session in enumerate(workshop.sessions.select_related("topic")):
        starts_at = local + timedelta(weeks=week)
        move_session(session, starts_at, place or session.place)
        set_opening(session.topic, starts_at)
