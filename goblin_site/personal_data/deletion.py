"""Deleting an account. Battles and card games stay readable for the others who were in them."""

from dataclasses import dataclass
from functools import partial

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Q

from accounts.models import User
from battles.models import Battle
from battles.play.record import redraw
from characters.art import forget_character
from crystals.erasure import forget_work
from discussions.answering import pass_on_answered
from goblin_site.personal_data.holdings import holdings_of
from goblin_site.personal_data.reach import places_of
from workshops import members
from workshops.locks import lock_workshop
from workshops.models import Membership, Workshop


@dataclass(frozen=True)
class Duties:
    """What must be handed over before an account can go."""

    is_last_admin: bool
    workshops: list[Workshop]

    def __bool__(self) -> bool:
        return self.is_last_admin or bool(self.workshops)


def duties_of(user: User) -> Duties:
    other_admins = User.objects.filter(is_staff=True, is_active=True).exclude(pk=user.pk)
    return Duties(user.is_staff and not other_admins.exists(), members.sole_facilitator_of(user))


@transaction.atomic
def delete_account(user: User) -> bool:
    """False, with nothing changed, while the person has duties."""
    # Two admins or facilitators who leave at once must not each count on the other.
    list(User.objects.select_for_update(no_key=True).filter(Q(is_staff=True) | Q(pk=user.pk)).order_by("pk"))
    places = list(places_of(user).order_by("workshop_id", "pk"))
    for place in places:
        lock_workshop(place.workshop_id)
    if duties_of(user):
        return False
    for place in places:
        erase_place(place)
    _delete_holdings(user)
    # The admin's history keeps the name of each account that was edited.
    account = ContentType.objects.get_for_model(User)
    LogEntry.objects.filter(content_type=account, object_id=str(user.pk)).delete()
    user.delete()
    return True


@transaction.atomic
def erase_place(place: Membership) -> None:
    """Its holder's name, words and files go. The place stays, for the battles that its hero fought."""
    lock_workshop(place.workshop_id)
    forget_work(place)
    forget_character(place)
    _delete_holdings(place)
    pass_on_answered(place, None)
    members.release_place(place)
    # A board names whoever is acting, and is kept until the battle next changes.
    for battle in Battle.objects.running().filter(workshop=place.workshop_id):
        transaction.on_commit(partial(redraw, battle))


@transaction.atomic
def erase_loose_place(place: Membership) -> bool:
    """False, with nothing changed, if an account has taken it."""
    lock_workshop(place.workshop_id)
    if current := Membership.objects.filter(pk=place.pk, user=None).first():
        erase_place(current)
    return current is not None


def _delete_holdings(person: Membership | User) -> None:
    for holding in holdings_of(person):
        if holding.goes_on_deletion:
            holding.rows_of(person).delete()
