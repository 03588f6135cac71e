"""When a workshop's sessions are."""

from datetime import datetime, timedelta

from django.db import transaction

from workshops.models import Workshop


@transaction.atomic
def schedule_weekly(workshop: Workshop, first: datetime, place: str = "") -> None:
    """A session a week, at the same time by the local clock. Each topic opens as its session begins."""
    local = first.astimezone(workshop.zone)
    for week, session in enumerate(workshop.sessions.select_related("topic")):
        session.starts_at = session.topic.opens_at = local + timedelta(weeks=week)
        session.place = place or session.place
        session.save(update_fields=["starts_at", "place"])
        session.topic.save(update_fields=["opens_at"])
