"""One person is paid once for each activity and each battle."""

from collections import defaultdict

from battles.models import BattleHero
from battles.rules import Result
from crystals.models import Award, AwardKind
from workshops.models import Membership


def paid_twice(kept: Membership, other: Membership) -> list[Award]:
    """The awards that have to go. Of two for one thing, the larger that still stands is the one to stay."""
    awards = list(Award.objects.filter(membership__in=(kept, other), chosen_from=None))
    won = BattleHero.objects.filter(
        membership__in=(kept, other), battle__result=Result.WON, battle__encounter__isnull=False
    )
    encounter_of = dict(won.values_list("award", "battle__encounter"))
    caught_up = [award for award in awards if award.kind == AwardKind.CATCH_UP]
    awards = [award for award in awards if award not in caught_up]

    going = _catch_ups_not_needed(caught_up, awards)
    going += _lesser(kept, _grouped([each for each in awards + caught_up if each not in going], {}))
    # Each hero may have won the same encounter in another party, or on another day.
    going += _lesser(kept, _grouped([each for each in awards if each not in going], encounter_of))
    return going


def _grouped(awards: list[Award], purposes: dict[int, int]) -> list[list[Award]]:
    groups: dict[int | str, list[Award]] = defaultdict(list)
    for award in awards:
        groups[purposes.get(award.pk, award.key)].append(award)
    return list(groups.values())


def _lesser(kept: Membership, groups: list[list[Award]]) -> list[Award]:
    going = []
    for group in groups:
        best = max(group, key=lambda each: (not each.is_revoked, each.amounts.total, each.membership == kept))
        going += [award for award in group if award.membership_id != best.membership_id]
    return going


def _catch_ups_not_needed(caught_up: list[Award], others: list[Award]) -> list[Award]:
    """A catch-up pays for battles that were missed, so it goes if the other place was paid for them."""
    paid = [each for each in others if each.kind == AwardKind.BATTLE and not each.is_revoked]
    going = [
        award
        for award in caught_up
        if any(
            each.membership_id != award.membership_id and each.created_at < award.created_at for each in paid
        )
    ]
    left = [award for award in caught_up if award not in going and not award.is_revoked]
    return going + [award for award in left if award.membership_id != left[-1].membership_id]
