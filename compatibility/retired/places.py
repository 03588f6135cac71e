from django.db import transaction

from accounts.models import User
from workshops.joining import place_of
from workshops.members import is_untouched, release_place
from workshops.models import Membership


@transaction.atomic
def release_places(user: User) -> None:
    for place in user.memberships.all():
        release_place(place)


def would_swap(place: Membership, user: User | None) -> bool:
    """Whether the person has played in a place of their own as well as in this one."""
    own = place_of(place.workshop, user)
    return own is not None and not is_untouched(own) and not is_untouched(place)
