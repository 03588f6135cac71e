"""Giving each person on a roster a place and an invitation."""

import re

from django.db import transaction

from accounts.models import NAME_LENGTH
from workshops.locks import lock_workshop
from workshops.members import check_room
from workshops.models import Invitation, Membership, Workshop
from workshops.rosters.roster import Person


def known_addresses(workshop: Workshop) -> dict[str, str]:
    """Why each address that the workshop knows would not be added. Other workshops are never consulted."""
    known = {}
    places = workshop.memberships.values_list(
        "user__email", "invitation__email", "other_addresses__email", "removed_at"
    )
    for own, invited, other, removed_at in sorted(places, key=lambda place: place[3] is None):
        for address in filter(None, (own, invited, other)):
            known[address] = "Removed earlier" if removed_at else "Already in" if own else "Already invited"
    return known


@transaction.atomic
def import_people(workshop: Workshop, people: list[Person]) -> list[Membership]:
    """The places added. No account is made or linked: each person does that from their invitation."""
    lock_workshop(workshop.pk)
    known = known_addresses(workshop)
    new = [person for person in people if person.email not in known]
    check_room(workshop, len(new))
    places = Membership.objects.bulk_create(
        Membership(workshop=workshop, name=person.name or _stand_in_name(person.email)) for person in new
    )
    Invitation.objects.bulk_create(
        Invitation(membership=place, email=person.email) for place, person in zip(places, new, strict=True)
    )
    return places


def _stand_in_name(email: str) -> str:
    """Until they join and give their own. The whole room sees names, so it is not the address itself."""
    return " ".join(re.findall(r"[a-z']+", email.partition("@")[0])).title()[:NAME_LENGTH] or "Invited person"
