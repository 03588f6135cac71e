"""Which battles are on."""

from django.db.models import Exists, OuterRef

from battles.models import Battle, BattleHero
from workshops.models import Membership


def running_battles(membership: Membership) -> list[Battle]:
    """The workshop's real battles that are not closed, by party. Each has `is_mine` for this member."""
    mine = BattleHero.objects.filter(battle=OuterRef("pk"), membership=membership, withdrawn=False)
    battles = Battle.objects.running().filter(workshop=membership.workshop_id).select_related("projector")
    return list(battles.annotate(is_mine=Exists(mine)).order_by("projector__party"))
