"""Which sessions' records participants may read. Until a session has been held, its story is a secret."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from runner.models import SessionRun
from workshops.models import Attendance, Session


def recorded_sessions(workshop_id: int) -> QuerySet[Session]:
    """Those that were run to their discussion, and those that people came to and whose time is over."""
    sessions = Session.objects.filter(workshop=workshop_id)
    is_over = Q(pk__in=[each.pk for each in sessions if each.ends_at and each.ends_at < timezone.now()])
    attended = Exists(Attendance.objects.filter(session=OuterRef("pk")))
    held = Q(run__in=SessionRun.objects.held()) | (is_over & attended)
    return sessions.filter(held).select_related("topic")
