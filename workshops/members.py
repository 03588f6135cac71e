"""Who holds a place in a workshop, and in which role."""

from django.db import transaction
from django.db.models import F, ForeignObjectRel, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.tokens import new_token
from workshops.invitations import withdraw_letter
from workshops.locks import lock_workshop
from workshops.models import FORMER_MEMBER, Invitation, Membership, Pass, Role, Workshop
from workshops.refusals import Refused

MAX_PLACES = 6000


def check_room(workshop: Workshop, newcomers: int) -> None:
    if workshop.memberships.active().count() + newcomers > MAX_PLACES:
        raise Refused(f"A workshop holds {MAX_PLACES:,} people at most.")


def is_untouched(place: Membership) -> bool:
    """True while no other app has anything on this place: no hero, crystal or work."""
    return not any(
        link.field.model._base_manager.filter(**{link.field.name: place}).exists()
        for link in Membership._meta.get_fields(include_hidden=True)
        if isinstance(link, ForeignObjectRel) and link.field.model._meta.app_label != place._meta.app_label
    )


def places_invited_at(workshop: Workshop, email: str) -> QuerySet[Membership]:
    """Those that are waiting for whoever has this address."""
    named = Q(invitation__email=email) | Q(other_addresses__email=email)
    return workshop.memberships.active().filter(named, user=None)


@transaction.atomic
def add_place(workshop: Workshop, name: str, email: str = "", role: str = Role.PARTICIPANT) -> Membership:
    """A place with no account yet. Asking again gives the same one, so a double click adds nobody."""
    lock_workshop(workshop.pk)
    held = Q(user__email=email) | Q(user__isnull=False, other_addresses__email=email)
    if email and (holder := workshop.memberships.filter(held).first()):
        if holder.removed_at:
            raise Refused(
                f"{holder.name} was removed from this workshop. Bring them back on the People page."
            )
        raise Refused(f"{email} is already in this workshop.")
    waiting = places_invited_at(workshop, email)
    if place := (waiting if email else waiting.filter(name=name)).first():
        if not email and not is_untouched(place):
            raise Refused(f"There is already a walk-in called {name}. Add an initial to tell them apart.")
        if place.role != role:
            raise Refused(f"{place.name} is already invited as a {place.role}.")
        return place
    check_room(workshop, 1)
    place = Membership.objects.create(workshop=workshop, name=name, role=role)
    Invitation.objects.create(membership=place, email=email)
    return place


@transaction.atomic
def make_facilitator(workshop: Workshop, user: User) -> None:
    lock_workshop(workshop.pk)
    changes = {"role": Role.FACILITATOR, "removed_at": None, "name": user.name}
    Membership.objects.update_or_create(workshop=workshop, user=user, defaults=changes)


@transaction.atomic
def set_role(place: Membership, role: str) -> None:
    lock_workshop(place.workshop_id)
    place.refresh_from_db()
    if place.user is None:
        raise Refused(f"{place.name} needs an account first, and can make one from their invitation.")
    if role != Role.FACILITATOR:
        _step_down(place)
    place.role = role
    place.save(update_fields=["role"])


@transaction.atomic
def remove_member(place: Membership) -> None:
    """Their work and crystals are kept, and come back if they do."""
    lock_workshop(place.workshop_id)
    place.refresh_from_db()
    if place.removed_at is None:
        _step_down(place)
        place.removed_at = timezone.now()
        place.save(update_fields=["removed_at"])
        Pass.objects.filter(membership=place).delete()
        place.requests.update(declined=True)


@transaction.atomic
def restore_member(place: Membership) -> None:
    lock_workshop(place.workshop_id)
    check_room(place.workshop, 1)
    place.removed_at = None
    place.save(update_fields=["removed_at"])


def _step_down(place: Membership) -> None:
    """A facilitator who goes must keep no way back in through the links that they have seen."""
    if not place.is_facilitator or place.user_id is None or place.removed_at:
        return
    if not _account_holding_facilitators(place.workshop).exclude(pk=place.pk).exists():
        raise Refused("A workshop needs a facilitator. Make someone else one first.")
    _void_links_seen_by(place)


def _void_links_seen_by(facilitator: Membership) -> None:
    Workshop.objects.filter(pk=facilitator.workshop_id).update(
        link_edition=F("link_edition") + 1, links_voided_at=timezone.now()
    )
    Pass.objects.filter(issued_by=facilitator).delete()
    unused = list(Invitation.objects.filter(membership__workshop=facilitator.workshop, membership__user=None))
    for invitation in unused:
        invitation.token = new_token()
    Invitation.objects.bulk_update(unused, ["token"], batch_size=200)
    # They could have had a facilitator's invitation mailed to an address of their own.
    for invitation in Invitation.objects.filter(
        membership__in=facilitator.workshop.memberships.filter(user=None, role=Role.FACILITATOR)
    ):
        invitation.mail_token, invitation.mailed_at = new_token(), None
        invitation.save(update_fields=["mail_token", "mailed_at"])
        withdraw_letter(invitation)


def mark_links_handed_out(workshop: Workshop) -> None:
    Workshop.objects.filter(pk=workshop.pk).update(links_voided_at=None)


def _account_holding_facilitators(workshop: Workshop) -> QuerySet[Membership]:
    return workshop.memberships.facilitators().filter(user__is_active=True)


def sole_facilitator_of(user: User) -> list[Workshop]:
    """The running workshops that would have nobody in charge without this person."""
    places = user.memberships.facilitators().filter(workshop__archived=False).select_related("workshop")
    return [
        place.workshop
        for place in places
        if not _account_holding_facilitators(place.workshop).exclude(pk=place.pk).exists()
    ]


@transaction.atomic
def release_place(place: Membership) -> None:
    """The place stays, for the battle logs, but names nobody and can never be given out again."""
    if place.is_facilitator and place.user_id and not place.removed_at:
        _void_links_seen_by(place)
    Invitation.objects.filter(membership=place).delete()
    Pass.objects.filter(membership=place).delete()
    place.name, place.user, place.erased = FORMER_MEMBER, None, True
    place.removed_at = place.removed_at or timezone.now()
    place.save(update_fields=["name", "user", "erased", "removed_at"])


def rename(place: Membership, name: str) -> None:
    place.name = name
    place.save(update_fields=["name"])
