"""Which places count as a person's."""

from django.db.models import Q, QuerySet

from accounts.models import User
from workshops.models import Membership


def places_of(user: User) -> QuerySet[Membership]:
    """Those that they hold, and any set aside for their address once it is known to be theirs."""
    theirs = Q(user=user)
    if user.email_confirmed:
        theirs |= Q(pk__in=_invited_places(user))
    return Membership.objects.filter(theirs).select_related("workshop")


def places_out_of_reach(user: User) -> QuerySet[Membership]:
    """Those set aside for an address that nobody has confirmed as theirs, in workshops that they know of."""
    known = Q(requests__user=user, requests__declined=False) | Q(workshop__memberships__user=user)
    invited = _invited_places(user).filter(known).exclude(pk__in=places_of(user))
    return invited.select_related("workshop").distinct()


def _invited_places(user: User) -> QuerySet[Membership]:
    named = Q(invitation__email=user.email) | Q(other_addresses__email=user.email)
    return Membership.objects.filter(named, user=None)
