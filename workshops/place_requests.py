"""Someone joins by code with an invited address. They wait until a facilitator confirms them."""

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from workshops.joining import check_may_join, needs_no_confirming, place_of, seat
from workshops.locks import lock_workshop
from workshops.members import places_invited_at
from workshops.models import PlaceRequest, Workshop
from workshops.refusals import Refused


@transaction.atomic
def ask_for_place(workshop: Workshop, user: User) -> PlaceRequest | None:
    """None if there is nothing to wait for, so that they can simply join."""
    lock_workshop(workshop.pk)
    invited = places_invited_at(workshop, user.email).first()
    if invited is None or place_of(workshop, user) or needs_no_confirming(invited, user):
        return None
    check_may_join(workshop, user)
    return PlaceRequest.objects.get_or_create(membership=invited, user=user)[0]


def request_of(user: User | None, workshop_id: int) -> PlaceRequest | None:
    asked = PlaceRequest.objects.filter(user=user, membership__workshop__pk=workshop_id)
    return asked.select_related("membership__workshop").last()


def open_requests(workshop: Workshop) -> QuerySet[PlaceRequest]:
    asked = PlaceRequest.objects.filter(membership__workshop=workshop, declined=False)
    return asked.select_related("membership", "user")


@transaction.atomic
def answer(workshop: Workshop, request_id: int, is_theirs: bool) -> PlaceRequest | None:
    """None if it has been answered already, as it has at the second of two taps."""
    lock_workshop(workshop.pk)
    asked = open_requests(workshop).filter(pk=request_id).first()
    if asked is None:
        return None
    if not is_theirs:
        asked.declined = True
        asked.save(update_fields=["declined"])
    elif place_of(workshop, asked.user):
        raise Refused(f"{asked.user.name} has another place by now. Merge the two under People.")
    else:
        seat(asked.membership, asked.user)
    return asked
