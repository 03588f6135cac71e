"""When a workshop's sessions are."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q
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
    if run := SessionRun.objects.current(workshop):
        return run.session
    held = Q(run__in=SessionRun.objects.held())
    past = Q(starts_at__lt=timezone.now() - IDLE)
    return workshop.sessions.select_related("topic").exclude(held | past).first()
