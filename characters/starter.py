"""Add the starter classes and skills that a site lacks. A row that is there is never touched."""

from typing import Any

import msgspec
from django.db import transaction

from characters.content import starter_classes
from characters.models import CharacterClass, Skill
from characters.rules.abilities import Ability


@transaction.atomic
def install() -> None:
    present = set(CharacterClass.objects.values_list("key", flat=True))
    for starter in starter_classes():
        if starter.key not in present:
            CharacterClass.objects.create(
                key=starter.key,
                name=starter.name,
                emblem=starter.emblem,
                style=starter.style,
                blurb=starter.blurb,
                **msgspec.structs.asdict(starter.ratings),
                **install_skills(starter.skills),
            )


def install_skills(skills: dict[str, Ability]) -> dict[str, Any]:
    """Add those that are missing, and return them all as the skill fields of a class or foe."""
    return {
        f"{ability.slot}_skill": Skill.objects.get_or_create(key=key, defaults=Skill.columns_of(ability))[0]
        for key, ability in skills.items()
    }
