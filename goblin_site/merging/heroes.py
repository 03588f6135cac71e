"""One hero stays, and is given the other's part in past battles."""

from django.db.models import F

from battles.models import Battle, BattleHero
from battles.play.enlisting import end_practices
from battles.rules import ENGINE
from characters.art import set_portrait
from characters.models import Character
from tabletop.models.log import Step
from workshops.models import Membership


def combine_heroes(kept: Membership, other: Membership) -> None:
    end_practices([other.pk])
    going = Character.objects.filter(membership=other).first()
    if going is None:
        return
    for part in other.battle_places.select_related("battle"):
        twin = kept.battle_places.filter(battle=part.battle).first()
        _hand_over(part.battle, other, None if twin else kept, going.character_class.art_url)
        if twin:
            _combine_parts(twin, part)
    staying = Character.objects.get(membership=kept)
    staying.has_fought |= going.has_fought
    if staying.portrait:
        set_portrait(other, None)
    else:
        staying.portrait = going.portrait
        staying.portrait_hidden |= going.portrait_hidden
    staying.save()
    going.delete()


def _combine_parts(staying: BattleHero, going: BattleHero) -> None:
    going.delete()
    staying.withdrawn &= going.withdrawn
    if going.award_id:
        staying.award_id = going.award_id
        staying.level_before, staying.unlocks = going.level_before, going.unlocks
    staying.save()


def _hand_over(battle: Battle, player: Membership, heir: Membership | None, art: str) -> None:
    """A closed battle's steps say whose each hero was. Only that changes, and nothing that happened."""
    steps = list(Step.objects.filter(game=battle.game_id).only("state"))
    for step in steps:
        state = ENGINE.load_state(step.state)
        for fighter in state.fighters:
            if fighter.hero and fighter.ref == player.pk:
                fighter.ref = heir.pk if heir else None
                if fighter.has_portrait:
                    fighter.art, fighter.has_portrait = art, False
        step.state = ENGINE.dump_state(state)
    Step.objects.bulk_update(steps, ["state"], batch_size=50)
    Battle.objects.filter(pk=battle.pk).update(revision=F("revision") + 1)
