"""Coming into a workshop, by its code or by a personal invitation."""

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.tokens import tidy_code, unused_code
from workshops.locks import lock_workshop
from workshops.members import check_room, is_untouched
from workshops.models import Attendance, Invitation, Membership, Role, Workshop
from workshops.refusals import Refused

ARCHIVED = "This workshop has finished."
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
    invited = workshop.memberships.participants().filter(user=None, invitation__email=user.email).first()
    # Anyone can type an address, so an unconfirmed one takes over only a place with nothing on it.
    if invited and (user.email_confirmed or is_untouched(invited)):
        return seat(invited, user)
    check_room(workshop, 1)
    return Membership.objects.create(workshop=workshop, user=user, name=user.name)


def check_may_claim(place: Membership, user: User | None) -> None:
    own = place_of(place.workshop, user)
    if place.user_id or place.removed_at:
        raise Refused("This invitation has been used.")
    if place.workshop.archived:
        raise Refused(ARCHIVED)
    if own and own.removed_at:
        raise Refused(REMOVED)
    if own and own.is_facilitator:
        raise Refused(f"This link is for {place.name} to open. You already run this workshop.")


def would_swap(place: Membership, user: User | None) -> bool:
    """Whether claiming puts aside a place that the person has already played in."""
    own = place_of(place.workshop, user)
    return own is not None and not is_untouched(own) and not is_untouched(place)


@transaction.atomic
def claim(place: Membership, user: User) -> Membership:
    """Take an invited or walk-in place. Someone who has also joined by code ends up with one place."""
    workshop = place.workshop
    lock_workshop(workshop.pk)
    own = place_of(workshop, user)
    current = workshop.memberships.filter(pk=place.pk).first()
    if own and current in (own, None):
        return own
    if current is None:
        raise Refused("This invitation has been used.")
    check_may_claim(current, user)
    if own is None:
        return seat(current, user)
    if is_untouched(current):
        if current.is_facilitator:
            own.role = Role.FACILITATOR
            own.save(update_fields=["role"])
        # The invitation remembers the roster's address, so that importing again adds nobody.
        Invitation.objects.filter(membership=own).delete()
        Invitation.objects.filter(membership=current).update(membership=own)
        _copy_attendance(current, own)
        current.delete()
        return own
    _copy_attendance(own, current)
    if is_untouched(own):
        own.delete()
    else:
        Invitation.objects.filter(membership=own).delete()
        own.user, own.removed_at = None, timezone.now()
        own.save(update_fields=["user", "removed_at"])
    return seat(current, user)


def seat(place: Membership, user: User) -> Membership:
    if is_untouched(place):
        place.joined_at = timezone.now()
    place.user, place.name = user, user.name
    place.save(update_fields=["user", "name", "joined_at"])
    return place


def _copy_attendance(source: Membership, target: Membership) -> None:
    rows = [Attendance(session_id=row.session_id, membership=target) for row in source.attendances.all()]
    Attendance.objects.bulk_create(rows, ignore_conflicts=True)
