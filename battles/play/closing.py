"""Closing a battle, which is the only thing that pays for it."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from battles.models import Battle, BattleHero
from battles.play import projectors
from battles.play.log import entries
from battles.play.presence import unmark_present
from battles.play.record import Seen, changing
from battles.rules import ENGINE, Result
from characters.heroes import as_ratings, heroes_of
from characters.milestones import unlocks_between
from crystals.amounts import Amounts
from crystals.ledger import pay
from crystals.models import AwardKind
from tabletop import steps
from tabletop.engine import IllegalMove
from workshops.models import Membership

WIN = Amounts(attack=1, defense=1, magic=1, speed=1, unassigned=1)
MAX_PAY = 20


@dataclass(frozen=True)
class Purse:
    """What closing pays unless the facilitator changes it."""

    amounts: Amounts
    # Membership ids: those to pay, and those who have won this encounter before.
    paid: frozenset[int]
    repeating: frozenset[int]
    # Those who cannot be paid, because they have been removed from the workshop.
    removed: frozenset[int] = frozenset()
    # Nor can those who have gone over to another party, since they win or lose with that one.
    moved: frozenset[int] = frozenset()


def default_purse(battle: Battle) -> Purse:
    listed = battle.heroes.values_list("membership", flat=True)
    removed = frozenset(listed.exclude(membership__removed_at=None))
    moved = _moved_on(battle)
    everyone = frozenset(listed) - removed - moved - _never_fought(battle)
    if battle.result != Result.WON:
        return Purse(Amounts(), everyone, frozenset(), removed, moved)
    repeating: frozenset[int] = frozenset()
    if battle.encounter_id:
        wins = Battle.objects.filter(encounter=battle.encounter_id, result=Result.WON).exclude(closed_at=None)
        winners = BattleHero.objects.filter(battle__in=wins).exclude(withdrawn=True, award=None)
        repeating = everyone.intersection(winners.values_list("membership", flat=True))
    if repeating and repeating == everyone:
        return Purse(Amounts(), everyone, repeating, removed, moved)
    return Purse(WIN, everyone - repeating, repeating, removed, moved)


def _moved_on(battle: Battle) -> frozenset[int]:
    """The membership ids of those who left it for a battle that was on at the same time, closed or not."""
    elsewhere = BattleHero.objects.filter(
        Q(battle__closed_at=None) | Q(battle__closed_at__gt=battle.started_at),
        # Of two parties that someone has left, they belong to the one that they joined later.
        Q(withdrawn=False) | Q(pk__gt=OuterRef("pk")),
        membership=OuterRef("membership"),
    ).exclude(battle=battle)
    left = battle.heroes.filter(Exists(elsewhere), withdrawn=True)
    return frozenset(left.values_list("membership", flat=True))


def _never_fought(battle: Battle) -> set[int]:
    """The membership ids of heroes who were withdrawn before they had attacked or used a skill."""
    if not battle.heroes.filter(withdrawn=True).exists():
        return set()
    acted = {entry.exchange.actor.id for entry in entries(battle) if entry.exchange and not entry.undone}
    fighters = ENGINE.load_state(steps.latest(battle.game_id).state).fighters
    return {f.ref for f in fighters if f.hero and f.ref and f.withdrawn and f.id not in acted}


def _fought_elsewhere(battle: Battle, membership_ids: set[int]) -> set[int]:
    """Those of them who took part in another of the session's battles before they were withdrawn from it."""
    left = BattleHero.objects.filter(
        battle__session=battle.session_id, membership__in=membership_ids, withdrawn=True
    )
    others = left.exclude(battle=battle).select_related("battle")
    return {each.membership_id for each in others if each.membership_id not in _never_fought(each.battle)}


def close(
    battle: Battle,
    seen: Seen,
    closed_by: Membership | None = None,
    amounts: Amounts | None = None,
    paid: Collection[int] | None = None,
) -> None:
    """Pay `amounts` to each of the `paid` membership ids. A second closing raises StaleStep."""
    with changing(battle, seen):
        if not battle.result:
            raise IllegalMove("The battle is still being fought. Call time or declare a result first.")
        purse = default_purse(battle)
        amounts = purse.amounts if amounts is None else amounts
        # The ticks may have been drawn before someone changed party.
        paid = purse.paid if paid is None else set(paid) - purse.moved
        fought = list(battle.heroes.select_related("membership"))
        heroes = heroes_of(each.membership for each in fought)
        reason = f"{'Won' if battle.result == Result.WON else 'Fought'} the battle “{battle}”"
        for each in fought:
            hero = heroes.get(each.membership_id)
            if hero and amounts and each.membership_id in paid and not each.membership.removed_at:
                each.award = pay(
                    each.membership, amounts, reason, f"battle:{battle.pk}", closed_by, AwardKind.BATTLE
                )
                unlocks = unlocks_between(hero.ratings, hero.ratings + as_ratings(amounts), hero.abilities)
                each.level_before, each.unlocks = hero.level, [unlock.name for unlock in unlocks]
        BattleHero.objects.bulk_update(fought, ["award", "level_before", "unlocks"])
        idle = _never_fought(battle) - set(paid)
        unmark_present(battle, idle - _fought_elsewhere(battle, idle))
        battle.closed_at, battle.story = timezone.now(), ""
        projectors.refresh(battle.workshop)
