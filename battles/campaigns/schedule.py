"""When a workshop's sessions are."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from battles.models import SessionRun
from battles.models.runs import IDLE
from workshops.models import Session, Workshop


@transaction.atomic
def schedule_weekly(workshop: Workshop, first: datetime, place: str = "") -> None:
    """A session a week, at the same time by the local clock. Each topic opens as its session begins."""
    local = first.astimezone(workshop.zone)
    for week, session in enumerate(workshop.sessions.select_related("topic")):
        session.starts_at = session.topic.opens_at = local + timedelta(weeks=week)
        session.place = place or session.place
        session.save(update_fields=["starts_at", "place"])
        session.topic.save(update_fields=["opens_at"])


def next_session(workshop: Workshop) -> Session | None:
    """The session that is under way, or else the first that has been neither held nor left behind."""
    sessions = workshop.sessions.select_related("topic")
    if run := SessionRun.objects.under_way().filter(session__workshop=workshop).first():
        return sessions.filter(pk=run.session_id).first()
    return sessions.filter(run__finished_at=None).exclude(starts_at__lt=timezone.now() - IDLE).first()
