"""Who is in which battle. A hero fights in one at a time."""

from collections.abc import Collection, Sequence
from datetime import timedelta

from django.utils import timezone

from battles import rules
from battles.models import Battle, BattleHero
from battles.play import channels
from battles.play.presence import mark_present, unmark_present
from battles.wording.sentences import listed
from characters.models import Character
from tabletop.engine import IllegalMove
from tabletop.models.log import Game
from workshops.locks import lock_workshop
from workshops.models import MembershipQuerySet

JUST_NOW = timedelta(seconds=30)


class AlreadyFighting(IllegalMove):
    def __init__(self, places: Sequence[BattleHero], wanted: int) -> None:
        self.battle = min((place.battle for place in places), key=lambda battle: battle.pk)
        # These very heroes have only just been sent into it.
        self.is_repeat = len(places) == wanted and timezone.now() - self.battle.started_at < JUST_NOW
        names = [place.membership.name for place in places if place.battle == self.battle]
        who = listed(names) if len(names) <= 4 else f"{len(names)} of these heroes"
        verb = "is" if len(names) == 1 else "are"
        super().__init__(
            f"{who} {verb} still in “{self.battle}”. Close that battle, or withdraw them from it."
        )


def free_to_fight(members: MembershipQuerySet) -> MembershipQuerySet:
    """Those who have a hero, and are in no battle."""
    fighting = BattleHero.objects.fighting().values("membership")
    return members.filter(character__isnull=False).exclude(pk__in=fighting)


def check_free(workshop_id: int, membership_ids: Collection[int]) -> None:
    """Raises AlreadyFighting. Otherwise no other battle can take them until the transaction ends."""
    lock_workshop(workshop_id)
    places = BattleHero.objects.fighting().filter(membership__in=membership_ids)
    if busy := list(places.select_related("battle", "membership")):
        raise AlreadyFighting(busy, len(membership_ids))


def enlist(battle: Battle, state: rules.BattleState) -> None:
    """Bring the battle's list of heroes into line with its state, unless that puts one in two battles."""
    wanted = {fighter.ref: fighter.withdrawn for fighter in state.fighters if fighter.hero and fighter.ref}
    known = dict(battle.heroes.values_list("membership", "withdrawn"))
    if wanted == known:
        return
    if entering := [pk for pk, withdrawn in wanted.items() if not withdrawn and known.get(pk, True)]:
        check_free(battle.workshop_id, entering)
        end_practices(entering)
    if gone := known.keys() - wanted.keys():
        unmark_present(battle, gone)
        battle.heroes.filter(membership__in=gone).delete()
        release(gone)
    BattleHero.objects.bulk_create(
        [BattleHero(battle=battle, membership_id=pk, withdrawn=away) for pk, away in wanted.items()],
        update_conflicts=True,
        unique_fields=["battle", "membership"],
        update_fields=["withdrawn"],
    )
    mark_present(battle, entering)
    Character.objects.filter(membership__in=entering).update(has_fought=True)
    channels.WAITING_ROOM.publish(battle.workshop_id)


def release(membership_ids: set[int]) -> None:
    """Those whose only battle was taken back may change class again."""
    unfought = Character.objects.filter(membership__in=membership_ids, membership__battle_places=None)
    unfought.update(has_fought=False)


def end_practices(membership_ids: Collection[int]) -> None:
    """Their screens reload, which brings anyone who is wanted in a real battle to it."""
    practices = list(Battle.objects.filter(practice_of__in=membership_ids))
    games = Game.objects.filter(pk__in=[practice.game_id for practice in practices])
    # Locked first, or a dummy could add a step between the deleting of the steps and of their game.
    list(games.select_for_update().order_by("pk"))
    games.delete()
    for practice in practices:
        channels.publish(practice)
