"""A place and a hero in one step, for someone whom the facilitator plays for."""

from django.db import transaction
from django.db.models import Count, Q

from characters.choosing import choose_class
from characters.heroes import has_hero
from characters.models import Character, CharacterClass
from workshops.locks import lock_workshop
from workshops.members import add_place
from workshops.models import Membership, Workshop
from workshops.refusals import Refused


@transaction.atomic
def add_walk_in(workshop: Workshop, name: str, character_class: CharacterClass | None = None) -> Character:
    """Someone with no preference gets a class that fewest of the others have."""
    lock_workshop(workshop.pk)
    place = _listed_as(workshop, name) or add_place(workshop, name)
    return choose_class(place, character_class or _rarest_class(workshop), by_facilitator=True)


def are_most_walk_ins(workshop: Workshop) -> bool:
    """A room that works on paper goes on doing so when one or two people take up a phone."""
    # An invited person who never came has neither an account nor a hero, and counts on neither side.
    count = workshop.memberships.participants().aggregate(
        phones=Count("user"), walk_ins=Count("character", filter=Q(user=None))
    )
    return count["walk_ins"] > count["phones"]


def _listed_as(workshop: Workshop, name: str) -> Membership | None:
    """The one place of that name that nobody has claimed, such as a roster leaves."""
    namesakes = list(workshop.memberships.participants().filter(user=None, name__iexact=name))
    if len(namesakes) != 1:
        return None
    if has_hero(place := namesakes[0]):
        raise Refused(f"{place.name} is on the list, and has a hero. Add an initial if this is someone else.")
    return place


def _rarest_class(workshop: Workshop) -> CharacterClass:
    players = Count("characters", filter=Q(characters__membership__in=workshop.memberships.participants()))
    if rarest := CharacterClass.objects.offered().alias(players=players).order_by("players", "name").first():
        return rarest
    raise Refused("No class is on offer. An admin can add one.")
