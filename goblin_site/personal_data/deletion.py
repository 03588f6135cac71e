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
from workshops import members
from workshops.locks import lock_workshop
from workshops.models import Workshop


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
    places = list(user.memberships.select_related("workshop").order_by("workshop_id"))
    for place in places:
        lock_workshop(place.workshop_id)
    if duties_of(user):
        return False
    for place in places:
        forget_work(place)
        forget_character(place)
        # A board names whoever is acting, and is kept until the battle next changes.
        for battle in Battle.objects.running().filter(workshop=place.workshop):
            transaction.on_commit(partial(redraw, battle))
    members.release_places(user)
    # The admin's history keeps the name of each account that was edited.
    account = ContentType.objects.get_for_model(User)
    LogEntry.objects.filter(content_type=account, object_id=str(user.pk)).delete()
    user.delete()
    return True
