"""Which sessions' records participants may read. Until a session has been held, its story is a secret."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from runner.models import SessionRun
from workshops.models import Attendance, Session


def recorded_sessions(workshop_id: int) -> QuerySet[Session]:
    """Those that were run to their discussion, and those that people came to and whose time is over."""
    is_over = Q(starts_at__lt=timezone.now() - timedelta(minutes=Session.MINUTES))
    attended = Exists(Attendance.objects.filter(session=OuterRef("pk")))
    held = Q(run__in=SessionRun.objects.held()) | (is_over & attended)
    return Session.objects.filter(held, workshop=workshop_id).select_related("topic")
