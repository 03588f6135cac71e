"""Whose hero may be seen or changed by whom."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from workshops.access import member
from workshops.models import Membership


def player(
    request: HttpRequest, workshop_id: int, membership_id: int | None
) -> tuple[Membership, Membership]:
    """The asker, and the player asked about: the asker, or for a facilitator anyone in the workshop."""
    me = member(request, workshop_id)
    if membership_id in (None, me.pk):
        return me, me
    if not me.is_facilitator:
        raise PermissionDenied("A hero's progress is private to its player and the facilitators.")
    return me, get_object_or_404(me.workshop.memberships.active(), pk=membership_id)
