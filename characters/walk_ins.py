"""A place and a hero in one step, for someone whom the facilitator plays for."""

from django.db import transaction
from django.db.models import Count, Q

from characters.choosing import choose_class
from characters.models import Character, CharacterClass
from workshops.members import add_place
from workshops.models import Workshop
from workshops.refusals import Refused


@transaction.atomic
def add_walk_in(workshop: Workshop, name: str, character_class: CharacterClass | None = None) -> Character:
    """Someone with no preference gets a class that fewest of the others have."""
    place = add_place(workshop, name)
    return choose_class(place, character_class or _rarest_class(workshop), by_facilitator=True)


def _rarest_class(workshop: Workshop) -> CharacterClass:
    players = Count("characters", filter=Q(characters__membership__in=workshop.memberships.participants()))
    if rarest := CharacterClass.objects.offered().alias(players=players).order_by("players", "name").first():
        return rarest
    raise Refused("No class is on offer. An admin can add one.")
