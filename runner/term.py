"""How far a workshop has got through its sessions."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef
from django.utils import timezone

from runner.models import SessionRun
from workshops.models import Workshop


@dataclass(frozen=True)
class Term:
    is_beginning: bool
    has_ended: bool


def term_of(workshop: Workshop) -> Term:
    """It is beginning until its second session is over, or its first if it has only two."""
    held = Exists(SessionRun.objects.held().filter(session=OuterRef("pk")))
    sessions = list(workshop.sessions.annotate(is_held=held))
    if all(session.starts_at for session in sessions):
        sessions.sort(key=lambda session: session.starts_at or timezone.now())
    over = [each.is_held or bool(each.ends_at and each.ends_at < timezone.now()) for each in sessions]
    has_ended = workshop.archived or any(over[-1:])
    return Term(not has_ended and sum(over) < (2 if len(over) > 2 else 1), has_ended)
