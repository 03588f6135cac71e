from django import template

from runner.models import SessionRun
from workshops.models import Membership

register = template.Library()


@register.filter
def battle_comes_next(membership: Membership) -> bool:
    """Whether this person's phone belongs on the battle page: in a session, or before any homework."""
    workshop = membership.workshop
    if membership.is_facilitator or workshop.archived:
        return False
    return SessionRun.objects.current(workshop) is not None or not workshop.topics.open().exists()
