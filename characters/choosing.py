"""Choosing a hero's class, name and portrait, and changing them."""

from django.db import transaction

from characters.art import set_portrait
from characters.hero_names import suggest_name
from characters.models import Character, CharacterClass
from crystals.ledger import lock
from workshops.models import Membership


class ClassIsSettled(Exception):
    """The hero has fought, so only a facilitator can change its class."""


@transaction.atomic
def choose_class(
    membership: Membership, character_class: CharacterClass, *, by_facilitator: bool = False
) -> Character:
    """Make the member's hero, or move it to another class. Its name, portrait and crystals stay."""
    lock(membership)
    starting = Character.starting_columns(character_class.ratings)
    character = Character.objects.filter(membership=membership).first()
    if character is None:
        party = Character.objects.filter(membership__workshop=membership.workshop_id)
        name = suggest_name(membership.name, party.values_list("name", flat=True))
        return Character.objects.create(
            membership=membership, character_class=character_class, name=name, **starting
        )
    if character.character_class_id != character_class.pk:
        if character.has_fought and not by_facilitator:
            raise ClassIsSettled
        Character.objects.filter(pk=character.pk).update(character_class=character_class, **starting)
        character.refresh_from_db()
    return character


def apply_starting_ratings(character_class: CharacterClass) -> int:
    """Give the class's present ratings to its existing characters, and count those that changed."""
    starting = Character.starting_columns(character_class.ratings)
    return character_class.characters.exclude(**starting).update(**starting)


@transaction.atomic
def restyle(character: Character, name: str, portrait: bytes | None, remove_portrait: bool = False) -> None:
    if portrait or remove_portrait:
        set_portrait(character.membership, portrait)
    Character.objects.filter(pk=character.pk).update(name=name)


def set_portrait_hidden(character: Character, hidden: bool) -> None:
    character.portrait_hidden = hidden
    character.save(update_fields=["portrait_hidden"])
