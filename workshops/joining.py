"""Coming into a workshop, by its code or by a personal invitation."""

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.tokens import tidy_code, unused_code
from workshops.doubles import tell_apart
from workshops.locks import lock_workshop
from workshops.members import check_room, is_untouched, places_invited_at
from workshops.models import Membership, Workshop
from workshops.refusals import Refused

ARCHIVED = "This workshop has finished."
USED = "This invitation has been used."
REMOVED = "You were removed from this workshop. Its facilitator can bring you back."


def workshop_with_code(typed: str) -> Workshop | None:
    return Workshop.objects.filter(code=tidy_code(typed)).first()


def replace_code(workshop: Workshop) -> None:
    workshop.code = unused_code(Workshop.objects.all())
    workshop.save(update_fields=["code"])


def place_of(workshop: Workshop, user: User | None) -> Membership | None:
    return workshop.memberships.filter(user=user).first() if user else None


def check_may_join(workshop: Workshop, user: User | None) -> None:
    if (own := place_of(workshop, user)) and own.removed_at:
        raise Refused(REMOVED)
    if workshop.archived:
        raise Refused(ARCHIVED)
    if not workshop.joining_open:
        raise Refused("Joining is closed. Ask the facilitator to open it, or for a personal invitation.")


@transaction.atomic
def join(workshop: Workshop, user: User) -> Membership:
    lock_workshop(workshop.pk)
    if (own := place_of(workshop, user)) and not own.removed_at:
        return own
    check_may_join(workshop, user)
    invited = places_invited_at(workshop, user.email).first()
    if invited and needs_no_confirming(invited, user):
        return seat(invited, user)
    check_room(workshop, 1)
    place = Membership.objects.create(workshop=workshop, user=user, name=user.name)
    asked = user.place_requests.filter(membership__workshop=workshop)
    for refused in asked.filter(declined=True):
        tell_apart(refused.membership, place)
    asked.delete()
    return place


def needs_no_confirming(invited: Membership, user: User) -> bool:
    """Anyone can type an address, so an unconfirmed one takes over only a place with nothing on it."""
    if invited.is_facilitator or invited.requests.filter(user=user, declined=True).exists():
        return False
    return user.email_confirmed or is_untouched(invited)


def check_may_claim(place: Membership, user: User | None) -> None:
    own = place_of(place.workshop, user)
    if place.user_id or place.removed_at:
        raise Refused(USED)
    if place.workshop.archived:
        raise Refused(ARCHIVED)
    if own and own.removed_at:
        raise Refused(REMOVED)
    if own and own.is_facilitator:
        raise Refused(f"This link is for {place.name} to open. You already run this workshop.")


@transaction.atomic
def take_invited_place(place: Membership, user: User) -> Membership | None:
    """None, with nothing changed, for someone who has another place here. Those two have to be merged."""
    lock_workshop(place.workshop_id)
    if own := place_of(place.workshop, user):
        return own if own == place else None
    current = place.workshop.memberships.filter(pk=place.pk).first()
    if current is None:
        raise Refused(USED)
    check_may_claim(current, user)
    return seat(current, user)


def seat(place: Membership, user: User) -> Membership:
    """Give a place with no account to someone with no place. The caller holds the workshop's lock."""
    if is_untouched(place):
        place.joined_at = timezone.now()
    place.user, place.name = user, user.name
    place.save(update_fields=["user", "name", "joined_at"])
    user.place_requests.filter(membership__workshop=place.workshop_id).delete()
    place.requests.update(declined=True)
    return place
