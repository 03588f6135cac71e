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
    """Places that they have asked for, and that nobody has confirmed as theirs yet."""
    asked = Membership.objects.filter(requests__user=user, requests__declined=False)
    return asked.exclude(pk__in=places_of(user)).select_related("workshop")


def _invited_places(user: User) -> QuerySet[Membership]:
    named = Q(invitation__email=user.email) | Q(other_addresses__email=user.email)
    return Membership.objects.filter(named, user=None)
