"""Add the starter foes that a site lacks. A row that is there is never touched."""

import msgspec
from django.db import transaction

from battles.content.foes import starter_foes
from battles.models import Foe
from characters.starter import install_skills


@transaction.atomic
def install() -> None:
    present = set(Foe.objects.values_list("key", flat=True))
    for starter in starter_foes():
        if starter.key not in present:
            Foe.objects.create(
                key=starter.key,
                name=starter.name,
                emblem=starter.emblem,
                rank=starter.rank,
                blurb=starter.blurb,
                health=starter.health,
                **msgspec.structs.asdict(starter.ratings),
                **install_skills(starter.skills),
            )
