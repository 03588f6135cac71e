from django import template
from django.db.models import Exists, OuterRef, QuerySet

from runner.records import recorded_sessions
from workshops.models import Attendance, Membership, Session

register = template.Library()


@register.simple_tag
def records_for(member: Membership) -> QuerySet[Session]:
    """Each says if the member `missed` it. Nobody has missed one at which no attendance was taken."""
    present = Attendance.objects.filter(session=OuterRef("pk"))
    missed = Exists(present) & ~Exists(present.filter(membership=member))
    return recorded_sessions(member.workshop_id).annotate(missed=missed)
