"""Who is asking. A workshop's views wear `@login_required`, then call one of these."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.utils import timezone

from queries.prepared import Prepared
from workshops.models import Membership

_PLACES = Membership.objects.active().select_related("workshop", "user").order_by()
_PLACE = Prepared(lambda workshop, user: _PLACES.filter(workshop=workshop, user=user))


def member(request: HttpRequest, workshop_id: int, *, even_if_archived: bool = False) -> Membership:
    """The asker's place in the workshop. Outsiders, admins among them, are not told that it exists."""
    membership = _PLACE.first(workshop_id, request.user.pk) if request.user.is_authenticated else None
    if membership is None:
        raise Http404
    request.membership = membership  # type: ignore[attr-defined]
    timezone.activate(membership.workshop.zone)
    if membership.workshop.archived and request.method not in ("GET", "HEAD") and not even_if_archived:
        raise PermissionDenied("This workshop is archived, so nothing in it can be changed.")
    return membership


def facilitator(request: HttpRequest, workshop_id: int, *, even_if_archived: bool = False) -> Membership:
    membership = member(request, workshop_id, even_if_archived=even_if_archived)
    if not membership.is_facilitator:
        raise PermissionDenied("Only this workshop's facilitators can do that.")
    return membership
