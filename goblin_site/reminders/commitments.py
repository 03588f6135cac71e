"""Giving people their closing commitment back, a month after the workshop's end."""

from datetime import datetime, timedelta

from django.db.models import Max

from discussions.models import Answer
from workshops.models import Membership, Workshop

WAIT = timedelta(days=30)


def is_due(workshop: Workshop, since: datetime, now: datetime) -> bool:
    """Whether the month ended in this while. It is counted from the last session, held or planned."""
    if not workshop.returns_commitments:
        return False
    last = workshop.sessions.aggregate(planned=Max("starts_at"), held=Max("run__moved_at"))
    end = max(filter(None, last.values()), default=None)
    return end is not None and since < end + WAIT <= now


def returned_to(member: Membership, since: datetime, now: datetime) -> list[Answer]:
    if not is_due(member.workshop, since, now):
        return []
    return list(member.answers.filter(asking__commitment=True))
